package llvm

import (
	"strings"

	"cupel/internal/ir"
)

// integerOps are the operators that reductions and atomicrmw name.
var integerOps = map[string]ir.Op{"add": ir.Add, "sub": ir.Sub, "mul": ir.Mul, "and": ir.And, "or": ir.Or, "xor": ir.Xor}

func (l *lowering) applyInteger(name string, t ir.Type, args []ir.Value) ir.Value {
	x, y := args[0], args[min(1, len(args)-1)]
	less := ir.ULess
	if strings.HasPrefix(name, "s") {
		less = ir.SLess
	}
	// promise gives the flag if the last operand says that a special case is poison.
	promise := func(flag ir.Flags) ir.Flags {
		isPoison, _ := l.Known(y)
		return flag * ir.Flags(isPoison)
	}
	switch name {
	case "smin", "umin":
		return l.Select(l.Test(less, x, y), x, y)
	case "smax", "umax":
		return l.Select(l.Test(less, x, y), y, x)
	case "scmp", "ucmp":
		return l.Select(l.Test(less, x, y), l.Ones(t), l.Resize(l.Test(ir.Ne, x, y), t.Bits, ir.ZeroExtend))
	case "abs":
		return l.Select(l.IsNegative(x), l.Emit(ir.Instr{Op: ir.Sub, Type: t, Flags: promise(ir.NoSignedWrap)}, l.Uint(t, 0), x), x)
	case "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat", "ushl.sat", "sshl.sat":
		return l.saturate(strings.TrimSuffix(name, ".sat"), x, y)
	case "fshl", "fshr":
		return l.funnelShift(x, y, args[2], name == "fshl")
	case "bswap":
		return l.reverse(x, 8)
	case "bitreverse":
		return l.reverse(x, 1)
	case "ctpop":
		return l.Op(ir.PopCount, t, x)
	case "ctlz":
		return l.Emit(ir.Instr{Op: ir.LeadingZeros, Type: t, Flags: promise(ir.NonZero)}, x)
	case "cttz":
		// For ffs, clang counts first and tests for 0 afterwards. Its sanitizer checks the other uses.
		if l.module.options.Unoptimised {
			return l.Op(ir.TrailingZeros, t, x)
		}
		return l.Emit(ir.Instr{Op: ir.TrailingZeros, Type: t, Flags: promise(ir.NonZero)}, x)
	case "ptrmask":
		return l.maskPointer(x, l.asSize(y))
	default:
		op, known := integerOps[name]
		if !known {
			unmodelledIntrinsic(name)
		}
		return l.Binary(op, x, y)
	}
}

var overflowTests = map[string]ir.Op{
	"uadd": ir.UAddOverflow, "sadd": ir.SAddOverflow, "usub": ir.ULess, "ssub": ir.SSubOverflow,
	"umul": ir.UMulOverflow, "smul": ir.SMulOverflow,
}

func (l *lowering) withOverflow(name string, x, y ir.Value) (result, overflows ir.Value) {
	switch name {
	case "ushl":
		result = l.Binary(ir.Shl, x, y)
		return result, l.Test(ir.Ne, l.Binary(ir.LShr, result, y), x)
	case "sshl":
		result = l.Binary(ir.Shl, x, y)
		return result, l.Test(ir.Ne, l.Binary(ir.AShr, result, y), x)
	default:
		return l.Binary(integerOps[name[1:]], x, y), l.Test(overflowTests[name], x, y)
	}
}

func (l *lowering) saturate(name string, x, y ir.Value) ir.Value {
	t := l.TypeOf(x)
	result, overflows := l.withOverflow(name, x, y)
	switch {
	case name == "usub":
		return l.Select(overflows, l.Uint(t, 0), result)
	case name[0] == 'u':
		return l.Select(overflows, l.Ones(t), result)
	default:
		return l.Select(overflows, l.Select(l.IsNegative(x), l.Least(t), l.Greatest(t)), result)
	}
}

// funnelShift shifts high:low, and keeps the half that the bits move towards.
func (l *lowering) funnelShift(high, low, amount ir.Value, left bool) ir.Value {
	t := l.TypeOf(high)
	bits, kept := uint64(t.Bits), low
	if left {
		kept = high
	}
	n, known := l.Known(amount)
	if n %= bits; bits == 1 || known && n == 0 {
		return kept
	}
	if known {
		if !left {
			n = bits - n
		}
		return l.Binary(ir.Or, l.Binary(ir.Shl, high, l.Uint(t, n)), l.Binary(ir.LShr, low, l.Uint(t, bits-n)))
	}
	if bits&(bits-1) == 0 {
		amount = l.Binary(ir.And, amount, l.Uint(t, bits-1))
	} else {
		amount = l.Binary(ir.URem, amount, l.Uint(t, bits))
	}
	// The other half moves in two steps, as one shift by the whole width would be poison.
	rest, step := l.Binary(ir.Sub, l.Uint(t, bits-1), amount), l.Uint(t, 1)
	if left {
		return l.Binary(ir.Or, l.Binary(ir.Shl, high, amount), l.Binary(ir.LShr, l.Binary(ir.LShr, low, step), rest))
	}
	return l.Binary(ir.Or, l.Binary(ir.Shl, l.Binary(ir.Shl, high, step), rest), l.Binary(ir.LShr, low, amount))
}

// reverse reverses the order of x's units of the given width.
func (l *lowering) reverse(x ir.Value, unit uint32) ir.Value {
	var parts []ir.Value
	for low := uint32(0); low < l.TypeOf(x).Bits; low += unit {
		parts = append(parts, l.Extract(x, uint64(low), unit))
	}
	return l.Concat(parts...)
}

// maskPointer clears bits of a pointer's address, and keeps its provenance.
func (l *lowering) maskPointer(pointer, mask ir.Value) ir.Value {
	// The bits that are cleared are usually low ones, which the block's alignment makes known.
	cleared := l.Binary(ir.And, l.AsInteger(pointer), l.Not(mask))
	return l.Binary(ir.PtrAdd, pointer, l.Binary(ir.Sub, l.Size(0), cleared))
}
