package engine

import (
	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/term"
	"cupel/internal/value"
)

// run executes a state until it ends or has to wait. It handles here what is common and concrete.
func (m *machine) run(s *state) {
	instrs, consts, regs := s.call.code.instrs, s.call.code.consts, s.regs
	for !s.ended {
		in := &instrs[s.pc]
		m.stats.Instructions++
		switch in.op {
		case opArithmetic:
			a, b := operand(regs, consts, in.a), operand(regs, consts, in.b)
			if a.IsPlain() && b.IsPlain() && (in.flags == 0 && in.operator <= term.Mul || keepsPromises(in, a.Bits, b.Bits)) {
				regs[in.dest] = value.Value{Bits: term.Apply(in.operator, in.width, a.Bits, b.Bits), Width: a.Width}
			} else {
				regs[in.dest] = m.arithmetic(in, *a, *b)
			}
		case opComparison:
			a, b := operand(regs, consts, in.a), operand(regs, consts, in.b)
			if a.IsPlain() && b.IsPlain() && in.flags&ir.SameSign == 0 {
				regs[in.dest] = value.Value{Bits: term.Apply(in.operator, in.width, a.Bits, b.Bits) ^ in.negated, Width: 1}
			} else {
				regs[in.dest] = m.comparison(in, *a, *b)
			}
		case ir.ZeroExtend, ir.SignExtend, ir.Extract:
			if a, to := operand(regs, consts, in.a), in.src.Type.Bits; a.IsPlain() && in.flags == 0 && to <= 64 {
				bits := a.Bits >> in.imm
				if in.op == ir.SignExtend {
					bits = uint64(term.Signed(bits, in.width))
				}
				regs[in.dest] = value.Int(to, bits)
			} else {
				regs[in.dest] = m.resize(in, *a)
			}
		case ir.Move:
			regs[in.dest] = *operand(regs, consts, in.a)
		case ir.PtrAdd:
			regs[in.dest] = m.ptrAdd(in, operand(regs, consts, in.a), operand(regs, consts, in.b))
		case ir.Load:
			regs[in.dest] = m.load(s, in, operand(regs, consts, in.a))
		case ir.Store:
			m.store(s, in, operand(regs, consts, in.a), operand(regs, consts, in.b))
		case ir.Check:
			if a := operand(regs, consts, in.a); !a.IsPlain() || a.Bits == 0 {
				m.check(in, m.condition(*a))
			}
		case ir.Defined:
			if a := operand(regs, consts, in.a); a.Undef != term.None {
				m.requireDefined(*a)
			}
		case ir.Jump, ir.Return, ir.Unwind, ir.Branch:
			out := &in.edges[0]
			if in.op == ir.Branch {
				a := operand(regs, consts, in.a)
				if !a.IsPlain() {
					out = m.branch(s, in, m.condition(*a))
				} else if out = &in.edges[1-a.Bits]; in.edges[a.Bits].leaves {
					s.exits |= concreteExit
				}
			} else if in.op == ir.Return && s.call.depth == entryDepth {
				m.returnFromEntry(s, in)
			}
			if out == nil || !m.take(s, out) {
				return
			}
			continue
		case ir.Switch, ir.Call, ir.Invoke, opLatch, opLeave, opRaise:
			if !m.control(s, in) {
				return
			}
			instrs, consts, regs = s.call.code.instrs, s.call.code.consts, s.regs
			continue
		default:
			m.step(s, in)
		}
		s.pc++
	}
}

// control executes an instruction that sets the pc, and reports whether the state goes on running.
func (m *machine) control(s *state, in *instr) bool {
	if m.stats.Instructions > m.nextPoll {
		m.poll()
	}
	switch in.op {
	case ir.Switch:
		out := m.switchOn(s, in)
		return out != nil && m.take(s, out)
	case opLatch:
		return m.iterate(s, in)
	case opLeave, opRaise:
		return m.leave(s, in)
	default:
		return m.call(s, in)
	}
}

