package blast_test

import (
	"math/rand/v2"
	"testing"

	"cupel/internal/solver/blast"
	"cupel/internal/solver/circuit"
	"cupel/internal/term"
)

func seededModels(count int) (models []*term.Model) {
	for seed := range uint64(count) {
		models = append(models, &term.Model{Seed: seed})
	}
	return models
}

// comparisonsOfMovedWords merges, packs and unpacks a few words, adding them too if sums is set.
func comparisonsOfMovedWords(seed uint64, sums bool) (*term.Table, []term.T) {
	t, random := term.NewTable(), rand.New(rand.NewPCG(seed, 0))
	t.Plain = seed%2 == 0
	conds := []term.T{t.Var(1), t.Var(1), t.Var(1)}
	words := []term.T{t.Var(4), t.Var(4), t.Var(4), t.SignExtend(t.Var(2), 4), t.Const(4, seed), t.Const(4, seed/3)}
	word := func() term.T { return words[random.IntN(len(words))] }
	var comparisons []term.T
	for range 30 {
		cond, a, b := conds[random.IntN(len(conds))], word(), word()
		next := []term.T{t.Ite(cond, a, b), t.Extract(t.Ite(cond, t.Concat(a, b), t.Concat(word(), a)), 4*random.Uint32N(2), 4)}
		if sums {
			narrow := t.Resize(t.Sub(t.Resize(a, 3), t.Resize(b, 3)), 4)
			wide := t.Resize(t.Add(t.SignExtend(a, 6), t.Resize(b, 6)), 4)
			next = append(next, t.Add(a, b), t.Sub(a, b), t.Sub(t.Add(word(), b), b), t.Mul(a, t.Const(4, 3)), narrow, wide)
		}
		words = append(words, next[random.IntN(len(next))])
		for op := term.Eq; op <= term.SLess; op++ {
			comparisons = append(comparisons, t.Binary(op, word(), word()))
		}
	}
	return t, comparisons
}

func TestComparisonsOfMovedWords(t *testing.T) {
	for seed := range uint64(200) {
		table, comparisons := comparisonsOfMovedWords(seed, seed%4 < 2)
		compare(t, table, comparisons, seededModels(40))
	}
}

func TestLemmasAlwaysHold(t *testing.T) {
	count := 0
	for seed := range uint64(30) {
		table, comparisons := comparisonsOfMovedWords(seed, false)
		g := circuit.New(t.Context())
		blaster, violated := blast.New(table, g), circuit.False
		for _, x := range comparisons {
			blaster.Bool(x)
		}
		for i := range g.Len() {
			for _, lemma := range g.Lemmas(circuit.Lit(2 * i)) {
				violated, count = g.Or(violated, g.Any(lemma[:]).Not()), count+1
			}
		}
		s := g.Compile(violated)
		for block := range 1 << max(0, len(s.Inputs)-circuit.PatternBits) {
			s.Enumerate(block)
			if s.Run(); s.Find(0, circuit.True) >= 0 {
				t.Fatalf("seed %d: a lemma is false", seed)
			}
		}
	}
	if count == 0 {
		t.Error("there were no lemmas")
	}
}

func readAt(t *term.Table, buffer []term.T, index term.T, bits uint32) term.T {
	if bits == 0 {
		return buffer[0]
	}
	half := len(buffer) / 2
	return t.Ite(t.Bit(index, bits-1), readAt(t, buffer[half:], index, bits-1), readAt(t, buffer[:half], index, bits-1))
}

func TestReadsOfOneBuffer(t *testing.T) {
	table := term.NewTable()
	var buffer []term.T
	for range 64 {
		buffer = append(buffer, table.Var(8))
	}
	a, b, c := table.Var(16), table.Var(16), table.Var(1)
	var reads []term.T
	for _, index := range []term.T{a, b, table.Ite(c, a, b), table.Add(a, b), table.Sub(table.Ite(c, table.Add(a, b), a), b)} {
		reads = append(reads, readAt(table, buffer, index, 6), readAt(table, buffer[1:33], index, 5))
	}
	compare(t, table, reads, seededModels(300))
}

func TestRearrangedRoundsAreOneLiteral(t *testing.T) {
	table := term.NewTable()
	table.Plain = true
	and, or, xor, add := table.And, table.Or, table.Xor, table.Add
	x := [3]term.T{table.Var(32), table.Var(32), table.Var(32)}
	y := x
	for range 20 {
		a, b, c, k := x[0], x[1], x[2], table.Var(32)
		x = [3]term.T{add(add(xor(and(a, b), and(table.Not(a), c)), k), xor(xor(and(a, b), and(a, c)), and(b, c))), a, b}
		a, b, c = y[0], y[1], y[2]
		y = [3]term.T{add(add(or(and(a, b), and(c, or(a, b))), xor(c, and(a, xor(b, c)))), k), a, b}
	}
	if blast.New(table, circuit.New(t.Context())).Bool(table.Eq(x[0], y[0])) != circuit.True {
		t.Error("the two hashes are different literals")
	}
}
