package engine

import (
	"math/big"
	"time"

	"cupel/internal/check"
	"cupel/internal/ir"
)

// Verdict is the answer for one test.
type Verdict uint8

// The verdicts. The zero value is the one that claims nothing.
const (
	Inconclusive Verdict = iota
	Verified
	Failed
)

func (v Verdict) String() string {
	return [...]string{Inconclusive: "inconclusive", Verified: "verified", Failed: "failed"}[v]
}

// Result is all that a run of one test found.
type Result struct {
	Verdict  Verdict
	Failures []Failure
	Gaps     []Gap // why not every execution was covered
	Covers   []Cover
	Returned Returned
	Stats    Stats
}

// Returned is a verified test's description of its result, if it gave one.
type Returned struct {
	Text   string
	Varies bool // the test has inputs, and this is for one choice of them
}

// Frame is one call on a stack. Stacks list the innermost call first.
type Frame struct {
	ir.Location
	Module *ir.Module
}

// Failure is a fault, and the execution that was replayed to reach it.
type Failure struct {
	Kind   check.Kind
	Detail string // says more than the kind's summary, with concrete values; may be empty
	Stack  []Frame
	Inputs []Input
	Block  *BlockHistory // the block that a memory fault concerns, if any

	// Approximations are the results on the way that a model only bounds, so the real library may differ.
	Approximations []string
}

// BlockHistory says where a block of memory came from.
type BlockHistory struct {
	Description string // such as "a heap block of 16 bytes", or "the local variable `x` (4 bytes)"
	Made        []Frame
	Ended       []Frame // empty while it is live
}

// Input is one arbitrary choice that an execution made.
type Input struct {
	Name   string         // the name that it was given or the variable that it went to, such as "a[2].key"; may be empty
	Source string         // the function that produced it; empty for a parameter of the entry point
	Type   *ir.SourceType // nil if unknown
	Scalar ir.Type        // Void for a buffer
	Bits   *big.Int       // a scalar's bits, unsigned
	Bytes  []byte         // a buffer's contents, cut short if they are very long
	Size   uint64         // a buffer's size
	Text   string         // if not empty, the program's own description of the value, in place of its bits
	Stack  []Frame
}

// Cause is a reason for an inconclusive verdict.
type Cause string

// The causes.
const (
	OutOfTime     Cause = "time"
	OutOfMemory   Cause = "memory"
	Interrupted   Cause = "interrupted"
	UnwindReached Cause = "unwind"
	Unmodelled    Cause = "unmodelled"
	Vacuous       Cause = "vacuous" // no execution meets the assumptions
	SolverFailed  Cause = "solver"
	InternalError Cause = "internal"
)

// Gap is a place past which executions were not covered.
type Gap struct {
	Cause  Cause
	Detail string // what was being done there, and how far it got
	Stack  []Frame
}

// Cover is a condition that a test asked to see satisfied.
type Cover struct {
	Label     string
	At        Frame
	Satisfied bool
}

// Stats says where the time went.
type Stats struct {
	Strategy                           string
	Executing, Solving, Replaying      time.Duration
	Instructions, Forks, Merges, Terms int
	Obligations, Queries, SolverCalls  int
}
