package solver

import (
	"slices"
	"testing"

	"cupel/internal/term"
)

// BenchmarkForkingSort asks about both sides of each comparison of an insertion sort, as an engine
// that forks does.
func BenchmarkForkingSort(b *testing.B) {
	queries := 0
	for b.Loop() {
		t := term.NewTable()
		s := start(b, t, Options{})
		var explore func(items, path []term.T, hint *term.Model, next, at int)
		explore = func(items, path []term.T, hint *term.Model, next, at int) {
			if at == 0 {
				next, at = next+1, next+1
			}
			if next == len(items) {
				for i := range items[1:] {
					if answer, _, _ := s.Satisfy(append(path, t.SLess(items[i+1], items[i])), hint, 0); answer != Unsat {
						b.Fatal("not sorted")
					}
				}
				return
			}
			less := t.SLess(items[at], items[at-1])
			if answer, m, _ := s.Satisfy(append(path, t.Not(less)), hint, 0); answer == Sat {
				explore(items, append(path, t.Not(less)), m, next, 0)
			}
			if answer, m, _ := s.Satisfy(append(path, less), hint, 0); answer == Sat {
				swapped := slices.Clone(items)
				swapped[at], swapped[at-1] = items[at-1], items[at]
				explore(swapped, append(path, less), m, next, at-1)
			}
		}
		explore([]term.T{t.Var(32), t.Var(32), t.Var(32), t.Var(32), t.Var(32), t.Var(32)}, nil, nil, 0, 0)
		queries += s.Stats().Queries
		b.ReportMetric(float64(s.Stats().SATCalls), "calls/op")
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(queries), "ns/query")
}

// BenchmarkArrayReads proves that a buffer read from two equal offsets has the same bytes.
func BenchmarkArrayReads(b *testing.B) {
	for b.Loop() {
		t := term.NewTable()
		s, array, x, y := start(b, t, Options{}), t.NewArray(), t.Var(64), t.Var(64)
		same := t.And(t.ULessEq(x, y), t.ULessEq(y, x))
		var goals []term.T
		for i := range uint64(100) {
			read := func(base term.T) term.T { return t.Select(array, t.AddConst(base, i), 8) }
			goals = append(goals, t.And(same, t.Not(t.Eq(read(x), read(y)))))
		}
		if answer, _ := findAny(b, s, goals...); answer != Unsat {
			b.Fatal(answer)
		}
		b.ReportMetric(float64(s.Stats().Lemmas), "lemmas/op")
	}
}

// BenchmarkManyEasyGoals asks about the checks of a long straight-line program.
func BenchmarkManyEasyGoals(b *testing.B) {
	for b.Loop() {
		t := term.NewTable()
		s, path, limit := start(b, t, Options{}), term.True, t.Var(16)
		var goals []term.T
		for range 3000 {
			x := t.Var(16)
			path = t.And(path, t.ULess(x, limit))
			goals = append(goals, t.And(path, t.ULess(limit, t.AddConst(x, 1))))
		}
		if answer, _ := findAny(b, s, goals...); answer != Unsat {
			b.Fatal(answer)
		}
		b.ReportMetric(float64(s.Stats().Conflicts), "conflicts/op")
	}
}
