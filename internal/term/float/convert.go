package float

import (
	"math/bits"

	"cupel/internal/term"
)

// Convert rounds x, which is in the format from, to the unit's format.
func (u Unit) Convert(from Format, x term.T) term.T {
	source := Unit{Table: u.Table, Format: from}
	a := source.decode(x)
	n := u.normalise(source.unpack(a), from.minExponent()-u.Format.minExponent())
	a.nanFraction = u.leading(a.nanFraction, u.Format.fractionWidth())
	return u.encode(n.sign, u.round(n), term.False, a)
}

// FromInt rounds an integer of any width.
func (u Unit) FromInt(x term.T, signed bool) term.T {
	t, sign := u.Table, term.False
	if x = t.Resize(x, u.significantBits(x, signed)); signed {
		sign = t.SignBit(x)
		x = t.Ite(sign, t.Neg(x), x)
		x = t.Resize(x, u.significantBits(x, false))
	}
	n := number{sign: sign, infinite: term.False, zero: t.IsZero(x), digits: u.trimmed(x), top: fixed(int(t.Width(x)) - 1)}
	return u.encode(sign, u.round(u.normalise(n, fully)), term.False)
}

// significantBits is how many low bits of x are known to give all of it by extension.
func (u Unit) significantBits(x term.T, signed bool) uint32 {
	width := u.Table.Width(x)
	switch r := u.Table.Range(x); {
	case width > 64:
		return width
	case signed:
		return uint32(bits.Len64(uint64(max(r.SMax, ^r.SMin)))) + 1
	default:
		return uint32(bits.Len64(r.Max | 1))
	}
}

// ToInt truncates x to an integer, and tells whether that fits in width bits. If not, the value is
// the nearest that does, or zero for a NaN.
func (u Unit) ToInt(x term.T, width uint32, signed bool) (value, inRange term.T) {
	t, a := u.Table, u.decode(x)
	n := u.unpack(a)
	digits, last := u.trueDigits(n), int(width)-1

	needed := min(max(n.top.high, 0), last)
	value, _ = u.shiftRight(u.leading(digits, uint32(needed)+1), u.negated(n.top).plus(needed).within(0, fully))
	value = t.Resize(value, width)

	fits := t.Ite(n.sign, u.below(n.top, 0), u.below(n.top, last+1))
	limit := t.SignExtend(t.Not(n.sign), width)
	if signed {
		least := u.leading(term.True, width)
		isLeast := t.And(t.And(n.sign, u.below(n.top, last+1)), t.Eq(u.leading(digits, width), least))
		fits, limit = t.Or(u.below(n.top, last), isLeast), t.Xor(limit, least)
		value = t.Ite(n.sign, t.Neg(value), value)
	}
	inRange = t.And(t.Not(t.Or(a.nan, n.infinite)), t.Or(n.zero, fits))
	return t.Ite(inRange, value, t.Ite(a.nan, t.Zero(width), limit)), inRange
}
