package quantifier

import (
	"math/bits"

	"cupel/internal/term"
)

// matches returns the values of q's variable at which a pattern may be the given array read.
func (th *Theory) matches(q *forall, read term.T) (values []term.T) {
	t := th.terms
	th.analyse(q)
	for _, pattern := range q.patterns {
		if t.Node(pattern).Imm != t.Node(read).Imm {
			continue
		}
		index := t.Node(read).A
		if value := th.solve(q, t.Node(pattern).A, index); value != term.None {
			values = append(values, value)
		} else {
			values = th.appendIndices(values, index, t.Width(q.bound), searchDepth)
		}
	}
	return values
}

// solve returns the variable's value at which the pattern equals the goal, if any does. It undoes
// only the arithmetic of addresses, and otherwise returns None.
func (th *Theory) solve(q *forall, pattern, goal term.T) term.T {
	t := th.terms
	n := t.Node(pattern)
	if pattern == q.bound {
		return goal
	}
	left := q.varying[n.A&^1]
	if n.Op.Arity() == 2 && (left && q.varying[n.B&^1] || left && q.inner[n.B&^1] || !left && q.inner[n.A&^1]) {
		return term.None
	}
	switch {
	case n.Op == term.Add && left:
		return th.solve(q, n.A, t.Sub(goal, n.B))
	case n.Op == term.Add:
		return th.solve(q, n.B, t.Sub(goal, n.A))
	case n.Op == term.Sub && left:
		return th.solve(q, n.A, t.Add(goal, n.B))
	case n.Op == term.Sub:
		return th.solve(q, n.B, t.Sub(n.A, goal))
	case n.Op == term.Not:
		return th.solve(q, n.A, t.Not(goal))
	case n.Op == term.Concat && left:
		return th.solve(q, n.A, t.Extract(goal, t.Width(n.B), t.Width(n.A)))
	case n.Op == term.Concat:
		return th.solve(q, n.B, t.Resize(goal, t.Width(n.B)))
	case n.Op == term.SignExtend:
		return th.solve(q, n.A, t.Resize(goal, t.Width(n.A)))
	case n.Op == term.Extract && n.Imm == 0:
		return th.solve(q, n.A, th.widen(goal, t.Width(n.A)))
	case n.Op == term.Mul && left && t.IsConst(n.B) && n.Width <= 64:
		return th.solve(q, n.A, th.divide(goal, n.B))
	default:
		return term.None
	}
}

// widen undoes a truncation where it can.
func (th *Theory) widen(x term.T, width uint32) term.T {
	if n := th.terms.Node(x); n.Op == term.Extract && n.Imm == 0 && th.terms.Width(n.A) == width {
		return n.A
	}
	return th.terms.Resize(x, width)
}

// divide is exact if the constant divides x.
func (th *Theory) divide(x, constant term.T) term.T {
	t := th.terms
	if n := t.Node(x); n.Op == term.Mul && n.B == constant {
		return n.A
	}
	k, _ := t.Uint(constant)
	shift, width := bits.TrailingZeros64(k), t.Width(x)
	odd := k >> shift
	inverse := odd
	for range 5 { // Newton's iteration doubles the bits that are right
		inverse *= 2 - odd*inverse
	}
	return t.Mul(t.Binary(term.LShr, x, t.Const(width, uint64(shift))), t.Const(width, inverse))
}

const searchDepth = 7

// appendIndices adds the outermost terms of a width that an offset is computed from.
func (th *Theory) appendIndices(values []term.T, x term.T, width uint32, depth int) []term.T {
	t := th.terms
	n := t.Node(x)
	if depth == 0 || n.Op == term.Const || n.Width == 1 {
		return values
	}
	if n.Width == width {
		values = append(values, x)
	}
	if n.Op != term.Select && n.Op != term.Choice {
		for _, operand := range t.Operands(nil, x) {
			values = th.appendIndices(values, operand, width, depth-1)
		}
	}
	return values
}
