package llvm

import (
	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

func (l *lowering) compareExchange(in *bitcode.Instr) []ir.Value {
	place, expected, replacement := l.accessOf(in), l.scalar(in.Args[1]), l.scalar(in.Args[2])
	old := l.read(place, l.TypeOf(expected))
	same := l.Test(ir.Eq, old, expected)
	l.write(place, l.Select(same, replacement, old))
	return []ir.Value{old, same}
}

// updates names the operations of atomicrmw, in the order of their codes.
var updates = [...]string{
	"xchg", "add", "sub", "and", "nand", "or", "xor", "smax", "smin", "umax", "umin",
	"fadd", "fsub", "maxnum", "minnum", "uinc_wrap", "udec_wrap", "usub_cond", "usub.sat", "maximum", "minimum",
}

func (l *lowering) readModifyWrite(in *bitcode.Instr) []ir.Value {
	if int(in.Variant) >= len(updates) {
		unmodelled("operation %d of atomicrmw", in.Variant)
	}
	place, operand := l.accessOf(in), l.value(in.Args[1])
	old := l.load(in.Type, place)
	l.store(in.Type, place, l.eachLane(in.Type, [][]ir.Value{old, operand}, func(t ir.Type, args []ir.Value) ir.Value {
		return l.update(updates[in.Variant], t, args[0], args[1])
	}))
	return old
}

func (l *lowering) update(name string, t ir.Type, old, operand ir.Value) ir.Value {
	switch name {
	case "xchg":
		return operand
	case "nand":
		return l.Not(l.Binary(ir.And, old, operand))
	case "uinc_wrap":
		return l.Select(l.Test(ir.ULess, old, operand), l.Binary(ir.Add, old, l.Uint(t, 1)), l.Uint(t, 0))
	case "udec_wrap":
		less := l.Binary(ir.Sub, old, l.Uint(t, 1))
		return l.Select(l.Test(ir.ULess, less, operand), less, operand)
	case "usub_cond":
		return l.Select(l.Test(ir.ULess, old, operand), old, l.Binary(ir.Sub, old, operand))
	default:
		return l.apply(operation{name: name, rounding: ir.NearestEven}, t, []ir.Value{old, operand})
	}
}
