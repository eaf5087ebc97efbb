package clang

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/ir"
)

// FoldedFault is undefined behaviour in a constant expression that clang evaluated itself, as it
// does in array and static initialisers. The bitcode keeps no trace of it: only a warning tells.
type FoldedFault struct {
	Kind    check.Kind
	Message string
	At      ir.Location
}

var foldingWarnings = []struct {
	name    string
	kind    check.Kind
	onlyInC bool
}{
	{"integer-overflow", check.Overflow, false},
	{"shift-count-overflow", check.Shift, false},
	{"shift-count-negative", check.Shift, false},
	{"shift-overflow", check.Shift, false},
	{"shift-sign-overflow", check.Shift, true},
	{"shift-negative-value", check.Shift, false},
	{"literal-conversion", check.FloatToInt, false},
	{"float-overflow-conversion", check.FloatToInt, false},
}

// foldedFaults returns the faults that clang warned of and left no check for.
func foldedFaults(module *ir.Module, warnings []warning) ([]FoldedFault, error) {
	faults := warnedFaults(warnings)
	for _, symbol := range module.Symbols {
		if len(faults) == 0 {
			break
		}
		if symbol.Func == nil {
			continue
		}
		fn, err := symbol.Func()
		if err != nil {
			return nil, err
		}
		faults = slices.DeleteFunc(faults, func(fault FoldedFault) bool { return checks(fn, fault) })
	}
	if !slices.ContainsFunc(warnings, func(w warning) bool { return slices.Contains(strayWarnings, w.name) }) {
		return faults, nil
	}
	strays, err := strayPointers(module)
	return append(faults, strays...), err
}

func warnedFaults(warnings []warning) (faults []FoldedFault) {
	for _, w := range warnings {
		message, _, _ := strings.Cut(w.message, ";")
		for _, folding := range foldingWarnings {
			// The warnings of conversions also tell of a fraction that is lost.
			if folding.name == w.name && (folding.kind != check.FloatToInt || strings.Contains(message, "out of range")) {
				faults = append(faults, FoldedFault{folding.kind, message, w.at})
			}
		}
	}
	return faults
}

// strayWarnings tell of a constant pointer outside its array, in code or in an initialiser. They only
// say that it is worth reading every variable.
var strayWarnings = []string{"array-bounds", "array-bounds-pointer-arithmetic"}

// strayPointers finds the variables that start with a pointer outside the variable that it is made from.
func strayPointers(module *ir.Module) (faults []FoldedFault, err error) {
	variables := map[*ir.Symbol]*ir.Global{}
	for _, symbol := range module.Symbols {
		if symbol.Global != nil {
			if variables[symbol], err = symbol.Global(); err != nil {
				return nil, err
			}
		}
	}
	for _, symbol := range module.Symbols {
		if variables[symbol] == nil {
			continue
		}
		for _, r := range variables[symbol].Relocations {
			if target := variables[r.Symbol]; target != nil && r.Minus == nil && r.Addend > target.Size {
				message := fmt.Sprintf("a pointer is moved out of `%s`", target.Variable().Name)
				faults = append(faults, FoldedFault{check.PointerArithmetic, message, variables[symbol].Variable().Declared})
			}
		}
	}
	return faults, nil
}

// checks reports whether fn has an obligation where the fault is.
func checks(fn *ir.Func, fault FoldedFault) bool {
	for _, block := range fn.Blocks {
		for _, in := range block.Instrs {
			if in.Op != ir.Check && in.Op != ir.Fail {
				continue
			}
			at := fn.Debug.Locate(in.Pos)[0]
			if at.Line == fault.At.Line && at.Column == fault.At.Column && filepath.Base(at.File) == filepath.Base(fault.At.File) {
				return true
			}
		}
	}
	return false
}
