package circuit

// And holds when both do.
func (g *Graph) And(a, b Lit) Lit {
	a, b = min(a, b), max(a, b)
	switch a {
	case False, b.Not():
		return False
	case True, b:
		return b
	}
	if x, ok := g.andOfGate(b, a); ok {
		return x
	}
	if x, ok := g.andOfGate(a, b); ok {
		return x
	}
	if x, ok := g.recognise(Gate{In: [3]Lit{a, b}, Kind: And}); ok {
		return x
	}
	return g.intern(And, a, b, False)
}

// andOfGate simplifies a AND b where b decides one of a's operands.
func (g *Graph) andOfGate(a, b Lit) (x Lit, ok bool) {
	n := *g.Gate(a)
	if n.Kind == Ite && n.In[0] == b&^1 {
		return g.And(b, n.In[1+b.Sign()]^a.Sign()), true
	}
	if n.Kind != And {
		return False, false
	}
	other := g.Gate(b)
	for i := range 2 {
		p, q := n.In[i], n.In[1-i]
		switch {
		case g.implies(b, p.Not()):
			return b * a.Sign(), true
		case a.Sign() == False && b == p:
			return a, true
		case a.Sign() == False:
		case g.implies(b, p):
			return g.And(b, q.Not()), true
		case b.Sign() == False || other.Kind != And:
		case other.In[0] == p.Not():
			return g.Ite(p, q, other.In[1]).Not(), true
		case other.In[1] == p.Not():
			return g.Ite(p, q, other.In[0]).Not(), true
		}
	}
	return False, false
}

// implies reports whether b is a, or is an operand of the conjunction a.
func (g *Graph) implies(a, b Lit) bool {
	n := g.Gate(a)
	return a == b || a.Sign() == False && n.Kind == And && (n.In[0] == b || n.In[1] == b)
}

// Or holds when either does.
func (g *Graph) Or(a, b Lit) Lit { return g.And(a.Not(), b.Not()).Not() }

// Ite is a if cond holds, else b.
func (g *Graph) Ite(cond, a, b Lit) Lit {
	if cond.Sign() == True {
		cond, a, b = cond.Not(), b, a
	}
	if cond == False || a == b {
		return b
	}
	a, b = g.given(a, cond), g.given(b, cond.Not())
	switch {
	case a == b:
		return a
	case a == b.Not():
		return g.Xor(cond, b)
	case a.IsConst():
		return g.And(cond.Not(), b^a) ^ a
	case b.IsConst():
		return g.And(cond, a^b) ^ b
	}
	sign := a.Sign()
	return g.intern(Ite, cond, a^sign, b^sign) ^ sign
}

// given returns x, or a part of it that equals it whenever fact holds.
func (g *Graph) given(x, fact Lit) Lit {
	if x&^1 == fact&^1 {
		return Bool(x == fact)
	}
	n := g.Gate(x)
	switch {
	case n.Kind == Ite && n.In[0] == fact&^1:
		return n.In[1+fact.Sign()] ^ x.Sign()
	case n.Kind != And:
		return x
	case n.In[0] == fact:
		return n.In[1] ^ x.Sign()
	case n.In[1] == fact:
		return n.In[0] ^ x.Sign()
	case n.In[0] == fact.Not() || n.In[1] == fact.Not():
		return x.Sign()
	default:
		return x
	}
}

// Majority holds when at least two do.
func (g *Graph) Majority(a, b, c Lit) Lit {
	a, b = min(a, b), max(a, b)
	b, c = min(b, c), max(b, c)
	a, b = min(a, b), max(a, b)
	switch {
	case a == b || b == c:
		return b
	case a == b.Not():
		return c
	case b == c.Not():
		return a
	case a.IsConst():
		return g.And(b^a, c^a) ^ a
	}
	// Along sign extensions a carry meets the same pair again, and matters only when they differ.
	if n := g.Gate(c); n.Kind == Majority {
		for i, rest := range n.In {
			p, q := n.In[(i+1)%3], n.In[(i+2)%3]
			if p, q = min(p, q), max(p, q); p^a == q^b && (p ^ a).IsConst() {
				return g.Majority(a, b, rest^c.Sign())
			}
		}
	}
	sign := a.Sign()
	return g.intern(Majority, a^sign, b^sign, c^sign) ^ sign
}

// All holds when every one does. Its tree splits at powers of two, so that comparisons of one word
// with many constants share a decoder.
func (g *Graph) All(xs []Lit) Lit {
	switch len(xs) {
	case 0:
		return True
	case 1:
		return xs[0]
	}
	half := 1
	for 2*half < len(xs) {
		half *= 2
	}
	return g.And(g.All(xs[:half]), g.All(xs[half:]))
}

// Any holds when at least one does.
func (g *Graph) Any(xs []Lit) Lit { return g.All(Word(xs).Not()).Not() }

// Build returns the gate n, which must have operands, simplified.
func (g *Graph) Build(n Gate) Lit {
	switch a, b, c := n.In[0], n.In[1], n.In[2]; n.Kind {
	case And:
		return g.And(a, b)
	case Xor:
		return g.Xor(a, b)
	case Ite:
		return g.Ite(a, b, c)
	default:
		return g.Majority(a, b, c)
	}
}
