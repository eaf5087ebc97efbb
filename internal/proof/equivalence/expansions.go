package equivalence

import (
	"cupel/internal/front/lift"
	"cupel/internal/ir"
)

// A compiler may write a loop for one WebAssembly instruction. These are the textbook loops for
// those instructions, which induction can pair with the compiler's.

// loop emits a while loop over some values, and returns them as it leaves them. The body returns
// the next ones, but may leave off those at the end that do not change.
func (s *source) loop(start []ir.Value, goesOn func([]ir.Value) ir.Value, body func([]ir.Value) []ir.Value) []ir.Value {
	variables, head := make([]lift.Variable, len(start)), s.NewBlock()
	for i, x := range start {
		variables[i] = s.Variable(s.TypeOf(x))
		s.Set(variables[i], x)
	}
	s.Jump(head)
	s.Block = head
	values := s.values(variables)
	s.When(goesOn(values), func() {
		for i, x := range body(values) {
			s.Set(variables[i], x)
		}
		s.Jump(head)
	})
	return s.values(variables)
}

func (s *source) plus(x ir.Value, n int32) ir.Value { return s.Binary(ir.Add, x, s.Word(uint32(n))) }

// firstIsLeft is the condition of a loop whose first value counts down.
func (s *source) firstIsLeft(values []ir.Value) ir.Value { return s.Not(s.IsZero(values[0])) }

func (s *source) fillByLoop(to, value, length ir.Value) {
	s.loop([]ir.Value{length, to, value}, s.firstIsLeft, func(v []ir.Value) []ir.Value {
		s.Store(v[1], v[2])
		return []ir.Value{s.plus(v[0], -1), s.plus(v[1], 1)}
	})
}

// copyByLoop goes downwards if it copies to a higher address, so it reads nothing that it has written.
func (s *source) copyByLoop(to, from, length ir.Value) {
	end := s.NewBlock()
	copyFrom := func(start ir.Value, step int32) {
		s.loop([]ir.Value{length, s.Binary(ir.Add, to, start), s.Binary(ir.Add, from, start)}, s.firstIsLeft, func(v []ir.Value) []ir.Value {
			s.Store(v[1], s.Load(v[2], 1))
			return []ir.Value{s.plus(v[0], -1), s.plus(v[1], step), s.plus(v[2], step)}
		})
		s.Jump(end)
	}
	s.When(s.Test(ir.ULess, from, to), func() { copyFrom(s.plus(length, -1), -1) })
	copyFrom(s.Word(0), 1)
	s.Block = end
}

// divideByLoop is long division of magnitudes, a bit at a time. The remainder never needs a 65th
// bit, as it is at most the part of the dividend that has been brought down.
func (s *source) divideByLoop(x, y ir.Value, signed bool) (quotient, remainder ir.Value) {
	zero, one := s.Like(x, 0), s.Like(x, 1)
	negatedIf := func(sign, v ir.Value) ir.Value {
		if !signed {
			return v
		}
		return s.Select(s.IsNegative(sign), s.Negate(v), v)
	}
	start := []ir.Value{s.Word(64), negatedIf(x, x), zero, zero, negatedIf(y, y), s.Binary(ir.Xor, x, y), x}
	end := s.loop(start, s.firstIsLeft, func(v []ir.Value) []ir.Value {
		dividend, quotient, divisor := v[1], v[2], v[4]
		remainder := s.Concat(s.Extract(v[3], 0, 63), s.Extract(dividend, 63, 1))
		fits := s.Test(ir.ULessEq, divisor, remainder)
		return []ir.Value{
			s.plus(v[0], -1), s.Binary(ir.Shl, dividend, one), s.Concat(s.Extract(quotient, 0, 63), fits),
			s.Select(fits, s.Binary(ir.Sub, remainder, divisor), remainder),
		}
	})
	return negatedIf(end[5], end[2]), negatedIf(end[6], end[3])
}
