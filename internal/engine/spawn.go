package engine

import (
	"slices"

	"cupel/internal/ir"
	"cupel/internal/memory"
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
		return primitive{1, func(m *machine, c *primitiveCall) {
			if m.give(c, c.args[0]); m.turn != nil {
				m.turn.spurious = c.args[0].IsPlain() && c.args[0].Bits != 0
				m.give(c, m.bitwise(&instr{operator: term.And}, c.args[0], m.memory.Of(m.choose(always, 1))))
			}
		}}, true
	case "__cupel_adjust":
		return primitive{6, (*machine).adjustPrimitive}, true
	case "__cupel_synchronised":
		return primitive{1, func(m *machine, c *primitiveCall) {
			if m.turn != nil {
				m.memory.Changeable(c.args[0], func(_ term.T, block value.Block, _ value.Value) { m.synchronised[block] = true })
			}
		}}, true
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

const wordBytes = 4

func (m *machine) wordAt(c *primitiveCall) value.Value {
	p := m.defined(c.args[0])
	word := m.memory.Load(&c.heap, &p, wordBytes, 1)
	if m.replay != nil {
		word = m.concrete(word)
	}
	return m.defined(word)
}

func (m *machine) adjustPrimitive(c *primitiveCall) {
	t, mem := m.terms, m.memory
	p, u := m.defined(c.args[0]), use{c.args[0], value.Int(m.pointerBits, wordBytes), memory.Writing}
	low, high, by, waits := mem.Term(c.args[1]), mem.Term(c.args[2]), mem.Term(c.args[3]), c.args[5].Bits != 0
	if m.turn != nil {
		at, ok := m.fixPlace(c.state, &p, u)
		if u.p = p; !ok {
			return
		}
		if !m.isTakingStep() {
			step := threads.Step{Kind: threads.Adjust, Order: ir.Ordering(c.args[4].Bits), Waits: waits}
			step.Low, step.High = m.fix(c.state, low), m.fix(c.state, high)
			step.Accesses = []threads.Access{{Span: at, Writes: m.fix(c.state, by) != 0}}
			m.fixWord(c, p, at)
			m.takes(c.state, step)
			return
		}
	}
	word := mem.Term(m.wordAt(c))
	admitted := m.decide(t.And(t.ULessEq(low, word), t.ULessEq(word, high)))
	if m.turn != nil {
		if admitted|1 != term.True || waits && admitted == term.False {
			m.leaveGap(always, Unmodelled, "a lock whose state is not known")
			return
		}
		if admitted == term.False || !m.turn.step.Accesses[0].Writes {
			u.action = memory.Reading
		}
		m.eachRecord([]use{u}, c.in.src, threads.Ordered, m.noteAccess)
	} else if waits {
		m.waitForEver(t.Not(admitted))
	}
	mem.Store(&c.heap, &p, mem.Of(t.Ite(admitted, t.Add(word, by), word)), 1)
	m.give(c, mem.Of(word))
}

// fixWord makes a lock's word a constant, if it has few values.
func (m *machine) fixWord(c *primitiveCall, p value.Value, at threads.Span) {
	const most = 1024
	word := m.latestIn(&c.heap)(at)
	if word.Sym == term.None || word.Undef != term.None || word.Base != 0 {
		return
	}
	if r := m.facts.Range(word.Sym); m.replay != nil || m.terms.IsFinite(word.Sym) || r.Max-r.Min <= most {
		m.memory.Store(&c.heap, &p, value.Int(8*wordBytes, m.fix(c.state, word.Sym)), 1)
	}
}

// useQueue reports whether the running state is taking a step on the queue of an address. With one
// thread there is nobody to wake, or to be woken by.
func (m *machine) useQueue(c *primitiveCall, step threads.Step) bool {
	if m.turn == nil || m.isTakingStep() {
		return m.turn != nil
	}
	p := m.defined(c.args[0])
	at, _ := m.fixPlace(c.state, &p, use{size: value.Int(m.pointerBits, 1)})
	step.Accesses = []threads.Access{{Span: at.Queue(), Writes: step.Kind == threads.Wake}}
	return m.takes(c.state, step)
}

func (m *machine) enqueueIfPrimitive(c *primitiveCall) {
	p, expected := m.defined(c.args[0]), m.memory.Term(m.defined(c.args[1]))
	u := use{p, value.Int(m.pointerBits, wordBytes), memory.Reading}
	if m.turn != nil && !m.isTakingStep() {
		at, _ := m.fixPlace(c.state, &p, u)
		bits := m.fix(c.state, expected)
		m.takes(c.state, threads.Step{Kind: threads.Enqueue, Accesses: []threads.Access{{Span: at.Queue()}, {Span: at}}, Low: bits, High: bits})
		return
	}
	word := m.wordAt(c)
	if m.give(c, m.memory.Of(m.terms.Eq(m.memory.Term(word), expected))); m.turn != nil {
		m.leaveGap(term.Bool(!word.IsPlain()), Unmodelled, "waiting on a word that depends on the inputs")
		m.eachRecord([]use{u}, c.in.src, threads.Ordered, m.noteAccess)
	}
}

func (m *machine) parkPrimitive(c *primitiveCall) {
	switch timed := c.args[0].Bits != 0; {
	case m.turn != nil:
		m.takes(c.state, threads.Step{Kind: threads.Park, Waits: !timed})
	case timed:
		m.assume(term.False)
	default:
		m.waitForEver(always)
	}
}

// threadLocals gives each thread its own copies of the thread-local variables. Compiled code has
// their addresses among its constants, which are changed when another thread runs.
type threadLocals struct {
	thread      int
	threadStart *code
	mentions    []mention
	copies      []map[value.Block]value.Block // by thread, and by the first thread's block
}

type mention struct {
	code  *code
	at    slot
	first value.Block
}

// noteConstant looks at a constant that has just been compiled.
func (m *machine) noteConstant(c *code, at slot) {
	block := value.Block(c.consts[^at].Base)
	if s := m.symbolAt[block]; block != 0 && s.Global != nil && must(s.Global()).ThreadLocal {
		m.mentions = append(m.mentions, mention{c, at, block})
		c.consts[^at].Base = value.Base(m.copyFor(m.thread, block))
	}
}

func (m *machine) copyFor(thread int, first value.Block) value.Block {
	if thread == 0 {
		return first
	}
	for len(m.copies) <= thread {
		m.copies = append(m.copies, map[value.Block]value.Block{})
	}
	if _, ok := m.copies[thread][first]; !ok {
		block := m.memory.AddStatic(must(m.symbolAt[first].Global()), m.addressOf)
		m.copies[thread][first], m.symbolAt[block] = block, m.symbolAt[first]
	}
	return m.copies[thread][first]
}

func (m *machine) threadsOwn(thread int) (blocks []value.Block) {
	for i := 0; thread != 0 && i < len(m.mentions); i++ {
		blocks = append(blocks, m.copyFor(thread, m.mentions[i].first))
	}
	return blocks
}

func (m *machine) switchTo(thread int) {
	for i := 0; thread != m.thread && i < len(m.mentions); i++ {
		at := m.mentions[i]
		at.code.consts[^at.at].Base = value.Base(m.copyFor(thread, at.first))
	}
	m.thread = thread
}
