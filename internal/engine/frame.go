package engine

import (
	"slices"

	"cupel/internal/check"
	"cupel/internal/memory"
	"cupel/internal/proof/contract"
	"cupel/internal/term"
	"cupel/internal/value"
)

// target is memory that may be written, or a block that may be freed.
type target struct {
	memory.Extent
	freed bool
}

// writeFrame watches what a call, an iteration or a clause does to the blocks that are older than it.
type writeFrame struct {
	first     value.Block
	*gathered            // what it may change; nil if it has not said
	of        *reading   // nil for a clause
	own       *local     // a loop's function's variables, which it need not name
	log       *footprint // receives what it changes without having said so
}

// gatheringPrimitive returns the primitives with which a clause names things.
func gatheringPrimitive(name string) (primitive, bool) {
	gathering := func(params int, run func(m *machine, args []value.Value, into *gathered)) (primitive, bool) {
		return primitive{params, func(m *machine, c *primitiveCall) {
			if st := m.proof.stance; st != nil && st.gathered != nil {
				run(m, c.args, st.gathered)
			} else {
				m.leaveGap(always, Unmodelled, "`"+name+"` outside its clause")
			}
		}}, true
	}
	switch name {
	case contract.Target:
		return gathering(2, func(m *machine, args []value.Value, into *gathered) { m.addTargets(name, args, into) })
	case contract.TargetFrom, contract.TargetObject, contract.TargetFreed:
		return gathering(1, func(m *machine, args []value.Value, into *gathered) { m.addTargets(name, args, into) })
	case contract.TargetAnything:
		return gathering(0, func(_ *machine, _ []value.Value, into *gathered) { into.anything = true })
	case contract.Measure:
		return gathering(2, func(m *machine, args []value.Value, into *gathered) {
			into.measures = append(into.measures, measure{m.memory.Term(m.defined(args[0])), args[1].Bits != 0})
		})
	default:
		return primitive{}, false
	}
}

func (m *machine) addTargets(form string, args []value.Value, into *gathered) {
	t := m.terms
	for _, e := range m.memory.Extents(m.settled(m.defined(args[0])), term.None) {
		if e.Guard = m.decide(t.And(m.metSince(m.proof.stance.start), e.Guard)); e.Block == 0 || e.Guard == term.False {
			continue
		}
		switch whole := m.memory.Size(e.Block); form {
		case contract.Target:
			e.Size = m.facts.Simplify(m.memory.Term(m.defined(args[1])))
		case contract.TargetFrom:
			e.Size = t.Sub(whole, e.Offset)
		case contract.TargetObject:
			e.Offset, e.Size = t.Zero(m.pointerBits), whole
		default:
			e.Size = whole
		}
		into.targets = append(into.targets, target{e, form == contract.TargetFreed})
	}
}

// nextBlock is greater than the running execution's blocks so far, and no greater than those to come.
func (m *machine) nextBlock() value.Block {
	if m.replay != nil {
		return m.replay.lastBlock + 1
	}
	return m.memory.NextBlock()
}

// isNewer reports whether a block was made no earlier than first. Variables are numbered as they are found.
func (m *machine) isNewer(block, first value.Block) bool {
	return block >= first && m.memory.Block(block).Storage >= memory.Stack
}

func (l *local) has(block value.Block) bool {
	for ; l != nil && l.block > block; l = l.next {
	}
	return l != nil && l.block == block
}

// infers reports whether what a frame changes in a block is to be found out, and not checked.
func (m *machine) infers(f *writeFrame, block value.Block) bool {
	if f.gathered == nil || m.isUnobserved(block) {
		return true
	}
	return f.own.has(block) && !slices.ContainsFunc(f.targets, func(t target) bool { return t.Block == block })
}

// isUnobserved reports whether a block is errno, in a program that never looks at that.
func (m *machine) isUnobserved(block value.Block) bool {
	s := m.symbolAt[block]
	return s != nil && s.Global != nil && s.Module.Library && must(s.Global()).ThreadLocal && m.errnoLocator() == ""
}

func (m *machine) errnoLocator() string {
	for _, name := range []string{"__errno_location", "__error"} {
		if m.program.Mentions(name) {
			return name
		}
	}
	return ""
}

// watch holds a change to the frames that it is made in.
func (m *machine) watch(change memory.Change, e memory.Extent) {
	for _, f := range slices.Backward(m.proof.frames) {
		switch {
		case m.running.ended || m.isNewer(e.Block, f.first):
		case m.infers(f, e.Block):
			m.logChange(f.log, change, e)
		case change != memory.Restarted:
			m.requireInFrame(f, change == memory.Freed, e)
		}
	}
}

func (m *machine) requireInFrame(f *writeFrame, freed bool, e memory.Extent) {
	t := m.terms
	allowed := t.Or(t.Not(e.Guard), term.Bool(f.anything && (!freed || m.proof.Lenient)))
	if !freed {
		allowed = t.Or(allowed, t.IsZero(e.Size))
	}
	for _, named := range f.targets {
		if named.Block != e.Block || named.freed != freed {
			continue
		}
		inside := term.True
		if !freed && (named.Size != m.memory.Size(e.Block) || named.Offset != t.Zero(m.pointerBits)) {
			inside = t.And(t.ULessEq(named.Offset, e.Offset), t.And(t.ULessEq(e.Size, named.Size), t.ULessEq(t.Sub(e.Offset, named.Offset), t.Sub(named.Size, e.Size))))
		}
		allowed = t.Or(allowed, t.And(named.Guard, inside))
	}
	var clause *contract.Clause
	if f.of != nil {
		clause = f.of.find(contract.Assigns, contract.LoopAssigns)
	}
	if m.note(clause); m.violated(allowed, check.Assigns) {
		m.explainFrame(f, clause, freed, e)
	}
}

