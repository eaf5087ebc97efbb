package pass

import "slices"

// A condition is something that holds of a local from one access until another, such as being
// dead. Each field is a set of kinds of access.
type condition struct {
	raisedBy, clearedBy, askedBy kinds
}

type kinds uint8

func kindsOf(list ...accessKind) (set kinds) {
	for _, kind := range list {
		set |= 1 << kind
	}
	return set
}

func (set kinds) has(kind accessKind) bool { return set>>kind&1 != 0 }

// mayHold calls found for each asking access that some path reaches with the condition holding.
// It follows 64 locals at a time, one to a bit.
func (f *function) mayHold(c condition, locals []*local, found func(*local, *access)) {
	if len(locals) == 0 {
		return
	}
	states := make([]blockState, len(f.Blocks))
	for batch := range slices.Chunk(locals, 64) {
		clear(states)
		for i, l := range batch {
			for j := range l.accesses {
				a, bit := &l.accesses[j], uint64(1)<<i
				if s := &states[a.block]; c.raisedBy.has(a.kind) {
					s.raised, s.pending = s.raised|bit, true
				} else if c.clearedBy.has(a.kind) {
					s.raised, s.cleared = s.raised&^bit, s.cleared|bit
				}
			}
		}
		f.spread(states)
		for i, l := range batch {
			block, holds := int32(-1), false
			for j := range l.accesses {
				a := &l.accesses[j]
				if a.block != block {
					block, holds = a.block, states[a.block].entry>>i&1 != 0
				}
				if holds && c.askedBy.has(a.kind) {
					found(l, a)
				}
				holds = c.raisedBy.has(a.kind) || holds && !c.clearedBy.has(a.kind)
			}
		}
	}
}

type blockState struct {
	entry, raised, cleared uint64
	pending                bool
}

// spread carries conditions along edges until every block's entry has all that can reach it.
func (f *function) spread(states []blockState) {
	for from := 0; from < len(states); {
		i := from
		for from = len(states); i < len(states); i++ {
			s := &states[i]
			if !s.pending {
				continue
			}
			s.pending = false
			exit := s.entry&^s.cleared | s.raised
			for _, succ := range f.Blocks[i].Succs {
				if next := &states[succ.Index]; exit&^next.entry != 0 {
					next.entry, next.pending = next.entry|exit, true
					if succ.Index <= i {
						from = min(from, succ.Index)
					}
				}
			}
		}
	}
}
