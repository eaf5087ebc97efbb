package rustc

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sync/errgroup"

	"cupel/internal/cache"
	"cupel/rust"
)

// Toolchain is a compiler and a target, with Cupel's crates built for them.
type Toolchain struct {
	*Compiler
	Target string
	Key    string // changes with the compiler, the target and the crates
	Folder string // holds the crates

	KeepLines bool // the user's crates are read for coverage

	standard []string // the files of the standard library
}

// CratesPath is where debug information says that the sources of Cupel's crates are.
const CratesPath = "/rustc/cupel"

const runtimeFile = "runtime.bc"

// Open returns the toolchain for a target, or for the host if that is empty. It builds the crates
// if the cache lacks them.
func Open(ctx context.Context, store *cache.Cache, target string) (*Toolchain, error) {
	c, err := Find()
	if err != nil {
		return nil, err
	}
	args := []string{"--print=target-libdir"}
	if target != "" {
		args = append(args, "--target="+target)
	}
	folder, err := c.ask(ctx, "its library folder", args...)
	if err != nil {
		return nil, err
	}
	t := &Toolchain{Compiler: c, Target: filepath.Base(filepath.Dir(folder))}
	names, _ := fs.Glob(os.DirFS(folder), "lib*.rlib") // the pattern is well formed
	for _, name := range names {
		t.standard = append(t.standard, filepath.Join(folder, name))
	}
	if t.standardCrate("std") == "" {
		return nil, fmt.Errorf("%s holds no standard library; add the target with rustup, or choose one that has std", folder)
	}
	return t, t.findCrates(ctx, store)
}

func (t *Toolchain) standardCrate(name string) string {
	if i := slices.IndexFunc(t.standard, func(file string) bool { return strings.HasPrefix(filepath.Base(file), "lib"+name+"-") }); i >= 0 {
		return t.standard[i]
	}
	return ""
}

func macrosFile() string {
	if runtime.GOOS == "darwin" {
		return "libcupel_macros.dylib"
	}
	return "libcupel_macros.so"
}

// Imports returns the flags that offer the crates in a folder, under each name that the given
// arguments do not already use.
func Imports(folder string, args []string) []string {
	flags, taken := []string{"-Ldependency=" + folder}, Option(args, "--extern")
	for _, crate := range [][2]string{{"cupel", "cupel"}, {"kani", "kani"}, {"crux", "crux"}, {"crucible", "crucible"}, {"crucible_proc_macros", "crucible"}} {
		if !slices.ContainsFunc(taken, func(s string) bool { return strings.HasPrefix(s, crate[0]+"=") }) {
			flags = append(flags, "--extern="+crate[0]+"="+filepath.Join(folder, "lib"+crate[1]+".rlib"))
		}
	}
	return flags
}

// findCrates sets Folder and Key.
func (t *Toolchain) findCrates(ctx context.Context, store *cache.Cache) error {
	// The name of each standard crate holds a hash of the compiler's version.
	parts, sources := slices.Concat(t.standard, Unoptimised), map[string][]byte{}
	names, _ := fs.Glob(rust.Sources, "*/src/*.rs") // the files are in the binary
	for _, name := range names {
		sources[name], _ = rust.Sources.ReadFile(name)
		parts = append(parts, name, string(sources[name]))
	}
	entries := path.Join("rust", cache.Key(parts...))
	// This entry is made last, so it stands for all the others.
	last, err := store.Path(path.Join(entries, "key"), func() ([]byte, error) { return t.buildCrates(ctx, store, entries, sources) })
	if err != nil {
		return err
	}
	key, err := os.ReadFile(last)
	t.Folder, t.Key = filepath.Dir(last), string(key)
	return err
}

// buildCrates returns a digest of what it built.
func (t *Toolchain) buildCrates(ctx context.Context, store *cache.Cache, entries string, sources map[string][]byte) ([]byte, error) {
	for name, text := range sources {
		written, err := store.Path(path.Join(entries, name), func() ([]byte, error) { return text, nil })
		if err != nil {
			return nil, err
		}
		t.Folder = strings.TrimSuffix(written, filepath.FromSlash("/"+name))
	}
	// Two builds of a crate differ, and rustc refuses to mix them, so runs take turns.
	lock, err := os.Open(t.Folder)
	if err != nil {
		return nil, err
	}
	defer func() { _ = lock.Close() }()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return nil, fmt.Errorf("locking %s: %w", t.Folder, err)
	}
	var digests []string
	for _, stage := range [][]string{{"macros"}, {"cupel", "crux"}, {"runtime", "crucible", "kani"}} {
		var group errgroup.Group
		built := make([]string, len(stage))
		for i, crate := range stage {
			file, kind, args := t.recipe(crate)
			group.Go(func() error {
				data, err := store.Read(path.Join(entries, file), func() ([]byte, error) { return t.emit(ctx, "Cupel's crate "+crate, kind, args) })
				built[i] = cache.Key(string(data))
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, fmt.Errorf("%w\nCupel needs Rust 1.85 or later, and a C linker for procedural macros", err)
		}
		digests = append(digests, built...)
	}
	return []byte(cache.Key(digests...)), nil
}

// recipe returns a crate's file, its kind of output, and rustc's arguments.
func (t *Toolchain) recipe(crate string) (file, kind string, args []string) {
	args = []string{"--edition=2021", "--remap-path-prefix=" + t.Folder + "=" + CratesPath, filepath.Join(t.Folder, crate, "src", "lib.rs")}
	if crate == "macros" {
		return macrosFile(), "link", append(args, "--crate-name=cupel_macros", "--crate-type=proc-macro", "--extern=proc_macro", "--cap-lints=allow")
	}
	args = slices.Concat(args, Unoptimised, []string{"--crate-type=rlib", "--target=" + t.Target, "-Ldependency=" + t.Folder,
		"--extern=cupel_macros=" + filepath.Join(t.Folder, macrosFile())})
	if crate != "cupel" && crate != "crux" {
		args = append(args, "--extern=cupel="+filepath.Join(t.Folder, "libcupel.rlib"))
	}
	if crate == "runtime" {
		return runtimeFile, "llvm-bc", append(args, "--crate-name=cupel_runtime", "-Csymbol-mangling-version=v0")
	}
	return "lib" + crate + ".rlib", "link", append(args, "--crate-name="+crate)
}
