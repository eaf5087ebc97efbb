package float

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"cupel/internal/term"
	"cupel/internal/term/termtest"
)

// agree checks a native answer against a circuit: the same, and missing only where allowed.
func agree(t *testing.T, f Format, from Format, build func(u Unit, x []term.T) (result, missing term.T), native func(x []uint64) (uint64, bool)) {
	t.Helper()
	b, random, fs := newBench(f), rand.New(rand.NewPCG(1, uint64(*effort))), []Format{from, from, from}
	b.setMode(uint64(NearestEven))
	operands := b.variables(fs)
	result, missing := build(b.Unit, operands)
	for range 2000 * *effort {
		var words []uint64
		for i, bits := range append(drawOperands(random, fs[:2+random.IntN(2)]), draw(random, from))[:3] {
			b.set(operands[i], bits)
			words = append(words, bits.Uint64())
		}
		if got, ok := native(words); ok == b.Holds(missing) || ok && got != b.Uint(result) {
			t.Fatalf("%#x gives %#x, %v; the circuit gives %#x", words, got, ok, b.Uint(result))
		}
	}
}

func orNaN(u Unit, x term.T) (result, missing term.T) { return x, u.IsNaN(x) }

func TestNativeArithmeticAgreesWithCircuits(t *testing.T) {
	t.Parallel()
	sqrt := func(u Unit, a, _ term.T) term.T { return u.Sqrt(a) }
	for _, f := range []Format{Single, Double} {
		for op, build := range []func(Unit, term.T, term.T) term.T{Add: Unit.Add, Sub: Unit.Sub, Mul: Unit.Mul, Div: Unit.Div, Rem: Unit.Rem, Sqrt: sqrt} {
			agree(t, f, f, func(u Unit, x []term.T) (_, _ term.T) { return orNaN(u, build(u, x[0], x[1])) },
				func(x []uint64) (uint64, bool) { return Native(Op(op), f, x[0], x[1]) })
		}
		for mode := range Rounding(modes) {
			agree(t, f, f, func(u Unit, x []term.T) (_, _ term.T) {
				u.Mode = u.Table.Const(ModeWidth, uint64(mode))
				return orNaN(u, u.RoundToIntegral(x[0]))
			}, func(x []uint64) (uint64, bool) { return NativeRoundToIntegral(f, mode, x[0]) })
		}
		for outcomes := range uint8(16) {
			agree(t, f, f, func(u Unit, x []term.T) (_, _ term.T) { return u.Compare(x[0], x[1], outcomes), term.False },
				func(x []uint64) (uint64, bool) {
					holds, ok := NativeCompare(f, x[0], x[1], outcomes)
					return truth(holds).Uint64(), ok
				})
		}
	}
	agree(t, Double, Double, func(u Unit, x []term.T) (_, _ term.T) { return orNaN(u, u.MulAdd(x[0], x[1], x[2])) },
		func(x []uint64) (uint64, bool) { return NativeMulAdd(Double, x[0], x[1], x[2]) })
}

func TestNativeConversionsAgreeWithCircuits(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(2, uint64(*effort)))
	for _, f := range []Format{Single, Double} {
		for _, from := range []Format{Single, Double} {
			agree(t, f, from, func(u Unit, x []term.T) (_, _ term.T) { return orNaN(u, u.Convert(from, x[0])) },
				func(x []uint64) (uint64, bool) { return NativeConvert(f, from, x[0]) })
		}
		for _, width := range []uint32{1, 8, 32, 63, 64} {
			for _, signed := range []bool{false, true} {
				agree(t, f, f, func(u Unit, x []term.T) (_, _ term.T) {
					value, inRange := u.ToInt(x[0], width, signed)
					return value, u.Table.Not(inRange)
				}, func(x []uint64) (uint64, bool) { return NativeToInt(f, x[0], width, signed) })

				b := newBench(f)
				b.setMode(uint64(NearestEven))
				x := b.Table.Var(width)
				result := b.FromInt(x, signed)
				for range 2000 * *effort {
					// Two edge values together make the near ties that rounding twice gets wrong.
					b.set(x, new(big.Int).Xor(termtest.Value(random, width), termtest.Value(random, width)))
					if got, ok := NativeFromInt(f, b.Uint(x), width, signed); !ok || got != b.Uint(result) {
						t.Fatalf("%#x gives %#x, %v; the circuit gives %#x", b.Uint(x), got, ok, b.Uint(result))
					}
				}
			}
		}
	}
}

func TestNativeDeclinesWhatItCannotDo(t *testing.T) {
	answered := func(_ uint64, ok bool) bool { return ok }
	_, compared := NativeCompare(Half, 0, 0, Equal)
	for i, ok := range []bool{
		compared,
		answered(Native(Add, Half, 1, 1)),
		answered(NativeMulAdd(Single, 1, 1, 1)),
		answered(NativeRoundToIntegral(BFloat, Upward, 1)),
		answered(NativeRoundToIntegral(Double, NearestAway+1, 1)),
		answered(NativeConvert(Half, Single, 1)),
		answered(NativeConvert(Single, Half, 1)),
		answered(NativeFromInt(Quad, 1, 8, true)),
		answered(NativeFromInt(Double, 1, 128, true)),
		answered(NativeToInt(Half, 1, 8, true)),
		answered(NativeToInt(Double, 1, 128, true)),
	} {
		if ok {
			t.Errorf("call %d answered", i)
		}
	}
}

func BenchmarkNativeAdd(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		Native(Add, Single, 0x3f800001, 0x40490fdb)
	}
}
