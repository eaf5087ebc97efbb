package engine

import (
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/memory"
	"cupel/internal/proof/contract"
	"cupel/internal/term"
	"cupel/internal/value"
)

// claim is a pointer that a contract has called valid or fresh, where guard holds.
type claim struct {
	guard   term.T
	pointer value.Value
	size    term.T
	fresh   bool
}

// inClauses returns a primitive as a proof with contracts has it.
func (m *machine) inClauses(name string) primitive {
	predicate := func(params int, holds func(c *primitiveCall) term.T) primitive {
		return primitive{params, func(m *machine, c *primitiveCall) {
			for i := range c.args {
				c.args[i] = m.settled(m.defined(c.args[i]))
			}
			m.give(c, m.memory.Of(holds(c)))
		}}
	}
	switch name {
	case contract.Fresh:
		return predicate(3, m.isFresh)
	case contract.Valid:
		return predicate(3, m.isValid)
	case contract.Separated:
		return predicate(4, m.areSeparated)
	case contract.Between:
		return predicate(3, m.isBetween)
	case contract.Same:
		return predicate(2, m.areSame)
	case contract.OldBegin, contract.OldEnd:
		return primitive{0, func(m *machine, c *primitiveCall) { m.turnBack(c.state, name == contract.OldBegin) }}
	}
	if p, ok := gatheringPrimitive(name); ok {
		return p
	}
	plain := primitiveNamed(name)
	if !strings.HasPrefix(name, "__cupel_object_") && !strings.HasPrefix(name, "__cupel_can_") {
		return plain
	}
	return primitive{plain.params, func(m *machine, c *primitiveCall) {
		c.args[0] = m.adoptAnywhere(c.state, m.settled(m.defined(c.args[0])), 1)
		plain.run(m, c)
	}}
}

func (m *machine) isFresh(c *primitiveCall) term.T {
	t, p, size, st := m.terms, c.args[0], m.memory.Simplify(m.facts, c.args[1]), m.proof.stance
	if st == nil || st.owner.contract == nil {
		// In an invariant, the pointer is to a block that others may point to.
		c.args[0] = m.adoptAnywhere(c.state, p, c.args[2].Bits)
		return m.claim(c, true)
	}
	if p := m.beforeAdoption(p); m.isUnknown(p) {
		typed := term.True
		adopted := m.adopt(c.state, p, t.And(m.isNonNull(p), m.memory.Fits(size)), func() value.Value {
			fresh := m.newPointee(c.state, size, c.args[2].Bits, p)
			block := value.Block(fresh.Base)
			m.memory.Block(block).Described, typed = st.owner.firstBlock == 0, m.isOfType(c.state, block, m.proof.pointeeTypes[p.Sym])
			st.owner.claims = append(st.owner.claims, claim{m.metSince(st.start), fresh, m.memory.Term(size), true})
			return fresh
		})
		m.assume(t.Or(t.Not(adopted), typed))
		return adopted
	}
	holds := m.claim(c, true)
	for _, e := range m.memory.Extents(p, term.None) {
		holds = t.And(holds, t.Not(t.And(e.Guard, term.Bool(!m.mayBeFresh(e.Block, st.owner)))))
	}
	return holds
}

// mayBeFresh reports whether a block is new enough for a postcondition, or for a precondition is none
// that the function has another name for. ESBMC asks only that it is on the heap, or not merely presumed.
func (m *machine) mayBeFresh(block value.Block, r *reading) bool {
	switch storage, ensuring := m.memory.Block(block).Storage, r.firstBlock != 0; {
	case m.proof.Lenient && ensuring:
		return storage >= memory.Allocated
	case m.proof.Lenient:
		return !slices.Contains(m.proof.presumed, block)
	case ensuring:
		return m.isNewer(block, r.firstBlock)
	default:
		return storage != memory.Static || !slices.Contains(m.variablesOf(r.contract.Subject), block)
	}
}

func (m *machine) isValid(c *primitiveCall) term.T {
	c.args[0] = m.adoptAnywhere(c.state, c.args[0], c.args[2].Bits)
	return m.claim(c, false)
}

