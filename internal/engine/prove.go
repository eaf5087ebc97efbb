package engine

import (
	"context"
	"slices"
	"sync"
	"time"

	"cupel/internal/check"
	"cupel/internal/crash"
	"cupel/internal/ir"
	"cupel/internal/link"
	"cupel/internal/term"
)

// test is what a search is asked.
type test struct {
	program *link.Program
	entry   *ir.Symbol
	options Options
}

// Verify runs one test. An error means that the program, not its behaviour, is at fault.
// When ctx ends, the result is inconclusive and says what was being done.
//
// Once some loop has been unrolled for a while without ending, induction is tried beside the
// search for faults. It can only ever say that the test is verified.
func Verify(ctx context.Context, program *link.Program, entry *ir.Symbol, options Options) (Result, error) {
	asked := test{program, entry, options}
	if isForced(inductionName) {
		return asked.byInduction(ctx, eagerAttempts, firstEffort), nil
	}
	if options.Contracts == nil {
		return asked.search(ctx)
	}
	return asked.byContracts(ctx)
}

func (asked test) byContracts(ctx context.Context) (Result, error) {
	whole, options := asked, asked.options
	if options.Contracts.Modular && !options.GoesOn {
		// A contract says what a callee may free, and not what it must.
		asked.options.Disabled = options.Disabled.With(check.Leak)
	}
	result, err := asked.search(ctx)
	// Running each loop's first iteration by itself proves more, at a price that most proofs need not pay.
	if !options.Contracts.Lenient && slices.ContainsFunc(result.Failures, func(f Failure) bool { return len(f.Loops) > 0 || f.Kind == check.Invariant }) {
		peeled := *options.Contracts
		peeled.peeled, asked.options.Contracts = true, &peeled
		result, err = asked.search(ctx)
	}
	if result.Verdict == Verified && result.glossed && !options.GoesOn {
		if result.Failures = whole.findGlossed(ctx); len(result.Failures) > 0 {
			result.Verdict = Failed
		}
	}
	asked.diagnose(ctx, result.Failures)
	return result, err
}

func (asked test) search(ctx context.Context) (Result, error) {
	program, entry, options := asked.program, asked.entry, asked.options
	racing, stop := context.WithCancel(ctx)
	var helper sync.WaitGroup
	defer helper.Wait()
	defer stop()
	settled, once := make(chan Result, 1), sync.Once{}
	options.onStubborn = func() {
		once.Do(func() {
			helper.Go(func() {
				// If it crashes, unrolling may still find the answer.
				_ = crash.Guard(func() error {
					if result := asked.withoutUnrolling(racing); result.Verdict != Inconclusive {
						settled <- result
						stop()
					}
					return nil
				})
			})
		})
	}
	var result Result
	var err error
	if options.Contracts == nil {
		result, err = race(racing, program, entry, options)
	} else {
		result, err = verifyBy(racing, program, entry, options, merging)
	}
	if once.Do(func() {}); len(settled) > 0 && result.Verdict == Inconclusive {
		result = <-settled
	}
	return result, err
}

// noteIteration calls for help if a loop is stubborn: it has gone round many times, or a few times slowly.
func (m *machine) noteIteration(count uint64, how exits) {
	const many, few, slowly = 512, 16, 200 * time.Millisecond
	if how&concreteExit != 0 {
		count /= many // most loops that count to a constant get there
	}
	if count >= many || count >= few && time.Since(m.started) > slowly {
		m.options.onStubborn()
		m.options.onStubborn = nil
	}
}

const (
	inductionName = "induction"
	firstEffort   = 20_000
)

var (
	attempts = []attempt{{1, 1, 128}, {2, 2, 4}, {4, 20, 1100}, {8, 1, 128}, {24, 1, 128}}
	// eagerAttempts cut even the loops that unrolling would finish.
	eagerAttempts = []attempt{{1, 1, 1}, {2, 1, 1}, {3, 2, 2}}
)

