// Package bdd decides goals by building their binary decision diagrams.
//
// Resolution is slow where a proof must go through many cases that each need little thought, as in
// codecs, bit packing and small tables. A diagram goes through them all at once, if its inputs are in
// a good order. Several orders are guessed from the circuit, and each gets work in proportion to how
// far it has got. Sifting for a better one cost more than it found.
//
// The package has its own table, as the work must be metered, and put down and taken up again.
package bdd

import (
	"context"
	"slices"

	"cupel/internal/solver/circuit"
)

const (
	maxInputs = 1 << 12
	// maxNodes, over all attempts, take about 200 MiB.
	maxNodes = 1 << 23
	// maxAssumption is the most gates in an assumption that the inputs are confined by.
	maxAssumption = 200
)

// cone is the part of a graph that the goals depend on.
type cone struct {
	graph       *circuit.Graph
	gates       []circuit.Lit
	places      []int32 // by gate: one more than its index in gates
	inputs      []circuit.Lit
	assumptions []circuit.Lit
}

// Search decides some goals of one graph, which may grow meanwhile.
type Search struct {
	attempts []*attempt
}

// New prepares to decide the goals, each of which implies the assumption.
func New(g *circuit.Graph, goals []circuit.Lit, assumption circuit.Lit) *Search {
	c := &cone{graph: g, gates: g.Cone(append(slices.Clip(goals), assumption)...), places: make([]int32, g.Len())}
	for i, x := range c.gates {
		if c.places[x.Index()] = int32(i + 1); g.Gate(x).Kind == circuit.Input {
			c.inputs = append(c.inputs, x)
		}
	}
	s := &Search{}
	if len(c.inputs) == 0 || len(c.inputs) > maxInputs {
		return s
	}
	for _, x := range g.Conjuncts(assumption) {
		if c.isSmall(x, map[circuit.Lit]bool{}) {
			c.assumptions = append(c.assumptions, x)
		}
	}
	for _, order := range c.orders() {
		s.attempts = append(s.attempts, &attempt{table: newTable(), cone: c, order: order, diagrams: make([]edge, len(c.gates)+1)})
	}
	return s
}

func (c *cone) isSmall(x circuit.Lit, seen map[circuit.Lit]bool) bool {
	if seen[x|1] {
		return true
	}
	seen[x|1] = true
	return len(seen) <= maxAssumption && !slices.ContainsFunc(c.graph.Gate(x).Operands(), func(y circuit.Lit) bool { return !c.isSmall(y, seen) })
}

// Decide works on one of the goals while some attempt deserves more than it has had. The allowance
// is the work that one which is halfway deserves, in all. If the goal can hold, ones are the inputs
// that are true where it does.
func (s *Search) Decide(ctx context.Context, goal circuit.Lit, allowance int) (ones []circuit.Lit, canHold, decided bool) {
	const leastTurn = 1 << 13
	for ctx.Err() == nil && len(s.attempts) > 0 {
		a := slices.MinFunc(s.attempts, func(a, b *attempt) int { return a.work*b.promise() - b.work*a.promise() })
		if 100*a.work >= allowance*a.promise() {
			break
		}
		if diagram, ok := a.build(goal, a.work+max(leastTurn, a.work/8)); ok && diagram == never {
			return nil, false, true
		} else if ok {
			return a.model(diagram), true, true
		}
		s.dropIfCrowded()
	}
	return nil, false, false
}

// dropIfCrowded keeps memory bounded, at the cost of the attempt that has got least far.
func (s *Search) dropIfCrowded() {
	nodes := 0
	for _, a := range s.attempts {
		nodes += len(a.nodes)
	}
	if nodes > maxNodes {
		worst := slices.MinFunc(s.attempts, func(a, b *attempt) int { return a.built - b.built })
		s.attempts = slices.DeleteFunc(s.attempts, func(a *attempt) bool { return a == worst })
	}
}
