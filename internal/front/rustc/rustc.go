// Package rustc compiles Rust with the user's own stable rustc, and links it with the bitcode that
// the toolchain's standard library ships in, and with Cupel's crates.
//
// No LLVM pass runs on the user's code, but it is compiled at level 1, which keeps the evidence of
// undefined behaviour that level 0 leaves out: lifetimes, ranges and noundef. rustc's own passes
// over MIR do run, as a stable compiler cannot be told otherwise, and they may delete a faulty
// operation whose result is never used.
//
// Panics unwind, whatever the project's profile says. The runtime, in rust/runtime, decides what
// one means.
package rustc

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"cupel/internal/front/compiler"
	"cupel/internal/front/llvm"
	"cupel/internal/ir"
)

// Compiler is an installed rustc.
type Compiler struct{ Path string }

// Find returns the rustc that cargo would use: the one that RUSTC names, or else that on the PATH.
func Find() (*Compiler, error) {
	path, err := exec.LookPath(cmp.Or(os.Getenv("RUSTC"), "rustc"))
	if err != nil {
		return nil, errors.New("rustc was not found; install Rust with rustup")
	}
	return &Compiler{path}, nil
}

// Version returns rustc's own account of its version.
func (c *Compiler) Version(ctx context.Context) (string, error) {
	return c.ask(ctx, "its version", "--version")
}

func (c *Compiler) ask(ctx context.Context, what string, args ...string) (string, error) {
	out, err := compiler.Run(ctx, c.Path, "a request for "+what, nil, args...)
	return strings.TrimSpace(string(out.Data)), err
}

// Unoptimised follows the user's flags, and so overrides them. With the last, an rlib holds bitcode.
var Unoptimised = strings.Fields("--cap-lints=allow -Cdebuginfo=2 -Csplit-debuginfo=off -Cstrip=none -Copt-level=1 -Cno-prepopulate-passes " +
	"-Cpanic=unwind -Ccodegen-units=1 -Clto=off -Cembed-bitcode=yes -Clinker-plugin-lto")

// The flags that turn on Rust's own checks. The second includes the standard library's checks of
// unsafe functions' preconditions.
const (
	OverflowChecks  = "-Coverflow-checks=on"
	DebugAssertions = "-Cdebug-assertions=on"
)

// Configured selects the code that is written for a verifier.
var Configured = []string{"--cfg=cupel", "--cfg=kani", "--cfg=crux"}

// Option returns the values that arguments give a long option, in either spelling.
func Option(args []string, name string) (values []string) {
	for i, arg := range args {
		if value, joined := strings.CutPrefix(arg, name+"="); joined {
			values = append(values, value)
		} else if arg == name && i+1 < len(args) {
			values = append(values, args[i+1])
		}
	}
	return values
}

// Compile compiles the crate whose root is path.
func (t *Toolchain) Compile(ctx context.Context, path string, flags []string) (*ir.Module, error) {
	data, err := t.Bitcode(ctx, path, flags)
	if err != nil {
		return nil, err
	}
	return llvm.Read(path, data, t.Reading(true))
}

// Bitcode returns what Compile reads.
func (t *Toolchain) Bitcode(ctx context.Context, path string, flags []string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "cupel-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	root, err := rootArguments(path, scratch)
	if err != nil {
		return nil, err
	}
	// Linking dead code keeps every function that could be an entry.
	args := slices.Concat([]string{DebugAssertions}, WithDefaults(flags, path), Unoptimised, Configured, Imports(t.Folder, flags),
		[]string{OverflowChecks, "-Clink-dead-code"}, root)
	return t.emit(ctx, path, "llvm-bc", args)
}

// Reading returns the options for a crate that was compiled for Cupel, and is the user's own or not.
func (t *Toolchain) Reading(own bool) llvm.Options {
	return llvm.Options{Unoptimised: true, Library: !own, KeepLines: own && t.KeepLines}
}

// WithDefaults adds an edition and a name to the flags of a single file, unless they have them.
func WithDefaults(flags []string, path string) []string {
	for _, fallback := range [][2]string{{"--edition", "2021"}, {"--crate-name", crateName(path)}} {
		if Option(flags, fallback[0]) == nil {
			flags = append(slices.Clip(flags), fallback[:]...)
		}
	}
	return flags
}

// emit returns one of rustc's outputs.
func (c *Compiler) emit(ctx context.Context, subject, kind string, args []string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "cupel-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	output := filepath.Join(scratch, "output")
	if _, err := compiler.Run(ctx, c.Path, subject, nil, append(args, "--emit="+kind, "-o", output)...); err != nil {
		return nil, err
	}
	return os.ReadFile(output)
}

func crateName(path string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.TrimSuffix(filepath.Base(path), ".rs"))
}
