package term_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"cupel/internal/term"
	"cupel/internal/term/audit"
	"cupel/internal/term/termtest"
)

// grow makes random terms, restricts their variables, and makes more from them. It calls restricted
// between the two with a model that stays in range.
func grow(seed uint64, restricted func(*term.Evaluator)) *term.Table {
	table, random := term.NewTable(), rand.New(rand.NewPCG(seed, 3))
	g := termtest.New(table, seed, widthSets[seed%uint64(len(widthSets))]...)
	for i := range 40 {
		if i == 20 {
			e := table.NewEvaluator(g.Model(random))
			g.Restrict(random, e)
			restricted(e)
		}
		g.Term(g.Width(), 3)
	}
	if width := g.Width(); width > 1 {
		growRare(table, random, width)
	}
	return table
}

// growRare makes what chance seldom does.
func growRare(t *term.Table, random *rand.Rand, width uint32) {
	a, b, k, cut := t.Var(width), t.Var(width), t.ConstBig(width, termtest.Value(random, width)), 1+random.Uint32N(width-1)
	t.Add(t.Concat(t.Var(width-cut), t.Zero(cut)), t.Resize(t.Var(cut), width))
	t.Eq(t.Add(a, k), t.Add(b, k))
	t.Ite(t.Eq(a, b), a, b)
	for _, less := range []term.Op{term.ULess, term.SLess} {
		t.And(t.Not(t.Binary(less, a, b)), t.Not(t.Eq(a, b)))
		t.And(t.Not(t.Binary(less, k, a)), t.Not(t.Eq(a, k)))
	}
	t.And(t.Not(t.IsZero(a)), t.Not(t.Eq(a, t.Const(width, 1))))
	t.Mul(t.Var(width+64), t.Zero(width+64)) // ranges settle a narrower one
}

func isSmall(table *term.Table, roots ...term.T) bool {
	const most = 24
	roots = slices.DeleteFunc(roots, func(x term.T) bool { return x == term.None })
	return len(slices.Collect(table.Parts(map[term.T]bool{}, roots...))) <= most
}

func describe(table *term.Table, n term.Node) string {
	text := n.Op.String()
	for _, operand := range []term.T{n.A, n.B, n.C}[:n.Op.Arity()] {
		text += " " + table.Format(operand, 4)
	}
	return text
}

// Each rewrite is proved at each width at which it is used, and at a narrow one for each form of result.
func TestZ3ProvesEveryRewrite(t *testing.T) {
	const enoughWidths = 3
	var claims audit.Audit
	widthsOf, asked := map[string][]string{}, map[string]int{}
	term.WatchRules(t, func(table *term.Table, rule string, n term.Node, result term.T) {
		width := max(n.Width, table.Width(n.A))
		if !slices.Contains([]uint32{1, 4, 8, 32, 64, 72, 96, 128}, width) {
			return
		}
		kind, form := fmt.Sprint(rule, " at ", width), fmt.Sprint(rule, n.Op, table.Op(result), slices.IndexFunc(table.Operands(nil, result), table.IsConst))
		if asked[kind] >= audit.Scaled(1) && (width > 8 || asked[form] >= audit.Scaled(1)) || !isSmall(table, n.A, n.B, n.C) {
			return
		}
		if asked[kind] == 0 {
			widthsOf[rule] = append(widthsOf[rule], kind)
		}
		asked[kind]++
		asked[form]++
		s := audit.NewScope(table)
		claims.Claim(kind, s, s.Eq(s.OfNode(n), s.Of(result)), describe(table, n)+" became "+table.Format(result, 4))
	})
	for seed := range uint64(1000 + audit.Scaled(200)) {
		grow(seed, func(*term.Evaluator) {})
	}
	proved := claims.Prove(t)
	for rule := range term.NewTable().Fired() {
		done := slices.DeleteFunc(slices.Clone(widthsOf[rule]), func(kind string) bool { return proved[kind] == 0 })
		if onlyBoolean := slices.Equal(done, []string{rule + " at 1"}) && len(widthsOf[rule]) == 1; len(done) < enoughWidths && !onlyBoolean {
			t.Errorf("%s is proved only as %q, of %q", rule, done, widthsOf[rule])
		}
	}
}

// Old terms keep their ranges when a variable is restricted, so no rewrite may count on a term's
// range being as narrow as those of its operands make it.
func TestRewritesHoldAfterVariablesAreRestricted(t *testing.T) {
	var model *term.Evaluator
	uses := 0
	term.WatchRules(t, func(table *term.Table, rule string, n term.Node, result term.T) {
		if model == nil || n.Op < term.And || n.Op == term.Concat || n.Op == term.Ite {
			return
		}
		if uses++; term.ApplyWide(n.Op, table.Width(n.A), model.Big(n.A), model.Big(n.B)).Cmp(model.Big(result)) != 0 {
			t.Fatalf("%s makes %s into %s", rule, describe(table, n), table.Format(result, 4))
		}
	})
	for seed := range uint64(audit.Scaled(1500)) {
		model = nil
		table := grow(seed, func(e *term.Evaluator) { model = e })
		random := rand.New(rand.NewPCG(seed, 4))
		for index := range min(table.Len(), 100) {
			if x := term.T(2 * index); table.Width(x) > 1 {
				k := table.ConstBig(table.Width(x), termtest.Value(random, table.Width(x)))
				table.Binary(term.Eq+term.Op(random.IntN(3)), x, k)
				table.Binary(term.Eq+term.Op(random.IntN(3)), k, x)
			}
		}
	}
	if uses == 0 {
		t.Error("no rewrite was used")
	}
}

