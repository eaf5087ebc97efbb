package memory_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/path"
	"cupel/internal/term"
	"cupel/internal/value"
)

// plainHeap is the reference: for one model, an array of bytes for each block.
type plainHeap struct {
	*term.Evaluator
	blocks  map[value.Block][]plainByte
	big     bool
	faulted bool
}

type plainByte struct {
	bits    byte
	defined bool
}

// pointer is what a test knows about a pointer without asking the memory.
type pointer struct {
	value.Value
	cond            term.T
	then, otherwise value.Block
	first, second   term.T // the offsets in each
}

func (h *plainHeap) bytes(p pointer, size, align uint64) []plainByte {
	block, offset := p.then, h.Uint(p.first)
	if !h.Holds(p.cond) {
		block, offset = p.otherwise, h.Uint(p.second)
	}
	held, live := h.blocks[block]
	if size == 0 {
		return nil
	}
	if !live || offset > uint64(len(held)) || size > uint64(len(held))-offset || offset%align != 0 {
		h.faulted = true
		return make([]plainByte, min(size, 8))
	}
	return held[offset : offset+size]
}

func (h *plainHeap) shift(i, size int) int {
	if h.big {
		return 8 * (size - 1 - i)
	}
	return 8 * i
}

// scenario does random things to a symbolic heap, and notes how to do each to a plain one.
type scenario struct {
	*testing.T
	*rand.Rand
	seed     uint64
	terms    *term.Table
	facts    *path.Facts
	other    *path.Facts
	memory   *memory.Memory
	blocks   []value.Block
	sizes    []uint64
	vars     []term.T
	steps    []func(*plainHeap)
	required term.T
	compared *int
}

func (s *scenario) variable() term.T { return s.vars[s.IntN(len(s.vars))] }

func (s *scenario) cond() term.T { return s.terms.Bit(s.variable(), s.Uint32N(8)) }

// number is mostly at most limit, and a multiple of unit.
func (s *scenario) number(limit, unit uint64) term.T {
	t := s.terms
	constant := func() term.T { return t.Const(64, s.Uint64N(limit/unit+1)*unit) }
	switch s.IntN(6) {
	case 0:
		return t.Ite(s.cond(), constant(), t.Ite(s.cond(), constant(), constant()))
	case 1, 2:
		stride := unit * (1 + s.Uint64N(3))
		index := t.Binary(term.URem, t.Resize(s.variable(), 64), t.Const(64, limit/stride+1))
		return t.AddConst(t.Mul(index, t.Const(64, stride)), unit*uint64(s.IntN(8)/7))
	default:
		return constant()
	}
}

func (s *scenario) pointer(room, align uint64) pointer {
	one := func() (value.Block, term.T, value.Value) {
		i := s.IntN(len(s.blocks))
		offset := s.number(s.sizes[i]-min(room, s.sizes[i]), align)
		return s.blocks[i], offset, s.memory.Displace(value.Pointer(64, s.blocks[i]), s.memory.Of(offset))
	}
	p := pointer{cond: term.True}
	p.then, p.first, p.Value = one()
	if s.IntN(4) == 0 {
		var second value.Value
		p.cond = s.cond()
		p.otherwise, p.second, second = one()
		p.Value = s.memory.Ite(p.cond, p.Value, second)
	}
	return p
}

// record adds a step, which must fault exactly when the obligations so far are not met.
func (s *scenario) record(step func(*plainHeap)) {
	taken, required := s.facts.Path().Term(), s.required
	s.steps = append(s.steps, func(h *plainHeap) {
		if h.faulted || !h.Holds(taken) {
			return
		}
		if step(h); h.faulted == h.Holds(required) {
			s.Fatalf("seed %d: the plain heap faulted: %v, and the obligations disagree", s.seed, h.faulted)
		}
	})
}

func (s *scenario) load(heap *memory.Heap) {
	size := uint64(1) << s.IntN(4)
	align := uint64(1) << s.IntN(4) & (2*size - 1)
	p := s.pointer(size, max(align, 1))
	v := s.memory.Load(heap, &p.Value, size, max(align, 1))
	bits, mask := s.memory.Term(v), s.memory.Mask(v)
	s.record(func(h *plainHeap) {
		for i, want := range h.bytes(p, size, max(align, 1)) {
			at := h.shift(i, int(size))
			got := plainByte{byte(h.Uint(bits) >> at), byte(h.Uint(mask)>>at) == 0}
			if !h.faulted && (got.defined != want.defined || want.defined && got != want) {
				s.Fatalf("seed %d: byte %d of a load is %+v, want %+v", s.seed, i, got, want)
			}
			*s.compared++
		}
	})
}

func (s *scenario) store(heap *memory.Heap) {
	size := uint64(1) << s.IntN(4)
	align := [2]uint64{1, size}[s.IntN(2)]
	p, bits := s.pointer(size, align), s.terms.Const(uint32(8*size), s.Uint64()>>s.IntN(64))
	if s.IntN(2) == 0 {
		bits = s.terms.Mul(bits, s.terms.Resize(s.variable(), uint32(8*size)))
	}
	s.memory.Store(heap, &p.Value, s.memory.Of(bits), align)
	s.record(func(h *plainHeap) {
		to := h.bytes(p, size, align)
		for i := range to {
			to[i] = plainByte{byte(h.Uint(bits) >> h.shift(i, int(size))), true}
		}
	})
}

