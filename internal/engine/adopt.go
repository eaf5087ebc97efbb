package engine

import (
	"slices"

	"cupel/internal/memory"
	"cupel/internal/term"
	"cupel/internal/value"
)

// A pointer that a caller passes, or that a contract says has changed, starts as an arbitrary address
// in no block, through which nothing can be read. When a clause that is assumed asks where it
// points, it is adopted: from then on, that term stands for a pointer that may give that answer.

// settled returns what an unknown pointer has turned out to be, and any other value as it is.
func (m *machine) settled(v value.Value) value.Value {
	if v.Base == 0 && v.Sym != term.None {
		if adopted, ok := m.proof.adopted[v.Sym]; ok {
			adopted.Undef, adopted.Poison = v.Undef, v.Poison
			v = adopted
		}
	}
	if v.Base < 0 {
		v = m.memory.Simplify(m.facts, v)
	}
	return v
}

// settleRegisters settles the running state's pointers, and those of the calls in the clause.
func (m *machine) settleRegisters(s *state) {
	for i, v := range s.regs {
		if v.Size() == m.pointerBits && !s.ended {
			s.regs[i] = m.settled(v)
		}
	}
}

// beforeAdoption returns the unknown pointer that p still is in some executions, or else p. Adopting
// that again only forgets what was known of it.
func (m *machine) beforeAdoption(p value.Value) value.Value {
	if st := m.proof.stance; st == nil || !st.assumed {
		return p
	}
	unknown := m.recalled(func() any {
		for _, at := range m.memory.Places(m.facts, p) {
			if at.Block == 0 && p.Base < 0 {
				return m.adoptedIn(at.Offset)
			}
		}
		return term.None
	}).(term.T)
	if unknown == term.None {
		return p
	}
	return m.memory.Of(unknown)
}

// adoptedIn returns an unknown pointer that a term chooses among, and that has been adopted, or None.
func (m *machine) adoptedIn(x term.T) term.T {
	if _, ok := m.proof.adopted[x]; ok {
		return x
	}
	if n := m.terms.Node(x); n.Op == term.Ite {
		return max(m.adoptedIn(n.B), m.adoptedIn(n.C))
	}
	return term.None
}

// isUnknown reports whether a pointer is for the clause that is being assumed to settle. Of one that
// is unknown but not so, the clause may ask nothing: the answer would be no, whatever the truth.
func (m *machine) isUnknown(p value.Value) bool {
	t, st := m.terms, m.proof.stance
	if st == nil || !st.assumed || m.running.ended {
		return false
	}
	if m.replay != nil {
		return m.choose(always, 1) == term.True
	}
	unknown := p.Base == 0 && p.Sym != term.None && m.isNovel(p.Sym, st.owner)
	m.choices = append(m.choices, choice{guard: m.facts.Path().Term(), term: term.Bool(unknown)})
	for _, e := range m.memory.Extents(p, term.None) {
		if !unknown && e.Block == 0 && !t.IsConst(e.Offset) {
			m.leaveGap(t.And(t.And(st.granted, e.Guard), t.Not(t.IsZero(e.Offset))), Unmodelled, "a contract's claim about a pointer that it did not make arbitrary")
		}
	}
	return unknown
}

// adopt lets an unknown pointer be another where the result holds, which implies possible.
func (m *machine) adopt(s *state, unknown value.Value, possible term.T, build func() value.Value) term.T {
	t, st := m.terms, m.proof.stance
	chosen := m.decide(t.And(m.choose(always, 1), possible))
	if st.granted = t.And(st.granted, t.Or(t.Not(m.metSince(st.start)), chosen)); chosen == term.False {
		return chosen
	}
	guard := t.And(m.metSince(st.start), chosen)
	here := m.facts.Path()
	if !m.facts.Assume(chosen) {
		return term.False
	}
	pointer := build()
	m.facts.MoveTo(here)
	m.rename(s, unknown, guard, pointer)
	return chosen
}

