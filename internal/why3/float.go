package why3

import (
	"math"
	"slices"

	"cupel/internal/check"
	"cupel/internal/ir"
)

var (
	floatNames = map[ir.Op]string{
		ir.FAdd: "fadd", ir.FSub: "fsub", ir.FMul: "fmul", ir.FDiv: "fdiv", ir.FRem: "frem",
		ir.FMulAdd: "fma", ir.FSqrt: "sqrt", ir.FRound: "integral",
	}
	relationNames = [16]string{1: "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une"}

	// A program that may set the direction is refused before this is read.
	roundingNames = [...]string{
		ir.TowardZero: "ToZero", ir.NearestEven: "NearestTiesToEven", ir.Upward: "Up", ir.Downward: "Down",
		ir.NearestAway: "NearestTiesToAway", ir.Dynamic: "NearestTiesToEven",
	}
)

func (t *translation) bitsOf(x value) string {
	f := t.float(int(x.typ.Bits))
	switch {
	case x.asBits != "":
		return x.asBits
	case f.Real:
		bits := f.apply("to_bits", x.term)
		t.assume(equal(f.apply("of_bits", bits), x.term))
		return bits
	default:
		return f.apply("encode", x.term, t.arbitrary("payload", ir.Int(x.typ.Bits)).term)
	}
}

func (t *translation) floatOperation(in *ir.Instr, args []value) value {
	from, mode := args[0].typ, "Rounding."+roundingNames[in.Rounding]
	if i := slices.IndexFunc([]ir.Type{from, in.Type}, func(typ ir.Type) bool { return typ.IsFloat() && !hasTheory(typ) }); i >= 0 {
		t.unmodelled("arithmetic on the type %s", []ir.Type{from, in.Type}[i])
		return value{}
	}
	if in.Rounding == ir.Dynamic && t.Program.Mentions("fesetround") {
		t.unmodelled("a direction of rounding that the program sets")
		return value{}
	}
	var terms []string
	for _, arg := range args {
		terms = append(terms, arg.term)
	}
	source, target := t.float(int(from.Bits)), t.float(int(in.Type.Bits))
	v := t.result(in.Type, "", args...)
	switch in.Op {
	case ir.FCompare:
		if v.term = map[uint64]string{0: no, 15: yes}[in.Imm]; v.term == "" {
			v.term = source.apply(relationNames[in.Imm], terms...)
		}
	case ir.FConvert:
		v.term = apply(map[int]string{64: "Float_Double.extend", 32: "Float_Double.narrow"}[target.Bits], mode, terms[0])
	case ir.SIntToF, ir.UIntToF:
		wide, name := t.integer(max(64, int(from.Bits))), map[ir.Op]string{ir.SIntToF: ".of_signed", ir.UIntToF: ".of_unsigned"}[in.Op]
		v.term = apply(target.Module()+"_"+wide.Module()+name, mode, t.integerOf(from).resize(terms[0], wide, in.Op == ir.SIntToF))
		t.promises(&v, in, ir.NonNegative, check.InvalidValue, not(t.integerOf(from).apply("negative", terms[0])))
	case ir.FToSInt, ir.FToUInt:
		t.truncate(in, source, terms[0], &v)
	default:
		v.term = target.apply(floatNames[in.Op], append([]string{mode}, terms...)...)
	}
	for _, x := range append(args, v) {
		if f := t.float(int(x.typ.Bits)); x.typ.IsFloat() {
			t.promises(&v, in, ir.NoNaNs, check.InvalidValue, not(f.apply("is_NaN", x.term)))
			t.promises(&v, in, ir.NoInfinities, check.InvalidValue, not(f.apply("is_infinite", x.term)))
		}
	}
	return v
}

// truncate converts a float to an integer.
func (t *translation) truncate(in *ir.Instr, f float, x string, v *value) {
	to, wide := t.integerOf(in.Type), t.integer(max(64, int(in.Type.Bits)))
	name, magnitude, least, greatest := ".to_unsigned", to.Bits, to.Literal(0), to.Literal(-1)
	// above holds if x is greater than the least integer, less one.
	above := f.apply("ogt", x, f.Literal(-1))
	if in.Op == ir.FToSInt {
		name, magnitude, least, greatest = ".to_signed", to.Bits-1, to.Literal(power(to.Bits-1)), to.Literal(ones(to.Bits-1))
		above = f.apply("oge", f.apply("integral", "Rounding.ToZero", x), f.Literal(-f.powerOfTwo(magnitude)))
	}
	below := f.apply("olt", x, f.Literal(f.powerOfTwo(magnitude)))
	v.term = wide.resize(apply(f.Module()+"_"+wide.Module()+name, x), to, false)
	if fits := and(f.apply("is_finite", x), above, below); in.Flags&ir.Saturating == 0 {
		t.promises(v, in, always, check.FloatToInt, fits)
	} else {
		v.term = choose(fits, v.term, choose(f.apply("is_NaN", x), to.Literal(0), choose(f.apply("olt", x, f.Literal(0)), least, greatest)))
	}
}

// powerOfTwo is infinite where the type cannot hold it.
func (f float) powerOfTwo(exponent int) float64 {
	if f.Bits == 32 && exponent > 127 {
		return math.Inf(1)
	}
	return math.Ldexp(1, exponent)
}
