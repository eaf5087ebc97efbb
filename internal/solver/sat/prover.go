// Package sat decides questions about a circuit.
package sat

import (
	"context"
	"slices"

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
	main    *instance
	refuted map[circuit.Lit]bool
}

// New returns a prover that may use so many cores.
func New(graph *circuit.Graph, cores int) *Prover {
	return &Prover{graph: graph, main: newInstance(graph, nil), refuted: map[circuit.Lit]bool{}}
}

// Close frees the solvers.
func (p *Prover) Close() { p.main.clear() }

// Work returns the work done so far.
func (p *Prover) Work() Work { return p.main.work }

// Satisfy looks for inputs under which every conjunct holds.
func (p *Prover) Satisfy(ctx context.Context, conjuncts []circuit.Lit, limit int) Result {
	if len(p.main.planned) > 2000 && len(p.main.planned) > 4*len(p.graph.Cone(conjuncts...)) {
		p.main.clear()
	}
	p.main.plan(conjuncts...)
	switch status, _ := p.main.solve(ctx, limit, conjuncts...); status {
	case cadical.Sat:
		return Result{Status: status, Ones: p.main.model()}
	case cadical.Unsat:
		return Result{Status: status, Needed: p.main.solver.Failed(p.main.assumptions)}
	default:
		return Result{}
	}
}

// FindAny looks for inputs under which some goal holds, and so does fact.
func (p *Prover) FindAny(ctx context.Context, goals []circuit.Lit, fact circuit.Lit, limit int) Result {
	p.main.plan(append(slices.Clone(goals), fact)...)
	p.main.assert(fact)
	for budget := 100; ; budget *= 3 {
		stuck := -1
		for i, goal := range goals {
			if goal == circuit.False || p.refuted[goal] {
				continue
			}
			if limit <= 0 || ctx.Err() != nil {
				return Result{Goal: i}
			}
			status, conflicts := p.main.solve(ctx, min(budget, limit), goal)
			limit -= conflicts
			switch status {
			case cadical.Sat:
				return Result{Status: status, Ones: p.main.model(), Goal: i}
			case cadical.Unsat:
				p.refuted[goal] = true
				p.main.assert(goal.Not())
			default:
				stuck = i
			}
		}
		if stuck < 0 {
			return Result{Status: cadical.Unsat}
		}
	}
}
