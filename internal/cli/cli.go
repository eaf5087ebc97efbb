// Package cli is the cupel command: it reads the command line, builds a program from the files,
// runs each test within its limits, and turns the verdicts into an exit status.
//
// A small proof takes little longer than its compilation, so nothing here is done before it is
// needed, and a run with a warm cache starts no process but the compilers.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"cupel/internal/cache"
	"cupel/internal/crash"
	"cupel/internal/front/compiler"
	"cupel/internal/report"
)

// The exit statuses. A run that a signal stopped exits as shells report that: 128 plus its number.
const (
	exitVerified     = 0
	exitFailed       = 1
	exitBadInput     = 2
	exitInconclusive = 3
	exitSignalled    = 128
)

// exitStatus is the error of a command that has already said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Main runs the command that os.Args gives, and returns its exit status.
func Main() int { return execute(newRoot) }

func execute(command func(*cache.Cache) *cobra.Command) int {
	collectRarely(1)
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	go stopOnSignal(stop)

	store := new(cache.Cache)
	err := crash.Guard(func() error { return command(store).ExecuteContext(ctx) })
	if closing := store.Close(); err == nil {
		err = closing
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	} else if trouble := store.Trouble(); trouble != nil {
		conclude(os.Stderr, fmt.Errorf("the cache cannot be written, which only makes runs slower: %w", trouble))
	}
	return conclude(os.Stderr, err)
}

// stopOnSignal leaves a second signal to end the process outright.
func stopOnSignal(stop context.CancelCauseFunc) {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if s != syscall.SIGHUP || !signal.Ignored(s) { // as nohup arranges
			signal.Notify(signals, s)
		}
	}
	number, _ := (<-signals).(syscall.Signal)
	signal.Stop(signals)
	stop(exitStatus(exitSignalled + number))
}

func conclude(w io.Writer, err error) int {
	if err == nil {
		return exitVerified
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	lines := strings.Split(err.Error(), "\n")
	for i := range lines {
		lines[i] = report.Escape(lines[i])
	}
	_, _ = fmt.Fprintln(w, "cupel:", strings.Join(lines, "\n"))
	if errors.As(err, new(crash.Error)) || errors.As(err, new(*compiler.Unfinished)) {
		return exitInconclusive
	}
	return exitBadInput
}

func newRoot(store *cache.Cache) *cobra.Command {
	root := &cobra.Command{
		Use:               "cupel",
		Short:             "Cupel proves that code is right for every input, or shows the input that breaks it.",
		SilenceUsage:      true,
		SilenceErrors:     true,
		PersistentPreRunE: offerCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			command.SetOut(command.ErrOrStderr())
			return errors.Join(command.Help(), exitStatus(exitBadInput))
		},
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	root.AddCommand(newVerify(store), newProve(store), newValidate(), newWhy3(store), newIR(store), newMerge(), newExplain(), newModels(), newDoctor(store), newVersion())
	return root
}
