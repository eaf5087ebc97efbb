package solver

import (
	"slices"
	"time"

	"cupel/internal/term"
)

// Satisfy decides a conjunction, such as a path condition with its oldest part first. The hint,
// which may be nil, should satisfy most of it. The model returned is new, and agrees with the hint
// wherever the conjuncts that the hint fails have no influence. Each search gives up after effort
// conflicts, unless that is zero.
func (s *Solver) Satisfy(conjuncts []term.T, hint *term.Model, effort int) (Answer, *term.Model, error) {
	defer s.finishQuery(time.Now())
	hint, effort = orDefaults(hint, effort)
	conjuncts = slices.Clip(conjuncts)
	for m := hint; s.ctx.Err() == nil; {
		var lemmas []term.T
		if failed := s.failing(conjuncts, m); len(failed) > 0 {
			answer, repaired, congruence, err := s.repair(conjuncts, failed, m, effort)
			if answer != Sat {
				return answer, nil, err
			}
			m, lemmas = repaired, congruence
		}
		if len(lemmas) == 0 {
			lemmas = s.theoryLemmas(m)
		}
		if len(lemmas) == 0 && len(s.failing(conjuncts, m)) == 0 {
			if m == hint {
				m = hint.Clone()
			}
			return Sat, m, nil
		}
		conjuncts = append(conjuncts, lemmas...)
	}
	return Unknown, nil, s.ctx.Err()
}

// repair changes a copy of m so that the failed conjuncts hold too, or else so that it violates the
// lemmas returned.
func (s *Solver) repair(conjuncts, failed []term.T, m *term.Model, effort int) (Answer, *term.Model, []term.T, error) {
	if slices.Contains(failed, term.False) || s.memory.refutes(conjuncts, failed) {
		s.stats.Remembered++
		return Unsat, nil, nil, nil
	}
	part := s.slicer.slice(conjuncts, failed)
	if bindings, ok := s.memory.model(part.conjuncts); ok {
		if recalled := s.bind(m, bindings); len(s.failing(part.conjuncts, recalled)) == 0 {
			s.stats.Remembered++
			return Sat, recalled, nil, nil
		}
	}
	if found := s.search.run(s.ctx, s.eval, m, part); found != nil {
		s.stats.Searched++
		return Sat, found, nil, nil
	}
	if err := s.dumpQuery(part.conjuncts, nil); err != nil {
		return Unknown, nil, nil, err
	}
	answer, core, err := s.backEnd.satisfy(part.conjuncts, effort)
	if answer == Unsat {
		s.memory.addCore(core, failed)
	}
	if answer != Sat {
		return answer, nil, nil, err
	}
	m, lemmas, err := s.readModel(m, part.conjuncts, part.leaves)
	if err != nil {
		return Unknown, nil, nil, err
	}
	if len(lemmas) == 0 {
		s.memory.addModel(part.conjuncts, s.bindings(part.leaves))
	}
	return Sat, m, lemmas, nil
}
