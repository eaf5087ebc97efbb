// Package crash turns a panic, which is a fault in Cupel, into an error. A panic that left any
// goroutine would end the process, and cost every other test its result.
package crash

import (
	"fmt"
	"os"
	"runtime/debug"
)

// Error is a panic that was caught.
type Error struct{ Value any }

func (e Error) Error() string {
	return fmt.Sprintf("internal error: %v\nThis is a fault in Cupel; please report it with the program.", e.Value)
}

// Of returns the error for what recover gave. With CUPEL_TRACE set, it prints the stack too.
func Of(value any) Error {
	if caught, again := value.(Error); again {
		return caught
	}
	if os.Getenv("CUPEL_TRACE") != "" {
		debug.PrintStack()
	}
	return Error{value}
}

// Guard runs work, and returns its error or its panic.
func Guard(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = Of(value)
		}
	}()
	return work()
}

// Guarded returns a function that calls Guard, for a goroutine to run.
func Guarded(work func() error) func() error { return func() error { return Guard(work) } }
