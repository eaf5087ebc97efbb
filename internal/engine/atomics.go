package engine

import (
	"slices"
	"strings"

	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/solver"
	"cupel/internal/term"
	"cupel/internal/threads"
	"cupel/internal/value"
)

// loadShared reports whether it has dealt with a thread's load, which then is not to read memory.
func (m *machine) loadShared(s *state, in *instr, p *value.Value) (v value.Value, done bool) {
	u := use{*p, value.Int(m.pointerBits, in.src.Type.Bytes()), memory.Reading}
	if v.Width = uint16(in.src.Type.Bits); in.flags&ir.Atomic == 0 {
		return v, !m.mayUse(s, in.src, u)
	} else if m.isUncontended(p) {
		return v, false
	}
	step := threads.Step{Kind: threads.Load, Order: in.src.Ordering}
	if in.flags&ir.Opens != 0 {
		step.Kind = threads.Open
	}
	if !m.takesAtomic(s, in, p, u, step) || !m.turn.outcome.Stale {
		return v, s.ended
	}
	if v = m.memory.Resize(m.turn.outcome.Value, in.src.Type.Bits); m.replay != nil {
		v = m.concrete(v)
	}
	return v, true
}

// storeShared is loadShared for a store.
func (m *machine) storeShared(s *state, in *instr, p *value.Value, v value.Value) (done bool) {
	u := use{*p, value.Int(m.pointerBits, uint64(v.Size()/8)), memory.Writing}
	if in.flags&ir.Atomic == 0 {
		return !m.mayUse(s, in.src, u)
	} else if m.isUncontended(p) {
		return false
	}
	return !m.takesAtomic(s, in, p, u, threads.Step{Kind: threads.Store, Order: in.src.Ordering, Value: v}) || m.turn.outcome.Stale
}

func (m *machine) isUncontended(p *value.Value) bool {
	return p.Sym == term.None && slices.Contains(m.turn.uncontended, cell{value.Block(p.Base), p.Bits})
}

func (m *machine) takesAtomic(s *state, in *instr, p *value.Value, u use, step threads.Step) bool {
	if in.flags&ir.Closes != 0 {
		step.Kind = threads.Close
	}
	if !m.isTakingStep() {
		if at, ok := m.fixPlace(s, p, u); ok {
			step.Accesses = []threads.Access{{Span: at, Writes: u.action == memory.Writing}}
			m.takes(s, step)
		}
		return false
	}
	if m.turn.outcome.Stale {
		m.memory.Touch(&s.heap, *p, u.size, u.action)
	}
	class := threads.Weak
	if step.Order == ir.Sequential {
		class = threads.Ordered
	}
	if step.Kind != threads.Open {
		m.eachRecord([]use{u}, in.src, class, m.noteAccess)
	}
	return !s.ended
}

// fixPlace keeps in the running state the executions in which p has one value, and makes it that.
// The others will run the instruction again.
func (m *machine) fixPlace(s *state, p *value.Value, u use) (at threads.Span, ok bool) {
	if p.Base <= 0 || p.Sym != term.None {
		// With a witness in hand a bad pointer fails at once, and so is not tried at every address.
		if m.findWitness(s) {
			m.memory.Touch(&s.heap, *p, u.size, memory.Reading)
		}
		o := m.memory.ObjectOf(&s.heap, *p)
		block, offset := m.fix(s, o.Number), m.fix(s, o.Offset)
		*p = m.memory.Displace(value.Pointer(m.pointerBits, value.Block(block)), value.Int(m.pointerBits, offset))
	}
	return threads.Span{Block: value.Block(p.Base), First: p.Bits, End: p.Bits + u.size.Bits}, !s.ended
}

// fix is fixPlace for a number.
func (m *machine) fix(s *state, x term.T) uint64 {
	if known, ok := m.terms.Uint(m.facts.Simplify(x)); ok || !m.findWitness(s) {
		return known
	}
	bits := m.evaluator(s.witness).Uint(x)
	if others, _ := m.split(s, m.terms.Eq(x, m.terms.Const(m.terms.Width(x), bits))); others != nil {
		s.call.ready = append(s.call.ready, others)
	}
	return bits
}

// findWitness gives the running state a witness however long that takes, or else ends it.
func (m *machine) findWitness(s *state) bool {
	if s.witness == nil && !s.ended {
		answer, model, err := m.solver.Satisfy(m.facts.Path().Conjuncts(nil), s.hint, 0)
		if err == nil && answer == solver.Unknown {
			err = errUndecided
		}
		if err != nil {
			m.solverFailed(err, m.whereabouts())
		}
		if s.ended = answer == solver.Unsat; !s.ended {
			s.witness, s.hint = model, model
		}
	}
	return !s.ended
}

// weaklyPrimitive lets a weak compare-exchange fail for no reason.
func (m *machine) weaklyPrimitive(c *primitiveCall) {
	holds := term.True
	switch {
	case m.turn != nil:
		m.turn.spurious, holds = c.args[0].IsPlain() && c.args[0].Bits != 0, m.choose(always, 1)
	case m.replay != nil || m.isFirstAttempt(c.state):
		holds = m.choose(always, 1)
	default:
		m.choices = append(m.choices, choice{guard: m.facts.Path().Term(), term: holds})
	}
	m.give(c, m.bitwise(&instr{operator: term.And}, c.args[0], m.memory.Of(holds)))
}

// isFirstAttempt reports whether a weak compare-exchange is the user's own, and in the first iteration
// of every loop around it. With one thread nothing stops a retry, so only such a one may fail.
func (m *machine) isFirstAttempt(s *state) bool {
	asked := false
	for a, at := s.call, s.frame; a.caller != nil; a, at = a.caller, a.resume {
		if function := a.code.source.Symbol; !asked && function != nil && !strings.Contains(function.Name, "compare_exchange_weak") {
			if asked = true; function.Module.Library || isStandard(function) {
				return false
			}
		}
		for _, in := range a.code.instrs[at.pc:] {
			if in.op == opLatch && in.edges[0].to <= at.pc && at.regs[in.a].Bits > 0 {
				return false
			}
		}
	}
	return true
}
