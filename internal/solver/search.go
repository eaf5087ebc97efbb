package solver

import (
	"context"
	"math/rand/v2"

	"cupel/internal/term"
)

// search is a local search by propagation: it picks a conjunct that fails, and passes the value
// that it needs down one path of operands until a variable can take it.
type search struct {
	table  *term.Table
	eval   *term.Evaluator
	random *rand.Rand
	// credit is how many terms it may yet evaluate in vain. Success earns more, so a workload that
	// defeats the search soon stops paying for it.
	credit int
}

const (
	maxMoves      = 12
	initialCredit = 1 << 16
	// reward is about what a call to the back end costs, in evaluations of each term.
	reward = 32
)

func newSearch(t *term.Table) search {
	return search{table: t, random: rand.New(rand.NewPCG(1, 2)), credit: initialCredit}
}

// run returns a changed copy of start that satisfies the part, or nil.
func (s *search) run(ctx context.Context, eval *term.Evaluator, start *term.Model, p part) *term.Model {
	s.credit = min(s.credit+p.size, initialCredit+maxMoves*p.size)
	if s.credit < maxMoves*p.size {
		return nil
	}
	s.eval = eval
	eval.Use(start.Clone())
	for move := 0; move <= maxMoves && ctx.Err() == nil; move++ {
		failed := s.failing(p.conjuncts)
		if failed == term.None {
			s.credit += reward * p.size
			return eval.Model()
		}
		s.credit -= p.size
		for x, want := failed, uint64(1); x != term.None && move < maxMoves; {
			x, want = s.step(x, want)
		}
	}
	return nil
}

// failing returns the newest conjunct that fails.
func (s *search) failing(conjuncts []term.T) term.T {
	for i := len(conjuncts) - 1; i >= 0; i-- {
		if !s.eval.Holds(conjuncts[i]) {
			return conjuncts[i]
		}
	}
	return term.None
}

func (s *search) coin() bool { return s.random.Uint32()&1 == 0 }

// step returns an operand of x and a value for it that should give x the value wanted. At a leaf it
// changes the model instead.
func (s *search) step(x term.T, want uint64) (term.T, uint64) {
	t := s.table
	n := t.Node(x)
	if n.Width > 64 || n.Op.Arity() > 0 && t.Width(n.A) > 64 {
		return term.None, 0
	}
	want &= term.Mask(n.Width)
	switch n.Op {
	case term.Var:
		if t.Range(x).Contains(want, n.Width) {
			s.eval.Model().Set(t.VarIndex(x), want)
		}
	case term.Select:
		s.eval.Model().SetElement(term.Array(n.Imm), s.eval.Uint(n.A), want)
	case term.Choice:
		return s.pickCase(t.Cases(x), want), 1
	case term.Ite:
		return s.stepIte(n, want)
	case term.Not:
		return n.A, ^want
	case term.SignExtend:
		return n.A, want
	case term.Extract:
		return n.A, s.eval.Uint(n.A)&^(term.Mask(n.Width)<<n.Imm) | want<<n.Imm
	case term.Lookup:
		return n.A, s.pickEntry(t.Entries(n), want)
	default:
		if n.Op.Arity() == 2 {
			return s.stepBinary(n, want)
		}
	}
	return term.None, 0
}

func (s *search) pickCase(cases []term.Case, want uint64) term.T {
	for _, c := range cases {
		if c.Value == want {
			return c.Guard
		}
	}
	return cases[s.random.IntN(len(cases))].Guard
}

func (s *search) pickEntry(entries []uint64, want uint64) uint64 {
	first := s.random.IntN(len(entries))
	for i := range entries {
		if at := (first + i) % len(entries); entries[at] == want {
			return uint64(at)
		}
	}
	return uint64(first)
}

func (s *search) stepIte(n term.Node, want uint64) (term.T, uint64) {
	cond, taken, other := s.eval.Uint(n.A), n.C, n.B
	if cond != 0 {
		taken, other = other, taken
	}
	if s.eval.Uint(other) == want || !s.table.Range(taken).Contains(want, n.Width) || s.random.IntN(8) == 0 {
		return n.A, cond ^ 1
	}
	return taken, want
}

// stepBinary prefers an operand whose range allows a value that gives the result at once.
func (s *search) stepBinary(n term.Node, want uint64) (operand term.T, value uint64) {
	t, a, b := s.table, s.eval.Uint(n.A), s.eval.Uint(n.B)
	first := s.coin()
	for _, left := range [2]bool{first, !first} {
		x, own, other := n.A, a, b
		if !left {
			x, own, other = n.B, b, a
		}
		if t.IsConst(x) {
			continue
		}
		guess := s.invert(n, x, left, own, other, want) & term.Mask(t.Width(x))
		result := t.ApplyNode(n, guess, other)
		if !left {
			result = t.ApplyNode(n, other, guess)
		}
		if result == want && t.Range(x).Contains(guess, t.Width(x)) {
			return x, guess
		}
		if guess != own {
			operand, value = x, guess
		}
	}
	return operand, value
}

// invert guesses a value for the operand x, which is now own, given the other operand's.
func (s *search) invert(n term.Node, x term.T, left bool, own, other, want uint64) uint64 {
	width := s.table.Width(x)
	switch n.Op {
	case term.And:
		return want | own&^other
	case term.Or:
		return want & (own | ^other)
	case term.Xor:
		return want ^ other
	case term.Add:
		return want - other
	case term.Sub:
		if left {
			return want + other
		}
		return other - want
	case term.Mul:
		return want / max(other, 1)
	case term.Concat:
		if left {
			return want >> s.table.Width(n.B)
		}
		return want
	case term.Eq:
		if want != 0 {
			return other
		}
		r := s.table.Range(x)
		return own ^ 1<<min(r.KnownLowBits()+s.random.Uint32N(3), width-1)
	case term.ULess, term.SLess:
		return s.beside(x, other, left == (want != 0), want != 0, n.Op == term.SLess)
	}
	if left {
		switch n.Op {
		case term.UDiv, term.SDiv:
			return want * other
		case term.URem, term.SRem:
			return want
		case term.Shl:
			return want >> other
		case term.LShr, term.AShr:
			return want << other
		}
	}
	return s.random.Uint64() >> s.random.Uint32N(64)
}

// beside draws a value of x below or above bound: usually near it, to fit between its neighbours.
func (s *search) beside(x term.T, bound uint64, below, strictly, signed bool) uint64 {
	r := s.table.Range(x)
	low, high, bias := r.Min, r.Max, uint64(0)
	if signed {
		bias = 1 << 63
		low, high, bound = uint64(r.SMin)^bias, uint64(r.SMax)^bias, uint64(term.Signed(bound, s.table.Width(x)))^bias
	}
	gap := uint64(0)
	if s.coin() {
		gap = s.random.Uint64() >> s.random.Uint32N(64) & term.Mask(s.table.Width(x)/2)
	}
	if strictly {
		gap++
	}
	if below {
		return min(bound-min(gap, bound-min(low, bound)), high) ^ bias
	}
	return max(bound+min(gap, max(high, bound)-bound), low) ^ bias
}
