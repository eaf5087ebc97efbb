package equivalence

import (
	"fmt"
	"slices"

	"cupel/internal/front/thumb"
	"cupel/internal/front/wasm"
)

type areaKind uint8

const (
	linearArea areaKind = iota
	frameArea           // offsets are from sp on entry
	resultArea          // receives results that no registers hold
	recordArea          // words with a meaning each, such as the globals
	tableArea
	constantArea // a section that is not writable
	foreignArea  // anything else that has a symbol
)

// area is a block of memory that overlaps no other.
type area struct {
	kind    areaKind
	name    string
	align   uint32
	number  int
	size    uint32          // unless it varies
	cells   map[uint32]cell // of a record, or of a foreign area that holds the types' ids
	section *thumb.Section
}

type cellKind uint8

const (
	opaqueCell  cellKind = iota // arbitrary, and never changes
	mutableCell                 // belongs to the WebAssembly instance's state
	constantCell
	pointerCell
	baseCell
	sizeCell
	pagesCell
	lengthCell // of the table that it refers to
	typeCell   // the run-time id of the type that its value numbers
)

// cell is a word of a record.
type cell struct {
	kind  cellKind
	name  string
	value uint32
	to    *area
}

// spot is a word's place.
type spot struct {
	area   *area
	offset uint32
}

func (s spot) plus(bytes uint32) spot { return spot{s.area, s.offset + bytes} }

// The fields of an element of a table that an instance holds.
const elementType, elementCode, elementContext, elementBytes = 0, 4, 8, 12

// layout says where a module's state is. It is the same for all its functions.
type layout struct {
	areas                         []*area
	linear, frame, result, record *area
	sections                      map[*thumb.Section]*area

	memory     spot // the structure that describes it, in an instance
	globals    []spot
	tables     []*area
	contexts   map[string]spot // the instance of each module that functions are imported from
	dropped    map[int]bit     // by data segment
	classes    map[string]uint32
	tableBytes uint32 // of the tables that lie at the start of the memory
	mutable    []spot
}

type bit struct {
	spot
	index uint32
}

func (y *layout) newArea(kind areaKind, name string) *area {
	a := &area{kind: kind, name: name, align: 4, number: len(y.areas), cells: map[uint32]cell{}}
	y.areas = append(y.areas, a)
	return a
}

func (y *layout) add(a *area, align uint32, cells ...cell) spot {
	first := spot{a, uint32(alignUp(int(a.size), int(align)))}
	a.size, a.align = first.offset, max(a.align, align)
	for _, c := range cells {
		if c.kind == mutableCell {
			y.mutable = append(y.mutable, spot{a, a.size})
		}
		a.cells[a.size], a.size = c, a.size+4
	}
	return first
}

// newLayout packs the globals in order, or lays out an instance as wasm2c's header declares it.
func newLayout(m *wasm.Module, image *thumb.Image, abi *ABI) *layout {
	y := &layout{
		globals: make([]spot, len(m.Globals)), tables: make([]*area, len(m.Tables)),
		contexts: map[string]spot{}, dropped: map[int]bit{}, classes: map[string]uint32{}, sections: map[*thumb.Section]*area{},
	}
	for _, s := range m.Types {
		if y.class(s) == 0 {
			y.classes[fmt.Sprint(s)] = uint32(len(y.classes) + 1)
		}
	}
	y.linear, y.frame = y.newArea(linearArea, "the linear memory"), y.newArea(frameArea, "the frame")
	y.result, y.record = y.newArea(resultArea, "the block for the results"), y.newArea(recordArea, "the globals")
	if abi.Instance {
		y.record.name = "the instance"
		y.addInstance(m)
	} else {
		for i, g := range m.Globals {
			y.globals[i] = y.add(y.record, 4, globalCells(i, g)...)
		}
		for _, table := range m.Tables {
			y.tableBytes = min(y.tableBytes+8*min(table.Min, mostElements), 8*mostElements)
		}
	}
	flags := y.record
	if !abi.Instance {
		flags = y.newArea(recordArea, "the state of the data segments")
	}
	var next bit
	for i, data := range m.Data {
		if !data.Active && len(data.Contents) > 0 {
			if next.index%32 == 0 {
				next = bit{spot: y.add(flags, 4, cell{kind: mutableCell, name: "the set of dropped segments"})}
			}
			y.dropped[i] = next
			next.index++
		}
	}
	y.addSections(m, image, abi)
	return y
}

