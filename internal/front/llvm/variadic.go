package llvm

import (
	"cmp"
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// convention is how a target keeps variadic arguments on its stack, and its va_list.
type convention struct {
	maxAlign uint64 // a slot is aligned as its type is, up to this
	listSize uint64 // 0 if a va_list is just a pointer
	cursor   uint64 // where a va_list holds its pointer to the next slot
	spent    []listField
	indirect bool   // a by-value struct's slot holds the address of a copy
	widest   uint64 // if not 0, so does the slot of any value of more bytes than this
}

// listField is a count of registers in a va_list, with the value that says that none is left.
type listField struct {
	offset uint64
	bits   uint32
	value  uint64
}

func (l *lowering) convention() convention {
	triple := l.Target.Triple
	architecture, _, _ := strings.Cut(triple, "-")
	is := func(prefix string) bool { return strings.HasPrefix(architecture, prefix) }
	windows := strings.Contains(triple, "windows") || strings.Contains(triple, "uefi")
	word := l.Target.Pointer().Bytes()
	switch arm64 := is("aarch64") || is("arm64"); {
	case windows && word == 8:
		return convention{maxAlign: 8}
	case is("x86_64") && word == 8:
		return convention{maxAlign: 64, listSize: 24, cursor: 8, spent: []listField{{0, 32, 48}, {4, 32, 176}}}
	case arm64 && strings.Contains(triple, "apple"):
		return convention{maxAlign: 16}
	case arm64 && word == 8:
		return convention{maxAlign: 16, listSize: 32}
	case is("i") && strings.HasSuffix(architecture, "86"):
		return convention{maxAlign: 4}
	case is("arm") || is("thumb") || is("powerpc64"):
		return convention{maxAlign: 2 * word}
	case is("riscv") || is("loongarch"):
		return convention{maxAlign: 2 * word, widest: 2 * word}
	case is("wasm"):
		return convention{maxAlign: 16, indirect: true}
	case is("powerpc") && !strings.Contains(triple, "aix"):
		return convention{maxAlign: 16, listSize: 12, cursor: 4, spent: []listField{{0, 8, 8}, {1, 8, 8}}, indirect: true}
	case is("s390x"):
		return convention{maxAlign: 8, listSize: 32, cursor: 16, spent: []listField{{0, 64, 5}, {8, 64, 4}}}
	default:
		unmodelled("variadic arguments on the target %q", triple)
		return convention{}
	}
}

// slot is the space that one variadic argument takes.
type slot struct {
	size, align uint64
	padding     uint64 // before the value
}

func (l *lowering) slotFor(t *bitcode.Type, align uint64) slot {
	word := l.Target.Pointer().Bytes()
	if t.Kind == bitcode.IntegerType && t.Bits == 128 {
		align = 16 // as C has it, though the data layouts before LLVM 18 say less
	}
	s := slot{size: bitcode.AlignUp(sizeOf(t), word), align: max(word, min(align, l.convention().maxAlign))}
	if l.Target.BigEndian && t.Size < word && t.Bits != 0 {
		s.padding = word - storeSize(t)
	}
	return s
}

// packVariadic builds the area that holds a call's variadic arguments. It is the last of the
// temporaries. The call is told what is where.
func (l *lowering) packVariadic(in *bitcode.Instr, call *ir.Extra) (temporaries []ir.Value) {
	var (
		size   uint64
		align  = uint64(16)
		writes []func(area access)
	)
	for i := len(in.Elem.Fields); i < len(in.Args)-1; i++ {
		c := l.convention()
		promises, t := in.Attributes.Param(i), l.body.TypeOf(in.Args[i+1])
		values := l.requireDefined(l.passed(in.Args[i+1]), promises)
		wanted := max(t.Align, promises.StackAlign)
		inline := promises.ByValue != nil && !c.indirect
		if inline {
			t, wanted = promises.ByValue, max(promises.ByValue.Align, promises.Align)
		} else if promises.ByValue != nil {
			values = one(l.copyByValue(values[0], promises))
			temporaries = append(temporaries, values[0])
		} else if c.widest != 0 && t.Size > c.widest {
			duplicate := access{pointer: l.temporary(t.Size, t.Align), align: t.Align}
			l.store(t, duplicate, values)
			t, wanted, values = l.body.TypeOf(in.Args[0]), 1, one(duplicate.pointer)
			temporaries = append(temporaries, values[0])
		}
		s := l.slotFor(t, wanted)
		offset := bitcode.AlignUp(size, s.align)
		size, align = offset+s.size, max(align, s.align)
		call.Text, call.Ends = call.Text+string(l.variadicLetter(l.body.TypeOf(in.Args[i+1]), promises)), append(call.Ends, size)
		writes = append(writes, func(area access) {
			if place := area.at(l, offset+s.padding); inline {
				l.Copy(place.pointer, values[0], l.Size(t.Size), 1, 1, 0)
			} else {
				l.store(t, place, values)
			}
		})
	}
	area := l.temporary(size, align)
	for _, write := range writes {
		write(access{pointer: area, align: align})
	}
	return append(temporaries, area)
}

// variadicLetter spells the type of a variadic argument, as ir.Extra describes.
func (l *lowering) variadicLetter(t *bitcode.Type, promises *bitcode.ValueAttributes) rune {
	letters := map[ir.Type]rune{i32: 'i', ir.Int(64): 'l', l.Target.Pointer(): 'p', ir.F64: 'd', ir.F80: 'L', ir.F128: 'L'}
	if scalars := l.scalars(t); len(scalars) == 1 && promises.ByValue == nil {
		return cmp.Or(letters[scalars[0]], '?')
	}
	return '?'
}

// typeAt returns the letter of the argument that a pointer into a variadic area comes to next.
func (l *lowering) typeAt(pointer ir.Value) ir.Value {
	return l.callExternal("__cupel_variadic_type", i8, pointer)
}

// nextType lowers __cupel_next_variadic_type, by which a model asks that of a va_list.
func (l *lowering) nextType(pointer ir.Value) ir.Value {
	list, _ := l.list(pointer)
	return l.typeAt(l.read(list.at(l, l.convention().cursor), l.Target.Pointer()))
}

// checkInlinedVariadic checks the type of a load that ends clang's own code for va_arg.
func (l *lowering) checkInlinedVariadic(load *bitcode.Instr) {
	slot := l.uncast(load.Args[0])
	if from := l.body.Definition(slot); from == nil || from.Op != bitcode.Phi && from.Op != bitcode.Load || l.ownLanguage() == otherLanguage {
		return
	}
	if slices.Contains([]string{"vaarg.addr", "vaargs.addr", "argp.cur"}, strings.TrimRight(l.nameOf(slot), "0123456789")) {
		l.checkVariadic(l.scalar(slot), load.Type)
	}
}

// checkVariadic requires that an argument was passed as the scalar that it is read as. A pointer and an
// integer of its width stand for each other, since NULL may be either.
func (l *lowering) checkVariadic(slot ir.Value, t *bitcode.Type) {
	if t.Bits == 0 || t.Bits > 64 || t.IsVector() {
		return
	}
	suitable := string(l.variadicLetter(t, &bitcode.ValueAttributes{}))
	if t.Bits == l.Target.PointerBits && !t.IsFloat() {
		suitable = map[uint32]string{32: "ip", 64: "lp"}[t.Bits]
	}
	given := l.typeAt(slot)
	suits := l.Test(ir.Eq, given, l.Uint(i8, 0)) // with none left, the read is out of bounds
	for _, letter := range suitable + "?*" {
		suits = l.Binary(ir.Or, suits, l.Test(ir.Eq, given, l.Uint(i8, uint64(letter))))
	}
	l.Check(check.InvalidValue, suits, "va_arg names a type other than that of the argument")
}

func (l *lowering) variadicArea() ir.Value {
	if !l.Func.Variadic {
		reject("va_start is used in a function that is not variadic")
	}
	return ir.Value(l.Func.Params - 1)
}

// list returns the access to a va_list, and its size.
func (l *lowering) list(pointer ir.Value) (access, ir.Value) {
	word := l.Target.Pointer().Bytes()
	return access{pointer: pointer, align: word}, l.Size(max(l.convention().listSize, word))
}

func (l *lowering) startVariadic(pointer ir.Value) {
	c := l.convention()
	list, size := l.list(pointer)
	if c.listSize != 0 {
		l.Emit(ir.Instr{Op: ir.Fill, Imm: list.align}, pointer, l.Uint(i8, 0), size)
	}
	for _, field := range c.spent {
		l.write(list.at(l, field.offset), l.Uint(ir.Int(field.bits), field.value))
	}
	l.write(list.at(l, c.cursor), l.variadicArea())
}

func (l *lowering) copyVariadic(to, from ir.Value) {
	list, size := l.list(to)
	l.Copy(to, from, size, list.align, list.align, 0)
}

// endVariadic leaves a va_list's cursor uninitialised, so that using it again is a fault.
func (l *lowering) endVariadic(pointer ir.Value) {
	list, _ := l.list(pointer)
	l.write(list.at(l, l.convention().cursor), l.Poison(l.Target.Pointer()))
}

// nextVariadic lowers the va_arg instruction.
func (l *lowering) nextVariadic(pointer ir.Value, t *bitcode.Type) []ir.Value {
	list, _ := l.list(pointer)
	cursor, s := list.at(l, l.convention().cursor), l.slotFor(t, t.Align)
	next := access{pointer: l.read(cursor, l.Target.Pointer()), align: s.align}
	if s.align > list.align {
		next.pointer = l.maskPointer(l.Offset(next.pointer, s.align-1), l.Size(-s.align))
	}
	if l.ownLanguage() != otherLanguage {
		l.checkVariadic(next.pointer, t)
	}
	l.write(cursor, l.Offset(next.pointer, s.size))
	return l.load(t, next.at(l, s.padding))
}
