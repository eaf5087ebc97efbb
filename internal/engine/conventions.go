package engine

import (
	"maps"
	"slices"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/term"
	"cupel/internal/value"
)

// Conventions are the ways in which other verifiers read a program differently from Cupel.
// The zero value is Cupel's own reading. The functions must be safe for concurrent use.
type Conventions struct {
	// GoesOn has an execution go on past a fault whose check is off, where otherwise it would end.
	// A fault past which nothing sensible can follow then leaves a gap.
	GoesOn bool
	// Unchecked are the faults of pointers and of assertions that executions go past. A bad read
	// gives any value, and a bad write or free does nothing. Subscripts are still checked, and so are
	// comparisons of pointers.
	Unchecked check.Set
	// Waived returns the checks that the source turns off at a place.
	Waived func(Frame) check.Set
	// Bound returns how often a loop or a recursion may repeat, in place of Options.Unwind.
	Bound func(Repetition) (rounds uint64, bounded bool)
	// Bodiless says what stands for a function that has no body.
	Bodiless func(name string) StandIn

	AcceptsVacuity    bool     // a test is verified even if nothing meets its assumptions
	Infallible        []string // the allocators that never fail
	ReliableOutput    bool     // writing to a stream never fails
	EmptyMayFail      bool     // unless they are asked for no bytes
	FreesAll          bool     // a block that is still reachable at exit has leaked too
	LeaksAtAbort      bool     // an abort that is not itself a fault looks for leaks
	PointerParameters bool     // an entry point's pointers are arbitrary addresses
	Rounding          *ir.Rounding
}

// Repetition is a loop or a recursive function.
type Repetition struct {
	Frame
	Recursion bool
	Symbolic  bool // nothing but the inputs decides when it ends
}

// StandIn is what a call of a function without a body does.
type StandIn uint8

// The stand-ins.
const (
	NoStandIn        StandIn = iota // reaching it is inconclusive
	AnyResult                       // it returns anything, and changes nothing
	AnyResultAndData                // it may also write anything through its pointer arguments
)

const (
	// opUncheckedAccess is a Load, Store, Copy or Fill whose faults of the kinds in imm are gone past.
	opUncheckedAccess ir.Op = 254
	// uncheckedDivision marks a division whose result is arbitrary if its divisor is zero.
	uncheckedDivision ir.Flags = 1 << 31
)

// relax takes out of an instruction the checks that the conventions do not want.
func (c *compiler) relax(in instr) instr {
	options := &c.machine.options
	if options.GoesOn && (in.op == ir.Check || in.op == ir.Fail) && options.Disabled.Has(in.src.Kind) &&
		check.Of(check.Division, check.Shift).Has(in.src.Kind) {
		// With its own check off, the operation is checked only for overflow.
		src := *in.src
		src.Kind, in.src = check.Overflow, &src
	}
	divides := in.src.Op >= ir.UDiv && in.src.Op <= ir.SRem
	moves := in.op == ir.PtrAdd || in.flags&ir.Offset != 0
	if options.Waived == nil && !options.GoesOn || !divides && !moves && !slices.Contains([]ir.Op{ir.Check, ir.Load, ir.Store, ir.Copy, ir.Fill}, in.op) {
		return in
	}
	var waived check.Set
	if options.Waived != nil && c.source.Symbol != nil {
		waived = options.Waived(Frame{c.source.Debug.Locate(in.src.Pos)[0], c.source.Symbol.Module})
	}
	switch {
	case divides:
		if waived.Has(check.Division) || options.GoesOn && options.Disabled.Has(check.Division) {
			in.flags |= uncheckedDivision
		}
	case moves:
		if (waived | options.Unchecked).Has(check.PointerArithmetic) {
			in.flags &^= ir.InBounds | ir.NoSignedWrap | ir.NoUnsignedWrap
		}
	case in.op == ir.Check:
		if waived.Has(in.src.Kind) {
			in.a = c.addConst(value.Int(1, 1))
		}
	case (waived|options.Unchecked)&check.OfAccesses != 0:
		in.op, in.imm = opUncheckedAccess, uint64((waived|options.Unchecked)&check.OfAccesses)
	}
	return in
}

// escapes returns the condition under which an operation on memory has no fault of the given kinds.
func (m *machine) escapes(kinds check.Set, operation func()) term.T {
	require, holds := m.memory.Require, term.True
	defer func() { m.memory.Require = require }()
	m.memory.Require = func(cond term.T, fault memory.Fault) {
		if kinds.Has(fault.Kind) {
			holds = m.terms.And(holds, cond)
		}
	}
	operation()
	return holds
}

