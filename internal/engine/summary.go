package engine

import (
	"hash/maphash"
	"slices"

	"cupel/internal/memory"
	"cupel/internal/path"
	"cupel/internal/solver"
	"cupel/internal/term"
	"cupel/internal/value"
)

// States that are kept apart often make the same call: each way into a parser reaches the same
// token at the same place. Explored anew each time, nested calls would multiply. So a call is
// explored from a path that its callers have shared so far, and later ones take its outcomes from
// that summary. Only a call that does nothing but compute, check and change memory has one.

// summary is every way through a call.
type summary struct {
	call     callKey
	base     *path.Path // which every caller must extend
	trace    *memory.Trace
	outcomes []outcome
	duties   []duty // those that the shared path does not settle
}

// callKey is a call, with its movable blocks numbered.
type callKey struct {
	args     []value.Value
	movable  []value.Block
	rounding value.Value
	catching bool
}

type outcome struct {
	path   *path.Path
	regs   []value.Value
	effect memory.Effect
}

// summaries are those of one function.
type summaries struct {
	calls, forks int // of its calls that were explored, and within them
	made, used   int
	refused      bool
	base         *path.Path // for the next
	byHash       map[uint64][]*summary
}

// summarising is a summary in the making.
type summarising struct {
	depth    int
	deadline int // in instructions
	duties   []duty
}

// unsummarisable is panicked with when a call does what a summary cannot repeat.
type unsummarisable struct{}

var (
	callSeed         = maphash.MakeSeed()
	alwaysSummarises = isForced("summaries")
)

// areWorthwhile reports whether the calls branch a lot, and their summaries have been getting used.
func (s *summaries) areWorthwhile() bool {
	const leastForks, forksPerCall, trials = 64, 2, 128
	return (s.forks >= max(leastForks, forksPerCall*s.calls) || alwaysSummarises) && !s.refused && s.made < trials+2*s.used
}

func (m *machine) maySummarise(s *state) bool {
	const deepest = 32
	o := &m.options
	// Each of these makes a call depend on more than its arguments and memory, or do more.
	return m.strategy.summarises && m.replay == nil && m.proof == nil && m.turn == nil && m.spawners == nil && s.overrides == nil &&
		!o.AllFailures && !o.GoesOn && o.Unwind == 0 && o.Bound == nil && o.Watch.Own == nil && m.summarising.depth < deepest
}

// callBySummary reports whether it has made a call, by leaving a state for each outcome in place of s.
func (m *machine) callBySummary(s *state, in *instr, callee *code, args []value.Value) bool {
	const mostAlike = 8
	known, here := &callee.summaries, m.facts.Path()
	key, hash := m.keyOf(s, args)
	i := slices.IndexFunc(known.byHash[hash], func(sum *summary) bool {
		return sum.call.equals(key) && m.memory.Matches(sum.trace, &s.heap, key.movable)
	})
	switch {
	case i >= 0 && here.Extends(known.byHash[hash][i].base):
		known.used++
		m.repeat(s, in, callee, known.byHash[hash][i], key.movable)
		return true
	case i >= 0:
		// The less that a base says the more callers it serves, but the fewer checks it settles.
		shared := path.CommonAncestor(known.byHash[hash][i].base, here)
		if !shared.Extends(known.base) {
			known.base = shared
		}
		known.byHash[hash] = slices.Delete(known.byHash[hash], i, i+1)
	case known.base == nil:
		known.base, known.byHash = here, map[uint64][]*summary{}
	case !here.Extends(known.base):
		known.base = here
	}
	known.made++
	sum := m.summarise(s, callee, args, key, known.base)
	// Matching tells any summary that this one is within what it depends on.
	if sum == nil || !m.memory.Matches(sum.trace, &s.heap, key.movable) {
		known.refused = true
		return false
	}
	alike := known.byHash[hash]
	known.byHash[hash] = append(alike[max(0, len(alike)-mostAlike):], sum)
	m.repeat(s, in, callee, sum, key.movable)
	return true
}

func (m *machine) keyOf(s *state, args []value.Value) (key callKey, hash uint64) {
	key = callKey{args: slices.Clone(args), rounding: s.rounding, catching: s.call.catching}
	anyMerged := slices.ContainsFunc(args, func(v value.Value) bool { return v.Base < 0 })
	for i, v := range args {
		if hash = 31*hash + m.memory.Glimpse(&s.heap, v); !anyMerged && m.memory.IsMovable(v) {
			if !slices.Contains(key.movable, value.Block(v.Base)) {
				key.movable = append(key.movable, value.Block(v.Base))
			}
			// No block has so great a number.
			key.args[i].Base = 1<<31 - 1 - value.Base(slices.Index(key.movable, value.Block(v.Base)))
		}
		hash += maphash.Comparable(callSeed, key.args[i])
	}
	return key, hash
}

