package path

import (
	"slices"

	"cupel/internal/term"
)

// Graft repeats, on the end of one path, conditions that were met after another.
type Graft struct {
	facts  *Facts
	copies map[*Path]*Path // nil for those that are impossible
}

// Graft starts to copy what follows base, which the current path must extend, onto the current path.
func (f *Facts) Graft(base *Path) Graft { return Graft{f, map[*Path]*Path{base: f.at}} }

// MoveTo moves the facts to the copy of a path that extends the base, unless they contradict it.
// Paths that share a start have copies that do.
func (g Graft) MoveTo(p *Path) bool {
	var missing []*Path
	copied, known := g.copies[p]
	for ; !known; copied, known = g.copies[p] {
		missing, p = append(missing, p), p.parent
	}
	if copied != nil {
		g.facts.MoveTo(copied)
	}
	for _, next := range slices.Backward(missing) {
		if copied != nil && g.facts.repeat(next) {
			copied = g.facts.at
		} else {
			copied = nil
		}
		g.copies[next] = copied
	}
	return copied != nil
}

func (f *Facts) repeat(p *Path) bool {
	mark, cond := len(f.trail), f.Decide(p.cond)
	possible := cond != term.False && f.learn(cond, learnDepth)
	for _, known := range p.facts {
		possible = possible && f.restrict(known.term, known.Range, 0)
	}
	if !possible {
		f.unbind(mark)
		return false
	}
	f.seal(cond, mark)
	return true
}
