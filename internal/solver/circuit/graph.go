// Package circuit is a structurally hashed graph of Boolean gates, with arithmetic on words of them
// and bit-parallel simulation.
//
// The gates are AND, XOR, multiplexer and majority, and an edge may be complemented. Keeping the
// last three whole, where an and-inverter graph would dissolve them, lets adders and merges have
// small clause sets. Each gate is simplified against its operands' own operands as it is built.
//
// XOR gates are canonical: two networks of XORs over the same other gates, however arranged, are
// one literal if they are one function. So are short sums of words. That is what proves two
// implementations of a checksum, a linear layer or a hash's round equal, with no search.
package circuit

import (
	"context"
	"slices"
	"sort"

	"cupel/internal/deep"
)

// Lit is a gate's output, or its complement.
type Lit uint32

// The constants.
const (
	False Lit = 0
	True  Lit = 1
)

// Bool returns True or False.
func Bool(b bool) Lit {
	if b {
		return True
	}
	return False
}

// Not complements x.
func (x Lit) Not() Lit { return x ^ 1 }

// Sign is True if x is complemented, so that x^x.Sign() is not.
func (x Lit) Sign() Lit { return x & 1 }

// Index numbers gates densely, operands before their users.
func (x Lit) Index() int { return int(x >> 1) }

// IsConst reports whether x is True or False.
func (x Lit) IsConst() bool { return x <= True }

// Kind is a gate's function.
type Kind uint8

// The kinds of gate.
const (
	Constant Kind = iota
	Input
	And
	Xor
	Ite // In[1] if In[0], else In[2]
	Majority
)

// Gate is a function and its operands. Those that it does not use are False.
type Gate struct {
	In   [3]Lit
	Kind Kind
}

// Operands returns the operands in use.
func (n *Gate) Operands() []Lit { return n.In[:[...]int{0, 0, 2, 2, 3, 3, 0, 0}[n.Kind&7]] }

// Graph owns gates. It is not safe for concurrent use.
type Graph struct {
	ctx    context.Context
	gates  []Gate
	hashes []uint32 // by gate; see parity.go for those of XORs
	table  []entry
	marks  []uint32
	epoch  uint32
	heap   []Lit
	places []place
	words  []inputWord

	recognising bool
	sums        sums
	lemmas      map[Lit][]Lemma // by their newest gate
	stack       deep.Stack
}

type inputWord struct {
	first       Lit
	width, rank int
}

type entry struct {
	hash uint32
	gate Lit
}

// Interrupted is what building a gate may panic with once the graph's context has ended. One wide
// multiplication is millions of gates, so its callers cannot wait for it.
type Interrupted struct{}

// New returns a graph with only the constants.
func New(ctx context.Context) *Graph {
	return &Graph{
		ctx: ctx, gates: make([]Gate, 1), hashes: make([]uint32, 1), table: make([]entry, 1024),
		sums: sums{byBits: map[string]int{}, byHash: map[uint64]int{}}, lemmas: map[Lit][]Lemma{},
	}
}

// Len is one more than the greatest Index so far.
func (g *Graph) Len() int { return len(g.gates) }

// Gate returns the gate that x is the output of, or the complement of that.
func (g *Graph) Gate(x Lit) *Gate { return &g.gates[x>>1] }

// Inputs returns a word of new free variables.
func (g *Graph) Inputs(width int) Word { return g.RankedInputs(width, len(g.words)) }

// RankedInputs is Inputs for a word whose rank says how early the program made it.
func (g *Graph) RankedInputs(width, rank int) Word {
	g.words = append(g.words, inputWord{Lit(len(g.gates)) << 1, width, rank})
	w := make(Word, width)
	for i := range w {
		w[i] = g.add(Gate{Kind: Input}, atomHash(len(g.gates)))
	}
	return w
}

// Origin returns the rank of an input's word, and its place in that.
func (g *Graph) Origin(input Lit) (rank, bit int) {
	w := g.words[sort.Search(len(g.words), func(i int) bool { return g.words[i].first > input })-1]
	return w.rank, input.Index() - w.first.Index()
}

func (g *Graph) add(n Gate, hash uint32) Lit {
	const checkEvery = 1 << 14
	if len(g.gates)%checkEvery == 0 && g.ctx.Err() != nil {
		panic(Interrupted{})
	}
	if len(g.gates) == cap(g.gates) {
		more := len(g.gates) + 256
		g.gates, g.hashes = slices.Grow(g.gates, more), slices.Grow(g.hashes, more)
	}
	g.gates, g.hashes = append(g.gates, n), append(g.hashes, hash)
	if 2*len(g.gates) > len(g.table) {
		old := g.table
		g.table = make([]entry, 4*len(old))
		for _, e := range old {
			if e.gate != False {
				g.insert(e)
			}
		}
	}
	return Lit(len(g.gates)-1) << 1
}

