package models

import (
	"testing"

	"cupel/internal/cache"
	"cupel/internal/front/clang"
	"cupel/internal/ir"
)

func newLibrary(tb testing.TB, store *cache.Cache, triple string) *Library {
	find := func() (*clang.Compiler, error) { return clang.Find(tb.Context(), store) }
	return NewLibrary(tb.Context(), store, find, ir.Target{Triple: triple})
}

func TestTheIndexListsExactlyWhatIsDefined(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for _, triple := range []string{"x86_64-unknown-linux-gnu", "i386-unknown-linux-gnu", "arm64-apple-macosx14.0.0"} {
		library := newLibrary(t, new(cache.Cache), triple)
		defined := 0
		for _, source := range builtIn().sources {
			module, err := library.load(source)
			if err != nil {
				t.Fatal(err)
			}
			for _, symbol := range module.Symbols {
				if symbol.Linkage != ir.Strong {
					continue
				}
				defined++
				if found, err := library.Find(symbol.Name); found != symbol || !module.Library {
					t.Errorf("%s: %s of %s is not offered (%v)", triple, symbol.Name, source.name, err)
				}
			}
		}
		if defined == 0 || defined != len(index()) {
			t.Errorf("%s: %d names are defined, and %d indexed", triple, defined, len(index()))
		}
	}
}

func TestAnUnknownNameNeedsNoCompiler(t *testing.T) {
	t.Setenv("CUPEL_CLANG", "no such program")
	library := newLibrary(t, new(cache.Cache), "x86_64-unknown-linux-gnu")
	if found, err := library.Find("mystery"); found != nil || err != nil {
		t.Errorf("mystery: got %v, %v", found, err)
	}
	if _, err := library.Find("malloc"); err == nil {
		t.Error("malloc was found without a compiler")
	}
}

func BenchmarkFindInWarmCache(b *testing.B) {
	b.Setenv("XDG_CACHE_HOME", b.TempDir())
	find := func() {
		if found, err := newLibrary(b, new(cache.Cache), "x86_64-unknown-linux-gnu").Find("malloc"); found == nil {
			b.Fatal(err)
		}
	}
	find()
	for b.Loop() {
		find()
	}
}
