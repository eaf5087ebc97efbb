package engine

import (
	"os"
	"slices"
	"strings"

	"cupel/internal/check"
)

// Options are the choices that users make. The zero value is the default.
type Options struct {
	Conventions
	Watch       Watch
	Disabled    check.Set
	Enabled     check.Set // of the optional kinds
	Unwind      int       // the most iterations of a loop, or nested calls of a function; 0 for no cap
	AllFailures bool
	Contracts   *Contracts // nil if the program was built without them
	Solver      string     // empty for the built-in CaDiCaL, else the name of an SMT solver
	DumpQueries string     // a folder that receives every solver query
	Cores       int        // how many cores this test may keep busy; 0 means 1

	onStubborn func() // called when a loop does not seem to end
}

// isForced reports whether a word is in CUPEL_STRATEGY, by which developers compare Cupel with itself.
func isForced(word string) bool {
	return slices.Contains(strings.Split(os.Getenv("CUPEL_STRATEGY"), ","), word)
}
