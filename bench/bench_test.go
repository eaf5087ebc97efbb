package main

import (
	"math"
	"slices"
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
		if !slices.ContainsFunc(cases, func(c benchCase) bool { return slices.Equal(c.cbmcArguments("tools/cbmc"), want) }) {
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
