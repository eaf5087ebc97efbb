package equivalence

import (
	"cupel/internal/front/lift"
	"cupel/internal/front/wasm"
	"cupel/internal/ir"
	"cupel/internal/term"
)

// source is the WebAssembly side, and its wasm.Environment.
type source struct {
	*side
	active []*wasm.Function // those that are being lowered
	size   int
}

func (p *prover) lowerSource(cut bool) *side {
	s := &source{side: p.newSide(false)}
	args := s.hook(typesOf(p.function.Params), func(_, _ term.T, _ []term.T) []term.T {
		return p.gather(p.convention.params, p.onEntry)
	})
	s.stop(func(path, world term.T, results []term.T) {
		p.run.returns = append(p.run.returns, exit{path: path, world: world, values: results})
	}, s.inline(p.function, args)...)
	return s.finish(cut)
}

func (s *source) inline(f *wasm.Function, args []ir.Value) []ir.Value {
	s.active, s.size, s.p.bounds = append(s.active, f), s.size+f.Size(), append(s.p.bounds, f.Constants()...)
	defer func() { s.active = s.active[:len(s.active)-1] }()
	return wasm.Lower(s.Builder, s.p.module, f, args, s)
}

func (s *source) Pages() ir.Value {
	return s.query(lift.I32, func(_, world term.T, _ []term.T) term.T { return s.p.pages(s.p.epoch(world)) })
}

func (s *source) load(a *area, at ir.Value, bytes uint32) ir.Value {
	return s.query(ir.Int(8*bytes), func(_, world term.T, args []term.T) term.T {
		return s.p.read(world, a, args[0], bytes)
	}, s.Shared(at, lift.Operand))
}

// Load and Store go a word at a time, as the machine code does.
func (s *source) Load(address ir.Value, bytes uint32) ir.Value {
	if bytes == 8 {
		low := s.Load(address, 4)
		return s.Concat(s.Load(s.Binary(ir.Add, address, s.Word(4)), 4), low)
	}
	return s.load(s.p.linear, address, bytes)
}

func (s *source) Store(address, value ir.Value) {
	if s.Width(value) == 64 {
		high, low := s.Halves(value)
		s.Store(address, low)
		s.Store(s.Binary(ir.Add, address, s.Word(4)), high)
		return
	}
	s.store(s.p.linear, s.Shared(address, lift.Operand), s.Shared(value, lift.Operand))
}

func (s *source) store(a *area, at, value ir.Value) {
	s.change(func(_, world term.T, args []term.T) term.T { return s.p.write(world, a, args[0], args[1]) }, at, value)
}

func (s *source) Copy(to, from, length ir.Value) {
	if s.p.spellsOut {
		s.copyByLoop(to, from, length)
		return
	}
	s.change(func(_, world term.T, args []term.T) term.T {
		return s.p.copy(world, s.p.linear, args[0], args[2], s.p.linear, args[1])
	}, s.Shared(to, lift.Operand), s.Shared(from, lift.Operand), s.Shared(length, lift.Operand))
}

func (s *source) Fill(to, value, length ir.Value) {
	if s.p.spellsOut {
		s.fillByLoop(to, value, length)
		return
	}
	s.change(func(_, world term.T, args []term.T) term.T {
		return s.p.after(change{kind: fills, before: world, area: s.p.linear, at: args[0], value: args[1], length: args[2]})
	}, s.Shared(to, lift.Operand), value, s.Shared(length, lift.Operand))
}

func (s *source) Init(segment int, to, from, length ir.Value) {
	p := s.p
	s.change(func(_, world term.T, args []term.T) term.T {
		return p.after(change{kind: copies, before: world, area: p.linear, at: args[0], length: args[2], source: func(distance term.T) term.T {
			return p.constantByte(p.module.Data[segment].Contents, p.t.Add(args[1], distance))
		}})
	}, s.Shared(to, lift.Operand), from, s.Shared(length, lift.Operand))
}

func (s *source) read(at spot) ir.Value { return s.load(at.area, s.Word(at.offset), 4) }

func (s *source) addressOf(at spot) ir.Value {
	return s.input(lift.I32, func() term.T { return s.p.t.Add(s.p.base(at.area), s.p.word(at.offset)) })
}

func (s *source) IsDropped(segment int) ir.Value {
	flag, ok := s.p.dropped[segment]
	if !ok {
		return s.Ones(ir.Bool)
	}
	return s.Extract(s.read(flag.spot), uint64(flag.index), 1)
}

func (s *source) Drop(segment int) {
	if flag, ok := s.p.dropped[segment]; ok {
		s.store(flag.area, s.Word(flag.offset), s.Binary(ir.Or, s.read(flag.spot), s.Word(1<<flag.index)))
	}
}

func (s *source) Global(index int) ir.Value {
	at := s.p.globals[index]
	if s.p.module.Globals[index].Type.Bits() == 64 {
		return s.Concat(s.read(at.plus(4)), s.read(at))
	}
	return s.read(at)
}

func (s *source) SetGlobal(index int, value ir.Value) {
	at := s.p.globals[index]
	for word := range s.Width(value) / 32 {
		s.store(at.area, s.Word(at.offset+4*word), s.Extract(value, uint64(32*word), 32))
	}
}

func (s *source) Reveal(float ir.Value) {
	s.hook(nil, func(path, _ term.T, args []term.T) []term.T {
		s.p.run.revealed = s.p.t.Or(s.p.run.revealed, s.p.t.And(path, s.p.isNaN(args[0])))
		return nil
	}, float)
}

func (s *source) Trap(why wasm.Trap) {
	if why == wasm.OutOfBounds && s.p.options.AssumeInBounds {
		s.excuse()
	} else {
		s.trap(string(why))
	}
}

// excuse takes the executions that get here out of the claim.
func (s *source) excuse() {
	s.stop(func(path, _ term.T, _ []term.T) { s.p.run.excused = s.p.t.Or(s.p.run.excused, path) })
}
