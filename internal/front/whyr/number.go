package whyr

import (
	"math"
	"math/big"
	"math/bits"
	"regexp"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// Logic starts the names of the functions that stand for what no machine type can hold. An int or
// a real is then an i64 that only these read. The rest of the name is one of:
//
//	int_bound, real_bound       the variable of the quantifier around the call, which is their argument
//	int_of_signed, int_wrap     from and to a machine integer
//	real_of_float, real_round   from and to a float
//	real_of_int, real_truncate
//	int_OP, real_OP             for add, sub, mul, div, rem, eq, lt, le and select
//	allocated_before            whether a pointer's block has been made
const Logic = "__cupel_logic_"

// maxBits bounds the integers that an annotation computes with.
const maxBits = 1 << 12

var tokenType = ir.Int(64)

func (s sort) logicName(op string) string { return Logic + s.String() + "_" + op }

func constant(s sort, n *big.Rat) value {
	if n.Num().BitLen() >= maxBits || n.Denom().BitLen() >= maxBits {
		refuse("a number needs more than %d bits", maxBits)
	}
	return value{sort: s, number: n, bits: uint32(n.Num().BitLen()) + 1}
}

func integerOf(n int64) value { return constant(integerSort, big.NewRat(n, 1)) }

func literal(s sort, text string) value {
	pattern := `^-?\d{1,1000}$`
	if s.kind == realNumber {
		pattern = `^-?(\d{1,1000}\.?|\d{0,1000}\.\d{1,1000})([eE][-+]?\d{1,3})?$`
	}
	n, ok := new(big.Rat), regexp.MustCompile(pattern).MatchString(text)
	if ok {
		_, ok = n.SetString(text)
	}
	if !ok {
		refuse("%.40q is not a number of type %s", text, s)
	}
	return constant(s, n)
}

func (v value) isNumber() bool  { return v.kind == integer || v.kind == realNumber }
func (v value) isBounded() bool { return v.kind == integer && v.bits > 0 }

// widthFor rounds up to a width that solvers and provers have theories for.
func widthFor(needed uint32) uint32 {
	if needed > maxBits {
		refuse("a number needs more than %d bits", maxBits)
	}
	return max(32, uint32(1)<<bits.Len32(needed-1))
}

func bounded(v ir.Value, needed uint32) value {
	return value{sort: integerSort, scalars: []ir.Value{v}, bits: needed}
}

// wrapped returns the low bits of an int.
func (a *Annotator) wrapped(v value, width uint32) ir.Value {
	switch {
	case v.number != nil:
		return a.Big(ir.Int(width), v.number.Num())
	case v.isBounded():
		return a.Resize(v.scalars[0], width, ir.SignExtend)
	default:
		return a.call(Logic+"int_wrap", ir.Int(width), v.scalars[0])
	}
}

func (a *Annotator) logic(s sort, name string, args ...ir.Value) value {
	return value{sort: s, scalars: []ir.Value{a.call(name, tokenType, args...)}}
}

// token returns a number as the functions of Logic take it.
func (a *Annotator) token(v value) ir.Value {
	switch {
	case v.isBounded():
		return a.call(Logic+"int_of_signed", tokenType, a.wrapped(v, widthFor(v.bits)))
	case v.number != nil:
		part := func(n *big.Int) ir.Value {
			return a.call(Logic+"real_of_int", tokenType, a.token(constant(integerSort, new(big.Rat).SetInt(n))))
		}
		return a.call(Logic+"real_div", tokenType, part(v.number.Num()), part(v.number.Denom()))
	default:
		return v.scalars[0]
	}
}

// calculate does add, sub, mul, div or rem on two numbers of one sort. Division truncates.
func (a *Annotator) calculate(op string, x, y value) value {
	switch {
	case x.kind == realNumber && op == "rem":
		refuse("reals have no remainder")
	case y.number != nil && y.number.Sign() == 0 && (op == "div" || op == "rem"):
		refuse("it divides by zero")
	case x.number != nil && y.number != nil:
		return constant(x.sort, fold(op, x.kind, x.number, y.number))
	case !x.isBounded() || !y.isBounded():
		return a.logic(x.sort, x.logicName(op), a.token(x), a.token(y))
	}
	needed := max(x.bits, y.bits) + 1
	if op == "mul" {
		needed = x.bits + y.bits
	}
	width := widthFor(needed)
	operator := map[string]ir.Op{"add": ir.Add, "sub": ir.Sub, "mul": ir.Mul, "div": ir.SDiv, "rem": ir.SRem}[op]
	return bounded(a.Binary(operator, a.wrapped(x, width), a.wrapped(y, width)), needed)
}

func fold(op string, k kind, x, y *big.Rat) *big.Rat {
	switch z := new(big.Rat); {
	case op == "add":
		return z.Add(x, y)
	case op == "sub":
		return z.Sub(x, y)
	case op == "mul":
		return z.Mul(x, y)
	case k == realNumber:
		return z.Quo(x, y)
	case op == "div":
		return z.SetInt(new(big.Int).Quo(x.Num(), y.Num()))
	default:
		return z.SetInt(new(big.Int).Rem(x.Num(), y.Num()))
	}
}

// order tests two numbers of one sort with eq, lt or le.
func (a *Annotator) order(op string, x, y value) ir.Value {
	switch {
	case x.number != nil && y.number != nil:
		sign := x.number.Cmp(y.number)
		return a.truth(sign == 0 && op != "lt" || sign < 0 && op != "eq")
	case x.isBounded() && y.isBounded():
		width := widthFor(max(x.bits, y.bits))
		return a.Test(map[string]ir.Op{"eq": ir.Eq, "lt": ir.SLess, "le": ir.SLessEq}[op], a.wrapped(x, width), a.wrapped(y, width))
	default:
		return a.call(x.logicName(op), ir.Bool, a.token(x), a.token(y))
	}
}

func (a *Annotator) selectNumber(condition ir.Value, x, y value) value {
	if !x.isBounded() || !y.isBounded() {
		return a.logic(x.sort, x.logicName("select"), condition, a.token(x), a.token(y))
	}
	needed := max(x.bits, y.bits)
	return bounded(a.Select(condition, a.wrapped(x, widthFor(needed)), a.wrapped(y, widthFor(needed))), needed)
}

// unbound reads a machine integer as an int.
func (a *Annotator) unbound(v value, extend ir.Op) value {
	needed := v.machine.Bits
	if extend == ir.ZeroExtend {
		needed++
	}
	scalar := a.Resize(v.scalars[0], widthFor(needed), extend)
	if n, known := a.Known(a.Resize(scalar, 64, ir.SignExtend)); known {
		return integerOf(int64(n))
	}
	return bounded(scalar, needed)
}

// convert is a cast. It widens no integer, as that takes a choice of sign.
func (a *Annotator) convert(to sort, v value) value {
	var scalar ir.Value
	switch toInteger := to.is(bitcode.IntegerType); {
	case to.String() == v.String():
		v.sort = to
		return v
	case to.kind == truth && v.is(bitcode.IntegerType) && v.machine.Bits == 1:
		return truthOf(v.scalars[0])
	case to.kind == integer && v.kind == realNumber && v.number != nil:
		return constant(to, new(big.Rat).SetInt(new(big.Int).Quo(v.number.Num(), v.number.Denom())))
	case to.kind == integer && v.kind == realNumber:
		return a.logic(to, Logic+"real_truncate", v.scalars[0])
	case to.kind == realNumber && v.kind == integer && v.number != nil:
		return constant(to, v.number)
	case to.kind == realNumber && v.kind == integer:
		return a.logic(to, Logic+"real_of_int", a.token(v))
	case to.kind == realNumber && v.isFloat():
		return a.realOf(v)
	case toInteger && v.kind == integer:
		scalar = a.wrapped(v, to.machine.Bits)
	case toInteger && (v.kind == truth || v.is(bitcode.PointerType) || v.is(bitcode.IntegerType) && v.machine.Bits > to.machine.Bits):
		scalar = a.Resize(a.AsInteger(v.scalars[0]), to.machine.Bits, ir.ZeroExtend)
	case to.is(bitcode.PointerType) && v.is(bitcode.IntegerType):
		scalar = a.Op(ir.IntToPtr, a.Target.Pointer(), a.Resize(v.scalars[0], a.Target.PointerBits, ir.ZeroExtend))
	case to.isFloat() && v.isFloat():
		scalar = a.Emit(ir.Instr{Op: ir.FConvert, Type: a.Scalars(to.machine)[0], Rounding: ir.NearestEven}, v.scalars[0])
	case to.isFloat() && v.kind == realNumber:
		scalar = a.rounded(v, a.Scalars(to.machine)[0])
	default:
		refuse("a value of type %s cannot be cast to %s", v.sort, to)
	}
	return machineValue(to.machine, scalar)
}

func (a *Annotator) realOf(v value) value {
	n, known := a.Known(v.scalars[0])
	exact := new(big.Rat)
	switch {
	case known && v.is(bitcode.FloatType) && exact.SetFloat64(float64(math.Float32frombits(uint32(n)))) != nil:
	case known && v.is(bitcode.DoubleType) && exact.SetFloat64(math.Float64frombits(n)) != nil:
	default:
		return a.logic(realSort, Logic+"real_of_float", v.scalars[0])
	}
	return constant(realSort, exact)
}

func (a *Annotator) rounded(v value, t ir.Type) ir.Value {
	switch {
	case v.number != nil && t == ir.F32:
		f, _ := v.number.Float32()
		return a.Uint(t, uint64(math.Float32bits(f)))
	case v.number != nil && t == ir.F64:
		f, _ := v.number.Float64()
		return a.Uint(t, math.Float64bits(f))
	default:
		return a.call(Logic+"real_round", t, a.token(v))
	}
}
