package ir

// Module is one compiled file.
type Module struct {
	Name         string // the file, for messages
	Library      bool   // a model or a standard library: not the code that the user wrote
	Target       Target
	Symbols      []*Symbol
	Constructors []*Symbol // functions to run before the entry point, in order
	Destructors  []*Symbol // functions to run at exit, in order
	Shapes       Shapes    // nil if the front end has only scalars
}

// Linkage says how a symbol takes part in linking.
type Linkage uint8

// The linkages.
const (
	Undefined     Linkage = iota // defined elsewhere
	UndefinedWeak                // defined elsewhere, or else null
	Local                        // defined, and seen only by its own module
	Weak                         // defined, but gives way to a Strong definition or an earlier Weak one
	Strong
)

// Symbol is a function or variable as one module knows it. A definition has exactly one of
// Func, Global and Alias. The loaders do their work once, and are safe for concurrent use.
type Symbol struct {
	Name       string
	Module     *Module
	Linkage    Linkage
	IsFunction bool
	CodeAlign  uint32 // of a function's address, if that is known
	Func       func() (*Func, error)
	Global     func() (*Global, error)
	Alias      *Symbol

	// Declared is set for a variable that is not defined. It returns one of that type, with any contents.
	Declared func() (*Global, error)

	// Signature describes a function as its source declares it, defined or not. It may be nil,
	// or return nil.
	Signature func() *Signature
}

// IsDefined reports whether s is a definition.
func (s *Symbol) IsDefined() bool { return s.Linkage >= Local }

// Global is a variable's definition.
type Global struct {
	Size        uint64
	Align       uint64
	ReadOnly    bool
	Mergeable   bool // its address is not significant, so it may share storage with another
	ThreadLocal bool
	Arbitrary   bool   // it starts with any contents
	Bytes       []byte // the initial contents; bytes past its end are zero
	Undefined   []Span // bytes that start uninitialised
	Relocations []Relocation
	Variable    func() Variable // may be nil
}

// Span is a range of bytes.
type Span struct{ Offset, Size uint64 }

// Relocation puts Symbol's address plus Addend, less Minus's address if that is set, into the
// low Size bytes at Offset.
type Relocation struct {
	Span
	Symbol, Minus *Symbol
	Addend        uint64
}
