package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"cupel/internal/crash"
	"cupel/internal/ir"
	"cupel/internal/link"
	"cupel/internal/term"
)

var unreplayed = Gap{Cause: InternalError, Detail: "a counterexample did not replay"}

func verifyBy(ctx context.Context, program *link.Program, entry *ir.Symbol, options Options, how strategy) (result Result, err error) {
	m, err := newMachine(ctx, program, entry, options, how)
	if err != nil {
		return result, err
	}
	defer m.solver.Close()
	m.ends = term.False
	started := time.Now()
	stopped := m.guarded(func() { m.explore(&term.Model{}) })
	if stopped.gap == nil && stopped.input == nil && !m.hasEnoughCulprits() {
		stopped = m.guarded(func() { m.lookForCulprits(how.effort) })
	}
	if stopped.gap == nil && stopped.input == nil {
		stopped = m.guarded(func() { m.conclude(&result) })
	} else if stopped.input == nil && !errors.Is(context.Cause(ctx), context.Canceled) {
		// What was found before a limit was reached is still worth showing.
		m.ctx = context.WithoutCancel(ctx)
		m.guarded(func() { m.reportCulprits(&result) })
	}
	if stopped.gap == &unreplayed && !how.followsFailures && how.attempt == nil {
		// An edge that was taken to fail may have exited, or met something unmodelled, first.
		how.followsFailures, how.summarises, how.firstFork, how.firstThread = true, alwaysSummarises, nil, nil
		return verifyBy(ctx, program, entry, options, how)
	}
	if stopped.gap != nil {
		result.Gaps = append(result.Gaps, *stopped.gap)
	}
	if len(result.Failures) > 0 {
		result.Verdict = Failed
	} else if len(result.Gaps) == 0 && stopped.input == nil {
		result.Verdict = Verified
	}
	solving := m.solver.Stats()
	result.Stats = m.stats
	result.Stats.Strategy, result.Stats.Terms = how.name, m.terms.Len()
	result.Stats.Solving, result.Stats.Queries, result.Stats.SolverCalls = solving.Time, solving.Queries, solving.SATCalls
	result.Stats.Executing = time.Since(started) - solving.Time - m.stats.Replaying
	if stopped.input == nil {
		m.finishWatching(&result)
	}
	return result, stopped.input
}

// guarded runs a phase, and says why it stopped early, if it did.
func (m *machine) guarded(phase func()) (stopped halt) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case halt:
			stopped = p
		default:
			stopped.gap = &Gap{Cause: InternalError, Detail: fmt.Sprint(crash.Of(p).Value)}
		}
	}()
	phase()
	return stopped
}

// conclude reports the counterexamples, and decides the gaps, the covers and vacuity.
func (m *machine) conclude(result *Result) {
	if m.strategy.attempt != nil {
		m.concludeAttempt()
	}
	if m.reportCulprits(result); m.hasEnoughCulprits() {
		return
	}
	for _, g := range m.gaps {
		if m.canHold(g.reached, "deciding whether unmodelled code is reached") {
			result.Gaps = append(result.Gaps, Gap{g.cause, g.detail, m.frames(g.stack)})
		}
	}
	for _, c := range m.covers {
		result.Covers = append(result.Covers, Cover{c.label, m.frames([]place{c.at})[0], m.canHold(c.satisfied, "deciding a cover")})
	}
	if len(result.Failures)+len(result.Gaps) == 0 && !m.canHold(m.ends, decidingVacuity) {
		result.Gaps = []Gap{{Cause: Vacuous, Detail: "no execution meets the assumptions and finishes"}}
	}
	if m.proof != nil {
		m.concludeProof(result)
	}
	m.showResult(result)
}
