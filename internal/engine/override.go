package engine

import (
	"maps"

	"cupel/internal/ir"
)

// overrides says which functions a test has replaced. It goes by name, as each module may have its
// own copy of an inline function. States share one until they add to it.
type overrides struct {
	with      map[string]*callee
	conflicts bool // states that disagreed were merged
}

// overridePrimitive replaces a function with the second argument. A language may have no pointer to
// the function itself, so the first argument is a function that only calls one that only calls it.
func (m *machine) overridePrimitive(c *primitiveCall) {
	outer, replacement := m.pointee(c.state, c.args[0]), m.pointee(c.state, c.args[1])
	if outer == nil || replacement == nil {
		return
	}
	original := m.firstCallee(m.firstCallee(outer.declared))
	if original == nil {
		m.leaveGap(always, Unmodelled, "overriding something that is not a named function")
		return
	}
	changed := &overrides{with: map[string]*callee{}}
	if c.overrides != nil {
		maps.Copy(changed.with, c.overrides.with)
		changed.conflicts = c.overrides.conflicts
	}
	changed.with[original.Name], c.overrides = replacement, changed
}

func (m *machine) firstCallee(s *ir.Symbol) *ir.Symbol {
	if s == nil || m.resolve(s).Func == nil {
		return nil
	}
	f := m.loadFunc(m.resolve(s))
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			if in := &b.Instrs[i]; (in.Op == ir.Call || in.Op == ir.Invoke) && in.Args[0].IsConst() {
				return f.Consts[^in.Args[0]].Symbol
			}
		}
	}
	return nil
}

// overridden returns what to call in place of a function, and with which arguments.
func (m *machine) overridden(s *state, to *callee, args []slot) (*callee, []slot) {
	if s.overrides.conflicts {
		m.leaveGap(always, Unmodelled, "overriding a function in only some executions")
	}
	replacement := s.overrides.with[to.declared.Name]
	if replacement == nil {
		return to, args
	}
	if replacement.symbol == nil {
		m.bind(replacement)
	}
	// The original may take its caller's position as one more argument.
	if replacement.code != nil && replacement.code.source.Params == len(args)-1 {
		args = args[:len(args)-1]
	}
	return replacement, args
}

func mergeOverrides(a, b *overrides) *overrides {
	if a == b || a != nil && b != nil && a.conflicts == b.conflicts && maps.Equal(a.with, b.with) {
		return a
	}
	return &overrides{conflicts: true}
}
