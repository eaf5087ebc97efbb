package thumb

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"sync"
)

// encoding is a parsed row.
type encoding struct {
	mask, bits uint32
	pattern    string // a character for each bit, the highest first
	mnemonic   string
	operands   []string
}

// encodings holds the 16-bit rows, then the 32-bit ones.
var encodings = sync.OnceValue(func() [2][]encoding {
	return [2][]encoding{parseRows(narrowRows), parseRows(wideRows + floatRows + familyRows())}
})

func parseRows(text string) (rows []encoding) {
	for line := range strings.Lines(text) {
		pattern, rest, ok := strings.Cut(line, ":")
		if !ok {
			continue
		}
		e := encoding{pattern: strings.ReplaceAll(pattern, " ", "")}
		for _, c := range e.pattern {
			if e.mask, e.bits = e.mask<<1, e.bits<<1; c == '0' || c == '1' {
				e.mask, e.bits = e.mask|1, e.bits|uint32(c-'0')
			}
		}
		if words := strings.Fields(rest); len(words) > 0 {
			e.mnemonic, e.operands = words[0], words[1:]
		}
		rows = append(rows, e)
	}
	return rows
}

// rowOf returns the first row that matches an instruction of 2 or 4 bytes, or nil.
func rowOf(bits, size uint32) *encoding {
	rows := encodings()[size/4]
	for i := range rows {
		if bits&rows[i].mask == rows[i].bits {
			return &rows[i]
		}
	}
	return nil
}

// decoding is an instruction being read from the bits that matched a row.
type decoding struct {
	Instruction
	row           *encoding
	bits          uint32
	unpredictable bool
}

// decode reads the instruction that code starts with. If it has no semantics, the result is false
// and the instruction is a directive that gives its bits.
func decode(code []byte, address uint32, it itState) (Instruction, bool) {
	d := decoding{Instruction: Instruction{Address: address, Size: 2, condition: always}}
	if len(code) >= 2 {
		d.bits = uint32(binary.LittleEndian.Uint16(code))
	}
	if d.bits >= 0xe800 && len(code) >= 4 {
		d.Size, d.bits = 4, d.bits<<16|uint32(binary.LittleEndian.Uint16(code[2:]))
	}
	if d.row = rowOf(d.bits, d.Size); len(code) >= 2 && d.row != nil && d.row.mnemonic != "" {
		if d.read(it); !d.unpredictable {
			return d.Instruction, true
		}
	}
	return Instruction{Address: address, Size: d.Size, name: ".inst", condition: always, operands: []operand{{kind: target, value: uint64(d.bits)}}}, false
}

// field joins the bits that a letter names.
func (d *decoding) field(letter byte) (value uint32) {
	for i := range len(d.row.pattern) {
		if d.row.pattern[i] == letter {
			value = value<<1 | d.bits>>(len(d.row.pattern)-1-i)&1
		}
	}
	return value
}

func (d *decoding) has(letter byte) bool { return strings.IndexByte(d.row.pattern, letter) >= 0 }

// flag reads a one-bit field, which the row may lack.
func (d *decoding) flag(letter byte, otherwise bool) bool {
	if d.has(letter) {
		return d.field(letter) != 0
	}
	return otherwise
}

func (d *decoding) forbid(condition bool) { d.unpredictable = d.unpredictable || condition }

func (d *decoding) read(it itState) {
	name, setsOutside := strings.CutSuffix(d.row.mnemonic, "?")
	name, onlyOutside := strings.CutSuffix(name, "!")
	if dot := strings.IndexByte(name, '.'); dot >= 0 {
		name, d.types = name[:dot], strings.Replace(name[dot:], "F", [...]string{"f32", "f64"}[d.field('z')], 1)
	}
	d.name, d.setsFlags = name, d.flag('S', setsOutside && it == 0 || onlyOutside && name == "mov")
	for _, token := range d.row.operands {
		d.operands = append(d.operands, d.operand(token))
	}
	switch {
	case it != 0:
		d.condition = condition(it >> 4)
		d.forbid(onlyOutside || d.has('c') || name == "cbz" || name == "cbnz" || d.branches() && it.next() != 0)
	case name == "b" && d.has('c'):
		d.condition = condition(d.field('c'))
		d.forbid(d.condition >= always)
	}
	d.forbidClashes()
}

// branches reports whether the instruction may set the pc.
func (in *Instruction) branches() bool {
	switch in.name {
	case "b", "bl", "bx", "blx", "tbb", "tbh":
		return true
	case "pop", "ldm", "ldmdb":
		return in.operands[len(in.operands)-1].value>>PC != 0
	default:
		return len(in.operands) > 0 && in.operands[0].kind == core && in.operands[0].register == PC
	}
}

// forbidClashes rules out the combinations of operands that the architecture leaves unpredictable.
func (d *decoding) forbidClashes() {
	if len(d.operands) == 0 {
		return
	}
	first, last := d.operands[0], d.operands[len(d.operands)-1]
	stores := strings.HasPrefix(strings.TrimPrefix(d.name, "v"), "st")
	switch {
	case last.kind == memory:
		d.forbid(last.register == PC && (stores || last.writesBack))
		d.forbid(last.writesBack && slices.ContainsFunc(d.operands, func(o operand) bool { return o.kind == core && o.register == last.register }))
	case last.kind == list && last.of == core:
		d.forbid(bits.OnesCount64(last.value) < int(d.Size/2) || last.value>>LR == 3)
		d.forbid(first.writesBack && last.value>>first.register&1 != 0)
	case first.kind == core && first.register == SP:
		d.forbid(last.shift != lsl && d.name[0] != 'c' || last.amount > 3 && d.name[0] != 'c')
	}
	writesPair := d.has('t') && d.has('a') && first.kind == core && !stores
	d.forbid(writesPair && d.field('t') == d.field('a'))
}