// canAccess holds when an access has no fault of the given kinds.
func (m *machine) canAccess(kinds check.Set, p, size value.Value, action memory.Action) term.T {
	return m.escapes(kinds, func() { m.memory.Touch(&m.running.heap, p, size, action) })
}

// skipUnless reports whether the running state is to execute its instruction. The executions in
// which cond fails go on after it instead, with any value as its result.
func (m *machine) skipUnless(s *state, in *instr, cond term.T) bool {
	if cond = m.decide(cond); cond == term.True {
		return true
	}
	if in.src.Op == ir.Load {
		s.regs[in.dest] = m.memory.Of(m.choose(m.terms.Not(cond), in.src.Type.Bits))
	}
	others, holds := m.split(s, cond)
	if others != nil {
		m.proceedFrom(others, in)
		others.call.park(others)
	}
	return holds && !s.ended
}

func (m *machine) uncheckedAccess(s *state, in *instr) {
	kinds, plain, p := check.Set(in.imm), *in, m.defined(s.get(in.a))
	plain.op, plain.imm = in.src.Op, in.src.Imm
	switch plain.op {
	case ir.Load:
		if m.skipUnless(s, in, m.canAccess(kinds, p, value.Int(m.pointerBits, in.src.Type.Bytes()), memory.Reading)) {
			s.regs[in.dest] = m.load(s, &plain, &p)
		}
	case ir.Store:
		v := s.get(in.b)
		if m.skipUnless(s, in, m.canAccess(kinds, p, value.Int(m.pointerBits, uint64(v.Size()+7)/8), memory.Writing)) {
			m.store(s, &plain, &p, &v)
		}
	default:
		size := m.defined(s.get(in.c))
		cond := m.canAccess(kinds, p, size, memory.Writing)
		if plain.op == ir.Copy {
			cond = m.terms.And(cond, m.canAccess(kinds, m.defined(s.get(in.b)), size, memory.Reading))
		}
		m.leaveGap(m.terms.Not(cond), Unmodelled, "going on past a faulty copy or fill whose check is off")
		m.step(s, &plain)
	}
}

// mayRelease reports whether the running state is to free a block, or to go past a bad free.
func (m *machine) mayRelease(c *primitiveCall) bool {
	return m.options.Unchecked == 0 || m.skipUnless(c.state, c.in, m.escapes(m.options.Unchecked, func() {
		m.memory.AllocatedSize(&c.heap, m.defined(c.args[0]), family(c.args[1]))
	}))
}

// stopUnchecked deals with the executions that have a fault whose check is off, and cannot go on.
func (m *machine) stopUnchecked(faulty term.T, kind check.Kind) {
	switch {
	case kind.Aborts():
		if m.options.LeaksAtAbort && m.decide(faulty) != term.False {
			m.checkLeaks(faulty)
		}
		m.stopWhere(faulty)
	case m.options.GoesOn:
		m.leaveGap(faulty, Unmodelled, "going on past a fault whose check is off: "+kind.Describe().Summary)
	default:
		m.stopWhere(faulty)
	}
}

// checkLeaks looks for leaks in the executions that end here, which are those where cond holds.
func (m *machine) checkLeaks(cond term.T) {
	if m.options.Disabled.Has(check.Leak) {
		return
	}
	s, require := m.running, m.memory.Require
	defer func() { m.memory.Require = require }()
	m.memory.Require = func(holds term.T, fault memory.Fault) { require(m.terms.Or(m.terms.Not(cond), holds), fault) }
	counted := func(s memory.Storage) bool { return s >= memory.Allocated && s < memory.Allocated+rustFamily }
	if m.options.FreesAll {
		m.memory.CheckFreed(&s.heap, counted)
		return
	}
	roots := m.heldByOthers()
	if m.proof != nil {
		roots = append(roots, m.proof.handed...)
	}
	for a, at := s.call, s.frame; a != nil; a, at = a.caller, a.resume {
		for i, variable := range a.code.variables {
			if v := at.regs[variable]; !v.IsPlain() && a.code.source.Debug.InScope(a.code.owners[i], a.code.instrs[at.pc].src.Pos) {
				roots = append(roots, v)
				if v.Base != 0 || m.terms.HasAddress(v.Sym) {
					m.tellInspected()
				}
			}
		}
	}
	m.memory.CheckLeaks(&s.heap, roots, counted)
}

