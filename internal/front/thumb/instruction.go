// Package thumb reads Arm ELF files, decodes their Thumb-2 code and lowers it to the IR.
//
// It covers ARMv7E-M's integer and DSP instructions, VFP in single and double precision, and the
// run-time helpers that compilers call. Each encoding is one row of a table, which gives a
// mnemonic and operands; disassembly and semantics both start from those, so they cannot disagree.
//
// Code is decoded as control reaches it, never by a sweep, so literal pools and tables need no
// marking. An encoding that has no row, or that the architecture calls unpredictable, is
// inconclusive if it is reached. So are exclusive accesses, system registers, half-precision and
// fixed-point conversions. The FPSCR has its default modes, and its exception flags, like the Q
// flag, are not kept, as only those instructions could read them.
package thumb

import (
	"fmt"
	"math"
	"strings"
)

// The registers that have names.
const (
	SP = 13
	LR = 14
	PC = 15
)

// condition is a condition code. Flipping its low bit negates it.
type condition uint8

const (
	equal    condition = 0
	notEqual condition = 1
	always   condition = 14
)

var conditionNames = strings.Fields("eq ne hs lo mi pl vs vc hi ls ge lt gt le al")

// Instruction is a decoded instruction.
type Instruction struct {
	Address, Size uint32

	name      string // with no flag, condition or type
	types     string // such as ".s32.f32"
	setsFlags bool
	condition condition
	operands  []operand
	block     itState // that an IT instruction starts
}

// itState is the architecture's ITSTATE: the condition, then what is left of the mask.
type itState uint8

func (s itState) next() itState {
	if s&7 == 0 {
		return 0
	}
	return s&0xe0 | s<<1&0x1f
}

type operandKind uint8

const (
	core operandKind = iota
	single
	double
	lane // half of a double, numbered as the single that it is
	immediate
	floatImmediate
	target
	memory
	list
	word
)

type shiftKind uint8

const (
	lsl shiftKind = iota
	lsr
	asr
	ror
	rrx
)

var shiftNames = strings.Fields("lsl lsr asr ror rrx")

type operand struct {
	kind     operandKind
	register int    // or a memory operand's base
	value    uint64 // an immediate, an offset, a target, or the set of a list's registers
	shift    shiftKind
	amount   uint32 // of the shift of a register or an index
	rotated  bool   // an immediate whose top bit becomes the carry

	indexed, subtracts, postIndexed, writesBack bool
	index                                       int

	of   operandKind // a list's registers
	text string      // of a word
}

// RegisterName names a core register.
func RegisterName(r int) string {
	if r >= SP {
		return [...]string{"sp", "lr", "pc"}[r-SP]
	}
	return fmt.Sprint("r", r)
}

// String disassembles the instruction, in the unified syntax without a width.
func (in Instruction) String() string {
	text := in.name
	if in.setsFlags {
		text += "s"
	}
	if in.condition != always {
		text += conditionNames[in.condition]
	}
	parts := make([]string, len(in.operands))
	for i, o := range in.operands {
		parts[i] = o.String()
	}
	return strings.TrimSpace(text + in.types + " " + strings.Join(parts, ", "))
}

func (o operand) String() string {
	switch o.kind {
	case core:
		return RegisterName(o.register) + o.shiftText() + o.bang()
	case single:
		return fmt.Sprint("s", o.register)
	case double:
		return fmt.Sprint("d", o.register)
	case lane:
		return fmt.Sprintf("d%d[%d]", o.register/2, o.register%2)
	case immediate:
		return "#" + number(o.value)
	case floatImmediate:
		return fmt.Sprint("#", math.Float64frombits(o.value))
	case target:
		return fmt.Sprintf("%#x", o.value)
	case memory:
		return o.memoryText()
	case list:
		var names []string
		for _, member := range o.members() {
			names = append(names, member.String())
		}
		return "{" + strings.Join(names, ", ") + "}"
	default:
		return o.text
	}
}

func number(n uint64) string {
	if n < 256 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%#x", n)
}

func (o operand) members() (registers []operand) {
	for r := range 32 {
		if o.value>>r&1 != 0 {
			registers = append(registers, operand{kind: o.of, register: r})
		}
	}
	return registers
}

func (o operand) bang() string {
	if o.writesBack {
		return "!"
	}
	return ""
}

func (o operand) shiftText() string {
	switch {
	case o.shift == rrx:
		return ", rrx"
	case o.amount == 0:
		return ""
	default:
		return fmt.Sprintf(", %s #%d", shiftNames[o.shift], o.amount)
	}
}

func (o operand) memoryText() string {
	base, offset := "["+RegisterName(o.register), ", #"+number(o.value)
	if o.subtracts {
		offset = ", #-" + number(o.value)
	}
	switch {
	case o.indexed:
		return base + ", " + RegisterName(o.index) + o.shiftText() + "]"
	case o.postIndexed:
		return base + "]" + offset
	case o.value == 0 && !o.subtracts && !o.writesBack:
		return base + "]"
	default:
		return base + offset + "]" + o.bang()
	}
}
