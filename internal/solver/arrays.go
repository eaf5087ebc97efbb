package solver

import (
	"cmp"
	"slices"

	"cupel/internal/term"
)

// bindings returns the values of leaves in the evaluator's model.
func (s *Solver) bindings(leaves []term.T) []binding {
	bindings := make([]binding, len(leaves))
	for i, x := range leaves {
		if bindings[i].leaf = x; s.table.Width(x) > 64 {
			bindings[i].wide = s.eval.Big(x)
		} else {
			bindings[i].value = s.eval.Uint(x)
		}
	}
	return bindings
}

// reads returns the bindings of array reads, oldest first.
func (s *Solver) reads(bindings []binding) (reads []binding) {
	for _, b := range bindings {
		if s.table.Op(b.leaf) == term.Select {
			reads = append(reads, b)
		}
	}
	slices.SortFunc(reads, func(a, b binding) int { return cmp.Compare(a.leaf, b.leaf) })
	return reads
}

// bind returns a copy of base with the bindings. Of two reads of one element, the older wins.
func (s *Solver) bind(base *term.Model, bindings []binding) *term.Model {
	t, m := s.table, base.Clone()
	for _, b := range bindings {
		switch {
		case b.wide != nil:
			m.SetWide(t.VarIndex(b.leaf), b.wide)
		case t.Op(b.leaf) == term.Var:
			m.Set(t.VarIndex(b.leaf), b.value)
		}
	}
	// An index may depend on older reads, so each round settles one more level of nesting.
	var indices []uint64
	for reads := s.reads(bindings); len(reads) > 0; {
		s.eval.Use(m)
		next := make([]uint64, len(reads))
		for i, read := range reads {
			next[i] = s.eval.Uint(t.Node(read.leaf).A)
		}
		if slices.Equal(next, indices) {
			break
		}
		indices = next
		for i, read := range slices.Backward(reads) {
			m.SetElement(term.Array(t.Node(read.leaf).Imm), indices[i], read.value)
		}
	}
	return m
}

// congruence returns lemmas, not among known, for the reads among leaves that have one index in the
// evaluator's model. Those whose values agree this time are likely to matter the next.
func (s *Solver) congruence(leaves, known []term.T) (lemmas []term.T) {
	// Pairing each read with only the oldest few keeps a round linear.
	const partners = 4
	type element struct {
		array uint32
		index uint64
	}
	t, readers, seen := s.table, map[element][]term.T{}, map[term.T]bool{term.True: true}
	for _, x := range known {
		seen[x] = true
	}
	for _, read := range slices.Sorted(slices.Values(leaves)) {
		n := t.Node(read)
		if n.Op != term.Select {
			continue
		}
		at := element{n.Imm, s.eval.Uint(n.A)}
		for _, older := range readers[at] {
			if lemma := t.Or(t.Not(t.Eq(t.Node(older).A, n.A)), t.Eq(older, read)); !seen[lemma] {
				seen[lemma], lemmas = true, append(lemmas, lemma)
			}
		}
		if len(readers[at]) < partners {
			readers[at] = append(readers[at], read)
		}
	}
	return lemmas
}
