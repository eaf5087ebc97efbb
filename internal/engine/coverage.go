package engine

import (
	"context"
	"slices"
	"strings"
	"time"

	"cupel/internal/ir"
	"cupel/internal/link"
	"cupel/internal/solver"
	"cupel/internal/term"
)

// Reach is what is known of a line or of a branch's arm. Of two accounts of one point, the greater holds.
type Reach uint8

// The reaches.
const (
	Unreached Reach = iota // no execution gets there
	Excluded               // none does, but one would without the test's assumptions
	Undecided              // the search or the solver stopped too soon to say
	Reached
)

// Point is a line, or an arm of a branch.
type Point struct {
	ir.Location
	Entry  bool // the function starts on this line
	Branch int  // 0 for a line; else it numbers, from 1, the function's branches that have this position
	Arm    int
	Reach  Reach
}

// Spot is a function or one of its loops, and the time spent there and in the libraries that it calls.
type Spot struct {
	ir.Location
	Loop bool
	Time time.Duration
}

// probe stands for points that are all reached or all not.
type probe struct {
	points  []Point
	when    term.T // holds in the executions that are not yet known to be possible, and get here
	reached bool
	spot    *Spot
}

type probing struct {
	probes []*probe
	spots  []*Spot

	charged      *Spot
	chargedSince time.Time

	unassumingUntil time.Time // if set, the user's assumptions are ignored, and the search ends then
}

// startsRun reports whether an execution may get to the instruction before this one, and not to this.
func startsRun(b *ir.Block, i int) bool { return i == 0 || b.Instrs[i-1].Op == ir.Call }

// linesOfRun lists the lines of the run that starts at a block's instruction.
func linesOfRun(f *ir.Func, b *ir.Block, first int, own func(ir.Location) bool) (lines []Point) {
	for i := first; i < len(b.Instrs) && (i == first || !startsRun(b, i)); i++ {
		if !isStatement(&b.Instrs[i]) {
			continue
		}
		for _, at := range f.Debug.Locate(b.Instrs[i].Pos) {
			if at.Column = 0; own(at) && !slices.Contains(lines, Point{Location: at}) {
				lines = append(lines, Point{Location: at})
			}
		}
	}
	if b.Index == 0 && first == 0 {
		lines = append(lines, Point{Location: f.Debug.Locate(0)[0], Entry: true})
	}
	return lines
}

// isStatement leaves out the instructions whose positions are those of a scope's end.
func isStatement(in *ir.Instr) bool {
	return in.Pos != 0 && !slices.Contains([]ir.Op{ir.Phi, ir.LifetimeStart, ir.LifetimeEnd, ir.Protect, ir.Landing, ir.Unwind}, in.Op)
}

// armsOf lists, by block, a point for each successor of a block that chooses among them. A check is
// no choice, and an arm that can only fail is left as the zero Point.
func armsOf(f *ir.Func, own func(ir.Location) bool) [][]Point {
	all, branchesAt := make([][]Point, len(f.Blocks)), map[ir.Location]int{}
	for _, b := range f.Blocks {
		end := b.Terminator()
		if end.Op != ir.Branch && end.Op != ir.Switch || end.Pos == 0 {
			continue
		}
		at, arms, choices := f.Debug.Locate(end.Pos)[0], make([]Point, len(b.Succs)), 0
		for i, next := range b.Succs {
			if !endsInFailure(next, failureDepth) && !leadsToPanic(next) {
				arms[i], choices = Point{Location: at, Branch: branchesAt[at] + 1, Arm: i}, choices+1
			}
		}
		if choices > 1 && own(at) {
			all[b.Index] = arms
			branchesAt[at]++
		}
	}
	return all
}

// PointsOf lists a function's points, as a test that never calls it leaves them.
func PointsOf(f *ir.Func, own func(ir.Location) bool) (points []Point) {
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			if startsRun(b, i) {
				points = append(points, linesOfRun(f, b, i, own)...)
			}
		}
	}
	return append(points, slices.DeleteFunc(slices.Concat(armsOf(f, own)...), func(p Point) bool { return p.Branch == 0 })...)
}

func (c *compiler) addProbes(b *ir.Block, i int) {
	m, src := c.machine, &b.Instrs[i]
	add := func(points ...Point) {
		m.probes = append(m.probes, &probe{points: points, when: term.False, spot: c.spotOf(b)})
	}
	if startsRun(b, i) {
		c.instrs = append(c.instrs, instr{op: opProbe, src: src, imm: uint64(len(m.probes))})
		add(linesOfRun(c.source, b, i, m.options.Watch.Own)...)
	}
	if !src.Op.IsTerminator() {
		return
	}
	if arms := c.arms[b.Index]; arms != nil {
		c.instrs = append(c.instrs, instr{op: opProbe, src: src, imm: uint64(len(m.probes)), args: c.slotsOf(src.Args...)})
		for _, arm := range arms {
			if add(arm); arm.Branch == 0 {
				m.probes[len(m.probes)-1] = &probe{reached: true}
			}
		}
	}
}

