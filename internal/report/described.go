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
	input.Source = "any"
	if line, ok := sourceLine(input.At.path(), input.At.Line); ok {
		if match := binding.FindStringSubmatch(line[:runeStart(line, input.At.Column-1)]); match != nil {
			input.Name = strings.Join(match[1:], "")
		}
	}
	return input
}
