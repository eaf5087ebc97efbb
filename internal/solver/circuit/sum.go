package circuit

import (
	"hash/fnv"
	"maps"
	"slices"
)

// Sums of words are canonical in the way that sums of bits are: a sum's hash is that of its
// operands' hashes, so every arrangement of the same addends finds the first one's adders.

// summand is a word that has been added, or is a sum.
type summand struct {
	bits Word
	hash uint64
	// A sum is summands[left] + sign*summands[right], which are older. Otherwise sign is zero.
	left, right, sign int
}

type sums struct {
	summands []summand
	byBits   map[string]int
	byHash   map[uint64]int
}

// number finds w among the summands, or adds it as made.
func (s *sums) number(w Word, made summand) int {
	key := w.Key()
	if id, ok := s.byBits[key]; ok {
		return id
	}
	if made.sign == 0 {
		hash := fnv.New64()
		hash.Write([]byte(key))
		made.hash = hash.Sum64()
	}
	made.bits = slices.Clone(w)
	s.byBits[key], s.byHash[made.hash] = len(s.summands), len(s.summands)
	s.summands = append(s.summands, made)
	return len(s.summands) - 1
}

// equals reports whether a sum and a summand are seen, in a few steps, to have the same addends.
func (s *sums) equals(sum summand, id int) bool {
	const maxSteps = 30 // so that no factor overflows
	factors := map[int]int{id: -1}
	add := func(id, factor int) {
		if factors[id] += factor; factors[id] == 0 {
			delete(factors, id)
		}
	}
	for step, factor := 0, 1; step < maxSteps && sum.sign != 0; step++ {
		add(sum.left, factor)
		add(sum.right, factor*sum.sign)
		if len(factors) == 0 {
			return true
		}
		newest := slices.Max(slices.Collect(maps.Keys(factors)))
		sum, factor = s.summands[newest], factors[newest]
		delete(factors, newest)
	}
	return false
}

// Add returns a + b, wrapped.
func (g *Graph) Add(a, b Word) Word { return g.sum(a, b, 1) }

// Sub returns a - b, wrapped.
func (g *Graph) Sub(a, b Word) Word { return g.sum(a, b, -1) }

func (g *Graph) sum(a, b Word, sign int) Word {
	s := &g.sums
	sum := summand{left: s.number(a, summand{}), right: s.number(b, summand{}), sign: sign}
	sum.hash = s.summands[sum.left].hash + uint64(sign)*s.summands[sum.right].hash
	if id, ok := s.byHash[sum.hash]; ok && len(s.summands[id].bits) == len(a) && s.equals(sum, id) {
		return slices.Clone(s.summands[id].bits)
	}
	w := slices.Clone(a)
	if sign < 0 {
		g.addTo(w, b.Not(), True)
	} else {
		g.addTo(w, b, False)
	}
	s.number(w, sum)
	return w
}
