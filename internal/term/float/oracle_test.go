package float

import "math/big"

// exact is a float's value in unbounded integers: (-1)^negative * digits * 2^scale.
type exact struct {
	nan, infinite, negative bool
	digits                  *big.Int // the fraction, for a NaN
	scale                   int
}

func (x exact) isZero() bool { return !x.nan && !x.infinite && x.digits.Sign() == 0 }

// at returns the signed value in units of 2^scale, truncated.
func (x exact) at(scale int) *big.Int {
	value := shift(x.digits, x.scale-scale)
	if x.negative {
		value.Neg(value)
	}
	return value
}

func shift(x *big.Int, by int) *big.Int {
	if by < 0 {
		return new(big.Int).Rsh(x, uint(-by))
	}
	return new(big.Int).Lsh(x, uint(by))
}

func power(n int) *big.Int { return shift(big.NewInt(1), n) }

func lowBitsOf(x *big.Int, width int) *big.Int { return new(big.Int).Mod(x, power(width)) }

func truth(holds bool) *big.Int {
	if holds {
		return big.NewInt(1)
	}
	return new(big.Int)
}

// oracle computes exact results, and rounds them by dividing.
type oracle struct {
	Format
	mode Rounding
}

func (f Format) specialField() int { return 1<<f.exponentBits - 1 }

func (f Format) read(bits *big.Int) exact {
	point := int(f.fractionBits)
	field := int(lowBitsOf(shift(bits, int(f.exponentBits)+1-int(f.Width())), int(f.exponentBits)).Int64())
	x := exact{negative: bits.Bit(int(f.Width())-1) == 1, digits: lowBitsOf(bits, point), scale: max(field, 1) - f.maxExponent() - point}
	switch {
	case f.storesOne && field != 0 && bits.Bit(point) == 0:
		return exact{nan: true, negative: true, digits: new(big.Int)}
	case field == f.specialField():
		x.nan, x.infinite = x.digits.Sign() != 0, x.digits.Sign() == 0
	case field != 0 || f.storesOne && bits.Bit(point) == 1:
		x.digits.SetBit(x.digits, point, 1)
	}
	return x
}

func (f Format) write(negative bool, field int, fraction *big.Int) *big.Int {
	bits := shift(big.NewInt(int64(field)), int(f.Width())-1-int(f.exponentBits))
	bits.Or(bits, lowBitsOf(fraction, int(f.fractionBits)))
	if f.storesOne && field != 0 {
		bits.SetBit(bits, int(f.fractionBits), 1)
	}
	return bits.Or(bits, shift(truth(negative), int(f.Width())-1))
}

func (o oracle) infinity(negative bool) *big.Int {
	return o.write(negative, o.specialField(), new(big.Int))
}

// nan is the first NaN of xs, or the default one.
func (o oracle) nan(xs ...exact) *big.Int {
	quiet := power(int(o.fractionBits) - 1)
	for _, x := range xs {
		if x.nan {
			return o.write(x.negative, o.specialField(), quiet.Or(quiet, x.digits))
		}
	}
	return o.write(true, o.specialField(), quiet)
}

// divide rounds a quotient of magnitudes to an integer.
func (o oracle) divide(negative bool, dividend, divisor *big.Int) *big.Int {
	q, r := new(big.Int).QuoRem(dividend, divisor, new(big.Int))
	side := shift(r, 1).Cmp(divisor)
	up := map[Rounding]bool{
		NearestEven: side > 0 || side == 0 && q.Bit(0) == 1,
		NearestAway: side >= 0,
		Upward:      r.Sign() != 0 && !negative,
		Downward:    r.Sign() != 0 && negative,
	}[o.mode]
	return q.Add(q, truth(up))
}

// ratio rounds dividend/divisor * 2^scale.
func (o oracle) ratio(negative bool, dividend, divisor *big.Int, scale int) *big.Int {
	point := int(o.fractionBits)
	log := new(big.Int).Quo(shift(dividend, divisor.BitLen()), divisor).BitLen() - 1 - divisor.BitLen() + scale
	unit := max(log, o.minExponent()) - point
	digits := o.divide(negative, shift(dividend, max(scale-unit, 0)), shift(divisor, max(unit-scale, 0)))
	if digits.BitLen() > point+1 {
		digits, unit = shift(digits, -1), unit+1
	}
	switch field := unit + point + o.maxExponent(); {
	case digits.BitLen() <= point:
		return o.write(negative, 0, digits)
	case field < o.specialField():
		return o.write(negative, field, digits)
	case o.mode == TowardZero || o.mode == Upward && negative || o.mode == Downward && !negative:
		return o.write(negative, o.specialField()-1, big.NewInt(-1))
	default:
		return o.infinity(negative)
	}
}

