package engine

import (
	"slices"

	"cupel/internal/ir"
	"cupel/internal/proof/induction"
	"cupel/internal/term"
	"cupel/internal/value"
)

// attempt is one way to try a proof by induction.
type attempt struct {
	depth int // the k of k-induction: all but the last of so many iterations are assumed to have no fault
	// A loop is cut after this many iterations, or the second many if it may be counting to a constant.
	patience, concretePatience uint64
}

const (
	// The most work that an attempt may do before its questions.
	mostTerms        = 1 << 21
	mostInstructions = 1 << 26
	// hopeless is how often a loop that cannot be cut may go round.
	hopeless = 2048
)

// abandon ends an attempt.
func abandon(why string) { panic(halt{gap: &Gap{Cause: UnwindReached, Detail: why}}) }

// inducts is called at the end of an iteration. If it proves the rest of the loop by induction, it
// leaves the states that come of that waiting, and returns true.
func (m *machine) inducts(s *state, in *instr, count uint64, how exits) bool {
	p, here := m.proof, m.here()
	if m.terms.Len() > mostTerms || m.stats.Instructions > mostInstructions || count > hopeless {
		abandon("an attempt at induction grew too large")
	}
	cuttable, tried := p.cuttable[here]
	patience := p.attempt.patience
	if how&concreteExit != 0 && !cuttable {
		patience = p.attempt.concretePatience
	}
	// An iteration that is arbitrary would not keep to a bound, or give a clause one value.
	if count < patience || tried && !cuttable || p.stance != nil || m.isBounded(repetition{here, how == symbolicExit}) {
		return false
	}
	l := circuit{in.edges[0].to, s.pc}
	s.call.code.fence(l)
	entry := m.copyOf(s)
	m.follow(entry, &in.edges[0])
	m.resume(entry)
	left, ok := m.induct(entry, l, here)
	if p.cuttable[here] = ok; !ok {
		s.path = entry.path
		m.resume(s)
	}
	for _, out := range left {
		s.call.park(out)
	}
	m.top = s.call
	return ok
}

func (m *machine) isBounded(r repetition) bool {
	if m.options.Bound != nil {
		return m.boundOf(r).bounded
	}
	return m.options.Unwind > 0
}

// induct covers every iteration from the running state on, and returns the states that leave the loop.
func (m *machine) induct(entry *state, l circuit, at place) (left []*state, ok bool) {
	t, p := m.terms, m.proof
	iterate := func(s *state, frame *writeFrame) *state {
		p.frames = append(p.frames, frame)
		again, _ := m.goRound(s, l)
		p.frames = p.frames[:len(p.frames)-1]
		return again
	}
	fp, last := m.findFootprint(entry, writeFrame{first: m.nextBlock()}, true, iterate)
	if fp.obstacle != "" {
		return nil, false
	}
	invariants := m.inferInvariants(entry, last, l)

	// The base, which is the first iterations, and the step, which is any later one, are two paths.
	s, isStep := last.head, term.True
	if p.attempt.depth > 1 {
		m.supposing(func() { isStep = t.Var(1) })
		m.resume(entry)
		m.assume(t.Not(isStep))
		for i := 1; i < p.attempt.depth && entry != nil; i++ {
			var out []*state
			entry, out = m.goRound(entry, l)
			left = append(left, out...)
		}
	}
	m.resume(s)
	m.assume(isStep)
	p.abstracted = t.Or(p.abstracted, m.facts.Path().Term())
	assumeInvariants := func() {
		now := map[term.T]term.T{}
		for _, v := range last.scalars {
			if v.read(s).Undef != term.None {
				return // undefined bits are whatever is simplest, which need not be the same each time
			}
			now[v.variable] = m.bitsOf(v.read(s))
		}
		current := t.NewSubstitution(func(x term.T) term.T { return now[x] })
		for _, invariant := range invariants {
			m.assume(current.Apply(invariant))
		}
	}
	for _, invariant := range invariants {
		m.assume(invariant)
	}
	m.supposing(func() {
		for i := 1; i < p.attempt.depth && s != nil; i++ {
			if s, _ = m.goRound(s, l); s != nil {
				assumeInvariants()
			}
		}
	})
	if s != nil {
		again, out := m.goRound(s, l)
		m.noteEndless(again, out)
		left = append(left, out...)
	}
	if where := m.frames([]place{at})[0]; !slices.ContainsFunc(p.inductions, func(i Induction) bool { return i.At == where }) {
		p.inductions = append(p.inductions, Induction{where, p.attempt.depth, len(invariants) > 0})
	}
	return left, true
}

