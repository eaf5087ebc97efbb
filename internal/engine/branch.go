package engine

import (
	"cupel/internal/term"
)

// decide returns True or False if the running state is known to make cond so, and else cond.
func (m *machine) decide(cond term.T) term.T {
	if m.replay != nil {
		return term.Bool(m.replay.Holds(cond))
	}
	return m.facts.Decide(cond)
}

// assume ends the executions in which cond does not hold.
func (m *machine) assume(cond term.T) {
	if m.turn != nil {
		m.stallUnless(cond)
	}
	s := m.running
	switch cond = m.decide(cond); {
	case cond == term.True:
	case cond == term.False || !m.facts.Assume(cond):
		s.ended = true
	case s.witness != nil && !m.evaluator(s.witness).Holds(cond):
		s.witness = nil
	}
}

// split keeps in the running state the executions in which cond holds, and returns a new state
// for the others. If they all go one way it returns nil, and which way that is.
func (m *machine) split(s *state, cond term.T) (others *state, holds bool) {
	if known := m.decide(cond); known|1 == term.True {
		if m.replay != nil {
			m.facts.Note(cond ^ known ^ term.True)
		}
		return nil, known == term.True
	}
	before := m.facts.Path()
	canFail := m.facts.Assume(cond ^ 1)
	failing := m.facts.Path()
	m.facts.MoveTo(before)
	if !canFail {
		s.ended = !m.facts.Note(cond)
		return nil, true
	}
	if !m.facts.Assume(cond) {
		m.facts.Note(cond ^ 1)
		return nil, false
	}
	if m.stats.Forks++; m.stats.Forks == 1 && m.strategy.firstFork != nil {
		m.strategy.firstFork()
	}
	m.nextPoll -= pollInterval / 16
	others = new(state)
	*others = *s
	others.path, others.regs, others.heap = failing, s.call.code.copyRegisters(s.regs), m.memory.Fork(&s.heap)
	if s.witness != nil && m.evaluator(s.witness).Holds(cond) {
		others.witness = nil
	} else {
		s.witness = nil
	}
	return others, true
}

// branch returns the edge that the running state takes, having sent any other executions down the other.
func (m *machine) branch(s *state, in *instr, cond term.T) *edge {
	// The earlier arm runs first, which saves putting it aside.
	near, far := &in.edges[0], &in.edges[1]
	if far.to < near.to {
		near, far, cond = far, near, cond^1
	}
	if m.avoids(s, far, cond^1) {
		far = near
	} else if m.avoids(s, near, cond) {
		near = far
	}
	if near == far || s.ended {
		return when(!s.ended, near)
	}
	others, holds := m.split(s, cond)
	if near.leaves || far.leaves {
		s.exits |= symbolicExit
	}
	if others != nil {
		others.exits = s.exits
		m.follow(others, far)
		others.call.park(others)
	}
	if !holds {
		near = far
	}
	return when(!s.ended, near)
}

func when(cond bool, out *edge) *edge {
	if cond {
		return out
	}
	return nil
}

// switchOn peels off one destination at a time, so that the paths join again as a chain of ifs does.
func (m *machine) switchOn(s *state, in *instr) *edge {
	t, v := m.terms, m.defined(s.get(in.a))
	if v.IsPlain() {
		return when(!s.ended, &in.edges[in.table[v.Bits]])
	}
	x, succs := m.memory.Term(v), in.edges
	leadsTo := map[int32]term.T{}
	for i := 1; i < len(succs); i++ {
		if _, ok := leadsTo[succs[i].to]; !ok {
			leadsTo[succs[i].to] = term.False
		}
		leadsTo[succs[i].to] = t.Or(leadsTo[succs[i].to], t.Eq(x, m.memory.Term(s.get(in.args[i]))))
	}
	delete(leadsTo, succs[0].to)
	last, anyCase := &succs[0], term.False
	for i := 1; i < len(succs); i++ {
		if cond, ok := leadsTo[succs[i].to]; ok {
			anyCase = t.Or(anyCase, cond)
		}
	}
	exhaustive := m.avoids(s, last, anyCase^1)
	for i := 1; i < len(succs) && !s.ended; i++ {
		out := &succs[i]
		cond, ok := leadsTo[out.to]
		if delete(leadsTo, out.to); !ok || m.avoids(s, out, cond) {
			continue
		}
		if exhaustive && len(leadsTo) == 0 {
			return out
		}
		s.exits |= symbolicExit
		taken, skips := m.split(s, cond^1)
		if taken != nil {
			m.follow(taken, out)
			taken.call.park(taken)
		} else if !skips {
			return out
		}
	}
	return when(!s.ended && !exhaustive, last)
}

// follow moves a state along an edge.
func (m *machine) follow(s *state, out *edge) {
	s.pc = out.to
	consts := s.call.code.consts
	if len(out.moves) == 1 {
		s.regs[out.moves[0].to] = *operand(s.regs, consts, out.moves[0].from)
		return
	}
	// Phis all read before any writes.
	m.moved = m.moved[:0]
	for _, mv := range out.moves {
		m.moved = append(m.moved, *operand(s.regs, consts, mv.from))
	}
	for i, mv := range out.moves {
		s.regs[mv.to] = m.moved[i]
	}
}

// take moves the running state along an edge, and reports whether it goes on running.
func (m *machine) take(s *state, out *edge) bool {
	if s.ended {
		return false
	}
	if s.pc = out.to; len(out.moves) > 0 {
		m.follow(s, out)
	}
	if out.joins && s.call.mustWait(out.to) {
		m.park(s)
		return false
	}
	return true
}
