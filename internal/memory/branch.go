package memory

import (
	"slices"

	"cupel/internal/term"
	"cupel/internal/value"
)

// Branch is the blocks that were made and ended in one stretch of a search whose paths do not tell
// its executions apart, as those of two schedules do not. Only a branch's ancestors are its past.
type Branch struct {
	parent     *Branch
	first, end value.Block
	deaths     []branchDeath
}

// branchDeath with no guard says that the block lives again.
type branchDeath struct {
	block value.Block
	death
}

// Grow starts a branch, which lasts until the next call of Grow or Visit. The parent of the first is nil.
func (m *Memory) Grow(parent *Branch) *Branch {
	m.Visit(&Branch{parent: parent, first: m.NextBlock()})
	if m.trunk == 0 {
		m.trunk = m.NextBlock()
	}
	return m.branch
}

// Visit makes a branch the one that questions about addresses concern. It may be nil.
func (m *Memory) Visit(b *Branch) {
	if m.branch != nil && m.branch.end == 0 {
		m.branch.end = m.NextBlock()
	}
	m.branch = b
}

// First is the number of the first block that was made in a branch.
func (b *Branch) First() value.Block { return b.first }

func (m *Memory) isOfBranch(block value.Block) bool {
	return m.trunk != 0 && block >= m.trunk && m.blocks[block].Storage > Code
}

// made yields the blocks that a branch has made.
func (m *Memory) made(b *Branch, visit func(value.Block)) {
	for block := b.first; block < b.end || b.end == 0 && block < m.NextBlock(); block++ {
		if m.isOfBranch(block) {
			visit(block)
		}
	}
}

// observedHere lists the blocks whose addresses have been observed, but for other branches' own.
func (m *Memory) observedHere() []value.Block {
	observed := slices.Clip(m.observed)
	for b := m.branch; b != nil && len(m.blockAt) > len(m.observed); b = b.parent {
		m.made(b, func(block value.Block) {
			if m.blocks[block].address != term.None {
				observed = append(observed, block)
			}
		})
	}
	return observed
}

// diedInBranch holds when a block ended, in this branch or its past, before another was made.
func (m *Memory) diedInBranch(older, newer value.Block) term.T {
	died := term.False
	for b := m.branch; b != nil && (b.end == 0 || b.end > older); b = b.parent {
		for _, d := range slices.Backward(b.deaths) {
			if d.block == older && d.guard == term.None {
				return died
			} else if d.block == older && d.next <= newer {
				died = m.Terms.Or(died, d.guard)
			}
		}
	}
	return died
}

// KeepsAny reports whether a block that a branch made may still be live.
func (m *Memory) KeepsAny(h *Heap, b *Branch) (keeps bool) {
	m.made(b, func(block value.Block) { keeps = keeps || !m.IsDead(h, block) })
	return keeps
}

// IsDead reports whether a block is sure not to be live.
func (m *Memory) IsDead(h *Heap, block value.Block) bool {
	return m.object(h, block).live == term.False
}

// Glance returns the bytes at a known place, or undefined ones if they are not live. It obliges nothing.
func (m *Memory) Glance(h *Heap, block value.Block, offset, size uint64) value.Value {
	if m.IsDead(h, block) {
		return m.Undefined(uint32(8 * size))
	}
	return m.Simplify(m.Facts, m.readAt(&m.object(h, block).contents, offset, size))
}

// Agree reports whether two heaps are sure to be alike in a few bytes of a block.
func (m *Memory) Agree(a, b *Heap, block value.Block, first, end uint64) bool {
	const most = 1024
	x, y := m.object(a, block), m.object(b, block)
	if x == y || x.live != y.live || x.live == term.False {
		return x.live == y.live
	}
	if end = min(end, m.Facts.Range(m.Size(block)).Max); end > first+most {
		return false
	}
	for at := first; at < end; at += min(end-at, m.pointerBytes()) {
		size := min(end-at, m.pointerBytes())
		if m.readAt(&x.contents, at, size) != m.readAt(&y.contents, at, size) {
			return false
		}
	}
	return true
}

// Changeable visits each place that p may point to, in a block that can ever be written or ended.
func (m *Memory) Changeable(p value.Value, visit func(guard term.T, block value.Block, offset value.Value)) {
	changes := func(block value.Block) bool {
		b := &m.blocks[block]
		return b.Storage > Code || b.static != nil && !b.static.global.ReadOnly
	}
	if p.Base >= 0 && p.Sym == term.None {
		if changes(value.Block(p.Base)) {
			visit(term.True, value.Block(p.Base), value.Int(m.pointerBits, p.Bits))
		}
		return
	}
	for _, at := range m.targets(p) {
		if changes(at.block) {
			visit(at.guard, at.block, m.Of(at.offset))
		}
	}
}
