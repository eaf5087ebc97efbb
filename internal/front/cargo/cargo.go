// Package cargo builds a project's tests as bitcode.
//
// It runs `cargo test --no-run` under a profile of its own, so the project's other builds are left
// alone, with this very program as cargo's wrapper of rustc. Cargo therefore resolves features, runs
// build scripts, applies the user's flags from wherever they are set, and knows what is fresh. The
// wrapper leaves the host's crates as they are. It makes each library an rlib of bitcode, and writes
// a test's bitcode where cargo expects its executable.
//
// Native code that a build script links has no bitcode, so reaching it is inconclusive.
package cargo

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"cupel/internal/front/llvm"
	"cupel/internal/front/rustc"
	"cupel/internal/ir"
	"cupel/internal/link"
)

// Options say what to build.
type Options struct {
	Flags    []string // cargo's own
	Inherits string   // the profile to start from
	Progress io.Writer

	KeepUnused bool // emit those functions of the user's crates that nothing calls
	Libraries  bool // build the libraries, in place of the tests
}

// Target is one crate that was built as a test.
type Target struct {
	Name   string
	Source string // the path of its root
	Kind   string // such as "lib", "bin" or "test"

	Manifest string
	Features []string

	bitcode   string
	toolchain *rustc.Toolchain
}

// Build builds the tests, and returns them in the order that cargo would run them.
func Build(ctx context.Context, toolchain *rustc.Toolchain, options Options) ([]Target, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	// Cargo does not know what its wrapper adds, so the profile's name says.
	profile := fmt.Sprintf("cupel-%s-%.8s", options.Inherits, toolchain.Key)
	environment, subcommand := []string{"RUSTC_WRAPPER=" + self, cratesVariable + "=" + toolchain.Folder, unusedVariable + "="}, []string{"test", "--no-run"}
	if options.KeepUnused {
		profile, environment = profile+"-all", append(environment, unusedVariable+"=1")
	}
	if options.Libraries {
		subcommand = []string{"build", "--lib"}
	}
	args := slices.Concat(subcommand, []string{
		"--message-format=json-render-diagnostics", "--target=" + toolchain.Target,
		"--profile=" + profile, fmt.Sprintf("--config=profile.%s.inherits=%q", profile, options.Inherits),
		fmt.Sprintf("--config=profile.%s.panic=%q", profile, "unwind"), // or it would build each library twice
	}, options.Flags)
	var messages bytes.Buffer
	command := exec.CommandContext(ctx, cmp.Or(os.Getenv("CARGO"), "cargo"), args...)
	command.Env = append(os.Environ(), environment...)
	command.Stdout, command.Stderr = &messages, options.Progress
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, time.Second
	switch err := command.Run(); {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("cargo was not found; install Rust with rustup")
	case err != nil:
		return nil, fmt.Errorf("cargo could not build the tests: %w", err)
	}
	return targetsIn(messages.String(), toolchain, options.Libraries), nil
}

func targetsIn(messages string, toolchain *rustc.Toolchain, libraries bool) (targets []Target) {
	for line := range strings.Lines(messages) {
		var artifact struct {
			Executable          string
			Manifest            string `json:"manifest_path"`
			Features, Filenames []string
			Profile             struct{ Test bool }
			Target              struct {
				Name   string
				Source string `json:"src_path"`
				Kind   []string
			}
		}
		// A procedural macro may print lines of its own. Its own tests are built for the host.
		if json.Unmarshal([]byte(line), &artifact) != nil || slices.Contains(artifact.Target.Kind, "proc-macro") {
			continue
		}
		output := artifact.Executable
		if libraries {
			output = chosenLibrary(artifact.Filenames)
		}
		if output == "" || artifact.Profile.Test == libraries {
			continue
		}
		kind := strings.Join(artifact.Target.Kind, "")
		if !slices.Contains(kinds, kind) {
			kind = "lib"
		}
		targets = append(targets, Target{artifact.Target.Name, artifact.Target.Source, kind, artifact.Manifest, artifact.Features, output, toolchain})
	}
	slices.SortFunc(targets, func(a, b Target) int {
		return cmp.Or(slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind), strings.Compare(a.Source, b.Source))
	})
	return targets
}

var kinds = []string{"lib", "bin", "test", "bench", "example"}

// Open reads a target, and returns it with every crate that it depends on.
func (t Target) Open() (*ir.Module, []link.Library, error) {
	data, err := os.ReadFile(t.bitcode)
	if err != nil {
		return nil, nil, err
	}
	module, err := llvm.Read(t.Source, data, t.toolchain.Reading(true))
	if err != nil {
		return nil, nil, err
	}
	libraries, err := t.dependencies()
	return module, libraries, err
}

func (t Target) dependencies() (libraries []link.Library, err error) {
	err = t.eachOutput(func(path string, n note) error {
		if path != t.bitcode {
			libraries = append(libraries, rustc.Rlib(path, t.toolchain.Reading(n.Local)))
		}
		return nil
	})
	return libraries, err
}

// eachOutput visits the target, and every crate that it depends on.
func (t Target) eachOutput(visit func(path string, n note) error) error {
	for i, outputs := 0, []string{t.bitcode}; i < len(outputs); i++ {
		n, err := readNote(outputs[i])
		if err == nil {
			err = visit(outputs[i], n)
		}
		if err != nil {
			return err
		}
		for _, dependency := range n.Dependencies {
			if !slices.Contains(outputs, dependency) {
				outputs = append(outputs, dependency)
			}
		}
	}
	return nil
}
