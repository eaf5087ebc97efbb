package engine

import (
	"math/bits"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/term"
	"cupel/internal/value"
)

// overflowOf gives the predicates for an operator's signed and unsigned overflow.
var overflowOf = [...][2]term.Op{
	term.Add: {term.SAddOverflow, term.UAddOverflow},
	term.Sub: {term.SSubOverflow, term.ULess},
	term.Mul: {term.SMulOverflow, term.UMulOverflow},
}

// keepsPromises is a quick test that arithmetic on constants has no fault and makes no poison.
// When it says no, arithmetic decides.
func keepsPromises(in *instr, a, b uint64) bool {
	width := in.width
	switch in.operator {
	case term.Add, term.Sub, term.Mul:
		overflows := &overflowOf[in.operator]
		return (in.flags&ir.NoSignedWrap == 0 || term.Apply(overflows[0], width, a, b) == 0) &&
			(in.flags&ir.NoUnsignedWrap == 0 || term.Apply(overflows[1], width, a, b) == 0)
	case term.Or:
		return a&b == 0
	case term.Shl:
		return b < uint64(width) && (in.flags == 0 || a <= term.Mask(width-1)>>b)
	case term.LShr, term.AShr:
		return b < uint64(width) && (in.flags == 0 || a&term.Mask(uint32(b)) == 0)
	default:
		return b != 0 && b != term.Mask(width) && (in.flags == 0 || term.Signed(a|b, width) >= 0 && a%b == 0)
	}
}

func (m *machine) arithmetic(in *instr, a, b value.Value) value.Value {
	t, op := m.terms, in.operator
	switch {
	case op >= term.And && op <= term.Xor:
		return m.bitwise(in, a, b)
	case op >= term.Shl:
		return m.shift(in, a, b)
	case op >= term.UDiv:
		return m.divide(in, a, m.defined(b))
	}
	if moved, ok := m.addressArithmetic(in, a, b); ok {
		return moved
	}
	x, y := m.memory.Term(a), m.memory.Term(b)
	if b.IsPlain() && op == term.Mul && a.Undef != term.None && a.Poison == 0 && in.flags&(ir.NoSignedWrap|ir.NoUnsignedWrap) == 0 && !m.strict() {
		// An optimiser shifts a bit-field's neighbours out by multiplying.
		a = m.memory.WithUndef(a, t.Binary(term.Shl, a.Undef, t.Const(in.width, uint64(bits.TrailingZeros64(b.Bits|1<<(in.width-1))))))
	}
	v := m.tainted(m.memory.Of(t.Binary(op, x, y)), a, b)
	if m.turn != nil && v.Sym != term.None && in.width > 1 && in.width <= 64 {
		m.facts.Bound(v.Sym, m.facts.Range(v.Sym)) // each schedule has sums of its own, whose checks would each need the solver
	}
	kind := check.Overflow
	if in.flags&ir.Offset != 0 {
		kind = check.PointerArithmetic
	}
	for i, flag := range [2]ir.Flags{ir.NoSignedWrap, ir.NoUnsignedWrap} {
		if in.flags&flag != 0 && m.breaks(&v, t.Not(t.Binary(overflowOf[op][i], x, y)), kind) {
			m.explain("%s of %s and %s does not fit in %d bits", op, m.number(a, i == 0), m.number(b, i == 0), in.width)
		}
	}
	return v
}