// claim holds when a pointer is valid, and no fresh pointer of the contract overlaps another.
func (m *machine) claim(c *primitiveCall, fresh bool) term.T {
	t, p, st := m.terms, c.args[0], m.proof.stance
	o, size := m.memory.ObjectOf(&c.heap, p), m.memory.Term(c.args[1])
	holds := t.And(o.Live, t.And(t.ULessEq(size, o.Size), t.ULessEq(o.Offset, t.Sub(o.Size, size))))
	if !m.options.Disabled.Has(check.Alignment) {
		holds = t.And(holds, m.memory.Aligned(p, c.args[2].Bits))
	}
	if st == nil {
		return holds
	}
	for _, earlier := range st.owner.claims {
		if !fresh && !earlier.fresh {
			continue
		}
		other := m.memory.ObjectOf(&c.heap, earlier.pointer)
		apart := t.Not(t.Eq(o.Number, other.Number))
		if !m.tellsBlocksApart() {
			apart = m.separate(o, size, other, earlier.size)
		}
		holds = t.And(holds, t.Or(t.Not(earlier.guard), apart))
	}
	st.owner.claims = append(st.owner.claims, claim{t.And(m.metSince(st.start), holds), p, size, fresh})
	return holds
}

// tellsBlocksApart reports whether a function could tell two parts of a block from the two blocks
// that it was proved with.
func (m *machine) tellsBlocksApart() bool {
	return m.proof.Lenient || slices.ContainsFunc([]string{contract.TargetFreed, "__CPROVER_same_object", "__CPROVER_POINTER_OBJECT"}, m.program.Mentions)
}

func (m *machine) areSeparated(c *primitiveCall) term.T {
	a := m.memory.ObjectOf(&c.heap, m.adoptAnywhere(c.state, c.args[0], 1))
	b := m.memory.ObjectOf(&c.heap, m.adoptAnywhere(c.state, m.settled(c.args[2]), 1))
	return m.separate(a, m.memory.Term(c.args[1]), b, m.memory.Term(c.args[3]))
}

func (m *machine) separate(a memory.Object, aSize term.T, b memory.Object, bSize term.T) term.T {
	t := m.terms
	endsBefore := func(first, second memory.Object, size term.T) term.T {
		return t.And(t.ULessEq(first.Offset, second.Offset), t.ULessEq(size, t.Sub(second.Offset, first.Offset)))
	}
	return t.Or(t.Not(t.Eq(a.Number, b.Number)), t.Or(endsBefore(a, b, aSize), endsBefore(b, a, bSize)))
}

func (m *machine) isBetween(c *primitiveCall) term.T {
	t, p := m.terms, c.args[1]
	if m.isUnknown(p) {
		m.adopt(c.state, p, m.isNonNull(p), func() value.Value {
			return m.memory.Displace(c.args[0], m.memory.Of(m.choose(always, m.pointerBits)))
		})
	}
	low, at, high := m.memory.ObjectOf(&c.heap, c.args[0]), m.memory.ObjectOf(&c.heap, m.settled(p)), m.memory.ObjectOf(&c.heap, c.args[2])
	holds := t.And(at.Live, t.And(t.Eq(low.Number, at.Number), t.Eq(at.Number, high.Number)))
	return t.And(t.And(holds, t.ULessEq(high.Offset, high.Size)), t.And(t.ULessEq(low.Offset, at.Offset), t.ULessEq(at.Offset, high.Offset)))
}

func (m *machine) areSame(c *primitiveCall) term.T {
	t, p, q := m.terms, c.args[0], c.args[1]
	if m.isUnknown(p) {
		return m.adopt(c.state, p, t.Eq(m.isNonNull(p), m.condition(q)), func() value.Value { return q })
	}
	a, b := m.memory.ObjectOf(&c.heap, p), m.memory.ObjectOf(&c.heap, q)
	return t.And(t.Eq(a.Number, b.Number), t.Eq(a.Offset, b.Offset))
}
