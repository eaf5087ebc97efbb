// Package pass readies a function for the engine, when it is first loaded.
//
// Unoptimised code keeps every variable in memory and spells each check and each && as blocks
// of their own. That costs a symbolic engine a heap access for each variable, and a fork and a
// merge for each block. The passes here take that cost away, and do no more: an optimiser may
// assume that a program has no fault, and these may not. An execution that had a fault still has
// one, and an execution that had none makes the same calls and returns the same bits, defined or
// not. So unused loads and divisions stay, as does all arithmetic in a Strict function.
//
// Three faults are added, all undefined in the source language: reading a scalar variable that was
// never assigned, using a pointer to a variable of an earlier loop iteration, and accessing the
// element just past a member array.
//
// There are two limits. A pointer at an unaligned offset of an aligned variable that is only
// copied in and out whole keeps its address, but not its provenance. And where an access stands
// in for the InBounds promise of its address, a base pointer from another function or from memory
// is not checked to be in bounds itself.
//
// Each pass takes near-linear time on the graphs that compilers make, and they repeat only a
// bounded number of times.
package pass
