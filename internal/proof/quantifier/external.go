package quantifier

import (
	"context"
	"maps"
	"slices"
	"time"

	"cupel/internal/deep"
	"cupel/internal/solver/smtlib"
	"cupel/internal/term"
)

// smtTime bounds an SMT solver, which on quantifiers answers soon or never.
const smtTime = 20 * time.Second

// refutedBySMT asks the first installed solver that knows quantifiers. Only a refutation is of use, as
// its models are not checked.
func (th *Theory) refutedBySMT(goal term.T) (bool, error) {
	names := []string{"z3", "cvc5"}
	i := slices.IndexFunc(names, func(name string) bool { return smtlib.Available(name) == nil })
	if i < 0 {
		return false, nil
	}
	open, bound := map[term.T]bool{}, slices.Sorted(maps.Values(th.placeholders))
	th.walk(map[term.T]bool{}, goal, func(x term.T) {
		operands := th.terms.Operands(nil, x)
		if q := th.byVariable[x]; q != nil {
			operands = append(operands, q.body)
		}
		open[x] = slices.Contains(bound, x) || slices.ContainsFunc(operands, func(operand term.T) bool { return open[operand&^1] })
	})
	ctx, cancel := context.WithTimeout(th.ctx, smtTime)
	defer cancel()
	refuted, err := smtlib.Refutes(ctx, th.terms, names[i], goal, smtlib.Quantifiers{
		Bound: bound, IsOpen: func(x term.T) bool { return th.isOpen(open, x) },
		Of: func(x term.T) (term.T, term.T) {
			if q := th.byVariable[x]; q != nil {
				return q.bound, q.body
			}
			return term.None, term.None
		},
	})
	if ctx.Err() != nil {
		err = th.ctx.Err()
	}
	return refuted, err
}

// isOpen also knows of the terms that the printer makes to spell out an operator.
func (th *Theory) isOpen(open map[term.T]bool, x term.T) bool {
	if th.stack.IsFull() {
		return deep.Afresh(&th.stack, func() bool { return th.isOpen(open, x) })
	}
	defer th.stack.Enter().Leave()
	known, ok := open[x&^1]
	if !ok {
		known = slices.ContainsFunc(th.terms.Operands(nil, x&^1), func(operand term.T) bool { return th.isOpen(open, operand) })
		open[x&^1] = known
	}
	return known
}
