package clang

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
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
func foldedFaults(module *ir.Module, diagnostics string) ([]FoldedFault, error) {
	faults := warnedFaults(diagnostics)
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
	return faults, nil
}

func warnedFaults(diagnostics string) (faults []FoldedFault) {
	if diagnostics == "" {
		return nil
	}
	warning := regexp.MustCompile(`(?m)^(.+):(\d+):(\d+): warning: (.+) \[-W([a-z-]+)\]$`)
	for _, match := range warning.FindAllStringSubmatch(diagnostics, -1) {
		line, _ := strconv.Atoi(match[2])
		column, _ := strconv.Atoi(match[3])
		message, _, _ := strings.Cut(match[4], ";")
		for _, w := range foldingWarnings {
			// The warnings of conversions also tell of a fraction that is lost.
			if w.name == match[5] && (w.kind != check.FloatToInt || strings.Contains(message, "out of range")) {
				faults = append(faults, FoldedFault{w.kind, message, ir.Location{File: match[1], Line: line, Column: column}})
			}
		}
	}
	return faults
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
