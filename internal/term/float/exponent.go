package float

import (
	"math/bits"

	"cupel/internal/term"
)

// exponent is the integer bits+offset, in as few unsigned bits as its bounds allow. Adding a
// constant or negating costs no gate. The bounds hold only while the value matters: the exponent
// of a zero, an infinity or a NaN may be anything.
type exponent struct {
	bits      term.T
	offset    int
	low, high int
}

func fixed(value int) exponent { return exponent{term.False, value, value, value} }

func widthOf(value int) uint32 { return uint32(max(bits.Len(uint(value)), 1)) }

func (e exponent) plus(k int) exponent { return exponent{e.bits, e.offset + k, e.low + k, e.high + k} }

// within returns e for use only where it lies between low and high.
func (e exponent) within(low, high int) exponent {
	e.low, e.high = min(max(e.low, low), high), min(max(e.high, low), high)
	if e.low == e.high {
		return fixed(e.low)
	}
	return e
}

// unsigned reads x as an exponent.
func (u Unit) unsigned(x term.T) exponent {
	r := u.Table.Range(x)
	return exponent{x, 0, int(r.Min), int(r.Max)}.within(int(r.Min), int(r.Max))
}

// lowBits returns e modulo 2^width.
func (u Unit) lowBits(e exponent, width uint32) term.T {
	// Truncating last keeps the sum's range.
	t := u.Table
	return t.Resize(t.AddConst(t.Resize(e.bits, max(width, t.Width(e.bits))), uint64(e.offset)), width)
}

func (u Unit) negated(e exponent) exponent {
	return exponent{u.Table.Not(e.bits), -e.offset - int(term.Mask(u.Table.Width(e.bits))), -e.high, -e.low}
}

func (u Unit) total(a, b exponent) exponent {
	switch {
	case a.low == a.high:
		return b.plus(a.low)
	case b.low == b.high:
		return a.plus(b.low)
	}
	t, offset, high := u.Table, a.offset+b.offset, a.high+b.high
	width := widthOf(high - offset)
	return u.unsigned(t.Add(t.Resize(a.bits, width), t.Resize(b.bits, width))).plus(offset).within(a.low+b.low, high)
}

func (u Unit) difference(a, b exponent) exponent { return u.total(a, u.negated(b)) }

// below holds when e < k.
func (u Unit) below(e exponent, k int) term.T {
	if e.high < k || e.low >= k {
		return term.Bool(e.high < k)
	}
	return u.Table.ULess(e.bits, u.Table.Const(u.Table.Width(e.bits), uint64(k-e.offset)))
}

// either is a if cond holds, else b.
func (u Unit) either(cond term.T, a, b exponent) exponent {
	switch cond {
	case term.True:
		return a
	case term.False:
		return b
	}
	offset, high := min(a.offset, b.offset), max(a.high, b.high)
	width := widthOf(high - offset)
	chosen := u.Table.Ite(cond, u.lowBits(a.plus(-offset), width), u.lowBits(b.plus(-offset), width))
	return u.unsigned(chosen).plus(offset).within(min(a.low, b.low), high)
}

// positivePart is max(e, 0), with no offset.
func (u Unit) positivePart(e exponent) exponent {
	if e.high <= 0 {
		return fixed(0)
	}
	width := widthOf(e.high)
	return u.unsigned(u.Table.Ite(u.below(e, 0), u.Table.Zero(width), u.lowBits(e, width))).within(0, e.high)
}
