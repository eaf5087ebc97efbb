package engine

import (
	"strings"

	"cupel/internal/check"
	"cupel/internal/term"
	"cupel/internal/value"
)

// origin is where a replay made an exception, and its mangled type.
type origin struct {
	stack []place
	kind  string
}

// unwindPrimitive returns the primitives that exceptions and longjmp are made of.
func unwindPrimitive(name string) (primitive, bool) {
	switch name {
	case "__cupel_throw":
		return primitive{1, func(m *machine, c *primitiveCall) {
			c.thrown, c.unwinds = m.defined(c.args[0]), true
			m.unwindFrom(c.state, c.in)
		}}, true
	case "__cupel_note_throw":
		return primitive{2, func(m *machine, c *primitiveCall) {
			if m.replay != nil {
				m.recordOrigin(c.args[0], origin{m.stack(), m.text(c.args[1])})
			}
		}}, true
	case "__cupel_fail_at_throw":
		return primitive{2, func(m *machine, c *primitiveCall) { m.failAtThrow(c.args[0], m.text(c.args[1])) }}, true
	case "__cupel_type_id":
		return primitive{1, func(m *machine, c *primitiveCall) {
			block := m.memory.BlockNumber(m.defined(c.args[0]))
			m.give(c, m.memory.Of(m.terms.Add(block, m.terms.Const(m.terms.Width(block), 1))))
		}}, true
	default:
		return primitive{}, false
	}
}

func (m *machine) recordOrigin(exception value.Value, o origin) {
	block, _ := m.memory.BlockOf(exception, m.replay.Holds)
	if h := m.replay.histories[block]; h != nil {
		h.thrown = &o
	}
}

// failAtThrow ends the running state with a fault that is blamed on the place of the throw.
func (m *machine) failAtThrow(exception value.Value, fate string) {
	if m.violated(term.False, check.Exception) {
		m.explain("an exception %s", fate)
		block, _ := m.memory.BlockOf(exception, m.replay.Holds)
		if h := m.replay.histories[block]; h != nil && h.thrown != nil {
			// A type's name is mangled as the end of its type_info's is.
			_, kind, _ := strings.Cut(demangled("_ZTI"+strings.TrimPrefix(h.thrown.kind, "*")), " for ")
			m.replay.failure.Stack = m.frames(h.thrown.stack)
			m.explain("an exception of type `%s` %s", kind, fate)
		}
	}
	m.endWithoutCheck(m.running)
}
