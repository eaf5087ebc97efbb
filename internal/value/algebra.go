package value

import (
	"cupel/internal/path"
	"cupel/internal/term"
)

// Algebra cuts, joins and chooses between values.
type Algebra struct {
	Terms *term.Table
	// Address returns a block's address as a term.
	Address func(Block) term.T
}

// Of returns the integer whose bits are x.
func (g *Algebra) Of(x term.T) Value { return g.WithOffset(Value{Width: uint16(g.Terms.Width(x))}, x) }

// WithOffset returns v with another offset.
func (g *Algebra) WithOffset(v Value, offset term.T) Value {
	v.Bits, v.Sym = 0, offset
	if bits, ok := g.Terms.Uint(offset); ok && v.Width <= 64 {
		v.Bits, v.Sym = bits, term.None
	}
	return v
}

// WithUndef returns v with another mask of undefined bits.
func (g *Algebra) WithUndef(v Value, mask term.T) Value {
	v.Undef = mask
	if bits, ok := g.Terms.Uint(mask); ok && bits == 0 {
		v.Undef, v.Poison = term.None, 0
	}
	return v
}

// Undefined returns a value with no defined bit.
func (g *Algebra) Undefined(width uint32) Value {
	return g.WithUndef(g.Of(g.Terms.Zero(width)), g.Terms.Ones(width))
}

// IsUndefined reports whether v is sure to have no defined bit.
func (g *Algebra) IsUndefined(v Value) bool {
	return v.Undef != term.None && g.Terms.IsConst(v.Undef) && v.Undef == g.Terms.Ones(v.Size())
}

// Offset returns v less its base's address.
func (g *Algebra) Offset(v Value) term.T {
	if v.Sym != term.None {
		return v.Sym
	}
	return g.Terms.Const(v.Size(), v.Bits)
}

// Mask returns the mask of v's undefined bits.
func (g *Algebra) Mask(v Value) term.T {
	if v.Undef != term.None {
		return v.Undef
	}
	return g.Terms.Zero(v.Size())
}

// Defined holds when every bit of v is defined.
func (g *Algebra) Defined(v Value) term.T {
	if v.Undef == term.None {
		return term.True
	}
	return g.Terms.IsZero(v.Undef)
}

// Ite is a where cond holds, and else b.
func (g *Algebra) Ite(cond term.T, a, b Value) Value {
	if a == b || cond == term.True {
		return a
	} else if cond == term.False {
		return b
	}
	t := g.Terms
	var v Value
	// Undefined bits can be whatever is simplest.
	switch {
	case g.IsUndefined(a):
		v = b
	case g.IsUndefined(b):
		v = a
	default:
		v = g.iteOfBits(cond, a, b)
		v.Wild = a.Wild || b.Wild
	}
	if a.Undef != b.Undef {
		v.Poison = max(a.Poison, b.Poison)
		v = g.WithUndef(v, t.Ite(cond, g.Mask(a), g.Mask(b)))
	}
	return v
}

// Simplify returns a value that equals v on the path of the facts.
func (g *Algebra) Simplify(facts *path.Facts, v Value) Value {
	if v.Sym != term.None {
		v = g.WithOffset(v, facts.Simplify(v.Sym))
	}
	if v.Undef != term.None {
		v = g.WithUndef(v, facts.Simplify(v.Undef))
	}
	if v.Base < 0 {
		v = g.withBase(v, facts.Simplify(g.baseTerm(v.Base)))
	}
	return v
}

// Merge is a on the join's left path and b on its right.
func (g *Algebra) Merge(j *path.Join, a, b Value) Value {
	if a == b {
		return a
	}
	a, b = g.Simplify(j.Left, a), g.Simplify(j.Right, b)
	v := g.Ite(j.Selector, a, b)
	if v.Sym != term.None && a.Base == b.Base && !g.IsUndefined(a) && !g.IsUndefined(b) {
		j.Keep(v.Sym, g.Offset(a), g.Offset(b))
	}
	return v
}

// Map applies to v's bits, and to its mask, a function that only moves, copies and drops bits or
// brings in zeros.
func (g *Algebra) Map(v Value, move func(term.T) term.T) Value {
	moved := g.Of(move(g.Term(v)))
	if v.Undef != term.None {
		moved.Poison = v.Poison
		moved = g.WithUndef(moved, move(v.Undef))
	}
	return moved
}

// Extract returns width bits of v, from bit low up.
func (g *Algebra) Extract(v Value, low, width uint32) Value {
	switch {
	case width == v.Size():
		return v
	case v.IsPlain():
		return Int(width, v.Bits>>low)
	}
	return g.Map(v, func(x term.T) term.T { return g.Terms.Extract(x, low, width) })
}

// Resize truncates v, or extends it with zeros.
func (g *Algebra) Resize(v Value, width uint32) Value {
	if width <= v.Size() {
		return g.Extract(v, 0, width)
	}
	return g.Concat(g.Of(g.Terms.Zero(width-v.Size())), v)
}

// Concat puts high above low.
func (g *Algebra) Concat(high, low Value) Value {
	if width := high.Size() + low.Size(); width <= 64 && high.IsPlain() && low.IsPlain() {
		return Int(width, high.Bits<<low.Width|low.Bits)
	}
	v := g.Of(g.Terms.Concat(g.Term(high), g.Term(low)))
	if high.Undef != term.None || low.Undef != term.None {
		v.Undef, v.Poison = g.Terms.Concat(g.Mask(high), g.Mask(low)), max(high.Poison, low.Poison)
	}
	return v
}

// Choose is the value whose guard holds. The guards exclude each other, and if none holds the
// result does not matter.
func (g *Algebra) Choose(guards []term.Case, values []Value) Value {
	v := values[len(values)-1]
	for i := len(values) - 2; i >= 0; i-- {
		v = g.Ite(guards[i].Guard, values[i], v)
	}
	return v
}
