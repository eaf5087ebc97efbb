package why3

import (
	"slices"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/proof/contract"
)

// loop is a natural loop, and what its head has recorded for the edges that come back.
type loop struct {
	head   *ir.Block
	blocks map[*ir.Block]bool

	frame        *frame // nil if it is inferred
	measures     []measure
	decreases    *contract.Clause
	entered      []value // the phis
	enteredState string
	keepsDefined bool
}

func findLoops(f *ir.Func) map[*ir.Block]*loop {
	loops, tree := map[*ir.Block]*loop{}, ir.NewDominators(f)
	for _, head := range f.Blocks {
		pending := slices.DeleteFunc(slices.Clone(head.Preds), func(b *ir.Block) bool { return !tree.Dominates(head, b) })
		if len(pending) == 0 {
			continue
		}
		l := &loop{head: head, blocks: map[*ir.Block]bool{head: true}}
		for ; len(pending) > 0; pending = pending[1:] {
			if b := pending[0]; !l.blocks[b] {
				l.blocks[b], pending = true, append(pending, b.Preds...)
			}
		}
		loops[head] = l
	}
	return loops
}

func (a *activation) loopsAround(b *ir.Block) (around []*loop) {
	for _, head := range a.Blocks[:b.Index+1] {
		if l := a.loops[head]; l != nil && l.blocks[b] {
			around = append(around, l)
		}
	}
	return around
}

func (a *activation) framesAround(b *ir.Block) (frames []*frame) {
	for _, l := range a.loopsAround(b) {
		if l.frame != nil {
			frames = append(frames, l.frame)
		}
	}
	return frames
}

// rehearse runs a head as far as its last clause, and then forgets that it has.
func (t *translation) rehearse(l *loop, phis []value, onClause func(*contract.Clause, []value)) {
	a, end := t.running(), 0
	for i := range l.head.Instrs {
		if clause := t.Contracts.Clause(contract.Callee(a.Func, &l.head.Instrs[i])); clause != nil && clause.Kind.OfLoop() {
			end = i + 1
		}
	}
	regs, stack, here, outer := a.regs, a.stack, t.place, a.onClause
	a.regs, a.onClause = slices.Clone(regs), onClause
	for i, v := range phis {
		a.regs[l.head.Instrs[i].Dest] = v
	}
	t.runInstrs(l.head.Instrs[:end])
	a.regs, a.stack, t.place, a.onClause, t.ended = regs, stack, here, outer, false
}

// runLoopHead proves the invariants on entry, and goes on from the start of any iteration.
func (t *translation) runLoopHead(l *loop) {
	a := t.running()
	if t.clause != nil {
		t.unmodelled("a loop that a clause runs")
		return
	}
	for _, phi := range l.head.Phis() {
		l.entered = append(l.entered, a.regs[phi.Dest])
	}
	l.enteredState = t.state
	t.rehearse(l, l.entered, func(clause *contract.Clause, args []value) {
		switch clause.Kind {
		case contract.Invariant:
			t.checkClauseAt(clause, "on entry", args)
		case contract.LoopAssigns:
			if l.frame == nil {
				l.frame = &frame{since: t.state, name: clause.Name}
			}
			l.frame.targets = append(l.frame.targets, t.collect(clause, args).targets...)
		}
	})
	t.forgetMemory(l)
	t.forgetPhis(l)
	if l.frame != nil {
		t.frames = append(t.frames, l.frame)
	}
	outer := a.onClause
	a.onClause = func(clause *contract.Clause, args []value) {
		switch clause.Kind {
		case contract.Invariant:
			t.assume(t.nameClause(clause, "at head", t.assumed(t.evaluate(clause, args))))
		case contract.LoopDecreases:
			l.measures, l.decreases = append(l.measures, t.collect(clause, args).measures...), clause
		}
	}
	t.runInstrs(l.head.Instrs)
	a.onClause = outer
}

