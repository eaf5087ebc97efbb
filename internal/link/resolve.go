package link

import (
	"fmt"
	"slices"

	"cupel/internal/ir"
)

// Resolve returns the definition that s stands for, with aliases followed. If there is none, it
// returns an undefined Symbol, the same one for every reference to the name, which is weak only
// if all the modules' references are. A library's references count only for names that no module
// mentions, and then the first to be resolved decides.
func (p *Program) Resolve(s *ir.Symbol) (*ir.Symbol, error) {
	resolved, err := p.resolve(s)
	if p.observer != nil && err == nil {
		p.observer.Resolved(s, resolved)
	}
	return resolved, err
}

func (p *Program) resolve(s *ir.Symbol) (*ir.Symbol, error) {
	if len(p.replaced) > 0 && p.replaced[identityOf(s)] != nil {
		return p.replaced[identityOf(s)], nil
	}
	s, err := p.bind(s)
	for aliases := []*ir.Symbol(nil); err == nil && s.Alias != nil; {
		if slices.Contains(aliases, s) {
			return nil, fmt.Errorf("%s in %s is an alias of itself", display(s.Name), s.Module.Name)
		}
		// An alias is another name for its module's definition, even one that has given way.
		if aliases, s = append(aliases, s), s.Alias; !s.IsDefined() {
			s, err = p.bind(s)
		}
	}
	if err == nil && p.Substitute != nil {
		return p.Substitute(s)
	}
	return s, err
}

// bind returns the symbol that has s's name throughout the program.
func (p *Program) bind(s *ir.Symbol) (*ir.Symbol, error) {
	if s.Linkage == ir.Local {
		return s, nil
	}
	found := p.names[s.Name]
	if found == nil {
		found = s
	} else if found.IsDefined() {
		return found, checkKinds(found, s)
	}
	found, err := p.search(s.Name, found)
	if err != nil {
		return nil, err
	}
	return found, checkKinds(found, s)
}

// search settles a name that no module defines: on the first library's definition, or else on
// the fallback, which may be nil.
func (p *Program) search(name string, fallback *ir.Symbol) (*ir.Symbol, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	found, asked := p.external[name]
	for i := 0; !asked && found == nil && i < len(p.libraries); i++ {
		var err error
		if found, err = p.libraries[i].Find(name); err != nil {
			return nil, fmt.Errorf("looking for %s: %w", display(name), err)
		}
		if found != nil {
			if err := p.checkTarget(found.Module); err != nil {
				return nil, err
			}
		}
	}
	if found == nil {
		found = fallback
	}
	p.external[name] = found
	return found, nil
}
