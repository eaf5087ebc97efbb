package llvm

import (
	"debug/dwarf"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// Where clang can see that a cast pointer may be misaligned, it quietly makes the access an unaligned
// one, as it rightly does for a packed struct. Its warning of such casts misses most of those from a
// member array, so they are recognised here.

// alignmentOf returns the alignment that the language requires of a load or a store.
func (l *lowering) alignmentOf(in *bitcode.Instr) uint64 {
	stated, t := max(in.Align, 1), in.Type
	if in.Op == bitcode.Store {
		t = l.body.TypeOf(in.Args[1])
	}
	// Only the accesses that the source spells out have a type for alias analysis.
	if in.Op > bitcode.Store || stated >= t.Align || t.IsVector() || !in.Has(bitcode.AliasType) || l.ownLanguage() == otherLanguage {
		return stated
	}
	for pointer := l.uncast(in.Args[0]); ; {
		step := l.addressing(pointer)
		if array := l.memberAt(pointer).array; array != nil && array.Elem.Bits != 0 && array.Elem.Size < t.Size {
			// In a constant, the step into a packed struct's first member leaves no trace.
			if toUnaligned, toStruct := l.source.casts(); !toUnaligned && (!toStruct || !l.body.IsConstant(pointer)) {
				return t.Align
			}
			return stated
		}
		if step == nil || step.Elem.Kind == bitcode.StructType {
			return stated
		}
		pointer = l.uncast(step.Args[0])
	}
}

// casts reports whether the compile unit casts anything to a pointer to a typedef that has an
// alignment of its own, and to a pointer to a struct.
func (s *source) casts() (toUnaligned, toStruct bool) {
	for _, ref := range s.child(s.child(s.node(s.subprogram), subprogramUnit), unitRetained).Fields {
		n := s.node(bitcode.Ref(ref))
		for ; n.Kind == bitcode.DerivedTypeNode || n.Kind == bitcode.CompositeTypeNode && dwarf.Tag(n.Field(typeTag)) == dwarf.TagArrayType; n = s.child(n, typeBase) {
			toUnaligned = toUnaligned || n.Field(typeAlign) != 0
		}
		toStruct = toStruct || n.Kind == bitcode.CompositeTypeNode
	}
	return toUnaligned, toStruct
}

// realign has accesses on a line that clang warned of need the alignment of the type that was cast to.
func realign(f *ir.Func, remarks func(ir.Location) Remarks) {
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			in, t := &b.Instrs[i], b.Instrs[i].Type
			if in.Op == ir.Store {
				t = f.TypeOf(in.Args[1])
			}
			if (in.Op == ir.Load || in.Op == ir.Store) && in.Imm < t.Bytes() && remarks(f.Debug.Locate(in.Pos)[0]).CastAlign == t.Bytes() {
				in.Imm = t.Bytes()
			}
		}
	}
}
