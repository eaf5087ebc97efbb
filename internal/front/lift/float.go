package lift

import (
	"math"

	"cupel/internal/ir"
)

// A float is the integer that holds its bits, and its width gives its precision. NaN results are
// those of Arm's VFP, which are among those that WebAssembly allows.

func floatType(bits uint32) ir.Type {
	if bits == 32 {
		return ir.F32
	}
	return ir.F64
}

func (b *Builder) asFloat(x ir.Value) ir.Value { return b.Move(x, floatType(b.Width(x))) }

// floatOp emits an operation on observed operands, from and to integers.
func (b *Builder) floatOp(op ir.Op, bits uint32, rounding ir.Rounding, operands ...ir.Value) ir.Value {
	args := make([]ir.Value, len(operands))
	for i, x := range operands {
		args[i] = b.asFloat(x)
	}
	return b.AsInteger(b.Emit(ir.Instr{Op: op, Type: floatType(bits), Rounding: rounding}, args...))
}

// Related tests whether the relation between two floats is one of those given.
func (b *Builder) Related(r ir.Relation, x, y ir.Value) ir.Value {
	return b.Compare(r, b.asFloat(x), b.asFloat(y))
}

// IsNaN tests a float.
func (b *Builder) IsNaN(x ir.Value) ir.Value { return b.Test(ir.ULess, b.infinity(x), b.Abs(x)) }

// IsSignalling tests whether a float is a NaN that is not quiet.
func (b *Builder) IsSignalling(x ir.Value) ir.Value {
	return b.Binary(ir.And, b.IsNaN(x), b.IsZero(b.Binary(ir.And, x, b.quietBit(x))))
}

func (b *Builder) infinity(like ir.Value) ir.Value {
	return b.byPrecision(like, 0xff<<23, 0x7ff<<52)
}

func (b *Builder) quietBit(like ir.Value) ir.Value { return b.byPrecision(like, 1<<22, 1<<51) }

func (b *Builder) byPrecision(like ir.Value, single, double uint64) ir.Value {
	if b.Width(like) == 32 {
		return b.Like(like, single)
	}
	return b.Like(like, double)
}

// Abs clears the sign.
func (b *Builder) Abs(x ir.Value) ir.Value { return b.Binary(ir.And, x, b.Greatest(b.TypeOf(x))) }

// Neg flips the sign.
func (b *Builder) Neg(x ir.Value) ir.Value { return b.Binary(ir.Xor, x, b.Least(b.TypeOf(x))) }

// CopySign gives x the sign of y.
func (b *Builder) CopySign(x, y ir.Value) ir.Value {
	return b.Binary(ir.Or, b.Abs(x), b.Binary(ir.And, y, b.Least(b.TypeOf(y))))
}

// propagated is the first signalling operand, or else the first NaN, or else the default NaN.
func (b *Builder) propagated(operands ...ir.Value) ir.Value {
	nan := b.infinity(operands[0])
	for _, test := range [...]func(ir.Value) ir.Value{b.IsNaN, b.IsSignalling} {
		for i := len(operands) - 1; i >= 0; i-- {
			nan = b.Select(test(operands[i]), operands[i], nan)
		}
	}
	return b.Binary(ir.Or, nan, b.quietBit(nan))
}

// Arithmetic is FAdd, FSub, FMul, FDiv or FSqrt, rounded to nearest.
func (b *Builder) Arithmetic(op ir.Op, operands ...ir.Value) ir.Value {
	for i, x := range operands {
		operands[i] = b.Shared(x, Operand)
	}
	result := b.floatOp(op, b.Width(operands[0]), ir.NearestEven, operands...)
	return b.Observe(b.Select(b.IsNaN(result), b.propagated(operands...), result), FloatResult)
}

// Fused is addend + x*y, rounded once.
func (b *Builder) Fused(addend, x, y ir.Value) ir.Value {
	result := b.floatOp(ir.FMulAdd, b.Width(x), ir.NearestEven, x, y, addend)
	invalid := func(zero, infinite ir.Value) ir.Value {
		return b.Binary(ir.And, b.IsZero(b.Abs(zero)), b.Test(ir.Eq, b.Abs(infinite), b.infinity(x)))
	}
	// An invalid product outranks a quiet addend.
	ignored := b.Binary(ir.And, b.Binary(ir.Or, invalid(x, y), invalid(y, x)), b.Not(b.IsSignalling(addend)))
	nan := b.propagated(b.Select(ignored, b.Like(x, 0), addend), x, y)
	return b.Observe(b.Select(b.IsNaN(result), nan, result), FloatResult)
}

// Extreme is the lesser or greater of two floats, with -0 below +0, or a NaN if either is one.
func (b *Builder) Extreme(x, y ir.Value, greater bool) ir.Value {
	wins, tie := ir.Less, ir.Or
	if greater {
		wins, tie = ir.Greater, ir.And
	}
	result := b.Select(b.Related(ir.Equal, x, y), b.Binary(tie, x, y), b.Select(b.Related(wins, x, y), x, y))
	return b.Observe(b.Select(b.Related(ir.Unordered, x, y), b.propagated(x, y), result), FloatResult)
}

// Round gives a whole number, as a float.
func (b *Builder) Round(x ir.Value, rounding ir.Rounding) ir.Value {
	return b.Observe(b.floatOp(ir.FRound, b.Width(x), rounding, b.Shared(x, Operand)), FloatResult)
}

// Convert changes a float's precision.
func (b *Builder) Convert(x ir.Value, bits uint32) ir.Value {
	return b.Observe(b.floatOp(ir.FConvert, bits, ir.NearestEven, b.Shared(x, Operand)), FloatResult)
}

// Exceeds tests whether a float that is no NaN has a whole part that does not fit in an integer.
func (b *Builder) Exceeds(x ir.Value, bits uint32, signed bool) ir.Value {
	constant := func(n float64) ir.Value {
		return b.byPrecision(x, uint64(math.Float32bits(float32(n))), math.Float64bits(n))
	}
	limit, least := math.Ldexp(1, int(bits)), 0.0
	if signed {
		limit, least = limit/2, -limit/2
	}
	// Where the precision has no number one below the least, that rounds to the least.
	below := b.Binary(ir.And, b.Related(ir.Less|ir.Equal, x, constant(least-1)), b.Related(ir.Less, x, constant(least)))
	return b.Binary(ir.Or, below, b.Related(ir.Greater|ir.Equal, x, constant(limit)))
}

// ToInteger truncates and saturates. A NaN gives zero.
func (b *Builder) ToInteger(x ir.Value, bits uint32, signed bool) ir.Value {
	op := ir.FToUInt
	if signed {
		op = ir.FToSInt
	}
	return b.Emit(ir.Instr{Op: op, Type: ir.Int(bits), Flags: ir.Saturating}, b.asFloat(b.Shared(x, Operand)))
}

// FromInteger rounds to nearest.
func (b *Builder) FromInteger(x ir.Value, bits uint32, signed bool) ir.Value {
	op := ir.UIntToF
	if signed {
		op = ir.SIntToF
	}
	return b.AsInteger(b.Emit(ir.Instr{Op: op, Type: floatType(bits), Rounding: ir.NearestEven}, b.Shared(x, Operand)))
}
