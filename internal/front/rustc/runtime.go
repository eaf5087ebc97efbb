package rustc

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ianlancetaylor/demangle"

	"cupel/internal/ir"
)

// The runtime's symbols say what they are for, as rust/runtime/src/lib.rs explains.
const (
	replaces = "cupel replaces "
	provides = "cupel provides "
	original = "cupel original "
	mentions = "cupel mentions "
)

// standIns is the runtime crate, as a library and as a source of replacements.
type standIns struct {
	clients     []*ir.Module
	anyOrder    bool
	definitions map[string]*ir.Symbol
	lastWords   []string // of the paths that it stands in for, which spare demangling most names
	originals   sync.Map // from a path to the *ir.Symbol that was replaced
}

func newStandIns(module *ir.Module, clients []*ir.Module, anyOrder bool) *standIns {
	r := &standIns{clients: clients, anyOrder: anyOrder, definitions: map[string]*ir.Symbol{}}
	for _, s := range module.Symbols {
		if s.Linkage <= ir.Local {
			continue
		}
		r.definitions[plain(s.Name)] = s
		if strings.HasPrefix(s.Name, replaces) || strings.HasPrefix(s.Name, provides) {
			r.lastWords = append(r.lastWords, s.Name[strings.LastIndexAny(s.Name, ": ")+1:])
		}
	}
	r.definitions["__cupel_rust_any_order"] = r.answer(anyOrder)
	return r
}

// answer returns a function that returns yes.
func (r *standIns) answer(yes bool) *ir.Symbol {
	return r.definitions["__cupel_rust_"+strconv.FormatBool(yes)]
}

// pathOf returns the path that a symbol has in the source, if the runtime may stand in for it.
func (r *standIns) pathOf(name string) string {
	if !slices.ContainsFunc(r.lastWords, func(word string) bool { return strings.Contains(name, word) }) {
		return ""
	}
	// What the final link supplies is mangled as part of a crate called __rustc.
	return plain(strings.TrimPrefix(demangle.Filter(name, demangle.MaxLength(10)), "__rustc::"))
}

// plain drops the underscore that starts a segment, as demangling a legacy name does.
func plain(path string) string { return strings.ReplaceAll(path, "::_", "::") }

func (r *standIns) substitute(s *ir.Symbol) (*ir.Symbol, error) {
	if !r.anyOrder && observesOrder(s) {
		return &ir.Symbol{Name: Order, Module: s.Module, IsFunction: true}, nil
	}
	path := r.pathOf(s.Name)
	replacement := r.definitions[replaces+path]
	if replacement == nil {
		return s, nil
	}
	r.originals.LoadOrStore(path, s)
	return replacement, nil
}

// Find implements link.Library.
func (r *standIns) Find(name string) (*ir.Symbol, error) {
	if path, ok := strings.CutPrefix(name, original); ok {
		// Only the replacement asks, so the original has been seen. Its new name is not replaced.
		if s, seen := r.originals.Load(path); seen {
			renamed := *s.(*ir.Symbol)
			renamed.Name = name
			return &renamed, nil
		}
	}
	if text, ok := strings.CutPrefix(name, mentions); ok {
		return r.answer(slices.ContainsFunc(r.clients, func(module *ir.Module) bool {
			return slices.ContainsFunc(module.Symbols, func(s *ir.Symbol) bool { return strings.Contains(s.Name, text) })
		})), nil
	}
	if s := r.definitions[name]; s != nil {
		return s, nil
	}
	return r.definitions[provides+r.pathOf(name)], nil
}
