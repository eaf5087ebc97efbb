// Package report tells users what the engine found, as text for people or as JSON for programs.
//
// New turns a result into a Test, which holds everything that either form shows, so the two cannot
// disagree. Names, messages and source lines come from the user's program: the text form escapes
// whatever a terminal would act on. docs/command-line.md describes the JSON.
package report

import (
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cupel/internal/engine"
	"cupel/internal/ir"
	"cupel/internal/shard"
)

// Run is the report of one command.
type Run struct {
	Verdict        string  `json:"verdict"`
	CompileSeconds float64 `json:"compile_seconds"`
	Tests          []Test  `json:"tests"`

	Skipped  []Skipped    `json:"skipped,omitempty"`
	Coverage Coverage     `json:"coverage,omitempty"` // by all the tests, of every function
	Shard    *shard.Shard `json:"shard,omitempty"`
}

// Skipped is a public function that has no test under --auto.
type Skipped struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// Conventions says by whose rules a test was judged, when they were not Cupel's own.
type Conventions struct {
	Name      string   `json:"name"`
	ChecksOff []string `json:"checks_off"`
}

// Test is the report of one entry point.
type Test struct {
	Name     string    `json:"name"`
	Verdict  string    `json:"verdict"`
	Failures []Failure `json:"failures"`
	Gaps     []Gap     `json:"gaps"`
	Covers   []Cover   `json:"covers"`
	Stats    Stats     `json:"stats"`

	Inductions  []Induction  `json:"inductions,omitempty"`
	Obligations []Obligation `json:"obligations,omitempty"`
	Trusted     []string     `json:"trusted,omitempty"`

	Qualifiers  []string     `json:"qualifiers,omitempty"` // what the verdict must be read with
	Conventions *Conventions `json:"conventions,omitempty"`
	Answer      string       `json:"answer,omitempty"` // the verdict in SV-COMP's words

	Cached   bool     `json:"cached,omitempty"`
	Coverage Coverage `json:"coverage,omitempty"`
	Profile  []Spot   `json:"profile,omitempty"`

	Crate        string `json:"crate,omitempty"`
	Returned     string `json:"returned,omitempty"`
	ReturnVaries bool   `json:"return_varies,omitempty"`
}

// Frame is a place in a function.
type Frame struct {
	Function  string `json:"function,omitempty"`
	File      string `json:"file,omitempty"`
	Directory string `json:"directory,omitempty"`
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	Library   bool   `json:"library,omitempty"`
}

// Place is a call stack, innermost first, and the frame of it that matters to the user.
type Place struct {
	At    Frame   `json:"at"`
	Stack []Frame `json:"stack"`
}

// Failure is a fault and its counterexample.
type Failure struct {
	Kind    string `json:"kind"`
	Summary string `json:"summary"`
	Detail  string `json:"detail,omitempty"`
	Clause  string `json:"clause,omitempty"`
	Place
	Inputs []Input `json:"inputs"`
	Block  *Block  `json:"block,omitempty"`

	Approximations []string `json:"approximations,omitempty"`
	Diagnosis
	Concurrency

	Steps  []Moment `json:"steps,omitempty"`
	Replay string   `json:"replay,omitempty"` // the script that replays it natively
}

// Block is the history of the memory that a fault concerns.
type Block struct {
	Description string `json:"description"`
	Made        *Place `json:"made,omitempty"`
	Ended       *Place `json:"ended,omitempty"`
}

// Gap is a reason why not every execution was covered.
type Gap struct {
	Cause   string `json:"cause"`
	Summary string `json:"summary"`
	Detail  string `json:"detail,omitempty"`
	Advice  string `json:"advice,omitempty"`
	Place
}

// Cover says whether a condition can be true.
type Cover struct {
	Label  string `json:"label"`
	Status string `json:"status"`
	At     Frame  `json:"at"`
}

// Stats says where the time went.
type Stats struct {
	Seconds          float64 `json:"seconds"`
	ExecutingSeconds float64 `json:"executing_seconds"`
	SolvingSeconds   float64 `json:"solving_seconds"`
	ReplayingSeconds float64 `json:"replaying_seconds"`
	Strategy         string  `json:"strategy,omitempty"`
	Instructions     int     `json:"instructions"`
	Forks            int     `json:"forks"`
	Merges           int     `json:"merges"`
	Terms            int     `json:"terms"`
	Obligations      int     `json:"obligations"`
	Queries          int     `json:"queries"`
	SolverCalls      int     `json:"solver_calls"`
	Schedules        int     `json:"schedules,omitempty"`
}

// New reports on one test.
func New(name string, result engine.Result, elapsed time.Duration) Test {
	s := result.Stats
	return Test{
		Name:       name,
		Verdict:    result.Verdict.String(),
		Failures:   each(result.Failures, newFailure),
		Gaps:       each(result.Gaps, newGap),
		Covers:     each(result.Covers, func(c engine.Cover) Cover { return newCover(c, result) }),
		Inductions: each(result.Inductions, newInduction), Obligations: each(result.Obligations, newObligation), Trusted: result.Trusted,
		Returned: result.Returned.Text, ReturnVaries: result.Returned.Varies,
		Cached: s.Cached, Coverage: NewCoverage(result.Coverage), Profile: newProfile(result.Profile),
		Stats: Stats{
			elapsed.Seconds(), s.Executing.Seconds(), s.Solving.Seconds(), s.Replaying.Seconds(),
			s.Strategy, s.Instructions, s.Forks, s.Merges, s.Terms, s.Obligations, s.Queries, s.SolverCalls, s.Schedules,
		},
	}
}

