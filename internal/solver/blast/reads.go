package blast

import (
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

var (
	minReadHeight = knob("HEIGHT", 6)
	maxPartners   = knob("PARTNERS", 4)
)

func (b *Blaster) readOf(x, index term.T) read {
	n := b.table.Node(x)
	if n.Op != term.Ite || b.table.Op(n.A) != term.Extract || b.table.Node(n.A).A != index || b.width(index) > 64 {
		return read{shape: shape(x)}
	}
	r, ok := b.reads[x]
	if !ok {
		then, els, bit := b.readOf(n.B, index), b.readOf(n.C, index), b.table.Node(n.A).Imm
		key := branch{bit, then.shape, els.shape}
		if b.shapes[key] == 0 {
			b.shapes[key] = shape(-1 - len(b.shapes))
		}
		r = read{index, then.tested | els.tested | 1<<bit, b.shapes[key], 1 + min(then.height, els.height)}
		b.reads[x] = r
	}
	return r
}

// agreeWithEarlierReads returns a word equal to w, which is low bits of the Ite x.
func (b *Blaster) agreeWithEarlierReads(x term.T, w circuit.Word) circuit.Word {
	cond := b.table.Node(b.table.Node(x).A)
	if cond.Op != term.Extract {
		return w
	}
	r := b.readOf(x, cond.A)
	if r.height < minReadHeight || len(b.built(x)) > 0 {
		return w
	}
	earlier := b.readers[r.shape]
	for i := min(len(earlier), maxPartners) - 1; i >= 0; i-- {
		same := b.graph.Equal(b.testedBits(r), b.testedBits(b.reads[earlier[i]]))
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
