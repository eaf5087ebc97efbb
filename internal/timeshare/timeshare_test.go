package timeshare

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestSeatsGetTheirSharesInTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), 40*time.Second)
		defer stop()
		first, second := Pair()
		var running sync.WaitGroup
		var busy atomic.Int32
		var used [2]time.Duration
		for i, seat := range []*Seat{first, second} {
			step := []time.Duration{time.Millisecond, 70 * time.Millisecond}[i]
			running.Go(func() {
				defer seat.Leave()
				for seat.Take(ctx); ctx.Err() == nil; seat.Offer(ctx) {
					if busy.Add(1) > 1 {
						t.Error("both seats have the core")
					}
					time.Sleep(step)
					used[i] += step
					busy.Add(-1)
				}
			})
		}
		running.Wait()
		if used[0].Round(time.Second) != 20*time.Second || used[1].Round(time.Second) != 20*time.Second {
			t.Errorf("the seats had %v", used)
		}
	})
}
