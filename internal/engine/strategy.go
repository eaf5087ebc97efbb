package engine

// strategy is a way to explore. It is the one place that decides which states are merged.
type strategy struct {
	name string
	// patience is how many iterations of a loop with a symbolic exit run before the states that
	// have left it get their turn. Zero means all of them.
	patience uint64
}

const (
	patienceGrowth   = 4
	concretePatience = 1 << 16 // times as many iterations, for a loop without a symbolic exit
)

var merging = strategy{name: "merging"}

// regroup turns the states that have met at one place into those that go on from it.
func (m *machine) regroup(states []*state) []*state {
	return []*state{m.mergeAll(states)}
}
