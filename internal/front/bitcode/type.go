package bitcode

// TypeKind says what a type is.
type TypeKind uint8

// The kinds of type.
const (
	VoidType TypeKind = iota
	IntegerType
	PointerType
	HalfType
	BFloatType
	FloatType
	DoubleType
	X87Type
	QuadType
	DoubleDoubleType
	MMXType
	VectorType
	ScalableVectorType
	ArrayType
	StructType
	OpaqueType // a struct without a body, or a type that only one target knows
	FunctionType
	LabelType
	MetadataType
	TokenType
)

// Type is a type, laid out for the module's target. Equal types may have different addresses.
type Type struct {
	Kind         TypeKind
	Packed       bool
	Variadic     bool
	nesting      uint16 // how many types deep its innermost member is
	Bits         uint32 // of a scalar, and 0 for other types
	AddressSpace uint64
	Name         string
	Len          uint64   // of an array or vector
	Elem         *Type    // of an array or vector; a function's result
	Fields       []*Type  // of a struct; a function's parameters
	Offsets      []uint64 // of a struct's fields
	Size, Align  uint64   // in bytes, as an element of an array
}

// IsFloat reports whether t is a floating-point scalar.
func (t *Type) IsFloat() bool { return t.Kind >= HalfType && t.Kind <= DoubleDoubleType }

// IsVector reports whether t is a vector, scalable or not.
func (t *Type) IsVector() bool { return t.Kind == VectorType || t.Kind == ScalableVectorType }

// Lane returns the type of a vector's elements, or else t itself.
func (t *Type) Lane() *Type {
	if t.IsVector() {
		return t.Elem
	}
	return t
}

// Count returns how many members a struct, array or vector has.
func (t *Type) Count() uint64 {
	if t.Kind == StructType {
		return uint64(len(t.Fields))
	}
	return t.Len
}

// Member returns the type and byte offset of a member of a struct, array or vector.
func (t *Type) Member(i uint64) (*Type, uint64) {
	switch t.Kind {
	case StructType:
		return t.Fields[i], t.Offsets[i]
	case ArrayType:
		return t.Elem, i * t.Elem.Size
	default:
		return t.Elem, i * uint64(t.Elem.Bits) / 8
	}
}

// Codes of type records.
const (
	typeCount         = 1
	typeOpaque        = 6
	typeInteger       = 7
	typeTypedPointer  = 8
	typeArray         = 11
	typeVector        = 12
	typeLiteralStruct = 18
	typeName          = 19
	typeNamedStruct   = 20
	typeFunction      = 21
	typePointer       = 25
	typeTarget        = 26
)

// plainTypes are those that their record's code describes in full.
var plainTypes = map[uint64]Type{
	2: {Kind: VoidType}, 3: {Kind: FloatType, Bits: 32}, 4: {Kind: DoubleType, Bits: 64}, 5: {Kind: LabelType},
	10: {Kind: HalfType, Bits: 16}, 13: {Kind: X87Type, Bits: 80}, 14: {Kind: QuadType, Bits: 128},
	15: {Kind: DoubleDoubleType, Bits: 128}, 16: {Kind: MetadataType}, 17: {Kind: MMXType, Bits: 64},
	22: {Kind: TokenType}, 23: {Kind: BFloatType, Bits: 16}, 24: {Kind: OpaqueType, Name: "x86_amx"},
}

var (
	voidType  = &Type{Kind: VoidType, Align: 1}
	tokenType = &Type{Kind: TokenType, Align: 1}
	boolType  = &Type{Kind: IntegerType, Bits: 1, Size: 1, Align: 1}
)

func (t *tables) typeAt(id uint64) *Type { return item(t.types, id, "type") }

func (t *tables) typeList(ids []uint64) []*Type {
	types := make([]*Type, len(ids))
	for i, id := range ids {
		types[i] = t.typeAt(id)
	}
	return types
}

func (t *tables) readTypes(b block) {
	var (
		name string
		next uint64
	)
	for b.nextRecord() {
		switch b.code {
		case typeCount:
			if t.types != nil || b.field(0) > b.left()/b.entryWidth {
				fail("the number of types is wrong")
			}
			t.types = make([]Type, b.field(0))
		case typeName:
			name = text(b.fields)
		default:
			*t.typeAt(next) = t.readType(&b.record, name)
			name = ""
			next++
		}
	}
	for i := range t.types {
		t.module.Layout.place(&t.types[i], 0)
	}
	t.pointer = t.derive(Type{Kind: PointerType})
}

func (t *tables) readType(r *record, name string) Type {
	switch r.code {
	case typeInteger:
		bits := r.take()
		if bits == 0 || bits > 1<<23 {
			fail("an integer has %d bits", bits)
		}
		return Type{Kind: IntegerType, Bits: uint32(bits)}
	case typeTypedPointer:
		r.take()
		return Type{Kind: PointerType, AddressSpace: r.optional()}
	case typePointer:
		return Type{Kind: PointerType, AddressSpace: r.take()}
	case typeArray:
		return Type{Kind: ArrayType, Len: r.take(), Elem: t.typeAt(r.take())}
	case typeVector:
		vector := Type{Kind: VectorType, Len: r.take(), Elem: t.typeAt(r.take())}
		if r.optional() != 0 {
			vector.Kind = ScalableVectorType
		}
		return vector
	case typeLiteralStruct, typeNamedStruct:
		return Type{Kind: StructType, Name: name, Packed: r.take() != 0, Fields: t.typeList(r.rest())}
	case typeOpaque, typeTarget:
		return Type{Kind: OpaqueType, Name: name}
	case typeFunction:
		return Type{Kind: FunctionType, Variadic: r.take() != 0, Elem: t.typeAt(r.take()), Fields: t.typeList(r.rest())}
	default:
		plain, known := plainTypes[r.code]
		if !known {
			fail("a type has the unknown code %d", r.code)
		}
		return plain
	}
}

// derive lays out a type that the file implies without listing it.
func (t *tables) derive(typ Type) *Type {
	t.module.Layout.place(&typ, 0)
	return &typ
}

func (t *tables) pointerIn(addressSpace uint64) *Type {
	if addressSpace == 0 {
		return t.pointer
	}
	return t.derive(Type{Kind: PointerType, AddressSpace: addressSpace})
}

// shapedLike returns lane, or a vector of it if shape is a vector.
func (t *tables) shapedLike(shape, lane *Type) *Type {
	if !shape.IsVector() {
		return lane
	}
	return t.derive(Type{Kind: shape.Kind, Len: shape.Len, Elem: lane})
}
