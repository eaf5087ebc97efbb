package solver

import (
	"slices"

	"cupel/internal/solver/algebra"
	"cupel/internal/term"
)

// guesses is how many models are tried on arithmetic that the algebra could not prove. Two
// different polynomials differ nearly everywhere, and a solver can take hours to find where.
const guesses = 24

// byAlgebra simplifies goals in place, and returns a model of one if it can guess one.
func (s *Solver) byAlgebra(goals []term.T) *term.Model {
	if s.algebra == nil {
		return nil
	}
	var hard []term.T
	for i, goal := range goals {
		if _, done := s.simplified[goal]; !done && s.algebra.IsHard(goal) && s.ctx.Err() == nil {
			if s.simplified[goal] = s.withProductFacts(s.algebra.Simplify(goal)); s.algebra.IsHard(s.simplified[goal]) {
				hard = append(hard, s.simplified[goal])
			}
		}
		if simpler, ok := s.simplified[goal]; ok {
			goals[i] = simpler
		}
	}
	for seed := uint64(0); seed < guesses && len(hard) > 0 && s.ctx.Err() == nil; seed++ {
		m := algebra.Guess(s.table, hard[len(hard)-1], seed)
		if s.eval.Use(m); slices.ContainsFunc(hard, s.eval.Holds) && len(s.theoryLemmas(m)) == 0 {
			return m
		}
	}
	return nil
}
