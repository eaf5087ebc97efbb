package bitcode

import "slices"

// Body is a function's definition.
type Body struct {
	*Scope
	FirstParam   ValueID
	Instrs       []Instr
	Blocks       [][]Instr  // parts of Instrs
	Locations    []Location // the first stands for no location
	DebugRecords []DebugRecord
	Subprogram   Ref
	Attachments  []Attachment // of the function itself

	locals []local // from FirstParam on
	names  block
}

type local struct {
	typ   *Type
	instr int // -1 for parameters and constants
}

// Location is an instruction's place in the source.
type Location struct {
	Line, Column     uint32
	Scope, InlinedAt Ref
}

// DebugRecord says where a source variable is. Before LLVM 19, calls to intrinsics say that.
type DebugRecord struct {
	IsAddress            bool // the operand points to the variable, and is not its value
	Variable, Expression Ref
	Operand              Ref // a ValueNode, or else 0 if Value is the operand
	Value                ValueID
}

// Values returns how many values the function numbers, from FirstParam on.
func (b *Body) Values() int { return len(b.locals) }

// TypeOf returns the type of a value, or nil if there is no such value.
func (b *Body) TypeOf(id ValueID) *Type {
	if id < b.FirstParam {
		return b.constantType(id)
	}
	if i := int(id - b.FirstParam); i < len(b.locals) {
		return b.locals[i].typ
	}
	return nil
}

// Definition returns the instruction whose result is id, or nil.
func (b *Body) Definition(id ValueID) *Instr {
	if i := int(id) - int(b.FirstParam); i >= 0 && i < len(b.locals) && b.locals[i].instr >= 0 {
		return &b.Instrs[b.locals[i].instr]
	}
	return nil
}

// Names decodes the names of the function's values, which compilers often discard.
func (b *Body) Names() (map[ValueID]string, error) { return readNames[ValueID](b.names, 1) }

// BlockNames decodes the labels of the function's blocks.
func (b *Body) BlockNames() (map[uint32]string, error) { return readNames[uint32](b.names, 2) }

func readNames[ID ~uint32](table block, code uint64) (_ map[ID]string, err error) {
	defer catch(&err)
	names := map[ID]string{}
	for table.nextRecord() {
		if table.code == code {
			id := ID(table.take())
			names[id] = text(table.rest())
		}
	}
	return names, nil
}

// Codes of the records in a function that are not instructions.
const (
	functionBlockCount    = 1
	functionSameLocation  = 33
	functionLocation      = 35
	functionBundle        = 55
	functionAddressUsers  = 60
	functionDebugValue    = 61
	functionDebugDeclare  = 62
	functionDebugAssign   = 63
	functionDebugSimple   = 64
	functionDebugLabel    = 65
	functionDebugDeclared = 66
)

type bodyReader struct {
	*Body
	block
	blockCount uint64
	bundles    []Bundle // for the next call

	args        []ValueID // of the instruction being read
	targets     []uint32
	valueArena  arena[ValueID]
	numberArena arena[uint32]
}

// Body decodes a defined function.
func (m *Module) Body(g *Global) (_ *Body, err error) {
	defer catch(&err)
	outer := must(m.Scope())
	body := &Body{
		Scope:      &Scope{tables: outer.tables, outer: outer},
		FirstParam: outer.constants.end(),
		Locations:  []Location{{}},
	}
	body.setMetadata(block{})
	for _, param := range outer.ValueType(g).Fields {
		body.locals = append(body.locals, local{param, -1})
	}
	r := bodyReader{Body: body, block: *g.body}
	for r.next() {
		if r.child != nil {
			r.readChildBlock(*r.child)
		} else {
			r.readEntry()
		}
	}
	r.splitBlocks()
	return body, nil
}

func (r *bodyReader) nextID() ValueID { return r.FirstParam + ValueID(len(r.locals)) }

func (r *bodyReader) readChildBlock(b block) {
	switch b.id {
	case blockConstants:
		r.constants = r.indexConstants(b, r.nextID())
		for _, c := range r.constants.entries {
			r.locals = append(r.locals, local{c.typ, -1})
		}
	case blockMetadata:
		r.setMetadata(b)
	case blockValueNames:
		r.names = b
	case blockAttachments:
		for b.nextRecord() {
			if len(b.fields)%2 == 0 {
				r.Attachments = takeAttachments(&b.record)
				r.Subprogram = debugInfoAmong(r.Attachments)
				continue
			}
			in := item(r.Instrs, b.take(), "instruction")
			in.Attachments = append(in.Attachments, takeAttachments(&b.record)...)
		}
	}
}

func (r *bodyReader) readEntry() {
	node := func(i int) Ref { return Ref(r.field(i) + 1) }
	switch r.code {
	case functionBlockCount:
		r.blockCount = r.take()
	case functionLocation:
		r.Locations = append(r.Locations, Location{uint32(r.take()), uint32(r.take()), Ref(r.take()), Ref(r.take())})
		fallthrough
	case functionSameLocation:
		item(r.Instrs, uint64(len(r.Instrs)-1), "instruction").Location = uint32(len(r.Locations) - 1)
	case functionBundle:
		r.readBundle()
	case functionDebugValue, functionDebugDeclared, functionDebugDeclare:
		r.DebugRecords = append(r.DebugRecords, DebugRecord{r.code == functionDebugDeclare, node(1), node(2), node(3), NoValue})
	case functionDebugAssign:
		r.DebugRecords = append(r.DebugRecords, DebugRecord{true, node(1), node(2), node(6), NoValue})
	case functionDebugSimple:
		r.DebugRecords = append(r.DebugRecords, DebugRecord{false, node(1), node(2), 0, r.nextID() - ValueID(r.field(3))})
	case functionDebugLabel, functionAddressUsers:
	default:
		r.addInstruction()
	}
}

func (r *bodyReader) readBundle() {
	const metadataMarker = 1 << 31
	tag := *item(r.bundleTags, r.take(), "operand bundle tag")
	r.args = r.args[:0]
	for r.remaining() > 0 {
		if r.field(r.taken) == metadataMarker {
			r.takeList(2)
		} else {
			r.typedArg()
		}
	}
	r.bundles = append(r.bundles, Bundle{tag, slices.Clone(r.args)})
}

func (r *bodyReader) addInstruction() {
	r.args, r.targets = r.args[:0], r.targets[:0]
	r.Instrs = append(r.Instrs, Instr{Type: voidType, Result: NoValue})
	in := &r.Instrs[len(r.Instrs)-1]
	r.readInstruction(in)
	in.Args, in.Blocks = r.valueArena.copyOf(r.args), r.numberArena.copyOf(r.targets)
	if in.Type.Kind != VoidType {
		in.Result = r.nextID()
		r.locals = append(r.locals, local{in.Type, len(r.Instrs) - 1})
	}
}

func (r *bodyReader) splitBlocks() {
	start := 0
	for i := range r.Instrs {
		if r.Instrs[i].Op.IsTerminator() {
			r.Blocks = append(r.Blocks, r.Instrs[start:i+1])
			start = i + 1
		}
	}
	if start == 0 || start != len(r.Instrs) || uint64(len(r.Blocks)) != r.blockCount {
		fail("a function does not have the %d blocks that it declares", r.blockCount)
	}
}
