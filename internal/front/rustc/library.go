package rustc

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ianlancetaylor/demangle"

	"cupel/internal/front/llvm"
	"cupel/internal/ir"
	"cupel/internal/link"
)

// standardCrates are std and what it depends on, likeliest first. The panic runtimes are left
// out, as no panic gets that far.
var standardCrates = []string{
	"core", "alloc", "std", "hashbrown", "std_detect", "compiler_builtins",
	"libc", "memchr", "rustc_demangle", "addr2line", "gimli", "object", "miniz_oxide", "adler2",
}

// StandardLibraries returns the toolchain's crates, each of which is opened when first searched.
func (c *Compiler) StandardLibraries(ctx context.Context, flags []string) ([]link.Library, error) {
	folder, err := c.ask(ctx, "its library folder", slices.Concat(flags, []string{"--print=target-libdir"})...)
	if err != nil {
		return nil, err
	}
	names, err := fs.Glob(os.DirFS(folder), "lib*.rlib")
	if err != nil || len(names) == 0 {
		return nil, fmt.Errorf("%s holds no standard library; add the target with rustup", folder)
	}
	var libraries []link.Library
	for _, crate := range standardCrates {
		for _, name := range names {
			if strings.HasPrefix(name, "lib"+crate+"-") {
				libraries = append(libraries, lazyLibrary(sync.OnceValues(func() (link.Library, error) {
					return llvm.OpenArchive(filepath.Join(folder, name), llvm.Options{Library: true})
				})))
			}
		}
	}
	return libraries, nil
}

type lazyLibrary func() (link.Library, error)

func (open lazyLibrary) Find(name string) (*ir.Symbol, error) {
	library, err := open()
	if err != nil {
		return nil, err
	}
	return library.Find(name)
}

// Runtime is a link.Library that stands models in for the allocator and for panicking. It must
// come before the standard libraries.
type Runtime struct{ Models link.Library }

// Find returns the model that stands for a Rust symbol, or nil if there is none.
func (r Runtime) Find(name string) (*ir.Symbol, error) {
	// Newer compilers mangle these names, as members of a crate called __rustc.
	switch strings.TrimPrefix(demangle.Filter(name, demangle.MaxLength(8)), "__rustc::") {
	case "__rust_alloc":
		return r.Models.Find("__cupel_rust_alloc")
	case "__rust_alloc_zeroed":
		return r.Models.Find("__cupel_rust_alloc_zeroed")
	case "__rust_dealloc":
		return r.Models.Find("__cupel_rust_dealloc")
	case "__rust_realloc":
		return r.Models.Find("__cupel_rust_realloc")
	case "__rust_no_alloc_shim_is_unstable":
		return r.Models.Find("__cupel_rust_allocator_mark")
	case "__rust_no_alloc_shim_is_unstable_v2":
		return r.Models.Find("__cupel_rust_allocator_is_linked")
	case "rust_begin_unwind":
		return r.Models.Find("__cupel_rust_panic_handler")
	case "core::panicking::panic":
		return r.Models.Find("__cupel_rust_panic_with_text")
	default:
		return nil, nil
	}
}
