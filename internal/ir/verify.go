package ir

import (
	"errors"
	"fmt"
	"slices"
)

// Verify reports the first way in which f breaks the rules of the IR. Unreachable blocks are
// allowed, and need not obey dominance.
func Verify(f *Func) error {
	v := verifier{Func: f}
	for _, step := range []func() error{v.tables, v.graph, v.definitions, v.instructions} {
		if err := step(); err != nil {
			return fmt.Errorf("invalid IR in %s: %w", f.name(), err)
		}
	}
	return nil
}

type verifier struct {
	*Func
	defs []place // by register
}

// A place is where a register gets its value: just after an instruction of the block.
type place struct {
	block *Block
	index int
}

func (v *verifier) tables() error {
	switch {
	case len(v.Blocks) == 0:
		return errors.New("there is no block")
	case v.Debug == nil:
		return errors.New("there is no Debug")
	case v.Params < 0 || v.Params > len(v.Regs):
		return errors.New("a parameter has no register")
	case v.Variadic && (v.Params == 0 || v.Regs[v.Params-1].Kind != Pointer):
		return errors.New("the last parameter of a variadic function must be a pointer")
	}
	for _, c := range v.Consts {
		if !c.wellFormed() {
			return fmt.Errorf("the constant %s is malformed", c)
		}
	}
	return nil
}

func (c Const) wellFormed() bool {
	switch {
	case !c.Type.wellFormed():
		return false
	case c.Undef:
		return true
	case c.Type.Bits > 64:
		return c.Wide != nil && c.Wide.Sign() >= 0 && c.Wide.BitLen() <= int(c.Type.Bits)
	}
	return c.Wide == nil && c.Bits>>c.Type.Bits == 0
}

func (t Type) wellFormed() bool {
	return (t.Kind == Integer || t.Kind == Pointer) && t.Bits > 0 || slices.Contains([]Type{F16, BF16, F32, F64, F80, F128}, t)
}

func (v *verifier) graph() error {
	edges := map[[2]*Block]int{}
	for i, b := range v.Blocks {
		switch {
		case b.Index != i:
			return fmt.Errorf("block %d has the index %d", i, b.Index)
		case len(b.Instrs) == 0 || !b.Terminator().Op.IsTerminator():
			return fmt.Errorf("b%d has no terminator", i)
		case len(b.Succs) != successors(b.Terminator()):
			return fmt.Errorf("b%d has %d successors, which is wrong for its %s", i, len(b.Succs), b.Terminator().Op)
		}
		for _, other := range slices.Concat(b.Succs, b.Preds) {
			if other == nil || other.Index < 0 || other.Index >= len(v.Blocks) || v.Blocks[other.Index] != other {
				return fmt.Errorf("b%d has an edge to or from a block outside the function", i)
			}
		}
		for _, succ := range b.Succs {
			edges[[2]*Block{b, succ}]++
		}
		for _, pred := range b.Preds {
			edges[[2]*Block{pred, b}]--
		}
	}
	for edge, excess := range edges {
		if excess != 0 {
			return fmt.Errorf("the successors of b%d and the predecessors of b%d disagree", edge[0].Index, edge[1].Index)
		}
	}
	if len(v.Blocks[0].Preds) > 0 {
		return errors.New("the entry has a predecessor")
	}
	return nil
}

func successors(in *Instr) int {
	switch in.Op {
	case Jump:
		return 1
	case Branch, Invoke:
		return 2
	case Switch:
		return len(in.Args)
	default:
		return 0
	}
}

func (v *verifier) each(visit func(b *Block, index int) error) error {
	for _, b := range v.Blocks {
		for i := range b.Instrs {
			if err := visit(b, i); err != nil {
				return fmt.Errorf("b%d: %s: %w", b.Index, v.Format(b, &b.Instrs[i]), err)
			}
		}
	}
	return nil
}

func (v *verifier) definitions() error {
	v.defs = make([]place, len(v.Regs))
	for param := range v.Params {
		v.defs[param] = place{v.Blocks[0], -1}
	}
	return v.each(func(b *Block, index int) error {
		in, at := &b.Instrs[index], place{b, index}
		if in.Op == Invoke && index == len(b.Instrs)-1 {
			at = place{b.Succs[0], -1}
		}
		for r := range in.Results() {
			switch {
			case r.IsConst() || !v.has(r):
				return errors.New("the result is not a register")
			case v.defs[r].block != nil:
				return fmt.Errorf("%%%d is defined twice", r)
			case !v.Regs[r].wellFormed() || in.Type.Kind != Void && in.Type != v.Regs[r]:
				return errors.New("the result's register has the wrong type")
			}
			v.defs[r] = at
		}
		return nil
	})
}

func (v *verifier) instructions() error {
	tree := NewDominators(v.Func)
	return v.each(func(b *Block, index int) error {
		if err := v.placement(b, index); err != nil {
			return err
		}
		in := &b.Instrs[index]
		for i, arg := range in.Args {
			use := place{b, index}
			if in.Op == Phi {
				use = place{b.Preds[i], len(b.Preds[i].Instrs)}
			}
			if !v.has(arg) {
				return fmt.Errorf("operand %d does not exist", i)
			}
			if arg.IsConst() || !tree.Reachable(use.block) {
				continue
			}
			def := v.defs[arg]
			if def.block == nil || !tree.Dominates(def.block, use.block) || def.block == use.block && def.index >= use.index {
				return fmt.Errorf("%%%d is not defined on every path to here", arg)
			}
		}
		if !v.wellTyped(in) {
			return errors.New("the operands or the result do not suit the operation")
		}
		return nil
	})
}

func (v *verifier) placement(b *Block, index int) error {
	in := &b.Instrs[index]
	afterPhis := index == 0 || b.Instrs[index-1].Op == Phi
	switch {
	case in.Op.IsTerminator() && index != len(b.Instrs)-1:
		return errors.New("a terminator must end its block")
	case (in.Op == Phi || in.Op == Landing) && !afterPhis:
		return errors.New("only phis may come before this")
	case in.Op == Phi:
		return phiEdges(b, in)
	case in.Op == Landing && (b.Index == 0 || slices.ContainsFunc(b.Preds, func(pred *Block) bool {
		return pred.Terminator().Op != Invoke || pred.Succs[1] != b
	})):
		return errors.New("a landing must be reached only by unwinding")
	case in.Op == Invoke && (len(b.Succs[0].Preds) != 1 || len(b.Succs[0].Phis()) > 0):
		return errors.New("the first successor must have no other predecessor and no phi")
	}
	return nil
}

func phiEdges(b *Block, phi *Instr) error {
	if len(phi.Args) != len(b.Preds) || b.Index == 0 {
		return errors.New("a phi needs one operand for each predecessor")
	}
	from := map[*Block]Value{}
	for i, pred := range b.Preds {
		if arg, seen := from[pred]; seen && arg != phi.Args[i] {
			return fmt.Errorf("the edges from b%d carry different values", pred.Index)
		}
		from[pred] = phi.Args[i]
	}
	return nil
}
