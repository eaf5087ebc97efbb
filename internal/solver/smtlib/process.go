// Package smtlib writes terms as SMT-LIB 2, and talks to solvers that read it.
//
// The logic is QF_UFBV: an array is an uninterpreted function, since nothing stores to it. A term
// of width 1 is a Bool. Definitions stay for the life of the process, and each query is one push.
package smtlib

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"os/exec"
	"slices"
	"strings"
	"time"

	"cupel/internal/term"
)

var commands = map[string][]string{
	"z3":       {"z3", "-in", "-smt2"},
	"cvc5":     {"cvc5", "--lang=smt2", "--incremental"},
	"bitwuzla": {"bitwuzla", "--lang", "smt2"},
	"yices":    {"yices-smt2", "--incremental"},
}

// Names lists the solvers that Start knows.
func Names() []string { return slices.Sorted(maps.Keys(commands)) }

// Available says why a solver cannot be started, if it cannot.
func Available(name string) error {
	command, ok := commands[name]
	if !ok {
		return fmt.Errorf("unknown solver %q: the SMT solvers are %s", name, strings.Join(Names(), ", "))
	}
	if _, err := exec.LookPath(command[0]); err != nil {
		return fmt.Errorf("the solver %s is not installed: put %s on the PATH", name, command[0])
	}
	return nil
}

// Process is a running solver.
type Process struct {
	ctx     context.Context
	name    string
	command *exec.Cmd
	stderr  bytes.Buffer
	conversation
}

// Start runs the named solver until Close, or until ctx ends.
func Start(ctx context.Context, t *term.Table, name string) (*Process, error) {
	if err := Available(name); err != nil {
		return nil, err
	}
	p := &Process{ctx: ctx, name: name, command: exec.CommandContext(ctx, commands[name][0], commands[name][1:]...)}
	p.command.Stderr, p.command.WaitDelay = &p.stderr, time.Second
	input, inputErr := p.command.StdinPipe()
	output, outputErr := p.command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, p.command.Start()); err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", name, err)
	}
	p.conversation = conversation{printer: newPrinter(t), input: input, output: bufio.NewReader(output)}
	return p, nil
}

// Close ends the solver.
func (p *Process) Close() {
	// Either fails only if the solver has already ended.
	_ = p.command.Process.Kill()
	_ = p.command.Wait()
}

// Check reports whether all the conjuncts can hold and, if there are goals, one of them.
func (p *Process) Check(conjuncts, goals []term.T) (satisfiable bool, err error) {
	satisfiable, err = p.check(conjuncts, goals)
	return satisfiable, p.failure(err)
}

// Values returns those of terms that occur in the last query, which must have been satisfiable.
func (p *Process) Values(xs []term.T) ([]*big.Int, error) {
	values, err := p.values(xs)
	return values, p.failure(err)
}

// failure ends a solver whose conversation has gone wrong, and says why it did.
func (p *Process) failure(err error) error {
	if err == nil {
		return nil
	}
	switch p.Close(); {
	case p.ctx.Err() != nil:
		return p.ctx.Err()
	case errors.Is(err, errEnded):
		return fmt.Errorf("%s %w (%v): %.300q", p.name, err, p.command.ProcessState, strings.TrimSpace(p.stderr.String()))
	default:
		return fmt.Errorf("%s %w", p.name, err)
	}
}
