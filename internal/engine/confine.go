package engine

import (
	"slices"
	"strings"

	"cupel/internal/term"
)

// A test nearly always makes an input and at once assumes its range. If nothing has yet been asked
// about that input, the range can be the variable's own, and then every term made from it is narrow.

// freshInputs are the inputs that only assumptions have constrained since they were made.
type freshInputs struct {
	path  term.T // after the last of those assumptions
	first int    // the earliest that may be one, in the machine's choices
	vars  map[term.T]bool
}

// observeInputs is called when a question is posed that executions outside a later assumption count for.
func (m *machine) observeInputs() {
	m.fresh.first = len(m.choices)
	clear(m.fresh.vars)
}

// assumeOfInputs is assume, for what a test says of its inputs.
func (m *machine) assumeOfInputs(cond term.T) {
	t, s, before, fresh := m.terms, m.running, m.facts.Path(), &m.fresh
	// What a model assumes of its own results can always be met.
	if by := s.call.code.source.Symbol; m.strategy.attempt != nil && (!by.Module.Library || strings.Contains(by.Name, "assume")) {
		m.proof.blocked = t.Or(m.proof.blocked, t.And(before.Term(), t.Not(cond)))
	}
	// A proof by induction or by contract, and a search of schedules, use an input again elsewhere.
	if m.replay != nil || m.proof != nil || m.variables != nil {
		m.assume(cond)
		return
	}
	if fresh.path != before.Term() {
		fresh.vars = map[term.T]bool{}
	}
	// No other state has an execution that made a choice on this very path.
	for _, c := range m.choices[fresh.first:] {
		if c.guard == before.Term() && c.term != term.None && t.Op(c.term) == term.Var && t.Width(c.term) > 1 && t.Width(c.term) <= 64 {
			fresh.vars[c.term] = true
		}
	}
	witness := s.witness
	m.assume(cond)
	fresh.first, fresh.path = len(m.choices), m.facts.Path().Term()
	if m.facts.Path() == before {
		return
	}
	moved := false
	for x, r := range m.facts.Path().Learnt() {
		if fresh.vars[x] && r.Contains(r.Min, t.Width(x)) {
			moved = moved || r.Min != 0 || s.hint.Seed != 0
			t.Restrict(x, r)
		}
	}
	if moved {
		// The witness may now meet the assumption, with the variables' new defaults.
		m.evaluators = slices.DeleteFunc(m.evaluators, func(e *term.Evaluator) bool { return e.Model() == witness || e.Model() == s.hint })
		if s.witness = nil; witness != nil && m.evaluator(witness).Holds(fresh.path) {
			s.witness = witness
		}
	}
}
