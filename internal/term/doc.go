// Package term is the language of symbolic values: hash-consed bit-vector terms, simplified as
// they are built.
//
// A term is a dense integer id in a Table, whose arenas hold no pointers. A Boolean is a term of
// width 1, and its id's low bit complements it, so negation is free. Floats are circuits over
// these terms, and the only arrays are uninterpreted ones: the heap resolves its own writes.
//
// Every term of up to 64 bits carries a Range: known bits, and unsigned and signed bounds.
//
// A value that is one of a few constants, as counters, indices and states are after a merge, is
// kept as a Choice: each constant under its own guard. Arithmetic on it happens at once on the
// constants, and a comparison is a disjunction of guards, so no adder reaches the solver.
//
// Operators are total, with SMT-LIB's meaning for division by zero and oversized shifts. Apply
// and ApplyWide define them; folding, evaluation and the engine's concrete path all call those.
package term
