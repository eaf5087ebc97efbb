package thumb

import (
	"math"
	"slices"
	"strings"

	"cupel/internal/front/lift"
	"cupel/internal/ir"
)

var (
	floatOps  = map[string]ir.Op{"add": ir.FAdd, "sub": ir.FSub, "mul": ir.FMul, "div": ir.FDiv}
	roundings = map[string]ir.Rounding{
		"a": ir.NearestAway, "n": ir.NearestEven, "p": ir.Upward, "m": ir.Downward,
		"z": ir.TowardZero, "r": ir.NearestEven, "x": ir.NearestEven,
	}
)

// floatingPoint emits a VFP instruction that does not touch memory, and reports whether this is one.
func (l *lowering) floatingPoint(in *Instruction) bool {
	ops, name := in.operands, in.name[1:]
	switch name {
	case "mov":
		l.floatMove(ops)
	case "mrs":
		for i, flag := range l.cpu.floatFlags {
			l.Set(l.cpu.flags[i], l.Get(flag))
		}
	case "cmp", "cmpe":
		x := l.get(ops[0])
		l.setByRelation(l.cpu.floatFlags[:], x, l.Extend(l.get(ops[1]), l.Width(x), false))
	default:
		result, ok := l.floatResult(in, name, l.get(ops[0]), l.get(ops[1]), l.get(ops[len(ops)-1]))
		if !ok {
			return false
		}
		l.set(ops[0], result)
	}
	return true
}

func (l *lowering) floatResult(in *Instruction, name string, old, x, y ir.Value) (result ir.Value, ok bool) {
	negatedIf := func(condition bool, v ir.Value) ir.Value { return pick(condition, l.Neg(v), v) }
	switch name {
	case "add", "sub", "mul", "div":
		return l.Arithmetic(floatOps[name], x, y), true
	case "nmul":
		return l.Neg(l.Arithmetic(ir.FMul, x, y)), true
	case "mla", "mls", "nmla", "nmls":
		product := negatedIf(name == "mls" || name == "nmla", l.Arithmetic(ir.FMul, x, y))
		return l.Arithmetic(ir.FAdd, negatedIf(name[0] == 'n', old), product), true
	case "fma", "fms", "fnma", "fnms":
		return l.Fused(negatedIf(name[1] == 'n', old), negatedIf(name == "fms" || name == "fnma", x), y), true
	case "abs":
		return l.Abs(x), true
	case "neg":
		return l.Neg(x), true
	case "sqrt":
		return l.Arithmetic(ir.FSqrt, x), true
	case "maxnm", "minnm":
		// A quiet NaN gives way to the other operand.
		unlessQuiet := func(v, other ir.Value) ir.Value {
			quiet := l.Binary(ir.And, l.IsNaN(v), l.Not(l.IsSignalling(v)))
			return l.Select(l.Binary(ir.And, quiet, l.Not(l.IsNaN(other))), other, v)
		}
		return l.Extreme(unlessQuiet(x, y), unlessQuiet(y, x), name == "maxnm"), true
	}
	if when, ok := strings.CutPrefix(name, "sel"); ok {
		return l.Select(l.holds(condition(slices.Index(conditionNames, when))), x, y), true
	}
	if mode, ok := strings.CutPrefix(name, "rint"); ok {
		return l.Round(x, roundings[mode]), true
	}
	mode, ok := strings.CutPrefix(name, "cvt")
	if !ok {
		return 0, false
	}
	switch to, from := in.types[1], in.types[5]; {
	case from != 'f':
		return l.FromInteger(x, l.Width(old), from == 's'), true
	case to == 'f':
		return l.Convert(x, l.Width(old)), true
	case mode != "":
		x = l.Round(x, roundings[mode])
	}
	return l.ToInteger(x, 32, in.types[1] == 's'), true
}

// floatMove copies the last operands to the first, which have as many bits.
func (l *lowering) floatMove(ops []operand) {
	if ops[1].kind == floatImmediate {
		narrow := math.Float32bits(float32(math.Float64frombits(ops[1].value)))
		l.set(ops[0], pick(ops[0].kind == double, l.Uint(lift.I64, ops[1].value), l.Word(narrow)))
		return
	}
	targets := pick(ops[0].kind == double, 1, (len(ops)+1)/2)
	var parts []ir.Value
	for _, o := range ops[targets:] {
		parts = append(parts, l.get(o))
	}
	whole := l.joinLanes(parts)
	for i, part := range l.lanes(whole, l.Width(whole)/uint32(targets)) {
		l.set(ops[i], part)
	}
}

func (l *lowering) setByRelation(flags []lift.Variable, x, y ir.Value) {
	for i, r := range [...]ir.Relation{negative: ir.Less, zero: ir.Equal, carry: ir.Equal | ir.Greater | ir.Unordered, overflow: ir.Unordered} {
		l.Set(flags[i], l.Related(r, x, y))
	}
}
