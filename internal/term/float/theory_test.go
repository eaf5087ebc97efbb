package float

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"cupel/internal/solver/smtlib"
	"cupel/internal/term"
)

// The theory has a single NaN and leaves ToInt partial, so payloads and saturation are for the
// oracle to check. It has no fmod, and its fused multiply-add is too slow to prove here.
func TestCircuitsEqualTheSMTTheory(t *testing.T) {
	t.Parallel()
	// With fewer exponent bits a square root can be subnormal, which cvc5 rounds wrongly.
	f, wide := Format{exponentBits: 4, fractionBits: 2}, Format{exponentBits: 5, fractionBits: 7}
	for expression, build := range map[string]func(c claims, w term.T) term.T{
		"(fp.add mode x y)":                       func(c claims, _ term.T) term.T { return c.Add(c.x, c.y) },
		"(fp.mul mode x y)":                       func(c claims, _ term.T) term.T { return c.Mul(c.x, c.y) },
		"(fp.div mode x y)":                       func(c claims, _ term.T) term.T { return c.Div(c.x, c.y) },
		"(fp.sqrt mode x)":                        func(c claims, _ term.T) term.T { return c.Sqrt(c.x) },
		"(fp.roundToIntegral mode x)":             func(c claims, _ term.T) term.T { return c.RoundToIntegral(c.x) },
		"((_ to_fp 4 3) mode ((_ to_fp 5 8) v4))": func(c claims, w term.T) term.T { return c.Convert(wide, w) },
		"((_ to_fp 4 3) mode v4)":                 func(c claims, w term.T) term.T { return c.FromInt(w, true) },
		"((_ to_fp_unsigned 4 3) mode v4)":        func(c claims, w term.T) term.T { return c.FromInt(w, false) },
		"(ite (fp.lt x y) x z)":                   func(c claims, _ term.T) term.T { return c.Table.Ite(c.Compare(c.x, c.y, Less), c.x, c.z) },
		"(ite (fp.eq x y) x z)":                   func(c claims, _ term.T) term.T { return c.Table.Ite(c.Compare(c.x, c.y, Equal), c.x, c.z) },
	} {
		c := newClaims(f)
		table := c.Table
		c.Mode = table.Var(ModeWidth)
		w, result := table.Var(wide.Width()), table.Var(f.Width())
		// A goal that some value of a spare variable always meets has every variable declared.
		all := c.join(c.x, c.y, c.z, c.Mode, w)
		script := string(smtlib.Script(table,
			[]term.T{table.Eq(result, build(c, w)), table.ULess(c.Mode, table.Const(ModeWidth, modes))},
			[]term.T{table.Eq(all, table.Var(table.Width(all)))}))
		script = strings.Replace(script, "QF_UFBV", "QF_BVFP", 1) + fmt.Sprintf(`
			(assert (let ((x ((_ to_fp 4 3) v0)) (y ((_ to_fp 4 3) v1)) (z ((_ to_fp 4 3) v2))
			              (mode (ite (= v3 #b000) RTZ (ite (= v3 #b001) RNE (ite (= v3 #b010) RTP (ite (= v3 #b011) RTN RNA))))))
			  (distinct ((_ to_fp 4 3) v5) %s)))
			(check-sat)`, expression)
		cvc5 := exec.CommandContext(t.Context(), "cvc5", "--lang=smt2", "--incremental", "--fp-exp")
		cvc5.Stdin = strings.NewReader(script)
		if out, err := cvc5.CombinedOutput(); err != nil || string(out) != "sat\nunsat\n" {
			t.Errorf("%s: %v\n%s", expression, err, out)
		}
	}
}
