package float

import "cupel/internal/term"

// Rem is C's fmod: what remains of a, exactly, after a truncating division by b.
func (u Unit) Rem(a, b term.T) term.T {
	t, x, y := u.Table, u.decode(a), u.decode(b)
	n, modulus := u.normalise(u.unpack(x), fully), u.normalise(u.unpack(y), fully)
	digits := u.scaledRemainder(n.digits, u.difference(n.top, modulus.top).within(0, fully), modulus.digits)
	rest := number{sign: n.sign, infinite: term.False, zero: t.IsZero(digits), digits: digits, top: modulus.top}
	magnitude := t.Ite(t.ULess(x.magnitude, y.magnitude), x.magnitude, u.round(u.normaliseForRounding(rest, fully)))
	return u.encode(n.sign, magnitude, t.Or(n.infinite, modulus.zero), x, y)
}

// scaledRemainder returns x*2^scale modulo the modulus, with their top bits aligned. The zeros that
// pad a short modulus stay out of the division.
func (u Unit) scaledRemainder(x term.T, scale exponent, modulus term.T) term.T {
	t := u.Table
	width := max(t.Width(x), t.Width(modulus))
	padding := width - t.Width(modulus)
	x, _ = u.shiftRight(u.leading(x, width+padding), u.positivePart(u.negated(scale).plus(int(padding))))
	power := u.powerOfTwo(u.positivePart(scale.plus(-int(padding))), modulus)
	rest := u.reduced(u.fullProduct(u.reduced(u.leading(x, width), modulus), power), modulus)
	if padding == 0 {
		return rest
	}
	return t.Concat(rest, t.Extract(x, 0, padding))
}

// powerOfTwo is congruent to 2^e. It squares once for each bit of e, where a long division would
// need a row for each of the thousands of values of e.
func (u Unit) powerOfTwo(e exponent, modulus term.T) term.T {
	t, power := u.Table, term.True
	count := u.lowBits(e, widthOf(e.high))
	for at := t.Width(count); at > 0; at-- {
		square := u.fullProduct(power, power)
		power = u.reduced(t.Ite(t.Bit(count, at-1), t.Concat(square, term.False), t.Concat(term.False, square)), modulus)
	}
	return power
}

func (u Unit) reduced(x, modulus term.T) term.T {
	switch width := u.Table.Width(modulus); {
	case width == 1:
		return term.False
	case u.Table.Width(x) < width:
		return x
	}
	_, remainder := u.longDivision(x, modulus)
	return remainder
}
