package memory

import (
	"math/bits"

	"cupel/internal/deep"
	"cupel/internal/term"
	"cupel/internal/value"
)

// wordArray is arbitrary bytes that are held as words, so that an element of an array is one read
// for a solver and one pattern for a quantifier. The first read decides the words' size.
type wordArray struct {
	bits, undefined term.Array // undefined is 0 if every bit is defined
	size            uint64
}

// Anything returns new bytes without end. Unless they are defined, any of their bits may not be.
func (m *Memory) Anything(defined bool) Bytes {
	words := &wordArray{bits: m.Terms.NewArray()}
	if !defined {
		words.undefined = m.Terms.NewArray()
	}
	return Bytes{contents{below: &layer{kind: worded, words: words}}}
}

func (m *Memory) readWords(w *wordArray, p position, size uint64) (v value.Value) {
	t := m.Terms
	aligned := uint64(1) << min(bits.TrailingZeros64(^m.Facts.Range(p.offset).Zeros), bits.TrailingZeros64(size), 3)
	if w.size == 0 {
		w.size = aligned
	}
	piece, width := min(aligned, w.size), uint32(8*w.size)
	for at := uint64(0); at < size; at += piece {
		offset := t.AddConst(p.offset, at)
		index, shift := offset, t.Zero(width)
		if piece < w.size {
			low := t.Const(m.pointerBits, w.size-1)
			index, shift = t.And(offset, t.Not(low)), t.Resize(t.And(offset, low), width)
			if m.bigEndian {
				shift = t.Sub(t.Const(width, w.size-piece), shift)
			}
		}
		word := m.Of(t.Select(w.bits, index, width))
		if w.undefined != 0 {
			word.Undef = t.Select(w.undefined, index, width)
		}
		v = m.follow(v, m.Map(word, func(x term.T) term.T {
			return t.Resize(t.Binary(term.LShr, x, t.Mul(shift, t.Const(width, 8))), uint32(8*piece))
		}))
	}
	return v
}

// Extent is a range of a block that matters where Guard holds.
type Extent struct {
	Guard        term.T
	Block        value.Block
	Offset, Size term.T
}

// Whole returns all of a block.
func (m *Memory) Whole(block value.Block) Extent {
	return Extent{term.True, block, m.Terms.Zero(m.pointerBits), m.Size(block)}
}

// Extents lists where size bytes at p may be. With no Block, the offset is an address.
func (m *Memory) Extents(p value.Value, size term.T) (extents []Extent) {
	for _, at := range m.targets(p) {
		extents = append(extents, Extent{at.guard, at.block, at.offset, size})
	}
	return extents
}

// Aligned holds when a pointer is a multiple of a power of two.
func (m *Memory) Aligned(p value.Value, align uint64) term.T {
	t, holds := m.Terms, term.True
	for _, at := range m.targets(p) {
		if at.block != 0 && align > 1 {
			holds = t.And(holds, t.Or(t.Not(at.guard), m.aligned(at, align)))
		}
	}
	return holds
}

// Replace gives an extent the bytes at its own offsets. It obliges nothing.
func (m *Memory) Replace(h *Heap, e Extent, b Bytes) {
	o := m.edit(h, e.Block)
	if e.Guard == term.True && e.Offset == m.Terms.Zero(m.pointerBits) && e.Size == m.Size(e.Block) {
		o.contents = b.contents
	} else {
		m.patch(&o.contents, e.Guard, e.Offset, e.Size, b.contents, e.Offset)
	}
}

// Get reads at a known offset of a block, and obliges nothing.
func (m *Memory) Get(h *Heap, block value.Block, offset, size uint64) value.Value {
	return m.readAt(&m.object(h, block).contents, offset, size)
}

// Put writes at a known offset of a block, and obliges nothing.
func (m *Memory) Put(h *Heap, block value.Block, offset uint64, v value.Value) {
	m.writeAt(&m.edit(h, block).contents, h.owner, offset, v)
}

// Live holds when a block is.
func (m *Memory) Live(h *Heap, block value.Block) term.T { return m.object(h, block).live }

// Writable holds when a block is not read-only.
func (m *Memory) Writable(h *Heap, block value.Block) term.T { return m.object(h, block).writable }

// SetLive makes a block live exactly where cond holds.
func (m *Memory) SetLive(h *Heap, block value.Block, cond term.T) {
	m.endWhere(h, block, m.Terms.Not(cond))
	m.edit(h, block).live = cond
}

// Changed lists the blocks whose state may not be the same in two heaps.
func (m *Memory) Changed(a, b *Heap) (blocks []value.Block) {
	differences(a.objects, b.objects, func(key uint64, _, _ *object) { blocks = append(blocks, value.Block(key)) })
	return blocks
}

