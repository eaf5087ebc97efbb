package rustc

import (
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"cupel/internal/ir"
)

// Order is the name of a function without a body. A Program's FixedOrder calls it in place of any
// that could show where a hash table keeps its entries.
const Order = "the order of a hash table"

// orderBlind are the functions of HashMap, HashSet and their entries that do the same whatever the
// hash function is. Any that is not listed is taken to depend on it.
var orderBlind = strings.Fields(`new default with_capacity with_hasher with_capacity_and_hasher from from_iter extend extend_one
	extend_reserve reserve try_reserve shrink_to_fit shrink_to clear clone clone_from len is_empty insert replace take remove
	remove_entry get get_mut get_key_value get_disjoint_mut contains contains_key index entry map_entry key into_key into_mut
	insert_entry and_modify or_insert or_insert_with or_insert_with_key or_default`)

// observesOrder reports whether a function is one of those others.
func observesOrder(s *ir.Symbol) bool {
	if !s.IsFunction || !strings.Contains(s.Name, "11collections4hash") && !strings.Contains(s.Name, "collections..hash..") {
		return false
	}
	path := demangle.Filter(s.Name, demangle.NoTemplateParams, demangle.MaxLength(12))
	if !strings.HasPrefix(strings.TrimLeft(path, "<&mut "), "std::collections::hash::") {
		return false // it only has a table among its generic arguments
	}
	path = strings.TrimSuffix(path, "::<>")
	return !slices.Contains(orderBlind, path[strings.LastIndex(path, ":")+1:])
}
