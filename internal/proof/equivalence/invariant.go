package equivalence

import (
	"slices"

	"cupel/internal/front/lift"
	"cupel/internal/solver"
	"cupel/internal/term"
)

// pair is a state of each side.
type pair struct{ source, machine state }

// column is a word of a pair: part of a variable, or else a spot of a world.
type column struct {
	isMachine      bool
	variable, word int
	spot
}

func (s *pair) of(c column) *state {
	if c.isMachine {
		return &s.machine
	}
	return &s.source
}

func (p *prover) wordOf(s *pair, c column) term.T {
	if c.area != nil {
		return p.readSpot(s.of(c).world, c.spot)
	}
	x := s.of(c).values[c.variable]
	return p.t.Extract(p.t.Resize(x, max(32, p.t.Width(x))), uint32(32*c.word), 32)
}

func (p *prover) setWord(s *pair, c column, x term.T) {
	side := s.of(c)
	if c.area != nil {
		side.world = p.write(side.world, c.area, p.word(c.offset), x)
		return
	}
	switch old := side.values[c.variable]; {
	case p.t.Width(old) <= 32:
		x = p.t.Resize(x, p.t.Width(old))
	case c.word == 0:
		x = p.t.Concat(p.t.Extract(old, 32, 32), x)
	default:
		x = p.t.Concat(x, p.t.Extract(old, 0, 32))
	}
	side.values[c.variable] = x
}

// invariant is a guess at the pairs that occur at two loop heads. It starts as the pair on entry,
// and is weakened to take in each pair that a back edge is seen to bring.
//
// It says that the linear memories are equal, and that the words have moved since entry along some
// directions only. That covers equal variables, counters that run backwards and pointers that an
// index has become. It may also hold comparisons.
type invariant struct {
	parent   *invariant
	children map[[2]int]*invariant // by their heads
	current  pair                  // the instance that is being explored
	entry    pair
	depth    uint32 // of sp

	columns       []column
	samples       [][]uint32 // how far each word had moved
	directions    []direction
	comparisons   []comparison
	moves         map[int]bool // by column
	writes, calls bool
}

func (p *prover) variablesOf(s *pair) (columns []column) {
	for _, isMachine := range []bool{false, true} {
		for i, x := range s.of(column{isMachine: isMachine}).values {
			for word := range (p.t.Width(x) + 31) / 32 {
				columns = append(columns, column{isMachine: isMachine, variable: i, word: int(word)})
			}
		}
	}
	return columns
}

// enter returns the invariant for an entry to two heads, or nil if sp has no constant place in the
// frame. If an outer loop has been here before, what was learnt then is kept.
func (p *prover) enter(parent *invariant, entry pair, sp term.T) *invariant {
	path, heads := entry.machine.path, [2]int{entry.source.head, entry.machine.head}
	depth, ok := p.t.Uint(p.asConstant(path, p.t.Sub(p.onEntry(stackPointer), sp)))
	if !ok {
		return nil
	}
	v := parent.children[heads]
	if v == nil || v.depth != uint32(depth) {
		v = &invariant{parent: parent, children: map[[2]int]*invariant{}, depth: uint32(depth), columns: p.variablesOf(&entry), moves: map[int]bool{}}
		for _, s := range p.mutable {
			v.columns = append(v.columns, column{spot: s}, column{isMachine: true, spot: s})
		}
		parent.children[heads] = v
	}
	v.entry, v.entry.source.values = entry, slices.Clone(entry.source.values)
	p.addWritten(v)
	p.forgetOffers()
	for _, p.adopting = range []bool{false, true} {
		for _, c := range v.columns {
			if x := p.wordOf(&v.entry, c); c.isMachine != p.adopting {
				if same := p.share(path, x, lift.Operand); same != x {
					p.setWord(&v.entry, c, same)
				}
			}
		}
	}
	v.comparisons = p.heldOnEntry(v, v.comparisons)
	return v
}

// addWritten adds columns for the words that the machine code has since been seen to write.
func (p *prover) addWritten(v *invariant) {
	for _, s := range p.written {
		c := column{isMachine: true, spot: s}
		if (s.area != p.frame || int32(s.offset+v.depth) >= 0) && !slices.Contains(v.columns, c) {
			v.columns = append(v.columns, c)
		}
	}
}