func (k callKey) equals(other callKey) bool {
	return k.rounding == other.rounding && k.catching == other.catching && slices.Equal(k.args, other.args)
}

// summarise explores a call from a path that the running state's extends. It returns nil if the call
// does something that cannot be repeated, or runs much longer than it usually does.
func (m *machine) summarise(s *state, callee *code, args []value.Value, key callKey, base *path.Path) (sum *summary) {
	const leastRun, runPerFork = 1 << 16, 1 << 11
	here, outer, kept, choices := m.facts.Path(), m.summarising, m.ledger, len(m.choices)
	inner, regs := m.copyOf(s), callee.newRegisters()
	copy(regs, args)
	sum = &summary{call: key, base: base, trace: m.memory.StartTrace(&s.heap, key.movable)}
	m.summarising = summarising{depth: outer.depth + 1, deadline: m.stats.Instructions + leastRun + runPerFork*callee.summaries.forks/max(callee.summaries.calls, 1)}
	m.ledger = ledger{ends: term.False}
	defer func() {
		m.memory.EndTrace()
		m.summarising, m.ledger, m.choices, m.running, m.top = outer, kept, m.choices[:choices], s, s.call
		m.fresh.first = min(m.fresh.first, choices)
		m.facts.MoveTo(here)
		if p := recover(); p == (unsummarisable{}) {
			sum = nil
		} else if p != nil {
			panic(p)
		}
	}()
	inner.path = base
	m.resume(inner)
	m.enter(inner, callee, regs)
	for _, end := range m.runToReturn(inner) {
		m.resume(end)
		effect, ok := m.memory.EffectOf(sum.trace, &end.heap, end.results())
		if !ok {
			return nil
		}
		sum.outcomes = append(sum.outcomes, outcome{end.path, end.regs, effect})
	}
	m.facts.MoveTo(base)
	if len(m.gaps)+len(m.covers) > 0 || m.ends != term.False || len(m.choices) > choices || !m.memory.Repeatable(sum.trace) {
		return nil
	}
	sum.duties = m.unsettled(m.summarising.duties)
	return sum
}

// runToReturn returns the states in which a call that has just been entered is about to return.
func (m *machine) runToReturn(s *state) []*state {
	leave := int32(len(s.call.code.instrs) - 1)
	ends := m.runUpTo(s, leave-1)
	for _, end := range ends {
		if end.pc != leave {
			panic(unsummarisable{})
		}
		m.resume(end)
		m.endLocals(end, 0)
	}
	if len(ends) == 0 {
		return nil
	}
	return m.regroup(ends)
}

// unsettled returns the duties that the solver does not soon show to be met.
func (m *machine) unsettled(duties []duty) (open []duty) {
	var goals []term.T
	for _, d := range duties {
		if d.inherited {
			open, goals = append(open, d), append(goals, term.False)
		} else {
			goals = append(goals, d.violation(m.terms))
		}
	}
	for {
		answer, i, _, err := m.solver.FindAny(goals, nil, quickEffort)
		if err != nil {
			m.solverFailed(err, Gap{})
		} else if answer == solver.Unsat {
			return open
		}
		open, goals[i] = append(open, duties[i]), term.False
	}
}

// repeat gives the running state a summary's obligations, and parts it among the outcomes.
func (m *machine) repeat(s *state, in *instr, callee *code, sum *summary, movable []value.Block) {
	graft, witness := m.facts.Graft(sum.base), s.witness
	for _, d := range sum.duties {
		if graft.MoveTo(d.path) && m.decide(d.holds) != term.True {
			m.pose(duty{m.facts.Path(), d.holds, d.site, true})
		}
	}
	for _, o := range sum.outcomes {
		if !graft.MoveTo(o.path) {
			continue
		}
		after := m.copyOf(s)
		if after.witness = nil; witness != nil && m.evaluator(witness).Holds(after.path.Term()) {
			after.witness = witness
		}
		m.memory.Repeat(sum.trace, o.effect, &after.heap, movable)
		m.deliver(after, in, o.regs, callee.results)
		m.proceedFrom(after, in)
		s.call.park(after)
		m.stats.Forks++
		m.nextPoll -= pollInterval / 16
	}
	s.call.code.release(s.regs)
}

// onlyChecks reports whether a primitive does nothing but leave an obligation.
func onlyChecks(name string) bool {
	return name == "__cupel_fail" || slices.Contains(assertions, name)
}

// refuseSummary gives up any summary in the making.
func (m *machine) refuseSummary() {
	if m.summarising.depth > 0 {
		panic(unsummarisable{})
	}
}
