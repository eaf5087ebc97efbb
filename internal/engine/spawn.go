package engine

import (
	"slices"

	"cupel/internal/ir"
	"cupel/internal/term"
	"cupel/internal/threads"
	"cupel/internal/value"
)

// threadPrimitive returns the primitives that include/cupel_threads.h describes.
func threadPrimitive(name string) (primitive, bool) {
	switch name {
	case "__cupel_thread":
		return primitive{0, func(m *machine, c *primitiveCall) { m.give(c, value.Int(32, uint64(m.thread))) }}, true
	case "__cupel_thread_count":
		return primitive{0, func(m *machine, c *primitiveCall) {
			if m.give(c, value.Int(32, 1)); m.turn != nil {
				m.give(c, value.Int(32, uint64(m.turn.Threads())))
			}
		}}, true
	case "__cupel_mentions":
		return primitive{1, func(m *machine, c *primitiveCall) {
			m.give(c, m.memory.Of(term.Bool(m.program.Mentions(m.text(c.args[0])))))
		}}, true
	case "__cupel_create_thread":
		return primitive{0, (*machine).createPrimitive}, true
	case "__cupel_creation_can_fail":
		return primitive{0, func(m *machine, c *primitiveCall) { m.give(c, m.memory.Of(term.Bool(!m.options.GoesOn))) }}, true
	case "__cupel_start_thread":
		return primitive{2, (*machine).startPrimitive}, true
	case "__cupel_end_calls":
		return primitive{0, (*machine).endCallsPrimitive}, true
	case "__cupel_end_thread":
		return primitive{0, func(m *machine, c *primitiveCall) { m.pause(c.state, nil) }}, true
	case "__cupel_section":
		return primitive{1, func(m *machine, c *primitiveCall) {
			if begins := c.args[0].Bits != 0; m.turn != nil && (m.isTakingStep() || begins != m.turn.InSection(m.thread)) {
				m.takes(c.state, threads.Step{Kind: map[bool]threads.Kind{true: threads.Begin, false: threads.End}[begins]})
			}
		}}, true
	case "__cupel_weakly":
		return primitive{1, (*machine).weaklyPrimitive}, true
	case "__cupel_adjust":
		return primitive{6, (*machine).adjustPrimitive}, true
	case "__cupel_synchronised":
		return primitive{1, func(m *machine, c *primitiveCall) {
			if m.synchronised == nil {
				m.synchronised = map[value.Block]bool{}
			}
			m.memory.Changeable(c.args[0], func(_ term.T, block value.Block, _ value.Value) { m.synchronised[block] = true })
		}}, true
	case "__cupel_uncontended":
		return primitive{1, (*machine).uncontendedPrimitive}, true
	case "__cupel_glance":
		return primitive{1, func(m *machine, c *primitiveCall) { m.give(c, m.wordAt(c)) }}, true
	case "__cupel_enqueue":
		return primitive{1, func(m *machine, c *primitiveCall) { m.useQueue(c, threads.Step{Kind: threads.Enqueue}) }}, true
	case "__cupel_enqueue_if":
		return primitive{2, (*machine).enqueueIfPrimitive}, true
	case "__cupel_wake":
		return primitive{2, func(m *machine, c *primitiveCall) {
			step := threads.Step{Kind: threads.Wake, All: c.args[1].Bits != 0}
			if m.give(c, value.Int(32, 0)); m.useQueue(c, step) {
				m.give(c, value.Int(32, uint64(m.turn.outcome.Thread)))
			}
		}}, true
	case "__cupel_park":
		return primitive{1, (*machine).parkPrimitive}, true
	default:
		return primitive{}, false
	}
}

func (m *machine) createPrimitive(c *primitiveCall) {
	switch {
	case m.proof != nil:
		m.leaveGap(always, Unmodelled, "a thread, in a proof by induction or by contracts")
	case m.replay != nil && m.replay.describing:
		c.ended = true
	case m.turn == nil:
		m.spawners, c.ended = append(m.spawners, m.setAside(c.state)), true
	case m.takes(c.state, threads.Step{Kind: threads.Create}):
		m.turn.stops = append(slices.Clip(m.turn.stops), nil)
		m.give(c, value.Int(32, uint64(m.turn.outcome.Thread)))
	}
}

func (m *machine) startPrimitive(c *primitiveCall) {
	id := int(c.args[0].Bits)
	if !m.takes(c.state, threads.Step{Kind: threads.Start, Child: id}) {
		return
	}
	if m.threadStart == nil {
		m.threadStart = m.compile(&ir.Func{Params: 1, Regs: []ir.Type{m.program.Target.Pointer()}, Blocks: []*ir.Block{{Instrs: []ir.Instr{
			{Op: ir.Call, Args: []ir.Value{0}, Extra: &ir.Extra{}},
			{Op: ir.Unmodelled, Extra: &ir.Extra{Text: "the end of a thread"}},
		}}}})
	}
	s := &state{
		frame: frame{regs: m.threadStart.newRegisters()}, call: &activation{code: m.threadStart, pinned: true},
		rounding: c.rounding, overrides: c.overrides,
	}
	s.regs[0], m.turn.stops = c.args[1], slices.Clone(m.turn.stops)
	m.turn.stops[id] = &stop{state: s, step: &threads.Step{}}
}

// endCallsPrimitive ends the stack blocks of every call, and another thread's own variables.
func (m *machine) endCallsPrimitive(c *primitiveCall) {
	var all *local
	for a, at := c.call, c.frame; a != nil; a, at = a.caller, a.resume {
		all = unionOfLocals(all, at.locals)
	}
	for _, block := range m.threadsOwn(m.thread) {
		all = unionOfLocals(all, &local{block: block})
	}
	if m.turn == nil || m.mayEnd(c.state, c.in.src, all, 0) {
		c.locals = all
		m.endLocals(c.state, 0)
	}
}

// waitsToExit lets every other thread go as far as it can before the program ends.
func (m *machine) waitsToExit(s *state) bool {
	return m.turn != nil && !m.turn.HasExited() && !m.takes(s, threads.Step{Kind: threads.Exit})
}

// waitsToReturn is for other verifiers' conventions, by which the program ends before main's variables do.
func (m *machine) waitsToReturn(s *state) bool {
	if !m.options.GoesOn || s.call.depth != entryDepth || s.call.code.source.Symbol != m.entry {
		return false
	}
	for pc, instrs := s.pc, s.call.code.instrs; instrs[pc].op != opLeave; {
		switch in := &instrs[pc]; in.op {
		case ir.Jump, ir.Return:
			pc = in.edges[0].to
		case ir.LifetimeEnd, ir.StackRestore, ir.Move, ir.Defined, opProbe, opStep, opNote:
			pc++
		default:
			return false
		}
	}
	return m.waitsToExit(s)
}

func (m *machine) uncontendedPrimitive(c *primitiveCall) {
	p, words := c.args[0], &m.atFirst
	if m.turn != nil {
		words = &m.turn.uncontended
	}
	if word := (cell{value.Block(p.Base), p.Bits}); p.Base > 0 && p.Sym == term.None && !slices.Contains(*words, word) {
		*words = append(slices.Clip(*words), word)
	}
}
