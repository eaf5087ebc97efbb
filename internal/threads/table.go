package threads

import "cupel/internal/value"

// table is a map from blocks to what is known of them, which never changes. It is a digital search
// tree: each level takes two more bits of the key.
type table struct {
	block    value.Block
	history  history
	children [4]*table
}

// history is what the threads have done to one block.
type history struct {
	latest    *event
	locations []*location
	records   []Record
}

func (t *table) get(block value.Block) history {
	for rest := block; t != nil; t, rest = t.children[rest%4], rest/4 {
		if t.block == block {
			return t.history
		}
	}
	return history{}
}

func (t *table) with(block value.Block, h history) *table {
	place := &t
	for rest := block; *place != nil && (*place).block != block; rest /= 4 {
		copied := **place
		*place, place = &copied, &copied.children[rest%4]
	}
	changed := &table{block: block, history: h}
	if *place != nil {
		changed.children = (*place).children
	}
	*place = changed
	return t
}
