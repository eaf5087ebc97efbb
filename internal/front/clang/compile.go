package clang

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/front/compiler"
	"cupel/internal/front/llvm"
	"cupel/internal/ir"
)

// Options say how to compile the user's sources.
type Options struct {
	Flags    []string // the user's own
	Include  string   // the folder that holds cupel.h
	Disabled check.Set

	DynamicRounding bool // floats follow fesetround, with or without FENV_ACCESS
}

// Unit is a compiled source file.
type Unit struct {
	Module *ir.Module
	Folded []FoldedFault
}

// IsCXX reports whether path names a C++ source.
func IsCXX(path string) bool {
	return slices.Contains([]string{".cpp", ".cc", ".cxx", ".ii"}, filepath.Ext(path))
}

// IsC reports whether path names a C source.
func IsC(path string) bool { return slices.Contains([]string{".c", ".i"}, filepath.Ext(path)) }

// unoptimised asks for bitcode on standard output. Level 1 has clang mark lifetimes, and then no
// pass runs. These flags follow the user's, and so override them.
var unoptimised = []string{"-c", "-emit-llvm", "-o", "-", "-g", "-O1", "-fno-lto", "-Xclang", "-disable-llvm-passes"}

var sanitizers = []struct {
	names string
	kind  check.Kind
}{
	{"signed-integer-overflow", check.Overflow},
	{"shift", check.Shift},
	{"integer-divide-by-zero", check.Division},
	{"array-bounds,vla-bound", check.Bounds},
	{"float-cast-overflow", check.FloatToInt},
	{"unreachable,return", check.Unreachable},
	{"builtin,bool,enum", check.InvalidValue},
}

// Compile compiles a C or C++ source.
func (c *Compiler) Compile(ctx context.Context, path string, options Options) (Unit, error) {
	out, err := compiler.Run(ctx, c.Path, path, nil, c.arguments(path, options)...)
	if err != nil {
		return Unit{}, err
	}
	module, err := llvm.Read(path, out.Data, llvm.Options{Unoptimised: true})
	if err != nil {
		return Unit{}, err
	}
	folded, err := foldedFaults(module, out.Diagnostics)
	return Unit{module, folded}, err
}

func (c *Compiler) arguments(path string, options Options) []string {
	if wraps(options.Flags) {
		options.Disabled = options.Disabled.With(check.Overflow)
	}
	args := []string{"-ffp-contract=off"}
	if c.Version >= 15 {
		// Later versions take any array that ends a struct for a flexible one, and check no index.
		args = append(args, "-fstrict-flex-arrays=1")
	}
	if options.DynamicRounding {
		args = append(args, "-frounding-math")
	}
	if IsCXX(path) {
		args = append(args, "-include", filepath.Join(options.Include, "cupel_prelude.h"))
	}
	args = slices.Concat(args, options.Flags, unoptimised, []string{
		"-isystem", options.Include, "-D__CUPEL__", "-fno-discard-value-names",
		// glibc's headers would otherwise swap library calls for inline and fortified versions.
		"-U__OPTIMIZE__", "-D__NO_INLINE__", "-U_FORTIFY_SOURCE",
		"-Wno-everything", "-Wno-error", "-fno-color-diagnostics", "-fno-crash-diagnostics",
		"-fno-sanitize=all", "-fno-sanitize-trap=all", "-fno-sanitize-recover=all", "-fno-sanitize-ignorelist",
	})
	for _, s := range sanitizers {
		if !options.Disabled.Has(s.kind) {
			args = append(args, "-fsanitize="+s.names)
		}
	}
	for _, w := range foldingWarnings {
		if !options.Disabled.Has(w.kind) {
			args = append(args, "-W"+w.name)
		}
	}
	return append(args, compiler.Operand(path))
}

// wraps reports whether the flags give signed overflow a meaning.
func wraps(flags []string) bool {
	for _, flag := range slices.Backward(flags) {
		if flag == "-fwrapv" || flag == "-fno-wrapv" {
			return flag == "-fwrapv"
		}
	}
	return false
}

// Assemble reads textual LLVM IR.
func (c *Compiler) Assemble(ctx context.Context, path string) (*ir.Module, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	args := slices.Concat(unoptimised, []string{"-w", "-fno-crash-diagnostics", compiler.Operand(path)})
	// Clang would replace the module's target with its own.
	if triple := regexp.MustCompile(`(?m)^target triple = "(.+)"`).FindSubmatch(text); triple != nil {
		args = append(args, "--target="+string(triple[1]))
	}
	out, err := compiler.Run(ctx, c.Path, path, nil, args...)
	if err != nil {
		return nil, err
	}
	return llvm.Read(path, out.Data, llvm.Options{})
}

// ModelFlags returns the flags that compile a model, which needs no header of the system's.
func ModelFlags(triple string) []string {
	return slices.Concat(unoptimised, strings.Fields("-std=c11 -ffreestanding -nostdlibinc -fno-math-errno -frounding-math "+
		"-ffp-contract=off -fno-stack-protector -fno-discard-value-names -fno-crash-diagnostics -xc"), []string{"--target=" + triple})
}
