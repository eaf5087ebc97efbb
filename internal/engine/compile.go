package engine

import (
	"slices"

	"cupel/internal/ir"
	"cupel/internal/ir/pass"
	"cupel/internal/term"
	"cupel/internal/value"
)

var operators = [...]term.Op{
	ir.Add: term.Add, ir.Sub: term.Sub, ir.Mul: term.Mul, ir.UDiv: term.UDiv, ir.SDiv: term.SDiv, ir.URem: term.URem,
	ir.SRem: term.SRem, ir.And: term.And, ir.Or: term.Or, ir.Xor: term.Xor, ir.Shl: term.Shl, ir.LShr: term.LShr, ir.AShr: term.AShr,
	ir.Eq: term.Eq, ir.Ne: term.Eq, ir.ULess: term.ULess, ir.ULessEq: term.ULess, ir.SLess: term.SLess, ir.SLessEq: term.SLess,
	ir.UAddOverflow: term.UAddOverflow, ir.SAddOverflow: term.SAddOverflow, ir.SSubOverflow: term.SSubOverflow,
	ir.UMulOverflow: term.UMulOverflow, ir.SMulOverflow: term.SMulOverflow,
	ir.PopCount: term.PopCount, ir.LeadingZeros: term.LeadingZeros, ir.TrailingZeros: term.TrailingZeros,
}

const unassigned slot = -1

type compiler struct {
	*code
	machine *machine
	nest    *ir.Nest
	loops   map[*ir.Loop]*loop

	slotOf   []slot        // by register
	shared   []bool        // by register: it is used outside the block that defines it
	scratch  []slot        // slots for the other registers, which every block uses afresh
	used     int           // how many of those this block has taken
	constOf  []slot        // by constant; 0 until it is needed
	windows  []pass.Window // by register; nil if there are none
	stored   []pass.Window // of the pointers that this block has stored since its last call
	pcOf     []int32
	zero     slot
	named    map[[2]uint64]slot
	operands []slot // backs every instruction's lists
	pending  []func()

	spots map[*ir.Loop]*Spot // nil unless the function is watched
	arms  [][]Point          // by block
	line  int                // of the block's last step
}

type loop struct {
	counter slot  // how often the running state has gone round
	latch   int32 // the pc that every edge back to the head goes through
}

func (m *machine) compile(f *ir.Func, loans ...loan) *code {
	c := &compiler{
		code: &code{source: f, slots: f.Params}, machine: m, nest: ir.NestOf(f), loops: map[*ir.Loop]*loop{},
		slotOf: make([]slot, len(f.Regs)), shared: sharedRegisters(f), constOf: make([]slot, len(f.Consts)), pcOf: make([]int32, len(f.Blocks)),
	}
	for r := range c.slotOf {
		if c.slotOf[r] = unassigned; r < f.Params {
			c.slotOf[r] = slot(r)
		}
	}
	c.findWindows(loans)
	c.zero = c.addConst(value.Int(m.pointerBits, 0))
	c.thrown = c.newSlot()
	if m.isWatched(f) {
		c.spots, c.arms = map[*ir.Loop]*Spot{}, armsOf(f, m.options.Watch.Own)
	}
	for range f.Results {
		c.results = append(c.results, c.newSlot())
	}
	size := 2
	for _, p := range c.nest.Order {
		if size++; p.Ends != nil {
			c.loops[p.Ends] = &loop{counter: c.newSlot()}
			c.counters = append(c.counters, c.loops[p.Ends].counter)
		} else {
			size += len(p.Block.Instrs)
		}
	}
	c.instrs, c.operands = make([]instr, 0, size), make([]slot, 0, 3*size)
	for _, p := range c.nest.Order {
		if p.Ends != nil {
			c.addLatch(p.Ends)
		} else {
			c.addBlock(p.Block)
		}
	}
	c.starts = append(c.starts, c.pc(), c.pc()+1)
	c.instrs = append(c.instrs, instr{op: opRaise, src: &ir.Instr{}, args: []slot{c.thrown}}, instr{op: opLeave, src: &ir.Instr{}, args: c.results})
	for _, link := range c.pending {
		link()
	}
	return c.code
}

func sharedRegisters(f *ir.Func) []bool {
	home, shared := make([]*ir.Block, len(f.Regs)), make([]bool, len(f.Regs))
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			for r := range b.Instrs[i].Results() {
				home[r], shared[r] = b, b.Instrs[i].Op == ir.Phi
			}
		}
	}
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			for _, r := range b.Instrs[i].Args {
				if !r.IsConst() && (home[r] != b || b.Instrs[i].Op == ir.Phi) {
					shared[r] = true
				}
			}
		}
	}
	return shared
}

func (c *compiler) pc() int32 { return int32(len(c.instrs)) }

func (c *compiler) newSlot() slot {
	c.slots++
	return slot(c.slots - 1)
}

func (c *compiler) addConst(v value.Value) slot {
	c.consts = append(c.consts, v)
	return ^slot(len(c.consts) - 1)
}

func (c *compiler) slot(v ir.Value) slot {
	switch {
	case v.IsConst():
		if c.constOf[^v] == 0 {
			c.constOf[^v] = c.addConst(c.machine.constant(&c.source.Consts[^v]))
			c.machine.noteConstant(c.code, c.constOf[^v])
		}
		return c.constOf[^v]
	case c.slotOf[v] != unassigned:
	case c.shared[v]:
		c.slotOf[v] = c.newSlot()
	default:
		if c.used == len(c.scratch) {
			c.scratch = append(c.scratch, c.newSlot())
		}
		c.slotOf[v] = c.scratch[c.used]
		c.used++
	}
	return c.slotOf[v]
}

