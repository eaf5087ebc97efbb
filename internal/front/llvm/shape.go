package llvm

import (
	"slices"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// shaper converts types, each only once. A type that no value of the IR can have gives nil.
type shaper map[*bitcode.Type]*ir.Shape

func (known shaper) shape(t *bitcode.Type) *ir.Shape {
	if s, seen := known[t]; seen {
		return s
	}
	s := &ir.Shape{Name: t.Name, Packed: t.Packed, Count: t.Len, Offsets: t.Offsets, Size: t.Size}
	switch {
	case t.Kind == bitcode.IntegerType && t.Bits <= maxBits:
		s.Scalar = ir.Int(t.Bits)
	case t.Kind == bitcode.PointerType && t.AddressSpace == 0:
		s.Scalar = ir.Type{Kind: ir.Pointer, Bits: t.Bits}
	case t.IsFloat() && t.Kind != bitcode.DoubleDoubleType:
		s.Scalar = floatTypes[t.Kind]
	case t.Kind == bitcode.ArrayType:
		s.Kind, s.Members = ir.ArrayShape, known.all(t.Elem)
	case t.Kind == bitcode.VectorType:
		s.Kind, s.Members = ir.VectorShape, known.all(t.Elem)
	case t.Kind == bitcode.StructType:
		s.Kind, s.Members = ir.StructShape, known.all(t.Fields...)
	default:
		s = nil
	}
	if s != nil && slices.Contains(s.Members, nil) {
		s = nil
	}
	known[t] = s
	return s
}

func (known shaper) all(types ...*bitcode.Type) (shapes []*ir.Shape) {
	for _, t := range types {
		shapes = append(shapes, known.shape(t))
	}
	return shapes
}

// Aggregates implements ir.Shapes.
func (m *module) Aggregates() ([]*ir.Shape, error) {
	return guard(m, m.Name, func() (shapes []*ir.Shape) {
		known, types := shaper{}, m.scope().Types()
		for i := range types {
			if s := known.shape(&types[i]); s != nil && s.Kind != ir.ScalarShape {
				shapes = append(shapes, s)
			}
		}
		return shapes
	})
}

// Prototype implements ir.Shapes.
func (m *module) Prototype(defined *ir.Symbol) (*ir.Prototype, error) {
	return guard(m, m.Name, func() *ir.Prototype {
		for i := range m.symbols {
			if g := &m.file.Globals[i]; &m.symbols[i] == defined && g.Kind == bitcode.Function {
				return m.prototype(g)
			}
		}
		return nil
	})
}

func (m *module) prototype(g *bitcode.Global) *ir.Prototype {
	body, known := must(m.file.Body(g)), shaper{}
	t, names := body.ValueType(g), must(body.Names())
	p := &ir.Prototype{Params: known.all(t.Fields...), Result: known.shape(t.Elem)}
	if slices.Contains(p.Params, nil) || p.Result == nil && t.Elem.Kind != bitcode.VoidType {
		return nil
	}
	for i := range t.Fields {
		p.Names = append(p.Names, names[body.FirstParam+bitcode.ValueID(i)])
	}
	return p
}
