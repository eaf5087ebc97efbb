package engine

import (
	"fmt"

	"cupel/internal/check"
	"cupel/internal/term"
)

// repetition is a loop's latch, or a function with no pc, and how it ends.
type repetition struct {
	place
	symbolic bool
}

type bound struct {
	rounds  uint64
	bounded bool
}

// exceeds reports whether a loop or a recursion has repeated more often than it may, and if so ends
// the running state. The message takes the bound.
func (m *machine) exceeds(r repetition, count uint64, message string) bool {
	b := bound{uint64(m.options.Unwind), m.options.Unwind > 0}
	if m.options.Bound != nil {
		b = m.boundOf(r)
	}
	if !b.bounded || count <= b.rounds {
		return false
	}
	detail := fmt.Sprintf(message, nameOf(r.code.source), b.rounds)
	if !m.options.Enabled.Has(check.Unwinding) {
		m.leaveGap(always, UnwindReached, detail)
	} else if m.violated(term.False, check.Unwinding) {
		m.explain("%s", detail)
	}
	m.running.ended = true
	return true
}

func (m *machine) boundOf(r repetition) bound {
	b, known := m.bounds[r]
	if !known {
		b.rounds, b.bounded = m.options.Bound(Repetition{m.frames([]place{r.place})[0], r.code.instrs[r.pc].op != opLatch, r.symbolic})
		if m.bounds == nil {
			m.bounds = map[repetition]bound{}
		}
		m.bounds[r] = b
	}
	return b
}
