package term

import "math/bits"

// Define spells out a PopCount, LeadingZeros, TrailingZeros, SDiv, SRem or overflow predicate in
// simpler operators, so that solvers need not know them. For any other term it returns None.
func (t *Table) Define(x T) T {
	// Rewriting could turn the definition back into x.
	defer func(plain bool) { t.Plain = plain }(t.Plain)
	t.Plain = true

	n := t.Node(x)
	a, b := n.A, n.B
	switch n.Op {
	case PopCount:
		return t.Resize(t.popCount(a), n.Width)
	case LeadingZeros, TrailingZeros:
		count := t.Const(n.Width, uint64(n.Width))
		for zeros := n.Width; zeros > 0; zeros-- {
			at := zeros - 1
			if n.Op == LeadingZeros {
				at = n.Width - zeros
			}
			count = t.Ite(t.Bit(a, at), t.Const(n.Width, uint64(zeros-1)), count)
		}
		return count
	case SDiv:
		return t.negateIf(t.Xor(t.SignBit(a), t.SignBit(b)), t.Binary(UDiv, t.magnitude(a), t.magnitude(b)))
	case SRem:
		return t.negateIf(t.SignBit(a), t.Binary(URem, t.magnitude(a), t.magnitude(b)))
	case UAddOverflow:
		return t.ULess(t.Not(a), b)
	case SAddOverflow:
		return t.And(t.Eq(t.SignBit(a), t.SignBit(b)), t.Xor(t.SignBit(a), t.SignBit(t.Add(a, b))))
	case SSubOverflow:
		return t.And(t.Xor(t.SignBit(a), t.SignBit(b)), t.Xor(t.SignBit(a), t.SignBit(t.Sub(a, b))))
	case UMulOverflow:
		width := t.Width(a)
		product := t.Mul(t.Resize(a, width+1), t.Resize(b, width+1))
		return t.Or(t.productExceeds(a, b, width), t.Bit(product, width))
	case SMulOverflow:
		width := t.Width(a)
		product := t.Mul(t.SignExtend(a, width+1), t.SignExtend(b, width+1))
		folded := func(y T) T { return t.Xor(y, t.SignExtend(t.SignBit(y), width)) }
		return t.Or(t.productExceeds(folded(a), folded(b), width-1), t.Xor(t.Bit(product, width), t.Bit(product, width-1)))
	default:
		return None
	}
}

func (t *Table) negateIf(cond, x T) T { return t.Ite(cond, t.Neg(x), x) }

func (t *Table) magnitude(x T) T { return t.negateIf(t.SignBit(x), x) }

// productExceeds holds when a set bit of a and one of b have positions that sum to limit or more.
// Otherwise the product needs only one bit more than the operands.
func (t *Table) productExceeds(a, b T, limit uint32) T {
	exceeds, anyAbove := False, False
	for i := uint32(1); i < limit; i++ {
		anyAbove = t.Or(anyAbove, t.Bit(a, limit-i))
		exceeds = t.Or(exceeds, t.And(anyAbove, t.Bit(b, i)))
	}
	return exceeds
}

func (t *Table) popCount(x T) T {
	width := t.Width(x)
	if width == 1 {
		return x
	}
	high, low := t.split(x, width/2)
	needed := uint32(bits.Len32(width))
	return t.Add(t.Resize(t.popCount(high), needed), t.Resize(t.popCount(low), needed))
}
