package llvm

import "cupel/internal/front/bitcode"

// Clang checks an object's dynamic type by looking a hash up in a cache, and calls a handler on a
// miss. Here every lookup misses, so the hash decides nothing, and the handler is a model.

func (l *lowering) readsTypeCache(in *bitcode.Instr) bool {
	if in == nil || in.Op != bitcode.Load {
		return false
	}
	element := l.body.Definition(in.Args[0])
	if element == nil || element.Op != bitcode.GetElementPtr {
		return false
	}
	table := l.body.Global(element.Args[0])
	return table != nil && table.Name == "__ubsan_vptr_type_cache"
}

// isTypeCacheLookup reports whether in is the load from the cache, or the test for a hit. Both give 0.
func (l *lowering) isTypeCacheLookup(in *bitcode.Instr) bool {
	return l.readsTypeCache(in) || in.Op == bitcode.ICmp && l.readsTypeCache(l.body.Definition(in.Args[0]))
}
