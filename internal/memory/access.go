package memory

import (
	"cupel/internal/check"
	"cupel/internal/term"
	"cupel/internal/value"
)

// nullPage is how far from 0 an address is taken for a null pointer with an offset.
const nullPage = 4096

// target is a place that a pointer points to where guard holds. With no block, offset is an address.
type target struct {
	guard  term.T
	block  value.Block
	offset term.T
}

// targets lists where p may point on the current path.
func (m *Memory) targets(p value.Value) []target {
	t := m.Terms
	places := m.Places(m.Facts, p)
	targets := make([]target, 0, len(places))
	for _, at := range places {
		offset := m.Facts.Simplify(at.Offset)
		if at.Block != 0 || !t.HasAddress(offset) {
			targets = append(targets, target{at.Guard, at.Block, offset})
			continue
		}
		for _, r := range m.Places(m.Facts, m.Recover(m.Of(offset))) {
			targets = append(targets, target{t.And(at.Guard, r.Guard), r.Block, r.Offset})
		}
	}
	return targets
}

// valid states each target's obligations, and returns the targets that may meet them.
func (m *Memory) valid(targets []target, oblige func(at *target, require func(term.T, check.Kind)), fault Fault) []target {
	t, kept := m.Terms, targets[:0]
	for _, at := range targets {
		if m.blocks[at.block].Storage == Foreign {
			m.Unknown(at.guard, at.block)
			continue
		}
		possible := true
		oblige(&at, func(cond term.T, kind check.Kind) {
			if cond != term.True && possible {
				cond = m.Facts.Decide(cond)
				fault.Kind, fault.Block, fault.Offset = kind, at.block, at.offset
				m.Require(t.Or(t.Not(at.guard), cond), fault)
				possible = cond != term.False || !kind.Stops()
			}
		})
		if possible {
			kept = append(kept, at)
		}
	}
	if len(kept) == 1 && fault.Size == term.None {
		kept[0].guard = term.True
	}
	return kept
}

// accessible requires that size bytes at p can be read or written, and returns where they may be.
func (m *Memory) accessible(h *Heap, p value.Value, size term.T, align uint64, action Action) []target {
	t, targets := m.Terms, m.targets(p)
	// An access of no bytes needs no block.
	touches := term.True
	if !t.IsConst(size) {
		touches = m.Facts.Decide(t.Not(t.IsZero(size)))
	}
	kept := m.valid(targets, func(at *target, require func(term.T, check.Kind)) {
		unlessEmpty := func(cond term.T, kind check.Kind) { require(t.Or(t.Not(touches), cond), kind) }
		if at.block == 0 || m.blocks[at.block].Storage == Code {
			unlessEmpty(t.Or(term.Bool(at.block != 0), t.ULessEq(t.Const(m.pointerBits, nullPage), at.offset)), check.Null)
			unlessEmpty(term.False, check.Bounds)
			return
		}
		o, extent := m.object(h, at.block), m.Size(at.block)
		unlessEmpty(o.live, check.Dangling)
		unlessEmpty(m.holds(extent, at.offset, size), check.Bounds)
		if align > 1 {
			unlessEmpty(m.aligned(*at, align), check.Alignment)
		}
		if action == Writing {
			unlessEmpty(o.writable, check.ReadOnly)
		}
	}, Fault{Action: action, Size: size, Align: align})
	if len(kept) == 1 && touches == term.True {
		kept[0].guard = term.True
	}
	return kept
}

// holds says that size bytes at offset lie within extent. Where it can, it says so as a program's
// own test of its index would, so that the path's facts settle it.
func (m *Memory) holds(extent, offset, size term.T) term.T {
	t := m.Terms
	if bytes, known := t.Uint(size); known && bytes > 0 && !t.IsConst(extent) &&
		(bytes == 1 || max(m.Facts.Range(offset).Max, bytes) <= m.maxSize()) {
		return t.ULess(t.AddConst(offset, bytes-1), extent)
	}
	return t.And(t.ULessEq(size, extent), t.ULessEq(offset, t.Sub(extent, size)))
}

func (m *Memory) aligned(at target, align uint64) term.T {
	t, address := m.Terms, at.offset
	if uint64(m.blocks[at.block].Align) < align {
		address = t.Add(m.address(at.block), address)
	}
	return t.IsZero(t.And(address, t.Const(m.pointerBits, align-1)))
}

// position is where an access of at least size bytes is, given that it is in bounds.
func (m *Memory) position(at target, size uint64) position {
	largest := min(m.Facts.Range(m.Size(at.block)).Max, m.maxSize())
	return m.within(at.offset, 0, largest-min(size, largest))
}

// direct returns the state of the block that p plainly points into, if the access is plainly valid.
func (m *Memory) direct(h *Heap, p *value.Value, size, align uint64) *object {
	if p.Base <= 0 || p.Sym != term.None {
		return nil
	}
	b := &m.blocks[p.Base]
	if size > b.MinSize || p.Bits > b.MinSize-size || (p.Bits|uint64(b.Align))&(align-1) != 0 {
		return nil
	}
	if o := m.object(h, value.Block(p.Base)); o.live == term.True {
		return o
	}
	return nil
}

// Load reads size bytes at p, which must be aligned to align.
func (m *Memory) Load(h *Heap, p *value.Value, size, align uint64) value.Value {
	if o := m.direct(h, p, size, align); o != nil {
		if pg, at := o.pages.get(p.Bits/pageSize), p.Bits%pageSize; pg != nil && size <= 8 && ^(pg.plain>>at)&span(0, size) == 0 {
			return m.plainAt(pg, at, size)
		}
		return m.readAt(&o.contents, p.Bits, size)
	}
	targets := m.accessible(h, *p, m.Terms.Const(m.pointerBits, size), align, Reading)
	if len(targets) == 0 {
		return m.Undefined(uint32(8 * size))
	}
	cases, values := make([]term.Case, len(targets)), make([]value.Value, len(targets))
	for i, at := range targets {
		cases[i].Guard, values[i] = at.guard, m.read(&m.object(h, at.block).contents, m.position(at, size), size)
	}
	return m.Choose(cases, values)
}

// Store writes v, which is whole bytes, at p.
func (m *Memory) Store(h *Heap, p *value.Value, v value.Value, align uint64) {
	size := bytesOf(v)
	if m.Watch != nil {
		defer m.tell(Written, *p, value.Int(m.pointerBits, size))
	}
	if o := m.direct(h, p, size, align); o != nil && o.writable == term.True {
		if o.owner != h.owner {
			o = m.edit(h, value.Block(p.Base))
		}
		m.writeAt(&o.contents, h.owner, p.Bits, v)
		return
	}
	for _, at := range m.accessible(h, *p, m.Terms.Const(m.pointerBits, size), align, Writing) {
		m.write(&m.edit(h, at.block).contents, h.owner, at.guard, m.position(at, size), v)
	}
}

// Readable requires that size bytes at p are live.
func (m *Memory) Readable(h *Heap, p *value.Value, size uint64) {
	// A constant is always live. Leaving it unbuilt keeps a panic's position out of the cache's keys.
	if p.Base > 0 && p.Sym == term.None && p.Bits == 0 {
		if s := m.blocks[p.Base].static; s != nil && s.global.ReadOnly && size <= s.global.Size {
			return
		}
	}
	if m.direct(h, p, size, 1) == nil {
		m.accessible(h, *p, m.Terms.Const(m.pointerBits, size), 1, Reading)
	}
}
