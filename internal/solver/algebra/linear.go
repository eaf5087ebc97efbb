package algebra

import (
	"maps"
	"math/big"
	"slices"

	"cupel/internal/deep"
	"cupel/internal/term"
)

// Linear decides a goal by its inequalities, whatever their width. Each comparison of sums becomes
// a Boolean variable of a skeleton. A SAT solver proposes how they come out, and Linear answers with
// a clause that says why they cannot. Products and bitwise results are unknowns with bounds.
type Linear struct {
	*prover
	// Skeleton can hold if the goal can.
	Skeleton term.T
}

// branch says that an atom equals a polynomial where guard, a part of the skeleton, holds.
type branch struct {
	guard term.T
	value polynomial
}

// cases is what a prover keeps if it is to leave decisions to a skeleton.
type cases struct {
	skeletons   map[term.T]term.T
	signs       map[uint32]term.T     // the variable that says that the named polynomial is negative
	negatives   map[term.T]polynomial // and the other way round
	definitions map[monomial][]branch
	scalings    map[term.Node][][2]number // operands and results, by operator and amount
	orders      term.T                    // what is known of those
}

// smallWord is the most bits of a word that a SAT solver may as well try one by one.
const smallWord = 8

// NewLinear returns the problem of one goal.
func NewLinear(t *term.Table, goal term.T) *Linear {
	conjuncts := conjunctsOf(t, goal)
	p := newProver(t, boundsIn(t, limitingOf(t, conjuncts)))
	p.cases = cases{map[term.T]term.T{}, map[uint32]term.T{}, map[term.T]polynomial{}, map[monomial][]branch{}, map[term.Node][][2]number{}, term.True}
	l := &Linear{prover: p, Skeleton: term.True}
	for _, x := range conjuncts {
		l.Skeleton = t.And(l.Skeleton, p.skeleton(x))
	}
	// The bounds have been taken for granted above, so the inequalities must still be told of them.
	for _, x := range limitingOf(t, conjuncts) {
		limit, _ := limitIn(t, x)
		v := p.exact(limit.term, limit.signed)
		for _, outside := range []number{p.plus(v, minusOne, exactly(limit.low)), p.plus(exactly(limit.high), minusOne, v)} {
			l.Skeleton = t.And(l.Skeleton, t.Not(p.negative(number{polynomial: outside.polynomial})))
		}
	}
	if l.Skeleton = t.And(l.Skeleton, p.orders); p.absurd {
		l.Skeleton = term.False
	}
	return l
}

// Work is about how many monomials have been handled.
func (l *Linear) Work() int { return l.work }

func (p *prover) leavesCases() bool { return p.skeletons != nil }

// isSmall reports whether x is a few bits of an input, with no arithmetic behind them.
func (p *prover) isSmall(x term.T) bool {
	switch n := p.table.Node(x); n.Op {
	case term.Const:
		return true
	case term.Extract:
		return n.Width <= smallWord && (p.table.Op(n.A) == term.Var || p.isSmall(n.A))
	case term.Concat:
		return p.table.IsConst(n.A) && p.isSmall(n.B)
	default:
		return n.Op == term.Var && n.Width <= smallWord
	}
}

func (p *prover) skeleton(x term.T) term.T {
	if p.stack.IsFull() {
		return deep.Afresh(&p.stack, func() term.T { return p.skeleton(x) })
	}
	defer p.stack.Enter().Leave()
	t := p.table
	if t.Op(x) == term.Not {
		return t.Not(p.skeleton(t.Not(x)))
	}
	s, ok := p.skeletons[x]
	if ok {
		return s
	}
	switch n := t.Node(x); {
	case n.Op == term.And || n.Op == term.Xor:
		s = t.Binary(n.Op, p.skeleton(n.A), p.skeleton(n.B))
	case n.Op == term.Ite:
		s = t.Ite(p.skeleton(n.A), p.skeleton(n.B), p.skeleton(n.C))
	case n.Op == term.Extract && !p.isSmall(n.A) && !p.isBitwise(n.A) && t.Op(n.A) != term.Var || n.Op == term.Extract && n.Imm+1 == t.Width(n.A):
		s = p.negative(p.scaled(minusOne, p.modulo(p.floor(p.word(n.A), power(n.Imm)), zero, power(1))))
	case n.Op.IsPredicate() && (!p.isSmall(n.A) || !p.isSmall(n.B)):
		s = p.comparison(n)
	default:
		s = x
	}
	p.work++
	p.skeletons[x] = s
	return s
}

