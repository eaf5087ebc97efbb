package engine

import (
	"time"

	"cupel/internal/ir"
)

// Watch asks for more than a verdict. The zero value asks for nothing, and costs nothing: probes
// and steps are instructions of their own, which are compiled in only when they are wanted.
type Watch struct {
	// Own tells the user's source from a library's. If it is set, a Result has that source's
	// Coverage and Profile, and a Failure its Steps.
	Own func(ir.Location) bool
	// WholeBuffers keeps all of a long input buffer in a counterexample.
	WholeBuffers bool
	// Progress is called now and then, by each strategy on its own goroutine.
	Progress func(Progress)
	// Used is told each variable whose initial contents a search looks at.
	Used func(*ir.Symbol)
	// Inspected is told when a verdict may rest on debug information, which otherwise only adorns one.
	Inspected func()
}

// Progress is what a search is doing.
type Progress struct {
	Strategy string
	Doing    Gap
	Solving  time.Duration // so far
	InSolver bool          // the solver is about to be asked, and nothing is told until it answers
}

const progressInterval = 100 * time.Millisecond

// Instructions that only a watched function has.
const (
	opProbe ir.Op = 240 + iota // marks the start of a straight run of code, or a branch
	opStep                     // marks the start of a source line
	opNote                     // gives a variable the value or the block in a
)

// watching is a machine's share of a Watch.
type watching struct {
	probing
	nextProgress time.Time
}

func (m *machine) tellRunning() {
	if tell := m.options.Watch.Progress; tell != nil && time.Now().After(m.nextProgress) {
		m.nextProgress = time.Now().Add(progressInterval)
		tell(Progress{m.strategy.name, m.whereabouts(), m.solver.Stats().Time, false})
	}
}

func (m *machine) tellInspected() {
	if tell := m.options.Watch.Inspected; tell != nil {
		tell()
	}
}

func (m *machine) tellSolving(goals int) {
	if tell := m.options.Watch.Progress; tell != nil {
		m.nextProgress = time.Time{}
		tell(Progress{m.strategy.name, Gap{Detail: "deciding " + plural(uint64(goals), "check")}, m.solver.Stats().Time, true})
	}
}

// finishWatching adds to a result whatever was asked for. The verdict stands whether or not there is time.
func (m *machine) finishWatching(result *Result) {
	if m.options.Watch.Own != nil {
		m.replay = nil
		result.Profile = m.profile()
		m.guarded(func() { m.decideProbes(result.Verdict == Verified) })
		result.Coverage = m.points(result.Verdict == Verified)
	}
}

// isWatched reports whether a function is to have probes and steps.
func (m *machine) isWatched(f *ir.Func) bool {
	own := m.options.Watch.Own
	return own != nil && f.Symbol != nil && !f.Symbol.Module.Library && own(f.Debug.Locate(0)[0])
}

// addWatchers compiles what is to come before a block's instruction.
func (c *compiler) addWatchers(b *ir.Block, i int) {
	c.addProbes(b, i)
	c.addSteps(b, i)
}

func (m *machine) runWatcher(s *state, in *instr) {
	switch {
	case in.op == opProbe:
		if m.replay == nil {
			m.passProbe(s, in)
		}
	case m.replay == nil || m.replay.describing:
	case in.op == opStep:
		m.takeStep(s, in)
	default:
		m.noteVariable(s, in)
	}
}