func (o oracle) round(x exact) *big.Int {
	switch {
	case x.nan:
		return o.nan(x)
	case x.infinite:
		return o.infinity(x.negative)
	default:
		return o.ratio(x.negative, x.digits, big.NewInt(1), x.scale)
	}
}

func (o oracle) add(x, y exact) *big.Int {
	switch {
	case x.nan || y.nan || x.infinite && y.infinite && x.negative != y.negative:
		return o.nan(x, y)
	case x.infinite:
		return o.round(x)
	case y.infinite:
		return o.round(y)
	}
	scale := min(x.scale, y.scale)
	sum := new(big.Int).Add(x.at(scale), y.at(scale))
	negative := sum.Sign() < 0 || x.negative && y.negative || sum.Sign() == 0 && x.negative != y.negative && o.mode == Downward
	return o.round(exact{negative: negative, digits: sum.Abs(sum), scale: scale})
}

func (o oracle) sub(x, y exact) *big.Int {
	y.negative = y.negative == y.nan
	return o.add(x, y)
}

func times(x, y exact) (product exact, ok bool) {
	return exact{
		infinite: x.infinite || y.infinite, negative: x.negative != y.negative,
		digits: new(big.Int).Mul(x.digits, y.digits), scale: x.scale + y.scale,
	}, !x.nan && !y.nan && (!x.infinite || !y.isZero()) && (!y.infinite || !x.isZero())
}

func (o oracle) mul(x, y exact) *big.Int {
	if product, ok := times(x, y); ok {
		return o.round(product)
	}
	return o.nan(x, y)
}

func (o oracle) mulAdd(x, y, z exact) *big.Int {
	if product, ok := times(x, y); ok {
		return o.add(product, z)
	}
	return o.nan(x, y, z)
}

func (o oracle) div(x, y exact) *big.Int {
	switch negative := x.negative != y.negative; {
	case x.nan || y.nan || x.infinite && y.infinite || x.isZero() && y.isZero():
		return o.nan(x, y)
	case x.infinite || y.isZero():
		return o.infinity(negative)
	case y.infinite:
		return o.write(negative, 0, new(big.Int))
	default:
		return o.ratio(negative, x.digits, y.digits, x.scale-y.scale)
	}
}

func (o oracle) rem(x, y exact) *big.Int {
	switch {
	case x.nan || y.nan || x.infinite || y.isZero():
		return o.nan(x, y)
	case y.infinite:
		return o.round(x)
	}
	scale := min(x.scale, y.scale)
	rest := new(big.Int).Rem(x.at(scale), y.at(scale))
	return o.round(exact{negative: x.negative, digits: rest.Abs(rest), scale: scale})
}

func (o oracle) sqrt(x exact) *big.Int {
	switch {
	case x.nan || x.negative && !x.isZero():
		return o.nan(x)
	case x.infinite:
		return o.round(x)
	}
	// The root is taken to far more digits than are kept, and one more marks it as inexact.
	half := x.scale>>1 - 2*int(o.precision())
	radicand := shift(x.digits, x.scale-2*half)
	root := new(big.Int).Sqrt(radicand)
	inexact := truth(new(big.Int).Mul(root, root).Cmp(radicand) != 0)
	return o.round(exact{negative: x.negative, digits: inexact.Or(inexact, shift(root, 1)), scale: half - 1})
}

func (o oracle) roundToIntegral(x exact) *big.Int {
	if !x.nan && x.scale < 0 {
		x.digits, x.scale = o.divide(x.negative, x.digits, power(-x.scale)), 0
	}
	return o.round(x)
}

func (o oracle) convert(from Format, x exact) *big.Int {
	if x.nan {
		x.digits = shift(x.digits, int(o.fractionBits)-int(from.fractionBits))
	}
	return o.round(x)
}

func (o oracle) fromInt(x *big.Int) *big.Int {
	return o.round(exact{negative: x.Sign() < 0, digits: new(big.Int).Abs(x)})
}

// toInt returns whether x is in range, as a bit above its value.
func toInt(x exact, width int, signed bool) *big.Int {
	least, beyond := new(big.Int), power(width)
	if signed {
		least, beyond = least.Neg(power(width-1)), power(width-1)
	}
	switch value := x.at(0); {
	case x.nan:
		return new(big.Int)
	case x.infinite && x.negative || value.Cmp(least) < 0:
		return lowBitsOf(least, width)
	case x.infinite || value.Cmp(beyond) >= 0:
		return beyond.Sub(beyond, big.NewInt(1))
	default:
		return value.SetBit(lowBitsOf(value, width), width, 1)
	}
}

func outcome(x, y exact) uint8 {
	if x.nan || y.nan {
		return Unordered
	}
	for _, v := range []*exact{&x, &y} {
		if v.infinite {
			v.digits = power(1000)
		}
	}
	scale := min(x.scale, y.scale)
	return []uint8{Less, Equal, Greater}[x.at(scale).Cmp(y.at(scale))+1]
}
