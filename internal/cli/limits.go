package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"strconv"
	"sync"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/spf13/pflag"

	"cupel/internal/engine"
)

const (
	defaultTimeout = 120
	watchInterval  = 25 * time.Millisecond
)

// limits bound each test's time, and the whole process's memory.
type limits struct {
	seconds   float64
	mebibytes uint32
}

func (l *limits) declare(flags *pflag.FlagSet) {
	l.seconds = defaultTimeout
	flags.Func("timeout", fmt.Sprintf("give up on a test after `SECONDS`, or never if 0 (default %d)", defaultTimeout), func(value string) (err error) {
		// ESBMC's scripts write times such as 15m.
		if duration, err := time.ParseDuration(value); err == nil {
			l.seconds = duration.Seconds()
			return nil
		}
		l.seconds, err = strconv.ParseFloat(value, 64)
		return err
	})
	flags.Uint32Var(&l.mebibytes, "memory", 0, "give up when the process holds this many `MIB` (default 3/4 of the machine's)")
}

func (l *limits) validateLimits() error {
	if l.seconds < 0 || math.IsNaN(l.seconds) {
		return errors.New("--timeout must be a number of seconds, or 0 for no limit")
	}
	return nil
}

// impose returns a context that ends when a limit is reached.
func (l *limits) impose(ctx context.Context) (limited context.Context, release func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	stopClock := func() {}
	if nanoseconds := l.seconds * float64(time.Second); nanoseconds > 0 && nanoseconds < math.MaxInt64 {
		ctx, stopClock = context.WithTimeout(ctx, time.Duration(nanoseconds))
	}
	go l.watchMemory(ctx, cancel)
	return ctx, func() {
		stopClock()
		cancel(nil)
		if errors.Is(context.Cause(ctx), engine.ErrMemory) {
			debug.FreeOSMemory() // or the next test would be blamed for it
		}
	}
}

// watchMemory goes by the resident size, because the SAT solver allocates outside Go's heap.
func (l *limits) watchMemory(ctx context.Context, cancel context.CancelCauseFunc) {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	limit := sync.OnceValue(l.bytes)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if residentBytes() > limit() {
				cancel(engine.ErrMemory)
			}
		}
	}
}

// bytes returns the memory limit, and has the collector work hard before it is reached.
func (l *limits) bytes() uint64 {
	limit := uint64(l.mebibytes) << 20
	if limit == 0 {
		limit = math.MaxInt64
		for _, provider := range []memlimit.Provider{memlimit.FromCgroup, memlimit.FromSystem} {
			if available, err := provider(); err == nil {
				limit = min(limit, available/4*3)
			}
		}
	}
	debug.SetMemoryLimit(int64(limit / 8 * 7))
	return limit
}