func (g *Graph) slot(hash uint32) *entry { return &g.table[int(hash)&(len(g.table)-1)] }

func (g *Graph) insert(e entry) Lit {
	at := e.hash
	for g.slot(at).gate != False {
		at++
	}
	*g.slot(at) = e
	return e.gate
}

// intern returns the one gate, other than an XOR, with these operands.
func (g *Graph) intern(kind Kind, a, b, c Lit) Lit {
	const golden = 0x9e3779b97f4a7c15
	n := Gate{In: [3]Lit{a, b, c}, Kind: kind}
	mixed := (uint64(a)<<32 | uint64(b)) * golden
	hash := uint32((mixed ^ mixed>>32 + uint64(c)) * golden >> 32)
	for at := hash; g.slot(at).gate != False; at++ {
		if e := g.slot(at); e.hash == hash && *g.Gate(e.gate) == n {
			return e.gate
		}
	}
	return g.insert(entry{hash, g.add(n, atomHash(len(g.gates)))})
}

// Lemma is a clause that always holds. It is redundant, but a solver would be slow to find it.
type Lemma [3]Lit

// NoteImpossible records that three literals never hold together.
func (g *Graph) NoteImpossible(a, b, c Lit) {
	if min(a, b, c) != False {
		newest := max(a, b, c) &^ 1
		g.lemmas[newest] = append(g.lemmas[newest], Lemma{a.Not(), b.Not(), c.Not()})
	}
}

// Lemmas returns those whose newest gate is x's.
func (g *Graph) Lemmas(x Lit) []Lemma { return g.lemmas[x&^1] }

// Cone lists the gates and inputs that the roots depend on, operands before their users.
func (g *Graph) Cone(roots ...Lit) []Lit {
	g.marks = append(g.marks, make([]uint32, len(g.gates)-len(g.marks))...)
	g.epoch++
	g.marks[0] = g.epoch
	var cone []Lit
	for _, x := range roots {
		cone = g.visit(cone, x)
	}
	return cone
}

// Rebuild copies the cones of roots, simplifying as it goes, and returns the copies of the roots.
// It passes each gate and its copy to replace, and builds on what that returns.
func (g *Graph) Rebuild(roots []Lit, replace func(old, rebuilt Lit) Lit) []Lit {
	copies := make([]Lit, len(g.gates))
	copyOf := func(x Lit) Lit { return copies[x>>1] ^ x.Sign() }
	for _, x := range g.Cone(roots...) {
		n, rebuilt := *g.Gate(x), x
		if in := [3]Lit{copyOf(n.In[0]), copyOf(n.In[1]), copyOf(n.In[2])}; in != n.In {
			rebuilt = g.Build(Gate{In: in, Kind: n.Kind})
		}
		copies[x>>1] = replace(x, rebuilt)
	}
	result := make([]Lit, len(roots))
	for i, x := range roots {
		result[i] = copyOf(x)
	}
	return result
}

// Conjuncts returns the literals, none of them a conjunction, that x is the conjunction of,
// in increasing order.
func (g *Graph) Conjuncts(x Lit) (conjuncts []Lit) {
	seen := map[Lit]bool{True: true}
	for stack := []Lit{x}; len(stack) > 0; {
		x, stack = stack[len(stack)-1], stack[:len(stack)-1]
		if seen[x] {
			continue
		}
		seen[x] = true
		if n := g.Gate(x); n.Kind == And && x.Sign() == False {
			stack = append(stack, n.In[1], n.In[0])
		} else {
			conjuncts = append(conjuncts, x)
		}
	}
	slices.Sort(conjuncts)
	return conjuncts
}

func (g *Graph) visit(cone []Lit, x Lit) []Lit {
	if g.marks[x>>1] == g.epoch {
		return cone
	}
	if g.stack.IsFull() {
		found := cone
		return deep.Afresh(&g.stack, func() []Lit { return g.visit(found, x) })
	}
	defer g.stack.Enter().Leave()
	g.marks[x>>1] = g.epoch
	for _, y := range &g.Gate(x).In {
		if g.marks[y>>1] != g.epoch {
			cone = g.visit(cone, y)
		}
	}
	return append(cone, x&^1)
}
