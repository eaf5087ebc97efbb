package rewrite

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cupel/internal/check"
)

func rewriteSource(source, preprocessed string) (Result, error) {
	return Rewrite("# 1 \"/a.c\"\n"+preprocessed, Options{Read: func(string) string { return source }})
}

func spelled(text []byte) string {
	var words []string
	for _, t := range lex(string(text), true) {
		words = append(words, t.text)
	}
	return strings.Join(words, " ")
}

func TestImplications(t *testing.T) {
	for given, want := range map[string]string{
		"x = a && b ==> c;":         "x = ! ( a && b ) || c ;",
		"f(a, g(b, c)[0] ==> d)":    "f ( a , ! ( g ( b , c ) [ 0 ] ) || d )",
		"a ==> b ==> c":             "! ( a ) || ! ( b ) || c",
		"{ if (a) b ==> c; }":       "{ if ( a ) ! ( b ) || c ; }",
		`s = "a ==> b"; c = '"';`:   `s = "a ==> b" ; c = '"' ;`,
		`R"x(a ==> ")x" ==> 1'000;`: `! ( R"x(a ==> ")x" ) || 1'000 ;`,
	} {
		if got, err := rewriteSource("", given); err != nil || spelled(got.Text) != want {
			t.Errorf("%s became %s (%v)", given, spelled(got.Text), err)
		}
	}
}

func TestOnlyAFavourableQuantifierIsSkolemised(t *testing.T) {
	for context, skolemised := range map[string]bool{
		"assert(ALL)": true, "assert(SOME)": false, "assert(!SOME)": true, "assert(!(x && !ALL))": true,
		"assert(x ==> ALL)": true, "assert(ALL ==> x)": false, "assert((SOME || y) ==> x)": true,
		"__CPROVER_assume(ALL)": false, "__CPROVER_assume(SOME && x)": true, "__CPROVER_assert(x, ALL)": false,
		"assert(ALL == 0)": false, "assert(f(ALL))": false, "assert(ALL ? x : y)": false, "assert((ALL, x))": false,
		"assert((ALL) < 1)": false, "x = ALL;": false, "if (ALL) ; else __assert_fail();": true, "if (ALL) ; else f();": false,
	} {
		source := strings.NewReplacer("ALL", "__CPROVER_forall { int i; p(i) }", "SOME", "__CPROVER_exists { int i; p(i) }").Replace(context)
		if got, err := rewriteSource("", "void f() { "+source+" }"); err != nil || strings.Contains(string(got.Text), "__cupel_havoc") != skolemised {
			t.Errorf("%s became %s (%v)", context, got.Text, err)
		}
	}
}

func TestAPragmaWaivesOnlyItsLines(t *testing.T) {
	got, err := rewriteSource("", "a\n#pragma CPROVER check push\n#pragma CPROVER check disable \"div-by-zero\"\nb\n#pragma CPROVER check pop\nc\n")
	if err != nil || len(got.Waivers) != 1 || got.Waivers[Line{"/a.c", 4}] != check.Of(check.Division) {
		t.Errorf("got %v, %v", got.Waivers, err)
	}
	for _, bad := range []string{"check pop", "check disable", `check disable "speed"`, "sing"} {
		if _, err := rewriteSource("", "#pragma CPROVER "+bad); err == nil || !strings.HasPrefix(err.Error(), "/a.c:1:1: ") {
			t.Errorf("%s gave %v", bad, err)
		}
	}
}

func TestTokensKeepTheirPositions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var source, squeezed string
		for i := range rapid.IntRange(1, 12).Draw(t, "operands") {
			gap := rapid.SampledFrom([]string{" ", "    ", "\n  ", " /* c */ ", strings.Repeat("\n", 12)}).Draw(t, "gap")
			word := fmt.Sprintf("x%d %s ", i, rapid.SampledFrom([]string{"==>", "+", ","}).Draw(t, "operator"))
			source, squeezed = source+gap+word, squeezed+strings.Repeat("\n", strings.Count(gap, "\n"))+word
		}
		got, err := rewriteSource(source, squeezed)
		if err != nil {
			t.Fatal(err)
		}
		places := func(tokens []token) (all string) {
			for _, t := range tokens {
				if t.isName() {
					all += fmt.Sprintln(t.text, t.line, t.column)
				}
			}
			return all
		}
		if places(lex(string(got.Text), true)) != places(lex(source, false)) {
			t.Fatalf("%q became %q", source, got.Text)
		}
	})
}

func TestNoTextMakesItPanic(t *testing.T) {
	words := strings.Fields(`( ) { } [ ] ; , & i < && ! ==> __CPROVER_forall __ESBMC_exists __CPROVER_bitvector __builtin_f assert " ' R" /* \ #`)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 12).Draw(t, "words"), " ")
		if got, err := rewriteSource(text, text); err == nil && len(got.Text) == 0 {
			t.Fatal("there is neither text nor an error")
		}
	})
}

func TestNestingHasALimit(t *testing.T) {
	for depth, refused := range map[int]bool{maxNesting: false, maxNesting + 1: true} {
		if _, err := rewriteSource("", strings.Repeat("(", depth)+strings.Repeat(")", depth)); (err != nil) != refused {
			t.Errorf("%d deep gave %v", depth, err)
		}
	}
}
