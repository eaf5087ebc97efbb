package ir

import (
	"slices"
	"strings"
)

// mostElements is how many of an array's elements Booleans looks into.
const mostElements = 256

// Booleans lists the offsets of the bytes that are Booleans in every value of a type, which may be nil.
func (t *SourceType) Booleans() (offsets []uint64) {
	add := func(part []uint64, at uint64) {
		for _, offset := range part {
			offsets = append(offsets, at+offset)
		}
	}
	switch {
	case t == nil:
	case t.Kind == BoolType && t.Size == 1:
		return []uint64{0}
	case t.Kind == ArrayType && t.Elem != nil:
		element := t.Elem.Booleans()
		for i := range min(t.Count, mostElements) {
			add(element, i*t.Elem.Size)
		}
	case t.Kind == StructType:
		for _, f := range t.Fields {
			if f.Type != nil && (f.Bits == 0 || f.Bits == 8*f.Type.Size) {
				add(f.Type.Booleans(), f.BitOffset/8)
			}
		}
	}
	return offsets
}

// IsNumeric reports whether a type, which may be nil, holds only numbers that may have any bits.
func (t *SourceType) IsNumeric() bool {
	switch {
	case t == nil:
		return false
	case t.Kind == ArrayType:
		return t.Elem.IsNumeric()
	case t.Kind == StructType: // any other may keep a number that has a rule
		return strings.HasPrefix(t.Name, "Atomic") && t.Name != "AtomicBool" && t.wrapped().IsNumeric()
	default:
		return t.Kind == SignedType || t.Kind == UnsignedType || t.Kind == FloatType
	}
}

// wrapped returns what structs of one field hold.
func (t *SourceType) wrapped() *SourceType {
	for t != nil && t.Kind == StructType {
		if len(t.Fields) != 1 {
			return nil
		}
		t = t.Fields[0].Type
	}
	return t
}

// dataSize is a type's size without the padding that ends it.
func (t *SourceType) dataSize() (size uint64) {
	if t.Kind != StructType {
		return t.Size
	}
	for _, f := range t.Fields {
		if f.Type != nil && f.Bits%8 == 0 {
			size = max(size, f.BitOffset/8+f.Type.dataSize())
		} else {
			size = max(size, (f.BitOffset+f.Bits+7)/8)
		}
	}
	return size
}

// ParameterPart says which part of a source parameter one of a function's registers is.
type ParameterPart struct {
	Param    int
	Type     *SourceType
	Offset   uint64
	InMemory bool // the register points to all of it
}

// ParameterParts matches registers with the parameters of the source. It returns nil unless they match exactly.
func (f *Func) ParameterParts(source *Signature) (parts []ParameterPart) {
	owned := func(param int, isResult bool) bool {
		return slices.ContainsFunc(f.Owned, func(o OwnedParam) bool { return o.Param == param && o.IsResult == isResult })
	}
	next := 0
	if owned(0, true) {
		next++
	}
	for _, p := range source.Params {
		if p.Type == nil {
			return nil
		}
		for offset := uint64(0); offset < p.Type.dataSize(); next++ {
			if next == f.Params {
				return nil
			}
			size, inMemory := f.Regs[next].Bytes(), owned(next, false)
			if f.Regs[next].Kind == Pointer && !inMemory && p.Type.Size > 2*size {
				return nil // it is passed by reference, and nothing says so
			}
			offset = (offset + size - 1) / size * size
			parts = append(parts, ParameterPart{next, p.Type, offset, inMemory})
			if offset += size; inMemory || p.Type.Kind == FloatType {
				offset = p.Type.Size
			}
		}
	}
	if next != f.Params {
		return nil
	}
	return parts
}
