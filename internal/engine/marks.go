package engine

import (
	"cupel/internal/term"
	"cupel/internal/value"
)

// marks are the places that a model has marked, on any path. So a place without a mark has none in
// any execution, which is all that a model may conclude.
type marks map[markedPlace]bool

type markedPlace struct {
	block  value.Block
	offset term.T // None for anywhere in the block
}

func (m *machine) markPrimitive(c *primitiveCall) {
	if m.marks == nil {
		m.marks = marks{}
	}
	for _, at := range m.memory.Places(m.facts, m.defined(c.args[0])) {
		if !m.terms.IsConst(at.Offset) {
			at.Offset = term.None
		}
		m.marks[markedPlace{at.Block, at.Offset}] = true
	}
}

func (m *machine) mayBeMarkedPrimitive(c *primitiveCall) {
	t, marked := m.terms, term.False
	for _, at := range m.memory.Places(m.facts, m.defined(c.args[0])) {
		if at.Block == 0 || !t.IsConst(at.Offset) || m.marks[markedPlace{at.Block, at.Offset}] || m.marks[markedPlace{at.Block, term.None}] || m.marks[markedPlace{0, term.None}] {
			marked = t.Or(marked, at.Guard)
		}
	}
	m.give(c, m.memory.Of(marked))
}
