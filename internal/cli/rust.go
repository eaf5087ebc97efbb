package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"cupel/internal/cache"
	"cupel/internal/check"
	"cupel/internal/engine"
	"cupel/internal/front/rustc"
	"cupel/internal/ir"
	"cupel/internal/link"
	"cupel/internal/report"
)

// selection is the part of a command line that chooses among Rust's marked tests.
type selection struct {
	filters, skipped        []string
	exact                   bool
	ignored, includeIgnored bool
}

func (s *selection) declare(flags *pflag.FlagSet) {
	flags.StringArrayVar(&s.filters, "harness", nil, "the same as giving a `FILTER`")
	flags.StringArrayVar(&s.skipped, "skip", nil, "leave out the tests whose names contain `FILTER`")
	flags.BoolVar(&s.exact, "exact", false, "match filters with whole names")
	flags.BoolVar(&s.ignored, "ignored", false, "verify only the tests marked #[ignore]")
	flags.BoolVar(&s.includeIgnored, "include-ignored", false, "verify the tests marked #[ignore] too")
}

// choose returns the tests to run, and an account of the others.
func (s *selection) choose(tests []rustc.Test) (chosen []rustc.Test, others report.Suite) {
	for _, t := range tests {
		matches := func(filter string) bool { return t.Name == filter || !s.exact && strings.Contains(t.Name, filter) }
		switch {
		case len(s.filters) > 0 && !slices.ContainsFunc(s.filters, matches), slices.ContainsFunc(s.skipped, matches), s.ignored && !t.Ignored:
			others.FilteredOut++
		case t.Ignored && !s.ignored && !s.includeIgnored:
			others.Ignored = append(others.Ignored, t.Name)
		default:
			chosen = append(chosen, t)
		}
	}
	return chosen, others
}

func (v *verification) rustTests(marked []rustc.Test) (tests []*test) {
	for _, t := range marked {
		tests = append(tests, v.newTest(t.Name, t.Entry))
	}
	return tests
}

// markedTests returns the Rust tests that --entry names, or all that are not ignored if it was not given.
func (v *verification) markedTests(b *built) []*test {
	s := selection{filters: v.rules.Entries, exact: true, includeIgnored: len(v.rules.Entries) > 0}
	chosen, _ := s.choose(rustc.Tests(b.modules...))
	return v.rustTests(chosen)
}

func (b *built) linkRust(toolchain *rustc.Toolchain, dependencies []link.Library, models link.Library) error {
	linked, err := toolchain.Link(b.modules, dependencies, models)
	b.program, b.anyOrder = linked.FixedOrder, linked.AnyOrder
	return err
}

// verify runs a test, and again if it turns out to see the order of a hash table.
func (b *built) verify(ctx context.Context, entry *ir.Symbol, options engine.Options) (engine.Result, error) {
	result, err := b.prove(ctx, b.program, entry, options)
	seesOrder := slices.ContainsFunc(result.Gaps, func(g engine.Gap) bool { return strings.Contains(g.Detail, rustc.Order) })
	if err == nil && seesOrder {
		var program *link.Program
		if program, err = b.anyOrder(); err == nil {
			result, err = b.prove(ctx, program, entry, options)
		}
	}
	requirePanic(&result)
	return result, err
}

// requirePanic fails a harness that expects a panic, if it has been proved to have none.
func requirePanic(result *engine.Result) {
	i := slices.IndexFunc(result.Covers, func(c engine.Cover) bool { return c.Label == rustc.ShouldPanic })
	if i < 0 {
		return
	}
	cover := result.Covers[i]
	result.Covers = slices.Delete(result.Covers, i, i+1)
	if result.Verdict == engine.Verified && !cover.Satisfied {
		result.Verdict = engine.Failed
		result.Failures = []engine.Failure{{Kind: check.Assertion, Detail: "the test should panic, and no input makes it", Stack: []engine.Frame{cover.At}}}
	}
}

// openRust returns the toolchain for a target, or else for that of the compiler's flags.
func (s *sources) openRust(ctx context.Context, store *cache.Cache, target string) (*rustc.Toolchain, error) {
	toolchain, err := rustc.Open(ctx, store, cmp.Or(append(rustc.Option(s.compilerFlags, "--target"), target)...))
	if err == nil {
		toolchain.KeepLines = s.rules.KeepLines
	}
	return toolchain, err
}
