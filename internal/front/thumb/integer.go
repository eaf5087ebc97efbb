package thumb

import (
	"slices"
	"strings"

	"cupel/internal/front/lift"
	"cupel/internal/ir"
)

// integer emits a data-processing instruction, and reports whether this is one.
func (l *lowering) integer(in *Instruction) bool {
	ops := in.operands
	if len(ops) < 2 {
		return false
	}
	// With two operands, the first is also the first source.
	d, n, m := ops[0], ops[len(ops)-2], ops[len(ops)-1]
	switch in.name {
	case "add", "addw", "adc", "cmn", "sub", "subw", "sbc", "cmp", "rsb":
		l.addOrSubtract(in, l.get(n), l.get(m))
	case "and", "tst", "bic", "orr", "orn", "eor", "teq", "mov", "mvn":
		y, carryOut := l.shifted(m)
		l.logical(in, l.combine(in.name, n, y), carryOut)
	case "lsl", "lsr", "asr", "ror", "rrx":
		kind := shiftKind(slices.Index(shiftNames, in.name))
		if m.kind == core && kind != rrx {
			value, carryOut := l.shiftedBy(kind, l.get(n), l.get(m))
			l.logical(in, value, carryOut)
		} else {
			value, carryOut := l.shifted(operand{register: ops[1].register, shift: kind, amount: uint32(m.value)})
			l.logical(in, value, carryOut)
		}
	case "mul":
		l.logical(in, l.Multiply(l.get(n), l.get(m)), func() ir.Value { return l.flag(carry) })
	case "mla", "mls":
		l.set(d, l.Shared(l.Binary(pick(in.name == "mla", ir.Add, ir.Sub), l.get(m), l.Multiply(l.get(ops[1]), l.get(n))), lift.Step))
	case "sdiv", "udiv":
		quotient, _ := l.Divide(l.get(n), l.get(m), in.name == "sdiv")
		l.set(d, l.Select(l.IsZero(l.get(m)), l.Word(0), quotient))
	case "adr":
		l.set(d, l.addressOf(l.alignedPC()+uint32(m.value)))
	case "movw":
		l.set(d, l.Extend(l.halfword(m), 32, false))
	case "movt":
		l.set(d, l.Concat(l.halfword(m), l.Extract(l.get(d), 0, 16)))
	case "clz":
		l.set(d, l.Op(ir.LeadingZeros, lift.I32, l.get(m)))
	case "rbit":
		l.set(d, l.Concat(l.lanes(l.get(m), 1)...))
	case "rev", "rev16", "revsh":
		b := l.lanes(l.get(m), 8)
		order := map[string][]ir.Value{"rev": b, "rev16": {b[2], b[3], b[0], b[1]}, "revsh": b[:2]}[in.name]
		l.set(d, l.Extend(l.Concat(order...), 32, true))
	case "sbfx", "ubfx":
		l.set(d, l.Extend(l.Extract(l.get(ops[1]), n.value, uint32(m.value)), 32, in.name == "sbfx"))
	case "bfi", "bfc":
		mask, field := l.Word((1<<m.value-1)<<n.value), l.Word(0)
		if in.name == "bfi" {
			field = l.Binary(ir.And, l.Binary(ir.Shl, l.get(ops[1]), l.get(n)), mask)
		}
		l.set(d, l.Binary(ir.Or, l.Binary(ir.And, l.get(d), l.Not(mask)), field))
	default:
		if !strings.HasPrefix(in.name[1:], "xt") {
			return false
		}
		l.set(d, l.extend(in, n, m))
	}
	return true
}

// lanes cuts a value into equal parts, the lowest first.
func (l *lowering) lanes(x ir.Value, bits uint32) (parts []ir.Value) {
	for low := uint32(0); low < l.Width(x); low += bits {
		parts = append(parts, l.Extract(x, uint64(low), bits))
	}
	return parts
}

func (l *lowering) joinLanes(parts []ir.Value) ir.Value {
	slices.Reverse(parts)
	return l.Concat(parts...)
}

