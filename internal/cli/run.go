package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/term"

	"cupel/internal/engine"
	"cupel/internal/ir"
	"cupel/internal/report"
)

// test is one entry point, and once done is closed, what became of it.
type test struct {
	name    string
	entry   *ir.Symbol
	options engine.Options

	done    chan struct{}
	elapsed time.Duration
	decision
}

type decision struct {
	result     engine.Result
	qualifiers []string
	err        error
}

func (v *verification) plan(b *built) ([]*test, error) {
	if v.proving {
		return v.planProofs(b)
	}
	tests := v.markedTests(b)
	if len(tests)+len(v.rules.Entries) == 0 {
		v.rules.Entries = []string{"main"}
	}
	for _, name := range v.rules.Entries {
		if slices.ContainsFunc(tests, func(t *test) bool { return t.name == name }) {
			continue
		}
		entry, err := b.entry(name)
		if err != nil {
			return nil, err
		}
		tests = append(tests, v.newTest(name, entry))
	}
	return tests, nil
}

func (v *verification) newTest(name string, entry *ir.Symbol) *test {
	return &test{name: name, entry: entry, options: v.options, done: make(chan struct{})}
}

// share divides the cores, and the folder for queries, among tests.
func share(tests []*test) error {
	for i, t := range tests {
		t.options.Cores = max(1, runtime.GOMAXPROCS(0)/len(tests))
		if len(tests) > 1 && t.options.DumpQueries != "" {
			t.options.DumpQueries = filepath.Join(t.options.DumpQueries, strconv.Itoa(i+1))
			if err := os.MkdirAll(t.options.DumpQueries, 0o777); err != nil {
				return fmt.Errorf("--dump-queries: %w", err)
			}
		}
	}
	return nil
}

// runAll runs the tests side by side, and passes each to finished, in order. One that reaches bad
// input keeps no other from being passed.
func (v *verification) runAll(ctx context.Context, b *built, tests []*test, finished func(*test) error) error {
	if err := share(tests); err != nil {
		return err
	}
	collectRarely(len(tests))
	v.useCache(b)
	meter := newMeter(len(tests))
	defer meter.Close()
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	queue := make(chan *test, len(tests))
	for _, t := range tests {
		queue <- t
	}
	close(queue)
	for range min(len(tests), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for t := range queue {
				done := meter.Follow(t.name, &t.options.Watch)
				v.runOne(ctx, b, t)
				done()
				close(t.done)
			}
		})
	}
	var badInput error
	for _, t := range tests {
		if <-t.done; t.err != nil {
			badInput = cmp.Or(badInput, t.err)
		} else if err := meter.Aside(func() error { return finished(t) }); err != nil {
			return err
		}
	}
	return badInput
}

func (v *verification) runOne(ctx context.Context, b *built, t *test) {
	if t.err = v.useContracts(b, t); t.err != nil {
		return
	}
	start := time.Now()
	o, gap := within(ctx, &v.limits, func(ctx context.Context) decision { return v.decide(ctx, b, t.entry, t.options) })
	if gap = cmp.Or(gap, gapOf(o.err)); gap != nil {
		o = decision{result: engine.Result{Gaps: []engine.Gap{*gap}}}
	}
	t.decision, t.elapsed = o, time.Since(start)
}

func (v *verification) decide(ctx context.Context, b *built, entry *ir.Symbol, options engine.Options) (o decision) {
	bodiless := &standIns{built: b, rules: &v.rules}
	if options.Bodiless = bodiless.of; len(b.waivers) > 0 {
		options.Waived = b.waived
	}
	if v.viaWhy3 {
		o.result, o.err = v.proveWithWhy3(ctx, b, entry)
	} else {
		o.result, o.err = b.verify(ctx, entry, options)
	}
	o.qualifiers = append(v.rules.Qualify(&o.result), bodiless.qualifiers()...)
	if v.auto {
		o.qualifyBounded()
	}
	if v.rules.FixedPoint {
		showFixedPoint(o.result.Failures)
	}
	if o.result.Verdict != engine.Verified {
		return o
	}
	// The engine never saw these faults, so its proof says nothing of them.
	for _, fault := range b.folded {
		o.result.Verdict = engine.Inconclusive
		o.result.Gaps = append(o.result.Gaps, engine.Gap{
			Cause:  report.Folded,
			Detail: fmt.Sprintf("%s [%s]", fault.Message, fault.Kind),
			Stack:  []engine.Frame{{Location: fault.At}},
		})
	}
	return o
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

// overall is the verdict of several tests: failed outranks inconclusive.
func overall(tests []report.Test) engine.Verdict {
	return gravest(tests, func(t report.Test) string { return t.Verdict })
}

func gravest[T any](tests []T, verdictOf func(T) string) engine.Verdict {
	for _, verdict := range []engine.Verdict{engine.Failed, engine.Inconclusive} {
		if slices.ContainsFunc(tests, func(t T) bool { return verdictOf(t) == verdict.String() }) {
			return verdict
		}
	}
	return engine.Verified
}
