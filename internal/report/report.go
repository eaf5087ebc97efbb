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
	"time"

	"cupel/internal/engine"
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
