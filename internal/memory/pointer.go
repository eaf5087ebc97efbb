package memory

import (
	"cupel/internal/term"
	"cupel/internal/value"
)

// Displace returns p moved by an integer without a base. The result's undefined bits are p's.
func (m *Memory) Displace(p, by value.Value) value.Value {
	if p.Sym == term.None && by.Sym == term.None {
		p.Bits = (p.Bits + by.Bits) & term.Mask(m.pointerBits)
		p.Wild = p.Base < 0 && (p.Wild || by.Bits != 0) || p.Base > 0 && p.Bits > m.blocks[p.Base].MinSize
		return p
	}
	p = m.WithOffset(p, m.Terms.Add(m.Offset(p), m.Offset(by)))
	p.Wild = p.Base != 0
	return p
}

// InBounds holds when p points into its block or just past it. It is false if p has no block.
func (m *Memory) InBounds(p value.Value) term.T {
	t, holds := m.Terms, term.True
	for _, at := range m.targets(p) {
		holds = t.And(holds, t.Or(t.Not(at.guard), m.inBounds(at)))
	}
	return holds
}

func (m *Memory) inBounds(at target) term.T {
	if at.block == 0 || m.blocks[at.block].Storage == Foreign {
		return term.Bool(at.block != 0)
	}
	return m.Terms.ULessEq(at.offset, m.Size(at.block))
}

// BlockOf returns the block that p points to on a path where that is known, and p's offset in it.
func (m *Memory) BlockOf(p value.Value, holds func(term.T) bool) (value.Block, term.T) {
	for _, at := range m.targets(p) {
		if holds(at.guard) {
			return at.block, at.offset
		}
	}
	return 0, m.Offset(p)
}

// SameBlock holds when a and b have one base.
func (m *Memory) SameBlock(a, b value.Value) term.T {
	return m.Terms.Eq(m.BlockNumber(m.Recover(a)), m.BlockNumber(m.Recover(b)))
}

// OffsetInBlock returns p less the address of the block that SameBlock takes it to point into.
func (m *Memory) OffsetInBlock(p value.Value) term.T { return m.Algebra.OffsetInBlock(m.Recover(p)) }

// Compare is Eq or ULess of two addresses. It observes them only where it must.
func (m *Memory) Compare(op term.Op, a, b value.Value) term.T {
	t := m.Terms
	if a.Base == b.Base && (op == term.Eq || a.Base >= 0 && !a.Wild && !b.Wild) {
		return t.Binary(op, m.Offset(a), m.Offset(b))
	}
	result := term.False
	others := m.Places(m.Facts, b)
	for i, x := range m.Places(m.Facts, a) {
		for k, y := range others {
			if both := t.And(x.Guard, y.Guard); both != term.False && (i == k || a.Base != b.Base) {
				p, q := target{block: x.Block, offset: x.Offset}, target{block: y.Block, offset: y.Offset}
				p.guard, q.guard = m.strays(p, a.Wild), m.strays(q, b.Wild)
				result = t.Or(result, t.And(both, m.compareTargets(op, p, q)))
			}
		}
	}
	return result
}

// strays holds when a target lies outside its block.
func (m *Memory) strays(at target, wild bool) term.T {
	if !wild || at.block == 0 {
		return term.False
	}
	return m.Facts.Decide(m.Terms.Not(m.inBounds(at)))
}

// compareTargets takes targets whose guards say when they stray.
func (m *Memory) compareTargets(op term.Op, p, q target) term.T {
	t := m.Terms
	// The answer is usual unless the addresses matter.
	usual, matter := term.False, t.Or(p.guard, q.guard)
	belowEveryBlock := func(at target) term.T {
		return m.Facts.Decide(t.ULess(at.offset, t.Const(m.pointerBits, nullPage)))
	}
	switch {
	case p.block == q.block && op == term.Eq:
		return t.Eq(p.offset, q.offset)
	case p.block == q.block:
		usual = t.ULess(p.offset, q.offset)
	case p.block == 0:
		usual, matter = term.Bool(op == term.ULess), t.Or(matter, t.Not(belowEveryBlock(p)))
	case q.block == 0:
		matter = t.Or(matter, t.Not(belowEveryBlock(q)))
	case op == term.Eq:
		matter = t.Or(t.Or(matter, m.mayShare(p.block, q.block)), t.Or(m.abuts(p, q), m.abuts(q, p)))
	default:
		matter = term.True
	}
	if matter = m.Facts.Decide(matter); matter == term.False {
		return usual
	}
	return t.Ite(matter, t.Binary(op, m.addressOf(p), m.addressOf(q)), usual)
}

// abuts holds when p is just past its block and q is at the start of another.
func (m *Memory) abuts(p, q target) term.T {
	t, b := m.Terms, &m.blocks[p.block]
	if b.Storage == Code || m.blocks[q.block].Storage == Code {
		return term.False
	}
	return t.And(t.Eq(p.offset, m.Size(p.block)), t.IsZero(q.offset))
}

func (m *Memory) addressOf(at target) term.T {
	if at.block == 0 {
		return at.offset
	}
	return m.Terms.Add(m.address(at.block), at.offset)
}
