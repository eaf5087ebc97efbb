package bdd

import "slices"

// edge is a node's index, doubled, plus one if its function is complemented.
type edge uint32

const (
	never edge = iota
	always
)

// node tests the input at a level. Its low edge is never complemented, so equal functions are one edge.
type node struct {
	level     uint32
	low, high edge
}

// table holds diagrams under one order of the inputs. It frees no node.
type table struct {
	nodes  []node
	unique []uint32 // open addressing, of indices into nodes
	cache  []result
	work   int // results computed
	limit  int // of work
}

type result struct{ f, g, h, value edge }

// overworked is panicked with when a table reaches its limit.
type overworked struct{}

const (
	leafLevel = 1<<32 - 1
	// maxCache keeps the cache within the processor's own.
	maxCache = 1 << 18
)

func newTable() *table {
	return &table{nodes: []node{{level: leafLevel}}, unique: make([]uint32, 1<<12), cache: make([]result, 1<<12)}
}

func hash(a, b, c edge) int {
	const golden = 0x9e3779b97f4a7c15
	mixed := (uint64(a)<<32 | uint64(b)) * golden
	return int((mixed ^ mixed>>32 + uint64(c)) * golden >> 33)
}

func (t *table) branch(level uint32, low, high edge) edge {
	if low == high {
		return low
	}
	sign := low & 1
	n := node{level, low ^ sign, high ^ sign}
	slot := t.slotOf(n)
	if *slot == 0 {
		if 2*len(t.nodes) == len(t.unique) {
			t.grow()
			slot = t.slotOf(n)
		}
		*slot, t.nodes = uint32(len(t.nodes)), append(t.nodes, n)
	}
	return edge(*slot)<<1 | sign
}

func (t *table) slotOf(n node) *uint32 {
	for at := hash(edge(n.level), n.low, n.high); ; at++ {
		if slot := &t.unique[at&(len(t.unique)-1)]; *slot == 0 || t.nodes[*slot] == n {
			return slot
		}
	}
}

func (t *table) grow() {
	t.nodes, t.unique = slices.Grow(t.nodes, len(t.nodes)), make([]uint32, 2*len(t.unique))
	for i, n := range t.nodes[1:] {
		at := hash(edge(n.level), n.low, n.high)
		for t.unique[at&(len(t.unique)-1)] != 0 {
			at++
		}
		t.unique[at&(len(t.unique)-1)] = uint32(1 + i)
	}
}

func (t *table) level(x edge) uint32 { return t.nodes[x>>1].level }

// cofactors returns x with the input at a level false, and true. The level is not below x's own.
func (t *table) cofactors(x edge, level uint32) (low, high edge) {
	if n := &t.nodes[x>>1]; n.level == level {
		return n.low ^ x&1, n.high ^ x&1
	}
	return x, x
}

func (t *table) cached(key int) *result { return &t.cache[key&(len(t.cache)-1)] }

func (t *table) spend() {
	if t.work++; t.work > t.limit {
		panic(overworked{})
	}
	if t.work == len(t.cache) && len(t.cache) < maxCache {
		t.cache = slices.Repeat(t.cache, 4)
	}
}

// ite is g where f holds, and h elsewhere.
func (t *table) ite(f, g, h edge) edge {
	if g|1 == f|1 {
		g ^= f ^ 1
	}
	if h|1 == f|1 {
		h ^= f
	}
	// Of the ways to write one operation, the cache sees only that with the oldest condition.
	switch {
	case f == always || g == h:
		return g
	case f == never:
		return h
	case g|h == always:
		return f ^ h
	case h <= always && g < f:
		f, g = g^h, f^h
	case g <= always && h < f:
		f, h = h^g^1, f^g^1
	case g == h^1 && g < f:
		f, g, h = g, f, f^1
	}
	if f&1 != 0 {
		f, g, h = f^1, h, g
	}
	sign := g & 1
	g, h = g^sign, h^sign
	key := hash(f, g, h)
	if known := t.cached(key); known.f == f && known.g == g && known.h == h {
		return known.value ^ sign
	}
	t.spend()
	level := min(t.level(f), t.level(g), t.level(h))
	f0, f1 := t.cofactors(f, level)
	g0, g1 := t.cofactors(g, level)
	h0, h1 := t.cofactors(h, level)
	value := t.branch(level, t.ite(f0, g0, h0), t.ite(f1, g1, h1))
	*t.cached(key) = result{f, g, h, value}
	return value ^ sign
}

// constrain is f at the nearest point at which care holds (Coudert and Madre, 1990). Care can hold.
func (t *table) constrain(f, care edge) edge {
	const tag = ^edge(0)
	if care == always || f <= always {
		return f
	}
	key := hash(f, care, tag)
	if known := t.cached(key); known.f == f && known.g == care && known.h == tag {
		return known.value
	}
	t.spend()
	level := min(t.level(f), t.level(care))
	f0, f1 := t.cofactors(f, level)
	var value edge
	switch low, high := t.cofactors(care, level); never {
	case low:
		value = t.constrain(f1, high)
	case high:
		value = t.constrain(f0, low)
	default:
		value = t.branch(level, t.constrain(f0, low), t.constrain(f1, high))
	}
	*t.cached(key) = result{f, care, tag, value}
	return value
}

// size counts the nodes of x that are not yet among those seen.
func (t *table) size(x edge, seen map[edge]bool) int {
	if x <= always || seen[x|1] {
		return 0
	}
	t.spend()
	seen[x|1] = true
	return 1 + t.size(t.nodes[x>>1].low, seen) + t.size(t.nodes[x>>1].high, seen)
}

// point returns values, by level, at which x holds. They are false wherever they can be.
func (t *table) point(x edge, levels int) []bool {
	values := make([]bool, levels)
	for x != always {
		level := t.level(x)
		low, high := t.cofactors(x, level)
		if x = low; low == never {
			x, values[level] = high, true
		}
	}
	return values
}

func (t *table) holds(x edge, values []bool) bool {
	for x > always {
		level := t.level(x)
		low, high := t.cofactors(x, level)
		if x = low; values[level] {
			x = high
		}
	}
	return x == always
}
