package ir

import "path/filepath"

// Pos is a source position that a function's Debug can decode. Zero is no position.
type Pos uint32

// Var is a source variable that a function's Debug can decode. Zero is no variable.
type Var uint32

// Debug decodes a function's positions and variables. Only reports ask, so a front end leaves
// the work until then. It is safe for concurrent use, and never nil.
type Debug interface {
	// Locate returns the position, then each call that it was inlined into. For the zero Pos it
	// returns where the function is defined. It returns at least one Location.
	Locate(Pos) []Location
	Variable(Var) Variable
	// InScope is false only if the position is outside the block that declares the variable.
	InScope(Var, Pos) bool
}

// Location is a place in the source. Unknown parts are zero.
type Location struct {
	Function     string // as the source names it
	File         string // as the compiler was given it
	Directory    string // what a relative File is relative to
	Line, Column int
}

// Path returns the file's path, which is absolute if Directory is.
func (l Location) Path() string {
	if filepath.IsAbs(l.File) {
		return filepath.Clean(l.File)
	}
	return filepath.Join(l.Directory, l.File)
}

// Variable is a variable or parameter of the source program.
type Variable struct {
	Name     string
	Type     *SourceType // nil if unknown
	Declared Location
}

// Signature is a function as its source declares it.
type Signature struct {
	Result   *SourceType // nil if there is none, or it is unknown
	Params   []Variable
	Declared Location
}

// SourceKind says how to show a value of a source type.
type SourceKind uint8

// The kinds of source type.
const (
	Opaque SourceKind = iota
	SignedType
	UnsignedType
	BoolType
	SignedCharType
	UnsignedCharType
	UnicodeType
	FloatType
	PointerType
	EnumType
	ArrayType
	StructType
	UnionType
)

// SourceType is a type of the source program, with qualifiers dropped and typedefs resolved,
// though it keeps the typedef's name.
type SourceType struct {
	Name        string
	Kind        SourceKind
	Size        uint64      // in bytes
	Elem        *SourceType // of an array or an outermost pointer; an enum's underlying integer
	Count       uint64      // of an array; 0 if it is not a constant
	ToConstant  bool        // a pointer to what may not be written through it
	Fields      []Field
	Enumerators []Enumerator
}

// Field is a member of a struct or union.
type Field struct {
	Name            string
	Type            *SourceType
	BitOffset, Bits uint64
}

// Enumerator is a named value of an enum.
type Enumerator struct {
	Name  string
	Value int64
}
