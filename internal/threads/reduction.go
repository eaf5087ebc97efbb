package threads

import "slices"

// Options lists the ways in which a thread can take its step now, the most ordinary first.
func (x *Execution) Options(id int, memory Memory) []int {
	t := x.threads[id]
	if t.next == nil || t.asleep != nil && t.floor == 0 || t.spin != nil && !x.isObserved(id, t.spin) || x.isBlocked(t, memory) {
		return nil
	}
	var waiters []int
	switch step := t.next; step.Kind {
	case Load, Store, Open:
		return x.places(t, step)
	case Exit:
		return nil
	case Wake:
		for other, waiter := range x.threads {
			if !step.All && waiter.queue == step.Accesses[0].Span {
				waiters = append(waiters, other)
			}
		}
	default:
	}
	if waiters == nil {
		return onlyOption
	}
	return waiters
}

var onlyOption = []int{None}

func (x *Execution) isBlocked(t *thread, memory Memory) bool {
	step := t.next
	return step.Kind == Park && t.queue != Span{} || step.Kind == Adjust && step.Waits && !step.admits(memory(step.Accesses[0].Span))
}

// Sleep postpones a thread's step, which was taken at the point in the other half of the executions.
func (x *Execution) Sleep(id int, p *Point) {
	t := x.edit(id)
	if t.asleep = p; x.Weak && (t.next.Kind == Load || t.next.Kind == Open) {
		t.floor = x.steps + 1
	}
}

// rouse wakes the threads whose postponed steps conflict with an event.
func (x *Execution) rouse(e *event) {
	for id, t := range x.threads {
		if t.asleep != nil && (t.floor == 0 || !e.graph) && slices.ContainsFunc(t.asleep.accesses, e.conflicts) {
			t = x.edit(id)
			t.asleep, t.floor = nil, 0
		}
	}
}

func (x *Execution) reverse(p *Point) {
	if !p.postponed {
		p.postponed = true
		x.Postpone(p)
	}
}

// meet postpones the earlier events that conflict with one of a thread's and are not among its
// causes, and returns its causes with them added.
func (x *Execution) meet(t *thread, e, earlier *event) Clock {
	causes, waits := t.causes, t.next.Kind == Adjust && t.next.Waits
	for ; earlier != nil; earlier = earlier.inBlock {
		switch bothInGraph := e.graph && earlier.graph; {
		case !e.conflicts(earlier.Access) || e.commutes && earlier.commutes:
		case t.causes.has(earlier):
			if earlier.Writes && !earlier.graph && !earlier.commutes && earlier.covers(e.Span) {
				return causes
			}
		case bothInGraph:
			if e.Writes && earlier.reads() {
				x.reverse(earlier.point)
			}
		default:
			// A step that would have had to wait there cannot go first.
			if !waits || earlier.found.Width == 0 || earlier.Span != e.Span || t.next.admits(earlier.found) {
				x.reverse(earlier.point)
			}
			causes = causes.join(earlier.causes)
		}
	}
	return causes
}

// Ending is how an execution stands once no thread has an option.
type Ending uint8

// The endings.
const (
	Covered    Ending = iota // it is a part of another, or of one that the assumptions rule out
	Exits                    // the thread can take its Exit
	Completes                // every thread has finished, or idles, or waits for one that does
	Deadlocked               // the thread, like every other that is left, waits for ever
)

// Conclude meets the steps that were never taken with those that were, and says how things stand.
func (x *Execution) Conclude(memory Memory) (ending Ending, thread int) {
	if x.holder != None {
		x.reverse(x.point)
	}
	exiting, stuck, isPart, isHeldUp, idles := None, None, x.holder != None, false, false
	for id, t := range x.threads {
		switch {
		case t.status == stalled:
			isHeldUp = true
		case t.next == nil:
		case t.spin != nil && (t.latest == nil || t.latest.time <= t.spin.since) && !t.spin.chosen:
			idles = true // a loop that waits for nothing is meant never to end
		case t.spin != nil:
			isPart = isPart || x.isOutOfDate(id, t.spin)
			isHeldUp, stuck = isHeldUp || !x.spinsForEver(id, t.spin), id
		case t.next.Kind == Exit:
			exiting = id
		default:
			x.meetPending(id, t)
			isPart = isPart || !x.isBlocked(t, memory)
			isHeldUp, stuck = isHeldUp || !t.next.Waits, id
		}
	}
	switch {
	case isPart:
		return Covered, None
	case exiting != None:
		return Exits, exiting
	case isHeldUp:
		return Covered, None
	case stuck == None || idles:
		return Completes, None
	default:
		return Deadlocked, stuck
	}
}

func (x *Execution) meetPending(id int, t *thread) {
	accesses := t.next.Accesses
	if t.asleep != nil {
		accesses = t.asleep.accesses
	}
	for _, a := range accesses {
		e := x.newEvent(id, t.next, a)
		e.graph = t.floor > 0
		x.meet(t, e, x.blocks.get(a.Block).latest)
	}
}
