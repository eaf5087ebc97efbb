// Package solver decides queries over terms.
package solver

import (
	"context"
	"errors"
	"time"

	"cupel/internal/term"
)

// Answer says whether a query is satisfiable.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota
	Sat
	Unsat
)

// Options configures a Solver.
type Options struct {
	Name  string // one of Names; empty means CaDiCaL
	Dump  string // a folder for the queries that reach a solver
	Cores int
}

// Stats counts a Solver's work.
type Stats struct {
	Queries, SATCalls int
	Time              time.Duration
}

// Solver decides queries over one table.
type Solver struct {
	// Lemmas returns valid facts that a candidate model violates.
	Lemmas func(*term.Evaluator) []term.T
	stats  Stats
}

var errNoBackEnd = errors.New("no back end is built in")

// Names lists the back ends.
func Names() []string { return []string{"cadical", "z3", "cvc5", "bitwuzla", "yices"} }

// Available says why a back end cannot be used, if it cannot.
func Available(string) error { return nil }

// New returns a solver.
func New(context.Context, *term.Table, Options) (*Solver, error) { return &Solver{}, nil }

// Close releases the back end.
func (s *Solver) Close() {}

// Stats returns the work done so far.
func (s *Solver) Stats() Stats { return s.stats }

// Satisfy decides a conjunction.
func (s *Solver) Satisfy([]term.T, *term.Model, int) (Answer, *term.Model, error) {
	return Unknown, nil, errNoBackEnd
}

// FindAny decides a disjunction.
func (s *Solver) FindAny([]term.T, *term.Model, int) (Answer, int, *term.Model, error) {
	return Unknown, 0, nil, errNoBackEnd
}
