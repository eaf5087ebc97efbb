package engine

import (
	"fmt"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/term"
	"cupel/internal/value"
)

const (
	// entryDepth is the depth of the test's own call, below the harness.
	entryDepth = 1
	// maxDepth is more calls than fit in a usual 8 MiB stack.
	maxDepth = 1 << 18
	always   = term.True
)

// call starts a Call or Invoke, and reports whether the state goes on running.
func (m *machine) call(s *state, in *instr) bool {
	to, args := in.callee, in.args
	if to == nil {
		if to, args = m.pointee(s, s.get(in.a)), args[1:]; to == nil {
			return false
		}
	}
	if s.overrides != nil {
		to, args = m.overridden(s, to, args)
	}
	if to.symbol == nil {
		m.bind(to)
	}
	if to.code == nil {
		return m.callPrimitive(s, in, to, args)
	}
	callee := to.code.source
	if in.flags&ir.Variadic != 0 && !callee.Variadic {
		args = args[:len(args)-1] // a call through a declaration without a prototype
	}
	body, fits := to.code, len(args) == callee.Params && (in.flags&ir.Variadic != 0 || !callee.Variadic)
	var starts []slot
	if in.lent != nil && in.lent.loans != nil && fits && len(args) == len(in.src.Args)-1 {
		body, starts = m.borrowing(body, in.lent), in.lent.starts[:len(in.lent.loans)]
	}
	regs := body.newRegisters()
	for i, start := range starts {
		regs[callee.Params+i] = s.get(start)
	}
	for i := 0; fits && i < len(args); i++ {
		regs[i] = s.get(args[i])
		fits = passesAs(s.call.code.source.TypeOf(in.src.Args[i+1]), callee.Regs[i])
	}
	if !fits && m.options.GoesOn {
		fits = m.passLoosely(s, args, callee, regs)
	}
	if !fits || !resultsFit(s.call.code.source, in.src, callee) && !m.returnsLoosely(s.call.code.source, in.src, callee) {
		if m.violated(term.False, check.BadCall) {
			m.explain("`%s` is called with a type other than its own", nameOf(callee))
		}
		return false
	}
	if !m.mayRecurse(s, to.code) {
		return false
	}
	if body.summaries.areWorthwhile() && m.maySummarise(s) && m.callBySummary(s, in, body, regs[:callee.Params+len(starts)]) {
		body.release(regs)
		return false
	}
	return m.enter(s, body, regs)
}

// passesAs lets integers and pointers stand for each other, but not for floats, which travel in other registers.
func passesAs(given, wanted ir.Type) bool {
	return given.Bits == wanted.Bits && given.IsFloat() == wanted.IsFloat()
}

// resultsFit lets a caller ignore a result, or expect one that it then must not use.
func resultsFit(caller *ir.Func, call *ir.Instr, callee *ir.Func) bool {
	wanted := call.Extra.Results
	if len(wanted) == 0 || len(callee.Results) == 0 {
		return true
	}
	fits := len(wanted) == len(callee.Results)
	for i := 0; fits && i < len(wanted); i++ {
		fits = passesAs(callee.Results[i], caller.Regs[wanted[i]])
	}
	return fits
}

// pointee returns the function that p points to, leaving other states to call any others.
func (m *machine) pointee(s *state, p value.Value) *callee {
	t, mem := m.terms, m.memory
	if p = mem.Recover(m.defined(p)); m.options.GoesOn {
		p = m.functionAt(p)
	}
	for !s.ended {
		first := mem.Places(m.facts, p)[0]
		block := first.Block
		kind, valid := check.BadCall, term.False
		if block == 0 {
			kind = check.Null
		} else if mem.Block(block).Storage == memory.Code {
			valid = t.IsZero(first.Offset)
		}
		if m.violated(t.Or(t.Not(first.Guard), valid), kind) {
			m.explain("the pointer that is called does not point to a function")
		}
		if s.ended {
			break
		}
		others, holds := m.split(s, first.Guard)
		if others != nil {
			s.call.ready = append(s.call.ready, others)
		}
		if holds && valid != term.False {
			return m.calleeAt(block)
		}
		s.ended = s.ended || holds
	}
	return nil
}

