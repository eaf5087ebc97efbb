// Package sat decides questions about a circuit.
package sat

import (
	"context"

	"cupel/internal/solver/cadical"
	"cupel/internal/solver/circuit"
)

// Work counts what was asked of CaDiCaL.
type Work struct {
	Calls, Conflicts int
}

// Result is the answer to a question.
type Result struct {
	Status cadical.Status
	Ones   []circuit.Lit // after Sat, the inputs that are true
	Goal   int           // the goal that holds, or that is undecided
	Needed []bool        // after Unsat, the conjuncts that cannot hold together
}

// Prover answers questions about one graph, which may grow between them.
type Prover struct {
	graph   *circuit.Graph
	cores   int
	main    *instance
	refuted map[circuit.Lit]bool
	equals  map[circuit.Lit]circuit.Lit // the simpler literals that sweeping has found for gates
	work    Work
}

var (
	mainOptions  = knobs("MAIN", cadical.Options{})
	sweepOptions = knobs("SWEEP", cadical.Options{})
	rivalOptions = knobs("RIVAL", cadical.Options{})
)

// New returns a prover that may use so many cores.
func New(graph *circuit.Graph, cores int) *Prover {
	p := &Prover{graph: graph, cores: cores, refuted: map[circuit.Lit]bool{}, equals: map[circuit.Lit]circuit.Lit{}}
	p.main = newInstance(graph, mainOptions, &p.work)
	return p
}

// Close frees the solvers.
func (p *Prover) Close() { p.main.clear() }

// Work returns the work done so far.
func (p *Prover) Work() Work { return p.work }

// Satisfy looks for inputs under which every conjunct holds.
func (p *Prover) Satisfy(ctx context.Context, conjuncts []circuit.Lit, limit int) Result {
	if len(p.main.planned) > 2000 && len(p.main.planned) > 4*len(p.graph.Cone(conjuncts...)) {
		p.main.clear()
	}
	p.main.plan(conjuncts...)
	status, conflicts := p.main.solve(ctx, limit, conjuncts...)
	trace("satisfy", len(conjuncts), status, "conflicts", conflicts, "vars", p.main.variables)
	switch status {
	case cadical.Sat:
		return Result{Status: status, Ones: p.main.model()}
	case cadical.Unsat:
		return Result{Status: status, Needed: p.main.solver.Failed(p.main.assumptions)}
	default:
		return Result{}
	}
}
