package memory

import (
	"iter"
	"math/bits"

	"cupel/internal/path"
	"cupel/internal/term"
	"cupel/internal/value"
)

// Fork returns a heap that starts as h is now.
func (m *Memory) Fork(h *Heap) Heap {
	h.owner = m.newOwner()
	return Heap{objects: h.objects, owner: m.newOwner()}
}

// Merge makes left what it is on the join's left path, and what right is on the other.
func (m *Memory) Merge(j *path.Join, left, right *Heap) {
	// What is read here is used on both paths, so it must rest on the facts of neither.
	defer func(facts *path.Facts) { m.Facts = facts }(m.Facts)
	m.Facts = m.noFacts

	before := left.objects
	left.owner = m.newOwner()
	differences(before, right.objects, func(key uint64, a, b *object) {
		block := value.Block(key)
		if m.blocks[block].Storage == Static {
			a, b = m.orInitial(a, block), m.orInitial(b, block)
		}
		// A block that only one path made is out of reach on the other, so its state there is moot.
		joined := a
		if a == nil {
			joined = b
		} else if b != nil {
			joined = m.mergeObjects(j, left.owner, a, b)
		}
		*left.objects.edit(left.owner, key) = joined
	})
}

func (m *Memory) mergeObjects(j *path.Join, by owner, a, b *object) *object {
	t := m.Terms
	o := *a
	switch {
	case a.live == term.False:
		o = *b
	case b.live == term.False:
	case a.below != b.below:
		o.writable = t.Ite(j.Selector, a.writable, b.writable)
		o.contents = contents{below: &layer{kind: merged, guard: j.Selector, over: a.contents, under: b.contents}}
	default:
		o.writable = t.Ite(j.Selector, a.writable, b.writable)
		differences(a.pages, b.pages, func(number uint64, p, q *page) {
			for at, size := range differingSegments(p, q) {
				offset := number*pageSize + at
				m.writeAt(&o.contents, by, offset, m.Algebra.Merge(j, m.readAt(&a.contents, offset, size), m.readAt(&b.contents, offset, size)))
			}
		})
	}
	o.owner, o.live = by, t.Ite(j.Selector, a.live, b.live)
	return &o
}

var emptyPage page

func orEmpty(p *page) *page {
	if p == nil {
		return &emptyPage
	}
	return p
}

// differingBytes masks the bytes that two pages do not store alike.
func differingBytes(p, q *page) uint64 {
	p, q = orEmpty(p), orEmpty(q)
	differing := (p.plain ^ q.plain) | (p.undefined ^ q.undefined) | p.held | q.held
	if p.bytes != q.bytes {
		for both := p.plain & q.plain; both != 0; both &= both - 1 {
			if at := bits.TrailingZeros64(both); p.bytes[at] != q.bytes[at] {
				differing |= 1 << at
			}
		}
	}
	for both := p.starts & q.starts; both != 0; both &= both - 1 {
		at := uint64(bits.TrailingZeros64(both))
		i, _ := p.cellAt(at)
		if k, _ := q.cellAt(at); p.cells[i] == q.cells[k] {
			differing &^= span(at, bytesOf(p.cells[i]))
		}
	}
	return differing
}

// cuts masks where values start in either page. It never cuts a pointer, which would observe its
// address, and cuts at least every 8 bytes outside cells.
func cuts(p, q *page) uint64 {
	const words = 0x0101010101010101
	p, q = orEmpty(p), orEmpty(q)
	all, kept := uint64(words)&^(p.held|q.held), uint64(0)
	for _, r := range [2]*page{p, q} {
		all |= r.edges&^r.held | r.starts | (r.held ^ r.held<<1) | (r.plain ^ r.plain<<1) | (r.undefined ^ r.undefined<<1)
		starts := r.starts
		for i := range r.cells {
			if r.cells[i].Base != 0 {
				kept |= span(uint64(bits.TrailingZeros64(starts))+1, bytesOf(r.cells[i])-1)
			}
			starts &= starts - 1
		}
	}
	return all&^kept | 1
}

// toNextCut returns how many bytes there are from at to the next of the cuts.
func toNextCut(cuts, at uint64) uint64 {
	return min(uint64(bits.TrailingZeros64(cuts>>at>>1))+1, pageSize-at)
}

// differingSegments yields the start and size of each value that two pages do not store alike.
func differingSegments(p, q *page) iter.Seq2[uint64, uint64] {
	return func(yield func(at, size uint64) bool) {
		all := cuts(p, q)
		for differing := differingBytes(p, q); differing != 0; {
			at := uint64(bits.Len64(all&span(0, uint64(bits.TrailingZeros64(differing))+1)) - 1)
			size := toNextCut(all, at)
			if differing &^= span(0, at+size); !yield(at, size) {
				return
			}
		}
	}
}
