// Package pass readies a function for the engine.
package pass

import "cupel/internal/ir"

// Prepare rewrites f in place into the form that the engine runs.
func Prepare(f *ir.Func) {
	for i, b := range f.Blocks {
		b.Index = i
	}
}
