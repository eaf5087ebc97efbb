package term

import "math/bits"

// Shifts by constants, masks and zero extensions all become concatenations of slices, nested to
// the right, so that bytes cut from a word and joined again are that word.
func sliceRules() []rule {
	extract := []Op{Extract}
	return []rule{
		{"extract-of-extract", extract, func(t *Table, n Node) T {
			if x, ok := t.match(n.A, Extract); ok {
				return t.Extract(x.A, x.Imm+n.Imm, n.Width)
			}
			return None
		}},
		{"extract-of-concat", extract, extractOfConcat},
		{"extract-of-extension", extract, extractOfExtension},
		{"extract-of-bitwise", extract, extractOfBitwise},
		{"extract-of-ite", extract, func(t *Table, n Node) T {
			if x, ok := t.match(n.A, Ite); ok && t.isSliced(x.B) && t.isSliced(x.C) {
				return t.Ite(x.A, t.Extract(x.B, n.Imm, n.Width), t.Extract(x.C, n.Imm, n.Width))
			}
			return None
		}},
		{"truncated-arithmetic", extract, truncatedArithmetic},
		{"concat-to-the-right", []Op{Concat}, func(t *Table, n Node) T {
			if high, ok := t.match(n.A, Concat); ok {
				return t.Concat(high.A, t.Concat(high.B, n.B))
			}
			return None
		}},
		{"concat-of-neighbours", []Op{Concat}, concatOfNeighbours},
		{"constant-above-bit", []Op{Concat}, func(t *Table, n Node) T {
			if !t.IsConst(n.A) || t.Width(n.B) != 1 {
				return None
			}
			return t.Ite(n.B, t.Concat(n.A, True), t.Concat(n.A, False))
		}},
		{"sign-extension", []Op{SignExtend}, signExtension},
		{"constant-shift", []Op{Shl, LShr, AShr}, constantShift},
		{"not-of-concat", []Op{Not}, func(t *Table, n Node) T {
			if x, ok := t.match(n.A, Concat); ok {
				return t.Concat(t.Not(x.A), t.Not(x.B))
			}
			return None
		}},
		{"constant-mask", []Op{And, Or}, constantMask},
		{"bitwise-by-slice", []Op{And, Or, Xor}, bitwiseBySlice},
		{"disjoint-sum", []Op{Add}, func(t *Table, n Node) T {
			if !t.disjoint(n.A, n.B) || t.Op(n.A) != Concat || t.Op(n.B) != Concat || t.HasAddress(n.A) || t.HasAddress(n.B) {
				return None
			}
			return t.Or(n.A, n.B)
		}},
	}
}

// split returns the bits of x from cut up, and those below.
func (t *Table) split(x T, cut uint32) (high, low T) {
	return t.Extract(x, cut, t.Width(x)-cut), t.Extract(x, 0, cut)
}

// isSliced reports whether extracting from x is likely to simplify.
func (t *Table) isSliced(x T) bool { return t.Op(x) == Concat || t.IsConst(x) || t.IsFinite(x) }

// commonCut finds where both terms come apart: one is a concatenation, and the other is a
// constant or has the same cut.
func (t *Table) commonCut(a, b T) (uint32, bool) {
	if t.Op(a) != Concat {
		a, b = b, a
	}
	x, ok := t.match(a, Concat)
	if !ok {
		return 0, false
	}
	cut := t.Width(x.B)
	if y, ok := t.match(b, Concat); ok {
		// Leading constants can be cut anywhere.
		if t.IsConst(x.A) && t.IsConst(y.A) {
			return max(cut, t.Width(y.B)), true
		}
		return cut, cut == t.Width(y.B)
	}
	return cut, t.IsConst(b)
}

func (t *Table) disjoint(a, b T) bool {
	width := t.Width(a)
	return width <= 64 && t.Range(a).Zeros|t.Range(b).Zeros == Mask(width)
}

func extractOfConcat(t *Table, n Node) T {
	x, ok := t.match(n.A, Concat)
	if !ok {
		return None
	}
	switch cut := t.Width(x.B); {
	case n.Imm >= cut:
		return t.Extract(x.A, n.Imm-cut, n.Width)
	case n.Imm+n.Width <= cut:
		return t.Extract(x.B, n.Imm, n.Width)
	default:
		return t.Concat(t.Extract(x.A, 0, n.Imm+n.Width-cut), t.Extract(x.B, n.Imm, cut-n.Imm))
	}
}

func extractOfExtension(t *Table, n Node) T {
	x, ok := t.match(n.A, SignExtend)
	if !ok {
		return None
	}
	inner := t.Width(x.A)
	low := min(n.Imm, inner-1)
	return t.SignExtend(t.Extract(x.A, low, min(n.Width, inner-low)), n.Width)
}

