package solver

import (
	"cupel/internal/solver/algebra"
	"cupel/internal/term"
)

// workPerConflict is how many monomials linear reasoning gets for each conflict that the back end
// has had. It makes about a quarter of the time.
const workPerConflict = 60

// findInTurns lets the back end and linear reasoning take turns, each longer than the last. Sums
// of wide words are hard for the one, and many small decisions for the other.
func (s *Solver) findInTurns(goals []term.T, effort int) (Answer, int, error) {
	const firstTurn, growth = 1000, 16
	for turn := firstTurn; ; turn = min(turn, unlimited/growth) * growth {
		answer, goal, err := s.backEnd.findAny(goals, s.facts, min(turn, effort))
		if effort -= turn; answer != Unknown || err != nil || effort <= 0 {
			return answer, goal, err
		}
		s.byInequalities(goals, goal, min(turn, 1<<24)*workPerConflict)
	}
}

// byInequalities tries the goals from the one that the back end is stuck on, until one resists, and
// puts False in place of those that it refutes.
func (s *Solver) byInequalities(goals []term.T, stuck, budget int) {
	for i := stuck; i < len(goals) && budget > 0; i++ {
		if goals[i] == term.False || s.notLinear[goals[i]] {
			continue
		}
		problem := algebra.NewLinear(s.table, goals[i])
		answer := s.refuteLinear(problem, budget)
		if budget -= problem.Work(); answer != Unsat {
			s.notLinear[goals[i]] = answer == Sat
			return
		}
		s.stats.Linear++
		goals[i] = term.False
	}
}

// refuteLinear returns Sat if more work would not refute the problem.
func (s *Solver) refuteLinear(problem *algebra.Linear, budget int) Answer {
	const effort = 1000
	skeleton, err := New(s.ctx, s.table, Options{})
	if err != nil {
		return Unknown
	}
	defer skeleton.Close()
	clauses, model := []term.T{problem.Skeleton}, (*term.Model)(nil)
	for problem.Work() < budget {
		var answer Answer
		if answer, model, _ = skeleton.Satisfy(clauses, model, effort); answer != Sat {
			return answer
		}
		s.eval.Use(model)
		clause := problem.Refute(s.eval, budget)
		if clause == term.None && problem.Work() < budget {
			return Sat
		}
		clauses, budget = append(clauses, clause), budget-len(clauses)
	}
	return Unknown
}
