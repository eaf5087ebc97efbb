package engine

import (
	"slices"

	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/term/float"
	"cupel/internal/value"
)

var proofStart = &ir.Symbol{Name: "__cupel_prove"}

func (m *machine) isModular() bool { return m.proof != nil && m.proof.Modular }

// startModular calls the entry in any state that a caller could have.
func (m *machine) startModular(c *primitiveCall) {
	f, r := m.bodyOf(m.entry).source, m.newReading(m.proof.Set.Of(m.entry))
	if name := m.errnoLocator(); name != "" {
		m.callNow(c.state, m.bodyOf(must(m.program.Lookup(name))), nil, func(errno []value.Value) {
			m.scramble(c.state, m.memory.Extents(errno[0], m.terms.Const(m.pointerBits, 4))[0], "")
		})
	}
	if slices.ContainsFunc([]string{"fesetround", "fesetenv"}, m.program.Mentions) {
		c.rounding = m.memory.Resize(m.memory.Of(m.choose(always, 2)), float.ModeWidth)
	}
	for _, block := range m.variablesOf(m.entry) {
		m.scramble(c.state, m.memory.Whole(block), "")
		if variable := must(m.symbolAt[block].Global()).Variable; variable != nil {
			m.assume(m.isOfType(c.state, block, variable().Type))
		}
	}
	args := make([]value.Value, f.Params)
	for i := range args {
		if own := slices.IndexFunc(f.Owned, func(o ir.OwnedParam) bool { return o.Param == i }); own >= 0 {
			args[i] = m.newUnknown(c.state, memory.Stack, value.Int(m.pointerBits, f.Owned[own].Size), f.Owned[own].Align)
			continue
		}
		if args[i] = m.chooseUnknown(f.Regs[i]); m.replay != nil {
			m.recordUnknownParameter(f, i, args[i])
		}
	}
	if m.assumeArguments(c.state, f, args); m.proof.Lenient {
		m.backPointers(c.state, r, args)
	}
	if r.assumed = true; r.contract != nil && m.proof.Enforced(r.contract) {
		m.proof.handed = m.enforce(c.state, r, args)
	} else {
		m.callNow(c.state, m.bodyOf(m.entry), args, func(results []value.Value) { m.proof.handed = results })
	}
}

// variablesOf returns the blocks of the writable variables that a function can reach.
func (m *machine) variablesOf(function *ir.Symbol) (blocks []value.Block) {
	for _, s := range m.reachOf(function) {
		if s.Global != nil && !must(s.Global()).ReadOnly {
			blocks = append(blocks, value.Block(m.addressOf(s).Base))
		}
	}
	return blocks
}

// backPointers gives a block to each pointer parameter that is not said to be fresh, as ESBMC does:
// one element of a struct, or any number of anything else. It may be an earlier parameter's block.
func (m *machine) backPointers(s *state, r *reading, args []value.Value) {
	params := signatureOf(m.entry).Params
	var earlier []value.Value
	for i := 0; i < len(args) && len(params) == len(args) && r.contract != nil; i++ {
		ty := params[i].Type
		if ty == nil || ty.Kind != ir.PointerType || m.proof.Set.CallsFresh(r.contract, i) {
			continue
		}
		size := m.memory.Of(m.choose(always, m.pointerBits))
		if ty.Elem != nil && ty.Elem.Kind == ir.StructType {
			size = value.Int(m.pointerBits, ty.Elem.Size)
		}
		m.assume(m.memory.Fits(size))
		own := m.newPointee(s, size, 16, args[i])
		args[i], m.proof.presumed = own, append(m.proof.presumed, value.Block(own.Base))
		for _, other := range earlier {
			if mine, theirs := m.memory.Block(value.Block(own.Base)), m.memory.Block(value.Block(other.Base)); mine.MinSize == theirs.MinSize {
				args[i] = m.memory.Ite(m.choose(always, 1), other, args[i])
			}
		}
		earlier = append(earlier, own)
	}
}
