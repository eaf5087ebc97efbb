// Package solver decides queries over terms, asking a SAT or SMT solver as little as it can.
//
// A conjunction is first tried under the caller's hint. Only the conjuncts that share variables
// with one that fails go further: to the answers remembered, to a short local search, and last to
// the back end. That is either a circuit given to CaDiCaL (packages blast, circuit and sat) or an
// SMT-LIB process (package smtlib).
//
// Back ends see an array read as a variable. Congruence, like the caller's own theory, is added
// only where a candidate model breaks it. Every model is checked by evaluation before it is
// returned, so a wrong Sat is impossible; an Unsat rests on the encoding and on the solver.
package solver

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"time"

	"cupel/internal/solver/algebra"
	"cupel/internal/solver/sat"
	"cupel/internal/solver/smtlib"
	"cupel/internal/term"
	"cupel/internal/timeshare"
)

// Answer says whether a query is satisfiable.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota
	Sat
	Unsat
)

func (a Answer) String() string { return [...]string{"unknown", "sat", "unsat"}[a] }

// Options configures a Solver.
type Options struct {
	Name  string // one of Names; empty means CaDiCaL
	Dump  string // a folder for the queries that reach the back end
	Cores int
	// Own and Spare are seats on the first core and the second, if those are shared.
	Own, Spare *timeshare.Seat

	NoAlgebra bool // the back end gets every goal as it is
}

// Stats counts a Solver's work.
type Stats struct {
	Queries    int
	Remembered int // queries answered from earlier ones
	Searched   int // queries answered by local search
	Linear     int // goals refuted by inequalities
	Simulated  int // goals decided by fuzzing, enumeration or diagrams
	Merged     int // gates, by sweeping
	Lemmas     int
	SATCalls   int // calls to CaDiCaL, or to the SMT solver
	Conflicts  int
	Gates      int
	Time       time.Duration
}

// backEnd decides queries in which array reads are free variables. Its facts hold in every real
// model, and its effort is a number of conflicts.
type backEnd interface {
	// satisfy also returns, after Unsat, some conjuncts that cannot hold together.
	satisfy(conjuncts []term.T, effort int) (Answer, []term.T, error)
	findAny(goals, facts []term.T, effort int, interlude sat.Interlude) (Answer, int, error)
	// values gives those of variables and array reads, after Sat.
	values(leaves []term.T) ([]binding, error)
	count(*Stats)
	close()
}

// binding is the value of a variable or an array read.
type binding struct {
	leaf  term.T
	value uint64
	wide  *big.Int // in place of value, for over 64 bits
}

// Solver decides queries over one table. It is not safe for concurrent use.
type Solver struct {
	// Lemmas, if set, is a background theory: it returns valid facts that a candidate model
	// violates. Every model returned has passed it.
	Lemmas func(*term.Evaluator) []term.T

	ctx     context.Context
	table   *term.Table
	backEnd backEnd
	dump    string
	eval    *term.Evaluator
	slicer  slicer
	memory  memory
	search  search
	refuted map[term.T]bool
	facts   []term.T // the lemmas that goals have needed
	stats   Stats

	algebra    *algebra.Simplifier // nil if it is turned off
	simplified map[term.T]term.T
	visited    int // terms, in looking for products
	linear     map[term.T]*linearAttempt
}

const builtIn = "cadical"

// Names lists the back ends, the default first.
func Names() []string { return append([]string{builtIn}, smtlib.Names()...) }

// Available says why a back end cannot be used, if it cannot.
func Available(name string) error {
	if name == "" || name == builtIn {
		return nil
	}
	return smtlib.Available(name)
}

// New returns a solver whose queries all fail with ctx's error once ctx ends.
func New(ctx context.Context, t *term.Table, o Options) (*Solver, error) {
	s := &Solver{
		ctx: ctx, table: t, dump: o.Dump, eval: t.NewEvaluator(&term.Model{}),
		slicer: slicer{supports: newSupports(t)}, memory: newMemory(), search: newSearch(t), refuted: map[term.T]bool{},
	}
	if !o.NoAlgebra {
		s.algebra, s.simplified, s.linear = algebra.New(t), map[term.T]term.T{}, map[term.T]*linearAttempt{}
		s.algebra.Stop = ctx.Done()
	}
	if o.Name == "" || o.Name == builtIn {
		s.backEnd = newCircuits(ctx, t, o)
		return s, nil
	}
	process, err := smtlib.Start(ctx, t, o.Name)
	if err != nil {
		return nil, err
	}
	s.backEnd = &external{table: t, process: process}
	return s, nil
}

// Close frees the back end.
func (s *Solver) Close() { s.backEnd.close() }

// Stats returns the work done so far.
func (s *Solver) Stats() Stats {
	stats := s.stats
	s.backEnd.count(&stats)
	return stats
}

func (s *Solver) finishQuery(start time.Time) {
	s.stats.Queries++
	s.stats.Time += time.Since(start)
}

// unlimited is more conflicts than any search meets.
const unlimited = math.MaxInt / 4

func orDefaults(hint *term.Model, effort int) (*term.Model, int) {
	if hint == nil {
		hint = &term.Model{}
	}
	if effort <= 0 {
		effort = unlimited
	}
	return hint, effort
}

// failing returns the conjuncts that do not hold in m.
func (s *Solver) failing(conjuncts []term.T, m *term.Model) (failed []term.T) {
	s.eval.Use(m)
	for _, x := range conjuncts {
		if !s.eval.Holds(x) {
			failed = append(failed, x)
		}
	}
	return failed
}

// theoryLemmas returns the facts of the caller's theory that m violates.
func (s *Solver) theoryLemmas(m *term.Model) []term.T {
	if s.Lemmas == nil {
		return nil
	}
	s.eval.Use(m)
	lemmas := s.failing(s.Lemmas(s.eval), m)
	s.stats.Lemmas += len(lemmas)
	return lemmas
}

// readModel lays the back end's values for leaves over base. If the result does not satisfy the
// conjuncts, as the back end said that it would, it also returns the lemmas that explain why.
func (s *Solver) readModel(base *term.Model, conjuncts, leaves []term.T) (*term.Model, []term.T, error) {
	bindings, err := s.backEnd.values(leaves)
	if err != nil {
		return nil, nil, err
	}
	m := s.bind(base, bindings)
	failed := s.failing(conjuncts, m)
	if len(failed) == 0 {
		return m, nil, nil
	}
	lemmas := s.congruence(leaves, conjuncts)
	if len(lemmas) == 0 {
		return nil, nil, fmt.Errorf("the solver's model does not satisfy %s", s.table.Format(failed[0], 3))
	}
	s.stats.Lemmas += len(lemmas)
	return m, lemmas, nil
}
