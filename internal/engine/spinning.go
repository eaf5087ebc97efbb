package engine

import (
	"slices"

	"cupel/internal/threads"
)

const (
	// longestSpin is the most stops in an iteration that is found to change nothing.
	longestSpin = 96
	// timeSlice is how many iterations without a step a thread runs in one turn.
	timeSlice = 256
)

// pausesAtLatch ends a turn at the end of an iteration that has taken a step, where none of the
// iteration's calls and temporaries are left to hide that it has changed nothing.
func (m *machine) pausesAtLatch(s *state, in *instr) bool {
	count := s.regs[in.a].Bits
	pauses := !m.isTakingStep() && (count >= timeSlice && count%timeSlice <= 1 || s.call.pinned && m.hasSteppedIn(s, in))
	if pauses {
		m.pause(s, &threads.Step{})
	}
	return pauses
}

// hasSteppedIn reports whether the thread's last step was in a loop that it has not gone round since.
func (m *machine) hasSteppedIn(s *state, latch *instr) bool {
	at := m.turn.stops[m.turn.thread]
	for ; at.earlier != nil && at.step.Kind == threads.Local; at = at.earlier {
		if at.call == s.call && at.pc == s.pc {
			return false
		}
	}
	for a, pc := at.call, at.pc; a != nil; a, pc = a.caller, a.resume.pc {
		if a == s.call {
			return latch.edges[0].to <= pc && pc < s.pc
		}
	}
	return false
}

// holdIfSpinning looks for an earlier stop that a thread has come back to. It reports whether the
// world is still needed.
func (m *machine) holdIfSpinning(w *world, id int) bool {
	const longestPeriod = 4
	now, chose, laps := w.stops[id], false, 0
	for at, count := now, 0; at.earlier != nil && count < longestSpin && laps < longestPeriod; at, count = at.earlier, count+1 {
		since := at.earlier
		if chose = chose || at.chose; since.turn == nil || !isSamePlace(now.state, since.state) {
			continue
		}
		var own, all []*played
		for p := now.turn; p != since.turn; p = p.previous {
			if all = append(all, p); p.thread == id {
				own = append(own, p)
			}
		}
		if laps++; len(all) > len(own) && m.cutsCycle(w, since, all) {
			m.ends = m.terms.Or(m.ends, w.path.Term()) // to go on for ever is to meet the assumptions
			return true
		}
		if m.changedNothing(w, own) {
			return !failedForNothing(now, since) && w.Spin(id, since.time, chose)
		}
	}
	return true
}

// cutsCycle stops several threads if they have together brought a world back to where it was.
func (m *machine) cutsCycle(w *world, since *stop, turns []*played) bool {
	alike := func(a, b *stop) bool {
		return a == b || a != nil && b != nil && a.step != nil && b.step != nil && isSamePlace(a.state, b.state)
	}
	if !slices.EqualFunc(w.stops, since.peers, alike) {
		return false
	}
	first, movers, points := turns[len(turns)-1], make([]int, len(turns)), make([]*threads.Point, len(turns))
	for i, p := range turns {
		if movers[i], points[i] = p.thread, p.point; p.made || m.memory.KeepsAny(&w.heap, p.branch) || slices.ContainsFunc(p.wrote, func(at threads.Span) bool {
			return !m.memory.Agree(&first.before, &w.heap, at.Block, at.First, at.End)
		}) {
			return false
		}
	}
	return w.Cut(since.steps, movers, points)
}

// failedForNothing reports whether an iteration's last step was a weak compare-exchange that failed
// for no reason, with nothing after it that could race. The world in which it succeeded shows all that this one would.
func failedForNothing(now, since *stop) bool {
	at, used := now.earlier, now.turn.used
	for at != since && at.step.Kind == threads.Local {
		at, used = at.earlier, used || at.turn.used
	}
	return !used && at.spurious && !at.step.Accesses[0].Writes
}

func isSamePlace(a, b *state) bool {
	if a.call.depth != b.call.depth || a.rounding != b.rounding || a.overrides != b.overrides {
		return false
	}
	for x, y, f, g := a.call, b.call, a.frame, b.frame; ; x, y, f, g = x.caller, y.caller, x.resume, y.resume {
		if x.code != y.code || f.pc != g.pc || slices.ContainsFunc(x.code.liveAt(f.pc), func(r slot) bool { return f.regs[r] != g.regs[r] }) {
			return false
		}
		if x == y || x.caller == nil {
			return true
		}
	}
}

// changedNothing reports whether each place that a thread's turns have written holds what it did
// before the first of those writes. The latest turn is first.
func (m *machine) changedNothing(w *world, turns []*played) bool {
	compared := map[threads.Span]bool{}
	for _, p := range slices.Backward(turns) {
		if p.made || m.memory.KeepsAny(&w.heap, p.branch) {
			return false
		}
		for _, at := range p.wrote {
			if compared[at] || m.memory.IsDead(&w.heap, at.Block) && m.memory.IsDead(&turns[len(turns)-1].before, at.Block) {
				continue
			}
			if !m.memory.Agree(&p.before, &w.heap, at.Block, at.First, at.End) {
				return false
			}
			compared[at] = true
		}
	}
	return true
}
