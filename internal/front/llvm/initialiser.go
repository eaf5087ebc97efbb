package llvm

import (
	"cmp"
	"slices"
	"strings"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// C runs the elements of an initialiser list in some order, one after another, so {*p++, *p++} is
// defined. Clang warns of it all the same. It puts the code between the elements at the opening brace.

// isAloneInElement reports whether the store at a position is in an element of an initialiser list,
// and the element has no other use of that variable.
func (l *lowering) isAloneInElement(pos ir.Pos) bool {
	instrs := l.body.Instrs
	at := slices.IndexFunc(instrs, func(in bitcode.Instr) bool { return in.Op == bitcode.Store && ir.Pos(in.Location) == pos })
	if at < 0 {
		return false
	}
	store, braces := &instrs[at], l.findBraces()
	end := at + slices.IndexFunc(instrs[at:], func(in bitcode.Instr) bool { return braces[l.locationOf(&in)] })
	if end < at || !l.isAfter(store, &instrs[end]) {
		return false
	}
	loads, stores := 0, 0
	for i := end - 1; i >= 0 && (instrs[i].Location == 0 || l.isAfter(&instrs[i], &instrs[end])); i-- {
		switch in := &instrs[i]; {
		case in.Op != bitcode.Load && in.Op != bitcode.Store || in.Args[0] != store.Args[0] || in.Location == 0:
		case l.locationOf(in) != l.locationOf(store):
			return false
		case in.Op == bitcode.Load:
			loads++
		default:
			stores++
		}
	}
	return loads <= 1 && stores == 1
}

// findBraces returns the positions at which the parts of one object are addressed or written in turn.
func (l *lowering) findBraces() map[bitcode.Location]bool {
	type step struct {
		location bitcode.Location
		object   bitcode.ValueID
	}
	braces, seen := map[bitcode.Location]bool{}, map[step]bool{}
	for i := range l.body.Instrs {
		if in := &l.body.Instrs[i]; in.Location != 0 && (in.Op == bitcode.GetElementPtr || in.Op == bitcode.Store) {
			this := step{l.locationOf(in), l.uncast(in.Args[0])}
			if seen[this] || strings.HasPrefix(l.nameOf(in.Result), "arrayinit.") {
				braces[this.location] = true
			}
			seen[this] = true
		}
	}
	return braces
}

// isAfter reports whether one instruction comes later in the source than another.
func (l *lowering) isAfter(in, other *bitcode.Instr) bool {
	a, b := l.locationOf(in), l.locationOf(other)
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column)) > 0
}
