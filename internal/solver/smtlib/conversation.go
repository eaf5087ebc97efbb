package smtlib

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"strings"

	"cupel/internal/term"
)

// conversation is the commands that go to a solver, and its replies.
type conversation struct {
	printer *printer
	input   io.Writer
	output  *bufio.Reader
	pushed  bool
}

var errEnded = errors.New("ended without an answer")

func unexpected(reply string) error { return fmt.Errorf("answered %.300q", reply) }

func (c *conversation) check(conjuncts, goals []term.T) (satisfiable bool, err error) {
	if c.pushed {
		c.printer.WriteString("(pop 1)\n")
	}
	c.pushed = true
	query := c.printer.query(conjuncts, goals)
	c.printer.WriteString("(push 1)\n" + query)
	reply, err := c.exchange()
	if err == nil && reply != "sat" && reply != "unsat" {
		err = unexpected(reply)
	}
	return reply == "sat", err
}

var valueSyntax = regexp.MustCompile(`#b([01]+)|#x([0-9a-fA-F]+)|\(_ bv([0-9]+) [0-9]+\)|\b(true|false)\b`)

func (c *conversation) values(xs []term.T) ([]*big.Int, error) {
	t := c.printer.table
	// A leaf of a term may be absent from the term's definition; then any value will do.
	asked := func(x term.T) bool { return c.printer.defined[x&^1] }
	var names []string
	for _, x := range xs {
		if asked(x) {
			names = append(names, c.printer.name(x&^1))
		}
	}
	var matches [][]string
	if len(names) > 0 {
		c.printer.printf("(get-value (%s))\n", strings.Join(names, " "))
		reply, err := c.exchange()
		if err != nil {
			return nil, err
		}
		if matches = valueSyntax.FindAllStringSubmatch(reply, -1); len(matches) != len(names) || strings.HasPrefix(reply, "(error") {
			return nil, unexpected(reply)
		}
	}
	values := make([]*big.Int, len(xs))
	for i, x := range xs {
		if !asked(x) {
			values[i] = new(big.Int).SetUint64(t.Range(x).Min)
			continue
		}
		if values[i] = parseValue(matches[0]); values[i].BitLen() > int(t.Width(x)) {
			return nil, unexpected(matches[0][0])
		}
		matches = matches[1:]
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

// exchange sends what has been printed, and reads one reply. It reads while it writes, because a
// solver that complains of every line would otherwise fill both pipes.
func (c *conversation) exchange() (string, error) {
	text := bytes.Clone(c.printer.Bytes())
	c.printer.Reset()
	// If the write fails the solver is dead, and the read says so.
	go func() { _, _ = c.input.Write(text) }()
	var reply strings.Builder
	for depth := 0; depth > 0 || reply.Len() == 0; {
		line, err := c.output.ReadString('\n')
		if err != nil {
			return "", errEnded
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
