package solver

import "cupel/internal/term"

// A SAT solver does not see that two multipliers with equal inputs agree, nor that a remainder is
// less than its divisor, but by trying nearly every input. With these facts beside the circuits it
// can treat them as unknown functions, and looks inside one only when a model needs its bits.

const (
	// wideEnough is the fewest bits at which that starts to matter.
	wideEnough = 12
	// maxCompared is how many earlier products each new one is compared with.
	maxCompared = 16
	// maxVisited bounds the time spent on thousands of goals that share one path.
	maxVisited = 1 << 19
)

// withProductFacts conjoins to a goal such facts about its own products and quotients.
func (s *Solver) withProductFacts(goal term.T) term.T {
	t, seen, products := s.table, map[term.T]bool{}, []term.T(nil)
	var visit func(x term.T)
	visit = func(x term.T) {
		if x &^= 1; s.visited > maxVisited || !s.algebra.IsHard(x) || seen[x] {
			return
		}
		seen[x], s.visited = true, s.visited+1
		for _, operand := range t.Operands(nil, x) {
			visit(operand)
		}
		if n := t.Node(x); n.Op >= term.Mul && n.Op <= term.SRem && !t.IsConst(n.B) && s.isWide(n.A) && s.isWide(n.B) {
			goal, products = t.And(goal, s.factsOf(x, products[max(0, len(products)-maxCompared):])), append(products, x)
		}
	}
	visit(goal)
	return goal
}

func (s *Solver) isWide(x term.T) bool {
	t, r, last := s.table, s.table.Range(x), x
	for t.Op(last) == term.Ite && t.IsConst(t.Node(last).B) {
		last = t.Node(last).C // one of a list of constants
	}
	return t.Width(x) > 64 || !t.IsFinite(last) && min(r.Max-r.Min, uint64(r.SMax-r.SMin))>>wideEnough != 0
}

func (s *Solver) factsOf(x term.T, others []term.T) term.T {
	t, n, facts := s.table, s.table.Node(x), term.True
	switch n.Op {
	case term.URem:
		facts = t.And(t.Or(t.IsZero(n.B), t.ULess(x, n.B)), t.ULessEq(x, n.A))
	case term.UDiv:
		facts = t.Or(t.IsZero(n.B), t.ULessEq(x, n.A))
	}
	for _, other := range others {
		if o := t.Node(other); o.Op == n.Op && o.Width == n.Width {
			same := t.And(t.Eq(n.A, o.A), t.Eq(n.B, o.B))
			if n.Op == term.Mul {
				same = t.Or(same, t.And(t.Eq(n.A, o.B), t.Eq(n.B, o.A)))
			}
			facts = t.And(facts, t.Or(t.Not(same), t.Eq(x, other)))
		}
	}
	return facts
}
