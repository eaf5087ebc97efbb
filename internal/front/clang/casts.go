package clang

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"cupel/internal/ir"
)

// castWarning tells of the casts of pointers to types that need more alignment.
const castWarning = "-Wcast-align"

// aligningCasts returns the alignment that each line casts a pointer to, or nil if none does.
func aligningCasts(diagnostics string) func(ir.Location) uint64 {
	if !strings.Contains(diagnostics, castWarning) {
		return nil
	}
	casts := map[ir.Location]uint64{}
	warning := regexp.MustCompile(`(?m)^(.+):(\d+):\d+: warning: .* to (\d+) \[` + castWarning + `\]$`)
	for _, match := range warning.FindAllStringSubmatch(diagnostics, -1) {
		line, _ := strconv.Atoi(match[2])
		casts[ir.Location{File: filepath.Base(match[1]), Line: line}], _ = strconv.ParseUint(match[3], 10, 64)
	}
	return func(at ir.Location) uint64 { return casts[ir.Location{File: filepath.Base(at.File), Line: at.Line}] }
}