func (s *scenario) bulk(heap *memory.Heap) {
	room := []uint64{4, 16, 16, 280}[s.IntN(4)]
	room = min(room, slices.Min(s.sizes))
	unit := uint64(1) << (2 * s.IntN(2))
	to, length := s.pointer(room, unit), s.number(room, unit)
	var source memory.Bytes
	switch s.IntN(6) {
	case 0:
	case 1:
		source = memory.Repeated(s.memory.Of(s.terms.Ite(s.cond(), s.variable(), s.terms.Const(8, 7))))
	case 2:
		source = s.memory.Arbitrary(s.memory.Of(length))
	case 3:
		source = memory.Repeated(value.Int(8, s.Uint64()))
	default:
		from := s.pointer(room, unit)
		s.memory.Copy(heap, to.Value, from.Value, s.memory.Of(length), 1, 1, true)
		s.record(func(h *plainHeap) { copy(h.bytes(to, h.Uint(length), 1), h.bytes(from, h.Uint(length), 1)) })
		return
	}
	s.memory.Overwrite(heap, to.Value, source, s.memory.Of(length), 1)
	s.record(func(h *plainHeap) {
		written := h.bytes(to, h.Uint(length), 1)
		for i := range written {
			b := s.memory.Byte(source, uint64(i))
			written[i] = plainByte{byte(h.Uint(s.memory.Term(b))), b.Undef == term.None}
		}
	})
}

func (s *scenario) branch(heap *memory.Heap, depth int) {
	cond, before := s.cond(), s.facts.Path()
	if s.facts.Decide(cond) != cond || !s.facts.Assume(cond^1) {
		return
	}
	right := s.memory.Fork(heap)
	s.run(&right, s.IntN(4), depth-1)
	otherwise := s.facts.Path()
	if s.facts.MoveTo(before); !s.facts.Assume(cond) {
		s.facts.MoveTo(otherwise)
		*heap = right
		return
	}
	s.run(heap, s.IntN(4), depth-1)
	s.other.MoveTo(otherwise)
	j := path.NewJoin(s.facts, s.other)
	s.memory.Merge(j, heap, &right)
	j.Finish()
}

func (s *scenario) run(heap *memory.Heap, steps, depth int) {
	for range steps {
		switch pick := s.IntN(100); {
		case pick < 35:
			s.load(heap)
		case pick < 65:
			s.store(heap)
		case pick < 85:
			s.bulk(heap)
		case pick < 86 && depth < 2:
			block := s.blocks[s.IntN(len(s.blocks))]
			s.memory.Free(heap, value.Pointer(64, block), memory.Allocated)
			s.record(func(h *plainHeap) {
				h.faulted = h.blocks[block] == nil
				delete(h.blocks, block)
			})
		case depth > 0:
			s.branch(heap, depth)
		}
	}
}

func TestTheHeapAgreesWithArraysOfBytes(t *testing.T) {
	compared := 0
	for seed := range uint64(700) {
		terms, root := term.NewTable(), path.Root()
		s := &scenario{
			T: t, Rand: rand.New(rand.NewPCG(seed, 0)), seed: seed, terms: terms, required: term.True, compared: &compared,
			facts: path.NewFacts(terms, root), other: path.NewFacts(terms, root),
		}
		big := seed%4 == 0
		s.memory = memory.New(terms, s.facts, ir.Target{PointerBits: 64, BigEndian: big})
		s.memory.Require = func(cond term.T, _ memory.Fault) {
			s.required = terms.And(s.required, terms.Or(terms.Not(s.facts.Path().Term()), cond))
			s.facts.Note(cond)
		}
		for range 5 {
			s.vars = append(s.vars, terms.Var(8))
		}
		heap := s.memory.NewHeap()
		for range 1 + s.IntN(3) {
			least := []uint64{16, 24, 100, 600}[s.IntN(4)]
			size := terms.Add(terms.Const(64, least), s.number(8, 1))
			block := s.memory.Reserve(memory.Allocated, s.memory.Of(size), 16)
			s.memory.Start(&heap, block)
			s.blocks, s.sizes = append(s.blocks, block), append(s.sizes, least)
			s.record(func(h *plainHeap) { h.blocks[block] = make([]plainByte, h.Uint(size)) })
		}
		s.run(&heap, 14, 2)
		for range 12 {
			s.load(&heap)
		}
		for range 8 {
			model := &term.Model{Seed: s.Uint64()}
			plain := &plainHeap{Evaluator: terms.NewEvaluator(model), blocks: map[value.Block][]plainByte{}, big: big}
			for _, step := range s.steps {
				step(plain)
			}
		}
	}
	if compared < 100_000 {
		t.Errorf("only %d bytes were compared", compared)
	}
}

func BenchmarkBlocksAndWrites(b *testing.B) {
	for name, count := range map[string]int{"10k": 10_000, "100k": 100_000} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				terms := term.NewTable()
				m := memory.New(terms, path.NewFacts(terms, path.Root()), ir.Target{PointerBits: 64})
				heap, pointers := m.NewHeap(), make([]value.Value, count)
				for i := range pointers {
					block := m.Reserve(memory.Allocated, value.Int(64, 16), 16)
					m.Start(&heap, block)
					pointers[i] = value.Pointer(64, block)
					m.Store(&heap, &pointers[i], m.Of(terms.Var(64)), 8)
					heap = m.Fork(&heap)
				}
				for i := range pointers {
					m.Load(&heap, &pointers[i], 8, 8)
				}
			}
		})
	}
}
