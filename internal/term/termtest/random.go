// Package termtest draws random terms for property tests.
package termtest

import (
	"math/big"
	"math/rand/v2"

	"cupel/internal/term"
)

// Generator builds random terms over a few shared variables. Two generators with one seed make the
// same choices whatever their tables simplify, so their terms have the same meaning.
type Generator struct {
	table  *term.Table
	random *rand.Rand
	widths []uint32
	array  term.Array
	pool   map[uint32][]term.T

	Vars []term.T
}

// New returns a generator whose words have the given widths.
func New(table *term.Table, seed uint64, widths ...uint32) *Generator {
	return &Generator{
		table: table, random: rand.New(rand.NewPCG(seed, 1)), widths: widths,
		array: table.NewArray(), pool: map[uint32][]term.T{},
	}
}

// Value draws a number of the given width, favouring the edges.
func Value(random *rand.Rand, width uint32) *big.Int {
	one, value := big.NewInt(1), new(big.Int)
	power := func() *big.Int { return new(big.Int).Lsh(one, uint(random.Uint32N(width))) }
	switch random.IntN(8) {
	case 0, 1:
		value.SetInt64(random.Int64N(5))
	case 2:
		value.SetInt64(-random.Int64N(3))
	case 3:
		value = power()
	case 4:
		value.Sub(power(), power())
	case 5:
		value.Sub(value.Lsh(one, uint(width-1)), big.NewInt(random.Int64N(3)-1))
	default:
		for range width/64 + 1 {
			value.Or(value.Lsh(value, 64), new(big.Int).SetUint64(random.Uint64()))
		}
	}
	return value.Mod(value, new(big.Int).Lsh(one, uint(width)))
}

// Model draws a value for each of the generator's variables.
func (g *Generator) Model(random *rand.Rand) *term.Model {
	m := &term.Model{Seed: random.Uint64()}
	for _, v := range g.Vars {
		width := g.table.Width(v)
		if value := Value(random, width); width > 64 {
			m.SetWide(g.table.VarIndex(v), value)
		} else {
			m.Set(g.table.VarIndex(v), value.Uint64())
		}
	}
	return m
}

// Width draws one of the generator's widths.
func (g *Generator) Width() uint32 { return g.widths[g.random.IntN(len(g.widths))] }

// Term draws a term, often reusing earlier ones.
func (g *Generator) Term(width uint32, depth int) term.T {
	pool := g.pool[width]
	if len(pool) > 1 && (depth == 0 || g.random.IntN(3) == 0) {
		return pool[len(pool)-1-g.random.IntN(min(len(pool), 2+g.random.IntN(12)))]
	}
	var x term.T
	if depth == 0 {
		x = g.table.Var(width)
		g.Vars = append(g.Vars, x)
	} else {
		x = g.compound(width, depth-1)
	}
	g.pool[width] = append(g.pool[width], x)
	return x
}

func (g *Generator) constant(width uint32) term.T {
	return g.table.ConstBig(width, Value(g.random, width))
}

func (g *Generator) operand(width uint32, depth int) term.T {
	if g.random.IntN(3) == 0 {
		return g.constant(width)
	}
	return g.Term(width, depth)
}

func (g *Generator) compound(width uint32, depth int) term.T {
	t, pick := g.table, g.random.IntN
	from := func(ops ...term.Op) term.Op { return ops[pick(len(ops))] }
	if width == 1 && pick(3) > 0 {
		w := g.Width()
		op := from(term.Eq, term.Eq, term.ULess, term.ULess, term.SLess, term.UAddOverflow+term.Op(pick(5)))
		return t.Binary(op, g.operand(w, depth), g.operand(w, depth))
	}
	switch pick(17) {
	case 0, 1, 2:
		return t.Ite(g.Term(1, depth), g.operand(width, depth), g.operand(width, depth))
	case 3:
		return t.Unary(from(term.Not, term.Not, term.PopCount+term.Op(pick(3))), g.Term(width, depth))
	case 4, 5:
		switch w := g.Width(); {
		case w > width:
			return t.Extract(g.Term(w, depth), uint32(pick(2)*pick(int(w-width+1))), width)
		case pick(2) == 0:
			return t.SignExtend(g.Term(w, depth), width)
		default:
			return t.Resize(g.Term(w, depth), width)
		}
	case 6:
		if w := g.Width(); w < width {
			return t.Concat(g.operand(width-w, depth), g.operand(w, depth))
		}
		return t.Not(g.Term(width, depth))
	case 7:
		return g.indexed(width, depth)
	case 8, 9, 10:
		return t.Binary(from(term.Add, term.Sub), g.operand(width, depth), g.operand(width, depth))
	case 11, 12:
		return t.Binary(from(term.And, term.Or, term.Xor), g.Term(width, depth), g.operand(width, depth))
	case 15:
		// Choosing without a branch.
		mask := t.SignExtend(g.Term(1, depth), width)
		return t.Or(t.And(g.Term(width, depth), mask), t.And(g.Term(width, depth), t.Not(mask)))
	case 13:
		a, b := g.Term(width, depth), g.operand(width, depth)
		return t.Sub(a, t.Mul(t.Binary(from(term.UDiv, term.SDiv), a, b), b))
	default:
		return t.Binary(term.Mul+term.Op(pick(8)), g.Term(width, depth), g.operand(width, depth))
	}
}

func (g *Generator) indexed(width uint32, depth int) term.T {
	t := g.table
	index := t.Resize(g.Term(g.Width(), depth), 3)
	if width > 64 || g.random.IntN(2) == 0 {
		return t.Resize(t.Select(g.array, index, 8), width)
	}
	entries := make([]uint64, 8)
	for i := range entries {
		entries[i] = Value(g.random, width).Uint64()
	}
	return t.Lookup(entries, index, width)
}
