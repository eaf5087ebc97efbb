package engine

import (
	"cupel/internal/memory"
	"cupel/internal/timeshare"
)

// strategy is a way to explore. It is the one place that decides which states are merged.
type strategy struct {
	name string
	// keepsApart is how many states of different shapes may go on from one place. Past it they
	// are merged if their pointers agree, and past it again whatever they hold.
	keepsApart int
	// patience is how many iterations of a loop with a symbolic exit run before the states that
	// have left it get their turn. Zero means all of them.
	patience uint64
	// summarises has a call that many states make explored once.
	summarises bool
	// followsFailures has an edge explored even if it seems to lead only to a failure.
	followsFailures bool
	// firstFork, if set, is called when the search first has two states.
	firstFork func()
	// firstThread, if set, is called when a program makes a thread, past which all strategies are alike.
	firstThread func()
	// seat and spareSeat, if set, are for the cores that the search and its solver's partner share with others.
	seat, spareSeat *timeshare.Seat
	// attempt, if set, has loops proved by induction, and effort is the solver's budget for that.
	attempt *attempt
	effort  int
}

const (
	patienceGrowth   = 4
	concretePatience = 1 << 16 // times as many iterations, for a loop without a symbolic exit
)

var (
	// merging poses one formula, whose size is polynomial in the unrolled program's.
	merging = strategy{name: "merging", keepsApart: 1}
	// forking keeps pointers, lengths and counters concrete, at the price of more states.
	forking = strategy{name: "forking", keepsApart: 4096, patience: 256, summarises: true}
)

// regroup turns the states that have met at one place into those that go on from it.
func (m *machine) regroup(states []*state) []*state {
	if len(states) == 1 || m.strategy.keepsApart == 1 {
		return []*state{m.mergeAll(states)}
	}
	kept := m.mergeAlike(states, func(s memory.Shape) memory.Shape { return s })
	if len(kept) == 1 {
		return kept
	}
	possible := kept[:0]
	for _, s := range kept {
		if m.resume(s); !m.seemsImpossible(s) {
			possible = append(possible, s)
		}
	}
	if len(possible) > m.strategy.keepsApart {
		possible = m.mergeAlike(possible, func(s memory.Shape) memory.Shape { return memory.Shape{Pointers: s.Pointers} })
	}
	if len(possible) > m.strategy.keepsApart {
		return []*state{m.mergeAll(possible)}
	}
	if len(possible) > 1 && possible[0].call.code.instrs[possible[0].pc].op == opLatch {
		return m.furthestBehind(possible)
	}
	return possible
}

func (m *machine) mergeAlike(states []*state, key func(memory.Shape) memory.Shape) []*state {
	var groups [][]*state
	index, live := map[memory.Shape]int{}, states[0].call.code.liveAt(states[0].pc)
	for _, s := range states {
		shape := m.memory.Contrast(&s.heap, &states[0].heap)
		for _, r := range live {
			shape = shape.With(^uint64(r), memory.ShapeOf(s.regs[r]))
		}
		i, ok := index[key(shape)]
		if !ok {
			i, groups = len(groups), append(groups, nil)
			index[key(shape)] = i
		}
		groups[i] = append(groups[i], s)
	}
	merged := make([]*state, len(groups))
	for i, group := range groups {
		merged[i] = m.mergeAll(group)
	}
	return merged
}
