package llvm

import (
	"debug/dwarf"
	"fmt"
	"slices"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// Where the fields are in the records of types.
const (
	typeTag, typeName                                      = 1, 2
	basicSize, basicEncoding                               = 3, 5
	typeScope, typeBase, typeSize, typeOffset, typeFlags   = 5, 6, 7, 9, 10
	typeAlign                                              = 8
	compositeElements                                      = 11
	subrangeCount                                          = 1
	enumeratorBits, enumeratorName, enumeratorValue        = 1, 2, 3
	staticMemberFlag, declarationFlag, unsignedEnumeration = 1 << 12, 1 << 2, 1 << 1
)

// encodings maps DWARF's encodings of base types.
var encodings = map[uint64]ir.SourceKind{
	0x2: ir.BoolType, 0x4: ir.FloatType, 0x5: ir.SignedType, 0x6: ir.SignedCharType,
	0x7: ir.UnsignedType, 0x8: ir.UnsignedCharType, 0x10: ir.UnicodeType,
}

// typeReader decodes a type and the types that it contains.
type typeReader struct {
	*source
	seen    map[bitcode.Ref]*ir.SourceType
	pointee bool // this is inside a pointee or an aggregate, whose pointers are not followed
	depth   int
}

func (s *source) sourceType(ref bitcode.Ref) *ir.SourceType {
	return typeReader{source: s, seen: map[bitcode.Ref]*ir.SourceType{}}.read(ref)
}

func (r typeReader) read(ref bitcode.Ref) *ir.SourceType {
	t, seen := r.seen[ref]
	if r.depth++; !seen && r.depth < 10*maxDepth {
		r.seen[ref] = nil // ends a cycle
		t = r.decode(r.node(ref))
		r.seen[ref] = t
	}
	return t
}

// integer returns the constant that a node wraps, or 0.
func (s *source) integer(n bitcode.Node) uint64 {
	c, _ := s.scope.Constant(n.Value())
	return c.Bits
}

// bits reads a size or offset. From LLVM 21, a flag says that it refers to a constant.
func (r typeReader) bits(n bitcode.Node, field int) uint64 {
	isReference := uint64(1 << 1)
	if n.Kind == bitcode.CompositeTypeNode {
		isReference = 1 << 2
	}
	if n.Field(0)&isReference != 0 {
		return r.integer(r.child(n, field))
	}
	return n.Field(field)
}

func (r typeReader) decode(n bitcode.Node) *ir.SourceType {
	if n.Kind != bitcode.BasicTypeNode && n.Kind != bitcode.DerivedTypeNode && n.Kind != bitcode.CompositeTypeNode {
		return nil
	}
	t := &ir.SourceType{Name: r.child(n, typeName).Text}
	if n.Kind == bitcode.BasicTypeNode {
		t.Kind, t.Size = encodings[n.Field(basicEncoding)], (r.bits(n, basicSize)+7)/8
		return t
	}
	t.Size = r.bits(n, typeSize) / 8
	r.pointee = r.pointee || n.Kind == bitcode.CompositeTypeNode
	switch tag := dwarf.Tag(n.Field(typeTag)); tag {
	case dwarf.TagTypedef, dwarf.TagConstType, dwarf.TagVolatileType, dwarf.TagRestrictType, dwarf.TagAtomicType:
		base := r.read(n.Ref(typeBase))
		if base == nil || t.Name == "" {
			return base
		}
		renamed := *base
		renamed.Name = t.Name
		return &renamed
	case dwarf.TagPointerType, dwarf.TagReferenceType, dwarf.TagRvalueReferenceType:
		t.Kind, t.Size = ir.PointerType, r.module.Target.Pointer().Bytes()
		base := r.child(n, typeBase)
		if !r.pointee {
			t.Elem = typeReader{r.source, map[bitcode.Ref]*ir.SourceType{}, true, r.depth}.read(n.Ref(typeBase))
		}
		t.ToConstant = base.Kind == bitcode.DerivedTypeNode && dwarf.Tag(base.Field(typeTag)) == dwarf.TagConstType
		if t.Name == "" {
			t.Name = r.spell(n, 0)
		}
	case dwarf.TagArrayType:
		return r.array(n)
	case dwarf.TagEnumerationType:
		t.Kind, t.Elem, t.Enumerators = ir.EnumType, r.read(n.Ref(typeBase)), r.enumerators(n)
	case dwarf.TagStructType, dwarf.TagClassType:
		r.members(n, t, ir.StructType)
	case dwarf.TagUnionType:
		r.members(n, t, ir.UnionType)
	}
	return t
}

// spell names a pointer type without decoding what it points to.
func (r typeReader) spell(n bitcode.Node, depth int) string {
	switch name := r.child(n, typeName).Text; {
	case n.Kind == bitcode.NoNode:
		return "void"
	case n.Kind != bitcode.BasicTypeNode && n.Kind != bitcode.DerivedTypeNode && n.Kind != bitcode.CompositeTypeNode:
		return "function"
	case name != "":
		return name
	case n.Kind != bitcode.DerivedTypeNode || depth > maxDepth:
		return "unnamed"
	}
	base := r.spell(r.child(n, typeBase), depth+1)
	suffix := map[dwarf.Tag]string{dwarf.TagPointerType: "*", dwarf.TagReferenceType: "&", dwarf.TagRvalueReferenceType: "&&"}[dwarf.Tag(n.Field(typeTag))]
	if suffix != "" && base[len(base)-1] != '*' {
		base += " "
	}
	return base + suffix
}

func (r typeReader) array(n bitcode.Node) *ir.SourceType {
	element := r.read(n.Ref(typeBase))
	if element == nil {
		return nil
	}
	t, dimensions := element, ""
	for _, subrange := range slices.Backward(r.child(n, compositeElements).Fields) {
		count := r.integer(r.child(r.node(bitcode.Ref(subrange)), subrangeCount))
		if int64(count) <= 0 {
			count, dimensions = 0, "[]"+dimensions
		} else {
			dimensions = fmt.Sprintf("[%d]%s", count, dimensions)
		}
		t = &ir.SourceType{Name: element.Name + dimensions, Kind: ir.ArrayType, Size: count * t.Size, Elem: t, Count: count}
	}
	return t
}

func (r typeReader) enumerators(n bitcode.Node) (list []ir.Enumerator) {
	for _, ref := range r.child(n, compositeElements).Fields {
		e := r.node(bitcode.Ref(ref))
		value := bitcode.Signed(e.Field(enumeratorValue))
		if bits := e.Field(enumeratorBits); e.Field(0)&unsignedEnumeration == 0 && bits < 64 {
			value = signExtend(uint64(value), uint32(bits))
		}
		list = append(list, ir.Enumerator{Name: r.child(e, enumeratorName).Text, Value: value})
	}
	return list
}

// members leaves t Opaque if it is only declared, or has variants as a Rust enum does.
func (r typeReader) members(n bitcode.Node, t *ir.SourceType, kind ir.SourceKind) {
	if n.Field(typeFlags)&declarationFlag != 0 {
		return
	}
	var fields []ir.Field
	for _, ref := range r.child(n, compositeElements).Fields {
		member := r.node(bitcode.Ref(ref))
		tag := dwarf.Tag(member.Field(typeTag))
		if member.Kind == bitcode.CompositeTypeNode && tag == dwarf.TagVariantPart {
			return
		}
		if member.Kind != bitcode.DerivedTypeNode || tag != dwarf.TagMember && tag != dwarf.TagInheritance ||
			member.Field(typeFlags)&staticMemberFlag != 0 {
			continue
		}
		field := ir.Field{
			Name: r.child(member, typeName).Text, Type: r.read(member.Ref(typeBase)),
			BitOffset: r.bits(member, typeOffset), Bits: r.bits(member, typeSize),
		}
		if field.Type == nil {
			field.Type = &ir.SourceType{Size: field.Bits / 8}
		}
		if tag == dwarf.TagInheritance {
			field.Name, field.Bits = field.Type.Name, 8*field.Type.Size
		}
		fields = append(fields, field)
	}
	t.Kind, t.Fields = kind, fields
}
