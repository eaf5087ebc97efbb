package float

import (
	"slices"
	"testing"

	"cupel/internal/term"
)

// multipliers lists how many digits each product in a table has.
func multipliers(t *term.Table) (widths []uint32) {
	for i := 1; i < t.Len(); i++ {
		if x := term.T(i << 1); t.Op(x) == term.Mul {
			widths = append(widths, t.Width(x)-2)
		}
	}
	return widths
}

func TestMultipliersAreFewAndNarrow(t *testing.T) {
	for name, test := range map[string]struct {
		build func(c claims)
		want  []uint32
	}{
		"powers of two": {func(c claims) { c.Div(c.Mul(c.x, c.k(8)), c.k(0.25)) }, nil},
		"ten":           {func(c claims) { c.Mul(c.x, c.k(10)) }, []uint32{53 + 3}},
		"widened": {func(c claims) {
			c.Mul(c.Convert(Single, c.Table.Var(32)), c.Convert(Half, c.Table.Var(16)))
		}, []uint32{24 + 11}},
		"bytes": {func(c claims) {
			c.Mul(c.FromInt(c.Table.Resize(c.Table.Var(8), 32), true), c.FromInt(c.Table.SignExtend(c.Table.Var(8), 64), true))
		}, []uint32{8 + 8}},
		"commuted": {func(c claims) {
			c.Mul(c.Add(c.x, c.y), c.z)
			c.Mul(c.z, c.Add(c.y, c.x))
		}, []uint32{53 + 53}},
	} {
		c := newClaims(Double)
		test.build(c)
		if got := multipliers(c.Table); !slices.Equal(got, test.want) {
			t.Errorf("%s: multipliers of widths %v, want %v", name, got, test.want)
		}
	}
}

func TestCommutedOperationsCompareEqualWithoutASolver(t *testing.T) {
	for name, f := range formats {
		if f.storesOne {
			continue
		}
		c := newClaims(f)
		for _, op := range []func(a, b term.T) term.T{c.Add, c.Mul} {
			if c.same(op(c.x, c.y), op(c.y, c.x)) != term.True {
				t.Errorf("%s: the two orders differ", name)
			}
		}
	}
}
