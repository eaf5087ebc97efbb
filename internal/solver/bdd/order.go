package bdd

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"

	"cupel/internal/solver/circuit"
)

// orders returns the orders of the inputs that are worth trying, each from the top level down.
func (c *cone) orders() (orders [][]circuit.Lit) {
	families := c.families()
	influence := c.influence(families)
	strongest := 0
	for _, moved := range influence {
		strongest = max(strongest, moved)
	}
	for _, key := range []func(x circuit.Lit, rank, bit int) [3]int{
		// A parser or a state machine forgets most of each input before it takes the next.
		func(_ circuit.Lit, rank, bit int) [3]int { return [3]int{rank, -bit} },
		// Once indices and lengths are known, data only moves, and is best met in the order of its use.
		func(x circuit.Lit, rank, bit int) [3]int {
			if family := families[rank]; 3*influence[family] > strongest {
				return [3]int{family, -bit, rank}
			}
			return [3]int{1 << 30, int(c.places[x.Index()])}
		},
		// A test often ends by picking one thing to ask about.
		func(_ circuit.Lit, rank, bit int) [3]int { return [3]int{-rank, -bit} },
		func(_ circuit.Lit, rank, bit int) [3]int { return [3]int{-families[rank], -bit, -rank} },
	} {
		keys := map[circuit.Lit][3]int{}
		for _, x := range c.inputs {
			rank, bit := c.graph.Origin(x)
			keys[x] = key(x, rank, bit)
		}
		order := slices.SortedStableFunc(slices.Values(c.inputs), func(x, y circuit.Lit) int {
			a, b := keys[x], keys[y]
			return cmp.Or(a[0]-b[0], a[1]-b[1], a[2]-b[2])
		})
		if !slices.ContainsFunc(orders, func(other []circuit.Lit) bool { return slices.Equal(order, other) }) {
			orders = append(orders, order)
		}
	}
	return orders
}

// families gives each word's rank the least among the words that it is compared with or added to.
// Their bits must be interleaved, or a diagram would have to remember one word whole.
func (c *cone) families() map[int]int {
	const mixed, none = -1, -2
	type source struct{ rank, bit int }
	families, sources := map[int]int{}, make([]source, len(c.gates)+1)
	find := func(rank int) int {
		for families[rank] != rank {
			families[rank] = families[families[rank]]
			rank = families[rank]
		}
		return rank
	}
	sources[0].bit = none
	for i, x := range c.gates {
		n, own := c.graph.Gate(x), source{bit: none}
		operands := n.Operands()
		switch n.Kind {
		case circuit.Input:
			own.rank, own.bit = c.graph.Origin(x)
			if _, known := families[own.rank]; !known {
				families[own.rank] = own.rank
			}
		case circuit.Ite:
			operands = operands[1:]
		}
		for _, y := range operands {
			switch other := sources[c.places[y.Index()]]; {
			case other.bit < 0:
			case own.bit == none:
				own = other
			case own.bit != other.bit:
				own.bit = mixed
			case n.Kind == circuit.Xor || n.Kind == circuit.Majority:
				a, b := find(own.rank), find(other.rank)
				families[max(a, b)] = min(a, b)
			}
		}
		sources[i+1] = own
	}
	for rank := range families {
		families[rank] = find(rank)
	}
	return families
}

// influence measures, for each family, how many gates change when one of its words does. A sample
// of the words stands for a large family.
func (c *cone) influence(families map[int]int) map[int]int {
	const perFamily = 3
	s, random := c.graph.Compile(c.gates...), rand.NewPCG(1, 1)
	var sampled []int
	inputsOf, counts := map[int][]int{}, map[int]int{}
	for i, x := range s.Inputs {
		// Half of the patterns are sparse, as small values get further in most programs.
		base := random.Uint64() & (random.Uint64() | 1<<32 - 1) & (random.Uint64() | 1<<48 - 1)
		for lane := range circuit.Lanes {
			s.Input(i)[lane] = base
		}
		rank, _ := c.graph.Origin(x)
		if inputsOf[rank] = append(inputsOf[rank], i); len(inputsOf[rank]) == 1 && counts[families[rank]] < perFamily {
			counts[families[rank]]++
			sampled = append(sampled, rank)
		}
	}
	influence := map[int]int{}
	for batch := range slices.Chunk(sampled, circuit.Lanes-1) {
		for k, rank := range batch {
			for _, i := range inputsOf[rank] {
				half := random.Uint64()
				s.Input(i)[k+1] ^= half & random.Uint64()
			}
		}
		s.Run()
		for k, rank := range batch {
			moved := 0
			for gate := range c.gates {
				moved += bits.OnesCount64(s.Lane(gate, 0) ^ s.Lane(gate, k+1))
			}
			influence[families[rank]] = max(influence[families[rank]], moved)
			for _, i := range inputsOf[rank] {
				s.Input(i)[k+1] = s.Input(i)[0]
			}
		}
	}
	return influence
}
