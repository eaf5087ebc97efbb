package pass

import (
	"math"
	"slices"

	"cupel/internal/ir"
)

// fold evaluates what is constant, and undoes conversions that cancel out, in one sweep.
func (f *function) fold() {
	seenBy, reached := make([]*ir.Block, len(f.Blocks)), make([]bool, len(f.Blocks))
	for i, b := range f.Blocks {
		prunePreds(b, seenBy)
		// A loop that has lost its way in keeps its predecessors, but no longer obeys dominance.
		reached[i] = i == 0 || slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool { return reached[pred.Index] })
		if !reached[i] {
			if len(b.Preds) == 0 {
				b.Index = unreachable
			}
			continue
		}
		for j := range b.Instrs {
			in := &b.Instrs[j]
			f.resolveArgs(in)
			f.noteDef(in)
			if in.Flags&^ir.NoUnsignedWrap == 0 {
				f.foldInstr(in)
			}
		}
		f.foldTerminator(b)
	}
}

func (f *function) foldInstr(in *ir.Instr) {
	if n := len(in.Args); n > 0 && in.Args[0].IsConst() && in.Args[n-1].IsConst() {
		if bits, ok := f.evaluate(in, f.number); ok {
			f.replace(in, f.newConst(ir.Const{Type: in.Type, Bits: bits}))
			return
		}
	}
	switch in.Op {
	case ir.Phi:
		f.foldPhi(in)
	case ir.Select:
		if bit, ok := f.number(in.Args[0]); ok {
			f.replace(in, in.Args[2-bit])
		}
	case ir.Xor:
		if inner := f.def(in.Args[0]); inner.Op == ir.Xor && inner.Flags == 0 && f.is(in.Args[1], 1) && f.is(inner.Args[1], 1) {
			f.replace(in, inner.Args[0])
		}
	case ir.And:
		f.foldAlignment(in)
	case ir.Eq, ir.Ne:
		f.foldComparison(in)
	case ir.Extract:
		f.foldExtract(in)
	case ir.Move, ir.Name:
		if inner := f.def(in.Args[0]); inner.Op == ir.Move {
			in.Args[0] = inner.Args[0]
		}
		if f.TypeOf(in.Args[0]) == in.Type {
			f.replace(in, in.Args[0])
		}
	case ir.Check:
		if f.is(in.Args[0], 1) {
			remove(in)
		}
	case ir.Defined:
		if v := in.Args[0]; v.IsConst() && !f.Consts[^v].Undef {
			remove(in)
		}
	}
}

