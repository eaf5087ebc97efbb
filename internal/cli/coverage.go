package cli

import (
	"slices"
	"strings"

	"cupel/internal/engine"
	"cupel/internal/ir"
	"cupel/internal/report"
)

func (r *routine) watchesSource() bool { return r.coverage || r.page != "" || r.lcov != "" }

// ownModules lists the user's code: the linked files, and the crates of the workspace that they use.
func (b *built) ownModules() ([]*ir.Module, error) {
	if b.localCrates == nil {
		return b.modules, nil
	}
	crates, err := b.localCrates()
	return slices.Concat(b.modules, crates), err
}

// pointsOf lists every line and branch, so that the functions which no test calls are counted.
func pointsOf(modules []*ir.Module) (points []engine.Point) {
	for _, module := range modules {
		for _, s := range module.Symbols {
			if s.Func == nil {
				continue
			}
			if f, err := s.Func(); err == nil && report.IsOwn(f.Debug.Locate(0)[0]) && !isTestRunner(f.Debug.Locate(0)[0]) {
				points = append(points, engine.PointsOf(f, report.IsOwn)...)
			}
		}
	}
	return points
}

// isTestRunner recognises the main that rustc adds to a crate that is built as a test.
func isTestRunner(at ir.Location) bool {
	return at.Line == 1 && strings.HasSuffix(at.Function, "::main")
}
