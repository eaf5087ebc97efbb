package why3

import (
	"slices"

	"cupel/internal/ir"
)

type targetKind uint8

const (
	someBytes targetKind = iota
	wholeObject
	freedObject
	anything
)

// target is memory that may be written or freed, where a condition holds.
type target struct {
	kind          targetKind
	when          string
	pointer, size string
}

func bytesTarget(pointer, size string) target { return target{someBytes, yes, pointer, size} }
func objectTarget(pointer string) target {
	return target{kind: wholeObject, when: yes, pointer: pointer}
}

// frame is what a function or a loop may change, besides the blocks that are made after it starts.
type frame struct {
	name    string
	since   string // the state at its start
	targets []target
}

func (t *translation) libraryVariables(function *ir.Symbol) (targets []target) {
	for _, s := range t.libraryState(function) {
		targets = append(targets, objectTarget(t.addressOf(s, 0).term))
	}
	return targets
}

// covers returns whether a frame allows a change.
func (t *translation) covers(f *frame, change target) string {
	var ways []string
	if change.kind != anything {
		ways = append(ways, apply("State.is_newer", f.since, change.pointer))
	}
	pointer, size := change.pointer, change.size
	switch change.kind {
	case wholeObject:
		pointer, size = apply("Ptr.first", apply("Ptr.block", pointer)), apply("Ptr.measured", apply("State.block_size", t.state, pointer))
		fallthrough
	case freedObject:
		ways = append(ways, not(apply("State.live", t.state, change.pointer)))
	case someBytes:
		if size[0] != '(' || size == t.size.Literal(0) {
			ways = append(ways, equal(size, t.size.Literal(0)))
		}
	}
	for _, allowed := range f.targets {
		inside := no
		switch {
		case (allowed.kind == freedObject) != (change.kind == freedObject):
		case allowed.kind == anything:
			inside = yes
		case change.kind == anything:
		case allowed.kind == someBytes:
			inside = apply("Ptr.includes", allowed.pointer, allowed.size, pointer, size)
		default:
			inside = apply("Ptr.same_block", allowed.pointer, change.pointer)
		}
		ways = append(ways, and(allowed.when, inside))
	}
	return implies(change.when, or(ways...))
}

// checkFrames requires that every frame around here allows the changes.
func (t *translation) checkFrames(changes ...target) {
	for _, f := range t.frames {
		var allowed []string
		for _, change := range changes {
			// A loop's frame lists no blocks to free: those are the function's to allow.
			if change.kind != freedObject || f == t.frames[0] && t.Contracts.Of(t.subject) != nil {
				allowed = append(allowed, t.covers(f, change))
			}
		}
		if t.clause == nil {
			t.oblige("assigns", "a change is outside "+f.name, and(allowed...))
		}
	}
}

// permits returns whether targets are memory that can be written or freed. A caller proves that, and a callee relies on it.
func (t *translation) permits(targets []target) string {
	var conditions []string
	for _, each := range targets {
		switch each.kind {
		case someBytes, wholeObject:
			conditions = append(conditions, implies(each.when, apply("State.may_change", t.state, each.pointer)))
		case freedObject:
			releasable := apply("State.releasable", t.state, each.pointer, "0")
			conditions = append(conditions, implies(and(each.when, apply("State.live", t.state, each.pointer)), releasable))
		}
	}
	return and(conditions...)
}

func (t *translation) unknown() string { return t.introduce(t.names.numbered("unknown"), "state", "") }

// forget gives targets arbitrary contents, which count as initialised.
func (t *translation) forget(targets []target) {
	if slices.ContainsFunc(targets, func(each target) bool { return each.kind != freedObject }) {
		other := t.unknown()
		if t.take(other, targets); t.tracksDefinedness {
			t.assume(apply("State.initialised", other))
		}
	}
}

// take gives targets the contents that they have in another state.
func (t *translation) take(other string, targets []target) {
	for _, each := range distinct(targets) {
		changed := t.state
		switch each.kind {
		case someBytes:
			changed = apply("State.take", t.state, other, each.pointer, each.size)
		case wholeObject:
			changed = apply("State.take_block", t.state, other, each.pointer)
		case anything:
			changed = apply("State.take_contents", t.state, other)
			t.assume(apply("State.keeps_constants", t.state, other))
		}
		t.moveTo(choose(each.when, changed, t.state))
	}
}

// forgetLayout allows for blocks having been made, and perhaps freed.
func (t *translation) forgetLayout(freeing bool) {
	other, frees := t.unknown(), no
	if freeing {
		frees = yes
	}
	t.assume(apply("State.keeps_blocks", t.state, other, frees))
	t.moveTo(apply("State.take_layout", t.state, other))
}

// mayFree lets each of the targets that may be freed have been.
func (t *translation) mayFree(targets []target) {
	for _, each := range slices.DeleteFunc(slices.Clone(targets), func(each target) bool { return each.kind != freedObject }) {
		freed := and(each.when, t.arbitrary("freed", ir.Bool).term)
		t.moveTo(choose(freed, apply("State.with_storage", t.state, each.pointer, "State.dead"), t.state))
	}
}
