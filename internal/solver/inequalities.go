package solver

import (
	"slices"

	"cupel/internal/solver/algebra"
	"cupel/internal/solver/sat"
	"cupel/internal/term"
)

// workPerConflict is how many monomials linear reasoning gets for each conflict that the back end
// has had. It makes about a third of the time.
const workPerConflict = 100

// inequalities returns the turn that linear reasoning takes beside the back end, or nil. Sums of wide
// words are hard for the one, and many small decisions for the other.
func (s *Solver) inequalities(goals []term.T) sat.Interlude {
	if s.algebra == nil || !slices.ContainsFunc(goals, s.algebra.HasWideSums) {
		return nil
	}
	return func(stuck, conflicts int) []int {
		return s.byInequalities(goals, stuck, min(conflicts, 1<<24)*workPerConflict)
	}
}

// linearAttempt is how far linear reasoning has got with a goal.
type linearAttempt struct {
	problem *algebra.Linear
	clauses []term.T
	facts   int // how many it was told
	stuck   bool
}

// byInequalities tries the goals from the one that the back end is stuck on, until one resists, and
// puts False in place of those that it refutes.
func (s *Solver) byInequalities(goals []term.T, stuck, budget int) (refuted []int) {
	for i := stuck; i < len(goals) && budget > 0; i++ {
		if goals[i] == term.False {
			continue
		}
		a := s.linear[goals[i]]
		if a == nil || a.facts != len(s.facts) {
			told := goals[i]
			for _, fact := range s.facts {
				told = s.table.And(told, fact)
			}
			a = &linearAttempt{problem: algebra.NewLinear(s.table, told), facts: len(s.facts)}
			a.clauses, budget, s.linear[goals[i]] = []term.T{a.problem.Skeleton}, budget-a.problem.Work(), a
		} else if a.stuck {
			continue
		}
		before := a.problem.Work()
		if !s.refuteLinear(a, before+budget) {
			break
		}
		delete(s.linear, goals[i])
		goals[i], budget = term.False, budget-(a.problem.Work()-before)
		refuted = append(refuted, i)
	}
	s.stats.Linear += len(refuted)
	return refuted
}

func (s *Solver) refuteLinear(a *linearAttempt, budget int) bool {
	const effort = 1000
	skeleton, err := New(s.ctx, s.table, Options{})
	if err != nil {
		return false
	}
	defer skeleton.Close()
	for model := (*term.Model)(nil); a.problem.Work() < budget; budget -= len(a.clauses) {
		var answer Answer
		if answer, model, _ = skeleton.Satisfy(a.clauses, model, effort); answer != Sat {
			a.stuck = true
			return answer == Unsat
		}
		s.eval.Use(model)
		clause := a.problem.Refute(s.eval, budget)
		if clause == term.None {
			a.stuck = a.problem.Work() < budget
			return false
		}
		a.clauses = append(a.clauses, clause)
	}
	return false
}
