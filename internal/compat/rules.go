// Package compat holds the rules that a program is read by, and other verifiers' versions of them.
//
// The zero Rules are Cupel's own, with every check on. A Tool starts from another verifier's
// defaults and takes that verifier's flags, so that a harness written for it means what its author
// meant. Flags that only tune the other tool's search are accepted and ignored. Flags that ask for a
// check that Cupel cannot make are unknown, since ignoring one could turn a failure into a proof.
//
// Whatever weakens a verdict is said beside it: see Rules.Off and Rules.Qualify.
package compat

import (
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/engine"
	"cupel/internal/front/clang"
	"cupel/internal/ir"
)

// Rules say how a program is compiled, linked and judged.
type Rules struct {
	Name string // whose rules these are; empty for Cupel's own

	clang.Options
	engine.Conventions
	Bounds
	ContractUse ContractUse

	Entries       []string
	Stubs         [][2]string // a function, and the one that is called in its place
	Havoc         []string    // functions whose results and writes are arbitrary
	WithoutBodies []string    // functions whose last definition is dropped

	FirstDefinitionWins bool
	BodilessAreInputs   bool // unless a system header declares them
	ExternalsAreInputs  bool // a variable that nothing defines has any value
	EmptyErrorsFail     bool // a call of an error function, such as reach_error, fails if the program's own does nothing
	AllErrorsFail       bool // it fails whatever the program's own does
}

// Off lists the checks that are not made, of those that Cupel makes by default.
func (r *Rules) Off() (names []string) {
	for _, kind := range check.Kinds() {
		// Of pointer arithmetic and of bounds, a part is still checked unless they are disabled.
		switch {
		case check.Optional.Has(kind):
		case r.Disabled.Has(kind):
			names = append(names, kind.String())
		case r.Unchecked.Has(kind) && kind == check.Bounds:
			names = append(names, "bounds (but for subscripts)")
		case r.Unchecked.Has(kind) && kind == check.PointerArithmetic:
			names = append(names, "pointer-arithmetic (but for comparisons)")
		case r.Unchecked.Has(kind):
			names = append(names, kind.String())
		}
	}
	return names
}

// Qualify takes out of a result the gaps that the rules accept, and returns what the verdict must
// then be read with.
func (r *Rules) Qualify(result *engine.Result) (qualifiers []string) {
	if r.FixedPoint {
		qualifiers = append(qualifiers, "in fixed-point arithmetic")
	}
	accepted := map[engine.Cause]string{engine.Oversized: "leaving out allocations that are larger than any object"}
	if r.CutsShort {
		accepted[engine.UnwindReached] = "only up to the unwinding bound"
	}
	if r.AcceptsVacuity {
		accepted[engine.Vacuous] = "vacuously: no execution meets the assumptions"
	}
	if result.Verdict != engine.Inconclusive || slices.ContainsFunc(result.Gaps, func(g engine.Gap) bool { return accepted[g.Cause] == "" }) {
		result.Gaps = slices.DeleteFunc(result.Gaps, func(g engine.Gap) bool { return accepted[g.Cause] != "" })
		return qualifiers
	}
	for _, gap := range result.Gaps {
		if result.Verdict = engine.Verified; !slices.Contains(qualifiers, accepted[gap.Cause]) {
			qualifiers = append(qualifiers, accepted[gap.Cause])
		}
	}
	result.Gaps = nil
	return qualifiers
}

// libraryPrefixes start the names of runtime functions that programs often declare for themselves.
var libraryPrefixes = []string{
	"__", "_Unwind_", "pthread_", "sem_", "thrd_", "mtx_", "cnd_", "tss_", "crucible_",
	"_ZSt", "_ZNSt", "_ZNKSt", "_ZNS", "_ZNKS", "_ZN9__gnu_cxx", "_ZN10__cxxabiv1", "_Zn", "_Zd", "_ZT",
}

// IsLibrarys reports whether a function without a body belongs to the system's libraries. Such a
// function has effects that the program may rely on, so an arbitrary result cannot stand for it.
func IsLibrarys(s *ir.Symbol) bool {
	if slices.ContainsFunc(libraryPrefixes, func(prefix string) bool { return strings.HasPrefix(s.Name, prefix) }) {
		return true
	}
	if s.Signature == nil || s.Signature() == nil {
		return false
	}
	return isSystemFile(s.Signature().Declared)
}

func isSystemFile(at ir.Location) bool {
	path := at.Path()
	return strings.HasPrefix(path, "/usr/") && strings.Contains(path, "/include/") ||
		slices.ContainsFunc([]string{".sdk/usr/include/", "/include/c++/", "/cupel/sysroot/"}, func(part string) bool { return strings.Contains(path, part) })
}
