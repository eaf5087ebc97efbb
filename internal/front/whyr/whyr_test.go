package whyr_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cupel/internal/cache"
	"cupel/internal/front/clang"
	"cupel/internal/ir"
)

// lower gives each annotation to a function of its own, and returns what reading each gives.
func lower(t *testing.T, annotations []string) (failures []error) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	text := "%pair = type { i32, i8 }\n@g = global %pair zeroinitializer\n!0 = distinct !{!\"not\", !0}\n"
	for i, annotation := range annotations {
		text += fmt.Sprintf("define i32 @f%d(i32 %%x, i8* %%p, double %%d) !whyr.ensures !{%s} {\n  %%y = add i32 %%x, 1\n  ret i32 %%y\n}\n", i, annotation)
	}
	path, store := filepath.Join(t.TempDir(), "a.ll"), new(cache.Cache)
	defer func() { _ = store.Close() }()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	compiler, err := clang.Find(t.Context(), store)
	var module *ir.Module
	if err == nil {
		module, err = compiler.Assemble(t.Context(), path)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range module.Symbols {
		if s.Func != nil {
			_, err := s.Func()
			failures = append(failures, err)
		}
	}
	return failures
}

func war(text string) string { return `!{!"war", !"` + text + `"}` }

func TestMistakesAreNamed(t *testing.T) {
	cases := [][2]string{
		{war("result == 2"), "not i32 and int"},
		{war("%y == %x"), `"y" is not a parameter`},
		{war("%z == %x"), `no value named "z"`},
		{war("$k"), `declares "k"`},
		{war("*%p == *%p"), "nothing says what a pointer points to"},
		{war("(i64) %x == (i64) 1"), "cannot be cast"},
		{war("%d < %d"), "no operator `lt`"},
		{war("(*@g)[2] == %x"), "constant below 2"},
		{war("1 / 0 == 1"), "divides by zero"},
		{war("(i99999) 1"), "from 1 to"},
		{war("1 +"), "the text ends"},
		{war("true true"), `expected the end, but found "true"`},
		{war("forall int set $s; true"), "cannot range over sets"},
		{war(strings.Repeat("(", 1000)), "nested"},
		{war("1" + strings.Repeat(" + 1", 5000)), "nested"},
		{"!0", "nested"},
		{`!{!"int", !"1"}`, "must be a bool"},
		{`!{!"and", !{!"true"}}`, "takes 2 operands"},
		{`!{!" cast"}`, "no operator"},
		{`!{!{!"frob", !{!"a.c", !"7"}}, i32 1}`, "(a.c:7): there is no operator `frob`"},
	}
	var annotations []string
	for _, c := range cases {
		annotations = append(annotations, c[0])
	}
	for i, err := range lower(t, annotations) {
		if err == nil || !strings.Contains(err.Error(), cases[i][1]) {
			t.Errorf("%.60s: got %v, want %q", cases[i][0], err, cases[i][1])
		}
	}
}

// TestAnyAnnotationIsReadOrRefused also checks the code of those that are read, as loading does.
func TestAnyAnnotationIsReadOrRefused(t *testing.T) {
	leaves := strings.Fields("1 0 2.5 true result %x %d (i8*)%p @g $k (i1)1 (set){1,2} (0..3) (set){@g} {%x,%x} (vector){%x,%x} ((int@sext)%x) (real)%d")
	forms := strings.Fields("#+# #*# #/# #@rem@# #==# #==# #<# #&&# #==># #@in@# #@offset@# #@shl@# #@slt@# #@foeq@# #..# #&# !# -# *# &#[#] #[#] #[#=#] old@# " +
		"fresh@after@# (#)?(#):(#) (i8)# (real)# (int)# (float)# (int@zext)# (set){#} valid(#,#) forall@int@$k;0<=$k&&$k<#==># exists@i32@$k;# let@int@$k=#;#")
	var expression func(t *rapid.T, depth int) string
	expression = func(t *rapid.T, depth int) string {
		if depth == 0 || rapid.Bool().Draw(t, "leaf") {
			return strings.Replace(rapid.SampledFrom(leaves).Draw(t, "leaf"), "@s", " s", 1)
		}
		form := strings.ReplaceAll(rapid.SampledFrom(forms).Draw(t, "form"), "@", " ")
		for strings.Contains(form, "#") {
			form = strings.Replace(form, "#", "("+expression(t, depth-1)+")", 1)
		}
		return form
	}
	generator := rapid.Custom(func(t *rapid.T) string { return expression(t, 3) })
	var annotations []string
	for seed := range 3000 {
		e := generator.Example(seed)
		annotations = append(annotations, war("let int $k = 1; ("+e+") == ("+e+")"))
	}
	read := 0
	for i, err := range lower(t, annotations) {
		if err == nil {
			read++
		} else if !strings.Contains(err.Error(), "!whyr.ensures: ") {
			t.Errorf("%s: %v", annotations[i], err)
		}
	}
	if read < len(annotations)/10 {
		t.Errorf("only %d were well typed", read)
	}
}
