package algebra

import (
	"math/big"
	"slices"

	"cupel/internal/deep"
	"cupel/internal/term"
)

// maxMonomials bounds a bit's form. A round of a hash function needs a handful.
const maxMonomials = 24

// form is a bit as a sum over GF(2) of products of other words' bits, in increasing order.
type form []monomial

// bitLevel is what a prover knows of bits.
type bitLevel struct {
	bitwise map[term.T]bool
	bits    map[term.T][]form
	sources map[monomial]source
}

// source says which bit of which number an atom is.
type source struct {
	of    *number
	name  uint32
	index uint32
}

func newBitLevel() bitLevel {
	return bitLevel{map[term.T]bool{}, map[term.T][]form{}, map[monomial]source{}}
}

// isBitwise reports whether x is made, through slices, of a bitwise operator.
func (p *prover) isBitwise(x term.T) bool {
	if p.stack.IsFull() {
		return deep.Afresh(&p.stack, func() bool { return p.isBitwise(x) })
	}
	defer p.stack.Enter().Leave()
	is, ok := p.bitwise[x]
	if !ok {
		switch n := p.table.Node(x); n.Op {
		case term.And, term.Or, term.Xor:
			is = true
		case term.Not, term.Extract:
			is = p.isBitwise(n.A)
		case term.Ite:
			is = p.table.IsFinite(x) && p.isBitwise(n.A)
		case term.Concat:
			is = p.isBitwise(n.A) || p.isBitwise(n.B)
		}
		p.bitwise[x] = is
	}
	return is
}

func (f form) plus(g form) form {
	all := slices.Concat(f, g)
	return all.cancelled()
}

// cancelled sorts a list of monomials and drops them in pairs.
func (f form) cancelled() form {
	slices.Sort(f)
	kept := f[:0]
	for _, m := range f {
		if last := len(kept) - 1; last >= 0 && kept[last] == m {
			kept = kept[:last]
		} else {
			kept = append(kept, m)
		}
	}
	return kept
}

func (p *prover) both(f, g form) form {
	all := make(form, 0, len(f)*len(g))
	for _, a := range f {
		for _, b := range g {
			all = append(all, p.times(a, b))
		}
	}
	return all.cancelled()
}

// bitsOf returns x's bits, lowest first.
func (p *prover) bitsOf(x term.T) (bits []form) {
	if known, ok := p.bits[x]; ok {
		return known
	}
	if p.stack.IsFull() {
		return deep.Afresh(&p.stack, func() []form { return p.bitsOf(x) })
	}
	defer p.stack.Enter().Leave()
	switch n := p.table.Node(x); n.Op {
	case term.Extract:
		bits = p.bitsOf(n.A)[n.Imm : n.Imm+n.Width]
	case term.Concat:
		bits = slices.Concat(p.bitsOf(n.B), p.bitsOf(n.A))
	case term.Not:
		for _, f := range p.bitsOf(n.A) {
			bits = append(bits, f.plus(form{0}))
		}
	case term.SignExtend:
		bits = slices.Clone(p.bitsOf(n.A))
		bits = append(bits, slices.Repeat(bits[len(bits)-1:], int(n.Width)-len(bits))...)
	case term.Ite:
		if !p.table.IsFinite(x) {
			bits = p.sliced(p.exact(x, false), n.Width)
			break
		}
		// This is how the rewriter extends one bit.
		cond, then, otherwise := p.bitsOf(n.A)[0], p.bitsOf(n.B), p.bitsOf(n.C)
		for i := range then {
			bits = append(bits, otherwise[i].plus(p.both(cond, then[i].plus(otherwise[i]))))
		}
	case term.And, term.Or, term.Xor:
		if bits = p.combine(n); bits == nil {
			bits = p.sliced(p.reading(x, p.opaque(x, atomName{kind: leaf, a: uint32(x)}), false), n.Width)
		}
	default:
		bits = p.sliced(p.exact(x, false), n.Width)
	}
	p.work += len(bits)
	p.bits[x] = bits
	return bits
}

// combine returns nil if the result would be too large.
func (p *prover) combine(n term.Node) []form {
	if p.work > maxWork {
		return nil
	}
	a, b, bits := p.bitsOf(n.A), p.bitsOf(n.B), make([]form, n.Width)
	for i := range bits {
		p.work += len(a[i]) + len(b[i])
		switch n.Op {
		case term.Xor:
			bits[i] = a[i].plus(b[i])
		case term.And:
			bits[i] = p.both(a[i], b[i])
		default:
			bits[i] = a[i].plus(b[i]).plus(p.both(a[i], b[i]))
		}
		if len(bits[i]) > maxMonomials {
			return nil
		}
	}
	return bits
}

// sliced names the bits of a number that is not negative.
func (p *prover) sliced(v number, width uint32) []form {
	bits := make([]form, width)
	if k, ok := v.asConstant(); ok {
		for i := range bits {
			bits[i] = form{0}[:k.Bit(i)]
		}
		return bits
	}
	zeros, name := uint(width), p.name(v.polynomial)
	for _, s := range v.polynomial {
		zeros = min(zeros, s.coefficient.TrailingZeroBits())
	}
	for i := uint32(zeros); i < min(width, uint32(v.high.BitLen())); i++ {
		m := p.atomNamed(atomName{kind: bitOf, a: name, b: i}, true)[0].monomial
		bits[i], p.sources[m] = form{m}, source{&v, name, i}
	}
	return bits
}

func (p *prover) sourceOf(f form) (s source, ok bool) {
	if len(f) == 1 {
		s, ok = p.sources[f[0]]
	}
	return s, ok
}

func (f form) isConstant() bool { return len(f) == 0 || len(f) == 1 && f[0] == 0 }

// fromBits adds up runs of bits: constants, slices of one number, and the rest.
func (p *prover) fromBits(bits []form) number {
	total, ones := exactly(zero), new(big.Int)
	for at, end := 0, 1; at < len(bits); at, end = end, end+1 {
		if bits[at].isConstant() {
			ones.SetBit(ones, at, uint(len(bits[at])))
			continue
		}
		first, isSlice := p.sourceOf(bits[at])
		for ; end < len(bits) && !bits[end].isConstant(); end++ {
			next, ok := p.sourceOf(bits[end])
			if ok != isSlice || ok && (next.name != first.name || next.index != first.index+uint32(end-at)) {
				break
			}
		}
		var run number
		if width := uint32(end - at); isSlice {
			run = p.modulo(p.floor(*first.of, power(first.index)), zero, power(width))
		} else {
			run = p.named(bits[at:end])
		}
		total = p.plus(total, power(uint32(at)), run)
	}
	return p.plus(total, one, exactly(ones))
}

func (p *prover) named(run []form) number {
	// Any list of numbers can be named as a polynomial is.
	var list polynomial
	for _, f := range run {
		for _, m := range f {
			list = append(list, summand{m, one})
		}
		list = append(list, summand{0, minusOne})
	}
	low, high := limits(uint32(len(run)), false)
	return p.bounded(number{p.atomNamed(atomName{kind: bitRun, a: p.name(list)}, len(run) == 1), low, high})
}
