package equivalence

import (
	"slices"

	"cupel/internal/solver"
	"cupel/internal/term"
)

// Limits on how many of its pieces the WebAssembly side may run to one of the machine code's: to
// reach a loop's head, and to end. A compiler may unroll and peel loops.
const (
	mostStrides   = 9
	mostLastSteps = 40
	mostEpochs    = 1<<16 - 1
)

// induction proves the claim for functions whose loops have been cut.
//
// The machine code runs from one head to the next, and the WebAssembly side is stepped until it is
// at a head with the same memory, or has ended as the machine code has. As each side takes at least
// one step, either runs forever only if the other does. A head that is met for the first time on the
// way from the entry gets an invariant of its own, so invariants form a tree, and each may speak of
// the values that its ancestors had. A head that is met again must meet its invariant.
type induction struct {
	*prover
	source, machine *side
	goals           []goal
}

// stuck stands for an invariant when there is no proof to be had.
var stuck = new(invariant)

// induce reports whether it has proved the claim of a function whose source has some loops.
func (p *prover) induce(loops int) bool {
	machine := p.lowerMachine(true)
	var sources []*side
	if loops > 0 {
		sources = append(sources, p.lowerSource(true))
	}
	p.spellsOut = true
	if spelt := p.lowerSource(true); len(spelt.heads) > loops {
		sources = append(sources, spelt)
	}
	p.spellsOut = false
	for _, p.compares = range []bool{false, true} {
		for _, source := range sources {
			in, start := &induction{p, source, machine, nil}, state{head: theStart, path: term.True}
			if in.explore(&invariant{entry: pair{start, start}, children: map[[2]int]*invariant{}}, pair{start, start}) != nil {
				continue
			}
			if answer, _, _ := p.decide(in.goals, 10*lemmaEffort); answer != solver.Sat {
				return answer == solver.Unsat && !p.isWild
			}
		}
	}
	return false
}

// establish explores from an invariant until that holds. It returns an ancestor that it weakened.
func (in *induction) establish(v *invariant) *invariant {
	for mark := len(in.goals); v != nil && in.ctx.Err() == nil && in.epochs < mostEpochs; in.goals = in.goals[:mark] {
		v.current = in.instance(v)
		if weakened := in.explore(v, v.current); weakened != v {
			return weakened
		}
	}
	return stuck
}

// walk is the WebAssembly side's run from one state, a step at a time.
type walk struct {
	*run
	steps [][]state // where it may be after each
}

func (in *induction) step(w *walk, n int) []state {
	for len(w.steps) <= n {
		var next []state
		for _, from := range w.steps[len(w.steps)-1] {
			piece := in.source.execute(from, 0)
			w.extend(in.t, piece)
			for _, s := range piece.arrivals {
				next = in.join(next, s)
			}
		}
		w.steps = append(w.steps, next)
	}
	return w.steps[n]
}

// explore covers all that follows a pair. It stops at an invariant that it has to weaken, and returns that.
func (in *induction) explore(v *invariant, from pair) *invariant {
	in.forgetOffers()
	machine, source := in.machine.execute(from.machine, 0), &walk{newRun(), [][]state{{from.source}}}
	var entries []pair
	for _, arrival := range machine.arrivals {
		if in.isImpossible(lemmaEffort, arrival.path) {
			continue
		}
		target := v
		for target != nil && target.entry.machine.head != arrival.head {
			target = target.parent
		}
		next, ok := in.align(source, arrival, target)
		switch {
		case !ok:
			return stuck
		case target == nil:
			entries = append(entries, next)
			continue
		}
		if answer := in.admit(target, &next); answer == solver.Sat {
			return target
		} else if answer == solver.Unknown {
			return stuck
		}
	}
	if !in.finish(source, machine) {
		return stuck
	}
	for _, entry := range entries {
		if weakened := in.establish(in.enter(v, entry, in.machine.stackPointer(entry.machine))); weakened != nil {
			return weakened
		}
	}
	return nil
}

// finish steps the WebAssembly side until it has ended wherever the machine code has, and compares.
func (in *induction) finish(source *walk, machine *run) bool {
	ends := in.t.Or(in.anyOf(machine.returns), in.anyOf(machine.traps))
	for n := 1; ; n++ {
		goesOn := term.False
		for _, s := range in.step(source, n) {
			goesOn = in.t.Or(goesOn, s.path)
		}
		if in.isImpossible(lemmaEffort, ends, goesOn) {
			break
		} else if n == mostLastSteps || n == mostStrides && in.mayOutlast(source, ends) {
			return false
		}
	}
	in.goals = append(in.goals, in.compare(source.run, machine)...)
	return len(in.reachable(source.run, machine, lemmaEffort)) == 0
}

// mayOutlast guesses whether more steps are in vain: a loop that was wholly unrolled has no early end.
func (in *induction) mayOutlast(source *walk, ends term.T) bool {
	return !in.isImpossible(guessEffort, ends, in.anyOf(source.returns))
}

// align finds the state that the WebAssembly side is certain to reach, with the same memory,
// whenever the machine code arrives at a head. Of several, it takes the most alike.
func (in *induction) align(source *walk, arrival state, target *invariant) (best pair, ok bool) {
	t, bestScore := in.t, -1
	for n, certain := 1, true; certain && n <= mostStrides; n++ {
		certain = false
		for _, s := range in.step(source, n) {
			next := pair{s, arrival}
			next.machine.path = t.And(arrival.path, t.Not(source.excused))
			if !in.isImpossible(lemmaEffort, next.machine.path, t.Not(s.path)) {
				continue
			}
			certain = true
			if target != nil && target.entry.source.head != s.head {
				continue
			}
			differ, _, _, _ := in.memoriesDiffer(s.world, arrival.world)
			differ = t.Or(differ, in.differ(in.epoch(s.world), in.epoch(arrival.world)))
			if score := in.likeness(&next, target); score > bestScore && in.isImpossible(lemmaEffort, next.machine.path, differ) {
				best, bestScore = next, score
			}
		}
	}
	return best, bestScore >= 0
}

// likeness is the share of the WebAssembly side's words that some word of the machine code's
// equals or, at a back edge, has moved as far as.
func (in *induction) likeness(s *pair, target *invariant) int {
	columns, models := in.variablesOf(s), in.witnesses(s.machine.path)
	for _, at := range in.written {
		columns = append(columns, column{isMachine: true, spot: at})
	}
	var sides [2][][]uint32
	for _, c := range columns {
		var values []uint32
		for _, model := range models {
			x := uint32(model.Uint(in.wordOf(s, c)))
			if target != nil {
				x -= uint32(model.Uint(in.wordOf(&target.entry, c)))
				x = min(x, -x)
			}
			values = append(values, x)
		}
		side := &sides[term.Bool(c.isMachine)&1]
		*side = append(*side, values)
	}
	matched := 1
	for _, values := range sides[0] {
		if slices.ContainsFunc(sides[1], func(other []uint32) bool { return slices.Equal(values, other) }) {
			matched++
		}
	}
	return 100 * matched / (len(sides[0]) + 1)
}
