// Package path holds path conditions, and what they imply without a solver.
//
// Conditions form a tree: a branch adds a node, and a merge goes back to the common ancestor.
// Each node carries the ranges that were learnt when it was made. Facts keeps those of one path at
// hand, and moves to another in time proportional to their distance in the tree.
package path

import (
	"iter"
	"slices"

	"cupel/internal/term"
)

// Path is a condition on the inputs. It never changes.
type Path struct {
	parent *Path
	depth  int
	cond   term.T // True in a node that only adds facts
	all    term.T
	facts  []fact
}

type fact struct {
	term term.T // never complemented
	term.Range
}

// Root returns the condition that always holds.
func Root() *Path { return &Path{cond: term.True, all: term.True} }

// Term returns the whole condition.
func (p *Path) Term() term.T { return p.all }

// Parent returns the path that p extends.
func (p *Path) Parent() *Path { return p.parent }

// Depth counts p's ancestors.
func (p *Path) Depth() int { return p.depth }

// Learnt yields the ranges that were learnt when p was made, each term's narrowest last.
func (p *Path) Learnt() iter.Seq2[term.T, term.Range] {
	return func(yield func(term.T, term.Range) bool) {
		for _, known := range p.facts {
			if !yield(known.term, known.Range) {
				return
			}
		}
	}
}

// Conjuncts returns the conditions added since the ancestor, or since the root if that is nil,
// oldest first.
func (p *Path) Conjuncts(ancestor *Path) (conds []term.T) {
	for ; p != ancestor; p = p.parent {
		if p.cond != term.True {
			conds = append(conds, p.cond)
		}
	}
	slices.Reverse(conds)
	return conds
}

// Extends reports whether p is another path, or follows from it.
func (p *Path) Extends(other *Path) bool { return CommonAncestor(p, other) == other }

// CommonAncestor returns the longest path that both extend.
func CommonAncestor(a, b *Path) *Path {
	for a != b {
		if a.depth < b.depth {
			a, b = b, a
		}
		a = a.parent
	}
	return a
}
