package llvm

import (
	"strings"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

func orderingOf(o bitcode.Ordering) ir.Ordering {
	switch o {
	case bitcode.Acquire:
		return ir.Acquire
	case bitcode.Release:
		return ir.Release
	case bitcode.AcquireRelease:
		return ir.AcquireRelease
	case bitcode.SequentiallyConsistent:
		return ir.Sequential
	default:
		return ir.Relaxed
	}
}

func (a access) with(flag ir.Flags) access {
	a.flags |= flag
	return a
}

func (l *lowering) fence(order ir.Ordering) {
	if order != ir.Relaxed {
		l.Emit(ir.Instr{Op: ir.Fence, Ordering: order})
	}
}

// By SV-COMP's convention, any other function with this prefix runs as if between these two.
const (
	atomicPrefix = "__VERIFIER_atomic_"
	beginAtomic  = atomicPrefix + "begin"
	endAtomic    = atomicPrefix + "end"
)

func (l *lowering) boundAtomicFunction(bound string) {
	if name := l.global.Name; strings.HasPrefix(name, atomicPrefix) && name != beginAtomic && name != endAtomic {
		l.callExternal(bound, ir.Type{})
	}
}

func (l *lowering) compareExchange(in *bitcode.Instr) []ir.Value {
	place, expected, replacement := l.accessOf(in), l.scalar(in.Args[1]), l.scalar(in.Args[2])
	old := l.read(place.with(ir.Opens), l.TypeOf(expected))
	same := l.Test(ir.Eq, old, expected)
	if in.Flags&bitcode.Weak != 0 {
		same = l.callExternal("__cupel_weakly", ir.Bool, same)
	}
	succeeds, fails, join := l.NewBlock(), l.NewBlock(), l.NewBlock()
	l.Effect(ir.Branch, same)
	l.Link(succeeds, fails)
	l.Block = succeeds
	l.write(place.with(ir.Closes), replacement)
	l.Effect(ir.Jump)
	l.Link(join)
	l.Block, place.order = fails, orderingOf(in.Orderings[1])
	l.read(place.with(ir.Closes), l.TypeOf(expected))
	l.Effect(ir.Jump)
	l.Link(join)
	l.Block = join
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
	if in.Type.IsVector() {
		unmodelled("an atomic update of a vector")
	}
	old := l.load(in.Type, place.with(ir.Opens))
	l.store(in.Type, place.with(ir.Closes), l.eachLane(in.Type, [][]ir.Value{old, operand}, func(t ir.Type, args []ir.Value) ir.Value {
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
