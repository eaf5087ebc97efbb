package term

import (
	"math/big"
	"slices"
)

// T is a term of some Table.
type T uint32

// None is no term. False and True are the same in every Table.
const (
	None  T = 0
	False T = 2
	True  T = 3
)

// Index numbers terms densely, operands before their users. A Boolean and its complement share one.
func (x T) Index() int { return int(x >> 1) }

// Node is a term's operator and operands.
type Node struct {
	Op      Op
	Width   uint32
	A, B, C T
	Imm     uint32
}

// Table owns terms. It is not safe for concurrent use.
type Table struct {
	nodes     []Node
	ranges    []Range
	addressed []bool // whether the term mentions an address variable
	known     []entry
	filled    int

	wides       []*big.Int
	wideIDs     map[string]uint32
	vars        []variable
	arrays      uint32
	tables      [][]uint64
	tableIDs    map[string]uint32
	cases       []Case
	choiceIDs   map[uint64][]T
	comparisons map[T]Node
	subsets     map[T]subset

	// Plain turns every rewrite off, leaving only constant folding, so that tests can compare.
	Plain bool
	fired []int
}

// entry remembers what a node was built as: itself, or what it was rewritten to.
type entry struct {
	node   Node
	result T
}

type variable struct {
	term     T
	fallback uint64
	bounded  bool
}

// NewTable returns an empty table.
func NewTable() *Table {
	return &Table{
		nodes:       []Node{{}, {Op: Const, Width: 1}},
		ranges:      []Range{{}, Exactly(0, 1)},
		addressed:   make([]bool, 2),
		known:       make([]entry, 1024),
		wideIDs:     map[string]uint32{},
		tableIDs:    map[string]uint32{},
		choiceIDs:   map[uint64][]T{},
		comparisons: map[T]Node{},
		subsets:     map[T]subset{},
		fired:       make([]int, len(allRules)),
	}
}

// Len is one more than the greatest Index so far.
func (t *Table) Len() int { return len(t.nodes) }

// Width returns how many bits x has.
func (t *Table) Width(x T) uint32 { return t.nodes[x>>1].Width }

// Op returns x's operator. A complemented Boolean is a Not.
func (t *Table) Op(x T) Op {
	if x&1 != 0 && x != True {
		return Not
	}
	return t.nodes[x>>1].Op
}

// Node returns x's operator and operands. A complemented Boolean is a Not.
func (t *Table) Node(x T) Node {
	if x&1 != 0 && x != True {
		return Node{Op: Not, Width: 1, A: x ^ 1}
	}
	return t.nodes[x>>1]
}

// Operands appends the terms that x is made of, a Choice's guards included.
func (t *Table) Operands(to []T, x T) []T {
	n := t.Node(x)
	if n.Op == Choice {
		for _, c := range t.storedCases(n) {
			to = append(to, c.Guard)
		}
		return to
	}
	return append(to, []T{n.A, n.B, n.C}[:n.Op.Arity()]...)
}

// IsConst reports whether x is a constant.
func (t *Table) IsConst(x T) bool { return t.nodes[x>>1].Op == Const }

// Uint returns the value of x if it is a constant that fits in 64 bits.
func (t *Table) Uint(x T) (uint64, bool) {
	n := &t.nodes[x>>1]
	switch {
	case n.Op != Const:
		return 0, false
	case n.Width > 64:
		return t.wides[n.Imm].Uint64(), t.wides[n.Imm].IsUint64()
	default:
		return uint64(n.A) | uint64(n.B)<<32 | uint64(x&1), true
	}
}

// Big returns the unsigned value of the constant x. The caller must not change it.
func (t *Table) Big(x T) *big.Int {
	if n := &t.nodes[x>>1]; n.Width > 64 {
		return t.wides[n.Imm]
	}
	value, _ := t.Uint(x)
	return new(big.Int).SetUint64(value)
}

// Bool returns True or False.
func Bool(b bool) T { return False | T(bit(b)) }

// Const returns the constant with the low width bits of value.
func (t *Table) Const(width uint32, value uint64) T {
	switch {
	case width == 1:
		return False | T(value&1)
	case width > 64:
		return t.ConstBig(width, new(big.Int).SetUint64(value))
	}
	value &= Mask(width)
	n := Node{Op: Const, Width: width, A: T(value), B: T(value >> 32)}
	if x := t.recall(n); x != None {
		return x
	}
	return t.remember(n, t.add(n, Exactly(value, width), false))
}

