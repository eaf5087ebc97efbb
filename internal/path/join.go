package path

import "cupel/internal/term"

// Join is the meeting of two paths that no input takes both of.
type Join struct {
	Left, Right *Facts
	// Selector tells them apart: it holds on the left path, and not on the right.
	Selector term.T

	ancestor *Path
	either   term.T
	facts    []fact
}

// NewJoin starts joining the paths at which left and right are.
func NewJoin(left, right *Facts) *Join {
	t := left.table
	j := &Join{Left: left, Right: right, ancestor: CommonAncestor(left.at, right.at)}
	ls, rs := left.at.Conjuncts(j.ancestor), right.at.Conjuncts(j.ancestor)
	all := func(conds []term.T) term.T {
		conjunction := term.True
		for _, cond := range conds {
			conjunction = t.And(conjunction, cond)
		}
		return conjunction
	}
	switch {
	case len(ls) > 0 && len(rs) > 0 && ls[0] == t.Not(rs[0]):
		j.Selector, j.either = ls[0], t.Ite(ls[0], all(ls[1:]), all(rs[1:]))
	case len(rs) == 0 || len(ls) > 0 && len(ls) <= len(rs):
		j.Selector, j.either = all(ls), t.Or(all(ls), all(rs))
	default:
		j.Selector, j.either = t.Not(all(rs)), t.Or(all(ls), all(rs))
	}
	for p := left.at; p != j.ancestor; p = p.parent {
		for _, known := range p.facts {
			if l, r := left.bound(known.term), right.bound(known.term); r != nil && l.fact == known {
				j.facts = append(j.facts, fact{known.term, known.Join(r.Range)})
			}
		}
	}
	return j
}

// Keep records that merged is a on the left path and b on the right, so that what each path knew
// of its own is not lost.
func (j *Join) Keep(merged, a, b term.T) {
	if t := j.Left.table; t.Width(merged) > 1 && t.Width(merged) <= 64 && !t.IsFinite(merged) {
		if r := j.Left.Range(a).Join(j.Right.Range(b)); r != t.Range(merged) {
			j.facts = append(j.facts, fact{merged, r})
		}
	}
}

// Finish moves Left to the joined path, and returns that.
func (j *Join) Finish() *Path {
	f := j.Left
	f.MoveTo(j.ancestor)
	mark := len(f.trail)
	for _, known := range j.facts {
		// A contradiction only shows that neither path was possible, which a solver will see too.
		_ = f.restrict(known.term, known.Range, 0)
	}
	_ = f.learn(j.either, learnDepth)
	f.seal(j.either, mark)
	return f.at
}
