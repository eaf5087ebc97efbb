package term

// arc is a Boolean that says a word is one of the values from first to first+span, wrapping round.
// Every comparison with a constant is one, and so is its negation.
type arc struct {
	of          T
	first, span uint64
}

func (t *Table) arcOf(cond T) (a arc, ok bool) {
	n := &t.nodes[cond>>1]
	if n.Op < Eq || n.Op > SLess || t.Width(n.A) > 64 {
		return a, false
	}
	width := t.Width(n.A)
	mask, least := Mask(width), bit(n.Op == SLess)<<(width-1)
	if k, known := t.Uint(n.B); known && n.Op == Eq {
		a = arc{n.A, k, 0}
	} else if known {
		a = arc{n.A, least, (k - least - 1) & mask}
	} else if k, known := t.Uint(n.A); known {
		a = arc{n.B, (k + 1) & mask, (least - k - 2) & mask}
	}
	if cond&1 != 0 {
		a = a.complement(mask)
	}
	// A comparison that is always false, or always true, has no arc.
	return a, a.of != None && a.span != mask
}

func (a arc) complement(mask uint64) arc {
	return arc{a.of, (a.first + a.span + 1) & mask, (mask - a.span - 1) & mask}
}

func (a arc) within(b arc, mask uint64) bool {
	return a.span <= b.span && (a.first-b.first)&mask <= b.span-a.span
}

// andOfArcs drops the weaker of two tests of one word, as a loop's conditions so often are.
func andOfArcs(t *Table, n Node) T {
	a, ok := t.arcOf(n.A)
	if !ok {
		return None
	}
	b, ok := t.arcOf(n.B)
	if !ok || a.of != b.of {
		return None
	}
	switch mask := Mask(t.Width(a.of)); {
	case a.within(b, mask):
		return n.A
	case b.within(a, mask):
		return n.B
	default:
		return when(a.within(b.complement(mask), mask), False)
	}
}

// arcWithoutItsEnd is orderedAndUnequal for a constant, whose comparisons take several forms.
func arcWithoutItsEnd(t *Table, x, y T) T {
	a, ok := t.arcOf(x)
	if !ok {
		return None
	}
	width := t.Width(a.of)
	mask, sign := Mask(width), uint64(1)<<(width-1)
	point, ok := t.arcOf(y ^ 1)
	if !ok || point.of != a.of || point.span != 0 {
		return None
	}
	last, end := (a.first+a.span)&mask, t.Const(width, point.first)
	switch {
	case point.first == a.first && last == mask:
		return t.ULess(end, a.of)
	case point.first == a.first && last == sign-1:
		return t.Binary(SLess, end, a.of)
	case point.first == last && a.first == 0:
		return t.ULess(a.of, end)
	case point.first == last && a.first == sign:
		return t.Binary(SLess, a.of, end)
	}
	return None
}
