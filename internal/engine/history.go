package engine

import (
	"cmp"
	"fmt"
	"slices"

	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/proof/contract"
	"cupel/internal/term"
	"cupel/internal/value"
)

// The sources of the inputs that only proofs have.
const (
	ByContract  = "a contract"
	ByIteration = "an arbitrary iteration"
	ByMemory    = "arbitrary memory"
	ByBinding   = "a quantifier"
)

const inIteration = "in this iteration"

// account is what a replay keeps, to say how a proof's counterexample came about.
type account struct {
	cutAt    []Frame
	replaced []string
	pointers map[term.T]ir.Variable      // the parameters that are unknown pointers
	pointees map[value.Block]ir.Variable // the blocks that those turned out to point to
	labels   map[value.Block]string      // since when a block's contents are arbitrary
	shown    map[term.T]bool
}

func newAccount() account {
	return account{pointers: map[term.T]ir.Variable{}, pointees: map[value.Block]ir.Variable{}, labels: map[value.Block]string{}, shown: map[term.T]bool{}}
}

// chooseUnknown is choose, but a replay gets a pointer as the search's variable, which can be adopted.
func (m *machine) chooseUnknown(ty ir.Type) value.Value {
	if m.replay != nil && ty.Kind == ir.Pointer {
		return m.memory.Of(m.recall().term)
	}
	return m.memory.Of(m.choose(always, ty.Bits))
}

func (m *machine) recordUnknownParameter(f *ir.Func, i int, v value.Value) {
	if f.Regs[i].Kind != ir.Pointer {
		m.recordParameter(f, i, v)
		return
	}
	variable := ir.Variable{Name: fmt.Sprint("parameter ", i+1)}
	if params := signatureOf(m.entry).Params; len(params) == f.Params && params[i].Name != "" {
		variable = params[i]
	}
	m.proof.pointers[v.Sym] = variable
}

// loadInProof settles a pointer that has been loaded, and lists what a replay reads of arbitrary memory.
func (m *machine) loadInProof(in *instr, p, v value.Value) value.Value {
	ty := in.src.Type
	if ty.Kind == ir.Pointer {
		if m.replay != nil && v.Base == 0 && v.Sym != term.None {
			m.proof.pointers[v.Sym] = ir.Variable{Name: m.nameAt(p, ty).Name}
		}
		return m.settled(v)
	}
	if m.replay == nil {
		return v
	}
	block, _ := m.memory.BlockOf(p, m.replay.Holds)
	when, arbitrary := m.proof.labels[block]
	if !arbitrary {
		m.recordUninitialised(in, p, v)
	} else if v.Sym != term.None && !m.terms.HasAddress(v.Sym) && !m.proof.shown[v.Sym] && !m.proof.probing {
		input := m.nameAt(p, ty)
		if m.proof.shown[v.Sym] = true; when != "" {
			input.Name += " " + when
		}
		m.recordInput(input, v)
	}
	return m.concrete(v)
}

// nameAt returns an input that is named for the memory at p.
func (m *machine) nameAt(p value.Value, ty ir.Type) Input {
	input := Input{Source: ByMemory, Scalar: ty}
	block, offset := m.memory.BlockOf(p, m.replay.Holds)
	at, pointer := m.replay.Uint(offset), m.proof.pointees[block]
	switch {
	case pointer.Name == "":
		m.placeInput(&input, p, ty.Bytes())
	case pointer.Type != nil && pointer.Type.Elem != nil && pointer.Type.Elem.Size >= ty.Bytes():
		elements := &ir.SourceType{Kind: ir.ArrayType, Elem: pointer.Type.Elem, Size: 1 << 62}
		input.placeIn(ir.Variable{Name: pointer.Name, Type: elements}, at, ty.Bytes())
	default:
		input.Name = fmt.Sprintf("%s at byte %d of %s", plural(ty.Bytes(), "byte"), at, pointer.Name)
	}
	return input
}

