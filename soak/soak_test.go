package soak

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cupel/internal/cache"
	"cupel/internal/cli"
	"cupel/internal/front/clang"
)

var (
	programs = flag.Uint64("programs", 8, "how many random programs to try")
	first    = flag.Uint64("first", 0, "the seed of the first")
	timeout  = flag.String("patience", "20", "seconds for each run of Cupel")
	keep     = flag.String("keep", "", "a folder for the programs that Cupel gets wrong")
)

func TestMain(m *testing.M) {
	if os.Getenv("SOAK_IS_CUPEL") != "" {
		os.Exit(cli.Main())
	}
	os.Exit(m.Run())
}

// Each input runs in a process of its own, as a sanitizer ends it at the first fault.
const nativeMain = `
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
int main(void) {
  for (uint32_t input = 0; input < 64; input++) {
    if (fork() == 0) {
      dprintf(1, "%#llxull\n", (unsigned long long)run(input / 8, input % 8));
      _exit(0);
    }
    int status;
    if (wait(&status) < 0 || status != 0) dprintf(1, "fault\n");
  }
  _exit(0);
}`

const symbolicMain = `
unsigned nondet_uint(void);
static const uint64_t results[] = {%s};
static const _Bool allowed[] = {%s};
int main(void) {
  uint32_t x = nondet_uint(), y = nondet_uint() >> 29;
  ASSUME(x < 8);
  ASSUME(allowed[8 * x + y]);
  __CPROVER_assert(run(x, y) == results[8 * x + y], "the native result");
}`

func write(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// truth returns each input's result, or "fault".
func truth(t *testing.T, program string) []string {
	cc, err := clang.Find(t.Context(), new(cache.Cache))
	if err != nil {
		t.Fatal(err)
	}
	source := write(t, "native.c", "#define ASSUME(c)\n"+program+nativeMain)
	build := exec.Command(cc.Path, "-w", "-ffp-contract=off", "-fsanitize=address,undefined", "-fsanitize-trap=undefined", source, "-o", source+".out")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	native := exec.Command(source + ".out")
	native.Env = []string{"ASAN_OPTIONS=symbolize=0:detect_stack_use_after_return=1:print_legend=0:handle_sigill=0"}
	out, err := native.Output()
	results := strings.Fields(string(out))
	if err != nil || len(results) != Inputs*Inputs {
		t.Fatalf("the native run gave %d results: %v", len(results), err)
	}
	return results
}

// expect runs Cupel on the inputs that are allowed, and reports whether it reached a verdict.
func expect(t *testing.T, status int, strategy, program string, results []string, allow func(input int) bool) bool {
	var values, allowed []string
	for input, result := range results {
		values, allowed = append(values, strings.Replace(result, "fault", "0", 1)), append(allowed, map[bool]string{false: "0", true: "1"}[allow(input)])
	}
	text := "#define ASSUME __CPROVER_assume\n" + program + fmt.Sprintf(symbolicMain, strings.Join(values, ", "), strings.Join(allowed, ", "))
	cupel := exec.Command(os.Args[0], "verify", "--timeout", *timeout, write(t, "symbolic.c", text))
	cupel.Env = append(os.Environ(), "SOAK_IS_CUPEL=1", "CUPEL_STRATEGY="+strategy)
	out, err := cupel.CombinedOutput()
	if exit := (*exec.ExitError)(nil); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	got := cupel.ProcessState.ExitCode()
	if got == 3 && strings.Contains(string(out), "time ran out") {
		return false
	}
	// A fault in the program must be found as that, not as a wrong result.
	if got != status || status == 1 && slices.Contains(results, "fault") == strings.Contains(string(out), "assertion failed") {
		t.Errorf("by %s, the exit status is %d, want %d:\n%.1500s", strategy, got, status, out)
		if *keep != "" {
			_ = os.WriteFile(filepath.Join(*keep, fmt.Sprintf("%s-%d.c", filepath.Base(t.Name()), status)), []byte(text), 0o600)
		}
	}
	return true
}

func TestRandomProgramsGetTheirNativeResults(t *testing.T) {
	runs, decided := 0, 0
	for seed := *first; seed < *first+*programs; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			program := Program(seed)
			results, strategies := truth(t, program), []string{"merging", "forking"}
			run := func(status int, strategy string, allow func(int) bool) {
				if runs++; expect(t, status, strategy, program, results, allow) {
					decided++
				}
			}
			sound := func(input int) bool { return results[input] != "fault" }
			if slices.ContainsFunc(results, func(r string) bool { return r != "fault" }) {
				run(0, strategies[seed%2], sound)
			}
			// Exactly one input now fails: one with a fault, or else one whose result is changed.
			culprit := int(seed * 37 % (Inputs * Inputs))
			if faulty := slices.Index(slices.Concat(results[culprit:], results), "fault"); faulty >= 0 {
				culprit = (culprit + faulty) % len(results)
			} else {
				results[culprit] += " ^ 1"
			}
			run(1, strategies[1-seed%2], func(input int) bool { return sound(input) || input == culprit })
		})
	}
	if t.Logf("%d of %d runs reached a verdict", decided, runs); 2*decided < runs {
		t.Error("too few runs reached a verdict")
	}
}
