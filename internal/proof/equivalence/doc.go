// Package equivalence proves that Thumb code does what the WebAssembly functions that it was
// compiled from say, or finds an input on which it does not. docs/validate.md states the claim.
//
// Both versions of a function are lowered to the IR and run by the engine, the machine code first,
// from one arbitrary state. Whatever lies outside registers and locals is a world: a history of
// writes to areas such as the linear memory, the frame and the globals. It is flat and has no
// provenance, so the engine's heap does not suit it; the engine carries it as a token, which it
// merges like any other value. Two memories are compared at one arbitrary address.
//
// As the WebAssembly side runs, each of its values that the solver shows to equal one of the
// machine code's is replaced by that. So both sides come to share their multipliers, float units
// and memory reads, which no SAT solver would otherwise match up.
//
// A call is an event that both sides must make in the same order, with the same arguments and
// world, and that leaves both the same arbitrary world. That assumes the callee's own proof. Where
// that is missing, or a compiler has inlined the callee, it is lowered in line instead.
//
// Loops are cut at their heads, and proved by induction; see induction.go. Pairing, invariants and
// the names of symbols are only ever guesses that the solver then checks. Failing that, the loops
// are unrolled, which proves those with a small bound and finds counterexamples in the rest. Each
// counterexample is replayed on constants, with every callee in line, before it is shown.
package equivalence
