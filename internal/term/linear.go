package term

import (
	"cmp"
	"slices"
)

// How many nodes to open in looking for like terms. An equation is worth more than a sum, as
// settling it ends a proof.
const (
	smallSum = 16
	largeSum = 512
)

// linearSum is a constant plus multiples of terms, modulo 2^width for a width of at most 64.
type linearSum struct {
	addends  []addend
	constant uint64
	budget   int
}

type addend struct {
	term   T
	factor uint64
}

// linear flattens a+b or a-b. It reports whether an addend met its like, since only then is the
// flat form smaller than the shared one.
func (t *Table) linear(a, b T, subtract bool, budget int) (sum linearSum, combined bool) {
	width := t.Width(a)
	if width > 64 {
		return sum, false
	}
	sum.addends, sum.budget = make([]addend, 0, 8), budget
	t.flatten(&sum, a, 1)
	fromA := len(sum.addends)
	sum.budget = budget
	t.flatten(&sum, b, 1-2*bit(subtract))
	combined = slices.ContainsFunc(sum.addends[fromA:], func(y addend) bool {
		return slices.ContainsFunc(sum.addends[:fromA], func(x addend) bool {
			return x.term == y.term && ((x.factor+y.factor)&Mask(width) == 0 || sum.factorOf(x.term)&Mask(width) == 0)
		})
	})
	if !combined {
		return sum, false
	}
	slices.SortFunc(sum.addends, func(x, y addend) int { return cmp.Compare(x.term, y.term) })
	merged := sum.addends[:0]
	for _, x := range sum.addends {
		if last := len(merged) - 1; last >= 0 && merged[last].term == x.term {
			merged[last].factor += x.factor
		} else {
			merged = append(merged, x)
		}
	}
	sum.addends = slices.DeleteFunc(merged, func(x addend) bool { return x.factor&Mask(width) == 0 })
	// A long remainder is new adders, where the shared form had none.
	return sum, len(sum.addends) <= smallSum/2
}

func (sum *linearSum) factorOf(x T) (factor uint64) {
	for _, a := range sum.addends {
		if a.term == x {
			factor += a.factor
		}
	}
	return factor
}

func (t *Table) flatten(sum *linearSum, x T, factor uint64) {
	n := t.Node(x)
	if k, ok := t.Uint(x); ok {
		sum.constant += k * factor
		return
	}
	sum.budget--
	switch {
	case sum.budget < 0:
	case n.Op == Add || n.Op == Sub:
		t.flatten(sum, n.A, factor)
		t.flatten(sum, n.B, factor*(1-2*bit(n.Op == Sub)))
		return
	case n.Op == Not:
		sum.constant -= factor
		t.flatten(sum, n.A, -factor)
		return
	case n.Op == Mul && t.IsConst(n.B):
		t.flatten(sum, n.A, factor*t.Range(n.B).Min)
		return
	case n.Op == Concat && t.is(n.B, 0):
		if high, ok := t.match(n.A, Extract); ok && high.Imm == 0 && t.Width(high.A) == n.Width {
			t.flatten(sum, high.A, factor<<t.Width(n.B))
			return
		}
	case n.Op == Concat && t.Op(n.A) == Var && t.HasAddress(n.A):
		// An aligned address with something in its low bits.
		sum.addends = append(sum.addends, addend{t.Concat(n.A, t.Zero(t.Width(n.B))), factor})
		t.flatten(sum, t.Resize(n.B, n.Width), factor)
		return
	}
	sum.addends = append(sum.addends, addend{x, factor})
}

// sum builds a flat sum: what is added, then what is subtracted, then the constant.
func (t *Table) sum(addends []addend, constant uint64, width uint32) T {
	total := t.Zero(width)
	for _, op := range [2]Op{Add, Sub} {
		for _, x := range addends {
			if factor := Signed(x.factor, width); factor < 0 == (op == Sub) {
				total = t.Binary(op, total, t.Mul(x.term, t.Const(width, uint64(max(factor, -factor)))))
			}
		}
	}
	return t.AddConst(total, constant)
}
