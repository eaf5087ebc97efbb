package engine

import (
	"fmt"
	"slices"

	"cupel/internal/ir"
	"cupel/internal/term"
	"cupel/internal/term/float"
	"cupel/internal/value"
)

// harness returns code that calls each function in turn, passing its parameters to entry. It has
// no Symbol, which keeps it out of reported stacks.
func (m *machine) harness(entry *ir.Func, functions []*ir.Symbol) *code {
	f, b := &ir.Func{}, &ir.Block{}
	if entry != nil {
		f.Params, f.Regs = entry.Params, entry.Regs[:entry.Params]
	}
	for _, s := range functions {
		f.Consts = append(f.Consts, ir.Const{Type: m.program.Target.Pointer(), Symbol: s})
		call := ir.Instr{Op: ir.Call, Args: []ir.Value{^ir.Value(len(f.Consts) - 1)}, Extra: &ir.Extra{}}
		for p := 0; s == m.entry && p < f.Params; p++ {
			call.Args = append(call.Args, ir.Value(p))
		}
		b.Instrs = append(b.Instrs, call)
	}
	b.Instrs = append(b.Instrs, ir.Instr{Op: ir.Unmodelled, Extra: &ir.Extra{Text: "the end of the harness"}})
	f.Blocks = []*ir.Block{b}
	return m.compile(f)
}

func (m *machine) initialState(witness *term.Model) *state {
	entry, first := m.loadFunc(m.entry), m.entry
	if m.isModular() {
		entry, first = &ir.Func{}, proofStart
	}
	if m.start == nil {
		calls := append([]*ir.Symbol(nil), m.program.Constructors()...)
		m.start = m.harness(entry, append(calls, first, &ir.Symbol{Name: "__cupel_exit"}))
		calls = append(m.exitHandlers(), m.program.Destructors()...)
		m.shutdown = m.harness(nil, append(calls, &ir.Symbol{Name: "__cupel_finish"}))
	}
	s := &state{
		frame: frame{regs: m.start.newRegisters()}, call: &activation{code: m.start}, path: m.root, heap: m.memory.NewHeap(),
		rounding: value.Int(float.ModeWidth, uint64(float.NearestEven)), witness: witness, hint: witness,
	}
	if r := m.options.Rounding; r != nil {
		s.rounding.Bits = uint64(*r)
	}
	m.resume(s)
	for i, ty := range entry.Regs[:entry.Params] {
		if ty.Kind == ir.Pointer && !m.options.PointerParameters {
			panic(halt{input: fmt.Errorf("`%s` cannot be an entry point: its parameter %d is a pointer or is passed in memory. "+
				"Call it from a function that makes its arguments, and verify that", nameOf(entry), i+1)})
		}
		s.regs[i] = m.memory.Of(m.choose(always, ty.Bits))
		if m.replay != nil {
			m.recordParameter(entry, i, s.regs[i])
		}
	}
	if entry.Params > 0 && len(entry.Owned) == 0 {
		m.assumeArguments(s, entry, s.regs)
		s.path = m.facts.Path()
	}
	return s
}

// exitHandlers returns the model that runs what was registered with atexit, if anything can have been.
func (m *machine) exitHandlers() []*ir.Symbol {
	if !slices.ContainsFunc([]string{"atexit", "__cxa_atexit", "__cxa_thread_atexit"}, m.program.Mentions) {
		return nil
	}
	return []*ir.Symbol{must(m.program.Lookup("__cupel_run_exit_handlers"))}
}
