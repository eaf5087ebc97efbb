package term

import "math/bits"

// Transfer gives the range of a unary, binary or Ite node from those of its operands.
func (t *Table) Transfer(n Node, a, b, c Range) Range {
	width := n.Width
	switch {
	case n.Op == Ite && width <= 64:
		switch {
		case a.Min == 1:
			return b
		case a.Max == 0:
			return c
		}
		return b.Join(c)
	case t.isWide(n) || n.Op == Select:
		return Full(width)
	case a.IsExact() && b.IsExact():
		return Exactly(t.ApplyNode(n, a.Min, b.Min), width)
	case n.Op.IsPredicate():
		never, always := decide(n.Op, a, b, t.Width(n.A))
		if never || always {
			return Exactly(bit(always), 1)
		}
		return Full(1)
	}
	switch n.Op {
	case Not:
		return a.not(width)
	case And:
		return a.and(b, width)
	case Or:
		return a.not(width).and(b.not(width), width).not(width)
	case Xor:
		return WithBits(a.Zeros&b.Zeros|a.Ones&b.Ones, a.Zeros&b.Ones|a.Ones&b.Zeros, width)
	case Add:
		return a.add(b, width)
	case Sub:
		return a.sub(b, width)
	case Mul:
		return a.mul(b, width)
	case UDiv, URem, SDiv, SRem:
		return a.divide(n.Op, b, width)
	case Shl, LShr, AShr:
		return a.shift(n.Op, b, width)
	case Extract:
		return a.Slice(n.Imm, width)
	case SignExtend:
		from := t.Width(n.A)
		r := WithBits(uint64(Signed(a.Zeros, from)), uint64(Signed(a.Ones, from)), width)
		r.SMin, r.SMax = a.SMin, a.SMax
		return r.tighten(width)
	case Concat:
		low := t.Width(n.B)
		return Range{
			a.Zeros<<low | b.Zeros, a.Ones<<low | b.Ones, a.Min<<low | b.Min, a.Max<<low | b.Max,
			a.SMin<<low | int64(b.Min), a.SMax<<low | int64(b.Max),
		}.tighten(width)
	case Lookup:
		entries := t.tables[n.Imm][a.Min : a.Max+1]
		r := Exactly(entries[0], width)
		for _, e := range entries {
			r = r.Join(Exactly(e, width))
		}
		return r
	case PopCount:
		return Between(uint64(bits.OnesCount64(a.Ones)), uint64(width)-uint64(bits.OnesCount64(a.Zeros)), width)
	case LeadingZeros:
		return Between(Apply(n.Op, width, a.Max, 0), Apply(n.Op, width, a.Min, 0), width)
	case TrailingZeros:
		most := min(Apply(n.Op, width, a.Ones, 0), uint64(width)-bit(a.Min > 0))
		return Between(min(uint64(bits.TrailingZeros64(^a.Zeros)), most), most, width)
	default:
		return Full(width)
	}
}

// decide says whether a predicate never holds, or always does, on operands in these ranges.
func decide(op Op, a, b Range, width uint32) (never, always bool) {
	overflows := func(x, y int64) bool { return Apply(op, width, uint64(x)&Mask(width), uint64(y)&Mask(width)) != 0 }
	switch op {
	case Eq:
		return a.Meet(b, width).IsEmpty(), false
	case ULess:
		return a.Min >= b.Max, a.Max < b.Min
	case SLess:
		return a.SMin >= b.SMax, a.SMax < b.SMin
	case UAddOverflow, UMulOverflow:
		return Apply(op, width, a.Max, b.Max) == 0, Apply(op, width, a.Min, b.Min) != 0
	default:
		// A sum, difference or product is extreme at a corner.
		return !overflows(a.SMin, b.SMin) && !overflows(a.SMin, b.SMax) &&
			!overflows(a.SMax, b.SMin) && !overflows(a.SMax, b.SMax), false
	}
}

func neverHolds(op Op, a, b Range, width uint32) bool {
	never, _ := decide(op, a, b, width)
	return never
}

func (r Range) not(width uint32) Range {
	return Range{r.Ones, r.Zeros, r.Max ^ Mask(width), r.Min ^ Mask(width), ^r.SMax, ^r.SMin}
}

