package engine

import (
	"math/bits"
)

// longLoop is how far a loop with a concrete exit is trusted to be heading for it.
const longLoop = 256

// iterate decides whether a state that has reached the end of a loop goes round again.
func (m *machine) iterate(s *state, in *instr) bool {
	if m.turn != nil && m.pausesAtLatch(s, in) {
		return false
	}
	counter := &s.regs[in.a].Bits
	count, exits := *counter+1, s.exits
	if s.witness == nil && isDue(count, exits) && !m.mayRepeat(s, count, exits == symbolicExit || count >= longLoop) {
		return false
	}
	*counter, s.exits = count, 0
	if m.exceeds(repetition{m.here(), exits == symbolicExit}, count, "this loop can go round more than %[2]d times") {
		return false
	}
	if m.options.onStubborn != nil && m.replay == nil {
		m.noteIteration(count, exits)
	} else if m.strategy.attempt != nil && m.inducts(s, in, count, exits) {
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
		if significant = 1; count < 4 || how&symbolicExit == 0 && count < longLoop {
			return false
		}
	}
	return bits.TrailingZeros64(count) >= bits.Len64(count)-significant
}
