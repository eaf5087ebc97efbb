package equivalence

import (
	"math/bits"
	"slices"
)

// direction is a way in which some words move together: by its vector, times what its pivot moves by.
type direction struct {
	pivot  int
	vector []uint32 // 1 at the pivot, and 0 at the pivot of every other direction
}

// directions returns few directions, modulo 2^32, of which each sample is a combination. The
// samples have one length. Earlier words are preferred as pivots, and so are small coefficients.
func directions(samples [][]uint32) (found []direction) {
	rows := make([][]uint32, len(samples))
	for i := range samples {
		rows[i] = slices.Clone(samples[i])
	}
	for {
		// The entry with the fewest factors of 2 divides all others.
		var best []uint32
		pivot, twos := 0, 32
		for _, row := range rows {
			for column, x := range row {
				if n := bits.TrailingZeros32(x); n < twos || n == twos && column < pivot {
					best, pivot, twos = row, column, n
				}
			}
		}
		if best == nil {
			break
		}
		d := direction{pivot, scaled(best, inverse(best[pivot]>>twos))}
		for i, x := range d.vector {
			d.vector[i] = uint32(int32(x) >> twos)
		}
		d.vector = scaled(d.vector, d.vector[pivot]) // which is -1 if only its top bit was set
		found = append(found, d)
		for _, row := range rows {
			d.eliminate(row)
		}
		isolate(found, len(found)-1)
	}
	for i, d := range found {
		for column, x := range d.vector {
			if other := scaled(d.vector, inverse(x|1)); x&1 != 0 && weight(other) < weight(found[i].vector) {
				found[i] = direction{column, other}
			}
		}
		isolate(found, i)
	}
	return found
}

func (d direction) eliminate(row []uint32) {
	times := row[d.pivot]
	for i, x := range d.vector {
		row[i] -= times * x
	}
}

func isolate(all []direction, index int) {
	for i, d := range all {
		if i != index {
			all[index].eliminate(d.vector)
		}
	}
}

func scaled(vector []uint32, by uint32) []uint32 {
	product := make([]uint32, len(vector))
	for i, x := range vector {
		product[i] = x * by
	}
	return product
}

// inverse is Newton's iteration for an odd number, which doubles the correct bits each time.
func inverse(odd uint32) uint32 {
	x := odd
	for range 4 {
		x *= 2 - odd*x
	}
	return x
}

func weight(vector []uint32) (sum int) {
	for _, x := range vector {
		sum += bits.Len32(min(x, -x))
	}
	return sum
}
