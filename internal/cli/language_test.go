package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cupel/internal/front/bitcode/bitcodetest"
	"cupel/internal/report"
)

var outcomeFunction = regexp.MustCompile(`(?m)^\w+ (\w+__\w+)\(`)

// TestRulesOfC verifies, with each version of clang, the functions in testdata/c whose names start
// with their outcomes: "verified", or a kind of fault, and then two underscores. These rules are
// read from the shapes that clang gives its bitcode, which differ between versions.
func TestRulesOfC(t *testing.T) {
	paths, _ := filepath.Glob("testdata/c/*.c")
	cacheHome := t.TempDir()
	for _, version := range bitcodetest.Versions {
		t.Run(version, func(t *testing.T) {
			if _, err := exec.LookPath("clang-" + version); err != nil {
				t.Skip(err)
			}
			t.Setenv("CUPEL_CLANG", "clang-"+version)
			for _, path := range paths {
				verifyOutcomes(t, path, cacheHome)
			}
		})
	}
}

func verifyOutcomes(t *testing.T, path, cacheHome string) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	args, functions := []string{"verify", "--json", "--timeout=60", filepath.Base(path)}, outcomeFunction.FindAllSubmatch(text, -1)
	for _, function := range functions {
		args = append(args, "--entry", string(function[1]))
	}
	output, status := cupel(t, filepath.Dir(path), cacheHome, args...)
	var run report.Run
	if err := json.Unmarshal(output, &run); err != nil || len(run.Tests) != len(functions) {
		t.Fatalf("%s: exit status %d:\n%s", path, status, output)
	}
	for _, test := range run.Tests {
		outcome := test.Verdict
		if len(test.Failures) > 0 {
			outcome = strings.ReplaceAll(test.Failures[0].Kind, "-", "_")
		}
		if !strings.HasPrefix(test.Name, outcome+"__") {
			t.Errorf("%s: %s", path, report.Style{}.Test(test))
		}
	}
}
