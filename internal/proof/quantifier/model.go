package quantifier

import (
	"maps"
	"slices"

	"cupel/internal/solver"
	"cupel/internal/term"
)

const (
	mostRounds = 48
	// neighbours is how many values after one that breaks a body are tried with it.
	neighbours = 256
)

// complete looks for a model that breaks no quantifier, among small ones first. If there is no
// very small one, there is probably none, and it may ask an SMT solver to show that.
func (q *query) complete(goal term.T, mayAsk bool) (answer solver.Answer, model *term.Model, err error) {
	t := q.terms
	for _, limit := range []uint64{16, 256, 1<<64 - 1} {
		small := term.True
		for _, size := range q.Sizes {
			small = t.And(small, t.ULessEq(size, t.Const(t.Width(size), limit)))
		}
		if answer, model, err = q.refine(small); answer == solver.Sat || err != nil || answer == solver.Unsat && small == term.True {
			break
		}
		if mayAsk {
			if refuted, err := q.refutedBySMT(goal); refuted || err != nil {
				return map[bool]solver.Answer{true: solver.Unsat}[refuted], nil, err
			}
			mayAsk = false
		}
		if small == term.True {
			break
		}
	}
	return answer, model, err
}

// refine instantiates wherever a candidate model breaks a quantifier.
func (q *query) refine(small term.T) (solver.Answer, *term.Model, error) {
	var model *term.Model
	for range mostRounds {
		answer, found, err := q.solver.Satisfy(append(slices.Clip(q.conjuncts), small), model, q.effort)
		if answer != solver.Sat {
			return answer, nil, err
		}
		model = q.withoutDraws(found)
		e, mended := q.terms.NewEvaluator(model), false
		for _, f := range q.assumed {
			if !e.Holds(f.holds) {
				continue
			}
			answer, value, err := q.breach(f, e)
			if answer == solver.Unknown {
				return answer, nil, err
			}
			if answer == solver.Sat {
				q.mend(f, e, value)
				mended = true
			}
		}
		if !mended {
			return solver.Sat, model, nil
		}
	}
	return solver.Unknown, nil, nil
}

// withoutDraws returns a model that agrees on the query, and in which all else is zero.
func (q *query) withoutDraws(m *term.Model) *term.Model {
	if m.Seed == 0 {
		return m
	}
	t, e, plain := q.terms, q.terms.NewEvaluator(m), m.Clone()
	plain.Seed = 0
	for x := range t.Parts(map[term.T]bool{}, slices.Concat(q.conjuncts, q.Sizes)...) {
		switch n := t.Node(x); {
		case n.Op == term.Select:
			plain.SetElement(term.Array(n.Imm), e.Uint(n.A), e.Uint(x))
		case n.Op == term.Var && n.Width > 64:
			plain.SetWide(t.VarIndex(x), e.Big(x))
		case n.Op == term.Var:
			plain.Set(t.VarIndex(x), e.Uint(x))
		}
	}
	return plain
}

// breach looks for a value that has not been used, and at which the model may break the body.
func (q *query) breach(f *forall, e *term.Evaluator) (solver.Answer, uint64, error) {
	t := q.terms
	q.analyse(f)
	broken := q.opened(f, e)
	conjuncts := []term.T{broken}
	for _, value := range slices.Sorted(maps.Keys(f.instances)) {
		if q.used[[2]term.T{f.holds, value}] && t.IsConst(value) {
			conjuncts = append(conjuncts, t.Not(t.Eq(f.bound, value)))
		}
	}
	answer, model, err := q.solver.Satisfy(conjuncts, nil, q.effort)
	if answer != solver.Sat {
		return answer, 0, err
	}
	return answer, t.NewEvaluator(model).Uint(f.bound), nil
}

// opened returns a condition on the bound variables alone that holds wherever the model breaks the body.
// An inner quantifier that only has to be true is opened too. Of any other, nothing is known.
func (q *query) opened(f *forall, e *term.Evaluator) term.T {
	t, inner := q.terms, q.newQuery(f.body, 0)
	var s *term.Substitution
	s = t.NewSubstitution(func(x term.T) term.T {
		n, nested := t.Node(x), q.byVariable[x]
		switch {
		case nested != nil && inner.signs[x] == mayBeTrue && nested.height == 0 && len(inner.assumed) == 1:
			return s.Apply(nested.body)
		case nested != nil:
			return t.Var(1)
		case !f.varying[x] && !f.inner[x] && !q.hasQuantifier(x):
			return t.ConstBig(n.Width, e.Big(x))
		case n.Op != term.Select:
			return term.None
		}
		index, value := s.Apply(n.A), t.Zero(n.Width)
		elements := maps.Collect(e.Model().Elements(term.Array(n.Imm)))
		for _, at := range slices.Sorted(maps.Keys(elements)) {
			if elements[at] != 0 {
				value = t.Ite(t.Eq(index, t.Const(t.Width(index), at)), t.Const(n.Width, elements[at]), value)
			}
		}
		return value
	})
	return t.Not(s.Apply(f.body))
}

// hasQuantifier reports whether a term depends on one that the query has said nothing of, so that
// the model's value for it means nothing.
func (q *query) hasQuantifier(x term.T) bool {
	for part := range q.terms.Parts(map[term.T]bool{}, x) {
		if q.byVariable[part] != nil && q.signs[part] != mayBeTrue|mayBeFalse {
			return true
		}
	}
	return false
}

// mend instantiates at a value, and at those around it at which the model is wrong too.
func (q *query) mend(f *forall, e *term.Evaluator, value uint64) {
	t, width := q.terms, q.terms.Width(f.bound)
	q.instantiate(f, t.Const(width, value), lastGeneration+1)
	model := e.Model().Clone()
	around := t.NewEvaluator(model)
	for offset := range uint64(2 * neighbours) {
		near := (value + offset - neighbours) & term.Mask(width)
		if model.Set(t.VarIndex(f.bound), near); !around.Holds(f.body) {
			q.instantiate(f, t.Const(width, near), lastGeneration+1)
		}
	}
}
