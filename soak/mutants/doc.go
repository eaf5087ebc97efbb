// Package mutants plants one small change in a verified case, and compares Cupel's verdict with
// what the machine does.
//
// A mutant that Cupel verifies is built with sanitizers and run on many inputs, none of which may
// fail. Of those that Cupel fails, a sample is replayed natively, which catches false alarms, and
// searched in the same way, which measures how much the search can see. A contract is not run:
// testdata/harnesses.txt says the same of each case as an ordinary test.
//
// The search is blind to what has no native symptom, and to a hang. Mutants of machine code, for
// validate, are in internal/proof/equivalence, beside the emulator's rig.
package mutants
