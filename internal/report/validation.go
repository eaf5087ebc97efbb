package report

import (
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"cupel/internal/engine"
	"cupel/internal/front/wasm"
	"cupel/internal/proof/equivalence"
)

// Validation is the report of the validate command. docs/validate.md describes its JSON.
type Validation struct {
	Verdict   string     `json:"verdict"`
	Functions []Function `json:"functions"`
}

// Function is the report of one function's code.
type Function struct {
	Name       string      `json:"name"`
	Verdict    string      `json:"verdict"`
	Method     string      `json:"method,omitempty"`
	Difference *Difference `json:"counterexample,omitempty"`
	Gaps       []Gap       `json:"gaps"`
	Seconds    float64     `json:"seconds"`
}

// Difference is an input on which code does not do what its module says.
type Difference struct {
	Kind        string            `json:"kind"`
	Detail      string            `json:"detail"`
	Advice      string            `json:"advice,omitempty"`
	Arguments   []Number          `json:"arguments"`
	Registers   map[string]uint32 `json:"registers"`
	MemoryBytes uint32            `json:"memory_bytes"`
	Contents    []Contents        `json:"contents"`
	Calls       []string          `json:"calls,omitempty"`
	Module      Outcome           `json:"module"`
	Code        Outcome           `json:"code"`
	Path        []Step            `json:"path"`
}

// Number is a WebAssembly value.
type Number struct {
	Type  string `json:"type"`
	Bits  string `json:"bits"`
	Value string `json:"value"`
}

// Contents are bytes that a counterexample reads.
type Contents struct {
	Area       string `json:"area"`
	Offset     int64  `json:"offset"`
	Name       string `json:"name,omitempty"`
	AfterCalls int    `json:"after_calls"`
	Bytes      string `json:"bytes"`
}

// Outcome is how one side ends.
type Outcome struct {
	Ends    string   `json:"ends"`
	Results []Number `json:"results,omitempty"`
	Trap    string   `json:"trap,omitempty"`
}

// Step is an instruction on a counterexample's path.
type Step struct {
	Address uint32 `json:"address"`
	Place   string `json:"place"`
	Text    string `json:"text"`
}

// NewValidation reports on some functions.
func NewValidation(verdicts []equivalence.Verdict, overall engine.Verdict) Validation {
	return Validation{overall.String(), each(verdicts, func(v equivalence.Verdict) Function {
		return Function{v.Name, v.Verdict.String(), v.Method, newDifference(v.Counterexample), each(v.Gaps, newValidationGap), v.Elapsed.Seconds()}
	})}
}

func newValidationGap(g engine.Gap) Gap {
	gap := newGap(g)
	switch g.Cause {
	case engine.OutOfTime:
		gap.Advice = "raise --timeout"
	case engine.OutOfMemory:
		gap.Advice = "raise --memory"
	case engine.UnwindReached:
		gap.Summary, gap.Advice = "a loop was not proved", ""
	case engine.Unmodelled, engine.Vacuous:
		gap.Advice = ""
	}
	return gap
}

func newNumber(v equivalence.Value) Number {
	return Number{v.Type.String(), fmt.Sprintf("%#x", v.Bits), v.String()}
}

func newOutcome(o equivalence.Outcome) Outcome {
	switch {
	case o.Returns:
		return Outcome{Ends: "returns", Results: each(o.Results, newNumber)}
	case o.Traps:
		return Outcome{Ends: "traps", Trap: o.Trap}
	default:
		return Outcome{Ends: "goes on"}
	}
}

func newDifference(c *equivalence.Counterexample) *Difference {
	if c == nil {
		return nil
	}
	d := &Difference{
		Kind: string(c.Kind), Detail: c.Detail, Arguments: each(c.Arguments, newNumber), Registers: c.Registers,
		MemoryBytes: c.MemoryBytes, Calls: c.Calls, Module: newOutcome(c.Module), Code: newOutcome(c.Code),
		Contents: each(c.Contents, func(x equivalence.Contents) Contents {
			return Contents{x.Area, x.Offset, x.Name, x.AfterCalls, hex.EncodeToString(x.Bytes)}
		}),
		Path: each(c.Path, func(s equivalence.Step) Step { return Step(s) }),
	}
	if c.Unchecked {
		d.Advice = "a bounds check is missing or wrong; if the code was built without bounds checks, pass --assume-in-bounds"
	}
	return d
}

// JSON writes the report for programs.
func (v Validation) JSON(w io.Writer) error { return writeJSON(w, v) }

// Validation returns the report for people.
func (s Style) Validation(v Validation) string {
	p, tally := &printer{Style: s}, map[string]int{}
	for _, f := range v.Functions {
		if f.Difference != nil {
			p.difference(f.Name, f.Difference)
		}
		for _, gap := range f.Gaps {
			p.gap(gap)
		}
		if p.line(Escape(f.Name), ": ", p.verdict(f.Verdict)); s.Stats {
			p.line("  ", join(", ", "time: "+seconds(f.Seconds), f.Method))
		}
		tally[f.Verdict]++
	}
	if len(v.Functions) > 1 {
		p.line("\n", count(len(v.Functions), "function"), ": ", p.tallied(tally))
	}
	return p.String()
}

// mostSteps is how much of a path the text shows.
const mostSteps = 80

func (p *printer) difference(function string, d *Difference) {
	p.diagnostic(Frame{}, red, "error", "in "+function+", "+d.Detail+" ["+d.Kind+"]")
	var arguments, registers []string
	for i, n := range d.Arguments {
		arguments = append(arguments, fmt.Sprintf("%d: %s %s", i, n.Type, n.Value))
	}
	for _, name := range slices.Sorted(maps.Keys(d.Registers)) {
		registers = append(registers, fmt.Sprintf("%s = %#x", name, d.Registers[name]))
	}
	p.list("arguments", mostInputs, arguments)
	p.line("  other registers that are not zero: ", strings.Join(registers, ", "))
	if d.MemoryBytes > 0 {
		p.line("  memory: ", count(int(d.MemoryBytes>>wasm.PageBits), "page"))
	}
	p.list("contents that are read", mostInputs, each(d.Contents, Contents.text))
	p.list("calls", mostInputs, each(d.Calls, Escape))
	p.line("  the module ", d.Module.text())
	p.line("  the code ", d.Code.text())
	p.list("path", mostSteps, each(d.Path, func(s Step) string { return p.paint(faint, s.Place+":") + "  " + s.Text }))
	if d.Advice != "" {
		p.line("  ", p.paint(cyan, "help:"), " ", d.Advice)
	}
	p.line()
}

func (c Contents) text() string {
	bytes, _ := hex.DecodeString(c.Bytes)
	text := fmt.Sprintf("%s at %#x: % x", c.Area, c.Offset, bytes)
	if c.Name != "" {
		slices.Reverse(bytes)
		text = fmt.Sprintf("%s: %#x", c.Name, bytes)
	}
	if c.AfterCalls > 0 {
		text += ", after " + count(c.AfterCalls, "call")
	}
	return Escape(text)
}

func (o Outcome) text() string {
	return join(": ", join(" ", o.Ends, strings.Join(each(o.Results, func(n Number) string { return n.Value }), ", ")), o.Trap)
}
