// Package algebra settles, by exact arithmetic over the integers, comparisons that no SAT solver
// finishes: multi-limb products, modular reductions, and two versions of one hash function.
//
// Each word is an integer polynomial that is congruent to it modulo 2^width, with bounds on that
// polynomial's value. Wrap-around, shifts, masks and division by a constant all bring in one kind
// of atom, floor(p/m), which is a constant where the bounds allow and otherwise has a canonical
// form. So a carry that one line splits off and another adds back cancels, with no annotation.
//
// Bitwise operators are polynomials over GF(2) in the bits of such words, which is canonical too,
// and a run of such bits is again an atom. Anything else is an atom named by its operator and its
// operands' polynomials.
//
// Equal polynomials prove equality, and bounds prove order: that is Simplifier. What follows only
// from inequalities between sums is for Linear. Neither is complete, and neither finds models.
package algebra
