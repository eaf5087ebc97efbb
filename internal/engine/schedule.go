package engine

import (
	"fmt"
	"maps"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/path"
	"cupel/internal/term"
	"cupel/internal/threads"
	"cupel/internal/value"
)

// A program runs as any other until it makes a thread. From there the search goes by turns: one
// thread takes a step, and runs on as usual, forking and merging, until each of its states has
// arrived at its next step. Each of those is a world of its own, in which another turn is taken.

// concurrency is what a machine needs once a program has made a thread.
type concurrency struct {
	turn     *turn    // nil unless a thread is taking one
	spawners []*state // the states that are about to make the first thread
	agenda   agenda
	atFirst  []cell // the words that are uncontended before there is a thread

	rules     *rules
	contended map[*ir.Instr]bool // the accesses that the next round must interleave too
	weakRace  bool               // a weak atomic access has met another

	variables    map[variableName]term.T
	synchronised map[value.Block]bool // a library's own, whose accesses are neither races nor steps
	schedule     *played              // the turns that lead to the counterexample in hand
	threadLocals
}

// rules are those of one round of the search. A round is started again when they prove too coarse.
type rules struct {
	threads.Search
	interleaved map[*ir.Instr]bool // plain accesses that are steps
}

// world is the executions that one schedule has brought to one place in each thread. It never changes.
type world struct {
	threads.Execution
	stops         []*stop // by thread
	heap          memory.Heap
	path          *path.Path
	witness, hint *term.Model

	uncontended []cell // atomic words whose order a library says cannot matter
	last        *played
	streak      int // how many steps the last thread has taken in a row
	preemptions int
}

// task is a world in which a turn is yet to be taken. Unless it has a point, by whom is still open.
type task struct {
	*world
	thread, option int
	point          *threads.Point
}

const (
	// longStreak is how many steps a thread takes before the others get a turn, in case it never stops.
	longStreak = 64
	// longRun is how many steps put a schedule behind as one preemption does.
	longRun = 256
	// roomyAgenda is how many tasks may wait before the search goes deep first, to save memory.
	roomyAgenda = 1 << 15
)

// agenda is the tasks that wait, those with the fewest preemptions first.
type agenda struct {
	urgent []task // in a section, all of whose accesses must be known before it is postponed
	ranks  [][]task
	count  int
}

func (a *agenda) add(t task) {
	if t.Holder() != threads.None {
		a.urgent = append(a.urgent, t)
		return
	}
	rank := t.preemptions + t.Steps()/longRun
	for len(a.ranks) <= rank {
		a.ranks = append(a.ranks, nil)
	}
	a.ranks[rank], a.count = append(a.ranks[rank], t), a.count+1
}

func (a *agenda) take() (t task, ok bool) {
	from := &a.urgent
	for i := 0; len(*from) == 0 && i < len(a.ranks); i++ {
		if from = &a.ranks[i]; a.count > roomyAgenda {
			from = &a.ranks[len(a.ranks)-1-i]
		}
	}
	last := len(*from) - 1
	if last < 0 {
		return t, false
	}
	if from != &a.urgent {
		a.count--
	}
	t, (*from)[last], *from = (*from)[last], task{}, (*from)[:last]
	return t, true
}

// exploreThreads goes on with the states that were about to make a thread, under every schedule.
func (m *machine) exploreThreads() {
	spawners := m.spawners
	m.strategy.keepsApart, m.patience = 1, 0
	if m.spawners = nil; m.replay != nil {
		m.replayThreads(spawners[0])
		return
	}
	if m.strategy.firstThread != nil {
		m.strategy.firstThread()
	}
	m.strategy.firstFork, m.options.onStubborn = nil, nil
	m.variables = map[variableName]term.T{}
	m.rules, m.contended = &rules{}, map[*ir.Instr]bool{}
	m.settleTurn()
	for !m.exploreRound(spawners) {
	}
	m.leaveThreads()
}

func (m *machine) leaveThreads() {
	m.turn, m.spawners = nil, nil
	m.switchTo(0)
	m.memory.Visit(nil)
}

