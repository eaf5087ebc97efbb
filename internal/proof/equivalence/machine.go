package equivalence

import (
	"fmt"
	"slices"

	"cupel/internal/front/lift"
	"cupel/internal/front/thumb"
	"cupel/internal/front/wasm"
	"cupel/internal/ir"
	"cupel/internal/term"
)

// machine is the machine code's side, and its thumb.Environment.
type machine struct {
	*side
	cpu         *thumb.CPU
	at          thumb.Place
	instruction *thumb.Instruction
	clobbers    int
}

func (p *prover) lowerMachine(cut bool) *side {
	m := &machine{side: p.newSide(true)}
	m.cpu = thumb.NewCPU(m.Builder)
	m.sp, m.cpu.SoftFloat = m.cpu.R[thumb.SP], p.abi.SoftFloat
	m.assignRegisters(everyRegister(), p.onEntry)
	m.cpu.SetStatus(m.Builder, m.input(lift.I32, func() term.T { return p.input("status", 32) }))
	m.change(func(_, world term.T, _ []term.T) term.T {
		for _, l := range slices.Concat(p.convention.params...) {
			if l.bank == stackBank {
				world = p.write(world, p.frame, p.word(uint32(l.index)), p.onEntry(l))
			}
		}
		return world
	})
	thumb.Lower(m.Builder, p.image, p.entry.Place, m.cpu, m)
	return m.finish(cut)
}

func (m *machine) variables(places []location) []lift.Variable {
	variables := make([]lift.Variable, len(places))
	for i, l := range places {
		if variables[i] = m.cpu.S[l.index]; l.bank == coreBank {
			variables[i] = m.cpu.R[l.index]
		}
	}
	return variables
}

func (m *machine) assignRegisters(places []location, value func(location) term.T) {
	m.assign(m.variables(places), func(_, _ term.T, _ []term.T) []term.T {
		values := make([]term.T, len(places))
		for i, l := range places {
			values[i] = value(l)
		}
		return values
	})
}

// snapshot returns the values of the registers among some places, for a hook, and what lets that
// hook read any of the places.
func (m *machine) snapshot(places []location) ([]ir.Value, func(world term.T, args []term.T) func(location) term.T) {
	p, sp := m.p, stackPointer
	registers := append(slices.DeleteFunc(slices.Clone(places), func(l location) bool { return l.bank >= stackBank }), sp)
	return m.values(m.variables(registers)), func(world term.T, args []term.T) func(location) term.T {
		return func(l location) term.T {
			switch offset := p.word(uint32(l.index)); l.bank {
			case stackBank:
				return p.read(world, p.frame, p.t.Add(p.t.Sub(args[len(registers)-1], p.base(p.frame)), offset), 4)
			case resultBank:
				return p.read(world, p.result, offset, 4)
			default:
				return args[slices.Index(registers, l)]
			}
		}
	}
}

// where describes the current instruction, when it is asked to.
func (m *machine) where() func() string {
	at, in := m.at, m.instruction
	return func() string { return fmt.Sprintf(" by `%v` at %s", in, m.p.image.Describe(at)) }
}

func (m *machine) Step(at thumb.Place, in *thumb.Instruction) {
	if m.at, m.instruction = at, in; m.p.replay != nil {
		m.hook(nil, func(_, _ term.T, _ []term.T) []term.T {
			m.p.trace = append(m.p.trace, step{at, in})
			return nil
		})
	}
}

func (m *machine) Address(s *thumb.Symbol) ir.Value {
	return m.input(lift.I32, func() term.T { return m.p.symbolAddress(s) })
}

// access emits a hook that is given an access, then any other arguments.
func (m *machine) access(result ir.Type, stores, aligned bool, f func(access, []term.T) term.T, address, length ir.Value, more ...ir.Value) ir.Value {
	p, where := m.p, m.where()
	return m.query(result, func(path, world term.T, args []term.T) term.T {
		if aligned {
			p.run.oblige(p.t.And(path, p.differ(p.t.Extract(args[1], 0, 2), p.t.Zero(2))), Alignment, func() string {
				return fmt.Sprintf("the address %#x is not a multiple of 4, so the processor faults,%s", p.number(args[1]), where())
			})
		}
		return p.eachTarget(access{path, world, args[0], args[1], args[2], stores, where}, func(c access) term.T { return f(c, args[3:]) })
	}, append([]ir.Value{m.Get(m.sp), address, length}, more...)...)
}

func (m *machine) Load(address ir.Value, bytes uint32, aligned bool) ir.Value {
	return m.access(ir.Int(8*bytes), false, aligned, func(c access, _ []term.T) term.T {
		a, at := m.p.locate(c)
		return m.p.read(c.world, a, at, bytes)
	}, address, m.Word(bytes))
}

func (m *machine) Store(address, value ir.Value, aligned bool) {
	m.Set(m.world, m.access(lift.I32, true, aligned, func(c access, args []term.T) term.T {
		a, at := m.p.locate(c)
		if a == m.p.linear {
			m.p.share(c.path, args[0], lift.Operand)
		}
		return m.p.write(c.world, a, at, args[0])
	}, address, m.Word(m.Width(value)/8), value))
}

