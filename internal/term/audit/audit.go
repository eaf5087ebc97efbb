// Package audit has z3 prove claims about terms, as an oracle for tests.
//
// A claim is stated in a Scope, where nothing is rewritten and no range is used but a variable's
// own. So z3 shares with the code under test only the folding of constants and the printer.
package audit

import (
	"bytes"
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"cupel/internal/solver/smtlib"
	"cupel/internal/term"
)

var scale = flag.Int("audit", 1, "how many times the usual number of claims to put to z3")

// Scaled multiplies a test's count of instances by the flag -audit.
func Scaled(count int) int { return count * *scale }

// effort is in z3's own units, so that what it proves does not depend on the machine's speed.
const effort = 200_000

// Audit gathers claims, to put them to one process.
type Audit struct {
	script          bytes.Buffer
	kinds, accounts []string
}

// Claim adds a Boolean of the scope that should always hold. The account is shown if it does not.
func (a *Audit) Claim(kind string, s *Scope, holds term.T, account string) {
	fmt.Fprintf(&a.script, "(reset)\n(set-option :rlimit %d)\n%s", effort, smtlib.Script(s.Table, []term.T{s.Not(holds)}, nil))
	a.kinds, a.accounts = append(a.kinds, kind), append(a.accounts, account)
}

// Prove fails the test for each false claim, and returns how many of each kind z3 proved. A claim
// that it gives up on counts for nothing.
func (a *Audit) Prove(t testing.TB) map[string]int {
	t.Helper()
	z3 := exec.CommandContext(t.Context(), "z3", "-in", "-smt2")
	z3.Stdin = &a.script
	output, err := z3.CombinedOutput()
	answers := strings.Fields(string(output))
	if err != nil || len(answers) != len(a.kinds) {
		t.Fatalf("z3 gave %d words for %d claims (%v): %.300s", len(answers), len(a.kinds), err, output)
	}
	proved, total := map[string]int{}, 0
	for i, answer := range answers {
		switch answer {
		case "unsat":
			proved[a.kinds[i]]++
			total++
		case "sat":
			t.Errorf("z3 refutes %s: %s", a.kinds[i], a.accounts[i])
		}
	}
	t.Logf("z3 proved %d of %d claims", total, len(answers))
	return proved
}

// ProveEach is Prove, and also fails the test unless some claim of every kind is proved.
func (a *Audit) ProveEach(t testing.TB, kinds ...string) {
	t.Helper()
	proved := a.Prove(t)
	for _, kind := range append(kinds, a.kinds...) {
		if proved[kind] == 0 {
			proved[kind]--
			t.Errorf("no claim of %s is proved", kind)
		}
	}
}
