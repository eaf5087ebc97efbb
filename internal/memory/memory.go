package memory

import (
	"cupel/internal/check"
	"cupel/internal/deep"
	"cupel/internal/ir"
	"cupel/internal/path"
	"cupel/internal/term"
	"cupel/internal/value"
)

// Memory is the blocks of one run, on all its paths.
type Memory struct {
	value.Algebra
	// Facts are those of the path whose heap is being used.
	Facts *path.Facts
	// Require is told each obligation: unless cond holds, the fault happens.
	Require func(cond term.T, fault Fault)
	// Unknown is told when, where guard holds, a Foreign block is used.
	Unknown func(guard term.T, block value.Block)
	// Initialising, if set, is told before a static block's bytes are first looked at.
	Initialising func(block value.Block)
	// Watch, if set, is told each change that a program makes, once its obligations are stated.
	Watch func(Change, Extent)

	pointerBits uint32
	bigEndian   bool
	blocks      []Block
	owners      owner
	noFacts     *path.Facts
	reads       map[layerRead]value.Value
	readsAt     *path.Path
	trace       *Trace // the newest
	addresses
	stack deep.Stack
}

// Fault describes what goes wrong when an obligation is not met.
type Fault struct {
	Kind         check.Kind
	Action       Action
	Block        value.Block
	Offset, Size term.T // either may be None
	Align        uint64
}

// Action is what a program was doing with a pointer.
type Action uint8

// The actions.
const (
	Reading Action = iota
	Writing
	Freeing
)

// Heap is the state of the blocks on one path.
type Heap struct {
	objects trie[object]
	owner   owner
}

// object is the state of one block.
type object struct {
	owner          owner
	live, writable term.T
	contents
}

var dead = &object{live: term.False, writable: term.True}

// New returns a memory without blocks. The caller sets Require and Unknown.
func New(terms *term.Table, facts *path.Facts, target ir.Target) *Memory {
	m := &Memory{
		Facts: facts, pointerBits: target.PointerBits, bigEndian: target.BigEndian,
		blocks: make([]Block, 1), noFacts: path.NewFacts(terms, path.Root()), reads: map[layerRead]value.Value{},
		addresses: addresses{blockAt: map[term.T]value.Block{}, deaths: map[value.Block][]death{}, nextFree: firstFallback},
	}
	m.Algebra = value.Algebra{Terms: terms, Address: m.address}
	return m
}

// NewHeap returns a heap that holds only the static blocks, as they start.
func (m *Memory) NewHeap() Heap { return Heap{owner: m.newOwner()} }

func (m *Memory) newOwner() owner {
	m.owners++
	return m.owners
}

func (m *Memory) pointerBytes() uint64 { return uint64(m.pointerBits / 8) }

// maxSize is the size of the largest block: PTRDIFF_MAX, or more than any 64-bit machine addresses.
func (m *Memory) maxSize() uint64 { return min(term.Mask(m.pointerBits-1), 1<<57) }

// Fits holds when a block of this size can exist.
func (m *Memory) Fits(size value.Value) term.T {
	return m.Terms.ULessEq(m.Term(size), m.Terms.Const(m.pointerBits, m.maxSize()))
}

func (m *Memory) object(h *Heap, block value.Block) *object {
	if m.trace != nil {
		m.noteRead(block)
	}
	return m.orInitial(h.objects.get(uint64(block)), block)
}

func (m *Memory) orInitial(o *object, block value.Block) *object {
	if o != nil {
		return o
	}
	b := &m.blocks[block]
	if b.static == nil {
		return dead
	}
	if b.static.initial == nil {
		m.initialise(block)
	}
	return m.blocks[block].static.initial
}

// edit returns a block's state for the heap to change.
func (m *Memory) edit(h *Heap, block value.Block) *object {
	o := m.object(h, block)
	if o.owner != h.owner {
		own := *o
		own.owner, o = h.owner, &own
		*h.objects.edit(h.owner, uint64(block)) = o
	}
	return o
}
