package compat

import (
	"strings"

	"cupel/internal/check"
)

func (t *Tool) declareESBMC() {
	r := t.rules
	t.switches(`no-bounds-check no-div-by-zero-check no-pointer-check no-align-check no-pointer-relation-check
		overflow-check ub-shift-check clz-zero-check uninitialised-vars-check no-reachable-memory-leak no-abnormal-memory-leak
		force-malloc-success force-realloc-success malloc-zero-is-null no-library-assertions enable-unreachability-intrinsic
		data-races-check data-races-check-only atomicity-check deadlock-check lock-order-check incremental-bmc k-induction k-induction-parallel falsification`)
	class := t.flags.String("class", "", "the class or namespace of --function")
	t.flags.Func("unwindsetname", "bound loops, as `FUNCTION:LOOP:N,...`", r.addSet)
	t.passOn("std", "", "-std=%s")
	t.passOn("warning", "W", "-W%s")
	t.passOn("force", "f", "-f%s")
	t.passOn("include-file", "", "--include=%s")
	t.passOn("idirafter", "", "-idirafter%s")
	t.ignore(`bv ir ir-ieee smtlib default-solver= no-slice no-slice-name= no-slice-id= slice-assumes interval-analysis
		interval-analysis-simplify interval-analysis-wrapped interval-symex-assert interval-symex-guard add-symex-value-sets gcse
		goto-unwind unlimited-goto-unwind full-inlining no-inlining no-remove-unreachable no-symmetry-breaking no-cache-asserts
		k-step= max-k-step= base-k-step= max-inductive-step= unlimited-k-steps context-bound= incremental-context-bound no-goto-merge smt-symex-assume ssa-trace
		state-hashing no-por
		smt-during-symex smt-symex-guard smt-symex-assert smt-thread-guard array-flattener tuple-sym-flattener tuple-node-flattener
		fp2bv parallel-solving multi-property multi-fail-fast= keep-verified-claims result-only quiet color show-cex show-stacktrace
		memlimit= irep2-bodies irep2-native-body no-irep2-native-body clang-c-irep2-adjust clang-c-irep2-adjust-only
		no-abstracted-cpp-includes mix-cpp-host-headers no-return-value-opt no-library no-vla-size-check no-unlimited-scanf-check
		printf-check double-assign-check assign-param-nondet closed-world-fnptr dead-code-check dead-store-check fp-taylor-terms=
		cswitch-skip-readonly-globals cex-output= witness-output= witness-output-graphml= witness-output-yaml= sarif-output=
		all-witnesses max-witnesses= symbol-table-too schedule`)
	t.declareESBMCContracts()
	t.allowAbbreviations()

	t.settle = func() {
		standard := func(name string) bool { return !t.given(name, "no-standard-checks") }
		r.Name, r.Prelude = "ESBMC's conventions", "cupel_esbmc.h"
		r.BodilessAreInputs, r.ShiftsOverflow, r.CutsShort = true, true, t.given("no-unwinding-assertions")
		r.EmptyErrorsFail, r.AllErrorsFail = true, t.given("enable-unreachability-intrinsic")
		if t.given("incremental-bmc", "k-induction", "k-induction-parallel", "falsification") {
			r.Bounds = Bounds{}
		}
		for i := 0; i < len(r.Entries) && *class != ""; i++ {
			r.Entries[i] = *class + "::" + r.Entries[i]
		}
		if !standard("no-pointer-check") {
			r.Unchecked |= check.OfPointers
		}
		r.Unchecked = r.Unchecked.With(check.PointerArithmetic)
		r.Disabled = r.Disabled.With(check.Overlap)
		t.disableUnless(standard("no-bounds-check"), check.Bounds)
		t.disableUnless(standard("no-div-by-zero-check"), check.Division)
		t.disableUnless(standard("no-pointer-check") && standard("no-align-check"), check.Alignment)
		t.disableUnless(standard("no-pointer-relation-check"), check.PointerArithmetic)
		t.disableUnless(!t.given("no-library-assertions"), check.Precondition)
		t.disableUnless(t.given("overflow-check", "unsigned-overflow-check"), check.Overflow)
		t.disableUnless(t.given("ub-shift-check"), check.Shift)
		t.disableUnless(t.given("memory-leak-check"), check.Leak)
		t.disableUnless(t.given("enable-unreachability-intrinsic"), check.Unreachable)
		t.disableUnless(t.given("data-races-check", "data-races-check-only", "atomicity-check"), check.DataRace)
		t.disableUnless(t.given("deadlock-check", "lock-order-check"), check.Deadlock)
		t.enableIf(t.given("overflow-check"), check.FloatOverflow)
		t.enableIf(t.given("unsigned-overflow-check"), check.UnsignedOverflow)
		t.enableIf(t.given("nan-check"), check.NaN)
		if t.given("uninitialised-vars-check") {
			r.Disabled &^= check.Of(check.Uninitialised)
		}
		if t.given("clz-zero-check") {
			r.Disabled &^= check.Of(check.InvalidValue)
		}
		r.FreesAll, r.LeaksAtAbort = !t.given("no-reachable-memory-leak"), t.given("memory-leak-check") && !t.given("no-abnormal-memory-leak")
		if r.EmptyMayFail = t.given("malloc-zero-is-null"); t.given("force-malloc-success") {
			r.Infallible = strings.Fields("malloc calloc aligned_alloc posix_memalign strdup strndup")
		}
		if t.given("force-realloc-success") {
			r.Infallible = append(r.Infallible, "realloc")
		}
	}
}
