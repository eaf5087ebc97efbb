package solver

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"cupel/internal/term"
)

// factoring holds when two numbers multiply to the prime 2^61 - 1. It cannot, but no solver sees why.
func factoring(t *term.Table) term.T {
	factor := func() term.T { return t.Resize(t.Var(32), 64) }
	return t.Eq(t.Mul(factor(), factor()), t.Const(64, 1<<61-1))
}

func TestQueriesEndWithTheContext(t *testing.T) {
	eachBackEnd(t, func(t *testing.T, name string) {
		for _, cores := range []int{1, 2} {
			ctx, cancel := context.WithTimeout(t.Context(), 150*time.Millisecond)
			defer cancel()
			table := term.NewTable()
			s, err := New(ctx, table, Options{Name: name, Cores: cores})
			if err != nil {
				t.Fatal(err)
			}
			defer s.Close()
			hard := []term.T{factoring(table)}
			if answer, _, _, err := s.FindAny(hard, nil, 0); answer != Unknown || !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("FindAny gave %v, %v", answer, err)
			}
			if answer, _, err := s.Satisfy(hard, nil, 0); answer != Unknown || !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("Satisfy gave %v, %v", answer, err)
			}
		}
	})
}

func TestEffortRunsOut(t *testing.T) {
	table := term.NewTable()
	s, x := start(t, table, Options{}), table.Var(8)
	easy := table.Eq(table.Mul(x, x), table.Const(8, 2))
	hard := factoring(table)
	if answer, _, err := s.Satisfy([]term.T{hard}, nil, 300); answer != Unknown || err != nil {
		t.Errorf("Satisfy gave %v, %v", answer, err)
	}
	if answer, goal, _, err := s.FindAny([]term.T{term.False, easy, hard}, nil, 2000); answer != Unknown || goal != 2 || err != nil {
		t.Errorf("FindAny gave %v at %d, %v", answer, goal, err)
	}
	calls := s.Stats().SATCalls
	if answer, _ := findAny(t, s, easy); answer != Unsat || s.Stats().SATCalls != calls {
		t.Errorf("the refuted goal is %v, after %d more calls", answer, s.Stats().SATCalls-calls)
	}
}

func TestHardGoalDoesNotStarveALaterOne(t *testing.T) {
	table := term.NewTable()
	hard := factoring(table)
	easy := table.Eq(table.Mul(table.Var(32), table.Const(32, 12345)), table.Const(32, 0xdeadbeef))
	if answer, goal := findAny(t, start(t, table, Options{}), hard, easy); answer != Sat || goal != 1 {
		t.Errorf("got %v at %d", answer, goal)
	}
}

func TestModelKeepsWhatWasSlicedAway(t *testing.T) {
	table := term.NewTable()
	x, y, unused := table.Var(16), table.Var(16), table.Var(16)
	hint := &term.Model{Seed: 7}
	hint.Set(table.VarIndex(x), 1234)
	square := table.Eq(table.Mul(y, y), table.Const(16, 12321))
	_, m := satisfy(t, start(t, table, Options{}), hint, table.ULess(table.Const(16, 5), x), square)
	before, after := table.NewEvaluator(hint), table.NewEvaluator(m)
	if m.Seed != 7 || after.Uint(x) != 1234 || after.Uint(unused) != before.Uint(unused) || before.Holds(square) {
		t.Errorf("the hint %+v became %+v", hint, m)
	}
}

func TestEveryModelPassesTheTheory(t *testing.T) {
	eachBackEnd(t, func(t *testing.T, name string) {
		table := term.NewTable()
		s := start(t, table, Options{Name: name})
		var addresses []term.T
		for range 3 {
			addresses = append(addresses, table.AddressVar(64, 9, 11, 9))
		}
		s.Lemmas = func(eval *term.Evaluator) (lemmas []term.T) {
			for i, a := range addresses {
				for _, b := range addresses[:i] {
					if eval.Uint(a) == eval.Uint(b) {
						lemmas = append(lemmas, table.Not(table.Eq(a, b)))
					}
				}
			}
			return lemmas
		}
		is := func(i int, value uint64) term.T { return table.Eq(addresses[i], table.Const(64, value)) }
		if _, m := satisfy(t, s, nil, is(0, 11), is(1, 9)); !table.NewEvaluator(m).Holds(is(2, 10)) {
			t.Errorf("two addresses are equal in %+v", m)
		}
		noneLowest := table.And(table.Not(is(0, 9)), table.And(table.Not(is(1, 9)), table.Not(is(2, 9))))
		if answer, _ := satisfy(t, s, nil, noneLowest); answer != Unsat {
			t.Errorf("three addresses in two places are %v", answer)
		}
		if answer, goal := findAny(t, s, noneLowest, table.And(is(0, 9), is(1, 9)), is(2, 9)); answer != Sat || goal != 2 {
			t.Errorf("got %v at %d", answer, goal)
		}
	})
}

