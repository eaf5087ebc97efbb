package induction

import (
	"cmp"
	"maps"
	"slices"

	"cupel/internal/term"
)

// Candidates grow with the square of the variables, so only so many take part in each kind.
const (
	mostVariables  = 48
	mostRelated    = 10
	mostInTriples  = 4
	mostContext    = 8
	mostAtoms      = 48
	mostThresholds = 48
	mostFlags      = 4
)

// guesser gathers candidates, and what they are made from.
type guesser struct {
	*inference
	candidates []term.T
	atoms      []term.T // comparisons of nothing but the variables and what the loop leaves alone
	compared   []uint64
	steps      map[term.T][]uint64 // the constants that are added to each variable
	used       map[term.T]bool
}

func (in *inference) guess() []term.T {
	g := &guesser{inference: in, steps: map[term.T][]uint64{}, used: map[term.T]bool{}}
	g.survey()
	// Those that decide something come first.
	variables := slices.DeleteFunc(slices.Clone(in.Variables), func(v Variable) bool { return in.terms.Width(v.Head) > 64 })
	slices.SortStableFunc(variables, func(a, b Variable) int { return cmp.Compare(g.rank(a), g.rank(b)) })
	variables = first(variables, mostVariables)
	for _, v := range variables {
		g.ranges(v)
	}
	g.relations(first(variables, mostRelated))
	atoms := first(g.atoms, mostAtoms)
	for _, atom := range atoms {
		g.order(in.terms.Node(atom).A, in.terms.Node(atom).B)
	}
	g.implications(variables, first(atoms, mostAtoms/4))
	slices.Sort(g.candidates)
	return slices.DeleteFunc(slices.Compact(g.candidates), in.terms.IsConst)
}

func first[T any](all []T, most int) []T { return all[:min(len(all), most)] }

func (g *guesser) add(candidates ...term.T) { g.candidates = append(g.candidates, candidates...) }

func (g *guesser) rank(v Variable) int {
	if g.used[v.Head] {
		return 0
	}
	return 1
}

// survey reads the iteration's terms.
func (g *guesser) survey() {
	t, roots, heads := g.terms, slices.Clone(g.Repeats), map[term.T]bool{}
	for x := range t.Parts(map[term.T]bool{}, roots...) {
		g.used[x] = true
	}
	for _, v := range g.Variables {
		roots, heads[v.Head] = append(roots, v.Next), true
	}
	varying := maps.Clone(heads)
	var context []term.T
	for x := range t.Parts(map[term.T]bool{}, roots...) {
		n := t.Node(x)
		if g.isOld(x) {
			continue
		}
		for _, operand := range t.Operands(nil, x) {
			varying[x] = varying[x] || varying[operand&^1]
		}
		constant, hasConstant := uint64(0), false
		if n.Op.Arity() == 2 && t.Width(n.A) <= 64 {
			for _, operand := range []term.T{n.A, n.B} {
				if k, ok := t.Uint(operand); ok {
					constant, hasConstant = uint64(term.Signed(k, t.Width(operand))), true
				} else if n.Op.IsPredicate() && varying[x] && !varying[operand] && !g.isUnsteady(operand) {
					context = append(context, operand)
				}
			}
		}
		switch comparison := n.Op >= term.Eq && n.Op <= term.SLess; {
		case comparison && varying[x] && !g.isUnsteady(x):
			g.atoms = append(g.atoms, x)
			fallthrough
		case comparison || n.Op == term.URem || n.Op == term.SRem || n.Op == term.And:
			if hasConstant {
				g.compared = append(g.compared, constant)
			}
		}
	}
	for _, v := range g.Variables {
		g.steps[v.Head] = distinct(g.appendSteps(nil, v.Next, v.Head, stepDepth))
	}
	g.Context = first(distinct(append(context, g.Context...)), mostContext)
}

const stepDepth = 6

// appendSteps adds the constants by which a value may differ from a variable.
func (g *guesser) appendSteps(steps []uint64, x, head term.T, depth int) []uint64 {
	t := g.terms
	n := t.Node(x)
	if depth == 0 || n.Width > 64 || x == head {
		return steps
	}
	for _, c := range slices.Concat(t.Cases(t.Sub(x, head)), g.addedIn(n)) {
		if c.Value != 0 {
			steps = append(steps, uint64(term.Signed(c.Value, n.Width)))
		}
	}
	for _, operand := range t.Operands(nil, x) {
		if (n.Op == term.Ite || n.Op == term.Add) && t.Width(operand) == n.Width && n.Width > 1 && !t.IsFinite(operand) {
			steps = g.appendSteps(steps, operand, head, depth-1)
		}
	}
	return steps
}

func (g *guesser) addedIn(n term.Node) []term.Case {
	if n.Op != term.Add {
		return nil
	}
	return g.terms.Cases(n.B)
}

func distinct[T comparable](all []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(all, func(x T) bool {
		repeated := seen[x]
		seen[x] = true
		return repeated
	})
}

