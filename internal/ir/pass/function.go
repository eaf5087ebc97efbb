package pass

import (
	"iter"
	"slices"

	"cupel/internal/ir"
)

// function is a Func in the middle of being prepared. A pass deletes an instruction by making it
// Invalid, and replaces a register by noting what stands for it; removeDead clears up both.
type function struct {
	*ir.Func
	target    ir.Target
	registers []register
	spareArgs []ir.Value
	buffer    []ir.Instr // the next contents of the block being rewritten
}

type register struct {
	replacement ir.Value  // itself, unless it has been replaced
	copied      bool      // loaded on behalf of a Copy, not read by the source program
	def         *ir.Instr // as of the last fold or removeDead; nil for parameters and calls' results
}

func newFunction(source *ir.Func) *function {
	f := &function{Func: source, target: source.Symbol.Module.Target}
	f.registers = make([]register, len(f.Regs), 2*len(f.Regs))
	for r := range f.registers {
		f.registers[r].replacement = ir.Value(r)
	}
	for _, b := range f.Blocks {
		// A front end may have cut these from one array, and the passes append to them.
		b.Instrs, b.Preds = slices.Clip(b.Instrs), slices.Clip(b.Preds)
		for i := range b.Phis() {
			b.Instrs[i].Args = slices.Clip(b.Instrs[i].Args)
		}
	}
	f.sortBlocks()
	return f
}

// instrs yields every instruction, in order.
func (f *function) instrs() iter.Seq2[*ir.Block, *ir.Instr] {
	return func(yield func(*ir.Block, *ir.Instr) bool) {
		for _, b := range f.Blocks {
			for i := range b.Instrs {
				if !yield(b, &b.Instrs[i]) {
					return
				}
			}
		}
	}
}

func (f *function) newRegister(t ir.Type) ir.Value {
	r := ir.Value(len(f.Regs))
	f.Regs = append(f.Regs, t)
	f.registers = append(f.registers, register{replacement: r})
	return r
}

func (f *function) newConst(c ir.Const) ir.Value {
	f.Consts = append(f.Consts, c)
	return ^ir.Value(len(f.Consts) - 1)
}

// newArgs returns room for n operands.
func (f *function) newArgs(n int) []ir.Value {
	if n > len(f.spareArgs) {
		f.spareArgs = make([]ir.Value, max(n, min(len(f.Regs), 1024)))
	}
	args := f.spareArgs[:n:n]
	f.spareArgs = f.spareArgs[n:]
	return args
}

func (f *function) args(values ...ir.Value) []ir.Value {
	return append(f.newArgs(len(values))[:0], values...)
}

// emit adds an instruction to the buffer, and returns its result in a new register.
func (f *function) emit(in ir.Instr, args ...ir.Value) ir.Value {
	in.Args = f.args(args...)
	if in.Type.Kind != ir.Void {
		in.Dest = f.newRegister(in.Type)
	}
	f.buffer = append(f.buffer, in)
	return in.Dest
}

// flush makes the buffer b's contents.
func (f *function) flush(b *ir.Block) {
	b.Instrs, f.buffer = append(b.Instrs[:0], f.buffer...), f.buffer[:0]
}

// replace deletes in, and has v stand for its result.
func (f *function) replace(in *ir.Instr, v ir.Value) {
	f.registers[in.Dest].replacement = f.resolve(v)
	remove(in)
}

func remove(in *ir.Instr) { *in = ir.Instr{} }

// resolve returns what stands for v.
func (f *function) resolve(v ir.Value) ir.Value {
	last := v
	for !last.IsConst() && f.registers[last].replacement != last {
		last = f.registers[last].replacement
	}
	for v != last {
		v, f.registers[v].replacement = f.registers[v].replacement, last
	}
	return last
}

func (f *function) resolveArgs(in *ir.Instr) {
	for i, arg := range in.Args {
		if !arg.IsConst() && f.registers[arg].replacement != arg {
			in.Args[i] = f.resolve(arg)
		}
	}
}

// noDef stands for the definition of a constant, a parameter or a call's result. It is only read.
var noDef ir.Instr

// def returns the instruction that computes v, or an Invalid one.
func (f *function) def(v ir.Value) *ir.Instr {
	if v.IsConst() || f.registers[v].def == nil {
		return &noDef
	}
	return f.registers[v].def
}

func (f *function) noteDef(in *ir.Instr) {
	if in.Type.Kind != ir.Void {
		f.registers[in.Dest].def = in
	}
}

// number returns v's bits if it is a plain constant of at most 64, and else 0.
func (f *function) number(v ir.Value) (bits uint64, ok bool) {
	if !v.IsConst() {
		return 0, false
	}
	if c := &f.Consts[^v]; !c.Undef && c.Symbol == nil && c.Type.Bits <= 64 {
		return c.Bits, true
	}
	return 0, false
}

func (f *function) is(v ir.Value, want uint64) bool {
	bits, ok := f.number(v)
	return ok && bits == want
}

func (f *function) same(a, b ir.Value) bool {
	return a == b || a.IsConst() && b.IsConst() && f.Consts[^a] == f.Consts[^b]
}

func mask(t ir.Type) uint64 { return 1<<t.Bits - 1 }

func signed(bits uint64, t ir.Type) int64 { return int64(bits<<(64-t.Bits)) >> (64 - t.Bits) }

// groups sorts items by their keys, which are below n, keeping the order of those that share one.
func groups[T any](items []T, n int, key func(*T) int32) [][]T {
	counts := make([]int32, n)
	for i := range items {
		counts[key(&items[i])]++
	}
	sorted, spare := make([][]T, n), make([]T, len(items))
	for k, count := range counts {
		sorted[k], spare = spare[:0:count], spare[count:]
	}
	for i := range items {
		k := key(&items[i])
		sorted[k] = append(sorted[k], items[i])
	}
	return sorted
}
