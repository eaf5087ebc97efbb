package algebra

import (
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"cupel/internal/term"
	"cupel/internal/term/termtest"
)

// Under bounds that a model meets, each term's value must lie within what the prover says, terms
// with one polynomial must have one value, and a simplified goal must keep its truth.
func TestTheAlgebraAgreesWithTheEvaluator(t *testing.T) {
	settled := 0
	for seed := range uint64(1500) {
		table, random := term.NewTable(), rand.New(rand.NewPCG(seed, 0))
		table.Plain = seed%3 == 0
		g := termtest.New(table, seed, [][]uint32{{1, 3, 6}, {4}, {1, 8, 32}, {1, 64, 128}, {2, 70}}[seed%5]...)
		var words []term.T
		for range 25 {
			words = append(words, g.Term(g.Width(), 3))
		}
		e := table.NewEvaluator(g.Model(random))
		var limiting []term.T
		for _, x := range append(words[:4:4], g.Vars...) {
			limit := table.Binary(term.ULess+term.Op(random.IntN(2)), x, table.ConstBig(table.Width(x), termtest.Value(random, table.Width(x))))
			if !e.Holds(limit) {
				limit = table.Not(limit)
			}
			if _, ok := limitIn(table, limit); ok {
				limiting = append(limiting, limit)
			}
		}
		p, valueOf := newProver(table, boundsIn(table, limiting)), map[uint32]term.T{}
		for index := 2; index < table.Len(); index++ {
			x := term.T(2 * index)
			v, value := p.exact(x, false), e.Big(x)
			if k, ok := v.asConstant(); p.absurd || !exactly(value).liesIn(v.low, v.high) || ok && k.Cmp(value) != 0 {
				t.Fatalf("seed %d: %s is %v, not from %v to %v", seed, table.Format(x, 3), value, v.low, v.high)
			}
			if same, ok := valueOf[p.name(v.polynomial)]; ok && e.Big(same).Cmp(value) != 0 {
				t.Fatalf("seed %d: %s and %s differ", seed, table.Format(x, 3), table.Format(same, 3))
			}
			valueOf[p.name(v.polynomial)] = x
		}
		path, s := term.True, New(table)
		for _, limit := range limiting {
			path = table.And(path, limit)
		}
		for range 10 {
			goal := table.And(path, g.Term(1, 4))
			simpler := s.Simplify(goal)
			for _, m := range []*term.Model{e.Model(), g.Model(random), Guess(table, goal, seed)} {
				if other := table.NewEvaluator(m); other.Holds(goal) != other.Holds(simpler) {
					t.Fatalf("seed %d: %s became %s", seed, table.Format(goal, 4), table.Format(simpler, 4))
				}
			}
			if simpler != goal {
				settled++
			}
		}
	}
	if settled < 100 {
		t.Errorf("only %d goals were simplified", settled)
	}
}

func TestIdentitiesAreProved(t *testing.T) {
	table := term.NewTable()
	a, b, c := table.Var(64), table.Var(64), table.Var(64)
	wide := func(x term.T) term.T { return table.Resize(x, 128) }
	half := func(x term.T, i uint32) term.T { return table.Resize(table.Extract(x, 32*i, 32), 64) }
	column := func(x term.T, shift uint64) term.T { return table.Binary(term.Shl, wide(x), table.Const(128, shift)) }
	partial := func(i, k uint32) term.T { return column(table.Mul(half(a, i), half(b, k)), uint64(32*(i+k))) }
	prime := table.Const(128, 1<<61-1)
	rem := func(x term.T) term.T { return table.Binary(term.URem, x, prime) }
	for name, sides := range map[string][2]term.T{
		"distributive": {table.Mul(a, table.Add(b, c)), table.Add(table.Mul(a, b), table.Mul(c, a))},
		"long multiplication": {
			table.Mul(wide(a), wide(b)),
			table.Add(table.Add(partial(0, 0), partial(1, 1)), table.Add(partial(0, 1), partial(1, 0))),
		},
		"folding modulo a Mersenne prime": {
			rem(wide(a)),
			rem(table.Add(wide(table.Extract(a, 0, 61)), wide(table.Extract(a, 61, 3)))),
		},
		"majority": {
			table.Mul(a, table.Xor(table.Xor(table.And(a, b), table.And(a, c)), table.And(b, c))),
			table.Mul(a, table.Or(table.And(a, b), table.And(c, table.Or(a, b)))),
		},
	} {
		if differ := table.Not(table.Eq(sides[0], sides[1])); differ == term.False || New(table).Simplify(differ) != term.False {
			t.Errorf("%s is not left to the algebra and proved by it", name)
		}
	}
}

