package term

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"math/bits"
)

// Build returns the simplest term known that equals the unary, binary or Ite node n.
func (t *Table) Build(n Node) T {
	if n.Op.commutes() && t.rank(n.A) > t.rank(n.B) {
		n.A, n.B = n.B, n.A
	}
	if x := t.fold(n); x != None {
		return x
	}
	if x := t.recall(n); x != None {
		return x
	}
	r := t.Transfer(n, t.Range(n.A), t.operandRange(n.B), t.operandRange(n.C))
	if !t.Plain {
		if n.Width <= 64 && r.IsExact() {
			return t.remember(n, t.Const(n.Width, r.Min))
		}
		for _, id := range rulesByOp[n.Op] {
			if x := allRules[id].apply(t, n); x != None {
				t.fired[id]++
				if n.Op >= Eq && n.Op <= SLess && (t.Op(n.A) == Ite || t.Op(n.B) == Ite) && !t.IsConst(x) {
					t.comparisons[x] = n
				}
				return t.remember(n, x)
			}
		}
	}
	addressed := t.HasAddress(n.A) && n.Op != Ite && n.Op != Select || t.HasAddress(n.B) || t.HasAddress(n.C)
	return t.remember(n, t.add(n, r, addressed && !n.Op.IsPredicate()))
}

// Comparison returns a comparison with an Ite that was rewritten to cond, if there is one. It says
// something about the Ite as a whole, which cond no longer does.
func (t *Table) Comparison(cond T) (n Node, ok bool) {
	n, ok = t.comparisons[cond]
	return n, ok
}

// rank orders the operands of a commuting operator: constants last, after the other finite terms.
func (t *Table) rank(x T) uint64 {
	return bit(t.IsConst(x))<<33 | bit(t.IsFinite(x))<<32 | uint64(x)
}

// fold computes what needs no table entry: constants, and the Boolean forms that are never stored.
func (t *Table) fold(n Node) T {
	switch {
	case n.Op == Ite && n.A == True:
		return n.B
	case n.Op == Ite && n.A == False:
		return n.C
	case n.Op == Not && n.Width == 1:
		return n.A ^ 1
	case n.Op == Or && n.Width == 1:
		return t.And(n.A^1, n.B^1) ^ 1
	case n.Op == Ite || n.Op == Select || !t.IsConst(n.A) || n.B != None && !t.IsConst(n.B):
		return None
	case t.isWide(n):
		var b *big.Int
		if n.B != None {
			b = t.Big(n.B)
		}
		return t.ConstBig(n.Width, t.applyWideNode(n, t.Big(n.A), b))
	}
	a, _ := t.Uint(n.A)
	b, _ := t.Uint(n.B)
	return t.Const(n.Width, t.ApplyNode(n, a, b))
}

// Unary applies Not, PopCount, LeadingZeros or TrailingZeros.
func (t *Table) Unary(op Op, a T) T { return t.Build(Node{Op: op, Width: t.Width(a), A: a}) }

// Binary applies a predicate or an operator whose operands and result have one width.
func (t *Table) Binary(op Op, a, b T) T {
	width := t.Width(a)
	if width != t.Width(b) {
		panic(fmt.Sprintf("term: %v of widths %d and %d", op, width, t.Width(b)))
	}
	if op.IsPredicate() {
		width = 1
	}
	return t.Build(Node{Op: op, Width: width, A: a, B: b})
}

// Not complements every bit.
func (t *Table) Not(a T) T {
	if t.Width(a) == 1 {
		return a ^ 1
	}
	return t.Unary(Not, a)
}

// And is bitwise, and so Boolean at width 1.
func (t *Table) And(a, b T) T {
	switch {
	case a == True:
		return b
	case b == True:
		return a
	case a == False || b == False:
		return False
	}
	return t.Binary(And, a, b)
}

// Or is bitwise, and so Boolean at width 1.
func (t *Table) Or(a, b T) T {
	if t.Width(a) == 1 {
		return t.And(a^1, b^1) ^ 1
	}
	return t.Binary(Or, a, b)
}

// Xor is bitwise.
func (t *Table) Xor(a, b T) T { return t.Binary(Xor, a, b) }

// Add wraps.
func (t *Table) Add(a, b T) T { return t.Binary(Add, a, b) }

