package pass

import (
	"slices"

	"cupel/internal/ir"
)

// maxCopied is the most instructions, phis aside, that a block may have if it is to be copied.
const maxCopied = 12

// threader sends an edge straight to where a constant that it carries will lead, through a
// private copy of the block that tests the constant. That saves a merge and the fork after it.
type threader struct {
	*function
	budget  int                   // instructions that may still be added
	inCopy  map[ir.Value]ir.Value // what stands for the current block's registers in its copy
	sources []source
}

// A source is a block that computes a register of a copied block: that block, or a copy.
type source struct {
	original, value ir.Value
	block           *ir.Block
}

func (f *function) thread() bool {
	deciders := f.deciders()
	if deciders == nil {
		return false
	}
	t := threader{function: f, budget: 4*maxCopied + 2*len(f.Regs), inCopy: map[ir.Value]ir.Value{}}
	before := len(f.Blocks)
	for i, b := range f.Blocks {
		if decider, ok := deciders[i]; ok {
			t.threadBlock(b, decider)
		}
	}
	if len(f.Blocks) == before {
		return false
	}
	f.sortBlocks()
	t.repair()
	return true
}

// deciders returns, by block, the value that decides where control goes from it, or from the
// block that it jumps to. Only blocks that may be copied, and that compute it from a phi, count.
func (f *function) deciders() map[int]ir.Value {
	var deciders map[int]ir.Value
	for i, b := range slices.Backward(f.Blocks) {
		decider, ok := deciders[i]
		if end := b.Terminator(); end.Op == ir.Branch || end.Op == ir.Switch {
			decider, ok = end.Args[0], true
		}
		if !ok {
			continue
		}
		phi := localPhi(b, decider)
		if phi == nil {
			delete(deciders, i)
			continue
		}
		if deciders == nil {
			deciders = map[int]ir.Value{}
		}
		deciders[i] = decider
		for edge, pred := range b.Preds {
			if pred.Terminator().Op == ir.Jump {
				deciders[pred.Index] = phi.Args[edge]
			}
		}
	}
	return deciders
}

// localPhi returns the phi of b that v is computed from, if b may be copied. Copying a loop's
// head would give the loop a second way in.
func localPhi(b *ir.Block, v ir.Value) *ir.Instr {
	phis := len(b.Phis())
	if phis == 0 || len(b.Instrs)-phis > maxCopied || slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool { return pred.Index >= b.Index }) {
		return nil
	}
	for i := len(b.Instrs) - 2; i >= phis; i-- {
		switch b.Instrs[i].Op {
		case ir.Call, ir.Alloca, ir.LifetimeStart, ir.Landing, ir.StackSave:
			return nil
		}
	}
	for {
		in := definedIn(b, v)
		if in == nil || in.Op == ir.Phi {
			return in
		}
		if len(in.Args) == 0 {
			return nil
		}
		v = in.Args[0]
	}
}

func definedIn(b *ir.Block, v ir.Value) *ir.Instr {
	for i := len(b.Instrs) - 1; i >= 0 && !v.IsConst(); i-- {
		if in := &b.Instrs[i]; in.Type.Kind != ir.Void && in.Dest == v {
			return in
		}
	}
	return nil
}

func (t *threader) threadBlock(b *ir.Block, decider ir.Value) {
	copies := map[*ir.Block]*ir.Block{} // by predecessor, whose edges all carry the same values
	threaded := make([]bool, len(b.Preds))
	for edge, pred := range b.Preds {
		if copies[pred] == nil {
			bits, known := t.onEdge(b, edge, decider)
			if !known || t.budget < len(b.Instrs) {
				continue
			}
			t.budget -= len(b.Instrs)
			copies[pred] = t.copyBlock(b, edge, t.successor(b, bits))
		}
		pred.Succs[slices.Index(pred.Succs, b)] = copies[pred]
		copies[pred].Preds, threaded[edge] = append(copies[pred].Preds, pred), true
	}
	if len(copies) == 0 {
		return
	}
	keepPreds(b, func(edge int) bool { return !threaded[edge] })
	for i := range b.Instrs {
		for r := range b.Instrs[i].Results() {
			t.sources = append(t.sources, source{r, r, b})
		}
	}
}

// onEdge returns the constant that v is when b is entered by the edge.
func (t *threader) onEdge(b *ir.Block, edge int, v ir.Value) (uint64, bool) {
	switch in := definedIn(b, v); {
	case in == nil:
		return t.number(v)
	case in.Op == ir.Phi:
		return t.number(in.Args[edge])
	default:
		return t.evaluate(in, func(v ir.Value) (uint64, bool) { return t.onEdge(b, edge, v) })
	}
}

// copyBlock returns a block that does what b does when entered by the edge, and then jumps.
func (t *threader) copyBlock(b *ir.Block, edge int, to *ir.Block) *ir.Block {
	private := &ir.Block{Index: len(t.Blocks), Succs: []*ir.Block{to}}
	t.Blocks = append(t.Blocks, private)
	clear(t.inCopy)
	translate := func(v ir.Value) ir.Value {
		if copied, ok := t.inCopy[v]; ok {
			return copied
		}
		return v
	}
	for _, in := range b.Instrs[:len(b.Instrs)-1] {
		var result ir.Value
		if in.Op == ir.Phi {
			result = in.Args[edge]
		} else {
			result = t.emit(in, in.Args...)
			for i, arg := range in.Args {
				t.buffer[len(t.buffer)-1].Args[i] = translate(arg)
			}
		}
		if in.Op == ir.Load {
			t.registers[result].copied = t.registers[in.Dest].copied
		}
		if in.Type.Kind != ir.Void {
			t.inCopy[in.Dest], t.sources = result, append(t.sources, source{in.Dest, result, private})
		}
	}
	t.emit(ir.Instr{Op: ir.Jump, Pos: b.Terminator().Pos})
	t.flush(private)

	if phis := to.Phis(); len(phis) > 0 {
		from := slices.Index(to.Preds, b)
		for i := range phis {
			phis[i].Args = append(phis[i].Args, translate(phis[i].Args[from]))
		}
	}
	to.Preds = append(to.Preds, private)
	return private
}

// repair restores SSA: each register of a copied block becomes a variable, which its sources write.
func (t *threader) repair() {
	vs := variables{f: t.function}
	variableOf := make([]int32, len(t.Regs)) // plus 1
	for _, s := range t.sources {
		if variableOf[s.original] == 0 {
			variableOf[s.original] = vs.declare(t.Regs[s.original]) + 1
		}
	}
	current := func(v ir.Value, b *ir.Block) ir.Value {
		if v.IsConst() || variableOf[v] == 0 {
			return v
		}
		return vs.read(variableOf[v]-1, b)
	}
	for _, s := range t.sources {
		if s.block.Index == unreachable {
			continue
		}
		if s.value != s.original {
			s.value = current(s.value, s.block)
		}
		vs.write(variableOf[s.original]-1, s.block, s.value)
	}
	for b, in := range t.instrs() {
		for i, arg := range in.Args {
			if in.Op == ir.Phi {
				in.Args[i] = current(arg, b.Preds[i])
			} else {
				in.Args[i] = current(arg, b)
			}
		}
	}
	vs.build()
}
