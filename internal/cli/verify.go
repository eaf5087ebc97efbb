package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cupel/internal/cache"
	"cupel/internal/check"
	"cupel/internal/compat"
	"cupel/internal/engine"
	"cupel/internal/report"
	"cupel/internal/solver"
)

const builtInSolver = "cadical"

// verification is one use of the verify command.
type verification struct {
	sources
	limits
	competition
	routine
	auto        bool
	options     engine.Options
	json, stats bool

	proving bool // the command is prove
	inlined []string
	detour

	mallocSucceeds bool
	toolName       string
	tool           *compat.Tool
}

func newVerify(store *cache.Cache) *cobra.Command {
	var v verification
	command := &cobra.Command{
		Use:   "verify [flags] FILE... [-- COMPILER FLAGS]",
		Short: "Prove that no input makes the program fail, or show one that does",
		Long: "Prove that no input makes the program fail, or show one that does.\n\n" +
			"The files are C, C++, Rust or LLVM IR, and are linked together.\n" +
			"The exit status is 0 if verified, 1 if failed, 2 for bad input and 3 if inconclusive.",
		RunE: func(command *cobra.Command, args []string) error {
			v.expand = func() error { return v.takeTask(command.ErrOrStderr()) }
			if err := v.take(command, args); err != nil {
				return err
			}
			return v.run(v.forCompilers(command.Context()), store, command.OutOrStdout())
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&v.rules.Entries, "entry", nil, "verify the function `NAME`, for all values of its parameters; may be repeated (default Rust's marked tests, or main)")
	v.declareAuto(flags)
	v.sources.declare(flags)
	v.declareSearch(flags)
	v.declareCompetition(flags)
	v.declareRules(flags)
	return command
}

// declareSearch declares the flags that do not depend on how the program is built.
func (v *verification) declareSearch(flags *pflag.FlagSet) {
	v.limits.declare(flags)
	flags.IntVar(&v.options.Unwind, "unwind", 0, "give up on a loop or a recursion after `N` rounds (default no cap)")
	flags.BoolVar(&v.options.AllFailures, "all-failures", false, "go on after the first counterexample")
	flags.StringVar(&v.options.Solver, "solver", builtInSolver, "use the solver `NAME`: "+strings.Join(solver.Names(), ", "))
	flags.StringVar(&v.options.DumpQueries, "dump-queries", "", "write every solver query into `DIR`")
	flags.BoolVar(&v.json, "json", false, "write the report as JSON")
	flags.BoolVar(&v.stats, "stats", false, "say where the time went")
	v.declareRoutine(flags)
}

// settle checks the options, and completes the engine's.
func (v *verification) settle() error {
	if v.options.Unwind < 0 {
		return errors.New("--unwind must not be negative")
	}
	if err := v.settleRules(); err != nil {
		return err
	}
	if !slices.ContainsFunc(v.files, func(path string) bool { return !isRust(path) }) {
		v.options.Disabled = v.options.Disabled.With(check.Leak) // Rust programs may leak
		v.options.Infallible = []string{engine.AnyAllocator}     // as Rust's own is
	}
	switch name := v.options.Solver; {
	case name == builtInSolver:
		v.options.Solver = ""
	case !slices.Contains(solver.Names(), name):
		return fmt.Errorf("no solver is named %q; choose from %s", name, strings.Join(solver.Names(), ", "))
	default:
		if err := solver.Available(name); err != nil {
			return err
		}
	}
	if v.options.DumpQueries != "" {
		if err := os.MkdirAll(v.options.DumpQueries, 0o777); err != nil {
			return fmt.Errorf("--dump-queries: %w", err)
		}
	}
	return v.validateLimits()
}

// runInto builds the program, and adds its tests' reports to a run's.
func (v *verification) runInto(ctx context.Context, store *cache.Cache, run *report.Run, style report.Style, w io.Writer) error {
	if err := v.settle(); err != nil {
		return err
	}
	start := time.Now()
	built, tests, err := v.prepare(ctx, store, run)
	if err != nil {
		return err
	}
	run.CompileSeconds += time.Since(start).Seconds()
	return v.runAll(ctx, built, tests, func(t *test) error {
		account, err := v.account(built, t)
		if err != nil {
			return err
		}
		account.Conventions = v.conventions()
		if v.property != nil {
			account.Name, account.Answer = v.property.Name, v.property.Answer(t.result)
		}
		run.Tests = append(run.Tests, account)
		if !v.json {
			if _, err := io.WriteString(w, style.Test(account)); err != nil {
				return err
			}
		}
		return v.writeWitness(t.result)
	})
}

func (v *verification) run(ctx context.Context, store *cache.Cache, w io.Writer) error {
	if err := v.begin(store); err != nil {
		return err
	}
	var run report.Run
	style := report.Style{Stats: v.stats, Colour: wantsColour()}
	for _, variant := range v.variants() {
		if err := variant.runInto(ctx, store, &run, style, w); err != nil {
			return err
		}
	}
	if !v.json {
		if _, err := io.WriteString(w, style.Summary(run)); err != nil {
			return err
		}
	}
	return v.finish(run, v.json, w)
}

func statusOf(verdict engine.Verdict) exitStatus {
	return [...]exitStatus{engine.Verified: exitVerified, engine.Failed: exitFailed, engine.Inconclusive: exitInconclusive}[verdict]
}

func wantsColour() bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isatty.IsTerminal(os.Stdout.Fd())
}
