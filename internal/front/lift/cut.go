package lift

import (
	"math/big"
	"slices"

	"cupel/internal/ir"
)

// Head is a block at which a loop is cut.
type Head struct {
	Live []Variable // those that may be read from here on before they are assigned

	block *ir.Block
}

// Heads returns blocks through one of which every cycle passes.
func (b *Builder) Heads() []*Head {
	const open, done = 1, 2
	var heads []*Head
	var postorder []*ir.Block
	marks := make([]uint8, len(b.Func.Blocks))
	var visit func(*ir.Block)
	visit = func(block *ir.Block) {
		marks[block.Index] = open
		for _, next := range block.Succs {
			if marks[next.Index] == 0 {
				visit(next)
			} else if marks[next.Index] == open && !slices.ContainsFunc(heads, func(h *Head) bool { return h.block == next }) {
				heads = append(heads, &Head{block: next})
			}
		}
		marks[block.Index], postorder = done, append(postorder, block)
	}
	if visit(b.start); heads == nil {
		return nil
	}
	live := b.liveness(postorder)
	for _, h := range heads {
		for i, v := range b.variables {
			if live[h.block.Index].Bit(i) != 0 {
				h.Live = append(h.Live, v)
			}
		}
	}
	return heads
}

// liveness returns, by block, the set of variables that are live on entry.
func (b *Builder) liveness(postorder []*ir.Block) []big.Int {
	number := map[ir.Value]int{}
	for i, v := range b.variables {
		number[v.slot] = i
	}
	live := make([]big.Int, len(b.Func.Blocks))
	for changed := true; changed; {
		changed = false
		for _, block := range postorder {
			var set big.Int
			for _, next := range block.Succs {
				set.Or(&set, &live[next.Index])
			}
			for _, in := range slices.Backward(block.Instrs) {
				switch in.Op {
				case ir.Load:
					set.SetBit(&set, number[in.Args[0]], 1)
				case ir.Store:
					set.SetBit(&set, number[in.Args[0]], 0)
				}
			}
			if set.Cmp(&live[block.Index]) != 0 {
				live[block.Index], changed = set, true
			}
		}
	}
	return live
}

// Cut leaves the function without a cycle. It now starts by emitting which: a head's index, to
// start there after resume, or any other word to start as before. What went to a head goes to
// arrive, which must not return.
func (b *Builder) Cut(heads []*Head, which func() ir.Value, resume, arrive func(*Head)) {
	cases, entries := make([]ir.Value, len(heads)), make([]*ir.Block, len(heads))
	for i, h := range heads {
		b.Block = b.NewBlock()
		b.Block.Preds, h.block.Preds = h.block.Preds, nil
		for _, from := range b.Block.Preds {
			from.Succs[slices.Index(from.Succs, h.block)] = b.Block
		}
		arrive(h)
		cases[i], entries[i] = b.Word(uint32(i)), b.NewBlock()
		b.Block = entries[i]
		resume(h)
		b.Jump(h.block)
	}
	first := b.start
	b.start = b.Block
	b.Switch(which(), cases, entries)
	b.Jump(first)
}
