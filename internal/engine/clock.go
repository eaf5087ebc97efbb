package engine

import (
	"slices"

	"cupel/internal/term"
	"cupel/internal/value"
)

// A parser's loop moves its cursor by one byte or by several, so states reach the same cursor
// after different numbers of iterations. Going round in step, they would never meet. So where a
// loop has a clock, which is a concrete value that every iteration moves the same way, only the
// states that are furthest behind go round, and the others wait to be caught up.

// maxClocks is how many changed words of memory are tried as clocks.
const maxClocks = 8

// lap is the states that last went round a loop, as they were then.
type lap struct {
	latch  int32
	states []state
}

// furthestBehind returns those of the states at a latch that should go round now, and parks the rest.
func (m *machine) furthestBehind(states []*state) []*state {
	a := states[0].call
	i := slices.IndexFunc(a.laps, func(l lap) bool { return l.latch == states[0].pc })
	if i < 0 {
		i, a.laps = len(a.laps), append(a.laps, lap{latch: states[0].pc})
	}
	last := &a.laps[i]
	if times := m.clockOf(states, last.states); times != nil {
		earliest, behind := slices.Min(times), states[:0]
		for k, s := range states {
			if times[k] == earliest {
				behind = append(behind, s)
			} else {
				a.park(s)
			}
		}
		states = behind
	}
	for _, s := range last.states {
		a.code.release(s.regs)
	}
	last.states = last.states[:0]
	for _, s := range states {
		last.states = append(last.states, state{frame: frame{regs: a.code.copyRegisters(s.regs)}, heap: m.memory.Fork(&s.heap)})
	}
	return states
}

// clockOf returns each state's time, or nil if they should all go round.
func (m *machine) clockOf(states []*state, before []state) (times []int64) {
	if len(before) == 0 {
		return nil
	}
	var clocks []func(*state) value.Value
	for _, r := range states[0].call.code.liveAt(states[0].pc) {
		clocks = append(clocks, func(s *state) value.Value { return s.regs[r] })
	}
	for _, word := range m.memory.ChangedWords(&states[0].heap, &before[0].heap, maxClocks) {
		clocks = append(clocks, func(s *state) value.Value { return m.memory.Peek(&s.heap, word) })
	}
	earlier := make([]*state, len(before))
	for i := range before {
		earlier[i] = &before[i]
	}
	for _, clock := range clocks {
		now, then := readings(clock, states), readings(clock, earlier)
		if now == nil || then == nil {
			continue
		}
		if slices.Min(now) <= slices.Min(then) {
			if slices.Max(now) >= slices.Max(then) {
				continue
			}
			for i := range now {
				now[i] = -now[i]
			}
		}
		if slices.Min(now) == slices.Max(now) {
			return nil // it counts iterations, so states that are out of step can never be alike
		}
		if times == nil {
			times = now
		}
	}
	return times
}

func readings(clock func(*state) value.Value, states []*state) []int64 {
	times := make([]int64, len(states))
	for i, s := range states {
		v := clock(s)
		if v.Sym != term.None || v.Undef != term.None || v.Base < 0 {
			return nil
		}
		times[i] = int64(v.Bits)
	}
	return times
}