// exploreRound reports whether it has covered every execution, and if not changes the rules.
func (m *machine) exploreRound(spawners []*state) (complete bool) {
	m.agenda, m.rules.Postpone = agenda{}, m.postponeStep
	for _, s := range spawners {
		m.agenda.add(task{world: m.firstWorld(s, m.rules)})
	}
	// The faults of the first few interleavings are the easiest to follow, so they are looked for first.
	const interleavedFirst = 1
	for {
		next, ok := m.agenda.take()
		weakens := m.weakRace && !m.rules.Weak && (!ok || next.preemptions > interleavedFirst)
		// Until a section's accesses are steps they order nothing, so a race after them may be false.
		// Otherwise a schedule is finished first, to find all that it contends for.
		mayRestart := !ok || weakens || m.advance(next) || !m.options.Disabled.Has(check.DataRace) || next.Steps()%longRun == longRun-1
		if weakens || mayRestart && len(m.contended) > len(m.rules.interleaved) {
			m.rules = &rules{threads.Search{Weak: m.rules.Weak || weakens}, maps.Clone(m.contended)}
			return false
		}
		if !ok {
			return true
		}
	}
}

func (m *machine) firstWorld(s *state, r *rules) *world {
	w := &world{
		Execution: threads.New(&r.Search), stops: []*stop{{state: s}}, heap: s.heap, path: s.path, witness: s.witness, hint: s.hint,
		uncontended: m.atFirst, last: &played{rules: r},
	}
	w.Arrive(0, &threads.Step{Kind: threads.Create})
	return w
}

func (m *machine) postponeStep(p *threads.Point) {
	was := p.Resume.(task)
	w := *was.world
	w.Execution, p.Resume = w.Clone(), nil
	if w.Sleep(was.thread, p); was.thread == w.last.thread && w.streak > 0 {
		w.preemptions++
	}
	m.agenda.add(task{world: &w})
}

// advance takes a turn in a world, and reports whether that was its last.
func (m *machine) advance(t task) (ended bool) {
	m.facts.MoveTo(t.path)
	if t.point == nil {
		var options []int
		if t.thread, options = m.pick(t.world); options == nil {
			m.concludeWorld(t.world)
			return true
		}
		t.point = &threads.Point{Resume: t}
		for _, other := range options[1:] {
			w := *t.world
			if t.Next(t.thread).Kind != threads.Wake {
				w.preemptions++
			}
			m.agenda.add(task{&w, t.thread, other, t.point})
		}
		t.option = options[0]
	}
	for _, w := range m.play(t) {
		m.agenda.add(task{world: w})
	}
	return false
}

// pick returns a thread that can go on, and its options. It prefers the one that was running.
func (m *machine) pick(w *world) (thread int, options []int) {
	latest := m.latestIn(&w.heap)
	if holder := w.Holder(); holder != threads.None {
		return holder, w.Options(holder, latest)
	}
	first := w.last.thread
	if w.streak >= longStreak {
		first++
	}
	for i := 0; i < w.Threads() && options == nil; i++ {
		thread = (first + i) % w.Threads()
		options = w.Options(thread, latest)
	}
	return thread, options
}

func (m *machine) concludeWorld(w *world) {
	if !w.HasExited() {
		m.stats.Schedules++
	}
	switch ending, thread := w.Conclude(m.latestIn(&w.heap)); ending {
	case threads.Exits:
		for _, after := range m.play(task{w, thread, threads.None, &threads.Point{}}) {
			m.agenda.add(task{world: after})
		}
	case threads.Deadlocked:
		m.play(task{w, thread, forEver, nil})
	case threads.Completes:
		m.ends = m.terms.Or(m.ends, w.path.Term())
	case threads.Covered:
	}
}

// scheduleProgress says how far a search of schedules got.
func (m *machine) scheduleProgress() string {
	if m.turn == nil || m.replay != nil {
		return ""
	}
	least := m.turn.preemptions
	for _, tasks := range m.agenda.ranks {
		for _, t := range tasks {
			least = min(least, t.preemptions)
		}
	}
	progress := "; " + plural(uint64(m.stats.Schedules), "schedule") + " had been explored"
	if least == 0 {
		return progress + ", but not all those without a preemption"
	}
	return progress + fmt.Sprintf(", covering up to %s", plural(uint64(least-1), "preemption"))
}
