package threads

import (
	"slices"

	"cupel/internal/ir"
	"cupel/internal/value"
)

// Span is the bytes of a block from First up to End.
type Span struct {
	Block      value.Block
	First, End uint64
}

func (s Span) overlaps(other Span) bool {
	return s.Block == other.Block && s.First < other.End && other.First < s.End
}

func (s Span) covers(other Span) bool { return s.First <= other.First && other.End <= s.End }

// Queue returns a place, past the end of any block, that stands for the threads that wait at s.
func (s Span) Queue() Span {
	const beyond = 1 << 62
	return Span{s.Block, s.First + beyond, s.First + beyond + 1}
}

// Access is a read or a write.
type Access struct {
	Span
	Writes bool
}

func (a Access) conflicts(other Access) bool {
	return (a.Writes || other.Writes) && a.overlaps(other.Span)
}

// Kind is what a step does.
type Kind uint8

// The kinds of step.
const (
	Local Kind = iota // nothing that another thread can see
	Load              // atomic
	Store             // atomic
	Open              // chooses the store that an update reads
	Close             // ends the update, which writes if its access does
	Fence
	Adjust  // adds to a word of a lock, if the word is in a range
	Racy    // plain accesses that are interleaved, since they are known to conflict
	Enqueue // joins a queue, unless the word of a second access is out of range
	Park    // waits to be woken from it
	Wake    // wakes one thread of a queue, or all
	Begin   // no other thread runs until the End
	End
	Create // makes a thread
	Start  // lets it run
	Exit   // ends the program, once no other thread can go on
)

// Step is what a thread is about to do.
type Step struct {
	Kind     Kind
	Order    ir.Ordering
	Accesses []Access    // one, unless it is Racy or has none
	Value    value.Value // what a Store or a Close writes

	Low, High uint64 // the range of an Adjust or an Enqueue
	Waits     bool   // an Adjust waits for its range, and a Park has no time limit
	Commutes  bool   // an Adjust of a tally, which is only ever awaited once every change has been made
	All       bool   // of a Wake
	Child     int    // of a Start
}

func (s *Step) admits(word value.Value) bool {
	return !word.IsPlain() || s.Low <= word.Bits && word.Bits <= s.High
}

// event is one access that a step has made, or a fence.
type event struct {
	Access
	kind   Kind
	order  ir.Ordering
	thread int
	time   int32 // in its thread
	serial int32 // in the execution
	point  *Point

	causes   Clock // what must come before it in any equivalent execution
	happened Clock // happens-before
	entered  Clock // the same, as of its thread's last step at another location
	released Clock // what a read that synchronises with it learns

	from     *event      // the store that it reads; nil for the location's first value
	found    value.Value // the latest value, if an Adjust or a Close read that
	latest   bool        // it read, or became, the last store of its location
	commutes bool
	queued   bool // it changed who is in a queue
	graph    bool // its place is in its location's order, and not in the interleaving

	previous, inBlock, inThread *event
}

func (e *event) reads() bool { return e.kind == Load || e.kind == Close || e.kind == Adjust }

// Point is a moment at which a step was taken that could have been postponed.
type Point struct {
	// Resume is the machine's own record of that moment.
	Resume any

	accesses  []Access // of the step, or of the whole section that it begins, on any path
	plain     []Access // those of the section that are not steps
	postponed bool
}

func (p *Point) add(a Access) {
	if !slices.Contains(p.accesses, a) {
		p.accesses = append(p.accesses, a)
	}
}
