package float

import (
	"math"

	"cupel/internal/term"
)

// Interval is the floats from Low to High, which are not NaNs. It holds both zeros or neither.
//
// The bits of positive floats are ordered as signed integers, and those of negative ones as unsigned
// integers, so a term.Range of the bits holds an interval without loss. Only Single and Double have
// intervals, and arithmetic on them is for NearestEven.
type Interval struct{ Low, High float64 }

// HasIntervals reports whether the format is one that intervals are for.
func (f Format) HasIntervals() bool { return f == Single || f == Double }

func (f Format) valueOf(bits uint64) float64 {
	if f == Single {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

func (f Format) bitsOf(x float64) uint64 {
	if f == Single {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

// IntervalOf returns the interval of the numbers whose bits lie in r, and whether r has no NaN.
func (f Format) IntervalOf(r term.Range) (i Interval, ordered bool) {
	sign, infinity := uint64(1)<<(f.Width()-1), f.bitsOf(math.Inf(1))
	magnitude := func(bits uint64) float64 { return f.valueOf(min(bits&^sign, infinity)) }
	i.Low, i.High = magnitude(r.Min), -magnitude(uint64(r.SMin)&term.Mask(f.Width()))
	ordered = true
	if r.Max >= sign {
		i.Low, ordered = -magnitude(r.Max), r.Max&^sign <= infinity
	}
	if r.SMax >= 0 {
		i.High, ordered = magnitude(uint64(r.SMax)), ordered && uint64(r.SMax) <= infinity
	}
	return i, ordered
}

// RangeOf returns a range that holds the bits of every float in i.
func (f Format) RangeOf(i Interval) term.Range {
	width, sign := f.Width(), uint64(1)<<(f.Width()-1)
	low, high := f.bitsOf(math.Abs(i.Low)), f.bitsOf(math.Abs(i.High))
	switch {
	case i.Low > i.High:
		return term.Range{Min: 1}
	case i.Low > 0:
		return term.Between(low, high, width)
	case i.High < 0:
		return term.Between(sign|high, sign|low, width)
	default:
		return term.Between(0, high, width).Join(term.Between(sign, sign|low, width))
	}
}

// Apply returns the interval of an operation's results, unless one may be a NaN. Rounding keeps
// order, so the results at the corners bound the others.
func (f Format) Apply(op Op, a, b Interval) (result Interval, ok bool) {
	holdsZero := func(i Interval) bool { return i.Low <= 0 && i.High >= 0 }
	unbounded := func(i Interval) bool { return math.IsInf(i.Low, 0) || math.IsInf(i.High, 0) }
	if op == Rem || op == Div && holdsZero(b) || op == Mul && (unbounded(a) && holdsZero(b) || unbounded(b) && holdsZero(a)) {
		return result, false
	}
	result = Interval{math.Inf(1), math.Inf(-1)}
	for _, x := range [2]float64{a.Low, a.High} {
		for _, y := range [2]float64{b.Low, b.High} {
			bits, ok := Native(op, f, f.bitsOf(x), f.bitsOf(y))
			if !ok {
				return result, false
			}
			result = Interval{min(result.Low, f.valueOf(bits)), max(result.High, f.valueOf(bits))}
		}
	}
	return result, true
}

// Outcomes returns how a number in a may compare with one in b.
func Outcomes(a, b Interval) (outcomes uint8) {
	if a.Low < b.High {
		outcomes |= Less
	}
	if a.High > b.Low {
		outcomes |= Greater
	}
	if a.Low <= b.High && a.High >= b.Low {
		outcomes |= Equal
	}
	return outcomes
}

// Narrow returns the part of a that can compare with something in b with one of the outcomes.
func (f Format) Narrow(a, b Interval, outcomes uint8) Interval {
	beyond := func(x, towards float64) float64 {
		switch {
		case outcomes&Equal != 0:
			return x
		case f == Single:
			return float64(math.Nextafter32(float32(x), float32(towards)))
		default:
			return math.Nextafter(x, towards)
		}
	}
	if outcomes&Greater == 0 {
		a.High = min(a.High, beyond(b.High, math.Inf(-1)))
	}
	if outcomes&Less == 0 {
		a.Low = max(a.Low, beyond(b.Low, math.Inf(1)))
	}
	return a
}

// Mirror returns the outcomes with the operands swapped.
func Mirror(outcomes uint8) uint8 {
	return outcomes&^(Less|Greater) | outcomes&Less>>1 | outcomes&Greater<<1
}
