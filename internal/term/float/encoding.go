package float

import (
	"slices"

	"cupel/internal/term"
)

// operand is a float taken apart. A magnitude is the exponent field above the fraction, with no
// integer bit, so magnitudes are ordered as integers are.
type operand struct {
	nan                  term.T
	sign, magnitude      term.T // meaningless in a NaN
	nanSign, nanFraction term.T // meaningful only in a NaN
}

func (u Unit) field(magnitude term.T) term.T { return u.leading(magnitude, u.Format.exponentWidth()) }

func (u Unit) fraction(magnitude term.T) term.T {
	return u.Table.Extract(magnitude, 0, u.Format.fractionWidth())
}

func (u Unit) infinity() term.T {
	return u.leading(u.Table.Ones(u.Format.exponentWidth()), u.Format.magnitudeWidth())
}

func (u Unit) isSpecial(magnitude term.T) term.T {
	return u.Table.Eq(u.field(magnitude), u.Table.Ones(u.Format.exponentWidth()))
}

func (u Unit) isNaN(magnitude term.T) term.T {
	return u.Table.And(u.isSpecial(magnitude), u.nonZero(u.fraction(magnitude)))
}

func (u Unit) quietNaN(fraction term.T) term.T {
	t := u.Table
	return t.Concat(t.Ones(u.Format.exponentWidth()+1), t.Resize(fraction, u.Format.fractionWidth()-1))
}

// peel splits x, if it is an Ite with an arm for which is must hold, into the condition of that arm
// and the other arm. Otherwise the condition is False.
func (u Unit) peel(x term.T, is func(term.T) term.T) (cond, rest term.T) {
	switch n := u.Table.Node(x); {
	case n.Op != term.Ite:
	case is(n.B) == term.True:
		return n.A, n.C
	case is(n.C) == term.True:
		return u.Table.Not(n.A), n.B
	}
	return term.False, x
}

// unless returns a Boolean that equals x wherever cond does not hold.
func (u Unit) unless(cond, x term.T) term.T {
	t := u.Table
	switch n := t.Node(x); {
	case n.Op == term.Not:
		return t.Not(u.unless(cond, n.A))
	case n.Op == term.Ite && n.A == cond:
		return n.C
	case n.Op == term.Ite && n.A == t.Not(cond):
		return n.B
	case n.Op == term.And && (n.A == cond || n.B == cond):
		return term.False
	case n.Op == term.And && n.A == t.Not(cond):
		return n.B
	case n.Op == term.And && n.B == t.Not(cond):
		return n.A
	default:
		return x
	}
}

func (u Unit) decode(x term.T) operand {
	t := u.Table
	sign, stored := t.SignBit(x), t.Extract(x, 0, u.Format.Width()-1)
	if u.Format.storesOne {
		sign, stored = u.dropIntegerBit(sign, stored)
	}
	madeNaN, magnitude := u.peel(stored, u.isNaN)
	return operand{
		nan:  t.Or(madeNaN, u.isNaN(magnitude)),
		sign: u.unless(madeNaN, sign), magnitude: magnitude,
		nanSign: sign, nanFraction: u.fraction(stored),
	}
}

func (u Unit) dropIntegerBit(storedSign, stored term.T) (sign, magnitude term.T) {
	t, field := u.Table, u.field(stored)
	one, tiny := t.Bit(stored, u.Format.fractionWidth()), t.IsZero(field)
	unsupported := t.And(t.Not(tiny), t.Not(one))
	field = t.Or(field, t.Resize(t.And(tiny, one), t.Width(field)))
	return t.Or(storedSign, unsupported), t.Ite(unsupported, u.quietNaN(term.False), t.Concat(field, u.fraction(stored)))
}

// encode gives an operation's result: the first of its operands that is a NaN, else the default
// NaN if it is invalid, else the number.
func (u Unit) encode(sign, magnitude, invalid term.T, operands ...operand) term.T {
	t := u.Table
	nanSign, fraction, only := term.True, t.Zero(u.Format.fractionWidth()), invalid == term.False
	var causes []term.T
	for _, x := range slices.Backward(operands) {
		// The last NaN that can arise needs no test.
		chosen := t.Or(x.nan, term.Bool(only))
		nanSign, fraction = t.Ite(chosen, x.nanSign, nanSign), t.Ite(chosen, x.nanFraction, fraction)
		only, causes = only && x.nan == term.False, append(causes, x.nan)
	}
	// Sorting gives one disjunction whichever way round the operands are.
	slices.Sort(causes)
	nan := invalid
	for _, cause := range causes {
		nan = t.Or(nan, cause)
	}
	sign, magnitude = t.Ite(nan, nanSign, sign), t.Ite(nan, u.quietNaN(fraction), magnitude)
	if u.Format.storesOne {
		return u.join(sign, u.field(magnitude), u.nonZero(u.field(magnitude)), u.fraction(magnitude))
	}
	return t.Concat(sign, magnitude)
}
