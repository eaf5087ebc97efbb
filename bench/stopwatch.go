package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
	"time"
)

type stopwatch struct {
	limit time.Duration
	runs  int
}

// cost includes the process's children. Its peak is that of the largest one of them.
type cost struct {
	wall, cpu time.Duration
	peakBytes int64
	undecided bool
}

func (c cost) String() string {
	wall := fmt.Sprintf("%.3f", c.wall.Seconds())
	if c.undecided {
		wall = fmt.Sprintf(">%.0f", c.wall.Seconds())
	}
	return fmt.Sprintf("%9s%8.2f%8d", wall, c.cpu.Seconds(), c.peakBytes>>20)
}

// time returns the median cost of a command. Verdicts gives the meaning of each exit status that
// is no error; the empty verdict is none.
func (s stopwatch) time(expect string, verdicts map[int]string, program string, args ...string) (cost, error) {
	var costs []cost
	for range max(1, s.runs) {
		c, status, err := s.once(program, args)
		if err != nil {
			return c, err
		}
		verdict, known := verdicts[status]
		if c.undecided || known && verdict == "" {
			c.wall, c.cpu, c.undecided = s.limit, max(c.cpu, s.limit), true
			return c, nil
		}
		if verdict != expect {
			return c, fmt.Errorf("%s %v exited with %d, but the case is %s", program, args, status, expect)
		}
		costs = append(costs, c)
	}
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.wall, b.wall) })
	return costs[len(costs)/2], nil
}

func (s stopwatch) once(program string, args []string) (c cost, status int, err error) {
	scratch, err := os.MkdirTemp("", "bench-")
	if err != nil {
		return c, 0, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	running, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeout(running, s.limit)
	defer cancel()

	command := exec.CommandContext(ctx, program, args...)
	command.Env = append(os.Environ(), "TMPDIR="+scratch, "CUPEL_CACHE=off")
	// A group of its own, so that an external solver is killed too.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	start := time.Now()
	err = command.Run()
	state := command.ProcessState
	if state == nil {
		return c, 0, err
	}
	c = cost{wall: time.Since(start), cpu: state.UserTime() + state.SystemTime(), undecided: ctx.Err() != nil}
	c.peakBytes = state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		c.peakBytes <<= 10
	}
	return c, state.ExitCode(), running.Err()
}
