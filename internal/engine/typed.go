package engine

import (
	"cupel/internal/ir"
	"cupel/internal/term"
	"cupel/internal/value"
)

// Arbitrary bits are not all values of a type: a _Bool is 0 or 1.

// isOfType holds when a block starts with a value of a type, which may be nil.
func (m *machine) isOfType(s *state, block value.Block, ty *ir.SourceType) term.T {
	holds := term.True
	for _, offset := range ty.Booleans() {
		holds = m.terms.And(holds, m.isBoolean(m.memory.Get(&s.heap, block, offset, 1)))
	}
	return holds
}

func (m *machine) isBoolean(v value.Value) term.T {
	return m.terms.ULessEq(m.memory.Term(v), m.terms.Const(8, 1))
}

// assumeArguments has the entry's arguments be values of their types.
func (m *machine) assumeArguments(s *state, f *ir.Func, args []value.Value) {
	for _, part := range f.ParameterParts(signatureOf(m.entry)) {
		v := args[part.Param]
		switch {
		case part.InMemory:
			m.assume(m.isOfType(s, value.Block(v.Base), part.Type))
		case part.Type.Kind == ir.PointerType && m.proof != nil:
			m.proof.pointeeTypes[v.Sym] = part.Type.Elem
		case !m.program.Target.BigEndian:
			for _, offset := range part.Type.Booleans() {
				if at := offset - part.Offset; at < uint64(v.Size()/8) {
					m.assume(m.isBoolean(m.memory.Extract(v, uint32(8*at), 8)))
				}
			}
		}
	}
}