// JSON writes the report for programs.
func (r Run) JSON(w io.Writer) error { return writeJSON(w, r) }

func writeJSON(w io.Writer, r any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}

// each converts a list. The result is never nil, which JSON would show as null.
func each[T, U any](list []T, convert func(T) U) []U {
	converted := make([]U, len(list))
	for i, element := range list {
		converted[i] = convert(element)
	}
	return converted
}

func newFailure(f engine.Failure) Failure {
	kind := f.Kind.Describe()
	failure := Failure{
		Kind: kind.Name, Summary: kind.Summary, Detail: f.Detail, Clause: kind.Clause, Place: newPlace(f.Stack),
		Inputs: newInputs(f.Inputs), Approximations: f.Approximations, Steps: newSteps(f),
		Diagnosis: newDiagnosis(f),
	}
	failure.Concurrency = Concurrency{newInterleaving(f.Interleaving), optionalPlace(f.Rival)}
	if filepath.Ext(failure.At.File) == ".rs" {
		failure.Clause = ""
	}
	if f.Block != nil {
		failure.Block = &Block{f.Block.Description, optionalPlace(f.Block.Made), optionalPlace(f.Block.Ended)}
	}
	return failure
}

func newGap(g engine.Gap) Gap {
	summary, advice := explain(g.Cause)
	return Gap{string(g.Cause), summary, g.Detail, advice, newPlace(g.Stack)}
}

// Folded is the cause of a gap that the compiler made, by evaluating a faulty constant itself.
const Folded engine.Cause = "constant"

// Unproved is the cause of a gap that Why3 left.
const Unproved engine.Cause = "unproved"

// Uncompiled is the cause of a gap that a compiler left, by not finishing a model.
const Uncompiled engine.Cause = "compiler"

func explain(cause engine.Cause) (summary, advice string) {
	switch cause {
	case engine.OutOfTime:
		return "time ran out", "raise --timeout, or narrow the inputs with an assumption"
	case engine.OutOfMemory:
		return "memory ran out", "raise --memory, or narrow the inputs with an assumption"
	case engine.Interrupted:
		return "interrupted", ""
	case engine.UnwindReached:
		return "unwinding was cut short", "raise --unwind if it was given, or look for a recursion that never ends"
	case engine.Unmodelled:
		return "not modelled", "add the file that defines it, write a stand-in, or keep the test from reaching it"
	case engine.Vacuous:
		return "nothing was tested", "look for assumptions that contradict each other"
	case engine.SolverFailed:
		return "the solver gave no answer", "try another --solver"
	case Folded:
		return "clang evaluated a faulty constant, and left no check", "mend the expression, or turn its kind off with --no-check"
	case Uncompiled:
		return "a model could not be compiled", "run again; a compiler that is killed may have been short of memory"
	case Unproved:
		return "Why3 did not prove a goal", "leave out --via to look for a counterexample, or raise --goal-timeout"
	case engine.InternalError:
		return "internal error", "this is a fault in Cupel; please report it with the program"
	default:
		return string(cause), ""
	}
}

const satisfied = "satisfied"

func newCover(c engine.Cover, result engine.Result) Cover {
	status := "unknown"
	if c.Satisfied {
		status = satisfied
	} else if result.Verdict == engine.Verified {
		status = "unsatisfiable"
	}
	return Cover{c.Label, status, newFrame(c.At)}
}

// standardFolders hold library code that is compiled into the user's own modules.
var standardFolders = []string{"/include/c++/", "-gnu/c++/", "/lib/rustlib/src/", "/usr/src/rustc-", "/rust/deps/", "/registry/src/", "/git/checkouts/"}

func newFrame(f engine.Frame) Frame {
	frame := Frame{f.Function, f.File, f.Directory, f.Line, f.Column, f.Module != nil && f.Module.Library}
	frame.Library = frame.Library || isLibrarys(frame.Path())
	if frame.countsByteOrderMark() {
		frame.Column -= len(byteOrderMark)
	}
	return frame
}

func isLibrarys(path string) bool {
	return strings.HasPrefix(path, "/rustc/") || slices.ContainsFunc(standardFolders, func(s string) bool { return strings.Contains(path, s) })
}

// Path returns the path of the frame's file.
func (f Frame) Path() string { return ir.Location{File: f.File, Directory: f.Directory}.Path() }

func newPlace(stack []engine.Frame) Place {
	place := Place{Stack: each(stack, newFrame)}
	// The compiler's own glue, such as a destructor that it wrote, has no line.
	for _, suits := range []func(Frame) bool{
		func(f Frame) bool { return !f.Library && f.Line > 0 },
		func(f Frame) bool { return !f.Library },
	} {
		if i := slices.IndexFunc(place.Stack, suits); i >= 0 {
			place.At = place.Stack[i]
			break
		}
	}
	return place
}

func optionalPlace(stack []engine.Frame) *Place {
	if len(stack) == 0 {
		return nil
	}
	place := newPlace(stack)
	return &place
}
