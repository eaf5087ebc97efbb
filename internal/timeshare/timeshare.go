// Package timeshare lets two goroutines take turns on one core.
//
// Left to the system, three busy threads on two cores all slow down, and the one that matters most
// with them. Here the two that matter less hand a core back and forth, at points of their choosing.
package timeshare

import (
	"context"
	"sync/atomic"
	"time"
)

// slack is how far a seat may get ahead of its share, so that turns are not too short.
const slack = 10 * time.Millisecond

// Seat is one goroutine's claim on a shared core. A nil Seat has a core to itself.
type Seat struct {
	core    chan struct{} // full while a seat has it
	other   *Seat
	used    time.Duration // while the other was waiting
	waiting atomic.Bool
	since   time.Time // zero unless it has the core
}

// Pair returns the seats of a core. While both want it, they get equal shares.
func Pair() (first, second *Seat) {
	first = &Seat{core: make(chan struct{}, 1)}
	second = &Seat{core: first.core, other: first}
	first.other = second
	return first, second
}

// Take waits for the core, or until ctx ends.
func (s *Seat) Take(ctx context.Context) {
	if s == nil {
		return
	}
	s.waiting.Store(true)
	defer s.waiting.Store(false)
	select {
	case s.core <- struct{}{}:
		s.since = time.Now()
	case <-ctx.Done():
	}
}

// Leave gives up the core, if the seat has it.
func (s *Seat) Leave() {
	if s != nil && !s.since.IsZero() {
		s.since = time.Time{}
		<-s.core
	}
}

// Offer lets the other seat have its turn, if one is due.
func (s *Seat) Offer(ctx context.Context) {
	if s == nil || s.since.IsZero() {
		return
	}
	last := s.since
	if s.since = time.Now(); !s.other.waiting.Load() {
		return
	}
	if s.used += s.since.Sub(last); s.used > s.other.used+slack {
		s.Leave()
		s.Take(ctx)
	}
}
