package rustc

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"cupel/internal/cache"
	"cupel/internal/crash"
	"cupel/internal/files"
	"cupel/internal/front/compiler"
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
	sources, err := cache.Digest(rust.Sources)
	if err != nil {
		return err
	}
	// The name of each standard crate holds a hash of the compiler's version.
	name := path.Join("rust", cache.Key(slices.Concat(t.standard, Unoptimised, []string{sources})...))
	crates, err := store.Folder(name, func(folder string) error {
		t.Folder = folder
		return t.buildCrates(ctx)
	})
	t.Folder, t.Key = crates.Path, crates.Digest
	return err
}

func (t *Toolchain) buildCrates(ctx context.Context) error {
	if err := os.CopyFS(t.Folder, rust.Sources); err != nil {
		return err
	}
	for _, stage := range [][]string{{"macros"}, {"cupel", "crux"}, {"runtime", "crucible", "kani"}} {
		var group errgroup.Group
		for _, crate := range stage {
			file, kind, args := t.recipe(crate)
			group.Go(crash.Guarded(func() error { return t.buildCrate(ctx, crate, kind, args, filepath.Join(t.Folder, file)) }))
		}
		if err := group.Wait(); errors.As(err, new(*compiler.Error)) {
			return fmt.Errorf("%w\nCupel needs Rust 1.85 or later, and a C linker for procedural macros", err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (t *Toolchain) buildCrate(ctx context.Context, crate, kind string, args []string, output string) error {
	data, err := t.emit(ctx, "Cupel's crate "+crate, kind, args)
	if err != nil {
		return err
	}
	return files.Publish(output, data)
}

// recipe returns a crate's file, its kind of output, and rustc's arguments.
func (t *Toolchain) recipe(crate string) (file, kind string, args []string) {
	args = []string{"--edition=2021", "--remap-path-prefix=" + t.Folder + "=" + CratesPath, filepath.Join(t.Folder, crate, "src", "lib.rs")}
	if crate == "macros" {
		return macrosFile(), "link", append(args, "--crate-name=cupel_macros", "--crate-type=proc-macro", "--extern=proc_macro", "-Cstrip=debuginfo", "--cap-lints=allow")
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
