package threads

import (
	"slices"

	"cupel/internal/ir"
	"cupel/internal/value"
)

// None is no thread.
const None = -1

// Search is what the executions of one exploration share.
type Search struct {
	Weak bool
	// Postpone is told, once, each point whose step must also be tried later.
	Postpone func(*Point)
}

// Memory returns the latest value in a span, or an undefined one if it is not there.
type Memory func(Span) value.Value

// Execution is the steps that the threads have taken so far. Copy it with Clone.
type Execution struct {
	*Search
	threads []*thread
	blocks  *table
	latest  *event
	steps   int32
	exited  bool

	holder     int    // the thread that is in a section or an update, which alone may go on
	point      *Point // of the last step that was not the holder's
	sequential int    // how many events are sequentially consistent
	sections   Clock  // what the sections so far have released
}

type status uint8

const (
	unstarted status = iota
	running
	finished
	stalled // it has met an assumption that fails, or a limit of the search
)

type thread struct {
	status status
	next   *Step
	time   int32
	latest *event

	causes, happened Clock
	fenced           Clock // what it knew at its last release fence
	seen             Clock // what an acquire fence would learn

	inSection bool
	opened    int  // the place of the store that its open update reads
	queue     Span // where it waits to be woken, if anywhere

	asleep *Point // it was postponed there, and nothing has conflicted since
	floor  int32  // its postponed read takes no store older than this
	spin   *spin
}

// New returns an execution with one thread, which has yet to arrive at its first step.
func New(search *Search) Execution {
	return Execution{Search: search, threads: []*thread{{status: running}}, holder: None}
}

// Clone returns an execution that can go on separately.
func (x *Execution) Clone() Execution {
	c := *x
	c.threads = slices.Clone(x.threads)
	return c
}

func (x *Execution) edit(id int) *thread {
	t := *x.threads[id]
	x.threads[id] = &t
	return &t
}

// Threads counts the threads that have been made.
func (x *Execution) Threads() int { return len(x.threads) }

// Steps counts the steps that have been taken.
func (x *Execution) Steps() int { return int(x.steps) }

// Time counts a thread's steps.
func (x *Execution) Time(id int) int32 { return x.threads[id].time }

// Next returns the step that a thread has arrived at, or nil if it is not running.
func (x *Execution) Next(id int) *Step { return x.threads[id].next }

// Holder returns the thread that must take the next step, or None.
func (x *Execution) Holder() int { return x.holder }

// InSection reports whether a thread is between a Begin and an End.
func (x *Execution) InSection(id int) bool { return x.threads[id].inSection }

// Arrive says what a thread will do next.
func (x *Execution) Arrive(id int, next *Step) { x.edit(id).next = next }

// Finish says that a thread has ended.
func (x *Execution) Finish(id int) {
	t := x.edit(id)
	t.status, t.next, t.inSection, x.holder = finished, nil, false, None
}

// Stall says that a thread cannot be followed further. The others go on, since it may just be slow.
// If it had kept them from running, Stall reports that the execution is to be dropped.
func (x *Execution) Stall(id int) (goesOn bool) {
	t := x.edit(id)
	t.status, t.next = stalled, nil
	if x.holder == id {
		x.reverse(x.point)
	}
	return x.holder != id
}

// Outcome is what the machine needs in order to complete a step.
type Outcome struct {
	Impossible bool // the memory model forbids it
	Stale      bool // it reads Value and not the latest, or writes without becoming the latest
	Value      value.Value
	Thread     int // that a Create made, or how many a Wake woke
}

