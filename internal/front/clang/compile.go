package clang

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/files"
	"cupel/internal/front/compiler"
	"cupel/internal/front/llvm"
	"cupel/internal/front/rewrite"
	"cupel/internal/ir"
)

// Options say how to compile the user's sources.
type Options struct {
	Flags    []string // the user's own
	Include  string   // the folder that holds cupel.h
	Disabled check.Set
	Enabled  check.Set // of the optional kinds
	Target

	Prelude     string // a header in Include that precedes each source
	Rewrite     bool   // the sources are expected to need the rewriter
	Contracts   bool   // contracts are compiled, and not left out
	ErrorLabels []string
	KeepUnused  bool // emit the static and inline functions that nothing calls
	KeepLines   bool // for coverage
	FixedPoint  bool
	Calls       []string // library functions that are to be called, though clang knows what they do

	NoSubscripts   bool // an index is held only to the bounds of its block
	ShiftsOverflow bool // with shifts unchecked, one that loses bits is still an overflow
	PhysicalLines  bool // positions are not changed by #line

	DynamicRounding bool // floats follow fesetround, with or without FENV_ACCESS
}

// Unit is a compiled source file.
type Unit struct {
	Module  *ir.Module
	Folded  []FoldedFault
	Waivers rewrite.Waivers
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

// Inlined are the library functions that programs often define, and whose calls clang does not keep.
var Inlined = []string{"memcpy", "mempcpy", "memmove", "memset", "bzero", "abs", "labs", "llabs"}

const subscripts = "array-bounds,vla-bound"

var sanitizers = []struct {
	names string
	kind  check.Kind
}{
	{"signed-integer-overflow", check.Overflow},
	{"shift", check.Shift},
	{"integer-divide-by-zero", check.Division},
	{subscripts, check.Bounds},
	{"float-cast-overflow", check.FloatToInt},
	{"unreachable,return", check.Unreachable},
	{"builtin,bool,enum", check.InvalidValue},
	{"unsigned-integer-overflow", check.UnsignedOverflow},
	{"implicit-integer-truncation,implicit-integer-sign-change", check.Conversion},
}

// compile runs clang once, on the file or else on its text, and returns what it said too.
func (c *Compiler) compile(ctx context.Context, path string, in input, options Options) (unit Unit, diagnostics string, err error) {
	out, err := c.run(ctx, path, in, slices.Concat(c.arguments(path, options), unoptimised, in.operand))
	if refusal, ok := errors.AsType[*compiler.Error](err); ok {
		out.Diagnostics = refusal.Diagnostics
	}
	if err == nil {
		out.Data, err = c.splitCoroutines(ctx, path, out.Data)
	}
	warnings := parseWarnings(out.Diagnostics)
	if err == nil {
		unit.Module, err = llvm.Read(path, out.Data, llvm.Options{
			Unoptimised: true, FixedPoint: options.FixedPoint, KeepLines: options.KeepLines, Remarks: remarksOf(warnings),
		})
	}
	if err == nil {
		unit.Folded, err = foldedFaults(unit.Module, warnings)
	}
	return unit, out.Diagnostics, err
}

// IsOtherLanguages reports whether a flag chooses a standard of the language that the source is not in.
func IsOtherLanguages(flag, path string) bool {
	return strings.HasPrefix(flag, "-std=") && strings.Contains(flag, "++") != IsCXX(path)
}

func (c *Compiler) arguments(path string, options Options) []string {
	if wraps(options.Flags) {
		options.Disabled = options.Disabled.With(check.Overflow)
	}
	options.Disabled |= check.Optional &^ options.Enabled
	args := append(options.TargetFlags(options.Flags), "-ffp-contract=off")
	if IsCXX(path) && c.Version < 19 {
		// Later versions have these defaults. The user's flags come after, and so win.
		args = append([]string{"-std=gnu++17", "-fsized-deallocation"}, args...)
	}
	if c.Version >= 15 {
		// Later versions take any array that ends a struct for a flexible one, and check no index.
		args = append(args, "-fstrict-flex-arrays=1")
	}
	// This also keeps clang from folding inexact arithmetic, which it would do in floating point.
	if options.DynamicRounding || options.FixedPoint {
		args = append(args, "-frounding-math")
	}
	if IsCXX(path) {
		args = append(args, "-include", filepath.Join(options.Include, "cupel_prelude.h"))
	}
	if options.Prelude != "" {
		args = append(args, "-include", filepath.Join(options.Include, options.Prelude))
	}
	if options.Contracts {
		args = append(args, "-D__CUPEL_CONTRACTS__")
	}
	for _, name := range options.Calls {
		args = append(args, "-fno-builtin-"+name)
	}
	if options.KeepUnused {
		args = append(args, "-femit-all-decls")
	}
	user := slices.DeleteFunc(slices.Clone(options.Flags), func(flag string) bool { return IsOtherLanguages(flag, path) })
	args = slices.Concat(args, user, []string{
		"-isystem", options.Include, "-D__CUPEL__", "-fno-discard-value-names",
		// glibc's headers would otherwise swap library calls for inline and fortified versions.
		"-U__OPTIMIZE__", "-D__NO_INLINE__", "-D__NO_CTYPE", "-U_FORTIFY_SOURCE",
		"-D_GLIBCXX_TSAN=1", // keeps shared_ptr from reading its two counts as one word
		"-Wno-everything", "-Wno-error", "-Wunknown-pragmas", "-fno-color-diagnostics", "-fno-crash-diagnostics",
		"-fno-sanitize=all", "-fno-sanitize-trap=all", "-fno-sanitize-recover=all", "-fno-sanitize-ignorelist",
	})
	for _, s := range sanitizers {
		if !options.Disabled.Has(s.kind) && (s.names != subscripts || !options.NoSubscripts) {
			args = append(args, "-fsanitize="+s.names)
		}
	}
	if IsCXX(path) && !options.Disabled.Has(check.BadCast) && !slices.Contains(options.Flags, "-fno-rtti") {
		args = append(args, "-fsanitize=vptr")
	}
	if options.ShiftsOverflow && !options.Disabled.Has(check.Overflow) {
		args = append(args, "-fsanitize=shift-base")
	}
	if !options.Disabled.Has(check.Alignment) {
		args = append(args, "-W"+castWarning)
	}
	if !options.Disabled.Has(check.Unsequenced) {
		args = append(args, "-W"+unsequencedWarning)
	}
	if !options.Disabled.Has(check.PointerArithmetic) {
		args = append(args, "-W"+strayWarnings[0], "-W"+strayWarnings[1])
	}
	for _, w := range foldingWarnings {
		if !options.Disabled.Has(w.kind) && (!w.onlyInC || !IsCXX(path)) {
			args = append(args, "-W"+w.name)
		}
	}
	return args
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
	text, err := files.ReadText(path)
	if err != nil {
		return nil, err
	}
	args := slices.Concat(unoptimised, []string{"-w", "-fno-crash-diagnostics", compiler.Operand(path)})
	var input []byte
	if info, err := os.Stat(path); err == nil && info.Size() != int64(len(text)) {
		// It has a byte-order mark, which LLVM's parser refuses.
		args, input = append(args[:len(args)-1], "-xir", "-"), text
	}
	// Clang would replace the module's target with its own.
	if triple := regexp.MustCompile(`(?m)^target triple = "(.+)"`).FindSubmatch(text); triple != nil {
		args = append(args, "--target="+string(triple[1]))
	}
	out, err := compiler.Run(ctx, c.Path, path, input, args...)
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
