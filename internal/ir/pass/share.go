package pass

import "cupel/internal/ir"

// A computation is an instruction without its place or its result.
type computation struct {
	args  [2]ir.Value
	typ   uint32 // the width, and the kind in the top bits
	flags ir.Flags
	imm   uint32
	op    uint32 // and a Check's kind
}

type occurrence struct {
	block *ir.Block
	value ir.Value
}

// shareRepeats deletes each instruction that repeats one that dominates it. If it would have had
// a fault, then so did the first.
func (f *function) shareRepeats(tree *ir.Dominators) {
	f.shareConsts()
	seen := make(map[computation]occurrence, len(f.Regs)/8)
	for _, b := range tree.Preorder {
		for i := range b.Instrs {
			in := &b.Instrs[i]
			f.resolveArgs(in)
			if !f.repeatable(in) {
				continue
			}
			key := computation{
				args: [2]ir.Value{in.Args[0], in.Args[len(in.Args)-1]}, typ: in.Type.Bits | uint32(in.Type.Kind)<<28,
				flags: in.Flags, imm: uint32(in.Imm), op: uint32(in.Op) | uint32(in.Kind)<<8,
			}
			if in.Op == ir.Check {
				key.args[1] = 0 // it only explains
			}
			switch first, ok := seen[key]; {
			case !ok || !tree.Dominates(first.block, b):
				seen[key] = occurrence{b, in.Dest}
			case in.Op == ir.Check:
				remove(in)
			default:
				f.replace(in, first.value)
			}
		}
	}
}

// repeatable reports whether in's result and faults depend on nothing but one or two operands. What
// a pointer may be compared with, or moved to, depends on whether its block is still live.
func (f *function) repeatable(in *ir.Instr) bool {
	switch {
	case in.Op == ir.Check || in.Op == ir.Move:
		return true
	case in.Op == ir.PtrAdd:
		return in.Flags&^ir.Member == 0
	case in.Op >= ir.Add && in.Op <= ir.Concat && in.Flags&ir.SameObject == 0:
		return f.TypeOf(in.Args[0]).Kind == ir.Integer || f.is(in.Args[1], 0)
	default:
		return false
	}
}

// shareConsts makes equal constants the same operand.
func (f *function) shareConsts() {
	first, shared := map[ir.Const]ir.Value{}, make([]ir.Value, len(f.Consts))
	for _, in := range f.instrs() {
		for i, arg := range in.Args {
			if !arg.IsConst() {
				continue
			}
			if c := f.Consts[^arg]; shared[^arg] == 0 {
				if shared[^arg] = first[c]; shared[^arg] == 0 {
					shared[^arg], first[c] = arg, arg
				}
			}
			in.Args[i] = shared[^arg]
		}
	}
}
