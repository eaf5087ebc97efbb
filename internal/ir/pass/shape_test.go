package pass

import (
	"fmt"
	"testing"

	"cupel/internal/ir"
)

// A shape is a control-flow graph of a kind that can make a pass quadratic: it gives the two
// successors of block i of n. Block n returns.
var shapes = []struct {
	name  string
	succs func(i, n int) [2]int
}{
	{"branches", func(i, n int) [2]int { return [2]int{i + 1, min(i+2, n)} }},
	{"early exits", func(i, n int) [2]int { return [2]int{i + 1, n} }},
	{"nested ifs", func(i, n int) [2]int { return [2]int{i + 1, max(i+1, n-i)} }},
	{"nested loops", func(i, n int) [2]int { return [2]int{i + 1, min(i+1, n-i)} }},
	{"irreducible", func(i, n int) [2]int { return [2]int{i + 1, i * 7919 % n} }},
}

// shaped returns a function in which each block has a variable of its own and updates a shared one.
func shaped(n int, succs func(i, n int) [2]int) *ir.Func {
	b, i32 := newBuilder(ir.Target{PointerBits: 64}, true), ir.Int(32)
	b.Func.Results = []ir.Type{i32}
	load := func(pointer ir.Value) ir.Value { return b.Emit(ir.Instr{Op: ir.Load, Type: i32, Imm: 4}, pointer) }
	store := func(pointer, v ir.Value) { b.Emit(ir.Instr{Op: ir.Store, Imm: 4}, pointer, v) }
	param, total := b.Param(i32), b.Slot(4, 4)
	b.Effect(ir.LifetimeStart, total)
	store(total, param)
	blocks := make([]*ir.Block, n+1)
	for i := range blocks {
		blocks[i] = b.NewBlock()
	}
	b.Effect(ir.Jump)
	b.Link(blocks[0])
	for i, block := range blocks[:n] {
		b.Block = block
		own := b.Slot(4, 4)
		b.Effect(ir.LifetimeStart, own)
		store(own, load(total))
		store(total, b.Binary(ir.Add, load(own), param))
		b.Effect(ir.LifetimeEnd, own)
		b.Effect(ir.Branch, b.Test(ir.ULess, load(total), b.Uint(i32, uint64(i))))
		b.Link(blocks[succs(i, n)[0]], blocks[succs(i, n)[1]])
	}
	b.Block = blocks[n]
	b.Effect(ir.Return, load(total))
	return b.Finish()
}

func TestLargeGraphsArePromoted(t *testing.T) {
	for _, shape := range shapes {
		f := shaped(1000, shape.succs)
		prepareChecked(t, f)
		if left := count(f, ir.Alloca); left != 0 {
			t.Errorf("%s: %d stack blocks are left", shape.name, left)
		}
	}
}

func BenchmarkPrepare(b *testing.B) {
	for _, shape := range shapes {
		for _, blocks := range []int{10, 1000, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, blocks), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					b.StopTimer()
					f := shaped(blocks, shape.succs)
					b.StartTimer()
					Prepare(f)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*blocks), "ns/block")
			})
		}
	}
}
