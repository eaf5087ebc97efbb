package why3

import (
	"fmt"
	"math/big"
	"strings"

	"cupel/internal/ir"
)

// kind is a type that has a theory. Its exported parts are what the templates read.
type kind struct {
	Module, Type string
	Stride       uint64 // in bytes, as an element of an array
	Fields       []field
	Element      *kind
	Count        uint64
	IsVector     bool

	scalar ir.Type
}

type field struct {
	*kind
	Name   string
	Offset uint64
}

func (k *kind) Qualified() string { return k.Module + "." + k.Type }
func (k *kind) IsInteger() bool   { return k.scalar.Kind == ir.Integer }
func (k *kind) IsFloat() bool     { return hasTheory(k.scalar) }
func (k *kind) isScalar() bool    { return k.scalar.Kind != ir.Void }
func (k *kind) Bits() *big.Int    { return new(big.Int).Lsh(new(big.Int).SetUint64(k.Stride), 3) }

// HasWholeElements reports whether each element starts at a byte.
func (k *kind) HasWholeElements() bool {
	return k.Element != nil && (!k.IsVector || k.Element.scalar.Bits%8 == 0)
}

// Step is the distance between elements.
func (k *kind) Step() uint64 {
	if k.IsVector {
		return k.Element.scalar.Bytes()
	}
	return k.Element.Stride
}

func (l *library) scalar(t ir.Type) *kind {
	i := l.integer(int(t.Bits))
	k := &kind{Module: i.Module(), Type: i.Type(), scalar: ir.Int(t.Bits)}
	switch {
	case t.Kind == ir.Pointer:
		k = &kind{Module: "Ptr", Type: "ptr", scalar: t}
	case hasTheory(t):
		k = &kind{Module: l.float(int(t.Bits)).Module(), Type: l.float(int(t.Bits)).Type(), scalar: t}
	}
	const widestAlignment = 16
	for k.Stride = 1; k.Stride < t.Bytes(); k.Stride += min(k.Stride, widestAlignment) {
		continue
	}
	return l.intern(k)
}

func (l *library) intern(k *kind) *kind {
	if l.kinds[k.Module] == nil {
		l.kinds[k.Module], l.listed = k, append(l.listed, k)
	}
	return l.kinds[k.Module]
}

func (l *library) kindOf(s *ir.Shape) *kind {
	if s.Kind == ir.ScalarShape {
		return l.scalar(s.Scalar)
	}
	if known := l.shapes[s]; known != nil {
		return known
	}
	k := &kind{Stride: s.Size, Count: s.Count, IsVector: s.Kind == ir.VectorShape}
	if s.Kind == ir.StructShape {
		k = l.structOf(s, k)
	} else {
		k.Element = l.kindOf(s.Members[0])
		family := map[bool]string{false: "Array", true: "Vector"}[k.IsVector]
		k.Module = fmt.Sprintf("%s%s_%d", family, k.Element.Module, k.Count)
		k.Type = fmt.Sprintf("%s%s_%d", strings.ToLower(family[:1]), k.Element.Type, k.Count)
	}
	l.shapes[s] = l.intern(k)
	return l.shapes[s]
}

// structOf shares a theory among structs of one name and layout, as those of several files are.
func (l *library) structOf(s *ir.Shape, k *kind) *kind {
	name := "struct"
	if s.Packed {
		name += "_packed"
	}
	key := fmt.Sprint(s.Name, s.Offsets, s.Size, s.Packed)
	for i, member := range s.Members {
		f := field{kind: l.kindOf(member), Offset: s.Offsets[i]}
		k.Fields, name, key = append(k.Fields, f), name+"_"+f.Type, key+" "+f.Type
	}
	if known := l.structs[key]; known != nil {
		return known
	}
	if s.Name != "" {
		name = "type_" + s.Name
	}
	// A name that ends in p could be taken for that of a pointer's theory.
	if name = spelling(name); strings.HasSuffix(strings.ToLower(name), "p") {
		name += "_"
	}
	k.Type = l.typeNames.fresh(name)
	k.Module = strings.ToUpper(k.Type[:1]) + k.Type[1:]
	for i := range k.Fields {
		k.Fields[i].Name = fmt.Sprintf("%s_field_%d", k.Type, i)
	}
	l.structs[key] = k
	return k
}

// scalarsOf returns the terms that select each scalar of a term of this type.
func (k *kind) scalarsOf(term string) (scalars []string) {
	if k.isScalar() {
		return []string{term}
	}
	for _, f := range k.Fields {
		scalars = append(scalars, f.scalarsOf(apply(k.Module+"."+f.Name, term))...)
	}
	for i := uint64(0); i < k.Count && k.Element.Stride > 0; i++ {
		scalars = append(scalars, k.Element.scalarsOf(apply(k.Module+".get", term, fmt.Sprint(i)))...)
	}
	return scalars
}
