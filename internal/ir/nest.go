package ir

import (
	"math"
	"slices"
)

// Loop is a strongly connected set of blocks. An irreducible loop has other entries than its head.
type Loop struct {
	Head   *Block
	Parent *Loop
}

// Contains reports whether inner is l or lies within it. Nothing contains nil.
func (l *Loop) Contains(inner *Loop) bool {
	for ; inner != nil; inner = inner.Parent {
		if inner == l {
			return true
		}
	}
	return false
}

// Placement is a block, or else the end of a loop.
type Placement struct {
	Block *Block
	Ends  *Loop
}

// Nest is a weak topological order (Bourdoncle, 1993): loops are contiguous, and only an edge to
// the head of an enclosing loop goes backwards.
type Nest struct {
	Order     []Placement
	Innermost []*Loop // by block index

	number, low []int32
	stack       []*Block
	count       int32
}

// NestOf orders the blocks that f can reach.
func NestOf(f *Func) *Nest {
	size := len(f.Blocks)
	n := &Nest{Innermost: make([]*Loop, size), number: make([]int32, size), low: make([]int32, size)}
	n.visit(f.Blocks[0], nil)
	slices.Reverse(n.Order)
	return n
}

// visit is Tarjan's search for components, which places each in reverse as it completes.
func (n *Nest) visit(b *Block, within *Loop) {
	n.count++
	n.number[b.Index], n.low[b.Index] = n.count, n.count
	n.stack = append(n.stack, b)
	for _, next := range slices.Backward(b.Succs) {
		if n.number[next.Index] == 0 {
			n.visit(next, within)
		}
		n.low[b.Index] = min(n.low[b.Index], n.low[next.Index])
	}
	if n.low[b.Index] != n.number[b.Index] {
		return
	}
	top := len(n.stack) - 1
	for ; n.stack[top] != b; top-- {
		n.number[n.stack[top].Index] = 0
	}
	cyclic := top < len(n.stack)-1 || slices.Contains(b.Succs, b)
	n.stack, n.low[b.Index] = n.stack[:top], math.MaxInt32
	if cyclic {
		// Without its head, the component falls into smaller ones.
		within = &Loop{Head: b, Parent: within}
		n.Order = append(n.Order, Placement{Ends: within})
		for _, next := range slices.Backward(b.Succs) {
			if n.number[next.Index] == 0 {
				n.visit(next, within)
			}
		}
	}
	n.Innermost[b.Index] = within
	n.Order = append(n.Order, Placement{Block: b})
}
