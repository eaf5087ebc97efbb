package pass

import (
	"slices"

	"cupel/internal/ir"
)

// dropDefined deletes each Defined that cannot fail, or whose fault another instruction reports.
func (f *function) dropDefined(tree *ir.Dominators) {
	if !f.dropAnticipated() {
		return
	}
	checkedIn := make([]*ir.Block, len(f.Regs))
	checked := func(v ir.Value, b *ir.Block) bool {
		return !v.IsConst() && checkedIn[v] != nil && tree.Dominates(checkedIn[v], b)
	}

	// Undefined bits start at the suspects, and follow the flows.
	var suspects []ir.Value
	var flows []edge
	flow := func(from ir.Value, in *ir.Instr, b *ir.Block) {
		if from.IsConst() && f.Consts[^from].Undef {
			suspects = append(suspects, in.Dest)
		} else if !from.IsConst() && !checked(from, b) {
			flows = append(flows, edge{int32(from), int32(in.Dest)})
		}
	}
	for param := range f.Params {
		suspects = append(suspects, ir.Value(param))
	}
	for _, b := range tree.Preorder {
		for i := range b.Instrs {
			switch in := &b.Instrs[i]; {
			case in.Op == ir.Defined && checked(in.Args[0], b):
				remove(in)
			case f.alwaysDefined(in) || in.Op == ir.Phi:
			case f.keepsDefined(in):
				for _, arg := range in.Args {
					flow(arg, in, b)
				}
			default:
				for r := range in.Results() {
					suspects = append(suspects, r)
				}
			}
			for _, v := range f.checkedBy(&b.Instrs[i]) {
				if !v.IsConst() && !checked(v, b) {
					checkedIn[v] = b
				}
			}
		}
	}
	for _, b := range f.Blocks {
		for i := range b.Phis() {
			for edge, arg := range b.Instrs[i].Args {
				flow(f.resolve(arg), &b.Instrs[i], b.Preds[edge])
			}
		}
	}

	undefined := reachable(suspects, groups(flows, len(f.Regs), func(e *edge) int32 { return e.from }))
	for _, in := range f.instrs() {
		if in.Op == ir.Defined && !in.Args[0].IsConst() && !undefined[in.Args[0]] {
			remove(in)
		}
	}
}

func reachable(work []ir.Value, edges [][]edge) []bool {
	reached := make([]bool, len(edges))
	for len(work) > 0 {
		v := work[len(work)-1]
		if work = work[:len(work)-1]; !reached[v] {
			reached[v] = true
			for _, e := range edges[v] {
				work = append(work, ir.Value(e.to))
			}
		}
	}
	return reached
}

// dropAnticipated deletes each Defined that a later instruction of its stretch implies, unless it
// can name a variable. It reports whether any is left.
func (f *function) dropAnticipated() (left bool) {
	checkedIn, stretch := make([]int32, len(f.Regs)), int32(0)
	for _, b := range f.Blocks {
		for i := range slices.Backward(b.Instrs) {
			in := &b.Instrs[i]
			if endsStretch(in) {
				stretch++
			}
			if in.Op != ir.Defined {
				for _, v := range f.checkedBy(in) {
					if !v.IsConst() {
						checkedIn[v] = stretch
					}
				}
			} else if v := in.Args[0]; in.Var == 0 && !v.IsConst() && checkedIn[v] == stretch {
				remove(in)
			} else {
				left = true
			}
		}
	}
	return left
}

// checkedBy returns the operands that are a fault for in if any of their bits is undefined.
func (f *function) checkedBy(in *ir.Instr) []ir.Value {
	switch in.Op {
	case ir.Defined, ir.Branch, ir.Switch, ir.Check, ir.Load, ir.Store:
		return in.Args[:1]
	case ir.Dereferences:
		return in.Args[:min(in.Imm, 1)]
	}
	if f.Strict && isArithmetic(in.Op) {
		return in.Args
	}
	return nil
}

func isArithmetic(op ir.Op) bool { return op >= ir.Add && op <= ir.SRem }

// alwaysDefined reports whether in's result is defined whatever its operands are.
func (f *function) alwaysDefined(in *ir.Instr) bool {
	return in.Op == ir.Alloca || in.Op == ir.Freeze || f.Strict && isArithmetic(in.Op)
}

// keepsDefined reports whether in's result is defined if its operands are. In a Strict function,
// a broken promise is a fault and not poison.
func (f *function) keepsDefined(in *ir.Instr) bool {
	switch {
	case in.Flags != 0 && !f.Strict:
		return false
	case in.Op == ir.Shl || in.Op == ir.LShr || in.Op == ir.AShr:
		amount, ok := f.number(in.Args[1])
		return ok && amount < uint64(in.Type.Bits)
	default:
		return in.Op >= ir.Add && in.Op <= ir.Select || in.Op == ir.PtrAdd
	}
}
