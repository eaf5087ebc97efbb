package sat

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"cupel/internal/solver/cadical"
	"cupel/internal/solver/circuit"
)

// fuzz keeps up the fuzzer's share of the hunt: a few runs at first, more once search has met
// resistance, and little after it has had a fair chance.
func (h *hunt) fuzz(ctx context.Context) {
	const firstRuns, fairRuns, lateShare = 16, 400, 12
	if h.fuzzer == nil {
		h.fuzzer, h.fuzzed = newFuzzer(h.graph, h.literals(), h.models), slices.Clone(h.open)
	}
	f := h.fuzzer
	share := min(firstRuns*f.cost()+h.spent, fairRuns*f.cost()+h.spent/lateShare)
	if h.fuzzing < share {
		f.targets = slices.DeleteFunc(f.targets, func(goal int) bool { return h.isRefuted(h.fuzzed[goal]) })
	}
	for ; h.fuzzing < share && len(f.targets) > 0 && !h.isOver(ctx); h.fuzzing += f.cost() {
		if goal, pattern := f.run(); goal >= 0 {
			h.work.Fuzzed++
			h.found = &Result{Status: cadical.Sat, Ones: f.Ones(pattern), Goal: h.fuzzed[goal].index}
		}
	}
}

// fuzzer looks for a goal's model by simulation. Each lane of 64 patterns holds variations of one
// parent, and the one nearest to the lane's goal is the next parent. A pattern that gives some gate
// a value that it has never had is kept, for lanes to start again from.
type fuzzer struct {
	*circuit.Simulation // its outputs are the goals, and then the cone
	graph               *circuit.Graph
	goals, cone         []circuit.Lit
	outputs             []int32 // by gate
	words               []int   // where each word starts in Inputs, and then their end
	random              *rand.PCG

	targets   []int        // the goals that are still worth climbing towards
	conjuncts [][]sighting // by goal, once it has been a target
	unseen    []sighting
	corpus    [][]bool
	climbers  [circuit.Lanes]climber
	runs      int
}

// sighting is a value of an output.
type sighting struct {
	output int32
	value  circuit.Lit
}

type climber struct {
	target []sighting // oldest first
	parent []bool
}

// newFuzzer starts from some models, each given by the inputs that are true.
func newFuzzer(g *circuit.Graph, goals []circuit.Lit, models [][]circuit.Lit) *fuzzer {
	f := &fuzzer{
		graph: g, goals: goals, cone: g.Cone(goals...), outputs: make([]int32, g.Len()),
		random: rand.NewPCG(1, uint64(g.Len())), conjuncts: make([][]sighting, len(goals)),
	}
	f.Simulation = g.Compile(slices.Concat(goals, f.cone)...)
	for i, x := range f.cone {
		f.outputs[x.Index()] = int32(len(goals) + i)
	}
	for goal := range goals {
		f.targets = append(f.targets, goal)
	}
	previous := -1
	for i, x := range f.Inputs {
		if rank, _ := g.Origin(x); rank != previous {
			f.words, previous = append(f.words, i), rank
		}
	}
	f.words = append(f.words, len(f.Inputs))
	for _, ones := range slices.Concat([][]circuit.Lit{nil}, models) {
		f.Assign(0, ones)
		f.corpus = append(f.corpus, f.values(0))
	}
	return f
}

// cost is that of one run, in conflicts.
func (f *fuzzer) cost() int { return 1 + (f.Gates()+20*len(f.Inputs))/gateRunsPerConflict }

