package ir

import (
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// reaches reports whether a path leads from b to goal without entering any of the closed blocks.
func reaches(b, goal *Block, closed map[*Block]bool) bool {
	if closed[b] {
		return false
	}
	closed[b] = true
	return b == goal || slices.ContainsFunc(b.Succs, func(succ *Block) bool { return reaches(succ, goal, closed) })
}

// onRandomGraphs checks a property of functions that have edges, but no instructions.
func onRandomGraphs(t *testing.T, property func(*rapid.T, *Func)) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		f := &Func{Blocks: make([]*Block, rapid.IntRange(2, 30).Draw(t, "blocks"))}
		for i := range f.Blocks {
			f.Blocks[i] = &Block{Index: i}
		}
		for _, b := range f.Blocks {
			for _, step := range rapid.SliceOfN(rapid.IntRange(-8, 8), 1, 3).Draw(t, "edges") {
				succ := f.Blocks[min(max(b.Index+1+step, 1), len(f.Blocks)-1)]
				b.Succs, succ.Preds = append(b.Succs, succ), append(succ.Preds, b)
			}
		}
		property(t, f)
	})
}

func TestDominatorsMeetTheirDefinition(t *testing.T) {
	onRandomGraphs(t, func(t *rapid.T, f *Func) {
		tree := NewDominators(f)
		for _, b := range f.Blocks {
			reachable, above := reaches(f.Blocks[0], b, map[*Block]bool{}), 0
			for _, a := range f.Blocks {
				want := reachable && !reaches(f.Blocks[0], b, map[*Block]bool{a: true})
				if tree.Dominates(a, b) != want || want && slices.Index(tree.Preorder, a) > slices.Index(tree.Preorder, b) {
					t.Fatalf("b%d dominates b%d: want %v, and in that order", a.Index, b.Index, want)
				}
				if want && a != b {
					above++
				}
			}
			parent := tree.Parent(b)
			if tree.Reachable(b) != reachable || tree.Depth(b) != above || above > 0 && (!tree.Dominates(parent, b) || tree.Depth(parent) != above-1) {
				t.Fatalf("b%d is in the wrong place", b.Index)
			}
		}
	})
}
