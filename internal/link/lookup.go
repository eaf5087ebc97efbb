package link

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/ianlancetaylor/demangle"

	"cupel/internal/ir"
)

// Lookup returns the function that a user calls name. That is the external symbol of that name,
// if a module defines one. Otherwise it is the only function of the modules, static ones
// included, that has the name in its source, with or without its parameter types and outer
// namespaces. Last of all, it is a library's symbol.
func (p *Program) Lookup(name string) (*ir.Symbol, error) {
	s, err := p.lookup(name)
	if p.observer != nil {
		p.observer.LookedUp(name, s)
	}
	return s, err
}

func (p *Program) lookup(name string) (*ir.Symbol, error) {
	s := p.names[name]
	if s == nil || !s.IsDefined() {
		var err error
		if s, err = p.find(name); err != nil {
			return nil, err
		}
	}
	if !s.IsFunction {
		return nil, fmt.Errorf("%s is a variable in %s, not a function", display(name), s.Module.Name)
	}
	return p.resolve(s)
}

func (p *Program) find(name string) (*ir.Symbol, error) {
	var exact, inner []*ir.Symbol
	near := map[string]int{}
	for _, s := range p.functions() {
		source := sourceName(s.Name)
		switch {
		case isNamed(s, name):
			exact = append(exact, s)
		case s.Module.Library:
		case strings.HasSuffix(source, "::"+name):
			inner = append(inner, s)
		default:
			last := source[strings.LastIndexByte(source, ':')+1:]
			if d := min(distance(name, source), distance(name, last)); d <= max(2, len(name)/3) && d < len(name) {
				near[source] = d
			}
		}
	}
	if exact == nil {
		exact = inner
	}
	if len(exact) == 1 {
		return exact[0], nil
	}
	if len(exact) > 1 {
		return nil, ambiguous(name, exact)
	}
	s, err := p.search(name, p.names[name])
	switch {
	case err != nil || s != nil && s.IsDefined():
		return s, err
	case s != nil:
		return nil, fmt.Errorf("%s is declared in %s but not defined: add the file that defines it", display(name), s.Module.Name)
	}
	return nil, missing(name, near)
}

func isNamed(s *ir.Symbol, name string) bool {
	return name == s.Name || name == sourceName(s.Name) || strings.Contains(name, "(") && name == demangle.Filter(s.Name, maxDemangled) || hasFileLocalName(s, name)
}

// functions lists the functions that the modules define, less those that gave way to another.
func (p *Program) functions() []*ir.Symbol {
	var all []*ir.Symbol
	for _, m := range p.modules {
		for _, s := range m.Symbols {
			if s.IsFunction && s.IsDefined() && (s.Linkage == ir.Local || p.names[s.Name] == s) {
				all = append(all, s)
			}
		}
	}
	return all
}

func distance(a, b string) int {
	return levenshtein.ComputeDistance(strings.ToLower(a), strings.ToLower(b))
}

const maxListed = 5

func ambiguous(name string, matches []*ir.Symbol) error {
	var places []string
	for _, s := range matches[:min(len(matches), maxListed)] {
		places = append(places, display(s.Name)+" in "+s.Module.Name)
	}
	return fmt.Errorf("%d functions are named %q, such as %s", len(matches), name, strings.Join(places, " and "))
}

func missing(name string, near map[string]int) error {
	if len(near) == 0 {
		return fmt.Errorf("no function is named %q", name)
	}
	names := slices.SortedFunc(maps.Keys(near), func(a, b string) int {
		return cmp.Or(near[a]-near[b], strings.Compare(a, b))
	})
	names = names[:min(len(names), maxListed)]
	for i := range names {
		names[i] = strconv.Quote(names[i])
	}
	return fmt.Errorf("no function is named %q: did you mean %s?", name, strings.Join(names, " or "))
}

// maxDemangled bounds a demangled name to 2^16 bytes, as a short symbol can expand exponentially.
var maxDemangled = demangle.MaxLength(16)

// sourceName returns the qualified name that a symbol has in C, C++ or Rust.
func sourceName(symbol string) string {
	return demangle.Filter(symbol, demangle.NoParams, maxDemangled)
}

// display returns a symbol's name for a message.
func display(symbol string) string { return strconv.Quote(demangle.Filter(symbol, maxDemangled)) }
