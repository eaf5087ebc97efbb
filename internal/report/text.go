package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"cupel/internal/engine"
)

// Style says how to write a report for people.
type Style struct {
	Colour bool
	Stats  bool
}

// Terminal attributes.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	cyan   = "1;36"
)

// A longer list loses its middle. JSON has all of it.
const (
	mostFrames = 24
	mostInputs = 200
)

type printer struct {
	Style
	strings.Builder
}

// Test returns the report of one test, which ends with its verdict.
func (s Style) Test(t Test) string {
	p := &printer{Style: s}
	for _, failure := range t.Failures {
		p.failure(failure)
	}
	for _, gap := range t.Gaps {
		p.gap(gap)
	}
	for _, cover := range t.Covers {
		p.cover(cover)
	}
	p.line(Escape(t.Name), ": ", p.verdict(t.Verdict), method(t), p.cached(t), returned(t), qualified(t))
	if c := t.Conventions; c != nil {
		p.line("  ", p.paint(faint, "by "+c.Name+"; checks off: "+cmp.Or(strings.Join(c.ChecksOff, ", "), "none")))
	}
	if t.Answer != "" {
		p.line("  answer: ", t.Answer)
	}
	if s.Stats {
		p.stats(t.Stats)
	}
	return p.String()
}

// Summary returns what follows the reports of a run's tests, which for one test may be nothing.
func (s Style) Summary(r Run) string {
	p := &printer{Style: s}
	p.WriteString(s.Skipped(r.Skipped))
	if s.Stats {
		p.line("compiling and linking: ", seconds(r.CompileSeconds))
	}
	if len(r.Tests) > 1 {
		tally := map[string]int{}
		for _, t := range r.Tests {
			tally[t.Verdict]++
		}
		p.line("\n", count(len(r.Tests), "test"), ": ", p.tallied(tally))
	}
	return p.String()
}

// Skipped returns a line about each function.
func (s Style) Skipped(functions []Skipped) string {
	p := &printer{Style: s}
	for _, f := range functions {
		p.line(Escape(f.Name), ": ", p.paint(faint, "skipped, as "+f.Reason))
	}
	return p.String()
}

func (p *printer) tallied(tally map[string]int) string {
	var parts []string
	for _, verdict := range []engine.Verdict{engine.Verified, engine.Failed, engine.Inconclusive} {
		if n := tally[verdict.String()]; n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", p.verdict(verdict.String())))
		}
	}
	return strings.Join(parts, ", ")
}

func (p *printer) line(parts ...string) {
	for _, part := range parts {
		p.WriteString(part)
	}
	p.WriteByte('\n')
}

// paint escapes text, and shows it with an attribute.
func (p *printer) paint(attribute, text string) string {
	if !p.Colour {
		return Escape(text)
	}
	return "\x1b[" + attribute + "m" + Escape(text) + "\x1b[0m"
}

func (p *printer) verdict(verdict string) string {
	switch verdict {
	case engine.Verified.String():
		return p.paint(green, verdict)
	case engine.Failed.String():
		return p.paint(red, verdict)
	default:
		return p.paint(yellow, verdict)
	}
}

func qualified(t Test) string {
	return strings.Join(each(t.Qualifiers, func(q string) string { return ", " + Escape(q) }), "")
}

func (p *printer) cached(t Test) string {
	if !t.Cached {
		return ""
	}
	return " " + p.paint(faint, "(cached)")
}

func (p *printer) failure(f Failure) {
	message := f.messageLines()
	p.diagnostic(f.At, red, "error", join(": ", f.Summary, message[0])+" ["+f.Kind+"]")
	for _, line := range message[1:] {
		p.line(p.paint(faint, "      ="), " ", Escape(line))
	}
	if f.Clause != "" {
		p.line(p.paint(faint, "  this is undefined behaviour (C17 "+f.Clause+")"))
	}
	p.stack(f.Stack)
	p.list("inputs", mostInputs, each(f.Inputs, p.input))
	p.concurrency(f.Concurrency)
	p.diagnosis(f.Diagnosis)
	for _, what := range f.Approximations {
		p.line("  ", p.paint(cyan, "note:"), " this execution rests on an approximation of ", Escape(what), ", so the real library may not show it")
	}
	if b := f.Block; b != nil {
		if b.Made != nil {
			p.diagnostic(b.Made.At, cyan, "note", b.Description+" was made here")
		} else {
			p.diagnostic(Frame{}, cyan, "note", "the memory is "+b.Description)
		}
		if b.Ended != nil && slices.ContainsFunc(b.Ended.Stack, func(f Frame) bool { return f.Library }) {
			p.diagnostic(b.Ended.At, cyan, "note", "it was freed here")
		} else if b.Ended != nil {
			p.diagnostic(b.Ended.At, cyan, "note", "its lifetime ended here")
		}
	}
	if f.Replay != "" {
		p.line("  ", p.paint(cyan, "replay:"), " ", Escape(f.Replay))
	}
	p.line()
}

