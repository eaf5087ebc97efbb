// Package induction infers the invariants that make a loop's proof by induction go through.
//
// It guesses many candidates: bounds, known bits, orders and linear relations between variables, and
// the comparisons that the loop itself makes. It then keeps the largest set of them that holds on
// entry and that an iteration preserves (Flanagan and Leino's Houdini). A bad guess costs only time.
package induction

import (
	"slices"

	"cupel/internal/solver"
	"cupel/internal/term"
)

// Variable is something that a loop changes.
type Variable struct {
	Head  term.T // a variable: its value as an arbitrary iteration starts
	Entry term.T // its value as the first one does
	Next  term.T // its value as that arbitrary iteration ends
}

// Loop is one iteration, as a relation between the variables.
type Loop struct {
	Variables []Variable
	Reached   []term.T // the conditions on which the loop is entered
	Repeats   []term.T // the further ones on which the iteration goes round again
	Constants []uint64 // that the code around it mentions
	Context   []term.T // values that the loop leaves alone, and later code reads
	FirstTerm int      // the index of the first term that was made for the iteration
}

// effort is the solver's budget for one question about the candidates.
const effort = 3000

type inference struct {
	Loop
	terms    *term.Table
	solver   *solver.Solver
	unsteady map[term.T]bool
}

// Infer returns conditions on the variables' Heads that hold whenever an iteration starts.
func Infer(terms *term.Table, s *solver.Solver, loop Loop) ([]term.T, error) {
	in := &inference{Loop: loop, terms: terms, solver: s, unsteady: map[term.T]bool{}}
	for _, v := range loop.Variables {
		in.unsteady[v.Head] = false
	}
	candidates, err := in.sift(slices.DeleteFunc(in.guess(), in.isUnsteady), in.Reached, false, func(v Variable) term.T { return v.Entry })
	if err != nil {
		return nil, err
	}
	return in.sift(candidates, slices.Concat(in.Reached, in.Repeats), true, func(v Variable) term.T { return v.Next })
}

// sift drops candidates until the given conditions, and the rest if they are assumed, imply the rest
// of the values that the variables then have.
func (in *inference) sift(candidates, given []term.T, assumed bool, then func(Variable) term.T) ([]term.T, error) {
	t, values := in.terms, map[term.T]term.T{}
	for _, v := range in.Variables {
		values[v.Head] = then(v)
	}
	after := t.NewSubstitution(func(x term.T) term.T {
		if in.isOld(x) {
			return x
		}
		return values[x]
	})
	candidates = slices.DeleteFunc(candidates, func(c term.T) bool { return after.Apply(c) == term.False })
	// A group that is too hard is halved. Whatever is dropped, all must be asked again.
	for start, size := 0, len(candidates); start < len(candidates); {
		group, all := candidates[start:min(start+size, len(candidates))], term.True
		for _, c := range group {
			all = t.And(all, after.Apply(c))
		}
		conjuncts := slices.Clip(given)
		if assumed {
			conjuncts = append(conjuncts, candidates...)
		}
		answer, model, err := in.solver.Satisfy(append(conjuncts, t.Not(all)), nil, effort)
		switch {
		case err != nil:
			return nil, err
		case answer == solver.Unsat:
			start += len(group)
			continue
		case answer == solver.Sat:
			e := t.NewEvaluator(model)
			candidates = slices.DeleteFunc(candidates, func(c term.T) bool { return !e.Holds(after.Apply(c)) })
		case len(group) > 1:
			size = (len(group) + 3) / 4
			continue
		default:
			candidates = slices.Delete(candidates, start, start+1)
		}
		start = 0
	}
	return candidates, nil
}

// isOld reports whether a term was made before the iteration, and so is the same in every one.
func (in *inference) isOld(x term.T) bool { return x.Index() < in.FirstTerm }

// isUnsteady reports whether a term depends on something, other than the variables, that differs
// between iterations. Sifting would take that to stay as it is.
func (in *inference) isUnsteady(x term.T) bool {
	x &^= 1
	unsteady, known := in.unsteady[x]
	if !known && !in.isOld(x) {
		op := in.terms.Op(x)
		unsteady = op == term.Var || op == term.Select || slices.ContainsFunc(in.terms.Operands(nil, x), in.isUnsteady)
		in.unsteady[x] = unsteady
	}
	return unsteady
}
