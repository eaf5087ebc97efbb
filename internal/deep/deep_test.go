package deep

import (
	"runtime/debug"
	"testing"
)

func (s *Stack) count(n int, bottom func()) int {
	if s.IsFull() {
		return Afresh(s, func() int { return s.count(n, bottom) })
	}
	defer s.Enter().Leave()
	if n == 0 {
		bottom()
		return 0
	}
	return s.count(n-1, bottom) + 1
}

func TestARecursionOutgrowsOneStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(8 << 20))
	if n := new(Stack).count(1<<19, func() {}); n != 1<<19 {
		t.Errorf("got %d", n)
	}
}

func TestAPanicComesBack(t *testing.T) {
	var s Stack
	defer func() {
		if value := recover(); value != "the bottom" || s.depth != 0 {
			t.Errorf("got %v at depth %d", value, s.depth)
		}
	}()
	s.count(3*levels, func() { panic("the bottom") })
}
