package engine

import (
	"slices"

	"cupel/internal/path"
	"cupel/internal/term"
	"cupel/internal/value"
)

// A proof or a summary needs to run a clause, a body or an iteration to its end in the middle of an instruction.
// These do so with the usual scheduler, by having a state wait for ever where they are to stop.

// copyOf returns a state with the running state's executions.
func (m *machine) copyOf(s *state) *state {
	twin := *s
	twin.path, twin.regs, twin.heap = m.facts.Path(), s.call.code.copyRegisters(s.regs), m.memory.Fork(&s.heap)
	return &twin
}

// runUpTo runs the running state, and those that come of it, until all have ended or have reached
// limit or beyond in its call. It returns those, the latest first.
func (m *machine) runUpTo(s *state, limit int32) []*state {
	a, fence := s.call, &state{frame: frame{pc: limit}}
	waiting, ready := a.waiting, a.ready
	a.waiting, a.ready, m.top = []*state{fence}, nil, a
	for m.run(s); m.top != a || len(a.ready) > 0 || a.waiting[len(a.waiting)-1].pc < limit; {
		if next := m.nextOfTop(); next != nil {
			m.resume(next)
			m.run(next)
		}
	}
	arrived := slices.DeleteFunc(a.waiting, func(w *state) bool { return w == fence })
	a.waiting, a.ready = waiting, ready
	return arrived
}

// mergeAt takes the states that are at pc out of a list, and merges them. It returns nil if there is none.
func (m *machine) mergeAt(states []*state, pc int32) (merged *state, others []*state) {
	var there []*state
	for _, s := range slices.Backward(states) {
		if s.pc == pc {
			there = append(there, s)
		} else {
			others = append(others, s)
		}
	}
	if there == nil {
		return nil, others
	}
	return m.mergeAll(there), others
}

// runCall runs a function on the running state, and leaves that in the function, about to return.
// If no execution gets there, it ends the state and returns false.
func (m *machine) runCall(s *state, callee *code, args []value.Value) bool {
	if s.ended {
		return false
	}
	inner, regs := *s, callee.newRegisters()
	copy(regs, args)
	m.running = &inner
	m.enter(&inner, callee, regs)
	leave := int32(len(callee.instrs) - 1)
	returning, unwinding := m.mergeAt(m.runUpTo(&inner, leave-1), leave)
	for _, u := range unwinding {
		m.resume(u)
		m.failAtThrow(u.regs[callee.thrown], "leaves a function that has a contract")
	}
	if returning == nil {
		m.running, m.top, s.ended = s, s.call, true
		return false
	}
	*s = *returning
	m.resume(s)
	return true
}

// results returns what a state that runCall has left is about to return.
func (s *state) results() (values []value.Value) {
	for _, r := range s.call.code.results {
		values = append(values, s.regs[r])
	}
	return values
}

// returnFrom finishes what runCall started, but leaves the call's stack blocks live and returns them.
func (m *machine) returnFrom(s *state) *local {
	a, locals := s.call, s.locals
	a.code.release(s.regs)
	s.call, s.frame, s.exits, m.top = a.caller, a.resume, a.exits, a.caller
	return locals
}

func (m *machine) endAll(s *state, locals *local) {
	own := s.locals
	s.locals = locals
	m.endLocals(s, 0)
	s.locals = own
}

// callNow runs a function to its end. Unless the state ends, it is in the function when finally is called.
func (m *machine) callNow(s *state, callee *code, args []value.Value, finally func(results []value.Value)) {
	if m.runCall(s, callee, args) {
		finally(s.results())
		m.endAll(s, m.returnFrom(s))
	}
}

// nesting makes a primitive that may run others.
func nesting(run func(m *machine, c *primitiveCall)) primitive {
	return primitive{run: func(m *machine, shared *primitiveCall) {
		own := *shared
		own.args = slices.Clone(own.args)
		run(m, &own)
		shared.unwinds = false
	}}
}

// metSince returns the conditions that the running state has met since an earlier point of its path.
func (m *machine) metSince(earlier *path.Path) term.T {
	all := term.True
	for _, cond := range m.facts.Path().Conjuncts(earlier) {
		all = m.terms.And(all, cond)
	}
	return all
}

// circuit is a loop's instructions, from its head to its latch.
type circuit struct{ head, latch int32 }

// fence makes every edge out of a loop one at which a state looks whether it has to wait.
func (c *code) fence(l circuit) {
	for pc := l.head; pc < l.latch; pc++ {
		for i := range c.instrs[pc].edges {
			out := &c.instrs[pc].edges[i]
			out.joins = out.joins || out.to >= l.latch
		}
	}
}

// goRound runs the running state to the end of an iteration. It returns the executions that would go
// round again, at the head but with nothing of it run, and the states that have left the loop.
func (m *machine) goRound(s *state, l circuit) (again *state, left []*state) {
	if s.ended {
		return nil, nil
	}
	if again, left = m.mergeAt(m.runUpTo(s, l.latch), l.latch); again != nil {
		m.follow(again, &again.call.code.instrs[l.latch].edges[0])
		m.resume(again)
	}
	return again, left
}

// supposing runs a phase whose checks are taken to pass, and of which only terms remain.
func (m *machine) supposing(phase func()) {
	p, before, choices, first := m.proof, m.ledger, len(m.choices), m.memory.NextBlock()
	m.gaps, m.covers = nil, nil
	supposed, covered := p.supposed, p.coverage
	p.supposed = true
	firstTerm := m.terms.Len()
	phase()
	p.arbitrary = append(p.arbitrary, [2]int{firstTerm, m.terms.Len()})
	p.supposed, p.coverage, m.ledger, m.choices = supposed, covered, before, m.choices[:choices]
	for block := first; block < m.memory.NextBlock(); block++ {
		if m.isNewer(block, first) {
			m.memory.Block(block).Made = term.False // so that no replay takes it for its own
		}
	}
}
