package engine

import (
	"slices"

	"cupel/internal/term"
)

// shrinkBudget is how many terms may be evaluated in making a counterexample plainer.
const shrinkBudget = 300_000

// plainest returns a model that violates the same obligation with smaller inputs, where it can find
// them quickly. What is left that is not zero is then what matters.
func (m *machine) plainest(model *term.Model, violation term.T) *term.Model {
	if m.hasQuantifiers() {
		return model // which cannot be evaluated
	}
	t, model := m.terms, model.Clone()
	e, tries := t.NewEvaluator(model), shrinkBudget/t.Len()
	for _, c := range slices.Backward(m.choices) {
		if tries <= 0 {
			break
		}
		if c.term == term.None || t.Op(c.term) != term.Var || t.Width(c.term) > 64 {
			continue
		}
		width, found := t.Width(c.term), e.Uint(c.term)
		for _, candidate := range smallerThan(found, width) {
			if tries--; tries < 0 || !t.Range(c.term).Contains(candidate, width) {
				continue
			}
			if model.Set(t.VarIndex(c.term), candidate); e.Holds(violation) && len(m.memory.Lemmas(e)) == 0 {
				break
			}
			model.Set(t.VarIndex(c.term), found)
		}
	}
	return model
}

// smallerThan lists some numbers that are nearer to zero than value, nearest first.
func smallerThan(value uint64, width uint32) (candidates []uint64) {
	signed := term.Signed(value, width)
	for _, size := range []int64{0, 1, 2, 10, 100, 1000} {
		switch {
		case signed > size || signed < -size && size == 0:
			candidates = append(candidates, uint64(size))
		case signed < -size:
			candidates = append(candidates, uint64(size), uint64(-size)&term.Mask(width))
		}
	}
	return candidates
}
