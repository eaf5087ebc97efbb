package engine

import (
	"cupel/internal/solver"
)

// pruning is how asking whether states are possible has paid at one place.
type pruning struct {
	met, asked, pruned uint32
	deepest            uint64 // the most iterations after which a state has been kept
}

// isWorthKeeping asks the solver about the running state only as often as that has been getting
// rid of some here. An impossible state that stays costs time, and mostly merges with a possible
// one soon after. It always asks about an iteration that is deeper than any before, so loops end.
func (m *machine) isWorthKeeping(s *state, iteration uint64) bool {
	const trials, rarity = 16, 16
	record := &s.call.code.instrs[s.pc].pruning
	if record.met++; iteration <= record.deepest && record.asked > trials+rarity*record.pruned+record.met/(4*rarity) {
		return true
	}
	if record.asked++; !m.isPossible(s, effortAt(iteration)) {
		record.pruned++
		return false
	}
	record.deepest = max(record.deepest, iteration)
	return true
}

// effortAt is the solver's budget for that question. It grows until a hard answer is found.
func effortAt(count uint64) int { return 1000 + 2000*int(min(count*count, 1<<20)) }

// isPossible reports whether any execution may be in the running state.
func (m *machine) isPossible(s *state, effort int) bool {
	answer, model, err := m.solver.Satisfy(m.facts.Path().Conjuncts(nil), s.hint, effort)
	if err != nil {
		m.solverFailed(err, m.whereabouts())
	}
	if answer == solver.Sat {
		s.witness, s.hint = model, model
	}
	return answer != solver.Unsat
}
