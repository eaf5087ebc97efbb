package blast

import (
	"slices"

	"cupel/internal/deep"
	"cupel/internal/solver/circuit"
	"cupel/internal/term"
)

// Containers and sorts only move their data about and compare it. A comparison of two words that
// are each chosen among a few inputs is therefore built from comparisons of those inputs, under the
// same choices. The solver then reasons once about where a word came from, not once for each bit.

// selection is a word that multiplexers choose among sources.
type selection struct {
	sources   []*source
	cond      circuit.Lit
	then, els *selection  // nil for a source, or a choice
	cases     []term.Case // of a choice, whose sources match them
}

// source is a word made only of inputs and constants.
type source struct {
	id         int
	bits       circuit.Word
	constant   bool
	neighbours []*source // those that it has been compared with
}

// field is some bits of a term.
type field struct {
	of         term.T
	low, width int
}

const (
	maxSources        = 16
	minSelectionWidth = 4 // narrower words are cheaper bit by bit
)

// selectionOf returns nil if the field is computed, or has too many sources.
func (b *Blaster) selectionOf(f field) *selection {
	if b.stack.IsFull() {
		return deep.Afresh(&b.stack, func() *selection { return b.selectionOf(f) })
	}
	defer b.stack.Enter().Leave()
	s, ok := b.selections[f]
	if !ok {
		s = b.newSelection(f)
		b.selections[f] = s
	}
	return s
}

func (b *Blaster) newSelection(f field) *selection {
	n := b.table.Node(f.of)
	switch n.Op {
	case term.Ite:
		return b.merge(n, f)
	case term.Extract:
		return b.selectionOf(field{n.A, f.low + int(n.Imm), f.width})
	case term.Choice:
		s := &selection{cases: b.table.Cases(f.of)}
		for _, c := range s.cases {
			s.sources = append(s.sources, b.sourceOf(circuit.ConstWord(c.Value>>f.low, f.width)))
		}
		return s
	case term.Concat:
		if split := b.width(n.B); f.low >= split {
			return b.selectionOf(field{n.A, f.low - split, f.width})
		} else if f.low+f.width <= split {
			return b.selectionOf(field{n.B, f.low, f.width})
		}
	case term.Var, term.Select, term.Const, term.SignExtend:
	default:
		return nil
	}
	w := b.low(f.of, f.low+f.width)[f.low:]
	if slices.ContainsFunc(w, func(x circuit.Lit) bool { return b.graph.Gate(x).Kind > circuit.Input }) {
		return nil
	}
	return &selection{sources: []*source{b.sourceOf(w)}}
}

func (b *Blaster) sourceOf(w circuit.Word) *source {
	key := w.Key()
	s := b.sources[key]
	if s == nil {
		s = &source{id: len(b.sources), bits: slices.Clone(w), constant: slices.Max(w).IsConst()}
		b.sources[key] = s
	}
	return s
}

func (b *Blaster) merge(ite term.Node, f field) *selection {
	then := b.selectionOf(field{ite.B, f.low, f.width})
	if then == nil {
		return nil
	}
	els := b.selectionOf(field{ite.C, f.low, f.width})
	if els == nil || els == then {
		return els
	}
	sources := slices.Concat(then.sources, els.sources)
	slices.SortFunc(sources, func(x, y *source) int { return x.id - y.id })
	if sources = slices.Compact(sources); len(sources) > maxSources {
		return nil
	}
	return &selection{sources: sources, cond: b.Bool(ite.A), then: then, els: els}
}

// question asks how a source relates to the value of a selection.
type question struct {
	relation relation
	source   *source
	about    *selection
}

// ask answers a question with a copy of the selection's multiplexers, one bit wide.
func (b *Blaster) ask(q question) circuit.Lit {
	if b.stack.IsFull() {
		return deep.Afresh(&b.stack, func() circuit.Lit { return b.ask(q) })
	}
	defer b.stack.Enter().Leave()
	s := q.about
	if s.then == nil && s.cases == nil {
		return b.relate(q.relation, q.source, s.sources[0])
	}
	answer, ok := b.answers[q]
	switch {
	case ok:
	case s.then != nil:
		answer = b.graph.Ite(s.cond, b.ask(question{q.relation, q.source, s.then}), b.ask(question{q.relation, q.source, s.els}))
	default:
		for i, c := range s.cases {
			answer = b.graph.Or(answer, b.graph.And(b.Bool(c.Guard), b.relate(q.relation, q.source, s.sources[i])))
		}
	}
	b.answers[q] = answer
	return answer
}

// compare builds an Eq, ULess or SLess.
func (b *Blaster) compare(n term.Node) circuit.Lit {
	r := relation{orders: less, signed: n.Op == term.SLess}
	if n.Op == term.Eq {
		r.orders = equal
	}
	width := b.width(n.A)
	x, y := b.selectionOf(field{n.A, 0, width}), b.selectionOf(field{n.B, 0, width})
	if x == nil || y == nil || width < minSelectionWidth {
		holds := r.build(b.graph, b.Word(n.A), b.Word(n.B))
		if n.Op == term.Eq {
			return b.graph.Or(holds, b.identical(n.A, n.B, uint32(width)))
		}
		return holds
	}
	if len(x.sources) > len(y.sources) {
		x, y, r = y, x, r.converse()
	}
	holds := circuit.False
	for _, from := range x.sources {
		holds = b.graph.Or(holds, b.graph.And(b.ask(question{identity, from, x}), b.ask(question{r, from, y})))
	}
	return holds
}
