package blast

import (
	"slices"

	"cupel/internal/solver/circuit"
	"cupel/internal/term"
)

// build returns a new word with at least the lowest n bits of x. It is the function that recurs on
// deep terms, so the operators that need large frames are apart.
func (b *Blaster) build(x term.T, n int) circuit.Word {
	switch node := b.table.Node(x); node.Op {
	case term.Var, term.Select:
		return b.leaf(x)
	case term.Const:
		return b.constant(x)
	case term.Choice:
		return b.choice(b.table.Cases(x), n)
	case term.Not:
		return b.low(node.A, n).Not()
	case term.And:
		return zip(b.low(node.A, n), b.low(node.B, n), b.graph.And)
	case term.Or:
		return zip(b.low(node.A, n), b.low(node.B, n), b.graph.Or)
	case term.Xor:
		return zip(b.low(node.A, n), b.low(node.B, n), b.graph.Xor)
	case term.Ite:
		return b.ite(x, n)
	case term.Extract, term.SignExtend, term.Concat, term.Lookup:
		return b.wire(node, n)
	default:
		return b.arithmetic(x, n)
	}
}

func zip(a, b circuit.Word, gate func(x, y circuit.Lit) circuit.Lit) circuit.Word {
	w := make(circuit.Word, len(a))
	for i := range w {
		w[i] = gate(a[i], b[i])
	}
	return w
}

func (b *Blaster) constant(x term.T) circuit.Word {
	w, value := make(circuit.Word, b.width(x)), b.table.Big(x)
	for i := range w {
		w[i] = circuit.Lit(value.Bit(i))
	}
	return w
}

func (b *Blaster) multiplex(cond circuit.Lit, then, otherwise term.T, n int) circuit.Word {
	switch cond {
	case circuit.True:
		return slices.Clone(b.low(then, n))
	case circuit.False:
		return slices.Clone(b.low(otherwise, n))
	}
	return zip(b.low(then, n), b.low(otherwise, n), func(x, y circuit.Lit) circuit.Lit { return b.graph.Ite(cond, x, y) })
}

// choice makes each bit from the guards that set it, or from those that clear it if they are fewer.
func (b *Blaster) choice(cases []term.Case, n int) circuit.Word {
	w := make(circuit.Word, n)
	var guards [2][]circuit.Lit
	for i := range w {
		guards[0], guards[1] = guards[0][:0], guards[1][:0]
		for _, c := range cases {
			guards[c.Value>>i&1] = append(guards[c.Value>>i&1], b.Bool(c.Guard))
		}
		if len(guards[1]) <= len(guards[0]) {
			w[i] = b.graph.Any(guards[1])
		} else {
			w[i] = b.graph.Any(guards[0]).Not()
		}
	}
	return w
}

func (b *Blaster) wire(node term.Node, n int) circuit.Word {
	switch node.Op {
	case term.Extract:
		return slices.Clone(b.low(node.A, int(node.Imm)+n)[node.Imm:])
	case term.Concat:
		split := min(n, b.width(node.B))
		return slices.Concat(b.low(node.B, split), b.low(node.A, n-split))
	case term.SignExtend:
		w := b.low(node.A, min(n, b.width(node.A)))
		return slices.Concat(w, slices.Repeat(w[len(w)-1:], n-len(w)))
	default:
		w, index := make(circuit.Word, n), b.Word(node.A)
		for i := range w {
			w[i] = b.graph.Lookup(b.table.Entries(node), index, i)
		}
		return w
	}
}

func (b *Blaster) arithmetic(x term.T, n int) circuit.Word {
	g := b.graph
	switch node := b.table.Node(x); node.Op {
	case term.Add, term.Sub:
		// Equal sums are found equal only when they are built at one length.
		const usual = 32
		if n = max(n, min(b.width(x), usual)); node.Op == term.Sub {
			return g.Sub(b.low(node.A, n), b.low(node.B, n))
		}
		return g.Add(b.low(node.A, n), b.low(node.B, n))
	case term.Mul:
		return g.Mul(b.low(node.A, n), b.low(node.B, n))
	case term.UDiv:
		quotient, _ := g.Divide(b.Word(node.A), b.Word(node.B))
		return quotient
	case term.URem:
		_, remainder := g.Divide(b.Word(node.A), b.Word(node.B))
		return remainder
	case term.Shl:
		return g.ShiftLeft(b.low(node.A, n), b.Word(node.B))
	case term.LShr:
		return g.ShiftRight(b.Word(node.A), b.Word(node.B), circuit.False)
	case term.AShr:
		w := b.Word(node.A)
		return g.ShiftRight(w, b.Word(node.B), w[len(w)-1])
	case term.Eq, term.ULess, term.SLess:
		return circuit.Word{b.compare(node)}
	default:
		return b.byDefinition(x, n)
	}
}

func (b *Blaster) byDefinition(x term.T, n int) circuit.Word {
	// Unchecked, a rewrite that led back to x would overflow the stack, which nothing can report.
	if b.defining[x] {
		panic("blast: circular definition of " + b.table.Format(x, 1))
	}
	b.defining[x] = true
	defer delete(b.defining, x)
	return slices.Clone(b.low(b.table.Define(x), n))
}
