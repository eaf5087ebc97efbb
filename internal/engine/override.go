package engine

import (
	"maps"
	"strings"

	"cupel/internal/ir"
)

// overrides says which functions a test has replaced. It goes by name, as each module may have its
// own copy of an inline function. States share one until they add to it.
type overrides struct {
	with      map[string]*callee
	conflicts bool // states that disagreed were merged
}

// overridePrimitive replaces a function with the third argument. A language may have no pointer to
// the function itself, so the first may be a wrapper, and the second says how many there are.
func (m *machine) overridePrimitive(c *primitiveCall) {
	outer, replacement := m.pointee(c.state, c.args[0]), m.pointee(c.state, c.args[2])
	if outer == nil || replacement == nil {
		return
	}
	original := outer.declared
	// A pointer to a function that takes its caller's position is to one more wrapper, by this name.
	for depth := c.args[1].Bits; original != nil && (depth > 0 || isReifying(original)); depth -= min(depth, 1) {
		original = m.firstCallee(original)
	}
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

func isReifying(s *ir.Symbol) bool {
	return strings.Contains(s.Name, "reify.shim") || strings.HasPrefix(s.Name, "_RNS")
}

func (m *machine) firstCallee(s *ir.Symbol) *ir.Symbol {
	if m.resolve(s).Func == nil {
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
