// Package wasm decodes and validates WebAssembly modules, and lowers their functions to the IR.
//
// It covers the MVP with sign extension, saturating truncation, multi-value and bulk memory, and
// call_indirect on any table. A function that uses anything else, such as a vector or a reference,
// is not an error: it is left unvalidated, and calling it is inconclusive. So is reaching
// table.init, table.copy or elem.drop.
//
// What lies outside a function, which is its memory, globals, tables and callees, belongs to an
// Environment. The lowering does the bounds checks, so the environment sees only valid accesses.
package wasm

import (
	"fmt"
	"slices"
)

// Type is a value type, numbered as the binary format numbers it.
type Type byte

// The value types.
const (
	I32       Type = 0x7f
	I64       Type = 0x7e
	F32       Type = 0x7d
	F64       Type = 0x7c
	v128      Type = 0x7b
	funcRef   Type = 0x70
	externRef Type = 0x6f
	anyType   Type = 0 // on the stack of unreachable code
)

var typeNames = map[Type]string{
	I32: "i32", I64: "i64", F32: "f32", F64: "f64", v128: "v128", funcRef: "funcref", externRef: "externref", anyType: "a value",
}

func (t Type) String() string { return typeNames[t] }

// IsNumber reports whether t is one of the four types that have semantics here.
func (t Type) IsNumber() bool { return t >= F64 }

// IsFloat reports whether t is F32 or F64.
func (t Type) IsFloat() bool { return t == F32 || t == F64 }

// Bits returns the width of a number.
func (t Type) Bits() uint32 {
	if t == I64 || t == F64 {
		return 64
	}
	return 32
}

// Signature is a function type.
type Signature struct{ Params, Results []Type }

// Equal reports whether two function types are the same.
func (s Signature) Equal(other Signature) bool {
	return slices.Equal(s.Params, other.Params) && slices.Equal(s.Results, other.Results)
}

// PageBits is the base-2 logarithm of a page's size.
const PageBits = 16

// Module is a valid module. Imports come first in each index space.
type Module struct {
	Types     []Signature
	Functions []*Function
	Tables    []Table
	Memories  []Limits
	Globals   []Global
	Elements  []Segment[int] // of function indices, with Null for none
	Data      []Segment[byte]
	Imports   []*Import
	Start     int // a function's index, or Null

	dataCount int // Null if it is not declared
}

// Null stands for no function.
const Null = -1

// Import names something that the host provides.
type Import struct{ Module, Field string }

// Function is a function, which has a body unless it is imported.
type Function struct {
	Signature
	Index    int
	Import   *Import
	Exports  []string
	Name     string      // from the name section
	Locals   []Type      // the parameters, then the others
	Callees  []int       // the functions that it calls by index
	Indirect []Signature // the types of its other calls
	Unknown  string      // what it uses that has no semantics here, if anything
	code     []instruction
}

// String returns the best name that f has.
func (f *Function) String() string {
	switch {
	case f.Import != nil:
		return f.Import.Module + "." + f.Import.Field
	case len(f.Exports) > 0:
		return f.Exports[0]
	case f.Name != "":
		return f.Name
	default:
		return fmt.Sprint("func ", f.Index)
	}
}

// Limits bound the size of a memory in pages, or of a table in elements.
type Limits struct {
	Min, Max uint32
	Import   *Import
}

// Table is a table of references.
type Table struct {
	Limits
	of Type
}

// Global is a global variable.
type Global struct {
	Type    Type
	Mutable bool
	Import  *Import
	Initial Constant
}

// Constant is a constant expression.
type Constant struct {
	Bits   uint64
	Global int // the imported global whose value it is, or Null if it is Bits
}

// Segment is an element or data segment.
type Segment[T any] struct {
	Contents []T
	Active   bool // it is written at instantiation, and then dropped
	Target   int  // the table or memory of an active segment
	Offset   Constant

	of Type // its elements
}
