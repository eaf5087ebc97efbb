package algebra

import (
	"maps"
	"math/big"
	"slices"
)

// maxInequalities is how large a system may grow before elimination gives up.
const maxInequalities = 600

// inequality says that a polynomial, whose monomials are taken for unknowns, is at most 0.
type inequality struct {
	polynomial
	reasons *big.Int // a bit for each assumption that it rests on
}

// system is inequalities over the integers, at most one for each left-hand side.
type system struct {
	*prover
	byName   map[uint32]inequality // by the name of the part that is not constant
	conflict *big.Int              // the reasons of an inequality that cannot hold
	spared   monomial              // is not eliminated
	pinned   map[monomial]bool     // are known to be constants
}

func (p polynomial) split() (k *big.Int, varying polynomial) {
	if len(p) > 0 && p[0].monomial == 0 {
		return p[0].coefficient, p[1:]
	}
	return zero, p
}

func (p polynomial) coefficientOf(m monomial) *big.Int {
	if i, ok := slices.BinarySearchFunc(p, m, func(s summand, m monomial) int { return int(s.monomial) - int(m) }); ok {
		return p[i].coefficient
	}
	return zero
}

// tightened divides out the common factor and rounds, which is where being integers counts.
func tightened(p polynomial) polynomial {
	k, varying := p.split()
	common := new(big.Int)
	for _, s := range varying {
		if common.GCD(nil, nil, common, s.coefficient).Cmp(one) == 0 {
			return p
		}
	}
	rounded := new(big.Int).Neg(k)
	tight := slices.Clone(constant(rounded.Neg(rounded.Div(rounded, common))))
	for _, s := range varying {
		tight = append(tight, summand{s.monomial, new(big.Int).Quo(s.coefficient, common)})
	}
	return tight
}

func (s *system) add(p polynomial, reasons *big.Int) {
	s.work += 4 + 2*len(p)
	if k, varying := p.split(); len(varying) == 0 {
		if k.Sign() > 0 {
			s.conflict = reasons
		}
		return
	}
	p = tightened(p)
	k, varying := p.split()
	low, high := s.extremes(p)
	if low != nil && low.Sign() > 0 {
		s.conflict = reasons
	}
	if high != nil && high.Sign() <= 0 && len(varying) > 1 {
		return // the bounds, which are in the system too, imply it
	}
	name := s.name(varying)
	if old, ok := s.byName[name]; ok {
		if oldK, _ := old.split(); oldK.Cmp(k) >= 0 {
			return
		}
	}
	s.byName[name] = inequality{p, reasons}
}

// refute returns the reasons for a contradiction, or nil if it finds none. Elimination can miss that
// a quotient is whole, so it then finds the bounds of each of the newest, rounds them, and tries again.
func (s *system) refute(quotients []monomial, budget int) *big.Int {
	const tried = 4
	s.pinned = map[monomial]bool{}
	for _, spared := range slices.Concat([]monomial{0}, quotients[:min(len(quotients), tried)], []monomial{0}) {
		rest := system{prover: s.prover, byName: maps.Clone(s.byName), conflict: s.conflict, spared: spared, pinned: s.pinned}
		if rest.eliminate(budget); rest.conflict != nil || len(quotients) == 0 || s.work >= budget {
			return rest.conflict
		}
		ends := slices.Collect(maps.Values(rest.byName))
		if len(ends) <= 2 {
			for _, end := range ends {
				s.add(end.polynomial, end.reasons)
			}
			s.pinned[spared] = len(ends) == 2 && areOpposite(ends[0].polynomial, ends[1].polynomial)
		}
	}
	return nil
}

// eliminate removes one unknown after another, by the method of Fourier and Motzkin.
func (s *system) eliminate(budget int) {
	for s.conflict == nil && len(s.byName) > 0 && len(s.byName) <= maxInequalities && s.work < budget {
		names := slices.Sorted(maps.Keys(s.byName))
		x := s.cheapest(names)
		if x == 0 {
			return
		}
		var upper, lower []inequality
		for _, name := range names {
			switch in := s.byName[name]; in.coefficientOf(x).Sign() {
			case 1:
				upper = append(upper, in)
			case -1:
				lower = append(lower, in)
			default:
				continue
			}
			delete(s.byName, name)
		}
		// Where x equals a sum, it is enough to put that in its place.
		above, below := s.equation(x, upper, lower)
		for i, u := range upper {
			for k, l := range lower {
				if above < 0 || i == above || k == below {
					scaled := s.addMultiple(nil, new(big.Int).Neg(l.coefficientOf(x)), u.polynomial)
					s.add(s.addMultiple(scaled, u.coefficientOf(x), l.polynomial), new(big.Int).Or(u.reasons, l.reasons))
				}
			}
		}
	}
}

func areOpposite(p, q polynomial) bool {
	return slices.EqualFunc(p, q, func(a, b summand) bool {
		return a.monomial == b.monomial && a.coefficient.CmpAbs(b.coefficient) == 0 && a.coefficient.Sign() != b.coefficient.Sign()
	})
}

func (s *system) equation(x monomial, upper, lower []inequality) (above, below int) {
	for i, u := range upper {
		if u.coefficientOf(x).Cmp(one) == 0 {
			if k := slices.IndexFunc(lower, func(l inequality) bool { return areOpposite(u.polynomial, l.polynomial) }); k >= 0 {
				return i, k
			}
		}
	}
	return -1, -1
}

// cheapest picks the unknown whose going adds the fewest inequalities, among those whose going
// loses nothing about the integers, if there are any.
func (s *system) cheapest(names []uint32) (best monomial) {
	const inexact = 1 << 20
	type usage struct {
		count   [2]int
		scaled  [2]bool
		defined bool
	}
	usages := map[monomial]usage{}
	for _, name := range names {
		in := s.byName[name]
		_, varying := in.split()
		s.work += len(varying)
		for _, x := range varying {
			u, side := usages[x.monomial], (x.coefficient.Sign()+1)/2
			u.count[side]++
			u.scaled[side] = u.scaled[side] || x.coefficient.CmpAbs(one) != 0
			u.defined = u.defined || s.definitions[x.monomial] != nil || s.pinned[x.monomial]
			usages[x.monomial] = u
		}
	}
	least := 0
	delete(usages, s.spared)
	for x, u := range usages {
		cost := u.count[0]*u.count[1] - u.count[0] - u.count[1]
		if u.defined {
			cost = -inexact
		} else if u.scaled[0] && u.scaled[1] {
			cost += inexact
		}
		// The newest goes first, as it is defined by older ones.
		if best == 0 || cost < least || cost == least && x > best {
			best, least = x, cost
		}
	}
	return best
}
