package llvm

import (
	"slices"
	"strings"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// A longjmp unwinds the null pointer, which landing pads let past. In a function that calls
// setjmp, every later call gets an edge back to it, so the passes see every way that control goes.

// jumpSite is one call of setjmp.
type jumpSite struct {
	token  ir.Value // a stack block that stands for this site in this call of the function
	result ir.Value // a stack block for what setjmp returns
	first  *ir.Block
	resume *ir.Block
}

func isSetjmp(name string) bool {
	return slices.Contains([]string{"setjmp", "sigsetjmp"}, strings.TrimLeft(name, "_"))
}

func (l *lowering) setjmp(in *bitcode.Instr) []ir.Value {
	site := jumpSite{token: l.Slot(1, 1), result: l.Slot(4, 4), first: l.NewBlock(), resume: l.NewBlock()}
	l.jumpSites = append(l.jumpSites, site)
	l.callExternal("__cupel_setjmp", ir.Type{}, l.scalar(in.Args[1]), site.token)
	l.write(access{pointer: site.result, align: 4}, l.Uint(i32, 0))
	l.jumpTo(site.first)
	l.jumpTo(site.resume)
	return one(l.read(access{pointer: site.result, align: 4}, i32))
}

// jumpTo ends the block, and goes on in the next.
func (l *lowering) jumpTo(next *ir.Block) {
	l.Effect(ir.Jump)
	l.Link(next)
	l.Block = next
}

// letLongjmpPast keeps a landing pad's cleanups and handlers from seeing a longjmp.
func (l *lowering) letLongjmpPast(exception ir.Value) {
	past, caught := l.NewBlock(), l.NewBlock()
	l.Effect(ir.Branch, l.Test(ir.Eq, exception, l.Uint(l.Target.Pointer(), 0)))
	l.Link(past, caught)
	l.Block = past
	l.Effect(ir.Unwind, exception)
	l.Block = caught
}

// finish returns the function, with the edges that a longjmp can take.
func (l *lowering) finish() *ir.Func {
	if l.jumpSites == nil {
		return l.Finish()
	}
	pointer := l.Target.Pointer()
	thrown := access{pointer: l.Slot(pointer.Bytes(), pointer.Bytes()), align: pointer.Bytes()}
	later, slots := l.blocksAfterSetjmp(), []ir.Value{thrown.pointer}
	variables := l.assignedVariables(later)
	for i := range variables {
		for _, site := range l.jumpSites {
			variables[i].changed = append(variables[i].changed, l.Slot(1, 1))
			l.Block = site.first
			l.beforeTerminator(func() {
				l.write(access{pointer: variables[i].changed[len(variables[i].changed)-1], align: 1}, l.Uint(i8, 0))
			})
		}
		slots = append(slots, variables[i].changed...)
	}
	pad, dispatch := l.NewBlock(), l.NewBlock()
	for _, b := range later {
		l.divert(b, variables, thrown, pad, dispatch)
	}
	l.Block = pad
	l.write(thrown, l.Op(ir.Landing, pointer))
	l.jumpTo(dispatch)
	for i, site := range l.jumpSites {
		l.dispatchTo(site, i, variables)
		slots = append(slots, site.token, site.result)
	}
	l.Effect(ir.Unwind, l.read(thrown, pointer))

	f := l.Finish()
	for i := range f.Blocks[0].Instrs {
		if in := &f.Blocks[0].Instrs[i]; in.Op == ir.Alloca && slices.Contains(slots, in.Dest) {
			in.Flags &^= ir.StartsDead
		}
	}
	if ir.Verify(f) != nil {
		l.Block = &ir.Block{}
		f.Blocks = []*ir.Block{l.Block}
		l.Unmodelled("a temporary value that is kept across setjmp")
	}
	return f
}

func (l *lowering) beforeTerminator(emit func()) {
	end := *l.Block.Terminator()
	l.Block.Instrs = l.Block.Instrs[:len(l.Block.Instrs)-1]
	emit()
	l.Block.Instrs = append(l.Block.Instrs, end)
}

func (l *lowering) blocksAfterSetjmp() (later []*ir.Block) {
	seen := make([]bool, len(l.Func.Blocks))
	add := func(b *ir.Block) {
		if !seen[b.Index] {
			seen[b.Index], later = true, append(later, b)
		}
	}
	for _, site := range l.jumpSites {
		add(site.resume)
	}
	for i := 0; i < len(later); i++ {
		for _, next := range later[i].Succs {
			add(next)
		}
	}
	return later
}

// assigned is a local that is not volatile, and so is indeterminate after a longjmp if it has
// changed since the setjmp (C17 7.13.2.1p3).
type assigned struct {
	access
	kind    ir.Type
	changed []ir.Value // a flag for each site
}

func (l *lowering) assignedVariables(blocks []*ir.Block) (variables []assigned) {
	declared := map[ir.Value]bool{}
	for _, in := range l.Func.Blocks[0].Instrs {
		if in.Op == ir.Alloca && in.Var != 0 {
			declared[in.Dest] = true
		}
	}
	for _, b := range blocks {
		for _, in := range b.Instrs {
			if in.Op == ir.Store && in.Flags&ir.Volatile == 0 && declared[in.Args[0]] {
				declared[in.Args[0]] = false
				variables = append(variables, assigned{access: access{pointer: in.Args[0], align: in.Imm}, kind: l.TypeOf(in.Args[1])})
			}
		}
	}
	return variables
}

// divert sends whatever unwinds through a block to the dispatch, and notes its assignments.
func (l *lowering) divert(b *ir.Block, variables []assigned, thrown access, pad, dispatch *ir.Block) {
	instrs, succs := b.Instrs, b.Succs
	l.Block, b.Instrs, b.Succs = b, nil, nil
	for _, in := range instrs {
		switch l.Pos = in.Pos; {
		case in.Op == ir.Unwind:
			l.write(thrown, in.Args[0])
			l.Effect(ir.Jump)
			l.Link(dispatch)
			return
		case in.Op == ir.Call && !l.callsPrimitive(&in):
			in.Op = ir.Invoke
			l.Block.Instrs = append(l.Block.Instrs, in)
			returned := l.NewBlock()
			l.Link(returned, pad)
			l.Block = returned
			continue
		case in.Op == ir.Store:
			if i := slices.IndexFunc(variables, func(v assigned) bool { return v.pointer == in.Args[0] }); i >= 0 {
				for _, flag := range variables[i].changed {
					l.write(access{pointer: flag, align: 1}, l.Uint(i8, 1))
				}
			}
		}
		l.Block.Instrs = append(l.Block.Instrs, in)
	}
	l.Block.Succs = succs
	for _, next := range succs {
		for i := range next.Preds {
			if next.Preds[i] == b {
				next.Preds[i] = l.Block
			}
		}
	}
}

func (l *lowering) callsPrimitive(call *ir.Instr) bool {
	if !call.Args[0].IsConst() {
		return false
	}
	callee := l.Func.Consts[^call.Args[0]].Symbol
	return callee != nil && strings.HasPrefix(callee.Name, "__cupel_")
}

// dispatchTo resumes at a site if the jump is to it, and otherwise goes on in a new block.
func (l *lowering) dispatchTo(site jumpSite, number int, variables []assigned) {
	result := l.callExternal("__cupel_landed", i32, site.token)
	landed, next := l.NewBlock(), l.NewBlock()
	l.Effect(ir.Branch, l.Test(ir.Ne, result, l.Uint(i32, 0)))
	l.Link(landed, next)
	l.Block = landed
	l.write(access{pointer: site.result, align: 4}, result)
	for _, v := range variables {
		changed := l.read(access{pointer: v.changed[number], align: 1}, i8)
		l.When(l.Test(ir.Ne, changed, l.Uint(i8, 0)), func() { l.write(v.access, l.Op(ir.Undef, v.kind)) })
	}
	l.jumpTo(site.resume)
	l.Block = next
}
