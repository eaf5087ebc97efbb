package engine

import (
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/term"
	"cupel/internal/value"
)

// snapshot is a heap to compare a later one with. That checks a frame under any strategy, though it
// lets through a write that changes nothing.
type snapshot struct {
	heap  memory.Heap
	first value.Block // the first block made since
}

func snapshotPrimitive(name string) (primitive, bool) {
	switch name {
	case "__cupel_snapshot":
		return primitive{0, func(m *machine, c *primitiveCall) {
			m.give(c, value.Int(m.pointerBits, uint64(len(m.snapshots))))
			m.snapshots = append(m.snapshots, snapshot{m.memory.Fork(&c.heap), m.nextBlock()})
		}}, true
	case "__cupel_changed_only":
		return primitive{3, (*machine).changedOnlyPrimitive}, true
	default:
		return primitive{}, false
	}
}

// changedOnlyPrimitive requires that what has changed since a snapshot is in an array of pointers and sizes.
// The variables of the function that asks, of its caller and of libraries do not count.
func (m *machine) changedOnlyPrimitive(c *primitiveCall) {
	if !c.args[0].IsPlain() || !c.args[2].IsPlain() || c.args[0].Bits >= uint64(len(m.snapshots)) {
		m.leaveGap(always, Unmodelled, "a frame that differs between executions")
		return
	}
	t, before, word := m.terms, &m.snapshots[c.args[0].Bits], uint64(m.pointerBits/8)
	field := func(i uint64) value.Value {
		p := m.memory.Displace(c.args[1], value.Int(m.pointerBits, i*word))
		return m.memory.Load(&c.heap, &p, word, 1)
	}
	var allowed []memory.Extent
	for i := range c.args[2].Bits {
		allowed = append(allowed, m.memory.Extents(field(2*i), m.memory.Term(field(2*i+1)))...)
	}
	for _, own := range c.call.caller.code.source.Owned {
		allowed = append(allowed, m.memory.Extents(c.call.resume.regs[own.Param], t.Const(m.pointerBits, own.Size))...)
	}
	at := m.choose(always, m.pointerBits)
	for _, block := range m.memory.Changed(&before.heap, &c.heap) {
		if s := m.symbolAt[block]; m.isNewer(block, before.first) || c.locals.has(block) || c.call.resume.locals.has(block) || s != nil && s.Module.Library && isStandard(s) {
			continue
		}
		kept := t.Or(t.Not(m.memory.Live(&c.heap, block)), m.memory.SameByte(&before.heap, &c.heap, block, at))
		for _, e := range allowed {
			kept = t.Or(kept, t.And(t.And(e.Guard, term.Bool(e.Block == block)), t.ULess(t.Sub(at, e.Offset), e.Size)))
		}
		if m.violated(kept, check.Assigns) {
			m.replay.failure.Block = m.describeBlock(block)
			m.explain("byte %d of %s has changed, and `modifies` does not name it", m.replay.Uint(at), m.replay.failure.Block.Description)
		}
	}
}

// isStandard reports whether a symbol's name puts it in a standard library, or in Cupel's own.
func isStandard(s *ir.Symbol) bool {
	name := strings.TrimPrefix(demangled(s.Name), "<")
	return slices.ContainsFunc([]string{"std", "std_detect", "core", "alloc", "cupel", "cupel_runtime"}, func(root string) bool {
		return strings.HasPrefix(name, root+"::")
	}) || strings.HasPrefix(name, "cupel ")
}
