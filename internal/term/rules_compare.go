package term

func compareRules() []rule {
	eq := []Op{Eq}
	return []rule{
		{"equal-to-itself", eq, func(_ *Table, n Node) T { return when(n.A == n.B, True) }},
		{"solve-for-operand", eq, solveForOperand},
		{"equal-by-slice", eq, equalBySlice},
		{"compare-extensions", []Op{Eq, SLess}, compareExtensions},
		{"equal-steps", eq, func(t *Table, n Node) T {
			aBase, aStep := t.baseAndStep(n.A)
			if bBase, bStep := t.baseAndStep(n.B); aStep != None && aStep == bStep {
				return t.Eq(aBase, bBase)
			}
			return None
		}},
		{"equal-sums", eq, equalSums},
		{"compare-ite", []Op{Eq, ULess, SLess}, compareIte},
		{"less-than-neighbour", []Op{ULess}, lessThanNeighbour},
		{"sum-below-operand", []Op{ULess}, func(t *Table, n Node) T {
			if sum, ok := t.match(n.A, Add); ok && (sum.A == n.B || sum.B == n.B) && !t.IsFinite(sum.B) && !t.IsConst(sum.B) {
				return t.Binary(UAddOverflow, sum.A, sum.B)
			}
			return None
		}},
		{"less-by-slice", []Op{ULess}, lessBySlice},
		{"less-without-wrap", []Op{ULess}, lessWithoutWrap},
	}
}

func solveForOperand(t *Table, n Node) T {
	if !t.IsConst(n.B) {
		return None
	}
	switch x := t.Node(n.A); {
	case x.Op == Not:
		return t.Eq(x.A, t.Not(n.B))
	case (x.Op == Xor || x.Op == Sub) && t.is(n.B, 0):
		return t.Eq(x.A, x.B)
	case x.Op == Xor && t.IsConst(x.B):
		return t.Eq(x.A, t.Xor(x.B, n.B))
	case x.Op == Add && t.IsConst(x.B):
		return t.Eq(x.A, t.Sub(n.B, x.B))
	default:
		return None
	}
}

// equalBySlice splits an equation only where one half then vanishes.
func equalBySlice(t *Table, n Node) T {
	cut, ok := t.commonCut(n.A, n.B)
	if !ok {
		return None
	}
	aHigh, aLow := t.split(n.A, cut)
	bHigh, bLow := t.split(n.B, cut)
	settled := func(a, b T) bool { return a == b || t.IsConst(a) && t.IsConst(b) }
	if !settled(aHigh, bHigh) && !settled(aLow, bLow) {
		return None
	}
	return t.And(t.Eq(aHigh, bHigh), t.Eq(aLow, bLow))
}

func compareExtensions(t *Table, n Node) T {
	// needs is how many low bits of x give all of it by sign extension.
	needs := func(x T) uint32 {
		if m := t.Node(x); m.Op == SignExtend {
			return t.Width(m.A)
		} else if m.Op == Const {
			value := SignedWide(t.Big(x), m.Width)
			return uint32(value.BitLen()) + 1
		}
		return t.Width(x)
	}
	if t.Op(n.A) != SignExtend && t.Op(n.B) != SignExtend {
		return None
	}
	width := max(needs(n.A), needs(n.B))
	if width >= t.Width(n.A) {
		return None
	}
	return t.Binary(n.Op, t.Extract(n.A, 0, width), t.Extract(n.B, 0, width))
}

func equalSums(t *Table, n Node) T {
	difference, combined := t.linear(n.A, n.B, true, largeSum)
	if !combined {
		return None
	}
	width := t.Width(n.A)
	var left, right []addend
	for _, x := range difference.addends {
		if Signed(x.factor, width) > 0 {
			left = append(left, x)
		} else {
			right = append(right, addend{x.term, -x.factor})
		}
	}
	return t.Eq(t.sum(left, 0, width), t.sum(right, -difference.constant, width))
}

// compareIte compares arm by arm where that settles one of them.
func compareIte(t *Table, n Node) T {
	width := t.Width(n.A)
	for side, operand := range [2]T{n.A, n.B} {
		x, ok := t.match(operand, Ite)
		if !ok || t.IsFinite(operand) {
			continue
		}
		with := func(arm T) (a, b T) {
			if side == 0 {
				return arm, n.B
			}
			return n.A, arm
		}
		settles := func(arm T) bool {
			a, b := with(arm)
			if a == b || width > 64 {
				return a == b
			}
			never, always := decide(n.Op, t.Range(a), t.Range(b), width)
			return never || always || t.IsFinite(a) && t.IsFinite(b)
		}
		if settles(x.B) || settles(x.C) {
			thenA, thenB := with(x.B)
			elseA, elseB := with(x.C)
			return t.Ite(x.A, t.Binary(n.Op, thenA, thenB), t.Binary(n.Op, elseA, elseB))
		}
	}
	return None
}

func lessThanNeighbour(t *Table, n Node) T {
	switch {
	case t.is(n.B, 0) || t.isOnes(n.A):
		return False
	case t.is(n.B, 1):
		return t.IsZero(n.A)
	case t.is(n.A, 0):
		return t.IsZero(n.B) ^ 1
	default:
		return None
	}
}

func lessBySlice(t *Table, n Node) T {
	cut, ok := t.commonCut(n.A, n.B)
	if !ok {
		return None
	}
	aHigh, aLow := t.split(n.A, cut)
	bHigh, bLow := t.split(n.B, cut)
	switch {
	case aHigh == bHigh:
		return t.ULess(aLow, bLow)
	case t.IsConst(aHigh) && t.IsConst(bHigh):
		return t.ULess(aHigh, bHigh)
	case aLow != bLow && (!t.IsConst(aLow) || !t.IsConst(bLow)):
		return None
	case t.ULess(aLow, bLow) == True:
		return t.ULessEq(aHigh, bHigh)
	default:
		return t.ULess(aHigh, bHigh)
	}
}

// lessWithoutWrap moves a constant across a comparison, or drops a common base.
func lessWithoutWrap(t *Table, n Node) T {
	width := t.Width(n.A)
	if width > 64 {
		return None
	}
	exact := func(x T) (base, step T) {
		if base, step = t.baseAndStep(x); step != None && neverHolds(UAddOverflow, t.Range(base), t.Range(step), width) {
			return base, step
		}
		return x, t.Zero(width)
	}
	aBase, aStep := exact(n.A)
	bBase, bStep := exact(n.B)
	// A sum's own range need not settle the cases in which these differences are negative: its base
	// may have been restricted since it was made.
	switch {
	case aBase == bBase:
		return t.ULess(aStep, bStep)
	case aBase != n.A && t.IsConst(aStep) && t.IsConst(n.B):
		return t.And(t.ULess(aStep, n.B), t.ULess(aBase, t.Sub(n.B, aStep)))
	case bBase != n.B && t.IsConst(bStep) && t.IsConst(n.A):
		return t.Or(t.ULess(n.A, bStep), t.ULess(t.Sub(n.A, bStep), bBase))
	default:
		return None
	}
}
