package cli

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"

	"cupel/internal/engine"
)

func TestAPanicCostsOnlyItsTest(t *testing.T) {
	l := limits{memory: new(memory)}
	if _, gap := within(t.Context(), &l, func(context.Context) int { panic("a fault") }); gap == nil || gap.Cause != engine.InternalError || gap.Detail != "a fault" {
		t.Errorf("got %v", gap)
	}
	if n, gap := within(t.Context(), &l, func(context.Context) int { return 7 }); n != 7 || gap != nil {
		t.Errorf("the next test gave %d, %v", n, gap)
	}
}

func TestATestThatDoesNotStopIsLeftBehind(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	if _, gap := await(ctx, 0, func(context.Context) error { <-t.Context().Done(); return nil }); gap == nil || gap.Cause != engine.OutOfTime {
		t.Errorf("got %v", gap)
	}
}

func TestOnlyATestThatHadCompanyRunsAgain(t *testing.T) {
	var (
		m             memory
		both, sharers sync.WaitGroup
		runs, running atomic.Int32
	)
	both.Add(2)
	for range 2 {
		sharers.Go(func() {
			m.share(func() bool {
				defer running.Add(-1)
				if company := running.Add(1) - 1; runs.Add(1) <= 2 {
					both.Done()
					both.Wait()
				} else if company > 0 {
					t.Error("a second run had company")
				}
				return true
			})
		})
	}
	sharers.Wait()
	if m.share(func() bool { return runs.Add(1) > 0 }); runs.Load() != 5 {
		t.Errorf("there were %d runs", runs.Load())
	}
}
