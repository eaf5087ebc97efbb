package whyr

import (
	"math/big"
	"strings"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

var (
	integerOps = map[string]ir.Op{
		"add": ir.Add, "sub": ir.Sub, "mul": ir.Mul, "band": ir.And, "bor": ir.Or, "bxor": ir.Xor,
		"sdiv": ir.SDiv, "srem": ir.SRem, "smod": ir.SRem, "udiv": ir.UDiv, "urem": ir.URem, "umod": ir.URem,
	}
	floatOps    = map[string]ir.Op{"add": ir.FAdd, "sub": ir.FSub, "mul": ir.FMul, "div": ir.FDiv, "rem": ir.FRem, "mod": ir.FRem}
	numberOps   = map[string]string{"add": "add", "sub": "sub", "mul": "mul", "div": "div", "rem": "rem", "mod": "rem"}
	shiftOps    = map[string]ir.Op{"shl": ir.Shl, "lshr": ir.LShr, "ashr": ir.AShr}
	integerTest = map[string]ir.Op{"ult": ir.ULess, "ule": ir.ULessEq, "slt": ir.SLess, "sle": ir.SLessEq}
	converses   = map[string]string{"gt": "lt", "ge": "le", "ugt": "ult", "uge": "ule", "sgt": "slt", "sge": "sle"}
	relations   = map[string]ir.Relation{
		"foeq": 1, "fogt": 2, "foge": 3, "folt": 4, "fole": 5, "fone": 6, "ford": 7,
		"funo": 8, "fueq": 9, "fugt": 10, "fuge": 11, "fult": 12, "fule": 13, "fune": 14,
	}
)

// binary applies an operator that evaluates both its operands.
func (a *Annotator) binary(op string, x, y value) value {
	written := op
	if converse := converses[op]; converse != "" {
		op, x, y = converse, y, x
	}
	switch {
	case op == "get":
		return a.member(x, y)
	case op == "in" && y.kind == setOf && x.kind == setOf && x.member.kind != setOf:
		return truthOf(a.subset(y, x))
	case op == "in":
		return truthOf(a.contains(x, y))
	case op == "offset":
		return a.offset(x, y)
	case shiftOps[op] != ir.Invalid:
		return a.shift(op, x, y)
	}
	requireAlike(written, x.sort, y.sort)
	switch {
	case op == "eq":
		return truthOf(a.equal(x, y))
	case op == "neq":
		return truthOf(a.Not(a.equal(x, y)))
	case op == "<->" && x.kind == truth:
		return truthOf(a.equal(x, y))
	case op == "subset" && x.kind == setOf:
		return truthOf(a.subset(x, y))
	case op == "range" && x.kind == integer:
		return setValue(integerSort, part{when: a.truth(true), low: x, high: y, isRange: true})
	case (op == "lt" || op == "le") && x.isNumber():
		return truthOf(a.order(op, x, y))
	case numberOps[op] != "" && x.isNumber():
		return a.calculate(numberOps[op], x, y)
	case integerTest[op] != ir.Invalid && x.is(bitcode.IntegerType):
		return truthOf(a.Test(integerTest[op], x.scalars[0], y.scalars[0]))
	case relations[op] != 0 && x.isFloat():
		return truthOf(a.Compare(relations[op], x.scalars[0], y.scalars[0]))
	case integerOps[op] != ir.Invalid && x.hasIntegerLanes():
		return lanewise(x, func(i int, lane ir.Value) ir.Value { return a.Binary(integerOps[op], lane, y.scalars[i]) })
	case floatOps[op] != ir.Invalid && x.hasFloatLanes():
		return lanewise(x, func(i int, lane ir.Value) ir.Value {
			return a.Emit(ir.Instr{Op: floatOps[op], Type: a.TypeOf(lane), Rounding: ir.NearestEven}, lane, y.scalars[i])
		})
	}
	refuse("there is no operator `%.40s` on two values of type %s", written, x.sort)
	return value{}
}

func lanewise(v value, lane func(int, ir.Value) ir.Value) value {
	result := value{sort: v.sort}
	for i, scalar := range v.scalars {
		result.scalars = append(result.scalars, lane(i, scalar))
	}
	return result
}

func (a *Annotator) unary(op string, x value) value {
	switch {
	case op == "not" && x.kind == truth, op == "bnot" && x.hasIntegerLanes():
		return lanewise(x, func(_ int, lane ir.Value) ir.Value { return a.Not(lane) })
	case op == "neg" && x.isNumber():
		return a.calculate("sub", constant(x.sort, new(big.Rat)), x)
	case op == "neg" && x.hasIntegerLanes():
		return lanewise(x, func(_ int, lane ir.Value) ir.Value { return a.Binary(ir.Sub, a.Uint(a.TypeOf(lane), 0), lane) })
	case op == "neg" && x.hasFloatLanes():
		return lanewise(x, func(_ int, lane ir.Value) ir.Value {
			bits := a.AsInteger(lane)
			return a.Move(a.Binary(ir.Xor, bits, a.Least(a.TypeOf(bits))), a.TypeOf(lane))
		})
	case op == "bool":
		return a.convert(truthSort, x)
	case op == "real.to.int" && x.kind == realNumber:
		return a.convert(integerSort, x)
	case op == "int.to.real" && x.kind == integer, op == "float.to.real" && x.isFloat():
		return a.convert(realSort, x)
	case op == "load" && x.is(bitcode.PointerType):
		t := pointee(x)
		return machineValue(t, a.Load(t, x.scalars[0])...)
	case (op == "fresh.before" || op == "fresh.after") && x.is(bitcode.PointerType):
		return truthOf(a.freshness(x, op == "fresh.before"))
	}
	refuse("there is no operator `%.40s` on one value of type %s", op, x.sort)
	return value{}
}

func (a *Annotator) freshness(p value, before bool) ir.Value {
	if !before && a.inOld && a.result != nil {
		a.call(oldEnd, ir.Type{})
		defer a.call(oldBegin, ir.Type{})
		t := p.machine.Elem
		if t == nil {
			t = a.integerType(8)
		}
		return a.call(freshPrimitive, ir.Bool, p.scalars[0], a.Size(t.Size), a.Size(t.Align))
	}
	made := a.call(Logic+"allocated_before", ir.Bool, p.scalars[0])
	if before {
		return made
	}
	return a.Binary(ir.And, a.Not(made), a.Test(ir.Ne, p.scalars[0], a.Uint(a.Target.Pointer(), 0)))
}

// shift takes any distance. One that is negative or too great shifts every bit out.
func (a *Annotator) shift(op string, x, by value) value {
	require(x.hasIntegerLanes(), op, "a machine integer", x)
	require(by.kind == integer, op, "a distance of type int", by)
	width := x.machine.Lane().Bits
	t, fits := ir.Int(width), a.between(integerOf(0), by, integerOf(int64(width)))
	distance := a.Select(fits, a.wrapped(by, width), a.Uint(t, uint64(width-1)))
	return lanewise(x, func(_ int, lane ir.Value) ir.Value {
		shifted := a.Binary(shiftOps[op], lane, distance)
		if op == "ashr" {
			return shifted
		}
		return a.Select(fits, shifted, a.Uint(t, 0))
	})
}

// between tests low <= x < high.
func (a *Annotator) between(low, x, high value) ir.Value {
	return a.Binary(ir.And, a.order("le", low, x), a.order("lt", x, high))
}

// equal is identity: the two zeros of a float differ, and every NaN is the same.
func (a *Annotator) equal(x, y value) ir.Value {
	switch {
	case x.isNumber():
		return a.order("eq", x, y)
	case x.kind == setOf:
		return a.Binary(ir.And, a.subset(x, y), a.subset(y, x))
	}
	all := a.truth(true)
	for i, p := range x.scalars {
		q, same := y.scalars[i], ir.Value(0)
		if a.TypeOf(p).IsFloat() {
			neither := a.Binary(ir.And, a.Compare(ir.Unordered, p, p), a.Compare(ir.Unordered, q, q))
			same = a.Binary(ir.Or, neither, a.Test(ir.Eq, a.AsInteger(p), a.AsInteger(q)))
		} else {
			same = a.Test(ir.Eq, p, q)
		}
		if i > 0 {
			same = a.Binary(ir.And, all, same)
		}
		all = same
	}
	return all
}

// withType applies an operator whose first operand is a type.
func (a *Annotator) withType(op string, to sort, args []value) value {
	switch op {
	case "set":
		return a.setOf(to, args)
	case "array", "vector", "struct":
		return a.aggregate(op, to, args)
	}
	if len(args) == 0 {
		return a.special(op, to)
	}
	if len(args) > 1 {
		refuse("`%s` takes a type and at most one value", op)
	}
	v, fits := args[0], false
	switch op {
	case "zext", "sext":
		return a.extend(op, to, v)
	case opCast:
		fits = true
	case "trunc":
		fits = to.is(bitcode.IntegerType) && (v.kind == integer || v.is(bitcode.IntegerType))
	case "real.to.float":
		fits = to.isFloat() && v.kind == realNumber
	case "ptr.to.int":
		fits = to.is(bitcode.IntegerType) && v.is(bitcode.PointerType)
	case "int.to.ptr":
		fits = to.is(bitcode.PointerType) && v.is(bitcode.IntegerType)
	case "ptr.to.ptr":
		fits = to.is(bitcode.PointerType) && v.is(bitcode.PointerType)
	}
	if !fits {
		refuse("`%s` cannot turn %s into %s", op, v.sort, to)
	}
	return a.convert(to, v)
}

func (a *Annotator) extend(op string, to sort, v value) value {
	how := map[string]ir.Op{"zext": ir.ZeroExtend, "sext": ir.SignExtend}[op]
	require(v.is(bitcode.IntegerType), op, "a machine integer", v)
	if to.kind == integer {
		return a.unbound(v, how)
	}
	if !to.is(bitcode.IntegerType) || to.machine.Bits <= v.machine.Bits {
		refuse("`%s` cannot turn %s into %s", op, v.sort, to)
	}
	return machineValue(to.machine, a.Resize(v.scalars[0], to.machine.Bits, how))
}

// special gives a constant that depends only on a type.
func (a *Annotator) special(op string, s sort) value {
	switch isInteger := s.is(bitcode.IntegerType); {
	case op == opNull && s.is(bitcode.PointerType), op == "minuint" && isInteger:
		return machineValue(s.machine, a.Uint(a.Scalars(s.machine)[0], 0))
	case op == opEmpty && s.is(bitcode.ArrayType) && s.machine.Len == 0:
		return machineValue(s.machine)
	case op == "maxuint" && isInteger:
		return machineValue(s.machine, a.Ones(ir.Int(s.machine.Bits)))
	case op == "minint" && isInteger:
		return machineValue(s.machine, a.Least(ir.Int(s.machine.Bits)))
	case op == "maxint" && isInteger:
		return machineValue(s.machine, a.Greatest(ir.Int(s.machine.Bits)))
	}
	refuse("`%s` gives no value of type %s", strings.TrimSpace(op), s)
	return value{}
}
