package pass

import "cupel/internal/ir"

// maxRounds bounds each repetition of passes. Stopping early costs speed, never soundness.
const maxRounds = 8

// Prepare rewrites f in place into the form that the engine runs. Its blocks end up in reverse
// postorder, and its registers and constants are numbered without gaps.
func Prepare(f *ir.Func) { prepare(f, func(string) {}) }

// prepare calls done after each pass, or each group that leaves instructions for removeDead.
func prepare(source *ir.Func, done func(pass string)) {
	f := newFunction(source)
	run := func(name string, pass func() bool) bool {
		if !pass() {
			return false
		}
		done(name)
		f.simplify()
		done("simplify")
		return true
	}
	f.simplify()
	done("simplify")

	// Promoting one variable frees those whose addresses it held. Threading leaves fewer paths
	// on which a variable seems to be dead.
	for range maxRounds {
		if !run("promote", f.promote) && !run("thread", f.thread) {
			break
		}
	}
	tree := ir.NewDominators(f.Func)
	f.scopeAllocas(tree)
	f.tightenIndexChecks()
	f.tidyAddresses()
	f.shareRepeats(tree)
	f.dropDefined(tree)
	f.removeDead()
	f.joinBlocks()
	done("tidy")
	f.renumber()
	done("renumber")
}

// simplify folds constants and removes what is left without a purpose. Afterwards the blocks are
// sorted, and no operand is a replaced register.
func (f *function) simplify() {
	for again, round := true, 0; again && round < maxRounds; round++ {
		f.fold()
		f.sortBlocks()
		again = f.foldPhis()
		f.removeDead()
		f.joinBlocks()
	}
}

// renumber closes the gaps among registers and constants, and packs the code into two arrays.
func (f *function) renumber() {
	regs := append(make([]ir.Type, 0, len(f.Regs)), f.Regs[:f.Params]...)
	number := make([]ir.Value, len(f.Regs))
	for param := range f.Params {
		number[param] = ir.Value(param)
	}
	var instrCount, argCount int
	for _, in := range f.instrs() {
		instrCount++
		argCount += len(in.Args)
		for r := range in.Results() {
			number[r] = ir.Value(len(regs))
			regs = append(regs, f.Regs[r])
		}
	}

	var consts []ir.Const
	constNumber := make([]ir.Value, len(f.Consts))
	renamed := func(v ir.Value) ir.Value {
		if !v.IsConst() {
			return number[v]
		}
		if constNumber[^v] == 0 {
			constNumber[^v], consts = ^ir.Value(len(consts)), append(consts, f.Consts[^v])
		}
		return constNumber[^v]
	}

	instrs, args := make([]ir.Instr, 0, instrCount), make([]ir.Value, 0, argCount)
	for _, b := range f.Blocks {
		instrs = append(instrs, b.Instrs...)
		b.Instrs = instrs[len(instrs)-len(b.Instrs) : len(instrs) : len(instrs)]
	}
	for _, in := range f.instrs() {
		for _, arg := range in.Args {
			args = append(args, renamed(arg))
		}
		in.Args = args[len(args)-len(in.Args) : len(args) : len(args)]
		if in.Type.Kind != ir.Void {
			in.Dest = number[in.Dest]
		} else if in.Extra != nil {
			for i, r := range in.Extra.Results {
				in.Extra.Results[i] = number[r]
			}
		}
	}
	f.Regs, f.Consts = append([]ir.Type(nil), regs...), consts
}
