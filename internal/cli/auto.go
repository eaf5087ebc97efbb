package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"cupel/internal/auto"
	"cupel/internal/cache"
	"cupel/internal/check"
	"cupel/internal/engine"
	"cupel/internal/front/cargo"
	"cupel/internal/front/clang"
	"cupel/internal/front/rustc"
	"cupel/internal/ir"
	"cupel/internal/link"
	"cupel/internal/report"
	"cupel/models"
)

func (v *verification) declareAuto(flags *pflag.FlagSet) {
	flags.BoolVar(&v.auto, "auto", false, "verify every public function that needs no harness, and list the others")
}

// prepare builds the files, and lists the tests.
func (v *verification) prepare(ctx context.Context, store *cache.Cache, run *report.Run) (b *built, tests []*test, err error) {
	switch {
	case v.auto && len(v.rules.Entries) > 0:
		return nil, nil, errors.New("--auto and --entry both choose the functions; give one")
	case v.auto && slices.ContainsFunc(v.files, isRust):
		if b, run.Skipped, err = v.buildForRustFile(ctx, store); err == nil {
			tests = v.markedTests(b)
		}
	default:
		if b, err = v.build(ctx, store); err == nil && v.auto {
			tests, run.Skipped = v.publicFunctions(b)
		} else if err == nil {
			tests, err = v.plan(b)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	if len(tests) == 0 {
		return nil, nil, nothingPublic(run.Skipped)
	}
	b.replayer = v.replayerOfFiles(ctx, store, b)
	tests, err = v.admit(run, b, tests)
	return b, tests, err
}

func nothingPublic(skipped []report.Skipped) error {
	_, _ = io.WriteString(os.Stderr, report.Style{}.Skipped(skipped))
	return errors.New("no public function can be verified without a harness; write a test that makes its arguments")
}

func (v *verification) publicFunctions(b *built) (tests []*test, skipped []report.Skipped) {
	functions, skipped := auto.C(b.modules[:cmp.Or(v.named, len(b.modules))])
	for _, f := range functions {
		t := v.newTest(f.Name, f.Entry)
		t.options.Disabled = t.options.Disabled.With(check.Leak) // what a caller keeps is not known
		tests = append(tests, t)
	}
	return tests, skipped
}

func (v *verification) buildForRustFile(ctx context.Context, store *cache.Cache) (*built, []report.Skipped, error) {
	if len(v.files) > 1 {
		return nil, nil, errors.New("--auto takes one Rust file, the root of its crate")
	}
	toolchain, err := v.openRust(ctx, store, "")
	if err != nil {
		return nil, nil, err
	}
	scratch, err := os.MkdirTemp("", "cupel-")
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	subject, err := toolchain.CompileSubject(ctx, v.files[0], v.compilerFlags, scratch)
	if err != nil {
		return nil, nil, err
	}
	module, skipped, err := testsOf(ctx, toolchain, subject)
	if err != nil {
		return nil, nil, err
	}
	b := &built{modules: []*ir.Module{module}, localCrates: func() ([]*ir.Module, error) { return subject.Modules, nil }}
	findClang := clang.Finder(ctx, store)
	return b, skipped, b.linkRust(toolchain, []link.Library{subject.Library}, models.NewLibrary(ctx, store, findClang, module.Target))
}

// testsOf makes a crate with a test of each public function of another.
func testsOf(ctx context.Context, toolchain *rustc.Toolchain, subject rustc.Subject) (*ir.Module, []report.Skipped, error) {
	return auto.Rust(auto.Crate{Name: subject.Name, Modules: subject.Modules, Compile: func(source string) (*ir.Module, error) {
		return toolchain.CompileClient(ctx, source, subject)
	}})
}

// open returns a target's tests, and the crates that they depend on.
func (p *project) open(ctx context.Context, toolchain *rustc.Toolchain, target cargo.Target, run *report.Run) (*ir.Module, []link.Library, error) {
	if !p.auto {
		return target.Open()
	}
	subject, dependencies, err := target.OpenSubject()
	if err != nil {
		return nil, nil, err
	}
	module, skipped, err := testsOf(ctx, toolchain, subject)
	if err != nil {
		return nil, nil, fmt.Errorf("--auto: %w", err)
	}
	run.Skipped = append(run.Skipped, skipped...)
	return module, dependencies, nil
}

// qualifyBounded takes the cover by which a generated test says that it has bounded a parameter.
func (o *decision) qualifyBounded() {
	all := len(o.result.Covers)
	if o.result.Covers = slices.DeleteFunc(o.result.Covers, func(c engine.Cover) bool { return c.Label == auto.Bounded }); len(o.result.Covers) < all {
		o.qualifiers = append(o.qualifiers, auto.Bounded)
	}
}
