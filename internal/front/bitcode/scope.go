package bitcode

import (
	"slices"
	"sync"
)

// ValueID numbers a value: the globals, the module's constants, and then, within a function,
// its parameters, its constants and the results of its instructions.
type ValueID uint32

// NoValue stands for an absent value.
const NoValue = ^ValueID(0)

// tables is what every definition in a module refers to.
type tables struct {
	module     *Module
	types      []Type
	pointer    *Type
	attributes []Attributes
	bundleTags []string
	scope      Scope
}

// Scope resolves the numbers of constants and metadata, in a module or in one of its functions.
type Scope struct {
	*tables
	outer     *Scope // nil for the module's
	constants constantTable
	metadata  func() (*metadataTable, error)
}

// Scope returns the scope of the module's variables and declarations.
func (m *Module) Scope() (*Scope, error) {
	t, err := m.tables()
	if err != nil {
		return nil, err
	}
	return &t.scope, nil
}

func (m *Module) readTables() (_ *tables, err error) {
	defer catch(&err)
	t := &tables{module: m}
	t.readTypes(m.blocks[blockTypes])
	t.readAttributes(m.blocks[blockAttributeGroups], m.blocks[blockAttributes])
	for tags := m.blocks[blockBundleTags]; tags.nextRecord(); {
		t.bundleTags = append(t.bundleTags, text(tags.fields))
	}
	for i := range m.Globals {
		g := &m.Globals[i]
		if kind := t.typeAt(g.valueType).Kind; g.Kind == Function && kind != FunctionType {
			fail("the function %q does not have a function's type", g.Name)
		}
		item(t.attributes, g.attributes, "attribute list")
	}
	t.scope = Scope{tables: t, constants: t.indexConstants(m.blocks[blockConstants], ValueID(len(m.Globals)))}
	t.scope.setMetadata(m.blocks[blockMetadata])
	return t, nil
}

func (s *Scope) setMetadata(b block) {
	s.metadata = sync.OnceValues(func() (_ *metadataTable, err error) {
		defer catch(&err)
		first := Ref(1)
		if s.outer != nil {
			first = must(s.outer.metadata()).end()
		}
		return indexMetadata(b, first), nil
	})
}

// Types returns every type that the module lists.
func (s *Scope) Types() []Type { return s.types }

// Derive lays out a type that the module need not list.
func (s *Scope) Derive(t Type) (_ *Type, err error) {
	defer catch(&err)
	return s.derive(t), nil
}

// ValueType returns the type of what a global's address points to.
func (s *Scope) ValueType(g *Global) *Type { return &s.types[g.valueType] }

// Attributes returns a function's attributes.
func (s *Scope) Attributes(g *Global) *Attributes { return &s.attributes[g.attributes] }

// Global returns the global that id names, or nil if it names something else.
func (s *Scope) Global(id ValueID) *Global {
	if globals := s.module.Globals; uint64(id) < uint64(len(globals)) {
		return &globals[id]
	}
	return nil
}

// constantType returns the type of a global's address or of a constant, and nil for other values.
func (s *Scope) constantType(id ValueID) *Type {
	if g := s.Global(id); g != nil {
		return s.pointerIn(g.addressSpace)
	}
	if _, entry := s.findConstant(id); entry != nil {
		return entry.typ
	}
	return nil
}

// arena hands out short slices without an allocation for each.
type arena[T any] []T

func (a *arena[T]) copyOf(items []T) []T {
	if len(items) > cap(*a)-len(*a) {
		*a = make([]T, 0, max(len(items), 2*cap(*a), 32))
	}
	*a = append(*a, items...)
	return slices.Clip((*a)[len(*a)-len(items):])
}
