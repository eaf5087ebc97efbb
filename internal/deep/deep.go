// Package deep lets a recursion go as deep as memory allows.
//
// A loop of a million iterations makes a term, a circuit or a history of writes that is a million
// deep. Go ends the whole process when one stack passes a gigabyte, so a recursion over any of those
// moves to a new goroutine every so many levels. One function in each cycle of calls starts so:
//
//	if w.stack.IsFull() {
//		return deep.Afresh(&w.stack, func() result { return w.walk(x) })
//	}
//	defer w.stack.Enter().Leave()
package deep

// levels leaves each level 128 kB.
const levels = 1 << 12

// Stack counts the levels that are on the current goroutine. The zero value is empty.
type Stack struct{ depth int }

// IsFull reports whether the next level must be entered through Afresh or Continue.
func (s *Stack) IsFull() bool { return s.depth >= levels }

// Enter counts a level, until Leave.
func (s *Stack) Enter() *Stack {
	s.depth++
	return s
}

// Leave undoes Enter.
func (s *Stack) Leave() { s.depth-- }

// Continue runs work on an empty stack, and waits for it. A panic comes back to the caller.
func (s *Stack) Continue(work func()) {
	defer func(depth int) { s.depth = depth }(s.depth)
	s.depth = 0
	ended := make(chan any)
	go func() {
		defer func() { ended <- recover() }()
		work()
	}()
	if value := <-ended; value != nil {
		panic(value)
	}
}

// Afresh is Continue, for work that has a result.
func Afresh[T any](s *Stack, work func() T) (result T) {
	s.Continue(func() { result = work() })
	return result
}
