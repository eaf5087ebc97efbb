package sat

import (
	"context"
	"slices"

	"cupel/internal/solver/cadical"
	"cupel/internal/solver/circuit"
)

// gateRunsPerConflict is about how many gates can be simulated in the time of one conflict.
const gateRunsPerConflict = 5000

type goal struct {
	index       int
	lit         circuit.Lit
	planned     bool
	enumeration *enumeration
}

// hunt is one call of FindAny.
type hunt struct {
	*Prover
	open   []goal
	fuzzer *fuzzer
	fuzzed []goal
	found  *Result
}

var (
	kFuzz    = knob("FUZZ", 4)
	kSweep   = knob("SWEEPAT", 1000000000)
	kMode    = knob("MODE", 0)
	kFirst   = knob("FIRST", 100)
	kExhaust = knob("EXHAUST", 4)
)

// FindAny looks for inputs under which some goal holds, and so does fact.
func (p *Prover) FindAny(ctx context.Context, goals []circuit.Lit, fact circuit.Lit, limit int) Result {
	h := &hunt{Prover: p}
	for i, x := range goals {
		h.open = append(h.open, goal{index: i, lit: p.graph.And(x, fact)})
	}
	end := p.work.Conflicts + limit
	for budget := kFirst; ; budget *= 2 {
		h.open = slices.DeleteFunc(h.open, func(g goal) bool { return g.lit == circuit.False || p.refuted[g.lit] })
		trace("round", budget, "open", len(h.open), "of", len(goals), "conflicts", p.work.Conflicts, "vars", p.main.variables, "gates", p.graph.Len())
		switch {
		case h.found != nil:
			return *h.found
		case len(h.open) == 0:
			return Result{Status: cadical.Unsat}
		case p.work.Conflicts >= end || ctx.Err() != nil:
			return Result{Goal: h.open[0].index}
		}
		h.round(ctx, budget, end)
	}
}

func (h *hunt) literals() []circuit.Lit {
	lits := make([]circuit.Lit, len(h.open))
	for i, g := range h.open {
		lits[i] = g.lit
	}
	return lits
}

func (h *hunt) refute(x circuit.Lit) {
	h.refuted[x] = true
	h.main.assert(x.Not())
}

func (h *hunt) round(ctx context.Context, budget, end int) {
	if kFuzz > 0 {
		h.fuzz(ctx, budget/kFuzz)
	}
	if h.found != nil {
		return
	}
	if budget == kSweep {
		h.fuzzer, h.fuzzed = newFuzzer(h.graph, h.literals()), slices.Clone(h.open)
		for i, x := range h.sweep(ctx, h.fuzzer, h.literals(), 1000000) {
			h.open[i].lit = x
		}
		h.main.clear()
	}
	h.main.plan(h.literals()...)
	if kMode > 0 {
		any := h.graph.Any(h.literals())
		h.main.plan(any)
		if kMode == 2 {
			h.main.assert(any)
		}
		switch status, _ := h.main.solve(ctx, budget*4, any); status {
		case cadical.Unsat:
			for _, g := range h.open {
				h.refute(g.lit)
			}
		case cadical.Sat:
			h.foundAny(h.main.model())
		}
		if kMode == 2 && (h.found != nil || h.refuted[h.open[0].lit]) {
			h.main.clear()
		}
		return
	}
	for i := range h.open {
		g := &h.open[i]
		if h.found != nil || ctx.Err() != nil || h.work.Conflicts >= end {
			return
		}
		if h.refuted[g.lit] || budget > kFirst && h.enumerate(ctx, g, budget*kExhaust) {
			continue
		}
		switch status, _ := h.main.solve(ctx, min(budget, end-h.work.Conflicts), g.lit); status {
		case cadical.Sat:
			h.found = &Result{Status: status, Ones: h.main.model(), Goal: g.index}
		case cadical.Unsat:
			h.refute(g.lit)
		}
	}
}

// foundAny records inputs that satisfy some open goal.
func (h *hunt) foundAny(ones []circuit.Lit) {
	s := h.graph.Compile(h.literals()...)
	for _, x := range ones {
		if i, ok := slices.BinarySearch(s.Inputs, x); ok {
			s.Input(i)[0] = 1
		}
	}
	s.Run()
	// If none holds, the caller's check of the model says so.
	h.found = &Result{Status: cadical.Sat, Ones: ones, Goal: h.open[0].index}
	for i, g := range slices.Backward(h.open) {
		if s.Find(i, circuit.True) == 0 {
			h.found.Goal = g.index
		}
	}
}

func (h *hunt) fuzz(ctx context.Context, budget int) {
	if h.fuzzer == nil {
		h.fuzzer, h.fuzzed = newFuzzer(h.graph, h.literals()), slices.Clone(h.open)
	}
	for ; budget > 0 && ctx.Err() == nil; budget -= h.fuzzer.cost() {
		if goal, pattern := h.fuzzer.run(); goal >= 0 {
			trace("fuzzed after", h.fuzzer.runs)
			h.found = &Result{Status: cadical.Sat, Ones: h.fuzzer.Ones(pattern), Goal: h.fuzzed[goal].index}
			return
		}
	}
	trace("fuzz runs", h.fuzzer.runs, "unseen", len(h.fuzzer.unseen), "of", len(h.fuzzer.cone), "inputs", len(h.fuzzer.Inputs))
}

// enumerate reports whether it has decided g.
func (h *hunt) enumerate(ctx context.Context, g *goal, budget int) bool {
	if !g.planned {
		g.planned, g.enumeration = true, h.planEnumeration(ctx, g.lit)
		if g.enumeration != nil {
			trace("enumeration", len(g.enumeration.Inputs), g.enumeration.Gates(), g.enumeration.cost())
		}
	}
	e := g.enumeration
	if e == nil || e.cost() > budget {
		return false
	}
	g.enumeration = nil
	status, inputs := e.run(ctx)
	if status == cadical.Unsat {
		h.refute(g.lit)
		return true
	}
	if status == cadical.Sat {
		h.main.plan(inputs...)
		if status, _ = h.main.solve(ctx, budget, append(inputs, g.lit)...); status == cadical.Sat {
			h.found = &Result{Status: status, Ones: h.main.model(), Goal: g.index}
		}
	}
	return h.found != nil
}
