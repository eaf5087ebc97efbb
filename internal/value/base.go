package value

import (
	"cupel/internal/path"
	"cupel/internal/term"
)

// A case of a symbolic Base has its block above a displacement of this many bits.
const displacementBits = 32

// Place is where a value points when Guard holds. With no Block, Offset is the whole value.
type Place struct {
	Guard  term.T
	Block  Block
	Offset term.T
}

func (g *Algebra) baseTerm(b Base) term.T {
	if b < 0 {
		return term.T(-b)
	}
	return g.Terms.Const(64, uint64(b)<<displacementBits)
}

func (g *Algebra) withBase(v Value, base term.T) Value {
	known, ok := g.Terms.Uint(base)
	if !ok {
		v.Base = -Base(base)
		return v
	}
	v.Base = Base(known >> displacementBits)
	return g.WithOffset(v, g.Terms.AddConst(g.Offset(v), known&term.Mask(displacementBits)))
}

// Places lists where v may point on the path of the facts.
func (g *Algebra) Places(facts *path.Facts, v Value) []Place {
	if v.Base >= 0 {
		return []Place{{term.True, Block(v.Base), g.Offset(v)}}
	}
	return g.places(facts.Cases(g.baseTerm(v.Base)), v)
}

func (g *Algebra) places(cases []term.Case, v Value) []Place {
	t, offset := g.Terms, g.Offset(v)
	n, places := t.Node(offset), make([]Place, len(cases))
	for i, c := range cases {
		here := offset
		if n.Op == term.Ite && n.A == c.Guard {
			here = n.B
		} else if n.Op == term.Ite && n.A == t.Not(c.Guard) {
			here = n.C
		}
		places[i] = Place{c.Guard, Block(c.Value >> displacementBits), t.AddConst(here, c.Value&term.Mask(displacementBits))}
	}
	return places
}

// BlockNumber returns the finite term that numbers v's block.
func (g *Algebra) BlockNumber(v Value) term.T {
	return g.Terms.Extract(g.baseTerm(v.Base), displacementBits, 64-displacementBits)
}

// OffsetInBlock returns v less its block's address.
func (g *Algebra) OffsetInBlock(v Value) term.T {
	t := g.Terms
	return t.Add(g.Offset(v), t.Resize(t.Extract(g.baseTerm(v.Base), 0, displacementBits), v.Size()))
}

// Term returns v's bits, which observes the address of its block.
func (g *Algebra) Term(v Value) term.T {
	if v.Base == 0 {
		return g.Offset(v)
	}
	t, bits := g.Terms, term.None
	for _, at := range g.places(t.Cases(g.baseTerm(v.Base)), v) {
		if at.Block != 0 {
			at.Offset = t.Add(g.Address(at.Block), at.Offset)
		}
		if bits == term.None {
			bits = at.Offset
		}
		bits = t.Ite(at.Guard, at.Offset, bits)
	}
	return bits
}

func (g *Algebra) iteOfBits(cond term.T, a, b Value) Value {
	t := g.Terms
	if a.Base == b.Base && (a.Base >= 0 || a.Sym != term.None || b.Sym != term.None) {
		return g.WithOffset(a, t.Ite(cond, g.Offset(a), g.Offset(b)))
	}
	aBase, aRest := g.displace(a)
	bBase, bRest := g.displace(b)
	return g.withBase(g.WithOffset(a, t.Ite(cond, aRest, bRest)), t.Blend(cond, aBase, bBase))
}

// displace moves v's offset into its base's cases if it has few values, and returns what is left.
func (g *Algebra) displace(v Value) (base, rest term.T) {
	const maxPairs = 64
	t := g.Terms
	base, rest = g.baseTerm(v.Base), g.Offset(v)
	if v.Sym == term.None && v.Bits == 0 || !t.IsFinite(rest) {
		return base, rest
	}
	bases, offsets := t.Cases(base), t.Cases(rest)
	if len(offsets) > 1 && len(bases)*len(offsets) > maxPairs {
		return base, rest
	}
	moved := make([]term.Case, 0, len(bases)*len(offsets))
	for _, b := range bases {
		for _, o := range offsets {
			displacement := (b.Value&term.Mask(displacementBits) + o.Value) & term.Mask(v.Size())
			if displacement>>displacementBits != 0 {
				return base, rest
			}
			moved = append(moved, term.Case{Guard: t.And(b.Guard, o.Guard), Value: b.Value&^term.Mask(displacementBits) | displacement})
		}
	}
	return t.Choose(64, moved), t.Zero(v.Size())
}