func (t *translation) forgetPhis(l *loop) {
	a, scan := t.running(), t.scanner(t.running().Func, l.blocks)
	for i, phi := range l.head.Phis() {
		v := t.arbitrary(a.hints[phi.Dest], phi.Type)
		if before := l.entered[i].defined; before != yes {
			v.defined = or(before, t.arbitrary("assigned", ir.Bool).term)
		}
		if roots, known := scan.roots(phi.Dest); phi.Type.Kind == ir.Pointer && known && len(roots) == 1 && !scan.defines(roots[0]) {
			t.assume(apply("Ptr.same_block", v.term, t.operand(roots[0]).term))
		}
		a.regs[phi.Dest] = v
	}
}

// forgetMemory makes arbitrary all that the loop may change.
func (t *translation) forgetMemory(l *loop) {
	a := t.running()
	e := t.scanner(a.Func, l.blocks).effects()
	var written []target
	for _, root := range e.written {
		written = append(written, objectTarget(t.operand(root).term))
	}
	for _, s := range e.globals {
		written = append(written, objectTarget(t.addressOf(s, 0).term))
	}
	if e.anywhere {
		written = []target{{kind: anything, when: yes}}
	}
	if l.frame != nil {
		t.forget(l.frame.targets)
		written = append(t.ownVariables(e), t.libraryVariables(a.Symbol)...)
		l.frame.targets = append(l.frame.targets, written...)
	}
	if len(written) > 0 {
		other := t.unknown()
		if l.keepsDefined = t.tracksDefinedness; l.keepsDefined {
			t.assume(apply("State.stays_defined", l.enteredState, other))
		}
		if l.frame == nil {
			other = t.withinFrames(other)
		}
		t.take(other, written)
	}
	if e.allocates || e.frees {
		t.forgetLayout(e.frees)
	}
	for _, root := range e.revived {
		storage := t.introduce(t.names.fresh("storage"), "int", "")
		t.moveTo(apply("State.with_storage", t.state, t.operand(root).term, storage))
	}
}

// ownVariables lists the function's stack blocks that a loop may write, which its frame need not name.
func (t *translation) ownVariables(e *effects) (targets []target) {
	a := t.running()
	whole, all := t.scanner(a.Func, nil), e.anywhere
	var written []ir.Value
	for _, pointer := range e.written {
		roots, known := whole.roots(pointer)
		written, all = append(written, roots...), all || !known
	}
	for _, b := range a.stack {
		if all || slices.Contains(written, b.dest) {
			own := objectTarget(b.pointer)
			own.when = b.made
			targets = append(targets, own)
		}
	}
	return targets
}

// withinFrames returns a state that is like another where the innermost frame allows changes, and elsewhere like this one.
func (t *translation) withinFrames(other string) string {
	if len(t.frames) == 0 {
		return other
	}
	f, here := t.frames[len(t.frames)-1], t.state
	t.take(other, f.targets)
	t.moveTo(apply("State.take_newer", t.state, other, f.since))
	other, t.state = t.state, here
	return other
}

// closeLoop proves what an edge back to the head must.
func (t *translation) closeLoop(l *loop, phis []value) {
	for i, v := range phis {
		t.require(check.Uninitialised, implies(l.entered[i].defined, v.defined), "a loop leaves a variable undefined")
	}
	if l.keepsDefined {
		t.require(check.Uninitialised, apply("State.stays_defined", l.enteredState, t.state), "a loop leaves memory undefined")
	}
	var measures []measure
	t.rehearse(l, phis, func(clause *contract.Clause, args []value) {
		switch clause.Kind {
		case contract.Invariant:
			t.checkClauseAt(clause, "preserved", args)
		case contract.LoopDecreases:
			measures = append(measures, t.collect(clause, args).measures...)
		}
	})
	if l.decreases != nil {
		t.checkClause(l.decreases, "", t.descends(measures, l.measures))
	}
}

// strayClause handles a loop's clause that is in no head, as when the loop never goes round.
func (t *translation) strayClause(clause *contract.Clause, args []value) {
	switch a := t.running(); {
	case clause.Kind == contract.Invariant:
		t.checkClauseAt(clause, "", args)
	case len(a.loopsAround(a.block)) > 0:
		t.unmodelled("a clause in the middle of a loop")
	}
}
