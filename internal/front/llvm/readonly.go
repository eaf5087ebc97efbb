package llvm

import (
	"debug/dwarf"
	"slices"
	"strings"

	"cupel/internal/front/bitcode"
)

// findConstants says, for the const local variables, before which instructions each is to be made
// read-only. Bitcode does not tell an initialiser's stores from later ones. So a variable is protected
// after a first write that gives it all its bytes, and otherwise where it is handed on after its last.
func (l *lowering) findConstants() (protected map[*bitcode.Instr][]bitcode.ValueID) {
	if l.ownLanguage() == otherLanguage {
		return nil
	}
	for i := range l.body.Blocks[0] {
		slot := &l.body.Blocks[0][i]
		variable := l.variables[slot.Result]
		if slot.Op != bitcode.Alloca || variable == 0 || !l.isInitialisedOnce(slot, l.source.node(variable)) {
			continue
		}
		if protected == nil {
			protected = map[*bitcode.Instr][]bitcode.ValueID{}
		}
		for _, in := range l.afterInitialiser(slot) {
			protected[in] = append(protected[in], slot.Result)
		}
	}
	return protected
}

// isInitialisedOnce reports whether nothing but its initialiser may write to a variable in its lifetime.
func (l *lowering) isInitialisedOnce(slot *bitcode.Instr, variable bitcode.Node) bool {
	element := slot.Elem
	for element.Kind == bitcode.ArrayType {
		element = element.Elem
	}
	// A C++ object has constructors and mutable members. Without markers, a jump may run the initialiser again.
	return (l.language() == languageC || element.Bits != 0) && l.source.isConst(variable.Ref(localType)) &&
		(variable.Field(localArgument) != 0 || l.isMarked(slot.Result))
}

// isConst reports whether a type, or its elements' type, is qualified as const.
func (s *source) isConst(ref bitcode.Ref) bool {
	n := s.node(ref)
	if n.Kind != bitcode.DerivedTypeNode && n.Kind != bitcode.CompositeTypeNode {
		return false
	}
	switch dwarf.Tag(n.Field(typeTag)) {
	case dwarf.TagTypedef, dwarf.TagVolatileType, dwarf.TagRestrictType, dwarf.TagArrayType:
		return s.isConst(n.Ref(typeBase))
	default:
		return dwarf.Tag(n.Field(typeTag)) == dwarf.TagConstType
	}
}

// afterInitialiser returns instructions that run only once a variable has been initialised.
func (l *lowering) afterInitialiser(slot *bitcode.Instr) (handings []*bitcode.Instr) {
	inside, written := map[bitcode.ValueID]bool{slot.Result: true}, false
	var whole, next *bitcode.Instr
	isInside := func(id bitcode.ValueID) bool { return inside[id] }
	for i := range l.body.Instrs {
		in := &l.body.Instrs[i]
		// An annotated write is the filling that -ftrivial-auto-var-init asks for.
		if !slices.ContainsFunc(valueArgs(in), isInside) || isMarker(l.calleeName(in)) || in.Has(bitcode.Annotation) {
			continue
		}
		to, size := l.destination(in)
		switch {
		case in.Op == bitcode.GetElementPtr || in.Op == bitcode.BitCast || in.Op == bitcode.Phi:
			inside[in.Result] = true
		case !written && l.uncast(to) == slot.Result && size == slot.Elem.Size:
			whole, next, written = in, &l.body.Instrs[i+1], true
		case inside[to]:
			// Bit-fields share their bytes, which the initialiser writes once for each.
			if whole != nil && l.locationOf(whole) == l.locationOf(in) {
				whole = nil
			}
			handings, written = nil, true
		case in.Op == bitcode.Call || in.Op == bitcode.Store:
			handings = append(handings, in)
		}
	}
	switch {
	case whole != nil:
		return []*bitcode.Instr{next}
	case written:
		return handings
	default:
		return nil
	}
}

// destination returns where an instruction of an initialiser would write, and how many bytes it gives
// their final values, if that is known.
func (l *lowering) destination(in *bitcode.Instr) (pointer bitcode.ValueID, size uint64) {
	callee := l.calleeName(in)
	switch {
	case in.Op == bitcode.Store:
		return in.Args[0], l.body.TypeOf(in.Args[1]).Size
	case in.Op != bitcode.Call && in.Op != bitcode.Invoke:
		return bitcode.NoValue, 0
	case strings.HasPrefix(callee, "llvm.memcpy."):
		size, _ = l.constantIndex(in.Args[3])
		return in.Args[1], size
	case strings.HasPrefix(callee, "llvm.memset.") || in.Attributes.Param(0).StructReturn != nil:
		return in.Args[1], 0
	default:
		return bitcode.NoValue, 0
	}
}
