package memory

import "math/bits"

const (
	fanBits = 4
	fan     = 1 << fanBits
)

// owner marks what a heap may change in place. A fork gives both heaps new owners.
type owner uint32

// trie is a persistent map from numbers to *V. It is only as deep as its largest key needs, and
// holds key 0 alone without any node, as most blocks fit in one page.
type trie[V any] struct {
	root   *branch[V]
	only   *V
	levels uint8
}

type branch[V any] struct {
	owner    owner
	children *[fan]*branch[V] // nil at the last level
	leaves   [fan]*V
}

func (t *trie[V]) get(key uint64) *V {
	if key>>(t.levels*fanBits) != 0 {
		return nil
	}
	if t.levels == 0 {
		return t.only
	}
	b := t.root
	for level := t.levels - 1; level > 0 && b != nil; level-- {
		b = b.children[key>>(level*fanBits)%fan]
	}
	if b == nil {
		return nil
	}
	return b.leaves[key%fan]
}

// edit returns the place of key's value, in a node that by may change.
func (t *trie[V]) edit(by owner, key uint64) **V {
	t.deepen(by, uint8((bits.Len64(key)+fanBits-1)/fanBits))
	if t.levels == 0 {
		return &t.only
	}
	place := &t.root
	for level := t.levels - 1; ; level-- {
		if *place == nil || (*place).owner != by {
			*place = (*place).copyFor(by, level)
		}
		if level == 0 {
			return &(*place).leaves[key%fan]
		}
		place = &(*place).children[key>>(level*fanBits)%fan]
	}
}

func (b *branch[V]) copyFor(by owner, level uint8) *branch[V] {
	c := &branch[V]{owner: by}
	if level > 0 {
		c.children = new([fan]*branch[V])
	}
	switch {
	case b == nil:
	case level > 0:
		*c.children = *b.children
	default:
		c.leaves = b.leaves
	}
	return c
}

func (t *trie[V]) deepen(by owner, levels uint8) {
	for ; t.levels < levels; t.levels++ {
		if t.root == nil && t.only == nil {
			continue
		}
		above := (*branch[V])(nil).copyFor(by, t.levels)
		if t.levels == 0 {
			above.leaves[0], t.only = t.only, nil
		} else {
			above.children[0] = t.root
		}
		t.root = above
	}
}

// each visits, in order, the values whose keys lie from first to last.
func (t *trie[V]) each(first, last uint64, visit func(key uint64, v *V)) {
	if t.only != nil && first == 0 {
		visit(0, t.only)
	}
	var walk func(b *branch[V], level uint8, prefix uint64)
	walk = func(b *branch[V], level uint8, prefix uint64) {
		for i := uint64(0); b != nil && i < fan; i++ {
			key, shift := prefix<<fanBits|i, level*fanBits
			switch {
			case key < first>>shift || key > last>>shift:
			case level > 0:
				walk(b.children[i], level-1, key)
			case b.leaves[i] != nil:
				visit(key, b.leaves[i])
			}
		}
	}
	walk(t.root, t.levels-1, 0)
}

// differences visits, in order, each key whose values in a and b are not the same pointer.
func differences[V any](a, b trie[V], visit func(key uint64, inA, inB *V)) {
	a.deepen(0, b.levels)
	b.deepen(0, a.levels)
	if a.only != b.only {
		visit(0, a.only, b.only)
	}
	none := &branch[V]{}
	var walk func(x, y *branch[V], level uint8, prefix uint64)
	walk = func(x, y *branch[V], level uint8, prefix uint64) {
		if x == y {
			return
		}
		if level > 0 {
			for i := range uint64(fan) {
				walk(x.child(i), y.child(i), level-1, prefix<<fanBits|i)
			}
			return
		}
		if x == nil {
			x = none
		} else if y == nil {
			y = none
		}
		for i := range uint64(fan) {
			if x.leaves[i] != y.leaves[i] {
				visit(prefix<<fanBits|i, x.leaves[i], y.leaves[i])
			}
		}
	}
	walk(a.root, b.root, a.levels-1, 0)
}

func (b *branch[V]) child(i uint64) *branch[V] {
	if b == nil {
		return nil
	}
	return b.children[i]
}
