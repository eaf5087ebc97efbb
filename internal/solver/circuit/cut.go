package circuit

import "slices"

// Columns are the truth tables of six inputs.
var Columns = [6]uint64{
	0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
}

// cut is a few gates that separate another from the inputs, in increasing order.
type cut struct {
	leaves [len(Columns) + 2]Lit
	size   int
}

func (c *cut) add(x Lit) {
	at, found := slices.BinarySearch(c.leaves[:c.size], x&^1)
	if !found {
		copy(c.leaves[at+1:], c.leaves[at:c.size])
		c.leaves[at] = x &^ 1
		c.size++
	}
}

// recognise looks through a little logic below an AND or XOR, in case it is only a sum, a multiplexer
// or a majority of the gates there. Case analysis hides sums, and bit tricks hide the other two.
func (g *Graph) recognise(n Gate) (x Lit, ok bool) {
	const maxOpened = 8
	isLogic := func(x Lit) bool { kind := g.Gate(x).Kind; return kind == And || kind == Ite }
	a, b := n.In[0], n.In[1]
	if g.recognising || !isLogic(a) && !isLogic(b) || n.Kind == And && isLogic(a) != isLogic(b) {
		return False, false
	}
	// The gates built here are already the simplest.
	g.recognising = true
	defer func() { g.recognising = false }()
	var c cut
	c.add(a)
	c.add(b)
	for range maxOpened {
		at := c.size - 1
		for at >= 0 && !isLogic(c.leaves[at]) {
			at--
		}
		if at < 0 && n.Kind == Xor && g.Gate(c.leaves[c.size-1]).Kind == Xor {
			at = c.size - 1
		}
		if at < 0 || c.size > len(Columns) {
			break
		}
		operands := g.Gate(c.leaves[at]).Operands()
		c.size = len(slices.Delete(c.leaves[:c.size], at, at+1))
		apart := c.size + len(operands)
		for _, y := range operands {
			c.add(y)
		}
		if c.size == apart || c.size > len(Columns) {
			continue
		}
		table := g.truthTable(&c, &n)
		if x, ok := g.sumWithTable(&c, table); ok {
			return x, true
		}
		if form, ok := ternaryForms[uint8(table)]; ok && c.size == len(form.In) {
			for i, y := range form.In {
				form.In[i] = c.leaves[y.Index()] ^ y.Sign()
			}
			return g.Build(form), true
		}
	}
	return False, false
}

// apply is the meaning of the gates.
func (k Kind) apply(a, b, c uint64) uint64 {
	switch k {
	case And:
		return a & b
	case Xor:
		return a ^ b
	case Ite:
		return a&b | c&^a
	default:
		return a&(b|c) | b&c
	}
}

// ternaryForms holds the multiplexers and majorities of three leaves, by truth table.
var ternaryForms = func() map[uint8]Gate {
	forms := map[uint8]Gate{}
	for code := range Lit(6 * 6 * 6) {
		a, b, c := code%6, code/6%6, code/36
		if 1<<a.Index()|1<<b.Index()|1<<c.Index() != 7 {
			continue
		}
		for _, kind := range []Kind{Ite, Majority} {
			table := kind.apply(Columns[a>>1]^a.mask(), Columns[b>>1]^b.mask(), Columns[c>>1]^c.mask())
			forms[uint8(table)] = Gate{In: [3]Lit{a, b, c}, Kind: kind}
		}
	}
	return forms
}()

func (g *Graph) truthTable(c *cut, n *Gate) uint64 {
	var in [3]uint64
	for i, x := range n.Operands() {
		if at := slices.Index(c.leaves[:c.size], x&^1); at >= 0 {
			in[i] = Columns[at] ^ x.mask()
		} else {
			in[i] = g.truthTable(c, g.Gate(x)) ^ x.mask()
		}
	}
	return n.Kind.apply(in[0], in[1], in[2])
}

func (g *Graph) sumWithTable(c *cut, table uint64) (sum Lit, ok bool) {
	sum = Lit(table & 1)
	table ^= sum.mask()
	rest := table
	for i, column := range Columns {
		rest ^= column & -(table >> (1 << i) & 1)
	}
	if rest != 0 {
		return False, false
	}
	for i, leaf := range c.leaves[:c.size] {
		if table>>(1<<i)&1 != 0 {
			sum = g.Xor(sum, leaf)
		}
	}
	return sum, true
}
