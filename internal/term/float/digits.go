package float

import (
	"math/bits"
	"slices"

	"cupel/internal/term"
)

func (u Unit) nonZero(x term.T) term.T { return u.Table.Not(u.Table.IsZero(x)) }

// join concatenates its parts, the first highest.
func (u Unit) join(parts ...term.T) term.T {
	joined := parts[len(parts)-1]
	for _, part := range slices.Backward(parts[:len(parts)-1]) {
		joined = u.Table.Concat(part, joined)
	}
	return joined
}

// leading returns the top width bits of x, which continues with zeros.
func (u Unit) leading(x term.T, width uint32) term.T {
	has := u.Table.Width(x)
	if width > has {
		return u.Table.Concat(x, u.Table.Zero(width-has))
	}
	return u.Table.Extract(x, has-width, width)
}

// jammed is leading, but its last bit is also set if any later bit of x is.
func (u Unit) jammed(x term.T, width uint32) term.T {
	has := u.Table.Width(x)
	if width >= has {
		return u.leading(x, width)
	}
	return u.Table.Concat(u.leading(x, width-1), u.nonZero(u.Table.Extract(x, 0, has-width+1)))
}

// trimmed drops the low bits of x that are known to be zero, but leaves at least one bit.
func (u Unit) trimmed(x term.T) term.T {
	t := u.Table
	for width := t.Width(x); width > 1; width = t.Width(x) {
		zeros := uint32(bits.TrailingZeros64(^t.Range(t.Resize(x, min(width, 64))).Zeros))
		if zeros == 0 {
			break
		}
		x = u.leading(x, max(width-zeros, 1))
	}
	return x
}

func (u Unit) shifted(op term.Op, x term.T, by uint32) term.T {
	return u.Table.Binary(op, x, u.Table.Const(u.Table.Width(x), uint64(by)))
}

// shiftRight shifts x by a distance that is not negative, and tells whether a set bit was lost.
func (u Unit) shiftRight(x term.T, distance exponent) (kept, lost term.T) {
	t, width := u.Table, u.Table.Width(x)
	stages := widthOf(min(distance.high, int(width)))
	count, far := u.lowBits(distance, stages), t.Not(u.below(distance, 1<<stages))
	lost = term.False
	for stage := range stages {
		taken := t.Or(far, t.Bit(count, stage))
		lost = t.Or(lost, t.And(taken, u.nonZero(t.Extract(x, 0, 1<<stage))))
		x = t.Ite(taken, u.shifted(term.LShr, x, 1<<stage), x)
	}
	return x, lost
}

// shiftRightJamming gathers what it loses in the last bit.
func (u Unit) shiftRightJamming(x term.T, distance exponent) term.T {
	t := u.Table
	kept, lost := u.shiftRight(u.leading(x, t.Width(x)-1), distance)
	return t.Concat(kept, t.Or(lost, t.Bit(x, 0)))
}

func (u Unit) fullProduct(a, b term.T) term.T {
	t := u.Table
	width := t.Width(a) + t.Width(b)
	// The rewriter makes a second multiplier for a slice from bit 0, so the product starts above it.
	raised := func(x term.T) term.T { return t.Resize(t.Concat(x, term.False), width+2) }
	return u.leading(t.Mul(raised(a), raised(b)), width)
}

// subtractIfFits is one step of a long division or square root. The trial is a bit narrower than
// the rest, and so is what remains.
func (u Unit) subtractIfFits(rest, trial term.T) (fits, remains term.T) {
	t, width := u.Table, u.Table.Width(trial)
	less := t.Sub(rest, t.Resize(trial, width+1))
	fits = t.Not(t.SignBit(less))
	return fits, t.Ite(fits, t.Resize(less, width), t.Resize(rest, width))
}

// longDivision needs a divisor with its top bit set, and a dividend at least as wide. Each row is
// only as wide as the divisor, where a UDiv's would be as wide as the dividend.
func (u Unit) longDivision(dividend, divisor term.T) (quotient, remainder term.T) {
	t, width := u.Table, u.Table.Width(divisor)
	digits := make([]term.T, t.Width(dividend)-width+1)
	digits[0], remainder = u.subtractIfFits(t.Resize(u.leading(dividend, width), width+1), divisor)
	for i := 1; i < len(digits); i++ {
		digits[i], remainder = u.subtractIfFits(t.Concat(remainder, t.Bit(dividend, uint32(len(digits)-1-i))), divisor)
	}
	return u.join(digits...), remainder
}

// integerRoot needs a radicand of even width with one of its top two bits set.
func (u Unit) integerRoot(radicand term.T) (root, remainder term.T) {
	t := u.Table
	root, remainder = term.True, t.Sub(u.leading(radicand, 2), t.Const(2, 1))
	for at := t.Width(radicand) - 2; at > 0; at -= 2 {
		var digit term.T
		digit, remainder = u.subtractIfFits(t.Concat(remainder, t.Extract(radicand, at-2, 2)), t.Concat(root, t.Const(2, 1)))
		root = t.Concat(root, digit)
	}
	return root, remainder
}
