package float

import (
	"flag"
	"math/big"
	"math/rand/v2"
	"testing"

	"cupel/internal/term"
	"cupel/internal/term/termtest"
)

var effort = flag.Int("effort", 1, "multiplies the number of random cases")

// bench evaluates circuits on variables.
type bench struct {
	Unit
	*term.Evaluator
}

func newBench(f Format) bench {
	t := term.NewTable()
	return bench{Unit{t, f, t.Var(ModeWidth)}, t.NewEvaluator(&term.Model{})}
}

func (b bench) set(variable term.T, value *big.Int) {
	if b.Table.Width(variable) > 64 {
		b.Model().SetWide(b.Table.VarIndex(variable), value)
	} else {
		b.Model().Set(b.Table.VarIndex(variable), value.Uint64())
	}
}

func (b bench) setMode(mode uint64) { b.Model().Set(b.Table.VarIndex(b.Mode), mode) }

func (b bench) oracle() oracle { return oracle{b.Format, Rounding(b.Uint(b.Mode))} }

func (b bench) variables(fs []Format) (xs []term.T) {
	for _, f := range fs {
		xs = append(xs, b.Table.Var(f.Width()))
	}
	return xs
}

func (b bench) check(t *testing.T, op operation, operands []term.T, result term.T) {
	var bits []*big.Int
	for _, x := range operands {
		bits = append(bits, b.Big(x))
	}
	if got, want := b.Big(result), op.expect(b.oracle(), bits); got.Cmp(want) != 0 {
		t.Fatalf("%s %#x in mode %d = %#x, want %#x", op.name, bits, b.Uint(b.Mode), got, want)
	}
}

func forFormats(t *testing.T, test func(t *testing.T, f Format, random *rand.Rand)) {
	for name, f := range formats {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, f, rand.New(rand.NewPCG(uint64(f.fractionBits), uint64(*effort))))
		})
	}
}

// cases gives wide formats fewer, as each is slower.
func cases(f Format, forSingle int) int {
	return *effort * forSingle * 24 / int(max(f.precision(), 24))
}

func TestConstantsFoldToTheExactResult(t *testing.T) {
	forFormats(t, func(t *testing.T, f Format, random *rand.Rand) {
		for _, op := range operations(f) {
			b := newBench(f)
			for i := range uint64(cases(f, 200)) {
				b.Mode = b.Table.Const(ModeWidth, i%modes)
				var operands []term.T
				for j, bits := range drawOperands(random, op.operands) {
					operands = append(operands, b.Table.ConstBig(op.operands[j].Width(), bits))
				}
				result := op.build(b.Unit, operands)
				if !b.Table.IsConst(result) {
					t.Fatalf("%s did not fold", op.name)
				}
				b.check(t, op, operands, result)
			}
		}
	})
}

func TestCircuitsOnVariablesGiveTheExactResult(t *testing.T) {
	forFormats(t, func(t *testing.T, f Format, random *rand.Rand) {
		for _, op := range operations(f) {
			b := newBench(f)
			operands := b.variables(op.operands)
			result := op.build(b.Unit, operands)
			for i := range uint64(cases(f, 1000)) {
				b.setMode(i % modes)
				for j, bits := range drawOperands(random, op.operands) {
					b.set(operands[j], bits)
				}
				b.check(t, op, operands, result)
			}
		}
	})
}

func exhaust(t *testing.T, f Format, op operation, modes uint64) {
	b := newBench(f)
	operands := b.variables(op.operands)
	result, width := op.build(b.Unit, operands), op.operands[0].Width()
	for all := range modes << (int(width) * len(operands)) {
		for _, x := range operands {
			b.Model().Set(b.Table.VarIndex(x), all&term.Mask(width))
			all >>= width
		}
		b.setMode((all + uint64(NearestEven)) % (uint64(NearestAway) + 1))
		b.check(t, op, operands, result)
	}
}

func TestEveryHalf(t *testing.T) {
	t.Parallel()
	for _, op := range operations(Half) {
		if op.name == "sqrt" || op.name == "integral" {
			exhaust(t, Half, op, modes)
		}
	}
	exhaust(t, BFloat, conversion("half", Half), modes)
	exhaust(t, Single, conversion("half", Half), 1)
	exhaust(t, Half, truncation(Half, 16, true), 1)
	exhaust(t, Half, truncation(Half, 8, false), 1)
}

