package why3

import (
	"fmt"
	"slices"

	"cupel/internal/ir"
)

// global is a variable or a function whose address a module takes. Its block's number is 1 more than its index.
type global struct {
	*ir.Symbol
	name string
}

func (t *translation) addressOf(s *ir.Symbol, offset uint64) value {
	if t.Contracts.Clause(s) == nil {
		s = must(t.Program.Resolve(s))
	}
	if s.Linkage == ir.UndefinedWeak {
		return t.reinterpret(t.sizeOf(offset), t.target.Pointer())
	}
	i := slices.IndexFunc(t.globals, func(g global) bool { return g.Symbol == s })
	if i < 0 {
		i, t.globals = len(t.globals), append(t.globals, global{s, t.names.fresh("global_" + s.Name)})
	}
	v := plain(t.target.Pointer(), t.globals[i].name)
	if v.symbol = s; offset != 0 {
		v.term, v.origin, v.symbol = apply("Ptr.move", v.term, t.size.Literal(offset)), v.term, nil
	}
	return v
}

// maxContents bounds the variables whose bytes are stated. Nothing is known of those of a larger one.
const maxContents = 4096

// describeEnvironment declares the globals that a body mentions, and what is known of them on entry.
func (t *translation) describeEnvironment(body string, atStart bool) {
	used := map[string]bool{}
	for _, word := range identifier().FindAllString(body, -1) {
		used[word] = true
	}
	var facts []string
	if t.tracksDefinedness {
		facts = append(facts, "State.initialised entry_state")
	}
	pending := slices.DeleteFunc(slices.Clone(t.globals), func(g global) bool { return !used[g.name] })
	for ; len(pending) > 0; pending = pending[1:] {
		g := pending[0]
		t.declare("constant %s : ptr = Ptr.first %d", g.name, slices.Index(t.globals, g)+1)
		load := g.Global
		if load == nil {
			load = g.Declared
		}
		if facts = append(facts, apply("State.made entry_state", g.name)); load == nil {
			continue
		}
		variable, storage := must(load()), "State.variable"
		if variable.ReadOnly {
			storage = "State.read_only"
		}
		facts = append(facts, equal(apply("State.storage entry_state", g.name), storage), t.aligned(g.name, t.sizeOf(variable.Align)))
		if g.Global != nil || variable.Size > 0 { // a declaration need not give an array's length
			facts = append(facts, equal(apply("State.block_size entry_state", g.name), t.size.Literal(variable.Size)))
		}
		if g.Global != nil && (variable.ReadOnly || atStart) && variable.Size <= maxContents {
			contents, pointees := t.contents(g.name, variable)
			facts = append(facts, contents...)
			for _, other := range t.globals {
				if slices.Contains(pointees, other.name) && !used[other.name] {
					used[other.name], pending = true, append(pending, other)
				}
			}
		}
	}
	t.declare("predicate environment = %s\n", and(facts...))
}

// contents returns the facts that give a variable's bytes, and the names of the globals that those point to.
func (t *translation) contents(name string, variable *ir.Global) (facts, pointees []string) {
	at := func(offset uint64) string { return apply("Ptr.move", name, t.size.Literal(offset)) }
	skipped := slices.Clone(variable.Undefined)
	for _, r := range variable.Relocations {
		if skipped = append(skipped, r.Span); r.Minus == nil && r.Size == t.target.Pointer().Bytes() {
			p := t.addressOf(r.Symbol, r.Addend)
			facts, pointees = append(facts, equal(apply("PtrP.load entry_state", at(r.Offset)), p.term)), append(pointees, p.root())
		}
	}
	bytes := slices.Concat(variable.Bytes, make([]byte, variable.Size))
	for offset := range variable.Size {
		if !slices.ContainsFunc(skipped, func(s ir.Span) bool { return offset-s.Offset < s.Size }) {
			facts = append(facts, fmt.Sprintf("State.cell_at entry_state (%s) = State.plain (%d:i8)", at(offset), bytes[offset]))
		}
	}
	return facts, pointees
}
