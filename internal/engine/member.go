package engine

import (
	"fmt"
	"slices"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/ir/pass"
	"cupel/internal/term"
	"cupel/internal/value"
)

// A pointer that was made from a member array is held to that array. Values carry nothing for this:
// each access through such a pointer is compiled with a check, and a function that is given one is
// compiled again, with a hidden parameter for the array's start.

// loan is an argument that points into a member array.
type loan struct {
	param int
	size  uint64
}

// lending is what a call site passes besides its arguments.
type lending struct {
	loans        []loan
	variadic     []uint64 // the sizes of the arrays that variadic arguments point into
	starts       []slot   // of the arrays of both lists
	plain, bound *code    // the last function that was called, and its code for these loans
}

// findWindows gives the function a register for the start of each array that it is lent.
func (c *compiler) findWindows(loans []loan) {
	// Other verifiers hold a pointer only to its block.
	if options := &c.machine.options; options.GoesOn || (options.Disabled | options.Unchecked).Has(check.Bounds) {
		return
	}
	var params []pass.Window
	for _, l := range loans {
		if params == nil {
			params = make([]pass.Window, c.source.Params)
		}
		params[l.param] = pass.Window{Start: ir.Value(len(c.slotOf)), Size: l.size}
		c.slotOf, c.shared = append(c.slotOf, c.newSlot()), append(c.shared, true)
	}
	c.windows = pass.Windows(c.source, params)
	for _, w := range c.windows {
		if w.Size != 0 {
			c.shared[w.Start] = true
		}
	}
}

func (c *compiler) windowOf(v ir.Value) pass.Window {
	if v.IsConst() {
		return pass.Window{}
	}
	return c.windows[v]
}

// confine adds the checks that come before an instruction, and gives a call its loans.
func (c *compiler) confine(in *instr) {
	src := in.src
	switch in.op {
	case ir.Load:
		c.addWithin(src, src.Args[0], c.addSize(src.Type.Bytes()))
	case ir.Store:
		c.addWithin(src, src.Args[0], c.addSize(c.source.TypeOf(src.Args[1]).Bytes()))
		if w := c.windowOf(src.Args[1]); w.Size != 0 {
			c.stored = append(c.stored, w)
		}
	case ir.Copy:
		c.addWithin(src, src.Args[1], in.c)
		c.addWithin(src, src.Args[0], in.c)
	case ir.Fill:
		c.addWithin(src, src.Args[0], in.c)
	case ir.Call, ir.Invoke:
		if in.callee != nil && len(src.Args) > 2 && slices.Contains(rangePrimitives, in.callee.declared.Name) {
			c.addWithin(src, src.Args[1], in.b)
			return
		}
		c.lend(in)
	}
}

func (c *compiler) lend(call *instr) {
	var lent lending
	for i, arg := range call.src.Args[1:] {
		if w := c.windowOf(arg); w.Size != 0 {
			lent.loans, lent.starts = append(lent.loans, loan{i, w.Size}), append(lent.starts, c.slot(w.Start))
		}
	}
	// Variadic arguments are the last things stored.
	for _, w := range c.stored {
		if call.flags&ir.Variadic != 0 {
			lent.variadic, lent.starts = append(lent.variadic, w.Size), append(lent.starts, c.slot(w.Start))
		}
	}
	if c.stored = nil; lent.starts != nil {
		call.lent = &lent
	}
}

// rangePrimitives use the bytes that their first two arguments name.
var rangePrimitives = []string{"__cupel_readable", "__cupel_writable", "__cupel_havoc", "__cupel_invalidate"}

func (c *compiler) addSize(bytes uint64) slot {
	return c.addConst(value.Int(c.machine.pointerBits, bytes))
}

func (c *compiler) addWithin(access *ir.Instr, pointer ir.Value, size slot) {
	if w := c.windowOf(pointer); w.Size != 0 {
		args := append(c.slotsOf(pointer, w.Start), size)
		c.instrs = append(c.instrs, instr{op: opWithin, src: access, imm: w.Size, a: args[0], b: args[1], c: size, args: args})
	}
}

// borrowing returns a function's code for a call that lends it arrays.
func (m *machine) borrowing(plain *code, lent *lending) *code {
	if lent.plain != plain {
		key := fmt.Sprint(lent.loans)
		if plain.variants[key] == nil {
			if plain.variants == nil {
				plain.variants = map[string]*code{}
			}
			plain.variants[key] = m.compile(plain.source, lent.loans...)
		}
		lent.plain, lent.bound = plain, plain.variants[key]
	}
	return lent.bound
}

// within executes opWithin.
func (m *machine) within(s *state, in *instr) {
	p, start, size := m.defined(s.get(in.a)), s.get(in.b), m.defined(s.get(in.c))
	if p.Base != start.Base || p.Sym != start.Sym || !size.IsPlain() || size.Bits > in.imm || p.Bits-start.Bits > in.imm-size.Bits {
		m.requireWithin(always, start, m.distance(start, p), m.memory.Term(size), in.imm)
	}
}

// withinMemberPrimitive holds some bytes to the member array that they start in, if a variadic
// argument of a call on the stack was made from it.
func (m *machine) withinMemberPrimitive(c *primitiveCall) {
	t, p, size := m.terms, m.defined(c.args[0]), m.defined(c.args[1])
	for a := c.call; a.caller != nil; a = a.caller {
		lent := a.caller.code.instrs[a.resume.pc].lent
		for i := 0; lent != nil && i < len(lent.variadic); i++ {
			start, extent := a.resume.regs[lent.starts[len(lent.loans)+i]], lent.variadic[i]
			offset := m.distance(start, p)
			startsInside := t.And(m.memory.SameBlock(p, start), t.ULess(offset, t.Const(m.pointerBits, extent)))
			m.requireWithin(startsInside, start, offset, m.memory.Term(size), extent)
		}
	}
}

// distance is how far one pointer is beyond another into the same block.
func (m *machine) distance(from, to value.Value) term.T {
	if from.Base == to.Base {
		return m.terms.Sub(m.memory.Offset(to), m.memory.Offset(from))
	}
	return m.terms.Sub(m.memory.OffsetInBlock(to), m.memory.OffsetInBlock(from))
}

// requireWithin requires that, where guard holds, an access stays inside the array of some bytes at start.
func (m *machine) requireWithin(guard term.T, start value.Value, offset, size term.T, bytes uint64) {
	t, extent := m.terms, m.terms.Const(m.pointerBits, bytes)
	inside := t.Or(t.IsZero(size), t.And(t.ULessEq(size, extent), t.ULessEq(offset, t.Sub(extent, size))))
	if !m.violated(m.facts.Decide(t.Or(t.Not(guard), inside)), check.Bounds) {
		return
	}
	what := "no object"
	if block, _ := m.memory.BlockOf(start, m.replay.Holds); block != 0 {
		m.replay.failure.Block = m.describeBlock(block)
		what = m.replay.failure.Block.Description
	}
	m.explain("access of %s at offset %d of an array of %s, in %s", plural(m.replay.Uint(size), "byte"), m.offsetText(offset), plural(bytes, "byte"), what)
}
