package algebra

import (
	"math/big"
	"math/rand/v2"

	"cupel/internal/term"
)

// bound is the least and greatest values of a term, read as unsigned and as signed. They may be nil.
type bound struct{ unsigned, signed [2]*big.Int }

func (b bound) of(signed bool) [2]*big.Int {
	if signed {
		return b.signed
	}
	return b.unsigned
}

func (b bound) isSigned() bool { return b.signed[0] != nil }

// limit is one comparison of a term with a constant.
type limit struct {
	term      term.T
	signed    bool
	low, high *big.Int
}

func limitIn(t *term.Table, conjunct term.T) (l limit, ok bool) {
	holds := t.Op(conjunct) != term.Not
	n := t.Node(conjunct &^ 1)
	if n.Op == term.Eq && holds && t.IsConst(n.B) && t.Big(n.B).Sign() == 0 {
		// The top bits are clear.
		top := t.Node(n.A)
		if top.Op == term.Extract && top.Imm+top.Width == t.Width(top.A) {
			low, high := limits(top.Imm, false)
			return limit{top.A, false, low, high}, true
		}
	}
	if n.Op != term.ULess && n.Op != term.SLess || t.IsConst(n.A) == t.IsConst(n.B) {
		return l, false
	}
	width, k, isUpper := t.Width(n.A), n.B, holds
	l.term, l.signed = n.A, n.Op == term.SLess
	if t.IsConst(n.A) {
		l.term, k, isUpper = n.B, n.A, !holds
	}
	value, gap := t.Big(k), zero
	if l.signed {
		value = term.SignedWide(value, width)
	}
	if holds {
		gap = one
	}
	if l.low, l.high = limits(width, l.signed); isUpper {
		l.high = new(big.Int).Sub(value, gap)
	} else {
		l.low = new(big.Int).Add(value, gap)
	}
	return l, true
}

func boundsIn(t *term.Table, conjuncts []term.T) map[term.T]bound {
	bounds := map[term.T]bound{}
	for _, conjunct := range conjuncts {
		l, _ := limitIn(t, conjunct)
		b := bounds[l.term]
		if old := b.of(l.signed); old[0] != nil {
			l.low, l.high = greatest(l.low, old[0]), least(l.high, old[1])
		}
		if l.signed {
			b.signed = [2]*big.Int{l.low, l.high}
		} else {
			b.unsigned = [2]*big.Int{l.low, l.high}
		}
		bounds[l.term] = b
	}
	return bounds
}

// Guess returns a model that puts each variable that the goal bounds within its bounds, and often
// at one of them, which is where carries are. The same seed gives the same model.
func Guess(t *term.Table, goal term.T, seed uint64) *term.Model {
	m, random := &term.Model{Seed: seed + 1}, rand.New(rand.NewPCG(seed, 0))
	limiting := limitingOf(t, conjunctsOf(t, goal))
	bounds := boundsIn(t, limiting)
	for _, conjunct := range limiting {
		l, _ := limitIn(t, conjunct)
		if t.Op(l.term) != term.Var || t.Width(l.term) > 64 || t.HasAddress(l.term) {
			continue
		}
		ends := bounds[l.term].of(l.signed)
		low, span := new(big.Int).And(ends[0], new(big.Int).SetUint64(^uint64(0))).Uint64(), new(big.Int).Sub(ends[1], ends[0]).Uint64()
		step := [...]uint64{span, random.Uint64N(max(span, 1)), 0}[random.Uint64N(min(seed, 2)+1)]
		if seed%4 == 1 {
			step = random.Uint64N(max(span, 1))
		}
		m.Set(t.VarIndex(l.term), (low+step)&term.Mask(t.Width(l.term)))
	}
	return m
}
