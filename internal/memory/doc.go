// Package memory is the symbolic heap.
//
// Memory holds what every path agrees on: each block's size, alignment and symbolic address. A
// Heap is one path's view: which blocks are live, and what they hold. Heaps are persistent, so a
// fork costs nothing and a merge costs what changed.
//
// A block's contents are pages of bytes over a layer. Writes at known offsets go to the pages, in
// which a value stays whole until part of it is read. So do writes at one of a few offsets, each
// under its condition. Any other write, copy or fill, of whatever length, becomes one layer, and is
// resolved when read. A lookup is therefore linear only in its own block's unresolved writes.
//
// Every operation states its obligations through Memory.Require, and then takes them as met: what
// it returns means something only in executions that have had no fault.
package memory
