package path

import "cupel/internal/term"

// learnDepth bounds how far a condition is pushed into its operands.
const learnDepth = 64

// Assume extends the path with a condition and moves there. If the facts contradict it, Assume
// returns false and stays put.
func (f *Facts) Assume(cond term.T) bool { return f.extend(cond, cond) }

// Note is Assume for something that holds anyway, because it is proved elsewhere: it adds facts,
// and leaves the path's Term alone.
func (f *Facts) Note(cond term.T) bool { return f.extend(term.True, cond) }

// Bound is Note for a range that x is sure to lie in on this path.
func (f *Facts) Bound(x term.T, r term.Range) {
	mark := len(f.trail)
	// A contradiction only shows that the path is impossible, which a solver will see too.
	_ = f.restrict(x, r, 0)
	f.seal(term.True, mark)
}

func (f *Facts) extend(cond, learnt term.T) bool {
	mark := len(f.trail)
	if !f.learn(learnt, learnDepth) {
		f.unbind(mark)
		return false
	}
	f.seal(cond, mark)
	return true
}

// seal turns the trail from mark on into a node of the path.
func (f *Facts) seal(cond term.T, mark int) {
	if cond == term.True && mark == len(f.trail) {
		return
	}
	facts := make([]fact, len(f.trail)-mark)
	for i := range facts {
		facts[i] = f.trail[mark+i].fact
	}
	f.at = &Path{parent: f.at, depth: f.at.depth + 1, cond: cond, all: f.table.And(f.at.all, cond), facts: facts}
}

// learn records that cond holds. It returns false on a contradiction.
func (f *Facts) learn(cond term.T, depth int) bool {
	if known := f.decide(cond, 0); known != cond || cond|1 == term.True {
		return known == term.True
	}
	t, positive, holds := f.table, cond&^1, cond&1 == 0
	f.bind(fact{positive, t.Range(term.Bool(holds))})
	if depth == 0 {
		return true
	}
	depth--
	if consistent := true; f.Implies != nil {
		if f.Implies(cond, func(x term.T, r term.Range) { consistent = consistent && f.restrict(x, r, depth) }); !consistent {
			return false
		}
	}
	for _, guard := range t.Excluded(cond) {
		if !f.learn(guard^1, depth/4) {
			return false
		}
	}
	for _, sense := range [2]term.T{0, 1} {
		if n, ok := t.Comparison(cond ^ sense); ok && t.Width(n.A) <= 64 && !f.learnComparison(n, sense == 0, depth/4) {
			return false
		}
	}
	n := t.Node(positive)
	switch {
	case n.Op == term.And && holds:
		return f.learn(n.A, depth) && f.learn(n.B, depth)
	case n.Op == term.And && f.decide(n.A, 2) == term.True:
		return f.learn(n.B^1, depth)
	case n.Op == term.And && f.decide(n.B, 2) == term.True:
		return f.learn(n.A^1, depth)
	case n.Op == term.Ite:
		return f.restrictIte(n, t.Range(term.Bool(holds)), depth)
	case n.Op == term.Extract && t.Width(n.A) <= 64:
		return f.restrictSlice(n, t.Range(term.Bool(holds)), depth)
	case n.Op >= term.Eq && n.Op <= term.SLess && t.Width(n.A) <= 64:
		return f.learnComparison(n, holds, depth)
	}
	return true
}

func (f *Facts) learnComparison(n term.Node, holds bool, depth int) bool {
	width := f.table.Width(n.A)
	low, high := n.A, n.B
	if !holds {
		low, high = high, low
	}
	a, b := f.Range(low), f.Range(high)
	if verdict := f.table.Transfer(n, f.Range(n.A), f.Range(n.B), term.Range{}); verdict.IsExact() {
		return verdict.Min == 1 == holds
	}
	// The comparison is undecided, so none of these bounds wraps.
	full, gap := term.Full(width), uint64(0)
	if holds {
		gap = 1
	}
	switch {
	case n.Op == term.Eq && holds:
		a, b = b, a
	case n.Op == term.Eq:
		a, b = without(a, b, width), without(b, a, width)
	case n.Op == term.ULess:
		a, b = term.Between(0, b.Max-gap, width), term.Between(a.Min+gap, full.Max, width)
	default:
		a, b = term.SignedBetween(full.SMin, b.SMax-int64(gap), width), term.SignedBetween(a.SMin+int64(gap), full.SMax, width)
	}
	return f.restrict(low, a, depth) && f.restrict(high, b, depth)
}

