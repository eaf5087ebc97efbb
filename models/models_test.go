package models

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"cupel/internal/cache"
	"cupel/internal/front/clang"
	"cupel/internal/ir"
)

const linux = "x86_64-unknown-linux-gnu"

func newLibrary(tb testing.TB, triple string) *Library {
	store := new(cache.Cache)
	return NewLibrary(tb.Context(), store, sync.OnceValues(func() (*clang.Compiler, error) { return clang.Find(tb.Context(), store) }), ir.Target{Triple: triple})
}

func TestTheIndexListsExactlyWhatIsDefined(t *testing.T) {
	for _, triple := range []string{linux, "thumbv7m-unknown-none-eabi", "powerpc64-unknown-linux-gnu"} {
		t.Run(triple, func(t *testing.T) {
			t.Parallel()
			library := newLibrary(t, triple)
			for _, source := range builtIn().sources {
				if !source.hosted {
					checkIndex(t, library, source)
				}
			}
		})
	}
}

func checkIndex(t *testing.T, library *Library, source *Source) {
	definitions, err := library.load(source)
	if err != nil {
		t.Fatal(err)
	}
	for name, symbol := range definitions {
		if found, err := library.Find(name); symbol.Linkage == ir.Strong && found != symbol {
			t.Errorf("%s of %s is not offered (%v)", name, source.Name, err)
		}
	}
	for _, name := range source.Offers {
		if found, err := library.Find(name); found == nil && !strings.ContainsAny(name, ": ") && name != "__cxxabiv1" {
			t.Errorf("%s offers %s, but does not define it (%v)", source.Name, name, err)
		}
	}
}

func TestAnUnknownNameNeedsNoCompiler(t *testing.T) {
	t.Setenv("CUPEL_CLANG", "no such program")
	library := newLibrary(t, linux)
	for _, name := range []string{"mystery", "_Z7mysteryv", "_ZNSt6vectorIiSaIiEE7mysteryEv", "_ZN4core3fmt5write17h0123456789abcdefE", "_Z"} {
		if found, err := library.Find(name); found != nil || err != nil {
			t.Errorf("%s: got %v, %v", name, found, err)
		}
	}
	if _, err := library.Find("malloc"); err == nil {
		t.Error("malloc was found without a compiler")
	}
}

func TestTheFilesThatAClientNamesAreBuiltTogetherAndOnce(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	var batches [][]string
	for range 2 {
		library := newLibrary(t, linux)
		library.Clients = []*ir.Module{{Symbols: []*ir.Symbol{{Name: "longjmp"}, {Name: "abort"}, {Name: "qsort", Linkage: ir.Strong}}}}
		library.Progress = func(files []string, _ bool) { batches = append(batches, files) }
		for _, name := range []string{"abort", "longjmp"} {
			if found, err := library.Find(name); found == nil {
				t.Fatal(name, err)
			}
		}
	}
	if len(batches) != 1 || !slices.Equal(batches[0], []string{"libc/exit.c", "libc/setjmp.c"}) {
		t.Errorf("built %v", batches)
	}
}

func TestSeveralRunsCanFillOneCache(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			if found, err := newLibrary(t, linux).Find("abort"); found == nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	if kept, err := os.ReadDir(filepath.Join(os.Getenv("XDG_CACHE_HOME"), "cupel", "models")); len(kept) != 1 {
		t.Errorf("the cache holds %v (%v)", kept, err)
	}
}

func BenchmarkFindInWarmCache(b *testing.B) {
	for _, name := range []string{"malloc", "printf", "_ZNSo3putEc"} {
		find := func(b *testing.B) {
			if found, err := newLibrary(b, linux).Find(name); found == nil {
				b.Fatal(err)
			}
		}
		find(b)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				find(b)
			}
		})
	}
}
