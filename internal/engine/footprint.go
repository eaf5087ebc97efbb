package engine

import (
	"maps"
	"reflect"
	"slices"

	"cupel/internal/check"
	"cupel/internal/memory"
	"cupel/internal/solver"
	"cupel/internal/term"
	"cupel/internal/value"
)

// footprint is all that a loop can change. It is found as a fixpoint: make the footprint arbitrary,
// run an iteration, and add whatever else that changed, until there is nothing to add. The states that
// it describes must include every real one exactly, pointers' blocks and undefined bits too: a proof
// by induction assumes that earlier iterations had no fault, so a spurious one there would hide the rest.
type footprint struct {
	first     value.Block // the first block that the loop makes
	registers map[slot]*variety
	blocks    map[value.Block]*mark
	rounding  *variety

	exact    bool // it must be so; otherwise a span counts as initialised, and its pointers become unknown
	grown    bool
	obstacle string // why the loop has no footprint
}

// mark is what a loop changes in one block.
type mark struct {
	bytes     map[uint64]bool // those written at known offsets, which are followed as scalars
	cuts      map[uint64]bool
	scalars   map[[2]uint64]*variety // by offset and size
	spans     [][2]uint64            // the first and last bytes of other writes
	undefined bool                   // some byte of a span may be
	lifetime  bool
}

const (
	mostTrials      = 40
	mostScalarBytes = 1024
	mostElements    = 16 // of an array that is followed as scalars
)

func (fp *footprint) refuse(why string) {
	if fp.obstacle == "" {
		fp.obstacle = why
	}
}

func (fp *footprint) markOf(block value.Block) *mark {
	if fp.blocks[block] == nil {
		fp.blocks[block], fp.grown = &mark{bytes: map[uint64]bool{}, cuts: map[uint64]bool{}, scalars: map[[2]uint64]*variety{}}, true
	}
	return fp.blocks[block]
}

func (fp *footprint) set(flag *bool) { *flag, fp.grown = true, fp.grown || !*flag }

func (m *machine) logChange(fp *footprint, change memory.Change, e memory.Extent) {
	if fp == nil || m.memory.Block(e.Block).Storage == memory.Code {
		return
	}
	k := fp.markOf(e.Block)
	if change != memory.Written {
		fp.set(&k.lifetime)
		return
	}
	at, size, extent := m.facts.Range(e.Offset), m.facts.Range(e.Size), min(m.facts.Range(m.memory.Size(e.Block)).Max, m.memory.Largest().Bits)
	if size.Max == 0 || at.Min >= extent {
		return
	}
	end := min(min(at.Max, extent)+min(size.Max, extent), extent)
	aligned := at.IsExact() || size.Max&(size.Max-1) == 0 && at.Zeros&(size.Max-1) == size.Max-1
	if !size.IsExact() || !aligned || (end-at.Min)/size.Max > mostElements || uint64(len(k.bytes))+end-at.Min > mostScalarBytes {
		if !slices.ContainsFunc(k.spans, func(s [2]uint64) bool { return s[0] <= at.Min && end-1 <= s[1] }) {
			k.spans, fp.grown = append(k.spans, [2]uint64{at.Min, end - 1}), true
		}
		return
	}
	word := uint64(m.pointerBits / 8)
	for offset := at.Min; offset <= end; offset++ {
		cuts := offset == end || (offset-at.Min)%size.Max == 0 || size.Max > 8 && offset%word == 0
		if cuts && !k.cuts[offset] {
			k.cuts[offset], fp.grown = true, true
		}
		if offset < end && !k.bytes[offset] {
			k.bytes[offset], fp.grown = true, true
		}
	}
}

// pieces returns the offsets and sizes of a mark's scalars, in order.
func (k *mark) pieces() (all [][2]uint64) {
	for _, offset := range slices.Sorted(maps.Keys(k.bytes)) {
		if k.cuts[offset] {
			all = append(all, [2]uint64{offset, 0})
		}
		all[len(all)-1][1]++
	}
	return all
}

// havocFootprint makes the running state any that differs from it only within a footprint.
func (m *machine) havocFootprint(s *state, fp *footprint) (scalars []scalar) {
	t := m.terms
	havoc := func(of *variety, read func(*state) value.Value) value.Value {
		v, variable := m.anyOf(of)
		if variable != term.None {
			scalars = append(scalars, scalar{variable, read})
		}
		return v
	}
	for _, r := range slices.Sorted(maps.Keys(fp.registers)) {
		if s.regs[r] = havoc(fp.registers[r], func(s *state) value.Value { return s.regs[r] }); m.replay != nil {
			m.recordLoopVariable(s, r)
		}
	}
	if fp.rounding != nil {
		s.rounding = havoc(fp.rounding, func(s *state) value.Value { return s.rounding })
	}
	for _, block := range slices.Sorted(maps.Keys(fp.blocks)) {
		k := fp.blocks[block]
		if k.lifetime {
			live := m.choose(always, 1)
			if m.memory.Block(block).Storage != memory.Stack {
				live = t.And(live, m.memory.Live(&s.heap, block))
			}
			m.memory.SetLive(&s.heap, block, live)
		}
		for _, span := range k.spans {
			e := memory.Extent{Guard: always, Block: block, Offset: t.Const(m.pointerBits, span[0]), Size: t.Const(m.pointerBits, span[1]-span[0]+1)}
			if span[0] == 0 && span[1] >= min(m.facts.Range(m.memory.Size(block)).Max, m.memory.Largest().Bits)-1 {
				e.Size = m.memory.Size(block)
			}
			m.fillArbitrary(s, e, !k.undefined, inIteration)
		}
		for _, piece := range k.pieces() {
			v := havoc(k.scalars[piece], func(s *state) value.Value { return m.memory.Get(&s.heap, block, piece[0], piece[1]) })
			if m.memory.Put(&s.heap, block, piece[0], v); m.replay != nil {
				m.recordLoopCell(block, piece[0], v)
			}
		}
	}
	return scalars
}

