package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"cupel/internal/cache"
	"cupel/internal/engine"
	"cupel/internal/front/rustc"
	"cupel/internal/ir"
	"cupel/internal/link"
	"cupel/internal/report"
	"cupel/internal/results"
	"cupel/internal/shard"
)

// routine is the part of a command line that fits a run into a project's work, and changes no verdict.
type routine struct {
	exports
	coverage     bool
	replayFolder string
	cacheFolder  string
	noCache      bool

	shard   *shard.Shard // nil if the run is whole
	results *results.Cache
}

func (r *routine) declareRoutine(flags *pflag.FlagSet) {
	flags.StringVar(&r.replayFolder, "replay", "", "write a native test of each counterexample, into `DIR`")
	flags.Lookup("replay").NoOptDefVal = "cupel-replay"
	flags.BoolVar(&r.coverage, "coverage", false, "say which lines are reached; JSON then holds all that --report needs")
	r.declareExports(flags)
	flags.Func("shard", "verify only the part `K/N` of the tests (default that of a Slurm array or an indexed Job)", func(value string) error {
		given, err := shard.Parse(value)
		r.shard = &given
		return err
	})
	flags.StringVar(&r.cacheFolder, "cache", "", "keep the results of proofs in `DIR`, which may be shared")
	flags.BoolVar(&r.noCache, "no-cache", false, "prove every test afresh, and keep no result")
}

// begin settles the routine, once for a run.
func (v *verification) begin(store *cache.Cache) error {
	if v.shard == nil {
		if given, err := shard.OfJob(os.Getenv); err != nil {
			return err
		} else if given.Count > 0 {
			v.shard = &given
		}
	}
	if v.watchesSource() {
		v.options.Watch.Own, v.rules.KeepLines = report.IsOwn, true
	}
	v.options.Watch.WholeBuffers = v.replayFolder != ""

	// Whoever measures the engine, or wants its queries, wants it to run.
	folder := cmp.Or(v.cacheFolder, os.Getenv("CUPEL_CACHE"))
	if v.noCache || folder == "off" || v.stats || v.options.DumpQueries != "" || os.Getenv("CUPEL_STRATEGY") != "" {
		return v.prepareExports()
	}
	if home, err := cache.Home(); folder == "" && err == nil {
		folder = home
	}
	if folder != "" {
		v.results = results.Open(folder, store.Note)
	}
	return v.prepareExports()
}

func (r *routine) watchesSource() bool { return r.coverage || r.page != "" || r.lcov != "" }

// openRust returns the toolchain for a target, or else for that of the compiler's flags.
func (s *sources) openRust(ctx context.Context, store *cache.Cache, target string) (*rustc.Toolchain, error) {
	toolchain, err := rustc.Open(ctx, store, cmp.Or(append(rustc.Option(s.compilerFlags, "--target"), target)...))
	if err == nil {
		toolchain.KeepLines = s.rules.KeepLines
	}
	return toolchain, err
}

// ownModules lists the user's code: the linked files, and the crates of the workspace that they use.
func (b *built) ownModules() ([]*ir.Module, error) {
	if b.localCrates == nil {
		return b.modules, nil
	}
	crates, err := b.localCrates()
	return slices.Concat(b.modules, crates), err
}

// admit adds a program to a run, and returns those of its tests that are this shard's.
func (v *verification) admit(run *report.Run, b *built, tests []*test) ([]*test, error) {
	if v.shard == nil && !v.watchesSource() {
		return tests, nil
	}
	modules, err := b.ownModules()
	if err != nil {
		return nil, err
	}
	if v.watchesSource() {
		run.Coverage = run.Coverage.With(report.NewCoverage(pointsOf(modules)))
	}
	if v.shard == nil {
		return tests, nil
	}
	binary, err := results.Binary()
	o, r := &v.options, &v.rules
	checks := fmt.Sprint(o.Disabled, o.Enabled, o.Unchecked, o.Unwind, o.Infallible, r.Name, r.Bounds, r.Stubs, r.Havoc, v.inlined)
	v.shard.Include(binary, results.Fingerprint(modules), checks)
	return slices.DeleteFunc(tests, func(t *test) bool { return !v.shard.Takes(t.name) }), err
}

