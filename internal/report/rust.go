package report

import (
	"regexp"
	"strings"

	"cupel/internal/engine"
)

// binding matches the Rust that comes before a value that is given a name: a let, an assignment, or
// a field of a struct.
var binding = regexp.MustCompile(`(?:\blet\s+(?:mut\s+)?([^:=;]+?)\s*(?::[^=]+)?=|([\w.]+)\s*=|[{,]\s*(\w+):|^\s*(\w+):)\s*$`)

// describedInput is one that the program put into words. Unless it has a name, it takes that of
// the pattern which the source binds it to.
func describedInput(in engine.Input) Input {
	input := Input{Name: in.Name, Source: in.Source, Value: in.Text, At: newPlace(in.Stack).At}
	if input.Name != "" {
		return input
	}
	if line, ok := sourceLine(input.At.Path(), input.At.Line); ok {
		if match := binding.FindStringSubmatch(line[:runeStart(line, input.At.Column-1)]); match != nil {
			input.Name = strings.Join(match[1:], "")
		}
	}
	return input
}

// isRustPlumbing reports whether a stack's first frame would only be in the reader's way. Of a run
// of library calls, the one that the user made is kept, unless it merely panics or passes a call on.
func isRustPlumbing(stack []Frame) bool {
	f := stack[0]
	if !f.Library || !strings.HasSuffix(f.File, ".rs") && f.Function != "__rust_try" {
		return strings.Contains(f.Function, "::__cupel_") || strings.HasPrefix(f.Function, "cupel test ")
	}
	return len(stack) == 1 || stack[1].Library || strings.HasPrefix(f.File, "/rustc/cupel/") ||
		strings.HasSuffix(f.File, "/panicking.rs") || strings.HasSuffix(f.File, "/ops/function.rs")
}

// messageLines splits a message from Rust, as that of assert_eq! has a line for each operand.
func (f Failure) messageLines() []string {
	if !strings.HasSuffix(f.At.File, ".rs") {
		return []string{f.Detail}
	}
	return strings.Split(f.Detail, "\n")
}
