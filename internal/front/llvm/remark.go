package llvm

import (
	"slices"

	"cupel/internal/check"
	"cupel/internal/ir"
)

// Remarks are what clang's warnings say of a line, and its bitcode does not.
type Remarks struct {
	// CastAlign is the alignment that a pointer is cast to, or 0.
	CastAlign uint64
	// Unsequenced describes a side effect, at Column, that nothing orders against another use of its object.
	Unsequenced string
	Column      int
}

// refuseUnsequenced puts a fault before each store that is an unsequenced side effect. All that a
// macro expands to is at the macro's name, so the store is the last that is not right of the warning.
func (l *lowering) refuseUnsequenced(f *ir.Func, remarks func(ir.Location) Remarks) {
	place := func(in *ir.Instr) (line ir.Location, column int, text string) {
		if in.Op == ir.Store && in.Pos != 0 {
			line = f.Debug.Locate(in.Pos)[0]
			if said := remarks(line); line.Column <= said.Column {
				column, line.Column, text = line.Column, 0, said.Unsequenced
			}
		}
		return line, column, text
	}
	nearest := map[ir.Location]int{}
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			if line, column, text := place(&b.Instrs[i]); text != "" {
				nearest[line] = max(nearest[line], column)
			}
		}
	}
	if len(nearest) == 0 {
		return
	}
	never := ^ir.Value(len(f.Consts))
	f.Consts = append(f.Consts, ir.Const{Type: ir.Bool})
	for _, b := range f.Blocks {
		for i := len(b.Instrs) - 1; i >= 0; i-- {
			if line, column, text := place(&b.Instrs[i]); text != "" && column == nearest[line] && !l.isAloneInElement(b.Instrs[i].Pos) {
				fault := ir.Instr{Op: ir.Check, Kind: check.Unsequenced, Pos: b.Instrs[i].Pos, Args: []ir.Value{never}, Extra: &ir.Extra{Text: text}}
				b.Instrs = slices.Insert(b.Instrs, i, fault)
			}
		}
	}
}