// without trims other's one value, if it has only one, from the ends of r.
func without(r, other term.Range, width uint32) term.Range {
	if !other.IsExact() || r.IsExact() {
		return r
	}
	trimmed := r
	switch other.Min {
	case r.Min:
		trimmed.Min++
	case r.Max:
		trimmed.Max--
	}
	switch other.SMin {
	case r.SMin:
		trimmed.SMin++
	case r.SMax:
		trimmed.SMax--
	}
	return r.Meet(trimmed, width)
}

// restrict records that x lies in r, and what follows for its operands.
func (f *Facts) restrict(x term.T, r term.Range, depth int) bool {
	t := f.table
	n := t.Node(x)
	if n.Width == 1 {
		return !r.IsEmpty() && (!r.IsExact() || f.learn(x^term.T(1-r.Min), depth))
	}
	if r.IsEmpty() {
		return false
	}
	before := f.rangeOf(x, 0)
	r = before.Meet(r, n.Width)
	if r.IsEmpty() || r == before {
		return !r.IsEmpty()
	}
	f.bind(fact{x, r})
	if depth == 0 {
		return true
	}
	depth--
	switch {
	case t.IsFinite(x):
		for _, c := range t.Cases(x) {
			if !r.Contains(c.Value, n.Width) && !f.learn(c.Guard^1, depth/4) ||
				r.IsExact() && r.Min == c.Value && !f.learn(c.Guard, depth/4) {
				return false
			}
		}
	case n.Op == term.Ite:
		return f.restrictIte(n, r, depth)
	case n.Op == term.Not:
		return f.restrict(n.A, t.Transfer(n, r, term.Range{}, term.Range{}), depth)
	case n.Op == term.Add && t.IsConst(n.B):
		// What is known of the operand may show that the sum does not wrap round.
		if r = r.Meet(f.derive(n, 1), n.Width); r.IsEmpty() {
			return false
		}
		n.Op = term.Sub
		return f.restrict(n.A, t.Transfer(n, r, t.Range(n.B), term.Range{}), depth)
	case n.Op == term.SignExtend:
		return f.restrict(n.A, r.Slice(0, t.Width(n.A)), depth)
	case n.Op == term.Concat:
		cut := t.Width(n.B)
		return f.restrict(n.A, r.Slice(cut, n.Width-cut), depth) && f.restrict(n.B, r.Slice(0, cut), depth)
	case n.Op == term.Extract && t.Width(n.A) <= 64:
		return f.restrictSlice(n, r, depth)
	}
	return true
}

func (f *Facts) restrictSlice(n term.Node, r term.Range, depth int) bool {
	width := f.table.Width(n.A)
	whole := term.WithBits(r.Zeros<<n.Imm, r.Ones<<n.Imm, width)
	if top := n.Imm + n.Width; f.rangeOf(n.A, 2).Max <= term.Mask(top) {
		whole = whole.Meet(term.Between(r.Min<<n.Imm, r.Max<<n.Imm|term.Mask(n.Imm), width), width)
	}
	return f.restrict(n.A, whole, depth)
}

func (f *Facts) restrictIte(n term.Node, r term.Range, depth int) bool {
	cond := f.decide(n.A, 1)
	switch {
	case cond == term.True || f.rangeOf(n.C, 0).Meet(r, n.Width).IsEmpty():
		return f.learn(n.A, depth) && f.restrict(n.B, r, depth)
	case cond == term.False || f.rangeOf(n.B, 0).Meet(r, n.Width).IsEmpty():
		return f.learn(n.A^1, depth) && f.restrict(n.C, r, depth)
	}
	return true
}
