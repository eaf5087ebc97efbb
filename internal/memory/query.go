package memory

import (
	"slices"

	"cupel/internal/check"
	"cupel/internal/term"
	"cupel/internal/value"
)

// Object is what a pointer says of the block that it points to. Each term but the conditions has a
// pointer's width. Without a block, the number and the size are 0 and the offset is the address.
type Object struct {
	Number, Offset, Size term.T
	Live, Allocated      term.T
}

// ObjectOf describes the block that p points to. It obliges nothing.
func (m *Memory) ObjectOf(h *Heap, p value.Value) Object {
	t, zero := m.Terms, m.Terms.Zero(m.pointerBits)
	o := Object{zero, zero, zero, term.False, term.False}
	for i, at := range m.targets(p) {
		if m.blocks[at.block].Storage == Foreign {
			m.Unknown(at.guard, at.block)
		}
		here := t.Or(at.guard, term.Bool(i == 0))
		o = Object{
			Number:    t.Ite(here, t.Const(m.pointerBits, uint64(at.block)), o.Number),
			Offset:    t.Ite(here, at.offset, o.Offset),
			Size:      t.Ite(here, m.Size(at.block), o.Size),
			Live:      t.Ite(here, m.object(h, at.block).live, o.Live),
			Allocated: t.Ite(here, term.Bool(m.blocks[at.block].Storage >= Allocated), o.Allocated),
		}
	}
	return o
}

// IsObserved reports whether anything has depended on a block's address.
func (m *Memory) IsObserved(block value.Block) bool { return m.blocks[block].address != term.None }

// Touch states the obligations of an access without making it.
func (m *Memory) Touch(h *Heap, p, size value.Value, action Action) {
	length, _ := m.length(size)
	m.accessible(h, p, length, 1, action)
}

// CheckFreed requires that no block of a counted allocator family is live.
func (m *Memory) CheckFreed(h *Heap, counted func(Storage) bool) {
	h.objects.each(0, uint64(m.NextBlock()), func(key uint64, o *object) {
		if b := &m.blocks[key]; b.isOwned() && counted(b.Storage) {
			m.Require(m.Terms.Not(m.Terms.And(b.Made, o.live)), Fault{Kind: check.Leak, Block: value.Block(key)})
		}
	})
}

// HasAllocated reports whether any path has made a block that is the program's to free.
func (m *Memory) HasAllocated() bool {
	return slices.ContainsFunc(m.blocks, func(b Block) bool { return b.isOwned() })
}
