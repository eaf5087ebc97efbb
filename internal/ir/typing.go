package ir

import (
	"math/bits"
	"slices"
)

// wellTyped reports whether in's operands, result and immediate suit its operation.
func (f *Func) wellTyped(in *Instr) bool {
	args := make([]Type, len(in.Args))
	for i, arg := range in.Args {
		args[i] = f.TypeOf(arg)
	}
	if in.Type.Kind == Void {
		return f.wellTypedEffect(in, args)
	}
	var first Type
	if len(args) > 0 {
		first = args[0]
	}
	t, integer := in.Type, in.Type.Kind == Integer
	takes := func(want ...Type) bool { return slices.Equal(args, want) }
	switch in.Op {
	case Add, Sub, Mul, UDiv, SDiv, URem, SRem, And, Or, Xor, Shl, LShr, AShr:
		return integer && takes(t, t)
	case Eq, Ne, ULess, ULessEq, SLess, SLessEq, UAddOverflow, SAddOverflow, SSubOverflow, UMulOverflow, SMulOverflow:
		return t == Bool && !first.IsFloat() && takes(first, first)
	case PopCount, LeadingZeros, TrailingZeros:
		return integer && takes(t)
	case ZeroExtend, SignExtend:
		return integer && takes(Int(first.Bits)) && first.Bits < t.Bits
	case Extract:
		return integer && takes(Int(first.Bits)) && t.Bits <= first.Bits && in.Imm <= uint64(first.Bits-t.Bits)
	case Concat:
		return integer && takes(Int(first.Bits), Int(t.Bits-first.Bits))
	case Move:
		return takes(first) && first.Bits == t.Bits
	case IntToPtr:
		return t.Kind == Pointer && takes(Int(t.Bits))
	case Select:
		return takes(Bool, t, t)
	case Freeze:
		return takes(t)
	case Undef:
		return takes()
	case Phi:
		return !slices.ContainsFunc(args, func(arg Type) bool { return arg != t })
	case FAdd, FSub, FMul, FDiv, FRem:
		return t.IsFloat() && takes(t, t)
	case FMulAdd:
		return t.IsFloat() && takes(t, t, t)
	case FSqrt, FRound:
		return t.IsFloat() && takes(t)
	case FCompare:
		return t == Bool && first.IsFloat() && takes(first, first) && in.Imm <= uint64(Equal|Greater|Less|Unordered)
	case FConvert:
		return t.IsFloat() && first.IsFloat() && takes(first)
	case FToSInt, FToUInt:
		return integer && first.IsFloat() && takes(first)
	case SIntToF, UIntToF:
		return t.IsFloat() && takes(Int(first.Bits))
	case PtrAdd:
		return t.Kind == Pointer && takes(t, Int(t.Bits))
	case Alloca:
		return t.Kind == Pointer && takes(Int(t.Bits)) && isAlignment(in.Imm)
	case StackSave, Landing:
		return t.Kind == Pointer && takes()
	case Load:
		return first.Kind == Pointer && takes(first) && isAlignment(in.Imm)
	default:
		return false
	}
}

// wellTypedEffect is wellTyped for instructions of type Void.
func (f *Func) wellTypedEffect(in *Instr, args []Type) bool {
	var first Type
	if len(args) > 0 {
		first = args[0]
	}
	pointer, size := Type{Pointer, first.Bits}, Int(first.Bits)
	takes := func(want ...Type) bool { return slices.Equal(args, want) }
	switch in.Op {
	case LifetimeStart, LifetimeEnd, Protect, StackRestore, Dereferences, Unwind:
		return takes(pointer)
	case Store:
		return first == pointer && len(args) == 2 && isAlignment(in.Imm)
	case Copy:
		return takes(pointer, pointer, size) && isAlignment(in.Imm>>32) && isAlignment(uint64(uint32(in.Imm)))
	case Fill:
		return takes(pointer, Int(8), size) && isAlignment(in.Imm)
	case Call, Invoke:
		return first == pointer && in.Extra != nil &&
			(in.Flags&Variadic == 0 || len(args) > 1 && args[len(args)-1] == pointer) &&
			(in.Flags&ResultInMemory == 0 || len(args) > 1 && args[1] == pointer)
	case Check:
		return first == Bool
	case Defined, Name:
		return len(args) == 1
	case Jump, Fence:
		return takes()
	case Branch:
		return takes(Bool)
	case Switch:
		return first.Kind == Integer && !slices.ContainsFunc(in.Args[1:], func(label Value) bool {
			return !label.IsConst() || f.TypeOf(label) != first
		})
	case Return:
		return takes(f.Results...)
	case Fail:
		return true
	case Unmodelled:
		return in.Extra != nil
	default:
		return false
	}
}

func isAlignment(n uint64) bool { return bits.OnesCount64(n) == 1 }
