package pass

import (
	"cmp"
	"slices"

	"cupel/internal/ir"
)

// unreachable is the Index of a block that is being removed.
const unreachable = -1

// sortBlocks drops unreachable blocks and puts the rest in reverse postorder, so that a
// definition comes before its uses, and only a loop's edges lead backwards.
func (f *function) sortBlocks() {
	if len(f.Blocks) == 1 {
		return
	}
	entry := f.Blocks[0]
	for _, b := range f.Blocks {
		b.Index = unreachable
	}
	// While a block is on the stack, its Index counts the successors still to visit.
	entry.Index = len(entry.Succs)
	sorted := f.Blocks[:0]
	for stack := append(make([]*ir.Block, 0, 32), entry); len(stack) > 0; {
		b := stack[len(stack)-1]
		if b.Index == 0 {
			sorted, stack = append(sorted, b), stack[:len(stack)-1]
			continue
		}
		b.Index--
		if succ := b.Succs[b.Index]; succ.Index == unreachable {
			succ.Index, stack = len(succ.Succs), append(stack, succ)
		}
	}
	slices.Reverse(sorted)
	for i, b := range sorted {
		b.Index = i
	}
	f.Blocks = sorted
	seenBy := make([]*ir.Block, len(sorted))
	for _, b := range sorted {
		prunePreds(b, seenBy)
	}
}

// jump ends b with a Jump to one of its successors. The others learn of it from prunePreds, as
// telling them one edge at a time would take quadratic time.
func jump(b, to *ir.Block) {
	*b.Terminator() = ir.Instr{Op: ir.Jump, Pos: b.Terminator().Pos}
	b.Succs = append(b.Succs[:0], to)
}

// prunePreds forgets the edges into b that no longer exist.
func prunePreds(b *ir.Block, seenBy []*ir.Block) {
	keepPreds(b, func(edge int) bool {
		pred := b.Preds[edge]
		if pred.Index == unreachable {
			return false
		}
		if len(pred.Succs) > 1 {
			return true
		}
		if pred.Succs[0] != b || seenBy[pred.Index] == b {
			return false
		}
		seenBy[pred.Index] = b
		return true
	})
}

// keepPreds drops the edges into b that keep rejects, with their operands of b's phis.
func keepPreds(b *ir.Block, keep func(edge int) bool) {
	phis, kept := phisOf(b), 0
	for edge, pred := range b.Preds {
		if !keep(edge) {
			continue
		}
		if kept != edge {
			b.Preds[kept] = pred
			for i := range phis {
				if phi := &phis[i]; phi.Op == ir.Phi {
					phi.Args[kept] = phi.Args[edge]
				}
			}
		}
		kept++
	}
	b.Preds = b.Preds[:kept]
	for i := range phis {
		if phi := &phis[i]; phi.Op == ir.Phi {
			phi.Args = phi.Args[:kept]
		}
	}
}

// phisOf returns b's phis, and the deleted instructions among them.
func phisOf(b *ir.Block) []ir.Instr {
	n := 0
	for n < len(b.Instrs) && (b.Instrs[n].Op == ir.Phi || b.Instrs[n].Op == ir.Invalid) {
		n++
	}
	return b.Instrs[:n]
}

// joinBlocks makes as few blocks as it can without copying any. It must follow removeDead.
func (f *function) joinBlocks() {
	if len(f.Blocks) == 1 {
		return
	}
	checks := false
	for _, b := range slices.Backward(f.Blocks) {
		checks = f.branchToCheck(b) || checks
	}
	if checks {
		f.sortBlocks()
	}
	merged := f.mergeChains()
	if f.bypassEmpty() || merged {
		f.sortBlocks()
	}
}

// branchToCheck turns a Branch to a block that only fails into a Check.
func (f *function) branchToCheck(b *ir.Block) bool {
	branch := *b.Terminator()
	if branch.Op != ir.Branch {
		return false
	}
	holds, ok, fail := branch.Args[0], b.Succs[0], b.Succs[1].Instrs[0]
	if fail.Op != ir.Fail {
		if ok, fail = b.Succs[1], ok.Instrs[0]; fail.Op != ir.Fail {
			return false
		}
		holds = f.emit(ir.Instr{Op: ir.Xor, Type: ir.Bool, Pos: branch.Pos}, holds, f.newConst(ir.Const{Type: ir.Bool, Bits: 1}))
	}
	f.emit(ir.Instr{Op: ir.Check, Kind: fail.Kind, Extra: fail.Extra, Pos: cmp.Or(fail.Pos, branch.Pos)},
		append([]ir.Value{holds}, fail.Args...)...)
	f.emit(branch)
	b.Instrs, f.buffer = append(b.Instrs[:len(b.Instrs)-1], f.buffer...), f.buffer[:0]
	jump(b, ok)
	return true
}

// mergeChains appends each block to the one that jumps to it, if no other does.
func (f *function) mergeChains() bool {
	follows := func(b *ir.Block) bool {
		return b.Terminator().Op == ir.Jump && len(b.Succs[0].Preds) == 1 && b.Succs[0].Instrs[0].Op != ir.Phi
	}
	var mergedInto []*ir.Block
	for _, b := range f.Blocks {
		if b.Instrs == nil || !follows(b) {
			continue
		}
		if mergedInto == nil {
			mergedInto = make([]*ir.Block, len(f.Blocks))
		}
		added := 0
		for last := b; follows(last); last = last.Succs[0] {
			added += len(last.Succs[0].Instrs) - 1
		}
		b.Instrs = slices.Grow(b.Instrs, added)
		for follows(b) {
			next := b.Succs[0]
			b.Instrs, b.Succs = append(b.Instrs[:len(b.Instrs)-1], next.Instrs...), next.Succs
			next.Instrs, next.Preds, mergedInto[next.Index] = nil, nil, b
		}
	}
	if mergedInto == nil {
		return false
	}
	for _, b := range f.Blocks {
		for i, pred := range b.Preds {
			b.Preds[i] = cmp.Or(mergedInto[pred.Index], pred)
		}
	}
	return true
}

// bypassEmpty removes blocks that only carry one edge onwards. One stays where a phi needs it to
// tell two edges apart.
func (f *function) bypassEmpty() bool {
	seenBy, bypassed := make([]*ir.Block, len(f.Blocks)), false
	for _, b := range f.Blocks {
		for _, pred := range b.Preds {
			seenBy[pred.Index] = b
		}
		for edge, empty := range b.Preds {
			if len(empty.Instrs) != 1 || empty.Instrs[0].Op != ir.Jump || len(empty.Preds) != 1 {
				continue
			}
			from := empty.Preds[0]
			if from.Terminator().Op == ir.Invoke || seenBy[from.Index] == b && b.Instrs[0].Op == ir.Phi {
				continue
			}
			from.Succs[slices.Index(from.Succs, empty)] = b
			b.Preds[edge], seenBy[from.Index], empty.Preds, bypassed = from, b, nil, true
		}
	}
	return bypassed
}
