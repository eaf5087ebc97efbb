package pass

import "cupel/internal/ir"

// removeDead drops deleted instructions, and those that can neither fault nor be observed. It
// brings every operand and every register's def up to date.
func (f *function) removeDead() {
	live, work := make([]bool, len(f.Regs)), make([]ir.Value, 0, len(f.Regs))
	use := func(in *ir.Instr) {
		for _, arg := range in.Args {
			if !arg.IsConst() && !live[arg] {
				live[arg], work = true, append(work, arg)
			}
		}
	}
	for _, in := range f.instrs() {
		f.resolveArgs(in)
		f.noteDef(in)
		if in.Op == ir.Name {
			// A merge of names, or the lack of a value, is not worth an instruction. A pointer is, as it keeps a block from leaking.
			if op := f.def(in.Args[0]).Op; op != ir.Undef && (op != ir.Phi || f.TypeOf(in.Args[0]).Kind == ir.Pointer) {
				use(in)
			}
		} else if !f.removable(in) {
			use(in)
		}
	}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		use(f.def(v))
	}
	for _, b := range f.Blocks {
		kept := 0
		for i := range b.Instrs {
			in := &b.Instrs[i]
			if in.Op == ir.Invalid || f.removable(in) && !live[in.Dest] || in.Op == ir.Name && !in.Args[0].IsConst() && !live[in.Args[0]] {
				continue
			}
			if kept != i {
				b.Instrs[kept] = *in
				f.noteDef(&b.Instrs[kept])
			}
			kept++
		}
		b.Instrs = b.Instrs[:kept]
	}
}

// removable reports whether in does nothing but compute its result.
func (f *function) removable(in *ir.Instr) bool {
	switch in.Op {
	case ir.UDiv, ir.SDiv, ir.URem, ir.SRem, ir.Alloca, ir.Load, ir.Landing:
		return false
	case ir.Undef, ir.Freeze, ir.StackSave:
		return true
	default:
		return in.Type.Kind != ir.Void && (!f.Strict || movesBits(in))
	}
}

// movesBits reports whether undefined bits flow through in, and it makes none of its own.
func movesBits(in *ir.Instr) bool {
	switch in.Op {
	case ir.And, ir.Or, ir.Xor, ir.ZeroExtend, ir.SignExtend, ir.Extract, ir.Concat, ir.Move, ir.Phi:
		return in.Flags == 0
	default:
		return false
	}
}
