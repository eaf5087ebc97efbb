package contract

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"cupel/internal/ir"
	"cupel/internal/ir/pass"
)

// extraction takes the clauses out of one function.
type extraction struct {
	set      *Set
	subject  string
	results  []ir.Type
	counts   map[string]int
	own      []*Clause
	hasLoops bool
	named    map[ir.Pos][]ir.Var // the variables that the clause at a position names as targets
}

// split returns f's body, and its Spec if it has clauses of its own.
func (e *extraction) split(f *ir.Func) (body, spec *ir.Func, err error) {
	body = clone(f)
	deleteInstrs(body, func(in *ir.Instr) bool { return calls(body, in, specifiesMarker) })
	e.releaseVariables(body)
	if err := e.outlineAll(body); err != nil {
		return nil, nil, err
	}
	isOwn := func(in *ir.Instr) bool {
		clause := e.set.Clause(Callee(body, in))
		return clause != nil && clause.Kind.OfFunction()
	}
	if len(e.own) > 0 {
		spec = prologue(body, isOwn)
		deleteInstrs(body, isOwn)
	}
	pass.Prepare(body)
	for _, g := range []*ir.Func{body, spec} {
		if g != nil {
			deleteInstrs(g, func(in *ir.Instr) bool { return calls(g, in, anchorMarker) })
		}
	}
	return body, spec, nil
}

// releaseVariables lets a scalar variable be a register even though a frame names it.
func (e *extraction) releaseVariables(f *ir.Func) {
	const largestScalar = 16
	defined, tree := definitions(f), ir.NewDominators(f)
	e.named = map[ir.Pos][]ir.Var{}
	var released []*ir.Instr
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			in := &b.Instrs[i]
			if !calls(f, in, Target) || len(in.Args) != 3 || !in.Args[2].IsConst() || f.Consts[^in.Args[2]].Bits > largestScalar {
				continue
			}
			from := defined[in.Args[1]]
			for from != nil && from.Op == ir.PtrAdd && from.Args[1].IsConst() {
				from = defined[from.Args[0]]
			}
			if from != nil && from.Op == ir.Alloca {
				clause := clauseOver(f, tree, b)
				e.named[clause], released = append(e.named[clause], from.Var), append(released, in)
			}
		}
	}
	for _, in := range released {
		in.Op = ir.Invalid
	}
	deleteInstrs(f, func(in *ir.Instr) bool { return in.Op == ir.Invalid })
	pass.Prepare(f)
}

// clauseOver returns the position of the clause that a block is in.
func clauseOver(f *ir.Func, tree *ir.Dominators, b *ir.Block) ir.Pos {
	for above := tree.Parent(b); above != nil; above = tree.Parent(above) {
		if at := markerIn(f, above); at >= 0 && len(above.Succs) > 0 && tree.Dominates(above.Succs[0], b) {
			return above.Instrs[at].Pos
		}
	}
	return 0
}

func markerIn(f *ir.Func, b *ir.Block) int {
	return slices.IndexFunc(b.Instrs, func(in ir.Instr) bool { return calls(f, &in, clauseMarker) })
}

// prologue returns the part of f that leads to its own clauses.
func prologue(f *ir.Func, isOwn func(*ir.Instr) bool) *ir.Func {
	spec := clone(f)
	last, leads := map[*ir.Block]int{}, map[*ir.Block]bool{}
	var mark func(b *ir.Block)
	mark = func(b *ir.Block) {
		for _, before := range b.Preds {
			if !leads[before] {
				leads[before] = true
				mark(before)
			}
		}
	}
	for _, b := range spec.Blocks {
		for i := range b.Instrs {
			if isOwn(&b.Instrs[i]) {
				last[b] = i + 1
				mark(b)
			}
		}
	}
	for _, b := range spec.Blocks {
		if !leads[b] {
			endAt(b, last[b], ir.Instr{Op: ir.Return, Pos: b.Terminator().Pos})
		}
	}
	// What the compiler promises of the arguments is for the body to check, once the preconditions hold.
	entry := spec.Blocks[0]
	if first := slices.IndexFunc(entry.Instrs, func(in ir.Instr) bool { return isOwn(&in) }); first > 0 {
		kept := slices.DeleteFunc(slices.Clone(entry.Instrs[:first]), func(in ir.Instr) bool {
			return in.Op == ir.Check || in.Op == ir.Dereferences
		})
		entry.Instrs = append(kept, entry.Instrs[first:]...)
	}
	spec.Results = nil
	prune(spec)
	pass.Prepare(spec)
	return spec
}