// withoutUnrolling tries induction. Unrolling may never get past the loop, so it also looks for
// faults in the executions that soon leave it.
func (asked test) withoutUnrolling(ctx context.Context) Result {
	asked.options.Cores, asked.options.Watch.Progress = 1, nil
	result := asked.byInduction(ctx, attempts[:1], firstEffort)
	for _, rounds := range []uint64{3, 0, 12, 48} {
		switch {
		case result.Verdict != Inconclusive || ctx.Err() != nil:
		case rounds == 0:
			result = asked.byInduction(ctx, attempts, 30*firstEffort)
		case !asked.options.AllFailures && asked.options.Watch.Own == nil:
			// It must not keep the next attempts waiting.
			briefly, cancel := context.WithTimeout(ctx, time.Duration(rounds)*200*time.Millisecond)
			if bounded, err := asked.upTo(briefly, rounds); err == nil && bounded.Verdict == Failed {
				result = bounded
			}
			cancel()
		}
	}
	return result
}

// upTo searches the executions in which nothing repeats more than so often, but for a loop that counts to a constant.
func (asked test) upTo(ctx context.Context, rounds uint64) (Result, error) {
	const longest = 1024
	options := asked.options
	options.Enabled &^= check.Of(check.Unwinding)
	options.Bound = func(r Repetition) (uint64, bool) {
		own, bounded := uint64(asked.options.Unwind), asked.options.Unwind > 0
		if asked.options.Bound != nil {
			own, bounded = asked.options.Bound(r)
		}
		limit := rounds
		if !r.Symbolic && !r.Recursion {
			limit = min(longest, rounds*rounds*16)
		}
		if bounded {
			limit = min(limit, own)
		}
		return limit, true
	}
	return verifyBy(ctx, asked.program, asked.entry, options, merging)
}

// byInduction makes each attempt with a little effort, and then with more those that were undecided.
func (asked test) byInduction(ctx context.Context, open []attempt, lastEffort int) (result Result) {
	// That an arbitrary iteration gets somewhere does not show that an execution does.
	asked.options.AllFailures, asked.options.Watch.Own = false, nil
	for effort := firstEffort; len(open) > 0 && effort <= lastEffort; effort *= 30 {
		var undecided []attempt
		for _, a := range open {
			how := strategy{name: inductionName, keepsApart: 1, attempt: &a, effort: effort}
			var err error
			if result, err = verifyBy(ctx, asked.program, asked.entry, asked.options, how); err != nil {
				return Result{}
			}
			if result.Verdict == Verified || ctx.Err() != nil {
				return result
			}
			if result.Gaps[0].Cause == SolverFailed {
				undecided = append(undecided, a)
			}
		}
		open = undecided
	}
	return result
}

const decidingVacuity = "deciding whether the assumptions can be met"

// runsForEver reports whether a loop has been cut that nothing can leave, which is as good a way to
// meet the assumptions as finishing.
func (m *machine) runsForEver() bool {
	return slices.ContainsFunc(m.proof.endless, func(l endless) bool {
		return m.canHold(l.repeats, decidingVacuity) && !m.canHold(l.leaves, decidingVacuity)
	})
}

// concludeProof says how a proof was reached, and whether it is vacuous.
func (m *machine) concludeProof(result *Result) {
	p := m.proof
	result.Inductions, result.Trusted = p.inductions, p.trusted
	result.glossed = p.glossed || m.memory.HasAllocated()
	for _, clause := range p.obliged {
		result.Obligations = append(result.Obligations, *obligationOf(clause))
	}
	if p.abstracted != term.False {
		m.returns = nil // no real execution is known that could describe the result
	}
	if len(result.Gaps) != 1 || result.Gaps[0].Cause != Vacuous {
		return
	}
	if m.runsForEver() {
		result.Gaps = nil
	} else if p.admitted != term.None && !m.canHold(p.admitted, decidingVacuity) {
		result.Gaps[0].Detail, result.Gaps[0].Stack = "the precondition is contradictory: no call can meet it", m.frames([]place{{m.start, 0}})
	}
}
