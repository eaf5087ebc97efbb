package engine

import (
	"context"
	"slices"
	"time"

	"cupel/internal/ir"
	"cupel/internal/link"
	"cupel/internal/memory"
	"cupel/internal/path"
	"cupel/internal/solver"
	"cupel/internal/term"
	"cupel/internal/value"
)

// pollInterval is how many instructions run between looks at the clock and the obligations.
const pollInterval = 4096

// machine explores one test by one strategy. It runs on one goroutine.
type machine struct {
	ctx      context.Context
	program  *link.Program
	entry    *ir.Symbol
	options  Options
	strategy strategy

	terms      *term.Table
	memory     *memory.Memory
	solver     *solver.Solver
	root       *path.Path
	facts      *path.Facts // of the running state
	otherFacts *path.Facts // of the state that it is being merged with
	evaluators []*term.Evaluator
	floatTests map[term.T]floatTest

	pointerBits     uint32
	keepsVariables  bool
	start, shutdown *code
	hooks           map[*ir.Symbol]primitive // of a Session
	symbols

	top           *activation // the call being explored
	running       *state
	putOff        []*state
	doubts        []doubt
	patience      uint64 // the iterations after which a state is put off
	nextPoll      int
	moved         []value.Value
	primitiveCall primitiveCall
	spare         []*activation

	bounds       map[repetition]bound
	applications []application

	proof     *proof // nil unless contracts or induction are in use
	started   time.Time
	weeding   time.Duration // spent asking about states that are kept apart
	snapshots []snapshot

	summarising summarising
	ledger
	concurrency
	watching
	functions map[string]term.Array // the uninterpreted ones
	marks     marks
	numbered  [][3]term.T // the arguments of __cupel_number
	choices   []choice
	fresh     freshInputs
	replay    *replay // nil while searching
	stats     Stats
}

// halt is panicked with to end a search from however deep. Any other panic is a fault in Cupel.
type halt struct {
	gap   *Gap  // why the search is incomplete, if it is
	input error // or what is wrong with the program
}

func newMachine(ctx context.Context, program *link.Program, entry *ir.Symbol, options Options, how strategy) (*machine, error) {
	m := &machine{
		ctx: ctx, program: program, entry: entry, options: options, strategy: how,
		terms: term.NewTable(), root: path.Root(), pointerBits: program.Target.PointerBits,
		// Only an exit from inside main finds variables still in scope.
		keepsVariables: slices.ContainsFunc([]string{"exit", "err", "errx"}, program.Mentions) || options.LeaksAtAbort,
		symbols:        newSymbols(), patience: how.patience,
	}
	m.terms.Plain = isForced("no-rewriting")
	m.facts, m.otherFacts = path.NewFacts(m.terms, m.root), path.NewFacts(m.terms, m.root)
	m.memory = memory.New(m.terms, m.facts, program.Target)
	m.memory.Require, m.memory.Unknown = m.requireOfMemory, m.useForeign
	if used := options.Watch.Used; used != nil {
		m.memory.Initialising = func(block value.Block) { used(m.symbolAt[block]) }
	}
	var err error
	solving := solver.Options{Name: options.Solver, Dump: options.DumpQueries, Cores: options.Cores, NoAlgebra: isForced("no-algebra")}
	solving.Own, solving.Spare = how.seat, how.spareSeat
	if m.solver, err = solver.New(ctx, m.terms, solving); err != nil {
		return nil, err
	}
	m.solver.Lemmas, m.started = m.memory.Lemmas, time.Now()
	m.startProof()
	return m, nil
}

// explore runs the test from its start until no state is left.
func (m *machine) explore(witness *term.Model) {
	if m.proof != nil {
		m.proof.restart()
	}
	m.leaveThreads()
	m.exhaust(m.initialState(witness))
	if m.spawners != nil {
		m.exploreThreads()
	}
}

// exhaust runs a state, and all that come of it, however long they are put off.
func (m *machine) exhaust(start *state) {
	m.putOff, m.doubts = []*state{start}, nil
	for len(m.putOff) > 0 {
		round := m.putOff
		m.putOff = nil
		for _, s := range round {
			for m.top = s.call; s != nil; s = m.next() {
				m.resume(s)
				m.run(s)
			}
		}
		m.patience *= patienceGrowth
		if len(m.putOff) == 0 {
			m.putOff = m.resolveDoubts()
		}
	}
}

func (m *machine) resume(s *state) {
	m.running = s
	m.facts.MoveTo(s.path)
}

// next returns the state to run, from the innermost call that has any.
func (m *machine) next() (s *state) {
	for s == nil && m.top != nil {
		s = m.nextOfTop()
	}
	return s
}

// nextOfTop returns a state of the innermost call, or else takes one step towards having one.
func (m *machine) nextOfTop() (s *state) {
	switch a := m.top; {
	case len(a.ready) > 0:
		s, a.ready = a.ready[len(a.ready)-1], a.ready[:len(a.ready)-1]
	case len(a.waiting) > 0:
		a.ready = m.regroup(a.takeEarliest())
		slices.Reverse(a.ready)
	default:
		m.top = a.caller
	}
	return s
}

// park makes the running state wait its turn.
func (m *machine) park(s *state) {
	s.path = m.facts.Path()
	s.call.park(s)
}

// postpone leaves a state that is deep in a loop until the shallower ones have finished.
func (m *machine) postpone(s *state) {
	m.pin(s)
	m.putOff = append(m.putOff, s)
}

// pin keeps what the running state needs in order to go on after its callers have returned.
func (m *machine) pin(s *state) {
	m.refuseSummary()
	if m.proof != nil {
		panic("engine: a proof must see every state to its end at once")
	}
	s.path = m.facts.Path()
	for a := s.call; a != nil && !a.pinned; a = a.caller {
		a.pinned = true
	}
}

// poll runs now and then, however long the program does.
func (m *machine) poll() {
	m.nextPoll = m.stats.Instructions + pollInterval
	if m.strategy.seat.Offer(m.ctx); m.ctx.Err() != nil {
		m.giveUp(m.whereabouts())
	}
	if m.summarising.depth > 0 {
		if m.stats.Instructions > m.summarising.deadline {
			m.refuseSummary()
		}
	} else if m.replay == nil {
		m.tellRunning()
		m.settleIfDue()
	}
}
