package pass

import (
	"cupel/internal/check"
	"cupel/internal/ir"
)

// tightenIndexChecks makes strict the check of an index whose element is then accessed. Where a
// whole struct is copied, or the element is reached through its address, clang allows the index one
// past the end. The heap would catch that too, but not in an array that is a member of a struct.
func (f *function) tightenIndexChecks() {
	var lenient map[ir.Value]*ir.Instr // by index, within the stretch
	for _, in := range f.instrs() {
		f.noteDef(in)
		switch {
		case endsStretch(in):
			clear(lenient)
		case in.Op == ir.Check && in.Kind == check.Bounds && !in.Args[0].IsConst():
			if test := f.def(in.Args[0]); test.Op == ir.ULessEq && test.Args[1].IsConst() {
				if lenient == nil {
					lenient = map[ir.Value]*ir.Instr{}
				}
				lenient[f.unwidened(test.Args[0])] = test
			}
		case in.Op == ir.PtrAdd:
			// Only the address that follows the check is its element's.
			if index := f.unscaled(in.Args[1]); lenient[index] != nil {
				lenient[in.Dest] = lenient[index]
				delete(lenient, index)
			}
		case in.Op == ir.Load || in.Op == ir.Store || in.Op == ir.Copy && f.isPositive(in.Args[2]):
			for i, address := range in.Args {
				if test := lenient[address]; test != nil && (i == 0 || i == 1 && in.Op == ir.Copy) {
					test.Op = ir.ULess
				}
			}
		}
	}
}

func (f *function) isPositive(v ir.Value) bool {
	n, known := f.number(v)
	return known && n > 0
}

func (f *function) unscaled(offset ir.Value) ir.Value {
	if !offset.IsConst() {
		if in := f.def(offset); in.Op == ir.Mul && in.Args[1].IsConst() {
			offset = in.Args[0]
		}
	}
	return f.unwidened(offset)
}

func (f *function) unwidened(index ir.Value) ir.Value {
	if !index.IsConst() {
		if in := f.def(index); in.Op == ir.ZeroExtend || in.Op == ir.SignExtend {
			return in.Args[0]
		}
	}
	return index
}
