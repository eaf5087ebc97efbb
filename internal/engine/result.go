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

	Inductions  []Induction  // the loops that were proved so
	Obligations []Obligation // the clauses that had to be proved
	Trusted     []string     // the functions whose contracts were used, and have no body to be proved of
	Stats       Stats

	Coverage []Point // of the functions that were called; a point may be listed more than once
	Profile  []Spot

	glossed bool // a proof by contracts may have missed a leak, or the use of uninitialised memory
}

// Returned is a verified test's description of its result, if it gave one.
type Returned struct {
	Text   string
	Varies bool // the test has inputs, and this is for one choice of them
}

// Frame is one call on a stack. Stacks list the innermost call first.
type Frame struct {
	ir.Location
	Module *ir.Module `json:"-"` // nil in a result that was cached
}

// Failure is a fault, and the execution that was replayed to reach it.
type Failure struct {
	Kind   check.Kind
	Detail string // says more than the kind's summary, with concrete values; may be empty
	Stack  []Frame
	Inputs []Input
	Steps  []Step        // the last ones
	Block  *BlockHistory // the block that a memory fault concerns, if any

	Interleaving []Turn  // empty unless there are threads
	Rival        []Frame // the other access of a data race

	// Approximations are the results on the way that a model only bounds, so the real library may differ.
	Approximations []string

	// The rest is for tests with contracts.
	Obligation *Obligation // the clause that is broken, if one is
	Loops      []Frame     // those that the execution entered at an arbitrary iteration
	Callees    []string    // the functions for which it took a contract's word
	Finding    Finding
	Evidence   string // why the finding is of a weakness
}

// Finding is what a failure shows to be wrong.
type Finding string

// The findings.
const (
	BrokenContract Finding = "the code breaks its contract"
	FalseInvariant Finding = "an invariant or a measure is false"
	WeakInvariant  Finding = "an invariant is too weak"
	WeakContract   Finding = "a callee's contract is too weak"
)

// Induction is how a loop was proved for any number of iterations.
type Induction struct {
	At           Frame
	Depth        int  // the k of k-induction
	Strengthened bool // by inferred invariants
}

// Obligation is a clause of a contract.
type Obligation struct {
	Name, Text string
	At         Frame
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
	Parts  []Input        // the choices that Text describes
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
	Vacuous       Cause = "vacuous"   // no execution meets the assumptions
	Oversized     Cause = "oversized" // an allocation that may not fail cannot succeed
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
	Cached                             bool // the result is that of an earlier run
	Strategy                           string
	Executing, Solving, Replaying      time.Duration
	Instructions, Forks, Merges, Terms int
	Obligations, Queries, SolverCalls  int
	Schedules                          int
}