// outlineAll outlines f's clauses. Blocks are in reverse postorder, so one comes before those inside it.
func (e *extraction) outlineAll(f *ir.Func) error {
	for next := 0; next < len(f.Blocks); {
		b := f.Blocks[next]
		if at := markerIn(f, b); at >= 0 {
			if err := e.outline(f, b, at); err != nil {
				return err
			}
		}
		next = b.Index + 1
	}
	return nil
}

// describe reads the marker that starts a clause.
func (e *extraction) describe(f *ir.Func, b *ir.Block, marker *ir.Instr) (*Clause, error) {
	branch := b.Terminator()
	if len(marker.Args) != 3 || !marker.Args[1].IsConst() || !marker.Args[2].IsConst() || f.Consts[^marker.Args[1]].Bits >= uint64(kindCount) ||
		branch.Op != ir.Branch || !slices.Equal(branch.Args, marker.Extra.Results) {
		return nil, malformed(f, marker, "a clause is not a branch on its marker")
	}
	c := &Clause{Kind: Kind(f.Consts[^marker.Args[1]].Bits), At: f.Debug.Locate(marker.Pos)[0], Variables: e.named[marker.Pos]}
	if text := f.Consts[^marker.Args[2]].Symbol; text != nil && text.Global != nil {
		global, err := text.Global()
		if err != nil {
			return nil, err
		}
		written, _, _ := bytes.Cut(global.Bytes, []byte{0})
		c.Text = string(written)
	}
	label := c.Kind.String()
	if c.Kind.OfLoop() && c.Kind != Invariant {
		label = "loop_" + label
	}
	e.counts[label]++
	c.Name = fmt.Sprintf("%s.%s.%d", e.subject, label, e.counts[label])
	c.Symbol = &ir.Symbol{
		Name: c.Name, Module: f.Symbol.Module, Linkage: ir.Local, IsFunction: true,
		Func: func() (*ir.Func, error) { return c.Func, nil },
	}
	return c, nil
}

func (e *extraction) outline(f *ir.Func, b *ir.Block, at int) error {
	marker := b.Instrs[at]
	c, err := e.describe(f, b, &marker)
	if err != nil {
		return err
	}
	region, rest := sideBranch(f, b), b.Succs[1]
	b.Instrs = slices.Delete(b.Instrs, at, at+1)
	endAt(b, len(b.Instrs)-1, ir.Instr{Op: ir.Jump, Pos: marker.Pos}, rest)
	prune(f)
	adoptVariables(region, f)

	var supplied []ir.Value
	if c.Kind == Ensures {
		supplied = e.bindResults(region)
	}
	if err := e.outlineAll(region); err != nil {
		return err
	}
	if c.Kind >= Forall {
		if supplied = bindVariable(region); len(supplied) != 1 {
			return malformed(f, &marker, "a quantifier does not have one variable")
		}
	}
	for in := range instrs(region) {
		if callee := Callee(region, in); callee != nil && strings.Contains(callee.Name, resultMarker) {
			return malformed(region, in, "the result is used outside a postcondition")
		}
	}
	captured := slices.DeleteFunc(freeRegisters(region), func(v ir.Value) bool { return slices.Contains(supplied, v) })
	makeParams(region, slices.Concat(captured, supplied))
	region.Symbol, region.Results = c.Symbol, []ir.Type{ir.Bool}
	pass.Prepare(region)
	c.Func, e.set.clauses[c.Symbol] = region, c

	args := append([]ir.Value{addConst(f, ir.Const{Type: f.Symbol.Module.Target.Pointer(), Symbol: c.Symbol})}, captured...)
	if c.Kind >= Forall {
		i := slices.IndexFunc(rest.Instrs, func(in ir.Instr) bool { return calls(f, &in, quantifiedMarker) })
		if i < 0 {
			return malformed(f, &marker, "a quantifier has no value")
		}
		rest.Instrs[i].Args, rest.Instrs[i].Pos = args, marker.Pos
		return nil
	}
	b.Instrs = slices.Insert(b.Instrs, len(b.Instrs)-1, ir.Instr{Op: ir.Call, Pos: marker.Pos, Args: args, Extra: &ir.Extra{}})
	if e.hasLoops = e.hasLoops || c.Kind.OfLoop(); c.Kind.OfFunction() {
		e.own = append(e.own, c)
	}
	return nil
}

