package llvm

import (
	"path/filepath"
	"slices"
	"strings"

	"cupel/internal/front/bitcode"
)

// What lowering asks of a function's bitcode as a whole. Each answer is worked out when first wanted.

type language uint8

const (
	otherLanguage language = iota
	languageC
	languageCXX
)

// language returns the language whose operations are just the function's: none, once it is optimised.
func (l *lowering) language() language {
	if !l.Func.Strict {
		return otherLanguage
	}
	if l.spoken == nil {
		spoken, known := l.source.language()
		if !known {
			spoken = languageOfExtension[filepath.Ext(l.module.file.SourceFile)]
		}
		l.spoken = &spoken
	}
	return *l.spoken
}

var languageOfExtension = map[string]language{
	".c": languageC, ".i": languageC, ".cc": languageCXX, ".cpp": languageCXX, ".cxx": languageCXX, ".ii": languageCXX,
}

// ownLanguage is language for a source that Cupel compiled for the user, whose bitcode has clang's own shapes.
func (l *lowering) ownLanguage() language {
	if !l.module.options.Unoptimised || l.module.Library {
		return otherLanguage
	}
	return l.language()
}

// nameOf returns the name that the compiler gave a value.
func (l *lowering) nameOf(id bitcode.ValueID) string {
	if l.names == nil {
		l.names = must(l.body.Names())
	}
	return l.names[id]
}

// locationOf returns an instruction's place in the source, for which a function may have several numbers.
func (l *lowering) locationOf(in *bitcode.Instr) bitcode.Location {
	return l.body.Locations[in.Location]
}

// calleeName returns the function that an instruction calls directly, or "".
func (l *lowering) calleeName(in *bitcode.Instr) string {
	if in.Op == bitcode.Call || in.Op == bitcode.Invoke {
		if callee := l.directCallee(in); callee != nil {
			return callee.Name
		}
	}
	return ""
}

// isMarker reports whether a function only tells of a variable's lifetime or its place.
func isMarker(callee string) bool {
	return strings.HasPrefix(callee, "llvm.lifetime.") || strings.HasPrefix(callee, "llvm.dbg.")
}

// valueArgs returns an instruction's operands, without those that are metadata.
func valueArgs(in *bitcode.Instr) []bitcode.ValueID {
	if in.Op == bitcode.Call {
		if i := slices.IndexFunc(in.Elem.Fields, func(t *bitcode.Type) bool { return t.Kind == bitcode.MetadataType }); i >= 0 {
			return in.Args[:i+1]
		}
	}
	return in.Args
}

// usersOf lists the instructions that have an instruction's result as an operand, in order.
func (l *lowering) usersOf(id bitcode.ValueID) []*bitcode.Instr {
	if l.users == nil {
		l.users = make([][]*bitcode.Instr, len(l.values))
		for i := range l.body.Instrs {
			in := &l.body.Instrs[i]
			for _, arg := range valueArgs(in) {
				if l.body.Definition(arg) != nil {
					l.users[arg-l.body.FirstParam] = append(l.users[arg-l.body.FirstParam], in)
				}
			}
		}
	}
	return l.users[id-l.body.FirstParam]
}

// uncast looks through the casts between typed pointers.
func (l *lowering) uncast(id bitcode.ValueID) bitcode.ValueID {
	if in := l.body.Definition(id); in != nil && in.Op == bitcode.BitCast {
		return l.uncast(in.Args[0])
	}
	return id
}

// isMarked reports whether the compiler says where a stack block's lifetime starts.
func (l *lowering) isMarked(slot bitcode.ValueID) bool {
	if l.marked == nil {
		l.marked = map[bitcode.ValueID]bool{}
		for i := range l.body.Instrs {
			if in := &l.body.Instrs[i]; strings.HasPrefix(l.calleeName(in), "llvm.lifetime.start") {
				l.marked[l.uncast(in.Args[len(in.Args)-1])] = true
			}
		}
	}
	return l.marked[slot]
}
