package engine

import (
	"context"
	"errors"
	"slices"

	"cupel/internal/check"
	"cupel/internal/path"
	"cupel/internal/solver"
	"cupel/internal/term"
)

// ErrMemory is the cause with which to cancel a test that has used too much memory.
var ErrMemory = errors.New("the memory limit was reached")

// anyFailure stands for a failure whose kind the replay will find.
const anyFailure = check.Assertion

// ledger is what the search has left for the solver to decide.
type ledger struct {
	violations []term.T
	sites      []site // of each violation
	settledAt  int    // the work done when they were last looked at
	culprits   []culprit

	gaps    []pendingGap
	covers  []pendingCover
	ends    term.T   // some execution finishes
	returns []term.T // the paths on which the test describes its result
}

// duty is a check on one path.
type duty struct {
	path  *path.Path
	holds term.T
	site  site
	// inherited says that it is from another summary, for which the solver has had its turn.
	inherited bool
}

func (d duty) violation(t *term.Table) term.T { return t.And(d.path.Term(), t.Not(d.holds)) }

// site is where a check is, as users see it: a check inside a library belongs to each call of it.
type site struct {
	place, userCall place
	kind            check.Kind
}

type pendingGap struct {
	reached term.T
	cause   Cause
	detail  string
	stack   []place
}

type pendingCover struct {
	at        place
	label     string
	satisfied term.T
}

// violated obliges the running state to make cond hold, and goes on with the executions that do.
// Only in a replay does it return true: when this is the failure, which the caller may then explain.
func (m *machine) violated(cond term.T, kind check.Kind) bool {
	s := m.running
	if cond == term.True || s.ended {
		return false
	}
	if m.options.Disabled.Has(kind) {
		if kind.Stops() {
			m.stopUnchecked(m.terms.Not(cond), kind)
		}
		return false
	}
	switch cond = m.decide(cond); {
	case cond == term.True || m.proof != nil && m.excuses(cond, kind):
		return false
	case m.replay != nil:
		m.replay.failure, s.ended = &Failure{Kind: kind, Stack: m.frames(m.stack())}, true
		return true
	}
	m.pose(duty{path: m.facts.Path(), holds: cond, site: site{m.here(), m.userPlace(), kind}})
	if m.options.AllFailures {
		// Each later counterexample must get past this check, or it would replay to this failure.
		m.assume(cond)
		return false
	}
	if s.witness != nil && !m.hasQuantifiers() && m.summarising.depth == 0 {
		if e := m.evaluator(s.witness); !e.Holds(cond) && len(m.memory.Lemmas(e)) == 0 {
			m.accuse(s.witness, m.sites[len(m.sites)-1])
		}
	}
	s.ended = cond == term.False || !m.facts.Note(cond)
	return false
}

func (m *machine) pose(d duty) {
	m.stats.Obligations++
	if m.observeInputs(); m.summarising.depth > 0 {
		m.summarising.duties = append(m.summarising.duties, d)
		return
	}
	m.violations = append(m.violations, d.violation(m.terms))
	m.sites = append(m.sites, d.site)
}

// stopWhere ends some executions early, as ones that met the test's assumptions.
func (m *machine) stopWhere(cond term.T) {
	m.ends = m.terms.Or(m.ends, m.terms.And(m.facts.Path().Term(), cond))
	m.assume(m.terms.Not(cond))
}

func (m *machine) finish(s *state) {
	if s.witness != nil && m.strategy.attempt == nil && !m.hasQuantifiers() && len(m.memory.Lemmas(m.evaluator(s.witness))) == 0 {
		m.ends = term.True
	}
	m.stopWhere(always)
}

// leaveGap gives up on the executions in which cond holds. If there are any, nothing is verified.
func (m *machine) leaveGap(cond term.T, cause Cause, detail string) {
	if m.running.ended {
		return
	}
	if m.replay == nil {
		reached, stack := m.terms.And(m.facts.Path().Term(), cond), m.stack()
		if i := slices.IndexFunc(m.gaps, func(g pendingGap) bool { return g.detail == detail && slices.Equal(g.stack, stack) }); i >= 0 {
			m.gaps[i].reached = m.terms.Or(m.gaps[i].reached, reached)
		} else {
			m.gaps = append(m.gaps, pendingGap{reached, cause, detail, stack})
		}
	}
	m.assume(m.terms.Not(cond))
}

func (m *machine) cover(cond term.T, label string) {
	m.observeInputs()
	if m.replay != nil || m.running.ended {
		return
	}
	// Jump threading and generics make several instructions of one place in the source.
	at := m.userPlace()
	i := slices.IndexFunc(m.covers, func(c pendingCover) bool {
		return c.label == label && (c.at == at || m.frames([]place{c.at})[0] == m.frames([]place{at})[0])
	})
	if i < 0 {
		i, m.covers = len(m.covers), append(m.covers, pendingCover{at, label, term.False})
	}
	m.covers[i].satisfied = m.terms.Or(m.covers[i].satisfied, m.terms.And(m.facts.Path().Term(), cond))
}

// settleIfDue looks for a counterexample each time that the work has grown fourfold, with an effort
// in proportion, so that a bug is found even if the search never ends.
func (m *machine) settleIfDue() {
	const firstDue = 50_000
	work := m.terms.Len() + m.stats.Instructions/16 + 64*m.stats.Forks
	if len(m.violations) == 0 || m.hasQuantifiers() || work < max(4*m.settledAt, firstDue) {
		return
	}
	m.settledAt = work
	m.observeInputs()
	m.lookForCulprits(work / 100)
}

var errUndecided = errors.New("the solver gave no answer")

// canHold decides a condition, however long that takes.
func (m *machine) canHold(cond term.T, doing string) bool {
	if cond|1 == term.True {
		return cond == term.True
	}
	answer, err := m.satisfy(cond)
	if err == nil && answer == solver.Unknown {
		err = errUndecided
	}
	if err != nil {
		m.solverFailed(err, Gap{Detail: doing})
	}
	return answer == solver.Sat
}

func (m *machine) solverFailed(err error, doing Gap) {
	if m.ctx.Err() != nil {
		m.giveUp(doing)
	}
	panic(halt{gap: &Gap{Cause: SolverFailed, Detail: err.Error(), Stack: doing.Stack}})
}

// giveUp ends the search because its context has ended.
func (m *machine) giveUp(doing Gap) {
	doing.Cause = CauseOf(m.ctx)
	doing.Detail += m.scheduleProgress()
	panic(halt{gap: &doing})
}

// CauseOf says why a context has ended.
func CauseOf(ctx context.Context) Cause {
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, context.DeadlineExceeded):
		return OutOfTime
	case errors.Is(cause, ErrMemory):
		return OutOfMemory
	default:
		return Interrupted
	}
}

// evaluator keeps a few, as changing an evaluator's model throws its work away.
func (m *machine) evaluator(model *term.Model) *term.Evaluator {
	const kept = 4
	i := slices.IndexFunc(m.evaluators, func(e *term.Evaluator) bool { return e.Model() == model })
	if i < 0 {
		if len(m.evaluators) < kept {
			m.evaluators = append(m.evaluators, m.terms.NewEvaluator(model))
		}
		i = len(m.evaluators) - 1
	}
	e := m.evaluators[i]
	copy(m.evaluators[1:i+1], m.evaluators[:i])
	m.evaluators[0] = e
	e.Use(model)
	return e
}