// rename lets an unknown pointer stand for another where guard holds.
func (m *machine) rename(s *state, unknown value.Value, guard term.T, pointer value.Value) {
	p, otherwise := m.proof, unknown
	if earlier, ok := p.adopted[unknown.Sym]; ok {
		otherwise = earlier
	}
	p.adopted[unknown.Sym] = m.memory.Ite(guard, pointer, otherwise)
	m.settleRegisters(s)
	for a := s.call; a.caller != nil; a = a.caller {
		for i, v := range a.resume.regs {
			if v == unknown || v == otherwise {
				a.resume.regs[i] = p.adopted[unknown.Sym]
			}
		}
	}
}

// equate gives an unknown pointer the block of one that an assumed clause finds it equal to.
func (m *machine) equate(a, b value.Value) {
	if a.Base != 0 {
		a, b = b, a
	}
	st := m.proof.stance
	if st != nil && st.assumed && a.Base == 0 && a.Sym != term.None && b.Base != 0 && (m.replay != nil || m.isNovel(a.Sym, st.owner)) {
		m.rename(m.running, a, m.decide(m.terms.And(m.metSince(st.start), m.memory.Compare(term.Eq, a, b))), b)
	}
}

// isNovel reports whether a term is just bits that were made arbitrary for a contract.
func (m *machine) isNovel(x term.T, r *reading) bool {
	t := m.terms
	for part := range t.Parts(map[term.T]bool{}, x) {
		switch n := t.Node(part); {
		case n.Op == term.Const || n.Op == term.Concat || n.Op == term.Extract:
		case n.Op == term.Var && part.Index() >= r.firstTerm && !t.HasAddress(part):
		case n.Op != term.Select || !t.IsConst(n.A) || term.Array(n.Imm) < r.firstArray:
			return false
		}
	}
	return true
}

// newUnknown makes a block with any contents.
func (m *machine) newUnknown(s *state, storage memory.Storage, size value.Value, align uint64) value.Value {
	block := m.reserve(storage, size, align)
	m.memory.Start(&s.heap, block)
	m.scramble(s, m.memory.Whole(block), "")
	if !size.IsPlain() && m.replay == nil {
		m.proof.theory.Sizes = append(m.proof.theory.Sizes, m.memory.Term(size))
	}
	return value.Pointer(m.pointerBits, block)
}

// newPointee is newUnknown for the heap block that an unknown pointer turns out to point to.
func (m *machine) newPointee(s *state, size value.Value, align uint64, unknown value.Value) value.Value {
	p := m.newUnknown(s, memory.Allocated, size, align)
	m.memory.Block(value.Block(p.Base)).Described = true
	if m.replay != nil {
		m.proof.pointees[value.Block(p.Base)] = m.proof.pointers[unknown.Sym]
	}
	return p
}

func (m *machine) isNonNull(p value.Value) term.T {
	return m.terms.Not(m.terms.IsZero(m.memory.Term(p)))
}

// adoptAnywhere lets an unknown pointer be anywhere in a new block, or in any that may be shared.
func (m *machine) adoptAnywhere(s *state, p value.Value, align uint64) value.Value {
	if !m.isUnknown(p) {
		return p
	}
	t, size := m.terms, m.memory.Of(m.choose(always, m.pointerBits))
	blocks := m.variablesOf(m.entry)
	for _, block := range m.memory.LiveBlocks(&s.heap) {
		owner := m.proof.stance.owner
		isFresh := slices.ContainsFunc(owner.claims, func(c claim) bool { return c.fresh && c.pointer.Base == value.Base(block) })
		if !isFresh && (m.memory.Block(block).Storage != memory.Stack || owner.contract == nil || block < owner.firstBlock) {
			blocks = append(blocks, block)
		}
	}
	m.adopt(s, p, t.And(m.isNonNull(p), m.memory.Fits(size)), func() value.Value {
		pointer, pick := m.newPointee(s, size, align, p), m.choose(always, 32)
		for _, block := range blocks {
			pointer = m.memory.Ite(t.Eq(pick, t.Const(32, uint64(block))), value.Pointer(m.pointerBits, block), pointer)
		}
		offset := t.And(m.choose(always, m.pointerBits), t.Const(m.pointerBits, -align))
		return m.memory.Displace(pointer, m.memory.Of(offset))
	})
	return m.settled(p)
}
