package engine

import (
	"math"
	"slices"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/reference"
	"cupel/internal/term"
	"cupel/internal/value"
)

// modellingPrimitive returns the primitives that let a model be cheap, or say less than everything.
func modellingPrimitive(name string) (primitive, bool) {
	switch name {
	case "__cupel_check":
		return primitive{3, (*machine).checkPrimitive}, true
	case "__cupel_rarely":
		return primitive{1, (*machine).rarelyPrimitive}, true
	case "__cupel_output_can_fail":
		return primitive{0, func(m *machine, c *primitiveCall) { m.give(c, m.memory.Of(term.Bool(!m.options.ReliableOutput))) }}, true
	case "__cupel_either":
		return primitive{3, func(m *machine, c *primitiveCall) {
			m.give(c, m.selectValue(m.defined(c.args[0]), c.args[1], c.args[2]))
		}}, true
	case "__cupel_mark":
		return primitive{1, (*machine).markPrimitive}, true
	case "__cupel_may_be_marked":
		return primitive{1, (*machine).mayBeMarkedPrimitive}, true
	case "__cupel_hidden":
		return primitive{0, func(m *machine, c *primitiveCall) { m.give(c, m.memory.Of(m.choose(always, 64))) }}, true
	case "__cupel_is_constant":
		return primitive{1, (*machine).isConstantPrimitive}, true
	case "__cupel_result_is_used":
		return primitive{0, func(m *machine, c *primitiveCall) {
			m.give(c, m.memory.Of(term.Bool(c.call.caller.code.usesResult(c.call.resume.pc))))
		}}, true
	case "__cupel_variadic_type":
		return primitive{1, (*machine).variadicTypePrimitive}, true
	case "__cupel_is_model":
		return primitive{1, func(m *machine, c *primitiveCall) {
			s := m.symbolAt[value.Block(c.args[0].Base)]
			m.give(c, m.memory.Of(term.Bool(s != nil && s.Module.Library)))
		}}, true
	case "__cupel_readable":
		return accessPrimitive(memory.Reading), true
	case "__cupel_writable":
		return accessPrimitive(memory.Writing), true
	case "__cupel_within_member":
		return primitive{2, (*machine).withinMemberPrimitive}, true
	case "__cupel_approximates":
		return primitive{1, (*machine).approximatesPrimitive}, true
	case "__cupel_uninterpreted":
		return primitive{2, (*machine).uninterpretedPrimitive}, true
	case "__cupel_reference":
		return primitive{3, (*machine).referencePrimitive}, true
	case "__cupel_show":
		return primitive{2, func(m *machine, c *primitiveCall) {
			if m.replay != nil {
				m.recordInput(Input{Name: m.text(c.args[0]), Source: c.name, Scalar: ir.F64}, c.args[1])
			}
		}}, true
	default:
		return unwindPrimitive(name)
	}
}

func accessPrimitive(action memory.Action) primitive {
	return primitive{2, func(m *machine, c *primitiveCall) {
		if m.mayAct(c, c.args[0], c.args[1], action) {
			m.memory.RequireAccess(&c.heap, m.defined(c.args[0]), m.defined(c.args[1]), action)
		}
	}}
}

func (m *machine) checkPrimitive(c *primitiveCall) {
	holds := m.condition(c.args[0])
	if holds == term.True {
		return
	}
	if kind, _ := check.Named(m.text(c.args[1])); m.violated(holds, kind) {
		m.explain("%s", m.text(c.args[2]))
	}
}

// rarelyPrimitive makes an arbitrary Boolean that a counterexample lists only if it is true.
func (m *machine) rarelyPrimitive(c *primitiveCall) {
	happens := m.choose(always, 1)
	m.give(c, m.memory.Of(happens))
	if m.replay != nil && happens == term.True {
		m.recordInput(Input{Name: m.text(c.args[0]), Source: "__cupel_any_bool", Scalar: ir.Bool}, m.memory.Of(happens))
	}
}

// isConstantPrimitive answers a replay, in which everything is constant, as it answered the search.
func (m *machine) isConstantPrimitive(c *primitiveCall) {
	if m.replay != nil {
		m.give(c, m.memory.Of(m.choose(always, 1)))
		return
	}
	known := m.memory.Simplify(m.facts, c.args[0])
	answer := term.Bool(known.IsPlain())
	m.choices = append(m.choices, choice{guard: m.facts.Path().Term(), term: answer})
	m.give(c, m.memory.Of(answer))
}

// usesResult reports whether anything reads the result of the call at pc.
func (c *code) usesResult(pc int32) bool {
	results := c.instrs[pc].src.Extra.Results
	for _, b := range c.source.Blocks {
		for i := range b.Instrs {
			if in := &b.Instrs[i]; in.Op != ir.Name && slices.ContainsFunc(in.Args, func(v ir.Value) bool { return slices.Contains(results, v) }) {
				return true
			}
		}
	}
	return false
}

// variadicTypePrimitive gives the letter of the argument that a pointer into a variadic area comes to
// next: 0 past the last, and * if no call on this stack made the area.
func (m *machine) variadicTypePrimitive(c *primitiveCall) {
	t, p := m.terms, m.memory.Recover(m.defined(c.args[0]))
	letter, offset := t.Const(8, '*'), m.memory.OffsetInBlock(p)
	for a := c.call; a.caller != nil; a = a.caller {
		call := &a.caller.code.instrs[a.resume.pc]
		if call.flags&ir.Variadic == 0 {
			continue
		}
		next, passed := t.Zero(8), call.src.Extra
		for i, end := range slices.Backward(passed.Ends) {
			next = t.Ite(t.ULess(offset, t.Const(m.pointerBits, end)), t.Const(8, uint64(passed.Text[i])), next)
		}
		made := m.memory.SameBlock(p, *operand(a.resume.regs, a.caller.code.consts, call.args[len(call.args)-1]))
		// A call that passes nothing may be handing on its own caller's area.
		if letter = t.Ite(made, next, letter); made == term.True && passed.Ends != nil {
			break
		}
	}
	m.give(c, m.memory.Of(letter))
}

func (m *machine) approximatesPrimitive(c *primitiveCall) {
	if r := m.replay; r != nil {
		if what := m.text(c.args[0]); !slices.Contains(r.approximations, what) {
			r.approximations = append(r.approximations, what)
		}
	}
}

// uninterpretedPrimitive applies the arbitrary function from words to words that has the given name.
func (m *machine) uninterpretedPrimitive(c *primitiveCall) {
	name := m.text(c.args[0])
	array, ok := m.functions[name]
	if !ok {
		if array = m.terms.NewArray(); m.functions == nil {
			m.functions = map[string]term.Array{}
		}
		m.functions[name] = array
	}
	result := m.memory.Of(m.terms.Select(array, m.memory.Term(m.memory.Resize(m.defined(c.args[1]), 64)), 64))
	if m.replay != nil {
		result = m.concrete(result)
	}
	m.give(c, result)
}

func (m *machine) referencePrimitive(c *primitiveCall) {
	x, y := m.memory.Simplify(m.facts, c.args[1]), m.memory.Simplify(m.facts, c.args[2])
	if !x.IsPlain() || !y.IsPlain() {
		m.leaveGap(always, Unmodelled, "a reference value for arguments that are not constant")
		return
	}
	exact := reference.Value(m.text(c.args[0]), math.Float64frombits(x.Bits), math.Float64frombits(y.Bits))
	m.give(c, value.Int(64, math.Float64bits(exact)))
}
