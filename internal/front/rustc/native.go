package rustc

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"cupel/internal/cache"
)

// NativeFlags returns the flags that build a crate's symbolic tests as machine code, in which they
// can replay a counterexample. It builds Cupel's crates in that form if the cache lacks them.
func (t *Toolchain) NativeFlags(ctx context.Context, store *cache.Cache) ([]string, error) {
	built, err := store.Folder(path.Join("rust", t.Key+"-native"), func(folder string) error { return t.buildNative(ctx, folder) })
	if err != nil {
		return nil, err
	}
	folder := built.Path
	return slices.Concat(Configured, Imports(folder, nil), []string{
		"-Ldependency=" + t.Folder, "--extern=cupel_native=" + filepath.Join(folder, "libcupel_native.rlib"),
		"--cap-lints=allow", OverflowChecks, DebugAssertions,
	}), nil
}

func (t *Toolchain) buildNative(ctx context.Context, folder string) error {
	for _, crate := range []string{"cupel", "crux", "crucible", "kani", "native"} {
		_, _, args := t.recipe(crate)
		args = slices.DeleteFunc(args, func(arg string) bool {
			return slices.Contains(Unoptimised, arg) || arg == "--crate-name=native" || arg == "--extern=cupel="+filepath.Join(t.Folder, "libcupel.rlib")
		})
		name := crate
		if args = append(args, "--cap-lints=allow", "-Cmetadata=native"); crate == "native" {
			name, args = "cupel_native", append(args, "--crate-name=cupel_native")
		} else if crate != "cupel" {
			args = append(args, "--extern=cupel="+filepath.Join(folder, "libcupel.rlib"))
		}
		if err := t.buildCrate(ctx, crate, "link", args, filepath.Join(folder, "lib"+name+".rlib")); err != nil {
			return err
		}
	}
	return nil
}

// HasSanitizer reports whether the toolchain ships AddressSanitizer's runtime.
func (t *Toolchain) HasSanitizer() bool {
	found, _ := fs.Glob(os.DirFS(filepath.Dir(t.standard[0])), "librustc*_rt.asan.*") // the pattern is well formed
	return len(found) > 0
}