// run tries a block of patterns. It returns a goal and a pattern that satisfies it, or -1.
func (f *fuzzer) run() (goal, pattern int) {
	const runsPerTarget, targetsPerParent = 8, 4
	const eagerRuns = 32 // after which most values not yet seen are impossible
	for lane := range f.climbers {
		c := &f.climbers[lane]
		if f.runs == 0 || f.below(runsPerTarget) == 0 {
			c.target = f.conjunctsOf(f.targets[f.late(len(f.targets))])
			if f.runs == 0 || f.below(targetsPerParent) == 0 {
				c.parent = f.corpus[f.late(len(f.corpus))]
			}
		}
		rarity := 1 + f.below(bits.Len(uint(len(f.words))))
		if f.runs == 0 && lane%2 == 0 {
			rarity = 0
		}
		f.mutate(lane, c.parent, rarity)
	}
	f.Run()
	if f.runs < eagerRuns || f.runs%4 == 0 {
		f.keepNovelties()
	}
	for lane := range f.climbers {
		f.climb(lane)
	}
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
	f.Assign(0, ones)
	parent := f.values(0)
	for lane := range circuit.Lanes {
		f.mutate(lane, parent, bits.Len(uint(len(f.words)))-lane%3)
	}
	f.Assign(0, ones)
	f.Run()
}

func (f *fuzzer) below(n int) int { return int(f.random.Uint64() >> 32 * uint64(n) >> 32) }

// late favours the last of n, as late goals and recent patterns have got furthest.
func (f *fuzzer) late(n int) int { return n - 1 - f.below(1+f.below(n)) }

// sparse returns a mask with about one bit in 2^rarity set.
func (f *fuzzer) sparse(rarity int) uint64 {
	mask := ^uint64(0)
	for ; rarity > 0 && mask != 0; rarity-- {
		mask &= f.random.Uint64()
	}
	return mask
}

// mutate fills a lane with the parent, changing each word in one of 2^rarity patterns. A changed
// word has some low bits drawn. Above them it is zero, ones, as it was, or a copy of another word.
func (f *fuzzer) mutate(lane int, parent []bool, rarity int) {
	spread := func(i int) uint64 { return -uint64(circuit.Bool(parent[i])) }
	for w, start := range f.words[:len(f.words)-1] {
		changed, other := f.sparse(rarity), f.below(len(f.words)-1)
		p, q := f.random.Uint64(), f.random.Uint64()
		kept, copied, ones := ^changed|p&q, changed&p&^q, changed&^p&f.sparse(2)
		drawn := changed &^ (copied & f.random.Uint64())
		whole := drawn & f.sparse(2)
		for bit := range f.words[w+1] - start {
			value := ones | kept&spread(start+bit)
			if from := f.words[other] + bit; from < f.words[other+1] {
				value |= copied & spread(from)
			}
			if drawn != whole {
				drawn = drawn&^f.sparse(2) | whole
			}
			if drawn != 0 {
				value = value&^drawn | drawn&f.random.Uint64()
			}
			f.Input(start + bit)[lane] = value
		}
	}
}

func (f *fuzzer) values(pattern int) []bool {
	values := make([]bool, len(f.Inputs))
	for i := range values {
		values[i] = f.Holds(i, pattern)
	}
	return values
}

func (f *fuzzer) keepNovelties() {
	const maxKept = 8
	if f.runs == 0 {
		for output := len(f.goals); output < len(f.goals)+len(f.cone); output++ {
			f.unseen = append(f.unseen, sighting{int32(output), circuit.Lit(f.Lane(output, 0) & 1).Not()})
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
		f.corpus = append(f.corpus, f.values(pattern))
	}
}

func (f *fuzzer) conjunctsOf(goal int) []sighting {
	if f.conjuncts[goal] == nil {
		for _, x := range f.graph.Conjuncts(f.goals[goal]) {
			f.conjuncts[goal] = append(f.conjuncts[goal], sighting{f.outputs[x.Index()], x.Sign().Not()})
		}
	}
	return f.conjuncts[goal]
}

// climb takes as the next parent a pattern that satisfies the most of the oldest conjuncts.
func (f *fuzzer) climb(lane int) {
	c, best := &f.climbers[lane], ^uint64(0)
	for _, s := range c.target {
		if better := best & (f.Lane(int(s.output), lane) ^ -uint64(s.value.Not())); better != 0 {
			best = better
		}
	}
	turn := f.below(64)
	c.parent = f.values(64*lane + (turn+bits.TrailingZeros64(bits.RotateLeft64(best, -turn)))%64)
}
