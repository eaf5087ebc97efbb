package pass

import (
	"math"

	"cupel/internal/ir"
)

// A local is a stack block of constant size, with all that is done to it.
type local struct {
	alloca     ir.Instr
	size       uint64
	accesses   []access // in the order of the code, from the Alloca on, and then the phis
	pinned     bool     // it must stay in memory
	restorable bool     // a StackRestore may end it
	slices     []slice
}

// An access is a use of an address in a local.
type access struct {
	in           *ir.Instr
	local        int32
	block, index int32
	kind         accessKind
	offset, size uint64
}

type accessKind uint8

const (
	create accessKind = iota
	start
	end
	protect
	read
	write
	probe   // a Dereferences
	mention // a use that goes away with the local
	escape  // any other use, and any access that could fault though the local is live
)

// An address is a constant offset into a local.
type address struct {
	local  *local
	number int32
	offset uint64
	member ir.Span // the member array that it was made from, if any
}

// locals is a function's locals.
type locals struct {
	*function
	all       []*local
	addresses []address // by register
	hiddenEnd bool      // a lifetime may end through a pointer that cannot be followed
}

func (ls *locals) addressOf(v ir.Value) address {
	if v.IsConst() || int(v) >= len(ls.addresses) {
		return address{}
	}
	return ls.addresses[v]
}

// findLocals returns nil if there are none.
func (f *function) findLocals() *locals {
	var storage []local
	marked := false
	for b, in := range f.instrs() {
		marked = marked || in.Op == ir.StackSave
		if in.Op == ir.Alloca {
			if size, ok := f.number(in.Args[0]); ok {
				storage = append(storage, local{alloca: *in, size: size, restorable: marked || b.Index > 0})
			}
		}
	}
	if storage == nil {
		return nil
	}
	ls := &locals{function: f, all: make([]*local, len(storage)), addresses: make([]address, len(f.Regs))}
	for i := range storage {
		l := &storage[i]
		l.restorable = l.restorable && marked
		l.pinned = l.restorable
		ls.all[i], ls.addresses[l.alloca.Dest] = l, address{local: l, number: int32(i)}
	}
	for i, accesses := range groups(ls.findAccesses(), len(storage), func(a *access) int32 { return a.local }) {
		storage[i].accesses = accesses
	}
	return ls
}

func (ls *locals) findAccesses() []access {
	accesses := make([]access, 0, len(ls.Regs))
	add := func(at address, a access) {
		a.local, a.offset = at.number, at.offset
		at.local.pinned = at.local.pinned || a.kind == escape
		accesses = append(accesses, a)
	}
	for i, b := range ls.Blocks {
		for j := len(b.Phis()); j < len(b.Instrs); j++ {
			in := &b.Instrs[j]
			if in.Op == ir.Alloca && ls.addresses[in.Dest].local != nil {
				add(ls.addresses[in.Dest], access{in: in, block: int32(i), index: int32(j), kind: create})
			}
			if in.Op == ir.LifetimeEnd && ls.addressOf(in.Args[0]).local == nil {
				ls.hiddenEnd = true
			}
			// Backwards, as a Copy reads before it writes.
			for k := len(in.Args) - 1; k >= 0; k-- {
				if at := ls.addressOf(in.Args[k]); at.local != nil {
					kind, size := ls.classify(in, k, at)
					add(at, access{in: in, block: int32(i), index: int32(j), kind: kind, size: size})
				}
			}
		}
	}
	for _, b := range ls.Blocks {
		for j := range b.Phis() {
			for edge, arg := range b.Instrs[j].Args {
				if at := ls.addressOf(arg); at.local != nil {
					add(at, access{in: &b.Instrs[j], block: int32(b.Preds[edge].Index), index: math.MaxInt32, kind: escape})
				}
			}
		}
	}
	return accesses
}

// classify says what in does with the address that is its given operand, and to how many bytes.
func (ls *locals) classify(in *ir.Instr, operand int, at address) (accessKind, uint64) {
	touch := func(kind accessKind, size, align uint64) (accessKind, uint64) {
		if size == 0 || size > at.local.size-at.offset || align > at.local.alloca.Imm || at.offset&(align-1) != 0 ||
			in.Flags&(ir.Volatile|ir.Atomic) != 0 {
			return escape, 0
		}
		if m := at.member; m.Size != 0 && (at.offset < m.Offset || at.offset+size > m.Offset+m.Size) {
			return escape, 0
		}
		return kind, size
	}
	switch in.Op {
	case ir.Name, ir.Defined:
		return mention, 0
	case ir.LifetimeStart, ir.LifetimeEnd:
		if at.offset != 0 {
			ls.hiddenEnd = true
		} else if in.Op == ir.LifetimeStart {
			return start, 0
		} else {
			return end, 0
		}
	case ir.Protect:
		return protect, 0
	case ir.PtrAdd:
		if in.Flags&ir.Member != 0 {
			at.member = ir.Span{Offset: at.offset, Size: in.Imm}
		}
		if bits, ok := ls.number(in.Args[1]); ok {
			if at.offset += uint64(signed(bits, in.Type)); at.offset <= at.local.size {
				ls.addresses[in.Dest] = at
				return mention, 0
			}
		}
	case ir.Dereferences:
		return touch(probe, in.Imm, 1)
	case ir.Load:
		return touch(read, in.Type.Bytes(), in.Imm)
	case ir.Store:
		if operand == 0 {
			return touch(write, ls.TypeOf(in.Args[1]).Bytes(), in.Imm)
		}
	case ir.Fill:
		if size, ok := ls.number(in.Args[2]); ok && in.Args[1].IsConst() && ls.Consts[^in.Args[1]].Symbol == nil {
			return touch(write, size, in.Imm)
		}
	case ir.Copy:
		if size, ok := ls.number(in.Args[2]); ok && !ls.overlaps(in, size) {
			return touch([...]accessKind{write, read}[operand], size, copyAlignment(in, operand))
		}
	}
	return escape, 0
}

func copyAlignment(in *ir.Instr, operand int) uint64 {
	return in.Imm >> (32 * operand) & math.MaxUint32
}

// overlaps reports whether a Copy within one local has ranges that overlap when they must not.
func (ls *locals) overlaps(in *ir.Instr, size uint64) bool {
	to, from := ls.addressOf(in.Args[0]), ls.addressOf(in.Args[1])
	distance := max(to.offset, from.offset) - min(to.offset, from.offset)
	return in.Flags&ir.MayOverlap == 0 && to.local == from.local && distance != 0 && distance < size
}

// where returns the locals that satisfy keep.
func (ls *locals) where(keep func(*local) bool) []*local {
	var some []*local
	for _, l := range ls.all {
		if keep(l) {
			some = append(some, l)
		}
	}
	return some
}

func (l *local) count(kind accessKind) (n int) {
	for i := range l.accesses {
		if l.accesses[i].kind == kind {
			n++
		}
	}
	return n
}
