package engine

import (
	"context"
	"fmt"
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
	result, err := asked.search(ctx)
	if options.Contracts == nil || result.Verdict != Failed {
		return result, err
	}
	// Running each loop's first iteration by itself proves more, at a price that most proofs need not pay.
	if !options.Contracts.Lenient && slices.ContainsFunc(result.Failures, func(f Failure) bool { return len(f.Loops) > 0 || f.Kind == check.Invariant }) {
		peeled := *options.Contracts
		peeled.peeled, asked.options.Contracts = true, &peeled
		result, err = asked.search(ctx)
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

// concludeAttempt ends an attempt at induction unless it has proved every check. What a failed
// step shows may never happen, so it is no counterexample.
func (m *machine) concludeAttempt() {
	if m.culprit == nil && len(m.violations) > 0 {
		if m.settle(m.strategy.effort); m.culprit == nil && len(m.violations) > 0 {
			m.solverFailed(errUndecided, Gap{})
		}
	}
	if m.culprit != nil {
		abandon("the inductive step fails")
	}
	t := m.terms
	for _, c := range m.covers {
		if m.canHold(c.satisfied, "deciding a cover") && !m.canHold(t.And(c.satisfied, t.Not(m.proof.abstracted)), "deciding a cover") {
			abandon("only unrolling can show that a cover is satisfied")
		}
	}
}

// concludeProof says how a proof was reached, and whether it is vacuous. A loop that is cut, and that
// nothing can leave, runs for ever: that is as good a way to meet the assumptions as finishing.
func (m *machine) concludeProof(result *Result) {
	const deciding = "deciding whether the assumptions can be met"
	p := m.proof
	result.Inductions, result.Trusted = p.inductions, p.trusted
	for _, clause := range p.obliged {
		result.Obligations = append(result.Obligations, *obligationOf(clause))
	}
	if p.abstracted != term.False {
		m.returns = nil // no real execution is known that could describe the result
	}
	if len(result.Gaps) != 1 || result.Gaps[0].Cause != Vacuous {
		return
	}
	if slices.ContainsFunc(p.endless, func(l endless) bool { return m.canHold(l.repeats, deciding) && !m.canHold(l.leaves, deciding) }) {
		result.Gaps = nil
	} else if p.admitted != term.None && !m.canHold(p.admitted, deciding) {
		result.Gaps[0].Detail, result.Gaps[0].Stack = "the precondition is contradictory: no call can meet it", m.frames([]place{{m.start, 0}})
	}
}

// diagnosisTime bounds the search for a real execution behind a failure.
const diagnosisTime = 3 * time.Second

// diagnose says what each failure shows. One that went through an arbitrary iteration, or a callee's
// contract, is replaced by a real execution that fails, if unrolling and calling can find one.
func (asked test) diagnose(ctx context.Context, failures []Failure) {
	ctx, cancel := context.WithTimeout(ctx, diagnosisTime)
	defer cancel()
	real := *asked.options.Contracts
	real.unfolded, real.Loops = true, min(2*real.Loops, LoopsChecked)
	asked.options.Contracts = &real
	searched, complete := 0, false
	for rounds := 2; rounds <= 512 && !complete && slices.ContainsFunc(failures, Failure.isAbstract); rounds *= 4 {
		result, err := asked.upTo(ctx, uint64(rounds))
		if err != nil || result.wasCutShort() {
			break
		}
		for _, found := range result.Failures {
			alike := func(f Failure) bool {
				return !asked.options.AllFailures || f.Kind == found.Kind && f.Stack[0] == found.Stack[0]
			}
			if i := slices.IndexFunc(failures, alike); i >= 0 && !found.isAbstract() {
				failures[i] = found
			}
		}
		searched = rounds
		complete = result.Verdict == Verified || !slices.ContainsFunc(result.Gaps, func(g Gap) bool { return g.Cause == UnwindReached }) && !asked.options.AllFailures
		if result.Verdict == Verified {
			searched = -1
		}
	}
	for i := range failures {
		failures[i].conclude(searched)
	}
}

func (f Failure) isAbstract() bool { return len(f.Loops)+len(f.Callees) > 0 }

// conclude takes how many iterations of each loop are known not to fail so, or -1 for any number.
func (f *Failure) conclude(searched int) {
	evidence := "no real execution was found that fails so"
	if searched < 0 {
		evidence = "no real execution fails"
	} else if searched > 0 {
		evidence = fmt.Sprintf("no real execution with up to %d iterations of a loop fails so", searched)
	}
	switch {
	case len(f.Loops) > 0:
		at := f.Loops[len(f.Loops)-1]
		f.Finding, f.Evidence = WeakInvariant, fmt.Sprintf("the invariant at line %d allows this iteration, but %s", at.Line, evidence)
	case len(f.Callees) > 0:
		f.Finding, f.Evidence = WeakContract, fmt.Sprintf("the contract of `%s` allows this, but %s", f.Callees[len(f.Callees)-1], evidence)
	case f.Kind == check.Invariant || f.Kind == check.Decreases:
		f.Finding = FalseInvariant
	default:
		f.Finding = BrokenContract
	}
}
