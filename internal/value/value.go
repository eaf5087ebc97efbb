// Package value is what registers and memory hold: a scalar whose bits may be symbolic, may be
// partly undefined, and may be an offset from a block's address.
//
// Pointers and integers are one thing here, so provenance survives casts and copies at no cost.
// A block's address enters a term only when a program computes something that depends on it.
package value

import "cupel/internal/term"

// Block numbers a block of memory. Zero is no block, whose address is 0.
type Block uint32

// Base is a Block if it is not negative. Otherwise it is the negated id of a finite term, each of
// whose cases is a Block and a displacement into it: a merged pointer that is to one node's left
// link or another's right must not also seem to be to the first one's right.
type Base int32

// MaxWidth is the most bits that a value has.
const MaxWidth = 1<<16 - 1

// Value is the address of Base plus an offset, which is Sym or, if that is None, Bits. Plain
// integers have no Base. Only a value of over 64 bits has a constant for Sym.
type Value struct {
	Bits  uint64
	Sym   term.T
	Undef term.T // a mask of the undefined bits; None if there are none
	Base  Base
	Width uint16
	// Wild means that the offset is not known to lie between 0 and the block's size.
	Wild bool
	// Poison is one more than the check.Kind that made bits undefined, or 0 if they never had a value.
	Poison uint8
}

// Int returns a constant of at most 64 bits.
func Int(width uint32, bits uint64) Value {
	return Value{Bits: bits & term.Mask(width), Width: uint16(width)}
}

// Pointer returns the address of a block.
func Pointer(width uint32, block Block) Value { return Value{Base: Base(block), Width: uint16(width)} }

// IsPlain reports whether Bits is all there is to v.
func (v *Value) IsPlain() bool { return uint32(v.Sym)|uint32(v.Undef)|uint32(v.Base) == 0 }

// Size returns v's width in bits.
func (v Value) Size() uint32 { return uint32(v.Width) }
