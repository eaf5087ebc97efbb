// Package llvm lowers LLVM bitcode to the IR.
package llvm

import (
	"fmt"

	"cupel/internal/ir"
)

// Options says where a module came from.
type Options struct {
	Unoptimised bool // no LLVM pass has run on it, so all its functions are Strict
	Library     bool // it is not the user's own code
}

// Read opens a bitcode file.
func Read(name string, _ []byte, _ Options) (*ir.Module, error) {
	return nil, fmt.Errorf("%s: bitcode cannot be read yet", name)
}
