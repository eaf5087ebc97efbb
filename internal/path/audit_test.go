package path_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"cupel/internal/path"
	"cupel/internal/term"
	"cupel/internal/term/audit"
	"cupel/internal/term/termtest"
)

// explorer branches on random conditions and joins again, and claims all that the facts say on the way.
type explorer struct {
	*termtest.Generator
	table  *term.Table
	random *rand.Rand
	words  []term.T
	claims *audit.Audit
	about  string
}

func (e *explorer) word() term.T { return e.words[e.random.IntN(len(e.words))] }

// condition is most often a comparison with a constant, from which most is learnt.
func (e *explorer) condition() term.T {
	x := e.word()
	y := e.table.ConstBig(e.table.Width(x), termtest.Value(e.random, e.table.Width(x)))
	switch e.random.IntN(6) {
	case 0:
		return e.Term(1, 1)
	case 1:
		y = e.table.Resize(e.word(), e.table.Width(x))
	case 2, 3:
		x, y = y, x
	}
	return e.table.Binary(term.Eq+term.Op(e.random.IntN(3)), x, y)
}

func (e *explorer) claim(kind string, f *path.Facts, holds func(*audit.Scope) term.T) {
	s := audit.NewScope(e.table)
	e.claims.Claim(kind, s, s.Implies(s.Of(f.Path().Term()), holds(s)), e.about)
}

func (e *explorer) claimFacts(kind string, f *path.Facts) {
	narrowed := false
	all := func(s *audit.Scope) term.T {
		holds := term.True
		for _, x := range e.words {
			holds = s.And(holds, s.And(s.Within(s.Of(x), f.Range(x)), s.Same(x, f.Simplify(x))))
		}
		return holds
	}
	for _, x := range e.words {
		narrowed = narrowed || f.Range(x) != e.table.Range(x)
	}
	if narrowed {
		e.claim(fmt.Sprint(kind, " at ", e.table.Width(e.words[0])), f, all)
	}
}

func (e *explorer) assume(f *path.Facts, cond term.T) bool {
	possible := f.Assume(cond)
	if !possible && cond != term.False {
		e.claim("a contradiction", f, func(s *audit.Scope) term.T { return s.Not(s.Of(cond)) })
	}
	return possible
}

func (e *explorer) explore(f *path.Facts, depth int) {
	if e.assume(f, e.condition()^term.T(e.random.IntN(2))); depth == 0 {
		return
	}
	cond, start, other := e.condition(), f.Path(), path.NewFacts(e.table, root(f.Path()))
	if other.MoveTo(start); !e.assume(other, cond^1) || !e.assume(f, cond) || f.Path() == start || other.Path() == start {
		return
	}
	e.explore(f, depth-1)
	e.explore(other, depth-1)
	e.claimFacts("a branch", f)
	j, a := path.NewJoin(f, other), e.word()
	b := e.table.Resize(e.word(), e.table.Width(a))
	e.words = append(e.words, e.table.Ite(j.Selector, a, b))
	j.Keep(e.words[len(e.words)-1], a, b)
	j.Finish()
	e.claimFacts("a join", f)
}

func root(p *path.Path) *path.Path {
	for p.Parent() != nil {
		p = p.Parent()
	}
	return p
}

func TestZ3ProvesTheFactsFromThePath(t *testing.T) {
	var claims audit.Audit
	for seed := range uint64(audit.Scaled(60)) {
		widths, table := [][]uint32{{4, 3}, {8, 4}, {32, 8}, {64, 32}}[seed%4], term.NewTable()
		e := explorer{termtest.New(table, seed, widths...), table, rand.New(rand.NewPCG(seed, 5)), nil, &claims, fmt.Sprint("seed ", seed)}
		for i := range 4 {
			e.words = append(e.words, e.Term(widths[i%2], 1+i/3))
		}
		e.words = append(e.words, e.Vars...)
		e.explore(path.NewFacts(table, path.Root()), 2)
	}
	claims.ProveEach(t, "a contradiction", "a join at 4", "a join at 8", "a join at 32", "a join at 64")
}
