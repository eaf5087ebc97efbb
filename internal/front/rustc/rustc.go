// Package rustc compiles one Rust file with the user's own stable rustc, and links it with the
// bitcode that the toolchain's standard library ships in.
//
// The file is compiled without LLVM's passes, and so that a panic aborts: the first panic fails
// the test, even one that catch_unwind would have caught.
package rustc

import (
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

// Find returns the rustc on the PATH.
func Find() (*Compiler, error) {
	path, err := exec.LookPath("rustc")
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

// unoptimised follows the user's flags, and so overrides them. Level 1 keeps the attributes that
// show undefined behaviour, and linking dead code keeps every function that could be an entry.
var unoptimised = strings.Fields("--crate-type=lib --cap-lints=allow -Cdebuginfo=2 -Copt-level=1 " +
	"-Cno-prepopulate-passes -Coverflow-checks=on -Cpanic=abort -Ccodegen-units=1 -Clink-dead-code")

// Compile compiles the crate whose root is path.
func (c *Compiler) Compile(ctx context.Context, path string, flags []string) (*ir.Module, error) {
	// Even when it writes to a pipe, rustc makes files in its output folder.
	scratch, err := os.MkdirTemp("", "cupel-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	args := slices.Concat(flags, unoptimised, []string{"--emit=llvm-bc=-", "--out-dir", scratch, compiler.Operand(path)})
	for _, fallback := range [][2]string{{"--edition", "2021"}, {"--crate-name", crateName(path)}} {
		if !slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, fallback[0]) }) {
			args = append(args, fallback[:]...)
		}
	}
	out, err := compiler.Run(ctx, c.Path, path, nil, args...)
	if err != nil {
		return nil, err
	}
	return llvm.Read(path, out.Data, llvm.Options{Unoptimised: true})
}

func crateName(path string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.TrimSuffix(filepath.Base(path), ".rs"))
}
