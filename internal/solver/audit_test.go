package solver

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"cupel/internal/term"
	"cupel/internal/term/audit"
	"cupel/internal/term/termtest"
)

// sums draws the arithmetic of limbs, carries and hash functions, over variables with bounds.
type sums struct {
	*term.Table
	random *rand.Rand
	width  uint32
	words  []term.T
	bounds term.T
}

func newSums(seed uint64, width uint32) *sums {
	g := &sums{Table: term.NewTable(), random: rand.New(rand.NewPCG(seed, 6)), width: width, bounds: term.True}
	for range 3 {
		x, limit := g.Var(width), g.Const(width, 2+g.random.Uint64N(1<<(1+g.random.Uint32N(width-2))))
		g.words = append(g.words, x)
		g.bounds = g.And(g.bounds, [...]term.T{term.True, g.ULess(x, limit), g.And(g.SLess(g.Neg(limit), x), g.SLess(x, limit))}[g.random.IntN(3)])
	}
	return g
}

func (g *sums) word() term.T { return g.words[g.random.IntN(len(g.words))] }

func (g *sums) constant() term.T { return g.ConstBig(g.width, termtest.Value(g.random, g.width)) }

func (g *sums) small() term.T { return g.Const(g.width, 1+g.random.Uint64N(7)) }

func (g *sums) among(ops ...term.Op) term.Op { return ops[g.random.IntN(len(ops))] }

func (g *sums) comparison() term.T {
	op := g.among(term.Eq, term.ULess, term.ULess, term.SLess, term.SLess, term.UAddOverflow+term.Op(g.random.IntN(5)))
	return g.Binary(op, g.word(), [...]term.T{g.word(), g.word(), g.constant()}[g.random.IntN(3)]) ^ term.T(g.random.IntN(2))
}

// addLinear adds a word that inequalities can describe.
func (g *sums) addLinear() {
	a, b := g.word(), g.word()
	half := g.Extract(a, 0, g.width/2)
	g.words = append(g.words, [...]term.T{
		g.Add(a, b), g.Sub(a, b), g.Add(a, g.constant()), g.Mul(a, g.small()), g.Not(a), g.Ite(g.comparison(), a, b),
		g.Binary(g.among(term.UDiv, term.URem, term.SDiv, term.SRem, term.LShr, term.AShr), a, g.small()),
		g.Binary(g.among(term.LShr, term.AShr), a, g.words[0]), g.Resize(half, g.width), g.SignExtend(half, g.width),
	}[g.random.IntN(10)])
}

// twins returns two forms of a word, which are equal always, or only nearly always.
func (g *sums) twins() (kind string, x, y term.T) {
	a, b, c, k := g.word(), g.word(), g.word(), g.small()
	divide := g.among(term.UDiv, term.SDiv)
	rem := func(x term.T) term.T { return g.Binary(divide+1, x, k) }
	switch cut := 1 + g.random.Uint32N(g.width-1); g.random.IntN(7) {
	case 0:
		return "polynomials", g.Mul(a, g.Add(b, c)), g.Add(g.Mul(a, b), g.Mul(c, a))
	case 1:
		by := g.Const(g.width, uint64(cut))
		high, low := g.Binary(g.among(term.LShr, term.AShr), a, by), g.Resize(g.Extract(a, 0, cut), g.width)
		return "limbs", g.Mul(a, b), g.Add(g.Binary(term.Shl, g.Mul(high, b), by), g.Mul(low, b))
	case 2:
		return "remainders", rem(g.Mul(a, b)), rem(g.Mul(rem(a), b))
	case 3:
		return "quotients", g.Binary(divide, g.Add(g.Mul(g.Mul(a, b), k), c), k), g.Add(g.Mul(a, b), g.Binary(divide, c, k))
	case 4:
		either := func(x, y term.T) term.T { return g.Binary(g.among(term.Or, term.Xor), x, y) }
		return "bits", g.Mul(a, either(g.And(a, b), g.And(c, either(a, b)))), g.Mul(a, either(g.And(a, c), either(g.And(b, c), g.And(a, b))))
	case 5:
		cond := g.comparison()
		return "cases", g.Mul(g.Ite(cond, g.Sub(a, k), a), b), g.Sub(g.Mul(a, b), g.Mul(g.Ite(cond, k, g.Zero(g.width)), b))
	default:
		extend := [...]func(term.T, uint32) term.T{g.Resize, g.SignExtend}[g.random.IntN(2)]
		return "extensions", extend(g.Mul(a, b), 2*g.width), g.Mul(extend(a, 2*g.width), extend(b, 2*g.width))
	}
}

// quota lets through the first few instances of each kind.
type quota struct {
	audit.Audit
	each  int
	asked map[string]int
}

