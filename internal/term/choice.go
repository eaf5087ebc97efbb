package term

import (
	"cmp"
	"slices"
)

// Case is one value of a finite term, and when the term has it. Of a term's cases, exactly one
// guard holds.
type Case struct {
	Guard T
	Value uint64
}

const (
	// maxCases bounds the choices that rewriting makes; past it, a binary encoding is smaller.
	maxCases = 64
	// maxPairs bounds the pairs of cases that arithmetic on two choices considers.
	maxPairs = 256
	// Hashes and checksums must stay bitwise for the solver to see their algebra, so only values
	// of the size of counters and offsets form choices of more than a few cases.
	maxCounter = 1 << 16
	fewCases   = 3
)

// subset records that a Boolean holds exactly when a finite term is in one of some of its cases.
type subset struct {
	of     T
	member uint64 // a bit for each case
}

// IsFinite reports whether x is a word whose Cases are known.
func (t *Table) IsFinite(x T) bool {
	n := &t.nodes[x>>1]
	return n.Width > 1 && n.Width <= 64 && (n.Op == Const || n.Op == Choice || n.Op == Ite && t.IsConst(n.B) && t.IsConst(n.C))
}

// Cases returns the cases of a finite term in increasing order, or else nil. The caller must not
// change them.
func (t *Table) Cases(x T) []Case {
	if !t.IsFinite(x) {
		return nil
	}
	switch n := t.nodes[x>>1]; n.Op {
	case Choice:
		return t.storedCases(n)
	case Ite:
		then, otherwise := Case{n.A, t.Range(n.B).Min}, Case{n.A ^ 1, t.Range(n.C).Min}
		if then.Value < otherwise.Value {
			return []Case{then, otherwise}
		}
		return []Case{otherwise, then}
	default:
		return []Case{{True, t.Range(x).Min}}
	}
}

func (t *Table) storedCases(n Node) []Case {
	end := n.Imm + uint32(n.A)
	return t.cases[n.Imm:end:end]
}

// Choose returns the term with these cases, of which exactly one guard must hold in every model.
// It reorders them.
func (t *Table) Choose(width uint32, cases []Case) T {
	slices.SortStableFunc(cases, func(a, b Case) int { return cmp.Compare(a.Value, b.Value) })
	distinct := cases[:0]
	for _, c := range cases {
		last := len(distinct) - 1
		switch {
		case c.Guard == False:
		case last >= 0 && distinct[last].Value == c.Value:
			distinct[last].Guard = t.Or(distinct[last].Guard, c.Guard)
		default:
			distinct = append(distinct, c)
		}
	}
	hash, r := uint64(width), Exactly(distinct[0].Value, width)
	for _, c := range distinct {
		if c.Guard == True || len(distinct) == 1 {
			return t.Const(width, c.Value)
		}
		hash = mix(mix(hash+uint64(c.Guard)) + c.Value)
		r = r.Join(Exactly(c.Value, width))
	}
	if len(distinct) == 2 {
		// The older guard is the simpler.
		if distinct[0].Guard > distinct[1].Guard {
			slices.Reverse(distinct)
		}
		return t.Ite(distinct[0].Guard, t.Const(width, distinct[0].Value), t.Const(width, distinct[1].Value))
	}
	for _, x := range t.choiceIDs[hash] {
		if t.Width(x) == width && slices.Equal(t.Cases(x), distinct) {
			return x
		}
	}
	x := t.add(Node{Op: Choice, Width: width, A: T(len(distinct)), Imm: uint32(len(t.cases))}, r, false)
	t.cases = append(t.cases, distinct...)
	t.choiceIDs[hash] = append(t.choiceIDs[hash], x)
	return x
}

// Blend is Ite of two finite terms, and is finite however many cases it has.
func (t *Table) Blend(cond, a, b T) T {
	as, bs := t.Cases(a), t.Cases(b)
	blended := make([]Case, 0, len(as)+len(bs))
	for len(as) > 0 || len(bs) > 0 {
		switch {
		case len(bs) == 0 || len(as) > 0 && as[0].Value < bs[0].Value:
			blended, as = append(blended, Case{t.And(cond, as[0].Guard), as[0].Value}), as[1:]
		case len(as) == 0 || bs[0].Value < as[0].Value:
			blended, bs = append(blended, Case{t.And(cond^1, bs[0].Guard), bs[0].Value}), bs[1:]
		default:
			blended = append(blended, Case{t.Ite(cond, as[0].Guard, bs[0].Guard), as[0].Value})
			as, bs = as[1:], bs[1:]
		}
	}
	return t.Choose(t.Width(a), blended)
}

// worthChoosing reports whether a term with these values, which may repeat, should be finite.
func worthChoosing(width uint32, lists ...[]Case) bool {
	values := make([]uint64, 0, 2*maxCases)
	counters := true
	for _, cases := range lists {
		for _, c := range cases {
			values = append(values, c.Value)
			counters = counters && (c.Value <= maxCounter || -c.Value&Mask(width) <= maxCounter)
		}
	}
	if len(values) <= fewCases || counters && len(values) <= maxCases {
		return true
	}
	slices.Sort(values)
	count := len(slices.Compact(values))
	return count <= fewCases || counters && count <= maxCases
}

