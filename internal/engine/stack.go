package engine

import (
	"fmt"
)

// maxFrames is the most calls that a report lists: half from each end of a deeper stack.
const maxFrames = 64

// place is an instruction. Its source position is decoded only for a report.
type place struct {
	code *code
	pc   int32
}

func (p place) isUsers() bool {
	s := p.code.source.Symbol
	return s != nil && !s.Module.Library
}

func (m *machine) here() place { return place{m.running.call.code, m.running.pc} }

// userPlace is the innermost place on the stack that the user wrote.
func (m *machine) userPlace() place {
	p := m.here()
	for a := m.running.call; !p.isUsers() && a.caller != nil; a = a.caller {
		p = place{a.caller.code, a.resume.pc}
	}
	return p
}

func (m *machine) stack() []place {
	stack := []place{m.here()}
	for a := m.running.call; a.caller != nil; a = a.caller {
		if len(stack) < maxFrames/2 || a.depth <= maxFrames/2 {
			stack = append(stack, place{a.caller.code, a.resume.pc})
		}
	}
	return stack
}

func (m *machine) frames(stack []place) (frames []Frame) {
	for _, p := range stack {
		if f := p.code.source; f.Symbol != nil {
			for _, l := range f.Debug.Locate(p.code.instrs[p.pc].src.Pos) {
				frames = append(frames, Frame{l, f.Symbol.Module})
			}
		}
	}
	if len(frames) == 0 && len(stack) > 0 {
		frames = []Frame{{m.loadFunc(m.entry).Debug.Locate(0)[0], m.entry.Module}}
	}
	return frames
}

// whereabouts blames the loop, of those that the running state is in, that has gone round most.
func (m *machine) whereabouts() Gap {
	s, stack := m.running, m.stack()
	gap, most := Gap{Detail: "running this code", Stack: m.frames(stack)}, uint64(0)
	if s.call.depth > maxFrames {
		gap.Detail, most = fmt.Sprintf("following calls %d deep", s.call.depth), uint64(s.call.depth)
	}
	at := s.frame
	for level, a := 0, s.call; a != nil && level < maxFrames/2; level, a, at = level+1, a.caller, a.resume {
		for pc := at.pc; int(pc) < len(a.code.instrs); pc++ {
			if in := &a.code.instrs[pc]; in.op == opLatch && in.edges[0].to <= at.pc && at.regs[in.a].Bits > most {
				most = at.regs[in.a].Bits
				gap = Gap{
					Detail: fmt.Sprintf("unrolling this loop, after %d iterations", most),
					Stack:  m.frames(append([]place{{a.code, pc}}, stack[level+1:]...)),
				}
			}
		}
	}
	return gap
}
