package engine

import (
	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/term"
	"cupel/internal/threads"
	"cupel/internal/value"
)

// Every lock is made of words that are adjusted in one step, and of queues of waiting threads.

const (
	wordBytes = 4
	tallyBit  = 8 // of an ordering
)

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
			step := threads.Step{Kind: threads.Adjust, Order: ir.Ordering(c.args[4].Bits) & ir.AcquireRelease, Waits: waits}
			step.Commutes = c.args[4].Bits&tallyBit != 0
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
