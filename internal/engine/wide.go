package engine

import (
	"cupel/internal/term"
	"cupel/internal/value"
)

// wideOperators are numbered as the callers of __cupel_wide number them.
var wideOperators = [...]term.Op{
	term.Add, term.Sub, term.Mul, term.UDiv, term.URem, term.And, term.Or, term.Xor, term.Shl, term.LShr,
	term.Eq, term.ULess, term.UMulOverflow, term.LeadingZeros, term.PopCount,
}

// widePrimitive computes on integers wider than the source language has, which lie in memory. Its
// arguments are the operator, then a pointer and a size in bytes for the result and for each of two
// operands. The operation has the first operand's width. Each change of width is unsigned.
func (m *machine) widePrimitive(c *primitiveCall) {
	which, t, mem := c.args[0], m.terms, m.memory
	valid := which.IsPlain() && which.Bits < uint64(len(wideOperators))
	for i := 2; i <= 6; i += 2 {
		valid = valid && c.args[i].IsPlain() && c.args[i].Bits-1 < value.MaxWidth/8
	}
	if !valid {
		m.leaveGap(always, Unmodelled, "a wide integer of this size")
		return
	}
	load := func(i int) term.T {
		v := mem.Load(&c.heap, &c.args[i], c.args[i+1].Bits, 1)
		if m.replay != nil {
			v = m.concrete(v)
		}
		return mem.Term(m.defined(v))
	}
	result := load(3)
	if op := wideOperators[which.Bits]; op == term.LeadingZeros || op == term.PopCount {
		result = t.Unary(op, result)
	} else {
		result = t.Binary(op, result, t.Resize(load(5), t.Width(result)))
	}
	mem.Store(&c.heap, &c.args[1], mem.Of(t.Resize(result, uint32(8*c.args[2].Bits))), 1)
}
