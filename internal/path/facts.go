package path

import "cupel/internal/term"

// How many operators deep a question looks for facts. Older terms have had their turn: what a
// merge or a check learns about a value is recorded on that value.
const (
	wordDepth  = 4
	guardDepth = 3
)

// Facts answers questions about terms under one path at a time.
type Facts struct {
	// Implies, if set, adds to what is learnt from a condition.
	Implies func(cond term.T, restrict func(term.T, term.Range))

	table  *term.Table
	at     *Path
	trail  []binding
	newest []int32 // by term index: one more than its latest place in the trail
	redo   []*Path
}

type binding struct {
	fact
	shadows int32
}

// NewFacts returns the facts of the root path.
func NewFacts(table *term.Table, root *Path) *Facts { return &Facts{table: table, at: root} }

// Path returns the path that questions are about.
func (f *Facts) Path() *Path { return f.at }

// MoveTo makes p the path that questions are about.
func (f *Facts) MoveTo(p *Path) {
	if p == f.at {
		return
	}
	ancestor := CommonAncestor(f.at, p)
	for ; f.at != ancestor; f.at = f.at.parent {
		f.unbind(len(f.trail) - len(f.at.facts))
	}
	f.redo = f.redo[:0]
	for q := p; q != ancestor; q = q.parent {
		f.redo = append(f.redo, q)
	}
	for i := len(f.redo) - 1; i >= 0; i-- {
		for _, known := range f.redo[i].facts {
			f.bind(known)
		}
	}
	f.at = p
}

func (f *Facts) bind(known fact) {
	index := known.term.Index()
	if index >= len(f.newest) {
		f.newest = append(f.newest, make([]int32, 2*index-len(f.newest))...)
	}
	f.trail = append(f.trail, binding{known, f.newest[index]})
	f.newest[index] = int32(len(f.trail))
}

func (f *Facts) unbind(keep int) {
	for i := len(f.trail) - 1; i >= keep; i-- {
		f.newest[f.trail[i].term.Index()] = f.trail[i].shadows
	}
	f.trail = f.trail[:keep]
}

func (f *Facts) bound(x term.T) *binding {
	if index := x.Index(); index < len(f.newest) && f.newest[index] != 0 {
		return &f.trail[f.newest[index]-1]
	}
	return nil
}

// Range returns what is known here of a term of at most 64 bits.
func (f *Facts) Range(x term.T) term.Range { return f.rangeOf(x, wordDepth) }

// Decide returns True or False if the Boolean is known to be so here, and else the Boolean.
func (f *Facts) Decide(cond term.T) term.T { return f.decide(cond, wordDepth+1) }

// Compare is a predicate of two words, or True or False where their ranges here decide it.
func (f *Facts) Compare(op term.Op, a, b term.T) term.T {
	if t := f.table; t.Op(a) == term.Ite || t.Op(b) == term.Ite {
		// Rewriting will take an Ite apart, and what is known of the whole would be missed.
		if r := t.Transfer(term.Node{Op: op, Width: 1, A: a, B: b}, f.rangeOf(a, 0), f.rangeOf(b, 0), term.Range{}); r.IsExact() {
			return term.Bool(r.Min == 1)
		}
	}
	return f.table.Binary(op, a, b)
}

func (f *Facts) decide(cond term.T, depth int) term.T {
	if cond|1 == term.True || len(f.trail) == 0 {
		return cond
	}
	positive, flip := cond&^1, cond&1
	if b := f.bound(positive); b != nil {
		return term.Bool(b.Min == 1) ^ flip
	}
	if depth == 0 {
		return cond
	}
	switch n := f.table.Node(positive); n.Op {
	case term.Var:
	case term.And:
		a := f.decide(n.A, depth-1)
		if a == term.False {
			return term.False ^ flip
		}
		if b := f.decide(n.B, depth-1); b == term.False || a == term.True && b == term.True {
			return b ^ flip
		}
	default:
		if r := f.derive(n, depth); r.IsExact() {
			return term.Bool(r.Min == 1) ^ flip
		}
	}
	return cond
}