func (p *prover) comparison(n term.Node) term.T {
	t, width := p.table, p.table.Width(n.A)
	low, high := limits(width, true)
	signed := isSigned(n.Op) || n.Op == term.Eq && p.word(n.A).liesIn(low, high) && p.word(n.B).liesIn(low, high)
	a, b := p.exact(n.A, signed), p.exact(n.B, signed)
	less := func(x, y number) term.T { return p.negative(p.plus(x, minusOne, y)) }
	switch n.Op {
	case term.ULess, term.SLess:
		return less(a, b)
	case term.Eq:
		return t.Not(t.Or(less(a, b), less(b, a)))
	}
	result := p.unwrapped(n.Op, a, b)
	low, high = limits(width, signed)
	return t.Or(less(result, exactly(low)), less(exactly(high), result))
}

// negative returns the part of the skeleton that says that x is negative.
func (p *prover) negative(x number) term.T {
	if x = p.narrowed(x); x.low != nil && (x.low.Sign() >= 0 || x.high.Sign() < 0) {
		return term.Bool(x.high.Sign() < 0)
	}
	if _, varying := x.split(); varying[0].coefficient.Sign() < 0 {
		return p.table.Not(p.negative(p.plus(exactly(minusOne), minusOne, x)))
	}
	name := p.name(x.polynomial)
	if p.signs[name] == term.None {
		p.signs[name] = p.table.Var(1)
		p.negatives[p.signs[name]] = x.polynomial
	}
	return p.signs[name]
}

// defined returns a new atom that has one of these values.
func (p *prover) defined(guards []term.T, values []number) number {
	v := number{polynomial{{p.newAtom(false), one}}, values[0].low, values[0].high}
	for i, value := range values {
		v.low, v.high = least(v.low, value.low), greatest(v.high, value.high)
		p.definitions[v.polynomial[0].monomial] = append(p.definitions[v.polynomial[0].monomial], branch{guards[i], value.polynomial})
	}
	return p.bounded(v)
}

func (p *prover) indicator(cond term.T) number {
	if cond|1 == term.True {
		return exactly(big.NewInt(int64(cond & 1)))
	}
	name := atomName{kind: signOf, a: uint32(cond)}
	if _, ok := p.atoms[name]; !ok {
		p.atoms[name] = p.defined([]term.T{cond, cond ^ 1}, []number{exactly(one), exactly(zero)}).polynomial[0].monomial
	}
	return number{p.atomNamed(name, true), zero, one}
}

// byCases translates the terms that are one thing or another, and reports whether x is one.
func (p *prover) byCases(x term.T, n term.Node) (v number, ok bool) {
	t := p.table
	var guards []term.T
	var values []number
	add := func(guard, value term.T) { guards, values = append(guards, guard), append(values, p.word(value)) }
	switch {
	case n.Width == 1:
		return p.indicator(p.skeleton(x)), true
	case n.Op == term.Ite:
		add(p.skeleton(n.A), n.B)
		add(p.skeleton(t.Not(n.A)), n.C)
	case n.Op == term.Choice:
		for _, c := range t.Cases(x) {
			add(p.skeleton(c.Guard), t.Const(n.Width, c.Value))
		}
	case (n.Op == term.LShr || n.Op == term.AShr || n.Op == term.UDiv) && !t.IsConst(n.B):
		return p.scaledDown(x, n), true
	default:
		return v, false
	}
	return p.defined(guards, values), true
}

// scaledDown names the result of a shift or division by an unknown amount, and notes that it keeps
// the order of the others by that amount.
func (p *prover) scaledDown(x term.T, n term.Node) number {
	const maxCompared = 8
	t, signed, by := p.table, n.Op == term.AShr, term.Node{Op: n.Op, B: n.B}
	low, high := limits(n.Width, signed)
	a := p.exact(n.A, signed)
	if n.Op != term.UDiv {
		low, high = least(a.low, zero), greatest(a.high, zero)
	}
	v := p.bounded(number{p.atomNamed(atomName{kind: scaledDown, a: uint32(x)}, false), low, high})
	less := func(x, y number) term.T { return p.negative(p.plus(x, minusOne, y)) }
	for _, other := range p.scalings[by][max(0, len(p.scalings[by])-maxCompared):] {
		kept := t.And(t.Or(t.Not(less(v, other[1])), less(a, other[0])), t.Or(t.Not(less(other[1], v)), less(other[0], a)))
		p.orders = t.And(p.orders, kept)
	}
	p.scalings[by] = append(p.scalings[by], [2]number{a, v})
	return v
}

