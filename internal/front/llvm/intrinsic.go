package llvm

import (
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// intrinsicName drops the prefix, and the suffixes that spell the types of an overload.
func intrinsicName(symbol string) string {
	name, end := strings.TrimPrefix(symbol, "llvm."), 0
	for part := range strings.SplitSeq(name, ".") {
		if end > 0 && isTypeSuffix(part) {
			return name[:end-1]
		}
		end += len(part) + 1
	}
	return name
}

func isTypeSuffix(part string) bool {
	i := strings.IndexAny(part, "0123456789_")
	return i > 0 && slices.Contains([]string{"i", "f", "bf", "ppcf", "p", "v", "nxv", "a", "s", "sl"}, part[:i])
}

func (l *lowering) intrinsic(in *bitcode.Instr, name string) []ir.Value {
	switch name {
	case "dbg.declare", "dbg.value", "dbg.assign", "dbg.addr", "dbg.label", "experimental.noalias.scope.decl",
		"prefetch", "donothing", "sideeffect", "invariant.end", "var.annotation", "codeview.annotation", "fake.use",
		"pseudoprobe", "x86.sse2.pause", "x86.sse2.lfence", "x86.sse2.mfence", "x86.sse.sfence", "aarch64.isb":
		return nil
	}
	operands := make([][]ir.Value, len(in.Args)-1)
	for i, id := range in.Args[1:] {
		if i >= len(in.Elem.Fields) || in.Elem.Fields[i].Kind != bitcode.MetadataType {
			operands[i] = l.passed(id)
		}
	}
	if in.Type.Kind == bitcode.VoidType {
		l.effect(in, name, operands)
		return nil
	}
	pointer := l.Target.Pointer()
	switch name {
	case "expect", "expect.with.probability", "threadlocal.address", "annotation", "ptr.annotation", "ssa.copy",
		"launder.invariant.group", "strip.invariant.group", "arithmetic.fence":
		return operands[0]
	case "invariant.start":
		return one(l.Uint(pointer, 0))
	case "is.constant":
		return one(l.Uint(ir.Bool, 0))
	case "allow.runtime.check", "allow.ubsan.check":
		return one(l.Uint(ir.Bool, 1))
	case "objectsize":
		t := l.scalarType(in.Type)
		if wantsLeast, _ := l.Known(operands[1][0]); wantsLeast != 0 {
			return one(l.Uint(t, 0))
		}
		return one(l.Ones(t))
	case "stacksave":
		return one(l.Op(ir.StackSave, pointer))
	case "load.relative":
		base, offset := operands[0][0], l.Resize(operands[1][0], pointer.Bits, ir.SignExtend)
		distance := l.read(access{pointer: l.Binary(ir.PtrAdd, base, offset), align: 4}, i32)
		return one(l.Op(ir.IntToPtr, pointer, l.Binary(ir.Add, l.AsInteger(base), l.Resize(distance, pointer.Bits, ir.SignExtend))))
	case "eh.typeid.for":
		return one(l.callExternal("__cupel_type_id", i32, operands[0][0]))
	case "get.rounding", "flt.rounds":
		return one(l.callExternal("__cupel_get_rounding", i32))
	case "masked.load", "masked.gather":
		return l.maskedAccess(in, operands, false)
	case "x86.sse2.pmovmskb.128", "x86.avx2.pmovmskb", "x86.sse.movmsk.ps", "x86.sse2.movmsk.pd",
		"x86.avx.movmsk.ps.256", "x86.avx.movmsk.pd.256":
		return one(l.signMask(operands[0]))
	case "vector.reverse", "experimental.vector.reverse":
		lanes := slices.Clone(operands[0])
		slices.Reverse(lanes)
		return lanes
	default:
		if strings.HasPrefix(name, "x86.") {
			return l.x86(in, name, operands)
		}
		return l.calculate(in, name, operands)
	}
}

// effect lowers an intrinsic that has no result.
func (l *lowering) effect(in *bitcode.Instr, name string, operands [][]ir.Value) {
	switch name {
	case "memcpy", "memcpy.inline":
		l.transfer(in, ir.Copy, 0, operands)
	case "memmove":
		l.transfer(in, ir.Copy, ir.MayOverlap, operands)
	case "memset", "memset.inline":
		l.transfer(in, ir.Fill, 0, operands)
	case "lifetime.start":
		l.lifetime(ir.LifetimeStart, operands[len(operands)-1][0]) // before LLVM 22, a size comes first
	case "lifetime.end":
		l.lifetime(ir.LifetimeEnd, operands[len(operands)-1][0])
	case "stackrestore":
		l.Effect(ir.StackRestore, operands[0][0])
	case "masked.store", "masked.scatter":
		l.maskedAccess(in, operands, true)
	case "va_start":
		l.startVariadic(operands[0][0])
	case "va_copy":
		l.copyVariadic(operands[0][0], operands[1][0])
	case "va_end":
		l.endVariadic(operands[0][0])
	case "assume":
		l.assume(in, operands[0][0])
	case "set.rounding":
		l.callExternal("__cupel_set_rounding", ir.Type{}, operands[0][0])
	case "trap", "debugtrap":
		l.Fail(check.Abort, "a trap instruction is reached")
	case "ubsantrap":
		l.sanitizerTrap(operands[0][0])
	default:
		unmodelledIntrinsic(name)
	}
}

func unmodelledIntrinsic(name string) { unmodelled("the intrinsic %q", "llvm."+name) }

// operation is a pure function of scalars, by its name in LLVM.
type operation struct {
	name     string
	flags    ir.Flags
	rounding ir.Rounding
	relation ir.Relation // of a constrained comparison
}

// calculate lowers an intrinsic that only computes, lane by lane.
func (l *lowering) calculate(in *bitcode.Instr, name string, operands [][]ir.Value) []ir.Value {
	op := operation{name: name, flags: flagsOf(in), rounding: ir.NearestEven}
	// Programs that call these expect them to follow fesetround, with or without FENV_ACCESS.
	if strings.HasSuffix(name, "rint") || name == "nearbyint" {
		op.rounding = ir.Dynamic
	}
	var found bool
	if op.name, found = strings.CutPrefix(op.name, "experimental.constrained."); found {
		l.constrain(in, &op)
	}
	if op.name, found = strings.CutPrefix(op.name, "vector.reduce."); found {
		return one(l.reduce(op, operands))
	}
	if in.Type.Kind != bitcode.StructType {
		return l.eachLane(in.Type, operands, func(t ir.Type, args []ir.Value) ir.Value { return l.apply(op, t, args) })
	}
	var seconds []ir.Value
	firsts := l.eachLane(in.Type.Fields[0], operands, func(t ir.Type, args []ir.Value) ir.Value {
		first, second := l.applyPair(op, l.scalars(in.Type.Fields[len(in.Type.Fields)-1])[0], args)
		seconds = append(seconds, second)
		return first
	})
	return append(firsts, seconds...)
}

// apply computes one lane of an operation, whose result has type t.
func (l *lowering) apply(op operation, t ir.Type, args []ir.Value) ir.Value {
	switch {
	case len(args) == 0:
		unmodelledIntrinsic(op.name)
	case t.IsFloat() || l.TypeOf(args[0]).IsFloat():
		return l.applyFloat(op, t, args)
	}
	return l.applyInteger(op.name, t, args)
}

// applyPair computes one lane of an operation with two results, the second of type t.
func (l *lowering) applyPair(op operation, t ir.Type, args []ir.Value) (first, second ir.Value) {
	if name, ok := strings.CutSuffix(op.name, ".with.overflow"); ok {
		return l.withOverflow(name, args[0], args[1])
	}
	switch op.name {
	case "sincos":
		return l.callLibrary("sin", t, args), l.callLibrary("cos", t, args)
	case "frexp", "modf":
		if l.TypeOf(args[0]).Bits < 32 {
			unmodelledIntrinsic(op.name)
		}
		slot := access{pointer: l.temporary(t.Bytes(), 16), align: 16}
		first = l.callLibrary(op.name, l.TypeOf(args[0]), []ir.Value{args[0], slot.pointer})
		second = l.read(slot, t)
		l.Effect(ir.LifetimeEnd, slot.pointer)
	default:
		unmodelledIntrinsic(op.name)
	}
	return first, second
}
