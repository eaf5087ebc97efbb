package llvm

import (
	"slices"

	"cupel/internal/check"
	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

func (l *lowering) terminate(in *bitcode.Instr) {
	switch in.Op {
	case bitcode.Ret:
		if l.body.Attributes(l.global).NoReturn {
			l.Fail(check.Unreachable, "a function that is declared never to return does so")
			return
		}
		var values []ir.Value
		if len(in.Args) > 0 {
			promises := l.body.Attributes(l.global).Result
			values = l.oblige(l.requireDefined(l.value(in.Args[0]), promises), promises, "the result")
		}
		l.boundAtomicFunction(endAtomic)
		l.Effect(ir.Return, values...)
	case bitcode.Br:
		if len(in.Args) == 0 {
			l.branch(ir.Jump, in.Blocks)
		} else {
			l.branch(ir.Branch, in.Blocks, l.scalar(in.Args[0]))
		}
	case bitcode.Switch:
		l.branch(ir.Switch, in.Blocks, slices.Concat(l.operands(in.Args)...)...)
	case bitcode.IndirectBr:
		l.computedGoto(in)
	case bitcode.Resume:
		l.Effect(ir.Unwind, l.scalar(in.Args[0]))
	case bitcode.Unreachable:
		l.Fail(check.Unreachable, "")
	case bitcode.CallBr:
		unmodelled("asm goto")
	default:
		unmodelled("the instruction %s", in.Op)
	}
}

// branch ends the block with a jump to LLVM blocks.
func (l *lowering) branch(op ir.Op, targets []uint32, args ...ir.Value) {
	edges := l.edges(targets)
	l.Effect(op, args...)
	l.follow(edges)
}

// edge leads to an LLVM block, with the values of its phis.
type edge struct {
	target uint32
	values []ir.Value
}

// edges comes before the terminator, since a phi's operand may take instructions.
func (l *lowering) edges(targets []uint32) []edge {
	edges := make([]edge, len(targets))
	carried := map[uint32][]ir.Value{}
	for i, target := range targets {
		values, seen := carried[target]
		if !seen {
			for _, phi := range l.phis(target) {
				values = append(values, l.value(phi.Args[slices.Index(phi.Blocks, l.current)])...)
			}
			carried[target] = values
		}
		edges[i] = edge{target, values}
	}
	return edges
}

func (l *lowering) phis(block uint32) []bitcode.Instr {
	instrs := l.body.Blocks[block]
	n := 0
	for instrs[n].Op == bitcode.Phi {
		n++
	}
	return instrs[:n]
}

// follow comes after the terminator.
func (l *lowering) follow(edges []edge) {
	from := l.Block
	for _, e := range edges {
		if l.scopes != nil {
			l.scopes.cross(e.target)
		}
		if l.blocks[e.target] == nil {
			l.open(e.target)
		}
		block := l.blocks[e.target]
		l.Link(block)
		for i, v := range e.values {
			block.Instrs[i].Args = append(block.Instrs[i].Args, v)
		}
		l.Block = from
	}
}

// open starts an LLVM block with its phis, and leaves the rest for later.
func (l *lowering) open(target uint32) {
	from := l.Block
	l.Block = l.NewBlock()
	l.Block.Instrs = make([]ir.Instr, 0, len(l.body.Blocks[target]))
	for _, phi := range l.phis(target) {
		var values []ir.Value
		for _, t := range l.scalars(phi.Type) {
			values = append(values, l.Op(ir.Phi, t))
		}
		l.define(&phi, values)
	}
	l.blocks[target], l.Block = l.Block, from
	l.pending = append(l.pending, target)
}

func (l *lowering) computedGoto(in *bitcode.Instr) {
	targets := slices.Compact(slices.Sorted(slices.Values(in.Blocks)))
	args := one(l.AsInteger(l.scalar(in.Args[0])))
	for _, target := range targets {
		args = append(args, l.Size(labelAddress(l.id, uint64(target))))
	}
	edges := l.edges(targets)
	astray := l.NewBlock()
	l.Effect(ir.Switch, args...)
	l.Link(astray)
	l.follow(edges)
	l.Block = astray
	l.Fail(check.BadCall, "the target of a computed goto is not one of the function's labels")
}

func (l *lowering) landingPad(in *bitcode.Instr) []ir.Value {
	pointer := l.Target.Pointer()
	if !slices.Equal(l.scalars(in.Type), []ir.Type{pointer, i32}) {
		unmodelled("a landing pad that does not give a pointer and a selector")
	}
	exception := l.Op(ir.Landing, pointer)
	if !l.hasRustPersonality() {
		l.letLongjmpPast(exception)
	}
	l.Func.Catches = l.Func.Catches || l.catchesPanics(in)
	if len(in.Args) == 0 || !l.readsSelector(in) {
		return []ir.Value{exception, l.Uint(i32, 0)}
	}
	var clauses []ir.Value
	for _, clause := range in.Args {
		if t := l.body.TypeOf(clause); t.Kind == bitcode.ArrayType {
			clauses = append(clauses, l.Uint(pointer, 2*t.Len+1))
		}
		clauses = append(clauses, l.value(clause)...)
	}
	word := pointer.Bytes()
	list := l.temporary(uint64(len(clauses))*word, word)
	for i, clause := range clauses {
		l.write(access{pointer: list, align: word}.at(l, uint64(i)*word), clause)
	}
	selector := l.callExternal("__cupel_select", i32, exception, l.Uint(i32, uint64(len(clauses))), list)
	l.Effect(ir.LifetimeEnd, list)
	return []ir.Value{exception, selector}
}

// readsSelector reports whether a landing pad's selector may decide anything.
func (l *lowering) readsSelector(pad *bitcode.Instr) bool {
	// Rust's personality always passes 0.
	if l.hasRustPersonality() {
		return false
	}
	return slices.ContainsFunc(l.usersOf(pad.Result), func(in *bitcode.Instr) bool {
		return in.Op != bitcode.Resume && (in.Op != bitcode.ExtractValue || in.Indices[0] != 0)
	})
}
