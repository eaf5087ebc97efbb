package pass

import (
	"math/rand/v2"
	"slices"

	"cupel/internal/check"
	"cupel/internal/ir"
)

// The symbols of every test program: a variable, and a function that the machine plays.
var (
	shared  = &ir.Symbol{Name: "shared"}
	observe = &ir.Symbol{Name: "observe", IsFunction: true}
)

const sharedSize = 64

// testDebug names each variable by a letter. Those from "u" on are unions.
type testDebug struct{}

func (testDebug) Locate(ir.Pos) []ir.Location { return []ir.Location{{}} }

func (testDebug) InScope(ir.Var, ir.Pos) bool { return true }

func (testDebug) Variable(v ir.Var) ir.Variable {
	if v >= 'u' {
		return ir.Variable{Name: string(rune(v)), Type: &ir.SourceType{Kind: ir.UnionType}}
	}
	return ir.Variable{Name: string(rune(v))}
}

func newBuilder(target ir.Target, strict bool) *ir.Builder {
	b := ir.NewBuilder(&ir.Symbol{Name: "f", Module: &ir.Module{Target: target}}, testDebug{})
	b.Func.Strict = strict
	return b
}

// generator writes a random function over a few stack blocks. Most of what it does is correct, so
// that runs are long. Addresses differ once blocks are promoted, so pointers are kept in words of
// their own, which are only ever moved whole.
type generator struct {
	*ir.Builder
	random  *rand.Rand
	word    uint64
	objects []object
	flag    ir.Value // a stack block that steers branches, as clang's cleanup slot does
	values  []ir.Value
	risk    int // one choice in this many is careless
}

// An object has a pointer in its first word if it is a holder, and plain bytes otherwise.
type object struct {
	pointer ir.Value
	size    uint64
	holder  bool
	scoped  bool
}

func randomFunction(seed uint64, blocks int) *ir.Func {
	r := rand.New(rand.NewPCG(seed, 0))
	target := ir.Target{PointerBits: 32 << r.IntN(2), BigEndian: r.IntN(2) == 0}
	g := &generator{Builder: newBuilder(target, r.IntN(2) == 0), random: r, word: target.Pointer().Bytes(), risk: 10 << r.IntN(6)}
	g.Func.Results = []ir.Type{ir.Int(8)}
	g.objects = []object{{pointer: g.Param(target.Pointer()), size: sharedSize / 2}}
	g.objects = append(g.objects, object{pointer: g.Const(ir.Const{Type: target.Pointer(), Symbol: shared, Bits: sharedSize / 2}), size: sharedSize / 2, holder: true})
	g.point(g.objects[1])
	g.flag = g.Emit(ir.Instr{Op: ir.Alloca, Type: target.Pointer(), Imm: 1}, g.Size(1))
	g.setFlag()
	for range 1 + g.random.IntN(3+blocks/8) {
		g.declare()
	}
	all := make([]*ir.Block, blocks)
	for i := range all {
		all[i] = g.NewBlock()
	}
	g.Effect(ir.Jump)
	g.Link(all[0])
	for i, b := range all {
		g.Block, g.values = b, nil
		for range g.random.IntN(1 + g.random.IntN(7)) {
			g.statement()
		}
		g.leave(all, i)
	}
	return g.Finish()
}

func (g *generator) careless() bool { return g.random.IntN(g.risk) == 0 }

func pick[T any](g *generator, from ...T) T { return from[g.random.IntN(len(from))] }

func (g *generator) declare() {
	o := object{size: pick[uint64](g, 1, 4, 8, 8, 16, 24), holder: g.random.IntN(3) == 0, scoped: g.random.IntN(3) == 0}
	if o.holder {
		o.size = g.word * pick[uint64](g, 1, 2, 3)
	}
	alloca := ir.Instr{Op: ir.Alloca, Type: g.Target.Pointer(), Imm: 8, Var: pick[ir.Var](g, 0, 'u')}
	if o.scoped {
		alloca.Flags = ir.StartsDead
	}
	o.pointer = g.Emit(alloca, g.Size(o.size))
	g.objects = append(g.objects, o)
	if !o.scoped || !g.careless() {
		g.begin(o)
	}
}

