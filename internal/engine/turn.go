package engine

import (
	"slices"

	"cupel/internal/check"
	"cupel/internal/memory"
	"cupel/internal/path"
	"cupel/internal/solver"
	"cupel/internal/term"
	"cupel/internal/threads"
	"cupel/internal/value"
)

// forEver is the option by which a thread is shown to wait for ever.
const forEver = threads.None - 1

// played is a turn that has been taken. With those before it, it is all that a replay needs.
type played struct {
	previous       *played
	thread, option int
	firstChoice    int
	branch         *memory.Branch
	rules          *rules

	point  *threads.Point
	before memory.Heap
	wrote  []threads.Span // of the blocks that it did not make
	used   bool           // it made a plain access to one of those
	made   bool           // a thread
}

// turn is one that is being taken, in the world that its step has made.
type turn struct {
	world
	thread  int
	step    *threads.Step
	outcome threads.Outcome
	first   int // numbers the instruction that takes the step
	chosen  int // how many arbitrary values the thread has had

	accesses    map[value.Block][]threads.Record
	conditional bool // only some of its executions make one of the accesses
	spurious    bool
	results     []turnResult
}

// turnResult is a state at the end of a turn. Without a next step, its thread has ended or stalled.
type turnResult struct {
	*state
	next     *threads.Step
	stalled  bool
	needless bool // it stalled on what the turn itself chose, so any other result shows all that it would
}

// stop is where a thread waits for its turn, and how it came there.
type stop struct {
	*state
	step    *threads.Step
	earlier *stop
	time    int32 // its thread's steps so far
	steps   int   // and every thread's
	chosen  int

	// Of the turn that led here.
	turn     *played
	peers    []*stop // where every thread was after it
	chose    bool
	spurious bool // a weak compare-exchange may have failed for no reason
}

// play takes a turn, and returns the worlds that come of it.
func (m *machine) play(t task) []*world {
	from := t.stops[t.thread]
	now := &turn{world: *t.world, thread: t.thread, step: t.Next(t.thread), chosen: from.chosen, first: m.stats.Instructions + 1}
	now.Execution = t.Clone()
	now.last = &played{previous: t.last, thread: t.thread, option: t.option, firstChoice: len(m.choices), rules: t.last.rules}
	now.last.point, now.last.before, now.last.made = t.point, t.heap, now.step.Kind == threads.Create
	if m.replay == nil {
		now.last.branch, m.schedule = m.memory.Grow(t.last.branch), now.last
	}
	if t.thread != t.last.thread || now.streak >= longStreak {
		now.streak = 0
	}
	if now.step.Kind != threads.Local || now.streak > 0 || from.earlier != nil {
		now.streak++
	}
	s := *from.state
	s.regs, s.heap = s.call.code.copyRegisters(s.regs), m.memory.Fork(&now.heap)
	s.path, s.witness, s.hint, s.ended = t.path, t.witness, t.hint, false
	m.turn, m.top = now, s.call
	m.switchTo(t.thread)
	m.resume(&s)
	if m.ctx.Err() != nil {
		m.giveUp(m.whereabouts())
	}
	if t.option == forEver {
		m.waitForEver(term.True)
	} else if now.outcome = now.Take(t.thread, t.option, t.point, m.latestIn(&s.heap)); !now.outcome.Impossible {
		if m.replay != nil {
			m.recordTurn()
		}
		for next := &s; next != nil; next = m.next() {
			m.resume(next)
			m.run(next)
		}
	}
	if m.replay == nil {
		m.settleTurn()
	}
	return m.worldsAfter(now, from)
}

// isTakingStep reports whether the instruction being run is the one that its thread was waiting at.
func (m *machine) isTakingStep() bool { return m.turn != nil && m.stats.Instructions == m.turn.first }

// pause ends the running state's turn before its instruction, which is to be a step.
func (m *machine) pause(s *state, next *threads.Step) {
	if !s.ended {
		m.turn.results = append(m.turn.results, turnResult{state: m.setAside(s), next: next})
	}
	s.ended = true
}

// setAside returns a copy of the running state that outlives its callers.
func (m *machine) setAside(s *state) *state {
	m.pin(s)
	held := *s
	held.regs, held.heap = slices.Clone(s.regs), m.memory.Fork(&s.heap)
	return &held
}

