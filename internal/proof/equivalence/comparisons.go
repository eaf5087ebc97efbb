package equivalence

import (
	"slices"

	"cupel/internal/solver"
	"cupel/internal/term"
)

// comparison is a guess about the words of a pair, given what they were on entry.
type comparison func(words, start []term.T) term.T

func (p *prover) allHold(comparisons []comparison, words, start []term.T) term.T {
	all := term.True
	for _, holds := range comparisons {
		all = p.t.And(all, holds(words, start))
	}
	return all
}

// guessComparisons returns guesses about each word that a sample is the first to move. They are what
// a compiler knew when it rotated a loop, unrolled it or changed its test.
func (p *prover) guessComparisons(v *invariant, sample []uint32) (guesses []comparison) {
	t := p.t
	for i, c := range v.columns {
		if !p.compares || c.isMachine && c.area != nil || sample[i] == 0 || v.moves[i] {
			continue
		}
		v.moves[i] = true
		relations, bounds := []func(a, b term.T) term.T{t.ULess}, []uint32{0}
		if !c.isMachine {
			relations, bounds = append(relations, t.ULessEq, t.SLess, t.SLessEq), append(slices.Clone(p.bounds), 0, 1<<8, 1<<16)
			for bits := range uint32(3) {
				guesses = append(guesses, func(w, start []term.T) term.T {
					return t.Eq(t.Extract(w[i], 0, bits+1), t.Extract(start[i], 0, bits+1))
				})
			}
		}
		against := func(other func(words []term.T) term.T) {
			guesses = append(guesses, func(w, _ []term.T) term.T { return p.differ(w[i], other(w)) })
			for _, holds := range relations {
				guesses = append(guesses,
					func(w, _ []term.T) term.T { return holds(w[i], other(w)) },
					func(w, _ []term.T) term.T { return holds(other(w), w[i]) })
			}
		}
		for k, other := range v.columns {
			if other.isMachine == c.isMachine && !v.moves[k] && (!c.isMachine || other.area == nil && p.isData(&v.entry, other)) {
				against(func(words []term.T) term.T { return words[k] })
			}
		}
		for _, bound := range slices.Compact(slices.Sorted(slices.Values(bounds))) {
			against(func([]term.T) term.T { return p.word(bound) })
		}
		against(func([]term.T) term.T { return p.memorySize(p.epoch(v.entry.source.world)) })
	}
	return guesses
}

// isData reports whether a register holds something other than an address or what a caller left there.
func (p *prover) isData(s *pair, c column) bool {
	x := p.wordOf(s, c)
	return p.home(x) == nil && !slices.ContainsFunc(append(p.abi.saved(), linkRegister), func(l location) bool { return p.onEntry(l) == x })
}

func (p *prover) heldOnEntry(v *invariant, guesses []comparison) []comparison {
	start := p.words(v, &v.entry)
	return p.thoseThatHold(v.entry.machine.path, guesses, start, start)
}

// thoseThatHold returns the guesses that the solver shows to hold on a path. It skims them first, as
// each model that it finds goes into the pool and refutes many others at no cost. One that is left
// undecided is likely to be true, and may be the one that the proof needs, so it is worth more effort.
func (p *prover) thoseThatHold(path term.T, guesses []comparison, words, start []term.T) []comparison {
	for _, effort := range []int{skimEffort, lemmaEffort} {
		guesses = slices.DeleteFunc(guesses, func(holds comparison) bool {
			answer, _ := p.find(effort, path, p.t.Not(holds(words, start)))
			return answer == solver.Sat || answer == solver.Unknown && effort == lemmaEffort
		})
	}
	return guesses
}
