package wasm

import (
	"fmt"
	"math"
	"slices"

	"cupel/internal/front/lift"
	"cupel/internal/ir"
)

// Environment emits what a function does to its surroundings. Addresses and lengths are 32-bit
// words, and have been checked against Pages.
type Environment interface {
	Pages() ir.Value
	Grow(pages ir.Value) ir.Value
	Load(address ir.Value, bytes uint32) ir.Value
	Store(address, value ir.Value)
	Copy(to, from, length ir.Value)
	Fill(to, value, length ir.Value)
	Init(segment int, to, from, length ir.Value)
	IsDropped(segment int) ir.Value
	Drop(segment int)

	Global(index int) ir.Value
	SetGlobal(index int, value ir.Value)
	Call(callee *Function, args []ir.Value) []ir.Value
	// CallIndirect makes its own checks, as only it knows what the table holds.
	CallIndirect(table, signature int, index ir.Value, args []ir.Value) []ir.Value

	// Divide is the Builder's, or something that equals it where the divisor is not zero.
	Divide(x, y ir.Value, signed bool) (quotient, remainder ir.Value)
	// Reveal is told of each float whose bits are about to be seen as such.
	Reveal(float ir.Value)
	// Trap does not return.
	Trap(Trap)
}

// Trap is a reason to trap, in the specification's words.
type Trap string

// The traps.
const (
	Unreachable       Trap = "unreachable"
	OutOfBounds       Trap = "out of bounds memory access"
	DivideByZero      Trap = "integer divide by zero"
	Overflow          Trap = "integer overflow"
	InvalidConversion Trap = "invalid conversion to integer"
	BadElement        Trap = "undefined element or indirect call type mismatch"
)

// place is a position on the operand stack, which is a variable for each width that it holds.
type place struct {
	height int
	bits   uint32
}

type lowering struct {
	*lift.Builder
	module *Module
	env    Environment
	locals map[int]lift.Variable
	stack  map[place]lift.Variable
	starts map[*label]*ir.Block // of each loop, and of each else that is yet to come
	ends   map[*label]*ir.Block
}

// Lower emits a call of f, which has a body, in line. It returns the results.
func Lower(b *lift.Builder, m *Module, f *Function, args []ir.Value, env Environment) []ir.Value {
	l := &lowering{b, m, env, map[int]lift.Variable{}, map[place]lift.Variable{}, map[*label]*ir.Block{}, map[*label]*ir.Block{}}
	if f.Unknown != "" {
		b.GiveUp(f.Unknown)
		return l.get(0, f.Results)
	}
	for _, i := range f.usedLocals() {
		if l.locals[i] = b.Variable(ir.Int(f.Locals[i].Bits())); i < len(args) {
			b.Set(l.locals[i], args[i])
		} else {
			b.Set(l.locals[i], b.Uint(l.locals[i].Type, 0))
		}
	}
	for i := range f.code {
		if in := &f.code[i]; in.labels != nil {
			l.control(in, in.labels[0])
		} else {
			l.set(in.height, l.compute(in, l.get(in.height, in.Params))...)
		}
	}
	return l.get(0, f.Results)
}

// usedLocals lists those that the code names. A few bytes can declare thousands of others.
func (f *Function) usedLocals() (used []int) {
	for i := range f.code {
		if in := &f.code[i]; in.op >= opLocalGet && in.op <= opLocalTee {
			used = append(used, int(in.imm))
		}
	}
	slices.Sort(used)
	return slices.Compact(used)
}

// Size is the number of f's instructions.
func (f *Function) Size() int { return len(f.code) }

// Constants returns the operands of f's i32.const instructions that a comparison takes at once.
func (f *Function) Constants() (bounds []uint32) {
	const lastComparison = opFirstNumeric + 10
	for i := 1; i < len(f.code); i++ {
		if op := f.code[i].op; f.code[i-1].op == opI32Const && op > opFirstNumeric && op <= lastComparison {
			bounds = append(bounds, uint32(f.code[i-1].imm))
		}
	}
	return bounds
}

func (l *lowering) variable(at place) lift.Variable {
	if _, ok := l.stack[at]; !ok {
		l.stack[at] = l.Variable(ir.Int(at.bits))
	}
	return l.stack[at]
}

func (l *lowering) get(height int, types []Type) []ir.Value {
	values := make([]ir.Value, len(types))
	for i, t := range types {
		values[i] = l.Get(l.variable(place{height + i, t.Bits()}))
	}
	return values
}

func (l *lowering) set(height int, values ...ir.Value) {
	for i, x := range values {
		l.Set(l.variable(place{height + i, l.Width(x)}), x)
	}
}

func (l *lowering) enter(block *ir.Block) {
	l.Jump(block)
	l.Block = block
}

// control relies on a block's parameters and results lying where the enclosing code has them.
func (l *lowering) control(in *instruction, to *label) {
	selector := func() ir.Value { return l.get(in.height+len(in.Params)-1, []Type{I32})[0] }
	switch in.op {
	case opBlock:
		l.ends[to] = l.NewBlock()
	case opLoop:
		l.starts[to] = l.NewBlock()
		l.enter(l.starts[to])
	case opIf:
		l.starts[to], l.ends[to] = l.NewBlock(), l.NewBlock()
		l.When(l.IsZero(selector()), func() { l.Jump(l.starts[to]) })
	case opElse:
		l.Jump(l.ends[to])
		l.Block = l.starts[to]
	case opEnd:
		if to.op == opIf {
			l.enter(l.starts[to])
		}
		if to.op != opLoop {
			l.enter(l.ends[to])
		}
	case opBr, opReturn:
		l.branch(in, to)
	case opBrIf:
		l.When(l.Not(l.IsZero(selector())), func() { l.branch(in, to) })
	case opBrTable:
		l.branchByTable(in, selector())
	}
}

