package memory

import (
	"cupel/internal/term"
)

// position is an offset into a block. What is read or written there matters only when the offset
// lies from first to last.
type position struct {
	offset      term.T
	first, last uint64
}

func (m *Memory) exactly(offset uint64) position {
	return position{m.Terms.Const(m.pointerBits, offset), offset, offset}
}

// within narrows the bounds by what is known of the offset. If nothing is left, the access cannot
// matter, and any one offset will do.
func (m *Memory) within(offset term.T, first, last uint64) position {
	r := m.Facts.Range(offset)
	if first <= last {
		r = r.Meet(term.Between(first, last, m.pointerBits), m.pointerBits)
	}
	switch {
	case first > last || r.IsEmpty():
		return m.exactly(first)
	case r.IsExact():
		return m.exactly(r.Min)
	default:
		return position{offset, r.Min, r.Max}
	}
}

func (m *Memory) advance(p position, by uint64) position {
	return position{m.Terms.AddConst(p.offset, by), p.first + by, p.last + by}
}

// lattice says that a position is one of count offsets: origin + stride*i where index is lowest + i.
type lattice struct {
	index                         term.T
	lowest, count, origin, stride uint64
}

func (l lattice) offset(i uint64) uint64 { return l.origin + i*l.stride }

// latticeOf undoes the address arithmetic, so that an array of structs is read a field at a time.
func (m *Memory) latticeOf(p position) lattice {
	t := m.Terms
	// The offset is start + stride*index, without wrapping.
	index, start, stride := p.offset, uint64(0), uint64(1)
	for {
		n := t.Node(index)
		if n.Op != term.Add && n.Op != term.Mul && n.Op != term.Concat || !t.IsConst(n.B) {
			break
		}
		k, _ := t.Uint(n.B)
		most := m.Facts.Range(n.A).Max
		if n.Op == term.Concat {
			start, stride = start+k*stride, stride<<t.Width(n.B)
		} else if n.Op == term.Add && term.Apply(term.UAddOverflow, n.Width, most, k) == 0 {
			start += k * stride
		} else if n.Op == term.Mul && term.Apply(term.UMulOverflow, n.Width, most, k) == 0 {
			stride *= k
		} else {
			break
		}
		index = n.A
	}
	if r, width := m.Facts.Range(index), t.Width(index); r.KnownLowBits() > 0 && r.KnownLowBits() < width {
		known := r.KnownLowBits()
		start, stride = start+r.Ones&term.Mask(known)*stride, stride<<known
		index = t.Extract(index, known, width-known)
	}
	if start > p.last || stride == 0 {
		return lattice{index: index, count: 1, origin: p.first, stride: 1}
	}
	lowest, highest := (max(p.first, start)-start+stride-1)/stride, (p.last-start)/stride
	highest = max(lowest, min(highest, term.Mask(t.Width(index))))
	return lattice{index, lowest, highest - lowest + 1, start + lowest*stride, stride}
}

// isAt holds when the position is the lattice's offset number i.
func (m *Memory) isAt(l lattice, i uint64) term.T {
	if l.count == 1 {
		return term.True
	}
	return m.Terms.Eq(l.index, m.Terms.Const(m.Terms.Width(l.index), l.lowest+i))
}

// cases returns the offsets of a finite position that matter, or nil if it is not finite.
func (m *Memory) cases(p position) (cases []term.Case) {
	if !m.Terms.IsFinite(p.offset) {
		return nil
	}
	for _, c := range m.Facts.Cases(p.offset) {
		if p.first <= c.Value && c.Value <= p.last {
			cases = append(cases, c)
		}
	}
	if len(cases) == 0 {
		return []term.Case{{Guard: term.True, Value: p.first}}
	}
	if len(cases) == 1 {
		cases[0].Guard = term.True
	}
	return cases
}