// Take has a thread take its step, in one of its Options. The point is used unless it is the holder.
func (x *Execution) Take(id, option int, p *Point, memory Memory) (out Outcome) {
	t := x.edit(id)
	step := t.next
	if x.holder == None {
		x.point = p
		if t.floor > 0 && t.floor > x.locate(step.Accesses[0].Span).newest() {
			// The latest store is not among the options, so what they allow shows nothing.
			x.reverse(p)
		}
	}
	t.asleep, t.floor, t.spin = nil, 0, nil
	if step.Kind == Open {
		t.opened, x.holder = option, id
		out.Value, out.Stale = x.locate(step.Accesses[0].Span).stale(option)
		return out
	}
	x.steps++
	t.time++
	t.happened, t.causes = t.happened.with(id, t.time), t.causes.with(id, t.time)
	switch step.Kind {
	case Load, Store, Close, Adjust:
		out = x.access(id, step, option, memory)
	case Fence:
		x.fence(id, step)
	case Racy:
		x.interleave(id, step)
	case Enqueue:
		if x.interleave(id, step); len(step.Accesses) == 1 || step.admits(memory(step.Accesses[1].Span)) {
			t.queue, t.latest.queued = step.Accesses[0].Span, true
		}
	case Wake:
		x.interleave(id, step)
		out.Thread = x.wake(t, step, option)
		t.latest.queued = out.Thread > 0
	case Begin, End:
		t.inSection = step.Kind == Begin
		x.orderSections(t)
	case Create:
		out.Thread, x.threads = len(x.threads), append(x.threads, &thread{})
	case Start:
		x.threads[step.Child] = &thread{status: running, next: &Step{}, causes: t.causes, happened: t.happened}
	case Exit:
		x.exit(id)
	case Local, Open, Park:
	}
	if x.holder = None; t.inSection {
		x.holder = id
	}
	return out
}

// HasExited reports whether an Exit has been taken.
func (x *Execution) HasExited() bool { return x.exited }

// exit stops every other thread for good, so nothing that follows races with them.
func (x *Execution) exit(id int) {
	t := x.threads[id]
	for other := range x.threads {
		if other != id {
			stopped := x.edit(other)
			stopped.status, stopped.next = stalled, nil
			t.happened, t.causes = t.happened.with(other, stopped.time+1), t.causes.with(other, stopped.time+1)
		}
	}
	x.exited = true
}

// orderSections keeps a section from reading stores older than those of the sections before it.
func (x *Execution) orderSections(t *thread) {
	if x.Weak {
		t.happened = t.happened.join(x.sections)
		x.sections = t.happened
		x.addEvent(x.newEvent(slices.Index(x.threads, t), t.next, Access{Span{}.Queue(), true}))
	}
}

func (x *Execution) newEvent(id int, step *Step, a Access) *event {
	t := x.threads[id]
	e := &event{
		Access: a, kind: step.Kind, order: step.Order, thread: id, time: t.time, serial: x.steps, point: x.point,
		happened: t.happened, entered: t.happened, previous: x.latest, inThread: t.latest, latest: true,
	}
	if before := t.latest; before != nil && before.Span == a.Span && before.time == t.time-1 {
		e.entered = before.entered
	}
	return e
}

// addEvent completes an event whose thread knows all that it will learn from it.
func (x *Execution) addEvent(e *event) {
	t := x.threads[e.thread]
	if e.kind != Fence {
		h := x.blocks.get(e.Block)
		x.point.add(e.Access)
		t.causes = x.meet(t, e, h.latest)
		x.rouse(e)
		e.inBlock, h.latest = h.latest, e
		x.blocks = x.blocks.with(e.Block, h)
	}
	if e.from != nil && !e.commutes {
		t.causes = t.causes.join(e.from.causes)
	}
	if e.order == ir.Sequential {
		x.sequential++
	}
	e.causes, e.happened, t.latest, x.latest = t.causes, t.happened, e, e
}

// interleave adds accesses that simply happen in the order of the steps.
func (x *Execution) interleave(id int, step *Step) {
	t := x.threads[id]
	for _, a := range step.Accesses {
		e := x.newEvent(id, step, a)
		for earlier := x.blocks.get(a.Block).latest; earlier != nil && step.Kind == Racy; earlier = earlier.inBlock {
			if earlier.Writes && earlier.overlaps(a.Span) {
				if t.happened = t.happened.join(earlier.released); earlier.kind == Racy && earlier.covers(a.Span) {
					break
				}
			}
		}
		if step.Kind == Racy {
			e.released = t.happened
		}
		x.addEvent(e)
	}
}

func (x *Execution) wake(waker *thread, step *Step, chosen int) (woken int) {
	for id, t := range x.threads {
		if t.queue == step.Accesses[0].Span && (step.All || id == chosen) {
			t = x.edit(id)
			t.queue, t.causes = Span{}, t.causes.join(waker.causes)
			woken++
		}
	}
	return woken
}
