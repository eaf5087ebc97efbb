package float

import "cupel/internal/term"

// Add returns a+b.
func (u Unit) Add(a, b term.T) term.T { return u.add(u.decode(a), u.decode(b)) }

// Sub returns a-b.
func (u Unit) Sub(a, b term.T) term.T {
	negated := u.decode(b)
	negated.sign = u.Table.Not(negated.sign)
	return u.add(u.decode(a), negated)
}

func (u Unit) add(a, b operand) term.T {
	// One order for both ways round lets a+b, b+a, a-b and b-a share what they can.
	x, y := a, b
	if x.magnitude > y.magnitude || x.magnitude == y.magnitude && x.sign > y.sign {
		x, y = y, x
	}
	n, invalid := u.sum(u.unpack(x), u.unpack(y), u.Table.ULess(x.magnitude, y.magnitude))
	return u.encode(n.sign, u.round(n), invalid, a, b)
}

// MulAdd returns a*b+c, rounded once.
func (u Unit) MulAdd(a, b, c term.T) term.T {
	t, x, y, z := u.Table, u.decode(a), u.decode(b), u.decode(c)
	p, badProduct := u.product(u.normalise(u.unpack(x), fully), u.normalise(u.unpack(y), fully))
	q := u.normalise(u.unpack(z), fully)

	width, lead := max(t.Width(p.digits), t.Width(q.digits)), u.difference(p.top, q.top)
	less := t.Ite(t.ULess(u.leading(p.digits, width), u.leading(q.digits, width)), u.below(lead, 1), u.below(lead, 0))
	n, badSum := u.sum(p, q, t.Or(p.zero, t.And(t.Not(q.zero), less)))
	return u.encode(n.sign, u.round(n), t.Or(badProduct, badSum), x, y, z)
}

// sum adds two numbers, ready for rounding. Swap tells whether b has the greater magnitude.
func (u Unit) sum(a, b number, swap term.T) (n number, invalid term.T) {
	t := u.Table
	// A subtraction that loses bits in alignment cancels at most one, so three more are enough.
	width := max(t.Width(a.digits), t.Width(b.digits), u.Format.precision()) + 3
	x, y := u.leading(u.trueDigits(a), width), u.leading(u.trueDigits(b), width)
	top := u.either(swap, b.top, a.top)
	distance := u.difference(top, u.either(swap, a.top, b.top)).within(0, fully)
	greater, lesser := t.Ite(swap, y, x), u.shiftRightJamming(t.Ite(swap, x, y), distance)

	// One adder serves both signs: a bit below the operands carries in the 1 that negates.
	subtract := t.Xor(a.sign, b.sign)
	lesser = t.Xor(t.Resize(lesser, width+1), t.SignExtend(subtract, width+1))
	digits := u.leading(t.Add(u.join(term.False, greater, subtract), t.Concat(lesser, subtract)), width+1)

	n = number{infinite: t.Or(a.infinite, b.infinite), zero: t.IsZero(digits), digits: digits, top: top.plus(1)}
	finiteSign := t.Ite(t.And(n.zero, subtract), u.rounds(Downward), t.Ite(swap, b.sign, a.sign))
	n.sign = t.Ite(a.infinite, a.sign, t.Ite(b.infinite, b.sign, finiteSign))
	reach := fully
	if subtract == term.False {
		reach = 1
	}
	return u.normaliseForRounding(n, reach), t.And(subtract, t.And(a.infinite, b.infinite))
}