func globalCells(index int, g wasm.Global) []cell {
	cells := make([]cell, g.Type.Bits()/32)
	for i := range cells {
		cells[i] = cell{name: fmt.Sprint("global ", index), value: uint32(g.Initial.Bits >> (32 * i))}
		if len(cells) == 2 {
			cells[i].name += [...]string{"'s low word", "'s high word"}[i]
		}
		if g.Mutable {
			cells[i].kind = mutableCell
		} else if g.Import == nil && g.Initial.Global == wasm.Null {
			cells[i].kind = constantCell
		}
	}
	return cells
}

func (y *layout) addInstance(m *wasm.Module) {
	var modules []string
	for _, f := range m.Functions {
		if f.Import != nil {
			modules = append(modules, f.Import.Module)
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(modules))) {
		y.contexts[name] = y.add(y.record, 4, cell{name: "the instance of " + name})
	}
	// The imports are pointers, in the order of their names. What the module defines follows.
	imports := slices.SortedFunc(slices.Values(m.Imports), func(a, b *wasm.Import) int {
		return slices.Compare([]string{a.Module, a.Field}, []string{b.Module, b.Field})
	})
	for _, from := range append(imports, nil) {
		home := func() *area {
			if from == nil {
				return y.record
			}
			a := y.newArea(recordArea, "the import "+from.Module+"."+from.Field)
			y.add(y.record, 4, cell{kind: pointerCell, to: a})
			return a
		}
		for i, g := range m.Globals {
			if g.Import == from {
				y.globals[i] = y.add(home(), g.Type.Bits()/8, globalCells(i, g)...)
			}
		}
		for _, limits := range m.Memories {
			if limits.Import == from {
				y.memory = y.add(home(), 4, cell{kind: baseCell}, cell{kind: pagesCell}, cell{name: "the most pages"}, cell{kind: sizeCell})
			}
		}
		for i, table := range m.Tables {
			if table.Import == from {
				t := y.newArea(tableArea, fmt.Sprint("table ", i))
				t.size, y.tables[i] = table.Min, t
				y.add(home(), 4, cell{kind: pointerCell, to: t}, cell{name: "the most elements"}, cell{kind: lengthCell, to: t})
			}
		}
	}
}

func (y *layout) addSections(m *wasm.Module, image *thumb.Image, abi *ABI) {
	for _, s := range image.Sections {
		a := y.newArea(constantArea, "the section "+s.Name)
		if a.size, a.section, y.sections[s] = s.Size, s, a; s.Writable || s.Data == nil {
			a.kind = foreignArea
		}
	}
	for i := 0; i < len(m.Types) && abi.TypeIDsSymbol != ""; i++ {
		// An optimiser may split the array into a variable for each element.
		symbol, offset := image.Symbol(fmt.Sprint(abi.TypeIDsSymbol, ".", i)), uint32(0)
		if symbol == nil {
			symbol, offset = image.Symbol(abi.TypeIDsSymbol), uint32(4*i)
		}
		if symbol != nil && symbol.Section != nil && offset < symbol.Size {
			y.sections[symbol.Section].cells[symbol.Address-symbol.Section.Address+offset] = cell{kind: typeCell, value: y.class(m.Types[i])}
		}
	}
}

// class returns the number of one of the module's types. The distinct ones count from 1, in order.
func (y *layout) class(s wasm.Signature) uint32 { return y.classes[fmt.Sprint(s)] }
