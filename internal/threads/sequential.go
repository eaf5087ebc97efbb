package threads

import (
	"cupel/internal/ir"
)

// node is a sequentially consistent event, in the relation that RC11 calls psc.
type node struct {
	*event
	leaves int32 // the time of its thread's next step at another location

	// Of the accesses that it stands for: itself, or those after and before a fence.
	earliest, lastAccess, lastWrite map[Span]int

	visiting, visited bool
}

// hasSequentialOrder reports whether the sequentially consistent events can be put in one order.
// Only an access that is not the latest of its location can close a cycle.
func (x *Execution) hasSequentialOrder() bool {
	nodes := x.sequentialNodes()
	var isInCycle func(a *node) bool
	isInCycle = func(a *node) bool {
		if a.visited {
			return a.visiting
		}
		a.visited, a.visiting = true, true
		for _, b := range nodes {
			if a != b && a.precedes(b) && isInCycle(b) {
				return true
			}
		}
		a.visiting = false
		return false
	}
	for _, n := range nodes {
		if isInCycle(n) {
			return false
		}
	}
	return true
}

func (x *Execution) sequentialNodes() (nodes []*node) {
	later, leaves := make([]*event, len(x.threads)), make([]int32, len(x.threads))
	for e := x.latest; e != nil; e = e.previous {
		if next := later[e.thread]; next == nil || next.Span != e.Span || next.time != e.time+1 || e.kind == Fence {
			leaves[e.thread] = e.time + 1
		}
		if later[e.thread] = e; e.order == ir.Sequential {
			nodes = append(nodes, &node{event: e, leaves: leaves[e.thread], earliest: map[Span]int{}, lastAccess: map[Span]int{}, lastWrite: map[Span]int{}})
		}
	}
	for e := x.latest; e != nil; e = e.previous {
		if !e.graph {
			continue
		}
		rank := x.rank(e)
		for _, n := range nodes {
			if first, ok := n.earliest[e.Span]; (n.event == e || n.kind == Fence && e.happened.has(n.event)) && (!ok || rank < first) {
				n.earliest[e.Span] = rank
			}
			if n.event == e || n.kind == Fence && n.happened.has(e) {
				if n.lastAccess[e.Span] = max(n.lastAccess[e.Span], rank); e.Writes {
					n.lastWrite[e.Span] = max(n.lastWrite[e.Span], rank)
				}
			}
		}
	}
	return nodes
}

// rank orders the accesses of a location: each store, then the reads of it.
func (x *Execution) rank(e *event) int {
	if e.Writes {
		return 2 * x.locate(e.Span).placeOf(e)
	}
	return 2*x.locate(e.Span).placeOf(e.from) + 1
}

func (a *node) precedes(b *node) bool {
	fenced := a.kind == Fence || b.kind == Fence
	if b.happened.has(a.event) && (fenced || a.thread == b.thread || a.Span == b.Span || b.entered.at(a.thread) >= a.leaves) {
		return true
	}
	last := b.lastWrite
	if a.kind == Fence && b.kind == Fence {
		last = b.lastAccess
	}
	for at, first := range a.earliest {
		if first < last[at] {
			return true
		}
	}
	return false
}
