package term

func arithmeticRules() []rule {
	return []rule{
		{"subtract-constant", []Op{Sub}, func(t *Table, n Node) T {
			if !t.IsConst(n.B) && !t.IsFinite(n.B) {
				return None
			}
			return t.Add(n.A, t.Neg(n.B))
		}},
		{"gather-steps", []Op{Add, Sub}, gatherSteps},
		{"like-terms", []Op{Add, Sub}, func(t *Table, n Node) T {
			if sum, combined := t.linear(n.A, n.B, n.Op == Sub, smallSum); combined {
				return t.sum(sum.addends, sum.constant, n.Width)
			}
			return None
		}},
		{"power-of-two", []Op{Mul, UDiv, URem}, powerOfTwo},
		{"constant-factors", []Op{Mul}, func(t *Table, n Node) T {
			if x, ok := t.match(n.A, Mul); ok && t.IsConst(x.B) && t.IsConst(n.B) {
				return t.Mul(x.A, t.Mul(x.B, n.B))
			}
			if t.isOnes(n.B) {
				return t.Neg(n.A)
			}
			return None
		}},
		{"non-negative-operands", []Op{SDiv, SRem, SLess}, func(t *Table, n Node) T {
			if !t.nonNegative(n.A) || !t.nonNegative(n.B) {
				return None
			}
			return t.Binary(map[Op]Op{SDiv: UDiv, SRem: URem, SLess: ULess}[n.Op], n.A, n.B)
		}},
		{"small-dividend", []Op{URem}, func(t *Table, n Node) T {
			return when(n.Width <= 64 && t.Range(n.A).Max < t.Range(n.B).Min, n.A)
		}},
		{"remainder-spelt-out", []Op{Sub}, remainderSpeltOut},
		{"overflow-by-constant", []Op{UAddOverflow, SAddOverflow, SSubOverflow, UMulOverflow, SMulOverflow}, overflowByConstant},
	}
}

// gatherSteps moves the finite parts of a sum to its outside, where they combine.
func gatherSteps(t *Table, n Node) T {
	aBase, aStep := t.baseAndStep(n.A)
	if t.IsFinite(n.B) || t.IsConst(n.B) {
		if x, ok := t.match(n.A, Add); ok && t.IsConst(x.B) && t.IsConst(n.B) {
			return t.Add(x.A, t.Add(x.B, n.B))
		}
		if aStep != None {
			if step := t.Add(aStep, n.B); t.IsFinite(step) {
				return t.Add(aBase, step)
			}
		}
		return None
	}
	bBase, bStep := t.baseAndStep(n.B)
	switch {
	case aStep != None && t.IsConst(aStep):
		return t.Add(t.Binary(n.Op, aBase, n.B), aStep)
	case bStep != None && t.IsConst(bStep):
		return t.Binary(n.Op, t.Binary(n.Op, n.A, bBase), bStep)
	default:
		return None
	}
}

func powerOfTwo(t *Table, n Node) T {
	if !t.IsConst(n.B) {
		return None
	}
	k := t.Big(n.B)
	if k.Sign() == 0 || int(k.TrailingZeroBits()) != k.BitLen()-1 {
		return None
	}
	by := t.Const(n.Width, uint64(k.BitLen()-1))
	switch n.Op {
	case Mul:
		return t.Binary(Shl, n.A, by)
	case UDiv:
		return t.Binary(LShr, n.A, by)
	default:
		return t.And(n.A, t.Add(n.B, t.Ones(n.Width)))
	}
}

// remainderSpeltOut recognises a - a/b*b, which no SAT solver sees to be a%b.
func remainderSpeltOut(t *Table, n Node) T {
	product, ok := t.match(n.B, Mul)
	if !ok {
		return None
	}
	return either(func(t *Table, quotient, divisor T) T {
		// What a processor makes of dividing by zero does not matter, once it is multiplied by zero.
		if guarded, ok := t.match(quotient, Ite); ok && guarded.A == t.IsZero(divisor) {
			quotient = guarded.C
		}
		switch q := t.Node(quotient); {
		case q.Op == UDiv && q.A == n.A && q.B == divisor:
			return t.Binary(URem, n.A, divisor)
		case q.Op == SDiv && q.A == n.A && q.B == divisor:
			return t.Binary(SRem, n.A, divisor)
		default:
			return None
		}
	})(t, product)
}

// overflowByConstant is a comparison with the last value that fits.
func overflowByConstant(t *Table, n Node) T {
	width := t.Width(n.A)
	k, ok := t.Uint(n.B)
	if !ok || width > 64 {
		return None
	}
	full, signed := Full(width), Signed(k, width)
	above := func(limit int64) T { return t.SLess(t.Const(width, uint64(limit)), n.A) }
	below := func(limit int64) T { return t.SLess(n.A, t.Const(width, uint64(limit))) }
	switch {
	case n.Op == UAddOverflow:
		return t.ULess(t.Const(width, full.Max-k), n.A)
	case n.Op == UMulOverflow && k > 0:
		return t.ULess(t.Const(width, full.Max/k), n.A)
	case n.Op == SAddOverflow && signed >= 0:
		return above(full.SMax - signed)
	case n.Op == SAddOverflow:
		return below(full.SMin - signed)
	case n.Op == SSubOverflow && signed >= 0:
		return below(full.SMin + signed)
	case n.Op == SSubOverflow:
		return above(full.SMax + signed)
	case n.Op == SMulOverflow && signed > 0:
		return t.Or(above(full.SMax/signed), below(full.SMin/signed))
	default:
		return None
	}
}