// mayFail holds when an allocation is allowed to fail. One that is not may still be too large to succeed.
func (m *machine) mayFail(size value.Value) term.T {
	if !m.isInfallible() {
		return term.True
	}
	if fits := m.decide(m.memory.Fits(size)); fits == term.False {
		m.leaveGap(always, Unmodelled, "an allocation that may not fail, of more bytes than any object has")
	} else if fits != term.True {
		m.leaveGap(m.terms.Not(fits), Oversized, "an allocation that may not fail can be of more bytes than any object has")
	}
	return m.terms.And(term.Bool(m.options.EmptyMayFail), m.terms.IsZero(m.memory.Term(size)))
}

// isInfallible reports whether the library function that the user called is an allocator that never fails.
func (m *machine) isInfallible() bool {
	a := m.running.call
	for a.caller != nil && a.caller.code.source.Symbol != nil && a.caller.code.source.Symbol.Module.Library {
		a = a.caller
	}
	return a.code.source.Symbol != nil && (slices.Contains(m.options.Infallible, a.code.source.Symbol.Name) || slices.Contains(m.options.Infallible, AnyAllocator))
}

// AnyAllocator stands for them all in Conventions.Infallible.
const AnyAllocator = "*"

// functionAt lets an arbitrary address call the function that it is equal to. Harnesses choose a
// callback by assuming just that.
func (m *machine) functionAt(p value.Value) value.Value {
	isAddress := func(at value.Place) bool { return at.Block == 0 && at.Offset != m.terms.Zero(m.pointerBits) }
	if !slices.ContainsFunc(m.memory.Places(m.facts, p), isAddress) {
		return p
	}
	result := p
	for _, block := range slices.Sorted(maps.Keys(m.symbolAt)) {
		if function := value.Pointer(m.pointerBits, block); block != 0 && m.memory.IsObserved(block) && m.memory.Block(block).Storage == memory.Code {
			result = m.memory.Ite(m.decide(m.memory.Compare(term.Eq, p, function)), function, result)
		}
	}
	return result
}

// returnsLoosely reports whether a caller may take just the low bits of a result, or an integer for a pointer.
func (m *machine) returnsLoosely(caller *ir.Func, call *ir.Instr, callee *ir.Func) bool {
	wanted := call.Extra.Results
	return m.options.GoesOn && len(wanted) == 1 && len(callee.Results) == 1 && !caller.Regs[wanted[0]].IsFloat() &&
		(caller.Regs[wanted[0]].Bits < callee.Results[0].Bits || caller.Regs[wanted[0]].Kind == ir.Pointer)
}

// passLoosely passes arguments as if the caller had seen the callee's prototype, and drops any that
// are left over. It reports whether that can be done.
func (m *machine) passLoosely(s *state, args []slot, callee *ir.Func, regs []value.Value) bool {
	if len(args) < callee.Params || callee.Variadic {
		return false
	}
	for i, ty := range callee.Regs[:callee.Params] {
		switch regs[i] = s.get(args[i]); {
		case regs[i].Size() == ty.Bits:
		case ty.IsFloat():
			return false
		case ty == ir.Bool:
			regs[i] = m.memory.Of(m.condition(regs[i]))
		case regs[i].Size() < ty.Bits:
			regs[i] = m.memory.Of(m.terms.SignExtend(m.memory.Term(m.defined(regs[i])), ty.Bits))
		default:
			regs[i] = m.memory.Resize(regs[i], ty.Bits)
		}
	}
	return true
}

// standIn runs a function that has no body, and reports whether anything stands for it.
func (m *machine) standIn(c *primitiveCall) bool {
	if m.options.Bodiless == nil {
		return false
	}
	how := m.options.Bodiless(c.name)
	if how == AnyResultAndData {
		m.havocPointees(c)
	}
	if how != NoStandIn {
		m.inputPrimitive(c)
	}
	return how != NoStandIn
}

// havocPointees gives any contents to what each argument points to, up to the end of its block,
// unless it is declared constant or cannot be written.
func (m *machine) havocPointees(c *primitiveCall) {
	var params []ir.Variable
	if c.in.callee != nil {
		params = signatureOf(c.in.callee.symbol).Params
	}
	for i, p := range c.args {
		constant := len(params) == len(c.args) && params[i].Type != nil && params[i].Type.ToConstant
		if constant || c.call.code.source.TypeOf(c.in.src.Args[i+1]).Kind != ir.Pointer {
			continue
		}
		p = m.defined(p)
		o := m.memory.ObjectOf(&c.heap, p)
		rest := m.terms.Sub(o.Size, o.Offset)
		size := m.terms.Ite(m.canAccess(check.OfAccesses, p, m.memory.Of(rest), memory.Writing), rest, m.terms.Zero(m.pointerBits))
		m.havoc(c, p, m.memory.Of(size), value.Int(m.pointerBits, 0))
	}
}
