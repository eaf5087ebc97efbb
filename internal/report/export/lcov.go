package export

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"cupel/internal/report"
)

// LCOV writes a tracefile, whose counts are of the tests that reach each place.
func LCOV(run report.Run) ([]byte, error) {
	var out bytes.Buffer
	for _, path := range slices.Sorted(maps.Keys(run.Coverage)) {
		var functions, calls, arms, lines records
		var branch report.Site
		block, named := -1, map[string]bool{}
		for _, m := range run.Coverage[path] {
			if name := report.Escape(m.Function); name != "" {
				if named[name] { // an overload
					name += fmt.Sprintf(":%d", m.Line)
				}
				named[name] = true
				functions.add(m, "FN:%d,%s\n", m.Line, name)
				calls.add(m, "FNDA:%d,%s\n", m.Tests, name)
			}
			if m.Branch == 0 {
				lines.add(m, "DA:%d,%d\n", m.Line, m.Tests)
				block = -1
				continue
			}
			if this := (report.Site{Line: m.Line, Column: m.Column, Branch: m.Branch}); this != branch {
				branch, block = this, block+1
			}
			arms.add(m, "BRDA:%d,%d,%d,%d\n", m.Line, block, m.Arm, m.Tests)
		}
		fmt.Fprintf(&out, "TN:\nSF:%s\n%s%sFNF:%d\nFNH:%d\n", report.Escape(path), functions.text, calls.text, functions.found, functions.hit)
		fmt.Fprintf(&out, "%sBRF:%d\nBRH:%d\n%sLF:%d\nLH:%d\nend_of_record\n", arms.text, arms.found, arms.hit, lines.text, lines.found, lines.hit)
	}
	return out.Bytes(), nil
}

type records struct {
	text       []byte
	found, hit int
}

func (r *records) add(m report.Mark, format string, args ...any) {
	r.text, r.found, r.hit = fmt.Appendf(r.text, format, args...), r.found+1, r.hit+min(m.Tests, 1)
}
