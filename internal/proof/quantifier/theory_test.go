package quantifier

import (
	"testing"

	"pgregory.net/rapid"

	"cupel/internal/solver"
	"cupel/internal/solver/smtlib"
	"cupel/internal/term"
)

const width = 3

// formula builds one condition twice: with the theory's quantifiers, and with each spelt out.
type formula func(variables []term.T, forall func(body func(term.T) term.T) term.T) term.T

func drawWord(r *rapid.T, t *term.Table, arrays []term.Array, scope, depth int) func([]term.T) term.T {
	kind := rapid.IntRange(0, min(4, 1+3*depth)).Draw(r, "word")
	switch kind {
	case 0:
		i := rapid.IntRange(0, scope-1).Draw(r, "variable")
		return func(variables []term.T) term.T { return variables[scope-1-i] }
	case 1:
		k := t.Const(width, rapid.Uint64Range(0, 7).Draw(r, "constant"))
		return func([]term.T) term.T { return k }
	}
	a, b := drawWord(r, t, arrays, scope, depth-1), drawWord(r, t, arrays, scope, 0)
	if kind == 2 {
		op := rapid.SampledFrom([]term.Op{term.Add, term.Sub, term.Mul}).Draw(r, "operator")
		return func(variables []term.T) term.T { return t.Binary(op, a(variables), b(variables)) }
	}
	return func(variables []term.T) term.T { return t.Select(arrays[kind-3], a(variables), width) }
}

func drawFormula(r *rapid.T, t *term.Table, arrays []term.Array, scope, depth int) formula {
	negated := term.T(rapid.IntRange(0, 1).Draw(r, "negated"))
	kind := rapid.IntRange(0, min(4, 4*depth)).Draw(r, "formula")
	if kind == 0 {
		op := rapid.SampledFrom([]term.Op{term.Eq, term.ULess}).Draw(r, "comparison")
		a, b := drawWord(r, t, arrays, scope, 2), drawWord(r, t, arrays, scope, 1)
		return func(variables []term.T, _ func(func(term.T) term.T) term.T) term.T {
			return t.Binary(op, a(variables), b(variables)) ^ negated
		}
	}
	if kind <= 2 && scope < 4 {
		body := drawFormula(r, t, arrays, scope+1, depth-1)
		return func(variables []term.T, forall func(func(term.T) term.T) term.T) term.T {
			return forall(func(k term.T) term.T { return body(append(variables[:scope:scope], k), forall) }) ^ negated
		}
	}
	op := rapid.SampledFrom([]term.Op{term.And, term.And, term.Xor}).Draw(r, "connective")
	a, b := drawFormula(r, t, arrays, scope, depth-1), drawFormula(r, t, arrays, scope, depth-1)
	return func(variables []term.T, forall func(func(term.T) term.T) term.T) term.T {
		return t.Binary(op, a(variables, forall), b(variables, forall)) ^ negated
	}
}

func TestAnswersAgreeWithExpansion(test *testing.T) {
	if err := smtlib.Available("z3"); err != nil {
		test.Fatal(err)
	}
	rapid.Check(test, func(r *rapid.T) {
		t := term.NewTable()
		s, err := solver.New(r.Context(), t, solver.Options{})
		if err != nil {
			r.Fatal(err)
		}
		defer s.Close()
		theory, arrays, free := New(r.Context(), t, s), []term.Array{t.NewArray(), t.NewArray()}, []term.T{t.Var(width), t.Var(width)}
		goal, expanded := term.True, term.True
		for range 2 {
			f := drawFormula(r, t, arrays, len(free), 3)
			goal = t.And(goal, f(free, func(body func(term.T) term.T) term.T {
				k := t.Var(width)
				holds, _ := theory.Forall(k, body(k))
				return holds
			}))
			expanded = t.And(expanded, f(free, func(body func(term.T) term.T) term.T {
				all := term.True
				for k := range uint64(1 << width) {
					all = t.And(all, body(t.Const(width, k)))
				}
				return all
			}))
		}
		want, _, _ := s.Satisfy([]term.T{expanded}, nil, 0)
		got, model, err := theory.Satisfy(goal, nil, 0)
		if got != want || err != nil {
			r.Fatalf("got %v (%v), want %v", got, err, want)
		}
		if got == solver.Sat && !t.NewEvaluator(model).Holds(expanded) {
			r.Fatal("the model breaks a quantifier")
		}
		if !theory.IsEmpty() && rapid.IntRange(0, 7).Draw(r, "ask z3") == 0 {
			if refuted, err := theory.refutedBySMT(goal); refuted != (want == solver.Unsat) || err != nil {
				r.Fatalf("z3 refutes it: %v (%v), but it is %v", refuted, err, want)
			}
		}
	})
}
