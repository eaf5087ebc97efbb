package engine

import (
	"cupel/internal/ir"
	"cupel/internal/term"
	"cupel/internal/value"
)

// slot is an operand: a register if it is not negative, else the constant code.consts[^slot].
type slot int32

// Operations that only compiled code has.
const (
	opArithmetic ir.Op = ir.Unmodelled + 1 + iota // an integer operation with a term operator
	opComparison                                  // the same for a predicate
	opWithin                                      // requires that c bytes at a lie in the imm bytes at b
	opLatch                                       // the end of a loop's iteration
	opLeave                                       // where every Return goes, with its values in code.results
	opRaise                                       // where every Unwind goes, with its pointer in code.thrown
)

// code is a function laid out for execution.
type code struct {
	source    *ir.Func
	instrs    []instr
	consts    []value.Value
	slots     int
	results   []slot
	thrown    slot
	counters  []slot
	variables []slot   // the pointers in source variables, which keep blocks from leaking
	owners    []ir.Var // of each of those

	variants map[string]*code // for calls that lend it member arrays

	summaries summaries

	live   map[int32][]slot // by pc
	liveIn map[int32]slotSet
	starts []int32 // of each block and latch, in order
	spare  [][]value.Value
}

type instr struct {
	op       ir.Op
	operator term.Op
	swapped  bool   // a comparison takes b first
	negated  uint64 // 1 if a comparison's result is complemented
	flags    ir.Flags
	width    uint32 // of the first operand
	dest     slot
	a, b, c  slot
	imm      uint64
	src      *ir.Instr

	args    []slot // every operand; for a call with a known callee, all but that
	results []slot // every register that it sets
	edges   []edge
	callee  *callee
	lent    *lending // nil unless a call passes pointers into member arrays
	pruning pruning
	table   map[uint64]int // a Switch's edge for each value
}

type edge struct {
	to     int32
	block  *ir.Block // nil if it leaves the function
	moves  []move
	joins  bool // other edges lead there too
	leaves bool // it leaves a loop
	fate   fate
}

type move struct{ to, from slot }

func (c *code) newRegisters() []value.Value {
	if last := len(c.spare) - 1; last >= 0 {
		regs := c.spare[last]
		c.spare = c.spare[:last]
		return regs
	}
	return make([]value.Value, c.slots)
}

func (c *code) copyRegisters(regs []value.Value) []value.Value {
	copied := c.newRegisters()
	copy(copied, regs)
	return copied
}

func (c *code) release(regs []value.Value) { c.spare = append(c.spare, regs) }

func operand(regs, consts []value.Value, s slot) *value.Value {
	if s < 0 {
		return &consts[^s]
	}
	return &regs[s]
}
