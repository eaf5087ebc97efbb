package float

import "cupel/internal/term"

// Mul returns a*b.
func (u Unit) Mul(a, b term.T) term.T {
	x, y := u.decode(a), u.decode(b)
	n, invalid := u.productForRounding(u.unpack(x), u.unpack(y))
	return u.encode(n.sign, u.round(n), invalid, x, y)
}

func (u Unit) isPowerOfTwo(n number) bool { return u.Table.Width(n.digits) == 1 }

// productForRounding normalises a subnormal factor only as far as the other can lift it.
func (u Unit) productForRounding(a, b number) (n number, invalid term.T) {
	lift := func(by number) int {
		if u.isPowerOfTwo(by) {
			return by.top.high
		}
		return by.top.high + 1
	}
	return u.product(u.normalise(a, lift(b)), u.normalise(b, lift(a)))
}

// product is exact, and is normalised if its factors are.
func (u Unit) product(a, b number) (n number, invalid term.T) {
	t := u.Table
	n = number{sign: t.Xor(a.sign, b.sign), infinite: t.Or(a.infinite, b.infinite), zero: t.Or(a.zero, b.zero), top: u.total(a.top, b.top)}
	switch {
	case u.isPowerOfTwo(a):
		n.digits = b.digits
	case u.isPowerOfTwo(b):
		n.digits = a.digits
	default:
		n.digits, n.top = u.fullProduct(a.digits, b.digits), n.top.plus(1)
		n = u.normalise(n, 1)
	}
	if u.isNormalised(a) && u.isNormalised(b) {
		n = u.withLeadingOne(n)
	}
	return n, t.And(n.infinite, n.zero)
}

// Div returns a/b.
func (u Unit) Div(a, b term.T) term.T {
	x, y := u.decode(a), u.decode(b)
	n, invalid := u.quotient(u.unpack(x), u.normalise(u.unpack(y), fully))
	return u.encode(n.sign, u.round(n), invalid, x, y)
}

func (u Unit) quotient(a, b number) (n number, invalid term.T) {
	t := u.Table
	scale := number{sign: b.sign, infinite: b.zero, zero: b.infinite, digits: term.True, top: u.negated(b.top)}
	if u.isPowerOfTwo(b) {
		return u.productForRounding(a, scale)
	}
	n, invalid = u.product(u.normalise(a, fully), scale)
	digits, remainder := u.longDivision(u.leading(n.digits, t.Width(b.digits)+u.Format.precision()+1), b.digits)
	n.digits = t.Concat(digits, u.nonZero(remainder))
	return u.withLeadingOne(u.normalise(n, 1)), invalid
}

// Sqrt returns the square root of x.
func (u Unit) Sqrt(x term.T) term.T {
	t, a := u.Table, u.decode(x)
	n := u.normalise(u.unpack(a), fully)

	// The parity of the exponent moves into the radicand, which then lies between 1 and 4.
	even := n.top.offset &^ 1
	above := u.lowBits(n.top.plus(-even), widthOf(n.top.high-even)+1)
	radicand := t.Ite(t.Bit(above, 0), t.Concat(n.digits, term.False), t.Concat(term.False, n.digits))
	root, remainder := u.integerRoot(u.leading(radicand, 2*(u.Format.precision()+1)))
	n.digits = t.Concat(root, u.nonZero(remainder))
	n.top = u.unsigned(u.leading(above, t.Width(above)-1)).plus(even/2).within(n.top.low>>1, n.top.high>>1)
	return u.encode(n.sign, u.round(n), t.And(n.sign, t.Not(n.zero)), a)
}
