package cli

import (
	"fmt"
	"slices"

	"cupel/internal/ir"
)

// entry returns the function that starts the test of this name.
func (b *built) entry(name string) (*ir.Symbol, error) {
	symbol, err := b.program.Lookup(name)
	switch {
	case err != nil && name == "main":
		return nil, fmt.Errorf("%w\nName the function to verify with --entry", err)
	case err != nil:
		return nil, fmt.Errorf("%w\nAn entry must not be generic, or a Rust function that is inline or unused", err)
	case symbol.Name != "main":
		return symbol, nil
	}
	main, err := symbol.Func()
	switch {
	case err != nil || main.Params != 2:
		return symbol, err
	case uses(main, 1):
		return b.program.Lookup("__cupel_start_with_argv")
	default:
		return b.program.Lookup("__cupel_start_without_argv")
	}
}

// uses reports whether what fn does can depend on a register's value.
func uses(fn *ir.Func, register ir.Value) bool {
	for _, block := range fn.Blocks {
		for _, in := range block.Instrs {
			if in.Op != ir.Name && in.Op != ir.Defined && slices.Contains(in.Args, register) {
				return true
			}
		}
	}
	return false
}