func operators(width uint32, a, b term.T) (nodes []term.Node) {
	for op := term.Not; op < term.Ite; op++ {
		switch {
		case op >= term.Extract && op <= term.Lookup || op == term.Concat:
		case op.Arity() == 1:
			nodes = append(nodes, term.Node{Op: op, Width: width, A: a})
		case op.IsPredicate():
			nodes = append(nodes, term.Node{Op: op, Width: 1, A: a, B: b})
		default:
			nodes = append(nodes, term.Node{Op: op, Width: width, A: a, B: b})
		}
	}
	return nodes
}

func TestZ3AgreesOnWhatOperatorsMean(t *testing.T) {
	var claims audit.Audit
	random := rand.New(rand.NewPCG(1, 1))
	for _, width := range []uint32{1, 5, 64, 65} {
		table := term.NewTable()
		table.Plain = true
		for _, n := range operators(width, table.Var(width), table.Var(width)) {
			if x := table.Build(n); width <= 5 && table.Define(x) != term.None {
				s := audit.NewScope(table)
				claims.Claim(fmt.Sprint("the definition of ", n.Op, " at ", width), s, s.Same(x, table.Define(x)), "")
			}
			for range audit.Scaled(1) {
				s, a, b := audit.NewScope(table), termtest.Value(random, width), termtest.Value(random, width)
				given := s.Eq(s.Of(n.A), s.ConstBig(width, a))
				if n.B != term.None {
					given = s.And(given, s.Eq(s.Of(n.B), s.ConstBig(width, b)))
				}
				value := s.ConstBig(n.Width, term.ApplyWide(n.Op, width, a, b))
				claims.Claim("the value of "+n.Op.String(), s, s.Implies(given, s.Eq(s.OfNode(n), value)), fmt.Sprint(a, " and ", b, " at ", width))
			}
		}
	}
	claims.ProveEach(t)
}

// transfers returns each operator on two variables with random ranges.
func transfers(random *rand.Rand, width uint32) (table *term.Table, a, b term.T, nodes []term.Node) {
	table = term.NewTable()
	a, b = table.Var(width), table.Var(width)
	for _, v := range []term.T{a, b} {
		table.Restrict(v, termtest.RangeAround(random, termtest.Value(random, width).Uint64(), width))
	}
	low := random.Uint32N(width)
	nodes = append(operators(width, a, b), term.Node{Op: term.Extract, Width: 1 + random.Uint32N(width-low), A: a, Imm: low})
	if width <= 32 {
		nodes = append(nodes, term.Node{Op: term.Concat, Width: 2 * width, A: a, B: b}, term.Node{Op: term.SignExtend, Width: []uint32{width + 1, 64}[low%2], A: a})
	}
	return table, a, b, nodes
}

func transfer(table *term.Table, n term.Node) term.Range {
	return table.Transfer(n, table.Range(n.A), table.Range(n.B), term.Range{})
}

func TestNarrowRangesHoldEveryResult(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for round := range audit.Scaled(6000) {
		width := uint32(1 + round%5)
		table, a, b, nodes := transfers(random, width)
		p, q := table.Range(a), table.Range(b)
		for _, n := range nodes {
			r := transfer(table, n)
			for x := p.Min; x <= p.Max; x++ {
				for y := q.Min; y <= q.Max && p.Contains(x, width); y++ {
					if q.Contains(y, width) && (!r.Contains(table.ApplyNode(n, x, y), n.Width) || x == y && !p.Meet(q, width).Contains(x, width)) {
						t.Fatalf("%+v of %d in %+v and %d in %+v is outside %+v, or their meet is wrong", n, x, p, y, q, r)
					}
				}
			}
		}
	}
}

func TestZ3ProvesWideRanges(t *testing.T) {
	var claims audit.Audit
	random, asked := rand.New(rand.NewPCG(3, 3)), map[string]int{}
	for round := range audit.Scaled(300) {
		width := []uint32{8, 32, 64}[round%3]
		table, _, _, nodes := transfers(random, width)
		for _, n := range nodes {
			if r, key := transfer(table, n), fmt.Sprint(n.Op, width); r != term.Full(n.Width) && asked[key] < audit.Scaled(1) {
				asked[key]++
				s := audit.NewScope(table)
				claims.Claim("the range of "+n.Op.String(), s, s.Within(s.OfNode(n), r), fmt.Sprintf("%+v of %+v and %+v is in %+v", n, table.Range(n.A), table.Range(n.B), r))
			}
		}
	}
	claims.ProveEach(t)
}

func TestZ3ProvesThatAChoiceHasOneCase(t *testing.T) {
	var claims audit.Audit
	asked := map[uint32]int{}
	for seed := range uint64(audit.Scaled(400)) {
		table := grow(seed, func(*term.Evaluator) {})
		for index := range table.Len() {
			x := term.T(2 * index)
			if width := table.Width(x); table.Op(x) == term.Choice && slices.Contains([]uint32{4, 8, 32, 64}, width) && asked[width] < audit.Scaled(5) && isSmall(table, x) {
				asked[width]++
				cases := table.Cases(x)
				lowest := table.Where(x, func(value uint64) bool { return value <= cases[1].Value })
				s := audit.NewScope(table)
				count, holds := s.Zero(8), s.Eq(s.Of(lowest), s.ULessEq(s.Of(x), s.Const(width, cases[1].Value)))
				for _, c := range cases {
					count = s.Add(count, s.Resize(s.Of(c.Guard), 8))
				}
				for _, guard := range table.Excluded(lowest) {
					holds = s.And(holds, s.Not(s.And(s.Of(lowest), s.Of(guard))))
				}
				claims.Claim(fmt.Sprint("a choice at ", width), s, s.And(holds, s.Eq(count, s.Const(8, 1))), table.Format(x, 4))
			}
		}
	}
	claims.ProveEach(t, "a choice at 4", "a choice at 8", "a choice at 32", "a choice at 64")
}
