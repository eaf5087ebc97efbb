package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"cupel/internal/check"
)

// diagnosisTime bounds the search for a real execution behind a failure.
const diagnosisTime = 3 * time.Second

// unfolded is the same test, but with its loops unrolled and its callees run.
func (asked test) unfolded(loops LoopUse) test {
	use := *asked.options.Contracts
	use.unfolded, use.Loops = true, loops
	asked.options.Contracts = &use
	return asked
}

// findGlossed searches short real executions for the faults that no clause can speak of.
func (asked test) findGlossed(ctx context.Context) []Failure {
	ctx, cancel := context.WithTimeout(ctx, diagnosisTime)
	defer cancel()
	asked.options.Watch.Own = nil
	for _, rounds := range []uint64{2, 8} {
		result, err := asked.unfolded(LoopsIgnored).upTo(ctx, rounds)
		if err != nil || result.Verdict != Inconclusive || result.wasCutShort() {
			// Any other fault is a callee's, and for its own proof to show. One without a body may keep what it is given.
			return slices.DeleteFunc(result.Failures, func(f Failure) bool {
				return f.Kind != check.Uninitialised && (f.Kind != check.Leak || len(result.Trusted) > 0)
			})
		}
	}
	return nil
}

// diagnose says what each failure shows. One that went through an arbitrary iteration, or a callee's
// contract, is replaced by a real execution that fails, if unrolling and calling can find one.
func (asked test) diagnose(ctx context.Context, failures []Failure) {
	ctx, cancel := context.WithTimeout(ctx, diagnosisTime)
	defer cancel()
	asked = asked.unfolded(min(2*asked.options.Contracts.Loops, LoopsChecked))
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
