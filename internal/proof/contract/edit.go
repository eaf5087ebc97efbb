package contract

import (
	"iter"
	"slices"

	"cupel/internal/ir"
)

// clone returns a copy of f that shares nothing that is edited.
func clone(f *ir.Func) *ir.Func {
	g := *f
	g.Regs, g.Consts, g.Blocks = slices.Clone(f.Regs), slices.Clone(f.Consts), make([]*ir.Block, len(f.Blocks))
	for i, b := range f.Blocks {
		g.Blocks[i] = &ir.Block{Index: i, Instrs: slices.Clone(b.Instrs)}
	}
	for i, b := range f.Blocks {
		for _, next := range b.Succs {
			g.Blocks[i].Succs = append(g.Blocks[i].Succs, g.Blocks[next.Index])
		}
		for _, before := range b.Preds {
			g.Blocks[i].Preds = append(g.Blocks[i].Preds, g.Blocks[before.Index])
		}
	}
	for in := range instrs(&g) {
		if in.Args = slices.Clone(in.Args); in.Extra != nil {
			in.Extra = &ir.Extra{Results: slices.Clone(in.Extra.Results), Text: in.Extra.Text}
		}
	}
	return &g
}

func instrs(f *ir.Func) iter.Seq[*ir.Instr] {
	return func(yield func(*ir.Instr) bool) {
		for _, b := range f.Blocks {
			for i := range b.Instrs {
				if !yield(&b.Instrs[i]) {
					return
				}
			}
		}
	}
}

func calls(f *ir.Func, in *ir.Instr, name string) bool {
	callee := Callee(f, in)
	return callee != nil && callee.Name == name
}

func findCall(f *ir.Func, name string) *ir.Instr {
	for in := range instrs(f) {
		if calls(f, in, name) {
			return in
		}
	}
	return nil
}

func deleteInstrs(f *ir.Func, unwanted func(*ir.Instr) bool) {
	for _, b := range f.Blocks {
		b.Instrs = slices.DeleteFunc(b.Instrs, func(in ir.Instr) bool { return unwanted(&in) })
	}
}

func addConst(f *ir.Func, c ir.Const) ir.Value {
	f.Consts = append(f.Consts, c)
	return ^ir.Value(len(f.Consts) - 1)
}

func addRegister(f *ir.Func, t ir.Type) ir.Value {
	f.Regs = append(f.Regs, t)
	return ir.Value(len(f.Regs) - 1)
}

// endAt puts a terminator in the place of b's instructions from at on.
func endAt(b *ir.Block, at int, terminator ir.Instr, succs ...*ir.Block) {
	b.Instrs, b.Succs = append(b.Instrs[:at], terminator), succs
}

// prune drops the blocks that the first does not lead to, and the edges that Succs no longer have.
func prune(f *ir.Func) {
	reached := map[*ir.Block]bool{f.Blocks[0]: true}
	for stack := f.Blocks[:1:1]; len(stack) > 0; {
		b := stack[0]
		stack = stack[1:]
		for _, next := range b.Succs {
			if !reached[next] {
				reached[next], stack = true, append(stack, next)
			}
		}
	}
	f.Blocks = slices.DeleteFunc(f.Blocks, func(b *ir.Block) bool { return !reached[b] })
	for index, b := range f.Blocks {
		b.Index = index
		for i, before := range slices.Backward(b.Preds) {
			if reached[before] && slices.Contains(before.Succs, b) {
				continue
			}
			b.Preds = slices.Delete(b.Preds, i, i+1)
			for k, phi := range b.Phis() {
				b.Instrs[k].Args = slices.Delete(phi.Args, i, i+1)
			}
		}
	}
}

// freeRegisters lists the registers that f uses and no instruction of it defines.
func freeRegisters(f *ir.Func) (free []ir.Value) {
	defined := make([]bool, len(f.Regs))
	for in := range instrs(f) {
		for r := range in.Results() {
			defined[r] = true
		}
	}
	for in := range instrs(f) {
		for _, v := range in.Args {
			if !v.IsConst() && !defined[v] {
				defined[v], free = true, append(free, v)
			}
		}
	}
	slices.Sort(free)
	return free
}

// makeParams renumbers f's registers so that the given ones are its parameters.
func makeParams(f *ir.Func, params []ir.Value) {
	regs, shift := make([]ir.Type, len(params)), ir.Value(len(params))
	for i, p := range params {
		regs[i] = f.Regs[p]
	}
	rename := func(values []ir.Value) {
		for i, v := range values {
			if at := slices.Index(params, v); at >= 0 {
				values[i] = ir.Value(at)
			} else if !v.IsConst() {
				values[i] += shift
			}
		}
	}
	for in := range instrs(f) {
		if rename(in.Args); in.Type.Kind != ir.Void {
			in.Dest += shift
		} else if in.Extra != nil {
			rename(in.Extra.Results)
		}
	}
	f.Regs, f.Params, f.Variadic, f.Owned = append(regs, f.Regs...), len(params), false, nil
}

// definitions returns the instruction that defines each register that has one.
func definitions(f *ir.Func) map[ir.Value]*ir.Instr {
	by := map[ir.Value]*ir.Instr{}
	for in := range instrs(f) {
		for r := range in.Results() {
			by[r] = in
		}
	}
	return by
}
