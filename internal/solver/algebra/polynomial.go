package algebra

import (
	"encoding/binary"
	"math/big"
	"slices"
)

// atom is an integer unknown, and monomial is a product of them. Monomial 0 is the empty product.
type (
	atom     uint32
	monomial uint32
)

// polynomial has its monomials in increasing order, and no zero coefficient. Neither it nor its
// coefficients ever change.
type polynomial []summand

type summand struct {
	monomial
	coefficient *big.Int
}

// ring interns atoms, monomials and polynomials.
type ring struct {
	isBit       []bool // by atom: it is 0 or 1, and so its own square
	alone       []monomial
	factors     [][]atom // by monomial
	monomials   map[string]monomial
	products    map[[2]monomial]monomial
	polynomials map[string]uint32
	work        int
}

var zero, one, minusOne = big.NewInt(0), big.NewInt(1), big.NewInt(-1)

func power(bits uint32) *big.Int { return new(big.Int).Lsh(one, uint(bits)) }

func newRing() ring {
	return ring{
		factors: [][]atom{nil}, monomials: map[string]monomial{},
		products: map[[2]monomial]monomial{}, polynomials: map[string]uint32{},
	}
}

func (r *ring) newAtom(isBit bool) monomial {
	r.isBit = append(r.isBit, isBit)
	r.factors = append(r.factors, []atom{atom(len(r.isBit) - 1)})
	r.alone = append(r.alone, monomial(len(r.factors)-1))
	return r.alone[len(r.alone)-1]
}

func (r *ring) times(a, b monomial) monomial {
	if a == 0 || b == 0 {
		return a + b
	}
	pair := [2]monomial{min(a, b), max(a, b)}
	if m, ok := r.products[pair]; ok {
		return m
	}
	factors := slices.Concat(r.factors[a], r.factors[b])
	slices.Sort(factors)
	factors = slices.CompactFunc(factors, func(x, y atom) bool { return x == y && r.isBit[x] })
	r.work += len(factors)
	key := make([]byte, 0, 4*len(factors))
	for _, f := range factors {
		key = binary.LittleEndian.AppendUint32(key, uint32(f))
	}
	m, ok := r.monomials[string(key)]
	if len(factors) == 1 {
		m = r.alone[factors[0]]
	} else if !ok {
		m, r.factors = monomial(len(r.factors)), append(r.factors, factors)
		r.monomials[string(key)] = m
	}
	r.products[pair] = m
	return m
}

// name numbers polynomials, so that equal ones have one number.
func (r *ring) name(p polynomial) uint32 {
	r.work += len(p)
	key := make([]byte, 0, 16*len(p))
	for _, s := range p {
		words := s.coefficient.Bits()
		key = binary.AppendVarint(binary.AppendUvarint(key, uint64(s.monomial)), int64(len(words)*s.coefficient.Sign()))
		for _, w := range words {
			key = binary.AppendUvarint(key, uint64(w))
		}
	}
	id, ok := r.polynomials[string(key)]
	if !ok {
		id = uint32(len(r.polynomials))
		r.polynomials[string(key)] = id
	}
	return id
}

func constant(k *big.Int) polynomial {
	if k.Sign() == 0 {
		return nil
	}
	return polynomial{{0, k}}
}

func (p polynomial) asConstant() (*big.Int, bool) {
	if len(p) == 0 {
		return zero, true
	}
	return p[0].coefficient, len(p) == 1 && p[0].monomial == 0
}

// addMultiple returns p + k*q.
func (r *ring) addMultiple(p polynomial, k *big.Int, q polynomial) polynomial {
	if len(q) == 0 || k.Sign() == 0 {
		return p
	}
	r.work += len(p)/8 + len(q)
	sum := make(polynomial, 0, len(p)+len(q))
	for _, s := range q {
		for len(p) > 0 && p[0].monomial < s.monomial {
			sum, p = append(sum, p[0]), p[1:]
		}
		if k != one {
			s.coefficient = new(big.Int).Mul(k, s.coefficient)
		}
		if len(p) > 0 && p[0].monomial == s.monomial {
			s.coefficient, p = new(big.Int).Add(p[0].coefficient, s.coefficient), p[1:]
		}
		if s.coefficient.Sign() != 0 {
			sum = append(sum, s)
		}
	}
	return append(sum, p...)
}

func (r *ring) multiply(p, q polynomial) polynomial {
	r.work += len(p) * len(q)
	all := make(polynomial, 0, len(p)*len(q))
	for _, a := range p {
		for _, b := range q {
			all = append(all, summand{r.times(a.monomial, b.monomial), new(big.Int).Mul(a.coefficient, b.coefficient)})
		}
	}
	slices.SortFunc(all, func(a, b summand) int { return int(a.monomial) - int(b.monomial) })
	product := all[:0]
	for _, s := range all {
		if last := len(product) - 1; last >= 0 && product[last].monomial == s.monomial {
			product[last].coefficient.Add(product[last].coefficient, s.coefficient)
		} else {
			product = append(product, s)
		}
	}
	return slices.DeleteFunc(product, func(s summand) bool { return s.coefficient.Sign() == 0 })
}

// divide returns p as m*quotient + rest, with rest's coefficients as near zero as they can be, but
// for its constant, which is not negative.
func (r *ring) divide(p polynomial, m *big.Int) (quotient, rest polynomial) {
	r.work += len(p)
	half := new(big.Int).Rsh(m, 1)
	rest = make(polynomial, 0, len(p))
	for _, s := range p {
		if s.monomial != 0 && s.coefficient.CmpAbs(half) < 0 {
			rest = append(rest, s)
			continue
		}
		times, left := new(big.Int).DivMod(s.coefficient, m, new(big.Int))
		if s.monomial != 0 && left.Cmp(half) > 0 {
			times, left = times.Add(times, one), left.Sub(left, m)
		}
		if times.Sign() != 0 {
			quotient = append(quotient, summand{s.monomial, times})
		}
		if left.Sign() != 0 {
			rest = append(rest, summand{s.monomial, left})
		}
	}
	return quotient, rest
}
