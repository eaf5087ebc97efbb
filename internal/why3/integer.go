package why3

import (
	"math/big"

	"cupel/internal/check"
	"cupel/internal/ir"
)

var integerNames = map[ir.Op]string{
	ir.Add: "add", ir.Sub: "sub", ir.Mul: "mul", ir.UDiv: "udiv", ir.SDiv: "sdiv", ir.URem: "urem", ir.SRem: "srem",
	ir.And: "bw_and", ir.Or: "bw_or", ir.Xor: "bw_xor", ir.Shl: "lsl_bv", ir.LShr: "lsr_bv", ir.AShr: "asr_bv",
	ir.ULess: "ult", ir.ULessEq: "ule", ir.SLess: "slt", ir.SLessEq: "sle",
	ir.UAddOverflow: "uadd_overflow", ir.SAddOverflow: "sadd_overflow", ir.SSubOverflow: "ssub_overflow",
	ir.UMulOverflow: "umul_overflow", ir.SMulOverflow: "smul_overflow",
	ir.PopCount: "population", ir.LeadingZeros: "leading_zeros", ir.TrailingZeros: "trailing_zeros",
}

// overflows gives the predicates for an operation's signed and unsigned overflow.
var overflows = map[ir.Op][2]string{
	ir.Add: {"sadd_overflow", "uadd_overflow"}, ir.Sub: {"ssub_overflow", "ult"}, ir.Mul: {"smul_overflow", "umul_overflow"},
}

// result returns a value that depends on every bit of its operands.
func (t *translation) result(typ ir.Type, term string, operands ...value) value {
	v := plain(typ, term)
	for _, x := range operands {
		if t.running().Strict {
			t.defined(x)
		} else {
			v.defined = and(v.defined, x.defined)
		}
	}
	return v
}

// promises handles a flag without which a value is poison.
func (t *translation) promises(v *value, in *ir.Instr, flag ir.Flags, kind check.Kind, holds string) {
	switch {
	case in.Flags&flag != flag:
	case t.Disabled.Has(kind) && (kind == check.Shift || kind == check.FloatToInt):
		v.term = choose(holds, v.term, t.arbitrary("any", v.typ).term)
	case t.Disabled.Has(kind):
	case t.running().Strict:
		t.require(kind, holds, "")
	default:
		v.defined = and(v.defined, holds)
	}
}

// always is the flag of the promises that need none.
const always ir.Flags = 0

func (t *translation) integerOperation(in *ir.Instr, args []value) value {
	switch in.Op {
	case ir.Add, ir.Sub, ir.Mul:
		return t.arithmetic(in, args[0], args[1])
	case ir.UDiv, ir.SDiv, ir.URem, ir.SRem:
		return t.divide(in, args[0], args[1])
	case ir.And, ir.Or, ir.Xor:
		return t.bitwise(in, args[0], args[1])
	case ir.Shl, ir.LShr, ir.AShr:
		return t.shift(in, args[0], args[1])
	case ir.Eq, ir.Ne, ir.ULess, ir.ULessEq, ir.SLess, ir.SLessEq, ir.UAddOverflow, ir.SAddOverflow, ir.SSubOverflow, ir.UMulOverflow, ir.SMulOverflow:
		return t.compare(in, args[0], args[1])
	case ir.PopCount, ir.LeadingZeros, ir.TrailingZeros:
		return t.count(in, args[0])
	case ir.ZeroExtend, ir.SignExtend, ir.Extract:
		return t.resize(in, args[0])
	case ir.Concat:
		high, low := piece{t.integerOf(args[0].typ), args[0].term}, piece{t.integerOf(args[1].typ), args[1].term}
		return value{term: t.integerOf(in.Type).join(low, high), typ: in.Type, defined: and(args[0].defined, args[1].defined)}
	case ir.Move, ir.IntToPtr:
		return t.reinterpret(args[0], in.Type)
	case ir.Select:
		v := chooseValue(args[0].term, args[1], args[2])
		v.defined = and(t.result(v.typ, v.term, args[0]).defined, v.defined)
		return v
	case ir.Freeze:
		if v := args[0]; v.defined != yes {
			return plain(v.typ, choose(v.defined, v.term, t.arbitrary("frozen", v.typ).term))
		}
		return args[0]
	case ir.Undef:
		return t.undefined(t.running().hints[in.Dest], in.Type)
	default:
		t.unmodelled("the operation %s", in.Op)
		return value{}
	}
}