func TestEveryPairOfTinyFloats(t *testing.T) {
	t.Parallel()
	for _, op := range operations(tiny) {
		if len(op.operands) == 2 {
			exhaust(t, tiny, op, modes)
		}
	}
}

// shaper makes operands that the circuits specialise on.
type shaper struct {
	bench
	random *rand.Rand
	draws  []func()
}

func (s *shaper) variable(width uint32, value func() *big.Int) term.T {
	x := s.Table.Var(width)
	s.draws = append(s.draws, func() { s.set(x, value()) })
	return x
}

// integer has a range that may be much narrower than its width.
func (s *shaper) integer() term.T {
	t, width := s.Table, []uint32{1, 3, 8, 16, 32, 64, 128, 200}[s.random.IntN(8)]
	x := s.variable(width, func() *big.Int { return termtest.Value(s.random, width) })
	k := t.ConstBig(width, termtest.Value(s.random, width))
	return []term.T{x, x, k, t.And(x, k), t.Or(x, k), t.Resize(x, 2*width), t.SignExtend(x, 2*width), t.Add(t.Resize(x, width+8), t.SignExtend(k, width+8))}[s.random.IntN(8)]
}

func (s *shaper) float(f Format, depth int) term.T {
	t, u, width := s.Table, Unit{s.Table, f, s.Mode}, f.Width()
	switch shape := s.random.IntN(3 + 7*min(depth, 1)); shape {
	case 0:
		return t.ConstBig(width, draw(s.random, f))
	case 1, 2:
		return s.variable(width, func() *big.Int { return draw(s.random, f) })
	case 3:
		return t.Binary(term.And+term.Op(s.random.IntN(2)), s.float(f, depth-1), t.ConstBig(width, draw(s.random, f)))
	case 4:
		return t.Xor(s.float(f, depth-1), u.leading(term.True, width))
	case 5:
		return t.Ite(t.Bit(s.float(f, 0), 0), s.float(f, depth-1), s.float(f, depth-1))
	case 6:
		return u.FromInt(s.integer(), s.random.IntN(2) == 0)
	default:
		ops := arithmetic(f)
		op := ops[s.random.IntN(len(ops))]
		return op.build(u, s.operands(op, depth-1))
	}
}

func (s *shaper) operands(op operation, depth int) (xs []term.T) {
	for i, f := range op.operands {
		if i > 0 && s.random.IntN(8) == 0 {
			xs = append(xs, xs[0])
		} else {
			xs = append(xs, s.float(f, depth))
		}
	}
	return xs
}

func newShaper(f Format, random *rand.Rand) *shaper {
	s := &shaper{bench: newBench(f), random: random}
	s.Mode = s.variable(ModeWidth, func() *big.Int { return new(big.Int).SetUint64(random.Uint64N(modes)) })
	if random.IntN(4) > 0 {
		s.Mode = s.Table.Const(ModeWidth, random.Uint64N(modes))
	}
	return s
}

func (s *shaper) redraw() {
	for _, draw := range s.draws {
		draw()
	}
}

func TestSpecialisedCircuitsGiveTheExactResult(t *testing.T) {
	forFormats(t, func(t *testing.T, f Format, random *rand.Rand) {
		for _, op := range operations(f) {
			for range cases(f, 15) {
				s := newShaper(f, random)
				operands := s.operands(op, 2)
				result := op.build(s.Unit, operands)
				for range 20 {
					s.redraw()
					s.check(t, op, operands, result)
				}
			}
		}
	})
}

func TestFromIntGivesTheExactResult(t *testing.T) {
	forFormats(t, func(t *testing.T, f Format, random *rand.Rand) {
		for i := range cases(f, 200) {
			s, signed := newShaper(f, random), i%2 == 0
			x := s.integer()
			result := s.FromInt(x, signed)
			for range 30 {
				s.redraw()
				value := s.Big(x)
				if signed {
					value = term.SignedWide(value, s.Table.Width(x))
				}
				if got, want := s.Big(result), s.oracle().fromInt(value); got.Cmp(want) != 0 {
					t.Fatalf("%#x in mode %d = %#x, want %#x", value, s.Uint(s.Mode), got, want)
				}
			}
		}
	})
}
