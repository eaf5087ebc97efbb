package engine

import (
	"math/bits"
	"slices"
)

type slotSet []uint64

func (set slotSet) add(s slot) {
	if s >= 0 {
		set[s/64] |= 1 << (s % 64)
	}
}

func (set slotSet) remove(s slot) { set[s/64] &^= 1 << (s % 64) }

// liveAt lists the registers that may still be read by a state at pc, and so must be merged.
func (c *code) liveAt(pc int32) []slot {
	if live, ok := c.live[pc]; ok {
		return live
	}
	if c.live == nil {
		c.solveLiveness()
	}
	set := c.liveFrom(pc)
	for _, s := range c.counters {
		set.remove(s)
	}
	var live []slot
	for i, word := range set {
		for ; word != 0; word &= word - 1 {
			live = append(live, slot(64*i+bits.TrailingZeros64(word)))
		}
	}
	c.live[pc] = live
	return live
}

func (c *code) solveLiveness() {
	c.live, c.liveIn = map[int32][]slot{}, make(map[int32]slotSet, len(c.starts))
	for changed := true; changed; changed = changed && len(c.counters) > 0 {
		changed = false
		for _, start := range slices.Backward(c.starts) {
			if set := c.liveFrom(start); !slices.Equal(set, c.liveIn[start]) {
				c.liveIn[start], changed = set, true
			}
		}
	}
}

// liveFrom goes backwards from the end of pc's block.
func (c *code) liveFrom(pc int32) slotSet {
	end := int32(len(c.instrs))
	if next, _ := slices.BinarySearch(c.starts, pc+1); next < len(c.starts) {
		end = c.starts[next]
	}
	set, onEdge := make(slotSet, (c.slots+63)/64), slotSet(nil)
	for _, out := range c.instrs[end-1].edges {
		onEdge = append(onEdge[:0], c.liveIn[out.to]...)
		if len(onEdge) == 0 {
			continue
		}
		for _, mv := range out.moves {
			onEdge.remove(mv.to)
			set.add(mv.from)
		}
		for i, word := range onEdge {
			set[i] |= word
		}
	}
	for at := end - 1; at >= pc; at-- {
		for _, s := range c.instrs[at].results {
			set.remove(s)
		}
		for _, s := range c.instrs[at].args {
			set.add(s)
		}
		if lent := c.instrs[at].lent; lent != nil {
			for _, s := range lent.starts {
				set.add(s)
			}
		}
	}
	return set
}