// addressArithmetic adds to an address or subtracts two without observing them, where it can.
func (m *machine) addressArithmetic(in *instr, a, b value.Value) (v value.Value, ok bool) {
	t, mem := m.terms, m.memory
	if in.operator == term.Add && a.Base == 0 {
		a, b = b, a
	}
	if in.flags&ir.SameObject != 0 {
		a, b = mem.Recover(a), mem.Recover(b)
	}
	sameObject := in.flags&ir.SameObject != 0 && m.requireSameObject(a, b)
	switch {
	case a.Base == 0 || in.operator == term.Mul:
		return v, false
	case b.Base == 0 && in.flags&(ir.NoSignedWrap|ir.NoUnsignedWrap) == 0 && !t.HasAddress(b.Sym):
		by := mem.Offset(b)
		if in.operator == term.Sub {
			by = t.Neg(by)
		}
		return m.tainted(mem.Displace(a, mem.Of(by)), a, b), true
	case in.operator == term.Sub && (a.Base == b.Base || sameObject && b.Base != 0) && in.flags&ir.NoSignedWrap == 0:
		x, y := mem.Offset(a), mem.Offset(b)
		if a.Base != b.Base {
			x, y = mem.OffsetInBlock(a), mem.OffsetInBlock(b)
		}
		v = m.tainted(mem.Of(t.Sub(x, y)), a, b)
		if in.flags&ir.NoUnsignedWrap != 0 && m.breaks(&v, t.Not(mem.Compare(term.ULess, a, b)), check.Overflow) {
			m.explain("an address is subtracted from a lower one")
		}
		return v, true
	default:
		return v, false
	}
}

// requireSameObject reports whether a and b may be taken to point into one block.
func (m *machine) requireSameObject(a, b value.Value) bool {
	if m.options.Disabled.Has(check.PointerArithmetic) {
		return false
	}
	if a.Base != b.Base && m.violated(m.memory.SameBlock(m.defined(a), m.defined(b)), check.PointerArithmetic) {
		m.explain("the two pointers do not point into the same object")
	}
	return true
}

// bitwise leaves defined the bits that a defined operand decides.
func (m *machine) bitwise(in *instr, a, b value.Value) value.Value {
	t, mem := m.terms, m.memory
	x, y := mem.Term(a), mem.Term(b)
	v := mem.Of(t.Binary(in.operator, x, y))
	if a.Undef != term.None || b.Undef != term.None {
		p, q := mem.Mask(a), mem.Mask(b)
		mask := t.Or(p, q)
		switch in.operator {
		case term.And:
			mask = t.And(mask, t.And(t.Or(x, p), t.Or(y, q)))
		case term.Or:
			mask = t.And(mask, t.And(t.Or(t.Not(x), p), t.Or(t.Not(y), q)))
		}
		v.Poison = max(a.Poison, b.Poison)
		v = mem.WithUndef(v, mask)
	}
	if in.flags&ir.Disjoint != 0 && m.breaks(&v, t.IsZero(t.And(x, y)), check.InvalidValue) {
		m.explain("the operands of a disjoint `or` share a bit")
	}
	return v
}

func (m *machine) shift(in *instr, a, b value.Value) value.Value {
	t, mem := m.terms, m.memory
	by := mem.Term(b)
	v := m.tainted(mem.Map(a, func(x term.T) term.T { return t.Binary(in.operator, x, by) }), b, b)
	if in.width > 1 && m.breaks(&v, t.ULess(by, t.Const(in.width, uint64(in.width))), check.Shift) ||
		in.width == 1 && m.breaks(&v, t.Not(by), check.Shift) {
		m.explain("a %d-bit value is shifted by %s", in.width, m.number(b, true))
	}
	for _, promise := range [...]struct {
		flag ir.Flags
		undo term.Op
	}{{ir.NoSignedWrap, term.AShr}, {ir.NoUnsignedWrap, term.LShr}, {ir.Exact, term.Shl}} {
		if in.flags&promise.flag != 0 && m.breaks(&v, t.Eq(t.Binary(promise.undo, mem.Term(v), by), mem.Term(a)), check.Shift) {
			m.explain("shifting %s by %s loses bits", m.number(a, true), m.number(b, true))
		}
	}
	return v
}

