package engine

import (
	"math/bits"
)

// iterate decides whether a state that has reached the end of a loop goes round again.
func (m *machine) iterate(s *state, in *instr) bool {
	counter := &s.regs[in.a].Bits
	*counter++
	count, exits := *counter, s.exits
	s.exits = 0
	if s.witness == nil && isDue(count, exits) && !m.isWorthKeeping(s, count) {
		return false
	}
	if m.exceeds(repetition{m.here(), exits == symbolicExit}, count, "this loop can go round more than %[2]d times") {
		return false
	}
	if m.patience > 0 && m.replay == nil && (exits&symbolicExit != 0 && count > m.patience || count > m.patience*concretePatience) {
		m.follow(s, &in.edges[0])
		m.postpone(s)
		return false
	}
	return m.take(s, &in.edges[0])
}

// isDue says when to ask whether anything can still go round. An impossible iteration is harmless
// but wasteful, so the gaps grow in proportion, and faster in a loop that seems to count to a constant.
func isDue(count uint64, how exits) bool {
	significant := 4
	if how != symbolicExit {
		if significant = 1; count < 4 || how&symbolicExit == 0 && count < 256 {
			return false
		}
	}
	return bits.TrailingZeros64(count) >= bits.Len64(count)-significant
}