func (l *lowering) branch(in *instruction, to *label) {
	l.set(to.height, l.get(in.height, to.carried())...)
	if to.op == opLoop {
		l.Jump(l.starts[to])
	} else {
		l.Jump(l.ends[to])
	}
}

func (l *lowering) branchByTable(in *instruction, index ir.Value) {
	var cases []ir.Value
	var targets []*ir.Block
	arms, last := map[*label]*ir.Block{}, len(in.labels)-1
	for i, to := range in.labels[:last] {
		if current := l.Block; arms[to] == nil {
			arms[to] = l.NewBlock()
			l.Block = arms[to]
			l.branch(in, to)
			l.Block = current
		}
		cases, targets = append(cases, l.Word(uint32(i))), append(targets, arms[to])
	}
	l.Switch(index, cases, targets)
	l.branch(in, in.labels[last])
}

func (l *lowering) trapIf(condition ir.Value, why Trap) {
	l.When(condition, func() { l.env.Trap(why) })
}

// compute emits an instruction that does not branch, and returns its results.
func (l *lowering) compute(in *instruction, args []ir.Value) []ir.Value {
	one, index := func(x ir.Value) []ir.Value { return []ir.Value{x} }, int(in.imm)
	switch op := in.op; op {
	case opUnreachable:
		l.env.Trap(Unreachable)
	case opNop, opDrop:
	case opCall:
		return l.env.Call(l.module.Functions[index], args)
	case opCallIndirect:
		return l.env.CallIndirect(in.table, index, args[len(args)-1], args[:len(args)-1])
	case opSelect, opTypedSelect:
		return one(l.Select(l.IsZero(args[2]), args[1], args[0]))
	case opLocalGet:
		return one(l.Get(l.locals[index]))
	case opLocalSet, opLocalTee:
		l.Set(l.locals[index], args[0])
		return args[:len(in.Results)]
	case opGlobalGet:
		return one(l.env.Global(index))
	case opGlobalSet:
		l.env.SetGlobal(index, args[0])
	case opMemorySize:
		return one(l.env.Pages())
	case opMemoryGrow:
		return one(l.env.Grow(args[0]))
	case opI32Const, opI64Const, opF32Const, opF64Const:
		return one(l.Uint(ir.Int(in.Results[0].Bits()), in.imm))
	case opMemoryInit, opDataDrop, opMemoryCopy, opMemoryFill:
		l.bulk(op, index, args)
	default:
		switch {
		case op >= opFirstLoad && op < opMemorySize:
			return l.access(accesses[op-opFirstLoad], in.imm, args)
		case op < opMemoryInit && numerics[op].name != "":
			return one(l.numeric(&numerics[op], args[0], args[len(args)-1]))
		}
		l.GiveUp(fmt.Sprintf("the table instruction at offset %#x of the module", in.at))
	}
	return nil
}

func (l *lowering) wide(x ir.Value) ir.Value { return l.Extend(x, 64, false) }

// requireWithin takes a size of 64 bits. It adds as a 32-bit processor does, so that the machine
// code's own checks are likely to be the same terms.
func (l *lowering) requireWithin(start, length, size ir.Value) {
	end := l.Binary(ir.Add, start, length)
	fillsAll := l.Binary(ir.And, l.IsZero(end), l.Extract(size, 32, 1))
	l.trapIf(l.Binary(ir.And, l.Test(ir.UAddOverflow, start, length), l.Not(fillsAll)), OutOfBounds)
	l.trapIf(l.Test(ir.ULess, size, l.wide(end)), OutOfBounds)
}

func (l *lowering) memorySize() ir.Value {
	return l.Binary(ir.Shl, l.wide(l.env.Pages()), l.Uint(lift.I64, PageBits))
}

func (l *lowering) access(a access, offset uint64, args []ir.Value) []ir.Value {
	base := l.Shared(args[0], lift.Step)
	address := l.Binary(ir.Add, base, l.Word(uint32(offset)))
	if reach := offset + uint64(a.bytes); reach <= math.MaxUint32 {
		l.requireWithin(base, l.Word(uint32(reach)), l.memorySize())
	} else {
		l.trapIf(l.Test(ir.ULess, address, base), OutOfBounds)
		l.requireWithin(address, l.Word(a.bytes), l.memorySize())
	}
	if len(args) == 1 {
		return []ir.Value{l.Extend(l.env.Load(address, a.bytes), a.of.Bits(), a.signed)}
	}
	value := args[1]
	if a.of.IsFloat() {
		value = l.reveal(value)
	}
	l.env.Store(address, l.Extract(value, 0, 8*a.bytes))
	return nil
}

func (l *lowering) reveal(float ir.Value) ir.Value {
	l.env.Reveal(float)
	return float
}

func (l *lowering) bulk(op opcode, segment int, args []ir.Value) {
	if op == opDataDrop {
		l.env.Drop(segment)
		return
	}
	to, from, length := args[0], args[1], args[2]
	l.requireWithin(to, length, l.memorySize())
	switch op {
	case opMemoryFill:
		l.env.Fill(to, l.Extract(from, 0, 8), length)
	case opMemoryCopy:
		l.requireWithin(from, length, l.memorySize())
		l.env.Copy(to, from, length)
	default:
		size := l.Uint(lift.I64, 0)
		if data := l.module.Data[segment]; !data.Active {
			size = l.Select(l.env.IsDropped(segment), size, l.Like(size, uint64(len(data.Contents))))
		}
		l.requireWithin(from, length, size)
		l.env.Init(segment, to, from, length)
	}
}