// AddConst adds a number, which may be a negative one if a has at most 64 bits.
func (t *Table) AddConst(a T, k uint64) T {
	if k == 0 {
		return a
	}
	return t.Add(a, t.Const(t.Width(a), k))
}

// Sub wraps.
func (t *Table) Sub(a, b T) T { return t.Binary(Sub, a, b) }

// Neg is the two's complement.
func (t *Table) Neg(a T) T { return t.Sub(t.Zero(t.Width(a)), a) }

// Mul wraps.
func (t *Table) Mul(a, b T) T { return t.Binary(Mul, a, b) }

// Eq holds when a and b are equal.
func (t *Table) Eq(a, b T) T { return t.Binary(Eq, a, b) }

// IsZero holds when no bit of a is set.
func (t *Table) IsZero(a T) T { return t.Eq(a, t.Zero(t.Width(a))) }

// ULess is the unsigned a < b.
func (t *Table) ULess(a, b T) T { return t.Binary(ULess, a, b) }

// ULessEq is the unsigned a <= b.
func (t *Table) ULessEq(a, b T) T { return t.ULess(b, a) ^ 1 }

// SLess is the signed a < b.
func (t *Table) SLess(a, b T) T { return t.Binary(SLess, a, b) }

// SLessEq is the signed a <= b.
func (t *Table) SLessEq(a, b T) T { return t.SLess(b, a) ^ 1 }

// Ite is a if the Boolean cond holds, else b.
func (t *Table) Ite(cond, a, b T) T {
	if a == b {
		return a
	}
	if t.Width(cond) != 1 || t.Width(a) != t.Width(b) {
		panic(fmt.Sprintf("term: ite of widths %d, %d and %d", t.Width(cond), t.Width(a), t.Width(b)))
	}
	if cond&1 != 0 {
		cond, a, b = cond^1, b, a
	}
	return t.Build(Node{Op: Ite, Width: t.Width(a), A: cond, B: a, C: b})
}

// Extract returns width bits of a, from bit low up.
func (t *Table) Extract(a T, low, width uint32) T {
	if width == t.Width(a) && low == 0 {
		return a
	}
	if width == 0 || low+width > t.Width(a) {
		panic(fmt.Sprintf("term: extract of %d bits at %d from %d", width, low, t.Width(a)))
	}
	return t.Build(Node{Op: Extract, Width: width, A: a, Imm: low})
}

// Bit returns one bit of a as a Boolean.
func (t *Table) Bit(a T, index uint32) T { return t.Extract(a, index, 1) }

// SignBit returns the top bit of a.
func (t *Table) SignBit(a T) T { return t.Bit(a, t.Width(a)-1) }

// Concat puts high above low.
func (t *Table) Concat(high, low T) T {
	return t.Build(Node{Op: Concat, Width: t.Width(high) + t.Width(low), A: high, B: low})
}

// Resize truncates a, or extends it with zeros.
func (t *Table) Resize(a T, width uint32) T {
	if width <= t.Width(a) {
		return t.Extract(a, 0, width)
	}
	return t.Concat(t.Zero(width-t.Width(a)), a)
}

// SignExtend widens a with copies of its top bit.
func (t *Table) SignExtend(a T, width uint32) T {
	if width == t.Width(a) {
		return a
	}
	return t.Build(Node{Op: SignExtend, Width: width, A: a})
}

// Select reads an element of an array.
func (t *Table) Select(array Array, index T, width uint32) T {
	return t.Build(Node{Op: Select, Width: width, A: index, Imm: uint32(array)})
}

// Lookup returns entries[index]. It is some entry when the index is out of range.
func (t *Table) Lookup(entries []uint64, index T, width uint32) T {
	if len(entries) == 1 {
		return t.Const(width, entries[0])
	}
	indexBits := uint32(bits.Len(uint(len(entries) - 1)))
	padded := make([]uint64, 1<<indexBits)
	copy(padded, entries)
	// Repeating the lower half lets the two halves share their logic.
	copy(padded[len(entries):], padded[len(entries)-len(padded)/2:])
	key, _ := binary.Append(nil, binary.LittleEndian, padded)
	id, ok := t.tableIDs[string(key)]
	if !ok {
		id = uint32(len(t.tables))
		t.tables = append(t.tables, padded)
		t.tableIDs[string(key)] = id
	}
	return t.Build(Node{Op: Lookup, Width: width, A: t.Resize(index, indexBits), Imm: id})
}
