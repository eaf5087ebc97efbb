package ir

import (
	"strings"
	"testing"

	"cupel/internal/check"
)

type noDebug struct{}

func (noDebug) Locate(Pos) []Location { return []Location{{}} }
func (noDebug) InScope(Var, Pos) bool { return true }
func (noDebug) Variable(Var) Variable { return Variable{Name: "x"} }

const sampleListing = `func @sample(%0:ptr) i32 strict
b0:
  %1:i32 = load [4] %0
  %2:i32 = invoke @sample, %0 -> b1 b2
b1:
  %3:i32 = add nsw %1, %2
  name "x" %3
  jump -> b3
b2:
  %4:ptr = landing
  check null 1:i1, %4 "at %x"
  jump -> b3
b3:
  %5:i32 = phi %3 from b1, undef:i32 from b2
  return %5
`

func sample() *Func {
	self := &Symbol{Name: "sample", Module: &Module{Target: Target{PointerBits: 64}}}
	b, i32 := NewBuilder(self, noDebug{}), Int(32)
	b.Func.Results, b.Func.Strict = []Type{i32}, true
	returned, unwound, join := b.NewBlock(), b.NewBlock(), b.NewBlock()
	pointer := b.Param(b.Target.Pointer())
	loaded, call := b.Emit(Instr{Op: Load, Type: i32, Imm: 4}, pointer), b.Results([]Type{i32})
	b.Emit(Instr{Op: Invoke, Extra: call}, b.Const(Const{Type: b.Target.Pointer(), Symbol: self}), pointer)
	b.Link(returned, unwound)
	b.Block = returned
	sum := b.Emit(Instr{Op: Add, Type: i32, Flags: NoSignedWrap}, loaded, call.Results[0])
	b.Emit(Instr{Op: Name, Var: 1}, sum)
	b.Effect(Jump)
	b.Link(join)
	b.Block = unwound
	b.Check(check.Null, b.Uint(Bool, 1), "at %x", b.Op(Landing, b.Target.Pointer()))
	b.Effect(Jump)
	b.Link(join)
	b.Block = join
	b.Effect(Return, b.Op(Phi, i32, sum, b.Poison(i32)))
	return b.Finish()
}

func TestListing(t *testing.T) {
	if got := sample().String(); got != sampleListing {
		t.Errorf("got\n%swant\n%s", got, sampleListing)
	}
	for op := range opCount {
		if op.String() == "" {
			t.Errorf("operation %d has no name", op)
		}
	}
	if got := (InBounds | ResultInMemory).String(); got != "inbounds resultinmemory" {
		t.Errorf("the flags are listed as %q", got)
	}
}

func TestVerify(t *testing.T) {
	if err := Verify(sample()); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		want  string
		spoil func(f *Func, b []*Block)
	}{
		{"there is no block", func(f *Func, _ []*Block) { f.Blocks = nil }},
		{"is malformed", func(f *Func, _ []*Block) { f.Consts[1].Bits = 2 }},
		{"has the index", func(_ *Func, b []*Block) { b[0].Index = 2 }},
		{"has no terminator", func(_ *Func, b []*Block) { b[3].Instrs = b[3].Instrs[:1] }},
		{"wrong for its jump", func(_ *Func, b []*Block) { b[1].Succs = nil }},
		{"outside the function", func(_ *Func, b []*Block) { b[1].Succs[0] = &Block{} }},
		{"disagree", func(_ *Func, b []*Block) { b[3].Preds[0] = b[0] }},
		{"defined twice", func(_ *Func, b []*Block) { b[1].Instrs[0].Dest = 1 }},
		{"wrong type", func(f *Func, _ []*Block) { f.Regs[1] = F32 }},
		{"does not exist", func(_ *Func, b []*Block) { b[1].Instrs[0].Args[0] = -99 }},
		{"%3 is not defined on every path", func(_ *Func, b []*Block) { b[3].Instrs[1].Args[0] = 3 }},
		{"%3 is not defined on every path", func(_ *Func, b []*Block) { b[1].Instrs[0].Args[0] = 3 }},
		{"%2 is not defined on every path", func(_ *Func, b []*Block) { b[3].Instrs[0].Args[1] = 2 }},
		{"one operand for each predecessor", func(_ *Func, b []*Block) { b[3].Instrs[0].Args = nil }},
		{"only phis may come before", func(_ *Func, b []*Block) { b[1].Instrs[1].Op = Phi }},
		{"must end its block", func(_ *Func, b []*Block) { b[1].Instrs[1].Op = Fail }},
		{"only by unwinding", func(_ *Func, b []*Block) { b[3].Instrs[0].Op = Landing }},
		{"no other predecessor and no phi", func(_ *Func, b []*Block) { b[1].Instrs[0].Op = Phi }},
		{"do not suit", func(_ *Func, b []*Block) { b[1].Instrs[0].Args[0] = 0 }},
		{"do not suit", func(_ *Func, b []*Block) { b[0].Instrs[0].Imm = 3 }},
		{"do not suit", func(f *Func, _ []*Block) { f.Results = nil }},
	} {
		f := sample()
		test.spoil(f, f.Blocks)
		if err := Verify(f); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}
