package engine

import (
	"cupel/internal/ir"
	"cupel/internal/value"
)

// symbols gives functions and variables their blocks and their code, as they are reached.
type symbols struct {
	addresses map[*ir.Symbol]value.Value
	symbolAt  map[value.Block]*ir.Symbol
	callees   map[value.Block]*callee
	compiled  map[*ir.Symbol]*code

	variesVariables bool // the user's writable variables that are found from now on may hold anything
}

func newSymbols() symbols {
	return symbols{map[*ir.Symbol]value.Value{}, map[value.Block]*ir.Symbol{}, map[value.Block]*callee{}, map[*ir.Symbol]*code{}, false}
}

// callee is a function as a call site knows it. It is bound when it is first called.
type callee struct {
	declared, symbol *ir.Symbol
	code             *code // nil if it has no body
	primitive        primitive
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(halt{input: err})
	}
	return v
}

func (m *machine) resolve(s *ir.Symbol) *ir.Symbol {
	if s.Module == nil {
		return s // one of the harness's own
	}
	return must(m.program.Resolve(s))
}

func (m *machine) loadFunc(s *ir.Symbol) *ir.Func { return must(s.Func()) }

func (m *machine) bind(c *callee) {
	c.symbol = m.resolve(c.declared)
	if hook, ok := m.hooks[c.symbol]; ok {
		c.primitive = hook
		return
	}
	if m.proof != nil && m.bindForProof(c) {
		return
	}
	if c.symbol.Func == nil {
		c.primitive = primitiveNamed(c.symbol.Name)
		return
	}
	if m.compiled[c.symbol] == nil {
		m.compiled[c.symbol] = m.compile(m.loadFunc(c.symbol))
	}
	c.code = m.compiled[c.symbol]
}

func (m *machine) calleeAt(block value.Block) *callee {
	if m.callees[block] == nil {
		m.callees[block] = &callee{declared: m.symbolAt[block]}
	}
	return m.callees[block]
}

func (m *machine) addressOf(s *ir.Symbol) value.Value {
	s = m.resolve(s)
	if p, ok := m.addresses[s]; ok {
		return p
	}
	var block value.Block
	switch {
	case s.Linkage == ir.UndefinedWeak:
	case s.IsFunction:
		block = m.memory.AddCode(max(s.CodeAlign, 1))
	case s.Global == nil:
		block = m.memory.AddForeign()
	case m.variesVariables && !s.Module.Library && !must(s.Global()).ReadOnly:
		block = m.addVarying(must(s.Global()))
	default:
		block = m.memory.AddStatic(must(s.Global()), m.addressOf)
	}
	m.addresses[s], m.symbolAt[block] = value.Pointer(m.pointerBits, block), s
	return m.addresses[s]
}

// addVarying makes a variable that holds any value, or one that cannot be used if not all bits are values.
func (m *machine) addVarying(g *ir.Global) value.Block {
	if m.tellInspected(); g.Variable != nil && g.Variable().Type.IsNumeric() {
		return m.memory.AddStatic(&ir.Global{Size: g.Size, Align: g.Align, Arbitrary: true}, nil)
	}
	block := m.memory.AddForeign()
	m.memory.Block(block).Align = uint32(max(g.Align, 1))
	return block
}

func (m *machine) constant(k *ir.Const) value.Value {
	switch width := min(k.Type.Bits, value.MaxWidth); {
	case k.Undef:
		return m.memory.Undefined(width)
	case k.Symbol != nil:
		return m.memory.Resize(m.memory.Displace(m.addressOf(k.Symbol), value.Int(m.pointerBits, k.Bits)), width)
	case k.Wide != nil:
		return m.memory.Of(m.terms.ConstBig(width, k.Wide))
	default:
		return value.Int(width, k.Bits)
	}
}

func nameOf(f *ir.Func) string { return f.Debug.Locate(0)[0].Function }
