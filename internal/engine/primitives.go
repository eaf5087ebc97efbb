package engine

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/term"
	"cupel/internal/term/float"
	"cupel/internal/value"
)

// primitive is a function without a body that the engine itself gives a meaning.
type primitive struct {
	params int // the fewest arguments that it needs
	run    func(m *machine, c *primitiveCall)
}

type primitiveCall struct {
	*state
	in   *instr
	name string
	args []value.Value

	unwinds bool // the call does not return
}

// rustFamily is the first of the allocators whose blocks may be leaked.
const rustFamily = 3

var assertions = []string{"__cupel_assert", "__CPROVER_assert", "__ESBMC_assert", "__VERIFIER_assert", "assert"}

func primitiveNamed(name string) primitive {
	if slices.Contains(assertions, name) {
		return primitive{1, (*machine).assertPrimitive}
	}
	switch name {
	case "__cupel_assume", "__CPROVER_assume", "__ESBMC_assume", "__VERIFIER_assume":
		return primitive{1, func(m *machine, c *primitiveCall) {
			if !m.ignoresAssumption() {
				m.assumeOfInputs(m.condition(c.args[0]))
			}
		}}
	case "__cupel_cover":
		return primitive{2, func(m *machine, c *primitiveCall) { m.cover(m.condition(c.args[0]), m.text(c.args[1])) }}
	case "__cupel_fail":
		return primitive{2, (*machine).failPrimitive}
	case "__cupel_unmodelled":
		return primitive{1, func(m *machine, c *primitiveCall) { m.leaveGap(always, Unmodelled, m.text(c.args[0])) }}
	case "__cupel_exit":
		return primitive{0, (*machine).exitPrimitive}
	case "__cupel_finish":
		return primitive{0, (*machine).finishPrimitive}
	case "__cupel_allocate":
		return primitive{3, (*machine).allocatePrimitive}
	case "__cupel_allocation_fails":
		return primitive{1, (*machine).allocationFailsPrimitive}
	case "__cupel_release":
		return primitive{2, (*machine).releasePrimitive}
	case "__cupel_heap_size":
		return primitive{2, func(m *machine, c *primitiveCall) {
			m.give(c, m.memory.AllocatedSize(&c.heap, m.defined(c.args[0]), family(c.args[1])))
		}}
	case "__cupel_havoc":
		return primitive{3, func(m *machine, c *primitiveCall) { m.havoc(c, m.defined(c.args[0]), m.defined(c.args[1]), c.args[2]) }}
	case "__cupel_unbounded":
		return primitive{1, func(m *machine, c *primitiveCall) {
			p := m.allocate(c.state, memory.Unbounded, m.memory.Largest(), 16)
			m.havoc(c, p, m.memory.Largest(), c.args[0])
			m.give(c, p)
		}}
	case "__cupel_invalidate":
		return primitive{2, (*machine).invalidatePrimitive}
	case "__cupel_protect":
		return primitive{1, func(m *machine, c *primitiveCall) { m.memory.Protect(&c.heap, m.defined(c.args[0])) }}
	case "__cupel_get_rounding":
		return primitive{0, func(m *machine, c *primitiveCall) { m.give(c, c.rounding) }}
	case "__cupel_set_rounding":
		return primitive{1, func(m *machine, c *primitiveCall) {
			c.rounding = m.memory.Resize(m.defined(c.args[0]), float.ModeWidth)
		}}
	}
	if p, ok := runtimePrimitive(name); ok {
		return p
	}
	if p, ok := threadPrimitive(name); ok {
		return p
	}
	if p, ok := snapshotPrimitive(name); ok {
		return p
	}
	if p, ok := intrinsicPrimitive(name); ok {
		return p
	}
	if p, ok := modellingPrimitive(name); ok {
		return p
	}
	for _, prefix := range [...]string{"__cupel_any_", "nondet_", "__VERIFIER_nondet_"} {
		if strings.HasPrefix(name, prefix) {
			return primitive{0, (*machine).inputPrimitive}
		}
	}
	return primitive{0, func(m *machine, c *primitiveCall) {
		if !m.standIn(c) {
			m.leaveGap(always, Unmodelled, fmt.Sprintf("the function `%s` has no body", demangled(name)))
		}
	}}
}

