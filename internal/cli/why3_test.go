package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func requireWhy3(t *testing.T) {
	if _, err := exec.LookPath("why3"); err != nil {
		t.Skip("why3 is not installed")
	}
}

func why3Files(t *testing.T, pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(checkout, pattern))
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	return paths
}

func writeWhy3(t *testing.T, path, cacheHome string, flags ...string) string {
	out := filepath.Join(t.TempDir(), "out.mlw")
	if output, status := cupel(t, filepath.Dir(path), cacheHome, append([]string{"why3", filepath.Base(path), "-o", out}, flags...)...); status != 0 {
		t.Fatalf("%s: exit status %d:\n%s", path, status, output)
	}
	return out
}

// TestWhy3ChecksTypes leaves the mixtures of models to the tests of the theories.
func TestWhy3ChecksTypes(t *testing.T) {
	requireWhy3(t)
	cacheHome := t.TempDir()
	for _, flags := range []string{"", "--integers=mathematical --floats=real --memory=dummy"} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			args := []string{"prove", "--type-only"}
			for _, path := range slices.Concat(why3Files(t, "testdata/cases/contracts/*.c"), why3Files(t, "testdata/why3/*")) {
				args = append(args, writeWhy3(t, path, cacheHome, strings.Fields(flags)...))
			}
			if output, err := exec.CommandContext(t.Context(), "why3", args...).CombinedOutput(); err != nil || len(output) > 0 {
				t.Errorf("%v:\n%s", err, output)
			}
		})
	}
}

// TestWhy3ProvesWhatIsTrue has z3 prove every goal of each file, but for those after a comment "unproved:", which it must not.
func TestWhy3ProvesWhatIsTrue(t *testing.T) {
	requireWhy3(t)
	cacheHome, config := t.TempDir(), filepath.Join(t.TempDir(), "why3.conf")
	if output, err := exec.CommandContext(t.Context(), "why3", "-C", config, "config", "detect").CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
	for _, path := range why3Files(t, "testdata/why3/*") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			file := writeWhy3(t, path, cacheHome)
			var faulty []string
			for _, match := range regexp.MustCompile(`unproved: (.*)`).FindAllStringSubmatch(readFile(t, path), -1) {
				faulty = append(faulty, strings.Fields(match[1])...)
			}
			goals, module := map[bool][]string{}, ""
			for _, match := range regexp.MustCompile(`(?m)^module (\w+)|^  goal (\w+)`).FindAllStringSubmatch(readFile(t, file), -1) {
				if isTrue := !slices.Contains(faulty, match[2]); match[1] != "" {
					module = match[1]
				} else {
					goals[isTrue] = append(goals[isTrue], "-T", module, "-G", match[2])
				}
			}
			if len(goals[false]) != 4*len(faulty) {
				t.Fatalf("of the goals %v, there are only %v", faulty, goals[false])
			}
			for isTrue, selection := range goals {
				limit := map[bool]string{true: "300", false: "1"}[isTrue]
				args := append([]string{"-C", config, "prove", "-P", "z3", "-t", limit, file}, selection...)
				output, _ := exec.CommandContext(t.Context(), "why3", args...).CombinedOutput() // it fails if any goal does
				results := regexp.MustCompile(`Goal (\w+)\.\nProver result is: (\w+)`).FindAllStringSubmatch(string(output), -1)
				if len(results) != len(selection)/4 {
					t.Errorf("some goals have no result:\n%s", output)
				}
				for _, result := range results {
					if (result[2] == "Valid") != isTrue {
						t.Errorf("%s: %s", result[1], result[2])
					}
				}
			}
		})
	}
}

func readFile(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