// ranges guesses a variable's bounds and bits.
func (g *guesser) ranges(v Variable) {
	t, x := g.terms, v.Head
	width := t.Width(x)
	g.order(x, v.Entry)
	if width == 1 {
		g.add(x, x^1)
		return
	}
	entry, next := t.Range(v.Entry), t.Range(v.Next)
	bounds := []uint64{0, 1, entry.Min, entry.Max, next.Min, next.Max}
	for _, k := range distinct(slices.Concat(g.compared, g.Constants)) {
		bounds = append(bounds, k, k-1, k+1)
		for _, step := range first(g.steps[x], 3) {
			bounds = append(bounds, k+step, k+step-1, k+step+1)
		}
	}
	for _, k := range first(distinct(bounds), mostThresholds) {
		bound := t.Const(width, k)
		g.add(t.ULessEq(x, bound), t.ULessEq(bound, x), t.SLessEq(x, bound), t.SLessEq(bound, x))
	}
	for _, k := range first(distinct(slices.Concat([]uint64{0}, g.compared, g.Constants)), mostThresholds/4) {
		g.add(t.Not(t.Eq(x, t.Const(width, k))))
	}
	for i := range min(width, 16) {
		g.add(t.Eq(t.Bit(x, i), t.Bit(v.Entry, i)), t.Bit(x, i)^1)
	}
	for _, step := range g.steps[x] {
		// A stride that is no power of two shows in no bit.
		if stride := min(step, -step); stride&(stride-1) != 0 && stride < 64 {
			g.add(t.Eq(t.Binary(term.URem, x, t.Const(width, stride)), t.Binary(term.URem, v.Entry, t.Const(width, stride))))
		}
	}
	for _, other := range g.Context {
		g.order(g.alike(x, other))
	}
}

// alike widens the narrower of two terms.
func (g *guesser) alike(a, b term.T) (term.T, term.T) {
	width := max(g.terms.Width(a), g.terms.Width(b))
	return g.terms.Resize(a, width), g.terms.Resize(b, width)
}

func (g *guesser) order(a, b term.T) {
	t := g.terms
	g.add(t.Eq(a, b), t.Eq(a, b)^1, t.ULessEq(a, b), t.ULessEq(b, a), t.ULess(a, b), t.ULess(b, a))
	if t.Width(a) > 1 {
		g.add(t.SLessEq(a, b), t.SLessEq(b, a), t.SLess(a, b), t.SLess(b, a))
	}
}

// relations guesses orders between variables, and sums of them that never change.
func (g *guesser) relations(variables []Variable) {
	t := g.terms
	variables = slices.DeleteFunc(slices.Clone(variables), func(v Variable) bool { return t.Width(v.Head) == 1 })
	for i, a := range variables {
		for j, b := range variables[:i] {
			if t.Width(a.Head) == t.Width(b.Head) {
				g.order(a.Head, b.Head)
			}
			g.constantSum([]Variable{a, b}, 1, 1)
			g.constantSum([]Variable{a, b}, 1, ^uint64(0))
			for _, p := range first(g.steps[a.Head], 2) {
				for _, q := range first(g.steps[b.Head], 2) {
					g.constantSum([]Variable{a, b}, q, -p)
				}
			}
			for _, c := range variables[:j] {
				for _, factors := range [][]uint64{{1, 1, 1}, {1, 1, ^uint64(0)}, {1, ^uint64(0), 1}, {^uint64(0), 1, 1}} {
					if i < mostInTriples {
						g.constantSum([]Variable{a, b, c}, factors...)
					}
				}
			}
		}
	}
}

func (g *guesser) constantSum(variables []Variable, factors ...uint64) {
	t, width := g.terms, uint32(0)
	for _, v := range variables {
		width = max(width, t.Width(v.Head))
	}
	now, then := t.Zero(width), t.Zero(width)
	for i, v := range variables {
		op, factor := term.Add, factors[i]
		if int64(factor) < 0 {
			op, factor = term.Sub, -factor
		}
		now = t.Binary(op, now, t.Mul(t.Resize(v.Head, width), t.Const(width, factor)))
		then = t.Binary(op, then, t.Mul(t.Resize(v.Entry, width), t.Const(width, factor)))
	}
	g.add(t.Eq(now, then))
}

// implications guesses that one of the loop's tests decides another, as a mode or a flag does.
func (g *guesser) implications(variables []Variable, atoms []term.T) {
	t, flags := g.terms, []term.T(nil)
	for _, v := range variables {
		if t.Width(v.Head) == 1 {
			flags = append(flags, v.Head)
		}
	}
	for _, atom := range atoms {
		if t.Op(atom) == term.Eq {
			flags = append(flags, atom)
		}
	}
	flags = first(flags, mostFlags)
	for _, flag := range flags {
		for _, atom := range slices.Concat(flags, atoms) {
			g.add(t.Or(flag, atom), t.Or(flag, atom^1), t.Or(flag^1, atom), t.Or(flag^1, atom^1))
		}
	}
}
