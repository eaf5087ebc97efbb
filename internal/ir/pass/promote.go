package pass

import (
	"bytes"
	"math/big"
	"slices"

	"cupel/internal/ir"
)

// promoter moves locals from memory to registers, a variable for each slice.
type promoter struct {
	*locals
	variables  variables
	unassigned map[ir.Value]bool // loads that must be checked to read an assigned variable

	block *ir.Block // being rewritten
	pos   ir.Pos    // of the instruction being rewritten
}

func (f *function) promote() bool {
	ls := f.findLocals()
	if ls == nil {
		return false
	}
	changed := ls.checkLifetimes()
	p := promoter{locals: ls, variables: variables{f: f}}
	promoted := 0
	for _, l := range ls.all {
		if l.pinned = l.pinned || !f.divide(l); l.pinned {
			continue
		}
		promoted += len(l.accesses)
		for i := range l.slices {
			l.slices[i].variable = p.variables.declare(l.slices[i].typ)
		}
	}
	if promoted == 0 {
		if changed {
			f.removeDead()
		}
		return false
	}
	p.variables.events = make([]event, 0, promoted)
	p.findUnassigned()
	for _, p.block = range f.Blocks {
		for i := range p.block.Instrs {
			if in := &p.block.Instrs[i]; in.Op != ir.Invalid && !p.rewrite(in) {
				f.buffer = append(f.buffer, *in)
			}
		}
		f.flush(p.block)
	}
	p.variables.build()
	return true
}

// promoted returns the address that v is, with no local unless that is being promoted.
func (p *promoter) promoted(v ir.Value) address {
	if at := p.addressOf(v); at.local != nil && !at.local.pinned {
		return at
	}
	return address{}
}

// rewrite emits what takes the place of in, or returns false if it stays.
func (p *promoter) rewrite(in *ir.Instr) bool {
	if len(in.Args) == 0 {
		return false
	}
	p.pos = in.Pos
	at := p.promoted(in.Args[0])
	switch {
	case in.Op == ir.Alloca:
		at = p.promoted(in.Dest)
	case in.Op == ir.Copy && (at.local != nil || p.promoted(in.Args[1]).local != nil):
		p.copy(in)
		return true
	}
	if at.local == nil {
		return false
	}
	switch in.Op {
	case ir.Alloca, ir.LifetimeStart:
		if in.Flags&ir.StartsDead == 0 {
			p.forget(at.local, in.Op == ir.Alloca && p.block.Index == 0)
		}
	case ir.Load:
		value := p.convert(p.read(at, in.Type.Bytes()), in.Type)
		if p.unassigned[in.Dest] {
			p.emit(ir.Instr{Op: ir.Defined, Var: at.local.alloca.Var, Pos: in.Pos}, value)
		}
		p.replace(in, value)
	case ir.Store:
		value := in.Args[1]
		size := p.TypeOf(value).Bytes()
		for _, s := range at.local.within(at.offset, size) {
			p.write(at.local, s, p.extract(value, s.offset-at.offset, s.size))
		}
	case ir.Fill:
		size, _ := p.number(in.Args[2])
		for _, s := range at.local.within(at.offset, size) {
			p.write(at.local, s, p.newConst(repeated(p.Consts[^in.Args[1]], s.typ)))
		}
	}
	return true
}

// forget makes l uninitialised. Doing that once and for all takes no write, and so no phis.
func (p *promoter) forget(l *local, once bool) {
	for _, s := range l.slices {
		undef := p.emit(ir.Instr{Op: ir.Undef, Type: s.typ, Var: l.alloca.Var, Pos: p.pos})
		if once {
			p.variables.all[s.variable].current = undef
		} else {
			p.variables.write(s.variable, p.block, undef)
		}
	}
}

func (p *promoter) write(l *local, s slice, value ir.Value) {
	if l.alloca.Var != 0 {
		p.emit(ir.Instr{Op: ir.Name, Var: l.alloca.Var, Imm: s.offset, Pos: p.pos}, value)
	}
	p.variables.write(s.variable, p.block, p.convert(value, s.typ))
}

// read returns size bytes of a local, in whichever type is at hand.
func (p *promoter) read(at address, size uint64) (value ir.Value) {
	for i, s := range at.local.within(at.offset, size) {
		from, to := max(s.offset, at.offset), min(s.offset+s.size, at.offset+size)
		part := p.extract(p.variables.read(s.variable, p.block), from-s.offset, to-from)
		if i == 0 {
			value = part
			continue
		}
		high, low := p.integer(part), p.integer(value)
		if p.target.BigEndian {
			high, low = low, high
		}
		value = p.emit(ir.Instr{Op: ir.Concat, Type: ir.Int(uint32(8 * (to - at.offset))), Pos: p.pos}, high, low)
	}
	return value
}

