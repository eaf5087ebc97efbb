package engine

import (
	"context"
	"math"
	"slices"
	"time"

	"cupel/internal/crash"
	"cupel/internal/ir"
	"cupel/internal/link"
)

// How long merging runs alone. Most tests end sooner, and without a spare core a rival costs time.
const (
	headStart       = 10 * time.Millisecond
	sharedHeadStart = 150 * time.Millisecond
)

// race runs one test by unrolling.
//
// Nothing seen in a program tells reliably whether merging or forking suits it, and the wrong one
// can be a thousand times slower, so they race. Each is sound and complete by itself.
func race(ctx context.Context, program *link.Program, entry *ir.Symbol, options Options) (Result, error) {
	for _, only := range []strategy{merging, forking} {
		if isForced(only.name) {
			return verifyBy(ctx, program, entry, options, only)
		}
	}
	type outcome struct {
		Result
		err error
	}
	racing, stop := context.WithCancel(ctx)
	defer stop()
	outcomes, delay := make(chan outcome, 2), sharedHeadStart
	if options.Cores > 1 {
		options.Cores, delay = options.Cores/2, headStart
	}
	run := func(how strategy) {
		var o outcome
		o.err = crash.Guard(func() (err error) {
			o.Result, err = verifyBy(racing, program, entry, options, how)
			return err
		})
		outcomes <- o
	}
	// Until the first fork, both strategies do the same.
	rival := time.AfterFunc(math.MaxInt64, func() { run(forking) })
	leader := merging
	leader.firstFork = func() { rival.Reset(delay) }
	leader.firstThread = func() {
		if rival.Stop() {
			rival.Reset(math.MaxInt64)
		}
	}
	go run(leader)

	first := <-outcomes
	if rival.Stop() {
		return first.Result, first.err
	}
	stop()
	if ctx.Err() == nil && options.Solver == "" {
		return first.Result, first.err // the loser has no process to end, and winds down by itself
	}
	second := <-outcomes
	if first.wasCutShort() && (!second.wasCutShort() || second.Verdict == Failed || second.Stats.Strategy == merging.name && first.Verdict != Failed) {
		first = second
	}
	return first.Result, first.err
}

func (r Result) wasCutShort() bool {
	return slices.ContainsFunc(r.Gaps, func(g Gap) bool { return g.Cause == OutOfTime || g.Cause == OutOfMemory || g.Cause == Interrupted })
}
