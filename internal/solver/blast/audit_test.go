package blast_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"cupel/internal/solver/blast"
	"cupel/internal/solver/circuit"
	"cupel/internal/term"
	"cupel/internal/term/audit"
	"cupel/internal/term/termtest"
)

// agrees returns a Boolean of the scope that holds when the circuit of x, read back gate by gate, is x.
func agrees(t *testing.T, table *term.Table, s *audit.Scope, x term.T, vars ...term.T) term.T {
	graph := circuit.New(t.Context())
	blaster, gates := blast.New(table, graph), map[circuit.Lit]term.T{circuit.False: term.False}
	outputs := blaster.Word(x)
	of := func(l circuit.Lit) term.T { return gates[l&^1] ^ term.T(l.Sign()) }
	for _, v := range vars {
		for bit, input := range blaster.Inputs(v) {
			gates[input] = s.Bit(s.Of(v), uint32(bit))
		}
	}
	for _, l := range graph.Cone(outputs...) {
		n := graph.Gate(l)
		switch a, b, c := of(n.In[0]), of(n.In[1]), of(n.In[2]); n.Kind {
		case circuit.And:
			gates[l] = s.And(a, b)
		case circuit.Xor:
			gates[l] = s.Xor(a, b)
		case circuit.Ite:
			gates[l] = s.Ite(a, b, c)
		case circuit.Majority:
			gates[l] = s.Ite(a, s.Or(b, c), s.And(b, c))
		}
	}
	holds := term.True
	for bit, l := range outputs {
		holds = s.And(holds, s.Eq(of(l), s.Bit(s.Of(x), uint32(bit))))
	}
	return holds
}

// TestOperatorsOnEveryValue covers the widths up to 5.
func TestZ3ProvesTheCircuitsOfOperators(t *testing.T) {
	var claims audit.Audit
	random := rand.New(rand.NewPCG(1, 1))
	for _, width := range []uint32{7, 12, 32} {
		table := term.NewTable()
		table.Plain = true
		a, b := table.Var(width), table.Var(width)
		for op := term.And; op < term.Ite; op++ {
			operands := []term.T{b}
			if op >= term.Mul && op <= term.SRem || op >= term.UMulOverflow {
				// Two whole operands are too much for z3 beyond a few bits.
				operands = []term.T{table.Resize(table.Extract(b, 0, 3), width)}
				for range audit.Scaled(1) {
					operands = append(operands, table.ConstBig(width, termtest.Value(random, width)))
				}
				if width > 12 {
					continue
				}
			}
			for _, operand := range operands {
				if s := audit.NewScope(table); op != term.Concat {
					x := table.Binary(op, a, operand)
					claims.Claim(op.String(), s, agrees(t, table, s, x, a, b), fmt.Sprint(table.Format(x, 3), " at ", width))
				}
			}
		}
	}
	claims.ProveEach(t)
}
