package llvm

import (
	"math/big"

	"cupel/internal/check"
	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// access is where and how memory is read or written.
type access struct {
	pointer ir.Value
	align   uint64
	flags   ir.Flags
	order   ir.Ordering
}

func (l *lowering) accessOf(in *bitcode.Instr) access {
	return access{l.scalar(in.Args[0]), l.alignmentOf(in), flagsOf(in), orderingOf(in.Orderings[0])}
}

// at returns the access that is some bytes further on.
func (a access) at(l *lowering, offset uint64) access {
	both := a.align | offset
	return access{l.Offset(a.pointer, offset), both & -both, a.flags, a.order}
}

func (l *lowering) read(a access, t ir.Type) ir.Value {
	return l.Emit(ir.Instr{Op: ir.Load, Type: t, Flags: a.flags, Ordering: a.order, Imm: a.align}, a.pointer)
}

func (l *lowering) write(a access, v ir.Value) {
	l.Emit(ir.Instr{Op: ir.Store, Flags: a.flags, Ordering: a.order, Imm: a.align}, a.pointer, v)
}

// eachPiece visits the scalars and the vectors of bits that make up a value in memory.
func (l *lowering) eachPiece(t *bitcode.Type, offset uint64, visit func(piece *bitcode.Type, offset uint64)) {
	switch {
	case len(l.scalars(t)) == 0:
	case t.Bits != 0 || isPacked(t):
		visit(t, offset)
	default:
		for i := range t.Count() {
			member, at := t.Member(i)
			l.eachPiece(member, offset+at, visit)
		}
	}
}

// inMemory is the type that a piece is loaded and stored as.
func (l *lowering) inMemory(piece *bitcode.Type) ir.Type {
	if isPacked(piece) {
		return integerType(width(piece))
	}
	return l.scalarType(piece)
}

func (l *lowering) load(t *bitcode.Type, from access) (values []ir.Value) {
	if t.Bits != 0 {
		return one(l.read(from, l.scalarType(t)))
	}
	l.eachPiece(t, 0, func(piece *bitcode.Type, offset uint64) {
		values = append(values, l.regroup(one(l.read(from.at(l, offset), l.inMemory(piece))), l.scalars(piece))...)
	})
	return values
}

func (l *lowering) store(t *bitcode.Type, to access, values []ir.Value) {
	if t.Bits != 0 {
		l.write(to, values[0])
		return
	}
	l.eachPiece(t, 0, func(piece *bitcode.Type, offset uint64) {
		n := len(l.scalars(piece))
		l.write(to.at(l, offset), l.regroup(values[:n], []ir.Type{l.inMemory(piece)})[0])
		values = values[n:]
	})
}

// sizeOf is the size in bytes of a type whose size is a constant.
func sizeOf(t *bitcode.Type) uint64 {
	if t.Kind == bitcode.ScalableVectorType {
		unmodelled("a scalable vector")
	}
	return t.Size
}

// asSize converts an unsigned count to a pointer-sized integer.
func (l *lowering) asSize(v ir.Value) ir.Value {
	return l.Resize(v, l.Target.PointerBits, ir.ZeroExtend)
}

func (l *lowering) alloca(in *bitcode.Instr) ir.Value {
	size, each := l.asSize(l.scalar(in.Args[0])), sizeOf(in.Elem)
	if n, ok := l.Known(size); ok && n == 1 {
		size = l.Size(each)
	} else if each != 1 {
		size = l.Emit(ir.Instr{Op: ir.Mul, Type: l.Target.Size(), Flags: ir.NoUnsignedWrap}, size, l.Size(each))
	}
	out := ir.Instr{Op: ir.Alloca, Type: l.scalarType(in.Type), Imm: max(in.Align, 1), Var: ir.Var(l.variables[in.Result])}
	return l.Emit(out, size)
}

// temporary returns a live stack block, which the caller ends with a LifetimeEnd.
func (l *lowering) temporary(size, align uint64) ir.Value {
	slot := l.Slot(size, align)
	l.Effect(ir.LifetimeStart, slot)
	return slot
}

func (l *lowering) lifetime(op ir.Op, pointer ir.Value) {
	// The optimiser leaves poison in a marker whose block it has removed.
	if !pointer.IsConst() {
		l.Effect(op, pointer)
		l.started[pointer] = l.started[pointer] || op == ir.LifetimeStart
	}
}

func (l *lowering) markLifetimes() {
	for _, block := range l.Func.Blocks {
		for i := range block.Instrs {
			if in := &block.Instrs[i]; in.Op == ir.Alloca && l.started[in.Dest] {
				in.Flags |= ir.StartsDead
			}
		}
	}
}

// elementPointer lowers one lane of a getelementptr.
func (l *lowering) elementPointer(in *bitcode.Instr, args []ir.Value) ir.Value {
	base, sum := l.startOfMember(in, args[0]), offsetSum{lowering: l}
	if in.Flags&bitcode.NoSignedWrap != 0 {
		sum.flags = ir.NoSignedWrap | ir.Offset
	}
	t := &bitcode.Type{Kind: bitcode.ArrayType, Elem: in.Elem}
	for _, index := range args[1:] {
		if t.Kind == bitcode.StructType {
			field, _ := l.Known(index)
			sum.add(l.Size(1), t.Offsets[field])
			t = t.Fields[field]
		} else {
			t = t.Elem
			sum.add(l.Resize(index, l.Target.PointerBits, ir.SignExtend), sizeOf(t))
		}
	}
	if sum.constant != 0 {
		sum.addTerm(l.Size(uint64(sum.constant)))
	}
	if !sum.hasTerm {
		return base
	}
	if both := bitcode.NoUnsignedWrap | bitcode.NoSignedWrap; in.Flags&both == both && l.Func.Strict {
		if n, known := l.Known(sum.total); !known || signExtend(n, l.Target.PointerBits) < 0 {
			l.Check(check.PointerArithmetic, l.Not(l.IsNegative(sum.total)), "a pointer is moved forwards by %u bytes, which wraps round", sum.total)
		}
	}
	out := ir.Instr{Op: ir.PtrAdd, Type: l.Target.Pointer(), Imm: l.enclosure(in)}
	if in.Flags&bitcode.InBounds != 0 {
		out.Flags = ir.InBounds
	}
	return l.Emit(out, base, sum.total)
}

// offsetSum adds up the parts of an offset.
type offsetSum struct {
	*lowering
	flags    ir.Flags
	constant int64
	total    ir.Value // of the other terms
	hasTerm  bool
}

func (s *offsetSum) add(index ir.Value, stride uint64) {
	if n, ok := s.Known(index); ok {
		// A constant that overflows is left to the instructions, whose flags catch it.
		var exact big.Int
		exact.Mul(big.NewInt(signExtend(n, s.Target.PointerBits)), big.NewInt(int64(stride))).Add(&exact, big.NewInt(s.constant))
		if exact.BitLen() < int(s.Target.PointerBits) {
			s.constant = exact.Int64()
			return
		}
	}
	switch stride {
	case 0:
	case 1:
		s.addTerm(index)
	default:
		s.addTerm(s.Emit(ir.Instr{Op: ir.Mul, Type: s.Target.Size(), Flags: s.flags}, index, s.Size(stride)))
	}
}

func (s *offsetSum) addTerm(term ir.Value) {
	if s.hasTerm {
		term = s.Emit(ir.Instr{Op: ir.Add, Type: s.Target.Size(), Flags: s.flags}, s.total, term)
	}
	s.total, s.hasTerm = term, true
}

// transfer lowers memcpy, memmove and memset.
func (l *lowering) transfer(in *bitcode.Instr, op ir.Op, flags ir.Flags, operands [][]ir.Value) {
	to, source, size := operands[0][0], operands[1][0], l.asSize(operands[2][0])
	if volatile, _ := l.Known(operands[3][0]); volatile != 0 {
		flags |= ir.Volatile
	}
	align := max(in.Attributes.Param(0).Align, 1)
	if l.refuseNull(to, size); op == ir.Fill {
		l.Emit(ir.Instr{Op: op, Flags: flags, Imm: align}, to, source, size)
	} else {
		l.refuseNull(source, size)
		l.Copy(to, source, size, align, max(in.Attributes.Param(1).Align, 1), flags)
	}
}

// refuseNull holds a transfer of no bytes to C's rule for its library, which LLVM's intrinsics do not have.
func (l *lowering) refuseNull(pointer, size ir.Value) {
	if n, _ := l.Known(size); n == 0 && l.ownLanguage() != otherLanguage {
		valid := l.Binary(ir.Or, l.isNonNull(pointer), l.Test(ir.Ne, size, l.Size(0)))
		l.Check(check.InvalidValue, valid, "memcpy, memmove and memset may not be given a null pointer, even for no bytes")
	}
}
