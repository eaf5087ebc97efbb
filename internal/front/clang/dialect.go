package clang

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/files"
	"cupel/internal/front/compiler"
	"cupel/internal/front/rewrite"
	"cupel/internal/ir"
)

const intrinsicsHeader = "cupel_intrinsics.h"

// Compile compiles a C or C++ source. Most are plain, and take one run of clang. One that turns out
// to be written for CBMC or ESBMC is compiled again, with their intrinsics and through the rewriter.
func (c *Compiler) Compile(ctx context.Context, path string, options Options) (Unit, error) {
	if options.Rewrite || options.Contracts || len(options.ErrorLabels) > 0 {
		return c.compileRewritten(ctx, path, options)
	}
	in, err := inputOf(path, options)
	if err != nil {
		return Unit{}, err
	}
	unit, diagnostics, err := c.compile(ctx, path, in, options)
	hasForms := diagnostics != "" && regexp.MustCompile(`__CPROVER_|__ESBMC_|==>|pragma\s+CPROVER`).MatchString(diagnostics)
	if !hasForms && (err != nil || !needsIntrinsics(unit.Module, options)) {
		return unit, err
	}
	rewritten, failure := c.compileRewritten(ctx, path, options)
	if _, refused := errors.AsType[*compiler.Error](failure); refused && err == nil && !hasForms && !mentions(unit.Module, isForm) {
		return unit, nil // it declares the intrinsics itself, in its own way
	}
	return rewritten, failure
}

// needsIntrinsics reports whether a module calls an intrinsic that an implicit declaration would get wrong.
func needsIntrinsics(module *ir.Module, options Options) bool {
	if options.Prelude != "" {
		return mentions(module, isForm)
	}
	return mentions(module, func(name string) bool {
		rest, isCBMC := strings.CutPrefix(name, "__CPROVER_")
		rest, isESBMC := strings.CutPrefix(rest, "__ESBMC_")
		return (isCBMC || isESBMC) && rest != "assume" && rest != "assert" && !strings.HasPrefix(rest, "uninterpreted_") && !strings.HasPrefix(rest, "file_local_")
	})
}

// isForm reports whether an implicitly declared name is one of ESBMC's keywords.
func isForm(name string) bool {
	word, ok := strings.CutPrefix(name, "__ESBMC_")
	return ok && slices.Contains([]string{"forall", "exists", "requires", "ensures", "assigns", "loop_invariant", "loop_assigns"}, word)
}

func mentions(module *ir.Module, matches func(name string) bool) bool {
	return slices.ContainsFunc(module.Symbols, func(s *ir.Symbol) bool { return !s.IsDefined() && matches(s.Name) })
}

func (c *Compiler) compileRewritten(ctx context.Context, path string, options Options) (Unit, error) {
	if options.Prelude == "" {
		options.Prelude = intrinsicsHeader
	}
	in, err := inputOf(path, options)
	if err != nil {
		return Unit{}, err
	}
	args := slices.Concat(c.arguments(path, options), []string{"-E", "-w"}, in.operand)
	preprocessed, err := compiler.Run(ctx, c.Path, path, in.text, args...)
	if err != nil {
		return Unit{}, err
	}
	rewritten, err := rewrite.Rewrite(string(preprocessed.Data), rewrite.Options{
		ErrorLabels: options.ErrorLabels, Off: options.Disabled | check.Optional&^options.Enabled, Read: readSource,
		Contracts: options.Contracts, CXX: IsCXX(path),
	})
	if err != nil {
		return Unit{}, err
	}
	options.Flags = withoutMacros(options.Flags)
	unit, _, err := c.compile(ctx, path, rewrittenInput(path, rewritten.Text), options)
	unit.Waivers = rewritten.Waivers
	unit.Folded = slices.DeleteFunc(unit.Folded, func(f FoldedFault) bool {
		path, _ := filepath.Abs(f.At.File)
		return unit.Waivers[rewrite.Line{Path: path, Number: f.At.Line}].Has(f.Kind)
	})
	return unit, err
}

// readSource returns nothing for a name that a #line directive made up.
func readSource(name string) string {
	text, _ := files.ReadRegular(name)
	return string(text)
}
