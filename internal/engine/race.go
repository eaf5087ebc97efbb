package engine

import (
	"context"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"cupel/internal/crash"
	"cupel/internal/ir"
	"cupel/internal/link"
	"cupel/internal/timeshare"
)

// How long merging runs alone. Most tests end sooner, and without a spare core a rival costs time.
const (
	headStart       = 4 * time.Millisecond
	sharedHeadStart = 150 * time.Millisecond
)

// leastChance is how long one strategy gets to decide a test that the other could not.
const leastChance = 2 * time.Second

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
	leader, follower := merging, forking
	if options.Cores > 1 {
		delay = headStart
	}
	if options.Cores == 2 {
		follower.seat, leader.spareSeat = timeshare.Pair()
	}
	run := func(how strategy, cores int) {
		options := options
		options.Cores = cores
		how.seat.Take(racing)
		defer how.seat.Leave()
		var o outcome
		o.err = crash.Guard(func() (err error) {
			o.Result, err = verifyBy(racing, program, entry, options, how)
			return err
		})
		outcomes <- o
	}
	// Until the first fork, both strategies do the same.
	rival := time.AfterFunc(math.MaxInt64, func() { run(follower, options.Cores-2) })
	var differ atomic.Bool
	leader.firstFork = func() {
		differ.Store(true)
		rival.Reset(delay)
	}
	leader.firstThread = func() {
		if rival.Stop() {
			differ.Store(false)
			rival.Reset(math.MaxInt64)
		}
	}
	go run(leader, options.Cores)

	started := time.Now()
	first := <-outcomes
	if differ.Load() && first.mayBeItsStrategys() {
		// Or the verdict would depend on which came first.
		if rival.Stop() {
			rival.Reset(0)
		}
		select {
		case second := <-outcomes:
			if second.Verdict == Verified || second.Verdict == Failed && (first.Verdict != Failed || !second.mayBeItsStrategys()) {
				first = second
			}
			return first.Result, first.err
		case <-time.After(max(leastChance, 4*time.Since(started))):
		}
	}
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

// mayBeItsStrategys reports whether the other strategy could have another verdict. Some operations are
// modelled, or are exact, only for constants, and merging makes constants symbolic.
func (r Result) mayBeItsStrategys() bool {
	if r.Verdict == Failed {
		return !slices.ContainsFunc(r.Failures, func(f Failure) bool { return len(f.Approximations) == 0 })
	}
	return slices.ContainsFunc(r.Gaps, func(g Gap) bool { return g.Cause == Unmodelled || g.Cause == InternalError })
}

func (r Result) wasCutShort() bool {
	return slices.ContainsFunc(r.Gaps, func(g Gap) bool { return g.Cause == OutOfTime || g.Cause == OutOfMemory || g.Cause == Interrupted })
}
