// Package bitcode reads the LLVM bitcode that LLVM 14 to 22 write. It gives the file's contents
// in LLVM's own terms, and attaches no meaning to them.
//
// A verifier reaches a few dozen of a standard library's thousands of functions, so the reader
// is lazy. Open reads the records that name the module's globals, and steps over every block.
// Types and attributes are read when the first definition is. A function body, a constant or a
// metadata node is decoded each time it is asked for, from a table of positions, so a Module
// holds little memory and is safe for concurrent use.
//
// Damage gives an error from whichever call meets it, and a truncated file fails to open. The
// reader checks that references are in range, not that the program is well typed. Typed
// pointers are read as opaque ones. Comdats, summaries, use-list orders, calling conventions,
// attributes that only guide optimisation are skipped.
package bitcode
