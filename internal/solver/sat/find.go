package sat

import (
	"cmp"
	"context"
	"slices"

	"cupel/internal/solver/bdd"
	"cupel/internal/solver/cadical"
	"cupel/internal/solver/circuit"
)

type goal struct {
	index       int
	asked       circuit.Lit
	lit         circuit.Lit // with the hunt's fact, and swept
	plain       circuit.Lit // before sweeping, and without what a follower takes as refuted
	planned     bool
	enumeration *enumeration
	// These are shared with a partner, if there is one.
	wanted context.Context
	settle context.CancelCauseFunc
}

// within returns the context in which to work on a goal.
func (g *goal) within(hunt context.Context) context.Context { return cmp.Or(g.wanted, hunt) }

// role is a hunt's part in a partnership.
type role uint8

const (
	alone role = iota
	leader
	follower
)

// hunt is one search among goals. It refutes them in order, as each is often a step towards the
// next, and looks further ahead whenever the first resists.
type hunt struct {
	*Prover
	role   role
	fact   circuit.Lit
	open   []*goal
	lemmas []circuit.Lit // the refuted goals that were not easy
	found  *Result

	prepared bool

	end      int // in Work.Conflicts
	spent    int // in search, beyond what is easy for each call
	patience int // for the first open goal
	turns    int // counts goals, to take turns at looking ahead
	fuzzer   *fuzzer
	fuzzed   []*goal
	fuzzing  int // spent
	sweepAt  int // when spent reaches this
	pauseAt  int // likewise, for the interlude
	sweeper  sweepMemory
	diagrams *bdd.Search
	undrawn  []*goal
}

// The schedule, in conflicts.
const (
	easy          = 40
	firstPatience = 300
	partnerAfter  = 60
	partnerWorth  = 10_000 // the least that a hunt must have left
	firstSweep    = 2000
	// A sweep gets this fraction of what has been spent, and the next is due at this multiple.
	sweepShare, sweepPeriod = 4, 3
	// Each interlude is due at this multiple of the last.
	firstPause, pausePeriod = 300, 4
	// A leader looks ahead with this fraction of the usual effort.
	leadersPart = 4
)

// FindAny looks for inputs under which some goal holds, within about limit conflicts. The fact is
// taken to hold from now on.
func (p *Prover) FindAny(ctx context.Context, goals []circuit.Lit, fact circuit.Lit, limit int) Result {
	h := p.newHunt(goals, fact, limit)
	if h.prune(); len(h.open) > 0 {
		h.fuzz(ctx)
	}
	if len(h.open) > 0 && h.found == nil {
		p.dropStaleInstance(len(h.fuzzer.cone))
		h.prepare()
		h.advance(ctx, partnerAfter)
		h.finish(ctx)
	}
	switch {
	case h.found != nil:
		return p.remember(*h.found)
	case len(h.open) == 0:
		return Result{Status: cadical.Unsat}
	default:
		return Result{Goal: h.open[0].index}
	}
}

func (p *Prover) newHunt(goals []circuit.Lit, fact circuit.Lit, limit int) *hunt {
	h := &hunt{Prover: p, fact: fact, end: p.work.Conflicts + limit, patience: firstPatience, sweepAt: firstSweep, pauseAt: firstPause}
	for i, x := range goals {
		lit := p.graph.And(x, fact)
		h.open = append(h.open, &goal{index: i, asked: x, lit: lit, plain: lit})
	}
	return h
}

func (h *hunt) isOver(ctx context.Context) bool {
	return h.found != nil || len(h.open) == 0 || h.work.Conflicts >= h.end || ctx.Err() != nil
}

func (h *hunt) isRefuted(g *goal) bool {
	if g.lit == circuit.False || h.refuted[g.lit] {
		h.refuted[g.asked] = true
	}
	return h.refuted[g.asked]
}

func (h *hunt) prune() { h.open = slices.DeleteFunc(h.open, h.isRefuted) }

func (h *hunt) literals() []circuit.Lit {
	lits := make([]circuit.Lit, len(h.open))
	for i, g := range h.open {
		lits[i] = g.lit
	}
	return lits
}

