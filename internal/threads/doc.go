// Package threads is the memory model of concurrent programs, and the reduction of their schedules.
// It runs no code: a machine says what each thread does next, and asks which thread may go on.
//
// An Execution is a graph of events that grows a step at a time. It is a value whose parts never
// change, so a search keeps as many as it likes. Only what another thread could notice is a step.
// Plain accesses run between steps, and are only checked for races, by vector clocks.
//
// An execution is either interleaved, where each load reads the latest store, or weak, where loads
// and stores take every place in their location's order that RC11 allows (Lahav, Vafeiadis, Kang,
// Hur and Dreyer, PLDI 2017), with the release sequences of C++20. That paper shows that a program
// whose interleaved executions race only on sequentially consistent atomics has no others.
//
// The reduction splits the executions at each step in two: those in which the step comes now, and
// those in which it is postponed until another thread has done something that conflicts with it.
// The second half is explored only once the first shows such a conflict, between steps that nothing
// else orders. If any execution has the step postponed, then the first conflicting step and its
// causes are also possible after it, so the conflict is seen. In a weak execution only reads are
// ever postponed, as a read can go back to an old store but not forward to a new one. The halves
// share no execution, and can be explored in any order.
//
// Branches on symbolic data are just more children of a step, so the argument holds for them too,
// provided that every execution is run until no thread can go on.
package threads
