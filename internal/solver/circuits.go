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
	ctx     context.Context
	table   *term.Table
	graph   *circuit.Graph
	blaster *blast.Blaster
	prover  *sat.Prover
	ones    []circuit.Lit // the inputs that are true in the last model
	truth   []bool        // by gate, while a model is read
}

func newCircuits(ctx context.Context, t *term.Table, o Options) *circuits {
	graph := circuit.New(ctx)
	prover := sat.New(graph, o.Cores)
	prover.Own, prover.Spare = o.Own, o.Spare
	return &circuits{ctx: ctx, table: t, graph: graph, blaster: blast.New(t, graph), prover: prover}
}

func (c *circuits) literals(xs []term.T) []circuit.Lit {
	lits := make([]circuit.Lit, len(xs))
	for i, x := range xs {
		lits[i] = c.blaster.Bool(x)
	}
	return lits
}

// ask runs a question to its end, or until the context's.
func (c *circuits) ask(question func() sat.Result) (answer Answer, r sat.Result, err error) {
	defer func() {
		if p := recover(); p != nil && p != (circuit.Interrupted{}) {
			panic(p)
		}
		if answer == Unknown {
			err = c.ctx.Err()
		}
	}()
	switch r = question(); r.Status {
	case cadical.Sat:
		c.ones = r.Ones
		return Sat, r, nil
	case cadical.Unsat:
		return Unsat, r, nil
	default:
		return Unknown, r, nil
	}
}

func (c *circuits) satisfy(conjuncts []term.T, effort int) (Answer, []term.T, error) {
	answer, result, err := c.ask(func() sat.Result { return c.prover.Satisfy(c.ctx, c.literals(conjuncts), effort) })
	var core []term.T
	for i, needed := range result.Needed {
		if needed {
			core = append(core, conjuncts[i])
		}
	}
	return answer, core, err
}

func (c *circuits) findAny(goals, facts []term.T, effort int, interlude sat.Interlude) (Answer, int, error) {
	c.prover.Interlude = interlude
	defer func() { c.prover.Interlude = nil }()
	answer, result, err := c.ask(func() sat.Result {
		return c.prover.FindAny(c.ctx, c.literals(goals), c.graph.All(c.literals(facts)), effort)
	})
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
	s.Simulated, s.Merged = work.Fuzzed+work.Enumerated+work.Drawn, work.Merged
}

func (c *circuits) close() { c.prover.Close() }
