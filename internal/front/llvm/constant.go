package llvm

import (
	"slices"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// maxParts bounds the expressions and aggregates in one constant. Shared parts count each time, as
// they could make the work exponential, and in a damaged file a constant may contain itself.
const maxParts = 2 * maxScalars

// parts counts them.
type parts int

func (n *parts) add() {
	if *n++; *n > maxParts {
		reject("a constant contains itself, or has more than %d parts", maxParts)
	}
}

// address is symbol - minus + offset, where either symbol may be nil.
type address struct {
	symbol, minus *ir.Symbol
	offset        uint64
}

// fold evaluates a scalar constant that a linker could.
func (m *module) fold(scope *bitcode.Scope, id bitcode.ValueID, count *parts) (a address, ok bool) {
	c := must(scope.Constant(id))
	if c.Type.Bits == 0 || c.Type.Bits > 64 {
		return a, false
	}
	switch c.Kind {
	case bitcode.Zero, bitcode.Scalar:
		return address{offset: c.Bits}, true
	case bitcode.Address:
		return address{symbol: &m.symbols[c.Target]}, true
	case bitcode.BlockAddress:
		a, ok = address{offset: labelAddress(c.Target, c.Bits)}, true
	case bitcode.Expression:
		count.add()
		a, ok = m.foldExpression(scope, c.Expr, count)
	}
	a.offset &= 1<<c.Type.Bits - 1
	return a, ok
}

// labelAddress is the value of &&label. Only a computed goto can use it, so any number will do.
func labelAddress(function bitcode.ValueID, block uint64) uint64 { return uint64(function)<<20 + block }

func (m *module) foldExpression(scope *bitcode.Scope, in *bitcode.Instr, count *parts) (address, bool) {
	a, ok := m.fold(scope, in.Args[0], count)
	if !ok {
		return a, false
	}
	switch in.Op {
	case bitcode.BitCast, bitcode.PtrToInt, bitcode.PtrToAddr, bitcode.IntToPtr, bitcode.Trunc, bitcode.ZExt:
		return a, a.symbol == nil && a.minus == nil || in.Type.Bits <= must(scope.Constant(in.Args[0])).Type.Bits
	case bitcode.Add, bitcode.Sub:
		b, ok := m.fold(scope, in.Args[1], count)
		if in.Op == bitcode.Sub {
			b = address{b.minus, b.symbol, -b.offset}
		}
		sum, fits := a.plus(b)
		return sum, ok && fits
	case bitcode.GetElementPtr:
		t := &bitcode.Type{Kind: bitcode.ArrayType, Elem: in.Elem}
		for _, id := range in.Args[1:] {
			index := must(scope.Constant(id))
			if index.Kind != bitcode.Zero && index.Kind != bitcode.Scalar || index.Wide != nil {
				return a, false
			}
			var offset uint64
			t, offset = t.Member(uint64(signExtend(index.Bits, index.Type.Bits)))
			a.offset += offset
		}
		return a, true
	default:
		return a, false
	}
}

func (a address) plus(b address) (address, bool) {
	sum := address{a.symbol, a.minus, a.offset + b.offset}
	if b.symbol != nil {
		sum.symbol = b.symbol
	}
	if b.minus != nil {
		sum.minus = b.minus
	}
	if sum.symbol == sum.minus {
		sum.symbol, sum.minus = nil, nil
	}
	return sum, (a.symbol == nil || b.symbol == nil) && (a.minus == nil || b.minus == nil)
}

func signExtend(n uint64, bits uint32) int64 { return int64(n<<(64-bits)) >> (64 - bits) }

// constant lowers a constant, which may take instructions.
func (l *lowering) constant(id bitcode.ValueID) []ir.Value {
	if values, seen := l.constants[id]; seen {
		return values
	}
	if l.depth++; l.depth == 1 {
		l.parts = 0
	}
	values := l.lowerConstant(id)
	l.depth--
	if !slices.ContainsFunc(values, func(v ir.Value) bool { return !v.IsConst() }) {
		l.constants[id] = values
	}
	return values
}

func (l *lowering) lowerConstant(id bitcode.ValueID) []ir.Value {
	c := must(l.body.Constant(id))
	types := l.scalars(c.Type)
	values := make([]ir.Value, 0, len(types))
	switch c.Kind {
	case bitcode.Zero, bitcode.Scalar, bitcode.Undef, bitcode.Poison, bitcode.Data:
		for i, t := range types {
			values = append(values, l.literal(&c, t, i))
		}
		return values
	case bitcode.Aggregate:
		l.parts.add()
		for _, element := range c.Elements {
			if values = append(values, l.constant(element)...); len(values) > len(types) {
				reject("a constant is larger than its type")
			}
		}
		return values
	case bitcode.SignedPointer:
		unmodelled("a signed pointer")
	}
	l.parts.add()
	a, ok := l.module.fold(l.body.Scope, id, &l.parts)
	if ok && a.minus == nil && (a.symbol == nil || c.Type.Bits == l.Target.PointerBits) {
		return append(values, l.Const(ir.Const{Type: types[0], Bits: a.offset, Symbol: a.symbol}))
	}
	return l.compute(c.Expr)
}

func (l *lowering) literal(c *bitcode.Constant, t ir.Type, index int) ir.Value {
	switch {
	case c.Kind == bitcode.Undef || c.Kind == bitcode.Poison:
		return l.Poison(t)
	case l.module.options.FixedPoint && floatOf(c).IsFloat():
		return l.fixedLiteral(c, index)
	case c.Kind == bitcode.Data:
		return l.Uint(t, c.Numbers[index])
	case c.Wide != nil:
		return l.Big(t, c.Wide)
	default:
		return l.Uint(t, c.Bits)
	}
}
