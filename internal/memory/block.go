package memory

import (
	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/term"
	"cupel/internal/value"
)

// Storage says how a block begins and ends.
type Storage uint8

// The kinds of storage. Each allocator family is one more, from Allocated up.
const (
	Static  Storage = iota
	Foreign         // a variable that nothing defines
	Code
	Stack
	Unbounded
	Allocated
)

// Block is what all paths agree on about a block.
type Block struct {
	Storage Storage
	// Described means that a contract spoke of the block, which stands for any that is someone else's.
	Described bool
	Align     uint32
	// Made is the condition of the path that made it.
	Made term.T
	// Size is at least MinSize, and is exactly that if Extent is None.
	Extent  term.T
	MinSize uint64

	address term.T
	died    value.Block // the next block to be made when it ended on the path that made it
	static  *static
}

type static struct {
	global  *ir.Global
	locate  func(*ir.Symbol) value.Value
	initial *object
}

func (b *Block) isConstant() bool { return b.static != nil && b.static.global.ReadOnly }

// isOwned reports whether a block is the program's to free.
func (b *Block) isOwned() bool { return b.Storage >= Allocated && !b.Described }

// Block describes a block.
func (m *Memory) Block(block value.Block) *Block { return &m.blocks[block] }

// NextBlock is the number that the next block will have. Later blocks have greater numbers.
func (m *Memory) NextBlock() value.Block { return value.Block(len(m.blocks)) }

// Size returns a block's size.
func (m *Memory) Size(block value.Block) term.T {
	if b := &m.blocks[block]; b.Extent == term.None {
		return m.Terms.Const(m.pointerBits, b.MinSize)
	}
	return m.blocks[block].Extent
}

func (m *Memory) add(b Block) value.Block {
	m.blocks = append(m.blocks, b)
	return value.Block(len(m.blocks) - 1)
}

// Reserve makes a block on the current path, whose size Fits. It is dead until it is started.
func (m *Memory) Reserve(storage Storage, size value.Value, align uint64) value.Block {
	b := Block{Storage: storage, Align: uint32(max(align, 1)), Made: m.Facts.Path().Term(), MinSize: size.Bits}
	if !size.IsPlain() {
		b.Extent = m.Term(size)
		b.MinSize = m.Facts.Range(b.Extent).Min
	}
	return m.add(b)
}

// Largest is the size of a block that has no end.
func (m *Memory) Largest() value.Value { return value.Int(m.pointerBits, m.maxSize()) }

// AddCode makes the block whose address is a function's.
func (m *Memory) AddCode(align uint32) value.Block {
	return m.add(Block{Storage: Code, Align: align, Made: term.True})
}

// AddForeign makes a block of which nothing is known but that it exists.
func (m *Memory) AddForeign() value.Block {
	return m.add(Block{Storage: Foreign, Align: 1, Made: term.True})
}

// AddStatic makes a block that every heap has. Its contents are built when it is first used, and
// locate then gives the addresses that they mention.
func (m *Memory) AddStatic(g *ir.Global, locate func(*ir.Symbol) value.Value) value.Block {
	return m.add(Block{
		Storage: Static, Align: uint32(max(g.Align, 1)), Made: term.True, MinSize: g.Size,
		static: &static{global: g, locate: locate},
	})
}

func (m *Memory) initialise(block value.Block) {
	if m.Initialising != nil {
		m.Initialising(block)
	}
	s, by := m.blocks[block].static, m.newOwner()
	o := &object{owner: by, live: term.True, writable: term.Bool(!s.global.ReadOnly), contents: filledWith(value.Int(8, 0))}
	if s.global.Arbitrary {
		o.contents = m.Arbitrary(value.Int(m.pointerBits, s.global.Size)).contents
	}
	m.writeBytes(&o.contents, by, 0, s.global.Bytes)
	for _, gap := range s.global.Undefined {
		m.writeUndefined(&o.contents, by, gap.Offset, gap.Size)
	}
	for _, r := range s.global.Relocations {
		v := m.Displace(s.locate(r.Symbol), value.Int(m.pointerBits, r.Addend))
		if r.Minus != nil {
			v = m.Of(m.Terms.Sub(m.Term(v), m.Term(s.locate(r.Minus))))
		}
		m.writeAt(&o.contents, by, r.Offset, m.Resize(v, uint32(8*r.Size)))
	}
	s.initial = o
}

// Start makes a block live and uninitialised.
func (m *Memory) Start(h *Heap, block value.Block) {
	*h.objects.edit(h.owner, uint64(block)) = &object{owner: h.owner, live: term.True, writable: term.True}
}

// End makes a block dead.
func (m *Memory) End(h *Heap, block value.Block) { m.endWhere(h, block, term.True) }

func (m *Memory) endWhere(h *Heap, block value.Block, guard term.T) {
	m.recordDeath(block, m.Terms.And(m.Facts.Path().Term(), guard))
	if guard == term.True {
		*h.objects.edit(h.owner, uint64(block)) = dead
		return
	}
	o := m.edit(h, block)
	o.live = m.Terms.And(o.live, m.Terms.Not(guard))
}

// SetLifetime starts or ends the stack blocks that p may point to.
func (m *Memory) SetLifetime(h *Heap, p value.Value, live bool) {
	if m.Watch != nil {
		defer m.tell(Restarted, p, value.Int(m.pointerBits, 0))
	}
	t := m.Terms
	for _, at := range m.targets(p) {
		switch {
		case m.blocks[at.block].Storage != Stack:
		case !live:
			m.endWhere(h, at.block, at.guard)
		case at.guard == term.True:
			m.forgetDeaths(at.block)
			m.Start(h, at.block)
		default:
			m.forgetDeaths(at.block)
			o := m.edit(h, at.block)
			o.live = t.Or(o.live, at.guard)
			o.contents = contents{below: &layer{kind: merged, guard: at.guard, under: o.contents}}
		}
	}
}

// Protect makes read-only the block that p points to.
func (m *Memory) Protect(h *Heap, p value.Value) {
	for _, at := range m.accessible(h, p, m.Terms.Zero(m.pointerBits), 1, Reading) {
		o := m.edit(h, at.block)
		o.writable = m.Terms.And(o.writable, m.Terms.Not(at.guard))
	}
}

// AllocatedSize returns the size of the live block that p is the start of, which must have come
// from the allocator family.
func (m *Memory) AllocatedSize(h *Heap, p value.Value, family Storage) value.Value {
	size := m.Terms.Zero(m.pointerBits)
	for i, at := range m.freeable(h, p, family) {
		size = m.Terms.Ite(m.Terms.Or(at.guard, term.Bool(i == 0)), m.Size(at.block), size)
	}
	return m.Of(size)
}

// Free ends the block that p is the start of, which must have come from the allocator family.
func (m *Memory) Free(h *Heap, p value.Value, family Storage) {
	if m.Watch != nil {
		defer m.tell(Freed, p, value.Int(m.pointerBits, 0))
	}
	for _, at := range m.freeable(h, p, family) {
		m.endWhere(h, at.block, at.guard)
	}
}

func (m *Memory) freeable(h *Heap, p value.Value, family Storage) []target {
	t := m.Terms
	return m.valid(m.targets(p), func(at *target, require func(term.T, check.Kind)) {
		require(term.Bool(at.block != 0 && m.blocks[at.block].Storage == family), check.BadFree)
		require(t.IsZero(at.offset), check.BadFree)
		require(m.object(h, at.block).live, check.DoubleFree)
		require(m.object(h, at.block).writable, check.BadFree)
	}, Fault{Action: Freeing})
}
