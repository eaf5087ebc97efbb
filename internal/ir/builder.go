package ir

import (
	"math/big"
	"slices"

	"cupel/internal/check"
)

// Builder writes a function for a front end. It shares equal constants and keeps Preds in step
// with Succs. It folds only changes of width and type; the passes and the engine do the rest.
type Builder struct {
	Func   *Func
	Target Target
	Block  *Block // where instructions go
	Pos    Pos    // the position that they get

	consts   map[constKey]Value
	operands []Value // shared storage for Args
	slots    []Instr
}

type constKey struct {
	Const
	wide string
}

// NewBuilder starts the definition of a symbol, in its entry block.
func NewBuilder(s *Symbol, debug Debug) *Builder {
	b := &Builder{Func: &Func{Symbol: s, Debug: debug}, Target: s.Module.Target, consts: map[constKey]Value{}}
	b.Block = b.NewBlock()
	return b
}

// Finish returns the function, every block of which must have been terminated.
func (b *Builder) Finish() *Func {
	entry := b.Func.Blocks[0]
	entry.Instrs = slices.Insert(entry.Instrs, 0, b.slots...)
	return b.Func
}

// NewBlock adds an empty block.
func (b *Builder) NewBlock() *Block {
	block := &Block{Index: len(b.Func.Blocks)}
	b.Func.Blocks = append(b.Func.Blocks, block)
	return block
}

// NewRegister adds a register for the caller to define.
func (b *Builder) NewRegister(t Type) Value {
	b.Func.Regs = append(b.Func.Regs, t)
	return Value(len(b.Func.Regs) - 1)
}

// Param adds a parameter. Parameters come before all other registers.
func (b *Builder) Param(t Type) Value {
	b.Func.Params++
	return b.NewRegister(t)
}

// TypeOf returns the type of an operand.
func (b *Builder) TypeOf(v Value) Type { return b.Func.TypeOf(v) }

// Const returns the operand that stands for c.
func (b *Builder) Const(c Const) Value {
	key := constKey{Const: c}
	if c.Wide != nil {
		key.Wide, key.wide = nil, string(c.Wide.Bytes())
	}
	v, seen := b.consts[key]
	if !seen {
		v = ^Value(len(b.Func.Consts))
		b.Func.Consts = append(b.Func.Consts, c)
		b.consts[key] = v
	}
	return v
}

// Uint returns the constant whose bits are the low ones of n.
func (b *Builder) Uint(t Type, n uint64) Value {
	if t.Bits > 64 {
		return b.Const(Const{Type: t, Wide: new(big.Int).SetUint64(n)})
	}
	return b.Const(Const{Type: t, Bits: n & (1<<t.Bits - 1)})
}

// Big returns the constant whose bits are the low ones of n in two's complement.
func (b *Builder) Big(t Type, n *big.Int) Value {
	n = new(big.Int).Mod(n, powerOfTwo(t.Bits))
	if t.Bits > 64 {
		return b.Const(Const{Type: t, Wide: n})
	}
	return b.Uint(t, n.Uint64())
}

func powerOfTwo(exponent uint32) *big.Int { return new(big.Int).SetBit(new(big.Int), int(exponent), 1) }

// Size returns a pointer-sized constant.
func (b *Builder) Size(n uint64) Value { return b.Uint(b.Target.Size(), n) }

// Ones returns the constant with every bit set.
func (b *Builder) Ones(t Type) Value { return b.Big(t, big.NewInt(-1)) }

// Least returns the least signed integer, which has only its top bit set.
func (b *Builder) Least(t Type) Value { return b.Big(t, powerOfTwo(t.Bits-1)) }

// Greatest returns the greatest signed integer.
func (b *Builder) Greatest(t Type) Value { return b.Big(t, new(big.Int).Not(powerOfTwo(t.Bits-1))) }

// Poison returns the constant that has no defined bit.
func (b *Builder) Poison(t Type) Value { return b.Const(Const{Type: t, Undef: true}) }

// Arbitrary returns a defined value about which nothing is known.
func (b *Builder) Arbitrary(t Type) Value { return b.Op(Freeze, t, b.Poison(t)) }

// Known returns v's bits if it is a plain number of at most 64 bits.
func (b *Builder) Known(v Value) (uint64, bool) {
	if !v.IsConst() {
		return 0, false
	}
	c := &b.Func.Consts[^v]
	return c.Bits, !c.Undef && c.Symbol == nil && c.Wide == nil
}

// Emit appends in, with the given operands, and returns its result if it has one.
func (b *Builder) Emit(in Instr, args ...Value) Value {
	in = b.complete(in, args)
	b.Block.Instrs = append(b.Block.Instrs, in)
	return in.Dest
}

func (b *Builder) complete(in Instr, args []Value) Instr {
	if len(args) > cap(b.operands)-len(b.operands) {
		b.operands = make([]Value, 0, max(len(args), 2*cap(b.operands), 32))
	}
	b.operands = append(b.operands, args...)
	in.Args, in.Pos = slices.Clip(b.operands[len(b.operands)-len(args):]), b.Pos
	if in.Type.Kind != Void {
		in.Dest = b.NewRegister(in.Type)
	}
	return in
}

// Op emits an operation that has no flags.
func (b *Builder) Op(op Op, t Type, args ...Value) Value {
	return b.Emit(Instr{Op: op, Type: t}, args...)
}

// Binary emits an operation whose result has the type of its operands.
func (b *Builder) Binary(op Op, x, y Value) Value { return b.Op(op, b.TypeOf(x), x, y) }

// Test emits a predicate on integers or pointers.
func (b *Builder) Test(op Op, x, y Value) Value { return b.Op(op, Bool, x, y) }

