package term

import "math/bits"

// Range over-approximates the values of a term of at most 64 bits in three ways at once.
type Range struct {
	Zeros, Ones uint64 // the bits known to be 0, and to be 1
	Min, Max    uint64
	SMin, SMax  int64
}

// Full is the range of all values.
func Full(width uint32) Range {
	if width > 64 {
		return Range{}
	}
	top := int64(Mask(width - 1))
	return Range{Max: Mask(width), SMin: ^top, SMax: top}
}

// Exactly is the range of one value.
func Exactly(value uint64, width uint32) Range {
	signed := Signed(value, width)
	return Range{Zeros: value ^ Mask(width), Ones: value, Min: value, Max: value, SMin: signed, SMax: signed}
}

// Between is the range from low to high, unsigned.
func Between(low, high uint64, width uint32) Range {
	r := Full(width)
	r.Min, r.Max = low, high
	return r.tighten(width)
}

// SignedBetween is the range from low to high, signed.
func SignedBetween(low, high int64, width uint32) Range {
	r := Full(width)
	r.SMin, r.SMax = low, high
	return r.tighten(width)
}

// WithBits is the range of the values with these bits clear and these set.
func WithBits(zeros, ones uint64, width uint32) Range {
	r := Full(width)
	r.Zeros, r.Ones = zeros&Mask(width), ones&Mask(width)
	return r.tighten(width)
}

// Range returns what is known of x on every path. It means nothing if x has over 64 bits.
func (t *Table) Range(x T) Range {
	if x&1 != 0 {
		return t.ranges[x>>1].not(1)
	}
	return t.ranges[x>>1]
}

func (t *Table) operandRange(x T) Range {
	if x == None {
		return Range{}
	}
	return t.Range(x)
}

// IsExact reports whether r has one value, which is then Min.
func (r Range) IsExact() bool { return r.Min == r.Max }

// IsEmpty reports whether r is seen to have no value.
func (r Range) IsEmpty() bool { return r.Min > r.Max || r.SMin > r.SMax || r.Zeros&r.Ones != 0 }

// Contains reports whether value lies in r.
func (r Range) Contains(value uint64, width uint32) bool {
	signed := Signed(value, width)
	return value&r.Zeros == 0 && ^value&r.Ones == 0 &&
		r.Min <= value && value <= r.Max && r.SMin <= signed && signed <= r.SMax
}

// KnownLowBits counts the bits that are known, from bit 0 up to the first that is not.
func (r Range) KnownLowBits() uint32 { return uint32(bits.TrailingZeros64(^(r.Zeros | r.Ones))) }

// Join contains both ranges.
func (r Range) Join(s Range) Range {
	return Range{r.Zeros & s.Zeros, r.Ones & s.Ones, min(r.Min, s.Min), max(r.Max, s.Max), min(r.SMin, s.SMin), max(r.SMax, s.SMax)}
}

// Meet contains the values that are in both ranges.
func (r Range) Meet(s Range, width uint32) Range {
	return Range{r.Zeros | s.Zeros, r.Ones | s.Ones, max(r.Min, s.Min), min(r.Max, s.Max), max(r.SMin, s.SMin), min(r.SMax, s.SMax)}.tighten(width)
}

// tighten lets each of the three views narrow the others.
func (r Range) tighten(width uint32) Range {
	mask, sign := Mask(width), uint64(1)<<(width-1)
	r.Min, r.Max = max(r.Min, r.Ones), min(r.Max, mask&^r.Zeros)
	if low := Mask(r.KnownLowBits()); r.Min < r.Max {
		// Min and Max move inwards to values with the known low bits.
		if step := (r.Ones - r.Min) & low; step <= r.Max-r.Min {
			r.Min += step
			r.Max -= (r.Max - r.Ones) & low
		}
	}
	r.SMin = max(r.SMin, Signed(r.Ones|sign&^r.Zeros, width))
	r.SMax = min(r.SMax, Signed(^r.Zeros&^sign|r.Ones&sign, width))
	if r.SMin >= 0 || r.SMax < 0 {
		r.Min, r.Max = max(r.Min, uint64(r.SMin)&mask), min(r.Max, uint64(r.SMax)&mask)
	} else if r.Max < uint64(r.SMin)&mask {
		r.Max = min(r.Max, uint64(r.SMax))
	} else if r.Min > uint64(r.SMax) {
		r.Min = max(r.Min, uint64(r.SMin)&mask)
	}
	if (r.Min^r.Max)&sign == 0 {
		r.SMin, r.SMax = max(r.SMin, Signed(r.Min, width)), min(r.SMax, Signed(r.Max, width))
	}
	common := mask &^ Mask(uint32(bits.Len64(r.Min^r.Max)))
	r.Zeros |= common &^ r.Min
	r.Ones |= common & r.Min
	return r
}