func (t *translation) arithmetic(in *ir.Instr, x, y value) value {
	i, kind := t.integerOf(in.Type), check.Overflow
	v := t.result(in.Type, i.apply(integerNames[in.Op], x.term, y.term), x, y)
	if in.Flags&ir.Offset != 0 {
		kind = check.PointerArithmetic
	}
	t.promises(&v, in, ir.NoSignedWrap, kind, not(i.apply(overflows[in.Op][0], x.term, y.term)))
	t.promises(&v, in, ir.NoUnsignedWrap, kind, not(i.apply(overflows[in.Op][1], x.term, y.term)))
	switch {
	case in.Flags&ir.SameObject != 0:
		t.requireSameObject(t.reinterpret(x, t.target.Pointer()), t.reinterpret(y, t.target.Pointer()))
	case in.Op == ir.Mul && y.known != nil:
		v.index, v.stride = x.term, y.term
	case in.Op == ir.Add && x.index != "" && x.displacement == "":
		v.index, v.stride, v.displacement = x.index, x.stride, y.term
	case in.Op != ir.Mul && y.origin == "":
		v.origin = x.origin
	case in.Op == ir.Add && x.origin == "":
		v.origin = y.origin
	}
	return v
}

func (t *translation) divide(in *ir.Instr, x, y value) value {
	i, remainder := t.integerOf(in.Type), "urem"
	if in.Flags&ir.Total != 0 {
		t.unmodelled("a machine's division")
		return value{}
	}
	valid := yes
	if t.defined(y); y.known == nil || y.known.Sign() == 0 {
		valid = not(equal(y.term, i.Literal(0)))
	}
	if in.Op == ir.SDiv || in.Op == ir.SRem {
		if remainder = "srem"; y.known == nil || y.known.Cmp(ones(i.Bits)) == 0 {
			valid = and(valid, not(and(equal(x.term, i.Module()+".least"), equal(y.term, i.Module()+".ones"))))
		}
	}
	t.require(check.Division, valid, "")
	v := t.result(in.Type, i.apply(integerNames[in.Op], x.term, y.term), x)
	t.promises(&v, in, ir.Exact, check.InvalidValue, equal(i.apply(remainder, x.term, y.term), i.Literal(0)))
	return v
}

func (t *translation) bitwise(in *ir.Instr, x, y value) value {
	i := t.integerOf(in.Type)
	v := value{term: i.apply(integerNames[in.Op], x.term, y.term), typ: in.Type, defined: and(x.defined, y.defined)}
	if y.origin == "" {
		v.origin = x.origin
	}
	isMask := func(mask *big.Int) bool { return x.asFloat != "" && y.known != nil && y.known.Cmp(mask) == 0 }
	switch {
	case in.Type == ir.Bool && in.Op == ir.And:
		v.term = and(x.term, y.term)
	case in.Type == ir.Bool && in.Op == ir.Or:
		v.term = or(x.term, y.term)
	case in.Type == ir.Bool && y.term == yes:
		v.term = not(x.term)
	case in.Type == ir.Bool:
		v.term = not(relate(x.term, "<->", y.term))
	case in.Op == ir.Xor && isMask(power(i.Bits-1)):
		v.asFloat = t.float(i.Bits).apply("neg", x.asFloat)
	case in.Op == ir.And && isMask(ones(i.Bits-1)):
		v.asFloat = t.float(i.Bits).apply("abs", x.asFloat)
	}
	t.promises(&v, in, ir.Disjoint, check.InvalidValue, equal(i.apply("bw_and", x.term, y.term), i.Literal(0)))
	return v
}

func (t *translation) shift(in *ir.Instr, x, by value) value {
	i := t.integerOf(in.Type)
	v := t.result(in.Type, i.apply(integerNames[in.Op], x.term, by.term), by)
	v.defined = and(v.defined, x.defined)
	if by.known == nil || by.known.Cmp(big.NewInt(int64(i.Bits))) >= 0 {
		t.promises(&v, in, always, check.Shift, i.apply("ule", by.term, i.Literal(i.Bits-1)))
	}
	t.promises(&v, in, ir.NoSignedWrap, check.Shift, equal(i.apply("asr_bv", v.term, by.term), x.term))
	t.promises(&v, in, ir.NoUnsignedWrap, check.Shift, equal(i.apply("lsr_bv", v.term, by.term), x.term))
	t.promises(&v, in, ir.Exact, check.Shift, equal(i.apply("lsl_bv", v.term, by.term), x.term))
	return v
}

