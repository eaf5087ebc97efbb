package circuit

import (
	"encoding/binary"
	"math/big"
	"slices"
)

// Word is a bit-vector, least significant bit first. No operation changes its operands, and those
// of a binary one have one length.
type Word []Lit

// ConstWord returns the low width bits of value.
func ConstWord(value uint64, width int) Word {
	w := make(Word, width)
	for i := range w {
		w[i] = Lit(value >> i & 1)
	}
	return w
}

// Not complements every bit.
func (a Word) Not() Word {
	w := make(Word, len(a))
	for i, x := range a {
		w[i] = x.Not()
	}
	return w
}

// significant is a's length without its leading zeros.
func (a Word) significant() int {
	n := len(a)
	for n > 0 && a[n-1] == False {
		n--
	}
	return n
}

// Key is a string that only equal words share.
func (a Word) Key() string {
	key := make([]byte, 0, 4*len(a))
	for _, x := range a {
		key = binary.LittleEndian.AppendUint32(key, uint32(x))
	}
	return string(key)
}

func (a Word) unknowns() (count int) {
	for _, x := range a {
		count += int(Bool(!x.IsConst()))
	}
	return count
}

// addTo adds to sum, in place, as many bits of b as it has.
func (g *Graph) addTo(sum, b Word, carry Lit) (carryOut Lit) {
	for i, x := range sum {
		sum[i], carry = g.Xor(g.Xor(x, b[i]), carry), g.Majority(x, b[i], carry)
	}
	return carry
}

// Equal holds when a and b are equal.
func (g *Graph) Equal(a, b Word) Lit {
	same := make(Word, len(a))
	for i := range a {
		same[i] = g.Xor(a[i], b[i]).Not()
	}
	return g.All(same)
}

// Less is a < b. It is the borrow of a - b, and shares that subtraction's gates.
func (g *Graph) Less(a, b Word, signed bool) Lit {
	less := False
	for i := range a {
		flip := Bool(signed && i == len(a)-1)
		less = g.Majority(a[i].Not()^flip, b[i]^flip, less)
	}
	return less
}

// Mul returns a * b, wrapped.
func (g *Graph) Mul(a, b Word) Word {
	if a.unknowns() < b.unknowns() {
		a, b = b, a
	}
	if b.unknowns() == 0 {
		return g.mulConstant(a, b)
	}
	product, row := make(Word, len(a)), make(Word, len(a))
	for shift, x := range b {
		if x == False {
			continue
		}
		for i := range a[shift:] {
			row[i] = g.And(a[i], x)
		}
		g.addTo(product[shift:], row, False)
	}
	return product
}

// mulConstant adds a shifted copy of a for each set bit of k, but a long run of set bits costs one
// addition and one subtraction.
func (g *Graph) mulConstant(a, k Word) Word {
	const longRun = 3
	rest := new(big.Int)
	for i, x := range k {
		rest.SetBit(rest, i, uint(x))
	}
	product := make(Word, len(a))
	var subtracted []int
	for shift := range a {
		run := 0
		for run < longRun && rest.Bit(shift+run) == 1 {
			run++
		}
		if run == longRun {
			rest.Add(rest, new(big.Int).Lsh(big.NewInt(1), uint(shift)))
			subtracted = append(subtracted, shift)
		} else if run > 0 {
			g.addTo(product[shift:], a, False)
		}
	}
	for _, shift := range subtracted {
		g.addTo(product[shift:], a.Not(), True)
	}
	return product
}

// Divide is unsigned long division. By zero, the quotient is all ones and the remainder is a.
func (g *Graph) Divide(a, b Word) (quotient, remainder Word) {
	quotient, remainder = make(Word, len(a)), slices.Clone(a)
	top, span := a.significant(), b.significant()
	negated := b.Not()
	// fitsIn[n] holds when b has at most n bits.
	fitsIn := append(make(Word, len(b)), True)
	for n := len(b) - 1; n >= 0; n-- {
		fitsIn[n] = g.And(fitsIn[n+1], negated[n])
	}
	for i := len(a) - 1; i >= 0; i-- {
		// What is left is less than twice the shifted divisor, so it is at most one bit longer.
		window := remainder[i:max(i, min(top, i+span+1))]
		difference := slices.Clone(window)
		quotient[i] = g.And(fitsIn[len(window)], g.addTo(difference, negated, True))
		for j := range window[:min(span, len(window))] {
			window[j] = g.Ite(quotient[i], difference[j], window[j])
		}
	}
	// Only a divisor of zero leaves a remainder longer than itself.
	for i := span; i < len(a); i++ {
		remainder[i] = g.And(fitsIn[0], a[i])
	}
	return quotient, remainder
}

// ShiftRight shifts a down by any distance, bringing in copies of fill.
func (g *Graph) ShiftRight(a, distance Word, fill Lit) Word {
	w := slices.Clone(a)
	stage := 0
	for ; stage < len(distance) && 1<<stage < len(w); stage++ {
		for i := range w {
			moved := fill
			if from := i + 1<<stage; from < len(w) {
				moved = w[from]
			}
			w[i] = g.Ite(distance[stage], moved, w[i])
		}
	}
	tooFar := g.Any(distance[stage:])
	for i := range w {
		w[i] = g.Ite(tooFar, fill, w[i])
	}
	return w
}

// ShiftLeft shifts a up by any distance.
func (g *Graph) ShiftLeft(a, distance Word) Word {
	w := slices.Clone(a)
	slices.Reverse(w)
	w = g.ShiftRight(w, distance, False)
	slices.Reverse(w)
	return w
}

// Lookup returns one bit of entries[index], which has an entry for every index. Equal parts of the
// table share their gates, and a linear table becomes XORs.
func (g *Graph) Lookup(entries []uint64, index Word, bit int) Lit {
	if len(index) == 0 {
		return Lit(entries[0] >> bit & 1)
	}
	top, rest, half := index[len(index)-1], index[:len(index)-1], len(entries)/2
	if top.IsConst() {
		return g.Lookup(entries[int(top)*half:][:half], rest, bit)
	}
	return g.Ite(top, g.Lookup(entries[half:], rest, bit), g.Lookup(entries[:half], rest, bit))
}
