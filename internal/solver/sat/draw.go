package sat

import (
	"cmp"
	"context"
	"slices"

	"cupel/internal/solver/bdd"
	"cupel/internal/solver/cadical"
	"cupel/internal/solver/circuit"
)

// The allowance for diagrams. A conflict takes the time of about 600 of their steps.
const (
	stepsPerConflict = 150
	firstSteps       = 1 << 20 // on a spare core
	leastSteps       = 1 << 15 // that are worth preparing for
)

// draw keeps up the share of the hunt that goes to decision diagrams.
func (h *hunt) draw(ctx context.Context) {
	allowance := stepsPerConflict * h.spent
	if h.role == follower {
		allowance += firstSteps
	}
	if h.role == leader || allowance < leastSteps || h.isOver(ctx) {
		return
	}
	if h.diagrams == nil {
		h.undrawn = slices.SortedFunc(slices.Values(h.open), func(a, b *goal) int { return cmp.Compare(a.index, b.index) })
		var goals []circuit.Lit
		for _, g := range h.undrawn {
			goals = append(goals, g.plain)
		}
		assumed := goals[0]
		if len(goals) > 1 {
			assumed = h.commonAssumptions(goals)
		}
		h.diagrams = bdd.New(h.graph, goals, assumed)
	}
	for ; len(h.undrawn) > 0 && h.found == nil; h.undrawn = h.undrawn[1:] {
		g := h.undrawn[0]
		if h.isSettled(g) {
			continue
		}
		switch ones, canHold, decided := h.diagrams.Decide(g.within(ctx), g.plain, allowance); {
		case canHold:
			h.found = &Result{Status: cadical.Sat, Ones: ones, Goal: g.index}
		case decided:
			h.refute(g)
		case !h.isSettled(g):
			return
		}
		h.work.Drawn++
	}
}
