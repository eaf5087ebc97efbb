package engine

import (
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/proof/contract"
	"cupel/internal/term"
	"cupel/internal/value"
)

// A pointer that a caller passes, or that a contract says has changed, starts as an arbitrary address
// in no block, through which nothing can be read. When a clause that is assumed asks where it
// points, it is adopted: from then on, that term stands for a pointer that may give that answer.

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

// turnBack starts or ends reading the memory that the function was entered with. The clause's own
// blocks are in both.
func (m *machine) turnBack(s *state, back bool) {
	st := m.proof.stance
	if st == nil || st.owner.contract == nil {
		m.leaveGap(always, Unmodelled, "`old` outside a function's contract")
		return
	}
	if !back {
		if st.depth--; st.depth == 0 {
			s.heap = m.memory.Overlay(&st.present, &s.heap, st.first)
		}
	} else if st.depth++; st.depth == 1 && st.owner.firstBlock != 0 {
		st.present, s.heap = s.heap, m.memory.Overlay(&st.owner.before, &s.heap, st.first)
	} else if st.depth == 1 {
		st.present = m.memory.Fork(&s.heap)
	}
}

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
	m.scramble(s, memory.Extent{Guard: always, Block: block, Offset: m.terms.Zero(m.pointerBits), Size: m.memory.Size(block)}, "")
	if !size.IsPlain() && m.replay == nil {
		m.proof.theory.Sizes = append(m.proof.theory.Sizes, m.memory.Term(size))
	}
	return value.Pointer(m.pointerBits, block)
}

// newPointee is newUnknown for the heap block that an unknown pointer turns out to point to.
func (m *machine) newPointee(s *state, size value.Value, align uint64, unknown value.Value) value.Value {
	p := m.newUnknown(s, memory.Allocated, size, align)
	if m.replay != nil {
		m.proof.pointees[value.Block(p.Base)] = m.proof.pointers[unknown.Sym]
	}
	return p
}

func (m *machine) isNonNull(p value.Value) term.T {
	return m.terms.Not(m.terms.IsZero(m.memory.Term(p)))
}

func (m *machine) isFresh(c *primitiveCall) term.T {
	t, p, size, st := m.terms, c.args[0], m.memory.Simplify(m.facts, c.args[1]), m.proof.stance
	if p := m.beforeAdoption(p); m.isUnknown(p) {
		return m.adopt(c.state, p, t.And(m.isNonNull(p), m.memory.Fits(size)), func() value.Value {
			fresh := m.newPointee(c.state, size, c.args[2].Bits, p)
			st.owner.claims = append(st.owner.claims, claim{m.metSince(st.start), fresh, m.memory.Term(size), true})
			return fresh
		})
	}
	holds := m.claim(c, true)
	if st == nil || st.owner.contract == nil {
		return holds
	}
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
		if !isFresh && (m.memory.Block(block).Storage != memory.Stack || owner.firstBlock != 0 && block < owner.firstBlock) {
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

// backPointers gives a block to each pointer parameter that is not said to be fresh, as ESBMC does:
// one element of a struct, or any number of anything else. It may be an earlier parameter's block.
func (m *machine) backPointers(s *state, r *reading, args []value.Value) {
	params := signatureOf(m.entry).Params
	var earlier []value.Value
	for i := 0; i < len(args) && len(params) == len(args) && r.contract != nil; i++ {
		ty := params[i].Type
		if ty == nil || ty.Kind != ir.PointerType || m.proof.Set.CallsFresh(r.contract, i) {
			continue
		}
		size := m.memory.Of(m.choose(always, m.pointerBits))
		if ty.Elem != nil && ty.Elem.Kind == ir.StructType {
			size = value.Int(m.pointerBits, ty.Elem.Size)
		}
		m.assume(m.memory.Fits(size))
		own := m.newPointee(s, size, 16, args[i])
		args[i], m.proof.presumed = own, append(m.proof.presumed, value.Block(own.Base))
		for _, other := range earlier {
			if mine, theirs := m.memory.Block(value.Block(own.Base)), m.memory.Block(value.Block(other.Base)); mine.MinSize == theirs.MinSize {
				args[i] = m.memory.Ite(m.choose(always, 1), other, args[i])
			}
		}
		earlier = append(earlier, own)
	}
}
