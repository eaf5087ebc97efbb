package term

func iteRules() []rule {
	ite := []Op{Ite}
	return []rule{
		{"ite-boolean", ite, booleanIte},
		{"ite-nested", ite, nestedIte},
		{"ite-of-equals", ite, func(t *Table, n Node) T {
			eq, ok := t.match(n.A, Eq)
			return when(ok && !t.IsFinite(n.C) && (eq.A == n.B && eq.B == n.C || eq.A == n.C && eq.B == n.B), n.C)
		}},
		{"ite-common-slice", ite, commonSlice},
		{"ite-common-base", ite, commonBase},
		{"masked-alternatives", []Op{Or, Xor, Add}, func(t *Table, n Node) T {
			a, b := t.Node(n.A), t.Node(n.B)
			if a.Op != Ite || b.Op != Ite || a.A != b.A || !t.is(a.B, 0) && !t.is(b.B, 0) || !t.is(a.C, 0) && !t.is(b.C, 0) {
				return None
			}
			return t.Ite(a.A, t.Binary(n.Op, a.B, b.B), t.Binary(n.Op, a.C, b.C))
		}},
		{"two-valued-operand", opsFrom(Not, SMulOverflow, Select), twoValuedOperand},
	}
}

// twoValuedOperand applies an operator to each of two constants, where that leaves a constant or
// spares a multiplier, a divider, a shifter or a mask.
func twoValuedOperand(t *Table, n Node) T {
	spares := n.Op == And || n.Op >= Mul && n.Op <= AShr
	for side, operand := range [2]T{n.A, n.B} {
		x, other := t.Node(operand), [2]T{n.B, n.A}[side]
		if x.Op != Ite || !t.IsConst(x.B) || !t.IsConst(x.C) || other != None && !t.IsConst(other) && (!spares || side == 0 && !n.Op.commutes()) {
			continue
		}
		with := func(k T) T {
			replaced := n
			*[2]*T{&replaced.A, &replaced.B}[side] = k
			return t.Build(replaced)
		}
		return t.Ite(x.A, with(x.B), with(x.C))
	}
	return None
}

func booleanIte(t *Table, n Node) T {
	cond, a, b := n.A, n.B, n.C
	switch {
	case n.Width != 1:
		return None
	case a == True || a == cond:
		return t.Or(cond, b)
	case a == False || a == cond^1:
		return t.And(cond^1, b)
	case b == True || b == cond^1:
		return t.Or(cond^1, a)
	case b == False || b == cond:
		return t.And(cond, a)
	case a == b^1:
		return t.Xor(cond, b)
	case a&1 != 0:
		return t.Ite(cond, a^1, b^1) ^ 1
	default:
		return None
	}
}

func nestedIte(t *Table, n Node) T {
	if then, ok := t.match(n.B, Ite); ok {
		switch {
		case then.A == n.A:
			return t.Ite(n.A, then.B, n.C)
		case then.C == n.C:
			return t.Ite(t.And(n.A, then.A), then.B, n.C)
		case then.B == n.C:
			return t.Ite(t.And(n.A, then.A^1), then.C, n.C)
		}
	}
	if otherwise, ok := t.match(n.C, Ite); ok {
		switch {
		case otherwise.A == n.A:
			return t.Ite(n.A, n.B, otherwise.C)
		case otherwise.B == n.B:
			return t.Ite(t.Or(n.A, otherwise.A), n.B, otherwise.C)
		case otherwise.C == n.B:
			return t.Ite(t.Or(n.A, otherwise.A^1), n.B, otherwise.B)
		}
	}
	return None
}

// commonSlice chooses only between the parts that differ, so extensions stay outermost.
func commonSlice(t *Table, n Node) T {
	cut, ok := t.commonCut(n.B, n.C)
	if !ok {
		return None
	}
	thenHigh, thenLow := t.split(n.B, cut)
	elseHigh, elseLow := t.split(n.C, cut)
	if thenHigh != elseHigh && thenLow != elseLow {
		return None
	}
	return t.Concat(t.Ite(n.A, thenHigh, elseHigh), t.Ite(n.A, thenLow, elseLow))
}

// commonBase keeps a counter that starts at a symbolic value as that value plus a finite step.
func commonBase(t *Table, n Node) T {
	thenBase, thenStep := t.baseAndStep(n.B)
	elseBase, elseStep := t.baseAndStep(n.C)
	if thenBase != elseBase {
		return None
	}
	if thenStep == None {
		thenStep = t.Zero(n.Width)
	}
	if elseStep == None {
		elseStep = t.Zero(n.Width)
	}
	step := t.Ite(n.A, thenStep, elseStep)
	if !t.IsFinite(step) {
		return None
	}
	return t.Add(thenBase, step)
}

// baseAndStep splits x into a term and a finite one that is added to it, which may be None.
func (t *Table) baseAndStep(x T) (base, step T) {
	if n, ok := t.match(x, Add); ok && t.IsFinite(n.B) {
		return n.A, n.B
	}
	return x, None
}
