package term

func logicRules() []rule {
	return []rule{
		{"one-bit", []Op{Add, Sub, Mul, Eq, ULess, SLess}, oneBit},
		{"not-not", []Op{Not}, func(t *Table, n Node) T { return when(t.Op(n.A) == Not, t.Node(n.A).A) }},
		{"zero-identity", []Op{Or, Xor, Add, Sub, Shl, LShr, AShr}, func(t *Table, n Node) T { return when(t.is(n.B, 0), n.A) }},
		{"zero-annihilates", []Op{And, Mul}, func(t *Table, n Node) T { return when(t.is(n.B, 0), n.B) }},
		{"all-ones", []Op{And, Or, Xor}, allOnes},
		{"idempotent", []Op{And, Or}, func(_ *Table, n Node) T { return when(n.A == n.B, n.A) }},
		{"self-cancels", []Op{Xor, Sub, ULess, SLess, SSubOverflow}, func(t *Table, n Node) T {
			if n.A != n.B {
				return None
			}
			return t.Zero(n.Width)
		}},
		{"complementary", []Op{And, Or, Xor}, func(t *Table, n Node) T {
			switch {
			case !t.complementary(n.A, n.B):
				return None
			case n.Op == And:
				return t.Zero(n.Width)
			}
			return t.Ones(n.Width)
		}},
		{"mask-changes-nothing", []Op{And, Or}, maskChangesNothing},
		{"and-of-and", []Op{And}, either(andOfAnd)},
		{"and-of-or", []Op{And}, either(andOfOr)},
		{"and-of-arcs", []Op{And}, andOfArcs},
		{"ordered-and-unequal", []Op{And}, either(orderedAndUnequal)},
		{"arc-without-its-end", []Op{And}, either(arcWithoutItsEnd)},
		{"xor-of-not", []Op{Xor}, either(func(t *Table, a, b T) T {
			if t.Op(a) != Not {
				return None
			}
			return t.Not(t.Xor(t.Node(a).A, b))
		})},
		{"xor-of-xor", []Op{Xor}, either(xorOfXor)},
	}
}

func oneBit(t *Table, n Node) T {
	if t.Width(n.A) != 1 {
		return None
	}
	switch n.Op {
	case Mul:
		return t.And(n.A, n.B)
	case Eq:
		return t.Xor(n.A, n.B) ^ 1
	case ULess:
		return t.And(n.A^1, n.B)
	case SLess:
		return t.And(n.A, n.B^1)
	default:
		return t.Xor(n.A, n.B)
	}
}

func allOnes(t *Table, n Node) T {
	switch {
	case !t.isOnes(n.B):
		return None
	case n.Op == And:
		return n.A
	case n.Op == Or:
		return n.B
	default:
		return t.Not(n.A)
	}
}

func maskChangesNothing(t *Table, n Node) T {
	if n.Width > 64 || n.Width == 1 {
		return None
	}
	a, b := t.Range(n.A), t.Range(n.B)
	if n.Op == Or {
		a, b = a.not(n.Width), b.not(n.Width)
	}
	return when(a.Zeros|b.Ones == Mask(n.Width), n.A)
}

func andOfAnd(t *Table, a, b T) T {
	x, ok := t.match(a, And)
	if !ok {
		return None
	}
	if x.A == b || x.B == b {
		return a
	}
	refutes := func(y T) bool { return y == x.A^1 || y == x.B^1 }
	y, ok := t.match(b, And)
	return when(x.Width == 1 && (refutes(b) || ok && (refutes(y.A) || refutes(y.B))), False)
}

// andOfOr simplifies a Boolean disjunction that is conjoined with one of its parts, with the
// complement of one, or with a disjunction that it resolves with.
func andOfOr(t *Table, a, b T) T {
	if a&1 == 0 || t.Op(a^1) != And {
		return None
	}
	x := t.Node(a ^ 1)
	y, isOr := t.match(b^1, And)
	isOr = isOr && b&1 != 0
	for _, pair := range [2][2]T{{x.A, x.B}, {x.B, x.A}} {
		p, q := pair[0], pair[1]
		switch {
		case p == b^1:
			return b
		case p == b:
			return t.And(b, q^1)
		case isOr && (y.A == p && y.B == q^1 || y.B == p && y.A == q^1):
			return p ^ 1
		}
	}
	return None
}

// orderedAndUnequal makes one comparison of two, as a processor's flags and a three-way compare spell it.
func orderedAndUnequal(t *Table, a, b T) T {
	less, equal := t.Node(a^1), t.Node(b^1)
	if a&b&1 == 0 || less.Op != ULess && less.Op != SLess || equal.Op != Eq ||
		(less.A != equal.A || less.B != equal.B) && (less.A != equal.B || less.B != equal.A) {
		return None
	}
	return t.Binary(less.Op, less.B, less.A)
}

func xorOfXor(t *Table, a, b T) T {
	x, ok := t.match(a, Xor)
	switch {
	case !ok:
		return None
	case x.A == b:
		return x.B
	case x.B == b:
		return x.A
	case t.IsConst(x.B) && t.IsConst(b):
		return t.Xor(x.A, t.Xor(x.B, b))
	default:
		return None
	}
}