func extractOfBitwise(t *Table, n Node) T {
	switch x := t.Node(n.A); x.Op {
	case Not:
		return t.Not(t.Extract(x.A, n.Imm, n.Width))
	case And, Or, Xor:
		if t.isSliced(x.A) || t.isSliced(x.B) {
			return t.Binary(x.Op, t.Extract(x.A, n.Imm, n.Width), t.Extract(x.B, n.Imm, n.Width))
		}
	}
	return None
}

// truncatedArithmetic undoes C's promotions, and drops an aligned base from an alignment test.
func truncatedArithmetic(t *Table, n Node) T {
	x := t.Node(n.A)
	if n.Imm != 0 || x.Op != Add && x.Op != Sub && x.Op != Mul {
		return None
	}
	narrow := func(y T) bool {
		m := t.Node(y)
		return m.Op == Const || t.IsFinite(y) || m.Op == SignExtend && t.Width(m.A) <= n.Width ||
			m.Op == Concat && t.IsConst(m.A) && t.Width(m.B) <= n.Width
	}
	known := func(y T) bool { return x.Width <= 64 && !t.IsConst(y) && t.Range(y).KnownLowBits() >= n.Width }
	if narrow(x.A) && narrow(x.B) || known(x.A) || known(x.B) || t.HasAddress(n.A) && t.IsConst(x.B) {
		return t.Binary(x.Op, t.Extract(x.A, 0, n.Width), t.Extract(x.B, 0, n.Width))
	}
	return None
}

func concatOfNeighbours(t *Table, n Node) T {
	next, rest := n.B, None
	if low, ok := t.match(n.B, Concat); ok {
		next, rest = low.A, low.B
	}
	joined := None
	a, b := t.Node(n.A), t.Node(next)
	switch {
	case a.Op == Const && b.Op == Const:
		joined = t.Concat(n.A, next)
	case a.Op == Extract && b.Op == Extract && a.A == b.A && a.Imm == b.Imm+b.Width:
		joined = t.Extract(a.A, b.Imm, a.Width+b.Width)
	case a.Op == Extract && a.Imm == b.Width && (b.Op != Const || t.HasAddress(a.A)) && next == t.Extract(a.A, 0, b.Width):
		joined = t.Extract(a.A, 0, a.Width+b.Width)
	}
	if joined == None || rest == None {
		return joined
	}
	return t.Concat(joined, rest)
}

func signExtension(t *Table, n Node) T {
	switch x := t.Node(n.A); {
	case x.Op == SignExtend:
		return t.SignExtend(x.A, n.Width)
	case x.Width == 1:
		return t.Ite(n.A, t.Ones(n.Width), t.Zero(n.Width))
	case t.nonNegative(n.A):
		return t.Resize(n.A, n.Width)
	default:
		return None
	}
}

func constantShift(t *Table, n Node) T {
	if !t.IsConst(n.B) {
		return None
	}
	by := n.Width
	if k, ok := t.Uint(n.B); ok && k < uint64(by) {
		by = uint32(k)
	}
	switch {
	case n.Op == AShr:
		by = min(by, n.Width-1)
		return t.SignExtend(t.Extract(n.A, by, n.Width-by), n.Width)
	case by == n.Width:
		return t.Zero(n.Width)
	case n.Op == Shl:
		return t.Concat(t.Extract(n.A, 0, n.Width-by), t.Zero(by))
	default:
		return t.Resize(t.Extract(n.A, by, n.Width-by), n.Width)
	}
}

// constantMask cuts at the mask's highest edge, if it has few.
func constantMask(t *Table, n Node) T {
	const maxEdges = 4
	if !t.IsConst(n.B) {
		return None
	}
	var edges, cut int
	if k, _ := t.Uint(n.B); n.Width <= 64 {
		changes := (k ^ k>>1) & Mask(n.Width-1)
		edges, cut = bits.OnesCount64(changes), bits.Len64(changes)
	} else {
		mask := t.Big(n.B)
		for i := 1; i < int(n.Width); i++ {
			if mask.Bit(i) != mask.Bit(i-1) {
				edges, cut = edges+1, i
			}
		}
	}
	if edges > maxEdges {
		return None
	}
	return t.bySlice(n, uint32(cut))
}

func bitwiseBySlice(t *Table, n Node) T {
	if cut, ok := t.commonCut(n.A, n.B); ok {
		return t.bySlice(n, cut)
	}
	if t.disjoint(n.A, n.B) {
		for _, operand := range [2]T{n.A, n.B} {
			if x, ok := t.match(operand, Concat); ok {
				return t.bySlice(n, t.Width(x.B))
			}
		}
	}
	return None
}

func (t *Table) bySlice(n Node, cut uint32) T {
	aHigh, aLow := t.split(n.A, cut)
	bHigh, bLow := t.split(n.B, cut)
	return t.Concat(t.Binary(n.Op, aHigh, bHigh), t.Binary(n.Op, aLow, bLow))
}