func (p *prover) words(v *invariant, s *pair) []term.T {
	words := make([]term.T, len(v.columns))
	for i, c := range v.columns {
		words[i] = p.wordOf(s, c)
	}
	return words
}

// implied returns what the invariant makes of every word, given the pivots among some.
func (p *prover) implied(v *invariant, given []term.T) []term.T {
	t, start := p.t, p.words(v, &v.entry)
	words := slices.Clone(start)
	for _, d := range v.directions {
		for i, k := range d.vector {
			// Adding what is constant through the loop last lets it cancel first.
			if times := p.word(min(k, -k)); k != 0 && k < -k {
				words[i] = t.Add(t.Mul(given[d.pivot], times), t.Sub(words[i], t.Mul(start[d.pivot], times)))
			} else if k != 0 {
				words[i] = t.Sub(t.Add(words[i], t.Mul(start[d.pivot], times)), t.Mul(given[d.pivot], times))
			}
		}
	}
	return words
}

// instance returns an arbitrary pair that meets the invariant.
func (p *prover) instance(v *invariant) pair {
	t, s := p.t, v.entry
	start := p.words(v, &s)
	given := slices.Clone(start)
	for _, d := range v.directions {
		if x := t.Var(32); p.home(given[d.pivot]) == nil {
			given[d.pivot] = x
		} else {
			given[d.pivot] = t.Add(given[d.pivot], x)
		}
	}
	words := p.implied(v, given)
	path := t.And(s.machine.path, p.allHold(v.comparisons, words, start))
	// No run makes enough calls to reach the next such epoch.
	p.epochs++
	epoch := p.word(p.epochs << 16)
	for _, side := range []*state{&s.source, &s.machine} {
		if side.path, side.values = path, slices.Clone(side.values); v.calls {
			side.world = p.after(change{kind: begins, before: side.world, value: epoch})
		} else if v.writes {
			side.world = p.after(change{kind: forgets, before: side.world, area: p.linear, value: epoch})
		}
	}
	s.machine.world = p.forgetBelow(s.machine.world, p.word(-v.depth), epoch)
	for i, c := range v.columns {
		if words[i] != p.wordOf(&s, c) {
			p.setWord(&s, c, words[i])
		}
	}
	return s
}

// admit weakens the invariant if it does not hold of what a back edge brings. It returns Unsat if
// it held, Sat if it was weakened and Unknown if the solver could not say.
func (p *prover) admit(v *invariant, next *pair) solver.Answer {
	t, path, current := p.t, next.machine.path, &v.current
	_, _, before, after := p.memoriesDiffer(current.machine.world, next.machine.world)
	calls, writes := p.epoch(current.machine.world) != p.epoch(next.machine.world), before != after
	changed := calls && !v.calls || writes && !v.writes
	v.calls, v.writes = v.calls || calls, v.writes || writes

	p.addWritten(v)
	words, start := p.words(v, next), p.words(v, &v.entry)
	for {
		broken := term.False
		for i, x := range p.implied(v, words) {
			broken = t.Or(broken, p.differ(x, words[i]))
		}
		answer, model := p.find(lemmaEffort, path, broken)
		if answer == solver.Unsat {
			before := len(v.comparisons)
			v.comparisons = p.thoseThatHold(path, v.comparisons, words, start)
			changed = changed || len(v.comparisons) < before
		}
		if answer != solver.Sat {
			if changed {
				return solver.Sat
			}
			return answer
		}
		sample := make([]uint32, len(words))
		for i := range words {
			sample[i] = uint32(model.Uint(words[i]) - model.Uint(start[i]))
		}
		for i := range v.samples {
			v.samples[i] = append(v.samples[i], make([]uint32, len(sample)-len(v.samples[i]))...)
		}
		if v.samples, changed = append(v.samples, sample), true; len(v.samples) > mostSamples {
			return solver.Unknown
		}
		v.directions = directions(v.samples)
		v.comparisons = append(v.comparisons, p.heldOnEntry(v, p.guessComparisons(v, sample))...)
	}
}

const mostSamples = 400
