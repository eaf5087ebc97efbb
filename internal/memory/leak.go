package memory

import (
	"cupel/internal/check"
	"cupel/internal/deep"
	"cupel/internal/term"
	"cupel/internal/value"
)

// edge says that a block is pointed to where guard holds.
type edge struct {
	to    value.Block
	guard term.T
}

// CheckLeaks requires that each live block of a counted allocator family can be reached from the
// roots, or from a live block that is not the program's to free.
func (m *Memory) CheckLeaks(h *Heap, roots []value.Value, counted func(Storage) bool) {
	t := m.Terms
	var suspects, holders []value.Block
	exists := map[value.Block]term.T{}
	h.objects.each(0, uint64(m.NextBlock()), func(key uint64, o *object) {
		block := value.Block(key)
		if o.live == term.False {
			return
		}
		if exists[block] = m.Facts.Decide(t.And(m.blocks[block].Made, o.live)); exists[block] == term.False {
			return
		}
		if holders = append(holders, block); m.blocks[block].isOwned() && counted(m.blocks[block].Storage) {
			suspects = append(suspects, block)
		}
	})
	if len(suspects) == 0 {
		return
	}
	reached, edges := map[value.Block]term.T{}, map[value.Block][]edge{}
	var frontier []edge
	for _, v := range roots {
		frontier = m.appendEdges(frontier, v, term.True)
	}
	for _, block := range holders {
		edges[block] = m.pointersIn(h, block)
		if reached[block] = term.False; !m.blocks[block].isOwned() {
			frontier = append(frontier, edge{block, term.True})
		}
	}
	// Round n finds the chains of n pointers, and no chain is longer than there are blocks.
	for round := 0; round <= len(holders) && len(frontier) > 0; round++ {
		var grown []value.Block
		marked := map[value.Block]bool{}
		for _, e := range frontier {
			if before, ok := reached[e.to]; ok {
				if reached[e.to] = t.Or(before, t.And(e.guard, exists[e.to])); reached[e.to] != before && !marked[e.to] {
					grown, marked[e.to] = append(grown, e.to), true
				}
			}
		}
		frontier = frontier[:0]
		for _, block := range grown {
			for _, e := range edges[block] {
				frontier = append(frontier, edge{e.to, t.And(reached[block], e.guard)})
			}
		}
	}
	for _, block := range suspects {
		m.Require(t.Or(t.Not(exists[block]), reached[block]), Fault{Kind: check.Leak, Block: block})
	}
}

func (m *Memory) appendEdges(edges []edge, v value.Value, guard term.T) []edge {
	if v.Size() != m.pointerBits || v.IsPlain() {
		return edges
	}
	for _, at := range m.targets(v) {
		if at.block != 0 {
			edges = append(edges, edge{at.block, m.Terms.And(m.Terms.And(guard, m.Defined(v)), at.guard)})
		}
	}
	return edges
}

// pointersIn reads a block at each place where a pointer may have been put.
func (m *Memory) pointersIn(h *Heap, block value.Block) (edges []edge) {
	t, c := m.Terms, &m.object(h, block).contents
	size := t.Const(m.pointerBits, m.pointerBytes())
	for _, offset := range m.pointerPlaces(c, map[*layer][]term.T{}) {
		inside := m.holds(m.Size(block), offset, size)
		if inside != term.False {
			v := m.read(c, m.position(target{block: block, offset: offset}, m.pointerBytes()), m.pointerBytes())
			edges = m.appendEdges(edges, v, inside)
		}
	}
	return edges
}

func (m *Memory) pointerPlaces(c *contents, done map[*layer][]term.T) (places []term.T) {
	if m.stack.IsFull() {
		return deep.Afresh(&m.stack, func() []term.T { return m.pointerPlaces(c, done) })
	}
	defer m.stack.Enter().Leave()
	t, seen := m.Terms, map[term.T]bool{}
	add := func(offset term.T) {
		if !seen[offset] {
			places, seen[offset] = append(places, offset), true
		}
	}
	c.pages.each(0, ^uint64(0), func(number uint64, p *page) {
		for at := range uint64(pageSize) {
			if p.held>>at&1 == 0 {
				continue
			}
			index, start := p.cellAt(at)
			if cell := p.cells[index]; cell.Base != 0 && at == start || t.HasAddress(cell.Sym) && (at == start || at%m.pointerBytes() == 0) {
				add(t.Const(m.pointerBits, number*pageSize+at))
			}
		}
	})
	l := c.below
	if l.isFlat() {
		return places
	}
	if _, ok := done[l]; !ok {
		below := m.pointerPlaces(&l.under, done)
		for _, offset := range m.pointerPlaces(&l.over, done) {
			if l.kind == patched {
				offset = t.Add(l.start, t.Sub(offset, l.from))
			}
			below = append(below, offset)
		}
		done[l] = below
	}
	for _, offset := range done[l] {
		add(offset)
	}
	return places
}
