package term

import (
	"maps"
	"math/big"
	"slices"

	"cupel/internal/deep"
)

// Model gives every variable and array element a value. Those that it was not told are drawn from
// its Seed, and are zero if that is zero.
type Model struct {
	Seed     uint64
	values   []assignment // by VarIndex
	wide     map[int]*big.Int
	elements map[element]uint64
	edits    int
}

type assignment struct {
	bits uint64
	set  bool
}

type element struct {
	array Array
	index uint64
}

// Clone returns a copy that can be changed on its own.
func (m *Model) Clone() *Model {
	return &Model{Seed: m.Seed, values: slices.Clone(m.values), wide: maps.Clone(m.wide), elements: maps.Clone(m.elements)}
}

// Set assigns the variable of at most 64 bits whose VarIndex is given.
func (m *Model) Set(variable int, value uint64) {
	if variable >= len(m.values) {
		m.values = append(m.values, make([]assignment, variable+1-len(m.values))...)
	}
	m.values[variable] = assignment{value, true}
	m.edits++
}

// SetWide assigns the variable of over 64 bits whose VarIndex is given.
func (m *Model) SetWide(variable int, value *big.Int) {
	if m.wide == nil {
		m.wide = map[int]*big.Int{}
	}
	m.wide[variable] = value
	m.edits++
}

// SetElement assigns one element of an array.
func (m *Model) SetElement(array Array, index, value uint64) {
	if m.elements == nil {
		m.elements = map[element]uint64{}
	}
	m.elements[element{array, index}] = value
	m.edits++
}

// draw favours the small and extreme values that programs test for.
func (m *Model) draw(key uint64, width uint32) uint64 {
	if m.Seed == 0 {
		return 0
	}
	h := mix(mix(m.Seed) + key)
	value := mix(h + 1)
	switch h >> 20 & 7 {
	case 0, 1:
		value &= 3
	case 2:
		value &= 15
	case 3:
		value &= 127
	case 4:
		value = ^(value & 1)
	}
	return value & Mask(width)
}

// Evaluator computes terms under one Model at a time, remembering what it has computed until the
// model is changed or replaced.
type Evaluator struct {
	table *Table
	model *Model
	edits int
	epoch uint32
	memo  []memoised
	wide  map[T]*big.Int
	stack deep.Stack
}

type memoised struct {
	bits  uint64
	epoch uint32
}

// NewEvaluator returns an evaluator under the model m.
func (t *Table) NewEvaluator(m *Model) *Evaluator {
	return &Evaluator{table: t, model: m, edits: m.edits, epoch: 1, wide: map[T]*big.Int{}}
}

// Model returns the model in use.
func (e *Evaluator) Model() *Model { return e.model }

// Use changes the model.
func (e *Evaluator) Use(m *Model) {
	if m != e.model || m.edits != e.edits {
		e.model, e.edits = m, m.edits
		e.epoch++
		clear(e.wide)
	}
}

func (e *Evaluator) refresh() {
	e.Use(e.model)
	if n := e.table.Len(); n > len(e.memo) {
		e.memo = append(e.memo, make([]memoised, n+n/2-len(e.memo))...)
	}
}

// Holds returns the value of a Boolean.
func (e *Evaluator) Holds(x T) bool { return e.Uint(x) != 0 }

// Uint returns the value of a term of at most 64 bits.
func (e *Evaluator) Uint(x T) uint64 {
	e.refresh()
	return e.narrow(x)
}

// Big returns the unsigned value of any term. The caller must not change it.
func (e *Evaluator) Big(x T) *big.Int {
	e.refresh()
	return e.anyWidth(x)
}

func (e *Evaluator) narrow(x T) uint64 {
	slot := &e.memo[x>>1]
	if slot.epoch != e.epoch {
		*slot = memoised{e.descend(x &^ 1), e.epoch}
	}
	return slot.bits ^ uint64(x&1)
}

func (e *Evaluator) descend(x T) uint64 {
	if e.stack.IsFull() {
		return deep.Afresh(&e.stack, func() uint64 { return e.descend(x) })
	}
	defer e.stack.Enter().Leave()
	return e.compute(x)
}

func (e *Evaluator) compute(x T) uint64 {
	t, m := e.table, e.model
	n := &t.nodes[x>>1]
	switch n.Op {
	case Const:
		return uint64(n.A) | uint64(n.B)<<32
	case Var:
		if int(n.Imm) < len(m.values) && m.values[n.Imm].set {
			return m.values[n.Imm].bits
		}
		drawn := m.draw(uint64(n.Imm), n.Width)
		if v := t.vars[n.Imm]; v.bounded && (t.HasAddress(x) || !t.Range(x).Contains(drawn, n.Width)) {
			return v.fallback
		}
		return drawn
	case Choice:
		cases := t.storedCases(*n)
		for _, c := range cases[1:] {
			if e.narrow(c.Guard) != 0 {
				return c.Value
			}
		}
		return cases[0].Value
	case Select:
		index := e.narrow(n.A)
		if value, ok := m.elements[element{Array(n.Imm), index}]; ok {
			return value
		}
		return m.draw(mix(index)+uint64(n.Imm)<<32, n.Width)
	case Ite:
		return e.narrow(e.arm(n))
	}
	if t.Width(n.A) > 64 {
		return e.applyWide(*n).Uint64()
	}
	a := e.narrow(n.A)
	switch {
	case n.Op == And && a == 0:
		return 0
	case n.B == None:
		return t.ApplyNode(*n, a, 0)
	default:
		return t.ApplyNode(*n, a, e.narrow(n.B))
	}
}

func (e *Evaluator) arm(ite *Node) T {
	if e.narrow(ite.A) != 0 {
		return ite.B
	}
	return ite.C
}

func (e *Evaluator) anyWidth(x T) *big.Int {
	n := &e.table.nodes[x>>1]
	if n.Width <= 64 {
		return new(big.Int).SetUint64(e.narrow(x))
	}
	if e.stack.IsFull() {
		return deep.Afresh(&e.stack, func() *big.Int { return e.anyWidth(x) })
	}
	defer e.stack.Enter().Leave()
	value := e.wide[x]
	if value != nil {
		return value
	}
	switch n.Op {
	case Const:
		return e.table.Big(x)
	case Var:
		if value = e.model.wide[int(n.Imm)]; value == nil {
			value = wrap(big.NewInt(int64(e.model.draw(uint64(n.Imm), 64))), n.Width)
		}
	case Ite:
		value = e.anyWidth(e.arm(n))
	default:
		value = e.applyWide(*n)
	}
	e.wide[x] = value
	return value
}

func (e *Evaluator) applyWide(n Node) *big.Int {
	var b *big.Int
	if n.B != None {
		b = e.anyWidth(n.B)
	}
	return e.table.applyWideNode(n, e.anyWidth(n.A), b)
}
