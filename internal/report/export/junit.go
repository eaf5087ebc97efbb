package export

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"

	"cupel/internal/report"
)

type junitTotals struct {
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Time     seconds `xml:"time,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitTotals
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Time    seconds       `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// seconds is a decimal, which the schema lets have no exponent.
type seconds float64

func (s seconds) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%.3f", float64(s)), nil }

// JUnit writes a suite for each crate. An inconclusive test is an error, so that it is not taken for a pass.
func JUnit(run report.Run) ([]byte, error) {
	var all struct {
		XMLName xml.Name `xml:"testsuites"`
		junitTotals
		Suites []junitSuite `xml:"testsuite"`
	}
	for _, t := range run.Tests {
		c := newCase(t)
		i := slices.IndexFunc(all.Suites, func(s junitSuite) bool { return s.Name == c.Class })
		if i < 0 {
			i, all.Suites = len(all.Suites), append(all.Suites, junitSuite{Name: c.Class})
		}
		all.Suites[i].Cases = append(all.Suites[i].Cases, c)
		all.Suites[i].add(c)
		all.add(c)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	return slices.Concat([]byte(xml.Header), text, []byte("\n")), err
}

func newCase(t report.Test) junitCase {
	c := junitCase{Name: report.Escape(t.Name), Class: cmp.Or(report.Escape(t.Crate), "cupel"), Time: seconds(t.Stats.Seconds)}
	var at report.Frame
	switch text := (report.Style{}).Test(t); {
	case len(t.Failures) > 0:
		f := t.Failures[0]
		at, c.Failure = f.At, &junitProblem{f.Kind, report.Escape(message(f.Summary, f.Detail)), text}
	case len(t.Gaps) > 0:
		g := t.Gaps[0]
		at, c.Error = g.At, &junitProblem{g.Cause, report.Escape("inconclusive: " + message(g.Summary, g.Detail)), text}
	default:
		c.Output = text
	}
	if at.File != "" {
		c.File, c.Line = report.Escape(pathOf(at)), at.Line
	}
	return c
}

func (t *junitTotals) add(c junitCase) {
	t.Tests, t.Time = t.Tests+1, t.Time+c.Time
	if c.Failure != nil {
		t.Failures++
	} else if c.Error != nil {
		t.Errors++
	}
}