func (m *machine) callPrimitive(s *state, in *instr, to *callee, args []slot) bool {
	if in.flags&ir.Variadic != 0 {
		args = args[:len(args)-1]
	}
	if len(args) < to.primitive.params {
		if m.violated(term.False, check.BadCall) {
			m.explain("`%s` needs %d arguments", to.symbol.Name, to.primitive.params)
		}
		return false
	}
	if m.summarising.depth > 0 && !onlyChecks(to.symbol.Name) {
		m.refuseSummary()
	}
	c, caller := &m.primitiveCall, s.call
	*c = primitiveCall{s, in, to.symbol.Name, c.args[:0], false}
	for _, from := range args {
		c.args = append(c.args, s.get(from))
	}
	// An implicit declaration expects a result even of a primitive that has none.
	for i, result := range in.results {
		s.regs[result] = m.memory.Undefined(c.resultType(i).Bits)
	}
	if to.primitive.run(m, c); !s.ended && s.call == caller && !c.unwinds {
		m.proceedFrom(s, in)
	}
	return !s.ended
}

func (c *primitiveCall) resultType(i int) ir.Type {
	return c.call.code.source.Regs[c.in.src.Extra.Results[i]]
}

// give sets a primitive's result.
func (m *machine) give(c *primitiveCall, v value.Value) {
	if len(c.in.results) == 1 {
		c.regs[c.in.results[0]] = m.memory.Resize(v, c.resultType(0).Bits)
	}
}

func family(number value.Value) memory.Storage { return memory.Allocated + memory.Storage(number.Bits) }

func (m *machine) assertPrimitive(c *primitiveCall) {
	if m.options.Unchecked.Has(check.Assertion) {
		return
	}
	if m.violated(m.condition(c.args[0]), check.Assertion) && len(c.args) > 1 {
		m.explain("%s", m.text(c.args[1]))
	}
}

func (m *machine) failPrimitive(c *primitiveCall) {
	kind, ok := check.Named(m.text(c.args[0]))
	if !ok {
		kind = check.Assertion
	}
	if m.violated(term.False, kind) {
		m.explain("%s", m.text(c.args[1]))
	}
	m.endWithoutCheck(c.state)
}

func (m *machine) exitPrimitive(c *primitiveCall) {
	if len(c.args) > 0 && m.condition(c.args[0]) == term.False {
		if m.options.LeaksAtAbort {
			m.checkLeaks(always)
		}
		m.endWithoutCheck(c.state)
		return
	}
	m.enter(c.state, m.shutdown, m.shutdown.newRegisters())
}

func (m *machine) finishPrimitive(c *primitiveCall) {
	if m.waitsToExit(c.state) {
		return
	}
	if m.checkLeaks(always); !c.ended {
		m.finish(c.state)
	}
}

func (m *machine) allocatePrimitive(c *primitiveCall) {
	// The least alignment that is possible claims nothing false.
	align := max(m.facts.Range(m.memory.Term(m.defined(c.args[1]))).Min, 1)
	m.give(c, m.allocate(c.state, family(c.args[2]), c.args[0], 1<<min(bits.Len64(align)-1, 30)))
}

func (m *machine) allocationFailsPrimitive(c *primitiveCall) {
	size := m.defined(c.args[0])
	fails := m.memory.Of(m.terms.And(m.mayFail(size), m.terms.Or(m.choose(always, 1), m.terms.Not(m.memory.Fits(size)))))
	m.give(c, fails)
	if m.replay != nil {
		m.recordInput(Input{Source: c.name, Scalar: ir.Bool}, fails)
	}
}

func (m *machine) releasePrimitive(c *primitiveCall) {
	if !m.mayAct(c, c.args[0], value.Value{}, memory.Freeing) || !m.mayRelease(c) {
		return
	}
	m.memory.Free(&c.heap, m.defined(c.args[0]), family(c.args[1]))
	if m.replay != nil {
		m.recordEnd(c.args[0], true)
	}
}

func (m *machine) invalidatePrimitive(c *primitiveCall) {
	if !m.mayAct(c, c.args[0], c.args[1], memory.Writing) {
		return
	}
	var bytes memory.Bytes
	size := m.defined(c.args[1])
	if m.options.Disabled.Has(check.Uninitialised) {
		bytes = m.chooseBytes(size)
	}
	m.memory.Overwrite(&c.heap, m.defined(c.args[0]), bytes, size, 1)
}

func (m *machine) havoc(c *primitiveCall, p, size, name value.Value) {
	if !m.mayAct(c, p, size, memory.Writing) {
		return
	}
	bytes := m.chooseBytes(size)
	m.memory.Overwrite(&c.heap, p, bytes, size, 1)
	if m.replay != nil {
		m.recordBuffer(c, p, size, name, bytes)
	}
}

func (m *machine) inputPrimitive(c *primitiveCall) {
	if c.in.flags&ir.ResultInMemory != 0 {
		m.havoc(c, c.args[0], value.Int(m.pointerBits, c.in.imm), value.Int(m.pointerBits, 0))
	}
	for i, result := range c.in.results {
		ty := c.resultType(i)
		c.regs[result] = m.memory.Of(m.choose(always, ty.Bits))
		if m.replay != nil {
			m.recordResult(c, i)
		}
	}
}