// pointsOf lists every line and branch, so that the functions which no test calls are counted.
func pointsOf(modules []*ir.Module) (points []engine.Point) {
	for _, module := range modules {
		for _, s := range module.Symbols {
			if s.Func == nil {
				continue
			}
			if f, err := s.Func(); err == nil && report.IsOwn(f.Debug.Locate(0)[0]) && !isTestRunner(f.Debug.Locate(0)[0]) {
				points = append(points, engine.PointsOf(f, report.IsOwn)...)
			}
		}
	}
	return points
}

// isTestRunner recognises the main that rustc adds to a crate that is built as a test.
func isTestRunner(at ir.Location) bool {
	return at.Line == 1 && strings.HasSuffix(at.Function, "::main")
}

// prove runs the engine, unless the cache has the result.
func (b *built) prove(ctx context.Context, program *link.Program, entry *ir.Symbol, options engine.Options) (engine.Result, error) {
	afresh := func(program *link.Program, options engine.Options) (engine.Result, error) {
		start := time.Now()
		result, err := engine.Verify(ctx, program, entry, options)
		if err == nil && result.Verdict == engine.Verified && options.Contracts == nil && report.NewCoverage(result.Coverage).HasUnreached() {
			const least = 500 * time.Millisecond
			result.Coverage = append(result.Coverage, engine.Unassuming(ctx, program, entry, options, max(least, time.Since(start)))...)
		}
		return result, err
	}
	if b.results == nil {
		return afresh(program, options)
	}
	return b.results.Verify(results.Test{Program: program, Entry: entry, Options: options, Rules: b.positionRules}, afresh)
}

// useCache gives a program the cache, and the data that its bounds and its waivers go by.
func (v *verification) useCache(b *built) {
	rules := []any{v.rules.Bounds}
	for _, module := range b.modules {
		if waivers := b.waivers[module]; waivers != nil {
			rules = append(rules, module.Name, waivers)
		}
	}
	b.results, b.positionRules = v.results, rules
}

// newMeter returns nil unless errors go to a terminal.
func newMeter(tests int) *report.Meter {
	terminal := int(os.Stderr.Fd())
	if os.Getenv("TERM") == "dumb" || !term.IsTerminal(terminal) {
		return nil
	}
	return report.NewMeter(os.Stderr, func() int {
		width, _, _ := term.GetSize(terminal)
		return cmp.Or(max(width, 0), 80)
	}, tests)
}

// account reports on a finished test, and writes its replays.
func (v *verification) account(b *built, t *test) (report.Test, error) {
	account := report.New(t.name, t.result, t.elapsed)
	account.Qualifiers = t.qualifiers
	return account, v.writeReplays(b, t, &account)
}

// finish completes a run's report, writes it in each form that was asked for, and returns the exit status.
func (r *routine) finish(run report.Run, asJSON bool, w io.Writer) error {
	if r.watchesSource() {
		var each []report.Coverage
		for _, t := range run.Tests {
			if each = append(each, t.Coverage); t.Coverage == nil && t.Verdict == engine.Verified.String() {
				run.Coverage.Doubt() // a proof by induction does not show what is reached
			}
		}
		run.Coverage = run.Coverage.With(each...)
	}
	if run.Shard = r.shard; r.shard != nil {
		fmt.Fprintf(os.Stderr, "cupel: this was %s, with %d of the %d tests; `cupel merge` joins the shards' JSON reports\n", r.shard, len(run.Tests), r.shard.Tests)
	}
	return r.publish(run, asJSON, r.coverage, w)
}
