package sat

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"cupel/internal/solver/circuit"
)

// fuzzer simulates a cone, guided by coverage: a pattern that gives some gate a value that it has
// never had is kept, and later patterns are kept ones with a few words redrawn.
type fuzzer struct {
	*circuit.Simulation // its outputs are the goals, and then the cone
	goals               int
	cone                []circuit.Lit
	random              *rand.PCG
	words               []int      // where each word starts in Inputs, and then their end
	unseen              []sighting // the values that gates have not had yet
	corpus              [][]bool
	runs                int
}

type sighting struct {
	output int32
	value  circuit.Lit
}

func newFuzzer(g *circuit.Graph, goals []circuit.Lit) *fuzzer {
	f := &fuzzer{goals: len(goals), cone: g.Cone(goals...), random: rand.NewPCG(1, uint64(g.Len()))}
	f.Simulation = g.Compile(slices.Concat(goals, f.cone)...)
	previous := circuit.False
	for i, x := range f.Inputs {
		start := x
		for start > previous && !g.Gate(start).Starts {
			start -= 2
		}
		if start > previous {
			f.words = append(f.words, i)
		}
		previous = x
	}
	f.words = append(f.words, len(f.Inputs))
	f.corpus = [][]bool{make([]bool, len(f.Inputs))}
	return f
}

// run tries a block of patterns. It returns a goal and a pattern that satisfies it, or -1.
func (f *fuzzer) run() (goal, pattern int) {
	for lane := range len(circuit.Block{}) {
		// Recent patterns have got furthest.
		parent := f.corpus[len(f.corpus)-1-f.below(1+f.below(len(f.corpus)))]
		rarity := 0
		if f.runs > 0 {
			rarity = 1 + f.below(bits.Len(uint(len(f.words))))
		}
		f.mutate(lane, parent, rarity)
	}
	f.Run()
	f.keepNovelties()
	f.runs++
	for goal := range f.goals {
		if pattern := f.Find(goal, circuit.True); pattern >= 0 {
			return goal, pattern
		}
	}
	return -1, -1
}

// runAround tries the pattern with these inputs true, and others near it.
func (f *fuzzer) runAround(ones []circuit.Lit) {
	parent := make([]bool, len(f.Inputs))
	for _, x := range ones {
		if i, ok := slices.BinarySearch(f.Inputs, x); ok {
			parent[i] = true
		}
	}
	for lane := range len(circuit.Block{}) {
		f.mutate(lane, parent, bits.Len(uint(len(f.words)))-lane%3)
	}
	for i, value := range parent {
		f.Input(i)[0] = f.Input(i)[0]&^1 | uint64(circuit.Bool(value))
	}
	f.Run()
}

// cost is that of one run, in conflicts.
func (f *fuzzer) cost() int { return 1 + (2*f.Gates()+20*len(f.Inputs))/gateRunsPerConflict }

func (f *fuzzer) below(n int) int { return int(f.random.Uint64() >> 32 * uint64(n) >> 32) }

// sparse returns a mask with about one bit in 2^rarity set.
func (f *fuzzer) sparse(rarity int) uint64 {
	mask := ^uint64(0)
	for ; rarity > 0 && mask != 0; rarity-- {
		mask &= f.random.Uint64()
	}
	return mask
}

// mutate fills 64 patterns with the parent, changing each word in one of 2^rarity of them. A changed
// word has some low bits drawn. Above them it is zero, ones, as it was, or a copy of another word.
func (f *fuzzer) mutate(lane int, parent []bool, rarity int) {
	spread := func(i int) uint64 { return -uint64(circuit.Bool(parent[i])) }
	for w, start := range f.words[:len(f.words)-1] {
		changed, width := f.sparse(rarity), f.words[w+1]-start
		if changed == 0 {
			for i := start; i < start+width; i++ {
				f.Input(i)[lane] = spread(i)
			}
			continue
		}
		other := f.below(len(f.words) - 1)
		p, q := f.random.Uint64(), f.random.Uint64()
		kept, copied, ones := ^changed|p&q, changed&p&^q, changed&^p&f.sparse(2)
		drawn := changed &^ (copied & f.random.Uint64())
		whole := drawn & f.sparse(2)
		for bit := range width {
			value := ones | kept&spread(start+bit)
			if from := f.words[other] + bit; from < f.words[other+1] {
				value |= copied & spread(from)
			}
			if drawn = drawn&^f.sparse(2) | whole; drawn != 0 {
				value = value&^drawn | drawn&f.random.Uint64()
			}
			f.Input(start + bit)[lane] = value
		}
	}
}

func (f *fuzzer) keepNovelties() {
	const maxKept = 8
	if f.runs == 0 {
		for output := f.goals; output < f.goals+len(f.cone); output++ {
			f.unseen = append(f.unseen, sighting{int32(output), circuit.Lit(f.Output(output)[0] & 1).Not()})
		}
	}
	var novel []int
	f.unseen = slices.DeleteFunc(f.unseen, func(s sighting) bool {
		pattern := f.Find(int(s.output), s.value)
		if pattern >= 0 && !slices.Contains(novel[max(0, len(novel)-maxKept):], pattern) {
			novel = append(novel, pattern)
		}
		return pattern >= 0
	})
	for _, pattern := range novel[max(0, len(novel)-maxKept):] {
		values := make([]bool, len(f.Inputs))
		for i := range values {
			values[i] = f.Holds(i, pattern)
		}
		f.corpus = append(f.corpus, values)
	}
}
