package solver

import "cupel/internal/term"

// part is some conjuncts that share no variable or array with the others.
type part struct {
	conjuncts []term.T
	leaves    []term.T // their variables and array reads
	size      int      // at least how many terms they are made of
}

// slicer finds cones of influence. It walks each conjunct in turn, and joins its group with that
// of any term that an earlier walk has met.
type slicer struct {
	supports
	met    []int // by term: base plus the conjunct that met it first
	base   int
	arrays map[uint32]int
	groups []group // by conjunct
	leaves []term.T
}

type group struct {
	parent int
	wanted bool
}

// slice returns the conjuncts that are connected to the wanted ones, in their order.
func (s *slicer) slice(conjuncts, wanted []term.T) (p part) {
	s.met = append(s.met, make([]int, s.table.Len()-len(s.met))...)
	s.base += len(s.groups) + 1
	s.groups, s.leaves, s.arrays = s.groups[:0], s.leaves[:0], nil
	for i, x := range conjuncts {
		s.groups = append(s.groups, group{parent: i})
		s.walk(x, i)
	}
	for _, x := range wanted {
		if !s.table.IsConst(x) {
			s.groups[s.find(s.met[x.Index()]-s.base)].wanted = true
		}
	}
	for i, x := range conjuncts {
		if s.groups[s.find(i)].wanted {
			p.conjuncts = append(p.conjuncts, x)
			p.size = min(p.size+int(s.of(x).size), s.table.Len())
		}
	}
	for _, x := range s.leaves {
		if s.groups[s.find(s.met[x.Index()]-s.base)].wanted {
			p.leaves = append(p.leaves, x)
		}
	}
	return p
}

func (s *slicer) find(i int) int {
	for s.groups[i].parent != i {
		s.groups[i].parent = s.groups[s.groups[i].parent].parent
		i = s.groups[i].parent
	}
	return i
}

// meet reports whether x is new. If not, it joins the groups, relying on the conjunct being its
// own group's root, as it is the newest.
func (s *slicer) meet(x term.T, conjunct int) bool {
	if first := s.met[x.Index()] - s.base; first >= 0 {
		s.groups[s.find(first)].parent = conjunct
		return false
	}
	s.met[x.Index()] = s.base + conjunct
	if x &^= 1; isLeaf(s.table.Op(x)) {
		s.leaves = append(s.leaves, x)
	}
	if s.table.Op(x) == term.Select {
		s.joinArray(s.table.Node(x).Imm, conjunct)
	}
	return true
}

func (s *slicer) walk(x term.T, conjunct int) {
	if s.stack.IsFull() {
		s.stack.Continue(func() { s.walk(x, conjunct) })
		return
	}
	defer s.stack.Enter().Leave()
	if s.table.IsConst(x) || !s.meet(x, conjunct) {
		return
	}
	if set := s.of(x).set; set != manyLeaves {
		for _, leaf := range s.sets[set] {
			s.meet(leaf, conjunct)
		}
		return
	}
	var buffer [3]term.T
	for _, y := range s.table.Operands(buffer[:0], x&^1) {
		s.walk(y, conjunct)
	}
}

func (s *slicer) joinArray(array uint32, conjunct int) {
	if other, ok := s.arrays[array]; ok {
		s.groups[s.find(other)].parent = conjunct
	} else if s.arrays == nil {
		s.arrays = map[uint32]int{}
	}
	s.arrays[array] = conjunct
}
