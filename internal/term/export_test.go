package term

import "testing"

// WatchRules reports each use of a rewrite, in any table, until the test ends.
func WatchRules(t *testing.T, watch func(table *Table, rule string, n Node, result T)) {
	for id, r := range allRules {
		t.Cleanup(func() { allRules[id] = r })
		allRules[id].apply = func(table *Table, n Node) T {
			result := r.apply(table, n)
			if result != None {
				watch(table, r.name, n, result)
			}
			return result
		}
	}
}
