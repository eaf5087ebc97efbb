package thumb

import (
	"strings"

	"cupel/internal/front/lift"
	"cupel/internal/ir"
)

// signalProcessing emits a long, saturating or parallel instruction, and reports whether this is one.
func (l *lowering) signalProcessing(in *Instruction) bool {
	ops, name := in.operands, in.name
	if len(ops) < 3 {
		return false
	}
	d, x, y := ops[0], l.get(ops[1]), l.get(ops[2])
	switch name {
	case "ssat", "usat", "ssat16", "usat16":
		parts := l.lanes(y, pick[uint32](name[4:] == "16", 16, 32))
		for i, part := range parts {
			parts[i] = l.Extract(l.saturate(l.Extend(part, 64, true), ops[1].value, name[0] == 's'), 0, l.Width(part))
		}
		l.set(d, l.joinLanes(parts))
	case "qadd", "qsub", "qdadd", "qdsub":
		x, y = l.Extend(x, 64, true), l.Extend(y, 64, true)
		if name[1] == 'd' {
			y = l.saturate(l.Binary(ir.Add, y, y), 32, true)
		}
		l.set(d, l.Extract(l.saturate(l.Binary(pick(strings.HasSuffix(name, "add"), ir.Add, ir.Sub), x, y), 32, true), 0, 32))
	case "pkhbt", "pkhtb":
		l.set(d, l.Concat(l.Extract(pick(name == "pkhbt", y, x), 16, 16), l.Extract(pick(name == "pkhbt", x, y), 0, 16)))
	case "sel":
		parts := l.lanes(x, 8)
		for i, other := range l.lanes(y, 8) {
			parts[i] = l.Select(l.Get(l.cpu.greaterOrEqual[i]), parts[i], other)
		}
		l.set(d, l.joinLanes(parts))
	case "usad8", "usada8":
		sum, others := l.accumulator(ops), l.lanes(y, 8)
		for i, part := range l.lanes(x, 8) {
			difference := l.Binary(ir.Sub, part, others[i])
			sum = l.Binary(ir.Add, sum, l.Extend(l.Select(l.Test(ir.ULess, part, others[i]), l.Negate(difference), difference), 32, false))
		}
		l.set(d, sum)
	default:
		if name[1] == 'm' {
			return l.multiply(name, ops)
		}
		parts := parallelName(name)
		if parts == nil {
			return false
		}
		l.set(d, l.parallel(parts[1], parts[2], x, y))
	}
	return true
}

// saturate clamps a signed number to what fits in some bits.
func (l *lowering) saturate(x ir.Value, bits uint64, signed bool) ir.Value {
	least, most := l.Like(x, 0), l.Like(x, 1<<bits-1)
	if signed {
		least, most = l.Like(x, -(1<<(bits-1))), l.Like(x, 1<<(bits-1)-1)
	}
	return l.Select(l.Test(ir.SLess, x, least), least, l.Select(l.Test(ir.SLess, most, x), most, x))
}

func (l *lowering) accumulator(ops []operand) ir.Value {
	if len(ops) == 4 {
		return l.get(ops[3])
	}
	return l.Word(0)
}

var (
	parallelName = pattern(`^(s|q|sh|u|uq|uh)(add16|asx|sax|sub16|add8|sub8)$`)
	longName     = pattern(`^(?:[su]mull|umaal|[su]mlal|smlal([bt][bt]|dx?)|smlsl(dx?))$`)
)

func (l *lowering) parallel(kind, operation string, x, y ir.Value) ir.Value {
	width, signed := pick[uint32](strings.HasSuffix(operation, "8"), 8, 16), kind[0] != 'u'
	exchanges := operation[2] == 'x'
	parts, others := l.lanes(x, width), l.lanes(y, width)
	for i := range parts {
		adds := (operation[0] == 'a') != (exchanges && i == 0)
		exact := l.Binary(pick(adds, ir.Add, ir.Sub), l.Extend(parts[i], 32, signed), l.Extend(others[pick(exchanges, 1-i, i)], 32, signed))
		switch kind[len(kind)-1] {
		case 'q':
			exact = l.saturate(exact, uint64(width), signed)
		case 'h':
			exact = l.Binary(ir.AShr, exact, l.Word(1))
		default:
			threshold := l.Word(pick[uint32](adds && !signed, 1<<width, 0))
			for _, bit := range l.cpu.greaterOrEqual[i*int(width/8) : (i+1)*int(width/8)] {
				l.Set(bit, l.Test(ir.SLessEq, threshold, exact))
			}
		}
		parts[i] = l.Extract(exact, 0, width)
	}
	return l.joinLanes(parts)
}

func (l *lowering) longProduct(x, y ir.Value, signed bool) ir.Value {
	return l.Multiply(l.Extend(x, 64, signed), l.Extend(y, 64, signed))
}

// half is the bottom or top of a word, sign-extended.
func (l *lowering) half(x ir.Value, which byte) ir.Value {
	return l.Extend(l.Extract(x, pick[uint64](which == 't', 16, 0), 16), 32, true)
}

// halfProducts is one product of halves, such as "bt", or the sum or difference of two: "d" or "dx".
func (l *lowering) halfProducts(form string, subtracts bool, x, y ir.Value, bits uint32) ir.Value {
	product := func(halves string) ir.Value {
		return l.Extend(l.Multiply(l.half(x, halves[0]), l.half(y, halves[1])), bits, true)
	}
	if form[0] != 'd' {
		return product(form)
	}
	return l.Binary(pick(subtracts, ir.Sub, ir.Add), product(pick(form == "d", "bb", "bt")), product(pick(form == "d", "tt", "tb")))
}

func (l *lowering) multiply(name string, ops []operand) bool {
	if parts := longName(name); parts != nil {
		l.multiplyLong(name, parts[1]+parts[2], ops)
		return true
	}
	x, y, addend := l.get(ops[1]), l.get(ops[2]), l.accumulator(ops)
	switch {
	case strings.HasPrefix(name, "smm"):
		sum := l.Concat(addend, l.Word(pick[uint32](strings.HasSuffix(name, "r"), 1<<31, 0)))
		l.set(ops[0], l.Extract(l.Sum(pick(name[4] == 's', ir.Sub, ir.Add), sum, l.longProduct(x, y, true)), 32, 32))
	case name[0] != 's':
		return false
	case name[4] == 'w':
		l.set(ops[0], l.Binary(ir.Add, addend, l.Extract(l.longProduct(x, l.half(y, name[5]), true), 16, 32)))
	default:
		l.set(ops[0], l.Shared(l.Binary(ir.Add, addend, l.halfProducts(name[4:], name[3] == 's', x, y, 32)), lift.Step))
	}
	return true
}

func (l *lowering) multiplyLong(name, halves string, ops []operand) {
	low, high, x, y := l.get(ops[0]), l.get(ops[1]), l.get(ops[2]), l.get(ops[3])
	var result ir.Value
	if halves != "" {
		result = l.halfProducts(halves, name[3] == 's', x, y, 64)
	} else {
		result = l.longProduct(x, y, name[0] == 's')
	}
	if name == "umaal" {
		result = l.Binary(ir.Add, result, l.Binary(ir.Add, l.Extend(low, 64, false), l.Extend(high, 64, false)))
	} else if name[1:] != "mull" {
		result = l.Sum(ir.Add, result, l.Concat(high, low))
	}
	high, low = l.Halves(l.Shared(result, lift.Step))
	l.set(ops[0], low)
	l.set(ops[1], high)
}
