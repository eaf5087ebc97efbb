// Package sat decides questions about a circuit, by CaDiCaL and by whatever is cheaper.
//
// One incremental instance takes every question, until it has grown much larger than the cones
// asked about. A question that it does not soon answer becomes a hunt, which shares its time among
// search, fuzzing, enumeration and sweeping. Nothing tells in advance which will win, so each
// gets a budget that grows with what the others have spent.
//
// All budgets are in conflicts, and other work is converted to them, so that a run on one core is
// reproducible.
package sat

import (
	"context"
	"slices"

	"cupel/internal/solver/cadical"
	"cupel/internal/solver/circuit"
)

// gateRunsPerConflict is about how many gates can be simulated in the time of one conflict.
const gateRunsPerConflict = 5000

// Work counts what has been done.
type Work struct {
	Calls, Conflicts   int // of CaDiCaL
	Fuzzed, Enumerated int // goals decided by simulation
	Merged             int // gates, by sweeping
}

// Result is the answer to a question.
type Result struct {
	Status cadical.Status
	Ones   []circuit.Lit // after Sat, the inputs that are true
	Goal   int           // the goal that holds, or that is undecided
	Needed []bool        // after Unsat, conjuncts that cannot hold together
}

// Prover answers questions about one graph, which may grow between them.
type Prover struct {
	graph   *circuit.Graph
	cores   int
	main    *instance
	refuted map[circuit.Lit]bool
	models  [][]circuit.Lit // the latest, to start fuzzing from
	work    Work
}

var (
	mainOptions  = knobs("MAIN", cadical.Options{"chrono": 0})
	sweepOptions = knobs("SWEEP", cadical.Options{"inprocessing": 0, "chrono": 0, "stabilize": 0})
	rivalOptions = knobs("RIVAL", cadical.Options{"chrono": 0, "stabilizeonly": 1, "phase": 0})
)

// New returns a prover that may use so many cores.
func New(graph *circuit.Graph, cores int) *Prover {
	p := &Prover{graph: graph, cores: knob("CORES", cores), refuted: map[circuit.Lit]bool{}}
	p.main = newInstance(graph, mainOptions, &p.work)
	return p
}

// Close frees the solvers.
func (p *Prover) Close() { p.main.clear() }

// Work returns the work done so far.
func (p *Prover) Work() Work { return p.work }

// dropStaleInstance starts afresh if most of the instance is outside a cone of this size, as every
// model must assign all of it.
func (p *Prover) dropStaleInstance(cone int) {
	const small = 2000
	if len(p.main.planned) > max(small, 4*cone) {
		p.main.clear()
	}
}

func (p *Prover) remember(r Result) Result {
	const kept = 8
	if r.Status == cadical.Sat {
		p.models = append(p.models[max(0, len(p.models)-kept+1):], r.Ones)
	}
	return r
}

var kQuick = knob("QUICK", 300)

// Satisfy looks for inputs under which every conjunct holds, within about limit conflicts.
func (p *Prover) Satisfy(ctx context.Context, conjuncts []circuit.Lit, limit int) Result {
	const worthFuzzing = 3000 // gates to encode
	cone := len(p.graph.Cone(conjuncts...))
	if p.dropStaleInstance(cone); cone-len(p.main.planned) < worthFuzzing {
		p.main.plan(conjuncts...)
		status, conflicts := p.main.solve(ctx, min(limit, kQuick), conjuncts...)
		trace("satisfy", len(conjuncts), status, "conflicts", conflicts, "vars", p.main.variables)
		switch limit -= conflicts; {
		case status == cadical.Sat:
			return p.remember(Result{Status: status, Ones: p.main.model()})
		case status == cadical.Unsat:
			return Result{Status: status, Needed: p.main.solver.Failed(p.main.assumptions)}
		case limit <= 0:
			return Result{}
		}
	}
	result := p.FindAny(ctx, []circuit.Lit{p.graph.All(conjuncts)}, circuit.True, limit)
	if result.Status == cadical.Unsat {
		result.Needed = slices.Repeat([]bool{true}, len(conjuncts))
	}
	return result
}
