package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"github.com/kballard/go-shellquote"
)

// command is run in a batch's folder.
type command struct{ environment, words []string }

func (c command) String() string {
	return strings.Join(append(slices.Clone(c.environment), shellquote.Join(c.words...)), " ")
}

// run returns a command's output even if it fails.
func (b *batch) run(ctx context.Context, c command) ([]byte, error) {
	process := exec.CommandContext(ctx, c.words[0], c.words[1:]...)
	var complaints bytes.Buffer
	process.Dir, process.Env, process.Stderr = b.folder, append(os.Environ(), c.environment...), &complaints
	// Ctrl-C must reach only the soak, or a command that it ended could be taken for a crash.
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
	output, err := process.Output()
	if process.ProcessState != nil {
		b.cost += process.ProcessState.UserTime() + process.ProcessState.SystemTime()
	}
	if err != nil {
		err = fmt.Errorf("%s: %w\n%.3000s", c.words[0], err, &complaints)
	}
	return output, err
}