// ConstBig returns the constant with the low width bits of value's two's complement.
func (t *Table) ConstBig(width uint32, value *big.Int) T {
	value = wrap(value, width)
	if width <= 64 {
		return t.Const(width, value.Uint64())
	}
	key := string(value.Bytes())
	id, ok := t.wideIDs[key]
	if !ok {
		id = uint32(len(t.wides))
		t.wides = append(t.wides, value)
		t.wideIDs[key] = id
	}
	n := Node{Op: Const, Width: width, Imm: id}
	if x := t.recall(n); x != None {
		return x
	}
	return t.remember(n, t.add(n, Range{}, false))
}

// Zero returns the constant with no bit set.
func (t *Table) Zero(width uint32) T { return t.Const(width, 0) }

// Ones returns the constant with every bit set.
func (t *Table) Ones(width uint32) T {
	if width > 64 {
		return t.ConstBig(width, bigMask(width))
	}
	return t.Const(width, Mask(width))
}

// Var returns a new variable.
func (t *Table) Var(width uint32) T { return t.newVar(width, Full(width), variable{}) }

// AddressVar returns a new variable of at most 64 bits that lies between low and high, which a
// solver must enforce. A Model that does not assign it gives it fallback.
func (t *Table) AddressVar(width uint32, low, high, fallback uint64) T {
	return t.newVar(width, Between(low, high, width), variable{fallback: min(max(fallback, low), high), bounded: true})
}

func (t *Table) newVar(width uint32, r Range, v variable) T {
	v.term = t.add(Node{Op: Var, Width: width, Imm: uint32(len(t.vars))}, r, v.bounded)
	t.vars = append(t.vars, v)
	return v.term
}

// Restrict confines a variable of at most 64 bits to a range that holds its own Min, which a solver
// must enforce. No solver may have seen the variable, and no Model may have been told its value.
func (t *Table) Restrict(x T, r Range) {
	const recent = 512
	t.ranges[x>>1], t.vars[t.VarIndex(x)] = r, variable{x, r.Min, true}
	// The extensions and offsets made from it so far gain too.
	for i := max(x.Index()+1, t.Len()-recent); i < t.Len(); i++ {
		if n := t.nodes[i]; n.Op.Arity() > 0 && n.Op != Ite && n.Width > 1 && n.Width <= 64 {
			t.ranges[i] = t.ranges[i].Meet(t.Transfer(n, t.Range(n.A), t.operandRange(n.B), Range{}), n.Width)
		}
	}
}

// VarIndex numbers variables densely.
func (t *Table) VarIndex(x T) int { return int(t.nodes[x>>1].Imm) }

// HasAddress reports whether x's value may be computed from an AddressVar. Conditions do not count.
func (t *Table) HasAddress(x T) bool { return t.addressed[x>>1] }

// Array is an uninterpreted array. Its indices have one width, and so have its elements; neither
// is over 64.
type Array uint32

// NewArray returns an array of arbitrary elements.
func (t *Table) NewArray() Array {
	t.arrays++
	return Array(t.arrays)
}

// Entries returns the constant table of a Lookup node: one entry for each value of its index.
func (t *Table) Entries(n Node) []uint64 { return t.tables[n.Imm] }

func (t *Table) add(n Node, r Range, addressed bool) T {
	if len(t.nodes) == cap(t.nodes) {
		// Doubling copies less than append's gentler growth.
		more := len(t.nodes) + 256
		t.nodes, t.ranges = slices.Grow(t.nodes, more), slices.Grow(t.ranges, more)
	}
	t.nodes = append(t.nodes, n)
	t.ranges = append(t.ranges, r)
	t.addressed = append(t.addressed, addressed)
	return T(len(t.nodes)-1) << 1
}

func mix(h uint64) uint64 {
	h *= 0x9e3779b97f4a7c15
	return h ^ h>>29
}

func (t *Table) slot(n Node) *entry {
	h := mix(mix(mix(uint64(n.A)<<32|uint64(n.B))+uint64(n.C)<<32+uint64(n.Imm)) + uint64(n.Width)<<8 + uint64(n.Op))
	for mask := uint64(len(t.known) - 1); ; h++ {
		if e := &t.known[h&mask]; e.result == None || e.node == n {
			return e
		}
	}
}

func (t *Table) recall(n Node) T { return t.slot(n).result }

func (t *Table) remember(n Node, result T) T {
	if t.filled++; t.filled*3 > len(t.known)*2 {
		old := t.known
		t.known = make([]entry, 2*len(old))
		for _, e := range old {
			if e.result != None {
				*t.slot(e.node) = e
			}
		}
	}
	*t.slot(n) = entry{n, result}
	return result
}
