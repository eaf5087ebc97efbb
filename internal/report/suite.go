package report

import (
	"fmt"
	"time"

	"cupel/internal/engine"
)

// Suite is the tests of one crate, which are reported in the manner of `cargo test`.
type Suite struct {
	Tests       []Test
	Ignored     []string
	FilteredOut int
}

// SuiteStart returns what comes before the lines of the tests that are run.
func (s Style) SuiteStart(suite Suite, running int) string {
	p := &printer{Style: s}
	p.line("\nrunning ", count(running+len(suite.Ignored), "test"))
	for _, name := range suite.Ignored {
		p.line("test ", Escape(name), " ... ", p.paint(yellow, "ignored"))
	}
	return p.String()
}

// SuiteLine returns a test's verdict, and what a verified one has to add.
func (s Style) SuiteLine(t Test) string {
	p := &printer{Style: s}
	p.line("test ", Escape(t.Name), " ... ", p.verdict(t.Verdict), p.cached(t), returned(t), qualified(t))
	for _, cover := range t.Covers {
		p.WriteString("  ")
		p.cover(cover)
	}
	if s.Stats {
		p.stats(t.Stats)
	}
	return p.String()
}

// SuiteEnd returns the reports of the tests that were not verified, and the totals.
func (s Style) SuiteEnd(suite Suite, verdict engine.Verdict, elapsed time.Duration) string {
	p, tally := &printer{Style: s}, map[string]int{}
	p.line()
	for _, t := range suite.Tests {
		if tally[t.Verdict]++; t.Verdict != engine.Verified.String() {
			p.line("---- ", Escape(t.Name), " ----")
		}
		for _, failure := range t.Failures {
			p.failure(failure)
		}
		for _, gap := range t.Gaps {
			p.gap(gap)
		}
	}
	totals := "test result: " + p.verdict(verdict.String()) + ". "
	for _, v := range []engine.Verdict{engine.Verified, engine.Failed, engine.Inconclusive} {
		totals += fmt.Sprintf("%d %s; ", tally[v.String()], v)
	}
	p.line(totals, fmt.Sprintf("%d ignored; %d filtered out; finished in %.2fs\n", len(suite.Ignored), suite.FilteredOut, elapsed.Seconds()))
	return p.String()
}

func returned(t Test) string {
	switch {
	case t.Returned == "":
		return ""
	case t.ReturnVaries:
		return ", and can return " + Escape(t.Returned)
	default:
		return ", and returns " + Escape(t.Returned)
	}
}
