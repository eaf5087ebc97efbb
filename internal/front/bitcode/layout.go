package bitcode

import (
	"math/bits"
	"strconv"
	"strings"
)

// Layout is a target's data layout.
type Layout struct {
	BigEndian   bool
	PointerBits uint32 // in address space 0
	MachO       bool   // the object file's symbols have an underscore before their names

	pointers                  map[uint64]pointerLayout // by address space
	integers, floats, vectors map[uint64]uint64        // alignments in bytes, by width in bits
	aggregateAlign            uint64
}

type pointerLayout struct{ bits, align uint64 }

func parseLayout(spec string) *Layout {
	l := &Layout{
		pointers: map[uint64]pointerLayout{0: {64, 8}},
		integers: map[uint64]uint64{1: 1, 8: 1, 16: 2, 32: 4, 64: 4},
		floats:   map[uint64]uint64{}, vectors: map[uint64]uint64{}, aggregateAlign: 1,
	}
	for part := range strings.SplitSeq(spec, "-") {
		if part == "" {
			continue
		}
		fields := strings.Split(part[1:], ":")
		number := func(i uint64) uint64 {
			n, err := strconv.ParseUint("0"+*item(fields, i, "data layout field"), 10, 24)
			if err != nil {
				fail("its data layout has the bad part %q", part)
			}
			return n
		}
		align := func(i uint64) uint64 { return powerOfTwoAtLeast(number(i) / 8) }
		switch part[0] {
		case 'E':
			l.BigEndian = true
		case 'm':
			l.MachO = part == "m:o"
		case 'p':
			fields[0] = strings.TrimLeft(fields[0], "ue") // unstable, or with external state
			l.pointers[number(0)] = pointerLayout{number(1), align(2)}
		case 'i':
			l.integers[number(0)] = align(1)
		case 'f':
			l.floats[number(0)] = align(1)
		case 'v':
			l.vectors[number(0)] = align(1)
		case 'a':
			l.aggregateAlign = align(1)
		}
	}
	l.PointerBits = uint32(l.pointers[0].bits)
	if n := l.PointerBits; n != 16 && n != 32 && n != 64 {
		fail("its pointers have %d bits", n)
	}
	return l
}

func powerOfTwoAtLeast(n uint64) uint64 { return 1 << bits.Len64(max(n, 1)-1) }

// AlignUp rounds n up to a multiple of align, a power of two.
func AlignUp(n, align uint64) uint64 { return (n + align - 1) &^ (align - 1) }

// integerAlign is that of the narrowest listed width that is enough, or else of the widest.
func (l *Layout) integerAlign(width uint64) uint64 {
	var widest, fitting uint64
	for w := range l.integers {
		widest = max(widest, w)
		if w >= width && (fitting == 0 || w < fitting) {
			fitting = w
		}
	}
	if fitting == 0 {
		fitting = widest
	}
	return l.integers[fitting]
}

const (
	maxSize    = 1 << 62
	maxNesting = 1000 // of types, so that whatever walks one may recurse
)

func product(count, size uint64) uint64 {
	high, low := bits.Mul64(count, size)
	if high != 0 || low > maxSize {
		fail("a type is too large")
	}
	return low
}

// place works out the size and alignment of t and its parts.
func (l *Layout) place(t *Type, depth int) {
	if t.Align != 0 {
		return
	}
	var align uint64
	size := (uint64(t.Bits) + 7) / 8
	switch t.Kind {
	case IntegerType:
		align = l.integerAlign(uint64(t.Bits))
	case PointerType:
		p, listed := l.pointers[t.AddressSpace]
		if !listed {
			p = l.pointers[0]
		}
		t.Bits, size, align = uint32(p.bits), p.bits/8, p.align
	case VectorType, ScalableVectorType:
		l.placeMember(t, t.Elem, depth)
		if t.Elem.Bits == 0 || t.Len == 0 {
			fail("a vector has no scalars")
		}
		width := product(t.Len, uint64(t.Elem.Bits))
		size, align = (width+7)/8, l.vectors[width]
	case ArrayType:
		l.placeMember(t, t.Elem, depth)
		size, align = product(t.Len, t.Elem.Size), t.Elem.Align
	case StructType:
		size, align = l.placeFields(t, depth)
	default:
		align = l.floats[uint64(t.Bits)]
	}
	if align == 0 {
		align = powerOfTwoAtLeast(size)
	}
	t.Size, t.Align = AlignUp(size, align), align
}

func (l *Layout) placeMember(t, member *Type, depth int) {
	if depth < maxNesting {
		l.place(member, depth+1)
	}
	if t.nesting = max(t.nesting, member.nesting+1); depth >= maxNesting || t.nesting > maxNesting {
		fail("a type contains itself, or is nested more than %d deep", maxNesting)
	}
}

func (l *Layout) placeFields(t *Type, depth int) (size, align uint64) {
	align = 1
	if !t.Packed {
		align = l.aggregateAlign
	}
	t.Offsets = make([]uint64, len(t.Fields))
	for i, f := range t.Fields {
		l.placeMember(t, f, depth)
		if !t.Packed {
			size, align = AlignUp(size, f.Align), max(align, f.Align)
		}
		t.Offsets[i] = size
		size = product(1, size+f.Size)
	}
	return size, align
}
