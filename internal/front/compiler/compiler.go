// Package compiler runs a compiler as a child process, for the front ends that need one.
package compiler

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Error is a compiler's refusal.
type Error struct {
	Compiler    string
	Subject     string // the file that it was given, or the question that it was asked
	Diagnostics string
	Exit        error
}

func (e *Error) Error() string {
	if e.Diagnostics == "" {
		return fmt.Sprintf("%s failed on %s: %v", e.Compiler, e.Subject, e.Exit)
	}
	return fmt.Sprintf("%s failed on %s:\n%s", e.Compiler, e.Subject, e.Diagnostics)
}

// Output is what a compiler wrote.
type Output struct {
	Data        []byte
	Diagnostics string
}

// Run runs a compiler to its end, or kills it when ctx ends. The input may be nil.
func Run(ctx context.Context, program, subject string, input []byte, args ...string) (Output, error) {
	var data, diagnostics bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Stdout, command.Stderr = &data, &diagnostics
	if input != nil {
		command.Stdin = bytes.NewReader(input)
	}
	// A wrapper script's children may hold the pipes open after it is killed.
	command.WaitDelay = time.Second
	err := command.Run()
	switch {
	case ctx.Err() != nil:
		return Output{}, context.Cause(ctx)
	case err != nil:
		return Output{}, &Error{filepath.Base(program), subject, strings.TrimSpace(diagnostics.String()), err}
	}
	return Output{data.Bytes(), diagnostics.String()}, nil
}

// Operand spells a path so that no compiler takes it for a flag or a response file.
func Operand(path string) string {
	if strings.HasPrefix(path, "-") || strings.HasPrefix(path, "@") {
		return "./" + path
	}
	return path
}