// stallUnless keeps the executions that an assumption is about to end. The other threads could have
// run before it was reached, and may fail, or write what would have made it true.
func (m *machine) stallUnless(cond term.T) {
	s, now, here := m.running, m.turn, m.facts.Path()
	if cond = m.decide(cond); cond == term.True || s.ended || !m.facts.Assume(cond^1) {
		return
	}
	held := m.setAside(s)
	if m.facts.MoveTo(here); held.witness != nil && m.evaluator(held.witness).Holds(cond) {
		held.witness = nil
	}
	needless := m.replay == nil && !now.conditional && now.Holder() == threads.None && m.restsOnTurn(held.path)
	now.results = append(now.results, turnResult{state: held, stalled: true, needless: needless})
}

// restsOnTurn reports whether what this turn has added to a path is only about its own choices.
func (m *machine) restsOnTurn(p *path.Path) bool {
	const most = 256
	open := p.Conjuncts(m.turn.path)
	for seen := 0; len(open) > 0 && seen < most; seen++ {
		x := open[len(open)-1] &^ 1
		open = open[:len(open)-1]
		isOwn := func(c choice) bool { return c.term == x }
		if op := m.terms.Node(x).Op; op == term.Select || op == term.Var && !slices.ContainsFunc(m.choices[m.turn.last.firstChoice:], isOwn) {
			return false
		}
		open = m.terms.Operands(open, x)
	}
	return len(open) == 0
}

func (m *machine) worldsAfter(now *turn, from *stop) (worlds []*world) {
	for _, needless := range [2]bool{false, true} {
		found := false
		for _, r := range now.results {
			if r.needless != needless || !m.isPossible(r.state) {
				continue
			}
			found = found || r.witness != nil || r.path == now.path
			if w := m.worldAfter(now, from, r); w != nil {
				worlds = append(worlds, w)
			}
		}
		if found {
			break
		}
	}
	slices.Reverse(worlds)
	return worlds
}

func (m *machine) isPossible(s *state) bool {
	m.resume(s)
	return s.witness != nil || s.path == m.turn.path || m.ask(s) != solver.Unsat
}

// worldAfter returns nil if no execution of the world is needed.
func (m *machine) worldAfter(now *turn, from *stop, r turnResult) *world {
	w, id := now.world, now.thread
	if len(now.results) > 1 {
		w.Execution = w.Clone()
	}
	w.heap, w.path, w.witness, w.hint = r.heap, r.path, r.witness, r.hint
	for block, records := range now.accesses {
		if !m.memory.IsDead(&w.heap, block) {
			w.Remember(block, records, now.path.Term())
		}
	}
	w.stops = slices.Clone(w.stops)
	at := &stop{
		state: r.state, step: r.next, earlier: from, time: w.Time(id), steps: w.Steps(), chosen: now.chosen,
		turn: now.last, peers: w.stops, chose: len(m.choices) > now.last.firstChoice, spurious: now.spurious,
	}
	w.stops[id] = at
	switch {
	case r.stalled:
		if !w.Stall(id) {
			return nil
		}
	case r.next == nil:
		w.stops[id] = nil
		w.Finish(id)
	default:
		if w.Arrive(id, r.next); m.replay == nil && !m.holdIfSpinning(&w, id) {
			return nil
		}
	}
	return &w
}

// latestIn reads a heap for package threads.
func (m *machine) latestIn(h *memory.Heap) threads.Memory {
	return func(at threads.Span) value.Value { return m.memory.Glance(h, at.Block, at.First, at.End-at.First) }
}

// variableName is the same for the same choice of a thread under every schedule, so that the terms
// are too, and nothing is proved twice.
type variableName struct {
	thread, number int
	width          uint32
}

func (m *machine) newVariable(width uint32) term.T {
	if m.turn == nil {
		return m.terms.Var(width)
	}
	m.turn.chosen++
	name := variableName{m.turn.thread, m.turn.chosen, width}
	if _, ok := m.variables[name]; !ok {
		m.variables[name] = m.terms.Var(width)
	}
	return m.variables[name]
}

// settleTurn decides the obligations at once, as what is known of addresses differs between schedules.
func (m *machine) settleTurn() { m.lookForCulprits(0) }

// waitForEver is a deadlock of the executions in which cond holds.
func (m *machine) waitForEver(cond term.T) {
	if m.options.Disabled.Has(check.Deadlock) {
		m.stopWhere(cond)
	} else if m.violated(m.terms.Not(cond), check.Deadlock) {
		m.explainDeadlock()
	}
}
