package engine

import (
	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/term"
	"cupel/internal/term/float"
	"cupel/internal/value"
)

var formats = [...]float.Format{
	ir.Half: float.Half, ir.BFloat: float.BFloat, ir.Single: float.Single, ir.Double: float.Double,
	ir.Extended: float.Extended, ir.Quad: float.Quad,
}

func (m *machine) floatOperation(s *state, in *instr) value.Value {
	var operands [3]value.Value
	plain := in.flags&^ir.Saturating == 0 && m.options.Enabled == 0
	for i, from := range in.args {
		operands[i] = s.get(from)
		plain = plain && operands[i].IsPlain()
	}
	mode := value.Int(float.ModeWidth, uint64(in.src.Rounding))
	if in.src.Rounding == ir.Dynamic {
		mode = s.rounding
	}
	from := s.call.code.source.TypeOf(in.src.Args[0])
	if plain && mode.IsPlain() {
		if bits, ok := nativeFloat(in, from, float.Rounding(mode.Bits), operands[0].Bits, operands[1].Bits, operands[2].Bits); ok {
			return value.Int(in.src.Type.Bits, bits)
		}
	}
	var x [3]term.T
	for i := range in.args {
		x[i] = m.memory.Term(operands[i])
	}
	source := float.Unit{Table: m.terms, Format: formats[from.Kind], Mode: m.memory.Term(mode)}
	unit := source
	unit.Format = formats[in.src.Type.Kind]
	result, inRange := floatCircuit(in, source, unit, x)
	result, inRange = m.boundFloat(in, source, unit, x, result, inRange)
	v := m.tainted(m.tainted(m.memory.Of(result), operands[0], operands[1]), operands[2], operands[2])
	if in.flags&ir.Saturating == 0 && m.breaks(&v, inRange, check.FloatToInt) {
		m.explain("%s does not fit in %d bits", m.floatText(operands[0]), v.Width)
	}
	if in.op >= ir.FAdd && in.op <= ir.FDiv && m.options.Enabled != 0 && m.here().isUsers() {
		m.checkFloatResult(unit, result, x[0], x[1])
	}
	promise := term.True
	if in.flags&ir.NonNegative != 0 {
		promise = m.terms.Not(m.terms.SignBit(x[0]))
	}
	for i := 0; i < len(in.args) && from.IsFloat(); i++ {
		promise = m.terms.And(promise, ordinary(in.flags, source, x[i]))
	}
	if in.src.Type.IsFloat() {
		promise = m.terms.And(promise, ordinary(in.flags, unit, result))
	}
	if m.breaks(&v, promise, check.InvalidValue) {
		m.explain("a float is outside the values that the code was compiled for")
	}
	return v
}

// checkFloatResult makes the optional checks on the result of arithmetic on a and b.
func (m *machine) checkFloatResult(u float.Unit, result, a, b term.T) {
	t := m.terms
	if m.options.Enabled.Has(check.NaN) {
		m.violated(t.Not(u.IsNaN(result)), check.NaN)
	}
	if m.options.Enabled.Has(check.FloatOverflow) {
		m.violated(t.Or(t.Not(u.IsInfinite(result)), t.Or(u.IsInfinite(a), u.IsInfinite(b))), check.FloatOverflow)
	}
}

// ordinary holds unless x is of a class that the flags promise never to meet.
func ordinary(flags ir.Flags, u float.Unit, x term.T) term.T {
	special := term.False
	if flags&ir.NoNaNs != 0 {
		special = u.IsNaN(x)
	}
	if flags&ir.NoInfinities != 0 {
		special = u.Table.Or(special, u.IsInfinite(x))
	}
	return u.Table.Not(special)
}

func floatCircuit(in *instr, source, u float.Unit, x [3]term.T) (result, inRange term.T) {
	switch in.op {
	case ir.FAdd:
		result = u.Add(x[0], x[1])
	case ir.FSub:
		result = u.Sub(x[0], x[1])
	case ir.FMul:
		result = u.Mul(x[0], x[1])
	case ir.FDiv:
		result = u.Div(x[0], x[1])
	case ir.FRem:
		result = u.Rem(x[0], x[1])
	case ir.FMulAdd:
		result = u.MulAdd(x[0], x[1], x[2])
	case ir.FSqrt:
		result = u.Sqrt(x[0])
	case ir.FRound:
		result = u.RoundToIntegral(x[0])
	case ir.FCompare:
		result = source.Compare(x[0], x[1], uint8(in.imm))
	case ir.FConvert:
		result = u.Convert(source.Format, x[0])
	case ir.SIntToF, ir.UIntToF:
		result = u.FromInt(x[0], in.op == ir.SIntToF)
	default:
		return source.ToInt(x[0], in.src.Type.Bits, in.op == ir.FToSInt)
	}
	return result, term.True
}

var nativeOps = [...]float.Op{
	ir.FAdd: float.Add, ir.FSub: float.Sub, ir.FMul: float.Mul, ir.FDiv: float.Div, ir.FRem: float.Rem, ir.FSqrt: float.Sqrt,
}

func nativeFloat(in *instr, from ir.Type, mode float.Rounding, a, b, c uint64) (bits uint64, ok bool) {
	source, format := formats[from.Kind], formats[in.src.Type.Kind]
	switch {
	case in.src.Type.Bits > 64:
		return 0, false
	case in.op == ir.FRound:
		return float.NativeRoundToIntegral(format, mode, a)
	case in.op == ir.FCompare:
		holds, ok := float.NativeCompare(source, a, b, uint8(in.imm))
		return uint64(term.Bool(holds) & 1), ok
	case in.op == ir.FToSInt || in.op == ir.FToUInt:
		return float.NativeToInt(source, a, in.src.Type.Bits, in.op == ir.FToSInt)
	case mode != float.NearestEven:
		return 0, false
	case in.op == ir.FMulAdd:
		return float.NativeMulAdd(format, a, b, c)
	case in.op == ir.FConvert:
		return float.NativeConvert(format, source, a)
	case in.op == ir.SIntToF || in.op == ir.UIntToF:
		return float.NativeFromInt(format, a, from.Bits, in.op == ir.SIntToF)
	default:
		return float.Native(nativeOps[in.op], format, a, b)
	}
}
