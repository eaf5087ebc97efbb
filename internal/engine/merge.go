package engine

import (
	"cupel/internal/path"
	"cupel/internal/value"
)

// mergeAll merges states that wait at one place. It climbs the tree of their paths, so that states
// that parted last are merged first, and their conditions cancel.
func (m *machine) mergeAll(states []*state) *state {
	if len(states) <= 2 {
		if len(states) == 2 {
			m.merge(states[0], states[1])
		}
		return states[0]
	}
	type climber struct {
		*state
		at *path.Path
	}
	byDepth, deepest := map[int][]climber{}, 0
	for _, s := range states {
		byDepth[s.path.Depth()] = append(byDepth[s.path.Depth()], climber{s, s.path})
		deepest = max(deepest, s.path.Depth())
	}
	met := map[*path.Path]*state{}
	for depth, left := deepest, len(states); ; depth-- {
		clear(met)
		for _, c := range byDepth[depth] {
			first := met[c.at]
			if first == nil {
				met[c.at], byDepth[depth-1] = c.state, append(byDepth[depth-1], climber{c.state, c.at.Parent()})
				continue
			}
			m.merge(first, c.state)
			if left--; left == 1 {
				return first
			}
		}
		delete(byDepth, depth)
	}
}

// merge adds b's executions to a's.
func (m *machine) merge(a, b *state) {
	if m.stats.Merges++; m.ctx.Err() != nil {
		m.resume(a)
		m.giveUp(m.whereabouts())
	}
	m.facts.MoveTo(a.path)
	m.otherFacts.MoveTo(b.path)
	j, code := path.NewJoin(m.facts, m.otherFacts), a.call.code
	both := func(mine *value.Value, theirs value.Value) { *mine = m.memory.Algebra.Merge(j, *mine, theirs) }
	for _, live := range [2][]slot{code.liveAt(a.pc), code.variables} {
		for _, r := range live {
			both(&a.regs[r], b.regs[r])
		}
	}
	for _, r := range code.counters {
		a.regs[r].Bits = max(a.regs[r].Bits, b.regs[r].Bits)
	}
	both(&a.rounding, b.rounding)
	a.overrides = mergeOverrides(a.overrides, b.overrides)
	if a.thrown.Width != 0 && b.thrown.Width != 0 {
		both(&a.thrown, b.thrown)
	}
	m.memory.Merge(j, &a.heap, &b.heap)
	a.path, a.locals, a.exits = j.Finish(), unionOfLocals(a.locals, b.locals), a.exits|b.exits
	if a.witness == nil && b.witness != nil {
		a.witness, a.hint = b.witness, b.hint
	}
	code.release(b.regs)
}
