package engine

import (
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/term"
	"cupel/internal/value"
)

// intrinsicPrimitive returns the primitives that other verifiers' intrinsics are made of.
func intrinsicPrimitive(name string) (primitive, bool) {
	ofObject := func(part func(memory.Object) term.T) (primitive, bool) {
		return primitive{1, func(m *machine, c *primitiveCall) {
			m.give(c, m.memory.Of(part(m.memory.ObjectOf(&c.heap, m.defined(c.args[0])))))
		}}, true
	}
	permits := func(action memory.Action) (primitive, bool) {
		return primitive{2, func(m *machine, c *primitiveCall) {
			p := m.defined(c.args[0])
			// Unlike an access, this needs a live block even for no bytes.
			o := m.memory.ObjectOf(&c.heap, p)
			inside := m.terms.And(o.Live, m.terms.ULessEq(o.Offset, o.Size))
			m.give(c, m.memory.Of(m.terms.And(inside, m.canAccess(check.OfAccesses, p, m.defined(c.args[1]), action))))
		}}, true
	}
	switch name {
	case "__cupel_object_number":
		return ofObject(func(o memory.Object) term.T { return o.Number })
	case "__cupel_object_offset":
		return ofObject(func(o memory.Object) term.T { return o.Offset })
	case "__cupel_object_size":
		return ofObject(func(o memory.Object) term.T { return o.Size })
	case "__cupel_object_is_live":
		return ofObject(func(o memory.Object) term.T { return o.Live })
	case "__cupel_object_is_allocated":
		return ofObject(func(o memory.Object) term.T { return o.Allocated })
	case "__cupel_can_read":
		return permits(memory.Reading)
	case "__cupel_can_write":
		return permits(memory.Writing)
	}
	if strings.HasPrefix(name, "__CPROVER_uninterpreted_") || strings.HasPrefix(name, "__ESBMC_uninterpreted_") {
		return primitive{0, (*machine).applyUninterpreted}, true
	}
	return primitive{}, false
}

// application is one call of an uninterpreted function, on any path.
type application struct {
	name   string
	args   []term.T
	result term.T
}

// applyUninterpreted gives the result of the first call that had the same arguments, or else any.
func (m *machine) applyUninterpreted(c *primitiveCall) {
	if len(c.in.results) != 1 {
		m.leaveGap(always, Unmodelled, "an uninterpreted function whose result is not a scalar")
		return
	}
	t, width := m.terms, c.resultType(0).Bits
	if m.replay != nil {
		m.give(c, m.memory.Of(m.choose(always, width)))
		m.recordResult(c, 0)
		return
	}
	call := application{name: c.name, result: t.Var(width)}
	for i, arg := range c.args {
		if arg = m.defined(arg); c.call.code.source.TypeOf(c.in.src.Args[i+1]).Kind == ir.Pointer {
			o := m.memory.ObjectOf(&c.heap, arg)
			call.args = append(call.args, o.Number, o.Offset)
		} else {
			call.args = append(call.args, m.memory.Term(arg))
		}
	}
	result, isNew := call.result, true
	for _, earlier := range slices.Backward(m.applications) {
		if same := m.sameCall(call, earlier); same != term.False {
			result, isNew = t.Ite(same, earlier.result, result), isNew && same != term.True
		}
	}
	if isNew {
		m.applications = append(m.applications, call)
	}
	m.choices = append(m.choices, choice{guard: m.facts.Path().Term(), term: result})
	m.give(c, m.memory.Of(result))
}

func (m *machine) sameCall(a, b application) term.T {
	t := m.terms
	sameWidth := func(x, y term.T) bool { return t.Width(x) == t.Width(y) }
	if a.name != b.name || !sameWidth(a.result, b.result) || !slices.EqualFunc(a.args, b.args, sameWidth) {
		return term.False
	}
	same := term.True
	for i := range a.args {
		same = t.And(same, t.Eq(a.args[i], b.args[i]))
	}
	return same
}

// cell is a place in a block.
type cell struct {
	block  value.Block
	offset uint64
}

const everyOffset = 1<<64 - 1

// recordUninitialised lists as an input what a replay reads of memory that started arbitrary.
func (m *machine) recordUninitialised(in *instr, p, v value.Value) {
	if v.Sym == term.None || m.terms.HasAddress(v.Sym) || !m.options.Disabled.Has(check.Uninitialised) {
		return
	}
	block, offset := m.memory.BlockOf(p, m.replay.Holds)
	at := cell{block, m.replay.Uint(offset)}
	if m.replay.listed[at] || m.replay.listed[cell{block, everyOffset}] {
		return
	}
	m.replay.listed[at] = true
	input := Input{Source: Uninitialised, Scalar: in.src.Type}
	m.placeInput(&input, p, in.src.Type.Bytes())
	m.recordInput(input, v)
}

// Uninitialised is the source of an input that is a variable or memory with no value assigned.
const Uninitialised = "uninitialised memory"
