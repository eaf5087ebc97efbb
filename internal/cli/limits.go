package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"cupel/internal/crash"
	"cupel/internal/engine"
	"cupel/internal/front/compiler"
	"cupel/internal/report"
)

const (
	defaultTimeout   = 120
	leastCompileTime = time.Minute
	grace            = 10 * time.Second // for a test to wind down in
)

// limits bound each test's time, and the whole process's memory.
type limits struct {
	seconds   float64
	mebibytes uint32
	memory    *memory
}

func (l *limits) declare(flags *pflag.FlagSet) {
	l.seconds, l.memory = defaultTimeout, new(memory)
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

// duration returns the time limit, which for none is centuries.
func (l *limits) duration() time.Duration {
	const never = 1 << 62
	if l.seconds == 0 {
		return never
	}
	return time.Duration(min(l.seconds*float64(time.Second), never))
}

// forCompilers lets each run of a compiler take as long as a test.
func (l *limits) forCompilers(ctx context.Context) context.Context {
	return compiler.Allow(ctx, max(l.duration(), leastCompileTime))
}

// within runs one test, whose context ends when a limit is reached. The gap is set if the test
// did not end of itself. Memory cannot be told apart by test, so one that runs out beside others is
// run again alone.
func within[T any](ctx context.Context, l *limits, test func(context.Context) T) (result T, gap *engine.Gap) {
	l.memory.share(func() bool {
		limited, cancel := context.WithCancelCause(ctx)
		defer cancel(nil)
		limited, stopClock := context.WithTimeout(limited, l.duration())
		defer stopClock()
		defer watchMemory(l.mebibytes, func() { cancel(engine.ErrMemory) })()
		result, gap = await(limited, grace, test)
		return errors.Is(context.Cause(limited), engine.ErrMemory)
	})
	return result, gap
}

// await leaves behind a test that goes on for long after its context has ended.
func await[T any](ctx context.Context, grace time.Duration, test func(context.Context) T) (none T, _ *engine.Gap) {
	var result T
	done := make(chan error, 1)
	go func() { done <- crash.Guard(func() error { result = test(ctx); return nil }) }()
	for ended, late := ctx.Done(), (<-chan time.Time)(nil); ; {
		select {
		case err := <-done:
			return result, gapOf(err)
		case <-ended:
			if errors.Is(context.Cause(ctx), engine.ErrMemory) {
				grace *= 6 // no other test can run until it lets go
			}
			ended, late = nil, time.After(grace)
		case <-late:
			return none, &engine.Gap{Cause: engine.CauseOf(ctx), Detail: "in a step that could not be interrupted"}
		}
	}
}

// gapOf returns nil unless an error is no fault of the user's program or command.
func gapOf(err error) *engine.Gap {
	if fault, ok := errors.AsType[crash.Error](err); ok {
		return &engine.Gap{Cause: engine.InternalError, Detail: fmt.Sprint(fault.Value)}
	}
	if unfinished, ok := errors.AsType[*compiler.Unfinished](err); ok {
		return &engine.Gap{Cause: report.Uncompiled, Detail: unfinished.Error()}
	}
	return nil
}
