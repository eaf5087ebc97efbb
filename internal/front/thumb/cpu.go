package thumb

import (
	"cupel/internal/front/lift"
	"cupel/internal/ir"
)

// CPU is the processor's state, as variables of the function being built.
type CPU struct {
	R [15]lift.Variable
	S [32]lift.Variable
	// SoftFloat says that the C library takes floats in core registers.
	SoftFloat bool

	flags, floatFlags [4]lift.Variable
	greaterOrEqual    [4]lift.Variable // the GE bits, one for each byte
}

// The flags.
const (
	negative = iota
	zero
	carry
	overflow
)

// NewCPU adds a processor's variables to a function.
func NewCPU(b *lift.Builder) *CPU {
	cpu := new(CPU)
	for _, bank := range [][]lift.Variable{cpu.R[:], cpu.S[:]} {
		for i := range bank {
			bank[i] = b.Variable(lift.I32)
		}
	}
	for i := range 4 {
		cpu.flags[i], cpu.floatFlags[i], cpu.greaterOrEqual[i] = b.Variable(ir.Bool), b.Variable(ir.Bool), b.Variable(ir.Bool)
	}
	return cpu
}

// SetStatus sets every flag from a word: from its top, the APSR's NZCV, the FPSCR's, then GE[0] to GE[3].
func (cpu *CPU) SetStatus(b *lift.Builder, status ir.Value) {
	for group, flags := range [...][4]lift.Variable{cpu.flags, cpu.floatFlags, cpu.greaterOrEqual} {
		for i, flag := range flags {
			b.Set(flag, b.Extract(status, uint64(31-4*group-i), 1))
		}
	}
}

func (l *lowering) flag(which int) ir.Value { return l.Get(l.cpu.flags[which]) }

func (l *lowering) holds(c condition) ir.Value {
	if c&1 != 0 {
		return l.Not(l.holds(c ^ 1))
	}
	const hs, hi, ge = 2, 8, 10
	switch conditionNames[c] {
	case "eq":
		return l.flag(zero)
	case "hs":
		return l.flag(carry)
	case "mi":
		return l.flag(negative)
	case "vs":
		return l.flag(overflow)
	case "ge":
		return l.Test(ir.Eq, l.flag(negative), l.flag(overflow))
	default:
		return l.Binary(ir.And, l.holds(pick[condition](c == hi, hs, ge)), l.holds(notEqual))
	}
}

func pick[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

// get reads an operand that is a register or an immediate.
func (l *lowering) get(o operand) ir.Value {
	switch o.kind {
	case single, lane:
		return l.Get(l.cpu.S[o.register])
	case double:
		return l.Concat(l.Get(l.cpu.S[2*o.register+1]), l.Get(l.cpu.S[2*o.register]))
	default:
		value, _ := l.shifted(o)
		return value
	}
}

func (l *lowering) register(r int) ir.Value {
	if r == PC {
		return l.addressOf(l.at.Address + 4)
	}
	return l.Get(l.cpu.R[r])
}

// set writes a register. Writing the pc ends the block.
func (l *lowering) set(o operand, x ir.Value) {
	switch {
	case o.kind == single || o.kind == lane:
		l.Set(l.cpu.S[o.register], x)
	case o.kind == double:
		high, low := l.Halves(x)
		l.Set(l.cpu.S[2*o.register+1], high)
		l.Set(l.cpu.S[2*o.register], low)
	case o.register == PC:
		l.leave(x)
	case o.register == SP:
		l.When(l.Not(l.IsZero(l.Extract(x, 0, 2))), func() { l.giveUp("a stack pointer that is not a multiple of 4,") })
		fallthrough
	default:
		l.Set(l.cpu.R[o.register], x)
	}
}

// shifted returns a flexible second operand, and the carry that it gives a logical instruction.
func (l *lowering) shifted(o operand) (value ir.Value, carryOut func() ir.Value) {
	unchanged := func() ir.Value { return l.flag(carry) }
	if o.kind == immediate {
		return l.Word(uint32(o.value)), pick(o.rotated, func() ir.Value { return l.Uint(ir.Bool, o.value>>31) }, unchanged)
	}
	x := l.register(o.register)
	switch {
	case o.shift == rrx:
		return l.Concat(l.flag(carry), l.Extract(x, 1, 31)), func() ir.Value { return l.Extract(x, 0, 1) }
	case o.amount == 0:
		return x, unchanged
	}
	last := pick(o.shift == lsl, 32-o.amount, o.amount-1)
	return l.shift(o.shift, x, l.Word(o.amount)), func() ir.Value { return l.Extract(x, uint64(last), 1) }
}

// shift takes a count below 256.
func (l *lowering) shift(kind shiftKind, x, count ir.Value) ir.Value {
	if kind == ror {
		return l.RotateRight(x, count)
	}
	beyond := l.Word(0)
	if kind == asr {
		beyond = l.Binary(ir.AShr, x, l.Word(31))
	}
	return l.Select(l.Test(ir.ULess, count, l.Word(32)), l.Shift([...]ir.Op{ir.Shl, ir.LShr, ir.AShr}[kind], x, count), beyond)
}

// shiftedBy is shifted, for a count in a register.
func (l *lowering) shiftedBy(kind shiftKind, x, by ir.Value) (value ir.Value, carryOut func() ir.Value) {
	count := l.Binary(ir.And, by, l.Word(0xff))
	return l.shift(kind, x, count), func() ir.Value {
		almost := l.shift(kind, x, l.Binary(ir.Sub, count, l.Word(1)))
		return l.Select(l.IsZero(count), l.flag(carry), l.Extract(almost, pick[uint64](kind == lsl, 31, 0), 1))
	}
}
