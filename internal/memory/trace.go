package memory

import (
	"slices"

	"cupel/internal/term"
	"cupel/internal/value"
)

// Trace is what a call depended on in the heap, so that its effects can be had again without it.
//
// The call may be given other blocks next time, in place of its movable ones. That is so only if it
// reaches them through its arguments alone, and never asks where they lie.
type Trace struct {
	outer   *Trace
	before  Heap
	first   value.Block // of the call's own
	movable []value.Block
	read    []value.Block
	placed  []value.Block // those whose addresses mattered
	known   []value.Block // those that the blocks read pointed to
}

// Effect is what one way through a call leaves in the blocks that it changed.
type Effect []written

type written struct {
	block value.Block
	*object
}

// IsMovable reports whether a pointer is to a block that a like one could stand for.
func (m *Memory) IsMovable(p value.Value) bool {
	if p.Base <= 0 {
		return false
	}
	b := &m.blocks[p.Base]
	return b.Storage == Stack && b.Extent == term.None && b.address == term.None
}

// Glimpse returns a number that is the same for two pointers near which the memory is alike.
func (m *Memory) Glimpse(h *Heap, p value.Value) uint64 {
	if p.Base <= 0 || m.blocks[p.Base].Storage < Stack {
		return 0
	}
	return m.object(h, value.Block(p.Base)).pages.get(p.Bits / pageSize).shape().Numbers
}

// StartTrace notes what is used of a heap, and of its forks, until EndTrace.
func (m *Memory) StartTrace(h *Heap, movable []value.Block) *Trace {
	m.trace = &Trace{outer: m.trace, before: m.Fork(h), first: m.NextBlock(), movable: movable, read: slices.Clone(movable)}
	return m.trace
}

// EndTrace ends the newest trace. No execution has made the call's own blocks.
func (m *Memory) EndTrace() {
	for block := m.trace.first; block < m.NextBlock(); block++ {
		if m.blocks[block].Storage > Code {
			m.blocks[block].Made = term.False
		}
	}
	// A remembered read would not tell the outer trace whose address it took.
	m.trace, m.readsAt = m.trace.outer, nil
}

func (m *Memory) noteRead(block value.Block) {
	if t := m.trace; !m.isOwn(t, block) && !slices.Contains(t.read, block) {
		t.read = append(t.read, block)
	}
}

func (m *Memory) notePlace(block value.Block) {
	if t := m.trace; t != nil && !slices.Contains(t.placed, block) {
		t.placed = append(t.placed, block)
	}
}

func (m *Memory) isOwn(t *Trace, block value.Block) bool {
	return block >= t.first && m.blocks[block].Storage > Code
}

// anyFleeting reports whether one of the blocks will be another the next time.
func (m *Memory) anyFleeting(t *Trace, blocks []value.Block) bool {
	return slices.ContainsFunc(blocks, func(block value.Block) bool { return m.isOwn(t, block) || slices.Contains(t.movable, block) })
}

// Repeatable reports whether a call would do the same with other movable blocks.
func (m *Memory) Repeatable(t *Trace) bool {
	for _, block := range t.read {
		t.known = append(t.known, m.pointees(&t.before, block)...)
	}
	return !m.anyFleeting(t, t.placed) && !m.anyFleeting(t, t.known)
}

// pointees returns the blocks that a block's contents name. It looks into every layer without
// reading, as a copy of unknown length may hold just part of a pointer.
func (m *Memory) pointees(h *Heap, block value.Block) (blocks []value.Block) {
	if m.blocks[block].isConstant() {
		return nil
	}
	seen := map[*layer]bool{}
	for pending := []*contents{&m.object(h, block).contents}; len(pending) > 0; pending = pending[1:] {
		pending[0].pages.each(0, ^uint64(0), func(_ uint64, p *page) { blocks = m.appendBases(blocks, p.cells) })
		if l := pending[0].below; !l.isFlat() && !seen[l] {
			seen[l], pending = true, append(pending, &l.over, &l.under)
		}
	}
	return blocks
}

func (m *Memory) appendBases(blocks []value.Block, values []value.Value) []value.Block {
	for _, v := range values {
		if v.Base != 0 {
			for _, at := range m.Places(m.Facts, v) {
				blocks = append(blocks, at.Block)
			}
		}
	}
	return blocks
}

// EffectOf returns how a heap differs from the one that a trace started with, unless that, or a
// result, concerns a block that will be another the next time. The heap must not change again.
func (m *Memory) EffectOf(t *Trace, h *Heap, results []value.Value) (effect Effect, ok bool) {
	kept, ok := m.appendBases(nil, results), true
	differences(t.before.objects, h.objects, func(key uint64, before, after *object) {
		if block := value.Block(key); !m.isOwn(t, block) {
			before, after = m.orInitial(before, block), m.orInitial(after, block)
			ok = ok && before.live == after.live && slices.Contains(t.read, block)
			effect, kept = append(effect, written{block, after}), append(kept, m.pointees(h, block)...)
		}
	})
	return effect, ok && !m.anyFleeting(t, kept)
}

// moved returns the block that stands for one of a trace's.
func (t *Trace) moved(block value.Block, movable []value.Block) value.Block {
	if i := slices.Index(t.movable, block); i >= 0 {
		return movable[i]
	}
	return block
}

// Matches reports whether a heap, with these blocks for the movable ones, has all that a call depended on.
func (m *Memory) Matches(t *Trace, h *Heap, movable []value.Block) bool {
	for _, block := range t.read {
		now := t.moved(block, movable)
		was, is := &m.blocks[block], &m.blocks[now]
		if !slices.Contains(t.movable, block) && slices.Contains(movable, block) || was.MinSize != is.MinSize || was.Align != is.Align ||
			!isSame(m.orInitial(t.before.objects.get(uint64(block)), block), m.object(h, now)) {
			return false
		}
	}
	for _, block := range t.placed {
		m.notePlace(block)
	}
	return !slices.ContainsFunc(movable, func(block value.Block) bool { return slices.Contains(t.known, block) })
}

func isSame(a, b *object) bool {
	same := a.live == b.live && a.writable == b.writable && a.below == b.below
	differences(a.pages, b.pages, func(_ uint64, p, q *page) { same = same && differingBytes(p, q) == 0 })
	return same
}

// Repeat has an effect again, on a heap that Matches.
func (m *Memory) Repeat(t *Trace, effect Effect, h *Heap, movable []value.Block) {
	for _, w := range effect {
		*h.objects.edit(h.owner, uint64(t.moved(w.block, movable))) = w.object
	}
}
