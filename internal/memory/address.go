package memory

import (
	"cmp"
	"math/bits"
	"slices"

	"cupel/internal/deep"
	"cupel/internal/term"
	"cupel/internal/value"
)

// firstFallback is where blocks are laid out in a model that does not care.
const firstFallback = 0x10000

// addresses are made only for the blocks whose address a program observes.
type addresses struct {
	observed []value.Block
	blockAt  map[term.T]value.Block // by address variable
	deaths   map[value.Block][]death
	nextFree uint64

	branch *Branch
	trunk  value.Block // the first block that a branch made, if there has been one
}

// death says that, where guard holds, a block ended before the block numbered next was made.
type death struct {
	guard term.T
	next  value.Block
}

func (m *Memory) recordDeath(block value.Block, guard term.T) {
	if m.branch != nil {
		m.branch.deaths = append(m.branch.deaths, branchDeath{block, death{guard, m.NextBlock()}})
	} else if b := &m.blocks[block]; guard == b.Made && b.died == 0 {
		b.died = m.NextBlock()
	} else if b.died == 0 {
		m.deaths[block] = append(m.deaths[block], death{guard, m.NextBlock()})
	}
}

// forgetDeaths is for a block that lives again, and so keeps its address to itself.
func (m *Memory) forgetDeaths(block value.Block) {
	m.blocks[block].died = 0
	delete(m.deaths, block)
	if m.branch != nil {
		m.branch.deaths = append(m.branch.deaths, branchDeath{block: block})
	}
}

// address is aligned, lies above the null page, and leaves room for the block's least size.
func (m *Memory) address(block value.Block) term.T {
	t, b := m.Terms, &m.blocks[block]
	if m.notePlace(block); b.address != term.None {
		return b.address
	}
	align := uint64(b.Align)
	shift := uint32(bits.TrailingZeros64(align))
	fallback := (m.nextFree + align - 1) &^ (align - 1)
	m.nextFree = fallback + min(t.Range(m.Size(block)).Max, 1<<(m.pointerBits/2+4)) + 16
	highest := term.Mask(m.pointerBits) - b.MinSize
	variable := t.AddressVar(m.pointerBits-shift, (nullPage+align-1)>>shift, highest>>shift, fallback>>shift)
	if m.blockAt[variable], b.address = block, variable; !m.isOfBranch(block) {
		m.observed = append(m.observed, block)
	}
	if shift > 0 {
		b.address = t.Concat(variable, t.Zero(shift))
	}
	return b.address
}

// mayShare holds when two blocks may have the same address: both are constants that a linker
// may fold together, one may stand for the other, or one ended before the other was made.
func (m *Memory) mayShare(a, b value.Block) term.T {
	m.notePlace(a)
	m.notePlace(b)
	older, newer := &m.blocks[min(a, b)], &m.blocks[max(a, b)]
	if older.static != nil && newer.static != nil {
		x, y := older.static.global, newer.static.global
		return term.Bool(x.ReadOnly && y.ReadOnly && (x.Mergeable || y.Mergeable))
	}
	if older.Described && newer.isConstant() || newer.Described && older.isConstant() {
		return term.True
	}
	if newer.Storage <= Code {
		return term.False
	}
	shared := term.Bool(older.died != 0 && older.died <= max(a, b))
	for _, d := range m.deaths[min(a, b)] {
		if d.next <= max(a, b) {
			shared = m.Terms.Or(shared, d.guard)
		}
	}
	return m.Terms.Or(shared, m.diedInBranch(min(a, b), max(a, b)))
}

// Lemmas returns the facts about addresses that a model breaks: no block wraps round the address
// space, and blocks that exist together lie apart. They are too many to state in advance.
func (m *Memory) Lemmas(e *term.Evaluator) (lemmas []term.T) {
	t := m.Terms
	type placed struct {
		block      value.Block
		start, end uint64
		endTerm    term.T
	}
	var layout []placed
	for _, block := range m.observedHere() {
		b := &m.blocks[block]
		if !e.Holds(b.Made) {
			continue
		}
		size := m.Size(block)
		if b.isOwned() || b.Storage == Code {
			// Even when empty, these have an address of their own.
			size = t.Ite(t.IsZero(size), t.Const(m.pointerBits, 1), size)
		}
		if wraps := t.Binary(term.UAddOverflow, b.address, size); e.Holds(wraps) {
			lemmas = append(lemmas, t.Not(t.And(b.Made, wraps)))
			continue
		}
		end := t.Add(b.address, size)
		layout = append(layout, placed{block, e.Uint(b.address), e.Uint(end), end})
	}
	slices.SortFunc(layout, func(a, b placed) int { return cmp.Compare(a.start, b.start) })
	for i, a := range layout {
		for _, b := range layout[i+1:] {
			if b.start >= a.end {
				break
			}
			x, y := &m.blocks[a.block], &m.blocks[b.block]
			together := t.And(t.And(x.Made, y.Made), t.Not(m.mayShare(a.block, b.block)))
			overlap := t.And(t.ULess(x.address, b.endTerm), t.ULess(y.address, a.endTerm))
			if broken := t.And(together, overlap); e.Holds(broken) {
				lemmas = append(lemmas, t.Not(broken))
			}
		}
	}
	return lemmas
}

