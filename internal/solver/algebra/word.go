package algebra

import (
	"math/big"

	"cupel/internal/deep"
	"cupel/internal/term"
)

// prover translates terms under one set of bounds.
type prover struct {
	stop <-chan struct{}
	ring
	table     *term.Table
	bounds    map[term.T]bound
	words     map[term.T]number
	unsigneds map[term.T]number
	atoms     map[atomName]monomial
	quotients map[monomial]quotient
	extents   map[monomial][2]*big.Int // the bounds of atoms
	bitLevel
	cases
	// absurd is set once the bounds are seen to contradict each other.
	absurd bool
	stack  deep.Stack
}

type atomKind uint8

const (
	leaf atomKind = iota // the term numbered a
	operator
	opaqueProduct
	floorOf
	signOf
	scaledDown
	bitOf
	bitRun
)

// atomName says what an atom stands for. Most of its numbers are names of polynomials.
type atomName struct {
	kind       atomKind
	op         term.Op
	width, imm uint32
	a, b, c    uint32
}

func newProver(table *term.Table, bounds map[term.T]bound) *prover {
	return &prover{
		ring: newRing(), table: table, bounds: bounds, words: map[term.T]number{}, unsigneds: map[term.T]number{},
		atoms: map[atomName]monomial{}, quotients: map[monomial]quotient{}, bitLevel: newBitLevel(),
		extents: map[monomial][2]*big.Int{},
	}
}

func (p *prover) atomNamed(name atomName, isBit bool) polynomial {
	m, ok := p.atoms[name]
	if !ok {
		m = p.newAtom(isBit)
		p.atoms[name] = m
	}
	return polynomial{{m, one}}
}

// bounded records the bounds of a number that is one atom.
func (p *prover) bounded(v number) number {
	if _, ok := p.extents[v.polynomial[0].monomial]; !ok {
		p.extents[v.polynomial[0].monomial] = [2]*big.Int{v.low, v.high}
	}
	return v
}

func limits(width uint32, signed bool) (low, high *big.Int) {
	if signed {
		low = new(big.Int).Neg(power(width - 1))
		return low, new(big.Int).Not(low)
	}
	return zero, new(big.Int).Sub(power(width), one)
}

// exact returns x's value, read as signed or not.
func (p *prover) exact(x term.T, signed bool) number {
	if known, ok := p.unsigneds[x]; ok && !signed {
		return known
	}
	v := p.reading(x, p.word(x), signed)
	if !signed {
		p.unsigneds[x] = v
	}
	return v
}

// reading wraps a number that is congruent to x, and narrows it by what is known of x.
func (p *prover) reading(x term.T, v number, signed bool) number {
	width := p.table.Width(x)
	low, _ := limits(width, signed)
	v = p.modulo(v, low, power(width))
	if r := p.table.Range(x); width <= 64 && signed {
		v = v.within(big.NewInt(r.SMin), big.NewInt(r.SMax))
	} else if width <= 64 {
		v = v.within(new(big.Int).SetUint64(r.Min), new(big.Int).SetUint64(r.Max))
	}
	if b := p.bounds[x].of(signed); b[0] != nil {
		v = v.within(b[0], b[1])
	}
	if v.low.Cmp(v.high) > 0 {
		p.absurd, v.high = true, v.low
	}
	return v
}

// word returns a number that is congruent to x modulo 2^width.
func (p *prover) word(x term.T) number {
	v, ok := p.words[x]
	if ok {
		return v
	}
	if p.stack.IsFull() {
		return deep.Afresh(&p.stack, func() number { return p.word(x) })
	}
	defer p.stack.Enter().Leave()
	// The budget may run out at the bottom of a deep term, with all the levels above yet to be added up.
	if v = p.translate(x); p.isSpent() && !p.table.IsConst(x) {
		v = p.opaque(x, atomName{kind: leaf, a: uint32(x)})
	}
	if b, ok := p.bounds[x]; ok {
		v = p.reading(x, v, b.isSigned())
	} else if p.leavesCases() && p.table.Op(x) == term.Extract && !v.liesIn(new(big.Int).Neg(power(p.table.Width(x))), power(p.table.Width(x))) {
		// A sum of limbs that are cut to size has a carry of a few values, which the skeleton can choose.
		v = p.reading(x, v, false)
	}
	// Bounds that have run far past the width say nothing, and multiples of 2^width only cost.
	if width := p.table.Width(x); !p.leavesCases() && (v.low == nil || max(v.low.BitLen(), v.high.BitLen()) > int(width)+8) {
		_, rest := p.divide(v.polynomial, power(width))
		v = number{polynomial: rest}
	}
	p.words[x] = v
	return v
}

