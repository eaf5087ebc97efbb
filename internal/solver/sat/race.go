package sat

import (
	"context"
	"math"
	"slices"
	"sync"

	"cupel/internal/crash"
	"cupel/internal/solver/cadical"
)

// race finishes the hunt. A spare core runs a rival, which is tuned to find models and has the
// goals' disjunction as a clause, so that it can simplify as the main instance cannot.
func (h *hunt) race(ctx context.Context) {
	if h.cores < 2 || h.isOver(ctx) {
		h.advance(ctx, math.MaxInt)
		return
	}
	rival := newInstance(h.graph, rivalOptions, &Work{})
	defer rival.clear()
	rival.plan(slices.Concat(h.literals(), h.lemmas)...)
	rival.assert(h.literals()...)
	for _, x := range h.lemmas {
		rival.assert(x.Not())
	}
	rival.assertLemmas()
	racing, stop := context.WithCancel(ctx)
	status, limit := cadical.Unknown, h.end-h.work.Conflicts
	var running sync.WaitGroup
	running.Go(func() {
		// If it crashes, the main instance still finishes.
		_ = crash.Guard(func() error {
			if status, _ = rival.search(racing, limit); status != cadical.Unknown {
				stop()
			}
			return nil
		})
	})
	func() {
		defer running.Wait()
		defer stop()
		h.advance(racing, math.MaxInt)
	}()
	switch {
	case h.found != nil || len(h.open) == 0:
	case status == cadical.Sat:
		h.foundAny(rival.model())
	case status == cadical.Unsat:
		for _, g := range h.open {
			h.refute(g)
		}
		h.prune()
	}
}
