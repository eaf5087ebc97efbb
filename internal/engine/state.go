package engine

import (
	"slices"

	"cupel/internal/memory"
	"cupel/internal/path"
	"cupel/internal/term"
	"cupel/internal/value"
)

// state is the executions that have reached one place by one path.
type state struct {
	frame
	call      *activation
	path      *path.Path // out of date while the state runs: the machine's facts have it then
	heap      memory.Heap
	rounding  value.Value
	thrown    value.Value // from a callee's unwinding to the Landing
	overrides *overrides  // nil if there are none

	witness *term.Model // satisfies the path; nil if none is known
	hint    *term.Model // the last witness
	exits   exits       // how the current iteration could have left its loop
	ended   bool
}

type frame struct {
	pc     int32
	regs   []value.Value
	locals *local
}

// local is a list of a call's stack blocks, newest first.
type local struct {
	block     value.Block
	revivable bool
	next      *local
}

type exits uint8

const (
	concreteExit exits = 1 << iota
	symbolicExit
)

// activation is one call, and the states that are in it. They all came from one state of the
// caller, so they share its frame.
type activation struct {
	code     *code
	caller   *activation
	resume   frame // the caller's, at the call
	exits    exits // likewise
	depth    int
	forks    int      // how many the search had made before
	catching bool     // this call, or one that it is within, can catch a panic
	pinned   bool     // a state that was put off will need this again
	waiting  []*state // by decreasing pc
	laps     []lap
	ready    []*state // taken from one pc, merged, and yet to run
}

// mustWait reports whether another state of the call could still catch up with one at pc.
func (a *activation) mustWait(pc int32) bool {
	return len(a.ready) > 0 || len(a.waiting) > 0 && a.waiting[len(a.waiting)-1].pc <= pc
}

func (a *activation) isIdle() bool { return len(a.ready) == 0 && len(a.waiting) == 0 }

func (a *activation) park(s *state) {
	at, _ := slices.BinarySearchFunc(a.waiting, s.pc, func(w *state, pc int32) int {
		if w.pc >= pc {
			return -1
		}
		return 1
	})
	a.waiting = slices.Insert(a.waiting, at, s)
}

// takeEarliest removes the states that wait at the least pc.
func (a *activation) takeEarliest() []*state {
	first := len(a.waiting) - 1
	for first > 0 && a.waiting[first-1].pc == a.waiting[first].pc {
		first--
	}
	earliest := slices.Clone(a.waiting[first:])
	a.waiting = slices.Delete(a.waiting, first, len(a.waiting))
	return earliest
}

func unionOfLocals(a, b *local) *local {
	switch {
	case a == b || b == nil:
		return a
	case a == nil:
		return b
	case a.block < b.block:
		a, b = b, a
	case a.block == b.block:
		b = b.next
	}
	return &local{a.block, a.revivable, unionOfLocals(a.next, b)}
}
