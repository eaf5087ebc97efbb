// Package contract finds the contracts in a program's code, and gives them the one form that both
// the engine and the Why3 writer read.
//
// # What front ends write
//
// A clause is a side branch that no execution takes:
//
//	if (__cupel_clause(KIND, "its text")) __cupel_yield(CONDITION);
//
// KIND is a Kind's number. A function's own clauses come before its body does anything. A loop's
// come first in its head, before its test. A function that calls __cupel_specifies(f) is only a
// contract: that of f, whose parameters it repeats. A quantifier is a clause with a value:
//
//	__cupel_clause(FORALL, "k") ? (k = __cupel_bound32(), __cupel_yield(BODY)) : __cupel_quantified()
//
// A call of __cupel_anchor does nothing, but keeps the passes from merging its block into another.
// In an Ensures, a call of any function with __cupel_result in its name gives the result.
//
// # What readers get
//
// Each clause becomes a function of its own, which returns one Bool, and the branch becomes a call
// of the clause's Symbol with the registers that it uses. Set.Clause tells such a call from others.
// The call says where the clause applies, and does not always mean "run it now": see Kind.
//
// Set.Of returns a function's Contract, whose Spec holds the calls of its own clauses. Set.Body
// returns its code without those, but with the calls of its loops' clauses and its quantifiers.
//
// Clauses, and the functions that they call, may call the primitives that are named below.
//
// # Meaning
//
// Without an Assigns, a function writes nothing that existed before the call, and a loop's frame
// is inferred. A loop's frame need not name its function's own stack blocks. Memory that a contract
// describes counts as initialised. Variables that may be written start with any value.
package contract
