package thumb

import (
	"debug/elf"
	"encoding/binary"
	"strings"

	"cupel/internal/ir"
)

// transfer emits a load or store, and reports whether this is one.
func (l *lowering) transfer(in *Instruction) bool {
	ops, name := in.operands, strings.TrimPrefix(in.name, "v")
	loads := strings.HasPrefix(name, "ld") || name == "pop"
	switch name {
	case "ldr", "ldrh", "ldrb", "ldrsh", "ldrsb", "ldrd", "str", "strh", "strb", "strd":
		size := map[byte]uint32{'b': 1, 'h': 2, 'r': 4, 'd': 4}[name[len(name)-1]]
		l.move(in, words(ops[:len(ops)-1]), ops[len(ops)-1], size, loads)
	case "push", "pop", "ldm", "stm", "ldmia", "stmia", "ldmdb", "stmdb":
		registers, at := words(ops[len(ops)-1].members()), operand{register: SP, writesBack: true}
		if len(ops) == 2 {
			at = ops[0]
		}
		at.value, at.subtracts = uint64(4*len(registers)), name == "push" || strings.HasSuffix(name, "db")
		at.postIndexed = !at.subtracts
		l.move(in, registers, at, 4, loads)
	default:
		return false
	}
	return true
}

// words replaces each double by its two singles.
func words(registers []operand) (list []operand) {
	for _, r := range registers {
		if r.kind == double {
			list = append(list, operand{kind: single, register: 2 * r.register}, operand{kind: single, register: 2*r.register + 1})
		} else {
			list = append(list, r)
		}
	}
	return list
}

// move loads or stores registers at consecutive addresses. The stack pointer goes down before the
// accesses and up after them, so that they are never below it.
func (l *lowering) move(in *Instruction, registers []operand, at operand, size uint32, loads bool) {
	op, values := pick(at.subtracts, ir.Sub, ir.Add), make([]ir.Value, len(registers))
	if at.register == PC {
		for i, r := range registers {
			address := l.alignedPC() + pick(at.subtracts, -uint32(at.value), uint32(at.value)) + 4*uint32(i)
			l.set(r, l.Extend(l.literal(address, size), 32, strings.HasPrefix(in.name, "ldrs")))
		}
		return
	}
	base, offset := l.register(at.register), l.Word(uint32(at.value))
	if at.indexed {
		offset = l.get(operand{register: at.index, amount: at.amount})
	}
	moved := l.Binary(op, base, offset)
	writeBack := func(now bool) {
		if now && at.writesBack {
			l.set(operand{register: at.register}, moved)
		}
	}
	aligned := len(registers) > 1 || in.operands[len(in.operands)-1].kind == list || registers[0].kind != core || registers[0].register == PC
	writeBack(!at.postIndexed)
	for i, r := range registers {
		address := l.Binary(ir.Add, pick(at.postIndexed, base, moved), l.Word(4*uint32(i)))
		if loads {
			values[i] = l.env.Load(address, size, aligned && i == 0)
		} else {
			l.env.Store(address, l.Extract(l.get(r), 0, 8*size), aligned && i == 0)
		}
	}
	writeBack(at.postIndexed)
	for i := 0; loads && i < len(registers); i++ {
		l.set(registers[i], l.Extend(values[i], 32, strings.HasPrefix(in.name, "ldrs")))
	}
}

func (l *lowering) alignedPC() uint32 {
	if !l.image.Linked && l.at.Section.Align%4 != 0 {
		l.giveUp("an address relative to the pc, in a section that is not aligned to 4 bytes,")
	}
	return (l.at.Address + 4) &^ 3
}

// addressOf returns where an address of the current section is once that is loaded.
func (l *lowering) addressOf(address uint32) ir.Value {
	return l.env.Address(&Symbol{Place: Place{l.at.Section, address}})
}

// relocated is the address of a symbol, with the Thumb bit, plus an addend.
func (l *lowering) relocated(s *Symbol, addend uint32) ir.Value {
	return l.Binary(ir.Add, l.env.Address(s), l.Word(addend|s.lowBit))
}

// literal reads a constant from a pool.
func (l *lowering) literal(address, size uint32) ir.Value {
	p := l.image.find(l.at.Section, address)
	data := p.rest()
	if r, ok := p.Section.relocations[address]; ok && r.kind == elf.R_ARM_ABS32 && size == 4 && len(data) >= 4 {
		return l.relocated(r.symbol, binary.LittleEndian.Uint32(data))
	}
	if uint32(len(data)) < size || p.isRelocated(size) || p.Section.Writable {
		return l.env.Load(l.addressOf(address), size, false)
	}
	var bytes [4]byte
	copy(bytes[:], data[:size])
	return l.Uint(ir.Int(8*size), uint64(binary.LittleEndian.Uint32(bytes[:])))
}

// halfword is the immediate of a MOVW or MOVT, as the linker will leave it.
func (l *lowering) halfword(o operand) ir.Value {
	r, ok := l.at.Section.relocations[l.at.Address]
	if !ok {
		return l.Extract(l.get(o), 0, 16)
	}
	return l.Extract(l.relocated(r.symbol, signExtend(uint32(o.value), 16)), pick[uint64](r.kind == elf.R_ARM_THM_MOVT_ABS, 16, 0), 16)
}
