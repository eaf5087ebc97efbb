package engine

import "cupel/internal/ir"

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
