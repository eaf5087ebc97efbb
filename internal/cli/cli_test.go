package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"cupel/internal/cache"
	"cupel/internal/crash"
	"cupel/internal/front/clang"
)

// TestMain puts this binary on the PATH as cupel and cargo-cupel.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"cupel": func() { os.Exit(Main()) }, "cargo-cupel": func() { os.Exit(CargoMain()) }})
}

func TestScripts(t *testing.T) {
	cacheHome, cc := t.TempDir(), installedClang(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			// rustup finds its toolchains through these.
			for _, name := range []string{"HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "CUPEL_CLANG", "GORACE"} {
				if value, ok := os.LookupEnv(name); ok {
					env.Setenv(name, value)
				}
			}
			env.Setenv("XDG_CACHE_HOME", cacheHome)
			env.Setenv("CLANG", cc.Path)
			env.Setenv("CUPEL_CACHE", "off")
			return nil
		},
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"status": status},
		Condition: condition,
	})
}

// condition knows [race]. The race detector takes memory of its own, and never gives it back.
func condition(name string) (bool, error) {
	if name != "race" {
		return false, fmt.Errorf("no condition is named %q", name)
	}
	build, _ := debug.ReadBuildInfo()
	return slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}), nil
}

// status runs a command and checks its exit status: status 2 cupel verify missing.c.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
	if strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("a Go stack trace was shown")
	}
}

func installedClang(t *testing.T) *clang.Compiler {
	store := new(cache.Cache)
	defer func() { _ = store.Close() }()
	cc, err := clang.Find(t.Context(), store)
	if err != nil {
		t.Fatal(err)
	}
	return cc
}

var progressLine = regexp.MustCompile("cupel: building models.*\n")

// cupel runs the command in a folder, and returns all but the progress that it wrote, and its exit status.
func cupel(t *testing.T, folder, cacheHome string, args ...string) ([]byte, int) {
	t.Helper()
	return runProgram(t, folder, cacheHome, "cupel", args...)
}

func runProgram(t *testing.T, folder, cacheHome, program string, args ...string) ([]byte, int) {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Env = folder, append(os.Environ(), "XDG_CACHE_HOME="+cacheHome, "CUPEL_CACHE=off")
	output, err := command.CombinedOutput()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	return progressLine.ReplaceAll(output, nil), command.ProcessState.ExitCode()
}

func TestAPanicIsAnInternalError(t *testing.T) {
	var message bytes.Buffer
	got := conclude(&message, crash.Guard(func() error { panic("out of\x1b range") }))
	if got != exitInconclusive || !strings.HasPrefix(message.String(), `cupel: internal error: out of\x1b range`) {
		t.Errorf("got status %d and %q", got, &message)
	}
}