// Where returns the Boolean that holds when the finite term x has a value that satisfies holds.
func (t *Table) Where(x T, holds func(value uint64) bool) T {
	cases := t.Cases(x)
	var buffer [maxCases]bool
	truth, count, member := buffer[:0], 0, uint64(0)
	for i, c := range cases {
		truth = append(truth, holds(c.Value))
		count += int(bit(truth[i]))
		member |= bit(truth[i]) << i
	}
	// A predicate and its negation pick the same side, and thresholds share their prefixes.
	side := truth[0]
	if count == 1 || count == len(cases)-1 {
		side = count == 1
	}
	if count == 0 || count == len(cases) {
		return Bool(count != 0)
	}
	result := False
	for i, c := range cases {
		if truth[i] == side {
			result = t.Or(result, c.Guard)
		}
	}
	if !side {
		result ^= 1
	}
	if len(cases) > 2 && len(cases) <= 64 {
		t.subsets[result], t.subsets[result^1] = subset{x, member}, subset{x, ^member}
	}
	return result
}

// Excluded returns the guards that cannot hold if cond, which Where returned, does.
func (t *Table) Excluded(cond T) (guards []T) {
	if s, ok := t.subsets[cond]; ok {
		for i, c := range t.Cases(s.of) {
			if s.member>>i&1 == 0 {
				guards = append(guards, c.Guard)
			}
		}
	}
	return guards
}

// mapCases applies a unary node, or a binary one with a constant operand, case by case.
func mapCases(t *Table, n Node) T {
	if n.Width > 64 || !t.IsFinite(n.A) && !t.IsConst(n.A) || t.Width(n.A) > 64 {
		return None
	}
	varying, a, b := n.A, t.Range(n.A).Min, t.operandRange(n.B).Min
	apply := func(value uint64) uint64 { return t.ApplyNode(n, value, b) }
	if n.B != None && !t.IsConst(n.B) {
		if !t.IsConst(n.A) || !t.IsFinite(n.B) {
			return None
		}
		varying, apply = n.B, func(value uint64) uint64 { return t.ApplyNode(n, a, value) }
	}
	if n.Width == 1 {
		return t.Where(varying, func(value uint64) bool { return apply(value) != 0 })
	}
	mapped := slices.Clone(t.Cases(varying))
	for i := range mapped {
		mapped[i].Value = apply(mapped[i].Value)
	}
	return t.Choose(n.Width, mapped)
}

// compareCases decides a predicate on two finite terms from their guards.
func compareCases(t *Table, n Node) T {
	if !t.IsFinite(n.A) || !t.IsFinite(n.B) {
		return None
	}
	result, width := False, t.Width(n.A)
	for _, c := range t.Cases(n.A) {
		holds := t.Where(n.B, func(value uint64) bool { return Apply(n.Op, width, c.Value, value) != 0 })
		result = t.Or(result, t.And(c.Guard, holds))
	}
	return result
}

// pairCases applies an arithmetic operator to each pair of cases that can hold together.
func pairCases(t *Table, n Node) T {
	if !t.IsFinite(n.A) || !t.IsFinite(n.B) {
		return None
	}
	as, bs := t.Cases(n.A), t.Cases(n.B)
	var pairs []Case
	var seconds []T
	for _, a := range as {
		partners := bs
		if same := slices.IndexFunc(bs, func(b Case) bool { return b.Guard == a.Guard }); same >= 0 {
			partners = bs[same : same+1]
		}
		for _, b := range partners {
			pairs, seconds = append(pairs, Case{a.Guard, Apply(n.Op, n.Width, a.Value, b.Value)}), append(seconds, b.Guard)
		}
		if len(pairs) > maxPairs {
			return None
		}
	}
	if !worthChoosing(n.Width, pairs) {
		return None
	}
	for i := range pairs {
		pairs[i].Guard = t.And(pairs[i].Guard, seconds[i])
	}
	return t.Choose(n.Width, pairs)
}

func blendCases(t *Table, n Node) T {
	if !t.IsFinite(n.B) || !t.IsFinite(n.C) || t.IsConst(n.B) && t.IsConst(n.C) ||
		!worthChoosing(n.Width, t.Cases(n.B), t.Cases(n.C)) || togglesBits(t.Cases(n.B), t.Cases(n.C)) {
		return None
	}
	return t.Blend(n.A, n.B, n.C)
}

// togglesBits reports whether bs is as with some bits flipped. Merging the two builds a bit mask or a
// checksum, whose cases would double each time.
func togglesBits(as, bs []Case) bool {
	if len(as) <= fewCases || len(as) != len(bs) {
		return false
	}
	partner := slices.IndexFunc(bs, func(b Case) bool { return b.Guard == as[0].Guard })
	return partner >= 0 && !slices.ContainsFunc(as, func(a Case) bool {
		return !slices.Contains(bs, Case{a.Guard, a.Value ^ as[0].Value ^ bs[partner].Value})
	})
}

func choiceRules() []rule {
	return []rule{
		{"map-cases", opsFrom(Not, SMulOverflow, Select), mapCases},
		{"compare-cases", opsFrom(Eq, SMulOverflow), compareCases},
		{"pair-cases", []Op{Add, Sub, Mul}, pairCases},
		{"blend-cases", []Op{Ite}, blendCases},
	}
}