func (g *generator) begin(o object) {
	if o.scoped {
		g.Effect(ir.LifetimeStart, o.pointer)
	}
	if g.random.IntN(4) > 0 {
		g.Emit(ir.Instr{Op: ir.Fill, Imm: 8}, o.pointer, g.Uint(ir.Int(8), pick[uint64](g, 0, 0xa5)), g.Size(o.size))
	}
	if o.holder && !g.careless() {
		g.point(o)
	}
}

// point stores in a holder the address of an object that is not one.
func (g *generator) point(holder object) {
	to := pick(g, g.objects...)
	if to.holder || to.scoped && to.pointer != holder.pointer && !g.careless() {
		to = g.objects[0]
	}
	g.Emit(ir.Instr{Op: ir.Store, Imm: g.word}, holder.pointer, g.Move(to.pointer, pick(g, g.Target.Pointer(), g.Target.Size())))
}

// place returns the address and alignment of some plain bytes, no more than size of them.
func (g *generator) place(size uint64) (pointer ir.Value, align, room uint64) {
	o, first := pick(g, g.objects...), uint64(0)
	if o.holder && (o.size == g.word || g.random.IntN(2) == 0) {
		t := pick(g, g.Target.Pointer(), g.Target.Size())
		return g.Move(g.Emit(ir.Instr{Op: ir.Load, Type: t, Imm: 1}, o.pointer), g.Target.Pointer()), 1, 1
	} else if o.holder {
		first = g.word
	}
	room = min(size, o.size-first)
	offset := first + g.random.Uint64N(o.size-first-room+1)
	if aligned := offset / room * room; aligned >= first && g.random.IntN(4) > 0 {
		offset = aligned
	}
	align = (offset | 8) & -(offset | 8)
	if g.careless() && o.pointer != g.objects[0].pointer {
		offset += pick[uint64](g, 1, o.size)
	}
	pointer = o.pointer
	for offset > 0 {
		step := pick(g, offset, 1+g.random.Uint64N(offset))
		pointer = g.Emit(ir.Instr{Op: ir.PtrAdd, Type: g.Target.Pointer(), Flags: ir.InBounds}, pointer, g.Size(step))
		offset -= step
	}
	return pointer, align, room
}

func (g *generator) scalar(size uint64) ir.Type {
	if size == 4 && g.random.IntN(4) == 0 {
		return ir.F32
	}
	return ir.Int(uint32(8 * size))
}

func (g *generator) operand(t ir.Type) ir.Value {
	if len(g.values) == 0 || g.random.IntN(4) == 0 {
		return g.Uint(t, g.random.Uint64()>>g.random.IntN(64))
	}
	return g.Move(g.Resize(g.AsInteger(pick(g, g.values...)), t.Bits, ir.ZeroExtend), t)
}

func (g *generator) callee() ir.Value {
	return g.Const(ir.Const{Type: g.Target.Pointer(), Symbol: observe})
}

func (g *generator) input(args ...ir.Value) ir.Value {
	return g.Call(g.callee(), []ir.Type{ir.Int(8)}, args...)[0]
}

func (g *generator) setFlag() {
	g.Emit(ir.Instr{Op: ir.Store, Imm: 1}, g.flag, g.Uint(ir.Int(8), g.random.Uint64N(3)))
}

func (g *generator) statement() {
	size, i8 := pick[uint64](g, 1, 2, 4, 4, 8, 8, 16), ir.Int(8)
	switch o := pick(g, g.objects...); g.random.IntN(14) {
	case 0, 1, 2:
		pointer, align, room := g.place(size)
		g.values = append(g.values, g.Emit(ir.Instr{Op: ir.Load, Type: g.scalar(room), Imm: align}, pointer))
		if g.random.IntN(2) == 0 {
			g.input(g.values[len(g.values)-1])
		}
	case 3, 4:
		pointer, align, room := g.place(size)
		g.Emit(ir.Instr{Op: ir.Store, Imm: align}, pointer, g.operand(g.scalar(room)))
	case 5:
		to, toAlign, room := g.place(1 + g.random.Uint64N(24))
		from, fromAlign, room := g.place(room)
		g.Copy(to, from, g.Size(room), toAlign, fromAlign, pick(g, 0, ir.MayOverlap, ir.MayOverlap))
	case 6:
		if from := pick(g, g.objects...); from.holder == o.holder {
			g.Copy(o.pointer, from.pointer, g.Size(min(o.size, from.size)), 8, 8, 0)
		}
	case 7:
		pointer, align, room := g.place(size)
		g.Emit(ir.Instr{Op: ir.Fill, Imm: align}, pointer, pick(g, g.operand(i8), g.Poison(i8)), g.Size(room))
	case 8:
		if o.holder {
			g.point(o)
		}
	case 9:
		if o.scoped {
			if g.Effect(ir.LifetimeEnd, o.pointer); !g.careless() {
				g.begin(o)
			}
		}
	case 10:
		g.obligation()
	case 11:
		op := pick(g, ir.Instr{Op: ir.Add}, ir.Instr{Op: ir.Xor}, ir.Instr{Op: ir.And})
		if g.careless() {
			op = pick(g, ir.Instr{Op: ir.UDiv}, ir.Instr{Op: ir.Add, Flags: ir.NoUnsignedWrap})
		}
		op.Type = i8
		g.values = append(g.values, g.Emit(op, g.operand(i8), g.operand(i8)))
	default:
		g.setFlag()
	}
}