// trial is an iteration from an arbitrary state.
type trial struct {
	head, again *state // again is nil if it never goes round
	scalars     []scalar
	firstTerm   int // the index of the first that was made for it
}

// findFootprint leaves the running state as it is. Iterate runs an iteration from a state that has been
// made arbitrary, and returns the state in which the next would start.
func (m *machine) findFootprint(s *state, frame writeFrame, exact bool, iterate func(*state, *writeFrame) *state) (fp *footprint, last trial) {
	s.path = m.facts.Path()
	fp = &footprint{first: frame.first, registers: map[slot]*variety{}, blocks: map[value.Block]*mark{}, exact: exact, grown: true}
	frame.log = fp
	for trials := 0; fp.grown && fp.obstacle == ""; trials++ {
		marks, numbered := len(m.marks), len(m.numbered)
		fp.grown, last.firstTerm = false, m.terms.Len()
		m.supposing(func() {
			start := m.copyOf(s)
			m.resume(start)
			last.scalars = m.havocFootprint(start, fp)
			last.head = m.copyOf(start)
			if last.again = iterate(start, &frame); last.again != nil {
				m.widen(fp, last, &frame)
			}
			for _, end := range []*state{s, last.again} {
				if end != nil {
					m.resume(end)
					m.observeAll(fp, end)
				}
			}
		})
		// Models keep these beside the state, and the next iteration would see them.
		if fp.grown = fp.grown || len(m.marks) > marks; len(m.numbered) > numbered {
			fp.refuse("hashes new keys")
		}
		if m.resume(s); trials == mostTrials {
			fp.refuse("changes too many things")
		}
	}
	return fp, last
}

// widen adds to a footprint what an iteration changed that its writes do not show.
func (m *machine) widen(fp *footprint, last trial, frame *writeFrame) {
	t, head, again := m.terms, last.head, last.again
	again.path = m.facts.Path()
	code := head.call.code
	for _, r := range slices.Concat(code.liveAt(head.pc), code.variables) {
		if head.regs[r] != again.regs[r] && fp.registers[r] == nil {
			fp.registers[r], fp.grown = &variety{}, true
		}
	}
	if head.rounding != again.rounding && fp.rounding == nil {
		fp.rounding, fp.grown = &variety{}, true
	}
	if !reflect.DeepEqual(head.rest(), again.rest()) {
		fp.refuse("changes how the program is run")
	}
	for _, block := range m.memory.Changed(&head.heap, &again.heap) {
		b, live := m.memory.Block(block), m.memory.Live(&again.heap, block)
		switch {
		case m.isNewer(block, fp.first):
			// Nothing can point to it, so it matters only as a leak.
			if b.Storage >= memory.Allocated && !b.Described && !m.options.Disabled.Has(check.Leak) && m.mayHold(t.And(b.Made, live), 2) {
				fp.refuse("allocates memory that outlives an iteration")
			}
		case !m.infers(frame, block):
		case m.memory.Writable(&head.heap, block) != m.memory.Writable(&again.heap, block):
			fp.refuse("makes memory read-only")
		case live != m.memory.Live(&head.heap, block):
			fp.set(&fp.markOf(block).lifetime)
		case fp.blocks[block] == nil:
			fp.refuse("changes memory other than by writing to it")
		}
	}
}

// rest returns what a state holds besides what a footprint knows of.
func (s state) rest() state {
	s.frame, s.call, s.path, s.heap, s.rounding = frame{}, nil, nil, memory.Heap{}, value.Value{}
	s.witness, s.hint, s.exits, s.ended = nil, nil, 0, false
	return s
}

// mayHold reports whether a condition may hold on the running path. Its effort grows until a loop is seen to end.
func (m *machine) mayHold(cond term.T, iteration uint64) bool {
	effort := 2000 * int(min(iteration*iteration, 1<<20))
	if cond = m.decide(cond); cond == term.False {
		return false
	}
	answer, _, _ := m.solver.Satisfy(append(m.facts.Path().Conjuncts(nil), cond), m.running.hint, effort)
	return answer != solver.Unsat
}

// observeAll adds the running state's values to a footprint.
func (m *machine) observeAll(fp *footprint, s *state) {
	for _, r := range slices.Sorted(maps.Keys(fp.registers)) {
		m.observe(fp, fp.registers[r], s.regs[r])
	}
	if fp.rounding != nil {
		m.observe(fp, fp.rounding, s.rounding)
	}
	for _, block := range slices.Sorted(maps.Keys(fp.blocks)) {
		k := fp.blocks[block]
		if k.lifetime && m.memory.Block(block).Storage == memory.Stack {
			// It starts afresh, which changes every byte.
			m.logChange(fp, memory.Written, m.memory.Whole(block))
		}
		for _, piece := range k.pieces() {
			if k.scalars[piece] == nil {
				k.scalars[piece], fp.grown = &variety{}, true
			}
			m.observe(fp, k.scalars[piece], m.memory.Get(&s.heap, block, piece[0], piece[1]))
		}
		for _, span := range k.spans {
			pointers, undefined := m.memory.Survey(&s.heap, block, span[0], span[1])
			if pointers && fp.exact {
				fp.refuse("writes to an array that holds pointers")
			}
			if undefined && fp.exact {
				fp.set(&k.undefined)
			}
		}
	}
}
