// Package link decides which definition each name stands for, as a linker does, but on demand.
//
// The given modules are checked against each other at once. Libraries are asked for a name only
// when a reference to it is resolved and no module defines it, so the user's definition always
// wins over a model's, for the model's own references too. No function or variable is ever
// loaded here, which is why types are not compared: the engine checks each call as it is made.
package link

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cupel/internal/ir"
)

// Library supplies definitions that the modules lack. A Program asks for each name at most once,
// and for one name at a time.
type Library interface {
	// Find returns the definition of name, or nil if the library has none.
	Find(name string) (*ir.Symbol, error)
}

// Program is a set of linked modules. It is safe for concurrent use.
type Program struct {
	Target ir.Target
	// Substitute, if set, sees each resolved symbol, and returns it or a model that replaces it.
	Substitute func(*ir.Symbol) (*ir.Symbol, error)

	modules []*ir.Module
	names   map[string]*ir.Symbol // the best that the modules have for each name; never changes

	replaced map[identity]*ir.Symbol

	observer Observer

	mutex     *sync.Mutex
	libraries []Library
	external  map[string]*ir.Symbol // what the names that no module defines have resolved to
}

// Link links the modules, with the libraries as a last resort, in order.
func Link(modules []*ir.Module, libraries ...Library) (*Program, error) {
	if len(modules) == 0 {
		return nil, errors.New("there is nothing to link")
	}
	p := &Program{
		Target:    modules[0].Target,
		modules:   modules,
		names:     make(map[string]*ir.Symbol, len(modules[0].Symbols)),
		mutex:     new(sync.Mutex),
		libraries: libraries,
		replaced:  map[identity]*ir.Symbol{},
		external:  map[string]*ir.Symbol{},
	}
	var conflicts []error
	for _, m := range modules {
		if err := p.checkTarget(m); err != nil {
			return nil, err
		}
		for i := 0; i < len(m.Symbols) && len(conflicts) < maxListed; i++ {
			if err := p.add(m.Symbols[i]); err != nil {
				conflicts = append(conflicts, err)
			}
		}
	}
	if conflicts != nil {
		return nil, errors.Join(conflicts...)
	}
	return p, nil
}

func (p *Program) add(s *ir.Symbol) error {
	if s.Linkage == ir.Local {
		return nil
	}
	old := p.names[s.Name]
	if old == nil {
		p.names[s.Name] = s
		return nil
	}
	if err := checkKinds(old, s); err != nil {
		return err
	}
	switch {
	case old.Linkage == ir.Strong && s.Linkage == ir.Strong:
		return duplicated(old, s)
	case !old.IsDefined() && !s.IsDefined():
		p.names[s.Name] = mergeReferences(old, s)
	case s.Linkage > old.Linkage:
		p.names[s.Name] = s
	}
	return nil
}

// mergeReferences returns one reference that says all that two references to a name say.
func mergeReferences(a, b *ir.Symbol) *ir.Symbol {
	merged := *a
	merged.Linkage = min(a.Linkage, b.Linkage)
	if a.Signature == nil {
		merged.Signature = b.Signature
	} else if b.Signature != nil {
		merged.Signature = func() *ir.Signature {
			if signature := a.Signature(); signature != nil {
				return signature
			}
			return b.Signature()
		}
	}
	return &merged
}

func checkKinds(a, b *ir.Symbol) error {
	if a.IsFunction == b.IsFunction {
		return nil
	}
	if b.IsFunction {
		a, b = b, a
	}
	return fmt.Errorf("%s is a function in %s but a variable in %s: make the declarations agree%s%s",
		display(a.Name), a.Module.Name, b.Module.Name, note(a, "the function"), note(b, "the variable"))
}

func (p *Program) checkTarget(m *ir.Module) error {
	a, b := p.Target, m.Target
	if a.PointerBits == b.PointerBits && a.BigEndian == b.BigEndian && architecture(a) == architecture(b) {
		return nil
	}
	return fmt.Errorf("%s was compiled for %s but %s for %s: compile both for one target",
		p.modules[0].Name, a.Triple, m.Name, b.Triple)
}

// architecture names t's instruction set. The rest of a triple is not compared, as compilers
// spell one platform in several ways.
func architecture(t ir.Target) string {
	name, _, _ := strings.Cut(t.Triple, "-")
	switch name {
	case "arm64":
		return "aarch64"
	case "i486", "i586", "i686":
		return "i386"
	default:
		return name
	}
}

// Mentions reports whether one of the given modules declares or defines name for others to see.
func (p *Program) Mentions(name string) bool {
	mentioned := p.names[name] != nil
	if p.observer != nil {
		p.observer.Mentioned(name, mentioned)
	}
	return mentioned
}

// Constructors lists the functions to run before the entry point, in order.
func (p *Program) Constructors() []*ir.Symbol {
	var all []*ir.Symbol
	for _, m := range p.modules {
		all = append(all, m.Constructors...)
	}
	return all
}

// Destructors lists the functions to run at exit, in order: the last module's come first.
func (p *Program) Destructors() []*ir.Symbol {
	var all []*ir.Symbol
	for _, m := range slices.Backward(p.modules) {
		all = append(all, m.Destructors...)
	}
	return all
}