func (c *compiler) slotsOf(values ...ir.Value) []slot {
	start := len(c.operands)
	for _, v := range values {
		c.operands = append(c.operands, c.slot(v))
	}
	return c.operands[start:len(c.operands):len(c.operands)]
}

func (c *compiler) addLatch(of *ir.Loop) {
	l := c.loops[of]
	l.latch = c.pc()
	c.starts = append(c.starts, l.latch)
	c.instrs = append(c.instrs, instr{op: opLatch, src: of.Head.Terminator(), a: l.counter, edges: []edge{{to: c.pcOf[of.Head.Index], joins: true}}})
}

func (c *compiler) addBlock(b *ir.Block) {
	c.pcOf[b.Index], c.used, c.stored = c.pc(), 0, nil
	c.starts = append(c.starts, c.pc())
	for i := range b.Instrs {
		if c.spots != nil {
			c.addWatchers(b, i)
		}
		switch src := &b.Instrs[i]; {
		case src.Op == ir.Phi:
		case src.Op == ir.Name:
			c.addName(src)
		case src.Type.Bits > value.MaxWidth:
			c.instrs = append(c.instrs, instr{op: ir.Unmodelled, src: &ir.Instr{Pos: src.Pos, Extra: &ir.Extra{Text: "the type " + src.Type.String()}}})
		default:
			in := c.relax(c.translate(src))
			if c.windows != nil {
				c.confine(&in)
			}
			c.instrs = append(c.instrs, in)
		}
	}
	last := c.pc() - 1
	c.pending = append(c.pending, func() { c.link(&c.instrs[last], b) })
}

func (c *compiler) addName(src *ir.Instr) {
	if !c.machine.keepsVariables || c.source.TypeOf(src.Args[0]).Bits != c.machine.pointerBits {
		return
	}
	key := [2]uint64{uint64(src.Var), src.Imm}
	if c.named == nil {
		c.named = map[[2]uint64]slot{}
	}
	if _, ok := c.named[key]; !ok {
		c.named[key] = c.newSlot()
		c.variables, c.owners = append(c.variables, c.named[key]), append(c.owners, src.Var)
	}
	args := c.slotsOf(src.Args[0])
	c.instrs = append(c.instrs, instr{op: ir.Move, src: src, dest: c.named[key], a: args[0], args: args})
}

func (c *compiler) translate(src *ir.Instr) instr {
	in, args := instr{op: src.Op, flags: src.Flags, imm: src.Imm, src: src}, src.Args
	if len(args) > 0 {
		in.width = c.source.TypeOf(args[0]).Bits
	}
	switch {
	case (src.Op == ir.Call || src.Op == ir.Invoke) && args[0].IsConst():
		if k := &c.source.Consts[^args[0]]; k.Symbol != nil && k.Bits == 0 {
			in.callee, args = &callee{declared: k.Symbol}, args[1:]
		}
	case src.Flags&ir.Member != 0:
		in.op, args = ir.Move, args[:1]
	case src.Op == ir.Switch && in.width <= 64:
		in.table = make(map[uint64]int, len(args))
		for i, v := range args[1:] {
			in.table[c.source.Consts[^v].Bits] = i + 1
		}
	case src.Op >= ir.Add && src.Op <= ir.AShr:
		in.op, in.operator = opArithmetic, operators[src.Op]
	case src.Op >= ir.Eq && src.Op <= ir.SMulOverflow:
		in.op, in.operator = opComparison, operators[src.Op]
		in.swapped = src.Op == ir.ULessEq || src.Op == ir.SLessEq
		if in.swapped || src.Op == ir.Ne {
			in.negated = 1
		}
	case src.Op >= ir.PopCount && src.Op <= ir.TrailingZeros:
		in.operator = operators[src.Op]
	}
	in.args = c.slotsOf(args...)
	for i, place := range []*slot{&in.a, &in.b, &in.c}[:min(len(args), 3)] {
		*place = in.args[i]
	}
	if in.swapped {
		in.a, in.b = in.b, in.a
	}
	if src.Type.Kind != ir.Void {
		in.results = c.slotsOf(src.Dest)
		in.dest = in.results[0]
	} else if src.Extra != nil {
		in.results = c.slotsOf(src.Extra.Results...)
	}
	return in
}

// link gives a terminator its edges, once every block has its place.
func (c *compiler) link(in *instr, b *ir.Block) {
	from := c.nest.Innermost[b.Index]
	if in.op == ir.Return || in.op == ir.Unwind {
		out, into := edge{to: c.pc() - 1, joins: true, leaves: from != nil}, c.results
		if in.op == ir.Unwind {
			out.to, into = out.to-1, []slot{c.thrown}
		}
		for i, s := range in.args {
			out.moves = append(out.moves, move{into[i], s})
		}
		in.edges = []edge{out}
	}
	for _, next := range b.Succs {
		to := c.nest.Innermost[next.Index]
		out := edge{to: c.pcOf[next.Index], block: next, joins: len(next.Preds) > 1, leaves: from != nil && !from.Contains(to)}
		if phis := next.Phis(); len(phis) > 0 {
			position := slices.Index(next.Preds, b)
			for i := range phis {
				out.moves = append(out.moves, move{c.slot(phis[i].Dest), c.slot(phis[i].Args[position])})
			}
		}
		if to != nil && to.Head == next && to.Contains(from) {
			out.to = c.loops[to].latch
		}
		for l := to; l != nil && !l.Contains(from); l = l.Parent {
			out.moves = append(out.moves, move{c.loops[l].counter, c.zero})
		}
		in.edges = append(in.edges, out)
	}
}