func (s *state) get(from slot) value.Value { return *operand(s.regs, s.call.code.consts, from) }

// step executes the less common instructions.
func (m *machine) step(s *state, in *instr) {
	if m.turn != nil && !m.mayChange(s, in) {
		return
	}
	switch in.op {
	case ir.PopCount, ir.LeadingZeros, ir.TrailingZeros:
		s.regs[in.dest] = m.countBits(in, s.get(in.a))
	case ir.Concat:
		s.regs[in.dest] = m.memory.Concat(s.get(in.a), s.get(in.b))
	case ir.IntToPtr:
		s.regs[in.dest] = m.memory.Recover(s.get(in.a))
	case ir.Select:
		s.regs[in.dest] = m.selectValue(s.get(in.a), s.get(in.b), s.get(in.c))
	case ir.Freeze:
		s.regs[in.dest] = m.freeze(s.get(in.a))
	case ir.Undef:
		s.regs[in.dest] = m.unassigned(in)
	case ir.FAdd, ir.FSub, ir.FMul, ir.FDiv, ir.FRem, ir.FMulAdd, ir.FSqrt, ir.FRound, ir.FCompare, ir.FConvert,
		ir.FToSInt, ir.FToUInt, ir.SIntToF, ir.UIntToF:
		s.regs[in.dest] = m.floatOperation(s, in)
	case ir.Alloca:
		s.regs[in.dest] = m.alloca(s, in)
	case ir.LifetimeStart, ir.LifetimeEnd:
		m.setLifetime(s, s.get(in.a), in.op == ir.LifetimeStart)
	case ir.Protect:
		m.memory.Protect(&s.heap, s.get(in.a))
	case opWithin:
		m.within(s, in)
	case ir.StackSave:
		s.regs[in.dest] = value.Int(m.pointerBits, uint64(m.stackMark()))
	case ir.StackRestore:
		m.restoreStack(s, s.get(in.a))
	case ir.Copy:
		m.memory.Copy(&s.heap, m.defined(s.get(in.a)), m.defined(s.get(in.b)), m.defined(s.get(in.c)),
			max(in.imm&term.Mask(32), 1), max(in.imm>>32, 1), in.flags&ir.MayOverlap != 0)
	case opProbe, opStep, opNote:
		m.runWatcher(s, in)
	case opUncheckedAccess:
		m.uncheckedAccess(s, in)
	case ir.Fence: // it matters only to other threads
	case ir.Fill:
		m.fill(s, in)
	case ir.Dereferences:
		if p := m.defined(s.get(in.a)); in.imm > 0 {
			m.memory.Readable(&s.heap, &p, in.imm)
		}
	case ir.Landing:
		s.regs[in.dest], s.thrown = s.thrown, value.Value{}
	case ir.Fail:
		m.check(in, term.False)
		m.endWithoutCheck(s)
	case ir.Unmodelled:
		m.leaveGap(term.True, Unmodelled, in.src.Extra.Text)
	default:
		m.leaveGap(term.True, Unmodelled, "the operation "+in.op.String())
	}
}

// check executes a Check or a Fail.
func (m *machine) check(in *instr, holds term.T) {
	if !m.violated(holds, in.src.Kind) || in.src.Extra == nil {
		return
	}
	explaining := in.args
	if in.op == ir.Check {
		explaining = explaining[1:]
	}
	m.explain("%s", m.format(in.src.Extra.Text, explaining))
}

// endWithoutCheck ends a state that got past a Fail because its check is off.
func (m *machine) endWithoutCheck(s *state) {
	if !s.ended {
		m.finish(s)
	}
}

// returnFromEntry counts the test's result as used.
func (m *machine) returnFromEntry(s *state, in *instr) {
	if len(in.args) == 1 && s.call.code.source.Symbol == m.entry && !m.options.Disabled.Has(check.Uninitialised) {
		m.requireDefined(s.get(in.a))
	}
}