// IsNegative tests the top bit of an integer.
func (b *Builder) IsNegative(x Value) Value { return b.Test(SLess, x, b.Uint(b.TypeOf(x), 0)) }

// Compare tests whether the relation between two floats is one of those given.
func (b *Builder) Compare(r Relation, x, y Value) Value {
	return b.Emit(Instr{Op: FCompare, Type: Bool, Imm: uint64(r)}, x, y)
}

// Not inverts every bit.
func (b *Builder) Not(x Value) Value { return b.Binary(Xor, x, b.Ones(b.TypeOf(x))) }

// Select gives x if the condition holds, and else y.
func (b *Builder) Select(condition, x, y Value) Value {
	return b.Op(Select, b.TypeOf(x), condition, x, y)
}

// Extract gives the bits of an integer from low up.
func (b *Builder) Extract(x Value, low uint64, bits uint32) Value {
	if b.TypeOf(x).Bits == bits {
		return x
	}
	if n, ok := b.Known(x); ok {
		return b.Uint(Int(bits), n>>low)
	}
	return b.Emit(Instr{Op: Extract, Type: Int(bits), Imm: low}, x)
}

// Concat joins integers, the most significant first.
func (b *Builder) Concat(parts ...Value) Value {
	if len(parts) == 1 {
		return parts[0]
	}
	high, low := b.Concat(parts[:len(parts)/2]...), b.Concat(parts[len(parts)/2:]...)
	return b.Op(Concat, Int(b.TypeOf(high).Bits+b.TypeOf(low).Bits), high, low)
}

// Resize truncates an integer, or widens it with extend, which is ZeroExtend or SignExtend.
func (b *Builder) Resize(x Value, bits uint32, extend Op) Value {
	from := b.TypeOf(x).Bits
	if bits <= from {
		return b.Extract(x, 0, bits)
	}
	n, ok := b.Known(x)
	switch {
	case !ok:
		return b.Op(extend, Int(bits), x)
	case extend == SignExtend && n>>(from-1) != 0:
		return b.Big(Int(bits), big.NewInt(int64(n|^uint64(0)<<from)))
	default:
		return b.Uint(Int(bits), n)
	}
}

// Move gives the same bits as another type.
func (b *Builder) Move(x Value, t Type) Value {
	switch {
	case b.TypeOf(x) == t:
		return x
	case x.IsConst() && b.TypeOf(x).Bits == t.Bits:
		c := b.Func.Consts[^x]
		c.Type = t
		return b.Const(c)
	default:
		return b.Op(Move, t, x)
	}
}

// AsInteger gives the bits of a float or pointer.
func (b *Builder) AsInteger(x Value) Value { return b.Move(x, Int(b.TypeOf(x).Bits)) }

// Offset moves a pointer, and promises nothing about where to.
func (b *Builder) Offset(pointer Value, bytes uint64) Value {
	if bytes == 0 {
		return pointer
	}
	return b.Binary(PtrAdd, pointer, b.Size(bytes))
}

// Slot adds a stack block that is made on entry, and is dead until a LifetimeStart.
func (b *Builder) Slot(size, align uint64) Value {
	in := b.complete(Instr{Op: Alloca, Type: b.Target.Pointer(), Flags: StartsDead, Imm: align}, []Value{b.Size(size)})
	b.slots = append(b.slots, in)
	return in.Dest
}

// Effect emits an operation that has no result and no immediate.
func (b *Builder) Effect(op Op, args ...Value) { b.Emit(Instr{Op: op}, args...) }

// Copy copies between ranges whose addresses are aligned as given.
func (b *Builder) Copy(to, from, size Value, toAlign, fromAlign uint64, flags Flags) {
	const most = 1 << 31
	b.Emit(Instr{Op: Copy, Flags: flags, Imm: min(toAlign, most) | min(fromAlign, most)<<32}, to, from, size)
}

// Check emits an obligation. The text and its arguments are as for Extra.Text.
func (b *Builder) Check(kind check.Kind, holds Value, text string, args ...Value) {
	b.Emit(Instr{Op: Check, Kind: kind, Extra: &Extra{Text: text}}, append([]Value{holds}, args...)...)
}

// Call calls a function, and returns its results.
func (b *Builder) Call(callee Value, results []Type, args ...Value) []Value {
	extra := b.Results(results)
	b.Emit(Instr{Op: Call, Extra: extra}, append([]Value{callee}, args...)...)
	return extra.Results
}

// Results makes the registers that a Call or Invoke defines.
func (b *Builder) Results(types []Type) *Extra {
	extra := &Extra{Results: make([]Value, len(types))}
	for i, t := range types {
		extra.Results[i] = b.NewRegister(t)
	}
	return extra
}

// Link gives the block, whose terminator has been emitted, its next successors.
func (b *Builder) Link(succs ...*Block) {
	b.Block.Succs = append(b.Block.Succs, succs...)
	for _, succ := range succs {
		succ.Preds = append(succ.Preds, b.Block)
	}
}

// Fail ends the block with a fault. The text and its arguments are as for Extra.Text.
func (b *Builder) Fail(kind check.Kind, text string, args ...Value) {
	b.Emit(Instr{Op: Fail, Kind: kind, Extra: &Extra{Text: text}}, args...)
}

// Unmodelled ends the block with something that has no semantics.
func (b *Builder) Unmodelled(what string) { b.Emit(Instr{Op: Unmodelled, Extra: &Extra{Text: what}}) }

// When emits what then builds, to run only if the condition holds. It continues in a new block,
// whose predecessors are the path that skipped and then the path that ran.
func (b *Builder) When(condition Value, then func()) {
	taken, join := b.NewBlock(), b.NewBlock()
	b.Effect(Branch, condition)
	b.Link(taken, join)
	b.Block = taken
	then()
	b.Effect(Jump)
	b.Link(join)
	b.Block = join
}
