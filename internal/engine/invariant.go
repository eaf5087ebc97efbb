package engine

import (
	"slices"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/proof/contract"
	"cupel/internal/term"
	"cupel/internal/value"
)

// annotated is a loop with clauses, whose calls are the instructions from first up to body.
type annotated struct {
	circuit
	first, body int32
	calls       []int32
}

// arrival collects the states that come round to a loop's clauses.
type arrival struct {
	call   *activation
	pc     int32
	states []*state
}

func (m *machine) loopClauseAt(c *code, pc int32) *contract.Clause {
	if in := &c.instrs[pc]; in.op == ir.Call && in.callee != nil {
		if clause := m.proof.Set.Clause(in.callee.declared); clause != nil && clause.Kind.OfLoop() {
			return clause
		}
	}
	return nil
}

// annotatedAt returns the loop whose clauses start at pc. There is none if it never goes round.
func (m *machine) annotatedAt(c *code, pc int32) (l annotated, ok bool) {
	block, _ := slices.BinarySearch(c.starts, pc+1)
	l.head, l.first = c.starts[block-1], pc
	for at := l.head; at < pc; at++ {
		if m.loopClauseAt(c, at) != nil {
			return l, false
		}
	}
	for at := pc; m.loopClauseAt(c, at) != nil || c.instrs[at].op == opStep || c.instrs[at].op == opProbe; at++ {
		if m.loopClauseAt(c, at) != nil {
			l.calls, l.body = append(l.calls, at), at+1
		}
	}
	l.latch = int32(slices.IndexFunc(c.instrs, func(in instr) bool { return in.op == opLatch && in.edges[0].to == l.head }))
	return l, l.latch >= 0
}

// readLoop returns the loop's clauses as they stand in a state.
func (m *machine) readLoop(s *state, l *annotated) *reading {
	r := &reading{}
	for _, pc := range l.calls {
		c := closure{Clause: m.loopClauseAt(s.call.code, pc)}
		for _, from := range s.call.code.instrs[pc].args {
			c.args = append(c.args, s.get(from))
		}
		r.deferred = append(r.deferred, c)
	}
	return r
}

// meetLoop is what a call of a loop's clause does.
func (m *machine) meetLoop(c *primitiveCall) {
	p, s := m.proof, c.state
	if p.Loops == LoopsIgnored {
		return
	}
	if a := p.arrival; a != nil && a.call == s.call && a.pc == s.pc {
		a.states, s.ended = append(a.states, m.copyOf(s)), true
		return
	}
	l, ok := m.annotatedAt(s.call.code, s.pc)
	if !ok {
		if clause := m.loopClauseAt(s.call.code, s.pc); clause.Kind == contract.Invariant {
			m.oblige(s, &reading{}, closure{clause, c.args}, check.Invariant, onEntry)
		}
		return
	}
	s.call.code.fence(l.circuit)
	entry, first := m.readLoop(s, &l), m.nextBlock()
	frame := writeFrame{first: first, of: entry, own: s.locals}
	if entry.find(contract.LoopAssigns) != nil {
		frame.gathered = m.gather(s, entry, contract.LoopAssigns)
	}
	var left []*state
	if p.peeled && !s.ended {
		left = m.peel(s, &l, frame)
	}
	if m.checkInvariants(s, entry, onEntry); !s.ended && p.Loops == LoopsCut && p.stance == nil {
		left = append(left, m.cutLoop(s, &l, frame)...)
	} else if !s.ended {
		left = append(left, m.unrollChecked(s, &l, frame)...)
	}
	for _, out := range left {
		s.call.park(out)
	}
	m.running, m.top, s.ended = s, s.call, true
}

const onEntry = " on entry to the loop"

// peel runs a loop's first iteration, and returns the states that leave in it. The running state is
// left as it was, with only the executions that go round.
func (m *machine) peel(s *state, l *annotated, frame writeFrame) []*state {
	first := m.copyOf(s)
	m.resume(first)
	again, left := m.iterateAnnotated(first, l, &frame)
	if m.running, s.ended = s, again == nil; !s.ended {
		s.witness, s.hint = again.witness, again.hint
	}
	return left
}

func (m *machine) checkInvariants(s *state, r *reading, when string) {
	for _, c := range r.deferred {
		if c.Kind == contract.Invariant {
			m.oblige(s, r, c, check.Invariant, when)
		}
	}
}

