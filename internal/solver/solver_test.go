package solver

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"cupel/internal/term"
	"cupel/internal/term/termtest"
)

func start(tb testing.TB, table *term.Table, o Options) *Solver {
	tb.Helper()
	s, err := New(tb.Context(), table, o)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(s.Close)
	return s
}

// eachBackEnd runs a test on CaDiCaL and on every SMT solver that is installed.
func eachBackEnd(t *testing.T, test func(t *testing.T, name string)) {
	for _, name := range Names() {
		t.Run(name, func(t *testing.T) {
			if err := Available(name); err != nil {
				t.Skip(err)
			}
			test(t, name)
		})
	}
}

func satisfy(tb testing.TB, s *Solver, hint *term.Model, conjuncts ...term.T) (Answer, *term.Model) {
	tb.Helper()
	answer, m, err := s.Satisfy(conjuncts, hint, 0)
	if err != nil {
		tb.Fatal(err)
	}
	if answer == Sat {
		eval := s.table.NewEvaluator(m)
		if m == hint || slices.ContainsFunc(conjuncts, func(x term.T) bool { return !eval.Holds(x) }) {
			tb.Fatal("the model is the hint, or fails a conjunct")
		}
	}
	return answer, m
}

func findAny(tb testing.TB, s *Solver, goals ...term.T) (Answer, int) {
	tb.Helper()
	answer, goal, m, err := s.FindAny(goals, nil, 0)
	if err != nil {
		tb.Fatal(err)
	}
	if answer == Sat && !s.table.NewEvaluator(m).Holds(goals[goal]) {
		tb.Fatal("the model fails its goal")
	}
	return answer, goal
}

// smallWorld is random Booleans over so few bits that every model can be listed.
type smallWorld struct {
	table  *term.Table
	atoms  []term.T
	truths []*big.Int // by atom, a bit for each model
}

func newSmallWorld(seed uint64) smallWorld {
	const width, elementWidth = 3, 1
	random := rand.New(rand.NewPCG(seed, 0))
	t := term.NewTable()
	t.Plain = seed%3 == 0
	array, vars := t.NewArray(), []term.T{t.Var(width), t.Var(width), t.AddressVar(width, 2, 5, 3)}
	words := slices.Clone(vars)
	word := func() term.T { return words[random.IntN(len(words))] }
	w := smallWorld{table: t}
	for range 24 {
		atom := t.Binary(term.Eq+term.Op(random.IntN(4)), word(), word())
		w.atoms = append(w.atoms, atom, t.Not(atom))
		words = append(words, [...]term.T{
			t.Binary(term.And+term.Op(random.IntN(13)), word(), word()),
			t.Ite(atom, word(), word()),
			t.Const(width, random.Uint64()),
			t.Resize(t.Select(array, t.Resize(word(), 1), elementWidth), width),
		}[random.IntN(4)])
	}
	for range w.atoms {
		w.truths = append(w.truths, new(big.Int))
	}
	m := &term.Model{}
	eval := t.NewEvaluator(m)
	for bits := range uint64(1 << 10) {
		m.Set(0, bits&7)
		m.Set(1, bits>>3&7)
		m.Set(2, 2+bits>>6&3)
		m.SetElement(array, 0, bits>>8&1)
		m.SetElement(array, 1, bits>>9)
		for i, atom := range w.atoms {
			w.truths[i].SetBit(w.truths[i], int(bits), uint(eval.Uint(atom)))
		}
	}
	return w
}

// draw returns a conjunction and whether it can hold.
func (w smallWorld) draw(random *rand.Rand, count int) (conjuncts []term.T, want Answer) {
	models := big.NewInt(-1)
	for range count {
		i := random.IntN(len(w.atoms))
		conjuncts = append(conjuncts, w.atoms[i])
		models.And(models, w.truths[i])
	}
	if models.Sign() == 0 {
		return conjuncts, Unsat
	}
	return conjuncts, Sat
}

func seedsFor(name string, builtInSeeds uint64) uint64 {
	if name == builtIn {
		return builtInSeeds
	}
	return builtInSeeds / 25
}

func TestSatisfyAgreesWithEnumeration(t *testing.T) {
	eachBackEnd(t, func(t *testing.T, name string) {
		var total Stats
		for seed := range seedsFor(name, 150) {
			w, random := newSmallWorld(seed), rand.New(rand.NewPCG(seed, 1))
			s, hint := start(t, w.table, Options{Name: name}), &term.Model{Seed: seed}
			for range 100 {
				conjuncts, want := w.draw(random, 1+random.IntN(4))
				got, m := satisfy(t, s, hint, conjuncts...)
				if got != want {
					t.Fatalf("seed %d: %v is %v, not %v", seed, conjuncts, want, got)
				}
				if got == Sat {
					hint = m
				}
			}
			stats := s.Stats()
			total.Remembered += stats.Remembered
			total.Searched += stats.Searched
			total.SATCalls += stats.SATCalls
			total.Lemmas += stats.Lemmas
		}
		if total.Remembered == 0 || total.Searched == 0 || total.SATCalls == 0 || name == builtIn && total.Lemmas == 0 {
			t.Errorf("some way of answering was never used: %+v", total)
		}
	})
}

func TestFindAnyAgreesWithEnumeration(t *testing.T) {
	eachBackEnd(t, func(t *testing.T, name string) {
		for seed := range seedsFor(name, 150) {
			w, random := newSmallWorld(seed), rand.New(rand.NewPCG(seed, 2))
			s := start(t, w.table, Options{Name: name, Cores: int(seed % 3)})
			var goals []term.T
			for range 30 {
				conjuncts, want := w.draw(random, 2+random.IntN(4))
				goal := term.True
				for _, x := range conjuncts {
					goal = w.table.And(goal, x)
				}
				at := random.IntN(len(goals) + 1)
				asked := slices.Insert(slices.Clone(goals), at, goal)
				if got, index := findAny(t, s, asked...); got != want || got == Sat && index != at {
					t.Fatalf("seed %d: goal %d is %v, but got %v at %d", seed, at, want, got, index)
				}
				if want == Unsat {
					goals = asked
				}
			}
		}
	})
}

// Pinning every variable leaves each term one value, which the solver must find and prove.
func TestRandomTermsHaveTheEvaluatorsValue(t *testing.T) {
	widthSets := [][]uint32{{1, 2, 4}, {1, 3, 8}, {1, 8, 16}, {5, 65}}
	eachBackEnd(t, func(t *testing.T, name string) {
		for seed := range seedsFor(name, 200) {
			table := term.NewTable()
			table.Plain = seed%3 == 0
			g := termtest.New(table, seed, widthSets[seed%4]...)
			var xs []term.T
			for range 10 {
				xs = append(xs, g.Term(g.Width(), 3))
			}
			s, eval := start(t, table, Options{Name: name}), table.NewEvaluator(g.Model(rand.New(rand.NewPCG(seed, 3))))
			pin := func(x term.T) term.T { return table.Eq(x, table.ConstBig(table.Width(x), eval.Big(x))) }
			var pins []term.T
			for i := range table.Len() {
				if x := term.T(2 * i); table.Op(x) == term.Var || table.Op(x) == term.Select {
					pins = append(pins, pin(x))
				}
			}
			for _, x := range xs {
				right, _ := satisfy(t, s, nil, append(pins, pin(x))...)
				wrong, _ := satisfy(t, s, nil, append(pins, table.Not(pin(x)))...)
				if right != Sat || wrong != Unsat {
					t.Fatalf("seed %d: %s: its value is %v, and another is %v", seed, table.Format(x, 3), right, wrong)
				}
			}
		}
	})
}
