package float

import "cupel/internal/term"

func (u Unit) rounds(r Rounding) term.T {
	return u.Table.Eq(u.Mode, u.Table.Const(ModeWidth, uint64(r)))
}

// roundsAway tells whether a truncated magnitude must be incremented. Odd is the last bit kept,
// half the first one lost, and sticky whether any later one was set.
func (u Unit) roundsAway(sign, odd, half, sticky term.T) term.T {
	t := u.Table
	nearest := t.Or(u.rounds(NearestAway), t.And(u.rounds(NearestEven), t.Or(odd, sticky)))
	outward := t.Ite(sign, u.rounds(Downward), u.rounds(Upward))
	return t.Or(t.And(nearest, half), t.And(outward, t.Or(half, sticky)))
}

// round returns the magnitude of n, whose top digit must be set unless its exponent is the least
// of the format or below.
func (u Unit) round(n number) term.T {
	t, f := u.Table, u.Format
	digits := u.jammed(n.digits, f.precision()+2)
	if n.top.low < f.minExponent() {
		digits = u.shiftRightJamming(digits, u.positivePart(u.negated(n.top).plus(f.minExponent())))
	}
	field := t.Ite(t.SignBit(digits), u.lowBits(n.top.plus(f.maxExponent()), f.exponentWidth()), t.Zero(f.exponentWidth()))
	// A carry out of the fraction steps to the next binade, or to infinity.
	away := u.roundsAway(n.sign, t.Bit(digits, 2), t.Bit(digits, 1), t.Bit(digits, 0))
	magnitude := t.Add(t.Concat(field, t.Extract(digits, 2, f.fractionWidth())), t.Resize(away, f.magnitudeWidth()))

	overflows := t.And(t.Not(n.zero), t.Not(u.below(n.top, f.maxExponent()+1)))
	toInfinity := u.roundsAway(n.sign, term.True, term.True, term.True)
	greatest := t.Sub(u.infinity(), t.Const(f.magnitudeWidth(), 1))
	magnitude = t.Ite(t.And(overflows, t.Not(toInfinity)), greatest, magnitude)
	magnitude = t.Ite(n.zero, t.Zero(f.magnitudeWidth()), magnitude)
	return t.Ite(t.Or(n.infinite, t.And(overflows, toInfinity)), u.infinity(), magnitude)
}

// RoundToIntegral rounds x to a whole number, keeping its sign.
func (u Unit) RoundToIntegral(x term.T) term.T {
	t, f, a := u.Table, u.Format, u.decode(x)
	width, fraction := f.magnitudeWidth(), u.fraction(a.magnitude)
	top := u.unsigned(u.field(a.magnitude)).plus(-f.maxExponent())

	// From one up, a mask picks out the bits below the point.
	mask, _ := u.shiftRight(t.Ones(f.fractionWidth()), top.within(0, fully))
	lower := u.shifted(term.LShr, mask, 1)
	unit := t.Xor(t.Concat(mask, term.True), t.Concat(term.False, mask))
	away := u.roundsAway(a.sign, u.nonZero(t.And(t.Concat(term.True, fraction), unit)),
		u.nonZero(t.And(fraction, t.Xor(mask, lower))), u.nonZero(t.And(fraction, lower)))
	filled := t.Ite(away, t.Or(fraction, mask), t.And(fraction, t.Not(mask)))
	large := t.Add(t.Concat(u.field(a.magnitude), filled), t.Resize(away, width))

	half := t.Not(u.below(top, -1))
	toOne := u.roundsAway(a.sign, term.False, half, t.Ite(half, u.nonZero(fraction), u.nonZero(a.magnitude)))
	one := u.leading(t.Const(f.exponentWidth(), uint64(f.maxExponent())), width)
	return u.encode(a.sign, t.Ite(u.below(top, 0), t.Ite(toOne, one, t.Zero(width)), large), term.False, a)
}
