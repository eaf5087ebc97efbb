package engine

import (
	"slices"

	"cupel/internal/ir"
)

// loop is a strongly connected set of blocks. An irreducible loop has other entries than its head.
type loop struct {
	head    *ir.Block
	parent  *loop
	counter slot  // how often the running state has gone round
	latch   int32 // the pc that every edge back to the head goes through
}

func (l *loop) contains(inner *loop) bool {
	for ; inner != nil; inner = inner.parent {
		if inner == l {
			return true
		}
	}
	return false
}

// placement is a block, or else the latch that ends a loop.
type placement struct {
	block *ir.Block
	ends  *loop
}

// layout is a weak topological order (Bourdoncle, 1993): loops are contiguous, and only an edge to
// the head of an enclosing loop goes backwards.
type layout struct {
	order     []placement
	innermost []*loop // by block index

	number, low []int32
	stack       []*ir.Block
	count       int32
}

const finished = 1<<31 - 1

func layOut(f *ir.Func) *layout {
	n := len(f.Blocks)
	l := &layout{innermost: make([]*loop, n), number: make([]int32, n), low: make([]int32, n)}
	l.visit(f.Blocks[0], nil)
	slices.Reverse(l.order)
	return l
}

// visit is Tarjan's search for components, which places each in reverse as it completes.
func (l *layout) visit(b *ir.Block, within *loop) {
	l.count++
	l.number[b.Index], l.low[b.Index] = l.count, l.count
	l.stack = append(l.stack, b)
	for _, next := range slices.Backward(b.Succs) {
		if l.number[next.Index] == 0 {
			l.visit(next, within)
		}
		l.low[b.Index] = min(l.low[b.Index], l.low[next.Index])
	}
	if l.low[b.Index] != l.number[b.Index] {
		return
	}
	top := len(l.stack) - 1
	for ; l.stack[top] != b; top-- {
		l.number[l.stack[top].Index] = 0
	}
	cyclic := top < len(l.stack)-1 || slices.Contains(b.Succs, b)
	l.stack, l.low[b.Index] = l.stack[:top], finished
	if cyclic {
		// Without its head, the component falls into smaller ones.
		within = &loop{head: b, parent: within}
		l.order = append(l.order, placement{ends: within})
		for _, next := range slices.Backward(b.Succs) {
			if l.number[next.Index] == 0 {
				l.visit(next, within)
			}
		}
	}
	l.innermost[b.Index] = within
	l.order = append(l.order, placement{block: b})
}
