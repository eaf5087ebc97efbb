package engine

import (
	"slices"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/term"
	"cupel/internal/threads"
	"cupel/internal/value"
)

// use is something that an instruction does to memory. To free a block is to write all of it.
type use struct {
	p, size value.Value
	action  memory.Action
}

// farthest is past the end of any block.
const farthest = 1 << 60

// mayUse checks a thread's plain accesses for races, and reports whether the running state is to
// make them now. Otherwise they are a step, and it has paused.
func (m *machine) mayUse(s *state, by *ir.Instr, uses ...use) bool {
	now, class := m.turn, threads.Plain
	if now.InSection(now.thread) {
		class = threads.Sectioned
	}
	if (class == threads.Sectioned || m.options.Disabled.Has(check.DataRace)) && now.last.rules.interleaved[by] {
		if class = threads.Ordered; !m.isTakingStep() {
			step := &threads.Step{Kind: threads.Racy}
			m.eachRecord(uses, by, class, func(r *threads.Record, _ use) { step.Accesses = append(step.Accesses, r.Access) })
			m.pause(s, step)
			return false
		}
	}
	m.eachRecord(uses, by, class, m.noteAccess)
	return !s.ended
}

func (m *machine) eachRecord(uses []use, by *ir.Instr, class threads.Class, visit func(*threads.Record, use)) {
	now := m.turn
	for _, u := range uses {
		m.memory.Changeable(u.p, func(guard term.T, block value.Block, offset value.Value) {
			r := threads.Record{Class: class, Thread: now.thread, Time: now.Time(now.thread), By: by, Guard: m.terms.And(m.facts.Path().Term(), guard)}
			if r.Block, r.Writes = block, u.action != memory.Reading; class < threads.Ordered {
				r.Time++ // it comes after the step
			}
			switch {
			case u.action == memory.Freeing:
				r.End = farthest
			case offset.IsPlain() && u.size.IsPlain():
				r.First, r.End = min(offset.Bits, farthest), min(offset.Bits, farthest)+min(u.size.Bits, farthest)
			default:
				r.Offset, r.Size = m.memory.Term(offset), m.memory.Term(u.size)
				at := m.facts.Range(r.Offset)
				r.First, r.End = min(at.Min, farthest), min(at.Max, farthest)+min(m.facts.Range(r.Size).Max, farthest)
			}
			if r.First < r.End && (u.action == memory.Freeing || !m.synchronised[block]) {
				visit(&r, u)
			}
		})
	}
}

func (m *machine) noteAccess(r *threads.Record, u use) {
	now := m.turn
	if m.replay != nil {
		r.Note = m.recordAccess()
	}
	now.Touch(r)
	now.last.used = now.last.used || r.Class < threads.Ordered && m.replay == nil && m.predatesTurn(r.Block)
	now.Unordered(r, func(earlier *threads.Record) { m.meetAccess(r, earlier, u) })
	if last := len(now.last.wrote) - 1; r.Writes && (last < 0 || now.last.wrote[last] != r.Span) && m.replay == nil && m.predatesTurn(r.Block) {
		now.last.wrote = append(now.last.wrote, r.Span)
	}
	// Whatever uses a block after its end fails anyway.
	if u.action != memory.Freeing {
		if now.accesses == nil {
			now.accesses = map[value.Block][]threads.Record{}
		}
		now.accesses[r.Block] = threads.Extend(now.accesses[r.Block], r)
		now.conditional = now.conditional || r.Guard != now.path.Term() || r.Offset != term.None
	}
}

// predatesTurn reports whether a block was there before the turn began.
func (m *machine) predatesTurn(block value.Block) bool {
	return block < m.turn.last.branch.First() || m.memory.Block(block).Storage == memory.Static
}

