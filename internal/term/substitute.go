package term

import (
	"iter"

	"cupel/internal/deep"
)

// Substitution rebuilds terms with some of their parts replaced, and simplifies them again.
type Substitution struct {
	table   *Table
	replace func(T) T
	done    map[T]T
	stack   deep.Stack
}

// NewSubstitution returns one that asks replace about each part, outermost first and never
// complemented. An answer of None has the part rebuilt from its operands.
func (t *Table) NewSubstitution(replace func(T) T) *Substitution {
	return &Substitution{table: t, replace: replace, done: map[T]T{}}
}

// Apply returns what x becomes.
func (s *Substitution) Apply(x T) T {
	if s.stack.IsFull() {
		return deep.Afresh(&s.stack, func() T { return s.Apply(x) })
	}
	defer s.stack.Enter().Leave()
	positive := x &^ 1
	y, ok := s.done[positive]
	if !ok {
		if y = s.replace(positive); y == None {
			y = s.rebuild(positive)
		}
		s.done[positive] = y
	}
	return y ^ x&1
}

func (s *Substitution) rebuild(x T) T {
	t := s.table
	n := t.Node(x)
	switch n.Op {
	case Const, Var:
		return x
	case Choice:
		// The guards are exclusive only for values that the replaced parts could have had.
		cases := t.storedCases(n)
		y := t.Const(n.Width, cases[0].Value)
		changed := false
		for _, c := range cases {
			changed = changed || s.Apply(c.Guard) != c.Guard
		}
		if !changed {
			return x
		}
		for _, c := range cases[1:] {
			y = t.Ite(s.Apply(c.Guard), t.Const(n.Width, c.Value), y)
		}
		return y
	}
	built := n
	for _, operand := range []*T{&built.A, &built.B, &built.C}[:n.Op.Arity()] {
		*operand = s.Apply(*operand)
	}
	switch {
	case built == n:
		return x
	case n.Op == Ite:
		return t.Ite(built.A, built.B, built.C)
	case n.Op == And:
		return t.And(built.A, built.B)
	default:
		return t.Build(built)
	}
}

// Parts yields each term that the roots are made of once, never complemented, after its operands.
// It passes over those in seen, to which it adds the rest.
func (t *Table) Parts(seen map[T]bool, roots ...T) iter.Seq[T] {
	return func(yield func(T) bool) {
		type visit struct {
			x    T
			done bool
		}
		var stack []visit
		var operands []T
		for _, root := range roots {
			for stack = append(stack, visit{x: root &^ 1}); len(stack) > 0; {
				v := stack[len(stack)-1]
				stack = stack[:len(stack)-1]
				if v.done && !yield(v.x) {
					return
				}
				if seen[v.x] {
					continue
				}
				seen[v.x], stack, operands = true, append(stack, visit{v.x, true}), t.Operands(operands[:0], v.x)
				for _, operand := range operands {
					stack = append(stack, visit{x: operand &^ 1})
				}
			}
		}
	}
}

// Elements yields the indices and values that the model has been told for an array, in no order.
func (m *Model) Elements(array Array) iter.Seq2[uint64, uint64] {
	return func(yield func(uint64, uint64) bool) {
		for at, value := range m.elements {
			if at.array == array && !yield(at.index, value) {
				return
			}
		}
	}
}

// Conjuncts lists the terms that a condition is the conjunction of, from the left and each once.
func (t *Table) Conjuncts(x T) (list []T) {
	seen := map[T]bool{}
	for open := []T{x}; len(open) > 0; seen[x] = true {
		x, open = open[len(open)-1], open[:len(open)-1]
		if n := t.Node(x); n.Op == And && !seen[x] {
			open = append(open, n.B, n.A)
		} else if !seen[x] {
			list = append(list, x)
		}
	}
	return list
}
