package memory

import (
	"hash/maphash"
	"math/bits"

	"cupel/internal/term"
	"cupel/internal/value"
)

// Shape summarises what merging would make symbolic. States of one shape lose none of it.
type Shape struct {
	Pointers uint64 // which blocks are live, and where pointers point
	Numbers  uint64 // the concrete integers
}

var shapeSeed = maphash.MakeSeed()

// With adds to a shape another one, found at a place numbered key.
func (s Shape) With(key uint64, part Shape) Shape {
	scatter := func(h uint64) uint64 {
		high, low := bits.Mul64(h, (key*2+1)*0x9e3779b97f4a7c15)
		return high ^ low
	}
	return Shape{s.Pointers + scatter(part.Pointers), s.Numbers + scatter(part.Numbers)}
}

// ShapeOf returns the shape of one value.
func ShapeOf(v value.Value) Shape {
	const spread = 0xd6e8feb86659fd93
	switch {
	case v.Base != 0:
		return Shape{Pointers: (uint64(uint32(v.Base))<<32 ^ v.Bits) * spread}
	case v.IsPlain():
		return Shape{Numbers: (v.Bits + 1) * spread}
	default:
		return Shape{}
	}
}

// Contrast returns a shape for h that equals another heap's, against the same reference, when the
// two have one shape. It costs only what differs from the reference.
func (m *Memory) Contrast(h, reference *Heap) (s Shape) {
	add := func(key uint64, mine, theirs Shape) {
		mine, theirs = Shape{}.With(key, mine), Shape{}.With(key, theirs)
		s = Shape{s.Pointers + mine.Pointers - theirs.Pointers, s.Numbers + mine.Numbers - theirs.Numbers}
	}
	differences(h.objects, reference.objects, func(block uint64, a, b *object) {
		a, b = m.orInitial(a, value.Block(block)), m.orInitial(b, value.Block(block))
		add(block, a.liveness(), b.liveness())
		differences(a.pages, b.pages, func(number uint64, p, q *page) { add(block<<32^number, p.shape(), q.shape()) })
	})
	return s
}

func (o *object) liveness() Shape {
	if o.live == term.False {
		return Shape{}
	}
	return Shape{Pointers: 1}
}

func (p *page) shape() (s Shape) {
	if p == nil {
		return s
	}
	starts := p.starts
	for _, cell := range p.cells {
		s = s.With(uint64(bits.TrailingZeros64(starts)), ShapeOf(cell))
		starts &= starts - 1
	}
	if p.plain != 0 {
		var plain [pageSize]byte
		for rest := p.plain; rest != 0; rest &= rest - 1 {
			at := bits.TrailingZeros64(rest)
			plain[at] = p.bytes[at]
		}
		s.Numbers += maphash.Bytes(shapeSeed, plain[:]) + p.plain
	}
	return s
}

// Word is where a value of up to 8 bytes is stored.
type Word struct {
	block        value.Block
	offset, size uint64
}

// ChangedWords returns some of the places, in blocks that both heaps have, at which they differ.
func (m *Memory) ChangedWords(h, other *Heap, limit int) (words []Word) {
	differences(h.objects, other.objects, func(block uint64, a, b *object) {
		a, b = m.orInitial(a, value.Block(block)), m.orInitial(b, value.Block(block))
		if a.live == term.False || b.live == term.False {
			return
		}
		differences(a.pages, b.pages, func(number uint64, p, q *page) {
			for at, size := range differingSegments(p, q) {
				if size <= 8 && len(words) < limit {
					words = append(words, Word{value.Block(block), number*pageSize + at, size})
				}
			}
		})
	})
	return words
}

// Peek returns what the pages hold in a word, if they hold it whole, and else an undefined value.
func (m *Memory) Peek(h *Heap, w Word) value.Value {
	if p, at := m.object(h, w.block).pages.get(w.offset/pageSize), w.offset%pageSize; p != nil && p.written()>>at&1 != 0 {
		if v := m.run(p, at, w.size); bytesOf(v) == w.size {
			return v
		}
	}
	return m.Undefined(8)
}
