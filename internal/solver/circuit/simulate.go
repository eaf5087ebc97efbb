package circuit

import (
	"math/bits"
	"slices"
)

// Block holds a literal's value under Patterns assignments at once.
type Block [Lanes]uint64

const (
	// Lanes is how many machine words a Block has.
	Lanes = 1 << (PatternBits - 6)
	// PatternBits is how many inputs one Block can enumerate.
	PatternBits = 9
	// Patterns is how many assignments a Block holds.
	Patterns = 1 << PatternBits
)

// Simulation is a cone compiled to straight-line code. A gate's storage is reused after its last
// user, so that even a large cone runs in the cache.
type Simulation struct {
	Inputs []Lit // in increasing order

	steps   []step
	blocks  []Block // False, the inputs, and then the gates
	outputs []Lit   // numbered as blocks
}

// step is a gate whose literals are numbered as blocks.
type step struct {
	Gate
	out uint32
}

// Compile prepares to simulate the outputs.
func (g *Graph) Compile(outputs ...Lit) *Simulation {
	cone := g.Cone(outputs...)
	g.places = append(g.places, make([]place, len(g.gates)-len(g.places))...)
	s := &Simulation{steps: make([]step, 0, len(cone))}
	for i, x := range cone {
		g.places[x>>1] = place{}
		if g.Gate(x).Kind == Input {
			s.Inputs = append(s.Inputs, x)
		}
		for _, y := range g.Gate(x).Operands() {
			g.places[y>>1].lastUser = uint32(i)
		}
	}
	slices.Sort(s.Inputs)
	for i, x := range s.Inputs {
		g.places[x>>1].block = uint32(1 + i)
	}
	for _, x := range outputs {
		g.places[x>>1].lastUser = uint32(len(cone))
	}
	count, free := uint32(1+len(s.Inputs)), []uint32(nil)
	renumber := func(x Lit) Lit { return Lit(g.places[x>>1].block)<<1 | x.Sign() }
	for i, x := range cone {
		next := step{Gate: *g.Gate(x)}
		if next.Kind == Input {
			continue
		}
		for j, y := range next.Operands() {
			if next.In[j] = renumber(y); g.places[y>>1].lastUser == uint32(i) && g.Gate(y).Kind != Input {
				free = append(free, g.places[y>>1].block)
			}
		}
		if last := len(free) - 1; last >= 0 {
			next.out, free = free[last], free[:last]
		} else {
			next.out, count = count, count+1
		}
		g.places[x>>1].block = next.out
		s.steps = append(s.steps, next)
	}
	for _, x := range outputs {
		s.outputs = append(s.outputs, renumber(x))
	}
	s.blocks = make([]Block, count)
	return s
}

type place struct{ block, lastUser uint32 }

// Gates is how many gates each Run computes.
func (s *Simulation) Gates() int { return len(s.steps) }

// Input returns the values of Inputs[i], for the caller to set.
func (s *Simulation) Input(i int) *Block { return &s.blocks[1+i] }

// Output returns the values of an output in the last Run.
func (s *Simulation) Output(i int) Block {
	x := s.outputs[i]
	values := s.blocks[x>>1]
	for w := range values {
		values[w] ^= x.mask()
	}
	return values
}

// Lane returns one word of Output(i).
func (s *Simulation) Lane(i, lane int) uint64 {
	x := s.outputs[i]
	return s.blocks[x>>1][lane] ^ x.mask()
}

// Assign makes these inputs true in a pattern, and the others false.
func (s *Simulation) Assign(pattern int, ones []Lit) {
	lane, bit := pattern/64, uint64(1)<<(pattern%64)
	for i := range s.Inputs {
		s.Input(i)[lane] &^= bit
	}
	for _, x := range ones {
		if i, ok := slices.BinarySearch(s.Inputs, x); ok {
			s.Input(i)[lane] |= bit
		}
	}
}

// Find returns a pattern of the last Run in which an output had the value, or -1.
func (s *Simulation) Find(output int, value Lit) int {
	x := s.outputs[output] ^ value.Not()
	for w, word := range &s.blocks[x>>1] {
		if word != x.mask() {
			return 64*w + bits.TrailingZeros64(word^x.mask())
		}
	}
	return -1
}

// Holds returns the value of Inputs[i] in a pattern.
func (s *Simulation) Holds(i, pattern int) bool { return s.Input(i)[pattern/64]>>(pattern%64)&1 != 0 }

// Enumerate sets the inputs so that each pattern spells its own number, counting on from the
// blocks before this one.
func (s *Simulation) Enumerate(block int) {
	for i := range s.Inputs {
		for w := range Lanes {
			if i < len(Columns) {
				s.Input(i)[w] = Columns[i]
			} else {
				s.Input(i)[w] = -uint64((block*Lanes + w) >> (i - len(Columns)) & 1)
			}
		}
	}
}

// Ones returns the inputs that are true in a pattern.
func (s *Simulation) Ones(pattern int) (ones []Lit) {
	for i, x := range s.Inputs {
		if s.Holds(i, pattern) {
			ones = append(ones, x)
		}
	}
	return ones
}

func (x Lit) mask() uint64 { return -uint64(x & 1) }

// Run computes every gate. XORs, the conditions of multiplexers and the first operands of
// majorities are never complemented, nor is a multiplexer's first arm.
func (s *Simulation) Run() {
	blocks := s.blocks
	for i := range s.steps {
		n := &s.steps[i]
		out, a, b := &blocks[n.out], &blocks[n.In[0]>>1], &blocks[n.In[1]>>1]
		switch n.Kind {
		case And:
			p, q := n.In[0].mask(), n.In[1].mask()
			for w := 0; w < Lanes; w += 4 {
				out[w] = (a[w] ^ p) & (b[w] ^ q)
				out[w+1] = (a[w+1] ^ p) & (b[w+1] ^ q)
				out[w+2] = (a[w+2] ^ p) & (b[w+2] ^ q)
				out[w+3] = (a[w+3] ^ p) & (b[w+3] ^ q)
			}
		case Xor:
			for w := 0; w < Lanes; w += 4 {
				out[w] = a[w] ^ b[w]
				out[w+1] = a[w+1] ^ b[w+1]
				out[w+2] = a[w+2] ^ b[w+2]
				out[w+3] = a[w+3] ^ b[w+3]
			}
		case Ite:
			c, r := &blocks[n.In[2]>>1], n.In[2].mask()
			for w := range out {
				out[w] = a[w]&b[w] | (c[w]^r)&^a[w]
			}
		default:
			c, q, r := &blocks[n.In[2]>>1], n.In[1].mask(), n.In[2].mask()
			for w := range out {
				y, z := b[w]^q, c[w]^r
				out[w] = a[w]&(y|z) | y&z
			}
		}
	}
}
