package llvm

import (
	"slices"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

const (
	maxScalars = 1 << 14   // the registers that one LLVM value may take
	maxBits    = 1<<16 - 1 // the widest integer that the engine has
)

func integerType(bits uint64) ir.Type {
	if bits > maxBits {
		unmodelled("an integer of %d bits", bits)
	}
	return ir.Int(uint32(bits))
}

var floatTypes = [...]ir.Type{
	bitcode.HalfType: ir.F16, bitcode.BFloatType: ir.BF16, bitcode.FloatType: ir.F32,
	bitcode.DoubleType: ir.F64, bitcode.X87Type: ir.F80, bitcode.QuadType: ir.F128,
}

var (
	i8  = ir.Int(8)
	i32 = ir.Int(32)
)

// scalarType returns the IR's form of a type that is not a vector or an aggregate.
func (l *lowering) scalarType(t *bitcode.Type) ir.Type {
	switch t.Kind {
	case bitcode.IntegerType, bitcode.MMXType:
		return integerType(uint64(t.Bits))
	case bitcode.PointerType:
		if t.AddressSpace != 0 {
			unmodelled("a pointer into address space %d", t.AddressSpace)
		}
		return l.Target.Pointer()
	case bitcode.DoubleDoubleType:
		unmodelled("the type ppc_fp128")
	case bitcode.ScalableVectorType:
		unmodelled("a scalable vector")
	case bitcode.OpaqueType:
		unmodelled("the type %q", t.Name)
	}
	if !t.IsFloat() {
		reject("a value has a type that no value can have")
	}
	return floatTypes[t.Kind]
}

// scalars lists the types of the scalars in t. The caller must not change the list.
func (l *lowering) scalars(t *bitcode.Type) []ir.Type {
	types, seen := l.types[t]
	if seen {
		return types
	}
	limit := func(n uint64) {
		if n > maxScalars {
			unmodelled("a value of more than %d scalars", maxScalars)
		}
	}
	switch t.Kind {
	case bitcode.VoidType, bitcode.TokenType, bitcode.MetadataType:
	case bitcode.StructType:
		for _, field := range t.Fields {
			types = append(types, l.scalars(field)...)
			limit(uint64(len(types)))
		}
	case bitcode.ArrayType, bitcode.VectorType:
		if element := l.scalars(t.Elem); len(element) > 0 {
			limit(t.Len)
			limit(t.Len * uint64(len(element)))
			types = slices.Repeat(element, int(t.Len))
		}
	default:
		types = []ir.Type{l.scalarType(t)}
	}
	l.types[t] = types
	return types
}

// isPacked reports whether t is a vector whose lanes do not start at whole bytes.
func isPacked(t *bitcode.Type) bool { return t.Kind == bitcode.VectorType && t.Elem.Bits%8 != 0 }

// width is the number of bits in a scalar or a vector.
func width(t *bitcode.Type) uint64 { return max(t.Len, 1) * uint64(t.Lane().Bits) }

// storeSize is how many bytes a store of a scalar or a vector writes.
func storeSize(t *bitcode.Type) uint64 { return (width(t) + 7) / 8 }