func (l *lowering) combine(name string, first operand, y ir.Value) ir.Value {
	if name == "bic" || name == "orn" || name == "mvn" {
		y = l.Not(y)
	}
	switch name {
	case "and", "tst", "bic":
		return l.Binary(ir.And, l.get(first), y)
	case "orr", "orn":
		return l.Binary(ir.Or, l.get(first), y)
	case "eor", "teq":
		return l.Binary(ir.Xor, l.get(first), y)
	default:
		return y
	}
}

func (l *lowering) setSignAndZero(result ir.Value) {
	l.Set(l.cpu.flags[negative], l.IsNegative(result))
	l.Set(l.cpu.flags[zero], l.IsZero(result))
}

func (l *lowering) logical(in *Instruction, result ir.Value, carryOut func() ir.Value) {
	onlyTests := in.name == "tst" || in.name == "teq"
	if in.setsFlags || onlyTests {
		l.Set(l.cpu.flags[carry], carryOut())
		l.setSignAndZero(result)
	}
	if !onlyTests {
		l.write(in, result)
	}
}

// write gives a data-processing instruction's result to its first operand.
func (l *lowering) write(in *Instruction, result ir.Value) {
	switch d := in.operands[0]; {
	case d.register == PC:
		l.jumpThroughTable(l.Binary(ir.Or, result, l.Word(1)))
	case d.register == SP || in.name == "mov":
		l.set(d, result)
	default:
		l.set(d, l.Shared(result, lift.Step))
	}
}

// addOrSubtract states the flags of a plain subtraction as comparisons, which is how the source
// of the code had them.
func (l *lowering) addOrSubtract(in *Instruction, x, y ir.Value) {
	name := in.name
	if name == "rsb" {
		x, y = y, x
	} else if (name == "addw" || name == "subw") && in.operands[1].register == PC {
		x = l.addressOf(l.alignedPC())
	}
	subtracts, onlyTests := name[0] == 's' || name == "cmp" || name == "rsb", name[0] == 'c'
	op := pick(subtracts, ir.Sub, ir.Add)
	result := l.Binary(op, x, y)
	carries := l.Test(pick(subtracts, ir.ULess, ir.UAddOverflow), x, y) // or borrows
	overflows := l.Binary(ir.Xor, l.IsNegative(result), l.Test(ir.SLess, x, y))
	if !subtracts {
		overflows = l.Test(ir.SAddOverflow, x, y)
	}
	if name == "adc" || name == "sbc" {
		extra := l.Extend(pick(subtracts, l.Not(l.flag(carry)), l.flag(carry)), 32, false)
		carries = l.Binary(ir.Or, carries, l.Test(pick(subtracts, ir.ULess, ir.UAddOverflow), result, extra))
		overflows = l.Binary(ir.Xor, overflows, l.Test(pick(subtracts, ir.SSubOverflow, ir.SAddOverflow), result, extra))
		result = l.Binary(op, result, extra)
	}
	if in.setsFlags || onlyTests {
		l.setSignAndZero(result)
		l.Set(l.cpu.flags[carry], pick(subtracts, l.Not(carries), carries))
		l.Set(l.cpu.flags[overflow], overflows)
	}
	if !onlyTests {
		l.write(in, result)
	}
}

// extend is SXTB, UXTAH, SXTAB16 and their like.
func (l *lowering) extend(in *Instruction, n, m operand) ir.Value {
	name, paired := strings.CutSuffix(in.name, "16")
	width := pick[uint32](paired, 16, 32)
	parts, addends := l.lanes(l.get(m), width), l.lanes(l.get(n), width)
	for i := range parts {
		parts[i] = l.Extend(l.Extract(parts[i], 0, pick[uint32](strings.HasSuffix(name, "h"), 16, 8)), width, name[0] == 's')
		if len(in.operands) == 3 {
			parts[i] = l.Binary(ir.Add, addends[i], parts[i])
		}
	}
	return l.joinLanes(parts)
}
