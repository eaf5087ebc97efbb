package blast

import (
	"cmp"
	"slices"

	"cupel/internal/solver/circuit"
)

// relation is the orders of two words in which a comparison holds.
type relation struct {
	orders uint8
	signed bool
}

const (
	less = 1 << iota
	equal
	greater
)

// identity relates a source only to itself, whatever the values.
var identity = relation{}

func (r relation) converse() relation {
	if r.orders != equal {
		r.orders ^= less | greater
	}
	return r
}

func (r relation) build(g *circuit.Graph, a, b circuit.Word) circuit.Lit {
	switch r.orders {
	case less:
		return g.Less(a, b, r.signed)
	case greater:
		return g.Less(b, a, r.signed)
	default:
		return g.Equal(a, b)
	}
}

// atom is a comparison of two sources.
type atom struct {
	relation
	lit circuit.Lit
}

// at returns the atom's literal that holds if the sources have these values.
func (a atom) at(x, y int) circuit.Lit {
	return a.lit ^ circuit.Bool(a.orders>>(1+cmp.Compare(x, y))&1 == 0)
}

// relate compares two sources, and tells the graph how that bears on their other comparisons.
func (b *Blaster) relate(r relation, x, y *source) circuit.Lit {
	const maxNeighbours = 16
	if r == identity {
		return circuit.Bool(x == y)
	}
	known := b.atoms[[2]*source{x, y}]
	if i := slices.IndexFunc(known, func(a atom) bool { return a.relation == r }); i >= 0 {
		return known[i].lit
	}
	xy := atom{r, r.build(b.graph, x.bits, y.bits)}
	b.atoms[[2]*source{x, y}] = append(known, xy)
	if x == y || x.constant || y.constant {
		return xy.lit
	}
	b.atoms[[2]*source{y, x}] = append(b.atoms[[2]*source{y, x}], atom{r.converse(), xy.lit})
	for _, other := range known {
		b.noteTriangle(xy, atom{relation{orders: equal}, circuit.True}, other)
	}
	for _, z := range x.neighbours[max(0, len(x.neighbours)-maxNeighbours):] {
		for _, yz := range b.atoms[[2]*source{y, z}] {
			for _, xz := range b.atoms[[2]*source{x, z}] {
				if z != y {
					b.noteTriangle(xy, yz, xz)
				}
			}
		}
	}
	if len(known) == 0 {
		x.neighbours, y.neighbours = append(x.neighbours, y), append(y.neighbours, x)
	}
	return xy.lit
}

// noteTriangle rules out the values of three atoms that no order of their sources gives.
func (b *Blaster) noteTriangle(xy, yz, xz atom) {
	signed, unsigned := false, false
	for _, a := range []atom{xy, yz, xz} {
		signed, unsigned = signed || a.signed, unsigned || !a.signed && a.orders != equal
	}
	if signed && unsigned {
		return
	}
	var possible [8]bool
	for order := range 27 {
		x, y, z := order%3, order/3%3, order/9
		possible[xy.at(x, y)^xy.lit|(yz.at(y, z)^yz.lit)<<1|(xz.at(x, z)^xz.lit)<<2] = true
	}
	for signs := range circuit.Lit(len(possible)) {
		if !possible[signs] {
			b.graph.NoteImpossible(xy.lit^signs&1, yz.lit^signs>>1&1, xz.lit^signs>>2)
		}
	}
}
