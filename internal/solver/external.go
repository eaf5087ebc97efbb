package solver

import (
	"fmt"
	"os"
	"slices"
	"sync/atomic"

	"cupel/internal/solver/sat"
	"cupel/internal/solver/smtlib"
	"cupel/internal/term"
)

// external is an SMT solver as a back end. SMT-LIB has no budget of conflicts, so it ignores effort.
type external struct {
	table   *term.Table
	process *smtlib.Process
	calls   int
}

func (e *external) satisfy(conjuncts []term.T, _ int) (Answer, []term.T, error) {
	answer, err := e.check(conjuncts, nil)
	return answer, conjuncts, err
}

func (e *external) check(conjuncts, goals []term.T) (Answer, error) {
	e.calls++
	switch satisfiable, err := e.process.Check(conjuncts, goals); {
	case err != nil:
		return Unknown, err
	case satisfiable:
		return Sat, nil
	default:
		return Unsat, nil
	}
}

func (e *external) findAny(goals, facts []term.T, _ int, _ sat.Interlude) (Answer, int, error) {
	if answer, err := e.check(facts, goals); answer != Sat {
		return answer, 0, err
	}
	truths, err := e.values(goals)
	if err != nil {
		return Unknown, 0, err
	}
	// If none holds, the check of the model says so.
	return Sat, max(0, slices.IndexFunc(truths, func(b binding) bool { return b.value != 0 })), nil
}

func (e *external) values(leaves []term.T) ([]binding, error) {
	values, err := e.process.Values(leaves)
	bindings := make([]binding, len(values))
	for i, value := range values {
		if bindings[i].leaf = leaves[i]; e.table.Width(leaves[i]) > 64 {
			bindings[i].wide = value
		} else {
			bindings[i].value = value.Uint64()
		}
	}
	return bindings, err
}

func (e *external) count(s *Stats) { s.SATCalls = e.calls }

func (e *external) close() { e.process.Close() }

// dumped numbers the files of every Solver, so that they sort in the order they were asked.
var dumped atomic.Int64

// dumpQuery writes a script that asks for all the conjuncts and, if there are goals, one of them.
func (s *Solver) dumpQuery(conjuncts, goals []term.T) error {
	if s.dump == "" {
		return nil
	}
	err := os.MkdirAll(s.dump, 0o777)
	if err == nil {
		name := fmt.Sprintf("%s/query-%d-%06d.smt2", s.dump, os.Getpid(), dumped.Add(1))
		err = os.WriteFile(name, smtlib.Script(s.table, conjuncts, goals), 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot dump a query: %w", err)
	}
	return nil
}
