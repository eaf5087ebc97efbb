package solver

import (
	"context"

	"cupel/internal/solver/blast"
	"cupel/internal/solver/cadical"
	"cupel/internal/solver/circuit"
	"cupel/internal/solver/sat"
	"cupel/internal/term"
)

// circuits is the built-in back end.
type circuits struct {
	table   *term.Table
	graph   *circuit.Graph
	blaster *blast.Blaster
	prover  *sat.Prover
	ones    []circuit.Lit // the inputs that are true in the last model
	truth   []bool        // by gate, while a model is read
}

func newCircuits(t *term.Table, cores int) *circuits {
	graph := circuit.New()
	return &circuits{table: t, graph: graph, blaster: blast.New(t, graph), prover: sat.New(graph, cores)}
}

func (c *circuits) literals(ctx context.Context, xs []term.T) ([]circuit.Lit, error) {
	lits := make([]circuit.Lit, len(xs))
	for i, x := range xs {
		lits[i] = c.blaster.Bool(x)
	}
	return lits, ctx.Err()
}

func (c *circuits) answer(ctx context.Context, r sat.Result) (Answer, error) {
	switch r.Status {
	case cadical.Sat:
		c.ones = r.Ones
		return Sat, nil
	case cadical.Unsat:
		return Unsat, nil
	default:
		return Unknown, ctx.Err()
	}
}

func (c *circuits) satisfy(ctx context.Context, conjuncts []term.T, effort int) (Answer, []term.T, error) {
	lits, err := c.literals(ctx, conjuncts)
	if err != nil {
		return Unknown, nil, err
	}
	result := c.prover.Satisfy(ctx, lits, effort)
	var core []term.T
	for i, needed := range result.Needed {
		if needed {
			core = append(core, conjuncts[i])
		}
	}
	answer, err := c.answer(ctx, result)
	return answer, core, err
}

func (c *circuits) findAny(ctx context.Context, goals, facts []term.T, effort int) (Answer, int, error) {
	lits, err := c.literals(ctx, append(goals[:len(goals):len(goals)], facts...))
	if err != nil {
		return Unknown, 0, err
	}
	result := c.prover.FindAny(ctx, lits[:len(goals)], c.graph.All(lits[len(goals):]), effort)
	answer, err := c.answer(ctx, result)
	return answer, result.Goal, err
}

func (c *circuits) values(leaves []term.T) ([]binding, error) {
	c.truth = append(c.truth, make([]bool, c.graph.Len()-len(c.truth))...)
	for _, x := range c.ones {
		c.truth[x.Index()] = true
	}
	holds := func(x circuit.Lit) bool { return x == circuit.True || c.truth[x.Index()] }
	bindings := make([]binding, len(leaves))
	for i, x := range leaves {
		if bindings[i].leaf = x; c.table.Width(x) > 64 {
			bindings[i].wide = c.blaster.Big(x, holds)
		} else {
			bindings[i].value = c.blaster.Uint(x, holds)
		}
	}
	for _, x := range c.ones {
		c.truth[x.Index()] = false
	}
	return bindings, nil
}

func (c *circuits) count(s *Stats) {
	work := c.prover.Work()
	s.SATCalls, s.Conflicts, s.Gates = work.Calls, work.Conflicts, c.graph.Len()-1
}

func (c *circuits) close() { c.prover.Close() }
