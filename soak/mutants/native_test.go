package mutants

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cupel/internal/cache"
	"cupel/internal/front/clang"
	"cupel/internal/front/rustc"
	"cupel/models"
)

// machine builds programs natively, with testdata/search.c in place of main.
type machine struct {
	cc, include, search string
	rust                *rustc.Toolchain
	rustFlags           []string
}

func newMachine(t *testing.T) *machine {
	store := new(cache.Cache)
	m := &machine{cc: must(clang.Find(t.Context(), store)).Path, include: must(models.Include(store)), rust: must(rustc.Open(t.Context(), store, ""))}
	m.rustFlags = must(m.rust.NativeFlags(t.Context(), store))
	m.search = filepath.Join(t.TempDir(), "search.o")
	if output, status := run(".", nil, m.cc, "-O1", "-fPIC", "-c", "testdata/search.c", "-o", m.search); status != 0 {
		t.Fatal(output)
	}
	return m
}

// run returns a program's output and its exit status, which is -1 if it is killed or does not end.
func run(folder string, env []string, args ...string) (string, int) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	c := exec.CommandContext(ctx, args[0], args[1:]...)
	c.Dir, c.Env, c.WaitDelay = folder, append(os.Environ(), env...), time.Second
	output, err := c.CombinedOutput()
	if exit := (*exec.ExitError)(nil); err != nil && !errors.As(err, &exit) {
		return err.Error(), -1
	}
	return string(output), c.ProcessState.ExitCode()
}

const wrapped = "-Wl,--wrap=main"

func (m *machine) clangCommand(o *original, file, sanitizer string) []string {
	args := []string{m.cc, "-w", "-Wno-everything", "-ffp-contract=off", "-D__CUPEL__", "-isystem", m.include, "-fsanitize=" + sanitizer, "-fno-sanitize-recover=all"}
	if sanitizer != "memory" {
		args = append(args, "-fsanitize=undefined,float-cast-overflow")
	}
	if o.isC() {
		args = append(args, "-Dmalloc=failing_malloc", "-Dcalloc=failing_calloc", "-Drealloc=failing_realloc")
	} else {
		args = append(args, "--driver-mode=g++", "-include", "cupel_prelude.h")
	}
	return slices.Concat(args, o.flags, []string{file, m.search, wrapped, "-lm", "-pthread", "-o", "native"})
}

var rustTest = regexp.MustCompile(`#\[(?:\w+::test|kani::proof)\](?s:.*?)fn (\w+)|fn (main)\(`)

// withRustMain adds a main that calls each test, and aborts on a panic.
func withRustMain(source string) string {
	calls := ""
	for _, test := range rustTest.FindAllStringSubmatch(source, -1) {
		calls += "__cupel_" + test[1] + test[2] + "();"
	}
	return strings.Replace(source, "fn main(", "fn __cupel_main(", 1) + `
extern crate cupel_native;
fn main() { if std::panic::catch_unwind(|| {` + calls + `}).is_err() { std::process::abort() } }`
}

func (m *machine) rustCommand(o *original, file, sanitizer string) []string {
	linking := wrapped
	for _, name := range strings.Fields("any_bool any_u8 any_u16 any_u32 any_u64 any_u128 any_usize havoc assume") {
		linking += ",--wrap=__cupel_" + name
	}
	args := slices.Concat([]string{m.rust.Path}, rustc.WithDefaults(o.flags, file), m.rustFlags,
		[]string{file, "-Clink-arg=" + m.search, "-Clink-arg=" + linking, "-Cstrip=symbols", "-o", "native"})
	// ThreadSanitizer would need the standard library built for it.
	if sanitizer == "address" && strings.Contains(o.source, "unsafe") && m.rust.HasSanitizer() {
		args = append(args, "-Zsanitizer=address")
	}
	return args
}

var (
	literal   = regexp.MustCompile(`\b(?:0x[[:xdigit:]]+|\d+)`)
	character = regexp.MustCompile(`'(.)'`)
	// Neither a deep recursion nor a large allocation is a fault of the program.
	exhausted = regexp.MustCompile(`stack-overflow|overflowed its stack|out.of.memory|allocation-size-too-big|memory allocation of`)
)

// finding is the outcome of a native search. With neither field set, no run came to an end.
type finding struct {
	fault     string
	completed bool
}

// searchWith builds a version of a case with one sanitizer, and runs it on many inputs.
func (m *machine) searchWith(folder string, o *original, source, sanitizer string, runs int) (finding, error) {
	file := "native" + path.Ext(o.path)
	source = o.before + source + o.after
	build := m.clangCommand(o, file, sanitizer)
	if o.isRust() {
		build, source = m.rustCommand(o, file, sanitizer), withRustMain(source)
	}
	if err := os.WriteFile(filepath.Join(folder, file), []byte(source), 0o600); err != nil {
		return finding{}, err
	}
	if output, status := run(folder, []string{"RUSTC_BOOTSTRAP=1"}, build...); status != 0 {
		return finding{}, fmt.Errorf("it has no native build: %.100s", output)
	}
	args := append([]string{"./native", fmt.Sprint(runs)}, literal.FindAllString(source, -1)...)
	for _, c := range character.FindAllStringSubmatch(source, -1) {
		args = append(args, fmt.Sprint(c[1][0]))
	}
	options := fmt.Sprintf("_OPTIONS=symbolize=0:print_legend=0:allocator_may_return_null=1:max_allocation_size_mb=64:halt_on_error=1:report_thread_leaks=0:detect_leaks=%t",
		!o.isRust() && !o.hasContract())
	output, status := run(folder, []string{"ASAN" + options, "MSAN" + options, "TSAN" + options, "UBSAN_OPTIONS=symbolize=0"}, args...)
	const found = 99
	switch {
	case status == found && exhausted.MatchString(output):
		return finding{}, nil
	case status == found:
		return finding{fault: output}, nil
	case status != 0:
		return finding{}, fmt.Errorf("the search ended with status %d: %.300s", status, output)
	}
	return finding{completed: !strings.HasSuffix(output, "completed 0\n")}, nil
}

// searchFor looks for a fault in a mutant with each sanitizer that may see one.
func (m *machine) searchFor(folder string, x mutant, runs int) (finding, error) {
	if x.hasThreads() {
		return m.searchWith(folder, x.original, x.text(), "thread", runs/8)
	}
	f, err := m.searchWith(folder, x.original, x.text(), "address", runs)
	if err == nil && f.completed && x.Deletes && x.isC() {
		return m.searchWith(folder, x.original, x.text(), "memory", runs/4)
	}
	return f, err
}

// whyUnusable says why native runs are no judge of a case: it must itself build, end and have no fault.
func (m *machine) whyUnusable(folder string, o *original) string {
	o.tried.Do(func() {
		switch f, err := m.searchFor(folder, mutant{original: o}, *inputs/3); {
		case err != nil:
			o.unusable = err.Error()
		case f.fault != "":
			o.unusable = fmt.Sprintf("it fails natively: %.100s", f.fault)
		case !f.completed:
			o.unusable = "no native run of it ends"
		}
	})
	return o.unusable
}
