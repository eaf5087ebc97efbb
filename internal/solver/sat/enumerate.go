package sat

import (
	"context"
	"slices"

	"cupel/internal/solver/cadical"
	"cupel/internal/solver/circuit"
)

// enumeration tries every value of the few inputs that matter to a goal. Arithmetic on twenty-odd
// bits takes milliseconds this way, and seconds by resolution.
type enumeration struct {
	*circuit.Simulation               // of a consequence of the goal
	fixed               []circuit.Lit // input literals that the goal implies
}

const (
	fewInputs     = 24 // a goal with no more is enumerated whole
	maxFreeInputs = 34
	maxProbed     = 256
	probeLimit    = 5
)

// cost is in conflicts.
func (e *enumeration) cost() int {
	return (e.Gates() + 1) << max(0, len(e.Inputs)-circuit.PatternBits) / gateRunsPerConflict
}

// planEnumeration returns nil if too many inputs matter. Those that do are the ones under the goal's
// newest conjunct, which is usually the check, less those that assumptions pin down.
func (p *Prover) planEnumeration(ctx context.Context, goal circuit.Lit) *enumeration {
	g := p.graph
	conjuncts := g.Conjuncts(goal)
	if len(conjuncts) == 0 {
		return nil
	}
	inputs := p.inputsOf(goal)
	if len(inputs) > fewInputs {
		inputs = p.inputsOf(slices.Max(conjuncts))
	}
	if len(inputs) > maxProbed {
		return nil
	}
	e, values := &enumeration{}, map[circuit.Lit]circuit.Lit{}
	for _, x := range inputs {
		if status, _ := p.main.solve(ctx, probeLimit, x, goal); status == cadical.Unsat {
			e.fixed, values[x] = append(e.fixed, x.Not()), circuit.False
		} else if values[x] = x; len(values)-len(e.fixed) > maxFreeInputs {
			return nil
		}
	}
	foreign := make([]bool, g.Len())
	for _, x := range g.Cone(conjuncts...) {
		_, known := values[x]
		n := g.Gate(x)
		foreign[x.Index()] = n.Kind == circuit.Input && !known || foreign[n.In[0].Index()] || foreign[n.In[1].Index()] || foreign[n.In[2].Index()]
	}
	conjuncts = slices.DeleteFunc(conjuncts, func(x circuit.Lit) bool { return foreign[x.Index()] })
	e.Simulation = g.Compile(g.All(g.Rebuild(conjuncts, func(old, rebuilt circuit.Lit) circuit.Lit {
		if value, ok := values[old]; ok {
			return value
		}
		return rebuilt
	})))
	return e
}

func (p *Prover) inputsOf(x circuit.Lit) []circuit.Lit {
	return slices.DeleteFunc(p.graph.Cone(x), func(y circuit.Lit) bool { return p.graph.Gate(y).Kind != circuit.Input })
}

// run returns Unsat if the goal cannot hold, or else input literals under which it may.
func (e *enumeration) run(ctx context.Context) (cadical.Status, []circuit.Lit) {
	for block := 0; ctx.Err() == nil; block++ {
		if block>>max(0, len(e.Inputs)-circuit.PatternBits) != 0 {
			return cadical.Unsat, nil
		}
		e.Enumerate(block)
		e.Run()
		if pattern := e.Find(0, circuit.True); pattern >= 0 {
			lits := slices.Clone(e.fixed)
			for i, x := range e.Inputs {
				lits = append(lits, x^circuit.Bool(!e.Holds(i, pattern)))
			}
			return cadical.Sat, lits
		}
	}
	return cadical.Unknown, nil
}

// enumerate reports whether it has decided g, which it tries once search has cost about as much.
func (h *hunt) enumerate(ctx context.Context, g *goal) bool {
	if !g.planned {
		g.planned, g.enumeration = true, h.planEnumeration(ctx, g.lit)
	}
	e := g.enumeration
	if e == nil || e.cost() > min(4*h.patience, h.end-h.work.Conflicts) {
		return false
	}
	g.enumeration = nil
	switch status, inputs := e.run(ctx); status {
	case cadical.Unsat:
		h.refute(g)
	case cadical.Sat:
		if status, _ = h.solve(ctx, h.patience, append(inputs, g.lit)...); status != cadical.Sat {
			return false
		}
		h.found = &Result{Status: status, Ones: h.main.model(), Goal: g.index}
	default:
		return false
	}
	h.work.Enumerated++
	return true
}
