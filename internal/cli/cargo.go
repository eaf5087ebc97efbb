package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"cupel/internal/cache"
	"cupel/internal/front/cargo"
	"cupel/internal/front/clang"
	"cupel/internal/front/rustc"
	"cupel/internal/ir"
	"cupel/internal/report"
	"cupel/models"
)

// CargoMain runs `cargo cupel`, or the wrapper of rustc that it has cargo start.
func CargoMain() int {
	if cargo.IsWrapper() {
		return conclude(os.Stderr, cargo.Wrap(os.Args[1:]))
	}
	return execute(newCargo)
}

// project is one use of `cargo cupel`.
type project struct {
	verification
	selection
	cargoFlags
	list bool
}

func newCargo(store *cache.Cache) *cobra.Command {
	var p project
	command := &cobra.Command{
		Use:         "cupel [flags] [FILTER]...",
		Annotations: map[string]string{cobra.CommandDisplayNameAnnotation: "cargo cupel"},
		Long: "Verify the symbolic tests of a crate or workspace, or those whose names contain a filter.\n\n" +
			"The exit status is 0 if all are verified, 1 if any fails, 2 for bad input and 3 if any is inconclusive.",
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE: func(command *cobra.Command, args []string) error {
			p.filters = append(p.filters, args...)
			if err := applySettings(p.projectFolder(), true, command.Flags()); err != nil {
				return err
			}
			if err := cmp.Or(p.settle(), p.begin(store)); err != nil {
				return err
			}
			return p.run(p.forCompilers(command.Context()), store, command.OutOrStdout(), command.ErrOrStderr())
		},
	}
	// Cargo passes on the name of the subcommand.
	if len(os.Args) > 1 && os.Args[1] == "cupel" {
		command.SetArgs(slices.Clone(os.Args)[2:])
	}
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return fmt.Errorf("%w; see cargo cupel --help", err) })
	flags := command.Flags()
	flags.SortFlags = false
	flags.BoolVar(&p.list, "list", false, "list the tests, and verify none")
	p.selection.declare(flags)
	flags.Var(&p.disabled, "no-check", "do not look for faults of this `KIND`; may be repeated")
	p.declareAuto(flags)
	p.declareSearch(flags)
	p.cargoFlags.declare(flags)
	return command
}

func (p *project) run(ctx context.Context, store *cache.Cache, w, progress io.Writer) error {
	start := time.Now()
	toolchain, err := p.openRust(ctx, store, p.target)
	if err != nil {
		return err
	}
	targets, err := cargo.Build(ctx, toolchain, p.buildOptions(progress, p.auto, p.watchesSource()))
	if err != nil {
		return err
	}
	run, found, ignored := report.Run{CompileSeconds: time.Since(start).Seconds()}, 0, 0
	findClang := clang.Finder(ctx, store)
	for _, target := range targets {
		module, dependencies, err := p.open(ctx, toolchain, target, &run)
		if err != nil {
			return err
		}
		chosen, suite := p.choose(rustc.Tests(module))
		if found, ignored = found+len(chosen), ignored+len(suite.Ignored); len(chosen)+len(suite.Ignored) == 0 {
			continue
		}
		b := &built{modules: []*ir.Module{module}, localCrates: target.LocalCrates, replayer: p.replayerOf(ctx, store, toolchain, target)}
		if err := b.linkRust(toolchain, dependencies, models.NewLibrary(ctx, store, findClang, module.Target)); err != nil {
			return err
		}
		if p.list {
			err = listTests(w, chosen, suite.Ignored)
		} else {
			announce(progress, target, p.quiet)
			err = p.runSuite(ctx, &run, b, chosen, &suite, w)
		}
		if err != nil {
			return err
		}
		for _, t := range suite.Tests {
			t.Crate = target.Name
			run.Tests = append(run.Tests, t)
		}
	}
	switch {
	case p.list:
		return nil
	case found == 0 && ignored > 0:
		return errors.New("every test that was chosen is marked #[ignore], so nothing was verified; try --include-ignored")
	case found == 0 && len(p.filters) > 0:
		return fmt.Errorf("no symbolic test matches %q; see cargo cupel --list", strings.Join(p.filters, " "))
	case found == 0 && p.auto:
		return nothingPublic(run.Skipped)
	case found == 0:
		return errors.New("there are no symbolic tests; mark a function with #[cupel::test], #[kani::proof] or #[crux::test], or try --auto")
	}
	if !p.json {
		if _, err := io.WriteString(w, report.Style{Colour: wantsColour()}.Skipped(run.Skipped)); err != nil {
			return err
		}
	}
	return p.finish(run, p.json, w)
}

func announce(w io.Writer, target cargo.Target, quiet bool) {
	source := target.Source
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, source); err == nil {
			source = relative
		}
	}
	if !quiet {
		_, _ = fmt.Fprintf(w, "   Verifying %s (%s)\n", report.Escape(source), report.Escape(target.Name))
	}
}

func listTests(w io.Writer, tests []rustc.Test, ignored []string) error {
	var list strings.Builder
	for _, t := range tests {
		list.WriteString(report.Escape(t.Name) + ": test\n")
	}
	for _, name := range ignored {
		list.WriteString(report.Escape(name) + ": ignored\n")
	}
	_, err := io.WriteString(w, list.String())
	return err
}

// runSuite verifies one crate's tests, and reports as `cargo test` does.
func (p *project) runSuite(ctx context.Context, run *report.Run, b *built, chosen []rustc.Test, suite *report.Suite, w io.Writer) error {
	start, style := time.Now(), report.Style{Stats: p.stats, Colour: wantsColour()}
	if p.json {
		w = io.Discard
	}
	tests, err := p.admit(run, b, p.rustTests(chosen))
	if err != nil {
		return err
	}
	if _, err := io.WriteString(w, style.SuiteStart(*suite, len(tests))); err != nil {
		return err
	}
	err = p.runAll(ctx, b, tests, func(t *test) error {
		account, err := p.account(b, t)
		if err != nil {
			return err
		}
		suite.Tests = append(suite.Tests, account)
		_, err = io.WriteString(w, style.SuiteLine(account))
		return err
	})
	if err == nil {
		_, err = io.WriteString(w, style.SuiteEnd(*suite, overall(suite.Tests), time.Since(start)))
	}
	return err
}
