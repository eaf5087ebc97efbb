package main

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestCBMCGetsItsBoundAndBetterSolver(t *testing.T) {
	cases, err := readCases("cases")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range [][]string{
		{"cases/bignum_mod_add_sub.c", "--stop-on-fail", "--external-sat-solver", "tools/kissat"},
		{"cases/path_join_bounds.c", "--unwind", "64", "--stop-on-fail"},
	} {
		if !slices.ContainsFunc(cases, func(c benchCase) bool {
			return c.cbmc != nil && slices.Equal(c.cbmcArguments("tools/cbmc"), want)
		}) {
			t.Errorf("no case has the arguments %q", want)
		}
	}
}

func TestOnlyTheRightVerdictIsTimed(t *testing.T) {
	verdicts := map[int]string{0: "verified", 1: "failed", 3: ""}
	for _, c := range []struct {
		script             string
		limit              time.Duration
		undecided, refused bool
	}{
		{"exit 0", time.Minute, false, false},
		{"exit 1", time.Minute, false, true},
		{"exit 2", time.Minute, false, true},
		{"exit 3", time.Minute, true, false},
		{"sleep 60", 50 * time.Millisecond, true, false},
	} {
		got, err := stopwatch{c.limit, 3}.time("verified", verdicts, "sh", "-c", c.script)
		if (err != nil) != c.refused || got.undecided != c.undecided || (got.wall == c.limit) != c.undecided {
			t.Errorf("%s: got %v, %v", c.script, got, err)
		}
	}
}

func TestGeometricMean(t *testing.T) {
	if got := geometricMean([]float64{2, 32}); math.Abs(got-8) > 1e-9 {
		t.Errorf("got %v, want 8", got)
	}
}

func TestEveryWorkloadHasALargeSize(t *testing.T) {
	for _, folder := range []string{"tuning", "held-out"} {
		cases, err := readCases(folder)
		if err != nil || len(cases) == 0 {
			t.Fatalf("no cases in %s (%v)", folder, err)
		}
		for _, c := range cases {
			if _, err := c.largeArguments(t.TempDir()); err != nil || c.largeSize == "" {
				t.Errorf("%s has no large size (%v)", c.file, err)
			}
		}
	}
}

func TestMeansAreByLanguage(t *testing.T) {
	seconds := func(n time.Duration) *cost {
		return &cost{wall: n * time.Second, cpu: 2 * n * time.Second, peakBytes: 3 << 19}
	}
	var out strings.Builder
	table := newTable(&out, "folder", true)
	table.add(result{benchCase{language: "C"}, *seconds(1), seconds(18)})
	table.add(result{benchCase{language: "C"}, *seconds(4), seconds(2)})
	table.add(result{benchCase{language: "Rust"}, cost{wall: time.Minute, undecided: true}, nil})
	table.summarise()
	got := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{
		"of 2 in C 2.000 4.00 1 6.000 12.00 1 3.00x 3.00x 1.00x 0 undecided, 1 slower than CBMC",
		"of 1 in Rust 60.000 0.00 0 1 undecided",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
}

func TestLargeSizesReachCupel(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"cbmc.tsv":  "file\texpect\tflags\tminisat_s\tkissat_s\n",
		"small.cpp": "// expect: verified\n",
		"macro.cpp": "// expect: verified\n// large: -DSIZE=40\n",
		"const.rs":  "// expect: verified\n// large: -DSIZE=40\nconst SIZE: usize = 4;\n",
		"cupel":     "#!/bin/sh\ntest \"$3 $4\" = '-- -DSIZE=40' || grep -q 'usize = 40;' \"$2\"\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	// This stand-in for cupel verifies only the large sizes.
	for large, wantErrors := range map[bool]int{true: 0, false: 3} {
		var out strings.Builder
		b := benchmark{stopwatch: stopwatch{time.Minute, 1}, cupel: filepath.Join(folder, "cupel"), large: large, out: &out}
		err := b.run([]string{folder})
		if (err == nil) != large || strings.Count(out.String(), " error\n") != wantErrors {
			t.Errorf("large %v: got %v and:\n%s", large, err, &out)
		}
	}
}
