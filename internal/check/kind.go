// Package check names the kinds of fault that Cupel looks for. Each has the name that
// --no-check takes, an explanation, and its clause of the C standard (C17).
package check

import "math/bits"

// Kind is one kind of fault.
type Kind uint8

// The kinds of fault.
const (
	Assertion Kind = iota
	Abort
	Panic
	Bounds
	Null
	Dangling
	Alignment
	ReadOnly
	BadFree
	DoubleFree
	Leak
	Uninitialised
	Overlap
	Overflow
	Shift
	Division
	FloatToInt
	Unreachable
	PointerArithmetic
	BadCall
	InvalidValue
	Precondition
	Exception
	Format
	BadCast
	Unsequenced
	ErrorLocation
	DataRace
	Deadlock
	LockMisuse
	UnsignedOverflow
	Conversion
	FloatOverflow
	NaN
	Unwinding
	Requires
	Ensures
	Assigns
	Invariant
	Decreases
	kindCount
)

// Description is what users are told about a kind.
type Description struct {
	Name     string
	Summary  string
	Clause   string // empty where the fault is not undefined behaviour in C
	Disabled string // what happens to an execution that has the fault when its check is off
}

const (
	ends    = "the execution ends there"
	goesOn  = "the execution goes on"
	anyBits = "the value is arbitrary"
)

var descriptions = [kindCount]Description{
	Assertion:         {"assertion", "assertion failed", "", ends},
	Abort:             {"abort", "the program aborts", "", ends},
	Panic:             {"panic", "the program panics", "", ends},
	Bounds:            {"bounds", "out-of-bounds access", "6.5.6p8", ends},
	Null:              {"null", "null pointer dereference", "6.5.3.2p4", ends},
	Dangling:          {"dangling", "use of memory whose lifetime has ended", "6.2.4p2", ends},
	Alignment:         {"alignment", "misaligned access", "6.3.2.3p7", goesOn},
	ReadOnly:          {"read-only", "write to read-only memory", "6.7.3p7", goesOn},
	BadFree:           {"bad-free", "invalid free", "7.22.3.3p2", ends},
	DoubleFree:        {"double-free", "double free", "7.22.3.3p2", ends},
	Leak:              {"leak", "memory leak", "", goesOn},
	Uninitialised:     {"uninitialised", "use of an uninitialised value", "6.3.2.1p2", anyBits},
	Overlap:           {"overlap", "copy between overlapping ranges", "7.24.2.1p2", goesOn},
	Overflow:          {"overflow", "arithmetic overflow", "6.5p5", "the result wraps"},
	Shift:             {"shift", "invalid shift", "6.5.7p3", anyBits},
	Division:          {"division", "invalid division", "6.5.5p5", ends},
	FloatToInt:        {"float-to-int", "float out of the integer type's range", "6.3.1.4p1", anyBits},
	Unreachable:       {"unreachable", "unreachable code is reached", "", ends},
	PointerArithmetic: {"pointer-arithmetic", "invalid pointer arithmetic", "6.5.6p8", goesOn},
	BadCall:           {"bad-call", "invalid call", "6.5.2.2p9", ends},
	InvalidValue:      {"invalid-value", "invalid value", "6.2.6.1p5", goesOn},
	Precondition:      {"precondition", "a library's precondition is broken", "", ends},
	Exception:         {"exception", "uncaught exception", "", ends},
	Format:            {"format", "bad format", "7.21.6.1p9", goesOn},
	BadCast:           {"bad-cast", "invalid cast", "", goesOn},
	Unsequenced:       {"unsequenced", "unsequenced side effects", "6.5p2", goesOn},
	ErrorLocation:     {"error-location", "an error location is reached", "", ends},
	DataRace:          {"data-race", "data race", "5.1.2.4p35", "the accesses are interleaved"},
	Deadlock:          {"deadlock", "deadlock", "", ends},
	LockMisuse:        {"lock-misuse", "misuse of a lock or a thread", "7.26.4", goesOn},
	UnsignedOverflow:  {"unsigned-overflow", "unsigned arithmetic wraps", "", "the result wraps"},
	Conversion:        {"conversion", "a conversion changes a value", "", goesOn},
	FloatOverflow:     {"float-overflow", "floating-point overflow", "", goesOn},
	NaN:               {"nan", "an operation gives NaN", "", goesOn},
	Unwinding:         {"unwinding", "the unwinding bound is exceeded", "", "the result is inconclusive"},
	Requires:          {"requires", "a callee's precondition does not hold", "", goesOn},
	Ensures:           {"ensures", "a postcondition does not hold", "", goesOn},
	Assigns:           {"assigns", "a change outside the frame", "", goesOn},
	Invariant:         {"invariant", "a loop invariant does not hold", "", goesOn},
	Decreases:         {"decreases", "a measure does not decrease", "", goesOn},
}

// Describe returns what users are told about k.
func (k Kind) Describe() Description { return descriptions[k] }

func (k Kind) String() string { return descriptions[k].Name }

// Stops reports whether an execution cannot go on past a fault of this kind.
func (k Kind) Stops() bool { return descriptions[k].Disabled == ends }

// Aborts reports whether a fault of this kind ends the real program, checked or not.
func (k Kind) Aborts() bool {
	return Of(Assertion, Abort, Panic, Exception, ErrorLocation, Unreachable).Has(k)
}

// Kinds lists every kind.
func Kinds() []Kind {
	kinds := make([]Kind, kindCount)
	for k := range kinds {
		kinds[k] = Kind(k)
	}
	return kinds
}

// Named returns the kind that users call name.
func Named(name string) (Kind, bool) {
	for k, d := range descriptions {
		if d.Name == name {
			return Kind(k), true
		}
	}
	return 0, false
}

// Set is a set of kinds.
type Set uint64

// Optional are the kinds that break no rule of a language, and are looked for only on request.
const Optional Set = 1<<UnsignedOverflow | 1<<Conversion | 1<<FloatOverflow | 1<<NaN | 1<<Unwinding

// OfAccesses are the kinds that keep memory from being read or written.
const OfAccesses Set = 1<<Bounds | 1<<Null | 1<<Dangling | 1<<ReadOnly

// OfPointers are the kinds that a bad pointer leads to.
const OfPointers = OfAccesses | 1<<BadFree | 1<<DoubleFree

// Of returns the set of the given kinds.
func Of(kinds ...Kind) (s Set) {
	for _, k := range kinds {
		s = s.With(k)
	}
	return s
}

// Len returns how many kinds s has.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// Has reports whether k is in s.
func (s Set) Has(k Kind) bool { return s>>k&1 != 0 }

// With returns s with k added.
func (s Set) With(k Kind) Set { return s | 1<<k }
