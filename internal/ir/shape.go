package ir

// ShapeKind says how a value is made of scalars.
type ShapeKind uint8

// The kinds of shape.
const (
	ScalarShape ShapeKind = iota
	ArrayShape
	VectorShape
	StructShape
)

// Shape is the type that a value had before its front end split it into scalars.
type Shape struct {
	Kind    ShapeKind
	Scalar  Type
	Name    string   // of a struct that has one
	Packed  bool     // a struct without padding
	Count   uint64   // of an array or a vector
	Members []*Shape // a struct's fields, or the one kind of element
	Offsets []uint64 // of a struct's fields
	Size    uint64   // in bytes, as an element of an array
}

// Prototype is how a function's scalars are grouped into parameters and a result.
type Prototype struct {
	Names  []string // of the parameters; empty where unknown
	Params []*Shape
	Result *Shape // nil if there is none
}

// Shapes tells a module's types, for writers that show them. The engine has no use for it.
type Shapes interface {
	Aggregates() ([]*Shape, error)
	// Prototype returns nil for a function that has a type without a Shape.
	Prototype(defined *Symbol) (*Prototype, error)
}
