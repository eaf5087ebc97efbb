package threads

// A thread that is back where it was, with memory as it was, has done nothing that an execution
// needs: leave those steps out, and every other step can still happen as it did. So it is held
// there. The executions in which it reads something new are those in which that read is postponed.
// The one exception is a value that it wrote and then put back, which another thread has seen.

// spin is an iteration that changed nothing.
type spin struct {
	since  int32 // the thread's time when it began
	chosen bool  // the thread could have done otherwise
}

// Spin holds a thread that is back in the state that it had at an earlier time, unless it has since
// done something that memory does not show. Like Stall, it reports whether the execution goes on.
func (x *Execution) Spin(id int, since int32, chosen bool) (goesOn bool) {
	for e := x.threads[id].latest; e != nil && e.time > since; e = e.inThread {
		if e.queued || e.graph && e.Writes && (!e.latest || x.firstWrite(e, since).kind == Store) {
			return true
		}
	}
	s := &spin{since, chosen}
	if x.holder == id && !x.isObserved(id, s) {
		return x.Stall(id)
	}
	x.edit(id).spin = s
	return true
}

// firstWrite returns the first write, after a time, that e's thread made where e did.
func (x *Execution) firstWrite(e *event, since int32) *event {
	first := e
	for earlier := e; earlier != nil && earlier.time > since; earlier = earlier.inThread {
		if earlier.Writes && earlier.overlaps(e.Span) {
			first = earlier
		}
	}
	return first
}

// isObserved reports whether another thread has come between two of an iteration's writes.
func (x *Execution) isObserved(id int, s *spin) bool {
	for e := x.threads[id].latest; e != nil && e.time > s.since; e = e.inThread {
		if !e.Writes {
			continue
		}
		first := x.firstWrite(e, s.since)
		for other := x.blocks.get(e.Block).latest; first != e && other.serial > first.serial; other = other.inBlock {
			if other.thread != id && other.overlaps(e.Span) && (other.serial < e.serial || x.isBetween(other, first, e)) {
				return true
			}
		}
	}
	return false
}

func (x *Execution) isBetween(e, first, last *event) bool {
	return !e.latest && e.Span == last.Span && first.graph && last.graph && x.rank(first) < x.rank(e) && x.rank(e) < x.rank(last)
}

// isOutOfDate reports whether another iteration could read something else.
func (x *Execution) isOutOfDate(id int, s *spin) bool {
	for e := x.threads[id].latest; e != nil && e.time > s.since; e = e.inThread {
		if !e.latest {
			return true
		}
		for other := x.blocks.get(e.Block).latest; e.kind != Fence && other.serial > e.serial; other = other.inBlock {
			if other.thread != id && (other.Writes || other.kind == Enqueue) && other.latest && other.overlaps(e.Span) && !x.isSpinning(other) {
				return true
			}
		}
	}
	return false
}

func (x *Execution) isSpinning(e *event) bool {
	s := x.threads[e.thread].spin
	return s != nil && e.time > s.since
}

// spinsForEver reports whether an iteration that is up to date can only be repeated, and lets no
// other thread go on while it is.
func (x *Execution) spinsForEver(id int, s *spin) bool {
	for e := x.threads[id].latest; e != nil && e.time > s.since; e = e.inThread {
		if !e.Writes || x.firstWrite(e, s.since) == e {
			continue
		}
		for other, t := range x.threads {
			if other != id && t.next != nil && (t.spin != nil || len(t.next.Accesses) > 0 && t.next.Accesses[0].overlaps(e.Span)) {
				return false
			}
		}
	}
	return !s.chosen
}

// Cut stalls the threads that have brought themselves, and memory, back to where they were after an
// earlier number of steps. A shortest execution leaves such a cycle somewhere, so each of its steps
// is postponed. It reports whether that can be done.
func (x *Execution) Cut(steps int, threads []int, cycle []*Point) bool {
	for e := x.latest; e != nil && int(e.serial) > steps; e = e.previous {
		if e.queued || e.graph && e.Writes {
			return false
		}
	}
	if x.holder != None {
		return false
	}
	for _, p := range cycle {
		if len(p.accesses) > 0 {
			x.reverse(p)
		}
	}
	for _, id := range threads {
		x.Stall(id)
	}
	return true
}
