package why3

import (
	"cmp"
	"math/big"
	"slices"

	"cupel/internal/check"
	"cupel/internal/ir"
)

// root returns a pointer into the same block, which is the same for all that were moved from it.
func (v value) root() string { return cmp.Or(v.origin, v.term) }

func (t *translation) sizeOf(bytes uint64) value {
	return t.number(t.target.Size(), new(big.Int).SetUint64(bytes))
}

func (t *translation) aligned(pointer string, align value) string {
	if align.known != nil && align.known.BitLen() <= 1 {
		return yes
	}
	return apply("Ptr.aligned", pointer, align.term)
}

func (t *translation) assumeLayout(x, y value) {
	if x.typ.Kind == ir.Pointer && y.known != nil {
		t.assume(apply("State.placed", t.state, x.term))
	} else if x.typ.Kind == ir.Pointer {
		t.assume(apply("State.laid_out", t.state, x.term, y.term))
	}
}

func (t *translation) samePointer(x, y value) string {
	if x.term == y.term {
		return yes
	}
	t.assumeLayout(x, y)
	return apply("Ptr.eq", x.term, y.term)
}

// requireSameObject reports whether two pointers may be taken to be into one block.
func (t *translation) requireSameObject(x, y value) bool {
	if x.root() != y.root() {
		t.require(check.PointerArithmetic, apply("Ptr.same_block", x.term, y.term), "the pointers are into different objects")
	}
	return !t.Disabled.Has(check.PointerArithmetic)
}

// access requires that bytes can be read or written.
func (t *translation) access(writing bool, pointer, size value, align uint64) {
	at, length := t.defined(pointer), t.defined(size)
	predicate, what := "State.readable", "an invalid read"
	if writing && !t.Disabled.Has(check.ReadOnly) {
		predicate, what = "State.writable", "an invalid write"
	}
	valid := apply(predicate, t.view(), at, length)
	if !t.Disabled.Has(check.Alignment) {
		valid = and(valid, t.aligned(at, t.sizeOf(align)))
	}
	if size.known == nil || size.known.Sign() == 0 {
		valid = or(equal(length, t.size.Literal(0)), valid)
	}
	t.oblige("access", what, valid)
	if writing {
		t.checkFrames(bytesTarget(at, length))
	}
}

func (t *translation) memoryOperation(in *ir.Instr, args []value) (v value) {
	a := t.running()
	if t.silent && in.Op >= ir.Store && in.Op <= ir.Fill && !t.isOnStack(args[0]) {
		return v // what a contract's own code writes is to be forgotten
	}
	switch in.Op {
	case ir.PtrAdd:
		return t.displace(in, args[0], args[1])
	case ir.Alloca:
		return t.alloca(in, args[0])
	case ir.LifetimeStart, ir.LifetimeEnd:
		storage := map[ir.Op]string{ir.LifetimeStart: "State.variable", ir.LifetimeEnd: "State.dead"}[in.Op]
		t.moveTo(apply("State.undefine", apply("State.with_storage", t.state, args[0].term, storage), args[0].term))
	case ir.StackSave:
		v = t.arbitrary("mark", in.Type)
		v.mark = len(a.stack) + 1
	case ir.StackRestore:
		if args[0].mark == 0 {
			t.unmodelled("restoring the stack to a mark that varies")
		} else {
			t.endStackBlocks(a.stack[args[0].mark-1:])
		}
	case ir.Load:
		return t.load(in, args[0])
	case ir.Store:
		t.store(in, args[0], args[1])
	case ir.Copy:
		t.access(false, args[1], args[2], in.Imm>>32)
		t.access(true, args[0], args[2], in.Imm&(1<<32-1))
		if to, from, size := args[0].term, args[1].term, args[2].term; in.Flags&ir.MayOverlap == 0 {
			t.require(check.Overlap, or(equal(to, from), apply("Ptr.apart", to, size, from, size)), "")
		}
		t.copy(args[0], args[1], args[2])
	case ir.Fill:
		t.access(true, args[0], args[2], in.Imm)
		t.moveTo(apply("State.fill", t.state, args[0].term, t.defined(args[1]), args[2].term))
	case ir.Dereferences:
		t.access(false, args[0], t.sizeOf(in.Imm), 1)
	default:
		t.unmodelled("the operation %s", in.Op)
	}
	return v
}

