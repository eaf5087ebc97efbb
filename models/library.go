package models

import (
	"context"
	"fmt"
	"slices"

	"cupel/internal/cache"
	"cupel/internal/front/clang"
	"cupel/internal/front/compiler"
	"cupel/internal/front/llvm"
	"cupel/internal/ir"
)

// Library is the models as a link.Library. It does nothing until it is asked for one of them.
type Library struct {
	compile func(file) ([]byte, error)
	loaded  map[string]*ir.Module
}

// NewLibrary returns the models for a target. It calls findClang only if one is wanted.
func NewLibrary(ctx context.Context, store *cache.Cache, findClang func() (*clang.Compiler, error), target ir.Target) *Library {
	flags := clang.ModelFlags(target.Triple)
	compile := func(source file) ([]byte, error) {
		cc, err := findClang()
		if err != nil {
			return nil, err
		}
		_, headerKey := headers()
		key := cache.Key(slices.Concat(flags, []string{cc.Identity, headerKey, source.name, source.text})...)
		return store.Read("models/"+key+".bc", func() ([]byte, error) {
			include, err := Include(store)
			if err != nil {
				return nil, err
			}
			text := fmt.Appendf(nil, "#line 1 %q\n%s", source.name, source.text)
			out, err := compiler.Run(ctx, cc.Path, "the model "+source.name, text, slices.Concat(flags, []string{"-I", include, "-"})...)
			return out.Data, err
		})
	}
	return &Library{compile, map[string]*ir.Module{}}
}

// Find returns the model of a function, or nil if there is none.
func (l *Library) Find(name string) (*ir.Symbol, error) {
	source, ok := index()[name]
	if !ok {
		return nil, nil
	}
	module, err := l.load(source)
	if err != nil {
		return nil, err
	}
	for _, symbol := range module.Symbols {
		if symbol.Name == name && symbol.IsDefined() {
			return symbol, nil
		}
	}
	return nil, nil
}

func (l *Library) load(source file) (*ir.Module, error) {
	if module := l.loaded[source.name]; module != nil {
		return module, nil
	}
	data, err := l.compile(source)
	if err != nil {
		return nil, err
	}
	module, err := llvm.Read("the model "+source.name, data, llvm.Options{Unoptimised: true, Library: true})
	if err != nil {
		return nil, err
	}
	l.loaded[source.name] = module
	return module, nil
}