// recordBound lists a quantifier's variable.
func (m *machine) recordBound(clause *contract.Clause, v term.T) {
	f := clause.Func
	input := Input{Name: clause.Text, Source: ByBinding, Scalar: f.Regs[f.Params-1]}
	input.Type = variableOf(f, ir.Value(f.Params-1)).Type
	m.recordInput(input, m.memory.Of(v))
}

// namesOf returns the source variables that hold a register, or what a phi chooses among.
func namesOf(f *ir.Func, register ir.Value) (names []ir.Var) {
	held := []ir.Value{register}
	for i := 0; i < len(held); i++ {
		known, choices := len(names), []ir.Value(nil)
		for _, b := range f.Blocks {
			for _, in := range b.Instrs {
				if in.Op == ir.Name && in.Args[0] == held[i] {
					names = append(names, in.Var)
				} else if in.Op == ir.Phi && in.Dest == held[i] {
					choices = in.Args
				}
			}
		}
		// A phi is named only when it is copied. Its last choice comes from round the loop, and has its own name.
		for _, v := range slices.Backward(choices) {
			if (i == 0 || len(names) == known) && !v.IsConst() && !slices.Contains(held, v) {
				held = append(held, v)
			}
		}
		if i == 0 && choices != nil {
			names = nil
		}
	}
	return names
}

func variableOf(f *ir.Func, register ir.Value) ir.Variable {
	if names := namesOf(f, register); len(names) > 0 {
		return f.Debug.Variable(names[0])
	}
	return ir.Variable{}
}

// phiOf returns the phi whose register is in a slot, or nil.
func (c *code) phiOf(r slot) *ir.Instr {
	for _, in := range c.instrs {
		for _, out := range in.edges {
			if i := slices.IndexFunc(out.moves, func(mv move) bool { return mv.to == r }); i >= 0 && out.block != nil && i < len(out.block.Phis()) {
				return &out.block.Phis()[i]
			}
		}
	}
	return nil
}

// recordLoopVariable lists a register that an arbitrary iteration starts with.
func (m *machine) recordLoopVariable(s *state, r slot) {
	v, phi := s.regs[r], s.call.code.phiOf(r)
	if phi == nil || v.Undef != term.None {
		return
	}
	variable := variableOf(s.call.code.source, phi.Dest)
	input := Input{Name: cmp.Or(variable.Name, "a variable") + " " + inIteration, Source: ByIteration, Scalar: phi.Type, Type: variable.Type}
	if v.Base != 0 {
		input.Text = fmt.Sprintf("offset %d of %s", m.offsetText(m.memory.OffsetInBlock(v)), m.describeBlock(value.Block(v.Base)).Description)
	}
	m.recordInput(input, v)
}

func (m *machine) recordLoopCell(block value.Block, offset uint64, v value.Value) {
	if v.IsPlain() {
		input := m.nameAt(m.memory.Displace(value.Pointer(m.pointerBits, block), value.Int(m.pointerBits, offset)), ir.Int(v.Size()))
		input.Name, input.Source = input.Name+" "+inIteration, ByIteration
		m.recordInput(input, v)
	}
}

func (m *machine) explainFrame(f *writeFrame, clause *contract.Clause, freed bool, e memory.Extent) {
	m.replay.failure.Block = m.describeBlock(e.Block)
	what := fmt.Sprintf("write of %s at offset %d of %s", plural(m.replay.Uint(e.Size), "byte"), m.offsetText(e.Offset), m.replay.failure.Block.Description)
	if freed {
		what = "free of " + m.replay.failure.Block.Description
	}
	switch {
	case f.of == nil:
		m.explain("%s, by a contract", what)
	case clause == nil || clause.Text == "":
		m.explain("%s, where the contract allows none", what)
	default:
		m.replay.failure.Obligation = obligationOf(clause)
		m.explain("%s is not within `%s`", what, clause.Text)
	}
}
