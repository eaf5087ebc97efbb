package engine

import (
	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/term"
)

// fate says what is sure to happen after an edge.
type fate uint8

const (
	unexamined fate = iota
	uncertain
	fails
	panics // which is a failure unless something catches it
)

// avoids turns an edge that can only lead to a failure into an obligation that it is not taken, so
// that the path does not have to remember it.
func (m *machine) avoids(s *state, out *edge, taken term.T) bool {
	if out.fate == unexamined {
		out.fate = uncertain
		switch {
		case m.strategy.followsFailures || m.options.Disabled&^check.Set(0).With(check.Leak) != 0:
		case leadsToPanic(out.block):
			out.fate = panics
		case m.mustFail(s.call.code.source, out.block, failureDepth):
			out.fate = fails
		}
	}
	if out.fate == uncertain || m.replay != nil || out.fate == panics && s.call.catching {
		return false
	}
	m.violated(taken^1, anyFailure)
	return true
}

// failureDepth is how many jumps and calls mustFail follows.
const failureDepth = 8

// mustFail reports whether a block leads straight to a failure. Library calls on the way are taken
// to return: were one not to, the counterexample would not replay, and the search would start again.
func (m *machine) mustFail(f *ir.Func, b *ir.Block, depth int) bool {
	if b == nil || depth == 0 {
		return false
	}
	var last *ir.Symbol
	for i := range b.Instrs {
		if in := &b.Instrs[i]; in.Op == ir.Call || in.Op == ir.Invoke {
			if last != nil && (!last.IsDefined() || !last.Module.Library) || !in.Args[0].IsConst() || f.Consts[^in.Args[0]].Symbol == nil {
				return false
			}
			if !endsInFailure(b, failureDepth) {
				return false
			}
			last = m.resolve(f.Consts[^in.Args[0]].Symbol)
		}
	}
	switch end := b.Terminator(); {
	case end.Op == ir.Jump && last == nil:
		return m.mustFail(f, b.Succs[0], depth-1)
	case end.Op != ir.Fail && end.Op != ir.Invoke:
		return false
	case last == nil:
		return true
	case last.Func == nil:
		return last.Name == "__cupel_fail"
	default:
		callee := m.loadFunc(last)
		return m.mustFail(callee, callee.Blocks[0], depth-1)
	}
}

// endsInFailure is a cheap test that spares resolving the calls of ordinary blocks.
func endsInFailure(b *ir.Block, depth int) bool {
	end := b.Terminator().Op
	return end == ir.Fail || end == ir.Invoke && depth > 0 && len(b.Succs[0].Instrs) == 1 && endsInFailure(b.Succs[0], depth-1)
}

// leadsToPanic reports whether a block does nothing but prepare a message and panic.
func leadsToPanic(b *ir.Block) bool {
	for depth := 0; b != nil && depth < 4*failureDepth; depth++ {
		for i := range b.Instrs {
			switch in := &b.Instrs[i]; {
			case in.Flags&ir.Panics != 0:
				return true
			case (in.Op == ir.Call || in.Op == ir.Invoke) && in.Flags&ir.Returns == 0:
				return false
			}
		}
		if end := b.Terminator().Op; end != ir.Jump && end != ir.Invoke {
			return false
		}
		b = b.Succs[0]
	}
	return false
}
