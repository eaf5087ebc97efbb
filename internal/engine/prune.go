package engine

import (
	"slices"
	"time"

	"cupel/internal/solver"
	"cupel/internal/term"
)

// pruning is how asking whether states are possible has paid at one place.
type pruning struct {
	met, asked, pruned uint32
	deepest            uint64 // the most iterations after which a state has been possible
}

// quickEffort is the solver's budget, in conflicts, for a question that only saves work.
const quickEffort = 200

// chanceOf says whether any execution is in the running state, asking the solver only as often as
// that has been getting rid of states here. An impossible state that stays costs time, and mostly
// merges with a possible one soon after. It always asks about an iteration that is deeper than any
// before, so loops end.
func (m *machine) chanceOf(s *state, iteration uint64) solver.Answer {
	const trials, rarity = 16, 16
	if s.witness != nil {
		return solver.Sat
	}
	record := &s.call.code.instrs[s.pc].pruning
	if record.met++; iteration <= record.deepest && record.asked > trials+rarity*record.pruned+record.met/(4*rarity) {
		return solver.Unknown
	}
	record.asked++
	answer := m.ask(s)
	switch answer {
	case solver.Unsat:
		record.pruned++
	case solver.Sat:
		record.deepest = max(record.deepest, iteration)
	}
	return answer
}

// seemsImpossible asks about a state that is kept apart, while such questions have taken no longer
// than the rest of the search. Impossible states prolong the rest, and so bring the questions back.
func (m *machine) seemsImpossible(s *state) bool {
	const credit = 20 * time.Millisecond
	if s.witness != nil {
		return false
	}
	start := time.Now()
	if 2*m.weeding > start.Sub(m.started)+credit {
		return false
	}
	defer func() { m.weeding += time.Since(start) }()
	return m.chanceOf(s, 0) == solver.Unsat
}

// mayRepeat reports whether the running state should start another iteration or recursive call.
// One that the solver cannot quickly decide goes on while it is not much deeper than any known to
// be possible, or if it is not to be doubted.
func (m *machine) mayRepeat(s *state, iteration uint64, mayDoubt bool) bool {
	chance := m.chanceOf(s, iteration)
	if chance == solver.Unknown && m.proof != nil {
		return iteration <= s.call.code.instrs[s.pc].pruning.deepest || m.mayHold(always, iteration)
	}
	if deepest := s.call.code.instrs[s.pc].pruning.deepest; chance == solver.Unknown && mayDoubt && iteration > deepest+deepest/4 {
		if m.turn != nil {
			return m.findWitness(s)
		}
		m.putAside(s, iteration)
		return false
	}
	return chance != solver.Unsat
}

func (m *machine) ask(s *state) solver.Answer {
	m.observeInputs()
	answer, model, err := m.solver.Satisfy(m.facts.Path().Conjuncts(nil), s.hint, quickEffort)
	if err != nil {
		m.solverFailed(err, m.whereabouts())
	}
	if answer == solver.Sat {
		s.witness, s.hint = model, model
	}
	return answer
}

// doubt is a state that has been put aside at a loop's end, or at a recursive call.
type doubt struct {
	*state
	iteration uint64
}

// putAside is for a state that is probably impossible, which is hard to show. That is shown last,
// together with the obligations, and never if one of those turns out to be violated.
func (m *machine) putAside(s *state, iteration uint64) {
	m.pin(s)
	m.doubts = append(m.doubts, doubt{s, iteration})
}

// resolveDoubts returns the states put aside that turn out to be possible: some, if there are any.
func (m *machine) resolveDoubts() (possible []*state) {
	if len(m.doubts) == 0 {
		return nil
	}
	var goals []term.T
	if !m.options.AllFailures {
		goals = slices.Clone(m.violations)
	}
	violations := len(goals)
	for _, d := range m.doubts {
		goals = append(goals, d.path.Term())
	}
	m.tellSolving(len(goals))
	answer, index, model, err := m.solver.FindAny(goals, m.running.hint, 0)
	if err == nil && answer == solver.Unknown {
		err = errUndecided
	}
	switch {
	case err != nil && index < violations:
		m.solverFailed(err, m.deciding(index))
	case err != nil:
		m.resume(m.doubts[index-violations].state)
		m.solverFailed(err, m.whereabouts())
	case answer == solver.Unsat:
		m.doubts = nil
	case index < violations:
		m.accuse(m.plainest(model, goals[index]), m.sites[index])
	}
	m.doubts = slices.DeleteFunc(m.doubts, func(d doubt) bool {
		if !m.evaluator(model).Holds(d.path.Term()) {
			return false
		}
		// Doubling what is believed keeps the rest of the program from being run again too often.
		record := &d.call.code.instrs[d.pc].pruning
		record.deepest = max(record.deepest, 2*d.iteration)
		d.witness, d.hint, possible = model, model, append(possible, d.state)
		return true
	})
	return possible
}
