package engine

import (
	"cupel/internal/check"
	"cupel/internal/term"
	"cupel/internal/value"
)

func (m *machine) strict() bool { return m.running.call.code.source.Strict }

func (m *machine) requireDefined(v value.Value) {
	// With that check off, memory and variables start arbitrary, so what is left is poison.
	kind := check.Uninitialised
	if v.Poison != 0 && m.replay != nil {
		kind = check.Kind(v.Poison - 1)
	}
	if m.options.Disabled.Has(kind) {
		kind = check.InvalidValue
	}
	if m.options.Disabled.Has(kind) && m.options.GoesOn {
		m.leaveGap(m.terms.Not(m.memory.Defined(v)), Unmodelled, "the use of a value that the compiler left undefined")
	} else if m.violated(m.memory.Defined(v), kind) {
		m.explainUndefined(v)
	}
}

// defined requires that v is defined, and returns it as such.
func (m *machine) defined(v value.Value) value.Value {
	if v.Undef != term.None {
		m.requireDefined(v)
		v.Undef, v.Poison = term.None, 0
	}
	return v
}

// condition returns whether a value that decides something is other than zero.
func (m *machine) condition(v value.Value) term.T {
	v = m.defined(v)
	if v.Base != 0 {
		return m.terms.Not(m.memory.Compare(term.Eq, v, value.Int(v.Size(), 0)))
	}
	return m.terms.Not(m.terms.IsZero(m.memory.Offset(v)))
}

// tainted returns a result that depends on every bit of a and b.
func (m *machine) tainted(result, a, b value.Value) value.Value {
	switch {
	case a.Undef == term.None && b.Undef == term.None:
	case m.strict():
		m.defined(a)
		m.defined(b)
		if result.Undef == a.Undef {
			result.Undef, result.Poison = term.None, 0
		}
	default:
		result.Poison = max(result.Poison, a.Poison, b.Poison)
		result = m.undefinedUnless(m.terms.And(m.memory.Defined(a), m.memory.Defined(b)), result)
	}
	return result
}

func (m *machine) undefinedUnless(cond term.T, v value.Value) value.Value {
	return m.memory.WithUndef(v, m.terms.Ite(m.facts.Decide(cond), m.memory.Mask(v), m.terms.Ones(v.Size())))
}

// breaks handles an operation's promise, without which its result is poison. Like violated, it
// reports whether there is now a failure to explain.
func (m *machine) breaks(result *value.Value, promise term.T, kind check.Kind) bool {
	switch {
	case promise == term.True:
	case m.options.Disabled.Has(kind):
		if kind == check.Shift || kind == check.FloatToInt {
			*result = m.arbitraryUnless(promise, *result)
		}
	case m.strict():
		return m.violated(promise, kind)
	default:
		if result.Undef == term.None {
			result.Poison = uint8(kind) + 1
		}
		*result = m.undefinedUnless(promise, *result)
	}
	return false
}

func (m *machine) arbitraryUnless(cond term.T, v value.Value) value.Value {
	if cond = m.decide(cond); cond == term.True {
		return v
	}
	return m.memory.Ite(cond, v, m.memory.Of(m.choose(m.terms.Not(cond), v.Size())))
}

func (m *machine) freeze(v value.Value) value.Value {
	t, mem := m.terms, m.memory
	defined, mask := m.decide(mem.Defined(v)), v.Undef
	v.Undef, v.Poison = term.None, 0
	if defined == term.True {
		return v
	}
	filler := m.choose(t.Not(defined), v.Size())
	return mem.Ite(defined, v, mem.Of(t.Or(t.And(mem.Term(v), t.Not(mask)), t.And(filler, mask))))
}

// unassigned returns the value of a variable that has been given none.
func (m *machine) unassigned(in *instr) value.Value {
	if !m.options.Disabled.Has(check.Uninitialised) {
		return m.memory.Undefined(in.src.Type.Bits)
	}
	v := m.memory.Of(m.choose(term.True, in.src.Type.Bits))
	if m.replay != nil && in.src.Var != 0 {
		input := Input{Source: Uninitialised, Scalar: in.src.Type}
		input.placeIn(m.running.call.code.source.Debug.Variable(in.src.Var), in.src.Imm, in.src.Type.Bytes())
		m.recordInput(input, v)
	}
	return v
}
