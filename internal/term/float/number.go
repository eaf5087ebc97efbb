package float

import (
	"math"
	"math/bits"

	"cupel/internal/term"
)

// number is an infinity, or else a zero, or else digits whose top bit is worth 2^top.
// The digits of a zero are zero, unless the number is normalised.
type number struct {
	sign, infinite, zero term.T
	digits               term.T
	top                  exponent
}

// fully is the distance that normalises any number.
const fully = math.MaxInt32

func (u Unit) unpack(x operand) number {
	t, f := u.Table, u.Format
	// Without its special cases, a result has the bounds and low zeros that its circuit gave it.
	madeInfinite, finite := u.peel(x.magnitude, u.isSpecial)
	madeZero, magnitude := u.peel(finite, t.IsZero)
	if t.IsZero(u.field(magnitude)) != term.False {
		madeZero, magnitude = term.False, finite
	}
	field, fraction := u.field(magnitude), u.fraction(magnitude)
	tiny := t.IsZero(field)
	biased := u.unsigned(t.Or(field, t.Resize(tiny, t.Width(field))))
	return number{
		sign:     x.sign,
		infinite: t.Or(madeInfinite, t.And(t.Not(madeZero), u.isSpecial(magnitude))),
		zero:     t.And(t.Not(madeInfinite), t.Or(madeZero, t.And(tiny, t.IsZero(fraction)))),
		digits:   u.trimmed(t.Concat(t.Not(tiny), fraction)),
		top:      biased.plus(-f.maxExponent()).within(f.minExponent(), f.maxExponent()),
	}
}

func (u Unit) isNormalised(n number) bool { return u.Table.SignBit(n.digits) == term.True }

// withLeadingOne records that the top digit of n is set unless n is zero.
func (u Unit) withLeadingOne(n number) number {
	t, width := u.Table, u.Table.Width(n.digits)
	n.digits = t.Or(n.digits, u.leading(term.True, width))
	return n
}

// trueDigits returns digits that are zero when n is.
func (u Unit) trueDigits(n number) term.T {
	if !u.isNormalised(n) {
		return n.digits
	}
	return u.Table.Ite(n.zero, u.Table.Zero(u.Table.Width(n.digits)), n.digits)
}

// normalise shifts out leading zeros: all of them, or at least reach.
func (u Unit) normalise(n number, reach int) number {
	return u.normaliseWithin(n, reach, fixed(fully))
}

// normaliseWithin is normalise, but shifts no further than budget, which is not negative.
func (u Unit) normaliseWithin(n number, reach int, budget exponent) number {
	if u.isNormalised(n) {
		return n
	}
	t, most := u.Table, int(u.Table.Width(n.digits))-1
	if stages := uint32(bits.Len(uint(min(max(reach, 0), most)))); stages > 0 {
		// The count is found from its top bit down, and is tight while it matches the budget's.
		tight, limit := u.below(budget, 1<<stages), u.lowBits(budget, stages)
		count := make([]term.T, stages)
		for i := range stages {
			stage := stages - 1 - i
			allowed := t.Bit(limit, stage)
			count[i] = t.And(t.IsZero(u.leading(n.digits, 1<<stage)), t.Or(t.Not(tight), allowed))
			tight = t.And(tight, t.Or(count[i], t.Not(allowed)))
			n.digits = t.Ite(count[i], u.shifted(term.Shl, n.digits, 1<<stage), n.digits)
		}
		n.top = u.difference(n.top, u.unsigned(u.join(count...)).within(0, most))
	}
	if max(reach, 0) >= most && budget.low >= most {
		n = u.withLeadingOne(n)
	}
	n.digits = u.trimmed(n.digits)
	return n
}

// normaliseForRounding stops at the least exponent where it can, so that the rounder need not
// shift a subnormal back.
func (u Unit) normaliseForRounding(n number, reach int) number {
	least := u.Format.minExponent()
	if n.top.low < least {
		return u.normalise(n, reach)
	}
	n = u.normaliseWithin(n, reach, n.top.plus(-least))
	n.top = n.top.within(least, fully)
	return n
}