// cutLoop goes on from any state that the invariants allow. It returns the states that leave the loop.
func (m *machine) cutLoop(s *state, l *annotated, frame writeFrame) []*state {
	t, p := m.terms, m.proof
	assumeInvariants := func(s *state) {
		fresh := m.newReading(nil)
		if frame.gathered != nil {
			m.forget(s, frame.targets, inIteration)
		}
		r := m.readLoop(s, l)
		r.novelty = fresh.novelty
		for _, c := range r.deferred {
			if c.Kind == contract.Invariant {
				m.suppose(s, r, c, true)
			}
		}
	}
	fp := m.recalled(func() any {
		fp, _ := m.findFootprint(s, frame, false, func(start *state, watching *writeFrame) *state {
			assumeInvariants(start)
			again, _ := m.iterateAnnotated(start, l, watching)
			return again
		})
		return fp
	}).(*footprint)
	if fp.obstacle != "" {
		m.leaveGap(always, Unmodelled, "an invariant of a loop that "+fp.obstacle)
		return nil
	}
	m.gloss(s)
	p.abstracted = t.Or(p.abstracted, m.facts.Path().Term())
	if m.replay != nil {
		p.cutAt = append(p.cutAt, m.frames([]place{m.here()})[0])
	}
	start := m.copyOf(s)
	m.resume(start)
	m.havocFootprint(start, fp)
	assumeInvariants(start)
	again, left := m.checkedIteration(start, l, &frame)
	m.noteEndless(again, left)
	return left
}

// unrollChecked follows a loop's real iterations, and holds each to the clauses.
func (m *machine) unrollChecked(s *state, l *annotated, frame writeFrame) (left []*state) {
	latch := repetition{place{s.call.code, l.latch}, true}
	s = m.copyOf(s)
	m.resume(s)
	for count := uint64(1); ; count++ {
		again, out := m.checkedIteration(s, l, &frame)
		if left = append(left, out...); again == nil || again.ended {
			return left
		}
		s = again
		if s.witness == nil && !m.mayHold(always, count) || m.exceeds(latch, count, "this loop can go round more than %[2]d times") {
			return left
		}
	}
}

// checkedIteration runs an iteration, after which the invariants must hold and the measure be smaller.
func (m *machine) checkedIteration(s *state, l *annotated, frame *writeFrame) (again *state, left []*state) {
	before := m.gather(s, m.readLoop(s, l), contract.LoopDecreases).measures
	start := slices.Clone(s.regs)
	if again, left = m.iterateAnnotated(s, l, frame); again == nil {
		return nil, left
	}
	m.requireUnchanged(start, again, l, frame.of)
	after := m.readLoop(again, l)
	m.checkInvariants(again, after, " after an iteration")
	if clause := after.find(contract.LoopDecreases); clause != nil {
		smaller := m.precedes(m.gather(again, after, contract.LoopDecreases).measures, before)
		if m.note(clause); m.violated(smaller, check.Decreases) {
			m.replay.failure.Stack[0].Location = clause.At
			m.blame(clause, "`%s` is no smaller after an iteration")
		}
	}
	again.path = m.facts.Path()
	return again, left
}

// requireUnchanged holds to a loop's frame the variables that are registers.
func (m *machine) requireUnchanged(start []value.Value, again *state, l *annotated, r *reading) {
	clause, code := r.find(contract.LoopAssigns), again.call.code
	if clause == nil {
		return
	}
	var listed []ir.Var
	for _, c := range r.deferred {
		listed = append(listed, c.Variables...)
	}
	for _, to := range code.liveAt(l.first) {
		phi := code.phiOf(to)
		if phi == nil || start[to] == again.regs[to] {
			continue
		}
		names := namesOf(code.source, phi.Dest)
		if len(names) == 0 || slices.ContainsFunc(names, func(v ir.Var) bool { return slices.Contains(listed, v) }) {
			continue
		}
		if m.note(clause); m.violated(m.memory.Compare(term.Eq, start[to], again.regs[to]), check.Assigns) {
			m.replay.failure.Stack[0].Location, m.replay.failure.Obligation = clause.At, obligationOf(clause)
			m.explain("the loop changes `%s`, which is not within `%s`", code.source.Debug.Variable(names[0]).Name, clause.Text)
		}
	}
}

// iterateAnnotated runs from a loop's clauses until it comes to them again.
func (m *machine) iterateAnnotated(s *state, l *annotated, frame *writeFrame) (again *state, left []*state) {
	p := m.proof
	outer := p.arrival
	s.pc, p.frames = l.body, append(p.frames, frame)
	if again, left = m.goRound(s, l.circuit); again != nil {
		p.arrival = &arrival{call: again.call, pc: l.first}
		left = append(left, m.runUpTo(again, l.latch)...)
		if again, _ = m.mergeAt(p.arrival.states, l.first); again != nil {
			m.resume(again)
		}
	}
	p.arrival, p.frames = outer, p.frames[:len(p.frames)-1]
	return again, left
}

// endless is a loop that has been cut: the conditions on which it goes round again, and is left.
type endless struct{ repeats, leaves term.T }

func (m *machine) noteEndless(again *state, left []*state) {
	if again == nil || m.replay != nil {
		return
	}
	loop := endless{again.path.Term(), term.False}
	for _, out := range left {
		loop.leaves = m.terms.Or(loop.leaves, out.path.Term())
	}
	m.proof.endless = append(m.proof.endless, loop)
}
