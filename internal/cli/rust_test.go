package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"cupel/internal/report"
)

// TestRustSuites verifies files of many tests. Each is in a module that is named for its outcome:
// verified, or a kind of fault, or the cause of a gap.
func TestRustSuites(t *testing.T) {
	cacheHome := t.TempDir()
	files, _ := filepath.Glob("testdata/rust/*.rs")
	if len(files) == 0 {
		t.Fatal("there are no suites")
	}
	for _, file := range files {
		if filepath.Base(file) == "x86.rs" && runtime.GOARCH != "amd64" {
			continue
		}
		output, status := cupel(t, ".", cacheHome, "verify", "--json", "--timeout=60", file)
		var run report.Run
		if err := json.Unmarshal(output, &run); err != nil {
			t.Fatalf("%s: exit status %d:\n%s", file, status, output)
		}
		for _, test := range run.Tests {
			want, _, _ := strings.Cut(strings.ReplaceAll(test.Name, "_", "-"), "::")
			uncovered := slices.ContainsFunc(test.Covers, func(c report.Cover) bool { return c.Status != "satisfied" })
			if outcome(test) != want || uncovered {
				t.Errorf("%s: want %s, got:\n%s", file, want, report.Style{}.Test(test))
			}
		}
	}
}

func outcome(test report.Test) string {
	switch {
	case len(test.Failures) > 0:
		return test.Failures[0].Kind
	case len(test.Gaps) > 0:
		return test.Gaps[0].Cause
	default:
		return test.Verdict
	}
}

// BenchmarkEdit times `cargo cupel` on one test, after a change to its crate.
func BenchmarkEdit(b *testing.B) {
	folder := b.TempDir()
	if err := os.CopyFS(folder, os.DirFS(filepath.Join(checkout, "examples/labels"))); err != nil {
		b.Fatal(err)
	}
	root, edits := filepath.Join(folder, "src/lib.rs"), 0
	text, err := os.ReadFile(root)
	editAndVerify := func() {
		edits++
		command := exec.CommandContext(b.Context(), "cargo", "cupel", "average")
		command.Dir = folder
		if err := errors.Join(err, os.WriteFile(root, fmt.Appendf(text, "pub fn edits() -> u32 { %d }", edits), 0o666), command.Run()); err != nil {
			b.Fatal(err)
		}
	}
	editAndVerify()
	for b.Loop() {
		editAndVerify()
	}
}