func (t *translation) compare(in *ir.Instr, x, y value) value {
	i := t.integerOf(x.typ)
	a, b := t.reinterpret(x, ir.Int(x.typ.Bits)).term, t.reinterpret(y, ir.Int(x.typ.Bits)).term
	var holds string
	switch {
	case in.Op == ir.Eq:
		holds = t.same(x, y)
	case in.Op == ir.Ne:
		holds = not(t.same(x, y))
	case x.typ.Kind == ir.Pointer && in.Flags&ir.SameObject != 0 && t.requireSameObject(x, y):
		holds = i.apply(integerNames[in.Op], apply("Ptr.offset", x.term), apply("Ptr.offset", y.term))
	default:
		holds = i.apply(integerNames[in.Op], a, b)
		t.assumeLayout(x, y)
	}
	v := t.result(ir.Bool, holds, x, y)
	t.promises(&v, in, ir.SameSign, check.InvalidValue, relate(i.apply("negative", a), "<->", i.apply("negative", b)))
	return v
}

func (t *translation) same(x, y value) string {
	switch isZero := y.known != nil && y.known.Sign() == 0; {
	case x.typ.Kind == ir.Pointer:
		return t.samePointer(x, y)
	case x.known != nil && y.known == nil:
		return t.same(y, x)
	case x.typ == ir.Bool && y.known != nil:
		return choose(y.term, x.term, not(x.term))
	case x.typ == ir.Bool:
		return relate(x.term, "<->", y.term)
	case x.numbers != "" && y.numbers != "":
		return apply("Ptr.same_block", x.numbers, y.numbers)
	case x.truth != "" && isZero:
		return not(x.truth)
	case x.asFloat != "" && (y.asFloat != "" || y.known != nil):
		f := t.float(int(x.typ.Bits))
		other := t.reinterpret(y, t.kinds[f.Module()].scalar).term
		return and(equal(x.asFloat, other), implies(f.apply("is_NaN", other), equal(x.term, y.term)))
	default:
		return equal(x.term, y.term)
	}
}

func (t *translation) count(in *ir.Instr, x value) value {
	i := t.integerOf(in.Type)
	if i.Bits < 2 || i.Bits > widestBitVector {
		t.unmodelled("counting the bits of an %s", in.Type)
		return value{}
	}
	v := t.result(in.Type, apply(i.Module()+"_Counts."+integerNames[in.Op], x.term), x)
	t.promises(&v, in, ir.NonZero, check.InvalidValue, not(equal(x.term, i.Literal(0))))
	return v
}

func (t *translation) resize(in *ir.Instr, x value) value {
	from, to := t.integerOf(x.typ), t.integerOf(in.Type)
	v := value{term: from.resize(x.term, to, in.Op == ir.SignExtend), typ: in.Type, defined: x.defined}
	switch {
	case in.Op == ir.Extract:
		v.term = from.extract(x.term, int(in.Imm), to)
	case x.typ == ir.Bool && in.Op == ir.ZeroExtend:
		v.truth = x.term
	case x.typ != ir.Bool:
		v.truth = x.truth
	}
	t.promises(&v, in, ir.NonNegative, check.InvalidValue, not(from.apply("negative", x.term)))
	t.promises(&v, in, ir.NoUnsignedWrap, check.InvalidValue, equal(to.resize(v.term, from, false), x.term))
	t.promises(&v, in, ir.NoSignedWrap, check.InvalidValue, equal(to.resize(v.term, from, true), x.term))
	return v
}

// reinterpret gives the same bits as another type.
func (t *translation) reinterpret(x value, to ir.Type) value {
	if x.typ == to {
		return x
	}
	if x.known != nil {
		return t.number(to, x.known)
	}
	if x.typ.Kind != ir.Integer && to.Kind != ir.Integer {
		x = t.reinterpret(x, ir.Int(to.Bits))
	}
	v := value{term: x.term, typ: to, defined: x.defined}
	switch {
	case x.typ.Kind == ir.Pointer:
		v.term, v.origin = apply("Ptr.address", x.term), x.root()
	case to.Kind == ir.Pointer && x.origin != "":
		v.term, v.origin = apply("Ptr.at_address", apply("Ptr.block", x.origin), x.term), x.origin
	case to.Kind == ir.Pointer:
		v.term = apply("Ptr.of_address", x.term)
	case hasTheory(x.typ):
		v.term, v.asFloat = t.bitsOf(x), x.term
	case hasTheory(to) && x.asFloat != "":
		v.term = x.asFloat
	case hasTheory(to):
		v.term, v.asBits = t.float(int(to.Bits)).apply("of_bits", x.term), x.term
	}
	return v
}
