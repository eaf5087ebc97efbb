package threads

// Clock says, for each thread, how many of its steps are known to be past. It never changes.
type Clock []int32

func (c Clock) at(thread int) int32 {
	if thread < len(c) {
		return c[thread]
	}
	return 0
}

func (c Clock) includes(other Clock) bool {
	for thread, time := range other {
		if c.at(thread) < time {
			return false
		}
	}
	return true
}

func (c Clock) join(other Clock) Clock {
	if c.includes(other) {
		return c
	}
	joined := make(Clock, max(len(c), len(other)))
	for thread := range joined {
		joined[thread] = max(c.at(thread), other.at(thread))
	}
	return joined
}

func (c Clock) with(thread int, time int32) Clock {
	moved := make(Clock, max(len(c), thread+1))
	copy(moved, c)
	moved[thread] = time
	return moved
}

func (c Clock) has(e *event) bool { return c.at(e.thread) >= e.time }