func (p *prover) translate(x term.T) number {
	t := p.table
	n := t.Node(x)
	if p.leavesCases() && n.Op != term.Const && p.work <= maxWork {
		if v, ok := p.byCases(x, n); ok {
			return v
		}
	}
	switch {
	case n.Op == term.Const && n.Width > 1:
		return exactly(term.SignedWide(t.Big(x), n.Width))
	case n.Op == term.Const:
		return exactly(t.Big(x))
	case n.Op == term.Var || n.Op == term.Choice || p.work > maxWork:
		return p.opaque(x, atomName{kind: leaf, a: uint32(x)})
	case p.isBitwise(x):
		return p.fromBits(p.bitsOf(x))
	case n.Op.IsPredicate():
		return p.predicate(x, n)
	}
	switch n.Op {
	case term.Not:
		if n.Width == 1 {
			return p.plus(exactly(one), minusOne, p.exact(n.A, false))
		}
		return p.plus(exactly(minusOne), minusOne, p.word(n.A))
	case term.Add:
		return p.plus(p.word(n.A), one, p.word(n.B))
	case term.Sub:
		return p.plus(p.word(n.A), minusOne, p.word(n.B))
	case term.Mul:
		return p.product(p.word(n.A), p.word(n.B))
	case term.Extract:
		return p.floor(p.word(n.A), power(n.Imm))
	case term.SignExtend:
		return p.exact(n.A, true)
	case term.Concat:
		return p.plus(p.exact(n.B, false), power(t.Width(n.B)), p.word(n.A))
	case term.Ite:
		return p.choose(x, n)
	case term.UDiv, term.URem, term.SDiv, term.SRem:
		if v, ok := p.divideByConstant(n); ok {
			return v
		}
		if quotient, ok := map[term.Op]term.Op{term.URem: term.UDiv, term.SRem: term.SDiv}[n.Op]; ok {
			return p.plus(p.word(n.A), minusOne, p.product(p.word(t.Binary(quotient, n.A, n.B)), p.word(n.B)))
		}
	}
	return p.uninterpreted(x, n)
}

func (p *prover) isSpent() bool {
	select {
	case <-p.stop:
		p.work = max(p.work, maxWork+1)
	default:
	}
	return p.work > maxWork
}

func (p *prover) opaque(x term.T, name atomName) number {
	width := p.table.Width(x)
	low, high := limits(width, false)
	v := p.bounded(p.reading(x, number{p.atomNamed(name, width == 1), low, high}, false))
	if r := p.table.Range(x); width <= 64 && r.SMin < 0 && uint64(r.SMax-r.SMin) < r.Max-r.Min {
		return p.reading(x, v, true)
	}
	return v
}

func (p *prover) uninterpreted(x term.T, n term.Node) number {
	var operands [3]uint32
	for i, operand := range p.table.Operands(nil, x) {
		operands[i] = p.name(p.exact(operand, false).polynomial)
	}
	return p.opaque(x, atomName{operator, n.Op, n.Width<<16 ^ p.table.Width(n.A), n.Imm, operands[0], operands[1], operands[2]})
}

func (p *prover) divideByConstant(n term.Node) (v number, ok bool) {
	signed := n.Op == term.SDiv || n.Op == term.SRem
	m, ok := p.exact(n.B, signed).asConstant()
	if !ok || m.Sign() <= 0 {
		return v, false
	}
	dividend := p.exact(n.A, signed)
	if dividend.low.Sign() < 0 {
		// Rounding towards zero is rounding down after this.
		v = p.floor(p.plus(dividend, new(big.Int).Sub(m, one), p.isNegative(dividend)), m)
		if n.Op == term.SRem {
			v = p.plus(dividend, new(big.Int).Neg(m), v).within(new(big.Int).Sub(one, m), new(big.Int).Sub(m, one))
		}
		return v, true
	}
	if n.Op == term.URem || n.Op == term.SRem {
		return p.modulo(dividend, zero, m), true
	}
	return p.floor(dividend, m), true
}

// choose multiplies an Ite out only where its arms are alike, as after a conditional subtraction.
func (p *prover) choose(x term.T, n term.Node) number {
	const alike = 2
	cond := p.exact(n.A, false)
	if k, ok := cond.asConstant(); ok && k.Sign() != 0 {
		return p.word(n.B)
	} else if ok {
		return p.word(n.C)
	}
	a, b := p.word(n.B), p.word(n.C)
	difference := p.plus(a, minusOne, b)
	if len(difference.polynomial) > alike {
		v := p.uninterpreted(x, n)
		a, b = p.exact(n.B, false), p.exact(n.C, false)
		if v.low.Sign() >= 0 {
			v = v.within(least(a.low, b.low), greatest(a.high, b.high))
		}
		return v
	}
	v := p.plus(b, one, p.product(cond, difference))
	if a.low != nil && b.low != nil {
		v = v.within(least(a.low, b.low), greatest(a.high, b.high))
	}
	return v
}

// predicate returns 1 or 0.
func (p *prover) predicate(x term.T, n term.Node) number {
	width := p.table.Width(n.A)
	if n.Op == term.Eq {
		_, rest := p.divide(p.plus(p.word(n.A), minusOne, p.word(n.B)).polynomial, power(width))
		if k, ok := rest.asConstant(); ok {
			return exactly(big.NewInt(1 - int64(k.Sign())))
		}
	}
	signed := isSigned(n.Op)
	a, b := p.exact(n.A, signed), p.exact(n.B, signed)
	switch n.Op {
	case term.ULess, term.SLess:
		return p.isNegative(p.plus(a, minusOne, b))
	case term.Eq:
		if a.liesOutside(b.low, b.high) {
			return exactly(zero)
		}
		return p.uninterpreted(x, n)
	}
	result := p.unwrapped(n.Op, a, b)
	switch low, high := limits(width, signed); {
	case result.liesIn(low, high):
		return exactly(zero)
	case result.liesOutside(low, high):
		return exactly(one)
	case signed:
		return p.uninterpreted(x, n)
	default:
		return p.isNegative(p.plus(exactly(high), minusOne, result))
	}
}

func isSigned(op term.Op) bool {
	return op == term.SLess || op == term.SAddOverflow || op == term.SSubOverflow || op == term.SMulOverflow
}

// unwrapped returns the exact result that an overflow predicate is about.
func (p *prover) unwrapped(op term.Op, a, b number) number {
	switch op {
	case term.UAddOverflow, term.SAddOverflow:
		return p.plus(a, one, b)
	case term.SSubOverflow:
		return p.plus(a, minusOne, b)
	default:
		return p.product(a, b)
	}
}
