package pass

import (
	"cmp"
	"slices"

	"cupel/internal/ir"
)

// checkLifetimes pins each local that may be touched while it is dead, or written while it is
// protected, so that the engine will report it. It deletes the obligations that are plain from a
// local's size and lifetime.
func (ls *locals) checkLifetimes() (deleted bool) {
	found := func(l *local, a *access) { l.pinned, a.kind = true, escape }
	for _, startsDead := range [...]bool{false, true} {
		dead := condition{kindsOf(end), kindsOf(create, start), kindsOf(read, write, probe)}
		if startsDead {
			dead.raisedBy, dead.clearedBy = kindsOf(create, end), kindsOf(start)
		}
		ls.mayHold(dead, ls.where(func(l *local) bool {
			return startsDead == (l.alloca.Flags&ir.StartsDead != 0) && (startsDead || l.count(end) > 0) &&
				(!l.pinned || l.count(probe) > 0)
		}), found)
	}
	ls.mayHold(condition{kindsOf(protect), kindsOf(create, start), kindsOf(write)},
		ls.where(func(l *local) bool { return !l.pinned && l.count(protect) > 0 && l.count(write) > 1 }), found)
	for _, l := range ls.all {
		for _, a := range l.accesses {
			if a.kind == probe && !l.restorable && (!l.pinned || !ls.hiddenEnd) {
				remove(a.in)
				deleted = true
			}
		}
	}
	return deleted
}

// scopeAllocas moves each Alloca to where its variable's lifetime starts. Each iteration of a
// loop then gets a block of its own, and a pointer to the last one's is seen to dangle.
func (f *function) scopeAllocas(tree *ir.Dominators) {
	if !f.Strict {
		return
	}
	ls := f.findLocals()
	if ls == nil {
		return
	}
	movable := ls.where(func(l *local) bool { return l.alloca.Flags&ir.StartsDead != 0 && l.count(start) == 1 })
	if movable == nil {
		return
	}
	// Starting a live block again makes it uninitialised, which making another would not.
	restarted := map[*local]bool{}
	f.mayHold(condition{kindsOf(start), kindsOf(create, end), kindsOf(start)}, movable, func(l *local, _ *access) { restarted[l] = true })

	for _, l := range movable {
		first := l.accesses[slices.IndexFunc(l.accesses, func(a access) bool { return a.kind == start })]
		if restarted[l] || slices.ContainsFunc(l.accesses[1:], func(a access) bool {
			return !tree.Dominates(f.Blocks[first.block], f.Blocks[a.block]) || a.block == first.block && a.index < first.index
		}) {
			continue
		}
		l.alloca.Flags &^= ir.StartsDead
		l.alloca.Pos = cmp.Or(l.alloca.Pos, first.in.Pos)
		*first.in = l.alloca
		remove(l.accesses[0].in)
	}
}
