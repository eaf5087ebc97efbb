// Package blast turns terms into circuits.
//
// A term's bits are built from the lowest up, and only as far as they are asked for. Those that its
// range fixes, or shows to be copies of its sign, are never built.
//
// Some comparisons and reads are built with redundancy that shortens proofs: see selection.go,
// identity.go and reads.go. None of it changes the function.
//
// The circuit is a pure function of its inputs, with no side constraints: a bounded variable is
// clamped into its range. Each array read is a fresh word, so congruence is the caller's to add.
package blast

import (
	"math/big"
	"math/bits"
	"slices"

	"cupel/internal/deep"
	"cupel/internal/solver/circuit"
	"cupel/internal/term"
)

// Blaster remembers the circuits of one table's terms.
type Blaster struct {
	table    *term.Table
	graph    *circuit.Graph
	spans    []span // by term
	arena    []circuit.Lit
	bounded  map[term.T]circuit.Word // the inputs of each bounded variable
	defaults *term.Evaluator
	defining map[term.T]bool

	reads    map[term.T]read
	subtrees map[term.T]bool
	shapes   map[branch]shape
	readers  map[shape][]term.T

	selections map[field]*selection
	sources    map[string]*source
	answers    map[question]circuit.Lit
	atoms      map[[2]*source][]atom
	stack      deep.Stack
}

// span is the low bits of a term that have been built.
type span struct {
	start, count uint32
}

// New returns a blaster that builds in graph.
func New(table *term.Table, graph *circuit.Graph) *Blaster {
	return &Blaster{
		table: table, graph: graph, bounded: map[term.T]circuit.Word{}, defaults: table.NewEvaluator(&term.Model{}),
		defining: map[term.T]bool{},
		reads:    map[term.T]read{}, subtrees: map[term.T]bool{}, shapes: map[branch]shape{}, readers: map[shape][]term.T{},
		selections: map[field]*selection{}, sources: map[string]*source{}, answers: map[question]circuit.Lit{}, atoms: map[[2]*source][]atom{},
	}
}

// Bool returns the literal of a Boolean.
func (b *Blaster) Bool(x term.T) circuit.Lit { return b.low(x&^1, 1)[0] ^ circuit.Lit(x&1) }

// Word returns all the bits of x. The caller must not change them.
func (b *Blaster) Word(x term.T) circuit.Word { return b.low(x, b.width(x)) }

func (b *Blaster) width(x term.T) int { return int(b.table.Width(x)) }

func (b *Blaster) built(x term.T) circuit.Word {
	if x.Index() >= len(b.spans) {
		b.spans = append(b.spans, make([]span, b.table.Len()-len(b.spans))...)
	}
	s := b.spans[x.Index()]
	return b.arena[s.start : s.start+s.count : s.start+s.count]
}

// low returns the lowest n bits of x.
func (b *Blaster) low(x term.T, n int) circuit.Word {
	if x&1 != 0 {
		return circuit.Word{b.Bool(x)}[:n]
	}
	have := b.built(x)
	if len(have) >= n {
		return have[:n:n]
	}
	if b.stack.IsFull() {
		return deep.Afresh(&b.stack, func() circuit.Word { return b.low(x, n) })
	}
	defer b.stack.Enter().Leave()
	// Doubling keeps a term that is asked for bit by bit from being rebuilt for each.
	w := b.withinRange(x, min(max(n, 2*len(have)), b.width(x)))
	copy(w, have)
	if len(b.arena)+len(w) > cap(b.arena) {
		b.arena = slices.Grow(b.arena, len(b.arena)+len(w))
	}
	b.spans[x.Index()] = span{uint32(len(b.arena)), uint32(len(w))}
	b.arena = append(b.arena, w...)
	return w[:n:n]
}

// withinRange returns at least n low bits of x, building only those that its range leaves open.
func (b *Blaster) withinRange(x term.T, n int) circuit.Word {
	width := b.width(x)
	if width > 64 || b.table.Op(x) == term.Var {
		return b.build(x, n)
	}
	r := b.table.Range(x)
	known := r.Zeros | r.Ones
	signedBits := 1 + bits.Len64(uint64(max(r.SMax, ^r.SMin)))
	open := min(bits.Len64(^known&term.Mask(uint32(n))), signedBits)
	var w circuit.Word
	if open > 0 {
		w = b.build(x, open)
	}
	for i := range max(n, len(w)) {
		if i == len(w) {
			w = append(w, circuit.False)
		}
		if known>>i&1 != 0 {
			w[i] = circuit.Lit(r.Ones >> i & 1)
		} else if i >= signedBits {
			w[i] = w[signedBits-1]
		}
	}
	return w
}

// leaf returns every bit of a variable or an array read.
func (b *Blaster) leaf(x term.T) circuit.Word {
	g, width := b.graph, b.width(x)
	w, r := g.RankedInputs(width, x.Index()), b.table.Range(x)
	if r == term.Full(uint32(width)) {
		return w
	}
	for i := range w {
		if (r.Zeros|r.Ones)>>i&1 != 0 {
			w[i] = circuit.Lit(r.Ones >> i & 1)
		}
	}
	b.bounded[x] = slices.Clone(w)
	beyond := func(low, high uint64, signed bool) circuit.Lit {
		return g.Or(g.Less(w, circuit.ConstWord(low, width), signed), g.Less(circuit.ConstWord(high, width), w, signed))
	}
	outside := beyond(r.Min, r.Max, false)
	if r.SMin < 0 && r.SMax >= 0 { // else the unsigned bounds say the same
		outside = g.Or(outside, beyond(uint64(r.SMin), uint64(r.SMax), true))
	}
	for i, fallback := range circuit.ConstWord(b.defaults.Uint(x), width) {
		w[i] = g.Ite(outside, fallback, w[i])
	}
	return w
}

// Inputs returns the inputs and constants that a variable or an array read is made from. There are
// none if nothing built so far depends on it.
func (b *Blaster) Inputs(leaf term.T) circuit.Word {
	if b.bounded[leaf] != nil {
		return b.bounded[leaf]
	}
	return b.built(leaf)
}

// Uint returns the value of a leaf of at most 64 bits, given those of its Inputs.
func (b *Blaster) Uint(leaf term.T, holds func(circuit.Lit) bool) (value uint64) {
	for i, x := range b.Inputs(leaf) {
		value |= uint64(circuit.Bool(holds(x))) << i
	}
	if !b.table.Range(leaf).Contains(value, b.table.Width(leaf)) {
		return b.defaults.Uint(leaf)
	}
	return value
}

// Big returns the value of a variable of over 64 bits, given those of its Inputs.
func (b *Blaster) Big(leaf term.T, holds func(circuit.Lit) bool) *big.Int {
	value := new(big.Int)
	for i, x := range b.Inputs(leaf) {
		value.SetBit(value, i, uint(circuit.Bool(holds(x))))
	}
	return value
}
