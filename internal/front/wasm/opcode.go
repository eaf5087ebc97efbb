package wasm

import "strings"

// opcode is an instruction's first byte, or prefixed plus the number that follows the byte 0xfc.
type opcode uint16

const (
	opUnreachable  opcode = 0x00
	opNop          opcode = 0x01
	opBlock        opcode = 0x02
	opLoop         opcode = 0x03
	opIf           opcode = 0x04
	opElse         opcode = 0x05
	opEnd          opcode = 0x0b
	opBr           opcode = 0x0c
	opBrIf         opcode = 0x0d
	opBrTable      opcode = 0x0e
	opReturn       opcode = 0x0f
	opCall         opcode = 0x10
	opCallIndirect opcode = 0x11
	opDrop         opcode = 0x1a
	opSelect       opcode = 0x1b
	opTypedSelect  opcode = 0x1c
	opLocalGet     opcode = 0x20
	opLocalSet     opcode = 0x21
	opLocalTee     opcode = 0x22
	opGlobalGet    opcode = 0x23
	opGlobalSet    opcode = 0x24
	opFirstLoad    opcode = 0x28
	opFirstStore   opcode = 0x36
	opMemorySize   opcode = 0x3f
	opMemoryGrow   opcode = 0x40
	opI32Const     opcode = 0x41
	opI64Const     opcode = 0x42
	opF32Const     opcode = 0x43
	opF64Const     opcode = 0x44
	opFirstNumeric opcode = 0x45
	opRefNull      opcode = 0xd0
	opRefFunc      opcode = 0xd2
	opPrefix       opcode = 0xfc
	opVectorPrefix opcode = 0xfd

	prefixed     opcode = 0x100
	opMemoryInit opcode = prefixed + 8
	opDataDrop   opcode = prefixed + 9
	opMemoryCopy opcode = prefixed + 10
	opMemoryFill opcode = prefixed + 11
	opTableInit  opcode = prefixed + 12
	opElemDrop   opcode = prefixed + 13
	opTableCopy  opcode = prefixed + 14
)

// access describes a load or store.
type access struct {
	of     Type
	bytes  uint32
	signed bool
}

// accesses start at opFirstLoad.
var accesses = [opMemorySize - opFirstLoad]access{
	{I32, 4, false}, {I64, 8, false}, {F32, 4, false}, {F64, 8, false},
	{I32, 1, true}, {I32, 1, false}, {I32, 2, true}, {I32, 2, false},
	{I64, 1, true}, {I64, 1, false}, {I64, 2, true}, {I64, 2, false}, {I64, 4, true}, {I64, 4, false},
	{I32, 4, false}, {I64, 8, false}, {F32, 4, false}, {F64, 8, false},
	{I32, 1, false}, {I32, 2, false}, {I64, 1, false}, {I64, 2, false}, {I64, 4, false},
}

// numeric is an instruction that only computes. Its name has no type and no _s or _u.
type numeric struct {
	Signature
	name   string
	signed bool
}

var numerics = listNumerics()

func listNumerics() (table [opMemoryInit]numeric) {
	next := opFirstNumeric
	add := func(names string, result Type, params ...Type) {
		for name := range strings.FieldsSeq(names) {
			name, signed := strings.CutSuffix(strings.TrimSuffix(name, "_u"), "_s")
			table[next] = numeric{Signature{params, []Type{result}}, name, signed}
			next++
		}
	}
	integers, floats := []Type{I32, I64}, []Type{F32, F64}
	for _, t := range integers {
		add("eqz", I32, t)
		add("eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u", I32, t, t)
	}
	for _, t := range floats {
		add("eq ne lt gt le ge", I32, t, t)
	}
	for _, t := range integers {
		add("clz ctz popcnt", t, t)
		add("add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr", t, t, t)
	}
	for _, t := range floats {
		add("abs neg ceil floor trunc nearest sqrt", t, t)
		add("add sub mul div min max copysign", t, t, t)
	}
	each := func(names string, result Type, sources []Type) {
		for _, t := range sources {
			add(names, result, t)
		}
	}
	add("wrap", I32, I64)
	each("trunc_s trunc_u", I32, floats)
	add("extend_s extend_u", I64, I32)
	each("trunc_s trunc_u", I64, floats)
	each("convert_s convert_u", F32, integers)
	add("demote", F32, F64)
	each("convert_s convert_u", F64, integers)
	add("promote", F64, F32)
	add("reinterpret", I32, F32)
	add("reinterpret", I64, F64)
	add("reinterpret", F32, I32)
	add("reinterpret", F64, I64)
	add("extend8_s extend16_s", I32, I32)
	add("extend8_s extend16_s extend32_s", I64, I64)
	next = prefixed
	each("trunc_sat_s trunc_sat_u", I32, floats)
	each("trunc_sat_s trunc_sat_u", I64, floats)
	return table
}

// literal reads the operand of a const instruction.
func (r *reader) literal(op opcode) (Type, uint64) {
	switch op {
	case opI32Const:
		return I32, uint64(uint32(r.leb(32, true)))
	case opI64Const:
		return I64, r.leb(64, true)
	case opF32Const:
		return F32, r.littleEndian(4)
	default:
		return F64, r.littleEndian(8)
	}
}
