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
	now, chose := w.stops[id], false
	for at, count := now, 0; at.earlier != nil && count < longestSpin; at, count = at.earlier, count+1 {
		if chose = chose || at.chose; !isSamePlace(now.state, at.earlier.state) {
			continue
		}
		if !m.changedNothing(w, now, at.earlier) {
			return true
		}
		return !failedForNothing(now, at.earlier) && w.Spin(id, at.earlier.time, chose)
	}
	return true
}

// failedForNothing reports whether an iteration's last step was a weak compare-exchange that failed
// for no reason. The world in which it succeeded shows all that this one would.
func failedForNothing(now, since *stop) bool {
	at := now.earlier
	for at != since && at.step.Kind == threads.Local {
		at = at.earlier
	}
	return at.spurious && !at.step.Accesses[0].Writes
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

// changedNothing reports whether each place that a thread has written since a stop holds what it
// did before the first of those writes.
func (m *machine) changedNothing(w *world, now, since *stop) bool {
	var turns []*stop
	for at := now; at != since; at = at.earlier {
		if turns = append(turns, at); m.memory.KeepsAny(&w.heap, at.branch) || at.earlier.step != nil && at.earlier.step.Kind == threads.Create {
			return false
		}
	}
	compared := map[threads.Span]bool{}
	for _, at := range slices.Backward(turns) {
		for _, span := range at.wrote {
			whole := threads.Span{Block: span.Block}
			if compared[span] || compared[whole] || span.Block >= turns[len(turns)-1].branch.First() && m.memory.IsDead(&w.heap, span.Block) {
				continue
			}
			if !m.memory.Agree(at.before, &w.heap, span.Block, span.First, span.End) {
				return false
			}
			compared[span], compared[whole] = true, m.memory.IsDead(&w.heap, span.Block)
		}
	}
	return true
}
