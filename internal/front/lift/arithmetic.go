package lift

import "cupel/internal/ir"

// Shared observes a value of 32 or 64 bits, a word at a time, as that is how registers hold it.
func (b *Builder) Shared(x ir.Value, role Role) ir.Value {
	switch {
	case x.IsConst():
		return x
	case b.Width(x) == 64:
		high, low := b.Halves(x)
		low = b.Shared(low, role)
		return b.Concat(b.Shared(high, role), low)
	default:
		return b.Observe(x, role)
	}
}

// Sum is Add or Sub. Of 64 bits, it goes a word at a time with a carry.
func (b *Builder) Sum(op ir.Op, x, y ir.Value) ir.Value {
	if b.Width(x) == 32 {
		return b.Binary(op, x, y)
	}
	xHigh, xLow := b.Halves(x)
	yHigh, yLow := b.Halves(y)
	carries := ir.UAddOverflow
	if op == ir.Sub {
		carries = ir.ULess
	}
	return b.Concat(b.Binary(op, b.Binary(op, xHigh, yHigh), b.Extend(b.Test(carries, xLow, yLow), 32, false)), b.Binary(op, xLow, yLow))
}

// Multiply wraps. A 64-bit product is made of 32-bit ones, as a 32-bit processor makes it.
func (b *Builder) Multiply(x, y ir.Value) ir.Value {
	x, y = b.Shared(x, Operand), b.Shared(y, Operand)
	if b.Width(x) == 32 {
		return b.Binary(ir.Mul, x, y)
	}
	xHigh, xLow := b.Halves(x)
	yHigh, yLow := b.Halves(y)
	carry, _ := b.Halves(b.Binary(ir.Mul, b.Extend(xLow, 64, false), b.Extend(yLow, 64, false)))
	across := b.Binary(ir.Add, b.Binary(ir.Mul, xHigh, yLow), b.Binary(ir.Mul, xLow, yHigh))
	return b.Concat(b.Binary(ir.Add, carry, across), b.Binary(ir.Mul, xLow, yLow))
}

// Divide rounds toward zero, and wraps. The quotient means nothing if y is zero.
func (b *Builder) Divide(x, y ir.Value, signed bool) (quotient, remainder ir.Value) {
	x, y = b.Shared(x, Operand), b.Shared(y, Operand)
	op := ir.UDiv
	if signed {
		op = ir.SDiv
	}
	quotient = b.Emit(ir.Instr{Op: op, Type: b.TypeOf(x), Flags: ir.Total}, x, y)
	return quotient, b.Binary(ir.Sub, x, b.Binary(ir.Mul, quotient, y))
}

// Shift is Shl, LShr or AShr by a count taken modulo the width.
func (b *Builder) Shift(op ir.Op, x, count ir.Value) ir.Value {
	return b.Binary(op, x, b.Binary(ir.And, count, b.Like(x, uint64(b.Width(x)-1))))
}

// RotateRight takes its count modulo the width.
func (b *Builder) RotateRight(x, count ir.Value) ir.Value {
	return b.Binary(ir.Or, b.Shift(ir.LShr, x, count), b.Shift(ir.Shl, x, b.Negate(count)))
}

// Negate is the two's complement.
func (b *Builder) Negate(x ir.Value) ir.Value { return b.Binary(ir.Sub, b.Like(x, 0), x) }
