// Package lift holds what the WebAssembly and Thumb front ends share: mutable variables, the
// arithmetic whose circuits are large, and the cutting of loops.
//
// Both languages are flat machines with no undefined behaviour, so every value here is a defined
// integer, floats included, and no operation can fault. Both front ends spell a product, a
// quotient or a float operation through this package, which makes equal computations equal terms.
//
// Only variables may carry a value from one block to a loop's head, or Cut would lose it.
package lift

import (
	"cupel/internal/ir"
	"cupel/internal/ir/pass"
)

// The types of values.
var (
	I8  = ir.Int(8)
	I32 = ir.Int(32)
	I64 = ir.Int(64)
)

// Target is the target of every lifted function.
var Target = ir.Target{PointerBits: 32}

// Builder writes one function, which has no parameters and never returns.
type Builder struct {
	*ir.Builder
	// Observe sees the values that two versions of a function are likely to have in common, and
	// returns what to use in their place.
	Observe func(ir.Value, Role) ir.Value

	start     *ir.Block
	variables []Variable
}

// Role says why a value is observed.
type Role uint8

// The roles.
const (
	Operand     Role = iota // a word that goes into a large circuit
	Step                    // a word on the way to something else
	FloatResult             // a float whose bits, if it is a NaN, WebAssembly leaves open
)

// Variable is a mutable scalar, which starts as zero.
type Variable struct {
	Type ir.Type
	slot ir.Value
}

type named string

func (n named) Locate(ir.Pos) []ir.Location { return []ir.Location{{Function: string(n)}} }
func (named) InScope(ir.Var, ir.Pos) bool   { return true }
func (named) Variable(ir.Var) ir.Variable   { return ir.Variable{} }

// NewBuilder starts a function.
func NewBuilder(name string) *Builder {
	symbol := &ir.Symbol{Name: name, Module: &ir.Module{Target: Target}, Linkage: ir.Local, IsFunction: true}
	b := &Builder{Builder: ir.NewBuilder(symbol, named(name)), Observe: func(v ir.Value, _ Role) ir.Value { return v }}
	b.start = b.NewBlock()
	b.Block = b.start
	return b
}

// Finish returns the function, ready for the engine.
func (b *Builder) Finish() *ir.Func {
	b.Block = b.Func.Blocks[0]
	b.Jump(b.start)
	for _, b.Block = range b.Func.Blocks {
		if !isClosed(b.Block) {
			b.Unmodelled("the end of the code")
		}
	}
	pass.Prepare(b.Builder.Finish())
	return b.Func
}

func isClosed(block *ir.Block) bool {
	return len(block.Instrs) > 0 && block.Terminator().Op.IsTerminator()
}

// Variable adds a variable.
func (b *Builder) Variable(t ir.Type) Variable {
	defer func(current *ir.Block) { b.Block = current }(b.Block)
	b.Block = b.Func.Blocks[0]
	v := Variable{t, b.Emit(ir.Instr{Op: ir.Alloca, Type: Target.Pointer(), Imm: 1}, b.Size(t.Bytes()))}
	b.Set(v, b.Uint(t, 0))
	b.variables = append(b.variables, v)
	return v
}

// Get reads a variable.
func (b *Builder) Get(v Variable) ir.Value {
	return b.Emit(ir.Instr{Op: ir.Load, Type: v.Type, Imm: 1}, v.slot)
}

// Set assigns a variable.
func (b *Builder) Set(v Variable, x ir.Value) { b.Emit(ir.Instr{Op: ir.Store, Imm: 1}, v.slot, x) }

// Jump ends the block. Like the other ways to end one, it goes on in a block that nothing reaches.
func (b *Builder) Jump(to *ir.Block) {
	b.Effect(ir.Jump)
	b.Link(to)
	b.Abandon()
}

// Abandon leaves a block that has ended, or whose last call never returns.
func (b *Builder) Abandon() { b.Block = b.NewBlock() }

// GiveUp ends the block with something that has no semantics.
func (b *Builder) GiveUp(what string) {
	b.Unmodelled(what)
	b.Abandon()
}

// Switch jumps to the target with the index of the case that x equals, or else goes on.
func (b *Builder) Switch(x ir.Value, cases []ir.Value, targets []*ir.Block) {
	otherwise := b.NewBlock()
	b.Effect(ir.Switch, append([]ir.Value{x}, cases...)...)
	b.Link(otherwise)
	b.Link(targets...)
	b.Block = otherwise
}

// Word returns a 32-bit constant.
func (b *Builder) Word(n uint32) ir.Value { return b.Uint(I32, uint64(n)) }

// Like returns a constant of x's type.
func (b *Builder) Like(x ir.Value, n uint64) ir.Value { return b.Uint(b.TypeOf(x), n) }

// Width returns how many bits x has.
func (b *Builder) Width(x ir.Value) uint32 { return b.TypeOf(x).Bits }

// IsZero tests an integer.
func (b *Builder) IsZero(x ir.Value) ir.Value { return b.Test(ir.Eq, x, b.Like(x, 0)) }

// Extend truncates x, or widens it as a signed or unsigned number.
func (b *Builder) Extend(x ir.Value, bits uint32, signed bool) ir.Value {
	if signed {
		return b.Resize(x, bits, ir.SignExtend)
	}
	return b.Resize(x, bits, ir.ZeroExtend)
}

// Halves splits a 64-bit value.
func (b *Builder) Halves(x ir.Value) (high, low ir.Value) {
	return b.Extract(x, 32, 32), b.Extract(x, 0, 32)
}
