package engine

import (
	"slices"

	"cupel/internal/term"
	"cupel/internal/value"
)

// variety is the values that something takes.
type variety struct {
	width     uint32
	homes     []home
	undefined uint64 // the bits that may be so, the last standing for any above it
	poison    uint8
}

// home is a block, or none for an integer, and one offset in it unless that varies.
type home struct {
	block  value.Block
	offset uint64
	varies bool
}

// observe adds a value, as it is on the running path, to a variety.
func (m *machine) observe(fp *footprint, into *variety, v value.Value) {
	t := m.terms
	if into.width = v.Size(); into.width == m.pointerBits {
		v = m.memory.Recover(v)
	}
	if v.Undef != term.None {
		mask := ^uint64(0)
		if v.Size() <= 64 {
			mask = ^m.facts.Range(v.Undef).Zeros & term.Mask(v.Size())
		}
		into.undefined, into.poison, fp.grown = into.undefined|mask, max(into.poison, v.Poison), fp.grown || mask&^into.undefined != 0
	}
	if m.memory.IsUndefined(v) {
		return
	}
	for _, at := range m.memory.Places(m.facts, v) {
		offset, known := t.Uint(at.Offset)
		switch i := slices.IndexFunc(into.homes, func(h home) bool { return h.block == at.Block }); {
		case m.isNewer(at.Block, fp.first):
			fp.refuse("keeps a pointer to memory that it makes")
		case at.Block == 0 && t.HasAddress(at.Offset):
			fp.refuse("keeps a number that is computed from an address")
		case i < 0:
			into.homes, fp.grown = append(into.homes, home{at.Block, offset, !known}), true
		case !known || offset != into.homes[i].offset:
			fp.set(&into.homes[i].varies)
		}
	}
}

// scalar is a changing value, with the variable that stands for its bits, if it has one.
type scalar struct {
	variable term.T
	read     func(*state) value.Value
}

// anyOf returns any value of a variety.
func (m *machine) anyOf(of *variety) (v value.Value, variable term.T) {
	t := m.terms
	if v = m.memory.Of(t.Zero(of.width)); slices.ContainsFunc(of.homes, func(h home) bool { return h.varies }) {
		variable = m.choose(always, of.width)
	}
	for i, h := range of.homes {
		here := m.memory.Of(t.Const(of.width, h.offset))
		if h.varies {
			here = m.memory.Of(variable)
		}
		if h.block != 0 {
			here = m.memory.Displace(value.Pointer(of.width, h.block), here)
		}
		if i > 0 {
			here = m.memory.Ite(m.choose(always, 1), here, v)
		}
		v = here
	}
	if of.undefined != 0 {
		mask := t.Ones(of.width)
		if of.width <= 64 {
			mask = t.Const(of.width, of.undefined)
		}
		v.Poison = of.poison
		v = m.memory.WithUndef(v, t.And(mask, m.choose(always, of.width)))
	}
	return v, variable
}