// changeAll does to memory whatever a call with these targets might.
func (m *machine) changeAll(s *state, targets []target, when string) {
	t := m.terms
	for _, named := range targets {
		if named.freed {
			continue
		}
		untouched := t.Or(t.Not(named.Guard), t.IsZero(named.Size))
		if m.violated(t.Or(untouched, m.memory.Writable(&s.heap, named.Block)), check.ReadOnly) {
			m.explain("the contract lets the call write to %s", m.describeBlock(named.Block).Description)
		}
		m.watch(memory.Written, named.Extent)
	}
	for _, named := range targets {
		if !named.freed {
			continue
		}
		freeable := t.And(t.IsZero(named.Offset), term.Bool(m.memory.Block(named.Block).Storage == memory.Allocated))
		if m.violated(t.Or(t.Not(named.Guard), t.And(freeable, m.memory.Live(&s.heap, named.Block))), check.BadFree) {
			m.explain("the contract lets the call free %s", m.describeBlock(named.Block).Description)
		}
		m.watch(memory.Freed, named.Extent)
	}
	m.forget(s, targets, when)
}

// forget makes targets arbitrary.
func (m *machine) forget(s *state, targets []target, when string) {
	t := m.terms
	for _, named := range targets {
		if s.ended {
			return
		}
		if !named.freed {
			m.scramble(s, named.Extent, when)
			continue
		}
		gone := t.And(named.Guard, m.choose(named.Guard, 1))
		m.memory.SetLive(&s.heap, named.Block, t.And(m.memory.Live(&s.heap, named.Block), t.Not(gone)))
	}
}

// scramble gives any contents to an extent. When says, for a report, which contents they are.
func (m *machine) scramble(s *state, e memory.Extent, when string) {
	for _, f := range m.proof.frames {
		if !m.isNewer(e.Block, f.first) && m.infers(f, e.Block) {
			m.logChange(f.log, memory.Written, e)
		}
	}
	m.fillArbitrary(s, e, true, when)
}

func (m *machine) fillArbitrary(s *state, e memory.Extent, defined bool, when string) {
	const largestScalar = 8
	var c choice
	if m.replay != nil {
		c, m.proof.labels[e.Block] = m.recall(), when
	} else {
		c.guard = m.terms.And(m.facts.Path().Term(), e.Guard)
		if size, known := m.terms.Uint(e.Size); known && size > 0 && size <= largestScalar && defined && m.terms.IsConst(e.Offset) {
			c.term = m.terms.Var(uint32(8 * size))
		} else {
			c.bytes = m.memory.Anything(defined)
		}
		m.choices = append(m.choices, c)
	}
	if c.term == term.None {
		m.memory.Replace(&s.heap, e, c.bytes)
		return
	}
	offset, _ := m.terms.Uint(m.facts.Simplify(e.Offset))
	if m.replay != nil {
		offset = m.replay.Uint(e.Offset)
	}
	m.memory.Put(&s.heap, e.Block, offset, m.memory.Ite(e.Guard, m.memory.Of(c.term), m.memory.Get(&s.heap, e.Block, offset, uint64(m.terms.Width(c.term)/8))))
}

// everythingFrom returns as targets all that a call could write: the variables, and whatever those and
// its arguments lead to.
func (m *machine) everythingFrom(s *state, args []value.Value) (targets []target) {
	blocks := m.variablesOf(m.entry)
	for _, arg := range args {
		for _, e := range m.memory.Extents(arg, term.None) {
			blocks = append(blocks, e.Block)
		}
	}
	return m.recalled(func() any {
		for i := 0; i < len(blocks); i++ {
			block := blocks[i]
			if block == 0 || slices.Index(blocks, block) < i || m.memory.Live(&s.heap, block) == term.False {
				continue
			}
			whole := memory.Extent{Guard: m.memory.Writable(&s.heap, block), Block: block, Offset: m.terms.Zero(m.pointerBits), Size: m.memory.Size(block)}
			if blocks = append(blocks, m.memory.Pointees(&s.heap, block)...); whole.Guard != term.False {
				whole.Guard = m.terms.And(whole.Guard, m.memory.Block(block).Made)
				targets = append(targets, target{Extent: whole})
			}
		}
		return targets
	}).([]target)
}

// recalled returns what work does, which a replay is told and does not do again.
func (m *machine) recalled(work func() any) any {
	p := m.proof
	if m.replay != nil {
		return p.findings[m.replay.Uint(m.recall().term)]
	}
	found := work()
	m.choices = append(m.choices, choice{guard: m.facts.Path().Term(), term: m.terms.Const(32, uint64(len(p.findings)))})
	p.findings = append(p.findings, found)
	return found
}
