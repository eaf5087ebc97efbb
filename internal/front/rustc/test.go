package rustc

import (
	"slices"
	"strings"

	"cupel/internal/ir"
)

// Test is a function that an attribute marks.
type Test struct {
	Name    string // its path within its crate
	Entry   *ir.Symbol
	Ignored bool
}

// ShouldPanic labels the cover that a harness which expects a panic must satisfy.
const ShouldPanic = "should_panic"

// Tests lists the modules' tests by name.
func Tests(modules ...*ir.Module) (tests []Test) {
	for _, module := range modules {
		for _, s := range module.Symbols {
			if strings.HasPrefix(s.Name, "cupel test ") || strings.HasPrefix(s.Name, "cupel ignored ") {
				_, name, _ := strings.Cut(s.Name, "::")
				tests = append(tests, Test{name, s, strings.HasPrefix(s.Name, "cupel ignored ")})
			}
		}
	}
	slices.SortStableFunc(tests, func(a, b Test) int { return strings.Compare(a.Name, b.Name) })
	return tests
}