func (m *machine) Copy(to, from, length ir.Value, mayOverlap bool) {
	p, t := m.p, m.p.t
	m.Set(m.world, m.access(lift.I32, true, false, func(c access, args []term.T) term.T {
		source := c
		source.address, source.stores = args[0], false
		a, at := p.locate(c)
		b, start := p.locate(source)
		if a == b && !mayOverlap {
			overlap := t.And(p.differ(at, start), t.Or(t.ULess(t.Sub(at, start), c.length), t.ULess(t.Sub(start, at), c.length)))
			p.run.oblige(t.And(c.path, overlap), Access, func() string { return "memcpy is given ranges that overlap," + c.where() })
		}
		p.noteWritten(a, at, c.length)
		return p.copy(c.world, a, at, c.length, b, start)
	}, to, m.Shared(length, lift.Step), from))
}

func (p *prover) copy(world term.T, to *area, at, length term.T, from *area, start term.T) term.T {
	return p.after(change{kind: copies, before: world, area: to, at: at, length: length, source: func(distance term.T) term.T {
		return p.read(world, from, p.t.Add(start, distance), 1)
	}})
}

func (m *machine) Fill(to, value, length ir.Value) {
	m.Set(m.world, m.access(lift.I32, true, false, func(c access, args []term.T) term.T {
		a, at := m.p.locate(c)
		m.p.noteWritten(a, at, c.length)
		return m.p.after(change{kind: fills, before: c.world, area: a, at: at, length: c.length, value: args[0]})
	}, to, m.Shared(length, lift.Step), value))
}

func (m *machine) Same(x, y ir.Value) ir.Value {
	return m.query(ir.Bool, func(_, _ term.T, args []term.T) term.T { return term.Bool(args[0] == args[1]) }, x, y)
}

func (m *machine) Trap() { m.trap("") }

func (m *machine) Return(target ir.Value) {
	p, saved := m.p, m.p.abi.saved()
	values, reader := m.snapshot(slices.Concat(append(slices.Clip(p.convention.results), saved)...))
	m.stop(func(path, world term.T, args []term.T) {
		get, target := reader(world, args), args[len(args)-1]
		p.requireUnchanged(path, saved, get, "on return")
		p.run.oblige(p.t.And(path, p.differ(target, p.onEntry(linkRegister))), Register, func() string {
			return fmt.Sprintf("the code returns to %#x, not to its caller", p.number(target))
		})
		p.run.returns = append(p.run.returns, exit{path: path, world: world, values: p.gather(p.convention.results, get)})
	}, append(values, target)...)
}

func (p *prover) requireUnchanged(path term.T, places []location, get func(location) term.T, when string) {
	for _, l := range places {
		p.run.oblige(p.t.And(path, p.differ(get(l), p.onEntry(l))), Register, func() string {
			return fmt.Sprintf("%v was %#x on entry, and is %#x %s", l, p.number(p.onEntry(l)), p.number(get(l)), when)
		})
	}
}

// gather joins the words of each value.
func (p *prover) gather(places [][]location, get func(location) term.T) (values []term.T) {
	for _, words := range places {
		x := get(words[0])
		if len(words) == 2 {
			x = p.t.Concat(get(words[1]), x)
		}
		values = append(values, x)
	}
	return values
}

func (m *machine) Clobber() { m.clobber(0) }

// clobber destroys the scratch registers, and the stack below sp and up to the end of the arguments.
func (m *machine) clobber(stackBytes int) {
	type site struct {
		number int
		what   any
	}
	m.clobbers++
	p, number, saved := m.p, m.clobbers, m.p.abi.saved()
	scratch := slices.DeleteFunc(everyRegister(), func(l location) bool { return slices.Contains(saved, l) })
	m.assignRegisters(scratch, func(l location) term.T { return p.junk(site{number, l}) })
	m.cpu.SetStatus(m.Builder, m.input(lift.I32, func() term.T { return p.junk(site{number, "status"}) }))
	m.change(func(path, world term.T, args []term.T) term.T {
		sp, length := p.asConstant(path, p.t.Sub(args[0], p.base(p.frame))), p.word(uint32(stackBytes))
		p.noteWritten(p.frame, sp, length)
		return p.forgetBelow(world, p.t.Add(sp, length), p.junk(site{number, "stack"}))
	}, m.Get(m.sp))
}

func (p *prover) forgetBelow(world, limit, seed term.T) term.T {
	return p.after(change{kind: forgets, before: world, area: p.frame, at: limit, value: seed})
}

func (m *machine) Intercept(callee *thumb.Symbol) bool {
	p := m.p
	switch f := p.callee(callee); {
	case callee.Name == p.abi.TrapSymbol:
		m.Trap()
	case callee.Name == p.abi.GrowSymbol:
		m.call(growCall, growSignature, m.Word(0))
	case f == nil || f.Import == nil && !p.maySummarise(f, callee, m.at):
		return false
	case len(f.Results) > 1:
		m.GiveUp(fmt.Sprintf("the call of the import %v, which has several results", f))
	default:
		p.summarised[f] = true
		m.call(f.Index, f.Signature, m.Word(0))
	}
	return true
}

func (m *machine) CallIndirect(target ir.Value) { m.call(indirectCall, wasm.Signature{}, target) }
