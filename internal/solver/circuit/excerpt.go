package circuit

import "context"

// Excerpt is a copy of some cones in a graph of their own, which another goroutine can work on.
type Excerpt struct {
	*Graph
	copies    []Lit       // by the original's gate
	originals map[Lit]Lit // of the inputs
}

// Excerpt copies the cones of roots, with their lemmas.
func (g *Graph) Excerpt(ctx context.Context, roots ...Lit) *Excerpt {
	e := &Excerpt{Graph: New(ctx), copies: make([]Lit, len(g.gates)), originals: map[Lit]Lit{}}
	cone := g.Cone(roots...)
	isInCone := func(x Lit) bool { return g.marks[x>>1] == g.epoch }
	for _, w := range g.words {
		for bit := range w.width {
			if isInCone(w.first + Lit(2*bit)) {
				for i, x := range e.RankedInputs(w.width, w.rank) {
					e.copies[w.first.Index()+i], e.originals[x] = x, w.first+Lit(2*i)
				}
				break
			}
		}
	}
	for _, x := range cone {
		if n := g.Gate(x); n.Kind != Input {
			e.copies[x>>1] = e.Build(Gate{In: [3]Lit{e.Copy(n.In[0]), e.Copy(n.In[1]), e.Copy(n.In[2])}, Kind: n.Kind})
		}
	}
	for _, x := range cone {
		for _, l := range g.lemmas[x] {
			if isInCone(l[0]) && isInCone(l[1]) && isInCone(l[2]) {
				e.NoteImpossible(e.Copy(l[0]).Not(), e.Copy(l[1]).Not(), e.Copy(l[2]).Not())
			}
		}
	}
	return e
}

// Copy returns the copy of a literal in the cones.
func (e *Excerpt) Copy(x Lit) Lit { return e.copies[x>>1] ^ x.Sign() }

// Originals returns the inputs that some of the excerpt's are copies of.
func (e *Excerpt) Originals(inputs []Lit) []Lit {
	originals := make([]Lit, len(inputs))
	for i, x := range inputs {
		originals[i] = e.originals[x]
	}
	return originals
}
