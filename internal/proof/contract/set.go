package contract

import (
	"cmp"
	"slices"

	"github.com/ianlancetaylor/demangle"

	"cupel/internal/ir"
	"cupel/internal/link"
)

// Set is the contracts of a program. It never changes.
type Set struct {
	// Contracts lists them in the order of the modules, and of the source within each.
	Contracts []*Contract

	program   *link.Program
	bySubject map[*ir.Symbol]*Contract
	bodies    map[*ir.Symbol]*ir.Func
	clauses   map[*ir.Symbol]*Clause
	loops     map[*ir.Symbol]bool
}

// Find reads every function of the modules that has clauses. A contract in a definition comes
// before one on a declaration, and the first of those before any other.
func Find(program *link.Program, modules []*ir.Module) (*Set, error) {
	s := &Set{
		program: program, bySubject: map[*ir.Symbol]*Contract{}, bodies: map[*ir.Symbol]*ir.Func{},
		clauses: map[*ir.Symbol]*Clause{}, loops: map[*ir.Symbol]bool{},
	}
	for _, module := range modules {
		if !slices.ContainsFunc(module.Symbols, func(s *ir.Symbol) bool { return s.Name == clauseMarker }) {
			continue
		}
		first := len(s.Contracts)
		for _, symbol := range module.Symbols {
			if symbol.Func == nil {
				continue
			}
			if err := s.read(symbol); err != nil {
				return nil, err
			}
		}
		slices.SortStableFunc(s.Contracts[first:], func(a, b *Contract) int {
			p, q := a.Spec.Debug.Locate(0)[0], b.Spec.Debug.Locate(0)[0]
			return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line))
		})
	}
	return s, nil
}

func (s *Set) read(symbol *ir.Symbol) error {
	f, err := symbol.Func()
	if err != nil || findCall(f, clauseMarker) == nil {
		return err
	}
	subject := symbol
	if in := findCall(f, specifiesMarker); in != nil {
		if len(in.Args) != 2 || !in.Args[1].IsConst() || f.Consts[^in.Args[1]].Symbol == nil {
			return malformed(f, in, "the contract names no function")
		}
		subject, f = f.Consts[^in.Args[1]].Symbol, clone(f)
		f.Debug = standingFor{f.Debug, demangle.Filter(subject.Name, demangle.NoParams)}
	}
	e := extraction{set: s, subject: demangle.Filter(subject.Name, demangle.NoParams), results: f.Results, counts: map[string]int{}}
	body, spec, err := e.split(f)
	if err != nil {
		return err
	}
	s.bodies[symbol], s.loops[symbol] = body, e.hasLoops
	if spec == nil {
		return nil
	}
	if subject, err = s.program.Resolve(subject); err != nil {
		return err
	}
	found := &Contract{subject, spec, f.Results, e.own}
	if known := s.bySubject[subject]; known == nil {
		s.bySubject[subject], s.Contracts = found, append(s.Contracts, found)
	} else if subject == symbol {
		*known = *found
	}
	return nil
}

// standingFor gives a function that is only a contract its subject's name.
type standingFor struct {
	ir.Debug
	name string
}

func (d standingFor) Locate(at ir.Pos) []ir.Location {
	locations := slices.Clone(d.Debug.Locate(at))
	locations[len(locations)-1].Function = d.name
	return locations
}

// Of returns the contract of a resolved symbol, or nil.
func (s *Set) Of(subject *ir.Symbol) *Contract { return s.bySubject[subject] }

// Clause returns the clause that a call of the symbol stands for, or nil.
func (s *Set) Clause(callee *ir.Symbol) *Clause { return s.clauses[callee] }

// HasLoopClauses reports whether any loop of a resolved symbol has a clause.
func (s *Set) HasLoopClauses(symbol *ir.Symbol) bool { return s.loops[symbol] }

// Body returns the code to run for a resolved symbol that has a definition.
func (s *Set) Body(symbol *ir.Symbol) (*ir.Func, error) {
	if f := s.bodies[symbol]; f != nil {
		return f, nil
	}
	return symbol.Func()
}
