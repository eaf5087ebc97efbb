package cli

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"cupel/internal/cache"
	"cupel/internal/engine"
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
	v.results = v.openResults(store)
	return v.prepareExports()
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
