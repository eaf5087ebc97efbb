package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/term"
	"cupel/internal/value"
)

// How much of an execution is kept: its last steps, and the start of each variable.
const (
	maxSteps         = 1000
	maxVariableBytes = 256
)

// Step is a line that a counterexample is about to execute.
type Step struct {
	ir.Location
	Number    int // from 1
	Depth     int // of the call
	Variables []Contents
}

// Contents is a variable's value.
type Contents struct {
	ir.Variable
	Bytes     []byte
	Undefined []byte // a mask of Bytes
	Pointee   string // what it points to, if it is a pointer to a block
}

// stepping is a replay's record of its steps.
type stepping struct {
	stepsTaken int
	keepFrom   int // the number of the first step to keep; 0 to keep none
	steps      []Step
	last       Step
	scopes     map[*activation][]*binding
}

// binding is where a variable is: in a block, or else in pieces that were last held by registers.
type binding struct {
	id     ir.Var
	block  value.Block
	pieces map[uint64]value.Value
}

// addSteps adds nothing that has args, so that the search keeps no value alive for a report's sake.
func (c *compiler) addSteps(b *ir.Block, i int) {
	if b.Index == 0 && i == 0 {
		c.instrs = append(c.instrs, instr{op: opNote, src: &ir.Instr{}})
	}
	if i == 0 {
		c.line = 0
	} else if before := &b.Instrs[i-1]; before.Op == ir.Alloca && before.Var != 0 {
		c.instrs = append(c.instrs, instr{op: opNote, src: before, a: c.slot(before.Dest)})
	}
	src := &b.Instrs[i]
	if src.Op == ir.Name && src.Var != 0 {
		c.instrs = append(c.instrs, instr{op: opNote, src: src, a: c.slot(src.Args[0])})
	} else if at := c.machine.ownLocation(c.source, src); at.Line > 0 && (at.Line != c.line || startsRun(b, i)) && isStatement(src) {
		c.line, c.instrs = at.Line, append(c.instrs, instr{op: opStep, src: src})
	}
}

func (m *machine) ownLocation(f *ir.Func, src *ir.Instr) ir.Location {
	all := f.Debug.Locate(src.Pos)
	return all[max(0, slices.IndexFunc(all, m.options.Watch.Own))]
}

// stepsOf runs the replay in hand again, now that it is known where its last steps start.
func (m *machine) stepsOf(model *term.Model) []Step {
	first := m.replay
	defer func() { m.replay = first }()
	m.replay = m.newReplay(first.Evaluator)
	m.replay.keepFrom, m.replay.scopes = max(1, first.stepsTaken-maxSteps+1), map[*activation][]*binding{}
	m.explore(model)
	return m.replay.steps
}

// noteVariable starts a scope afresh if the instruction has no variable.
func (m *machine) noteVariable(s *state, in *instr) {
	r := m.replay
	if r.keepFrom == 0 {
		return
	}
	if in.src.Var == 0 {
		r.scopes[s.call] = nil
		return
	}
	i := slices.IndexFunc(r.scopes[s.call], func(b *binding) bool { return b.id == in.src.Var })
	if i < 0 {
		i, r.scopes[s.call] = len(r.scopes[s.call]), append(r.scopes[s.call], &binding{id: in.src.Var, pieces: map[uint64]value.Value{}})
	}
	if b := r.scopes[s.call][i]; in.src.Op == ir.Alloca {
		b.block = value.Block(s.get(in.a).Base)
	} else {
		b.pieces[in.src.Imm] = s.get(in.a)
	}
}

func (m *machine) takeStep(s *state, in *instr) {
	r, f := m.replay, s.call.code.source
	step := Step{Location: m.ownLocation(f, in.src), Depth: s.call.depth}
	if step.Line == r.last.Line && step.Depth == r.last.Depth && step.Function == r.last.Function {
		return
	}
	if r.last, r.stepsTaken = step, r.stepsTaken+1; r.keepFrom == 0 || r.stepsTaken < r.keepFrom {
		return
	}
	for _, b := range r.scopes[s.call] {
		if v := f.Debug.Variable(b.id); v.Name != "" && v.Type != nil && m.options.Watch.Own(v.Declared) {
			step.Variables = m.addContents(step.Variables, s, v, b)
		}
	}
	slices.SortStableFunc(step.Variables, func(a, b Contents) int { return cmp.Compare(a.Declared.Line, b.Declared.Line) })
	for _, block := range slices.Sorted(maps.Keys(m.symbolAt)) {
		if symbol := m.symbolAt[block]; block != 0 && symbol.Global != nil && !symbol.Module.Library && !must(symbol.Global()).ReadOnly {
			if v := m.variableAt(block); v.Type != nil {
				step.Variables = m.addContents(step.Variables, s, v, &binding{block: block})
			}
		}
	}
	step.Number = r.stepsTaken
	r.steps = append(r.steps, step)
}

// addContents passes over a variable whose lifetime has ended, or has not begun.
func (m *machine) addContents(all []Contents, s *state, v ir.Variable, b *binding) []Contents {
	size, pieces := min(v.Type.Size, maxVariableBytes), b.pieces
	if b.block != 0 {
		if size = min(size, m.replay.Uint(m.memory.Size(b.block))); !m.replay.Holds(m.memory.Live(&s.heap, b.block)) {
			return all
		}
		if size > 0 {
			pieces = map[uint64]value.Value{0: m.memory.Get(&s.heap, b.block, 0, size)}
		}
	}
	contents := Contents{Variable: v, Bytes: make([]byte, size), Undefined: slices.Repeat([]byte{0xff}, int(size))}
	for offset, piece := range pieces {
		if offset >= size {
			continue
		}
		if v.Type.Kind == ir.PointerType && piece.Base != 0 {
			contents.Pointee = m.pointeeText(piece)
		}
		copy(contents.Bytes[offset:], m.bytesOf(m.memory.Term(piece), piece.Size()))
		copy(contents.Undefined[offset:], m.bytesOf(piece.Undef, piece.Size()))
	}
	return append(all, contents)
}

// bytesOf evaluates a term, or gives zeros for none, in the order that memory would hold it.
func (m *machine) bytesOf(x term.T, width uint32) []byte {
	bytes := make([]byte, (width+7)/8)
	if x != term.None {
		m.replay.Big(x).FillBytes(bytes)
	}
	if !m.program.Target.BigEndian {
		slices.Reverse(bytes)
	}
	return bytes
}

func (m *machine) pointeeText(p value.Value) string {
	block, offset := m.memory.BlockOf(p, m.replay.Holds)
	if block == 0 {
		return ""
	}
	text := m.describeBlock(block).Description
	if m.memory.Block(block).Storage >= memory.Allocated {
		text += fmt.Sprintf(" (#%d)", block)
	}
	if by := m.offsetText(offset); by != 0 {
		return fmt.Sprintf("offset %d of %s", by, text)
	}
	return text
}
