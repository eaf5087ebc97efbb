package sysroot

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cupel/internal/cache"
	"cupel/internal/front/clang"
	"cupel/internal/front/compiler"
)

// Clang knows the types of the standard functions, and so can judge the declarations.
func TestTheHeadersSuitEveryTarget(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	store := new(cache.Cache)
	folder, err := Folder(store)
	if err != nil {
		t.Fatal(err)
	}
	cc, err := clang.Find(t.Context(), store)
	if err != nil {
		t.Fatal(err)
	}
	var source strings.Builder
	err = fs.WalkDir(os.DirFS(folder), ".", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".h" {
			source.WriteString("#include <" + path + ">\n")
		}
		return err
	})
	if err != nil || source.Len() == 0 {
		t.Fatalf("no headers in %s (%v)", folder, err)
	}
	for _, triple := range []string{"thumbv6m-none-eabi", "powerpc64-unknown-linux-gnu", "i686-unknown-linux-gnu", "riscv32-unknown-elf"} {
		for _, language := range []string{"c", "c++"} {
			_, err := compiler.Run(t.Context(), cc.Path, triple, []byte(source.String()),
				"--target="+triple, "-nostdlibinc", "-I", folder, "-Wall", "-Werror", "-fsyntax-only", "-x", language, "-")
			if err != nil {
				t.Error(err)
			}
		}
	}
}
