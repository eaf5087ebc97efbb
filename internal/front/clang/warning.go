package clang

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"cupel/internal/front/llvm"
	"cupel/internal/ir"
)

// The warnings that tell of what the bitcode does not.
const (
	castWarning        = "cast-align" // a pointer is cast to a type that needs more alignment
	unsequencedWarning = "unsequenced"
)

type warning struct {
	name, message string
	at            ir.Location
}

func parseWarnings(diagnostics string) (warnings []warning) {
	if diagnostics == "" {
		return nil
	}
	for _, match := range regexp.MustCompile(`(?m)^(.+):(\d+):(\d+): warning: (.+) \[-W([a-z-]+)\]$`).FindAllStringSubmatch(diagnostics, -1) {
		line, _ := strconv.Atoi(match[2])
		column, _ := strconv.Atoi(match[3])
		warnings = append(warnings, warning{match[5], match[4], ir.Location{File: match[1], Line: line, Column: column}})
	}
	return warnings
}

// remarksOf returns what the warnings say of each line, or nil if they say nothing.
func remarksOf(warnings []warning) func(ir.Location) llvm.Remarks {
	lineOf := func(at ir.Location) ir.Location { return ir.Location{File: filepath.Base(at.File), Line: at.Line} }
	lines := map[ir.Location]llvm.Remarks{}
	for _, w := range warnings {
		remarks := lines[lineOf(w.at)]
		switch w.name {
		case castWarning:
			remarks.CastAlign, _ = strconv.ParseUint(w.message[strings.LastIndexByte(w.message, ' ')+1:], 10, 64)
		case unsequencedWarning:
			remarks.Unsequenced, remarks.Column = strings.ReplaceAll(w.message, "'", "`"), w.at.Column
		default:
			continue
		}
		lines[lineOf(w.at)] = remarks
	}
	if len(lines) == 0 {
		return nil
	}
	return func(at ir.Location) llvm.Remarks { return lines[lineOf(at)] }
}
