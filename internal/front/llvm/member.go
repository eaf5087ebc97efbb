package llvm

import (
	"math"
	"slices"
	"strings"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// A pointer to an element of an array may not leave the array, even for the rest of a struct that
// holds it. A pointer to the member as a whole, &s.array, is often used for the struct from there on,
// and so is held only to its block.

// memberArray is an array in a struct, as a pointer into it sees it.
type memberArray struct {
	array  *bitcode.Type
	offset uint64 // of the pointer
	isLast bool
}

// mayBeFlexible reports whether the array may stand for a longer one, or only mark a place.
func (m memberArray) mayBeFlexible() bool { return m.array == nil || m.array.Len <= 1 }

// startOfMember marks the pointer that a getelementptr starts from, if the result is a pointer to an
// element of a member array. A plain subscript needs no mark, since clang checks its index.
func (l *lowering) startOfMember(in *bitcode.Instr, base ir.Value) ir.Value {
	if in.Result == bitcode.NoValue || l.body.Definition(in.Result) != in || l.ownLanguage() == otherLanguage {
		return base
	}
	if in.Elem.Kind != bitcode.ArrayType {
		return l.confineConstant(in.Args[0], base)
	}
	if users := l.usersOf(in.Result); len(users) == 1 && l.isRowOfText(in) && takesText(l.calleeName(users[0])) {
		return l.markMember(base, memberArray{array: in.Elem})
	}
	member := l.memberAt(in.Args[0])
	if member.array != in.Elem || member.offset != 0 || member.mayBeFlexible() || len(in.Args) != 3 || !l.isZero(in.Args[1]) {
		return base
	}
	// What ends a struct may run on into a longer block, unless more structs follow.
	if field := l.body.Definition(in.Args[0]); field != nil && member.isLast && !l.isElement(field.Args[0]) {
		return base
	}
	isAccess := func(user *bitcode.Instr) bool {
		return user.Op == bitcode.Load || user.Op == bitcode.Store && user.Args[1] != in.Result
	}
	escapes := slices.ContainsFunc(l.usersOf(in.Result), func(user *bitcode.Instr) bool { return !isAccess(user) })
	if !escapes || in.Elem.Elem.Bits == 0 && !l.isZero(in.Args[2]) {
		return base
	}
	return l.markMember(base, member)
}

// isRowOfText reports whether a getelementptr points into one row of a table of characters. Code often
// walks from one row to the next, but not in a call that takesText.
func (l *lowering) isRowOfText(in *bitcode.Instr) bool {
	row := l.addressing(in.Args[0])
	return in.Elem.Elem.Bits == 8 && len(in.Args) == 3 && l.isZero(in.Args[1]) && row != nil &&
		(len(row.Args) == 2 && row.Elem == in.Elem || len(row.Args) == 3 && row.Elem.Kind == bitcode.ArrayType && row.Elem.Elem == in.Elem)
}

// takesText reports whether a function's pointers are to strings, which never span two arrays.
func takesText(callee string) bool {
	return slices.Contains([]string{"strcpy", "stpcpy", "strcat", "strncpy", "strncat", "strlen", "sprintf", "snprintf", "fgets", "gets"}, callee)
}

// text returns the scalars of an argument of a function that takesText. There, the address of a static
// variable that starts with an array of characters can only mean that array.
func (l *lowering) text(id bitcode.ValueID) []ir.Value {
	values := l.passed(id)
	if len(values) != 1 || !values[0].IsConst() || !l.body.IsConstant(id) || l.ownLanguage() == otherLanguage {
		return values
	}
	for step := l.addressing(id); step != nil; step = l.addressing(id) {
		id = step.Args[0]
	}
	if g := l.body.Global(id); g != nil && g.Kind == bitcode.Variable && l.Func.Consts[^values[0]].Bits == 0 {
		// A struct without a name may be clang's way to give one array its initial value.
		if t := l.body.ValueType(g); strings.HasPrefix(t.Name, "struct.") && len(t.Fields) > 1 && t.Fields[0].Len > 1 && t.Fields[0].Elem.Bits == 8 {
			return one(l.markMember(values[0], memberArray{array: t.Fields[0]}))
		}
	}
	return values
}

func (l *lowering) markMember(start ir.Value, member memberArray) ir.Value {
	return l.Emit(ir.Instr{Op: ir.PtrAdd, Type: l.Target.Pointer(), Flags: ir.Member, Imm: member.array.Size}, start, l.Size(0))
}

// passed returns the scalars of an operand that is handed on, in a call or a store.
func (l *lowering) passed(id bitcode.ValueID) []ir.Value {
	values := l.value(id)
	if len(values) == 1 && values[0].IsConst() {
		return one(l.confineConstant(id, values[0]))
	}
	return values
}

// confineConstant marks a constant address in a member array of a static variable. Clang folds
// the address of the array and that of its first element into one.
func (l *lowering) confineConstant(id bitcode.ValueID, pointer ir.Value) ir.Value {
	if !pointer.IsConst() || l.Func.Consts[^pointer].Symbol == nil || l.Func.Consts[^pointer].Bits == 0 ||
		l.TypeOf(pointer).Kind != ir.Pointer || l.ownLanguage() == otherLanguage {
		return pointer
	}
	member, start := l.memberAt(id), l.Func.Consts[^pointer]
	if member.mayBeFlexible() || member.offset > member.array.Size {
		return pointer
	}
	start.Bits -= member.offset
	return l.Offset(l.markMember(l.Const(start), member), member.offset)
}

// addressing returns the getelementptr that computes a pointer, as an instruction or a constant, or nil.
func (l *lowering) addressing(id bitcode.ValueID) *bitcode.Instr {
	in := l.body.Definition(id)
	if in == nil && l.body.IsConstant(id) {
		if in = must(l.body.Constant(id)).Expr; in != nil && in.Op == bitcode.BitCast {
			return l.addressing(in.Args[0])
		}
	}
	if in == nil || in.Op != bitcode.GetElementPtr {
		return nil
	}
	return in
}

// memberAt returns the member array that a pointer names, or that it names a fixed element of.
func (l *lowering) memberAt(id bitcode.ValueID) (member memberArray) {
	in := l.addressing(id)
	if in == nil || len(in.Args) < 3 {
		return member
	}
	isConstant, t := l.body.IsConstant(id), in.Elem
	if outer := l.memberAt(in.Args[0]); isConstant && outer.array == t && l.isZero(in.Args[1]) {
		member = outer
	}
	for _, operand := range in.Args[2:] {
		index, known := l.constantIndex(operand)
		if !known {
			return memberArray{}
		}
		part, offset := t.Member(index)
		switch {
		case t.Kind != bitcode.StructType:
			member.offset += offset
		case part.Kind != bitcode.ArrayType || part.Size == t.Size || isConstant && offset == 0:
			member = memberArray{} // as a constant, the first member may be the struct itself
		default:
			member = memberArray{array: part, isLast: int(index) == len(t.Fields)-1}
		}
		t = part
	}
	return member
}

func (l *lowering) constantIndex(id bitcode.ValueID) (uint64, bool) {
	if !l.body.IsConstant(id) {
		return 0, false
	}
	c := must(l.body.Constant(id))
	return uint64(signExtend(c.Bits, min(c.Type.Bits, 64))), c.Kind == bitcode.Zero || c.Kind == bitcode.Scalar
}

func (l *lowering) isZero(id bitcode.ValueID) bool {
	index, known := l.constantIndex(id)
	return known && index == 0
}

// isElement reports whether a pointer plainly names an element of an array.
func (l *lowering) isElement(id bitcode.ValueID) bool {
	in := l.addressing(id)
	return in != nil && in.Elem.Kind == bitcode.ArrayType && in.Elem.Len > 1
}

// enclosure is the size of the object that a getelementptr takes its pointer to be in, as PtrAdd's Imm.
// A step of several bytes backwards is how C finds the struct that holds a member.
func (l *lowering) enclosure(in *bitcode.Instr) uint64 {
	switch {
	case len(in.Args) < 2 || l.ownLanguage() == otherLanguage:
		return 0
	case in.Elem.Kind == bitcode.StructType:
		return min(in.Elem.Size, math.MaxUint32)
	case in.Elem.Size != 1:
		return 0
	}
	step, known := l.constantIndex(in.Args[1])
	if negation := l.body.Definition(in.Args[1]); known && int64(step) < -1 || negation != nil && negation.Op == bitcode.Sub && l.isZero(negation.Args[0]) {
		return math.MaxUint32
	}
	return 0
}
