package ir

// Dominators is a function's dominator tree. It holds until an edge or a Block.Index changes.
type Dominators struct {
	// Preorder lists the reachable blocks, each before the blocks that it dominates.
	Preorder []*Block

	nodes []treeNode // by Block.Index
}

// A treeNode's subtree is Preorder[first:first+size]. An unreachable block's is empty.
type treeNode struct {
	parent             *Block
	first, size, depth int32
}

// Parent returns b's immediate dominator, or nil for the entry and for unreachable blocks.
func (d *Dominators) Parent(b *Block) *Block { return d.nodes[b.Index].parent }

// Depth returns how many other blocks dominate b.
func (d *Dominators) Depth(b *Block) int { return int(d.nodes[b.Index].depth) }

// Reachable reports whether any path from the entry leads to b.
func (d *Dominators) Reachable(b *Block) bool { return d.nodes[b.Index].size > 0 }

// Dominates reports whether b is reachable, and only through a. A block dominates itself.
func (d *Dominators) Dominates(a, b *Block) bool {
	above, below := &d.nodes[a.Index], &d.nodes[b.Index]
	return below.size > 0 && above.first <= below.first && below.first < above.first+above.size
}

// NewDominators computes f's dominator tree by Lengauer and Tarjan's algorithm, which takes
// near-linear time on any graph.
func NewDominators(f *Func) *Dominators {
	vertices, number := depthFirst(f)
	findDominators(vertices, number)

	d := &Dominators{Preorder: make([]*Block, len(vertices)), nodes: make([]treeNode, len(f.Blocks))}
	node := func(v int32) *treeNode { return &d.nodes[vertices[v].block.Index] }
	for v := int32(len(vertices)) - 1; v > 0; v-- {
		node(v).size++
		node(v).first = node(vertices[v].dominator).size + 1 // relative to the parent, for now
		node(vertices[v].dominator).size += node(v).size
	}
	node(0).size++
	d.Preorder[0] = f.Blocks[0]
	for v := int32(1); int(v) < len(vertices); v++ {
		n, parent := node(v), vertices[v].dominator
		n.parent, n.depth = vertices[parent].block, node(parent).depth+1
		n.first += node(parent).first
		d.Preorder[n.first] = vertices[v].block
	}
	return d
}

// A vertex is a reachable block. Its fields name others by their depth-first numbers.
type vertex struct {
	block                   *Block
	parent, semi, dominator int32
	ancestor, best          int32 // in the forest of vertices done so far
	bucket, nextInBucket    int32 // the vertices whose semidominator this is
}

const noVertex = -1

// depthFirst lists the reachable blocks in preorder, with each block's place in that list.
func depthFirst(f *Func) (vertices []vertex, number []int32) {
	vertices, number = make([]vertex, 0, len(f.Blocks)), make([]int32, len(f.Blocks))
	for i := range number {
		number[i] = noVertex
	}
	type edge struct{ from, to int32 }
	for stack := append(make([]edge, 0, 32), edge{noVertex, 0}); len(stack) > 0; {
		e := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if number[e.to] != noVertex {
			continue
		}
		v, b := int32(len(vertices)), f.Blocks[e.to]
		number[e.to] = v
		vertices = append(vertices, vertex{block: b, parent: e.from, semi: v, best: v, ancestor: noVertex, bucket: noVertex})
		for _, succ := range b.Succs {
			stack = append(stack, edge{v, int32(succ.Index)})
		}
	}
	return vertices, number
}

func findDominators(vertices []vertex, number []int32) {
	var path []int32
	// eval returns the vertex of least semidominator between v and its root in the forest.
	eval := func(v int32) int32 {
		for u := v; vertices[u].ancestor != noVertex && vertices[vertices[u].ancestor].ancestor != noVertex; u = vertices[u].ancestor {
			path = append(path, u)
		}
		for ; len(path) > 0; path = path[:len(path)-1] {
			u := &vertices[path[len(path)-1]]
			above := &vertices[u.ancestor]
			if vertices[above.best].semi < vertices[u.best].semi {
				u.best = above.best
			}
			u.ancestor = above.ancestor
		}
		return vertices[v].best
	}
	for v := int32(len(vertices)) - 1; v > 0; v-- {
		w := &vertices[v]
		for _, pred := range w.block.Preds {
			if p := number[pred.Index]; p != noVertex {
				w.semi = min(w.semi, vertices[eval(p)].semi)
			}
		}
		w.nextInBucket, vertices[w.semi].bucket = vertices[w.semi].bucket, v
		w.ancestor = w.parent
		for u := vertices[w.parent].bucket; u != noVertex; u = vertices[u].nextInBucket {
			vertices[u].dominator = w.parent
			if best := eval(u); vertices[best].semi < vertices[u].semi {
				vertices[u].dominator = best
			}
		}
		vertices[w.parent].bucket = noVertex
	}
	for v := 1; v < len(vertices); v++ {
		if w := &vertices[v]; w.dominator != w.semi {
			w.dominator = vertices[w.dominator].dominator
		}
	}
}