// prepare tells the main instance what the hunt is about.
func (h *hunt) prepare() {
	h.prepared = true
	h.main.plan(slices.Concat(h.literals(), h.lemmas, []circuit.Lit{h.fact})...)
	h.main.assert(h.fact)
	for _, x := range h.lemmas {
		h.main.assert(x.Not())
	}
}

// advance works until the hunt is over, or spent has reached until.
func (h *hunt) advance(ctx context.Context, until int) {
	for !h.isOver(ctx) && h.spent < until {
		first := h.open[0]
		switch {
		case h.isSettled(first):
			h.refute(first)
			h.open = h.open[1:]
		case h.search(ctx, first, h.patience) || h.enumerate(first.within(ctx), first) || h.isSettled(first):
		default:
			h.lookAhead(ctx)
			h.patience *= 2
		}
		h.fuzz(ctx)
		h.draw(ctx)
		if h.spent >= h.pauseAt && h.Interlude != nil && !h.isOver(ctx) {
			h.pause()
		}
		if h.spent >= h.sweepAt && !h.isOver(ctx) {
			h.sweep(ctx, min(h.spent/sweepShare, h.end-h.work.Conflicts))
			h.sweepAt = sweepPeriod * h.spent
		}
	}
	h.prune()
}

func (h *hunt) pause() {
	const usualGates = 8000 // beyond which a conflict takes longer in proportion
	refuted := h.Interlude(h.open[0].index, h.spent*max(1, len(h.fuzzer.cone)/usualGates))
	for _, g := range h.open {
		if _, found := slices.BinarySearch(refuted, g.index); found {
			h.refute(g)
		}
	}
	h.pauseAt = pausePeriod * h.spent
}

func (h *hunt) solve(ctx context.Context, limit int, xs ...circuit.Lit) (cadical.Status, int) {
	h.Own.Offer(ctx)
	status, conflicts := h.main.solve(ctx, min(limit, h.end-h.work.Conflicts), xs...)
	h.spent += max(0, conflicts-easy)
	return status, conflicts
}

// search reports whether it has decided g.
func (h *hunt) search(ctx context.Context, g *goal, limit int) bool {
	status, conflicts := h.solve(g.within(ctx), limit, g.lit)
	switch status {
	case cadical.Sat:
		h.found = &Result{Status: status, Ones: h.main.model(), Goal: g.index}
	case cadical.Unsat:
		if h.refute(g); conflicts > easy {
			h.lemmas = append(h.lemmas, g.lit)
		}
	}
	return status != cadical.Unknown
}

func (h *hunt) refute(g *goal) {
	h.refuted[g.asked], h.refuted[g.lit] = true, true
	if h.prepared {
		h.main.assert(g.lit.Not())
	}
	if g.settle != nil {
		g.settle(errSettled)
	}
}

// lookAhead asks about the later goals: all at once, which is best at finding a deep bug, and then
// in turn, so that no hard one can hide an easy one.
func (h *hunt) lookAhead(ctx context.Context) {
	const leastTurn = 20
	if len(h.open) == 1 {
		return
	}
	effort := h.patience / 2
	if h.role == leader {
		effort /= leadersPart
	}
	some := h.graph.Any(h.literals()[1:])
	h.main.plan(some)
	switch status, _ := h.solve(ctx, effort, some); status {
	case cadical.Sat:
		h.foundAny(h.main.model())
	case cadical.Unsat:
		for _, g := range h.open[1:] {
			h.refute(g)
		}
	}
	later, end := h.open[1:], h.work.Conflicts+effort/2
	for turn := 0; turn < len(later) && h.work.Conflicts < end && !h.isOver(ctx); turn++ {
		h.turns++
		if g := later[h.turns%len(later)]; !h.isSettled(g) {
			h.search(ctx, g, max(leastTurn, effort/2/len(later)))
		}
	}
	h.prune()
}

// foundAny records inputs that satisfy some open goal.
func (h *hunt) foundAny(ones []circuit.Lit) {
	s := h.graph.Compile(h.literals()...)
	s.Assign(0, ones)
	s.Run()
	// If none holds, the caller's check of the model says so.
	h.found = &Result{Status: cadical.Sat, Ones: ones, Goal: h.open[0].index}
	for i, g := range slices.Backward(h.open) {
		if s.Find(i, circuit.True) == 0 {
			h.found.Goal = g.index
		}
	}
}
