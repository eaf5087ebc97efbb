package rustc

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cupel/internal/front/llvm"
	"cupel/internal/ir"
	"cupel/internal/link"
)

// standardCrates are std and what it depends on, likeliest first.
var standardCrates = []string{
	"core", "alloc", "std", "hashbrown", "panic_unwind", "std_detect", "compiler_builtins",
	"libc", "memchr", "rustc_demangle", "addr2line", "gimli", "object", "miniz_oxide", "adler2",
}

// Program is one program, linked twice. Most tests never see the order of a hash table, and proving
// them for one order is far cheaper. Those that reach Order must be run again, for every order.
type Program struct {
	FixedOrder *link.Program
	AnyOrder   func() (*link.Program, error)
}

// Link links modules with the crates that they depend on, Cupel's crates, the standard library and
// the models of libc.
func (t *Toolchain) Link(modules []*ir.Module, dependencies []link.Library, models link.Library) (p Program, err error) {
	data, err := os.ReadFile(filepath.Join(t.Folder, runtimeFile))
	if err != nil {
		return p, err
	}
	runtime, err := llvm.Read("Cupel's Rust runtime", data, llvm.Options{Unoptimised: true, Library: true})
	if err != nil {
		return p, err
	}
	libraries := t.libraries(models)
	linkFor := func(anyOrder bool) (*link.Program, error) {
		r := newStandIns(runtime, modules, anyOrder)
		program, err := link.Link(modules, slices.Concat(dependencies, []link.Library{r}, libraries)...)
		if err == nil {
			program.Substitute = r.substitute
		}
		return program, err
	}
	if p.FixedOrder, err = linkFor(false); err == nil {
		p.AnyOrder = sync.OnceValues(func() (*link.Program, error) { return linkFor(true) })
	}
	return p, err
}

func (t *Toolchain) libraries(models link.Library) []link.Library {
	var crates []link.Library
	for _, name := range []string{"cupel", "kani", "crucible"} {
		crates = append(crates, Rlib(filepath.Join(t.Folder, "lib"+name+".rlib"), llvm.Options{Unoptimised: true, Library: true}))
	}
	for _, name := range standardCrates {
		if file := t.standardCrate(name); file != "" {
			crates = append(crates, Rlib(file, llvm.Options{Library: true}))
		}
	}
	// The models are not asked for Rust's names, which look like those of C++, and the crates are
	// not opened for the engine's primitives.
	libraries := []link.Library{&only{library: models, suits: func(name string) bool { return !isMangled(name) }}}
	for _, crate := range crates {
		libraries = append(libraries, &only{library: crate, suits: func(name string) bool { return !strings.HasPrefix(name, "__cupel_") }})
	}
	return libraries
}

// isMangled reports whether a name is in either of Rust's manglings.
func isMangled(name string) bool {
	const hashed = len("17h0123456789abcdefE")
	return strings.HasPrefix(name, "_R") || strings.HasPrefix(name, "_ZN") && len(name) > hashed && strings.HasPrefix(name[len(name)-hashed:], "17h")
}

// Rlib returns a crate that is opened when it is first searched.
func Rlib(path string, options llvm.Options) link.Library {
	return lazyLibrary(sync.OnceValues(func() (link.Library, error) { return llvm.OpenArchive(path, options) }))
}

type lazyLibrary func() (link.Library, error)

func (open lazyLibrary) Find(name string) (*ir.Symbol, error) {
	library, err := open()
	if err != nil {
		return nil, err
	}
	return library.Find(name)
}

// only is a library that is asked for some names, and for one at a time, though two programs share it.
type only struct {
	library link.Library
	suits   func(name string) bool
	mutex   sync.Mutex
}

func (o *only) Find(name string) (*ir.Symbol, error) {
	if !o.suits(name) {
		return nil, nil
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.library.Find(name)
}
