package engine

import (
	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/term"
	"cupel/internal/value"
)

func (m *machine) requireOfMemory(cond term.T, fault memory.Fault) {
	if m.violated(cond, fault.Kind) {
		m.explainFault(fault)
	}
}

func (m *machine) useForeign(guard term.T, block value.Block) {
	s, lack := m.symbolAt[block], "definition"
	if s.Global != nil {
		lack = "symbolic value; write a test with `proof_for_contract`"
	}
	m.leaveGap(guard, Unmodelled, "the variable `"+demangled(s.Name)+"` has no "+lack)
}

func (m *machine) ptrAdd(in *instr, p, by *value.Value) value.Value {
	t, mem, step := m.terms, m.memory, *by
	if step.Base != 0 {
		step = mem.Of(mem.Term(step))
	}
	moved := mem.Displace(*p, step)
	if p.Undef|by.Undef != term.None {
		moved = m.tainted(moved, *p, *by)
	}
	if in.flags&ir.InBounds == 0 || moved.Base > 0 && !moved.Wild && !p.Wild || m.options.Disabled.Has(check.PointerArithmetic) {
		return moved
	}
	stays, inside := t.IsZero(mem.Offset(step)), mem.InBounds(moved)
	if p.Wild {
		inside = t.And(inside, mem.InBounds(*p))
	}
	if m.breaks(&moved, t.Or(stays, inside), check.PointerArithmetic) {
		m.explainMove(*p, moved)
	}
	moved.Wild = p.Wild && stays != term.False
	return moved
}

func (m *machine) load(s *state, in *instr, p *value.Value) value.Value {
	if p.Undef != term.None {
		m.requireDefined(*p)
	}
	if m.turn != nil {
		if v, done := m.loadShared(s, in, p); done {
			return v
		}
	}
	ty := in.src.Type
	if !m.strict() && m.isOutOfScope(s, p, ty.Bytes()) {
		v := m.memory.Undefined(ty.Bits)
		v.Poison = uint8(check.Dangling) + 1
		return v
	}
	v := m.memory.Load(&s.heap, p, ty.Bytes(), max(in.imm, 1))
	if v.Size() != ty.Bits {
		v = m.memory.Extract(v, 0, ty.Bits)
	}
	if m.options.Contracts != nil && (m.replay != nil || ty.Kind == ir.Pointer) {
		v = m.loadInProof(in, *p, v)
	} else if m.replay != nil {
		m.recordUninitialised(in, *p, v)
		v = m.concrete(v)
	} else if v.Undef != term.None || v.Base < 0 {
		v = m.memory.Simplify(m.facts, v)
	}
	return v
}

// isOutOfScope reports whether p is into one of the call's own locals, between its lifetimes. To load
// from there gives poison, so an optimiser may do it early.
func (m *machine) isOutOfScope(s *state, p *value.Value, size uint64) bool {
	if p.Base <= 0 || p.Sym != term.None {
		return false
	}
	block := value.Block(p.Base)
	if b := m.memory.Block(block); b.Storage != memory.Stack || size > b.MinSize || p.Bits > b.MinSize-size || !m.memory.IsDead(&s.heap, block) {
		return false
	}
	for l := s.locals; l != nil; l = l.next {
		if l.block == block {
			return true
		}
	}
	return false
}

func (m *machine) store(s *state, in *instr, p, v *value.Value) {
	if p.Undef != term.None {
		m.requireDefined(*p)
	}
	stored := *v
	if spare := -stored.Size() % 8; spare != 0 {
		stored = m.memory.Resize(stored, stored.Size()+spare)
	}
	if m.turn != nil && m.storeShared(s, in, p, stored) {
		return
	}
	m.memory.Store(&s.heap, p, stored, max(in.imm, 1))
	if m.replay != nil {
		m.nameStoredInput(in.src, *p)
	}
}

func (m *machine) fill(s *state, in *instr) {
	m.memory.Overwrite(&s.heap, m.defined(s.get(in.a)), memory.Repeated(s.get(in.b)), m.defined(s.get(in.c)), max(in.imm, 1))
}

// allocate makes a live block. Executions in which it could not exist end here.
func (m *machine) allocate(s *state, storage memory.Storage, size value.Value, align uint64) value.Value {
	if !size.IsPlain() || size.Bits > 1<<30 {
		size = m.memory.Simplify(m.facts, m.defined(size))
		m.assume(m.memory.Fits(size))
	}
	block := m.reserve(storage, size, align)
	m.memory.Start(&s.heap, block)
	p := value.Pointer(m.pointerBits, block)
	if m.options.Disabled.Has(check.Uninitialised) && !s.ended {
		m.memory.Overwrite(&s.heap, p, m.chooseBytes(size), size, 1)
	}
	return p
}

func (m *machine) alloca(s *state, in *instr) value.Value {
	size := s.get(in.a)
	if (!size.IsPlain() || size.Bits > 1<<30) && m.violated(m.memory.Fits(m.defined(size)), check.Bounds) {
		m.explain("a stack array of %s bytes is larger than any object", m.number(size, false))
	}
	p := m.allocate(s, memory.Stack, size, in.imm)
	s.locals = &local{value.Block(p.Base), in.flags&ir.StartsDead != 0, s.locals}
	if s.locals.revivable {
		m.memory.End(&s.heap, s.locals.block)
	}
	return p
}

func (m *machine) setLifetime(s *state, p value.Value, live bool) {
	if newest := s.locals; !live && newest != nil && !newest.revivable && p.Base == value.Base(newest.block) {
		m.endLocals(s, newest.block)
		return
	}
	m.memory.SetLifetime(&s.heap, p, live)
	if live && p.Base > 0 && m.options.Disabled.Has(check.Uninitialised) {
		size := m.memory.Of(m.memory.Size(value.Block(p.Base)))
		m.memory.Overwrite(&s.heap, p, m.chooseBytes(size), size, 1)
	}
	if m.replay != nil {
		m.recordEnd(p, !live)
	}
}

// endLocals ends the call's stack blocks that are no older than first.
func (m *machine) endLocals(s *state, first value.Block) {
	for ; s.locals != nil && s.locals.block >= first; s.locals = s.locals.next {
		m.memory.End(&s.heap, s.locals.block)
		if m.replay != nil {
			m.recordEnd(value.Pointer(m.pointerBits, s.locals.block), true)
		}
	}
}

// stackMark is less than every block still to be made, and greater than the call's blocks so far.
func (m *machine) stackMark() value.Block {
	if newest := m.running.locals; newest != nil {
		return newest.block + 1
	}
	return 1
}

func (m *machine) restoreStack(s *state, mark value.Value) {
	if mark.IsPlain() {
		m.endLocals(s, value.Block(mark.Bits))
		return
	}
	for l := s.locals; l != nil; l = l.next {
		newer := m.terms.ULessEq(m.memory.Term(mark), m.terms.Const(m.pointerBits, uint64(l.block)))
		m.setLifetime(s, m.memory.Ite(newer, value.Pointer(m.pointerBits, l.block), value.Int(m.pointerBits, 0)), false)
	}
}
