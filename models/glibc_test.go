//go:build linux && amd64

package models_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"cupel/internal/cache"
	"cupel/internal/cli"
	"cupel/internal/front/clang"
	"cupel/models"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"cupel": func() { os.Exit(cli.Main()) }})
}

func run(t *testing.T, folder, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%.3000s", filepath.Base(program), err, output)
	}
	return string(output)
}

// compile builds a program for this machine, and returns its path.
func compile(t *testing.T, args ...string) string {
	cc, err := clang.Find(t.Context(), new(cache.Cache))
	if err != nil {
		t.Fatal(err)
	}
	program := filepath.Join(t.TempDir(), "native")
	run(t, ".", cc.Path, append(args, "-w", "-ffp-contract=off", "-o", program, "-Wl,--no-as-needed", "-lm", "-lstdc++")...)
	return program
}

// Nothing here can run these: they end the program, are newer than some glibcs, or belong to another target.
var uncompared = strings.Fields(`abort _Exit _exit quick_exit __VERIFIER_error reach_error gets wprintf vswprintf __posix_getopt
	strlcpy strlcat arc4random arc4random_uniform arc4random_buf __isoc23_strtol __isoc23_strtoll __isoc23_strtoul __isoc23_strtoull
	__cxa_atexit __cxa_thread_atexit __dso_handle __powisf2 __powidf2 __powixf2 __mulsc3 __muldc3 __mulxc3`)

// TestAgainstGlibc runs the programs that testdata/glibc/compare.h describes.
func TestAgainstGlibc(t *testing.T) {
	sources, _ := filepath.Glob("testdata/glibc/*.c*")
	called := make([][]string, len(sources))
	t.Cleanup(func() {
		if !t.Failed() && !slices.ContainsFunc(called, func(names []string) bool { return names == nil }) {
			requireCoverage(t, slices.Concat(slices.Concat(called...), uncompared))
		}
	})
	for i, source := range sources {
		t.Run(filepath.Base(source), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			flags := []string{"-fno-builtin", "-DRECORDED=" + strconv.Quote(filepath.Join(folder, "recorded.h"))}
			if clang.IsCXX(source) {
				flags = append(flags, "-std=gnu++17")
			}
			program := compile(t, append(flags, source)...)
			run(t, folder, program)
			run(t, ".", "cupel", append([]string{"verify", "--timeout=120", source, "--"}, flags...)...)
			called[i] = strings.FieldsFunc(run(t, ".", "nm", program), func(r rune) bool { return strings.ContainsRune(" \n@", r) })
		})
	}
}

func requireCoverage(t *testing.T, called []string) {
	sources, err := models.Sources(nil)
	if err != nil || len(called) == len(uncompared) {
		t.Fatal("nothing was compared", err)
	}
	for _, source := range sources {
		if !strings.HasPrefix(source.Name, "libc/") && !strings.HasPrefix(source.Name, "libm/") {
			continue
		}
		for _, name := range source.Offers {
			if !strings.HasPrefix(name, "__cupel_") && !slices.ContainsFunc(models.Synonyms(name), func(n string) bool { return slices.Contains(called, n) }) {
				t.Errorf("%s of %s is never compared with glibc", name, source.Name)
			}
		}
	}
}

func TestTheEnclosuresHoldGlibcsResults(t *testing.T) {
	t.Parallel()
	run(t, ".", compile(t, "-std=gnu++20", "-ffreestanding", "-frounding-math", "-fno-math-errno", "-Iinclude", "testdata/enclosures.cpp"), "1000")
}
