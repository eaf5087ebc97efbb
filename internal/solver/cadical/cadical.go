// Package cadical binds the CaDiCaL SAT solver, from version 1.5 to 3.
//
// Literals are as in DIMACS. Clauses, assumptions and models cross to C a buffer at a time, and
// CaDiCaL never calls back into Go.
package cadical

/*
#cgo CXXFLAGS: -std=c++11 -O2
#cgo LDFLAGS: -lcadical -lm
#cgo linux LDFLAGS: -static-libgcc -Wl,-Bstatic -lstdc++ -Wl,-Bdynamic
#cgo darwin CPPFLAGS: -I/opt/homebrew/include
#cgo darwin LDFLAGS: -L/opt/homebrew/lib
#include <stdlib.h>
#include "bridge.h"
*/
import "C"

import (
	"context"
	"math"
	"slices"
	"unsafe"
)

// Status is the outcome of a search.
type Status int

// The statuses, numbered as in IPASIR.
const (
	Unknown Status = 0
	Sat     Status = 10
	Unsat   Status = 20
)

// Options are settings by CaDiCaL's own names. A version ignores those that it lacks.
type Options map[string]int

// Solver is one incremental instance. It is not safe for concurrent use.
type Solver struct {
	bridge *C.bridge
}

// New returns an instance with no clauses.
func New(options Options) *Solver {
	s := &Solver{C.bridge_new()}
	for name, value := range options {
		text := C.CString(name)
		C.bridge_set(s.bridge, text, C.int(value))
		C.free(unsafe.Pointer(text))
	}
	return s
}

// Close frees the instance.
func (s *Solver) Close() { C.bridge_free(s.bridge) }

// ReleaseMemory gives back to the system what closed instances held.
func ReleaseMemory() { C.bridge_release_memory() }

func buffer(literals []int32) (*C.int32_t, C.size_t) {
	return (*C.int32_t)(unsafe.SliceData(literals)), C.size_t(len(literals))
}

func flags(values []bool) *C.uint8_t { return (*C.uint8_t)(unsafe.Pointer(unsafe.SliceData(values))) }

// Add adds clauses, each ended by a zero, until ctx ends. It returns those that are left.
func (s *Solver) Add(ctx context.Context, clauses []int32) (rest []int32) {
	const batch = 1 << 16
	for len(clauses) > 0 && ctx.Err() == nil {
		end := min(batch, len(clauses))
		end += slices.Index(clauses[end-1:], 0)
		data, count := buffer(clauses[:end])
		C.bridge_add(s.bridge, data, count)
		clauses = clauses[end:]
	}
	return clauses
}

// Solve searches under assumptions until it has an answer, has met limit conflicts, or ctx ends.
// It returns how many conflicts it met.
func (s *Solver) Solve(ctx context.Context, assumptions []int32, limit int) (status Status, conflicts int) {
	interrupted := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		C.bridge_interrupt(s.bridge, 1)
		close(interrupted)
	})
	data, count := buffer(assumptions)
	outcome := C.bridge_solve(s.bridge, data, count, C.int(min(max(limit, 0), math.MaxInt32)))
	if !stop() {
		<-interrupted
		C.bridge_interrupt(s.bridge, 0)
	}
	return Status(outcome.status), int(outcome.conflicts)
}

// Values returns the values of variables, after Sat.
func (s *Solver) Values(variables []int32) []bool {
	values := make([]bool, len(variables))
	data, count := buffer(variables)
	C.bridge_values(s.bridge, data, count, flags(values))
	return values
}

// Failed says which assumptions the refutation needed, after Unsat.
func (s *Solver) Failed(assumptions []int32) []bool {
	failed := make([]bool, len(assumptions))
	data, count := buffer(assumptions)
	C.bridge_failed(s.bridge, data, count, flags(failed))
	return failed
}