// hearing gathers the inequalities that one model of the skeleton stands for.
type hearing struct {
	system
	model       *term.Evaluator
	heard       map[term.T]bool
	met         map[monomial]bool
	assumptions []term.T
}

// Refute returns a clause that holds in every model of the goal and not in this one of the skeleton,
// or None if it finds none before Work reaches the budget.
func (l *Linear) Refute(model *term.Evaluator, budget int) term.T {
	h := hearing{system: system{prover: l.prover, byName: map[uint32]inequality{}}, model: model, heard: map[term.T]bool{}, met: map[monomial]bool{}}
	h.justify(l.Skeleton)
	var quotients []monomial
	for _, m := range slices.Backward(slices.Sorted(maps.Keys(h.met))) {
		if _, ok := l.quotients[m]; ok {
			quotients = append(quotients, m)
		}
	}
	reasons := h.refute(quotients, budget)
	if reasons == nil {
		return term.None
	}
	clause := term.False
	for i, assumed := range h.assumptions {
		if reasons.Bit(i) != 0 {
			clause = l.table.Or(clause, assumed^1)
		}
	}
	return clause
}

func (h *hearing) assume(holding term.T) *big.Int {
	h.assumptions = append(h.assumptions, holding)
	return power(uint32(len(h.assumptions) - 1))
}

// justify hears the comparisons that give x its value in the model.
func (h *hearing) justify(x term.T) {
	if x &^= 1; !h.heard[x] {
		h.justifyAnew(x)
	}
}

func (h *hearing) justifyAnew(x term.T) {
	if h.stack.IsFull() {
		h.stack.Continue(func() { h.justifyAnew(x) })
		return
	}
	defer h.stack.Enter().Leave()
	h.heard[x] = true
	h.work++
	n, holds := h.table.Node(x), h.model.Holds(x)
	switch p := h.negatives[x]; {
	case p != nil && holds:
		h.state(h.addMultiple(p, one, constant(one)), h.assume(x))
	case p != nil:
		h.state(h.addMultiple(nil, minusOne, p), h.assume(x^1))
	case n.Op == term.And && !holds && !h.model.Holds(n.A):
		h.justify(n.A)
	case n.Op == term.And && !holds:
		h.justify(n.B)
	case n.Op == term.Ite && h.model.Holds(n.A), n.Op == term.And, n.Op == term.Xor:
		h.justify(n.A)
		h.justify(n.B)
	case n.Op == term.Ite:
		h.justify(n.A)
		h.justify(n.C)
	}
}

// state adds that p is at most 0, and what is known of its unknowns.
func (h *hearing) state(p polynomial, reasons *big.Int) {
	h.add(p, reasons)
	_, varying := p.split()
	for _, s := range varying {
		if h.met[s.monomial] {
			continue
		}
		h.met[s.monomial] = true
		x := polynomial{{s.monomial, one}}
		// between says that low <= difference <= high.
		between := func(difference polynomial, low, high, reasons *big.Int) {
			h.state(h.addMultiple(difference, minusOne, constant(high)), reasons)
			h.state(h.addMultiple(constant(low), minusOne, difference), reasons)
		}
		if ends, ok := h.extentOf(s.monomial); ok {
			between(x, ends[0], ends[1], zero)
		}
		if q, ok := h.quotients[s.monomial]; ok {
			between(h.addMultiple(q.dividend, new(big.Int).Neg(q.divisor), x), zero, new(big.Int).Sub(q.divisor, one), zero)
		}
		for _, b := range h.definitions[s.monomial] {
			if h.model.Holds(b.guard) {
				between(h.addMultiple(x, minusOne, b.value), zero, zero, h.assume(b.guard))
				h.justify(b.guard)
				break
			}
		}
	}
}
