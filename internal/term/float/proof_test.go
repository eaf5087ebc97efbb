package float

import (
	"math"
	"testing"

	"cupel/internal/solver"
	"cupel/internal/term"
)

// claims is a unit that rounds to nearest, with three inputs.
type claims struct {
	Unit
	x, y, z term.T
}

func newClaims(f Format) claims {
	t := term.NewTable()
	return claims{Unit{t, f, t.Const(ModeWidth, uint64(NearestEven))}, t.Var(f.Width()), t.Var(f.Width()), t.Var(f.Width())}
}

func (c claims) in(f Format) claims {
	c.Format = f
	return c
}

func (c claims) k(value float64) term.T {
	return c.Convert(Double, c.Table.Const(64, math.Float64bits(value)))
}

func (c claims) implies(a, b term.T) term.T { return c.Table.Or(c.Table.Not(a), b) }
func (c claims) atMost(a, b term.T) term.T  { return c.Compare(a, b, Less|Equal) }
func (c claims) notOver(a, b term.T) term.T { return c.Compare(a, b, Less|Equal|Unordered) }
func (c claims) same(a, b term.T) term.T    { return c.Compare(a, b, Equal|Unordered) }

func (c claims) between(low float64, x term.T, high float64) term.T {
	return c.Table.And(c.atMost(c.k(low), x), c.atMost(x, c.k(high)))
}

func (c claims) distance(a, b term.T) term.T {
	return c.Table.Ite(c.Compare(a, b, Greater), c.Sub(a, b), c.Sub(b, a))
}

var theorems = []struct {
	name  string
	claim func(c claims) term.T
}{
	{"doubling", func(c claims) term.T { return c.Table.Eq(c.Mul(c.x, c.k(2)), c.Add(c.x, c.x)) }},
	{"tripling", func(c claims) term.T { return c.Table.Eq(c.Mul(c.x, c.k(3)), c.Add(c.Add(c.x, c.x), c.x)) }},
	{"halving", func(c claims) term.T { return c.Table.Eq(c.Mul(c.x, c.k(0.5)), c.Div(c.x, c.k(2))) }},
	{"commuting", func(c claims) term.T {
		return c.same(c.Mul(c.Add(c.x, c.y), c.z), c.Mul(c.z, c.Add(c.y, c.x)))
	}},
	{"root-is-not-negative", func(c claims) term.T { return c.notOver(c.k(0), c.Sqrt(c.x)) }},
	{"root-shrinks", func(c claims) term.T { return c.implies(c.atMost(c.k(1), c.x), c.atMost(c.Sqrt(c.x), c.x)) }},
	{"self-quotient", func(c claims) term.T { return c.same(c.Div(c.x, c.x), c.k(1)) }},
	{"proper-fraction", func(c claims) term.T {
		return c.implies(c.Table.And(c.atMost(c.k(0), c.x), c.atMost(c.x, c.y)), c.notOver(c.Div(c.x, c.y), c.k(1)))
	}},
	{"product-in-unit", func(c claims) term.T {
		return c.implies(c.Table.And(c.between(0, c.x, 1), c.between(0, c.y, 1)), c.between(0, c.Mul(c.x, c.y), 1))
	}},
	{"sum-grows", func(c claims) term.T { return c.implies(c.atMost(c.k(0), c.y), c.notOver(c.x, c.Add(c.x, c.y))) }},
	{"sum-is-monotonic", func(c claims) term.T {
		return c.implies(c.atMost(c.x, c.y), c.notOver(c.Add(c.x, c.k(0.1)), c.Add(c.y, c.k(0.1))))
	}},
	{"difference-has-the-sign", func(c claims) term.T {
		return c.implies(c.Compare(c.x, c.y, Less), c.Compare(c.Sub(c.x, c.y), c.k(0), Less))
	}},
	{"midpoint", func(c claims) term.T {
		ordered := c.Table.And(c.atMost(c.x, c.y), c.Table.And(c.between(-1000, c.x, 1000), c.between(-1000, c.y, 1000)))
		return c.implies(ordered, c.atMost(c.Div(c.Add(c.x, c.y), c.k(2)), c.y))
	}},
	{"narrowing-is-monotonic", func(c claims) term.T {
		h := c.in(Half)
		return c.implies(c.atMost(c.x, c.y), h.atMost(h.Convert(c.Format, c.x), h.Convert(c.Format, c.y)))
	}},
	{"widening-keeps-order", func(c claims) term.T {
		q := c.in(Quad)
		return c.Table.Eq(c.atMost(c.x, c.y), q.atMost(q.Convert(c.Format, c.x), q.Convert(c.Format, c.y)))
	}},
	{"from-int-is-monotonic", func(c claims) term.T {
		return c.implies(c.Table.SLessEq(c.x, c.y), c.atMost(c.FromInt(c.x, true), c.FromInt(c.y, true)))
	}},
	{"byte-survives-scaling", func(c claims) term.T {
		i := c.Table.Resize(c.Table.Resize(c.x, 8), 32)
		back, _ := c.ToInt(c.Add(c.Mul(c.Div(c.FromInt(i, true), c.k(255)), c.k(255)), c.k(0.5)), 32, true)
		return c.Table.Eq(back, i)
	}},
	{"angle-is-reduced", func(c claims) term.T { return c.Compare(c.Rem(c.x, c.k(360)), c.k(360), Less|Unordered) }},
	{"narrowing-picks-the-nearest", func(c claims) term.T {
		t, d, h := c.Table, c.in(Double), c.in(Half).Convert(c.Format, c.x)
		x, other := d.Convert(c.Format, c.x), t.Add(h, t.Ite(t.Bit(c.y, 0), t.Const(16, 1), t.Ones(16)))
		return c.implies(c.between(-65504, c.x, 65504), d.notOver(d.distance(x, d.Convert(Half, h)), d.distance(x, d.Convert(Half, other))))
	}},
}

func decide(tb testing.TB, t *term.Table, claim term.T) solver.Answer {
	tb.Helper()
	s, err := solver.New(tb.Context(), t, solver.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	defer s.Close()
	answer, _, err := s.Satisfy([]term.T{t.Not(claim)}, nil, 0)
	if err != nil {
		tb.Fatal(err)
	}
	return answer
}

func TestTheoremsHoldOfHalf(t *testing.T) {
	t.Parallel()
	for _, theorem := range theorems {
		if c := newClaims(Half); decide(t, c.Table, theorem.claim(c)) != solver.Unsat {
			t.Errorf("%s is not proved", theorem.name)
		}
	}
}

func TestAdditionIsNotAssociative(t *testing.T) {
	c := newClaims(Single)
	if decide(t, c.Table, c.same(c.Add(c.Add(c.x, c.y), c.z), c.Add(c.x, c.Add(c.y, c.z)))) != solver.Sat {
		t.Error("no counterexample")
	}
}

func BenchmarkProof(b *testing.B) {
	for _, theorem := range theorems {
		for _, name := range []string{"single", "double"} {
			b.Run(theorem.name+"/"+name, func(b *testing.B) {
				for b.Loop() {
					c := newClaims(formats[name])
					if decide(b, c.Table, theorem.claim(c)) != solver.Unsat {
						b.Fatal("not proved")
					}
					b.ReportMetric(float64(c.Table.Len()), "terms")
				}
			})
		}
	}
}
