package compat

import (
	"cupel/internal/check"
	"cupel/internal/engine"
	"cupel/internal/front/clang"
)

// declareCBMC follows CBMC 6, whose standard checks are on unless they are turned off.
func (t *Tool) declareCBMC() {
	r := t.rules
	for _, name := range []string{"bounds-check", "pointer-check", "div-by-zero-check", "signed-overflow-check", "undefined-shift-check", "malloc-may-fail"} {
		t.switches(name + " no-" + name)
	}
	t.switches("unwinding-assertions conversion-check pointer-overflow-check float-overflow-check memory-cleanup-check enum-range-check")
	t.flags.StringArrayVar(&r.WithoutBodies, "remove-function-body", nil, "drop the last definition of the function `NAME`")
	for _, pair := range [][2]string{{"c89", "-std=gnu89"}, {"c99", "-std=gnu99"}, {"c11", "-std=gnu11"}, {"cpp11", "-std=gnu++11"}, {"unsigned-char", "-funsigned-char"}} {
		t.action(pair[0], func() { r.Flags = append(r.Flags, pair[1]) })
	}
	t.action("ILP32", func() { r.Narrow = true })
	t.ignore(`LP64 object-bits= malloc-fail-null pointer-primitive-check no-pointer-primitive-check export-file-local-symbols
		flush trace stop-on-fail slice-formula full-slice reachability-slice drop-unused-functions slice-global-inits
		sat-solver= external-sat-solver= smt2 cprover-smt2 refine refine-arrays arrays-uf-always arrays-uf-never beautify
		no-sat-preprocessor max-field-sensitivity-array-size= no-array-field-sensitivity paths= validate-goto-model
		validate-ssa-equation no-built-in-assertions no-self-loops-to-assumptions`)

	t.declareContracts("apply-loop-contracts")
	t.settle = func() {
		standard := func(name string) bool { return t.given(name) || !t.given("no-"+name, "no-standard-checks") }
		r.Name, r.Prelude, r.Rewrite = "CBMC's conventions", "cupel_intrinsics.h", true
		r.Flags, r.Calls = append(r.Flags, "-D__CPROVER__"), clang.Inlined // proofs often replace these
		r.FirstDefinitionWins, r.extraRecursion = true, 1
		r.CutsShort = !standard("unwinding-assertions")
		r.BodilessAreInputs = r.CutsShort // CBMC reports a missing body among its unwinding assertions
		if !standard("pointer-check") {
			r.Unchecked |= check.OfPointers
		}
		if !t.given("pointer-overflow-check") {
			r.Unchecked = r.Unchecked.With(check.PointerArithmetic)
		}
		r.Disabled |= check.Of(check.Alignment, check.DataRace, check.Deadlock)
		t.disableUnless(standard("bounds-check") || standard("pointer-check"), check.Bounds)
		t.disableUnless(standard("pointer-check") || t.given("pointer-overflow-check"), check.PointerArithmetic)
		t.disableUnless(standard("div-by-zero-check"), check.Division)
		t.disableUnless(standard("signed-overflow-check"), check.Overflow)
		t.disableUnless(standard("undefined-shift-check"), check.Shift)
		t.disableUnless(t.given("memory-leak-check", "memory-cleanup-check"), check.Leak)
		t.enableIf(t.given("unsigned-overflow-check"), check.UnsignedOverflow)
		t.enableIf(t.given("float-overflow-check"), check.FloatOverflow)
		t.enableIf(t.given("nan-check"), check.NaN)
		if t.enableIf(t.given("conversion-check"), check.Conversion); t.given("conversion-check") {
			r.Disabled &^= check.Of(check.FloatToInt)
		}
		if t.given("enum-range-check") {
			r.Disabled &^= check.Of(check.InvalidValue)
		}
		r.FreesAll, r.LeaksAtAbort = true, t.given("memory-cleanup-check")
		if !standard("malloc-may-fail") {
			r.Infallible = []string{engine.AnyAllocator}
		}
	}
}
