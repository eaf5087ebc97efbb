package engine

import (
	"slices"

	"cupel/internal/check"
	"cupel/internal/proof/contract"
	"cupel/internal/term"
	"cupel/internal/value"
)

// evaluate runs a clause, which may write nothing, and passes its value to use.
func (m *machine) evaluate(s *state, c closure, st *stance, use func(holds term.T)) {
	p, args := m.proof, make([]value.Value, len(c.args))
	for i, arg := range c.args {
		args[i] = m.settled(arg)
	}
	outer, first := p.stance, m.nextBlock()
	st.start, st.granted, st.first = m.facts.Path(), term.True, first
	p.stance, p.frames = st, append(p.frames, &writeFrame{first: first, gathered: &gathered{}})
	m.callNow(s, m.codeFor(c.Symbol, c.Func), args, func(results []value.Value) {
		holds := m.condition(results[0])
		p.stance = outer
		use(holds)
	})
	p.stance, p.frames = outer, p.frames[:len(p.frames)-1]
}

func (m *machine) suppose(s *state, r *reading, c closure, proved bool) {
	m.evaluate(s, c, &stance{assumed: true, proved: proved, owner: r}, m.assume)
	m.settleRegisters(s)
}

// oblige makes a clause an obligation. When says, after its text, where it does not hold.
func (m *machine) oblige(s *state, r *reading, c closure, kind check.Kind, when string) {
	inputs := 0
	if m.replay != nil {
		inputs = len(m.replay.inputs)
	}
	m.evaluate(s, c, &stance{owner: r}, func(holds term.T) {
		if m.note(c.Clause); m.violatedInPart(holds, kind) {
			m.placeAtClause(c.Clause)
			m.blame(c.Clause, "`%s`"+when)
		} else if m.replay != nil {
			m.replay.inputs = m.replay.inputs[:inputs]
		}
	})
}

// violatedInPart is violated for each conjunct in turn, as each is easier and helps with the next.
func (m *machine) violatedInPart(cond term.T, kind check.Kind) bool {
	if n := m.terms.Node(cond); n.Op == term.And && m.decide(cond) != term.True {
		return m.violatedInPart(n.A, kind) || m.violatedInPart(n.B, kind)
	}
	return m.violated(cond, kind)
}

// placeAtClause moves a failure from the end of a clause to the code that is at fault.
func (m *machine) placeAtClause(clause *contract.Clause) {
	stack := &m.replay.failure.Stack
	if clause.Kind == contract.Requires {
		*stack = (*stack)[min(2, len(*stack)-1):] // the clause's frame, and the Spec's
		return
	}
	if (*stack)[0].Location = clause.At; clause.Kind.OfLoop() {
		*stack = slices.Delete(*stack, 1, 2)
	}
}

// gather evaluates the clauses of a kind that name things.
func (m *machine) gather(s *state, r *reading, kind contract.Kind) *gathered {
	st := &stance{owner: r, gathered: &gathered{}}
	for _, c := range r.deferred {
		if c.Kind == kind {
			m.evaluate(s, c, st, func(term.T) {})
		}
	}
	return st.gathered
}

// note records that a clause is among the test's obligations.
func (m *machine) note(clause *contract.Clause) {
	if p := m.proof; clause != nil && m.replay == nil && !slices.Contains(p.obliged, clause) {
		p.obliged = append(p.obliged, clause)
	}
}

func obligationOf(clause *contract.Clause) *Obligation {
	return &Obligation{clause.Name, clause.Text, Frame{clause.At, clause.Symbol.Module}}
}

// blame names the obligation that a replay has just broken. The format takes its text.
func (m *machine) blame(clause *contract.Clause, format string) {
	m.replay.failure.Obligation = obligationOf(clause)
	m.explain(format, clause.Text)
}

// turnBack starts or ends reading the memory that the function was entered with. The clause's own
// blocks are in both.
func (m *machine) turnBack(s *state, back bool) {
	st := m.proof.stance
	if st == nil || st.owner.contract == nil {
		m.leaveGap(always, Unmodelled, "`old` outside a function's contract")
		return
	}
	if !back {
		if st.depth--; st.depth == 0 {
			s.heap = m.memory.Overlay(&st.present, &s.heap, st.first)
		}
	} else if st.depth++; st.depth == 1 && st.owner.firstBlock != 0 {
		st.present, s.heap = s.heap, m.memory.Overlay(&st.owner.before, &s.heap, st.first)
	} else if st.depth == 1 {
		st.present = m.memory.Fork(&s.heap)
	}
}