func (r Range) and(s Range, width uint32) Range {
	out := Full(width)
	out.Zeros, out.Ones, out.Max = r.Zeros|s.Zeros, r.Ones&s.Ones, min(r.Max, s.Max)
	return out.tighten(width)
}

func (r Range) add(s Range, width uint32) Range {
	mask, out := Mask(width), Full(width)
	// A bit is known where the operands' are, and the least and greatest sums carry alike into it.
	least, greatest := r.Ones+s.Ones, ^r.Zeros+^s.Zeros
	known := (r.Zeros | r.Ones) & (s.Zeros | s.Ones) &^ (least ^ greatest)
	out.Zeros, out.Ones = known&^least, known&least
	if Apply(UAddOverflow, width, r.Min, s.Min) == Apply(UAddOverflow, width, r.Max, s.Max) {
		out.Min, out.Max = (r.Min+s.Min)&mask, (r.Max+s.Max)&mask
	}
	if neverHolds(SAddOverflow, r, s, width) {
		out.SMin, out.SMax = r.SMin+s.SMin, r.SMax+s.SMax
	}
	return out.tighten(width)
}

func (r Range) sub(s Range, width uint32) Range { return r.not(width).add(s, width).not(width) }

func (r Range) mul(s Range, width uint32) Range {
	out := Full(width)
	low := Mask(min(r.KnownLowBits(), s.KnownLowBits()))
	out.Ones = r.Ones * s.Ones & low
	out.Zeros = (low&^out.Ones | Mask(uint32(bits.TrailingZeros64(^r.Zeros)+bits.TrailingZeros64(^s.Zeros)))) & Mask(width)
	if neverHolds(UMulOverflow, r, s, width) {
		out.Min, out.Max = r.Min*s.Min, r.Max*s.Max
	}
	if neverHolds(SMulOverflow, r, s, width) {
		p, q, u, v := r.SMin*s.SMin, r.SMin*s.SMax, r.SMax*s.SMin, r.SMax*s.SMax
		out.SMin, out.SMax = min(p, q, u, v), max(p, q, u, v)
	}
	return out.tighten(width)
}

func (r Range) divide(op Op, s Range, width uint32) Range {
	switch {
	case op == UDiv && s.Min > 0:
		return Between(r.Min/s.Max, r.Max/s.Min, width)
	case op == URem && s.Min > 0:
		return Between(0, min(r.Max, s.Max-1), width)
	case op == URem:
		return Between(0, r.Max, width)
	case op == SDiv && s.SMin > 0:
		return SignedBetween(min(r.SMin/s.SMin, r.SMin/s.SMax), max(r.SMax/s.SMin, r.SMax/s.SMax), width)
	case op == SRem && s.SMin > 0:
		return SignedBetween(max(min(r.SMin, 0), 1-s.SMax), min(max(r.SMax, 0), s.SMax-1), width)
	case op == SRem:
		return SignedBetween(min(r.SMin, 0), max(r.SMax, 0), width)
	default:
		return Full(width)
	}
}

func (r Range) shift(op Op, by Range, width uint32) Range {
	switch op {
	case Shl:
		out := Full(width)
		out.Zeros = Mask(uint32(min(uint64(bits.TrailingZeros64(^r.Zeros))+min(by.Min, 64), uint64(width))))
		if by.Max < 64 && uint64(bits.Len64(r.Max))+by.Max <= uint64(width) {
			out.Min, out.Max = r.Min<<by.Min, r.Max<<by.Max
		}
		return out.tighten(width)
	case LShr:
		return Between(r.Min>>by.Max, r.Max>>by.Min, width)
	default:
		return SignedBetween(min(r.SMin>>by.Min, r.SMin>>by.Max), max(r.SMax>>by.Min, r.SMax>>by.Max), width)
	}
}

// Slice is the range of width bits of r, from bit low up.
func (r Range) Slice(low, width uint32) Range {
	mask, out := Mask(width), Full(width)
	out.Zeros, out.Ones = r.Zeros>>low&mask, r.Ones>>low&mask
	if least, most := r.Min>>low, r.Max>>low; (least^most)&^mask == 0 {
		out.Min, out.Max = least&mask, most&mask
	}
	if least, most := r.SMin>>low, r.SMax>>low; least >= out.SMin && most <= out.SMax {
		out.SMin, out.SMax = least, most
	}
	return out.tighten(width)
}
