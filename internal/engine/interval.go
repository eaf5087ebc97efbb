package engine

import (
	"math"

	"cupel/internal/ir"
	"cupel/internal/term"
	"cupel/internal/term/float"
)

// A float's circuit hides from the ranges of terms what is plain from intervals: that a weighted
// mean of two numbers from 0 to 1 is one too. So the engine keeps intervals among its path's facts.

// floatTest is what a Boolean that compares two floats means.
type floatTest struct {
	format   float.Format
	a, b     term.T
	outcomes uint8
}

// boundFloat records the interval of an operation's result, and returns the result and its inRange,
// which intervals may have decided.
func (m *machine) boundFloat(in *instr, source, u float.Unit, x [3]term.T, result, inRange term.T) (term.T, term.T) {
	t, from, to := m.terms, source.Format, u.Format
	rounds := in.op != ir.FCompare && in.op != ir.FToSInt && in.op != ir.FToUInt
	if m.replay != nil || t.IsConst(result) || rounds && u.Mode != t.Const(float.ModeWidth, uint64(float.NearestEven)) {
		return result, inRange
	}
	if in.op == ir.SIntToF || in.op == ir.UIntToF {
		if r := m.facts.Range(x[0]); to.HasIntervals() && in.width <= 64 {
			m.boundConversion(in, r, to, result)
		}
		return result, inRange
	}
	if !from.HasIntervals() {
		return result, inRange
	}
	a, ordered := from.IntervalOf(m.facts.Range(x[0]))
	b := a
	if len(in.args) > 1 {
		var also bool
		b, also = from.IntervalOf(m.facts.Range(x[1]))
		ordered = ordered && also
	}
	switch {
	case in.op == ir.FCompare:
		return m.decideFloats(floatTest{from, x[0], x[1], uint8(in.imm)}, result, a, b, ordered), inRange
	case !ordered:
	case in.op >= ir.FAdd && in.op <= ir.FDiv || in.op == ir.FSqrt:
		if i, ok := from.Apply(nativeOps[in.op], a, b); ok {
			m.facts.Bound(result, to.RangeOf(i))
		}
	case in.op == ir.FConvert && to == float.Double:
		m.facts.Bound(result, to.RangeOf(a))
	case in.op == ir.FConvert && to == float.Single:
		m.facts.Bound(result, to.RangeOf(float.Interval{Low: float64(float32(a.Low)), High: float64(float32(a.High))}))
	case (in.op == ir.FToSInt || in.op == ir.FToUInt) && t.Width(result) <= 64:
		limit, least := math.Ldexp(1, int(t.Width(result))-1), 0.0
		if in.op == ir.FToSInt {
			least = -limit
		}
		if a.Low >= least && a.High < limit {
			m.facts.Bound(result, term.SignedBetween(int64(a.Low), int64(a.High), t.Width(result)))
			inRange = term.True
		}
	}
	return result, inRange
}

func (m *machine) boundConversion(in *instr, r term.Range, to float.Format, result term.T) {
	ends, signed := [2]uint64{r.Min, r.Max}, in.op == ir.SIntToF
	if signed {
		ends = [2]uint64{uint64(r.SMin) & term.Mask(in.width), uint64(r.SMax) & term.Mask(in.width)}
	}
	low, lowKnown := float.NativeFromInt(to, ends[0], in.width, signed)
	high, highKnown := float.NativeFromInt(to, ends[1], in.width, signed)
	if lowKnown && highKnown {
		i, _ := to.IntervalOf(term.Exactly(low, to.Width()).Join(term.Exactly(high, to.Width())))
		m.facts.Bound(result, to.RangeOf(i))
	}
}

func (m *machine) decideFloats(test floatTest, holds term.T, a, b float.Interval, ordered bool) term.T {
	possible := float.Outcomes(a, b)
	if !ordered {
		possible |= float.Unordered
	}
	if possible&test.outcomes == 0 || possible&^test.outcomes == 0 {
		return term.Bool(possible&test.outcomes != 0)
	}
	if m.floatTests == nil {
		m.floatTests, m.facts.Implies = map[term.T]floatTest{}, m.floatImplications
	}
	m.floatTests[holds] = test
	test.outcomes ^= float.Equal | float.Greater | float.Less | float.Unordered
	m.floatTests[holds^1] = test
	return holds
}

// floatImplications narrows the operands of a comparison that has come out as cond says.
func (m *machine) floatImplications(cond term.T, restrict func(term.T, term.Range)) {
	test, ok := m.floatTests[cond]
	if !ok {
		return
	}
	f := test.format
	a, aOrdered := f.IntervalOf(m.facts.Range(test.a))
	b, bOrdered := f.IntervalOf(m.facts.Range(test.b))
	if test.outcomes&float.Unordered == 0 || aOrdered && bOrdered {
		restrict(test.a, f.RangeOf(f.Narrow(a, b, test.outcomes)))
		restrict(test.b, f.RangeOf(f.Narrow(b, a, float.Mirror(test.outcomes))))
	}
}
