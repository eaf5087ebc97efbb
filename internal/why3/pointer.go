package why3

import (
	"fmt"

	"cupel/internal/ir"
)

// pointerTheory is the data of the theory of pointers to one type.
type pointerTheory struct {
	Size               integer
	To                 *kind
	Address, OfAddress string

	Integer   string       // for a float, the theory of its bits
	Bytes     []storedByte // for another scalar, the least significant first
	Assembled string       // the scalar at the offset o of the contents c
}

// storedByte is one byte of the scalar v.
type storedByte struct {
	Offset string // from the start of v
	Place  string // the same, added to o
	Cell   string
}

func (l *library) pointerTo(k *kind) pointerTheory {
	p := pointerTheory{
		Size: l.size, To: k, Address: l.size.resize("Ptr.address p", l.integer(64), false),
		OfAddress: apply("Ptr.of_address", l.integer(64).resize("a", l.size, false)),
	}
	if k.IsFloat() {
		p.Integer = l.integer(int(k.scalar.Bits)).Module()
	}
	if !k.isScalar() || k.IsFloat() {
		return p
	}
	count := int(k.scalar.Bytes())
	bits, whole, stored, cell := l.integer(int(k.scalar.Bits)), l.integer(8*count), "v", "State.plain %s"
	if k.scalar.Kind == ir.Pointer {
		stored, cell = "Ptr.address v", "{ State.value = %s; State.origin = Ptr.block v; State.defined = true }"
	}
	var pieces []piece
	for i := range count {
		at := i
		if l.target.BigEndian {
			at = count - 1 - i
		}
		b := storedByte{l.size.Literal(at), "o", fmt.Sprintf(cell, atom(whole.extract(bits.resize(stored, whole, false), 8*i, l.integer(8))))}
		if at > 0 {
			b.Place = l.size.apply("add", "o", b.Offset)
		}
		p.Bytes, pieces = append(p.Bytes, b), append(pieces, piece{l.integer(8), "(c[" + b.Place + "].State.value)"})
	}
	if p.Assembled = whole.resize(whole.join(pieces...), bits, false); k.scalar.Kind == ir.Pointer {
		p.Assembled = apply("Ptr.at_address c[o].State.origin", p.Assembled)
	}
	return p
}
