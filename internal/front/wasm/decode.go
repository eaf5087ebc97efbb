package wasm

import (
	"bytes"
	"errors"
	"math"
	"slices"
)

// Magic starts every binary module.
const Magic = "\x00asm"

// The sections, by their ids.
const (
	customSection = iota
	typeSection
	importSection
	functionSection
	tableSection
	memorySection
	globalSection
	exportSection
	startSection
	elementSection
	codeSection
	dataSection
	dataCountSection
)

var sectionOrder = []byte{
	typeSection, importSection, functionSection, tableSection, memorySection, globalSection,
	exportSection, startSection, elementSection, dataCountSection, codeSection, dataSection,
}

// The kinds of import and export.
const (
	functionKind = iota
	tableKind
	memoryKind
	globalKind
)

type decoder struct {
	*reader
	*Module
	bodiless []*Function
}

// Decode reads and validates a binary module.
func Decode(data []byte) (m *Module, err error) {
	if !bytes.HasPrefix(data, []byte(Magic)) {
		return nil, errors.New("it does not start as a WebAssembly module does")
	}
	defer func() {
		switch p := recover().(type) {
		case nil:
		case malformed:
			m, err = nil, p.error
		default:
			panic(p)
		}
	}()
	file := &reader{data, len(Magic)}
	file.require(file.littleEndian(4) == 1, "it is not a core module of version 1")
	d := &decoder{Module: &Module{Start: Null, dataCount: Null}}
	for allowed := sectionOrder; file.left() > 0; {
		id := file.byte()
		if d.reader = file.sized(); id == customSection {
			d.custom()
			continue
		}
		place := slices.Index(allowed, id)
		d.require(place >= 0, "section %d is unknown, repeated or out of order", id)
		allowed = allowed[place+1:]
		d.section(id)
		d.require(d.left() == 0, "section %d is longer than its contents", id)
	}
	file.require(len(d.bodiless) == 0, "it is cut short: %d functions have no body", len(d.bodiless))
	file.require(d.dataCount == Null || d.dataCount == len(d.Data), "the data count differs from the number of segments")
	return d.Module, nil
}

func (d *decoder) section(id byte) {
	switch id {
	case typeSection:
		d.Types = vector(d.reader, d.signature)
	case importSection:
		d.Imports = vector(d.reader, func() *Import {
			from := &Import{d.name(), d.name()}
			d.declare(d.byte(), from)
			return from
		})
	case functionSection, tableSection, memorySection, globalSection:
		for range d.count() {
			d.declare(id-functionSection, nil)
		}
	case exportSection:
		d.exports()
	case startSection:
		d.Start = d.functionIndex()
		d.require(d.Functions[d.Start].Equal(Signature{}), "the start function has parameters or results")
	case elementSection:
		d.Elements = vector(d.reader, d.elementSegment)
	case dataCountSection:
		d.dataCount = int(d.u32())
	case codeSection:
		d.require(d.count() == len(d.bodiless), "the numbers of functions and of bodies differ")
		for locals := 0; len(d.bodiless) > 0; d.bodiless = d.bodiless[1:] {
			validate(d.sized(), d.Module, d.bodiless[0])
			locals += len(d.bodiless[0].Locals)
			d.require(locals <= mostLocalsInAll, "it has more than %d locals", mostLocalsInAll)
		}
	case dataSection:
		d.Data = vector(d.reader, d.dataSegment)
	}
}

func (d *decoder) functionIndex() int { return d.index("function", len(d.Functions)) }

func (d *decoder) signature() Signature {
	d.require(d.byte() == 0x60, "a type is not a function type")
	s := Signature{vector(d.reader, d.valueType), vector(d.reader, d.valueType)}
	d.require(max(len(s.Params), len(s.Results)) <= mostValues, "a type has more than %d parameters or results", mostValues)
	return s
}

func (d *decoder) referenceType() Type {
	t := d.valueType()
	d.require(t == funcRef || t == externRef, "%v is not a reference type", t)
	return t
}

func (d *decoder) limits(most uint32, from *Import) Limits {
	bounded, l := d.flag(), Limits{Max: most, Import: from}
	if l.Min = d.u32(); bounded {
		l.Max = d.u32()
	}
	d.require(l.Min <= l.Max && l.Max <= most, "the limits %d and %d are out of order or too large", l.Min, l.Max)
	return l
}

