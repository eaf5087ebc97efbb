// Package auto finds the public functions that can be verified without a harness, for every value
// of their parameters, and says why each of the others cannot.
//
// No precondition is guessed. So a pointer in C, which may have to point to anything, rules a
// function out, and a failure may only show that a function has a precondition.
package auto

import (
	"cmp"
	"fmt"
	"slices"

	"cupel/internal/ir"
	"cupel/internal/report"
)

// Function is one that can be an entry point.
type Function struct {
	Name  string
	Entry *ir.Symbol
}

// C goes through the functions that modules of C or C++ define for others to call.
func C(modules []*ir.Module) (functions []Function, skipped []report.Skipped) {
	for _, module := range modules {
		for _, s := range module.Symbols {
			if s.Func == nil || s.Linkage != ir.Strong {
				continue
			}
			f, err := s.Func()
			if err != nil {
				skipped = append(skipped, report.Skipped{Name: s.Name, Reason: err.Error()})
			} else if name, reason := f.Debug.Locate(0)[0].Function, obstacle(f); reason != "" {
				skipped = append(skipped, report.Skipped{Name: name, Reason: reason})
			} else {
				functions = append(functions, Function{name, s})
			}
		}
	}
	slices.SortStableFunc(functions, func(a, b Function) int { return cmp.Compare(a.Name, b.Name) })
	return functions, sorted(skipped)
}

func sorted(skipped []report.Skipped) []report.Skipped {
	slices.SortStableFunc(skipped, func(a, b report.Skipped) int { return cmp.Compare(a.Name, b.Name) })
	return slices.Compact(skipped)
}

func obstacle(f *ir.Func) string {
	switch {
	case f.Symbol.Name == "main":
		return "it is the program, which is verified without --auto"
	case f.Variadic:
		return "it is variadic"
	case f.Symbol.Signature == nil || f.Symbol.Signature() == nil:
		return "it has no debug information"
	}
	for i, parameter := range f.Symbol.Signature().Params {
		name := cmp.Or(parameter.Name, fmt.Sprint(i+1))
		switch t := parameter.Type; {
		case t == nil || t.Kind == ir.Opaque:
			return fmt.Sprintf("its parameter `%s` has a type that cannot be made symbolic", name)
		case t.Kind == ir.PointerType:
			return fmt.Sprintf("its parameter `%s` is a pointer", name)
		case t.Kind != ir.BoolType && !takesAnyBits(t):
			return fmt.Sprintf("its parameter `%s` holds a pointer or a bool", name)
		}
	}
	if slices.ContainsFunc(f.Regs[:f.Params], func(t ir.Type) bool { return t.Kind == ir.Pointer }) {
		return "it takes or returns a struct in memory"
	}
	return ""
}

func takesAnyBits(t *ir.SourceType) bool {
	if t == nil || t.Kind == ir.Opaque || t.Kind == ir.PointerType || t.Kind == ir.BoolType {
		return false
	}
	if t.Kind == ir.ArrayType {
		return takesAnyBits(t.Elem)
	}
	return !slices.ContainsFunc(t.Fields, func(f ir.Field) bool { return !takesAnyBits(f.Type) })
}
