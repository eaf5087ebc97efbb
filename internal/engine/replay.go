package engine

import (
	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/term"
	"cupel/internal/value"
)

// choice is something arbitrary that the search made where guard holds. An execution makes its
// choices, and its blocks, in the order that the search did.
type choice struct {
	guard term.T
	term  term.T // None for bytes
	bytes memory.Bytes
}

// replay is the one execution that a model selects. Its inputs are constants. Addresses, and sizes
// of blocks, stay the search's terms, which the model evaluates whenever they decide something.
type replay struct {
	*term.Evaluator
	nextChoice int
	lastBlock  value.Block
	searched   value.Block // the first block that the search did not make

	histories map[value.Block]*history
	inputs    []Input
	unnamed   map[*ir.Instr]int // the input that a store is about to put in a variable
	listed    map[cell]bool     // the memory whose contents are among the inputs
	failure   *Failure

	approximations []string
	interleaving
	stepping

	describing bool // it is running a description, and not the test
	said       []byte
	returned   Returned
}

type history struct {
	made, ended []place
	thrown      *origin
}

func (m *machine) newReplay(e *term.Evaluator) *replay {
	return &replay{Evaluator: e, searched: m.memory.NextBlock(), histories: map[value.Block]*history{}, unnamed: map[*ir.Instr]int{}, listed: map[cell]bool{}}
}

// replayed runs a model's execution and returns its first failure, or nil if it has none.
func (m *machine) replayed(model *term.Model) *Failure {
	m.replay = m.newReplay(m.terms.NewEvaluator(model))
	defer func() { m.replay = nil }()
	m.explore(model)
	if m.replay.failure != nil {
		m.replay.failure.Inputs, m.replay.failure.Approximations = m.replay.inputs, m.replay.approximations
		if m.replay.stepsTaken > 0 {
			m.replay.failure.Steps = m.stepsOf(model)
		}
	}
	return m.replay.failure
}

// recall returns the execution's next choice. It has none left on a branch that the search knew to fail.
func (m *machine) recall() (c choice) {
	for r := m.replay; r.nextChoice < len(m.choices); {
		c, r.nextChoice = m.choices[r.nextChoice], r.nextChoice+1
		if r.Holds(c.guard) {
			return c
		}
	}
	return choice{}
}

// choose returns an arbitrary value, which matters only where cond holds.
func (m *machine) choose(cond term.T, width uint32) term.T {
	t := m.terms
	if m.replay == nil {
		m.choices = append(m.choices, choice{guard: t.And(m.facts.Path().Term(), cond), term: m.newVariable(width)})
		return m.choices[len(m.choices)-1].term
	}
	if c := m.recall(); c.term != term.None {
		return t.ConstBig(width, m.replay.Big(c.term))
	}
	return t.Zero(width)
}

func (m *machine) chooseBytes(size value.Value) memory.Bytes {
	if m.replay != nil {
		return m.recall().bytes
	}
	m.choices = append(m.choices, choice{guard: m.facts.Path().Term(), bytes: m.memory.Arbitrary(size)})
	return m.choices[len(m.choices)-1].bytes
}

// reserve returns a new block, which in a replay is the one that the search made here.
func (m *machine) reserve(storage memory.Storage, size value.Value, align uint64) value.Block {
	r := m.replay
	if r == nil {
		return m.memory.Reserve(storage, size, align)
	}
	block := r.lastBlock + 1
	for block < r.searched && (m.memory.Block(block).Storage < memory.Stack || !r.Holds(m.memory.Block(block).Made)) {
		block++
	}
	if block >= r.searched || m.memory.Block(block).Storage != storage || uint64(m.memory.Block(block).Align) < align && storage == memory.Stack ||
		r.Uint(m.memory.Size(block)) != r.Uint(m.memory.Term(size)) {
		// The search made none for a call that it had a summary of.
		r.lastBlock, block = block-1, m.memory.Reserve(storage, size, align)
	} else {
		r.lastBlock = block
	}
	r.histories[block] = &history{made: m.stack()}
	return block
}

func (m *machine) recordEnd(p value.Value, ended bool) {
	block, _ := m.memory.BlockOf(p, m.replay.Holds)
	if h := m.replay.histories[block]; h != nil && !ended {
		h.ended = nil
	} else if h != nil && h.ended == nil {
		h.ended = m.stack()
	}
}

// concrete evaluates what a replay loads, unless it may still be needed as a pointer.
func (m *machine) concrete(v value.Value) value.Value {
	if v.Sym != term.None && !m.terms.HasAddress(v.Sym) {
		v = m.memory.WithOffset(v, m.terms.ConstBig(v.Size(), m.replay.Big(v.Sym)))
	}
	if v.Undef != term.None {
		v = m.memory.WithUndef(v, m.terms.ConstBig(v.Size(), m.replay.Big(v.Undef)))
	}
	return v
}
