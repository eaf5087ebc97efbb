// Package generate writes random programs. Each is a function from two 32-bit numbers to a 64-bit
// digest of what it computed, and may have faults, but only ones that a native run can see.
//
// Many programs share one file, after one prelude. A program in C or C++ means the same with 32-bit and
// 64-bit pointers, and in any order of evaluation. It may use these macros, which its harness defines:
//
//	ASSUME(c)       c holds natively, and is assumed by Cupel
//	RESTORE(g)      gives a global the value that it had at the start of the process
//	DEFINED(byte)   is a fault unless the byte was written; programs write only bytes below 0x80
//	NATIVELY(code)  is left out of the source that Cupel is given
package generate

import (
	"context"
	"math/rand/v2"
)

// Generator writes programs of one kind.
type Generator struct {
	Name      string
	Extension string // of its language's files
	Prelude   string
	// Program returns the text of a function, and of whatever it needs beyond the prelude.
	Program func(ctx context.Context, random *rand.Rand, function string) (string, error)
}

// The generators.
var (
	Arithmetic = fromGrammar("arithmetic.c")
	Calls      = fromGrammar("calls.c")
	Classes    = fromGrammar("classes.cpp")
	Language   = fromGrammar("language.c")
	Floats     = fromGrammar("floats.c")
	Heap       = fromGrammar("heap.c")
	Library    = fromGrammar("library.c")
	Mixed      = fromGrammar("mixed.c")
	Rust       = fromGrammar("rust.rs")
	Csmith     = &Generator{Name: "csmith", Extension: ".c", Prelude: csmithPrelude, Program: csmith}
)
