package equivalence

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"cupel/internal/engine"
	"cupel/internal/front/wasm"
)

// Limit runs one function's proof within the user's limits. It may run it twice, or give up waiting for it.
type Limit func(ctx context.Context, proof func(context.Context) Verdict) Verdict

// Validate decides every function that was asked for, side by side.
//
// Each proof first assumes that its callees are right, which for a recursion is an induction on the
// depth of calls. The callees are then proved in turn. A proof that assumed one that turns out not
// to be verified is made again, with that callee in line, until no verdict rests on a false premise.
func (pair *Pair) Validate(ctx context.Context, limit Limit) []Verdict {
	pair.findBareFunctions(ctx, limit)
	verdicts, suspects := map[claim]*Verdict{}, map[*wasm.Function]bool{}
	for open := slices.Clone(pair.asked); len(open) > 0 && ctx.Err() == nil; {
		suspected := maps.Clone(suspects)
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for _, c := range open {
			if verdicts[c] == nil {
				verdicts[c] = new(Verdict)
			}
			v := verdicts[c]
			group.Go(func() error {
				start := time.Now().Add(-v.Elapsed)
				*v = limit(ctx, func(ctx context.Context) Verdict { return pair.decide(ctx, c, suspected) })
				v.Elapsed = time.Since(start)
				return nil
			})
		}
		_ = group.Wait() // no proof returns an error
		open = pair.reopen(verdicts, suspects)
	}
	list := make([]Verdict, len(pair.asked))
	for i, c := range pair.asked {
		if list[i] = inconclusive(engine.Interrupted, ""); ctx.Err() == nil {
			list[i] = *verdicts[c]
		}
		list[i].Name = pair.names[c]
	}
	return list
}

// findBareFunctions notes the recursive functions from which an optimiser has dropped the unused
// instance. Any other callee that it has changed can be lowered in line. Only a body that nothing
// outside the file can call qualifies, and it is still proved in its turn.
func (pair *Pair) findBareFunctions(ctx context.Context, limit Limit) {
	for _, f := range pair.module.Functions {
		if c := (claim{f, pair.bodies[f]}); pair.abi.Instance && c.entry != nil && slices.Contains(f.Callees, f.Index) && pair.names[c] == "" && !pair.isInTable(f) {
			pair.bare.Store(f.Index, true)
			v := limit(ctx, func(ctx context.Context) Verdict {
				return pair.attempt(ctx, c, func(callee *wasm.Function) bool { return callee == f })
			})
			pair.bare.Store(f.Index, v.Verdict == engine.Verified)
		}
	}
}

// reopen returns the claims that are newly assumed, and those whose assumptions have fallen.
func (pair *Pair) reopen(verdicts map[claim]*Verdict, suspects map[*wasm.Function]bool) (open []claim) {
	for f, body := range pair.bodies {
		if v := verdicts[claim{f, body}]; v != nil && v.Verdict != engine.Verified {
			suspects[f] = true
		}
	}
	for c, v := range verdicts {
		for _, f := range v.Assumes {
			next := claim{f, pair.bodies[f]}
			if suspects[f] {
				next = c
			}
			if (next == c && suspects[f] || verdicts[next] == nil) && !slices.Contains(open, next) {
				open = append(open, next)
			}
		}
	}
	return open
}

// decide makes calls events if it can, and else has them all in line. Only a proof has assumptions.
func (pair *Pair) decide(ctx context.Context, c claim, suspects map[*wasm.Function]bool) Verdict {
	v := pair.attempt(ctx, c, func(f *wasm.Function) bool { return !suspects[f] })
	if v.Verdict == engine.Inconclusive && len(v.Assumes) > 0 && ctx.Err() == nil {
		v = pair.attempt(ctx, c, func(*wasm.Function) bool { return false })
	}
	if v.Verdict != engine.Verified {
		v.Assumes = nil
	}
	return v
}
