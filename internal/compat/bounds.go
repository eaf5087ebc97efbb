package compat

import (
	"fmt"
	"strconv"
	"strings"

	"cupel/internal/engine"
	"cupel/internal/front/rewrite"
	"cupel/internal/link"
)

// Bounds are another tool's limits on loops and recursion. A limit of n lets a loop's body start
// n times and finish n-1 times. Zero is no limit.
type Bounds struct {
	Unwind     uint64
	ByFunction map[string]uint64 // the greatest limit that names one of the function's loops
	CutsShort  bool              // executions that exceed a limit are left out, and are no fault

	extraRecursion uint64
}

// libraryRounds is the least that a library's loop may repeat before it is cut short.
const libraryRounds = 16

// Rounds returns how often a loop or a recursion may repeat.
//
// Loops are not numbered as the other tool numbers them, so each gets the most that any loop of its
// function is given. Libraries are not that tool's either, so their loops are cut only when they
// might never end. Both cover more executions than the tool would.
func (b *Bounds) Rounds(r engine.Repetition) (rounds uint64, bounded bool) {
	limit := b.Unwind
	for name, own := range b.ByFunction {
		_, err := strconv.Atoi(name)
		if numbered := err == nil; !numbered && !strings.HasSuffix("::"+r.Function, "::"+name) && !link.IsFileLocalName(name, r.Location) {
			continue
		}
		if own == 0 || b.Unwind == 0 && (!b.CutsShort || !r.Symbolic) {
			return 0, false
		}
		limit = max(limit, own)
	}
	switch {
	case limit == 0 || strings.HasSuffix(r.File, rewrite.QuantifierFile):
		return 0, false
	case r.Module.Library || isSystemFile(r.Location):
		return max(limit, libraryRounds), b.CutsShort && r.Symbolic
	case r.Recursion:
		return limit - 1 + b.extraRecursion, true
	default:
		return limit - 1, true
	}
}

// addSet takes a list of limits such as "f.0:5,g.1:3", "f:0:5" or "3:5". A loop that is given only
// by its number could be any loop.
func (b *Bounds) addSet(list string) error {
	for item := range strings.SplitSeq(list, ",") {
		colon := strings.LastIndexByte(item, ':')
		limit, err := strconv.ParseUint(item[colon+1:], 10, 32)
		if colon <= 0 || err != nil {
			return fmt.Errorf("%q is not LOOP:BOUND", item)
		}
		name := item[strings.LastIndexByte(item[:colon], '@')+1 : colon]
		if end := strings.IndexAny(name, ".:#"); end >= 0 {
			name = name[:end]
		}
		if b.ByFunction == nil {
			b.ByFunction = map[string]uint64{}
		}
		if old, ok := b.ByFunction[name]; !ok || old != 0 && (limit == 0 || limit > old) {
			b.ByFunction[name] = limit
		}
	}
	return nil
}
