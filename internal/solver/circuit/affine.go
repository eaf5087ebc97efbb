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

// affineOf looks through a little logic below a and b, in case their conjunction is only a sum of
// the gates there, a single one, or a constant. Case analysis hides sums in this way.
func (g *Graph) affineOf(a, b Lit) (x Lit, ok bool) {
	const maxOpened = 8
	opens := func(x Lit) bool { kind := g.Gate(x).Kind; return kind == And || kind == Ite }
	if !opens(a) || !opens(b) {
		return False, false
	}
	var c cut
	c.add(a)
	c.add(b)
	for range maxOpened {
		at := c.size - 1
		for at >= 0 && !opens(c.leaves[at]) {
			at--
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
		if c.size < apart && c.size <= len(Columns) {
			if x, ok := g.sumWithTable(&c, g.truthTable(&c, a)&g.truthTable(&c, b)); ok {
				return x, true
			}
		}
	}
	return False, false
}

func (g *Graph) truthTable(c *cut, x Lit) uint64 {
	if at := slices.Index(c.leaves[:c.size], x&^1); at >= 0 {
		return Columns[at] ^ x.mask()
	}
	n := g.Gate(x)
	a, b := g.truthTable(c, n.In[0]), g.truthTable(c, n.In[1])
	if n.Kind == Ite {
		return (a&b | g.truthTable(c, n.In[2])&^a) ^ x.mask()
	}
	return a&b ^ x.mask()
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
