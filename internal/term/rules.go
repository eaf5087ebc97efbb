package term

import "slices"

// rule rewrites a node of one of its operators to an equal term, or returns None. The node's
// operands are already simplified, and a commuting operator has its constant second.
type rule struct {
	name  string
	ops   []Op
	apply func(t *Table, n Node) T
}

// allRules are tried in order. They are set by init because rules build terms, which reads them.
var (
	allRules  []rule
	rulesByOp [opCount][]uint16
)

func init() {
	allRules = slices.Concat(logicRules(), choiceRules(), iteRules(), sliceRules(), arithmeticRules(), compareRules())
	for id, r := range allRules {
		for _, op := range r.ops {
			rulesByOp[op] = append(rulesByOp[op], uint16(id))
		}
	}
}

func opsFrom(first, last Op, except ...Op) (ops []Op) {
	for op := first; op <= last; op++ {
		if !slices.Contains(except, op) {
			ops = append(ops, op)
		}
	}
	return ops
}

// Fired counts, by name, how often each rewrite has been used.
func (t *Table) Fired() map[string]int {
	counts := make(map[string]int, len(allRules))
	for id, r := range allRules {
		counts[r.name] = t.fired[id]
	}
	return counts
}

// when returns x if cond holds, and else None.
func when(cond bool, x T) T {
	if cond {
		return x
	}
	return None
}

// either tries a rewrite of a commuting node with its operands both ways round.
func either(try func(t *Table, a, b T) T) func(*Table, Node) T {
	return func(t *Table, n Node) T {
		if x := try(t, n.A, n.B); x != None {
			return x
		}
		return try(t, n.B, n.A)
	}
}

// match returns x's node, and whether its operator is op.
func (t *Table) match(x T, op Op) (Node, bool) {
	if t.Op(x) != op {
		return Node{}, false
	}
	return t.Node(x), true
}

func (t *Table) is(x T, value uint64) bool {
	k, ok := t.Uint(x)
	return ok && k == value
}

func (t *Table) isOnes(x T) bool { return t.IsConst(x) && x == t.Ones(t.Width(x)) }

func (t *Table) complementary(a, b T) bool {
	return a == b^1 || t.Op(a) == Not && t.Node(a).A == b || t.Op(b) == Not && t.Node(b).A == a
}

// nonNegative reports whether x's top bit is known to be clear.
func (t *Table) nonNegative(x T) bool {
	if t.Width(x) <= 64 {
		return t.Range(x).SMin >= 0
	}
	n := t.Node(x)
	return n.Op == Concat && t.nonNegative(n.A) || n.Op == Const && t.Big(x).Bit(int(n.Width)-1) == 0
}
