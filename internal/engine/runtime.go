package engine

import (
	"strings"

	"cupel/internal/term"
	"cupel/internal/value"
)

// runtimePrimitive returns the primitives that the Rust crates add to those of the C models.
func runtimePrimitive(name string) (primitive, bool) {
	switch name {
	case "__cupel_is_catching":
		return primitive{0, func(m *machine, c *primitiveCall) { m.give(c, m.memory.Of(term.Bool(c.call.catching))) }}, true
	case "__cupel_keeps_paths_apart":
		return primitive{0, func(m *machine, c *primitiveCall) { m.give(c, m.memory.Of(term.Bool(m.strategy.keepsApart > 1))) }}, true
	case "__cupel_is_within":
		return primitive{1, (*machine).withinPrimitive}, true
	case "__cupel_override":
		return primitive{3, (*machine).overridePrimitive}, true
	case "__cupel_wide":
		return primitive{7, (*machine).widePrimitive}, true
	case "__cupel_block_alignment":
		return primitive{1, (*machine).alignmentPrimitive}, true
	case "__cupel_are_apart":
		return primitive{3, (*machine).apartPrimitive}, true
	case "__cupel_vary_variables":
		return primitive{0, func(m *machine, _ *primitiveCall) { m.variesVariables = true }}, true
	case "__cupel_number":
		return primitive{3, (*machine).numberPrimitive}, true
	default:
		return describingPrimitive(name)
	}
}

// withinPrimitive says whether the name of any function on the stack holds a text.
func (m *machine) withinPrimitive(c *primitiveCall) {
	text, within := m.text(c.args[0]), false
	for a := c.call; a != nil && !within; a = a.caller {
		within = a.code.source.Symbol != nil && strings.Contains(a.code.source.Symbol.Name, text)
	}
	m.give(c, m.memory.Of(term.Bool(within)))
}

// alignmentPrimitive gives the alignment that a pointer's block was made with.
func (m *machine) alignmentPrimitive(c *primitiveCall) {
	t := m.terms
	align := t.Zero(m.pointerBits)
	for i, at := range m.memory.Places(m.facts, m.memory.Recover(m.defined(c.args[0]))) {
		if at.Block != 0 {
			align = t.Ite(t.Or(at.Guard, term.Bool(i == 0)), t.Const(m.pointerBits, uint64(m.memory.Block(at.Block).Align)), align)
		}
	}
	m.give(c, m.memory.Of(align))
}

// apartPrimitive says whether two ranges of one size have no byte in common, without observing
// their addresses. Ranges in different blocks never have, unless one is out of bounds.
func (m *machine) apartPrimitive(c *primitiveCall) {
	t, mem := m.terms, m.memory
	a, b, size := mem.Recover(m.defined(c.args[0])), mem.Recover(m.defined(c.args[1])), mem.Term(m.defined(c.args[2]))
	apart := t.Not(mem.SameBlock(a, b))
	if apart != term.True {
		distance := t.Sub(mem.OffsetInBlock(a), mem.OffsetInBlock(b))
		apart = t.Or(apart, t.And(t.ULessEq(size, distance), t.ULessEq(size, t.Neg(distance))))
	}
	m.give(c, mem.Of(apart))
}

// numberPrimitive numbers triples of words from 1, in the order that the search first meets them:
// two calls give the same number exactly when their arguments are equal.
func (m *machine) numberPrimitive(c *primitiveCall) {
	t := m.terms
	if m.replay != nil {
		m.give(c, m.memory.Of(m.choose(always, 64)))
		return
	}
	var triple [3]term.T
	for i := range triple {
		triple[i] = m.memory.Term(m.defined(c.args[i]))
	}
	own := 0
	for own < len(m.numbered) && m.numbered[own] != triple {
		own++
	}
	if own == len(m.numbered) {
		m.numbered = append(m.numbered, triple)
	}
	number := m.memory.Term(value.Int(64, uint64(own+1)))
	for i := own - 1; i >= 0; i-- {
		same := term.True
		for k, word := range m.numbered[i] {
			same = t.And(same, t.Eq(word, triple[k]))
		}
		number = t.Ite(m.facts.Decide(same), t.Const(64, uint64(i+1)), number)
	}
	m.choices = append(m.choices, choice{guard: m.facts.Path().Term(), term: number})
	m.give(c, m.memory.Of(number))
}
