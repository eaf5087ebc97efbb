package cargo

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"cupel/internal/front/rustc"
)

// cratesVariable holds the folder of Cupel's crates, and is set only for cargo and what it runs.
const cratesVariable = "CUPEL_CRATES"

// unusedVariable is not empty if the user's crates are to have even the functions that nothing calls.
const unusedVariable = "CUPEL_KEEP_UNUSED"

// IsWrapper reports whether cargo has started this process in place of rustc.
func IsWrapper() bool { return os.Getenv(cratesVariable) != "" }

// Wrap becomes the rustc that a command line names, with changed arguments. It returns only if it cannot.
func Wrap(command []string) error {
	if len(command) == 0 {
		return errors.New(cratesVariable + " is for Cupel's own use; unset it")
	}
	program, err := exec.LookPath(command[0])
	if err != nil {
		return err
	}
	args := command[1:]
	switch {
	case rustc.Option(args, "--target") == nil: // a build script, a macro, or what they need
	case rustc.Option(args, "--json") == nil: // a question from cargo or a build script
		args = append(args, rustc.Configured...)
	default:
		if args, err = toBitcode(args); err != nil {
			return err
		}
	}
	return syscall.Exec(program, append([]string{command[0]}, args...), os.Environ())
}

// note is what linking needs to know of a crate. It lies beside the crate's output.
type note struct {
	Local        bool // it is the user's own, and not from a registry or a repository
	Dependencies []string
}

func readNote(output string) (n note, err error) {
	data, err := os.ReadFile(output + ".cupel")
	if err != nil {
		return n, fmt.Errorf("%s was not built by Cupel; run cargo clean: %w", output, err)
	}
	return n, json.Unmarshal(data, &n)
}

func toBitcode(given []string) ([]string, error) {
	n := note{Local: rustc.Option(given, "--cap-lints") == nil}
	for _, dependency := range rustc.Option(given, "--extern") {
		_, file, _ := strings.Cut(dependency, "=")
		if extension := filepath.Ext(file); extension == ".rlib" || extension == ".rmeta" {
			n.Dependencies = append(n.Dependencies, strings.TrimSuffix(file, extension)+".rlib")
		}
	}
	folder, stem := last(rustc.Option(given, "--out-dir")), last(rustc.Option(given, "--crate-name"))+codegen(given, "extra-filename")
	types := rustc.Option(given, "--crate-type")

	var args []string
	if level := codegen(given, "opt-level"); level == "" || level == "0" {
		args = append(args, rustc.DebugAssertions) // as it would have been at that level
	}
	args = slices.Concat(args, without(given, "--cap-lints", "--crate-type", "--emit"), rustc.Unoptimised, []string{rustc.OverflowChecks})
	if n.Local {
		args = slices.Concat(args, rustc.Configured, rustc.Imports(os.Getenv(cratesVariable), given))
	}
	if n.Local && os.Getenv(unusedVariable) != "" {
		args = append(args, "-Clink-dead-code")
	}
	output := filepath.Join(folder, "lib"+stem+".rlib")
	if types == nil || slices.Contains(types, "bin") { // a test has no type, with or without a harness
		output = filepath.Join(folder, stem)
		args = append(args, "--emit=dep-info,llvm-bc="+output)
	} else {
		args = append(args, "--crate-type=rlib", "--emit=dep-info,metadata,link")
	}
	data, err := json.Marshal(n)
	return args, errors.Join(err, os.WriteFile(output+".cupel", data, 0o666), fakeNativeLibraries(types, filepath.Join(folder, "lib"+stem)))
}

// fakeNativeLibraries leaves empty files for the libraries that are not built, without which cargo
// would build the crate again each time.
func fakeNativeLibraries(types []string, stem string) (err error) {
	for _, kind := range types {
		for _, extension := range map[string][]string{"staticlib": {".a"}, "cdylib": {".so", ".dylib"}, "dylib": {".so", ".dylib"}}[kind] {
			err = errors.Join(err, os.WriteFile(stem+extension, nil, 0o666))
		}
	}
	return err
}

// codegen returns the last value of an option that cargo gives as "-C name=value".
func codegen(args []string, name string) string {
	return last(rustc.Option(rustc.Option(args, "-C"), name))
}

func last(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return values[len(values)-1]
}

// without removes long options, and their values.
func without(args []string, names ...string) (kept []string) {
	for i := 0; i < len(args); i++ {
		switch name, _, joined := strings.Cut(args[i], "="); {
		case !slices.Contains(names, name):
			kept = append(kept, args[i])
		case !joined:
			i++
		}
	}
	return kept
}