func (t *translation) copy(to, from, size value) {
	t.moveTo(apply("State.write", t.state, to.term, apply("State.contents_of", t.view(), from.term), apply("Ptr.offset", from.term), size.term))
}

// isOnStack reports whether a pointer is plainly into a stack block of the function that is being expanded.
func (t *translation) isOnStack(p value) bool {
	return slices.ContainsFunc(t.running().stack, func(b stackBlock) bool { return b.pointer == p.root() })
}

func (t *translation) displace(in *ir.Instr, p, by value) value {
	moved := apply("Ptr.move", p.term, by.term)
	if by.known == nil {
		index, stride := cmp.Or(by.index, by.term), cmp.Or(by.stride, t.size.Literal(1))
		moved = apply("Ptr.element", p.term, index, stride)
		if t.noteTrigger(apply("Ptr.scaled", index, stride)); by.displacement != "" {
			moved = apply("Ptr.move", moved, by.displacement)
		}
	}
	v := t.result(in.Type, moved, p, by)
	if v.origin, v.path, v.steps = p.root(), p.path, p.steps+"+"+by.term; by.known == nil || t.clause == nil {
		v.steps = t.names.numbered("step")
	}
	inside := and(apply("State.in_bounds", t.view(), p.term), apply("State.in_bounds", t.view(), moved))
	t.promises(&v, in, ir.InBounds, check.PointerArithmetic, or(equal(by.term, t.size.Literal(0)), inside))
	return v
}

// allocate makes a block of uninitialised bytes.
func (t *translation) allocate(hint string, size, align value, storage string) value {
	p := t.introduce(t.names.fresh(cmp.Or(hint, "block")), "ptr", apply("State.next_block", t.state))
	t.assume(and(not(t.size.apply("negative", t.defined(size))), t.aligned(p, align)))
	t.moveTo(apply("State.undefine", apply("State.allocate", t.state, size.term, storage), p))
	t.undefines = true
	return plain(t.target.Pointer(), p)
}

func (t *translation) alloca(in *ir.Instr, size value) value {
	a, storage := t.running(), "State.variable"
	if in.Flags&ir.StartsDead != 0 {
		storage = "State.dead"
	}
	if size.known == nil {
		t.require(check.Bounds, not(t.size.apply("negative", size.term)), "a stack array is larger than any object")
	}
	p := t.allocate(a.hints[in.Dest], size, t.sizeOf(in.Imm), storage)
	p.origin = p.term
	a.stack = append(slices.Clip(a.stack), stackBlock{p.term, and(t.guard...), in.Dest})
	return p
}

func (t *translation) endStackBlocks(blocks []stackBlock) {
	for _, b := range blocks {
		t.moveTo(choose(b.made, apply("State.with_storage", t.state, b.pointer, "State.dead"), t.state))
	}
}

func (t *translation) load(in *ir.Instr, p value) value {
	t.access(false, p, t.sizeOf(in.Type.Bytes()), in.Imm)
	theory := t.scalar(in.Type).Module + "P"
	v := plain(in.Type, apply(theory+".load", t.view(), p.term))
	if p.path != "" && t.clause != nil {
		v.path = "*(" + p.path + p.steps + t.reading + ")"
	}
	if hasTheory(in.Type) {
		v.asBits = apply(t.integerOf(in.Type).Module()+"P.load", t.view(), p.term)
	}
	if t.tracksDefinedness {
		v.defined = apply(theory+".initialised", t.view(), p.term)
	}
	return v
}

func (t *translation) store(in *ir.Instr, p, v value) {
	size := t.sizeOf(v.typ.Bytes())
	t.access(true, p, size, in.Imm)
	if hasTheory(v.typ) {
		v = t.reinterpret(v, ir.Int(v.typ.Bits))
	}
	if v.origin != "" && v.typ.Kind == ir.Integer {
		v = t.reinterpret(v, t.target.Pointer())
	}
	t.undefines = t.undefines || v.defined != yes
	stored := t.shorten("v", t.sortOf(v.typ), v.term)
	t.moveTo(choose(v.defined, apply(t.scalar(v.typ).Module+"P.store", t.state, p.term, stored), t.invalidated(p, size)))
}

func (t *translation) invalidated(p, size value) string {
	return apply("State.write", t.state, p.term, "State.nothing", t.size.Literal(0), size.term)
}
