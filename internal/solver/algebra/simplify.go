package algebra

import (
	"encoding/binary"
	"math/big"
	"slices"

	"cupel/internal/deep"
	"cupel/internal/term"
)

// maxWork bounds the monomials that one Simplifier handles, at about a second.
const maxWork = 20_000_000

// Simplifier rewrites the goals of one table.
type Simplifier struct {
	// Stop, once it is closed, ends the budget.
	Stop <-chan struct{}

	table   *term.Table
	traits  []traits // by term index
	context string
	prover  *prover
	rebuilt map[term.T]term.T
	stack   deep.Stack
}

// New returns a simplifier.
func New(table *term.Table) *Simplifier { return &Simplifier{table: table} }

// traits say whether a term is worth the algebra's time.
type traits struct {
	known, hard bool
	wideSums    bool
	sums        uint8 // the longest chain of additions in it that no Ite interrupts
}

// IsHard reports whether x computes with wide numbers, real products or long sums. The conditions
// that choose between words do not count: they are what SAT solvers are good at.
func (s *Simplifier) IsHard(x term.T) bool { return s.traitsOf(x).hard }

// HasWideSums reports whether x adds or subtracts words whose carries a SAT solver is slow to follow.
func (s *Simplifier) HasWideSums(x term.T) bool { return s.traitsOf(x).wideSums }

func (s *Simplifier) traitsOf(x term.T) traits {
	const longSum, smallFactor, narrow = 8, 8, 12
	t := s.table
	if x.Index() >= len(s.traits) {
		s.traits = append(s.traits, make([]traits, 2*t.Len()-len(s.traits))...)
	}
	if s.traits[x.Index()].known {
		return s.traits[x.Index()]
	}
	if s.stack.IsFull() {
		return deep.Afresh(&s.stack, func() traits { return s.traitsOf(x) })
	}
	defer s.stack.Enter().Leave()
	n, is := t.Node(x&^1), traits{known: true}
	for i, operand := range [3]term.T{n.A, n.B, n.C} {
		if i < n.Op.Arity() && n.Op != term.Select && (n.Op != term.Ite || i > 0 || n.Width == 1) {
			of := s.traitsOf(operand)
			is.hard, is.wideSums, is.sums = is.hard || of.hard, is.wideSums || of.wideSums, max(is.sums, of.sums)
		}
	}
	switch n.Op {
	case term.Ite:
		is.sums = 0
	case term.Add, term.Sub, term.UAddOverflow, term.SAddOverflow, term.SSubOverflow:
		is.sums = min(is.sums+1, longSum)
		r := t.Range(n.B)
		is.wideSums = is.wideSums || t.Width(n.A) > 64 || !t.IsFinite(n.B) && min(r.Max-r.Min, uint64(r.SMax-r.SMin))>>narrow != 0
		is.hard = is.hard || is.sums == longSum || t.Width(n.A) > 64
	case term.Mul, term.UDiv, term.URem, term.SDiv, term.SRem, term.UMulOverflow, term.SMulOverflow:
		is.hard = is.hard || !t.IsConst(n.B) || t.Big(n.B).BitLen() > smallFactor || t.Width(n.A) > 64
	}
	s.traits[x.Index()] = is
	return is
}

// conjunctsOf returns the parts of a conjunction, oldest first.
func conjunctsOf(t *term.Table, goal term.T) (conjuncts []term.T) {
	seen := map[term.T]bool{}
	for stack := []term.T{goal}; len(stack) > 0; {
		x := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; seen[x] {
			continue
		}
		if seen[x] = true; t.Op(x) == term.And {
			stack = t.Operands(stack, x)
		} else {
			conjuncts = append(conjuncts, x)
		}
	}
	slices.Sort(conjuncts)
	return conjuncts
}

// limitingOf picks the conjuncts that bound a term. It leaves out the newest, which is the check
// itself, so that the goals of one path have the same.
func limitingOf(t *term.Table, conjuncts []term.T) (limiting []term.T) {
	for _, x := range conjuncts[:len(conjuncts)-1] {
		if _, ok := limitIn(t, x); ok {
			limiting = append(limiting, x)
		}
	}
	return limiting
}

// Simplify returns a Boolean that holds in exactly the models that goal does.
func (s *Simplifier) Simplify(goal term.T) term.T {
	t := s.table
	if !s.IsHard(goal) || s.prover != nil && s.prover.work > maxWork {
		return goal
	}
	conjuncts := conjunctsOf(t, goal)
	limiting := limitingOf(t, conjuncts)
	if context, _ := binary.Append(nil, binary.LittleEndian, limiting); s.prover == nil || string(context) != s.context {
		fresh := newProver(t, boundsIn(t, limiting))
		if fresh.stop = s.Stop; s.prover != nil {
			fresh.work = s.prover.work + 16*len(conjuncts)
		}
		s.context, s.prover, s.rebuilt = string(context), fresh, map[term.T]term.T{}
	}
	result, changed := term.True, false
	for _, x := range slices.Backward(conjuncts) {
		simpler := x
		// The bounds stay as they are, since everything else is rewritten on the strength of them.
		if _, isLimiting := slices.BinarySearch(limiting, x); !isLimiting {
			simpler = s.rebuild(x)
		}
		if result, changed = t.And(result, simpler), changed || simpler != x; result == term.False || s.prover.absurd {
			return term.False
		}
	}
	if !changed {
		return goal
	}
	return result
}

func (s *Simplifier) rebuild(x term.T) term.T {
	t := s.table
	if !s.IsHard(x) {
		return x
	}
	if s.stack.IsFull() {
		return deep.Afresh(&s.stack, func() term.T { return s.rebuild(x) })
	}
	defer s.stack.Enter().Leave()
	if t.Op(x) == term.Not {
		return t.Not(s.rebuild(t.Node(x).A))
	}
	result, ok := s.rebuilt[x]
	if ok {
		return result
	}
	n := t.Node(x)
	if n.Op.IsPredicate() || n.Width == 1 && n.Op == term.Extract {
		if v := s.prover.exact(x, false); v.low.Cmp(v.high) == 0 {
			s.rebuilt[x] = term.Bool(v.low.Sign() != 0)
			return s.rebuilt[x]
		}
	}
	quotients := s.fewQuotients(n)
	for _, operand := range []*term.T{&n.A, &n.B, &n.C}[:n.Op.Arity()] {
		*operand = s.rebuild(*operand)
	}
	switch {
	case quotients > 0:
		result = subtractRepeatedly(t, n, quotients)
	case n.Op == term.Ite:
		result = t.Ite(n.A, n.B, n.C)
	default:
		result = t.Build(n)
	}
	s.rebuilt[x] = result
	return result
}

// fewQuotients returns how many values the quotient of a URem has, if that is few, and else 0.
func (s *Simplifier) fewQuotients(n term.Node) int {
	const few = 4
	if n.Op != term.URem || !s.table.IsConst(n.B) || s.table.Big(n.B).Sign() == 0 {
		return 0
	}
	most := new(big.Int).Quo(s.prover.exact(n.A, false).high, s.table.Big(n.B))
	if most.Cmp(big.NewInt(few)) >= 0 {
		return 0
	}
	return int(most.Int64()) + 1
}

func subtractRepeatedly(t *term.Table, remainder term.Node, quotients int) term.T {
	x := remainder.A
	for range quotients - 1 {
		x = t.Ite(t.ULess(x, remainder.B), x, t.Sub(x, remainder.B))
	}
	return x
}
