package thumb

import (
	"math/bits"
	"strings"
)

// operand reads what a row calls token. A capital and a field's letter is a register: R any core
// register but sp and pc, X any but pc, P any at all, S a single, D a double and F as field z says.
func (d *decoding) operand(token string) operand {
	switch token[0] {
	case 'R', 'X', 'P':
		return d.core(token[0], token[1])
	case 'S', 'D', 'F':
		o := d.floatRegister(token[0], token[1])
		if strings.HasSuffix(token, "+1") {
			o.register++
			d.forbid(o.register > 31)
		}
		return o
	case '#':
		return d.immediate(token[1:])
	case '[':
		return d.address(token)
	case '{':
		return d.list(token)
	}
	switch token {
	case "sp":
		return operand{register: SP}
	case "pc":
		return operand{register: PC}
	case "n!", "n!?":
		o := d.core('X', 'n')
		o.writesBack = d.flag('W', token == "n!" || d.field('r')>>o.register&1 == 0)
		return o
	case "lane":
		return operand{kind: lane, register: int(d.field('n')<<1 | d.field('x'))}
	case "shifted", "packed", "rotated", "twice":
		return d.shifted(token)
	case "label", "forward", "near", "far":
		return operand{kind: target, value: uint64(d.Address + 4 + d.displacement(token))}
	case "block":
		return d.startBlock()
	default:
		return operand{kind: word, text: token}
	}
}

func (d *decoding) core(class, letter byte) operand {
	r := int(d.field(letter))
	d.forbid(r == SP && class == 'R' || r == PC && class != 'P')
	return operand{register: r}
}

func (d *decoding) floatRegister(class, letter byte) operand {
	number, extra := d.field(letter), d.field(letter-'a'+'A')
	if class == 'D' || class == 'F' && d.flag('z', false) {
		d.forbid(extra != 0)
		return operand{kind: double, register: int(number)}
	}
	return operand{kind: single, register: int(number<<1 | extra)}
}

func (d *decoding) shifted(token string) operand {
	o, kind := d.core('R', 'm'), shiftKind(d.field('y'))
	o.amount = d.field('i')
	switch token {
	case "twice":
		d.forbid(d.field('n') != d.field('m'))
		return o
	case "rotated":
		o.shift, o.amount = ror, 8*o.amount
		return o
	case "packed":
		if kind *= asr; d.name == "pkh" {
			d.name += [...]string{lsl: "bt", asr: "tb"}[kind]
		}
	}
	if o.shift = kind; o.amount == 0 && kind == ror {
		o.shift = rrx
	} else if o.amount == 0 && kind != lsl {
		o.amount = 32
	}
	return o
}

func (d *decoding) immediate(form string) operand {
	i, w := d.field('i'), d.field('w')
	switch form {
	case "4i":
		i *= 4
	case "count":
		i = (i+31)%32 + 1
	case "ji":
		i |= d.field('j') << 12
	case "0", "w":
		i = w
	case "w+1", "width":
		d.forbid(form == "width" && i+w > 31)
		i = w + 1
	case "span":
		d.forbid(w < i)
		i = w - i + 1
	case "expanded":
		if i>>10 != 0 {
			return operand{kind: immediate, value: uint64(bits.RotateLeft32(i&0x7f|0x80, -int(i>>7))), rotated: true}
		}
		d.forbid(i>>8 != 0 && i&0xff == 0)
		i = i & 0xff * [...]uint32{1, 0x00010001, 0x01000100, 0x01010101}[i>>8]
	case "float":
		exponent := [...]uint64{0x400, 0x3fc}[i>>6&1] | uint64(i>>4&3)
		return operand{kind: floatImmediate, value: uint64(i>>7)<<63 | exponent<<52 | uint64(i&15)<<48}
	}
	return operand{kind: immediate, value: uint64(i)}
}

func (d *decoding) address(token string) operand {
	o := operand{
		kind: memory, register: int(d.field('n')), value: uint64(d.field('i')),
		subtracts: !d.flag('U', true), postIndexed: !d.flag('P', true), writesBack: d.flag('W', false),
	}
	d.forbid(o.postIndexed && !o.writesBack)
	switch token {
	case "[n,2i]":
		o.value *= 2
	case "[n,4i]":
		o.value *= 4
	case "[sp]":
		o.register, o.value = SP, 4*o.value
	case "[pc]":
		o.register, o.value = PC, 4*o.value
	case "[pc,i]":
		o.register = PC
	case "[n,m]", "[table]", "[table*2]":
		d.forbid(token != "[n,m]" && o.register == SP)
		o.indexed, o.index, o.amount, o.value = true, d.core('R', 'm').register, uint32(o.value), 0
		if token == "[table*2]" {
			o.amount = 1
		}
	}
	return o
}

func (d *decoding) list(token string) operand {
	if token == "{r}" {
		return operand{kind: list, value: uint64(d.field('C')<<PC | d.field('L')<<LR | d.field('r'))}
	}
	first, count, most := d.floatRegister('F', 'd'), int(d.field('i')), 32
	if first.kind == double {
		d.forbid(count%2 != 0)
		count, most = count/2, 16
	}
	d.forbid(count == 0 || first.register+count > most)
	return operand{kind: list, of: first.kind, value: (1<<count - 1) << first.register}
}

func signExtend(x uint32, width int) uint32 { return uint32(int32(x<<(32-width)) >> (32 - width)) }

func (d *decoding) displacement(form string) uint32 {
	low, s, j1, j2 := d.field('i')<<1, d.field('s'), d.field('J'), d.field('K')
	switch form {
	case "forward":
		return low
	case "label":
		return signExtend(low, strings.Count(d.row.pattern, "i")+1)
	case "near":
		return signExtend(s<<20|j2<<19|j1<<18|d.field('j')<<12|low, 21)
	default:
		return signExtend(s<<24|(j1^s^1)<<23|(j2^s^1)<<22|d.field('j')<<12|low, 25)
	}
}

func (d *decoding) startBlock() operand {
	d.block = itState(d.bits)
	first := condition(d.block >> 4)
	for s := d.block.next(); s != 0; s = s.next() {
		d.forbid(condition(s>>4) > always)
		d.name += [...]string{"t", "e"}[condition(s>>4)^first]
	}
	d.forbid(first > always)
	return operand{kind: word, text: conditionNames[min(first, always)]}
}
