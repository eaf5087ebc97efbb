package bdd

import (
	"cupel/internal/deep"
	"cupel/internal/solver/circuit"
)

const (
	unbuilt = ^edge(0)
	// growth is how many nodes one assumption may add to those that the inputs are confined by.
	growth = 100
)

// attempt builds the diagrams of gates under one order of the inputs.
type attempt struct {
	*table
	*cone
	order    []circuit.Lit
	diagrams []edge // by place in the cone
	confined bool
	built    int
	// impossible says that the assumptions cannot hold, and so neither can any goal.
	impossible bool
	stack      deep.Stack
}

// promise is how much work an attempt deserves, in hundredths of the allowance. A bad order shows
// itself early, and is seldom worth pursuing.
func (a *attempt) promise() int {
	const least, most = 5, 400
	percent := 100 * a.built / len(a.gates)
	return least + most*percent*percent/(100*100)
}

// build returns the diagram of a goal, unless that takes the table's work past a limit.
func (a *attempt) build(goal circuit.Lit, limit int) (diagram edge, ok bool) {
	defer func() {
		if p := recover(); p != nil && p != (overworked{}) {
			panic(p)
		}
	}()
	if a.limit = limit; !a.confined {
		a.confine()
	}
	if a.impossible {
		return never, true
	}
	return a.of(goal), true
}

func (a *attempt) start(input func(level uint32) edge) {
	for i := range a.diagrams {
		a.diagrams[i] = unbuilt
	}
	a.diagrams[0], a.built = never, 0
	for level, x := range a.order {
		a.diagrams[a.places[x.Index()]] = input(uint32(level))
	}
}

// confine replaces each input by a function that ranges over just the points that meet the simpler
// assumptions. No diagram then has to describe what a program does with inputs that it never gets.
func (a *attempt) confine() {
	free := func(level uint32) edge { return a.branch(level, never, always) }
	a.start(free)
	care, size := always, 0
	for _, x := range a.assumptions {
		both := a.ite(care, a.of(x), never)
		if grown := a.size(both, map[edge]bool{}); grown <= size+growth {
			care, size = both, grown
		}
	}
	if a.impossible = care == never; !a.impossible {
		a.start(func(level uint32) edge { return a.constrain(free(level), care) })
	}
	a.confined = true
}

func (a *attempt) of(x circuit.Lit) edge {
	diagram := &a.diagrams[a.places[x.Index()]]
	if *diagram == unbuilt {
		*diagram = a.compute(a.graph.Gate(x))
		a.built++
	}
	return *diagram ^ edge(x.Sign())
}

func (a *attempt) compute(n *circuit.Gate) edge {
	if a.stack.IsFull() {
		return deep.Afresh(&a.stack, func() edge { return a.compute(n) })
	}
	defer a.stack.Enter().Leave()
	switch first := a.of(n.In[0]); {
	case n.Kind == circuit.Xor:
		second := a.of(n.In[1])
		return a.ite(first, second^1, second)
	case n.Kind == circuit.Majority:
		second, third := a.of(n.In[1]), a.of(n.In[2])
		return a.ite(first, a.ite(second, always, third), a.ite(second, third, never))
	// A conjunction is a multiplexer whose last operand is False.
	case first == always:
		return a.of(n.In[1])
	case first == never:
		return a.of(n.In[2])
	default:
		return a.ite(first, a.of(n.In[1]), a.of(n.In[2]))
	}
}

// model returns the inputs that are true at some point at which a diagram holds.
func (a *attempt) model(diagram edge) (ones []circuit.Lit) {
	point := a.point(diagram, len(a.order))
	for _, x := range a.order {
		if a.holds(a.of(x), point) {
			ones = append(ones, x)
		}
	}
	return ones
}
