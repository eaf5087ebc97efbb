package sat

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"cupel/internal/solver/cadical"
	"cupel/internal/solver/circuit"
)

// errSettled ends the context of a goal that cannot be the first to hold.
var errSettled = errors.New("the goal is settled")

// finish works until the hunt is over. A spare core runs a partner: a second hunt, on a copy of the
// circuit, which starts from the last goal and takes those before it as refuted. Each tells the other
// of the goals that it settles. The partner also draws the diagrams, and does most of the looking ahead.
func (h *hunt) finish(ctx context.Context) {
	if h.cores < 2 || h.end-h.work.Conflicts < partnerWorth || h.isOver(ctx) {
		h.advance(ctx, math.MaxInt)
		return
	}
	shared, stop := context.WithCancel(ctx)
	for _, g := range h.open {
		g.wanted, g.settle = context.WithCancelCause(shared)
	}
	goals := slices.Clone(h.open)
	partner, excerpt := h.newPartner(ctx)
	defer partner.Close()
	var running sync.WaitGroup
	var crash any
	running.Go(func() {
		defer func() {
			if crash = recover(); crash != nil || partner.found != nil || len(partner.open) == 0 {
				stop()
			}
		}()
		h.Spare.Take(shared)
		defer h.Spare.Leave()
		partner.draw(shared)
		partner.prune()
		partner.prepare()
		partner.advance(shared, math.MaxInt)
	})
	func() {
		defer running.Wait()
		defer stop()
		h.role = leader
		h.advance(shared, math.MaxInt)
	}()
	switch {
	case crash != nil:
		panic(crash)
	case h.found == nil && partner.found != nil:
		h.found = &Result{Status: cadical.Sat, Ones: excerpt.Originals(partner.found.Ones), Goal: goals[partner.found.Goal].index}
	}
	for len(h.open) > 0 && (len(partner.open) == 0 || h.isSettled(h.open[0])) {
		h.refute(h.open[0])
		h.prune()
	}
	h.work.Drawn += partner.work.Drawn
}

func (h *hunt) newPartner(ctx context.Context) (*hunt, *circuit.Excerpt) {
	e := h.graph.Excerpt(ctx, slices.Concat(h.literals(), h.lemmas)...)
	p := &Prover{graph: e.Graph, Own: h.Spare, refuted: map[circuit.Lit]bool{}}
	p.main = newInstance(e.Graph, partnerOptions, &p.work)
	partner := p.newHunt(nil, circuit.True, h.end-h.work.Conflicts)
	partner.role = follower
	noneBefore := circuit.True
	for i, g := range h.open {
		first := e.And(noneBefore, e.Copy(g.lit))
		partner.open = append(partner.open, &goal{index: i, asked: first, lit: first, plain: e.Copy(g.lit), wanted: g.wanted, settle: g.settle})
		noneBefore = e.And(noneBefore, e.Copy(g.lit).Not())
	}
	slices.Reverse(partner.open)
	for _, x := range h.lemmas {
		partner.lemmas = append(partner.lemmas, e.Copy(x))
	}
	return partner, e
}

// isSettled reports whether either hunt has shown that g cannot be the first to hold.
func (h *hunt) isSettled(g *goal) bool {
	return h.isRefuted(g) || g.wanted != nil && errors.Is(context.Cause(g.wanted), errSettled)
}
