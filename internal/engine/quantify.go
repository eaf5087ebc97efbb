package engine

import (
	"slices"

	"cupel/internal/ir"
	"cupel/internal/proof/contract"
	"cupel/internal/solver"
	"cupel/internal/term"
	"cupel/internal/value"
)

// quantify runs a quantifier's body once, for an arbitrary value, and keeps it as a term.
func (m *machine) quantify(c *primitiveCall, clause *contract.Clause) {
	t, theory := m.terms, m.proof.theory
	variable, negated := m.choose(always, clause.Func.Regs[clause.Func.Params-1].Bits), term.Bool(clause.Kind == contract.Exists)
	if m.replay != nil {
		m.give(c, m.memory.Of(t.Xor(m.replayQuantifier(c, clause, variable), negated)))
		return
	}
	firstNew := t.Len()
	body := m.bodyAt(c, clause, variable)
	if slices.ContainsFunc(theory.Leaves(body), func(leaf term.T) bool { return leaf.Index() >= firstNew && !t.HasAddress(leaf) }) && !m.options.GoesOn {
		m.leaveGap(always, Unmodelled, "an arbitrary choice inside a quantifier")
	}
	holds, witness := theory.Forall(variable, body)
	m.choices = append(m.choices, choice{guard: m.facts.Path().Term(), term: holds}, choice{guard: m.facts.Path().Term(), term: witness})
	m.give(c, m.memory.Of(t.Xor(holds, negated)))
}

// bodyAt returns what must hold of every value, for one of them. Nothing but obligations is left of running it.
func (m *machine) bodyAt(c *primitiveCall, clause *contract.Clause, variable term.T) term.T {
	body, twin := term.True, m.copyOf(c.state)
	c.path = twin.path
	m.resume(twin)
	m.callNow(twin, m.codeFor(clause.Symbol, clause.Func), append(slices.Clip(c.args), m.memory.Of(variable)), func(results []value.Value) {
		body = m.terms.Xor(m.condition(results[0]), term.Bool(clause.Kind == contract.Exists))
	})
	m.resume(c.state)
	return body
}

// replayQuantifier takes a quantifier's value from the model. The body is run for any fault that it has.
func (m *machine) replayQuantifier(c *primitiveCall, clause *contract.Clause, variable term.T) term.T {
	r, p := m.replay, m.proof
	inputs, probing := len(r.inputs), p.probing
	m.recordBound(clause, variable)
	p.probing = true
	m.bodyAt(c, clause, variable)
	if p.probing, c.ended = probing, r.failure != nil; c.ended {
		return term.False
	}
	r.inputs = r.inputs[:inputs]
	holds, witness := m.choose(always, 1), m.choose(always, m.terms.Width(variable))
	if holds == term.False && !probing && (p.stance == nil || !p.stance.assumed) && clause.Kind == contract.Forall {
		m.recordBound(clause, witness)
		m.showReads(c, clause, witness)
	}
	return holds
}

// showReads lists what a body reads for a value. The search never ran it so, and has no choices for it.
func (m *machine) showReads(c *primitiveCall, clause *contract.Clause, witness term.T) {
	r, choices := m.replay, m.choices
	next, block, searched := r.nextChoice, r.lastBlock, r.searched
	m.choices, r.searched, m.proof.supposed = nil, 0, true
	if !slices.ContainsFunc(clause.Func.Consts, m.namesClause) {
		m.bodyAt(c, clause, witness)
	}
	m.choices, r.nextChoice, r.lastBlock, r.searched, m.proof.supposed = choices, next, block, searched, false
}

func (m *machine) namesClause(k ir.Const) bool { return m.proof.Set.Clause(k.Symbol) != nil }

// findAny is Solver.FindAny, with quantifiers.
func (m *machine) findAny(goals []term.T, effort int) (solver.Answer, int, *term.Model, error) {
	if !m.hasQuantifiers() {
		return m.solver.FindAny(goals, m.running.hint, effort)
	}
	for i, goal := range goals {
		if answer, model, err := m.proof.theory.Satisfy(goal, goals[:i], effort); answer != solver.Unsat {
			return answer, i, model, err
		}
	}
	return solver.Unsat, 0, nil, nil
}

// satisfy decides whether a condition can hold. With quantifiers, it takes it to if it cannot refute it.
func (m *machine) satisfy(cond term.T) (solver.Answer, error) {
	if m.hasQuantifiers() {
		return m.proof.theory.Refute(cond)
	}
	answer, _, err := m.solver.Satisfy([]term.T{cond}, m.running.hint, 0)
	return answer, err
}
