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
	starts       []slot // of each loan's array
	plain, bound *code  // the last function that was called, and its code for these loans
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
		var lent lending
		for i, arg := range src.Args[1:] {
			if w := c.windowOf(arg); w.Size != 0 {
				lent.loans, lent.starts = append(lent.loans, loan{i, w.Size}), append(lent.starts, c.slot(w.Start))
			}
		}
		if lent.loans != nil {
			in.lent = &lent
		}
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

// within requires that an access stays inside the array of in.imm bytes that its pointer was made from.
func (m *machine) within(s *state, in *instr) {
	t, mem := m.terms, m.memory
	p, start, size := m.defined(s.get(in.a)), s.get(in.b), m.defined(s.get(in.c))
	if p.Base == start.Base && p.Sym == start.Sym && size.IsPlain() && size.Bits <= in.imm && p.Bits-start.Bits <= in.imm-size.Bits {
		return
	}
	offset := t.Sub(mem.Offset(p), mem.Offset(start))
	if p.Base != start.Base {
		offset = t.Sub(mem.OffsetInBlock(p), mem.OffsetInBlock(start))
	}
	length, extent := mem.Term(size), t.Const(m.pointerBits, in.imm)
	inside := t.Or(t.IsZero(length), t.And(t.ULessEq(length, extent), t.ULessEq(offset, t.Sub(extent, length))))
	if inside != term.True && m.violated(m.facts.Decide(inside), check.Bounds) {
		what := "a struct"
		if block, _ := mem.BlockOf(start, m.replay.Holds); block != 0 {
			m.replay.failure.Block = m.describeBlock(block)
			what = m.replay.failure.Block.Description
		}
		m.explain("access of %s at offset %d of a member array of %s, in %s", plural(m.replay.Uint(length), "byte"), m.offsetText(offset), plural(in.imm, "byte"), what)
	}
}