func (c *compiler) spotOf(b *ir.Block) *Spot {
	l := c.nest.Innermost[b.Index]
	if c.spots[l] == nil {
		spot := &Spot{Location: c.source.Debug.Locate(0)[0], Loop: l != nil}
		if l != nil {
			all := c.source.Debug.Locate(l.Head.Terminator().Pos)
			spot.Location = all[len(all)-1]
		}
		c.spots[l], c.machine.spots = spot, append(c.machine.spots, spot)
	}
	return c.spots[l]
}

func (m *machine) passProbe(s *state, in *instr) {
	if in.args == nil {
		m.chargeTo(m.probes[in.imm].spot)
		m.reach(s, m.probes[in.imm], term.True)
		return
	}
	t, x := m.terms, m.memory.Term(s.get(in.args[0]))
	if in.src.Op == ir.Branch {
		m.reach(s, m.probes[in.imm], x)
		m.reach(s, m.probes[in.imm+1], t.Not(x))
		return
	}
	otherwise := term.True
	for i := 1; i < len(in.args); i++ {
		equal := t.Eq(x, m.memory.Term(s.get(in.args[i])))
		m.reach(s, m.probes[int(in.imm)+i], equal)
		otherwise = t.And(otherwise, t.Not(equal))
	}
	m.reach(s, m.probes[in.imm], otherwise)
}

func (m *machine) reach(s *state, p *probe, cond term.T) {
	if p.reached || cond == term.False {
		return
	}
	if s.witness != nil {
		if e := m.evaluator(s.witness); e.Holds(cond) && len(m.memory.Lemmas(e)) == 0 {
			p.reached = true
			return
		}
	}
	p.when = m.terms.Or(p.when, m.terms.And(m.facts.Path().Term(), cond))
}

// chargeTo charges the time since the last probe to that probe's spot.
func (m *machine) chargeTo(next *Spot) {
	now := time.Now()
	if m.charged != nil {
		m.charged.Time += now.Sub(m.chargedSince)
	}
	m.charged, m.chargedSince = next, now
	if !m.unassumingUntil.IsZero() && now.After(m.unassumingUntil) {
		panic(halt{})
	}
}

func (m *machine) profile() (spots []Spot) {
	for _, spot := range m.spots {
		spots = append(spots, *spot)
	}
	return spots
}

// decideProbes asks the solver about the probes that no witness passed. One that it has ruled out
// is left with a false condition.
func (m *machine) decideProbes(patient bool) {
	effort := 10 * quickEffort
	if patient {
		effort *= 50
	}
	for _, p := range m.probes {
		if p.reached || p.when == term.False || len(p.points) == 0 {
			continue
		}
		switch answer, model, err := m.solver.Satisfy([]term.T{p.when}, m.running.hint, effort); {
		case err != nil:
			return
		case answer == solver.Unsat:
			p.when = term.False
		case answer == solver.Sat:
			e := m.evaluator(model)
			for _, other := range m.probes {
				other.reached = other.reached || e.Holds(other.when)
			}
		}
	}
}

func (m *machine) points(searchedAll bool) (points []Point) {
	for _, p := range m.probes {
		for _, point := range p.points {
			if p.reached {
				point.Reach = Reached
			} else if p.when != term.False || !searchedAll {
				point.Reach = Undecided
			}
			points = append(points, point)
		}
	}
	return points
}

// Unassuming searches for at most about twice the given time, without the user's own assumptions, and
// returns what it reaches as Excluded. An execution ends at its first fault.
func Unassuming(ctx context.Context, program *link.Program, entry *ir.Symbol, options Options, budget time.Duration) (points []Point) {
	ctx, cancel := context.WithTimeout(ctx, 2*budget)
	defer cancel()
	options.AllFailures, options.DumpQueries = true, ""
	m, err := newMachine(ctx, program, entry, options, merging)
	if err != nil {
		return nil
	}
	defer m.solver.Close()
	m.ends, m.unassumingUntil = term.False, time.Now().Add(budget)
	m.guarded(func() { m.explore(&term.Model{}) })
	var result Result
	m.finishWatching(&result)
	for _, point := range result.Coverage {
		if point.Reach == Reached {
			point.Reach = Excluded
			points = append(points, point)
		}
	}
	return points
}

// ignoresAssumption keeps the assumptions by which libraries make a valid value of a type.
func (m *machine) ignoresAssumption() bool {
	if m.unassumingUntil.IsZero() {
		return false
	}
	a := m.running.call
	for a.code.source.Symbol != nil && !m.isWatched(a.code.source) {
		if name := a.code.source.Symbol.Name; !strings.Contains(name, "assume") && !strings.Contains(name, "_where") {
			return false
		}
		a = a.caller
	}
	return true
}
