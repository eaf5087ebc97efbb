package ir

import "fmt"

// TypeKind says how a scalar's bits are read.
type TypeKind uint8

// The kinds of scalar. Those from Half on are floats.
const (
	Void TypeKind = iota
	Integer
	Pointer
	Half
	BFloat
	Single
	Double
	Extended // x87, 80 bits
	Quad
)

// Type is the type of a scalar. The zero Type is that of an instruction without a result.
type Type struct {
	Kind TypeKind
	Bits uint32
}

// Common types.
var (
	Bool = Int(1)
	F16  = Type{Half, 16}
	BF16 = Type{BFloat, 16}
	F32  = Type{Single, 32}
	F64  = Type{Double, 64}
	F80  = Type{Extended, 80}
	F128 = Type{Quad, 128}
)

// Int returns the integer type of the given width.
func Int(bits uint32) Type { return Type{Integer, bits} }

// IsFloat reports whether t is a floating-point type.
func (t Type) IsFloat() bool { return t.Kind >= Half }

// Bytes is how many bytes a load or store of t touches.
func (t Type) Bytes() uint64 { return (uint64(t.Bits) + 7) / 8 }

func (t Type) String() string {
	switch t.Kind {
	case Void:
		return "void"
	case Integer:
		return fmt.Sprintf("i%d", t.Bits)
	case Pointer:
		return "ptr"
	case BFloat:
		return "bf16"
	default:
		return fmt.Sprintf("f%d", t.Bits)
	}
}

// Target is what the meaning of a program takes from the machine that it was compiled for.
type Target struct {
	Triple      string
	PointerBits uint32
	BigEndian   bool
}

// Pointer returns the target's pointer type.
func (t Target) Pointer() Type { return Type{Pointer, t.PointerBits} }

// Size returns the target's pointer-sized integer type.
func (t Target) Size() Type { return Int(t.PointerBits) }