func (m *machine) divide(in *instr, a, b value.Value) value.Value {
	t, mem := m.terms, m.memory
	x, y := mem.Term(a), mem.Term(b)
	if in.flags&uncheckedDivision != 0 {
		return m.arbitraryUnless(t.Not(t.IsZero(y)), m.tainted(mem.Of(t.Binary(in.operator, x, y)), a, a))
	}
	if in.flags&ir.Total != 0 {
		return m.tainted(mem.Of(t.Binary(in.operator, x, y)), a, a)
	}
	if m.violated(t.Not(t.IsZero(y)), check.Division) {
		m.explain("division by zero")
	}
	remainder := term.URem
	if in.operator == term.SDiv || in.operator == term.SRem {
		remainder = term.SRem
		least := t.Binary(term.Shl, t.Const(in.width, 1), t.Const(in.width, uint64(in.width-1)))
		wraps := m.options.GoesOn && m.options.Disabled.Has(check.Overflow)
		if !wraps && m.violated(t.Not(t.And(t.Eq(x, least), t.Eq(y, t.Ones(in.width)))), check.Division) {
			m.explain("%s divided by -1 does not fit in %d bits", m.number(a, true), in.width)
		}
	}
	v := m.tainted(mem.Of(t.Binary(in.operator, x, y)), a, a)
	if in.flags&ir.Exact != 0 && m.breaks(&v, t.IsZero(t.Binary(remainder, x, y)), check.InvalidValue) {
		m.explain("%s is not a multiple of %s", m.number(a, true), m.number(b, true))
	}
	return v
}

func (m *machine) comparison(in *instr, a, b value.Value) value.Value {
	t, mem := m.terms, m.memory
	var holds term.T
	if m.proof != nil && in.operator == term.Eq {
		m.equate(a, b)
	}
	if in.flags&ir.SameObject != 0 {
		a, b = mem.Recover(a), mem.Recover(b)
	}
	switch {
	case a.Base|b.Base == 0 || in.operator != term.Eq && in.operator != term.ULess:
		holds = m.facts.Compare(in.operator, mem.Term(a), mem.Term(b))
	case in.flags&ir.SameObject != 0 && m.requireSameObject(a, b) && a.Base != 0 && b.Base != 0 && !a.Wild && !b.Wild:
		holds = t.Binary(in.operator, mem.OffsetInBlock(a), mem.OffsetInBlock(b))
	default:
		holds = mem.Compare(in.operator, a, b)
	}
	v := m.tainted(mem.Of(holds^term.T(in.negated)), a, b)
	if in.flags&ir.SameSign != 0 && m.breaks(&v, t.Eq(t.SignBit(mem.Term(a)), t.SignBit(mem.Term(b))), check.InvalidValue) {
		m.explain("the operands of a same-sign comparison differ in sign")
	}
	return v
}

func (m *machine) countBits(in *instr, a value.Value) value.Value {
	if a.IsPlain() && a.Bits != 0 {
		return value.Int(in.width, term.Apply(in.operator, in.width, a.Bits, 0))
	}
	x := m.memory.Term(a)
	v := m.tainted(m.memory.Of(m.terms.Unary(in.operator, x)), a, a)
	if in.flags&ir.NonZero != 0 && m.breaks(&v, m.terms.Not(m.terms.IsZero(x)), check.InvalidValue) {
		m.explain("the zeros of 0 are counted")
	}
	return v
}

func (m *machine) resize(in *instr, a value.Value) (v value.Value) {
	t, mem, to := m.terms, m.memory, in.src.Type.Bits
	switch in.op {
	case ir.ZeroExtend:
		v = mem.Resize(a, to)
	case ir.SignExtend:
		v = mem.Map(a, func(x term.T) term.T { return t.SignExtend(x, to) })
	default:
		v = mem.Extract(a, uint32(in.imm), to)
	}
	fits := term.True
	if in.flags&ir.NonNegative != 0 {
		fits = t.Not(t.SignBit(mem.Term(a)))
	}
	if in.flags&ir.NoUnsignedWrap != 0 {
		fits = t.And(fits, t.Eq(t.Resize(mem.Term(v), in.width), mem.Term(a)))
	}
	if in.flags&ir.NoSignedWrap != 0 {
		fits = t.And(fits, t.Eq(t.SignExtend(mem.Term(v), in.width), mem.Term(a)))
	}
	if m.breaks(&v, fits, check.InvalidValue) {
		m.explain("%s does not survive conversion to %d bits", m.number(a, true), to)
	}
	return v
}

func (m *machine) selectValue(cond, a, b value.Value) value.Value {
	if cond.IsPlain() {
		return [2]value.Value{b, a}[cond.Bits]
	}
	return m.tainted(m.memory.Ite(m.facts.Decide(m.memory.Term(cond)), a, b), cond, cond)
}