// meetAccess deals with two accesses that may conflict, of which neither happens before the other.
func (m *machine) meetAccess(r, earlier *threads.Record, u use) {
	both := m.decide(m.terms.And(m.terms.And(r.Guard, earlier.Guard), m.overlap(r, earlier)))
	switch least := min(r.Class, earlier.Class); {
	case both == term.False:
	case least == threads.Plain && !m.options.Disabled.Has(check.DataRace):
		if m.violated(m.terms.Not(both), check.DataRace) {
			m.explainRace(r, earlier, u)
		}
	case m.replay != nil:
	case least < threads.Ordered:
		for _, each := range [2]*threads.Record{r, earlier} {
			if each.Class < threads.Ordered {
				m.contended[each.By] = true
			}
		}
	case max(r.Class, earlier.Class) == threads.Weak:
		if m.weakRace = true; r.Span != earlier.Span && r.By.Flags&earlier.By.Flags&ir.Atomic != 0 {
			m.leaveGap(both, Unmodelled, "weak atomic accesses of different sizes to the same memory")
		}
	}
}

func (m *machine) overlap(a, b *threads.Record) term.T {
	t := m.terms
	if a.Offset == term.None && b.Offset == term.None || a.End == farthest && a.Offset == term.None {
		return term.True
	}
	extent := func(r *threads.Record) (offset, size term.T) {
		if r.Offset == term.None {
			return t.Const(m.pointerBits, r.First), t.Const(m.pointerBits, r.End-r.First)
		}
		return r.Offset, r.Size
	}
	x, xSize := extent(a)
	y, ySize := extent(b)
	return t.Or(t.And(t.ULess(t.Sub(x, y), ySize), t.Not(t.IsZero(xSize))), t.And(t.ULess(t.Sub(y, x), xSize), t.Not(t.IsZero(ySize))))
}

// mayEnd is mayUse for the end of stack blocks that are no older than first.
func (m *machine) mayEnd(s *state, by *ir.Instr, locals *local, first value.Block) bool {
	var uses []use
	for ; locals != nil && locals.block >= first; locals = locals.next {
		uses = append(uses, use{p: value.Pointer(m.pointerBits, locals.block), action: memory.Freeing})
	}
	return uses == nil || !m.waitsToReturn(s) && m.mayUse(s, by, uses...)
}

// mayChange is mayUse for the less common instructions.
func (m *machine) mayChange(s *state, in *instr) bool {
	switch in.op {
	case ir.Copy:
		return m.mayUse(s, in.src, use{s.get(in.b), s.get(in.c), memory.Reading}, use{s.get(in.a), s.get(in.c), memory.Writing})
	case ir.Fill:
		return m.mayUse(s, in.src, use{s.get(in.a), s.get(in.c), memory.Writing})
	case ir.LifetimeStart, ir.LifetimeEnd:
		return !m.waitsToReturn(s) && m.mayUse(s, in.src, use{p: s.get(in.a), action: memory.Freeing})
	case ir.StackRestore:
		return m.mayEnd(s, in.src, s.locals, value.Block(s.get(in.a).Bits))
	case ir.Fence:
		return m.takes(s, threads.Step{Kind: threads.Fence, Order: in.src.Ordering})
	default:
		return true
	}
}

// mayAct is mayUse for a primitive, with threads or without.
func (m *machine) mayAct(c *primitiveCall, p, size value.Value, action memory.Action) bool {
	return m.turn == nil || m.mayUse(c.state, c.in.src, use{p, size, action})
}

// takes reports whether the running state is taking a step. If not, it pauses until it may.
func (m *machine) takes(s *state, step threads.Step) bool {
	if !m.isTakingStep() {
		next := step
		m.pause(s, &next)
	}
	return !s.ended
}

// heldByOthers returns what the threads that are not running can still reach.
func (m *machine) heldByOthers() (roots []value.Value) {
	for id := 0; m.turn != nil && id < len(m.turn.stops); id++ {
		if at := m.turn.stops[id]; at != nil && id != m.turn.thread {
			for a, f := at.call, at.frame; a != nil; a, f = a.caller, a.resume {
				for _, r := range slices.Concat(a.code.liveAt(f.pc), a.code.variables) {
					roots = append(roots, f.regs[r])
				}
			}
		}
	}
	return roots
}
