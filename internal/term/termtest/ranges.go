package termtest

import (
	"math/rand/v2"

	"cupel/internal/term"
)

// RangeAround draws a range that holds a value of at most 64 bits, and its own Min, as Restrict asks.
func RangeAround(random *rand.Rand, value uint64, width uint32) term.Range {
	for {
		r := term.Exactly(value, width)
		for range 1 + random.IntN(2) {
			other := Value(random, width).Uint64()
			if random.IntN(2) == 0 {
				other = (value + other) & term.Mask(width)
			}
			r = r.Join(term.Exactly(other, width))
		}
		r = [...]term.Range{r, term.Between(r.Min, r.Max, width), term.SignedBetween(r.SMin, r.SMax, width), term.WithBits(r.Zeros, r.Ones, width)}[random.IntN(4)]
		if r.Contains(r.Min, width) {
			return r
		}
	}
}

// Restrict confines some of the generator's variables to ranges that hold their values in a model.
// Half the time, it is so long after they were made that the terms so far keep their ranges.
func (g *Generator) Restrict(random *rand.Rand, e *term.Evaluator) {
	for range 600 * random.IntN(2) {
		g.table.Var(1)
	}
	for _, v := range g.Vars {
		if width := g.table.Width(v); width > 1 && width <= 64 && random.IntN(3) > 0 {
			g.table.Restrict(v, RangeAround(random, e.Uint(v), width))
		}
	}
}
