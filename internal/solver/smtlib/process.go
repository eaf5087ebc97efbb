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
	"io"
	"maps"
	"math/big"
	"os/exec"
	"regexp"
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
	printer *printer
	command *exec.Cmd
	input   io.Writer
	output  *bufio.Reader
	stderr  bytes.Buffer
	pushed  bool
}

// Start runs the named solver until Close, or until ctx ends.
func Start(ctx context.Context, t *term.Table, name string) (*Process, error) {
	if err := Available(name); err != nil {
		return nil, err
	}
	p := &Process{ctx: ctx, name: name, printer: newPrinter(t), command: exec.CommandContext(ctx, commands[name][0], commands[name][1:]...)}
	p.command.Stderr, p.command.WaitDelay = &p.stderr, time.Second
	input, inputErr := p.command.StdinPipe()
	output, outputErr := p.command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, p.command.Start()); err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", name, err)
	}
	p.input, p.output = input, bufio.NewReader(output)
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
	if p.pushed {
		p.printer.WriteString("(pop 1)\n")
	}
	p.pushed = true
	query := p.printer.query(conjuncts, goals)
	p.printer.WriteString("(push 1)\n" + query)
	reply, err := p.exchange()
	if err == nil && reply != "sat" && reply != "unsat" {
		err = p.unexpected(reply)
	}
	return reply == "sat", err
}

var valueSyntax = regexp.MustCompile(`#b([01]+)|#x([0-9a-fA-F]+)|\(_ bv([0-9]+) [0-9]+\)|\b(true|false)\b`)

// Values returns those of terms that occur in the last query, which must have been satisfiable.
func (p *Process) Values(xs []term.T) ([]*big.Int, error) {
	t := p.printer.table
	// A leaf of a term may be absent from the term's definition; then any value will do.
	asked := func(x term.T) bool { return p.printer.defined[x&^1] }
	var names []string
	for _, x := range xs {
		if asked(x) {
			names = append(names, p.printer.name(x&^1))
		}
	}
	var matches [][]string
	if len(names) > 0 {
		p.printer.printf("(get-value (%s))\n", strings.Join(names, " "))
		reply, err := p.exchange()
		if err != nil {
			return nil, err
		}
		if matches = valueSyntax.FindAllStringSubmatch(reply, -1); len(matches) != len(names) || strings.HasPrefix(reply, "(error") {
			return nil, p.unexpected(reply)
		}
	}
	values := make([]*big.Int, len(xs))
	for i, x := range xs {
		if !asked(x) {
			values[i] = new(big.Int).SetUint64(t.Range(x).Min)
			continue
		}
		values[i], matches = parseValue(matches[0]), matches[1:]
		values[i].Xor(values[i], big.NewInt(int64(x&1)))
	}
	return values, nil
}

func parseValue(match []string) *big.Int {
	value := new(big.Int)
	for i, base := range []int{2, 16, 10} {
		if digits := match[i+1]; digits != "" {
			value.SetString(digits, base)
		}
	}
	if match[0] == "true" {
		value.SetInt64(1)
	}
	return value
}

func (p *Process) unexpected(reply string) error {
	p.Close()
	return fmt.Errorf("%s answered %.300q", p.name, reply)
}

// exchange sends what has been printed, and reads one reply. It reads while it writes, because a
// solver that complains of every line would otherwise fill both pipes.
func (p *Process) exchange() (string, error) {
	text := bytes.Clone(p.printer.Bytes())
	p.printer.Reset()
	// If the write fails the solver is dead, and the read says so.
	go func() { _, _ = p.input.Write(text) }()
	var reply strings.Builder
	for depth := 0; depth > 0 || reply.Len() == 0; {
		line, err := p.output.ReadString('\n')
		if err != nil {
			return "", p.died()
		}
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "(error") {
			return line, nil
		}
		if reply.Len() > 0 {
			reply.WriteByte(' ')
		}
		reply.WriteString(line)
		depth += strings.Count(line, "(") - strings.Count(line, ")")
	}
	return reply.String(), nil
}

func (p *Process) died() error {
	p.Close()
	if err := p.ctx.Err(); err != nil {
		return err
	}
	return fmt.Errorf("%s ended without an answer (%v): %.300q", p.name, p.command.ProcessState, strings.TrimSpace(p.stderr.String()))
}
