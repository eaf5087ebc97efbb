package pass

import "cupel/internal/ir"

// Window is the member array that a pointer was made from, and to which its accesses are held.
// The zero Window is none.
type Window struct {
	Start ir.Value // a register that points to the first element
	Size  uint64
}

// Windows returns the window of each register of a prepared function, given those of its parameters,
// or nil if none has one. A pointer keeps its window as it is moved, and loses it where it is stored
// in memory, returned, cast to an integer or joined with a pointer from elsewhere.
func Windows(f *ir.Func, params []Window) []Window {
	if params == nil && !marksMembers(f) {
		return nil
	}
	windows, visited := make([]Window, len(f.Regs)), make([]bool, len(f.Regs))
	copy(windows, params)
	for param := range f.Params {
		visited[param] = true
	}
	// A loop's phi starts with the window that it is entered with, and can only lose it.
	for changed := true; changed; {
		changed = false
		for _, b := range f.Blocks {
			for i := range b.Instrs {
				in := &b.Instrs[i]
				for r := range in.Results() {
					w := windowOf(in, windows, visited)
					if visited[r] && w != windows[r] {
						w = Window{}
					}
					changed = changed || w != windows[r]
					windows[r], visited[r] = w, true
				}
			}
		}
	}
	return windows
}

func marksMembers(f *ir.Func) bool {
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			if b.Instrs[i].Flags&ir.Member != 0 {
				return true
			}
		}
	}
	return false
}

func windowOf(in *ir.Instr, windows []Window, visited []bool) (w Window) {
	var sources []ir.Value
	switch {
	case in.Flags&ir.Member != 0:
		return Window{in.Dest, in.Imm}
	case in.Op == ir.PtrAdd:
		sources = in.Args[:1]
	case in.Op == ir.Select:
		sources = in.Args[1:]
	case in.Op == ir.Phi:
		sources = in.Args
	}
	for _, v := range sources {
		if !v.IsConst() && !visited[v] {
			continue
		}
		if v.IsConst() || windows[v].Size == 0 || windows[v].Size < in.Imm || w.Size != 0 && w != windows[v] {
			return Window{}
		}
		w = windows[v]
	}
	return w
}
