package llvm

import (
	"strings"

	"cupel/internal/ir"
)

// iteratorChecks gives the model that checks each of these iterators of libstdc++. Their end is a
// node inside the container, so reading through it is no fault of memory, and the library does not check.
var iteratorChecks = map[string]string{
	"17_Rb_tree_iterator": "__cupel_check_tree_iterator", "23_Rb_tree_const_iterator": "__cupel_check_tree_iterator",
	"14_List_iterator": "__cupel_check_list_iterator", "20_List_const_iterator": "__cupel_check_list_iterator",
}

// checkIterator starts the * and -> operators of those iterators with their check.
func (l *lowering) checkIterator() {
	method, inStd := strings.CutPrefix(l.global.Name, "_ZNKSt")
	if !inStd || !strings.HasSuffix(method, "EdeEv") && !strings.HasSuffix(method, "EptEv") {
		return
	}
	if class, _, _ := strings.Cut(method, "I"); iteratorChecks[class] != "" {
		l.callExternal(iteratorChecks[class], ir.Type{}, l.values[0][0])
	}
}
