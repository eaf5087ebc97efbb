package smtlib

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"cupel/internal/fuzztest"
	"cupel/internal/term"
)

// FuzzReplies has a solver answer a query, and then a request for its values.
func FuzzReplies(f *testing.F) {
	for _, replies := range []string{
		"unsat\n", "unknown\n", "(error \"line 1: no\")\n", "sat\n((t1 #x0f)\n (t2 #b101)\n (t3 true))\n",
		"sat\r\n((t1 (_ bv15 8)) (t2 (_ bv5 3)) (t3 false))\r\n",
	} {
		f.Add(replies)
	}
	f.Fuzz(func(t *testing.T, replies string) {
		table := term.NewTable()
		xs := []term.T{table.Var(8), table.Var(3), table.Var(1)}
		c := conversation{printer: newPrinter(table), input: io.Discard, output: bufio.NewReader(strings.NewReader(replies))}
		fuzztest.Frugally(t, len(replies), func() {
			satisfiable, err := c.check([]term.T{table.Eq(xs[0], table.Const(8, 15)), table.Eq(xs[1], table.Const(3, 5)), xs[2]}, nil)
			if err == nil && !satisfiable && strings.Fields(replies)[0] != "unsat" {
				t.Fatal("it was taken for unsat")
			}
			if !satisfiable {
				return
			}
			values, _ := c.values(xs)
			for i, value := range values {
				if value.BitLen() > int(table.Width(xs[i])) {
					t.Errorf("value %d is %v", i, value)
				}
			}
		})
	})
}
