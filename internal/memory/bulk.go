package memory

import (
	"cupel/internal/check"
	"cupel/internal/term"
	"cupel/internal/value"
)

// maxVariables is the longest arbitrary buffer that gets a variable for each byte. Longer ones,
// and those of unknown length, are backed by an array.
const maxVariables = 1024

// Bytes is an endless sequence of bytes to copy from. The zero Bytes are undefined.
type Bytes struct{ contents }

// Repeated returns one byte, over and over.
func Repeated(filler value.Value) Bytes { return Bytes{filledWith(filler)} }

// Arbitrary returns new bytes, of which the first size may be anything.
func (m *Memory) Arbitrary(size value.Value) Bytes {
	if !size.IsPlain() || size.Bits > maxVariables {
		return Bytes{contents{below: &layer{kind: arbitrary, array: m.Terms.NewArray()}}}
	}
	var b Bytes
	by, step := m.newOwner(), uint64(1)
	if size.Bits <= 8 {
		step = size.Bits
	}
	for at := uint64(0); at < size.Bits; at += step {
		m.writeAt(&b.contents, by, at, m.Of(m.Terms.Var(uint32(8*step))))
	}
	return b
}

// Byte returns one of the bytes.
func (m *Memory) Byte(b Bytes, offset uint64) value.Value { return m.readAt(&b.contents, offset, 1) }

// Overwrite puts the first size of the bytes at p.
func (m *Memory) Overwrite(h *Heap, p value.Value, b Bytes, size value.Value, align uint64) {
	if m.Watch != nil {
		defer m.tell(Written, p, size)
	}
	length, least := m.length(size)
	if length == m.Terms.Zero(m.pointerBits) {
		return
	}
	for _, at := range m.accessible(h, p, length, align, Writing) {
		m.deposit(h, at, least, b.contents, m.exactly(0), length)
	}
}

func (m *Memory) length(size value.Value) (length term.T, least uint64) {
	length = m.Facts.Simplify(m.Term(size))
	return length, m.Facts.Range(length).Min
}

func (m *Memory) deposit(h *Heap, at target, least uint64, source contents, from position, length term.T) {
	if at.block == 0 {
		return
	}
	o, to := m.edit(h, at.block), m.position(at, least)
	// Overwriting a whole block forgets its history. Small blocks keep their layer, so that they merge cheaply.
	whole := at.guard == term.True && to.last == 0 && from.last == 0 && length == m.Size(at.block)
	if size, known := m.Terms.Uint(length); whole && (!known || size > maxEagerSearch) {
		o.contents = source
		return
	}
	m.transfer(&o.contents, h.owner, at.guard, to, source, from, length)
}

// Copy is memmove, or memcpy unless mayOverlap.
func (m *Memory) Copy(h *Heap, to, from, size value.Value, toAlign, fromAlign uint64, mayOverlap bool) {
	if m.Watch != nil {
		defer m.tell(Written, to, size)
	}
	if size.IsPlain() && size.Bits <= maxEagerSearch && to.Base != from.Base {
		source, destination := m.direct(h, &from, size.Bits, fromAlign), m.direct(h, &to, size.Bits, toAlign)
		if source != nil && destination != nil && destination.writable == term.True {
			m.copyKnown(&m.edit(h, value.Block(to.Base)).contents, h.owner, to.Bits, &source.contents, from.Bits, size.Bits)
			return
		}
	}
	t := m.Terms
	length, least := m.length(size)
	if length == t.Zero(m.pointerBits) {
		return
	}
	sources := m.accessible(h, from, length, fromAlign, Reading)
	destinations := m.accessible(h, to, length, toAlign, Writing)
	snapshots := make([]contents, len(sources))
	for i, source := range sources {
		snapshots[i] = m.object(h, source.block).contents
	}
	h.owner = m.newOwner()
	for _, destination := range destinations {
		for i, source := range sources {
			at := destination
			if at.guard = t.And(at.guard, source.guard); at.guard == term.False || source.block == 0 {
				continue
			}
			if at.block == source.block && !mayOverlap {
				apart := t.And(t.ULessEq(length, t.Sub(at.offset, source.offset)), t.ULessEq(length, t.Sub(source.offset, at.offset)))
				m.Require(t.Or(t.Not(at.guard), t.Or(apart, t.Eq(at.offset, source.offset))),
					Fault{Kind: check.Overlap, Action: Writing, Block: at.block, Offset: at.offset, Size: length})
			}
			m.deposit(h, at, least, snapshots[i], m.position(source, least), length)
		}
	}
}

// RequireAccess requires that size bytes at p, which may be none, could be read or written.
func (m *Memory) RequireAccess(h *Heap, p, size value.Value, action Action) {
	if length, _ := m.length(size); length != m.Terms.Zero(m.pointerBits) {
		m.accessible(h, p, length, 1, action)
	}
}