// bitsOf is what invariants speak of: an integer's bits, or a pointer's offset.
func (m *machine) bitsOf(v value.Value) term.T {
	if v.Size() == m.pointerBits {
		v = m.memory.Recover(v)
	}
	if v.Base == 0 {
		return m.memory.Offset(v)
	}
	return m.memory.OffsetInBlock(v)
}

func (m *machine) inferInvariants(entry *state, last trial, l circuit) []term.T {
	if last.again == nil {
		return nil
	}
	code := entry.call.code
	loop := induction.Loop{
		Reached: entry.path.Conjuncts(nil), Repeats: last.again.path.Conjuncts(entry.path), Constants: code.constantsFrom(l.head), FirstTerm: last.firstTerm,
	}
	for _, v := range last.scalars {
		m.resume(entry)
		first := m.bitsOf(v.read(entry))
		m.resume(last.again)
		loop.Variables = append(loop.Variables, induction.Variable{Head: v.variable, Entry: first, Next: m.bitsOf(v.read(last.again))})
	}
	for _, r := range code.liveAt(entry.pc) {
		if v := entry.regs[r]; v == last.head.regs[r] && v.Sym != term.None && v.Size() > 1 && v.Size() <= 64 {
			loop.Context = append(loop.Context, m.bitsOf(v))
		}
	}
	invariants, err := induction.Infer(m.terms, m.solver, loop)
	if err != nil {
		m.solverFailed(err, Gap{Detail: "inferring invariants"})
	}
	return invariants
}

// constantsFrom lists the numbers that the code from pc on compares with.
func (c *code) constantsFrom(pc int32) (constants []uint64) {
	for _, in := range c.instrs[pc:] {
		for _, from := range in.args {
			if from < 0 && (in.op == opComparison || in.op == ir.Switch) && c.consts[^from].IsPlain() {
				constants = append(constants, uint64(term.Signed(c.consts[^from].Bits, c.consts[^from].Size())))
			}
		}
	}
	return constants
}

// concludeAttempt ends an attempt at induction unless it has proved every check. What a failed
// step shows may never happen, so it is no counterexample.
func (m *machine) concludeAttempt() {
	if len(m.culprits) > 0 {
		abandon("the inductive step fails")
	}
	if len(m.violations) > 0 {
		m.solverFailed(errUndecided, Gap{})
	}
	t := m.terms
	for _, c := range m.covers {
		if m.canHold(c.satisfied, "deciding a cover") && !m.canHold(t.And(c.satisfied, t.Not(m.proof.abstracted)), "deciding a cover") {
			abandon("only unrolling can show that a cover is satisfied")
		}
	}
	if !m.options.AcceptsVacuity && !m.meetsAssumptions() {
		abandon("only unrolling can show that the assumptions are met")
	}
}

// meetsAssumptions reports whether some real execution is sure to. That one which has been through an
// arbitrary iteration does so shows nothing.
func (m *machine) meetsAssumptions() bool {
	t, p := m.terms, m.proof
	if p.blocked == term.False || p.abstracted == term.False || m.canHold(t.And(m.ends, t.Not(p.abstracted)), decidingVacuity) || m.runsForEver() {
		return true
	}
	avoided, err := induction.CanAvoid(t, m.solver, p.blocked, func(x term.T) bool {
		if t.Op(x) == term.Select {
			return x.Index() < p.arbitrary[0][0]
		}
		return !slices.ContainsFunc(p.arbitrary, func(made [2]int) bool { return made[0] <= x.Index() && x.Index() < made[1] })
	}, m.strategy.effort)
	if err != nil {
		m.solverFailed(err, Gap{Detail: decidingVacuity})
	}
	return avoided
}
