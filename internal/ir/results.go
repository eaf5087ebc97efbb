package ir

import "iter"

// Results yields the registers that in defines.
func (in *Instr) Results() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if in.Type.Kind != Void {
			yield(in.Dest)
		} else if in.Extra != nil {
			for _, v := range in.Extra.Results {
				if !yield(v) {
					return
				}
			}
		}
	}
}

// Phis returns the phis that b starts with.
func (b *Block) Phis() []Instr {
	n := 0
	for n < len(b.Instrs) && b.Instrs[n].Op == Phi {
		n++
	}
	return b.Instrs[:n]
}
