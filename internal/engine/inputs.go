package engine

import (
	"fmt"
	"slices"
	"strings"

	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/value"
)

// How much of a buffer a counterexample holds, usually and on request.
const (
	maxShownBytes = 4096
	maxWholeBytes = 1 << 20
)

func (m *machine) recordInput(input Input, v value.Value) {
	input.Bits, input.Stack = m.replay.Big(m.memory.Term(v)), m.frames(m.stack())
	m.replay.inputs = append(m.replay.inputs, input)
}

func signatureOf(s *ir.Symbol) *ir.Signature {
	if s.Signature != nil {
		if signature := s.Signature(); signature != nil {
			return signature
		}
	}
	return &ir.Signature{}
}

func (m *machine) recordParameter(entry *ir.Func, i int, v value.Value) {
	input := Input{Name: fmt.Sprintf("parameter %d", i+1), Scalar: entry.Regs[i]}
	if params := signatureOf(m.entry).Params; len(params) == entry.Params && params[i].Name != "" {
		input.Name, input.Type = params[i].Name, params[i].Type
	}
	m.recordInput(input, v)
}

func (m *machine) recordResult(c *primitiveCall, i int) {
	input := Input{Source: c.name, Scalar: c.resultType(i)}
	if c.in.callee != nil && len(c.in.results) == 1 {
		input.Type = signatureOf(c.in.callee.symbol).Result
	}
	if strings.HasPrefix(c.name, "__cupel_any_") && len(c.args) > 0 {
		input.Name = m.text(c.args[0])
	}
	f := c.call.code.source
	switch use := destinationOf(f, c.in.src, c.in.src.Extra.Results[i]); {
	case use == nil:
	case use.Op == ir.Name:
		input.placeIn(f.Debug.Variable(use.Var), use.Imm, input.Scalar.Bytes())
	default:
		m.replay.unnamed[use] = len(m.replay.inputs)
	}
	m.recordInput(input, c.regs[c.in.results[i]])
}

// destinationOf returns the Name or Store that puts a call's result, perhaps converted, in a variable.
func destinationOf(f *ir.Func, call *ir.Instr, result ir.Value) *ir.Instr {
	for _, b := range f.Blocks {
		copies := []ir.Value(nil)
		if len(b.Preds) == 1 && b.Preds[0].Terminator() == call {
			copies = []ir.Value{result} // an Invoke returns to a block of its own
		}
		for i := range b.Instrs {
			in := &b.Instrs[i]
			switch {
			case in == call:
				copies = []ir.Value{result}
			case copies == nil || len(in.Args) == 0 || !slices.Contains(copies, in.Args[len(in.Args)-1]):
			case in.Op == ir.Name || in.Op == ir.Store:
				return in
			case in.Op == ir.ZeroExtend || in.Op == ir.SignExtend || in.Op == ir.Extract || in.Op == ir.Move:
				copies = append(copies, in.Dest)
			}
		}
	}
	return nil
}

func (m *machine) nameStoredInput(store *ir.Instr, p value.Value) {
	if i, ok := m.replay.unnamed[store]; ok {
		delete(m.replay.unnamed, store)
		m.placeInput(&m.replay.inputs[i], p, m.replay.inputs[i].Scalar.Bytes())
	}
}

func (m *machine) recordBuffer(c *primitiveCall, p, size, name value.Value, bytes memory.Bytes) {
	input := Input{Name: m.text(name), Source: c.name, Size: m.replay.Uint(m.memory.Term(size)), Stack: m.frames(m.stack())}
	most := uint64(maxShownBytes)
	if m.options.Watch.WholeBuffers {
		most = maxWholeBytes
	}
	for at := range min(input.Size, most) {
		input.Bytes = append(input.Bytes, byte(m.replay.Uint(m.memory.Term(m.memory.Byte(bytes, at)))))
	}
	m.placeInput(&input, p, input.Size)
	block, _ := m.memory.BlockOf(p, m.replay.Holds)
	m.replay.listed[cell{block, everyOffset}] = true
	m.replay.inputs = append(m.replay.inputs, input)
}

func (m *machine) placeInput(input *Input, p value.Value, size uint64) {
	block, offset := m.memory.BlockOf(p, m.replay.Holds)
	input.placeIn(m.variableAt(block), m.replay.Uint(offset), size)
}

// variableAt returns the source variable that a block is, or one without a name.
func (m *machine) variableAt(block value.Block) ir.Variable {
	if h := m.replay.histories[block]; h != nil {
		if in := h.made[0].code.instrs[h.made[0].pc].src; in.Op == ir.Alloca && in.Var != 0 {
			return h.made[0].code.source.Debug.Variable(in.Var)
		}
	} else if s := m.symbolAt[block]; block != 0 && s != nil && s.Global != nil {
		if g := must(s.Global()); g.Variable != nil {
			return g.Variable()
		}
	}
	return ir.Variable{}
}

// placeIn names an input after the part of a variable that it went to, unless it has a name.
func (input *Input) placeIn(v ir.Variable, offset, size uint64) {
	if v.Name == "" {
		return
	}
	name, ty := v.Name, v.Type
	for ty != nil && (offset > 0 || ty.Size > size || input.Scalar.Kind != ir.Void) {
		if ty.Kind == ir.ArrayType && ty.Elem != nil && ty.Elem.Size >= size && ty.Elem.Size > 0 {
			name, offset, ty = fmt.Sprintf("%s[%d]", name, offset/ty.Elem.Size), offset%ty.Elem.Size, ty.Elem
			continue
		}
		i := slices.IndexFunc(ty.Fields, func(f ir.Field) bool {
			return f.Type != nil && f.BitOffset <= 8*offset && 8*offset+8*size <= f.BitOffset+max(f.Bits, 8*f.Type.Size)
		})
		if i < 0 {
			break
		}
		if f := ty.Fields[i]; f.Name != "" {
			name += "." + f.Name
		}
		offset, ty = offset-ty.Fields[i].BitOffset/8, ty.Fields[i].Type
	}
	if input.Name == "" {
		input.Name = name
	}
	if ty != nil && offset == 0 && ty.Size == size && (ty.Kind == ir.FloatType) == input.Scalar.IsFloat() ||
		ty != nil && offset == 0 && ty.Size == size && input.Scalar.Kind == ir.Void {
		input.Type = ty
	}
}
