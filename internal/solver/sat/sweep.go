package sat

import (
	"context"
	"math/bits"
	"slices"

	"cupel/internal/solver/cadical"
	"cupel/internal/solver/circuit"
)

// sweeper merges the gates of a cone that are one function wherever the goals' common assumptions
// hold. Simulation proposes pairs, and CaDiCaL confirms them from the inputs outwards, so that each
// proof has the earlier merges to stand on.
type sweeper struct {
	*fuzzer // whose first goal is the assumptions
	*sweepMemory
	instance   *instance
	signatures []uint64      // by place in the cone: a hash of its values, which is zero for a constant
	phases     []circuit.Lit // by place in the cone: its first value
	budget     int
	limit      int // for one proof
}

// sweepMemory is what one sweep leaves for the next.
type sweepMemory struct {
	assumed         circuit.Lit
	counterexamples [][]circuit.Lit
}

type member struct {
	place int
	lit   circuit.Lit // rebuilt, and complemented if its first value was true
}

// sweep simplifies the open goals, spending about budget conflicts.
func (h *hunt) sweep(ctx context.Context, budget int) {
	h.prune()
	g, memory := h.graph, &h.sweeper
	roots := slices.Concat([]circuit.Lit{memory.assumed}, h.literals(), h.lemmas)
	if memory.assumed == circuit.False {
		roots[0] = h.commonAssumptions(roots[1:])
		memory.assumed = roots[0]
	}
	s := &sweeper{
		fuzzer: newFuzzer(g, roots, h.models), sweepMemory: memory,
		instance: newInstance(g, sweepOptions, &h.work), budget: budget, limit: budget / 2,
	}
	defer s.instance.clear()
	s.instance.plan(memory.assumed)
	s.instance.assert(memory.assumed)
	swept := s.rebuild(ctx, roots)[1:]
	for i := range swept {
		swept[i] = g.And(memory.assumed, swept[i])
	}
	size := len(g.Cone(swept...))
	// Starting again loses the learnt clauses, so it must be worth it.
	if 10*size > 9*len(s.cone) {
		return
	}
	for i, g := range h.open {
		g.lit, g.planned, g.enumeration = swept[i], false, nil
	}
	h.lemmas = swept[len(h.open):]
	h.prune()
	h.main.clear()
	h.prepare()
}

// commonAssumptions returns the conjuncts that all of several goals have, or none if there are too
// many to compare.
func (h *hunt) commonAssumptions(goals []circuit.Lit) circuit.Lit {
	budget := 1 << 18
	if len(goals) < 2 {
		return circuit.True
	}
	common := h.graph.Conjuncts(goals[0])
	for _, x := range goals[1:] {
		own := h.graph.Conjuncts(x)
		if budget -= len(own); budget < 0 || len(common) == 0 {
			return circuit.True
		}
		common = slices.DeleteFunc(common, func(y circuit.Lit) bool {
			_, found := slices.BinarySearch(own, y)
			return !found
		})
	}
	return h.graph.All(common)
}

func (s *sweeper) rebuild(ctx context.Context, roots []circuit.Lit) []circuit.Lit {
	s.signatures = make([]uint64, len(s.cone))
	const runs = 16
	for range runs {
		s.run()
		s.sign()
	}
	if s.phases == nil && s.differ(ctx, circuit.True, circuit.False) != cadical.Sat {
		return roots
	}
	for batch := range slices.Chunk(s.counterexamples, circuit.Patterns) {
		for pattern, ones := range batch {
			s.Assign(pattern, ones)
		}
		s.Run()
		s.sign()
	}
	classes, first := map[uint64][]member{0: {{-1, circuit.False}}}, slices.Clone(s.signatures)
	place := -1
	return s.graph.Rebuild(roots, func(_, rebuilt circuit.Lit) circuit.Lit {
		place++
		candidate, class := member{place, rebuilt ^ s.phases[place]}, classes[first[place]]
		if equal, ok := s.match(ctx, candidate, class); ok {
			return equal ^ s.phases[place]
		}
		classes[first[place]] = append(class, candidate)
		return rebuilt
	})
}

// sign adds to the signatures the patterns of the last run that meet the assumptions.
func (s *sweeper) sign() {
	pattern, care := s.Find(0, circuit.True), s.Output(0)
	if pattern < 0 {
		return
	}
	if s.phases == nil {
		s.phases = make([]circuit.Lit, len(s.cone))
		for i := range s.cone {
			s.phases[i] = circuit.Lit(s.Lane(len(s.goals)+i, pattern/64) >> (pattern % 64) & 1)
		}
	}
	for i, hash := range s.signatures {
		const odd = 0x9e3779b97f4a7c15
		sum, flip := uint64(0), -uint64(s.phases[i])
		for lane := range care {
			high, low := bits.Mul64((s.Lane(len(s.goals)+i, lane)^flip)&care[lane], odd*uint64(2*lane+1))
			sum += high ^ low
		}
		s.signatures[i] = bits.RotateLeft64(hash*odd, 29) + sum
	}
}

func (s *sweeper) alike(a, b member) bool {
	if a.place < 0 {
		return s.signatures[b.place] == 0
	}
	return s.signatures[a.place] == s.signatures[b.place]
}

// match looks for an older member of a class that is provably the same as the candidate.
func (s *sweeper) match(ctx context.Context, candidate member, class []member) (circuit.Lit, bool) {
	if candidate.lit.IsConst() {
		return candidate.lit, true
	}
	for _, older := range class {
		if older.lit == candidate.lit {
			return older.lit, true
		}
		if s.budget <= 0 || ctx.Err() != nil {
			break
		}
		if !s.alike(older, candidate) {
			continue
		}
		switch s.differ(ctx, candidate.lit, older.lit) {
		case cadical.Unsat:
			s.instance.work.Merged++
			return older.lit, true
		case cadical.Unknown:
			return circuit.False, false
		}
	}
	return circuit.False, false
}

// differ asks whether a and b can. If so, it refines the signatures with the counterexample.
func (s *sweeper) differ(ctx context.Context, a, b circuit.Lit) cadical.Status {
	s.instance.plan(a, b)
	for _, pair := range [2][2]circuit.Lit{{a, b.Not()}, {a.Not(), b}} {
		if pair[0] == circuit.False || pair[1] == circuit.False {
			continue
		}
		status, conflicts := s.instance.solve(ctx, s.limit, pair[:]...)
		s.budget -= conflicts
		if status == cadical.Sat {
			ones := s.instance.model()
			s.counterexamples = append(s.counterexamples, ones)
			s.runAround(ones)
			s.sign()
			s.budget -= 2 * s.cost()
		}
		if status != cadical.Unsat {
			return status
		}
		s.instance.assert(pair[0].Not(), pair[1].Not())
	}
	return cadical.Unsat
}
