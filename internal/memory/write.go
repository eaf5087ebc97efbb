package memory

import (
	"cupel/internal/term"
	"cupel/internal/value"
)

const (
	// maxScatter is the most offsets that a write may update one by one. Past it, a layer is cheaper.
	maxScatter = 128
	// maxEagerCopy is the same for the bytes of a copy or fill between known offsets.
	maxEagerCopy = 1 << 16
	// maxEagerSearch is the same where each byte must be searched for, or put under a condition.
	maxEagerSearch = 256
)

// write stores v at a position where guard holds.
func (m *Memory) write(c *contents, by owner, guard term.T, p position, v value.Value) {
	t, size := m.Terms, bytesOf(v)
	update := func(cond term.T, offset uint64) {
		if cond = t.And(guard, cond); cond == term.True {
			m.writeAt(c, by, offset, v)
		} else if cond != term.False {
			m.writeAt(c, by, offset, m.Ite(cond, v, m.readAt(c, offset, size)))
		}
	}
	if p.first == p.last {
		update(term.True, p.first)
		return
	}
	if cases := m.cases(p); cases != nil {
		for _, at := range cases {
			update(at.Guard, at.Value)
		}
		return
	}
	if l := m.latticeOf(p); l.count <= maxScatter && c.below.isFlat() {
		for i := range l.count {
			update(m.isAt(l, i), l.offset(i))
		}
		return
	}
	var held contents
	m.writeAt(&held, by, 0, v)
	m.patch(c, guard, p.offset, t.Const(m.pointerBits, size), held, t.Zero(m.pointerBits))
}

// patch takes the contents' pages below a new layer, where they no longer change.
func (m *Memory) patch(c *contents, guard, start, length term.T, over contents, from term.T) {
	*c = contents{below: &layer{kind: patched, guard: guard, start: start, length: length, from: from, over: over, under: *c}}
}

// transfer copies length bytes where guard holds. The source must not change from now on.
func (m *Memory) transfer(c *contents, by owner, guard term.T, to position, source contents, from position, length term.T) {
	size, known := m.Terms.Uint(length)
	switch {
	case known && guard == term.True && to.first == to.last && from.first == from.last &&
		(size <= maxEagerSearch || size <= maxEagerCopy && source.below.isUniform()):
		m.copyKnown(c, by, to.first, &source, from.first, size)
	case known && size <= maxEagerSearch && (to.first == to.last || m.scatters(c, to, size)):
		at := uint64(0)
		for _, piece := range m.pieces(&source, from, size) {
			m.write(c, by, guard, m.advance(to, at), m.read(&source, m.advance(from, at), piece))
			at += piece
		}
	default:
		m.patch(c, guard, to.offset, length, source, from.offset)
	}
}

func (m *Memory) scatters(c *contents, to position, size uint64) bool {
	return size <= pageSize && c.below.isFlat() && (m.Terms.IsFinite(to.offset) || m.latticeOf(to).count <= maxScatter)
}

// pieces cuts a copy into the sizes of the values at the first place that it may read, as the
// other places are most often other elements of one array.
func (m *Memory) pieces(source *contents, from position, size uint64) (sizes []uint64) {
	offset := from.first
	if cases := m.cases(from); cases != nil {
		offset = cases[0].Value
	} else if from.first != from.last {
		offset = m.latticeOf(from).origin
	}
	for size > 0 {
		p := source.pages.get(offset / pageSize)
		piece := min(size, toNextCut(cuts(p, p), offset%pageSize))
		sizes, offset, size = append(sizes, piece), offset+piece, size-piece
	}
	return sizes
}
