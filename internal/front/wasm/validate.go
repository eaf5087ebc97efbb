package wasm

import (
	"fmt"
	"slices"
)

// Limits that keep a small file from asking for much memory. The first two are the JavaScript embedding's.
const (
	mostLocals      = 50_000
	mostValues      = 1_000 // of a function type
	mostLocalsInAll = 1 << 24
)

// instruction is a validated instruction. It takes Params from the operand stack, above height,
// and leaves Results there. Of unreachable code, only block, loop, if, else and end are kept.
type instruction struct {
	Signature
	op     opcode
	at     int // in the file
	height int
	imm    uint64 // a constant, an offset or an index
	table  int
	labels []*label // where it branches, or what it opens or closes
}

// label is a block, loop or if.
type label struct {
	Signature
	op          opcode
	height      int
	unreachable bool // from the current instruction to its end
	dead        bool // it is itself in unreachable code
}

// carried returns the types that a branch to l takes along.
func (l *label) carried() []Type {
	if l.op == opLoop {
		return l.Params
	}
	return l.Results
}

// validator follows the algorithm in the specification's appendix.
type validator struct {
	*reader
	*Module
	f      *Function
	in     instruction
	stack  []Type
	labels []*label
}

func validate(r *reader, m *Module, f *Function) {
	v := &validator{reader: r, Module: m, f: f}
	f.Locals = slices.Clone(f.Params)
	for range r.count() {
		n := int(r.u32())
		r.require(len(f.Locals)+n <= mostLocals, "a function has more than %d locals", mostLocals)
		f.Locals = append(f.Locals, slices.Repeat([]Type{r.valueType()}, n)...)
	}
	v.requireNumbers(f.Locals, f.Results)
	v.labels = []*label{{Signature: Signature{Results: f.Results}, op: opBlock}}
	f.code = []instruction{{op: opBlock, labels: v.labels[:1:1]}}
	for len(v.labels) > 0 && f.Unknown == "" {
		dead := v.top().unreachable || v.top().dead
		v.in = instruction{at: r.at, op: opcode(r.byte())}
		if v.in.op == opPrefix {
			v.in.op = prefixed + opcode(min(r.u32(), 0xff))
		}
		v.instruction()
		if v.requireNumbers(v.in.Params, v.in.Results); !dead || v.in.op >= opBlock && v.in.op <= opEnd {
			f.code = append(f.code, v.in)
		}
	}
	r.require(r.left() == 0 || f.Unknown != "", "a function goes on after its end")
}

func (v *validator) unknown(what string) {
	v.f.Unknown = fmt.Sprintf("%s, at offset %#x of the module", what, v.at)
}

func (v *validator) requireNumbers(lists ...[]Type) {
	for _, types := range lists {
		if i := slices.IndexFunc(types, func(t Type) bool { return t != anyType && !t.IsNumber() }); i >= 0 {
			v.unknown("the type " + types[i].String())
		}
	}
}

func (v *validator) top() *label { return v.labels[len(v.labels)-1] }

// peek returns the type that lies under depth others.
func (v *validator) peek(depth int) Type {
	if i := len(v.stack) - 1 - depth; i >= v.top().height {
		return v.stack[i]
	}
	v.require(v.top().unreachable, "type mismatch: an operand is missing")
	return anyType
}

func (v *validator) expect(types []Type, under int) {
	for i, want := range types {
		got := v.peek(under + len(types) - 1 - i)
		v.require(got == want || got == anyType || want == anyType, "type mismatch: %v is expected, not %v", want, got)
	}
}

func (v *validator) apply(params []Type, results ...Type) {
	v.expect(params, 0)
	v.in.Signature, v.in.height = Signature{params, results}, max(len(v.stack)-len(params), v.top().height)
	v.stack = append(v.stack[:v.in.height], results...)
}

func withIndex(types []Type) []Type { return append(slices.Clip(types), I32) }

func (v *validator) stop(params []Type) {
	v.apply(params)
	v.stack, v.top().unreachable = v.stack[:v.top().height], true
}

func (v *validator) label() *label { return v.labels[len(v.labels)-1-v.index("label", len(v.labels))] }

func (v *validator) immediate(what string, limit int) int {
	v.in.imm = uint64(v.index(what, limit))
	return int(v.in.imm)
}

func (v *validator) instruction() {
	switch op := v.in.op; {
	case op <= opReturn:
		v.control(op)
	case op < opFirstLoad:
		v.variableOrCall(op)
	case op < opMemorySize:
		v.access(op, accesses[op-opFirstLoad])
	case op >= opI32Const && op <= opF64Const:
		var t Type
		t, v.in.imm = v.literal(op)
		v.apply(nil, t)
	case op < opMemoryInit && numerics[op].name != "":
		v.apply(numerics[op].Params, numerics[op].Results...)
	default:
		v.bulk(op)
	}
}

func (v *validator) unknownOpcode() {
	if v.in.op >= prefixed {
		v.unknown(fmt.Sprintf("the instruction 0xfc %d", v.in.op-prefixed))
	} else {
		v.unknown(fmt.Sprintf("the instruction %#x", uint16(v.in.op)))
	}
}

