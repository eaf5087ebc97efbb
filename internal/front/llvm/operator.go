package llvm

import (
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// directOps are the instructions that the IR has as they are.
var directOps = [...]ir.Op{
	bitcode.Add: ir.Add, bitcode.Sub: ir.Sub, bitcode.Mul: ir.Mul, bitcode.UDiv: ir.UDiv, bitcode.SDiv: ir.SDiv,
	bitcode.URem: ir.URem, bitcode.SRem: ir.SRem, bitcode.Shl: ir.Shl, bitcode.LShr: ir.LShr, bitcode.AShr: ir.AShr,
	bitcode.And: ir.And, bitcode.Or: ir.Or, bitcode.Xor: ir.Xor,
	bitcode.FAdd: ir.FAdd, bitcode.FSub: ir.FSub, bitcode.FMul: ir.FMul, bitcode.FDiv: ir.FDiv, bitcode.FRem: ir.FRem,
	bitcode.Trunc: ir.Extract, bitcode.ZExt: ir.ZeroExtend, bitcode.SExt: ir.SignExtend,
	bitcode.FPToUI: ir.FToUInt, bitcode.FPToSI: ir.FToSInt, bitcode.UIToFP: ir.UIntToF, bitcode.SIToFP: ir.SIntToF,
	bitcode.FPTrunc: ir.FConvert, bitcode.FPExt: ir.FConvert, bitcode.Select: ir.Select, bitcode.Freeze: ir.Freeze,
}

var flagPairs = []struct {
	from bitcode.Flags
	to   ir.Flags
}{
	{bitcode.NoUnsignedWrap, ir.NoUnsignedWrap}, {bitcode.NoSignedWrap, ir.NoSignedWrap},
	{bitcode.Exact, ir.Exact}, {bitcode.Disjoint, ir.Disjoint}, {bitcode.NonNegative, ir.NonNegative},
	{bitcode.SameSign, ir.SameSign}, {bitcode.NoNaNs, ir.NoNaNs}, {bitcode.NoInfinities, ir.NoInfinities},
	{bitcode.Volatile, ir.Volatile}, {bitcode.Atomic, ir.Atomic},
}

func flagsOf(in *bitcode.Instr) (flags ir.Flags) {
	for _, pair := range flagPairs {
		if in.Flags&pair.from != 0 {
			flags |= pair.to
		}
	}
	return flags
}

// operate lowers one lane of an instruction, whose result has type t.
func (l *lowering) operate(in *bitcode.Instr, t ir.Type, args []ir.Value) ir.Value {
	if l.module.options.FixedPoint && fixedNames[in.Op] != "" {
		return l.applyFixed(operation{name: fixedNames[in.Op], relation: ir.Relation(in.Variant)}, t, args)
	}
	out := ir.Instr{Type: t, Flags: flagsOf(in)}
	switch in.Op {
	case bitcode.GetElementPtr:
		return l.elementPointer(in, args)
	case bitcode.PtrToInt, bitcode.PtrToAddr:
		return l.Resize(l.AsInteger(args[0]), t.Bits, ir.ZeroExtend)
	case bitcode.IntToPtr:
		return l.Op(ir.IntToPtr, t, l.Resize(args[0], t.Bits, ir.ZeroExtend))
	case bitcode.AddrSpaceCast:
		return args[0]
	case bitcode.FNeg:
		return l.negate(args[0])
	case bitcode.FCmp:
		out.Op, out.Imm = ir.FCompare, uint64(in.Variant)
	case bitcode.ICmp:
		return l.compare(in, args[0], args[1])
	case bitcode.Select:
		return l.Select(args[0], args[1], args[2])
	default:
		out.Op = directOps[in.Op]
		if t.IsFloat() && in.Op != bitcode.Freeze {
			out.Rounding = ir.NearestEven
		}
		if in.Op == bitcode.Sub && (l.subtractsPointers(in) || l.isOffsetFrom(in)) {
			out.Flags |= ir.SameObject
		}
		if in.Op == bitcode.SDiv && in.Flags&bitcode.Exact != 0 {
			l.checkConstantDifference(in.Args[0])
		}
	}
	return l.Emit(out, args...)
}

// predicates holds, from bitcode.IntEQ on, each comparison and whether its operands swap.
var predicates = [...]struct {
	op      ir.Op
	swapped bool
}{
	{ir.Eq, false}, {ir.Ne, false},
	{ir.ULess, true}, {ir.ULessEq, true}, {ir.ULess, false}, {ir.ULessEq, false},
	{ir.SLess, true}, {ir.SLessEq, true}, {ir.SLess, false}, {ir.SLessEq, false},
}

func (l *lowering) compare(in *bitcode.Instr, x, y ir.Value) ir.Value {
	p := predicates[in.Variant-bitcode.IntEQ]
	if p.swapped {
		x, y = y, x
	}
	flags := flagsOf(in)
	if in.Variant > bitcode.IntNE && l.TypeOf(x).Kind == ir.Pointer && l.language() != otherLanguage {
		flags |= ir.SameObject
	}
	return l.Emit(ir.Instr{Op: p.op, Type: ir.Bool, Flags: flags}, x, y)
}

// subtractsPointers tells p - q from the subtraction of two pointers cast to integers, which C
// allows for any two objects. Only the name that clang gives the result differs.
func (l *lowering) subtractsPointers(in *bitcode.Instr) bool {
	isAddress := func(id bitcode.ValueID) bool {
		definition := l.body.Definition(id)
		return definition != nil && definition.Op == bitcode.PtrToInt
	}
	return slices.ContainsFunc(in.Args, isAddress) && l.language() != otherLanguage && strings.HasPrefix(l.nameOf(in.Result), "sub.ptr.sub")
}

// checkConstantDifference checks &a - &b for static variables, of which only the division by the
// element's size is left to say that it subtracts pointers.
func (l *lowering) checkConstantDifference(bytes bitcode.ValueID) {
	if !l.body.IsConstant(bytes) || l.ownLanguage() == otherLanguage {
		return
	}
	if a, ok := l.module.fold(l.body.Scope, bytes, &l.parts); ok && a.symbol != nil && a.minus != nil && a.symbol.Global != nil && a.minus.Global != nil {
		l.Check(check.PointerArithmetic, l.Uint(ir.Bool, 0), "the two pointers do not point into the same object")
	}
}