func (g *generator) obligation() {
	pointer, align, room := g.place(8)
	switch g.random.IntN(5) {
	case 0:
		g.Emit(ir.Instr{Op: ir.Dereferences, Imm: room}, pointer)
	case 1:
		g.Check(check.Null, g.Test(ir.Ne, pointer, g.Uint(g.Target.Pointer(), 0)), "")
	case 2:
		g.Check(check.Alignment, g.Test(ir.Eq, g.Binary(ir.And, g.AsInteger(pointer), g.Size(align-1)), g.Size(0)), "")
	case 3:
		g.input() // the run may end between making an address and using it
		g.Emit(ir.Instr{Op: ir.Load, Type: ir.Int(8), Imm: 1}, pointer)
	default:
		g.Effect(ir.Defined, pick(g, pointer, g.operand(ir.Int(8))))
	}
}

// leave ends the block all[i]. Every cycle has a call, so that each run ends.
func (g *generator) leave(all []*ir.Block, i int) {
	i8 := ir.Int(8)
	if i == len(all)-1 {
		g.Effect(ir.Return, g.operand(i8))
		return
	}
	var succs []*ir.Block
	for range 3 {
		next := min(i+1+g.random.IntN(3), len(all)-1)
		if g.random.IntN(12) == 0 {
			next = max(0, i-g.random.IntN(8))
			g.input()
		}
		succs = append(succs, all[next])
	}
	selector := g.Emit(ir.Instr{Op: ir.Load, Type: i8, Imm: 1}, g.flag)
	if g.careless() {
		selector = g.operand(i8)
	} else if len(g.Block.Preds) < 2 || g.random.IntN(4) == 0 {
		selector = g.Binary(ir.And, g.input(), g.Uint(i8, 3))
	}
	if g.random.IntN(3) > 0 {
		g.setFlag()
	}
	switch g.random.IntN(8) {
	case 0, 1:
		g.Effect(ir.Jump)
		g.Link(succs[0])
	case 2, 3:
		g.Effect(ir.Switch, selector, g.Uint(i8, 0), g.Uint(i8, 2))
		g.Link(succs...)
	case 4:
		g.Emit(ir.Instr{Op: ir.Invoke, Extra: g.Results([]ir.Type{i8})}, g.callee())
		arms := []*ir.Block{g.NewBlock(), g.NewBlock()}
		g.Link(arms...)
		for j := range arms {
			g.Block = arms[j]
			g.Effect(ir.Jump)
			g.Link(succs[j])
		}
	case 5:
		fail, negate := g.NewBlock(), g.random.IntN(2) == 0
		holds, arms := g.Test(ir.ULess, g.input(), g.Uint(i8, 250)), []*ir.Block{succs[0], fail}
		if negate {
			holds = g.Not(holds)
			slices.Reverse(arms)
		}
		g.Effect(ir.Branch, holds)
		g.Link(arms...)
		g.Block = fail
		g.Fail(check.Assertion, "%d", selector)
	default:
		condition := g.Test(pick(g, ir.Eq, ir.ULess), selector, g.Uint(i8, 1))
		for range g.random.IntN(3) {
			condition = pick(g, g.Not(condition), g.Test(ir.Ne, g.Resize(condition, 8, ir.ZeroExtend), g.Uint(i8, 0)))
		}
		g.Effect(ir.Branch, condition)
		g.Link(succs[:2]...)
	}
}
