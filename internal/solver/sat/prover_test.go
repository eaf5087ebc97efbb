package sat

import (
	"math/rand/v2"
	"slices"
	"testing"

	"cupel/internal/solver/cadical"
	"cupel/internal/solver/circuit"
)

const plenty = 1 << 30

func start(t *testing.T, cores int) (*circuit.Graph, *Prover) {
	g := circuit.New(t.Context())
	p := New(g, cores)
	t.Cleanup(p.Close)
	return g, p
}

func holds(g *circuit.Graph, x circuit.Lit, ones []circuit.Lit) bool {
	s := g.Compile(x)
	s.Assign(0, ones)
	s.Run()
	return s.Find(0, circuit.True) == 0
}

// canHold decides a cone of at most PatternBits inputs.
func canHold(g *circuit.Graph, x circuit.Lit) bool {
	s := g.Compile(x)
	s.Enumerate(0)
	s.Run()
	return s.Find(0, circuit.True) >= 0
}

// randomGoals draws conjunctions that share their first conjunct, and of which many cannot hold.
func randomGoals(g *circuit.Graph, seed uint64) (goals []circuit.Lit) {
	random, lits := rand.New(rand.NewPCG(seed, 0)), g.Inputs(4+int(seed%6))
	pick := func() circuit.Lit { return lits[random.IntN(len(lits))] ^ circuit.Lit(random.IntN(2)) }
	for range 120 {
		lits = append(lits, g.Build(circuit.Gate{In: [3]circuit.Lit{pick(), pick(), pick()}, Kind: circuit.And + circuit.Kind(random.IntN(4))}))
	}
	assumed := pick()
	for range 20 {
		goals = append(goals, g.And(assumed, g.All([]circuit.Lit{pick(), pick(), pick(), pick()})))
	}
	return goals
}

func TestClausesMeanWhatGatesDo(t *testing.T) {
	for seed := range uint64(300) {
		g, p := start(t, 1)
		for _, goal := range randomGoals(g, seed) {
			for _, conjuncts := range [][]circuit.Lit{g.Conjuncts(goal), {goal.Not()}} {
				r := p.Satisfy(t.Context(), conjuncts, plenty)
				if r.Status == cadical.Sat && holds(g, g.All(conjuncts), r.Ones) {
					continue
				}
				core := circuit.True
				for i, needed := range r.Needed {
					if needed {
						core = g.And(core, conjuncts[i])
					}
				}
				if r.Status != cadical.Unsat || canHold(g, core) {
					t.Fatalf("seed %d: %v gave %+v", seed, conjuncts, r)
				}
			}
		}
	}
}

func newTestHunt(p *Prover, goals []circuit.Lit) *hunt {
	h := p.newHunt(goals, circuit.True, plenty)
	h.prepare()
	return h
}

func TestSweepingKeepsEachGoalsMeaning(t *testing.T) {
	changed := 0
	for seed := range uint64(200) {
		g, p := start(t, 1)
		h := newTestHunt(p, randomGoals(g, seed))
		goals := slices.Clone(h.open)
		h.sweep(t.Context(), 2+int(seed))
		h.sweep(t.Context(), plenty)
		for _, goal := range goals {
			if canHold(g, g.Xor(goal.asked, goal.lit)) {
				t.Fatalf("seed %d: goal %d changed its meaning", seed, goal.index)
			}
			changed += int(circuit.Bool(goal.asked != goal.lit))
		}
	}
	if changed == 0 {
		t.Error("nothing was swept")
	}
}

func TestEnumerationNeverGuesses(t *testing.T) {
	for seed := range uint64(100) {
		g, p := start(t, 1)
		h := newTestHunt(p, randomGoals(g, seed))
		for _, goal := range h.open {
			h.found = nil
			if goal.lit != circuit.True && !h.enumerate(t.Context(), goal) {
				t.Fatalf("seed %d: goal %d was not decided", seed, goal.index)
			}
			if h.isRefuted(goal) == canHold(g, goal.asked) || h.found != nil && !holds(g, goal.asked, h.found.Ones) {
				t.Fatalf("seed %d: goal %d was decided wrongly", seed, goal.index)
			}
		}
	}
}

// The words have 32 bits, and only assumptions make them narrow.
func TestNarrowArithmeticIsEnumerated(t *testing.T) {
	g, p := start(t, 1)
	a, b, limit := g.Inputs(32), g.Inputs(32), circuit.ConstWord(1<<10, 32)
	narrow := g.And(g.Less(a, limit, false), g.Less(b, limit, false))
	unrelated := g.Less(g.Inputs(64), g.Inputs(64), false)
	goal := g.All([]circuit.Lit{narrow, unrelated, g.Equal(g.Mul(a, b), g.Mul(b, a)).Not()})
	if r := p.FindAny(t.Context(), []circuit.Lit{goal}, circuit.True, 50_000); r.Status != cadical.Unsat || p.Work().Enumerated != 1 {
		t.Errorf("got %+v after %+v", r, p.Work())
	}
}

// Each round takes a minimum in one of two ways, which no hashing sees to be the same.
func TestChainsOfEquivalencesAreSwept(t *testing.T) {
	g, p := start(t, 1)
	choose := func(cond circuit.Lit, a, b circuit.Word) (w circuit.Word) {
		for i := range a {
			w = append(w, g.Ite(cond, a[i], b[i]))
		}
		return w
	}
	x := g.Inputs(12)
	y := x
	for range 4 {
		k := g.Inputs(12)
		x, y = g.Mul(x, choose(g.Less(x, k, false), x, k)), g.Mul(y, choose(g.Less(k, y, false), k, y))
	}
	if r := p.FindAny(t.Context(), []circuit.Lit{g.Equal(x, y).Not()}, circuit.True, 200_000); r.Status != cadical.Unsat || p.Work().Merged == 0 {
		t.Errorf("got %+v after %+v", r, p.Work())
	}
}

func TestFuzzingClimbsThroughAssumptions(t *testing.T) {
	g, p := start(t, 1)
	goal := circuit.True
	for range 8 {
		goal = g.And(goal, g.Equal(g.Inputs(32), circuit.ConstWord(2, 32)))
	}
	f := newFuzzer(g, []circuit.Lit{circuit.False, goal}, p.models)
	for range 200 {
		if index, pattern := f.run(); index >= 0 {
			if index != 1 || !holds(g, goal, f.Ones(pattern)) {
				t.Error("the pattern is no model")
			}
			return
		}
	}
	t.Error("no model was found")
}

func TestRacingAgreesOnHardGoals(t *testing.T) {
	const prime, composite = 33554393, 20011 * 30011
	for _, cores := range []int{1, 2} {
		g, p := start(t, cores)
		factor := func() circuit.Word { return append(g.Inputs(15), circuit.ConstWord(0, 15)...) }
		product := g.Mul(factor(), factor())
		goals := []circuit.Lit{g.Equal(product, circuit.ConstWord(prime, 30)), g.Equal(product, circuit.ConstWord(composite, 30))}
		if r := p.FindAny(t.Context(), goals, circuit.True, plenty); r.Status != cadical.Sat || r.Goal != 1 || !holds(g, goals[1], r.Ones) {
			t.Errorf("%d cores: a composite gave %+v", cores, r)
		}
		if r := p.FindAny(t.Context(), goals[:1], circuit.True, plenty); r.Status != cadical.Unsat {
			t.Errorf("%d cores: a prime gave %+v", cores, r)
		}
	}
}