func (p *printer) gap(g Gap) {
	p.diagnostic(g.At, yellow, "inconclusive", join(": ", g.Summary, g.Detail))
	p.stack(g.Stack)
	if g.Advice != "" {
		p.line("  ", p.paint(cyan, "help:"), " ", g.Advice)
	}
	p.line()
}

func (p *printer) cover(c Cover) {
	attribute := yellow
	if c.Status == satisfied {
		attribute = green
	}
	p.line(p.prefix(c.At), p.paint(attribute, "cover "+c.Status+":"), " ", Escape(c.Label))
}

// diagnostic writes a message as compilers do, then the source line with a caret.
func (p *printer) diagnostic(at Frame, attribute, label, message string) {
	p.line(p.prefix(at), p.paint(attribute, label+":"), " ", p.paint(bold, message))
	if text, indent, ok := excerpt(at); ok {
		number := fmt.Sprintf("%5d", at.Line)
		p.line(p.paint(faint, number+" |"), " ", text)
		p.line(p.paint(faint, strings.Repeat(" ", len(number))+" |"), " ", strings.Repeat(" ", indent), p.paint(attribute, "^"))
	}
}

func (p *printer) prefix(at Frame) string {
	if at.File == "" {
		return ""
	}
	return p.paint(bold, at.position()+":") + " "
}

func (f Frame) position() string {
	position := f.File
	for _, n := range []int{f.Line, f.Column} {
		if n == 0 {
			break
		}
		position += ":" + strconv.Itoa(n)
	}
	return position
}

// stack shows a model as one frame, and a recursion as one line.
func (p *printer) stack(stack []Frame) {
	var lines []string
	for i, f := range stack {
		switch {
		case strings.HasPrefix(f.Function, "__cupel_"), isRustPlumbing(stack[i:]), f.isModel() && i+1 < len(stack) && stack[i+1].isModel():
		case i > 0 && f == stack[i-1]:
			lines = append(lines, p.paint(faint, "... and again"))
		case f.Library:
			lines = append(lines, p.paint(faint, f.Function+" (library)"))
		default:
			lines = append(lines, Escape(join(" at ", f.Function, f.position())))
		}
	}
	if len(lines) > 1 {
		p.list("call stack", mostFrames, slices.Compact(lines))
	}
}

func (f Frame) isModel() bool {
	return f.Library && slices.Contains([]string{".c", ".cpp"}, filepath.Ext(f.File))
}

func (p *printer) input(in Input) string {
	if in.failedAllocation {
		return Escape(join(" at ", in.Source+" returned NULL", in.At.position()))
	}
	call := in.Source + "()"
	if in.Source == "" {
		call = "a parameter"
	} else if in.Source == engine.Uninitialised {
		call = in.Source
	} else if filepath.Ext(in.At.File) == ".rs" && strings.HasPrefix(in.Source, "__cupel_") {
		call = "any()"
	} else if strings.HasPrefix(in.Source, anyPrefix) {
		call = "cupel_any()"
	}
	line := p.paint(bold, cmp.Or(in.Name, call)) + " = " + Escape(in.Value)
	if origin := join(", ", in.Type, in.At.position()); origin != "" {
		line += "  " + p.paint(faint, "("+origin+")")
	}
	return line
}

func (p *printer) list(title string, most int, items []string) {
	if len(items) == 0 {
		return
	}
	if extra := len(items) - most; extra > 1 {
		items = slices.Replace(items, most/2, most/2+extra, fmt.Sprintf("... %d more; --json lists all", extra))
	}
	p.line("  ", title, ":")
	for _, item := range items {
		p.line("    ", item)
	}
}

func (p *printer) stats(s Stats) {
	p.line("  time: ", seconds(s.Seconds), " (executing ", seconds(s.ExecutingSeconds),
		", solving ", seconds(s.SolvingSeconds), ", replaying ", seconds(s.ReplayingSeconds), ")")
	p.line(fmt.Sprintf("  instructions: %d, forks: %d, merges: %d, terms: %d", s.Instructions, s.Forks, s.Merges, s.Terms))
	p.line(fmt.Sprintf("  obligations: %d, queries: %d, solver calls: %d", s.Obligations, s.Queries, s.SolverCalls))
	if s.Schedules > 0 {
		p.line(fmt.Sprint("  schedules: ", s.Schedules))
	}
	if s.Strategy != "" {
		p.line("  strategy: ", Escape(s.Strategy))
	}
}

func seconds(s float64) string { return fmt.Sprintf("%.3f s", s) }

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
