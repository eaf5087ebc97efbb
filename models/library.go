package models

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"cupel/internal/cache"
	"cupel/internal/crash"
	"cupel/internal/front/clang"
	"cupel/internal/front/compiler"
	"cupel/internal/front/llvm"
	"cupel/internal/ir"
)

// Library is the models as a link.Library. It does nothing until it is asked for one of them.
type Library struct {
	// Clients are the modules that will ask. When one file has to be compiled, all the others
	// that they name are compiled beside it.
	Clients []*ir.Module

	// Progress, if set, is told which files are about to be compiled, and whether that takes seconds.
	Progress func(files []string, slow bool)

	// Headers are the flags that find the target's headers, for the files that see any.
	Headers []string

	ctx       context.Context
	store     *cache.Cache
	findClang func() (*clang.Compiler, error)
	target    ir.Target

	own     *catalogue
	loaded  map[*Source]map[string]*ir.Symbol
	mangled map[string]*ir.Symbol // what the loaded files define, instances of templates included
}

// NewLibrary returns the models for a target. It calls findClang only if one is wanted.
func NewLibrary(ctx context.Context, store *cache.Cache, findClang func() (*clang.Compiler, error), target ir.Target) *Library {
	return &Library{
		ctx: ctx, store: store, findClang: findClang, target: target,
		own: new(catalogue), loaded: map[*Source]map[string]*ir.Symbol{}, mangled: map[string]*ir.Symbol{},
	}
}

// UseFolders puts the user's own models before Cupel's.
func (l *Library) UseFolders(folders []string) (err error) {
	l.own, err = readFolders(folders)
	return err
}

// Find returns the model of a function or variable, or nil if there is none.
func (l *Library) Find(name string) (*ir.Symbol, error) {
	if symbol, err := l.findIn(l.own, name); symbol != nil || err != nil {
		return symbol, err
	}
	if symbol := l.mangled[name]; symbol != nil {
		return symbol, nil
	}
	return l.findIn(builtIn(), name)
}

func (l *Library) findIn(c *catalogue, name string) (*ir.Symbol, error) {
	if target, ok := c.aliases[name]; ok {
		name = target
	}
	for _, source := range c.candidates(name) {
		if definitions, err := l.load(source); definitions[name] != nil || err != nil {
			return definitions[name], err
		}
	}
	return nil, nil
}

func (l *Library) load(source *Source) (map[string]*ir.Symbol, error) {
	if definitions := l.loaded[source]; definitions != nil {
		return definitions, nil
	}
	cc, err := l.findClang()
	if err != nil {
		return nil, err
	}
	text := source.text
	if source.folder != "" {
		// The user's may include any file, and a proof must not rest on an old one.
		preprocessed, err := l.compile(cc, source, "-E")
		if err != nil {
			return nil, err
		}
		text = string(preprocessed)
	}
	data, err := l.store.Read(l.entry(cc, source, text), func() ([]byte, error) { return l.compileAmongOthers(cc, source) })
	if err != nil {
		return nil, err
	}
	// libstdc++'s streams subtract unrelated pointers, and then ignore the result.
	strict := !source.hosted || source.folder != ""
	module, err := llvm.Read("the model "+source.Name, data, llvm.Options{Unoptimised: strict, Library: true})
	if err != nil {
		return nil, err
	}
	// What runs before and after main is settled before any model is loaded.
	registers := func(s *ir.Symbol) bool { return !s.IsDefined() && strings.HasSuffix(s.Name, "atexit") }
	if len(module.Constructors)+len(module.Destructors) > 0 || slices.ContainsFunc(module.Symbols, registers) {
		return nil, fmt.Errorf("the model %s has code to run before or after main; give it to Cupel as a source file instead", source.Name)
	}
	definitions := map[string]*ir.Symbol{}
	for _, symbol := range module.Symbols {
		if symbol.Linkage > ir.Local {
			if definitions[symbol.Name] = symbol; isMangled(symbol.Name) && symbol.Linkage == ir.Weak {
				l.mangled[symbol.Name] = symbol
			}
		}
	}
	l.loaded[source] = definitions
	return definitions, nil
}

func (l *Library) flags(source *Source) []string {
	flags := clang.ModelFlags(l.target.Triple)
	if source.hosted {
		flags = slices.DeleteFunc(flags, func(flag string) bool {
			return slices.Contains([]string{"-nostdlibinc", "-ffreestanding", "-frounding-math"}, flag)
		})
		flags = append(flags, l.Headers...)
		flags = append(flags, "-std=gnu11", "-U__OPTIMIZE__", "-D__NO_INLINE__", "-U_FORTIFY_SOURCE")
	}
	if clang.IsCXX(source.Name) {
		flags = append(flags, strings.Fields("-xc++ -std=gnu++20 -fno-access-control -fsized-deallocation")...)
	}
	if source.folder == "" {
		flags = append(flags, "-gline-tables-only") // which loads faster, and no report names a model's variable
	}
	if source.folder != "" {
		flags = append(flags, "-I", compiler.Operand(source.folder))
	}
	return flags
}

// entry names a compiled file in the cache.
func (l *Library) entry(cc *clang.Compiler, source *Source, text string) string {
	return "models/" + cache.Key(append(l.flags(source), cc.Identity, headerKey(), source.Name, text)...) + ".bc"
}

// compileAmongOthers compiles a file, and caches those that will probably be wanted next.
func (l *Library) compileAmongOthers(cc *clang.Compiler, source *Source) (data []byte, err error) {
	others := slices.DeleteFunc(l.named(), func(other *Source) bool { return other == source || other.folder != "" || l.isCached(cc, other) })
	l.Clients = nil
	if l.Progress != nil {
		names, slow := []string{source.Name}, source.isSlow()
		for _, other := range others {
			names, slow = append(names, other.Name), slow || other.isSlow()
		}
		l.Progress(names, slow)
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	group.Go(crash.Guarded(func() (err error) {
		data, err = l.compile(cc, source)
		return err
	}))
	for _, other := range others {
		group.Go(crash.Guarded(func() error {
			// A file that does not compile is an error only if it is wanted.
			_, _ = l.store.Read(l.entry(cc, other, other.text), func() ([]byte, error) { return l.compile(cc, other) })
			return nil
		}))
	}
	err = group.Wait()
	return data, err
}

func (s *Source) isSlow() bool { return s.hosted && clang.IsCXX(s.Name) }

func (l *Library) isCached(cc *clang.Compiler, source *Source) bool {
	_, found := l.store.Find(l.entry(cc, source, source.text))
	return found
}

// named lists the files that the clients refer to, the slow ones first.
func (l *Library) named() (sources []*Source) {
	for _, module := range l.Clients {
		for _, symbol := range module.Symbols {
			if symbol.IsDefined() {
				continue
			}
			switch found := append(slices.Clone(l.own.candidates(symbol.Name)), builtIn().candidates(symbol.Name)...); {
			case len(found) == 0 || slices.Contains(sources, found[0]):
			case found[0].isSlow():
				sources = slices.Insert(sources, 0, found[0])
			default:
				sources = append(sources, found[0])
			}
		}
	}
	return sources
}

func (l *Library) compile(cc *clang.Compiler, source *Source, extra ...string) ([]byte, error) {
	include, err := Include(l.store)
	if err != nil {
		return nil, err
	}
	text := fmt.Appendf(nil, "#line 1 %q\n%s", source.Name, source.text)
	args := slices.Concat(l.flags(source), extra, []string{"-I", include, "-include", "cupel_model.h", "-"})
	out, err := compiler.Run(l.ctx, cc.Path, "the model "+source.Name, text, args...)
	return out.Data, err
}
