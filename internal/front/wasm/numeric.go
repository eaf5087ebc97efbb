package wasm

import (
	"cupel/internal/front/lift"
	"cupel/internal/ir"
)

var (
	plainOps   = map[string]ir.Op{"add": ir.Add, "sub": ir.Sub, "and": ir.And, "or": ir.Or, "xor": ir.Xor}
	countOps   = map[string]ir.Op{"clz": ir.LeadingZeros, "ctz": ir.TrailingZeros, "popcnt": ir.PopCount}
	floatOps   = map[string]ir.Op{"add": ir.FAdd, "sub": ir.FSub, "mul": ir.FMul, "div": ir.FDiv}
	extensions = map[string]uint32{"wrap": 32, "extend": 32, "extend8": 8, "extend16": 16, "extend32": 32}
	roundings  = map[string]ir.Rounding{"ceil": ir.Upward, "floor": ir.Downward, "trunc": ir.TowardZero, "nearest": ir.NearestEven}
	relations  = map[string]ir.Relation{
		"eq": ir.Equal, "ne": ir.Less | ir.Greater | ir.Unordered,
		"lt": ir.Less, "le": ir.Less | ir.Equal, "gt": ir.Greater, "ge": ir.Greater | ir.Equal,
	}
)

// numeric emits n on its first and last operands.
func (l *lowering) numeric(n *numeric, x, y ir.Value) ir.Value {
	if n.Params[0].IsFloat() {
		return l.ofFloats(n, x, y)
	}
	bits := n.Results[0].Bits()
	switch n.name {
	case "eqz":
		return l.Extend(l.IsZero(x), bits, false)
	case "eq", "ne", "lt", "le", "gt", "ge":
		return l.Extend(l.compare(n, x, y), bits, false)
	case "clz", "ctz", "popcnt":
		return l.Op(countOps[n.name], l.TypeOf(x), x)
	case "add", "sub":
		return l.Shared(l.Sum(plainOps[n.name], x, y), lift.Step)
	case "and", "or", "xor":
		return l.Shared(l.Binary(plainOps[n.name], x, y), lift.Step)
	case "mul":
		return l.Multiply(x, y)
	case "div", "rem":
		return l.divide(n, x, y)
	case "shl":
		return l.Shift(ir.Shl, x, y)
	case "shr":
		return l.Shift(pick(n.signed, ir.AShr, ir.LShr), x, y)
	case "rotl":
		return l.RotateRight(x, l.Negate(y))
	case "rotr":
		return l.RotateRight(x, y)
	case "convert":
		return l.FromInteger(x, bits, n.signed)
	case "reinterpret":
		return x
	default:
		return l.Extend(l.Extract(x, 0, extensions[n.name]), bits, n.signed)
	}
}

func pick[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

func (l *lowering) compare(n *numeric, x, y ir.Value) ir.Value {
	if n.name[0] == 'g' {
		x, y = y, x
	}
	switch n.name {
	case "eq":
		return l.Test(ir.Eq, x, y)
	case "ne":
		return l.Test(ir.Ne, x, y)
	case "lt", "gt":
		return l.Test(pick(n.signed, ir.SLess, ir.ULess), x, y)
	default:
		return l.Test(pick(n.signed, ir.SLessEq, ir.ULessEq), x, y)
	}
}

func (l *lowering) divide(n *numeric, x, y ir.Value) ir.Value {
	l.trapIf(l.IsZero(y), DivideByZero)
	if t := l.TypeOf(x); n.signed && n.name == "div" {
		l.trapIf(l.Binary(ir.And, l.Test(ir.Eq, x, l.Least(t)), l.Test(ir.Eq, y, l.Ones(t))), Overflow)
	}
	quotient, remainder := l.env.Divide(x, y, n.signed)
	return pick(n.name == "div", quotient, remainder)
}

func (l *lowering) ofFloats(n *numeric, x, y ir.Value) ir.Value {
	bits := n.Results[0].Bits()
	switch n.name {
	case "eq", "ne", "lt", "le", "gt", "ge":
		return l.Extend(l.Related(relations[n.name], x, y), bits, false)
	case "abs":
		return l.Abs(x)
	case "neg":
		return l.Neg(x)
	case "copysign":
		return l.CopySign(x, l.reveal(y))
	case "sqrt":
		return l.Arithmetic(ir.FSqrt, x)
	case "add", "sub", "mul", "div":
		return l.Arithmetic(floatOps[n.name], x, y)
	case "min", "max":
		return l.Extreme(x, y, n.name == "max")
	case "demote", "promote":
		return l.Convert(x, bits)
	case "reinterpret":
		return l.reveal(x)
	}
	if n.Results[0].IsFloat() {
		return l.Round(x, roundings[n.name])
	}
	if n.name == "trunc" {
		l.trapIf(l.IsNaN(x), InvalidConversion)
		l.trapIf(l.Exceeds(x, bits, n.signed), Overflow)
	}
	return l.ToInteger(x, bits, n.signed)
}
