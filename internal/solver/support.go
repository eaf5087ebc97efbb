package solver

import (
	"slices"

	"cupel/internal/deep"
	"cupel/internal/term"
)

// supports remembers the leaves under each term that has few, so that its cone is walked only once.
type supports struct {
	table  *term.Table
	terms  []support
	sets   [][]term.T // each in increasing order
	unions map[[2]int32]int32
	stack  deep.Stack
}

type support struct {
	set  int32 // an index into sets, or manyLeaves
	size int32 // at least how many terms it is made of; zero until it has been visited
}

const (
	noLeaves   = 0
	manyLeaves = -1
	fewLeaves  = 64
)

func newSupports(t *term.Table) supports {
	return supports{table: t, sets: [][]term.T{noLeaves: nil}, unions: map[[2]int32]int32{}}
}

func isLeaf(op term.Op) bool { return op == term.Var || op == term.Select }

func (s *supports) of(x term.T) support {
	if x.Index() >= len(s.terms) {
		s.terms = append(s.terms, make([]support, s.table.Len()-len(s.terms))...)
	}
	if s.terms[x.Index()].size == 0 {
		s.terms[x.Index()] = s.compute(x &^ 1)
	}
	return s.terms[x.Index()]
}

func (s *supports) compute(x term.T) support {
	if s.stack.IsFull() {
		return deep.Afresh(&s.stack, func() support { return s.compute(x) })
	}
	defer s.stack.Enter().Leave()
	own := support{noLeaves, 1}
	if isLeaf(s.table.Op(x)) {
		own.set, s.sets = int32(len(s.sets)), append(s.sets, []term.T{x})
	}
	var buffer [3]term.T
	for _, y := range s.table.Operands(buffer[:0], x) {
		part := s.of(y)
		own = support{s.union(own.set, part.set), min(own.size+part.size, int32(x.Index()))}
	}
	return own
}

func (s *supports) union(a, b int32) int32 {
	a, b = min(a, b), max(a, b)
	switch a {
	case manyLeaves:
		return manyLeaves
	case noLeaves, b:
		return b
	}
	set, ok := s.unions[[2]int32{a, b}]
	if ok {
		return set
	}
	both := slices.Concat(s.sets[a], s.sets[b])
	slices.Sort(both)
	switch both = slices.Compact(both); {
	case len(both) > fewLeaves:
		set = manyLeaves
	case len(both) == len(s.sets[a]):
		set = a
	case len(both) == len(s.sets[b]):
		set = b
	default:
		set, s.sets = int32(len(s.sets)), append(s.sets, both)
	}
	s.unions[[2]int32{a, b}] = set
	return set
}
