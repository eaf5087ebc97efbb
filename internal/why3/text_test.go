package why3

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNamesAreLegalAndDistinct(t *testing.T) {
	legal := regexp.MustCompile(`^[a-z]\w*$`)
	hints := rapid.OneOf(rapid.String(), rapid.SampledFrom(reserved), rapid.SampledFrom([]string{"i32", "x", "x_1", "X", "0", "_"}))
	rapid.Check(t, func(t *rapid.T) {
		n, given := names{}, slices.Concat(reserved, []string{"i32"})
		for _, hint := range rapid.SliceOf(hints).Draw(t, "hints") {
			name := n.fresh(hint)
			if !legal.MatchString(name) || slices.Contains(given, name) {
				t.Fatalf("%q gave %q", hint, name)
			}
			given = append(given, name)
		}
	})
}

func TestUsersTextCannotEndAnAttribute(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if text := attributeText(rapid.String().Draw(t, "text") + "]\"\n\\"); strings.ContainsAny(text, "[]\"\n\\") {
			t.Fatalf("%q", text)
		}
	})
}

func TestFormulasGetTheBracketsThatTheyNeed(t *testing.T) {
	for got, want := range map[string]string{
		not(and("not a", "b")):                        `not (not a /\ b)`,
		not(not("p x")):                               "p x",
		and(or("a", "b"), implies("c", "d")):          `(a \/ b) /\ (c -> d)`,
		or("forall x: t. p x", "q"):                   `(forall x: t. p x) \/ q`,
		equal(choose("c", "x", "y"), not("b")):        "(if c then x else y) = (not b)",
		apply("f", "(a) (b)", "(g x)", "(1:i8)"):      "f ((a) (b)) (g x) (1:i8)",
		implies(implies("a", "b"), and("c", yes)):     "(a -> b) -> c",
		anyOf([][]string{{"a", "b"}, {"not a"}}):      `(a /\ b) \/ not a`,
		anyOf([][]string{{"c", "b"}, {"c", "not b"}}): "c",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
