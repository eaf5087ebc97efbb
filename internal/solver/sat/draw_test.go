package sat

import (
	"slices"
	"testing"

	"cupel/internal/solver/bdd"
	"cupel/internal/solver/cadical"
	"cupel/internal/solver/circuit"
)

func TestDiagramsMeanWhatGatesDo(t *testing.T) {
	answers := map[bool]int{}
	for seed := range uint64(400) {
		g, p := start(t, 1)
		goals := slices.DeleteFunc(randomGoals(g, seed), circuit.Lit.IsConst)
		if len(goals) == 0 {
			continue
		}
		goals = goals[:1+int(seed)%len(goals)]
		assumed := goals[0]
		if len(goals) > 1 {
			assumed = newTestHunt(p, goals).commonAssumptions(goals)
		}
		diagrams := bdd.New(g, goals, assumed)
		for _, goal := range goals {
			ones, possible, decided := diagrams.Decide(t.Context(), goal, plenty)
			if !decided || possible != canHold(g, goal) || possible && !holds(g, goal, ones) {
				t.Fatalf("seed %d: %v gave %v, %v, %v", seed, goal, ones, possible, decided)
			}
			answers[possible]++
		}
	}
	if min(answers[true], answers[false]) < 100 {
		t.Errorf("the answers were lopsided: %v", answers)
	}
}

// A product's diagram is large under every order, so its work is put down and taken up many times.
func TestDiagramsGoOnWhereTheyStopped(t *testing.T) {
	g, _ := start(t, 1)
	a, b := g.Inputs(8), g.Inputs(8)
	wide := func(w circuit.Word) circuit.Word { return slices.Concat(w, circuit.ConstWord(0, 8)) }
	product := g.Mul(wide(a), wide(b))
	prime, composite := g.Equal(product, circuit.ConstWord(40009, 16)), g.Equal(product, circuit.ConstWord(199*211, 16))
	diagrams, pauses := bdd.New(g, []circuit.Lit{prime, composite}, circuit.True), 0
	for _, goal := range []circuit.Lit{prime, composite} {
		ones, possible, decided := diagrams.Decide(t.Context(), goal, 1)
		for allowance := 1000; !decided; allowance *= 2 {
			ones, possible, decided = diagrams.Decide(t.Context(), goal, allowance)
			pauses++
		}
		if possible != (goal == composite) || possible && !holds(g, goal, ones) {
			t.Errorf("%v gave %v, %v", goal, ones, possible)
		}
	}
	if pauses < 2 {
		t.Error("the work never paused")
	}
}

func TestPartnersMissNoGoal(t *testing.T) {
	for seed := range uint64(400) {
		g, p := start(t, 2)
		// One goal at most can hold, so that overlooking it cannot go unnoticed.
		goals, spared := randomGoals(g, seed), seed%2 == 0
		goals = slices.DeleteFunc(goals, func(goal circuit.Lit) bool {
			if !canHold(g, goal) {
				return false
			}
			defer func() { spared = true }()
			return spared
		})
		h := newTestHunt(p, goals)
		h.prune()
		h.finish(t.Context())
		possible := slices.ContainsFunc(goals, func(goal circuit.Lit) bool { return canHold(g, goal) })
		switch {
		case !possible && h.found == nil && len(h.open) == 0:
		case possible && h.found != nil && h.found.Status == cadical.Sat && holds(g, goals[h.found.Goal], h.found.Ones):
		default:
			t.Fatalf("seed %d: found %+v, with %d goals open", seed, h.found, len(h.open))
		}
		for _, goal := range goals {
			if p.refuted[goal] && canHold(g, goal) {
				t.Fatalf("seed %d: %v was refuted", seed, goal)
			}
		}
	}
}
