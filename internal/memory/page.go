package memory

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"cupel/internal/term"
	"cupel/internal/value"
)

const pageSize = 64

// page is 64 bytes of a block. Each byte is plain, undefined, held by a cell, or none of these,
// in which case the layer below decides it. The masks have a bit for each byte.
type page struct {
	owner     owner
	plain     uint64
	undefined uint64
	held      uint64
	starts    uint64 // where each cell starts
	edges     uint64 // where stored values start and end, so that a merge keeps numbers whole
	cells     []value.Value
	bytes     [pageSize + 8]byte // the spare bytes let any word be read with one load
}

func span(at, size uint64) uint64 { return term.Mask(uint32(size)) << at }

func (p *page) written() uint64 { return p.plain | p.undefined | p.held }

// cellAt returns the index and the start of the cell that holds a byte.
func (p *page) cellAt(at uint64) (index int, start uint64) {
	upTo := p.starts & span(0, at+1)
	return bits.OnesCount64(upTo) - 1, uint64(bits.Len64(upTo) - 1)
}

func bytesOf(v value.Value) uint64 { return uint64(v.Width / 8) }

func (m *Memory) plainAt(p *page, at, size uint64) value.Value {
	word := binary.LittleEndian.Uint64(p.bytes[at:])
	if m.bigEndian {
		word = bits.ReverseBytes64(word) >> (64 - 8*size)
	}
	return value.Int(uint32(8*size), word)
}

// part returns size bytes of v, from the one that is stored at offset at.
func (m *Memory) part(v value.Value, at, size uint64) value.Value {
	if m.bigEndian {
		at = bytesOf(v) - at - size
	}
	return m.Extract(v, uint32(8*at), uint32(8*size))
}

// follow returns the value stored as first and then next. A first of no width is nothing.
func (m *Memory) follow(first, next value.Value) value.Value {
	switch {
	case first.Width == 0:
		return next
	case m.bigEndian:
		return m.Concat(first, next)
	default:
		return m.Concat(next, first)
	}
}

// run reads as many as it can, of size bytes at a written offset, that are stored in one way.
func (m *Memory) run(p *page, at, size uint64) value.Value {
	length := func(mask uint64) uint64 { return min(size, uint64(bits.TrailingZeros64(^(mask >> at)))) }
	switch {
	case p.plain>>at&1 != 0:
		return m.plainAt(p, at, min(length(p.plain), 8))
	case p.undefined>>at&1 != 0:
		return m.Undefined(uint32(8 * length(p.undefined)))
	}
	index, start := p.cellAt(at)
	cell := p.cells[index]
	return m.part(cell, at-start, min(size, start+bytesOf(cell)-at))
}

// put stores a value that fits in the page.
func (m *Memory) put(p *page, at uint64, v value.Value) {
	size := bytesOf(v)
	covered := span(at, size)
	p.edges = p.edges&^covered | 1<<at | 1<<(at+size)
	if !v.IsPlain() && p.starts&covered == 1<<at {
		if index, _ := p.cellAt(at); p.cells[index].Width == v.Width {
			p.cells[index] = v
			return
		}
	}
	m.erase(p, at, size)
	switch {
	case v.IsPlain():
		word := v.Bits
		if m.bigEndian {
			word = bits.ReverseBytes64(word << (64 - 8*size))
		}
		kept := binary.LittleEndian.Uint64(p.bytes[at:]) &^ term.Mask(v.Size())
		binary.LittleEndian.PutUint64(p.bytes[at:], kept|word)
		p.plain |= covered
	case v.Poison == 0 && m.IsUndefined(v):
		p.undefined |= covered
	default:
		p.cells = slices.Insert(p.cells, bits.OnesCount64(p.starts&span(0, at)), v)
		p.starts |= 1 << at
		p.held |= covered
	}
}

// erase leaves bytes unwritten, keeping what sticks out of any cell that they cut.
func (m *Memory) erase(p *page, at, size uint64) {
	covered := span(at, size)
	p.plain &^= covered
	p.undefined &^= covered
	for p.held&covered != 0 {
		index, start := p.cellAt(uint64(bits.TrailingZeros64(p.held & covered)))
		cell := p.cells[index]
		end := start + bytesOf(cell)
		p.cells = slices.Delete(p.cells, index, index+1)
		p.starts &^= 1 << start
		p.held &^= span(start, end-start)
		if start < at {
			m.put(p, start, m.part(cell, 0, at-start))
		}
		if rest := at + size; end > rest {
			m.put(p, rest, m.part(cell, rest-start, end-rest))
		}
	}
}

// editPage returns the page with this number, for by to change.
func editPage(pages *trie[page], by owner, number uint64) *page {
	if p := pages.get(number); p != nil && p.owner == by {
		return p
	}
	place, fresh := pages.edit(by, number), &page{}
	if *place != nil {
		*fresh = **place
		fresh.cells = slices.Clone(fresh.cells)
	}
	fresh.owner, *place = by, fresh
	return fresh
}
