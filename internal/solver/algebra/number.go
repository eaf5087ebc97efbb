package algebra

import (
	"math/big"
)

// number is a polynomial and bounds on its value, which are both nil if there are none.
type number struct {
	polynomial
	low, high *big.Int
}

func exactly(k *big.Int) number { return number{constant(k), k, k} }

func least(a, b *big.Int) *big.Int {
	if a.Cmp(b) > 0 {
		return b
	}
	return a
}

func greatest(a, b *big.Int) *big.Int {
	if a.Cmp(b) < 0 {
		return b
	}
	return a
}

// within adds bounds that are known to hold.
func (x number) within(low, high *big.Int) number {
	if k, ok := x.asConstant(); ok {
		x.low, x.high = k, k
	}
	if x.low != nil {
		low, high = greatest(low, x.low), least(high, x.high)
	}
	return number{x.polynomial, low, high}
}

func (x number) liesIn(low, high *big.Int) bool {
	return x.low != nil && x.low.Cmp(low) >= 0 && x.high.Cmp(high) <= 0
}

func (x number) liesOutside(low, high *big.Int) bool {
	return x.low != nil && (x.high.Cmp(low) < 0 || x.low.Cmp(high) > 0)
}

// plus returns a + k*b.
func (p *prover) plus(a number, k *big.Int, b number) number {
	sum := number{polynomial: p.addMultiple(a.polynomial, k, b.polynomial)}
	if value, ok := sum.asConstant(); ok {
		return exactly(value)
	}
	if a.low != nil && b.low != nil {
		u, v := new(big.Int).Mul(k, b.low), new(big.Int).Mul(k, b.high)
		sum.low, sum.high = new(big.Int).Add(a.low, least(u, v)), new(big.Int).Add(a.high, greatest(u, v))
	}
	return sum
}

func (p *prover) scaled(k *big.Int, a number) number { return p.plus(exactly(zero), k, a) }

// maxProduct is the most monomials that a product is multiplied out to.
const maxProduct = 1 << 12

func (p *prover) product(a, b number) number {
	var x number
	if len(a.polynomial)*len(b.polynomial) <= maxProduct || len(a.polynomial) == 1 || len(b.polynomial) == 1 {
		x.polynomial = p.multiply(a.polynomial, b.polynomial)
	} else {
		i, k := p.name(a.polynomial), p.name(b.polynomial)
		x.polynomial = p.atomNamed(atomName{kind: opaqueProduct, a: min(i, k), b: max(i, k)}, false)
	}
	if a.low != nil && b.low != nil {
		x.low, x.high = new(big.Int).Mul(a.low, b.low), new(big.Int).Mul(a.low, b.low)
		for _, corner := range [][2]*big.Int{{a.low, b.high}, {a.high, b.low}, {a.high, b.high}} {
			value := new(big.Int).Mul(corner[0], corner[1])
			x.low, x.high = least(x.low, value), greatest(x.high, value)
		}
	}
	return x
}

// extentOf returns the bounds of a monomial, if its atoms have any.
func (p *prover) extentOf(m monomial) (ends [2]*big.Int, ok bool) {
	if ends, ok = p.extents[m]; ok || len(p.factors[m]) == 1 {
		return ends, ok
	}
	product := exactly(one)
	for _, factor := range p.factors[m] {
		if ends, ok = p.extents[p.alone[factor]]; !ok {
			return ends, false
		}
		product = p.product(product, number{nil, ends[0], ends[1]})
	}
	p.extents[m] = [2]*big.Int{product.low, product.high}
	return p.extents[m], true
}

// extremes returns the least and greatest values of x within its monomials' own bounds, or nil.
func (p *prover) extremes(x polynomial) (low, high *big.Int) {
	k, varying := x.split()
	low, high = new(big.Int).Set(k), new(big.Int).Set(k)
	product := new(big.Int)
	for _, s := range varying {
		ends, ok := p.extentOf(s.monomial)
		if !ok {
			return nil, nil
		}
		if s.coefficient.Sign() < 0 {
			ends[0], ends[1] = ends[1], ends[0]
		}
		low.Add(low, product.Mul(s.coefficient, ends[0]))
		high.Add(high, product.Mul(s.coefficient, ends[1]))
	}
	return low, high
}

// narrowed gains from what has cancelled in x, which its operands' bounds do not show.
func (p *prover) narrowed(x number) number {
	if low, high := p.extremes(x.polynomial); low != nil {
		return x.within(low, high)
	}
	return x
}

// quotient is what a floor atom stands for.
type quotient struct {
	dividend polynomial
	divisor  *big.Int
}

// floor returns x divided by a positive m, rounded down.
func (p *prover) floor(x number, m *big.Int) (q number) {
	if m.Cmp(one) == 0 {
		return x
	}
	if x.low != nil {
		q.low, q.high = new(big.Int).Div(x.low, m), new(big.Int).Div(x.high, m)
		if q.low.Cmp(q.high) == 0 {
			return exactly(q.low)
		}
	}
	whole, rest := p.divide(x.polynomial, m)
	if _, ok := rest.asConstant(); ok {
		q.polynomial = whole
		return q
	}
	// A borrow is one atom, from whichever high bit it is read.
	// A skeleton can choose among a few quotients, where inequalities alone would miss that they are whole.
	const few = 3
	if q.liesIn(minusOne, zero) || p.leavesCases() && q.low != nil && new(big.Int).Sub(q.high, q.low).Cmp(big.NewInt(few)) <= 0 {
		sum := exactly(q.high)
		for k := q.high; k.Cmp(q.low) > 0; k = new(big.Int).Sub(k, one) {
			sum = p.plus(sum, minusOne, p.isNegative(p.plus(x, new(big.Int).Neg(m), exactly(k))))
		}
		return sum
	}
	q.polynomial = p.addMultiple(whole, one, p.floorOfReduced(rest, m))
	return q
}

func (p *prover) floorOfReduced(rest polynomial, m *big.Int) polynomial {
	if inner, ok := p.quotients[rest[0].monomial]; ok && len(rest) == 1 && rest[0].coefficient.Cmp(one) == 0 {
		return p.floor(number{polynomial: inner.dividend}, new(big.Int).Mul(inner.divisor, m)).polynomial
	}
	common := new(big.Int).Set(m)
	for _, s := range rest {
		if s.monomial != 0 && common.Cmp(one) != 0 {
			common.GCD(nil, nil, common, s.coefficient)
		}
	}
	if common.Cmp(one) != 0 {
		rest, _ = p.divide(rest, common)
		m = new(big.Int).Quo(m, common)
	}
	q := p.atomNamed(atomName{kind: floorOf, a: p.name(rest), b: p.name(constant(m))}, false)
	p.quotients[q[0].monomial] = quotient{rest, m}
	return q
}

// isNegative returns 1 if x is negative, and else 0.
func (p *prover) isNegative(x number) number {
	switch x = p.narrowed(x); {
	case p.leavesCases():
		return p.indicator(p.negative(x))
	case x.low != nil && x.low.Sign() >= 0:
		return exactly(zero)
	case x.low != nil && x.high.Sign() < 0:
		return exactly(one)
	}
	return number{p.atomNamed(atomName{kind: signOf, a: p.name(x.polynomial)}, true), zero, one}
}

// modulo returns the number from low to low+m-1 that is congruent to x.
func (p *prover) modulo(x number, low, m *big.Int) number {
	wraps := p.floor(p.plus(x, minusOne, exactly(low)), m)
	high := new(big.Int).Add(low, m)
	return p.plus(x, new(big.Int).Neg(m), wraps).within(low, high.Sub(high, one))
}