// declare adds a function, table, memory or global, which is imported unless from is nil.
func (d *decoder) declare(kind byte, from *Import) {
	switch kind {
	case functionKind:
		f := &Function{Signature: d.Types[d.index("type", len(d.Types))], Index: len(d.Functions), Import: from}
		if d.Functions = append(d.Functions, f); from == nil {
			d.bodiless = append(d.bodiless, f)
		}
	case tableKind:
		of := d.referenceType()
		d.Tables = append(d.Tables, Table{d.limits(math.MaxUint32, from), of})
	case memoryKind:
		d.require(len(d.Memories) == 0, "it has a second memory, which Cupel does not support")
		d.Memories = append(d.Memories, d.limits(1<<(32-PageBits), from))
	case globalKind:
		g := Global{Type: d.valueType(), Mutable: d.flag(), Import: from}
		if from == nil {
			g.Initial = d.constant(g.Type)
		}
		d.Globals = append(d.Globals, g)
	default:
		d.require(false, "an import is of the unknown kind %d", kind)
	}
}

func (d *decoder) exports() {
	seen := map[string]bool{}
	for range d.count() {
		name, kind := d.name(), d.byte()
		d.require(!seen[name], "%q is exported twice", name)
		d.require(kind <= globalKind, "an export is of the unknown kind %d", kind)
		seen[name] = true
		i := d.index("thing to export at index", [...]int{len(d.Functions), len(d.Tables), len(d.Memories), len(d.Globals)}[kind])
		if kind == functionKind {
			d.Functions[i].Exports = append(d.Functions[i].Exports, name)
		}
	}
}

// constant reads a constant expression. The bits of a reference are a function's index, or Null.
func (d *decoder) constant(want Type) Constant {
	c, got := Constant{Global: Null}, anyType
	switch op := opcode(d.byte()); op {
	case opI32Const, opI64Const, opF32Const, opF64Const:
		got, c.Bits = d.literal(op)
	case opGlobalGet:
		c.Global = d.index("global", len(d.Globals))
		g := d.Globals[c.Global]
		d.require(g.Import != nil && !g.Mutable, "a constant reads a global that is mutable or not imported")
		got = g.Type
	case opRefNull:
		got, c.Bits = d.referenceType(), math.MaxUint64
	case opRefFunc:
		got, c.Bits = funcRef, uint64(d.functionIndex())
	case opVectorPrefix:
		d.require(d.u32() == 12, "a vector constant is expected")
		got, _ = v128, d.bytes(16)
	}
	d.require(got == want && opcode(d.byte()) == opEnd, "a constant of type %v is expected", want)
	return c
}

func (d *decoder) elementSegment() (s Segment[int]) {
	const inactive, explicit, expressions = 1, 2, 4
	flags, of := d.u32(), funcRef
	d.require(flags < 8, "an element segment has the unknown flags %d", flags)
	if s.Active = flags&inactive == 0; s.Active {
		if flags&explicit != 0 {
			s.Target = int(d.u32())
		}
		s.Offset = d.constant(I32)
	}
	if flags&(inactive|explicit) != 0 && flags&expressions != 0 {
		of = d.referenceType()
	} else if flags&(inactive|explicit) != 0 {
		d.require(d.byte() == 0, "an element segment is of an unknown kind")
	}
	d.require(!s.Active || s.Target < len(d.Tables) && d.Tables[s.Target].of == of, "there is no table %d of %v", s.Target, of)
	s.of = of
	s.Contents = vector(d.reader, func() int {
		if flags&expressions == 0 {
			return d.functionIndex()
		}
		c := d.constant(of)
		d.require(c.Global == Null, "an element is a global, which Cupel does not support")
		return int(c.Bits)
	})
	return s
}

func (d *decoder) dataSegment() (s Segment[byte]) {
	const passive, explicit = 1, 2
	flags := d.u32()
	d.require(flags <= explicit, "a data segment has the unknown flags %d", flags)
	if flags == explicit {
		s.Target = int(d.u32())
	}
	if s.Active = flags != passive; s.Active {
		d.require(s.Target < len(d.Memories), "there is no memory %d", s.Target)
		s.Offset = d.constant(I32)
	}
	s.Contents = d.bytes(d.u32())
	return s
}

// custom reads the names of functions. A fault in a custom section does not make a module invalid.
func (d *decoder) custom() {
	const functionNames = 1
	if d.name() != "name" {
		return
	}
	defer func() { _ = recover() }()
	for d.left() > 0 {
		if id, r := d.byte(), d.sized(); id == functionNames {
			for range r.count() {
				f := d.Functions[r.index("function", len(d.Functions))]
				f.Name = r.name()
			}
		}
	}
}
