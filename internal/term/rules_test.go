package term_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"cupel/internal/term"
	"cupel/internal/term/termtest"
)

var widthSets = [][]uint32{{1, 2, 4}, {1, 3, 8}, {1, 8, 16, 32}, {1, 32, 64}, {1, 64, 128}, {4}, {1}, {8, 65}}

// sameMeaning builds the same random terms with rewriting on and off, and compares their values,
// their ranges and their definitions under random models.
func sameMeaning(t *testing.T, seed uint64, fired map[string]int) {
	widths := widthSets[seed%uint64(len(widthSets))]
	simple, plain := term.NewTable(), term.NewTable()
	plain.Plain = true
	g, h := termtest.New(simple, seed, widths...), termtest.New(plain, seed, widths...)
	var got, want []term.T
	for range 40 {
		got, want = append(got, g.Term(g.Width(), 3)), append(want, h.Term(h.Width(), 3))
	}
	random := rand.New(rand.NewPCG(seed, 2))
	for range 12 {
		m := g.Model(random)
		gotEval, wantEval := simple.NewEvaluator(m), plain.NewEvaluator(m)
		for i, x := range got {
			value := wantEval.Big(want[i])
			if gotEval.Big(x).Cmp(value) != 0 {
				t.Fatalf("seed %d: %s is %#x, but was rewritten to %s, which is %#x",
					seed, plain.Format(want[i], 3), value, simple.Format(x, 3), gotEval.Big(x))
			}
			if width := simple.Width(x); width <= 64 && !simple.Range(x).Contains(value.Uint64(), width) {
				t.Fatalf("seed %d: %s is %#x, outside %+v", seed, simple.Format(x, 3), value, simple.Range(x))
			}
			if d := simple.Define(x); d != term.None && gotEval.Big(d).Cmp(value) != 0 {
				t.Fatalf("seed %d: %s is %#x, but its definition is %#x", seed, simple.Format(x, 2), value, gotEval.Big(d))
			}
		}
	}
	for name, count := range simple.Fired() {
		fired[name] += count
	}
}

func TestEveryRewriteFiresAndKeepsTheMeaning(t *testing.T) {
	fired := map[string]int{}
	for seed := range uint64(4000) {
		sameMeaning(t, seed, fired)
	}
	for name, count := range fired {
		if count == 0 {
			t.Errorf("%s never fired", name)
		}
	}
}

func TestNarrowAndWideOperatorsAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.Uint32Range(1, 64).Draw(t, "width")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 50 {
			a, b := termtest.Value(random, width), termtest.Value(random, width)
			for op := term.Not; op < term.Ite; op++ {
				if op >= term.Extract && op <= term.Lookup || op == term.Concat {
					continue
				}
				narrow := new(big.Int).SetUint64(term.Apply(op, width, a.Uint64(), b.Uint64()))
				if wide := term.ApplyWide(op, width, a, b); wide.Cmp(narrow) != 0 {
					t.Fatalf("%v(%v, %v) is %v narrow and %v wide", op, a, b, narrow, wide)
				}
			}
		}
	})
}
