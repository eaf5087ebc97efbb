package memory

import (
	"math/bits"

	"cupel/internal/deep"
	"cupel/internal/term"
	"cupel/internal/value"
)

// minTable is the fewest constants that are worth a Lookup. Fewer make a finite term.
const minTable = 17

// read returns the size bytes at a position.
func (m *Memory) read(c *contents, p position, size uint64) value.Value {
	if m.stack.IsFull() {
		return deep.Afresh(&m.stack, func() value.Value { return m.read(c, p, size) })
	}
	defer m.stack.Enter().Leave()
	if p.first == p.last {
		return m.readAt(c, p.first, size)
	}
	if cases := m.cases(p); cases != nil {
		values := make([]value.Value, len(cases))
		for i, at := range cases {
			values[i] = m.readAt(c, at.Value, size)
		}
		return m.Choose(cases, values)
	}
	l := m.latticeOf(p)
	written := writtenOffsets(c, l, size)
	if count := uint64(len(written)); count == l.count || c.below.isUniform() && 4*count >= l.count {
		return m.selectByIndex(c, l, size)
	}
	v := m.readLayer(c.below, p, size)
	if count := uint64(len(written)); count >= minTable && written[count-1]-written[0] == count-1 {
		// The solver sees that two reads of one run agree only if both are trees over their index.
		t, run := m.Terms, lattice{l.index, l.lowest + written[0], count, l.offset(written[0]), l.stride}
		inside := t.ULess(t.AddConst(l.index, -run.lowest), t.Const(t.Width(l.index), count))
		return m.Ite(inside, m.selectByIndex(c, run, size), v)
	}
	for _, i := range written {
		v = m.Ite(m.isAt(l, i), m.readAt(c, l.offset(i), size), v)
	}
	return v
}

// writtenOffsets lists the offsets of a lattice at which a read touches what the pages hold.
func writtenOffsets(c *contents, l lattice, size uint64) (written []uint64) {
	next := uint64(0)
	c.pages.each(l.origin/pageSize, (l.offset(l.count-1)+size-1)/pageSize, func(number uint64, p *page) {
		start, i := number*pageSize, next
		if start >= l.origin+size {
			i = max(i, (start-l.origin-size)/l.stride+1)
		}
		for ; i < l.count && l.offset(i) < start+pageSize; i++ {
			from := max(l.offset(i), start)
			if p.written()&span(from-start, min(l.offset(i)+size-from, pageSize)) != 0 {
				written, next = append(written, i), i+1
			}
		}
	})
	return written
}

// selectByIndex reads every offset of a lattice, and picks one by the low bits of its index.
func (m *Memory) selectByIndex(c *contents, l lattice, size uint64) value.Value {
	indexBits := uint32(bits.Len64(l.count - 1))
	values, plain := make([]value.Value, 1<<indexBits), true
	for i := range l.count {
		v := m.readAt(c, l.offset(i), size)
		values[(l.lowest+i)&term.Mask(indexBits)], plain = v, plain && v.IsPlain()
	}
	if plain && l.count >= minTable {
		entries := make([]uint64, len(values))
		for i, v := range values {
			if v.Width == 0 {
				v = values[i^len(values)/2]
			}
			entries[i] = v.Bits
		}
		return m.Of(m.Terms.Lookup(entries, l.index, uint32(8*size)))
	}
	for bit := range indexBits {
		set := m.Terms.Bit(l.index, bit)
		for i := range len(values) / 2 {
			switch even, odd := values[2*i], values[2*i+1]; {
			case even.Width == 0:
				values[i] = odd
			case odd.Width == 0:
				values[i] = even
			default:
				values[i] = m.Ite(set, odd, even)
			}
		}
		values = values[:len(values)/2]
	}
	return values[0]
}

type layerRead struct {
	layer *layer
	position
	size uint64
}

func (m *Memory) readLayer(l *layer, p position, size uint64) (v value.Value) {
	if l == nil {
		return m.Undefined(uint32(8 * size))
	}
	if l.kind == worded {
		return m.readWords(l.words, p, size)
	}
	if l.isFlat() {
		for i := range size {
			next := l.filler
			if l.kind == arbitrary {
				next = m.Of(m.Terms.Select(l.array, m.Terms.AddConst(p.offset, i), 8))
			}
			v = m.follow(v, next)
		}
		return v
	}
	// Layers share those below them, so without this a read would take exponential time.
	if m.readsAt != m.Facts.Path() {
		m.readsAt = m.Facts.Path()
		clear(m.reads)
	}
	key := layerRead{l, p, size}
	if v, ok := m.reads[key]; ok {
		return v
	}
	switch guard := m.Facts.Decide(l.guard); {
	case guard == term.False:
		v = m.read(&l.under, p, size)
	case l.kind == patched:
		v = m.readPatch(l, guard, p, size)
	case guard == term.True:
		v = m.read(&l.over, p, size)
	default:
		v = m.Ite(guard, m.read(&l.over, p, size), m.read(&l.under, p, size))
	}
	m.reads[key] = v
	return v
}

func (m *Memory) readPatch(l *layer, guard term.T, p position, size uint64) (v value.Value) {
	t := m.Terms
	start, length := m.Facts.Range(l.start), m.Facts.Range(l.length)
	if p.last+size <= start.Min || p.first >= start.Max && p.first-start.Max >= length.Max {
		return m.read(&l.under, p, size)
	}
	into := t.Sub(p.offset, l.start)
	covered := p.first >= start.Max && p.last+size-start.Min <= length.Min
	inside := term.True
	if !covered {
		// A piece of this size lies wholly inside the patch or wholly outside it.
		piece := uint64(1) << min(bits.TrailingZeros64(size), bits.TrailingZeros64(^(length.Zeros&m.Facts.Range(into).Zeros)))
		if piece < size {
			for at := uint64(0); at < size; at += piece {
				v = m.follow(v, m.readLayer(l, m.advance(p, at), piece))
			}
			return v
		}
		if inside = t.ULess(into, l.length); length.IsExact() && length.Min == size {
			inside = t.Eq(p.offset, l.start)
		}
	}
	if inside = m.Facts.Decide(t.And(guard, inside)); inside == term.False {
		return m.read(&l.under, p, size)
	}
	from := m.Facts.Range(l.from)
	last := min(from.Max, m.maxSize()) + min(length.Max, m.maxSize()) - min(size, length.Max)
	v = m.read(&l.over, m.within(t.Add(l.from, into), from.Min, last), size)
	if inside == term.True {
		return v
	}
	return m.Ite(inside, v, m.read(&l.under, p, size))
}
