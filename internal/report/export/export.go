// Package export writes a run's report in the forms that other programs read: a page for a browser,
// JUnit XML, SARIF and LCOV.
//
// Each is made from a report.Run alone, so a merged run gives the same as a whole one. Names and
// source text reach each form only through its own encoder, and so stay text.
package export

import (
	"os"

	"cupel/internal/report"
)

// pathOf returns where a frame's file is. A run that was made elsewhere may have had another folder.
func pathOf(f report.Frame) string {
	if _, err := os.Stat(f.Path()); err != nil {
		return f.File
	}
	return report.Shorten(f.Path())
}

func fullName(t report.Test) string {
	if t.Crate == "" {
		return t.Name
	}
	return t.Crate + "::" + t.Name
}

func message(summary, detail string) string {
	if detail == "" {
		return summary
	}
	return summary + ": " + detail
}
