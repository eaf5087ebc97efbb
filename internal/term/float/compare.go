package float

import "cupel/internal/term"

// The outcomes of a comparison. A set of them is the number of an LLVM fcmp predicate.
const (
	Equal uint8 = 1 << iota
	Greater
	Less
	Unordered
)

// Compare holds when comparing a with b has one of the outcomes.
func (u Unit) Compare(a, b term.T, outcomes uint8) term.T {
	// A predicate and its negation are one circuit.
	if outcomes&Unordered != 0 {
		return u.Table.Not(u.Compare(a, b, ^outcomes&(Equal|Greater|Less)))
	}
	t, x, y := u.Table, u.decode(a), u.decode(b)
	holds := term.Bool(outcomes != 0)
	switch outcomes {
	case Equal:
		holds = u.equal(x, y)
	case Less | Greater:
		holds = t.Not(u.equal(x, y))
	case Less:
		holds = u.less(x, y)
	case Greater:
		holds = u.less(y, x)
	case Less | Equal:
		holds = t.Not(u.less(y, x))
	case Greater | Equal:
		holds = t.Not(u.less(x, y))
	}
	return t.And(t.Not(t.Or(x.nan, y.nan)), holds)
}

func (u Unit) bothZero(x, y operand) term.T {
	return u.Table.And(u.Table.IsZero(x.magnitude), u.Table.IsZero(y.magnitude))
}

func (u Unit) equal(x, y operand) term.T {
	t := u.Table
	return t.Or(u.bothZero(x, y), t.And(t.Eq(x.sign, y.sign), t.Eq(x.magnitude, y.magnitude)))
}

func (u Unit) less(x, y operand) term.T {
	t := u.Table
	return t.Ite(x.sign,
		t.Ite(y.sign, t.ULess(y.magnitude, x.magnitude), t.Not(u.bothZero(x, y))),
		t.And(t.Not(y.sign), t.ULess(x.magnitude, y.magnitude)))
}

// IsNaN holds when x is a NaN.
func (u Unit) IsNaN(x term.T) term.T { return u.decode(x).nan }

// IsInfinite holds when x is an infinity of either sign.
func (u Unit) IsInfinite(x term.T) term.T {
	a := u.decode(x)
	return u.Table.And(u.Table.Not(a.nan), u.unpack(a).infinite)
}