// A true model of the goal must satisfy the skeleton, and every clause that refutes a false one.
func TestClausesHoldInEveryModelOfTheGoal(t *testing.T) {
	clauses := 0
	for seed := range uint64(700) {
		table, random := term.NewTable(), rand.New(rand.NewPCG(seed, 0))
		g := termtest.New(table, seed, [][]uint32{{1, 12}, {1, 10, 32}, {1, 64, 128}}[seed%3]...)
		var conds []term.T
		for range 6 {
			conds = append(conds, g.Term(1, 3))
		}
		m, goal := g.Model(random), term.True
		e := table.NewEvaluator(m)
		for _, cond := range conds {
			goal = table.And(goal, cond^term.Bool(!e.Holds(cond))&1)
		}
		l := NewLinear(table, goal)
		if !extend(l, m) {
			continue
		}
		if !e.Holds(l.Skeleton) {
			t.Fatalf("seed %d: a model of %s is not one of its skeleton", seed, table.Format(goal, 4))
		}
		for range 8 {
			wrong := m.Clone()
			for _, v := range slices.Sorted(maps.Keys(l.negatives)) {
				if random.IntN(4) == 0 {
					wrong.Set(table.VarIndex(v), 1-e.Uint(v))
				}
			}
			if clause := l.Refute(table.NewEvaluator(wrong), l.work+100_000); clause != term.None {
				if clauses++; !e.Holds(clause) {
					t.Fatalf("seed %d: a clause excludes a model of %s", seed, table.Format(goal, 4))
				}
			}
		}
	}
	if clauses < 100 {
		t.Errorf("only %d clauses were found", clauses)
	}
}

// extend gives each variable of the skeleton the value that its comparison has in m. It fails if
// one is about an atom that it cannot compute.
func extend(l *Linear, m *term.Model) bool {
	e, leaves, signedLeaves := l.table.NewEvaluator(m), map[monomial]term.T{}, map[monomial]term.T{}
	for name, atom := range l.atoms {
		if x := term.T(name.a); name.kind == scaledDown && l.table.Op(x) == term.AShr {
			signedLeaves[atom] = x
		} else if name.kind == leaf || name.kind == scaledDown {
			leaves[atom] = x
		}
	}
	known := true
	var valueOf func(p polynomial) *big.Int
	atomValue := func(x monomial) *big.Int {
		if q, ok := l.quotients[x]; ok {
			return new(big.Int).Div(valueOf(q.dividend), q.divisor)
		}
		if i := slices.IndexFunc(l.definitions[x], func(b branch) bool { return e.Holds(b.guard) }); i >= 0 {
			return valueOf(l.definitions[x][i].value)
		}
		if x, ok := signedLeaves[x]; ok {
			return term.SignedWide(e.Big(x), l.table.Width(x))
		}
		if known = known && leaves[x] != term.None; !known {
			return zero
		}
		return e.Big(leaves[x])
	}
	valueOf = func(p polynomial) *big.Int {
		sum := new(big.Int)
		for _, s := range p {
			product := s.coefficient
			for _, factor := range l.factors[s.monomial] {
				product = new(big.Int).Mul(product, atomValue(l.alone[factor]))
			}
			sum.Add(sum, product)
		}
		return sum
	}
	for _, v := range slices.Sorted(maps.Keys(l.negatives)) {
		m.Set(l.table.VarIndex(v), uint64(term.Bool(valueOf(l.negatives[v]).Sign() < 0)&1))
	}
	return known
}
