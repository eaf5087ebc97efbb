package threads

import (
	"slices"

	"cupel/internal/ir"
	"cupel/internal/value"
)

// location is an atomic object and its stores, in modification order. It never changes.
type location struct {
	Span
	stores []store
}

// store is a write, or with no event the first value. The last one's value is in memory and not
// here, so a plain write simply replaces it: whatever comes after that without a race has seen it.
type store struct {
	*event
	value value.Value
}

func (x *Execution) locate(at Span) *location {
	for _, l := range x.blocks.get(at.Block).locations {
		if l.Span == at {
			return l
		}
	}
	return &location{at, make([]store, 1)}
}

func (l *location) last() int { return len(l.stores) - 1 }

func (s store) serial() int32 {
	if s.event == nil {
		return 0
	}
	return s.event.serial
}

func (l *location) newest() int32 { return l.stores[l.last()].serial() }

func (l *location) stale(place int) (value.Value, bool) {
	return l.stores[place].value, place < l.last()
}

func (l *location) placeOf(e *event) int {
	place := l.last()
	for l.stores[place].event != e {
		place--
	}
	return place
}

// isTaken reports whether an update has read a store, so that no other write may come next.
func (l *location) isTaken(place int) bool { return place < l.last() && l.stores[place+1].reads() }

// coherent returns the place of the oldest store that a thread may still read, or write after.
func (x *Execution) coherent(t *thread, l *location) (oldest int) {
	for e := x.blocks.get(l.Block).latest; e != nil && oldest < l.last(); e = e.inBlock {
		switch {
		case e.Span != l.Span || !t.happened.has(e):
		case e.kind == Racy:
			if e.Writes {
				return l.last()
			}
		case e.Writes:
			oldest = max(oldest, l.placeOf(e))
		default:
			oldest = max(oldest, l.placeOf(e.from))
		}
	}
	return oldest
}

// places lists the stores that a step may read or come after, the latest first.
func (x *Execution) places(t *thread, step *Step) (places []int) {
	l := x.locate(step.Accesses[0].Span)
	if !x.Weak {
		return []int{l.last()}
	}
	for place, oldest := l.last(), x.coherent(t, l); place >= oldest; place-- {
		if l.stores[place].serial() >= t.floor && (step.Kind != Store || !l.isTaken(place)) {
			places = append(places, place)
		}
	}
	return places
}

// access adds an atomic access, which reads the store at a place or comes just after it.
func (x *Execution) access(id int, step *Step, place int, memory Memory) (out Outcome) {
	t, e := x.threads[id], x.newEvent(id, step, step.Accesses[0])
	l := x.locate(e.Span)
	switch e.graph = x.Weak; step.Kind {
	case Close:
		place = t.opened
	case Adjust:
		place, e.graph, e.found, e.commutes = l.last(), false, memory(e.Span), step.Commutes
		if !step.admits(e.found) {
			e.Writes, e.order = false, ir.Relaxed
		}
	default:
	}
	out.Value, out.Stale = l.stale(place)
	if e.latest = !out.Stale; step.Kind == Close && e.latest {
		e.found = memory(e.Span)
	}
	if source := l.stores[place].event; source != nil && e.reads() {
		e.from, e.released, t.seen = source, source.released, t.seen.join(source.released)
		if e.order&ir.Acquire != 0 {
			t.happened = t.happened.join(source.released)
		}
	}
	if e.order&ir.Release != 0 {
		e.released = e.released.join(t.happened)
	} else {
		e.released = e.released.join(t.fenced)
	}
	x.addEvent(e)
	if e.Writes {
		out.Impossible = l.isTaken(place)
		x.insert(l, place, store{e, step.Value}, memory)
	}
	out.Impossible = out.Impossible || out.Stale && x.sequential > 1 && !x.hasSequentialOrder()
	return out
}

func (x *Execution) insert(l *location, after int, s store, memory Memory) {
	changed := &location{l.Span, []store{s}}
	if x.Weak {
		changed.stores = slices.Insert(slices.Clone(l.stores), after+1, s)
		if after == l.last() {
			changed.stores[after].value = memory(l.Span)
		}
	}
	h := x.blocks.get(l.Block)
	h.locations = append(slices.DeleteFunc(slices.Clone(h.locations), func(old *location) bool { return old == l }), changed)
	x.blocks = x.blocks.with(l.Block, h)
}

func (x *Execution) fence(id int, step *Step) {
	t := x.threads[id]
	if step.Order&ir.Acquire != 0 {
		t.happened = t.happened.join(t.seen)
	}
	if step.Order&ir.Release != 0 {
		t.fenced = t.happened
	}
	x.addEvent(x.newEvent(id, step, Access{}))
}
