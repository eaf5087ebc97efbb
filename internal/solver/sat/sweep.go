package sat

import (
	"context"
	"math/bits"
	"slices"

	"cupel/internal/solver/cadical"
	"cupel/internal/solver/circuit"
)

// sweeper merges the gates of a cone that are one function. Simulation proposes pairs, and CaDiCaL
// confirms them from the inputs outwards, so that each proof has the earlier merges to stand on.
type sweeper struct {
	*fuzzer
	graph      *circuit.Graph
	instance   *instance
	signatures []uint64      // by place in the cone: a hash of its values, which is zero for a constant
	phases     []circuit.Lit // by place in the cone: its first value
	budget     int
	merged     int
}

type member struct {
	place int
	lit   circuit.Lit // rebuilt, and complemented if its first value was true
}

var (
	sweepRuns  = knob("SWEEPRUNS", 16)
	sweepLimit = knob("SWEEPLIMIT", 100)
)

// sweep returns literals equal to the fuzzer's goals, spending about budget conflicts.
func (p *Prover) sweep(ctx context.Context, f *fuzzer, goals []circuit.Lit, budget int) []circuit.Lit {
	s := &sweeper{fuzzer: f, graph: p.graph, instance: newInstance(p.graph, sweepOptions, &p.work), budget: budget}
	defer s.instance.clear()
	for range sweepRuns {
		f.run()
		s.sign()
	}
	classes, first := map[uint64][]member{0: {{-1, circuit.False}}}, slices.Clone(s.signatures)
	place := -1
	swept := p.graph.Rebuild(goals, func(old, rebuilt circuit.Lit) circuit.Lit {
		place++
		candidate, class := member{place, rebuilt ^ s.phases[place]}, classes[first[place]]
		if equal, ok := s.match(ctx, candidate, class); ok {
			rebuilt = equal ^ s.phases[place]
		} else {
			classes[first[place]] = append(class, candidate)
		}
		if rebuilt != old {
			p.equals[old] = rebuilt
		}
		return rebuilt
	})
	trace("sweep cone", len(f.cone), "->", len(p.graph.Cone(swept...)), "merged", s.merged, "left", s.budget, "of", budget)
	return swept
}

// sign adds the last run to the signatures.
func (s *sweeper) sign() {
	if s.phases == nil {
		s.signatures, s.phases = make([]uint64, len(s.cone)), make([]circuit.Lit, len(s.cone))
		for i := range s.cone {
			s.phases[i] = circuit.Lit(s.Output(s.goals + i)[0] & 1)
		}
	}
	for i, hash := range s.signatures {
		for _, word := range s.Output(s.goals + i) {
			hash = bits.RotateLeft64(hash*0x9e3779b97f4a7c15, 29) + (word ^ -uint64(s.phases[i]))
		}
		s.signatures[i] = hash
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
	if candidate.lit.IsConst() || slices.ContainsFunc(class, func(m member) bool { return m.lit == candidate.lit }) {
		return candidate.lit, true
	}
	for _, older := range class {
		if s.budget <= 0 || ctx.Err() != nil {
			break
		}
		if !s.alike(older, candidate) {
			continue
		}
		s.instance.plan(older.lit, candidate.lit)
		status := s.refute(ctx, candidate.lit, older.lit.Not())
		if status == cadical.Unsat {
			status = s.refute(ctx, candidate.lit.Not(), older.lit)
		}
		switch status {
		case cadical.Unsat:
			s.merged++
			return older.lit, true
		case cadical.Sat:
			s.runAround(s.instance.model())
			s.sign()
			s.budget -= s.cost()
		default:
			return circuit.False, false
		}
	}
	return circuit.False, false
}

func (s *sweeper) refute(ctx context.Context, a, b circuit.Lit) cadical.Status {
	if a == circuit.False || b == circuit.False {
		return cadical.Unsat
	}
	status, conflicts := s.instance.solve(ctx, sweepLimit, a, b)
	s.budget -= conflicts + 1
	if status == cadical.Unsat {
		s.instance.assert(a.Not(), b.Not())
	}
	return status
}
