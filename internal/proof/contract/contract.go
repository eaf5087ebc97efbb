package contract

import (
	"fmt"

	"cupel/internal/ir"
)

// Kind says what a clause is for. Front ends write its number.
type Kind uint8

// The kinds of clause.
const (
	Requires      Kind = iota // holds on entry
	Ensures                   // holds on return; the function's results follow the call's arguments
	Assigns                   // calls the Target primitives on entry, for what the function may change
	Decreases                 // calls Measure on entry; a recursive call must have a smaller one
	Invariant                 // holds whenever its call is reached
	LoopAssigns               // as Assigns, when the loop is entered
	LoopDecreases             // calls Measure; each iteration must make it smaller
	Forall                    // the call's result; the bound variable follows the call's arguments
	Exists
	kindCount
)

func (k Kind) String() string {
	return [...]string{"requires", "ensures", "assigns", "decreases", "invariant", "assigns", "decreases", "forall", "exists"}[k]
}

// OfFunction reports whether the kind belongs in a Spec.
func (k Kind) OfFunction() bool { return k <= Decreases }

// OfLoop reports whether the kind belongs in a loop's head. One loop's calls are all in one block.
func (k Kind) OfLoop() bool { return k >= Invariant && k <= LoopDecreases }

// The primitives. Sizes and alignments are pointer-sized.
const (
	// Valid(p, size, align) holds if p is aligned and points to size live bytes.
	Valid = "__cupel_valid"
	// Fresh(p, size, align) holds if p is Valid, and no other pointer that the contract calls Fresh or
	// Valid overlaps it, nor is its block a variable that the function names. In an Ensures, the
	// call allocated the block.
	Fresh = "__cupel_fresh"
	// Separated(p, size, q, size) holds if no byte is in both ranges.
	Separated = "__cupel_separated"
	// Between(low, p, high) holds if all three are into one block, in that order.
	Between = "__cupel_between"
	// Same(p, q) holds if both are null, or they are one place in one block.
	Same = "__cupel_same"

	// OldBegin() and OldEnd() enclose reads of memory as it was on entry. Registers are not affected.
	OldBegin = "__cupel_old_begin"
	OldEnd   = "__cupel_old_end"

	Target         = "__cupel_target"          // (p, size): these bytes may be written
	TargetFrom     = "__cupel_target_from"     // (p): so may all from p to the end of its block
	TargetObject   = "__cupel_target_object"   // (p): so may all of its block
	TargetFreed    = "__cupel_target_freed"    // (p): its block may be freed
	TargetAnything = "__cupel_target_anything" // (): anything may be written

	// Measure(value, signed) takes a 64-bit integer. Several calls make a lexicographic order.
	Measure = "__cupel_measure"
)

// The markers that only front ends and this package see.
const (
	clauseMarker     = "__cupel_clause"
	yieldMarker      = "__cupel_yield"
	specifiesMarker  = "__cupel_specifies"
	anchorMarker     = "__cupel_anchor"
	boundMarker      = "__cupel_bound"
	quantifiedMarker = "__cupel_quantified"
	resultMarker     = "__cupel_result"
)

// Clause is one clause of a function or a loop, or one quantifier.
type Clause struct {
	Kind   Kind
	Name   string // such as "fill.ensures.2", which no other clause of the function has
	Text   string // as it was written; for a quantifier, its variable
	At     ir.Location
	Symbol *ir.Symbol // what is called where the clause applies
	Func   *ir.Func   // the Symbol's definition

	// Variables are the function's own scalars that a frame names. There is no Target for them.
	Variables []ir.Var
}

// Contract is what a function promises.
type Contract struct {
	Subject *ir.Symbol // resolved; it may have no definition
	// Spec has the subject's parameters, calls the Clauses, and returns nothing. What it writes, but
	// for its own stack blocks, is to be forgotten. Those blocks last as long as the call does.
	Spec    *ir.Func
	Results []ir.Type
	Clauses []*Clause // in the order of the source
}

// Has reports whether any clause is of the kind.
func (c *Contract) Has(kind Kind) bool {
	for _, clause := range c.Clauses {
		if clause.Kind == kind {
			return true
		}
	}
	return false
}

// Callee returns the symbol that an instruction calls directly, or nil.
func Callee(f *ir.Func, in *ir.Instr) *ir.Symbol {
	if in.Op != ir.Call && in.Op != ir.Invoke || !in.Args[0].IsConst() {
		return nil
	}
	return f.Consts[^in.Args[0]].Symbol
}

func malformed(f *ir.Func, in *ir.Instr, what string) error {
	at := f.Debug.Locate(in.Pos)[0]
	return fmt.Errorf("%s:%d: in `%s`, %s", at.File, at.Line, at.Function, what)
}
