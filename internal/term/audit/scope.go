package audit

import "cupel/internal/term"

// Scope is a table without rewriting, into which the terms of another are copied.
type Scope struct {
	*term.Table
	from   *term.Table
	copies map[term.T]term.T
}

// NewScope returns a scope for claims about the terms of a table.
func NewScope(from *term.Table) *Scope {
	s := &Scope{term.NewTable(), from, map[term.T]term.T{term.None: term.None}}
	s.Plain = true
	return s
}

// Of returns the copy of a term.
func (s *Scope) Of(x term.T) term.T {
	y, ok := s.copies[x]
	if ok {
		return y
	}
	switch n := s.from.Node(x); n.Op {
	case term.Const:
		y = s.ConstBig(n.Width, s.from.Big(x))
	case term.Var:
		if y = s.Var(n.Width); s.from.Range(x) != term.Full(n.Width) {
			s.Restrict(y, s.from.Range(x))
		}
	case term.Choice:
		y = s.Zero(n.Width)
		for _, c := range s.from.Cases(x) {
			y = s.Ite(s.Of(c.Guard), s.Const(n.Width, c.Value), y)
		}
	default:
		y = s.OfNode(n)
	}
	s.copies[x] = y
	return y
}

// OfNode applies an operator to the copies of its operands. Those that SMT-LIB lacks get their
// textbook meanings, and not those of Table.Define.
func (s *Scope) OfNode(n term.Node) term.T {
	a, b := s.Of(n.A), s.Of(n.B)
	overflows := func(op term.Op, extend func(term.T, uint32) term.T) term.T {
		width := s.Width(a)
		return s.Not(s.Eq(s.Binary(op, extend(a, 2*width), extend(b, 2*width)), extend(s.Binary(op, a, b), 2*width)))
	}
	count := func(holds func(bit uint32) term.T) term.T {
		sum := s.Zero(min(n.Width, 8))
		for bit := range n.Width {
			sum = s.Add(sum, s.Resize(holds(bit), s.Width(sum)))
		}
		return s.Resize(sum, n.Width)
	}
	switch n.Op {
	case term.Lookup:
		return s.Lookup(s.from.Entries(n), a, n.Width)
	case term.PopCount:
		return count(func(bit uint32) term.T { return s.Bit(a, bit) })
	case term.LeadingZeros:
		return count(func(bit uint32) term.T { return s.IsZero(s.Extract(a, bit, n.Width-bit)) })
	case term.TrailingZeros:
		return count(func(bit uint32) term.T { return s.IsZero(s.Extract(a, 0, bit+1)) })
	case term.UAddOverflow:
		return overflows(term.Add, s.Resize)
	case term.UMulOverflow:
		return overflows(term.Mul, s.Resize)
	case term.SAddOverflow:
		return overflows(term.Add, s.SignExtend)
	case term.SSubOverflow:
		return overflows(term.Sub, s.SignExtend)
	case term.SMulOverflow:
		return overflows(term.Mul, s.SignExtend)
	}
	n.A, n.B, n.C = a, b, s.Of(n.C)
	return s.Build(n)
}

// Same holds when the copies of two terms are equal.
func (s *Scope) Same(x, y term.T) term.T { return s.Eq(s.Of(x), s.Of(y)) }

// Implies is on Booleans of the scope.
func (s *Scope) Implies(a, b term.T) term.T { return s.Or(s.Not(a), b) }

// Within holds when a term of the scope lies in a range.
func (s *Scope) Within(x term.T, r term.Range) term.T {
	k := func(value uint64) term.T { return s.Const(s.Width(x), value) }
	bits := s.And(s.IsZero(s.And(x, k(r.Zeros))), s.IsZero(s.And(s.Not(x), k(r.Ones))))
	unsigned := s.And(s.ULessEq(k(r.Min), x), s.ULessEq(x, k(r.Max)))
	return s.And(s.And(bits, unsigned), s.And(s.SLessEq(k(uint64(r.SMin)), x), s.SLessEq(x, k(uint64(r.SMax)))))
}
