package pass

import (
	"slices"

	"cupel/internal/ir"
)

// variables turns reads and writes of mutable variables into SSA, by Cytron's algorithm. They
// are not instructions: a read is a register that build replaces. Phis that turn out to be
// unused are left to removeDead.
type variables struct {
	f      *function
	all    []variable
	events []event // in order within each block
}

type variable struct {
	typ     ir.Type
	current ir.Value // before any write; then, while renaming, at the point reached
}

type event struct {
	variable, block int32
	value           ir.Value
	write           bool
}

func (vs *variables) declare(t ir.Type) int32 {
	vs.all = append(vs.all, variable{t, vs.f.newConst(ir.Const{Type: t, Undef: true})})
	return int32(len(vs.all) - 1)
}

func (vs *variables) read(v int32, b *ir.Block) ir.Value {
	r := vs.f.newRegister(vs.all[v].typ)
	vs.events = append(vs.events, event{v, int32(b.Index), r, false})
	return r
}

func (vs *variables) write(v int32, b *ir.Block, value ir.Value) {
	vs.events = append(vs.events, event{v, int32(b.Index), value, true})
}

// build gives each read its value. The blocks must be sorted.
func (vs *variables) build() {
	f := vs.f
	tree := ir.NewDominators(f.Func)
	byBlock := groups(vs.events, len(f.Blocks), func(e *event) int32 { return e.block })
	vs.rename(tree, byBlock, vs.placePhis(tree, byBlock))
	for _, in := range f.instrs() {
		f.resolveArgs(in)
	}
}

// placePhis adds phis at the start of blocks, and returns them for each block, as writes.
func (vs *variables) placePhis(tree *ir.Dominators, byBlock [][]event) [][]event {
	f := vs.f
	scopes, writes := vs.scopes(tree, byBlock)
	frontiers := frontiers(f, tree)
	placed := make([]int32, len(f.Blocks)) // the last variable to get a phi there, plus 1
	var phis []event
	var work []int32
	for v, scope := range scopes {
		if scope == nil {
			continue
		}
		for _, write := range writes[v] {
			work = append(work, write.block)
		}
		for len(work) > 0 {
			from := work[len(work)-1]
			work = work[:len(work)-1]
			for _, edge := range frontiers[from] {
				if join := f.Blocks[edge.to]; placed[edge.to] != int32(v+1) && join != scope && tree.Dominates(scope, join) {
					placed[edge.to], work = int32(v+1), append(work, edge.to)
					phis = append(phis, event{int32(v), edge.to, f.newRegister(vs.all[v].typ), true})
				}
			}
		}
	}
	phisByBlock := groups(phis, len(f.Blocks), func(e *event) int32 { return e.block })
	for i, b := range f.Blocks {
		for _, phi := range phisByBlock[i] {
			f.buffer = append(f.buffer, ir.Instr{Op: ir.Phi, Type: f.Regs[phi.value], Dest: phi.value, Args: f.newArgs(len(b.Preds))})
		}
		b.Instrs, f.buffer = slices.Insert(b.Instrs, 0, f.buffer...), f.buffer[:0]
	}
	return phisByBlock
}

// scopes returns for each variable the block outside whose subtree it needs no phi, or nil if no
// value of it ever crosses an edge. It also returns one write for each block that has any.
func (vs *variables) scopes(tree *ir.Dominators, byBlock [][]event) (scopes []*ir.Block, writes [][]event) {
	type state struct{ firstWrite, lastWrite *ir.Block }
	entry, states := tree.Preorder[0], make([]state, len(vs.all))
	scopes = make([]*ir.Block, len(vs.all))
	all := vs.events[:0]
	for _, b := range tree.Preorder {
		for _, e := range byBlock[b.Index] {
			switch s := &states[e.variable]; {
			case s.lastWrite == b:
			case e.write:
				if s.firstWrite == nil {
					s.firstWrite = b
				}
				s.lastWrite, all = b, append(all, e)
			case scopes[e.variable] != entry && s.firstWrite != nil && tree.Dominates(s.firstWrite, b):
				scopes[e.variable] = s.firstWrite
			default:
				scopes[e.variable] = entry
			}
		}
	}
	return scopes, groups(all, len(vs.all), func(e *event) int32 { return e.variable })
}

type edge struct{ from, to int32 }

// frontiers returns, for each block, the blocks where its dominance ends. It leaves out those
// that follow from the frontier of a loop head in the list, or nested loops would make it quadratic.
func frontiers(f *function, tree *ir.Dominators) [][]edge {
	var edges []edge
	seenBy, heads := make([]*ir.Block, len(f.Blocks)), make([]*ir.Block, len(f.Blocks))
	for _, join := range slices.Backward(f.Blocks) {
		for _, b := range join.Preds {
			for b != tree.Parent(join) && seenBy[b.Index] != join {
				seenBy[b.Index] = join
				if head := heads[b.Index]; head != nil && tree.Depth(head) >= tree.Depth(join) {
					b = head
					continue
				}
				if b != join && tree.Dominates(join, b) {
					heads[b.Index] = join
				}
				b, edges = tree.Parent(b), append(edges, edge{int32(b.Index), int32(join.Index)})
			}
		}
	}
	return groups(edges, len(f.Blocks), func(e *edge) int32 { return e.from })
}

// rename walks the dominator tree, carrying each variable's current value.
func (vs *variables) rename(tree *ir.Dominators, byBlock, phis [][]event) {
	f := vs.f
	type exit struct{ from, to, edge int32 }
	var exits []exit
	for i, b := range f.Blocks {
		for edge := 0; len(phis[i]) > 0 && edge < len(b.Preds); edge++ {
			exits = append(exits, exit{int32(b.Preds[edge].Index), int32(i), int32(edge)})
		}
	}
	exitsByBlock := groups(exits, len(f.Blocks), func(e *exit) int32 { return e.from })

	undo := vs.events[:0] // the values that the blocks above have overwritten
	for _, b := range tree.Preorder {
		for len(undo) > 0 && !tree.Dominates(f.Blocks[undo[len(undo)-1].block], b) {
			last := undo[len(undo)-1]
			vs.all[last.variable].current, undo = last.value, undo[:len(undo)-1]
		}
		for _, events := range [...][]event{phis[b.Index], byBlock[b.Index]} {
			for _, e := range events {
				if current := &vs.all[e.variable].current; e.write {
					e.value, *current = *current, e.value
					undo = append(undo, e)
				} else {
					f.registers[e.value].replacement = *current
				}
			}
		}
		for _, exit := range exitsByBlock[b.Index] {
			for i, phi := range phis[exit.to] {
				f.Blocks[exit.to].Instrs[i].Args[exit.edge] = vs.all[phi.variable].current
			}
		}
	}
}