func TestNestedArrayReads(t *testing.T) {
	eachBackEnd(t, func(t *testing.T, name string) {
		table := term.NewTable()
		s, array, x := start(t, table, Options{Name: name}), table.NewArray(), table.Var(16)
		returnsAfter := func(steps int) term.T {
			y := x
			for range steps {
				y = table.Select(array, y, 16)
			}
			return table.Eq(x, y)
		}
		if answer, _ := satisfy(t, s, nil, returnsAfter(3), returnsAfter(5), table.Not(returnsAfter(1))); answer != Unsat {
			t.Errorf("cycles of 3 and 5 but not 1 are %v", answer)
		}
		if answer, _ := satisfy(t, s, nil, returnsAfter(4), returnsAfter(6), table.Not(returnsAfter(1))); answer != Sat {
			t.Errorf("cycles of 4 and 6 but not 1 are %v", answer)
		}
	})
}

func TestDumpsAreWholeScripts(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "queries")
	for _, square := range []uint64{2, 12321} {
		table := term.NewTable()
		x := table.Select(table.NewArray(), table.Var(8), 16)
		findAny(t, start(t, table, Options{Dump: folder}), table.Eq(table.Mul(x, x), table.Const(16, square)))
	}
	files, _ := os.ReadDir(folder)
	answers := ""
	for _, file := range files {
		output, err := exec.CommandContext(t.Context(), "z3", filepath.Join(folder, file.Name())).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		answers += string(output)
	}
	if answers != "unsat\nsat\n" {
		t.Errorf("z3 answered %q", answers)
	}
}

func TestBrokenSolversAreErrors(t *testing.T) {
	const awaitQuery = "while read -r line && [ \"$line\" != '(check-sat)' ]; do :; done; "
	for script, want := range map[string]string{
		"echo out of memory >&2; exit 3":                      `z3 ended without an answer (exit status 3): "out of memory"`,
		awaitQuery + `echo '(error "bad (sort")'; read -r _`:  `z3 answered "(error`,
		awaitQuery + "echo unknown; read -r _":                `z3 answered "unknown"`,
		awaitQuery + "echo sat; read -r _; echo '()'":         `z3 answered "()"`,
		awaitQuery + "echo sat; read -r _; echo '((t2 #x0))'": "model does not satisfy",
	} {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, "z3"), []byte("#!/bin/sh\n"+script), 0o755); err != nil {
			t.Fatal(err)
		}
		t.Setenv("PATH", folder)
		table := term.NewTable()
		x := table.Var(4)
		answer, _, err := start(t, table, Options{Name: "z3"}).Satisfy([]term.T{table.Eq(table.Mul(x, x), table.Const(4, 2))}, nil, 0)
		if answer != Unknown || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v", script, answer, err)
		}
	}
	for name, want := range map[string]string{"cvc5": "not installed", "minisat": "unknown solver"} {
		if _, err := New(t.Context(), term.NewTable(), Options{Name: name}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestBlastingEndsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	table := term.NewTable()
	s, _ := New(ctx, table, Options{})
	defer s.Close()
	x := table.Var(1 << 15)
	if answer, _, err := s.Satisfy([]term.T{table.ULess(x, table.Mul(x, x))}, nil, 0); answer != Unknown || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, %v", answer, err)
	}
}

// Without package deep, this ends the process.
func TestATermMayBeDeeperThanAStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(16 << 20))
	table := term.NewTable()
	x, y := table.Var(4), table.Var(4)
	for range 30_000 {
		x = table.Binary(term.Xor, table.Mul(x, y), table.Add(x, y))
	}
	s, err := New(t.Context(), table, Options{Dump: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if answer, _, _, err := s.FindAny([]term.T{table.Eq(x, table.Const(4, 6))}, nil, 0); answer != Sat {
		t.Errorf("got %v, %v", answer, err)
	}
}
