package equivalence

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"cupel/internal/front/lift"
	"cupel/internal/ir"
	"cupel/internal/term"
)

// Compilers divide by a constant by multiplying by its reciprocal, which a SAT solver cannot see
// through. So the WebAssembly side divides that way too, with one of the machine code's own
// constants, once arithmetic has shown that this is exact (Granlund and Montgomery, 1994).

// leastReciprocal keeps small constants from being tried.
const leastReciprocal = 1 << 8

func (s *source) Divide(x, y ir.Value, signed bool) (quotient, remainder ir.Value) {
	p := s.p
	if s.Width(x) == 64 && p.spellsOut {
		return s.divideByLoop(x, y, signed)
	} else if s.Width(x) == 64 {
		return s.Builder.Divide(x, y, signed)
	}
	x, y = s.Shared(x, lift.Operand), s.Shared(y, lift.Operand)
	quotient, _ = s.Builder.Divide(x, y, signed)
	quotient = s.query(lift.I32, func(path, _ term.T, args []term.T) term.T {
		best := args[2]
		divisor, known := p.t.Uint(args[1])
		for i := 0; known && i < len(p.factors) && !p.isOffered[best]; i++ {
			// Several factors may be exact. The one to use is the one that the machine code gives this dividend.
			product := p.t.Mul(p.t.Resize(args[0], 64), p.t.Const(64, p.factors[i]))
			if q := byReciprocal(p.t, args[0], uint32(divisor), uint32(p.factors[i]), signed); q != term.None && (best == args[2] || product.Index() < p.inCommon) {
				best = p.share(path, q, lift.Operand)
			}
		}
		return best
	}, x, y, quotient)
	return quotient, s.query(lift.I32, func(_, _ term.T, args []term.T) term.T {
		t, remainder := p.t, args[2]
		divisor, _ := t.Uint(args[1])
		odd := uint32(divisor) >> bits.TrailingZeros32(uint32(divisor))
		if odd <= 1 || int32(divisor) < 0 || !slices.Contains(p.factors, uint64(inverse(odd))) {
			return remainder
		}
		// This is the same number, but comparing it with zero leaves only the machine code's own test.
		return t.Ite(isMultiple(t, args[0], uint32(divisor), signed), p.word(0), t.Ite(t.IsZero(remainder), p.word(1), remainder))
	}, x, y, s.Binary(ir.Sub, x, s.Binary(ir.Mul, quotient, y)))
}

// isMultiple tests x by multiplying it by an inverse, which takes the multiples to the smallest
// numbers. The divisor is below 2^31, and no power of two.
func isMultiple(t *term.Table, x term.T, divisor uint32, signed bool) term.T {
	word := func(n uint32) term.T { return t.Const(32, uint64(n)) }
	twos := uint32(bits.TrailingZeros32(divisor))
	product, most := t.Mul(x, word(inverse(divisor>>twos))), math.MaxUint32/divisor
	if each := math.MaxInt32 / divisor; signed {
		product, most = t.Add(product, word(each<<twos)), 2*each
	}
	return t.ULessEq(t.Or(t.Binary(term.LShr, product, word(twos)), t.Binary(term.Shl, product, word(32-twos))), word(most))
}

// exactShift returns the k for which x*factor >> k is x/divisor for every x up to most, if there is one.
func exactShift(factor uint64, divisor, most uint32) (k uint32, ok bool) {
	product := new(big.Int).Mul(new(big.Int).SetUint64(factor), big.NewInt(int64(divisor)))
	if product.BitLen() <= 32 || most < divisor {
		return 0, false
	}
	k = uint32(product.BitLen() - 1)
	excess := new(big.Int).SetBit(product, int(k), 0)
	// The error is worst for the greatest dividend that leaves the greatest remainder.
	worst := int64(most) - (int64(most)+1)%int64(divisor)
	return k, excess.Sign() > 0 && uint32(excess.Mul(excess, big.NewInt(worst)).BitLen()) <= k
}

// byReciprocal returns x/divisor as a product with factor, or None if that is no reciprocal of it.
func byReciprocal(t *term.Table, x term.T, divisor, factor uint32, signed bool) term.T {
	word := func(n uint32) term.T { return t.Const(32, uint64(n)) }
	high := func(x term.T) term.T { return t.Extract(t.Mul(t.Resize(x, 64), t.Const(64, uint64(factor))), 32, 32) }
	if bounds := t.Range(x); signed && (bounds.SMin < 0 || int32(divisor) < 0) {
		k, ok := exactShift(uint64(factor), divisor, 1<<31-1)
		if !ok || int32(divisor) < 0 || k > 63 {
			return term.None
		}
		product := t.Add(high(x), t.Mul(t.Binary(term.AShr, x, word(31)), word(factor)))
		return t.Add(t.Binary(term.AShr, product, word(k-32)), t.Binary(term.LShr, x, word(31)))
	}
	most := uint32(t.Range(x).Max)
	for dropped := range uint32(bits.TrailingZeros32(divisor|1<<31)) + 1 {
		if k, ok := exactShift(uint64(factor), divisor>>dropped, most>>dropped); ok {
			return t.Binary(term.LShr, high(t.Binary(term.LShr, x, word(dropped))), word(k-32))
		}
	}
	if k, ok := exactShift(1<<32+uint64(factor), divisor, most); ok && k > 32 {
		half := t.Add(t.Binary(term.LShr, t.Sub(x, high(x)), word(1)), high(x))
		return t.Binary(term.LShr, half, word(k-33))
	}
	return term.None
}
