package why3

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/link"
	"cupel/internal/proof/contract"
)

// Input is a program, and what to say of it.
type Input struct {
	Program   *link.Program
	Modules   []*ir.Module // those whose types get theories
	Contracts *contract.Set
	Functions []*ir.Symbol
	Subjects  []*ir.Symbol // those of them that get goals
	Disabled  check.Set
	Models    Models

	// Doubts adds, for each subject, a goal that can be proved only if its premises are contradictory.
	Doubts bool
}

// Document is a file of Why3 modules.
type Document struct {
	Text   string
	Goals  []Goal
	Doubts []Goal
}

// Goal is one obligation.
type Goal struct {
	Module, Name string           // in the file; no other goal has the name
	Clause       *contract.Clause // nil unless it is for one
	Explanation  string
	At           ir.Location

	isDoubt bool
}

type writer struct {
	Input
	*library
	goals        []Goal
	numbers      map[string]*big.Int
	goalNames    names
	moduleNames  names
	effectsKnown map[*ir.Func]*effects
	reachKnown   map[*ir.Symbol][]*ir.Symbol
}

// failure is the panic that carries an error in the input to Write.
type failure struct{ error }

func must[T any](v T, err error) T {
	if err != nil {
		panic(failure{err})
	}
	return v
}

// Write translates a program.
func Write(input Input) (_ *Document, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.error
		default:
			panic(r)
		}
	}()
	// Uninitialised bytes all have one value here, so nothing may be allowed to depend on them.
	input.Disabled &^= check.Of(check.Uninitialised)
	w := &writer{
		Input: input, library: newLibrary(input.Models, input.Program.Target), goalNames: names{}, moduleNames: names{},
		numbers: map[string]*big.Int{}, effectsKnown: map[*ir.Func]*effects{}, reachKnown: map[*ir.Symbol][]*ir.Symbol{},
	}
	for _, module := range input.Modules {
		if module.Shapes != nil {
			for _, shape := range must(module.Shapes.Aggregates()) {
				w.kindOf(shape)
			}
		}
	}
	type module struct{ name, text string }
	var functions []module
	for _, s := range input.Functions {
		name := "F" + w.moduleNames.fresh("function_" + s.Name)[1:]
		functions = append(functions, module{name, w.function(s, name)})
	}
	w.complete()
	theories := w.out.String()
	w.out.Reset()
	// Writing a function may add a conversion between widths, which then comes just before it.
	for _, f := range functions {
		w.write(f.name, f.text)
	}
	document := &Document{Text: w.heading() + theories + w.out.String()}
	for _, g := range w.goals {
		if g.isDoubt {
			document.Doubts = append(document.Doubts, g)
		} else {
			document.Goals = append(document.Goals, g)
		}
	}
	return document, nil
}

func (w *writer) heading() string {
	model := func(other bool, names ...string) string {
		if other {
			return names[1]
		}
		return names[0]
	}
	return fmt.Sprintf("(* Written by Cupel, with %s integers, %s floats and the %s model of memory. *)\n",
		model(w.MathematicalIntegers, "bit-vector", "mathematical"), model(w.RealFloats, "IEEE", "real"), model(w.DummyMemory, "default", "dummy"))
}

// Functions lists the functions that modules define, less those that gave way to another or are only a contract.
func Functions(program *link.Program, modules []*ir.Module, contracts *contract.Set) (functions []*ir.Symbol) {
	for _, module := range modules {
		for _, s := range module.Symbols {
			specifies := slices.ContainsFunc(contracts.Contracts, func(c *contract.Contract) bool { return c.Spec.Symbol == s && c.Subject != s })
			if resolved, err := program.Resolve(s); s.Func != nil && err == nil && resolved == s && !specifies && !strings.HasPrefix(s.Name, "__cupel_") {
				functions = append(functions, s)
			}
		}
	}
	return functions
}