// Recover returns the pointer whose address is the integer v: an offset from whichever block, of
// those that v was computed from, it points into. After a merge, v may be an integer on only some paths.
func (m *Memory) Recover(v value.Value) value.Value {
	if v.Base > 0 || v.Sym == term.None || !m.Terms.HasAddress(v.Sym) {
		return v
	}
	places := m.Places(m.noFacts, v)
	guards, pointers := make([]term.Case, len(places)), make([]value.Value, len(places))
	for i, at := range places {
		if guards[i].Guard = at.Guard; at.Block == 0 {
			pointers[i] = m.recoverTerm(at.Offset, map[term.T]value.Value{})
		} else {
			pointers[i] = m.WithOffset(value.Pointer(m.pointerBits, at.Block), at.Offset)
			pointers[i].Wild = v.Wild
		}
	}
	p := m.Choose(guards, pointers)
	p.Undef, p.Poison = v.Undef, v.Poison
	return p
}

func (m *Memory) recoverTerm(x term.T, done map[term.T]value.Value) value.Value {
	if m.stack.IsFull() {
		return deep.Afresh(&m.stack, func() value.Value { return m.recoverTerm(x, done) })
	}
	defer m.stack.Enter().Leave()
	t := m.Terms
	p, ok := done[x]
	if ok {
		return p
	}
	if n := t.Node(x); n.Op == term.Ite && t.HasAddress(x) {
		done[x] = m.Ite(n.A, m.recoverTerm(n.B, done), m.recoverTerm(n.C, done))
		return done[x]
	}
	p = m.Of(x)
	blocks, sources := m.mentioned(x), map[value.Block]term.T{}
	// A pointer just past one block is taken for that only if it is inside no other.
	for _, within := range []func(a, b term.T) term.T{t.ULessEq, t.ULess} {
		for _, block := range blocks {
			candidate := m.WithOffset(value.Pointer(m.pointerBits, block), t.Sub(x, m.address(block)))
			candidate.Wild = true
			if offset := m.Offset(candidate); !t.HasAddress(offset) {
				done[x] = candidate
				return candidate
			}
			if _, known := sources[block]; !known {
				sources[block] = t.And(m.blocks[block].Made, m.comesFrom(bitsOf{x, 0, t.Width(x)}, block, map[bitsOf]term.T{}))
			}
			p = m.Ite(t.And(sources[block], within(m.Offset(candidate), m.Size(block))), candidate, p)
		}
		if len(blocks) == 1 {
			break
		}
	}
	done[x] = p
	return p
}

// bitsOf is a term's bits from low to below high.
type bitsOf struct {
	term      term.T
	low, high uint32
}

// comesFrom holds in the executions that compute x from a block's address. A pointer that some other
// execution overwrites in part must not be taken for one to a block that happens to lie at its address.
func (m *Memory) comesFrom(x bitsOf, block value.Block, done map[bitsOf]term.T) term.T {
	t := m.Terms
	if b, isAddress := m.blockAt[x.term]; isAddress || x.low >= x.high || !t.HasAddress(x.term) {
		return term.Bool(isAddress && b == block && x.low < x.high)
	}
	if known, ok := done[x]; ok {
		return known
	}
	if m.stack.IsFull() {
		return deep.Afresh(&m.stack, func() term.T { return m.comesFrom(x, block, done) })
	}
	defer m.stack.Enter().Leave()
	of := func(y term.T, low, high uint32) term.T { return m.comesFrom(bitsOf{y, low, high}, block, done) }
	from := term.False
	switch n := t.Node(x.term); n.Op {
	case term.Ite:
		from = t.Ite(n.A, of(n.B, x.low, x.high), of(n.C, x.low, x.high))
	case term.Extract:
		from = of(n.A, x.low+n.Imm, x.high+n.Imm)
	case term.Concat:
		cut := t.Width(n.B)
		from = t.Or(of(n.B, x.low, min(x.high, cut)), of(n.A, max(x.low, cut)-cut, max(x.high, cut)-cut))
	default:
		if n.Op == term.Sub && n.B == m.blocks[block].address {
			break // an offset into the block
		}
		for _, operand := range t.Operands(nil, x.term) {
			from = t.Or(from, of(operand, 0, t.Width(operand)))
		}
	}
	done[x] = from
	return from
}

// mentioned lists the blocks whose addresses x may be computed from, oldest first.
func (m *Memory) mentioned(x term.T) (blocks []value.Block) {
	seen := map[term.T]bool{}
	for stack := []term.T{x}; len(stack) > 0; {
		x, stack = stack[len(stack)-1], stack[:len(stack)-1]
		if seen[x] || !m.Terms.HasAddress(x) {
			continue
		}
		seen[x] = true
		if block, ok := m.blockAt[x]; ok {
			blocks = append(blocks, block)
		}
		stack = m.Terms.Operands(stack, x)
	}
	slices.Sort(blocks)
	return blocks
}
