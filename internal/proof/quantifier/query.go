package quantifier

import (
	"slices"

	"cupel/internal/solver"
	"cupel/internal/term"
)

// A read's generation is how many instantiations led to it. These limits break matching loops.
const (
	lastGeneration = 3
	mostAtOnce     = 400
)

type polarity uint8

const (
	mayBeTrue polarity = 1 << iota
	mayBeFalse
)

type read struct {
	term       term.T
	generation int
}

// query is a goal, and what has been said of its quantifiers.
type query struct {
	*Theory
	effort    int
	conjuncts []term.T

	signs     map[term.T]polarity
	assumed   []*forall // those that may have to be true
	reads     []read
	witnesses []read
	used      map[[2]term.T]bool // a quantifier and a value
}

// Satisfy decides a condition as Solver.Satisfy does, and may answer Unknown whatever the effort.
// The model gives the quantifiers that the goal lacks values that keep the refuted conditions false.
func (th *Theory) Satisfy(goal term.T, refuted []term.T, effort int) (solver.Answer, *term.Model, error) {
	q := th.newQuery(goal, effort)
	answer, model, err := q.saturate()
	if answer == solver.Sat && len(q.assumed) > 0 {
		answer, model, err = q.complete(goal, effort == 0)
	}
	if answer == solver.Sat && len(refuted) > 0 {
		return q.extend(model, refuted)
	}
	return answer, model, err
}

func (q *query) extend(model *term.Model, refuted []term.T) (solver.Answer, *term.Model, error) {
	t, e, open := q.terms, q.terms.NewEvaluator(model), []term.T(nil)
	known := t.NewSubstitution(func(x term.T) term.T {
		if q.byVariable[x] != nil && q.signs[x] == 0 {
			open = append(open, x)
		} else if op := t.Op(x); op == term.Var || op == term.Select {
			return t.ConstBig(t.Width(x), e.Big(x))
		}
		return term.None
	})
	var conjuncts []term.T
	for _, cond := range refuted {
		conjuncts = append(conjuncts, t.Not(known.Apply(cond)))
	}
	answer, found, err := q.solver.Satisfy(slices.DeleteFunc(conjuncts, t.IsConst), nil, 0)
	if answer == solver.Sat {
		e.Use(found)
		for _, x := range open {
			model.Set(t.VarIndex(x), e.Uint(x))
		}
	}
	return solver.Sat, model, err
}

// Refute answers Unsat if a bounded search shows that a condition cannot hold, and else Sat.
func (th *Theory) Refute(goal term.T) (solver.Answer, error) {
	const effort = 20_000
	answer, _, err := th.Satisfy(goal, nil, effort)
	if answer == solver.Unknown && err == nil {
		answer = solver.Sat
	}
	return answer, err
}

func (th *Theory) newQuery(goal term.T, effort int) *query {
	q := &query{Theory: th, effort: effort, signs: map[term.T]polarity{}, used: map[[2]term.T]bool{}}
	q.conjuncts = th.terms.Conjuncts(goal)
	q.scan(goal, mayBeTrue, 0)
	return q
}

// scan finds the reads and quantifiers in a term that has been added, and skolemises.
func (q *query) scan(x term.T, sign polarity, generation int) {
	if x&1 != 0 {
		x, sign = x^1, sign>>1|sign&1<<1
	}
	before := q.signs[x]
	if sign &^= before; sign == 0 {
		return
	}
	q.signs[x] |= sign
	q.scanParts(x, sign, before == 0, generation)
}

func (q *query) scanParts(x term.T, sign polarity, isNew bool, generation int) {
	if q.stack.IsFull() {
		q.stack.Continue(func() { q.scanParts(x, sign, isNew, generation) })
		return
	}
	defer q.stack.Enter().Leave()
	t, n, both := q.terms, q.terms.Node(x), mayBeTrue|mayBeFalse
	switch f := q.byVariable[x]; {
	case f != nil:
		if sign&mayBeTrue != 0 {
			q.assumed = append(q.assumed, f)
		}
		if sign&mayBeFalse != 0 {
			broken := t.Not(q.instance(f, f.witness))
			q.conjuncts, q.witnesses = append(q.conjuncts, t.Or(f.holds, broken)), append(q.witnesses, read{f.witness, generation})
			q.scan(broken, mayBeTrue, generation)
		}
	case n.Op == term.And && n.Width == 1:
		q.scan(n.A, sign, generation)
		q.scan(n.B, sign, generation)
	case n.Op == term.Ite && n.Width == 1:
		q.scan(n.A, both, generation)
		q.scan(n.B, sign, generation)
		q.scan(n.C, sign, generation)
	default:
		if n.Op == term.Select && isNew {
			q.reads = append(q.reads, read{x, generation})
		}
		for _, operand := range t.Operands(nil, x) {
			q.scan(operand, both, generation)
		}
	}
}

// instantiate adds an instance, unless the query has it.
func (q *query) instantiate(f *forall, value term.T, generation int) bool {
	if q.used[[2]term.T{f.holds, value}] {
		return false
	}
	q.used[[2]term.T{f.holds, value}] = true
	body := q.instance(f, value)
	if body == term.True {
		return false
	}
	q.conjuncts = append(q.conjuncts, q.terms.Or(f.holds^1, body))
	q.scan(body, mayBeTrue, generation)
	return true
}

// saturate adds instances by matching, one generation after another, until the query is refuted.
func (q *query) saturate() (solver.Answer, *term.Model, error) {
	var model *term.Model
	for generation := 0; ; {
		answer, found, err := q.solver.Satisfy(q.conjuncts, model, q.effort)
		if answer != solver.Sat {
			return answer, nil, err
		}
		model = found
		for e := q.terms.NewEvaluator(model); !q.match(e, generation); generation++ {
			if generation == lastGeneration {
				return answer, model, nil
			}
		}
	}
}

// match instantiates at the reads of up to a generation, and reports whether it added anything. The
// query's own reads are worth all their instances, and later ones only those that the model breaks.
func (q *query) match(e *term.Evaluator, generation int) bool {
	added := 0
	for i := 0; i < len(q.assumed) && added < mostAtOnce; i++ {
		f := q.assumed[i]
		try := func(value term.T, from int) {
			if from <= generation && (from == 0 || e.Holds(f.holds) && !e.Holds(q.instance(f, value))) && q.instantiate(f, value, from+1) {
				added++
			}
		}
		for _, r := range q.reads {
			if r.generation <= generation {
				for _, value := range q.matches(f, r.term) {
					try(value, r.generation)
				}
			}
		}
		for _, w := range q.witnesses {
			if q.analyse(f); q.terms.Width(w.term) == q.terms.Width(f.bound) && (len(f.patterns) == 0 || generation > 0) {
				try(w.term, max(w.generation, min(len(f.patterns), 1)))
			}
		}
	}
	return added > 0
}
