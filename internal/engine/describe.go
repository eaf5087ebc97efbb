package engine

import (
	"slices"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/solver"
	"cupel/internal/term"
	"cupel/internal/value"
)

// describingPrimitive returns the primitives by which a program puts its own values into words. A
// description is a function and its argument. Only a replay calls it, so the search pays nothing.
func describingPrimitive(name string) (primitive, bool) {
	switch name {
	case "__cupel_say":
		return primitive{2, (*machine).sayPrimitive}, true
	case "__cupel_fail_saying":
		return primitive{3, (*machine).failSayingPrimitive}, true
	case "__cupel_input_count":
		return primitive{0, func(m *machine, c *primitiveCall) {
			count := 0
			if m.replay != nil {
				count = len(m.replay.inputs)
			}
			m.give(c, value.Int(64, uint64(count)))
		}}, true
	case "__cupel_describe_input":
		return primitive{5, (*machine).describeInputPrimitive}, true
	case "__cupel_describe_result":
		return primitive{2, (*machine).describeResultPrimitive}, true
	case "__cupel_cover_text":
		return primitive{3, func(m *machine, c *primitiveCall) {
			m.cover(m.condition(c.args[0]), m.readText(c.args[1], c.args[2].Bits, false))
		}}, true
	default:
		return primitive{}, false
	}
}

// describe calls a function on a copy of the running state, and returns what it says. Whatever else
// it does is forgotten, so the replay stays in step with the search.
func (m *machine) describe(function, argument value.Value) (text string, complete bool) {
	s, top, outer, call, path, now := m.running, m.top, m.replay, m.primitiveCall, m.facts.Path(), m.turn
	m.turn = nil
	defer func() {
		m.running, m.top, m.replay, m.primitiveCall, m.turn = s, top, outer, call, now
		m.facts.MoveTo(path)
	}()
	m.primitiveCall.args, m.replay = nil, m.newReplay(outer.Evaluator)
	m.replay.describing, m.replay.nextChoice, m.replay.lastBlock = true, len(m.choices), m.replay.searched

	pointer := m.program.Target.Pointer()
	root := &activation{code: m.compile(&ir.Func{Params: 2, Regs: []ir.Type{pointer, pointer}, Blocks: []*ir.Block{{Instrs: []ir.Instr{
		{Op: ir.Call, Args: []ir.Value{0, 1}, Extra: &ir.Extra{}},
		{Op: ir.Unmodelled, Extra: &ir.Extra{Text: "the end of the description"}},
	}}}})}
	aside := &state{frame: frame{regs: root.code.newRegisters()}, call: root, heap: m.memory.Fork(&s.heap), rounding: s.rounding, witness: s.witness}
	aside.regs[0], aside.regs[1] = function, argument
	m.running, m.top = aside, root
	m.run(aside)
	if len(m.replay.said) >= maxText {
		return string(m.replay.said[:maxText]) + "...", true
	}
	return string(m.replay.said), aside.call == root && m.replay.failure == nil
}

func (m *machine) sayPrimitive(c *primitiveCall) {
	if r := m.replay; r != nil {
		r.said = append(r.said, m.readText(c.args[0], r.Uint(m.memory.Term(c.args[1])), false)...)
		c.ended = len(r.said) >= maxText
	}
}

// failSayingPrimitive is a fault of the named kind, with a description for its message.
func (m *machine) failSayingPrimitive(c *primitiveCall) {
	kind, _ := check.Named(m.text(c.args[0]))
	if m.violated(term.False, kind) && !m.replay.describing {
		m.replay.failure.Detail, _ = m.describe(c.args[1], c.args[2])
	}
	m.endWithoutCheck(c.state)
}

// describeInputPrimitive replaces the inputs after the given count with one named value. If the
// description gives up, they stay.
func (m *machine) describeInputPrimitive(c *primitiveCall) {
	r := m.replay
	if r == nil || r.describing {
		return
	}
	first, name := min(int(c.args[0].Bits), len(r.inputs)), m.readText(c.args[1], c.args[2].Bits, false)
	if text, complete := m.describe(c.args[3], c.args[4]); complete {
		r.inputs = append(r.inputs[:first], Input{Name: name, Source: c.name, Text: text, Parts: slices.Clone(r.inputs[first:]), Stack: m.frames(m.stack())})
	}
}

func (m *machine) describeResultPrimitive(c *primitiveCall) {
	if r := m.replay; r == nil {
		m.returns = append(m.returns, m.facts.Path().Term())
	} else if !r.describing {
		r.returned.Text, _ = m.describe(c.args[0], c.args[1])
		r.returned.Varies = len(r.inputs) > 0
		c.ended = true
	}
}

// showResult replays one execution of a verified test, to see the result that it describes.
func (m *machine) showResult(result *Result) {
	if len(m.returns) == 0 || m.rules != nil || len(result.Failures)+len(result.Gaps) > 0 {
		return
	}
	some, searched := term.False, m.stats
	for _, path := range m.returns {
		some = m.terms.Or(some, path)
	}
	// The proof stands whether or not this is finished in time.
	m.guarded(func() {
		if answer, model, err := m.solver.Satisfy([]term.T{some}, m.running.hint, 0); err == nil && answer == solver.Sat {
			m.replay = m.newReplay(m.terms.NewEvaluator(model))
			m.explore(model)
			result.Returned = m.replay.returned
		}
	})
	m.replay, m.stats = nil, searched
}
