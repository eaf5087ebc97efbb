package solver

import (
	"slices"
	"time"

	"cupel/internal/term"
)

// FindAny decides whether any of the goals can hold, expecting that none can. It returns the index
// of one that the model satisfies or, once it has spent a non-zero effort, of one that it could
// not decide. What it has refuted stays refuted, and helps with later goals.
func (s *Solver) FindAny(goals []term.T, hint *term.Model, effort int) (Answer, int, *term.Model, error) {
	defer s.finishQuery(time.Now())
	hint, effort = orDefaults(hint, effort)
	var open []term.T
	for _, goal := range goals {
		if goal != term.False && !s.refuted[goal] {
			open = append(open, goal)
		}
	}
	if len(open) == 0 {
		return Unsat, 0, nil, s.ctx.Err()
	}
	answer, goal, m, err := s.findOpen(open, hint, effort)
	if answer == Unsat {
		for _, goal := range open {
			s.refuted[goal] = true
		}
		return Unsat, 0, nil, nil
	}
	if answer == Sat {
		return Sat, slices.IndexFunc(goals, s.eval.Holds), m, nil
	}
	return Unknown, slices.Index(goals, open[goal]), nil, err
}

func (s *Solver) findOpen(goals []term.T, hint *term.Model, effort int) (Answer, int, *term.Model, error) {
	if s.eval.Use(hint); s.ctx.Err() == nil && slices.ContainsFunc(goals, s.eval.Holds) && len(s.theoryLemmas(hint)) == 0 {
		return Sat, 0, hint.Clone(), nil
	}
	goals = slices.Clone(goals)
	if m := s.byAlgebra(goals); m != nil {
		return Sat, 0, m, nil
	}
	for s.ctx.Err() == nil {
		if err := s.dumpQuery(s.facts, goals); err != nil {
			return Unknown, 0, nil, err
		}
		answer, goal, err := s.backEnd.findAny(goals, s.facts, effort, s.inequalities(goals))
		if answer != Sat {
			return answer, goal, nil, err
		}
		claimed := append(slices.Clip(s.facts), goals[goal])
		// With the other goals' reads too, one round finds the lemmas that they would each need.
		all := slices.Concat(s.facts, goals)
		m, lemmas, err := s.readModel(hint, claimed, s.slicer.slice(all, all).leaves)
		if err != nil {
			return Unknown, goal, nil, err
		}
		if len(lemmas) == 0 {
			lemmas = s.theoryLemmas(m)
		}
		if len(lemmas) == 0 {
			return Sat, goal, m, nil
		}
		s.facts = append(s.facts, lemmas...)
	}
	return Unknown, 0, nil, s.ctx.Err()
}
