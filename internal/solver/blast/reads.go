package blast

import (
	"math/bits"

	"cupel/internal/deep"
	"cupel/internal/solver/circuit"
	"cupel/internal/term"
)

// A read of a buffer at a symbolic index is a tree of multiplexers on the index's bits. Two reads
// agree when their indices do, but a solver would prove that once for each element. So a read
// first tests its index against those of earlier reads, which changes nothing but the proof.

// read is a term seen as a tree over the bits of one index.
type read struct {
	index  term.T
	tested uint64 // the bits of the index
	shape  shape
	height int
}

// shape identifies a tree whatever its index: a leaf by its term, and a branch by a negative number.
type shape int

type branch struct {
	bit       uint32
	then, els shape
}

const (
	minReadHeight = 5 // smaller trees are quick to go through
	maxPartners   = 4
)

func (b *Blaster) readOf(x, index term.T) read {
	n := b.table.Node(x)
	if n.Op != term.Ite || b.table.Op(n.A) != term.Extract || b.table.Node(n.A).A != index || b.width(index) > 64 {
		return read{shape: shape(x)}
	}
	if b.stack.IsFull() {
		return deep.Afresh(&b.stack, func() read { return b.readOf(x, index) })
	}
	defer b.stack.Enter().Leave()
	r, ok := b.reads[x]
	if !ok {
		then, els, bit := b.readOf(n.B, index), b.readOf(n.C, index), b.table.Node(n.A).Imm
		key := branch{bit, then.shape, els.shape}
		if b.shapes[key] == 0 {
			b.shapes[key] = shape(-1 - len(b.shapes))
		}
		b.subtrees[n.B], b.subtrees[n.C] = then.height > 0, els.height > 0
		r = read{index, then.tested | els.tested | 1<<bit, b.shapes[key], 1 + min(then.height, els.height)}
		b.reads[x] = r
	}
	return r
}

// ite returns the low n bits of the Ite x.
func (b *Blaster) ite(x term.T, n int) circuit.Word {
	node := b.table.Node(x)
	var r read
	if cond := b.table.Node(node.A); cond.Op == term.Extract {
		r = b.readOf(x, cond.A)
	}
	w := b.multiplex(b.Bool(node.A), node.B, node.C, n)
	if r.height < minReadHeight || b.subtrees[x] || len(b.built(x)) > 0 {
		return w
	}
	return b.agreeWithEarlierReads(x, r, w)
}

func (b *Blaster) agreeWithEarlierReads(x term.T, r read, w circuit.Word) circuit.Word {
	earlier := b.readers[r.shape]
	for i := min(len(earlier), maxPartners) - 1; i >= 0; i-- {
		other := b.reads[earlier[i]]
		same := b.graph.Or(b.graph.Equal(b.testedBits(r), b.testedBits(other)), b.identical(r.index, other.index, uint32(bits.Len64(r.tested))))
		w = zip(b.low(earlier[i], len(w)), w, func(p, q circuit.Lit) circuit.Lit { return b.graph.Ite(same, p, q) })
	}
	b.readers[r.shape] = append(earlier, x)
	return w
}

func (b *Blaster) testedBits(r read) (w circuit.Word) {
	for bit := 0; r.tested>>bit != 0; bit++ {
		if r.tested>>bit&1 != 0 {
			w = append(w, b.low(r.index, bit+1)[bit])
		}
	}
	return w
}
