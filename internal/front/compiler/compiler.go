// Package compiler runs a compiler as a child process, for the front ends that need one.
package compiler

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"cupel/internal/files"
)

// Error is a compiler's refusal.
type Error struct {
	Compiler    string
	Subject     string // the file that it was given, or the question that it was asked
	Diagnostics string
	Exit        error
}

func (e *Error) Unwrap() error { return e.Exit }

func (e *Error) Error() string {
	if e.Diagnostics == "" {
		return fmt.Sprintf("%s failed on %s: %v", e.Compiler, e.Subject, e.Exit)
	}
	return fmt.Sprintf("%s failed on %s:\n%s", e.Compiler, e.Subject, e.Diagnostics)
}

// Unfinished is a compiler that was killed, crashed or met a limit. It says nothing of the source.
type Unfinished Error

func (e *Unfinished) Error() string {
	return strings.TrimSpace(fmt.Sprintf("%s did not finish %s: %v\n%.2000s", e.Compiler, e.Subject, e.Exit, e.Diagnostics))
}

// Output is what a compiler wrote.
type Output struct {
	Data        []byte
	Diagnostics string
}

// usualTime is how long a compiler may take, unless Allow says otherwise.
const usualTime = 2 * time.Minute

type timeKey struct{}

// Allow returns a context in which each run of a compiler may take so long.
func Allow(ctx context.Context, limit time.Duration) context.Context {
	return context.WithValue(ctx, timeKey{}, limit)
}

// bounded is a buffer that stops its writer when it is full.
type bounded struct {
	data bytes.Buffer
	stop context.CancelCauseFunc
}

func (b *bounded) Write(data []byte) (int, error) {
	if b.data.Len()+len(data) > files.Largest {
		b.stop(fmt.Errorf("its output was cut short, as %w", files.ErrTooLarge))
		return 0, files.ErrTooLarge
	}
	return b.data.Write(data)
}

// Run runs a compiler to its end, or kills it when ctx ends. The input may be nil.
func Run(ctx context.Context, program, subject string, input []byte, args ...string) (Output, error) {
	limit, given := ctx.Value(timeKey{}).(time.Duration)
	if !given {
		limit = usualTime
	}
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer time.AfterFunc(limit, func() { stop(fmt.Errorf("it was stopped after %v; raise --timeout if it is only slow", limit)) }).Stop()

	output, diagnostics := bounded{stop: stop}, bounded{stop: stop}
	command := exec.CommandContext(running, program, args...)
	command.Stdout, command.Stderr = &output, &diagnostics
	if input != nil {
		command.Stdin = bytes.NewReader(input)
	}
	// A wrapper script's children may hold the pipes open after it is killed.
	command.WaitDelay = time.Second
	err := command.Run()
	failure := Error{filepath.Base(program), subject, strings.TrimSpace(diagnostics.data.String()), err}
	switch {
	case ctx.Err() != nil:
		return Output{}, context.Cause(ctx)
	case err == nil:
		return Output{output.data.Bytes(), diagnostics.data.String()}, nil
	case running.Err() != nil:
		failure.Exit = context.Cause(running)
	case !wasCutOff(err):
		return Output{}, &failure
	}
	return Output{}, (*Unfinished)(&failure)
}

// wasCutOff reports whether a process ended otherwise than as compilers do when they refuse a source.
func wasCutOff(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() != 1
}

// Operand spells a path so that no compiler takes it for a flag or a response file.
func Operand(path string) string {
	if strings.HasPrefix(path, "-") || strings.HasPrefix(path, "@") {
		return "./" + path
	}
	return path
}
