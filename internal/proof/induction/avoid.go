package induction

import (
	"cupel/internal/solver"
	"cupel/internal/term"
)

const mostAvoidingRounds = 8

// CanAvoid reports whether it finds inputs that keep a condition false whatever its other variables
// and array reads are. It tries inputs that suit each state that has defeated earlier ones.
func CanAvoid(t *term.Table, s *solver.Solver, cond term.T, isInput func(term.T) bool, effort int) (bool, error) {
	fixing := func(inputs bool, model *term.Model) term.T {
		e := t.NewEvaluator(model)
		return t.NewSubstitution(func(x term.T) term.T {
			if op := t.Op(x); (op == term.Var || op == term.Select) && isInput(x) == inputs {
				return t.ConstBig(t.Width(x), e.Big(x))
			}
			return term.None
		}).Apply(cond)
	}
	var demands []term.T
	for range mostAvoidingRounds {
		answer, inputs, err := s.Satisfy(demands, nil, effort)
		if answer != solver.Sat {
			return false, err
		}
		answer, state, err := s.Satisfy([]term.T{fixing(true, inputs)}, nil, effort)
		if answer != solver.Sat {
			return answer == solver.Unsat, err
		}
		demands = append(demands, t.Not(fixing(false, state)))
	}
	return false, nil
}
