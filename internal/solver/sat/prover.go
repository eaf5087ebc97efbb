// Package sat decides questions about a circuit, by CaDiCaL and by whatever is cheaper.
//
// One incremental instance takes every question, until it has grown much larger than the cones
// asked about. A question that it does not soon answer becomes a hunt, which shares its time among
// search, fuzzing, enumeration, diagrams and sweeping. Nothing tells in advance which will win, so each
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
	"cupel/internal/timeshare"
)

// gateRunsPerConflict is about how many gates can be simulated in the time of one conflict.
const gateRunsPerConflict = 5000

// Work counts what has been done.
type Work struct {
	Calls, Conflicts   int // of CaDiCaL
	Fuzzed, Enumerated int // goals decided by simulation
	Drawn              int // goals decided by diagrams
	Merged             int // gates, by sweeping
}

// Result is the answer to a question.
type Result struct {
	Status cadical.Status
	Ones   []circuit.Lit // after Sat, the inputs that are true
	Goal   int           // the goal that holds, or that is undecided
	Needed []bool        // after Unsat, conjuncts that cannot hold together
}

// Interlude tries other means on the goals from one that has resisted so many conflicts. It returns
// those that it refutes.
type Interlude func(stuck, conflicts int) (refuted []int)

// Prover answers questions about one graph, which may grow between them.
type Prover struct {
	// Own is where the prover runs, and Spare where its partner does, if those cores are shared.
	Own, Spare *timeshare.Seat
	// Interlude, if set, takes turns with the hunts of FindAny.
	Interlude Interlude

	graph   *circuit.Graph
	cores   int
	main    *instance
	refuted map[circuit.Lit]bool
	models  [][]circuit.Lit // the latest, to start fuzzing from
	work    Work

	lookedAt struct{ calls, gates int }
}

// CaDiCaL's settings for each use. Sweeping makes thousands of short calls, which inprocessing only
// slows. The main instance starts from all zeros, where programs' inputs tend to be valid. A partner
// starts from all ones, and keeps to the mode that is better at finding models.
var (
	mainOptions    = cadical.Options{"chrono": 0, "phase": 0}
	sweepOptions   = cadical.Options{"chrono": 0, "inprocessing": 0, "stabilize": 0}
	partnerOptions = cadical.Options{"chrono": 0, "stabilizeonly": 1}
)

// New returns a prover that may use so many cores.
func New(graph *circuit.Graph, cores int) *Prover {
	p := &Prover{graph: graph, cores: cores, refuted: map[circuit.Lit]bool{}}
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

// isFarFromEncoded reports whether so much of a cone lacks clauses that fuzzing should come first.
// Walking a cone costs about as much as an easy search, so it looks only now and then.
func (p *Prover) isFarFromEncoded(roots []circuit.Lit) bool {
	const far, period = 3000, 8
	if p.work.Calls < p.lookedAt.calls+period && p.graph.Len() < p.lookedAt.gates+far {
		return false
	}
	p.lookedAt.calls, p.lookedAt.gates = p.work.Calls, p.graph.Len()
	cone := len(p.graph.Cone(roots...))
	p.dropStaleInstance(cone)
	return cone-len(p.main.planned) >= far
}

// Satisfy looks for inputs under which every conjunct holds, within about limit conflicts.
func (p *Prover) Satisfy(ctx context.Context, conjuncts []circuit.Lit, limit int) Result {
	p.Own.Offer(ctx)
	if !p.isFarFromEncoded(conjuncts) {
		p.main.plan(conjuncts...)
		status, conflicts := p.main.solve(ctx, min(limit, firstPatience), conjuncts...)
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
