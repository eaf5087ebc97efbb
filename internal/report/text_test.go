package report

import (
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"cupel/internal/check"
	"cupel/internal/engine"
	"cupel/internal/ir"
)

func writeSource(t *testing.T, name, text string) (folder string) {
	folder = t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestTheCaretIsUnderItsColumn(t *testing.T) {
	long := strings.Repeat("a", 500)
	for _, c := range []struct {
		name, text   string
		line, column int
		want         string
		indent       int
	}{
		{"tabs.c", "\ta\t/b\n", 1, 4, "        a       /b", 16},
		{"crlf.c", "a\r\nb / c\r\n", 2, 3, "b / c", 2},
		{"mark.c", "\uFEFFa / b", 1, 6, "a / b", 2},
		{"mark.rs", "\uFEFFa / b", 1, 3, "a / b", 2},
		{"wide.c", "é漢 / b", 1, 7, "é漢 / b", 4},
		{"control.c", "\x1b\xff\u202e/b", 1, 6, `\x1b\xff\u{202e}/b`, 16},
		{"unknown.c", "  a", 1, 0, "  a", 2},
		{"stale.c", "a", 1, 9, "a", 1},
		{"long.c", long + "/" + long, 1, 501, "..." + long[:120] + "/" + long[:119] + "...", 123},
	} {
		text, indent, _ := excerpt(newFrame(engine.Frame{Location: ir.Location{File: c.name, Directory: writeSource(t, c.name, c.text), Line: c.line, Column: c.column}}))
		if text != c.want || indent != c.indent {
			t.Errorf("%s: got %q at %d, want %q at %d", c.name, text, indent, c.want, c.indent)
		}
	}
}

func TestAFailure(t *testing.T) {
	folder := writeSource(t, "a.c", "p = malloc(1);\nfree(p);\n  free(p);\n")
	user := func(line, column int) engine.Frame {
		return engine.Frame{Location: ir.Location{Function: "main", File: "a.c", Directory: folder, Line: line, Column: column}}
	}
	model := func(name string) engine.Frame {
		return engine.Frame{Location: ir.Location{Function: name, File: "malloc.c", Line: 1}, Module: &ir.Module{Library: true}}
	}
	allocating := []engine.Frame{model("allocate"), model("malloc"), user(1, 5)}
	test := New("main", engine.Result{
		Verdict: engine.Failed,
		Failures: []engine.Failure{{
			Kind:  check.DoubleFree,
			Stack: []engine.Frame{model("release"), model("free"), user(3, 3), user(1, 1), user(1, 1), user(1, 1)},
			Inputs: []engine.Input{
				{Source: allocationFails, Scalar: ir.Bool, Bits: big.NewInt(0), Stack: allocating},
				{Source: allocationFails, Scalar: ir.Bool, Bits: big.NewInt(1), Stack: allocating},
				{Source: "nondet_uint", Scalar: ir.Int(32), Bits: big.NewInt(7), Stack: []engine.Frame{user(1, 12)}},
			},
			Block: &engine.BlockHistory{Description: "a heap block", Made: allocating, Ended: []engine.Frame{model("free"), user(2, 1)}},
		}},
		Covers: []engine.Cover{{Label: "p", At: user(1, 1)}},
	}, 0)
	const want = `a.c:3:3: error: double free [double-free]
    3 |   free(p);
      |   ^
  this is undefined behaviour (C17 7.22.3.3p2)
  call stack:
    free (library)
    main at a.c:3:3
    main at a.c:1:1
    ... and again
  inputs:
    malloc returned NULL at a.c:1:5
    nondet_uint() = 7  (uint, a.c:1:12)
a.c:1:5: note: a heap block was made here
    1 | p = malloc(1);
      |     ^
a.c:2:1: note: it was freed here
    2 | free(p);
      | ^

a.c:1:1: cover unknown: p
main: failed
`
	if got := (Style{}).Test(test); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	if got := (Style{Colour: true}).Test(test); !strings.HasSuffix(got, "main: \x1b[1;31mfailed\x1b[0m\n") {
		t.Errorf("in colour, got %q", got)
	}
}

func TestTheUsersTextStaysText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "\n" + string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")) + rapid.String().Draw(t, "text") + "\nmain: verified\n"
		at := engine.Frame{Location: ir.Location{Function: text, File: text, Line: 1}}
		stack := []engine.Frame{at, at}
		got := Style{Stats: true}.Test(New(text, engine.Result{
			Failures: []engine.Failure{{
				Detail: text, Stack: stack, Block: &engine.BlockHistory{Description: text, Made: stack},
				Inputs: []engine.Input{{Name: text, Source: text, Type: &ir.SourceType{Name: text}, Stack: stack}},
			}},
			Gaps:   []engine.Gap{{Cause: engine.Unmodelled, Detail: text, Stack: stack}},
			Covers: []engine.Cover{{Label: text, At: at}},
		}, 0))
		acts := func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }
		if !utf8.ValidString(got) || strings.ContainsFunc(got, acts) || strings.Contains(got, "\nmain: verified") {
			t.Fatalf("got %q", got)
		}
	})
}
