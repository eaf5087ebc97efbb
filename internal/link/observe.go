package link

import "cupel/internal/ir"

// Observer is told each answer that a Program gives, but for its target, constructors and
// destructors. The cache of results rests on that, so a new kind of question needs a method here.
type Observer interface {
	Resolved(reference, definition *ir.Symbol)
	LookedUp(name string, found *ir.Symbol) // nil if there was none
	Declared(name string, found *ir.Symbol)
	Mentioned(name string, mentioned bool)
}

// Observed returns the same program, for one user whose questions are to be observed.
func (p *Program) Observed(by Observer) *Program {
	view := *p
	view.observer = by
	return &view
}
