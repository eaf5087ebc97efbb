package term

import (
	"math/big"
	"math/bits"
)

var bigOne = big.NewInt(1)

func bigMask(width uint32) *big.Int {
	mask := new(big.Int).Lsh(bigOne, uint(width))
	return mask.Sub(mask, bigOne)
}

func wrap(x *big.Int, width uint32) *big.Int { return new(big.Int).And(x, bigMask(width)) }

// SignedWide reads the width bits of x as a two's complement number.
func SignedWide(x *big.Int, width uint32) *big.Int {
	if x.Bit(int(width)-1) == 0 {
		return x
	}
	return new(big.Int).Sub(x, new(big.Int).Lsh(bigOne, uint(width)))
}

// ApplyWide is Apply for any width.
func ApplyWide(op Op, width uint32, a, b *big.Int) *big.Int {
	r := new(big.Int)
	signed := func(x *big.Int) *big.Int { return SignedWide(x, width) }
	truth := func(holds bool) *big.Int { return new(big.Int).SetUint64(bit(holds)) }
	overflowsSigned := func(exact *big.Int) *big.Int { return truth(signed(wrap(exact, width)).Cmp(exact) != 0) }
	distance := func() uint {
		if b.IsUint64() {
			return uint(min(b.Uint64(), uint64(width)))
		}
		return uint(width)
	}
	switch op {
	case Not:
		r.Not(a)
	case PopCount:
		count := 0
		for _, word := range a.Bits() {
			count += bits.OnesCount(uint(word))
		}
		r.SetInt64(int64(count))
	case LeadingZeros:
		r.SetInt64(int64(width) - int64(a.BitLen()))
	case TrailingZeros:
		r.SetUint64(uint64(r.SetBit(a, int(width), 1).TrailingZeroBits()))
	case And:
		r.And(a, b)
	case Or:
		r.Or(a, b)
	case Xor:
		r.Xor(a, b)
	case Add:
		r.Add(a, b)
	case Sub:
		r.Sub(a, b)
	case Mul:
		r.Mul(a, b)
	case UDiv:
		if b.Sign() == 0 {
			return bigMask(width)
		}
		r.Quo(a, b)
	case URem:
		if b.Sign() == 0 {
			return a
		}
		r.Rem(a, b)
	case SDiv:
		if b.Sign() == 0 {
			r.SetInt64(2*int64(a.Bit(int(width)-1)) - 1)
		} else {
			r.Quo(signed(a), signed(b))
		}
	case SRem:
		if b.Sign() == 0 {
			return a
		}
		r.Rem(signed(a), signed(b))
	case Shl:
		r.Lsh(a, distance())
	case LShr:
		r.Rsh(a, distance())
	case AShr:
		r.Rsh(signed(a), distance())
	case Eq:
		return truth(a.Cmp(b) == 0)
	case ULess:
		return truth(a.Cmp(b) < 0)
	case SLess:
		return truth(signed(a).Cmp(signed(b)) < 0)
	case UAddOverflow:
		return truth(r.Add(a, b).BitLen() > int(width))
	case SAddOverflow:
		return overflowsSigned(r.Add(signed(a), signed(b)))
	case SSubOverflow:
		return overflowsSigned(r.Sub(signed(a), signed(b)))
	case UMulOverflow:
		return truth(r.Mul(a, b).BitLen() > int(width))
	case SMulOverflow:
		return overflowsSigned(r.Mul(signed(a), signed(b)))
	default:
		panic("term: ApplyWide of " + op.String())
	}
	return wrap(r, width)
}

// isWide reports whether a unary or binary node has a result or operand of over 64 bits.
func (t *Table) isWide(n Node) bool { return n.Width > 64 || t.Width(n.A) > 64 }

func (t *Table) applyWideNode(n Node, a, b *big.Int) *big.Int {
	switch n.Op {
	case Extract:
		return wrap(new(big.Int).Rsh(a, uint(n.Imm)), n.Width)
	case SignExtend:
		return wrap(SignedWide(a, t.Width(n.A)), n.Width)
	case Concat:
		joined := new(big.Int).Lsh(a, uint(t.Width(n.B)))
		return joined.Or(joined, b)
	default:
		return ApplyWide(n.Op, t.Width(n.A), a, b)
	}
}