func newQuota(each int) *quota { return &quota{each: audit.Scaled(each), asked: map[string]int{}} }

// same claims that what a goal became is equivalent to it.
func (q *quota) same(kind string, width uint32, table *term.Table, goal, became term.T) {
	if key := fmt.Sprint(kind, width); goal != became && q.asked[key] < q.each {
		q.asked[key]++
		s := audit.NewScope(table)
		q.Claim(kind, s, s.Same(goal, became), table.Format(goal, 9)+" became "+table.Format(became, 9))
	}
}

// Evaluation screens all that the algebra settles, of which z3 proves a few.
func TestZ3ProvesWhatTheAlgebraSettles(t *testing.T) {
	claims := newQuota(3)
	for seed := range uint64(audit.Scaled(600)) {
		g := newSums(seed, []uint32{3, 4, 6}[seed%3])
		s := start(t, g.Table, Options{})
		check := func(kind string, claim term.T) {
			goal := g.And(g.bounds, claim)
			became := s.algebra.Simplify(goal)
			claims.same(kind, g.width, g.Table, goal, became)
			for m := (term.Model{Seed: 1}); became != goal && m.Seed < 100; m.Seed++ {
				if s.eval.Use(m.Clone()); s.eval.Holds(goal) != s.eval.Holds(became) {
					t.Fatalf("seed %d: %s became %s", seed, g.Format(goal, 9), g.Format(became, 9))
				}
			}
		}
		for range 4 {
			kind, x, y := g.twins()
			check(kind, g.Not(g.Eq(x, y)))
			g.addLinear()
			g.words = append(g.words, g.Resize(x, g.width))
			check("bounds", g.comparison())
		}
	}
	claims.ProveEach(t, "polynomials", "limbs", "remainders", "quotients", "bits", "cases", "extensions", "bounds")
}

func TestZ3ProvesWhatInequalitiesRefute(t *testing.T) {
	claims := newQuota(12)
	for seed := range uint64(audit.Scaled(400)) {
		g := newSums(seed, []uint32{9, 16, 32, 64}[seed%4])
		for range 3 {
			g.addLinear()
		}
		goal := g.And(g.And(g.bounds, g.comparison()), g.And(g.comparison(), g.comparison()))
		goals := []term.T{goal}
		start(t, g.Table, Options{}).byInequalities(goals, 0, 100_000)
		claims.same(fmt.Sprint("a refutation at ", g.width), g.width, g.Table, goal, goals[0])
	}
	claims.ProveEach(t, "a refutation at 9", "a refutation at 16", "a refutation at 32", "a refutation at 64")
}

func TestZ3ProvesTheFactsOfProducts(t *testing.T) {
	var claims audit.Audit
	for _, width := range []uint32{2, 3, 4} {
		for op := term.Mul; op <= term.SRem; op++ {
			table := term.NewTable()
			product := func() term.T { return table.Binary(op, table.Var(width), table.Var(width)) }
			facts, s := start(t, table, Options{}).factsOf(product(), []term.T{product()}), audit.NewScope(table)
			if claims.Claim(fmt.Sprint(op, " at ", width), s, s.Of(facts), table.Format(facts, 6)); facts == term.True {
				t.Errorf("%v has no facts", op)
			}
		}
	}
	claims.ProveEach(t)
}

// One solver takes every question about a table, so that all that it keeps between them is in play.
func TestZ3ProvesWhatOneSolverRefutesInTurn(t *testing.T) {
	claims := newQuota(10)
	for seed := range uint64(audit.Scaled(40)) {
		widths, table, random := [][]uint32{{4, 1, 3}, {8, 4}, {16, 5}, {65, 8}}[seed%4], term.NewTable(), rand.New(rand.NewPCG(seed, 7))
		g, s := termtest.New(table, seed, widths...), start(t, table, Options{Cores: 1 + int(seed/4%2)})
		var conjuncts []term.T
		for range 12 {
			asked, goal, calls := append(slices.Clip(conjuncts), g.Term(1, 2)^term.T(random.IntN(2))), term.True, s.Stats().SATCalls
			for _, x := range asked {
				goal = table.And(goal, x)
			}
			var answer Answer
			if random.IntN(2) == 0 {
				answer, _, _ = s.Satisfy(asked, nil, 2000)
			} else {
				answer, _, _, _ = s.FindAny([]term.T{goal}, nil, 2000)
			}
			if answer == Sat {
				conjuncts = asked
			} else if answer == Unsat && s.Stats().SATCalls > calls {
				claims.same(fmt.Sprint("a refutation at ", widths[0]), widths[0], table, goal, term.False)
			}
		}
	}
	claims.ProveEach(t, "a refutation at 4", "a refutation at 8", "a refutation at 16", "a refutation at 65")
}
