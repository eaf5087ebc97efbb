// Package why3 writes functions and their obligations as Why3 modules, and runs Why3 on them.
//
// A file starts with the theories of integers, floats, aggregates and memory, in the interface that
// WhyR defined and under the Models that were chosen. Each function is then one module of pure
// logic. Every value and every state of memory is a constant. A loop is cut at its head: what it
// may change becomes arbitrary there, and its invariants are proved on the way in and on the way
// round. A callee stands for its contract if it has one, and is expanded in place if not.
//
// A function's module has no axiom. What is known at each point is a predicate, which each goal
// takes as a premise, so a false goal or a contradictory precondition infects nothing that uses the
// module. A goal may rely on those before it, so that one fault leaves one goal unproved.
//
// Clauses are code, and are translated as a body is, but into one formula for their value and one
// for their having no fault. A quantifier's triggers are the addresses of the elements that it
// reads, as these do not depend on the state.
//
// Anything without semantics is a goal that it is never reached. That includes exceptions, calls
// through unknown pointers, recursion without a contract, and arithmetic on floats of other than 32
// or 64 bits. Loops are never unrolled. A value is defined or undefined as a whole, and leaks are
// not modelled.
package why3
