package path_test

import (
	"math/rand/v2"
	"testing"

	"cupel/internal/path"
	"cupel/internal/term"
	"cupel/internal/term/termtest"
)

// Each model steers its own path through random conditions. Whatever the facts then say, before
// and after joining the paths, must be true of that model.
func TestFactsHoldInEveryModelOfThePath(t *testing.T) {
	decided := 0
	for seed := range uint64(3000) {
		table, random := term.NewTable(), rand.New(rand.NewPCG(seed, 0))
		g := termtest.New(table, seed, [][]uint32{{1, 3, 4}, {1, 8, 32}, {1, 64}}[seed%3]...)
		var conds, words []term.T
		for range 12 {
			conds, words = append(conds, g.Term(1, 2)), append(words, g.Term(g.Width(), 2))
		}
		holdIn := func(f *path.Facts, e *term.Evaluator) {
			if !e.Holds(f.Path().Term()) {
				t.Fatalf("seed %d: the model is not on its own path", seed)
			}
			for _, x := range append(words, conds...) {
				value, simple := e.Uint(x), f.Simplify(x)
				if !f.Range(x).Contains(value, table.Width(x)) || e.Uint(simple) != value {
					t.Fatalf("seed %d: %s is %d, but got %+v and %s", seed, table.Format(x, 3), value, f.Range(x), table.Format(simple, 3))
				}
				if simple != x {
					decided++
				}
			}
		}
		root := path.Root()
		var sides [2]*path.Facts
		var models [2]*term.Evaluator
		for i := range sides {
			sides[i], models[i] = path.NewFacts(table, root), table.NewEvaluator(g.Model(random))
			for _, cond := range conds[:8] {
				if !models[i].Holds(cond) {
					cond = table.Not(cond)
				}
				if !sides[i].Assume(cond) {
					t.Fatalf("seed %d: %s was refuted, but holds", seed, table.Format(cond, 3))
				}
			}
			holdIn(sides[i], models[i])
		}
		if models[0].Holds(sides[1].Path().Term()) {
			continue
		}
		j := path.NewJoin(sides[0], sides[1])
		if !models[0].Holds(j.Selector) || models[1].Holds(j.Selector) {
			t.Fatalf("seed %d: the selector does not tell the paths apart", seed)
		}
		a, b := words[0], table.Resize(words[1], table.Width(words[0]))
		words = append(words, table.Ite(j.Selector, a, b))
		j.Keep(words[len(words)-1], a, b)
		sides[1].MoveTo(j.Finish())
		holdIn(sides[0], models[0])
		holdIn(sides[1], models[1])
	}
	if decided == 0 {
		t.Error("the facts never simplified anything")
	}
}
