package equivalence

import (
	"cupel/internal/deep"
	"cupel/internal/term"
)

// A world is a term: a variable that stands for a change, or a choice between two worlds. An epoch
// numbers the stretches between calls, each of which starts with arbitrary contents.

type changeKind uint8

const (
	begins changeKind = iota // an epoch, in every area but the frame and the results
	writes
	fills
	copies
	forgets // an area, or what lies in the frame below at
)

type change struct {
	kind       changeKind
	before     term.T // None for the first world
	area       *area
	at, length term.T
	value      term.T                   // what is written or filled with, or the new epoch
	source     func(from term.T) term.T // a byte of a copy, by its distance from at
}

type reading struct {
	world term.T
	area  *area // nil for the epoch
	at    term.T
	bytes uint32
}

type worlds struct {
	first   term.T
	changes map[term.T]*change
	known   map[reading]term.T
	written []spot // the words outside the linear memory that any run has changed
	isWild  bool   // some change to them was at no constant place
}

func (p *prover) after(c change) term.T {
	world := p.t.Var(32)
	p.changes[world] = &c
	return world
}

func (p *prover) write(world term.T, a *area, at, value term.T) term.T {
	p.noteWritten(a, at, p.word(p.t.Width(value)/8))
	return p.after(change{kind: writes, before: world, area: a, at: at, value: value})
}

func (p *prover) epoch(world term.T) term.T { return p.read(world, nil, term.None, 0) }

func (p *prover) readSpot(world term.T, s spot) term.T {
	return p.read(world, s.area, p.word(s.offset), 4)
}

// read returns little-endian bytes, or the epoch if there is no area.
func (p *prover) read(world term.T, a *area, at term.T, bytes uint32) term.T {
	key := reading{world, a, at, bytes}
	x, ok := p.known[key]
	if !ok {
		x = p.lookBack(key)
		p.known[key] = x
	}
	return x
}

func (p *prover) lookBack(r reading) term.T {
	if p.stack.IsFull() {
		return deep.Afresh(&p.stack, func() term.T { return p.lookBack(r) })
	}
	defer p.stack.Enter().Leave()
	t, c := p.t, p.changes[r.world]
	if c == nil {
		n := t.Node(r.world)
		if n.Op != term.Ite {
			panic("equivalence: a world is a " + n.Op.String())
		}
		return t.Ite(n.A, p.read(n.B, r.area, r.at, r.bytes), p.read(n.C, r.area, r.at, r.bytes))
	}
	older := func() term.T { return p.read(c.before, r.area, r.at, r.bytes) }
	switch {
	case c.kind == begins && r.area == nil:
		return c.value
	case c.kind == begins && (c.before == term.None || r.area != p.frame && r.area != p.result):
		return p.initial(r.area, c.value, r.at, r.bytes)
	case c.area != r.area || r.area == nil:
		return older()
	case c.kind == forgets && c.at == term.None:
		return p.initial(r.area, c.value, r.at, r.bytes)
	case c.kind == forgets && t.SLess(r.at, c.at) == term.False:
		return older()
	case c.kind == writes:
		return p.readOverWrite(r, c, older)
	case r.bytes > 1:
		return p.bytewise(r)
	case c.kind == forgets:
		return t.Ite(t.SLess(r.at, c.at), p.initial(r.area, c.value, r.at, 1), older())
	}
	distance, value := t.Sub(r.at, c.at), c.value
	within := t.ULess(distance, c.length)
	if within == term.False {
		return older()
	}
	if c.kind == copies {
		value = c.source(distance)
	}
	return t.Ite(within, value, older())
}

func (p *prover) bytewise(r reading) term.T {
	return p.joinBytes(r.at, r.bytes, func(at term.T) term.T { return p.read(r.world, r.area, at, 1) })
}

func (p *prover) joinBytes(at term.T, bytes uint32, byteAt func(term.T) term.T) term.T {
	x := byteAt(at)
	for i := uint32(1); i < bytes; i++ {
		x = p.t.Concat(byteAt(p.t.Add(at, p.word(i))), x)
	}
	return x
}

func (p *prover) readOverWrite(r reading, c *change, older func() term.T) term.T {
	t, size := p.t, p.t.Width(c.value)/8
	distance := t.Sub(r.at, c.at)
	switch d, known := t.Uint(distance); {
	case known && d+uint64(r.bytes) <= uint64(size):
		return t.Extract(c.value, 8*uint32(d), 8*r.bytes)
	case known && d >= uint64(size) && d+uint64(r.bytes) <= 1<<32:
		return older()
	case r.bytes > 1:
		return p.bytewise(r)
	}
	x := older()
	for i := range size {
		x = t.Ite(t.Eq(distance, p.word(i)), t.Extract(c.value, 8*i, 8), x)
	}
	return x
}

// initial returns bytes that nothing has written since an epoch began.
func (p *prover) initial(a *area, epoch, at term.T, bytes uint32) term.T {
	t := p.t
	if a.kind == linearArea || a.kind == tableArea {
		return p.joinBytes(at, bytes, func(at term.T) term.T { return p.seen(a, epoch, at, p.element(a, epoch, at, 8)) })
	}
	if a.kind == constantArea {
		return p.joinBytes(at, bytes, func(at term.T) term.T { return p.constantByte(a.section.Data, at) })
	}
	if offset, known := t.Uint(at); known && offset%4+uint64(bytes) <= 4 {
		start := p.word(uint32(offset &^ 3))
		return t.Extract(p.seen(a, epoch, start, p.initialWord(a, epoch, start)), uint32(offset%4)*8, 8*bytes)
	}
	return p.joinBytes(at, bytes, func(at term.T) term.T {
		word := p.initialWord(a, epoch, t.And(at, p.word(^uint32(3))))
		return t.Extract(t.Binary(term.LShr, word, t.Mul(t.And(at, p.word(3)), p.word(8))), 0, 8)
	})
}

// constantByte is some byte if the offset is out of range.
func (p *prover) constantByte(data []byte, at term.T) term.T {
	if offset, known := p.t.Uint(at); known && offset < uint64(len(data)) {
		return p.t.Const(8, uint64(data[offset]))
	}
	entries := make([]uint64, max(len(data), 1))
	for i, b := range data {
		entries[i] = uint64(b)
	}
	return p.t.Lookup(entries, at, 8)
}

// memoriesDiffer holds if two worlds' linear memories differ at the one arbitrary address.
func (p *prover) memoriesDiffer(a, b term.T) (differ, at, inA, inB term.T) {
	at = p.input("probe", 32)
	inA, inB = p.read(a, p.linear, at, 1), p.read(b, p.linear, at, 1)
	return p.t.And(p.differ(inA, inB), p.t.ULess(at, p.memorySize(p.epoch(a)))), at, inA, inB
}

func (p *prover) differ(a, b term.T) term.T { return p.t.Not(p.t.Eq(a, b)) }
