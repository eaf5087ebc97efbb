// Package engine runs a linked program on all its inputs at once.
//
// A function's blocks are laid out so that every edge goes forwards, but for one jump from the end
// of each loop. States wait at the place that they have reached, and the earliest always runs next,
// so states that parted at a branch meet again at the join, and a loop is unrolled an iteration at
// a time until no state can go on. A call is explored to its end before its caller goes on. Which
// states that meet are merged is decided by a strategy, in strategy.go. States that are kept apart
// share the exploration of a call that they all make (summary.go).
//
// A check does not branch. It leaves an obligation, which is the path's condition with the check's
// negation, and the solver decides those in batches. Most questions never reach it: each state
// carries what its path implies about ranges, and usually a witness, which is a model of its path.
//
// The search keeps nothing for reports. A model that meets an obligation is replayed: the same
// machine runs again on that model's inputs, and the first check that fails is the failure shown.
// A model that does not replay to a failure is a fault in Cupel, and the verdict is inconclusive.
//
// A proof by induction or by contracts is the same search, with a proof (proof.go) beside it. That
// cuts a loop at its footprint (footprint.go, induct.go, invariant.go), lets a contract stand for a
// call (modular.go), and runs clauses and trial iterations in the middle of an instruction (nested.go).
package engine