// sideBranch returns the code that b's first successor starts, with a Return for each yield.
func sideBranch(f *ir.Func, b *ir.Block) *ir.Func {
	region := clone(f)
	entry := region.Blocks[b.Index]
	endAt(entry, 0, ir.Instr{Op: ir.Jump, Pos: entry.Terminator().Pos}, entry.Succs[0])
	region.Blocks[0], region.Blocks[b.Index] = entry, region.Blocks[0]
	for _, b := range region.Blocks {
		if i := slices.IndexFunc(b.Instrs, func(in ir.Instr) bool { return calls(region, &in, yieldMarker) }); i >= 0 {
			endAt(b, i, ir.Instr{Op: ir.Return, Pos: b.Instrs[i].Pos, Args: b.Instrs[i].Args[1:]})
		}
	}
	prune(region)
	return region
}

// adoptVariables moves into a region the stack blocks that the rest of its function never uses.
func adoptVariables(region, rest *ir.Func) {
	unused := map[ir.Value]bool{}
	for _, v := range freeRegisters(region) {
		unused[v] = true
	}
	for in := range instrs(rest) {
		for _, v := range in.Args {
			delete(unused, v)
		}
	}
	entry := region.Blocks[0]
	deleteInstrs(rest, func(in *ir.Instr) bool {
		moves := in.Op == ir.Alloca && unused[in.Dest] && in.Args[0].IsConst()
		if moves {
			entry.Instrs = slices.Insert(entry.Instrs, 0, *in)
		}
		return moves
	})
}

// bindResults returns new registers for the function's results, which the region's calls for them now read.
func (e *extraction) bindResults(region *ir.Func) (results []ir.Value) {
	for _, t := range e.results {
		results = append(results, addRegister(region, t))
	}
	size := region.Symbol.Module.Target.Size()
	for _, b := range region.Blocks {
		var edited []ir.Instr
		for _, in := range b.Instrs {
			switch callee := Callee(region, &in); {
			case callee == nil || in.Op != ir.Call || !strings.Contains(callee.Name, resultMarker) || len(in.Extra.Results) != len(results):
				edited = append(edited, in)
			case in.Flags&ir.ResultInMemory != 0:
				length := addConst(region, ir.Const{Type: size, Bits: in.Imm})
				edited = append(edited, ir.Instr{Op: ir.Copy, Pos: in.Pos, Imm: 1 | 1<<32, Args: []ir.Value{in.Args[1], 0, length}})
			default:
				for i, r := range in.Extra.Results {
					edited = append(edited, ir.Instr{Op: ir.Move, Type: region.Regs[r], Dest: r, Pos: in.Pos, Args: []ir.Value{results[i]}})
				}
			}
		}
		b.Instrs = edited
	}
	return results
}

// bindVariable deletes the calls that give a quantifier its variable, and returns their registers.
func bindVariable(region *ir.Func) (bound []ir.Value) {
	deleteInstrs(region, func(in *ir.Instr) bool {
		callee := Callee(region, in)
		binds := callee != nil && strings.HasPrefix(callee.Name, boundMarker)
		if binds {
			bound = append(bound, in.Extra.Results...)
		}
		return binds
	})
	return bound
}
