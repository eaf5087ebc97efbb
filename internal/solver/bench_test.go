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
