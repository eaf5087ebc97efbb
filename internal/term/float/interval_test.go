package float

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"cupel/internal/term"
)

func TestIntervalsHoldEveryResult(t *testing.T) {
	random, bounded := rand.New(rand.NewPCG(1, 1)), 0
	for round := range 100_000 {
		f := [2]Format{Single, Double}[round%2]
		draw := func() (bits uint64, r term.Range) {
			edges := []float64{0, 1, 0.5, 3, 1e-45, 5e-324, 3e38, 1e308, math.Inf(1), math.NaN(), random.Float64()}
			for i := range 3 {
				bits = f.bitsOf(math.Copysign(edges[random.IntN(len(edges))], random.Float64()-0.3))
				if exact := term.Exactly(bits, f.Width()); i == 0 {
					r = exact
				} else {
					r = r.Join(exact)
				}
			}
			return bits, r
		}
		x, xRange := draw()
		y, yRange := draw()
		a, aOrdered := f.IntervalOf(xRange)
		b, bOrdered := f.IntervalOf(yRange)
		if p, q := f.valueOf(x), f.valueOf(y); math.IsNaN(p) || math.IsNaN(q) {
			if aOrdered && bOrdered {
				t.Fatalf("%v or %v is taken for a number", p, q)
			}
			continue
		}
		i := slices.IndexFunc([]uint8{Equal, Greater, Less}, func(o uint8) bool { holds, _ := NativeCompare(f, x, y, o); return holds })
		outcomes := uint8(1<<i | random.IntN(8)*random.IntN(2))
		if Outcomes(a, b)>>i&1 == 0 || !f.RangeOf(f.Narrow(a, b, outcomes)).Contains(x, f.Width()) ||
			!f.RangeOf(f.Narrow(b, a, Mirror(outcomes))).Contains(y, f.Width()) {
			t.Fatalf("comparing %#x in %v with %#x in %v loses one", x, a, y, b)
		}
		op := Op(random.IntN(int(Sqrt) + 1))
		if result, ok := f.Apply(op, a, b); ok {
			bounded++
			if bits, isNumber := Native(op, f, x, y); !isNumber || !f.RangeOf(result).Contains(bits, f.Width()) {
				t.Fatalf("operation %d of %#x in %v and %#x in %v is %#x, outside %v", op, x, a, y, b, bits, result)
			}
		}
	}
	if bounded == 0 {
		t.Error("no result was bounded")
	}
}
