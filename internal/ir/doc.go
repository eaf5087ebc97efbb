// Package ir is the one SSA language that every front end produces and the engine runs.
//
// Every value is a scalar: an integer of any width, a pointer or a float. Front ends split
// vectors and aggregates into their scalars, so a call may have several results, and they spell
// out address arithmetic, by-value arguments and variadic argument areas. What is left is small
// enough for each operation's meaning to be a few lines of the engine.
//
// Each bit of a value is defined or not. Undefined bits come from uninitialised memory and from
// operations whose flags promise something false (LLVM's poison). They flow through copies and
// bitwise operations, and are a fault once they decide a branch, an address or a Defined check.
// In a Strict function, which no optimiser has touched, nothing is computed speculatively, so
// the fault is reported where the promise is broken or the bits first enter arithmetic.
//
// Modules load lazily: a Symbol reads its definition the first time it is asked for.
package ir
