package float

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"

	"cupel/internal/term"
	"cupel/internal/term/termtest"
)

// Formats small enough to exhaust. The second has more digits than exponents.
var (
	tiny   = Format{exponentBits: 3, fractionBits: 2}
	narrow = Format{exponentBits: 3, fractionBits: 6}
)

var formats = map[string]Format{
	"tiny": tiny, "narrow": narrow, "half": Half, "bfloat": BFloat, "single": Single, "double": Double, "extended": Extended, "quad": Quad,
}

const modes = uint64(NearestAway) + 1

// operation pairs a circuit with its oracle.
type operation struct {
	name     string
	operands []Format
	build    func(u Unit, x []term.T) term.T
	want     func(o oracle, x []exact) *big.Int
}

func (op operation) expect(o oracle, bits []*big.Int) *big.Int {
	values := make([]exact, len(bits))
	for i, x := range bits {
		values[i] = op.operands[i].read(x)
	}
	return op.want(o, values)
}

func unary(name string, f Format, build func(Unit, term.T) term.T, want func(oracle, exact) *big.Int) operation {
	return operation{name, []Format{f},
		func(u Unit, x []term.T) term.T { return build(u, x[0]) },
		func(o oracle, x []exact) *big.Int { return want(o, x[0]) }}
}

func binary(name string, f Format, build func(Unit, term.T, term.T) term.T, want func(oracle, exact, exact) *big.Int) operation {
	return operation{name, []Format{f, f},
		func(u Unit, x []term.T) term.T { return build(u, x[0], x[1]) },
		func(o oracle, x []exact) *big.Int { return want(o, x[0], x[1]) }}
}

func conversion(name string, from Format) operation {
	return unary("from "+name, from,
		func(u Unit, x term.T) term.T { return u.Convert(from, x) },
		func(o oracle, x exact) *big.Int { return o.convert(from, x) })
}

func truncation(f Format, width uint32, signed bool) operation {
	return unary(fmt.Sprint("to int ", width, signed), f,
		func(u Unit, x term.T) term.T {
			value, inRange := u.ToInt(x, width, signed)
			return u.Table.Concat(inRange, value)
		},
		func(_ oracle, x exact) *big.Int { return toInt(x, int(width), signed) })
}

// arithmetic lists the operations whose result is a float.
func arithmetic(f Format) []operation {
	ops := []operation{
		binary("add", f, Unit.Add, oracle.add),
		binary("sub", f, Unit.Sub, oracle.sub),
		binary("mul", f, Unit.Mul, oracle.mul),
		binary("div", f, Unit.Div, oracle.div),
		binary("rem", f, Unit.Rem, oracle.rem),
		unary("sqrt", f, Unit.Sqrt, oracle.sqrt),
		unary("integral", f, Unit.RoundToIntegral, oracle.roundToIntegral),
		{"fma", []Format{f, f, f},
			func(u Unit, x []term.T) term.T { return u.MulAdd(x[0], x[1], x[2]) },
			func(o oracle, x []exact) *big.Int { return o.mulAdd(x[0], x[1], x[2]) }},
	}
	for _, name := range slices.Sorted(maps.Keys(formats)) {
		ops = append(ops, conversion(name, formats[name]))
	}
	return ops
}

func operations(f Format) []operation {
	ops := append(arithmetic(f),
		unary("class", f,
			func(u Unit, x term.T) term.T { return u.Table.Concat(u.IsNaN(x), u.IsInfinite(x)) },
			func(_ oracle, x exact) *big.Int { return new(big.Int).Or(shift(truth(x.nan), 1), truth(x.infinite)) }),
		binary("compare", f,
			func(u Unit, a, b term.T) term.T {
				var all []term.T
				for outcomes := range uint8(16) {
					all = append(all, u.Compare(a, b, outcomes))
				}
				return u.join(all...)
			},
			func(_ oracle, x, y exact) *big.Int {
				all, actual := new(big.Int), outcome(x, y)
				for outcomes := range uint8(16) {
					all.Or(shift(all, 1), truth(outcomes&actual != 0))
				}
				return all
			}))
	for _, width := range []uint32{1, 8, 32, 64, 128} {
		ops = append(ops, truncation(f, width, false), truncation(f, width, true))
	}
	return ops
}

// draw favours the ends of the range, small whole numbers, and fractions that make ties.
func draw(random *rand.Rand, f Format) *big.Int {
	spread := random.IntN(2*int(f.precision())+8) - int(f.precision()) - 4
	field := []int{
		0, 0, 1, f.specialField() - 1, f.specialField(), random.IntN(f.specialField()), spread, f.specialField() + spread,
		f.maxExponent() + random.IntN(5) - 2, f.maxExponent() + spread, f.maxExponent() + spread, f.maxExponent()/2 + spread,
		f.maxExponent() + 1<<random.IntN(8) - random.IntN(2),
		f.maxExponent() + (1<<[]int{4, 7, 10}[random.IntN(3)]-1)*(2*random.IntN(2)-1) + spread/2,
	}[random.IntN(14)]
	fraction := termtest.Value(random, f.fractionWidth())
	if random.IntN(3) == 0 {
		fraction = shift(fraction, random.IntN(int(f.precision())))
	}
	bits := f.write(random.IntN(2) == 0, min(max(field, 0), f.specialField()), fraction)
	if f.storesOne && random.IntN(30) == 0 {
		bits.Xor(bits, power(int(f.fractionBits)))
	}
	return bits
}

// drawOperands often makes the last operand cancel against the others.
func drawOperands(random *rand.Rand, fs []Format) []*big.Int {
	var bits []*big.Int
	for _, f := range fs {
		bits = append(bits, draw(random, f))
	}
	if f, last := fs[0], len(fs)-1; last > 0 && random.IntN(4) == 0 {
		near := bits[0]
		if last == 2 {
			near = oracle{f, TowardZero}.mul(f.read(bits[0]), f.read(bits[1]))
		}
		near = new(big.Int).Add(near, big.NewInt(random.Int64N(5)-2))
		bits[last] = lowBitsOf(near.Xor(near, shift(truth(random.IntN(2) == 0), int(f.Width())-1)), int(f.Width()))
	}
	return bits
}
