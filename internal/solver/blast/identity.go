package blast

import (
	"cmp"
	"slices"

	"cupel/internal/solver/circuit"
	"cupel/internal/term"
)

// Offsets and lengths are sums of merged values, and two of them are often the same sum on each
// path, differently arranged. Resolution is slow to see that through adders, so an equation is also
// given the paths on which it is an identity.

// difference is a constant plus multiples of terms, which are in increasing order.
type difference struct {
	addends  []addend
	constant uint64
}

type addend struct {
	term   term.T
	factor uint64
}

// identities searches for the conditions under which a difference cancels, modulo 2^width.
type identities struct {
	*Blaster
	width   uint32
	assumed []term.T
	budget  int
}

// maxOpened bounds the terms that the search for one equation opens.
const maxOpened = 400

// identical returns a literal that implies that the low bits of x and y are equal.
func (b *Blaster) identical(x, y term.T, width uint32) circuit.Lit {
	if b.width(x) > 64 || b.width(y) > 64 || width == 1 || b.table.IsFinite(x) || b.table.IsFinite(y) {
		return circuit.False
	}
	s := identities{Blaster: b, width: width, budget: maxOpened}
	return s.cancels(s.plus(s.plus(difference{}, x, 1), y, ^uint64(0)), false)
}

func (s *identities) plus(d difference, x term.T, factor uint64) difference {
	if value, ok := s.table.Uint(x); ok {
		return difference{d.addends, d.constant + value*factor}
	}
	at, found := slices.BinarySearchFunc(d.addends, x, func(a addend, x term.T) int { return cmp.Compare(a.term, x) })
	middle, rest := []addend{{x, factor}}, d.addends[at:]
	if found {
		middle[0].factor, rest = factor+rest[0].factor, rest[1:]
	}
	if middle[0].factor&term.Mask(s.width) == 0 {
		middle = nil
	}
	return difference{slices.Concat(d.addends[:at], middle, rest), d.constant}
}

// cancels opens the newest term, since nothing older can cancel it. An identity counts only if it
// took arithmetic to see.
func (s *identities) cancels(d difference, summed bool) circuit.Lit {
	if len(d.addends) == 0 {
		return circuit.Bool(summed && d.constant&term.Mask(s.width) == 0)
	}
	if s.budget--; s.budget < 0 {
		return circuit.False
	}
	t, last := s.table, d.addends[len(d.addends)-1]
	n, rest := t.Node(last.term), difference{d.addends[:len(d.addends)-1], d.constant}
	switch {
	case n.Op == term.Ite:
		return s.split(n, func(arm term.T) circuit.Lit { return s.cancels(s.plus(rest, arm, last.factor), summed) })
	case n.Op == term.Concat && (t.Width(n.B) >= s.width || t.Range(n.A).Max == 0):
		return s.cancels(s.plus(rest, n.B, last.factor), summed)
	case n.Width < s.width: // it wraps sooner than the difference does
		return circuit.False
	case n.Op == term.Add:
		return s.cancels(s.plus(s.plus(rest, n.A, last.factor), n.B, last.factor), true)
	case n.Op == term.Sub:
		return s.cancels(s.plus(s.plus(rest, n.A, last.factor), n.B, -last.factor), true)
	case n.Op == term.Mul && t.IsConst(n.B):
		return s.cancels(s.plus(rest, n.A, last.factor*t.Range(n.B).Min), true)
	case n.Op == term.Extract && n.Imm == 0 && t.Width(n.A) <= 64, n.Op == term.SignExtend && t.Width(n.A) >= s.width:
		return s.cancels(s.plus(rest, n.A, last.factor), summed)
	default:
		return circuit.False
	}
}

func (s *identities) split(ite term.Node, under func(arm term.T) circuit.Lit) circuit.Lit {
	switch {
	case slices.Contains(s.assumed, ite.A):
		return under(ite.B)
	case slices.Contains(s.assumed, ite.A^1):
		return under(ite.C)
	}
	depth := len(s.assumed)
	s.assumed = append(s.assumed, ite.A)
	then := under(ite.B)
	s.assumed[depth] ^= 1
	els := under(ite.C)
	s.assumed = s.assumed[:depth]
	return s.graph.Ite(s.Bool(ite.A), then, els)
}
