package circuit

import (
	"math/rand/v2"
	"testing"
)

func TestGatesKeepTheirTruthTables(t *testing.T) {
	for seed := range uint64(5000) {
		g, random := New(t.Context()), rand.New(rand.NewPCG(seed, 0))
		lits, tables := []Lit{False}, []uint64{0}
		for _, column := range Columns[:2+seed%5] {
			lits, tables = append(lits, g.Inputs(1)[0]), append(tables, column)
		}
		var built []Gate
		for range 40 {
			n, in := Gate{Kind: And + Kind(random.IntN(4))}, [3]uint64{}
			for i := range n.Operands() {
				at, sign := random.IntN(len(lits)), Lit(random.IntN(2))
				n.In[i], in[i] = lits[at]^sign, tables[at]^sign.mask()
			}
			a, b, c := in[0], in[1], in[2]
			table := map[Kind]uint64{And: a & b, Xor: a ^ b, Ite: a&b | c&^a, Majority: a&b | a&c | b&c}[n.Kind]
			lits, tables, built = append(lits, g.Build(n)), append(tables, table), append(built, n)
		}
		s := g.Compile(lits...)
		for i, x := range s.Inputs {
			s.Input(i)[Lanes-1] = Columns[x.Index()-1]
		}
		s.Run()
		for i, want := range tables {
			if s.Output(i)[Lanes-1] != want {
				t.Fatalf("seed %d: %+v was built as %d, %+v", seed, built[i-len(lits)+len(built)], lits[i], g.Gate(lits[i]))
			}
		}
	}
}

func TestEqualSumsAreOneLiteral(t *testing.T) {
	g, random := New(t.Context()), rand.New(rand.NewPCG(1, 0))
	lits, sets, bySet := []Lit{}, []uint8{}, map[uint8]Lit{0: False}
	for i := range 8 {
		lits, sets = append(lits, g.Inputs(1)[0]), append(sets, 1<<i)
		bySet[1<<i] = lits[i]
	}
	for range 5000 {
		i, j := random.IntN(len(lits)), random.IntN(len(lits))
		x, set := g.Xor(lits[i], lits[j]), sets[i]^sets[j]
		if old, ok := bySet[set]; ok && old != x {
			t.Fatalf("the sum %08b is both %d and %d", set, old, x)
		}
		lits, sets, bySet[set] = append(lits, x), append(sets, set), x
	}
}

// Hashes have 32 bits, so among enough inputs some sums share one without being equal.
func TestSumsWithOneHashStayDistinct(t *testing.T) {
	g := New(t.Context())
	var inputs []Lit
	for range 800 {
		inputs = append(inputs, g.Inputs(1)[0])
	}
	byHash, collisions := map[uint32]Lit{}, 0
	for i, a := range inputs {
		for _, b := range inputs[:i] {
			x := g.Xor(a, b)
			if g.Gate(x).In != [3]Lit{b, a} {
				t.Fatalf("%d xor %d is %+v", a, b, g.Gate(x))
			}
			if byHash[g.hashes[x.Index()]] != False {
				collisions++
			}
			byHash[g.hashes[x.Index()]] = x
		}
	}
	if collisions == 0 {
		t.Error("no two sums shared a hash")
	}
}