// extract returns the size bytes that value would have in memory at the offset.
func (p *promoter) extract(value ir.Value, offset, size uint64) ir.Value {
	whole := p.TypeOf(value).Bytes()
	if size == whole {
		return value
	}
	if p.target.BigEndian {
		offset = whole - offset - size
	}
	return p.emit(ir.Instr{Op: ir.Extract, Type: ir.Int(uint32(8 * size)), Imm: 8 * offset, Pos: p.pos}, p.integer(value))
}

func (p *promoter) integer(value ir.Value) ir.Value {
	return p.convert(value, ir.Int(p.TypeOf(value).Bits))
}

func (p *promoter) convert(value ir.Value, t ir.Type) ir.Value {
	if p.TypeOf(value) == t {
		return value
	}
	return p.emit(ir.Instr{Op: ir.Move, Type: t, Pos: p.pos}, value)
}

// repeated returns the constant each of whose bytes is fill.
func repeated(fill ir.Const, t ir.Type) ir.Const {
	if t.Bits > 64 {
		fill.Bits, fill.Wide = 0, new(big.Int).SetBytes(bytes.Repeat([]byte{byte(fill.Bits)}, int(t.Bytes())))
	}
	fill.Type, fill.Bits = t, fill.Bits*0x0101010101010101&mask(t)
	return fill
}

// copy moves a slice at a time, all reads first, as the ranges may overlap.
func (p *promoter) copy(in *ir.Instr) {
	to, from := p.promoted(in.Args[0]), p.promoted(in.Args[1])
	size, _ := p.number(in.Args[2])
	shape := to
	if to.local == nil {
		shape = from
	}
	parts := shape.local.within(shape.offset, size)
	var values [maxSlices]ir.Value
	for i, s := range parts {
		offset := s.offset - shape.offset
		if from.local != nil {
			values[i] = p.read(address{local: from.local, offset: from.offset + offset}, s.size)
			continue
		}
		pointer, align := p.inMemory(in, 1, offset)
		values[i] = p.emit(ir.Instr{Op: ir.Load, Type: s.typ, Imm: align, Pos: p.pos}, pointer)
		p.registers[values[i]].copied = true
	}
	for i, s := range parts {
		if to.local != nil {
			p.write(to.local, s, values[i])
			continue
		}
		pointer, align := p.inMemory(in, 0, s.offset-shape.offset)
		p.emit(ir.Instr{Op: ir.Store, Imm: align, Pos: p.pos}, pointer, values[i])
	}
}

// inMemory returns the address at an offset from an operand of a Copy, and its alignment.
func (p *promoter) inMemory(in *ir.Instr, operand int, offset uint64) (ir.Value, uint64) {
	base, align := in.Args[operand], copyAlignment(in, operand)
	if offset == 0 {
		return base, align
	}
	align = min(align, offset&-offset)
	if base.IsConst() {
		c := p.Consts[^base]
		c.Bits = (c.Bits + offset) & mask(c.Type)
		return p.newConst(c), align
	}
	return p.emit(ir.Instr{Op: ir.PtrAdd, Type: p.TypeOf(base), Pos: p.pos}, base, p.newConst(ir.Const{Type: p.target.Size(), Bits: offset})), align
}

// findUnassigned finds the reads of scalar variables that may never have been assigned, which C
// makes undefined whatever becomes of the value.
func (p *promoter) findUnassigned() {
	if !p.Strict {
		return
	}
	scalars := p.where(func(l *local) bool {
		if l.pinned || l.alloca.Var == 0 {
			return false
		}
		only, ok := p.onlyScalar(l)
		return ok && only.offset == 0
	})
	var demanded []bool
	p.unassigned = map[ir.Value]bool{}
	p.mayHold(condition{kindsOf(create, start), kindsOf(write), kindsOf(read)}, scalars, func(l *local, load *access) {
		if demanded == nil {
			demanded = p.demanded()
		}
		if r := load.in.Dest; demanded[r] && !p.registers[r].copied {
			// An aggregate, such as Rust's MaybeUninit, may be read while uninitialised.
			t := p.Debug.Variable(l.alloca.Var).Type
			p.unassigned[r] = t == nil || !slices.Contains([]ir.SourceKind{ir.ArrayType, ir.StructType, ir.UnionType}, t.Kind)
		}
	})
}

// demanded marks the registers that have a use other than those that a compiler makes of
// uninitialised bytes in a correct program: updating a bit-field, and passing an aggregate.
func (f *function) demanded() []bool {
	demanded := make([]bool, len(f.Regs))
	for _, in := range f.instrs() {
		args := in.Args
		switch in.Op {
		case ir.And, ir.Or, ir.Return, ir.Name:
			continue
		case ir.Call, ir.Invoke:
			args = args[:1]
		}
		for _, arg := range args {
			if !arg.IsConst() {
				demanded[arg] = true
			}
		}
	}
	return demanded
}
