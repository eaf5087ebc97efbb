package llvm

import (
	"math/big"
	"slices"
	"strings"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// floatOps are the intrinsics that the IR has as they are.
var floatOps = map[string]ir.Op{
	"fadd": ir.FAdd, "fsub": ir.FSub, "fmul": ir.FMul, "fdiv": ir.FDiv, "frem": ir.FRem, "fma": ir.FMulAdd,
	"sqrt": ir.FSqrt, "rint": ir.FRound, "nearbyint": ir.FRound, "fptrunc": ir.FConvert, "fpext": ir.FConvert,
	"fptosi": ir.FToSInt, "fptoui": ir.FToUInt, "sitofp": ir.SIntToF, "uitofp": ir.UIntToF,
}

// directions holds the intrinsics that round to an integral value, and the rounding modes of the
// constrained ones.
var directions = map[string]ir.Rounding{
	"floor": ir.Downward, "ceil": ir.Upward, "trunc": ir.TowardZero, "round": ir.NearestAway, "roundeven": ir.NearestEven,
	"round.downward": ir.Downward, "round.upward": ir.Upward, "round.towardzero": ir.TowardZero,
	"round.tonearestaway": ir.NearestAway, "round.tonearest": ir.NearestEven, "round.dynamic": ir.Dynamic,
}

// floatExtremes gives the scalar operation of each reduction that has another name.
var floatExtremes = map[string]string{"fmin": "minnum", "fmax": "maxnum", "fminimum": "minimum", "fmaximum": "maximum"}

// runtimeModes names the float types as the compilers' runtime library does.
var runtimeModes = map[ir.Type]string{ir.F32: "sf", ir.F64: "df", ir.F80: "xf", ir.F128: "tf"}

// relations names fcmp's predicates, in the order of ir.Relation.
var relations = []string{"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true"}

// constrain reads the metadata operands of a constrained intrinsic.
func (l *lowering) constrain(in *bitcode.Instr, op *operation) {
	for i, param := range in.Elem.Fields {
		if param.Kind != bitcode.MetadataType {
			continue
		}
		word := must(l.body.Node(bitcode.Ref(in.Args[i+1]))).Text
		if direction, ok := directions[word]; ok {
			op.rounding = direction
		} else if relation := slices.Index(relations, word); relation >= 0 {
			op.relation = ir.Relation(relation)
		}
	}
}

func (l *lowering) applyFloat(op operation, t ir.Type, args []ir.Value) ir.Value {
	if l.module.options.FixedPoint {
		return l.applyFixed(op, t, args)
	}
	emit := func(code ir.Op, args ...ir.Value) ir.Value {
		return l.Emit(ir.Instr{Op: code, Type: t, Flags: op.flags, Rounding: op.rounding}, args...)
	}
	x := args[0]
	switch op.name {
	case "floor", "ceil", "trunc", "round", "roundeven":
		op.rounding = directions[op.name]
		return emit(ir.FRound, x)
	case "lround", "llround":
		return l.roundToInteger(x, t, ir.NearestAway)
	case "lrint", "llrint":
		return l.roundToInteger(x, t, op.rounding)
	case "fptosi.sat", "fptoui.sat":
		op.flags |= ir.Saturating
		return emit(floatOps[strings.TrimSuffix(op.name, ".sat")], x)
	case "fmuladd":
		return l.Select(l.Arbitrary(ir.Bool), emit(ir.FMulAdd, args...), emit(ir.FAdd, emit(ir.FMul, x, args[1]), args[2]))
	case "fcmp", "fcmps":
		return l.Compare(op.relation, x, args[1])
	case "fabs":
		return l.Move(l.magnitude(x), t)
	case "copysign":
		sign := l.Binary(ir.And, l.AsInteger(args[1]), l.Least(ir.Int(t.Bits)))
		return l.Move(l.Binary(ir.Or, l.magnitude(x), sign), t)
	case "canonicalize":
		return emit(ir.FMul, x, l.Emit(ir.Instr{Op: ir.UIntToF, Type: t, Rounding: ir.NearestEven}, l.Uint(i8, 1)))
	case "minnum", "maxnum", "minimum", "maximum", "minimumnum", "maximumnum":
		return l.extreme(op.name, x, args[1])
	case "is.fpclass":
		mask, _ := l.Known(args[1])
		return l.inClass(x, mask)
	case "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh",
		"exp", "exp2", "exp10", "log", "log2", "log10", "pow", "ldexp":
		return l.callLibrary(op.name, t, args)
	case "powi":
		mode, known := runtimeModes[t]
		if !known {
			unmodelledIntrinsic(op.name)
		}
		return l.callExternal("__powi"+mode+"2", t, args...)
	default:
		code, known := floatOps[op.name]
		if !known {
			unmodelledIntrinsic(op.name)
		}
		return emit(code, args...)
	}
}

// callLibrary calls the C library's function for floats of type t.
func (l *lowering) callLibrary(name string, t ir.Type, args []ir.Value) ir.Value {
	convert := func(v ir.Value, to ir.Type) ir.Value {
		return l.Emit(ir.Instr{Op: ir.FConvert, Type: to, Rounding: ir.NearestEven}, v)
	}
	switch {
	case t.Bits < 32:
		args = slices.Clone(args)
		for i, arg := range args {
			if l.TypeOf(arg) == t {
				args[i] = convert(arg, ir.F32)
			}
		}
		return convert(l.callLibrary(name, ir.F32, args), t)
	case t == ir.F32:
		name += "f"
	case t == ir.F128 && strings.HasPrefix(l.Target.Triple, "x86"):
		name += "f128"
	case t != ir.F64:
		name += "l"
	}
	return l.callExternal(name, t, args...)
}

func (l *lowering) negate(x ir.Value) ir.Value {
	t := l.TypeOf(x)
	return l.Move(l.Binary(ir.Xor, l.AsInteger(x), l.Least(ir.Int(t.Bits))), t)
}

// magnitude gives a float's bits without its sign.
func (l *lowering) magnitude(x ir.Value) ir.Value {
	return l.Binary(ir.And, l.AsInteger(x), l.Greatest(ir.Int(l.TypeOf(x).Bits)))
}

// roundToInteger gives an unspecified integer, which is not a fault, for a float out of range.
func (l *lowering) roundToInteger(x ir.Value, t ir.Type, direction ir.Rounding) ir.Value {
	float := l.TypeOf(x)
	rounded := l.Emit(ir.Instr{Op: ir.FRound, Type: float, Rounding: direction}, x)
	least := l.Emit(ir.Instr{Op: ir.SIntToF, Type: float, Rounding: ir.NearestEven}, l.Least(t))
	fits := l.Binary(ir.And, l.Compare(ir.Greater|ir.Equal, rounded, least), l.Compare(ir.Less, rounded, l.negate(least)))
	return l.Select(fits, l.Emit(ir.Instr{Op: ir.FToSInt, Type: t, Flags: ir.Saturating}, rounded), l.Arbitrary(t))
}

// extreme gives a minimum or maximum. The "num" kinds prefer a number to a NaN, and the "imum"
// kinds put -0 below +0, where the others may give either.
func (l *lowering) extreme(name string, x, y ir.Value) ir.Value {
	beats, negative := ir.Less, x
	if strings.HasPrefix(name, "max") {
		beats, negative = ir.Greater, y
	}
	var winsTie ir.Value
	if strings.Contains(name, "imum") {
		winsTie = l.IsNegative(l.AsInteger(negative))
	} else {
		winsTie = l.Arbitrary(ir.Bool)
	}
	nan := x
	if strings.HasSuffix(name, "num") {
		nan = y
	}
	ordered := l.Select(l.Compare(ir.Equal, x, y), l.Select(winsTie, x, y), l.Select(l.Compare(beats, x, y), x, y))
	return l.Select(l.Compare(ir.Unordered, nan, nan), x, ordered)
}

// fractionBits is how many bits of each float type lie below its exponent.
var fractionBits = map[ir.Type]uint{ir.F16: 10, ir.BF16: 7, ir.F32: 23, ir.F64: 52, ir.F80: 64, ir.F128: 112}

// inClass tests whether x is in a class of the mask. From bit 0, the classes are signalling and
// quiet NaNs, then negative infinity, normals, subnormals and zero, then the positive ones from
// zero up. Each is a range of the float's bits, read as an integer.
func (l *lowering) inClass(x ir.Value, mask uint64) ir.Value {
	t := l.TypeOf(x)
	bit := func(n uint) *big.Int { return new(big.Int).Lsh(big.NewInt(1), n) }
	sum := func(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }
	fraction, sign := fractionBits[t], bit(uint(t.Bits-1))
	normal := bit(fraction)
	infinity := new(big.Int).Sub(sign, normal)
	if t == ir.F80 { // its leading 1 is explicit
		fraction--
		infinity = sum(infinity, bit(fraction))
	}
	bounds := []*big.Int{new(big.Int), bit(0), normal, infinity, sum(infinity, bit(0)), sum(infinity, bit(fraction-1)), sign}
	var ranges []bitcode.Range
	for half, classes := range [][]int{{6, 7, 8, 9, 0, 1}, {5, 4, 3, 2, 0, 1}} {
		base := []*big.Int{new(big.Int), sign}[half]
		for i, class := range classes {
			low, high := sum(base, bounds[i]), sum(base, bounds[i+1])
			switch n := len(ranges); {
			case mask>>class&1 == 0:
			case n > 0 && i > 0 && ranges[n-1].High.Cmp(low) == 0:
				ranges[n-1].High = high
			default:
				ranges = append(ranges, bitcode.Range{Low: low, High: high})
			}
		}
	}
	if ranges == nil {
		return l.Uint(ir.Bool, 0)
	}
	return l.inRanges(l.AsInteger(x), ranges)
}