func (f *Facts) rangeOf(x term.T, depth int) term.Range {
	t := f.table
	n := t.Node(x)
	if n.Width == 1 {
		return t.Range(f.decide(x, depth))
	}
	r := t.Range(x)
	if n.Op == term.Const || n.Width > 64 || len(f.trail) == 0 {
		return r
	}
	if b := f.bound(x); b != nil {
		r = b.Range
	}
	if depth == 0 || n.Op == term.Var || r.IsExact() {
		return r
	}
	var derived term.Range
	if n.Op == term.Choice {
		cases := f.possible(x, r, min(depth-1, guardDepth))
		derived = term.Exactly(cases[0].Value, n.Width)
		for _, c := range cases[1:] {
			derived = derived.Join(term.Exactly(c.Value, n.Width))
		}
	} else {
		derived = f.derive(n, depth)
	}
	// An empty range means that the path is impossible, and then any answer will do.
	if met := r.Meet(derived, n.Width); !met.IsEmpty() {
		return met
	}
	return r
}

func (f *Facts) derive(n term.Node, depth int) term.Range {
	a := f.rangeOf(n.A, depth-1)
	var b, c term.Range
	switch {
	case n.Op == term.Ite && a.Min == 1:
		return f.rangeOf(n.B, depth-1)
	case n.Op == term.Ite && a.Max == 0:
		return f.rangeOf(n.C, depth-1)
	case n.Op == term.Ite:
		b, c = f.rangeOf(n.B, (depth-1)/2), f.rangeOf(n.C, (depth-1)/2)
	case n.B != term.None:
		b = f.rangeOf(n.B, depth-1)
	}
	return f.table.Transfer(n, a, b, c)
}

// Cases returns those cases of a finite term that may hold here: at least one, of which one holds.
func (f *Facts) Cases(x term.T) []term.Case {
	return f.possible(x, f.rangeOf(x, 0), guardDepth)
}

func (f *Facts) possible(x term.T, r term.Range, depth int) []term.Case {
	all, width := f.table.Cases(x), f.table.Width(x)
	kept, dropped := all, false
	for i, c := range all {
		guard := term.False
		if r.Contains(c.Value, width) {
			guard = f.decide(c.Guard, depth)
		}
		switch {
		case guard == term.True:
			return []term.Case{{Guard: term.True, Value: c.Value}}
		case guard == term.False && !dropped:
			kept, dropped = all[:i:i], true
		case guard != term.False && dropped:
			kept = append(kept, c)
		}
	}
	if len(kept) <= 1 {
		return []term.Case{{Guard: term.True, Value: append(kept, all[0])[0].Value}}
	}
	return kept
}

// Simplify returns a term that equals x here, and is no harder.
func (f *Facts) Simplify(x term.T) term.T {
	t := f.table
	width := t.Width(x)
	switch {
	case len(f.trail) == 0 || t.IsConst(x):
		return x
	case width == 1:
		return f.Decide(x)
	case t.IsFinite(x):
		return f.withoutImpossibleCases(x)
	}
	if n := t.Node(x); n.Op == term.Ite {
		switch f.decide(n.A, guardDepth) {
		case term.True:
			return f.Simplify(n.B)
		case term.False:
			return f.Simplify(n.C)
		}
	}
	if r := f.rangeOf(x, 2); width <= 64 && r.IsExact() {
		return t.Const(width, r.Min)
	}
	return x
}

func (f *Facts) withoutImpossibleCases(x term.T) term.T {
	t := f.table
	kept := f.Cases(x)
	if len(kept) == len(t.Cases(x)) {
		return x
	}
	// One case takes over what the dropped ones covered, as a term must mean something on every path.
	cases := append([]term.Case(nil), kept...)
	others := term.False
	for _, c := range cases[1:] {
		others = t.Or(others, c.Guard)
	}
	cases[0].Guard = t.Not(others)
	return t.Choose(t.Width(x), cases)
}
