package ir

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestOnlyEdgesToEnclosingHeadsGoBackwards(t *testing.T) {
	onRandomGraphs(t, func(t *rapid.T, f *Func) {
		nest := NestOf(f)
		position := func(b *Block) int { return slices.Index(nest.Order, Placement{Block: b}) }
		for _, b := range f.Blocks {
			at, around := position(b), nest.Innermost[b.Index]
			if reaches(f.Blocks[0], b, map[*Block]bool{}) != (at >= 0) {
				t.Fatalf("b%d must be placed exactly if it is reachable", b.Index)
			} else if at < 0 {
				continue
			}
			for _, next := range b.Succs {
				if l := nest.Innermost[next.Index]; position(next) <= at && (!l.Contains(around) || l.Head != next) {
					t.Fatalf("the edge from b%d to b%d goes backwards", b.Index, next.Index)
				}
			}
			for end, p := range nest.Order {
				if p.Ends != nil && p.Ends.Contains(around) != (position(p.Ends.Head) <= at && at < end) {
					t.Fatalf("b%d breaks up the loop at b%d", b.Index, p.Ends.Head.Index)
				}
			}
		}
	})
}
