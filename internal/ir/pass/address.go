package pass

import "cupel/internal/ir"

// A stretch is a run of instructions that, once begun, is finished unless one of them faults. A
// call ends a stretch, as it may exit, or assume something false. A check can be left to a later
// instruction of its own stretch that implies it.
func endsStretch(in *ir.Instr) bool { return in.Op == ir.Call || in.Op.IsTerminator() }

// tidyAddresses joins constant offsets, and leaves bounds checks to the accesses that repeat them.
func (f *function) tidyAddresses() {
	type usage struct {
		stretch  int32 // of the definition
		uses     int32
		accesses int32 // the uses that are accesses within the stretch
	}
	usages := make([]usage, len(f.Regs))
	stretch := int32(1)
	for _, in := range f.instrs() {
		f.noteDef(in)
		for i, arg := range in.Args {
			if !arg.IsConst() {
				u := &usages[arg]
				u.uses++
				if i == 0 && (in.Op == ir.Load || in.Op == ir.Store) && u.stretch == stretch {
					u.accesses++
				}
			}
		}
		if in.Op == ir.PtrAdd {
			usages[in.Dest].stretch = stretch
		} else if endsStretch(in) {
			stretch++
		}
	}
	for _, in := range f.instrs() {
		if in.Op != ir.PtrAdd {
			continue
		}
		if inner := f.def(in.Args[0]); inner.Op == ir.PtrAdd {
			if u := usages[inner.Dest]; u.uses == 1 && u.stretch == usages[in.Dest].stretch {
				f.joinOffsets(in, inner)
			}
		}
	}
	for _, in := range f.instrs() {
		if in.Op == ir.PtrAdd && in.Flags&ir.InBounds != 0 {
			if u := usages[in.Dest]; u.uses > 0 && u.uses == u.accesses && !f.mayStray(in.Args[0]) {
				in.Flags &^= ir.InBounds
			}
		}
	}
}

// joinOffsets has outer take the place of inner too. Whatever lies between two addresses in a
// block is in the block.
func (f *function) joinOffsets(outer, inner *ir.Instr) {
	a, aConstant := f.number(inner.Args[1])
	b, bConstant := f.number(outer.Args[1])
	if aConstant && bConstant && outer.Flags == inner.Flags && outer.Flags&ir.Member == 0 && signed(a|b|(a+b), outer.Type) >= 0 {
		outer.Args = f.args(inner.Args[0], f.newConst(ir.Const{Type: f.target.Size(), Bits: a + b}))
		outer.Imm = max(outer.Imm, inner.Imm)
		remove(inner)
	}
}

// mayStray reports whether the pointer v was visibly made without regard for its block's bounds.
func (f *function) mayStray(v ir.Value) bool {
	if v.IsConst() {
		return f.Consts[^v].Bits != 0
	}
	in := f.def(v)
	if in.Flags&ir.Member != 0 {
		return f.mayStray(in.Args[0])
	}
	return in.Op == ir.IntToPtr || in.Op == ir.Move || in.Op == ir.PtrAdd && in.Flags&ir.InBounds == 0
}