// evaluate computes the operations that control flow is commonly made of, if operand knows the
// operands and no promise is broken.
func (f *function) evaluate(in *ir.Instr, operand func(ir.Value) (uint64, bool)) (uint64, bool) {
	if in.Type.Bits > 64 || len(in.Args) == 0 || in.Flags != 0 && (in.Op != ir.Extract || in.Flags != ir.NoUnsignedWrap) {
		return 0, false
	}
	x, ok := operand(in.Args[0])
	y, t := x, f.TypeOf(in.Args[0])
	if ok && len(in.Args) == 2 {
		y, ok = operand(in.Args[1])
	}
	if !ok {
		return 0, false
	}
	switch in.Op {
	case ir.And:
		return x & y, true
	case ir.Or:
		return x | y, true
	case ir.Xor:
		return x ^ y, true
	case ir.Eq:
		return bit(x == y), true
	case ir.Ne:
		return bit(x != y), true
	case ir.ULess:
		return bit(x < y), true
	case ir.ULessEq:
		return bit(x <= y), true
	case ir.SLess:
		return bit(signed(x, t) < signed(y, t)), true
	case ir.SLessEq:
		return bit(signed(x, t) <= signed(y, t)), true
	case ir.ZeroExtend, ir.Move:
		return x, true
	case ir.SignExtend:
		return uint64(signed(x, t)) & mask(in.Type), true
	case ir.Extract:
		return x >> in.Imm & mask(in.Type), in.Flags == 0 || x <= mask(in.Type)
	case ir.Concat:
		return x<<f.TypeOf(in.Args[1]).Bits | y, true
	default:
		return 0, false
	}
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// foldPhi removes a phi that has only one value besides itself.
func (f *function) foldPhi(phi *ir.Instr) bool {
	only := phi.Dest
	for _, arg := range phi.Args {
		if arg = f.resolve(arg); only == phi.Dest {
			only = arg
		} else if arg != phi.Dest && !f.same(arg, only) {
			return false
		}
	}
	f.replace(phi, only)
	return true
}

// foldPhis removes the phis that fold met before it knew their later operands.
func (f *function) foldPhis() (folded bool) {
	for _, b := range slices.Backward(f.Blocks) {
		phis := phisOf(b)
		for i := range phis {
			folded = phis[i].Op == ir.Phi && f.foldPhi(&phis[i]) || folded
		}
	}
	return folded
}

// foldComparison settles comparisons of a stack address with null, and of a widened Bool with 0.
func (f *function) foldComparison(in *ir.Instr) {
	left := f.def(in.Args[0])
	if !f.is(in.Args[1], 0) {
		return
	}
	if _, _, ok := f.stackAddress(in.Args[0]); ok {
		f.replace(in, f.newConst(ir.Const{Type: ir.Bool, Bits: bit(in.Op == ir.Ne)}))
	} else if in.Op == ir.Ne && left.Op == ir.ZeroExtend && left.Flags == 0 && f.TypeOf(left.Args[0]) == ir.Bool {
		pos, b := in.Pos, left.Args[0]
		f.replace(in, b)
		if f.Strict { // comparing undefined bits was a fault
			*in = ir.Instr{Op: ir.Defined, Pos: pos, Args: f.args(b)}
		}
	}
}

// foldAlignment settles the low bits of a stack address.
func (f *function) foldAlignment(in *ir.Instr) {
	if low, ok := f.number(in.Args[1]); ok {
		if align, offset, ok := f.stackAddress(in.Args[0]); ok && low < align {
			f.replace(in, f.newConst(ir.Const{Type: in.Type, Bits: offset & low}))
		}
	}
}

// stackAddress reports whether v is plainly at an offset within a stack block of some alignment.
// Tests of such an address would otherwise keep the block in memory.
func (f *function) stackAddress(v ir.Value) (align, offset uint64, ok bool) {
	const maxSteps = 4
	for range maxSteps {
		switch in := f.def(v); in.Op {
		case ir.Alloca:
			size, _ := f.number(in.Args[0])
			return in.Imm, offset, offset == 0 || offset <= size
		case ir.Move:
			v = in.Args[0]
		case ir.PtrAdd:
			step, known := f.number(in.Args[1])
			if !known || step > math.MaxInt32 {
				return 0, 0, false
			}
			v, offset = in.Args[0], offset+step
		}
	}
	return 0, 0, false
}

// foldExtract takes bits from where they were before they were joined or widened.
func (f *function) foldExtract(in *ir.Instr) {
	for in.Flags == 0 && f.def(in.Args[0]).Op == ir.Concat {
		parts := f.def(in.Args[0]).Args
		if low := uint64(f.TypeOf(parts[1]).Bits); in.Imm >= low {
			in.Args[0], in.Imm = parts[0], in.Imm-low
		} else if in.Imm+uint64(in.Type.Bits) <= low {
			in.Args[0] = parts[1]
		} else {
			break
		}
	}
	whole := in.Args[0]
	if inner := f.def(whole); inner.Op == ir.ZeroExtend && inner.Flags == 0 {
		whole = inner.Args[0]
	}
	if in.Imm == 0 && f.TypeOf(whole) == in.Type {
		f.replace(in, whole)
	}
}

func (f *function) foldTerminator(b *ir.Block) {
	end := b.Terminator()
	if end.Op != ir.Branch && end.Op != ir.Switch {
		return
	}
	if not := f.def(end.Args[0]); end.Op == ir.Branch && not.Op == ir.Xor && not.Flags == 0 && f.is(not.Args[1], 1) {
		end.Args[0], b.Succs[0], b.Succs[1] = not.Args[0], b.Succs[1], b.Succs[0]
	}
	if bits, ok := f.number(end.Args[0]); ok {
		jump(b, f.successor(b, bits))
	}
}

// successor returns where b goes when the operand of its terminator has the given bits.
func (f *function) successor(b *ir.Block, bits uint64) *ir.Block {
	end := b.Terminator()
	if end.Op == ir.Branch {
		return b.Succs[1-bits]
	}
	for i := 1; i < len(end.Args); i++ {
		if f.is(end.Args[i], bits) {
			return b.Succs[i]
		}
	}
	return b.Succs[0]
}
