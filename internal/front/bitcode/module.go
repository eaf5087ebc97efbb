package bitcode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"sync"
)

const (
	magic        = "BC\xc0\xde"
	wrapperMagic = "\xde\xc0\x17\x0b" // Apple's targets put a header first
)

// Module is an open bitcode file.
type Module struct {
	Triple     string
	SourceFile string
	Layout     *Layout
	Globals    []Global // a global's ValueID is its index

	blocks map[uint64]block // the first nested block of each kind
	tables func() (*tables, error)
}

// GlobalKind says what a global is.
type GlobalKind uint8

// The kinds of global.
const (
	Variable GlobalKind = iota
	Function
	Alias
	IFunc
)

// Linkage is numbered as in the file.
type Linkage uint8

// The linkages.
const (
	External            Linkage = 0
	Appending           Linkage = 2
	Internal            Linkage = 3
	ExternalWeak        Linkage = 7
	Common              Linkage = 8
	Private             Linkage = 9
	AvailableExternally Linkage = 12
	WeakAny             Linkage = 16
	WeakODR             Linkage = 17
	LinkOnceAny         Linkage = 18
	LinkOnceODR         Linkage = 19
)

// Global is a named thing with an address. Scope.ValueType gives its type.
type Global struct {
	Name        string
	Section     string
	Kind        GlobalKind
	Linkage     Linkage
	Defined     bool
	Constant    bool
	ThreadLocal bool
	UnnamedAddr bool
	Align       uint64  // 0 if it is not stated
	Value       ValueID // a defined variable's initialiser, an alias's target, or a resolver
	Personality ValueID // or NoValue

	valueType, attributes, addressSpace uint64
	nameStart, nameSize                 uint64
	body                                *block
}

// Codes of the module's records.
const (
	moduleVersion    = 1
	moduleTriple     = 2
	moduleLayout     = 3
	moduleSection    = 5
	moduleVariable   = 7
	moduleFunction   = 8
	moduleAlias      = 14
	moduleSourceFile = 16
	moduleIFunc      = 18
)

// Is reports whether data starts as bitcode does.
func Is(data []byte) bool {
	return bytes.HasPrefix(data, []byte(magic)) || bytes.HasPrefix(data, []byte(wrapperMagic))
}

// Open reads a module's list of globals. The Module keeps data, which must not change.
func Open(data []byte) (_ *Module, err error) {
	if !Is(data) {
		return nil, errors.New("not LLVM bitcode")
	}
	defer catch(&err)
	module, names := split(unwrap(data))
	m := &Module{blocks: map[uint64]block{}}
	m.read(module)
	for i := range m.Globals {
		g := &m.Globals[i]
		if size := uint64(len(names)); g.nameStart > size || g.nameSize > size-g.nameStart {
			fail("a name lies outside the string table")
		}
		g.Name = names[g.nameStart:][:g.nameSize]
	}
	m.tables = sync.OnceValues(m.readTables)
	return m, nil
}

func unwrap(data []byte) []byte {
	if !bytes.HasPrefix(data, []byte(wrapperMagic)) {
		return data
	}
	if len(data) < 16 {
		fail("it ends too soon")
	}
	start, size := uint64(binary.LittleEndian.Uint32(data[8:])), uint64(binary.LittleEndian.Uint32(data[12:]))
	if start+size > uint64(len(data)) {
		fail("it ends too soon")
	}
	return data[start : start+size]
}

// split finds the module and the string table that follows it.
func split(data []byte) (module *block, names string) {
	file := block{stream: stream{data: data, end: 8 * uint64(len(data))}, entryWidth: 2, shared: map[uint64][]abbreviation{}}
	file.skip(8 * uint64(len(magic)))
	for file.next() && file.child != nil {
		switch child := file.child; {
		case child.id == blockModule && module != nil:
			fail("it holds several modules")
		case child.id == blockModule:
			module = child
		case child.id == blockStringTable && module != nil && child.nextRecord():
			return module, string(child.bytes)
		}
	}
	fail("it has no module with a string table")
	return nil, ""
}

func (m *Module) read(b *block) {
	var (
		layout   string
		sections = []string{""}
		bodies   []*block
	)
	for b.next() {
		switch {
		case b.child == nil:
		case b.child.id == blockFunction:
			bodies = append(bodies, b.child)
			continue
		default:
			m.note(b.child)
			continue
		}
		switch b.code {
		case moduleVersion:
			if version := b.take(); version != 2 {
				fail("its format has version %d, not 2", version)
			}
		case moduleTriple:
			m.Triple = text(b.fields)
		case moduleLayout:
			layout = text(b.fields)
		case moduleSourceFile:
			m.SourceFile = text(b.fields)
		case moduleSection:
			sections = append(sections, text(b.fields))
		case moduleVariable, moduleFunction, moduleAlias, moduleIFunc:
			m.Globals = append(m.Globals, readGlobal(&b.record, sections))
		}
	}
	m.Layout = parseLayout(layout)
	for i := range m.Globals {
		if g := &m.Globals[i]; g.Kind == Function && g.Defined {
			if len(bodies) == 0 {
				fail("a function has no body")
			}
			g.body, bodies = bodies[0], bodies[1:]
		}
	}
}

// note remembers where a block is, unless it defines abbreviations, which are needed at once.
func (m *Module) note(b *block) {
	if b.id == blockInfo {
		for b.nextRecord() {
			continue
		}
	} else if _, seen := m.blocks[b.id]; !seen {
		m.blocks[b.id] = *b
	}
}

func readGlobal(r *record, sections []string) Global {
	g := Global{nameStart: r.take(), nameSize: r.take(), valueType: r.take(), Value: NoValue, Personality: NoValue}
	switch r.code {
	case moduleVariable:
		flags := r.take()
		g.Constant, g.addressSpace = flags&1 != 0, flags>>2
		g.Value = ValueID(r.take() - 1)
		g.Defined = g.Value != NoValue
		g.Linkage, g.Align = Linkage(r.take()), r.takeAlign()
		g.Section = *item(sections, r.take(), "section")
		r.optional() // visibility
		g.ThreadLocal, g.UnnamedAddr = r.optional() != 0, r.optional() == 1
	case moduleFunction:
		r.take() // calling convention
		g.Kind, g.Defined = Function, r.take() == 0
		g.Linkage, g.attributes, g.Align = Linkage(r.take()), r.take(), r.takeAlign()
		g.Section = *item(sections, r.take(), "section")
		r.takeList(2) // visibility, garbage collector
		g.UnnamedAddr = r.take() == 1
		r.takeList(4) // prologue, DLL storage, comdat, prefix
		g.Personality = ValueID(r.take() - 1)
		r.optional() // preemption
		g.addressSpace = r.optional()
	default:
		g.Kind, g.Defined = Alias, true
		if r.code == moduleIFunc {
			g.Kind = IFunc
		}
		g.addressSpace, g.Value, g.Linkage = r.take(), ValueID(r.take()), Linkage(r.take())
	}
	return g
}
