package clang

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"cupel/internal/cache"
	"cupel/internal/check"
	"cupel/internal/ir"
)

func withEachClang(t *testing.T, test func(*testing.T, *Compiler)) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	found := 0
	for _, name := range candidates() {
		if path, err := exec.LookPath(name); err == nil {
			found++
			cc, err := Open(t.Context(), new(cache.Cache), path)
			if err != nil {
				t.Fatal(err)
			}
			t.Run(filepath.Base(name), func(t *testing.T) { test(t, cc) })
		}
	}
	if found == 0 {
		t.Fatal("no clang is installed")
	}
}

func write(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func obligations(t *testing.T, module *ir.Module) (kinds check.Set) {
	for _, symbol := range module.Symbols {
		if symbol.Func == nil {
			continue
		}
		fn, err := symbol.Func()
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range fn.Blocks {
			for _, in := range block.Instrs {
				if in.Op == ir.Check || in.Op == ir.Fail {
					kinds = kinds.With(in.Kind)
				}
			}
		}
	}
	return kinds
}

func TestChecksSurviveTheUsersFlags(t *testing.T) {
	path := write(t, "checks.c", `
struct row { int count, cells[2]; };
int cell(struct row *r, int i) { return r->cells[i]; }
void unused(int n, float x) { (void)(n + 1); (void)(1 << n); (void)(1u / n); (void)(int)x; }`)
	kinds := []check.Kind{check.Bounds, check.Overflow, check.Shift, check.Division, check.FloatToInt}
	withEachClang(t, func(t *testing.T, cc *Compiler) {
		flags := []string{"-O3", "-flto", "-fsanitize=address", "-fsanitize-trap=undefined", "-Wall", "-Werror"}
		for _, disabled := range []check.Set{0, check.Set(0).With(check.Shift).With(check.Bounds)} {
			unit, err := cc.Compile(t.Context(), path, Options{Flags: flags, Include: t.TempDir(), Disabled: disabled})
			if err != nil {
				t.Fatal(err)
			}
			got := obligations(t, unit.Module)
			for _, kind := range kinds {
				if got.Has(kind) == disabled.Has(kind) {
					t.Errorf("%v: checked is %v, and so is disabled", kind, got.Has(kind))
				}
			}
		}
	})
}

func TestOnlyFaultsWithoutACheckCountAsFolded(t *testing.T) {
	path := write(t, "folded.c", `int global = 2147483647 + 1;
int checked(void) { return 2147483647 + 1; }
int table(int i) { int masks[] = {1, 1 << 40}; return masks[i]; }
int shifted(int n) { return n << 40; }
int dead(int n) { return sizeof n > 4 ? n << 40 : n; }`)
	withEachClang(t, func(t *testing.T, cc *Compiler) {
		unit, err := cc.Compile(t.Context(), path, Options{Include: t.TempDir()})
		if err != nil {
			t.Fatal(err)
		}
		var lines []int
		for _, fault := range unit.Folded {
			lines = append(lines, fault.At.Line)
		}
		if !slices.Equal(lines, []int{1, 3}) {
			t.Errorf("got %+v, want lines 1 and 3", unit.Folded)
		}
	})
}

func TestTextKeepsItsTarget(t *testing.T) {
	path := write(t, "small.ll", "target triple = \"i386-unknown-linux-gnu\"\ndefine void @f() { ret void }\n")
	withEachClang(t, func(t *testing.T, cc *Compiler) {
		module, err := cc.Assemble(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		if module.Target.PointerBits != 32 {
			t.Errorf("got %+v", module.Target)
		}
	})
}