func (v *validator) control(op opcode) {
	switch op {
	case opUnreachable:
		v.stop(nil)
	case opNop:
	case opBlock, opLoop, opIf:
		l := &label{Signature: v.blockType(), op: op, dead: v.top().dead || v.top().unreachable}
		if op == opIf {
			v.apply(withIndex(l.Params), l.Params...)
		} else {
			v.apply(l.Params, l.Params...)
		}
		l.height, v.labels, v.in.labels = v.in.height, append(v.labels, l), []*label{l}
	case opElse, opEnd:
		v.close(op, v.top())
	case opBr, opReturn:
		if v.in.labels = v.labels[:1:1]; op == opBr {
			v.in.labels = []*label{v.label()}
		}
		v.stop(v.in.labels[0].carried())
	case opBrIf:
		v.in.labels = []*label{v.label()}
		v.apply(withIndex(v.in.labels[0].carried()), v.in.labels[0].carried()...)
	case opBrTable:
		v.in.labels = append(vector(v.reader, v.label), v.label())
		for _, l := range v.in.labels {
			v.require(len(l.carried()) == len(v.in.labels[0].carried()), "type mismatch: the labels of a br_table differ")
			v.expect(l.carried(), 1)
		}
		v.stop(withIndex(v.in.labels[0].carried()))
	default:
		v.unknownOpcode()
	}
}

func (v *validator) blockType() Signature {
	const empty = 0x40
	first := v.byte()
	if first == empty {
		return Signature{}
	}
	if v.at--; first&0xc0 == empty {
		return Signature{Results: []Type{v.valueType()}}
	}
	i := v.leb(33, true)
	v.require(i < uint64(len(v.Types)), "there is no type %d", int64(i))
	return v.Types[i]
}

func (v *validator) close(op opcode, l *label) {
	v.in.labels = []*label{l}
	v.apply(l.Results)
	v.require(len(v.stack) == l.height, "type mismatch: a block leaves too many values")
	if op == opElse {
		v.require(l.op == opIf, "an else has no if")
		l.op, l.unreachable, v.stack = opElse, false, append(v.stack, l.Params...)
		return
	}
	v.require(l.op != opIf || slices.Equal(l.Params, l.Results), "type mismatch: an if with results has no else")
	v.labels, v.stack = v.labels[:len(v.labels)-1], append(v.stack, l.Results...)
}

func (v *validator) variableOrCall(op opcode) {
	switch op {
	case opCall:
		callee := v.Functions[v.immediate("function", len(v.Functions))]
		v.f.Callees = append(v.f.Callees, callee.Index)
		v.apply(callee.Params, callee.Results...)
	case opCallIndirect:
		signature := v.Types[v.immediate("type", len(v.Types))]
		v.f.Indirect = append(v.f.Indirect, signature)
		v.in.table = v.index("table", len(v.Tables))
		v.require(v.Tables[v.in.table].of == funcRef, "type mismatch: the table does not hold functions")
		v.apply(withIndex(signature.Params), signature.Results...)
	case opDrop:
		v.apply([]Type{v.peek(0)})
	case opSelect, opTypedSelect:
		t := max(v.peek(1), v.peek(2))
		if op == opTypedSelect {
			v.require(v.u32() == 1, "a select does not have one type")
			t = v.valueType()
		}
		v.apply([]Type{t, t, I32}, t)
	case opLocalGet, opLocalSet, opLocalTee:
		i := v.immediate("local", len(v.f.Locals))
		v.move(v.f.Locals[i:i+1], op != opLocalGet, op != opLocalSet)
	case opGlobalGet, opGlobalSet:
		g := v.Globals[v.immediate("global", len(v.Globals))]
		v.require(g.Mutable || op == opGlobalGet, "an immutable global is set")
		v.move([]Type{g.Type}, op == opGlobalSet, op == opGlobalGet)
	default:
		v.unknownOpcode()
	}
}

func (v *validator) move(t []Type, pops, pushes bool) {
	params, results := t, t
	if !pops {
		params = nil
	}
	if !pushes {
		results = nil
	}
	v.apply(params, results...)
}

func (v *validator) access(op opcode, a access) {
	v.require(len(v.Memories) > 0, "there is no memory 0")
	align := v.u32()
	v.require(align < 4 && 1<<align <= a.bytes, "an alignment is larger than the access")
	if v.in.imm = uint64(v.u32()); op < opFirstStore {
		v.apply([]Type{I32}, a.of)
	} else {
		v.apply([]Type{I32, a.of})
	}
}

func (v *validator) memory() {
	v.require(v.byte() == 0 && len(v.Memories) > 0, "there is no such memory")
}

func (v *validator) bulk(op opcode) {
	ranges := []Type{I32, I32, I32}
	switch op {
	case opMemorySize, opMemoryGrow:
		v.memory()
		v.move([]Type{I32}, op == opMemoryGrow, true)
	case opMemoryInit, opDataDrop:
		if v.immediate("declared data segment", max(v.dataCount, 0)); op == opMemoryInit {
			v.memory()
			v.apply(ranges)
		}
	case opMemoryCopy, opMemoryFill:
		if v.memory(); op == opMemoryCopy {
			v.memory()
		}
		v.apply(ranges)
	case opTableInit, opElemDrop:
		if from := v.Elements[v.immediate("element segment", len(v.Elements))]; op == opTableInit {
			v.require(v.Tables[v.index("table", len(v.Tables))].of == from.of, "type mismatch: the table and the segment differ")
			v.apply(ranges)
		}
	case opTableCopy:
		to, from := v.index("table", len(v.Tables)), v.index("table", len(v.Tables))
		v.require(v.Tables[to].of == v.Tables[from].of, "type mismatch: the tables differ")
		v.apply(ranges)
	default:
		v.unknownOpcode()
	}
}