// LiveBlocks lists the blocks that a heap has made and may not have ended.
func (m *Memory) LiveBlocks(h *Heap) (blocks []value.Block) {
	h.objects.each(0, uint64(m.NextBlock()), func(key uint64, o *object) {
		if o.live != term.False && m.blocks[key].Storage >= Stack {
			blocks = append(blocks, value.Block(key))
		}
	})
	return blocks
}

// Overlay returns a heap that is base, but for the blocks from first on, which are as in top.
func (m *Memory) Overlay(base, top *Heap, first value.Block) Heap {
	h := m.Fork(base)
	top.owner = m.newOwner()
	top.objects.each(uint64(first), uint64(m.NextBlock()), func(key uint64, o *object) {
		if m.blocks[key].Storage >= Stack {
			*h.objects.edit(h.owner, key) = o
		}
	})
	return h
}

// Pointees lists the blocks that a block may hold pointers to.
func (m *Memory) Pointees(h *Heap, block value.Block) (blocks []value.Block) {
	for _, e := range m.pointersIn(h, block) {
		blocks = append(blocks, e.to)
	}
	return blocks
}

// Survey says whether the bytes from first to last may hold a pointer, and may be undefined.
func (m *Memory) Survey(h *Heap, block value.Block, first, last uint64) (pointers, undefined bool) {
	c := &m.object(h, block).contents
	for _, offset := range m.pointerPlaces(c, map[*layer][]term.T{}) {
		r := m.Terms.Range(offset)
		pointers = pointers || r.Min <= last && (r.Max >= first || first-r.Max < m.pointerBytes())
	}
	return pointers, m.mayBeUndefined(c, first, last, map[*layer]bool{})
}

func (m *Memory) mayBeUndefined(c *contents, first, last uint64, seen map[*layer]bool) (found bool) {
	written := uint64(0)
	c.pages.each(first/pageSize, last/pageSize, func(number uint64, p *page) {
		for at := max(first, number*pageSize) % pageSize; at < pageSize && number*pageSize+at <= last; at++ {
			if p.written()>>at&1 != 0 {
				written++
				found = found || m.Facts.Decide(m.Defined(m.run(p, at, 1))) != term.True
			}
		}
	})
	switch l := c.below; {
	case found || written > last-first:
		return found
	case l == nil:
		return true
	case l.kind == worded:
		return l.words.undefined != 0
	case l.isFlat():
		return l.filler.Undef != term.None
	default:
		return m.layerMayBeUndefined(l, first, last, seen)
	}
}

func (m *Memory) layerMayBeUndefined(l *layer, first, last uint64, seen map[*layer]bool) bool {
	if m.stack.IsFull() {
		return deep.Afresh(&m.stack, func() bool { return m.layerMayBeUndefined(l, first, last, seen) })
	}
	defer m.stack.Enter().Leave()
	if l.kind == merged {
		// A layer that has been seen over the same range had nothing undefined.
		defer func() { seen[l] = true }()
		return !seen[l] && (m.mayBeUndefined(&l.over, first, last, seen) || m.mayBeUndefined(&l.under, first, last, seen))
	}
	from, start, length := m.Facts.Range(l.from), m.Facts.Range(l.start), m.Facts.Range(l.length)
	end := min(from.Max, m.maxSize()) + min(length.Max, m.maxSize())
	if end > from.Min && m.mayBeUndefined(&l.over, from.Min, end-1, map[*layer]bool{}) {
		return true
	}
	covers := l.guard == term.True && start.Max <= first && last-start.Min < length.Min
	return !covers && m.mayBeUndefined(&l.under, first, last, seen)
}

// Change is a way in which a program changes memory.
type Change uint8

// The changes.
const (
	Written Change = iota
	Freed
	Restarted // a stack block's lifetime starts or ends
)

func (m *Memory) tell(change Change, p, size value.Value) {
	for _, e := range m.Extents(p, m.Facts.Simplify(m.Term(size))) {
		if e.Block != 0 {
			m.Watch(change, e)
		}
	}
}

// SameByte holds unless an offset is within a block, and two heaps differ there.
func (m *Memory) SameByte(a, b *Heap, block value.Block, offset term.T) term.T {
	t, at := m.Terms, m.position(target{block: block, offset: offset}, 1)
	x, y := m.read(&m.object(a, block).contents, at, 1), m.read(&m.object(b, block).contents, at, 1)
	same := t.And(t.Eq(m.Mask(x), m.Mask(y)), t.IsZero(t.And(t.Xor(m.Term(x), m.Term(y)), t.Not(m.Mask(x)))))
	return t.Or(t.ULessEq(m.Size(block), offset), same)
}
