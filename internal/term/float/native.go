package float

import (
	"math"

	"cupel/internal/term"
)

// Op names the method of Unit that Native mirrors.
type Op uint8

// The operations of Native.
const (
	Add Op = iota
	Sub
	Mul
	Div
	Rem
	Sqrt // ignores its second operand
)

func (f Format) isNative() bool { return f == Double || f == Single }

// load widens exactly. Its result means nothing unless f is native.
func (f Format) load(x uint64) float64 {
	if f == Single {
		return float64(math.Float32frombits(uint32(x)))
	}
	return math.Float64frombits(x)
}

func (f Format) store(x float64) (bits uint64, ok bool) {
	if f == Single {
		return uint64(math.Float32bits(float32(x))), !math.IsNaN(x)
	}
	return math.Float64bits(x), f == Double && !math.IsNaN(x)
}

// Native is Add, Sub, Mul, Div, Rem or Sqrt on concrete values.
func Native(op Op, f Format, a, b uint64) (bits uint64, ok bool) {
	// A Double has over twice a Single's precision, so for these rounding twice is rounding once.
	switch x, y := f.load(a), f.load(b); op {
	case Add:
		return f.store(x + y)
	case Sub:
		return f.store(x - y)
	case Mul:
		return f.store(x * y)
	case Div:
		return f.store(x / y)
	case Rem:
		return f.store(math.Mod(x, y))
	case Sqrt:
		return f.store(math.Sqrt(x))
	default:
		return 0, false
	}
}

// NativeMulAdd is MulAdd on concrete values. It has an answer only for Double.
func NativeMulAdd(f Format, a, b, c uint64) (bits uint64, ok bool) {
	if f != Double {
		return 0, false
	}
	return f.store(math.FMA(f.load(a), f.load(b), f.load(c)))
}

var integralRounders = [...]func(float64) float64{
	TowardZero: math.Trunc, NearestEven: math.RoundToEven, Upward: math.Ceil, Downward: math.Floor, NearestAway: math.Round,
}

// NativeRoundToIntegral is RoundToIntegral on a concrete value, in any mode.
func NativeRoundToIntegral(f Format, mode Rounding, x uint64) (bits uint64, ok bool) {
	if mode > NearestAway {
		return 0, false
	}
	return f.store(integralRounders[mode](f.load(x)))
}

// NativeCompare is Compare on concrete values, NaNs included.
func NativeCompare(f Format, a, b uint64, outcomes uint8) (holds, ok bool) {
	outcome := Unordered
	switch x, y := f.load(a), f.load(b); {
	case x == y:
		outcome = Equal
	case x > y:
		outcome = Greater
	case x < y:
		outcome = Less
	}
	return outcomes&outcome != 0, f.isNative()
}

// NativeConvert is Convert on a concrete value.
func NativeConvert(to, from Format, x uint64) (bits uint64, ok bool) {
	if !from.isNative() {
		return 0, false
	}
	return to.store(from.load(x))
}

// NativeFromInt is FromInt on a concrete integer of width bits, above which x is zero.
func NativeFromInt(f Format, x uint64, width uint32, signed bool) (bits uint64, ok bool) {
	switch {
	case width > 64:
		return 0, false
	case f == Single && signed:
		return f.store(float64(float32(term.Signed(x, width))))
	case f == Single:
		return f.store(float64(float32(x)))
	case signed:
		return f.store(float64(term.Signed(x, width)))
	default:
		return f.store(float64(x))
	}
}

// NativeToInt is ToInt on a concrete value. It has an answer only if that is in range.
func NativeToInt(f Format, x uint64, width uint32, signed bool) (value uint64, ok bool) {
	if !f.isNative() || width > 64 {
		return 0, false
	}
	whole, half := math.Trunc(f.load(x)), float64(uint64(1)<<(width-1))
	if signed {
		return uint64(int64(whole)) & term.Mask(width), -half <= whole && whole < half
	}
	return uint64(whole), 0 <= whole && whole < 2*half
}
