package engine

import (
	"context"

	"cupel/internal/ir"
	"cupel/internal/link"
	"cupel/internal/solver"
	"cupel/internal/term"
	"cupel/internal/term/float"
	"cupel/internal/value"
)

// Session runs functions for a proof that relates several runs, and so poses its own queries. The
// functions meet their surroundings only through hooks, which see terms. All runs share one table
// of terms and one solver, and always merge.
type Session struct {
	Terms  *term.Table
	Solver *solver.Solver

	m *machine
}

// Hook gives a function without a body its meaning. Path is the condition under which it is
// called. The executions that call it go on only if it says so.
type Hook func(path term.T, args []term.T) (results []term.T, goOn bool)

// Shortfall is a Gap, with the condition under which a run meets it.
type Shortfall struct {
	Gap
	Reached term.T
}

// NewSession returns a session whose runs and queries stop when ctx ends.
func NewSession(ctx context.Context, target ir.Target, options Options) (*Session, error) {
	program, err := link.Link([]*ir.Module{{Target: target}})
	if err != nil {
		return nil, err
	}
	m, err := newMachine(ctx, program, nil, options, merging)
	if err != nil {
		return nil, err
	}
	m.hooks = map[*ir.Symbol]primitive{}
	return &Session{m.terms, m.solver, m}, nil
}

// Close frees the solver.
func (s *Session) Close() { s.m.solver.Close() }

// Declare returns a function that the hook defines.
func (s *Session) Declare(hook Hook) *ir.Symbol {
	symbol := &ir.Symbol{Name: "hook", IsFunction: true}
	s.m.hooks[symbol] = primitive{run: func(m *machine, c *primitiveCall) {
		args := make([]term.T, len(c.args))
		for i, arg := range c.args {
			args[i] = m.memory.Term(m.defined(arg))
		}
		results, goOn := hook(m.facts.Path().Term(), args)
		for i, x := range results {
			c.regs[c.in.results[i]] = m.memory.Of(x)
		}
		c.ended = c.ended || !goOn
	}}
	return symbol
}

// Run explores a function that has no parameters and never returns, on the inputs that meet an
// assumption. No loop goes round more than unwind times, unless that is zero.
func (s *Session) Run(f *ir.Func, assumed term.T, unwind int) (shortfalls []Shortfall) {
	m := s.m
	m.options.Unwind, m.ledger = unwind, ledger{ends: term.False}
	stopped := m.guarded(func() {
		if m.compiled[f.Symbol] == nil {
			m.compiled[f.Symbol] = m.compile(f)
		}
		body, witness := m.compiled[f.Symbol], &term.Model{}
		start := &state{
			frame: frame{regs: body.newRegisters()}, call: &activation{code: body}, path: m.root, heap: m.memory.NewHeap(),
			rounding: value.Int(float.ModeWidth, uint64(float.NearestEven)), witness: witness, hint: witness,
		}
		m.resume(start)
		m.assume(assumed)
		start.path = m.facts.Path()
		m.exhaust(start)
	})
	if stopped.gap != nil {
		return []Shortfall{{*stopped.gap, term.True}}
	}
	if m.stats.Obligations > 0 || stopped.input != nil {
		return []Shortfall{{Gap{Cause: InternalError, Detail: "a hosted function has a check of its own"}, term.True}}
	}
	for _, g := range m.gaps {
		shortfalls = append(shortfalls, Shortfall{Gap{Cause: g.cause, Detail: g.detail}, g.reached})
	}
	return shortfalls
}
