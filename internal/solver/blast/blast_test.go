package blast_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"cupel/internal/solver/blast"
	"cupel/internal/solver/circuit"
	"cupel/internal/term"
	"cupel/internal/term/termtest"
)

// compare simulates the circuits of xs under each model, and checks them against the evaluator.
func compare(t *testing.T, table *term.Table, xs []term.T, models []*term.Model) {
	t.Helper()
	graph := circuit.New(t.Context())
	blaster := blast.New(table, graph)
	var outputs []circuit.Lit
	for _, x := range xs {
		outputs = append(outputs, blaster.Word(x)...)
	}
	type source struct {
		leaf term.T
		bit  int
	}
	sources := map[circuit.Lit]source{}
	for i := range table.Len() {
		if x := term.T(2 * i); table.Op(x) == term.Var || table.Op(x) == term.Select {
			for bit, input := range blaster.Inputs(x) {
				sources[input] = source{x, bit}
			}
		}
	}
	simulation := graph.Compile(outputs...)
	for _, m := range models {
		eval := table.NewEvaluator(m)
		for i, input := range simulation.Inputs {
			simulation.Input(i)[0] = uint64(eval.Big(sources[input].leaf).Bit(sources[input].bit))
		}
		simulation.Run()
		output := 0
		for _, x := range xs {
			got := new(big.Int)
			for bit := range int(table.Width(x)) {
				got.SetBit(got, bit, uint(simulation.Output(output)[0]&1))
				output++
			}
			if got.Cmp(eval.Big(x)) != 0 {
				t.Fatalf("%s is %#x, but its circuit gives %#x", table.Format(x, 3), eval.Big(x), got)
			}
		}
	}
}

func everyOperator(table *term.Table, a, b term.T) (xs []term.T) {
	for _, op := range []term.Op{term.Not, term.PopCount, term.LeadingZeros, term.TrailingZeros} {
		xs = append(xs, table.Unary(op, a))
	}
	for op := term.And; op < term.Ite; op++ {
		if op != term.Concat {
			xs = append(xs, table.Binary(op, a, b), table.Binary(op, b, a))
		}
	}
	return xs
}

func TestOperatorsOnEveryValue(t *testing.T) {
	for width := uint32(1); width <= 5; width++ {
		table := term.NewTable()
		table.Plain = true
		a, b := table.Var(width), table.Var(width)
		xs := everyOperator(table, a, b)
		for k := range uint64(1) << width {
			xs = append(xs, everyOperator(table, a, table.Const(width, k))...)
		}
		narrow := func(x term.T) term.T { return table.Extract(x, 0, (width+1)/2) }
		for _, y := range []term.T{a, table.Resize(narrow(a), width), table.SignExtend(narrow(a), width)} {
			xs = append(xs, everyOperator(table, y, table.Resize(narrow(b), width))...)
			xs = append(xs, everyOperator(table, y, table.SignExtend(narrow(b), width))...)
		}
		var models []*term.Model
		for bits := range uint64(1) << (2 * width) {
			m := &term.Model{}
			m.Set(0, bits>>width)
			m.Set(1, bits&term.Mask(width))
			models = append(models, m)
		}
		compare(t, table, xs, models)
	}
}

func drawModels(g *termtest.Generator, seed uint64, count int) (models []*term.Model) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range count {
		models = append(models, g.Model(random))
	}
	return models
}

func TestOperatorsOnWideWords(t *testing.T) {
	for _, width := range []uint32{8, 13, 32, 64, 65, 128} {
		table := term.NewTable()
		g := termtest.New(table, 0, width)
		a, b := g.Term(width, 0), g.Term(width, 0)
		k := table.ConstBig(width, termtest.Value(rand.New(rand.NewPCG(uint64(width), 0)), width))
		compare(t, table, append(everyOperator(table, a, b), everyOperator(table, a, k)...), drawModels(g, 0, 100))
	}
}

func TestRandomTerms(t *testing.T) {
	widthSets := [][]uint32{{1, 2, 4}, {1, 3, 8}, {1, 8, 16, 32}, {1}, {4}, {1, 5, 65}, {1, 64}}
	for seed := range uint64(700) {
		table := term.NewTable()
		table.Plain = seed%2 == 0
		g := termtest.New(table, seed, widthSets[seed%7]...)
		var xs []term.T
		for range 20 {
			xs = append(xs, g.Term(g.Width(), 3))
		}
		compare(t, table, xs, drawModels(g, seed, 10))
	}
}

func TestDeepTerms(t *testing.T) {
	table := term.NewTable()
	x := table.Var(4)
	for range 50_000 {
		x = table.Add(table.And(x, table.Var(4)), table.Const(4, 3))
	}
	compare(t, table, []term.T{x}, []*term.Model{{Seed: 1}})
}

func TestTableDrivenChecksumIsTheBitwiseOne(t *testing.T) {
	const polynomial = 0xedb88320
	table := term.NewTable()
	shiftByte := func(crc term.T) term.T {
		for range 8 {
			shifted := table.Binary(term.LShr, crc, table.Const(32, 1))
			crc = table.Ite(table.Bit(crc, 0), table.Xor(shifted, table.Const(32, polynomial)), shifted)
		}
		return crc
	}
	entries := make([]uint64, 256)
	for i := range entries {
		entries[i], _ = table.Uint(shiftByte(table.Const(32, uint64(i))))
	}
	bitwise, tabled := table.Ones(32), table.Ones(32)
	for range 64 {
		data := table.Resize(table.Var(8), 32)
		bitwise = shiftByte(table.Xor(bitwise, data))
		tabled = table.Xor(table.Binary(term.LShr, tabled, table.Const(32, 8)), table.Lookup(entries, table.Xor(tabled, data), 32))
	}
	if blast.New(table, circuit.New(t.Context())).Bool(table.Eq(bitwise, tabled)) != circuit.True {
		t.Error("the two checksums are different literals")
	}
}
