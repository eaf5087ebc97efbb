package link

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"cupel/internal/ir"
)

// identity is what all the references to one function share.
type identity struct {
	name   string
	module *ir.Module // nil unless it is static
}

func identityOf(s *ir.Symbol) identity {
	if s.Linkage == ir.Local {
		return identity{s.Name, s.Module}
	}
	return identity{name: s.Name}
}

// Stub sends every use of the functions that a user calls name to another. Like the rest of this
// file, it must be called before anything is resolved.
func (p *Program) Stub(name string, with *ir.Symbol) error {
	all, err := p.everyNamed(name)
	for _, s := range all {
		p.replaced[identityOf(s)] = with
	}
	return err
}

// Hollow takes the bodies of the functions that a user calls name, and returns their symbols' names.
func (p *Program) Hollow(name string) (names []string, err error) {
	all, err := p.everyNamed(name)
	for _, s := range all {
		p.replaced[identityOf(s)] = &ir.Symbol{Name: s.Name, Module: s.Module, IsFunction: true, Signature: s.Signature}
		names = append(names, s.Name)
	}
	return names, err
}

// everyNamed lists the functions of a name that the modules define or call: each overload, and each
// file's static one.
func (p *Program) everyNamed(name string) (all []*ir.Symbol, err error) {
	for _, m := range p.modules {
		for _, s := range m.Symbols {
			if s.IsFunction && (isNamed(s, name) || strings.HasSuffix(sourceName(s.Name), "::"+name)) {
				all = append(all, s)
			}
		}
	}
	if len(all) > 0 {
		return all, nil
	}
	s, err := p.find(name)
	if err != nil {
		return nil, err
	}
	return []*ir.Symbol{s}, nil
}

// Declared returns the modules' symbol of an external name, or nil.
func (p *Program) Declared(name string) *ir.Symbol {
	if p.observer != nil {
		p.observer.Declared(name, p.names[name])
	}
	return p.names[name]
}

const fileLocalPrefix = "__CPROVER_file_local_"

// IsFileLocalName reports whether name is the one by which CBMC exports the static function at a place.
func IsFileLocalName(name string, at ir.Location) bool {
	return name == fileLocalPrefix+strings.NewReplacer(".", "_", "-", "_").Replace(filepath.Base(at.File))+"_"+at.Function
}

func hasFileLocalName(s *ir.Symbol, name string) bool {
	return strings.HasPrefix(name, fileLocalPrefix) && s.Linkage == ir.Local && strings.HasSuffix(name, s.Name) && IsFileLocalName(name, definedAt(s))
}

// JoinFileLocals makes each name that CBMC gives a static function stand for that function. A module
// that defines such a name replaces the function. It returns the names that nothing defines.
func (p *Program) JoinFileLocals() (missing []string) {
	for name, exported := range p.names {
		if !strings.HasPrefix(name, fileLocalPrefix) {
			continue
		}
		statics := slices.DeleteFunc(p.functions(), func(s *ir.Symbol) bool { return !hasFileLocalName(s, name) })
		switch {
		case exported.IsDefined():
			for _, s := range statics {
				p.replaced[identityOf(s)] = exported
			}
		case len(statics) > 0:
			p.replaced[identityOf(exported)] = statics[0]
		default:
			missing = append(missing, name)
		}
	}
	return missing
}

// Arbitrate settles the names that several modules define, which Link would refuse. The first of
// the leading modules to define a name wins. A name that only the others define becomes an error
// once it is used, since a project's build holds several programs.
func Arbitrate(modules []*ir.Module, leading int) {
	definitions := map[string][]*ir.Symbol{}
	for _, m := range modules {
		for _, s := range m.Symbols {
			if s.Linkage == ir.Strong {
				definitions[s.Name] = append(definitions[s.Name], s)
			}
		}
	}
	for all := range maps.Values(definitions) {
		for _, loser := range all[1:] {
			loser.Linkage = ir.Weak
		}
		first := all[0]
		if len(all) == 1 || slices.Index(modules, first.Module) < leading {
			continue
		}
		original := *first
		conflict := func() error { return duplicated(&original, all[1]) }
		if first.Func != nil {
			first.Func = func() (*ir.Func, error) { return nil, conflict() }
		} else if first.Global != nil {
			first.Global = func() (*ir.Global, error) { return nil, conflict() }
		}
	}
}

func duplicated(first, second *ir.Symbol) error {
	return fmt.Errorf("%s is defined in both %s and %s: remove one definition, or make one static%s%s",
		display(first.Name), first.Module.Name, second.Module.Name, note(first, "the first definition"), note(second, "the second definition"))
}

// note returns a line that says where a symbol is defined, if that is known.
func note(s *ir.Symbol, what string) string {
	if at := definedAt(s); at.Line > 0 {
		return fmt.Sprintf("\n%s:%d: note: %s is here", at.File, at.Line, what)
	}
	return ""
}

func definedAt(s *ir.Symbol) ir.Location {
	if s.Func != nil {
		if f, err := s.Func(); err == nil {
			return f.Debug.Locate(0)[0]
		}
	} else if s.Global != nil {
		if g, err := s.Global(); err == nil && g.Variable != nil {
			return g.Variable().Declared
		}
	}
	return ir.Location{}
}