// mayRecurse applies to recursion what iterate applies to loops.
func (m *machine) mayRecurse(s *state, callee *code) bool {
	if s.call.depth >= maxDepth {
		m.leaveGap(always, UnwindReached, fmt.Sprintf("calls nest more than %d deep", maxDepth))
		return false
	}
	if s.witness != nil && m.options.Unwind == 0 && m.options.Bound == nil {
		return true
	}
	count := uint64(0)
	for a := s.call; a != nil; a = a.caller {
		if a.code.source == callee.source {
			count++
		}
	}
	if count > 0 && m.exceeds(repetition{place: place{code: callee}}, count, "`%s` can recurse more than %d times") {
		return false
	}
	return count == 0 || m.mayRepeat(s, count, true)
}

func (m *machine) enter(s *state, callee *code, regs []value.Value) bool {
	var a *activation
	if last := len(m.spare) - 1; last >= 0 {
		a, m.spare = m.spare[last], m.spare[:last]
	} else {
		a = new(activation)
	}
	a.code, a.caller, a.resume, a.depth, a.exits = callee, s.call, s.frame, s.call.depth+1, s.exits
	a.catching = s.call.catching || callee.source.Catches
	a.laps, a.forks = nil, m.stats.Forks
	for _, variable := range callee.variables {
		regs[variable] = value.Int(m.pointerBits, 0)
	}
	s.call, s.frame, m.top = a, frame{regs: regs}, a
	return true
}

// leave takes a state back to its caller, normally or unwinding.
func (m *machine) leave(s *state, in *instr) bool {
	if m.turn != nil && !m.mayEnd(s, in.src, s.locals, 0) {
		return false
	}
	m.endLocals(s, 0)
	a, regs := s.call, s.regs
	s.call, s.frame, s.exits = a.caller, a.resume, a.exits
	last := a.isIdle()
	if !last || a.pinned {
		s.regs = a.caller.code.copyRegisters(s.regs)
	}
	call := &s.call.code.instrs[s.pc]
	if in.op == opRaise {
		s.thrown = regs[a.code.thrown]
	} else {
		m.deliver(s, call, regs, in.args)
	}
	a.code.release(regs)
	if last {
		a.code.summaries.calls++
		a.code.summaries.forks += m.stats.Forks - a.forks
		if m.top = a.caller; !a.pinned {
			m.spare = append(m.spare, a)
		}
	}
	if in.op == opRaise {
		m.unwindFrom(s, call)
	} else {
		m.proceedFrom(s, call)
	}
	if !s.ended && (!last || s.call.mustWait(s.pc)) {
		m.park(s)
		return false
	}
	return true
}

// deliver sets a call's results from the registers of its callee.
func (m *machine) deliver(s *state, call *instr, regs []value.Value, results []slot) {
	width := func(i int) uint32 { return s.call.code.source.Regs[call.src.Extra.Results[i]].Bits }
	for i, to := range call.results {
		if i >= len(results) {
			s.regs[to] = m.memory.Undefined(width(i))
		} else if s.regs[to] = regs[results[i]]; m.options.GoesOn {
			s.regs[to] = m.memory.Resize(s.regs[to], width(i))
		}
	}
}

func (m *machine) proceedFrom(s *state, call *instr) {
	if call.op == ir.Invoke {
		m.follow(s, &call.edges[0])
	} else {
		s.pc++
	}
}

func (m *machine) unwindFrom(s *state, call *instr) {
	switch code := s.call.code; {
	case call.op == ir.Invoke:
		m.follow(s, &call.edges[1])
	case s.call.caller != nil:
		s.regs[code.thrown], s.pc = s.thrown, int32(len(code.instrs)-2)
	default:
		m.failAtThrow(s.thrown, "is never caught")
	}
}
