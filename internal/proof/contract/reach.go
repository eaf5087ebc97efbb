package contract

import (
	"slices"

	"cupel/internal/ir"
)

// Reach lists the user's functions and variables that running a function, or reading its contract,
// can come to name. The function is among them only if it may call itself.
func (s *Set) Reach(function *ir.Symbol) ([]*ir.Symbol, error) {
	reached, seen := []*ir.Symbol{function}, map[*ir.Symbol]bool{}
	for i := 0; i < len(reached); i++ {
		named, err := s.named(reached[i])
		for _, symbol := range named {
			if symbol, err = s.program.Resolve(symbol); err != nil {
				break
			}
			if !seen[symbol] && !symbol.Module.Library {
				seen[symbol], reached = true, append(reached, symbol)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return reached[1:], nil
}

func (s *Set) named(symbol *ir.Symbol) (named []*ir.Symbol, err error) {
	var consts []ir.Const
	if c := s.Of(symbol); c != nil {
		consts = append(consts, c.Spec.Consts...)
	}
	if symbol.Func != nil {
		f, err := s.Body(symbol)
		if err != nil {
			return nil, err
		}
		consts = append(consts, f.Consts...)
	}
	for _, c := range consts {
		if c.Symbol != nil {
			named = append(named, c.Symbol)
		}
	}
	if symbol.Global != nil {
		g, err := symbol.Global()
		if err != nil {
			return nil, err
		}
		for _, r := range g.Relocations {
			named = append(named, r.Symbol)
		}
	}
	return named, nil
}

// Subjects lists the functions to prove so that every clause in the modules' definitions is. Those are
// the functions with contracts, and for loops that none of those reaches, main or else the loop's own function.
func (s *Set) Subjects(modules []*ir.Module) (subjects []*ir.Symbol, err error) {
	var open, mains []*ir.Symbol
	for _, module := range modules {
		for _, symbol := range module.Symbols {
			if s.HasLoopClauses(symbol) {
				open = append(open, symbol)
			}
			if symbol.Name == "main" && symbol.Func != nil {
				mains = append(mains, symbol)
			}
		}
	}
	var candidates []*ir.Symbol
	for _, c := range s.Contracts {
		if c.Subject.Func != nil {
			candidates = append(candidates, c.Subject)
		}
	}
	for _, candidate := range slices.Concat(candidates, mains, open) {
		reached, err := s.Reach(candidate)
		if err != nil {
			return nil, err
		}
		before := len(open)
		open = slices.DeleteFunc(open, func(f *ir.Symbol) bool { return f == candidate || slices.Contains(reached, f) })
		if (s.Of(candidate) != nil || len(open) < before) && !slices.Contains(subjects, candidate) {
			subjects = append(subjects, candidate)
		}
	}
	return subjects, nil
}

// CallsFresh reports whether a precondition itself says that a parameter is Fresh.
func (s *Set) CallsFresh(c *Contract, param int) bool {
	for in := range instrs(c.Spec) {
		clause := s.Clause(Callee(c.Spec, in))
		if clause == nil || clause.Kind != Requires {
			continue
		}
		captured := slices.Index(in.Args[1:], ir.Value(param))
		for claim := range instrs(clause.Func) {
			if captured >= 0 && calls(clause.Func, claim, Fresh) && claim.Args[1] == ir.Value(captured) {
				return true
			}
		}
	}
	return false
}
