package equivalence

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"cupel/internal/engine"
	"cupel/internal/front/thumb"
	"cupel/internal/front/wasm"
)

// Options are the choices that users make.
type Options struct {
	AssumeInBounds bool     // leave out of the claim the executions that trap out of bounds
	Only           []string // the functions to report on; all if it is empty
}

// Verdict is the answer for one function.
type Verdict struct {
	Name           string
	Verdict        engine.Verdict
	Method         string // how it was verified
	Counterexample *Counterexample
	Gaps           []engine.Gap
	Assumes        []*wasm.Function // the callees whose own proofs it rests on
	Elapsed        time.Duration
}

// Pair is a module and the code that was compiled from it.
type Pair struct {
	module  *wasm.Module
	image   *thumb.Image
	abi     *ABI
	options Options
	*layout

	asked   []claim
	names   map[claim]string
	bodies  map[*wasm.Function]*thumb.Symbol // what the code's own calls go to
	callees map[thumb.Place]*wasm.Function
	imports map[string]*wasm.Function
	bare    sync.Map // by index, true for the functions whose bodies are not passed the instance
}

func newPair(module *wasm.Module, image *thumb.Image, abi *ABI, options Options) *Pair {
	return &Pair{
		module: module, image: image, abi: abi, options: options, layout: newLayout(module, image, abi), names: map[claim]string{},
		bodies: map[*wasm.Function]*thumb.Symbol{}, callees: map[thumb.Place]*wasm.Function{}, imports: map[string]*wasm.Function{},
	}
}

// NewPair finds each function's code. An error means that the two do not belong together.
func NewPair(module *wasm.Module, image *thumb.Image, abi *ABI, options Options) (*Pair, error) {
	pair := newPair(module, image, abi, options)
	if len(module.Memories) > 0 && module.Memories[0].Min > mostPages {
		return nil, fmt.Errorf("the module's memory has at least %d pages, and the ABI allows %d", module.Memories[0].Min, mostPages)
	}
	for _, f := range module.Functions {
		if err := pair.bind(f); err != nil {
			return nil, err
		}
	}
	for _, name := range options.Only {
		if !slices.ContainsFunc(pair.asked, func(c claim) bool { return pair.names[c] == name || slices.Contains(c.function.Exports, name) }) {
			return nil, fmt.Errorf("no function that has code is named %q", name)
		}
	}
	if len(pair.asked) == 0 {
		return nil, fmt.Errorf("the module exports no function that it defines, and no symbol names one of its others")
	}
	return pair, nil
}

// find returns the function that the first of some names has. A name may hold one * for any text.
func (pair *Pair) find(candidates []string) *thumb.Symbol {
	for _, name := range candidates {
		if s := pair.image.Symbol(name); s != nil && s.Section != nil {
			return s
		}
		if before, after, ok := strings.Cut(name, "*"); ok {
			for _, s := range pair.image.Functions {
				if rest, ok := strings.CutPrefix(s.Name, before); ok && strings.HasSuffix(rest, after) {
					return s
				}
			}
		}
	}
	return nil
}

func (pair *Pair) wants(name string) bool {
	return len(pair.options.Only) == 0 || slices.Contains(pair.options.Only, name)
}

func (pair *Pair) bind(f *wasm.Function) error {
	if f.Import != nil {
		for _, name := range names(pair.abi.ImportSymbols, f, "") {
			pair.imports[name] = f
		}
		return nil
	}
	body := pair.find(names(pair.abi.FunctionSymbols, f, f.String()))
	if body != nil && body.IsThumb() && pair.callees[body.Place] == nil {
		pair.bodies[f], pair.callees[body.Place], pair.image.Own[body.Place] = body, f, true
	}
	for _, export := range slices.DeleteFunc(slices.Clone(f.Exports), func(name string) bool { return !pair.wants(name) }) {
		candidates := names(pair.abi.ExportSymbols, f, export)
		entry := pair.find(candidates)
		switch {
		case entry == nil:
			return fmt.Errorf("the module exports %q, but the code has no symbol %s: check that it was compiled from this module "+
				"and that --abi is right, or choose functions with --function", export, strings.Join(candidates, " or "))
		case !entry.IsThumb():
			return fmt.Errorf("the symbol %s is not Thumb code: compile for a Cortex-M target", entry.Name)
		case body != nil && entry.Place == body.Place:
			entry = body
		}
		pair.ask(claim{f, entry}, export)
	}
	if pair.bodies[f] != nil && pair.wants(f.String()) && (pair.abi.InternalFunctionsConform && len(f.Exports) == 0 || pair.isInTable(f)) {
		name := f.String()
		if len(f.Exports) > 0 {
			name = body.Name
		}
		pair.ask(claim{f, body}, name)
	}
	return nil
}

func (pair *Pair) isInTable(f *wasm.Function) bool {
	return slices.ContainsFunc(pair.module.Elements, func(s wasm.Segment[int]) bool { return slices.Contains(s.Contents, f.Index) })
}

func (pair *Pair) ask(c claim, name string) {
	if !slices.Contains(pair.asked, c) {
		pair.asked, pair.names[c] = append(pair.asked, c), name
	}
}

// callee returns the function that a call of a symbol means, or nil.
func (pair *Pair) callee(s *thumb.Symbol) *wasm.Function {
	if f := pair.callees[s.Place]; f != nil {
		return f
	}
	return pair.imports[s.Name]
}

func (pair *Pair) conventionOf(callee int, s wasm.Signature) convention {
	bare, _ := pair.bare.Load(callee)
	return pair.abi.allocate(s, pair.abi.Instance && bare != true)
}
