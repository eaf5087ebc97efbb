package memory

import (
	"math/bits"

	"cupel/internal/term"
	"cupel/internal/value"
)

// contents is what a block holds. The zero contents are undefined throughout.
type contents struct {
	pages trie[page]
	below *layer
}

type layerKind uint8

const (
	repeated  layerKind = iota // every byte is layer.filler
	arbitrary                  // the bytes are those of layer.array
	patched                    // under, but where guard holds length bytes at start come from over, at from
	worded                     // the bytes are those of layer.words
	merged                     // over where guard holds, else under
)

// layer decides the bytes that the pages above it do not. It never changes.
type layer struct {
	kind                layerKind
	filler              value.Value
	array               term.Array
	words               *wordArray
	guard               term.T
	start, length, from term.T
	over, under         contents
}

// isUniform reports whether every byte of the layer is alike.
func (l *layer) isUniform() bool { return l == nil || l.kind == repeated }

// isFlat reports whether reading the layer costs no search.
func (l *layer) isFlat() bool { return l == nil || l.kind <= arbitrary }

func filledWith(filler value.Value) contents {
	return contents{below: &layer{kind: repeated, filler: filler}}
}

// readAt returns the size bytes at a known offset.
func (m *Memory) readAt(c *contents, offset, size uint64) (v value.Value) {
	for size > 0 {
		p, at := c.pages.get(offset/pageSize), offset%pageSize
		var next value.Value
		if p != nil && p.written()>>at&1 != 0 {
			next = m.run(p, at, size)
		} else {
			unwritten := min(size, pageSize-at)
			if p != nil {
				unwritten = min(unwritten, uint64(bits.TrailingZeros64(p.written()>>at)))
			}
			if l := c.below; l != nil && l.kind == repeated && l.filler.IsPlain() && unwritten <= 8 {
				next = value.Int(uint32(8*unwritten), l.filler.Bits*0x0101010101010101)
			} else {
				next = m.readLayer(l, m.exactly(offset), unwritten)
			}
		}
		v, offset, size = m.follow(v, next), offset+bytesOf(next), size-bytesOf(next)
	}
	return v
}

// writeAt stores a value at a known offset.
func (m *Memory) writeAt(c *contents, by owner, offset uint64, v value.Value) {
	at, size := offset%pageSize, bytesOf(v)
	// A wide constant goes in as plain bytes.
	most := pageSize - at
	if size > 8 && v.Undef == term.None && m.Terms.IsConst(v.Sym) {
		most = min(most, 8)
	}
	if size > most {
		m.writeAt(c, by, offset, m.part(v, 0, most))
		m.writeAt(c, by, offset+most, m.part(v, most, size-most))
		return
	}
	m.put(editPage(&c.pages, by, offset/pageSize), at, v)
}

// eachPage visits, for by to change, the parts of pages that a range of bytes covers.
func eachPage(c *contents, by owner, offset, size uint64, visit func(p *page, at, size uint64)) {
	for size > 0 {
		at := offset % pageSize
		here := min(size, pageSize-at)
		visit(editPage(&c.pages, by, offset/pageSize), at, here)
		offset, size = offset+here, size-here
	}
}

func (m *Memory) writeBytes(c *contents, by owner, offset uint64, data []byte) {
	eachPage(c, by, offset, uint64(len(data)), func(p *page, at, size uint64) {
		m.erase(p, at, size)
		data = data[copy(p.bytes[at:at+size], data):]
		p.plain |= span(at, size)
		p.edges &^= span(at, size) &^ (1 << at)
	})
}

func (m *Memory) writeUndefined(c *contents, by owner, offset, size uint64) {
	eachPage(c, by, offset, size, func(p *page, at, size uint64) {
		m.erase(p, at, size)
		p.undefined |= span(at, size)
	})
}

// copyKnown copies between known offsets, keeping values whole. Nothing may change from meanwhile.
func (m *Memory) copyKnown(to *contents, by owner, offset uint64, from *contents, source, size uint64) {
	for size > 0 {
		p, at := from.pages.get(source/pageSize), source%pageSize
		length := func(mask uint64) uint64 { return min(size, pageSize-at, uint64(bits.TrailingZeros64(^(mask >> at)))) }
		var moved uint64
		switch {
		case p != nil && p.plain>>at&1 != 0:
			moved = length(p.plain)
			m.writeBytes(to, by, offset, p.bytes[at:at+moved])
			edges := p.edges >> at
			eachPage(to, by, offset, moved, func(q *page, at, size uint64) {
				q.edges |= edges << at & span(at, size+1)
				edges >>= size
			})
		case p != nil && p.undefined>>at&1 != 0:
			moved = length(p.undefined)
			m.writeUndefined(to, by, offset, moved)
		case p != nil && p.held>>at&1 != 0:
			v := m.run(p, at, size)
			moved = bytesOf(v)
			m.writeAt(to, by, offset, v)
		default:
			moved = length(^uint64(0))
			if p != nil {
				moved = length(^p.written())
			}
			m.copyLayer(to, by, offset, from.below, source, moved)
		}
		offset, source, size = offset+moved, source+moved, size-moved
	}
}

func (m *Memory) copyLayer(to *contents, by owner, offset uint64, from *layer, source, size uint64) {
	switch {
	case from == nil:
		m.writeUndefined(to, by, offset, size)
	case from.kind == repeated && from.filler.IsPlain():
		var data [pageSize]byte
		for i := range data {
			data[i] = byte(from.filler.Bits)
		}
		m.writeBytes(to, by, offset, data[:size])
	default:
		for size > 0 {
			// Aligned words, so that pointers stay whole.
			here := min(uint64(1)<<min(bits.TrailingZeros64(source), 3), uint64(1)<<(bits.Len64(size)-1), m.pointerBytes())
			m.writeAt(to, by, offset, m.readLayer(from, m.exactly(source), here))
			offset, source, size = offset+here, source+here, size-here
		}
	}
}
