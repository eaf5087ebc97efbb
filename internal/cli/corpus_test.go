package cli

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cupel/internal/report"
)

const checkout = "../.."

var (
	expectComment = regexp.MustCompile(`(?m)^(?://|;) expect: (verified|failed|inconclusive)(?: ([a-z-]+))?\r?$`)
	flagsComment  = regexp.MustCompile(`(?m)^(?://|;) flags: (.*)`)
)

// TestCorpus verifies every case. Each has a comment "expect: VERDICT", which may go on to name the
// kind of fault or the cause of the gap, and may have a comment "flags: ...". Those in a
// folder named contracts are given to prove.
func TestCorpus(t *testing.T) {
	cacheHome := t.TempDir()
	for _, folder := range []string{"testdata/cases", "bench/cases", "examples"} {
		cases := 0
		err := fs.WalkDir(os.DirFS(checkout), folder, func(path string, _ fs.DirEntry, err error) error {
			if isCFamily(path) || isRust(path) || isTextIR(path) {
				cases++
				t.Run(strings.TrimPrefix(path, "testdata/cases/"), func(t *testing.T) {
					t.Parallel()
					verifyCase(t, filepath.Join(checkout, path), cacheHome)
				})
			}
			return err
		})
		if err != nil || cases == 0 {
			t.Errorf("no cases in %s (%v)", folder, err)
		}
	}
}

func verifyCase(t *testing.T, path, cacheHome string) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	expect := expectComment.FindStringSubmatch(string(text))
	if expect == nil {
		t.Fatal("the case has no expect comment")
	}
	args := []string{"verify", "--json", "--timeout=60", filepath.Base(path)}
	if filepath.Base(filepath.Dir(path)) == "contracts" {
		args[0] = "prove"
	}
	if flags := flagsComment.FindSubmatch(text); flags != nil {
		args = append(args, strings.Fields(string(flags[1]))...)
	}
	output, status := cupel(t, filepath.Dir(path), cacheHome, args...)
	var run report.Run
	if err := json.Unmarshal(output, &run); err != nil {
		t.Fatalf("exit status %d:\n%s", status, output)
	}

	reasons, account := []string{""}, ""
	for _, test := range run.Tests {
		account += report.Style{}.Test(test)
		for _, failure := range test.Failures {
			reasons = append(reasons, failure.Kind)
		}
		for _, gap := range test.Gaps {
			reasons = append(reasons, gap.Cause)
		}
	}
	wantStatus := map[string]int{"verified": 0, "failed": 1, "inconclusive": 3}[expect[1]]
	if run.Verdict != expect[1] || status != wantStatus || !slices.Contains(reasons, expect[2]) {
		t.Errorf("want %s %s, got exit status %d:\n%s", expect[1], expect[2], status, account)
	}
}
