// Package quantifier decides queries that hold universal quantifiers, with a solver that knows none.
//
// A quantifier is a Boolean variable with a body beside it, and the query gains only valid facts
// about it. Where it may have to be false, a new variable stands for a value that breaks the body.
// Where it may have to be true, the body is instantiated: first at the values that make its array
// reads meet those of the query, which settles the usual properties of arrays, and then at values
// for which a candidate model breaks it. A model is returned only once no such value is left.
// What that does not settle goes, quantifiers and all, to an SMT solver.
package quantifier

import (
	"context"

	"cupel/internal/deep"
	"cupel/internal/solver"
	"cupel/internal/term"
)

// Theory is the quantifiers over one table of terms.
type Theory struct {
	// Sizes are the terms that a model is best looked for with small, as that leaves few values to try.
	Sizes []term.T

	ctx          context.Context
	terms        *term.Table
	solver       *solver.Solver
	byVariable   map[term.T]*forall
	byBody       map[[2]term.T]*forall
	placeholders map[[2]uint32]term.T // by height and width
	stack        deep.Stack
}

// forall is a quantifier. Equal bodies are one term, as the bound variable is a shared placeholder.
type forall struct {
	holds, bound, body term.T
	height             uint32 // more than that of any quantifier in its body

	witness   term.T            // breaks the body, if anything does
	varying   map[term.T]bool   // the parts of the body that depend on the bound variable
	inner     map[term.T]bool   // those that depend on another's
	patterns  []term.T          // the array reads among the former
	instances map[term.T]term.T // by value
}

// New returns a theory without quantifiers.
func New(ctx context.Context, terms *term.Table, s *solver.Solver) *Theory {
	return &Theory{
		ctx: ctx, terms: terms, solver: s,
		byVariable: map[term.T]*forall{}, byBody: map[[2]term.T]*forall{}, placeholders: map[[2]uint32]term.T{},
	}
}

// IsEmpty reports whether there is no quantifier.
func (th *Theory) IsEmpty() bool { return th == nil || len(th.byVariable) == 0 }

// Forall returns a Boolean that holds when the body does for every value of the variable, and a
// term that, in a model in which it has to be false, is a value for which the body is.
func (th *Theory) Forall(variable, body term.T) (holds, witness term.T) {
	t, height := th.terms, uint32(0)
	for x := range t.Parts(map[term.T]bool{}, body) {
		if q := th.byVariable[x]; q != nil {
			height = max(height, q.height+1)
		}
	}
	key := [2]uint32{height, t.Width(variable)}
	if th.placeholders[key] == term.None {
		th.placeholders[key] = t.Var(key[1])
	}
	written := &forall{bound: variable, body: body}
	th.analyse(written)
	if !written.varying[body&^1] {
		return body, variable
	}
	q := th.intern(th.placeholders[key], th.instance(written, th.placeholders[key]), height)
	return q.holds, q.witness
}

// Leaves yields the variables that a term depends on and no quantifier binds or stands for.
func (th *Theory) Leaves(x term.T) (leaves []term.T) {
	bound := map[term.T]bool{}
	th.walk(map[term.T]bool{}, x, func(part term.T) {
		if q := th.byVariable[part]; q != nil {
			bound[q.bound] = true
		} else if th.terms.Op(part) == term.Var {
			leaves = append(leaves, part)
		}
	})
	free := leaves[:0]
	for _, leaf := range leaves {
		if !bound[leaf] {
			free = append(free, leaf)
		}
	}
	return free
}

func (th *Theory) intern(bound, body term.T, height uint32) *forall {
	q := th.byBody[[2]term.T{bound, body}]
	if q == nil {
		q = &forall{holds: th.terms.Var(1), bound: bound, body: body, height: height, witness: th.terms.Var(th.terms.Width(bound))}
		th.byBody[[2]term.T{bound, body}], th.byVariable[q.holds] = q, q
	}
	return q
}

// walk visits the parts of a term after their operands, taking a quantifier's body for its operand.
func (th *Theory) walk(seen map[term.T]bool, root term.T, visit func(term.T)) {
	for x := range th.terms.Parts(seen, root) {
		if q := th.byVariable[x]; q != nil {
			th.walk(seen, q.body, visit)
		}
		visit(x)
	}
}

func (th *Theory) analyse(q *forall) {
	if q.varying != nil {
		return
	}
	q.varying, q.inner, q.instances = map[term.T]bool{q.bound: true}, map[term.T]bool{}, map[term.T]term.T{}
	for _, placeholder := range th.placeholders {
		q.inner[placeholder] = placeholder != q.bound
	}
	var operands []term.T
	th.walk(map[term.T]bool{}, q.body, func(x term.T) {
		if nested := th.byVariable[x]; nested != nil && q.varying[nested.body&^1] {
			q.varying[x] = true
		}
		operands = th.terms.Operands(operands[:0], x)
		for _, operand := range operands {
			if q.varying[operand&^1] {
				q.varying[x] = true
			}
			if q.inner[operand&^1] {
				q.inner[x] = true
			}
		}
		if q.varying[x] && th.terms.Op(x) == term.Select {
			q.patterns = append(q.patterns, x)
		}
	})
}

// instance returns the body for one value of the variable.
func (th *Theory) instance(q *forall, value term.T) term.T {
	th.analyse(q)
	if known, ok := q.instances[value]; ok {
		return known
	}
	var s *term.Substitution
	s = th.terms.NewSubstitution(func(x term.T) term.T {
		switch nested := th.byVariable[x]; {
		case x == q.bound:
			return value
		case !q.varying[x]:
			return x
		case nested == nil:
			return term.None
		case th.terms.IsConst(s.Apply(nested.body)):
			return s.Apply(nested.body)
		default:
			return th.intern(nested.bound, s.Apply(nested.body), nested.height).holds
		}
	})
	q.instances[value] = s.Apply(q.body)
	return q.instances[value]
}
