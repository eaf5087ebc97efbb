package report

import (
	"slices"
	"strings"

	"cupel/internal/engine"
	"cupel/internal/ir"
)

// Frame is a place in a function.
type Frame struct {
	Function  string `json:"function,omitempty"`
	File      string `json:"file,omitempty"`
	Directory string `json:"directory,omitempty"`
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	Library   bool   `json:"library,omitempty"`
}

// Place is a call stack, innermost first, and the frame of it that matters to the user.
type Place struct {
	At    Frame   `json:"at"`
	Stack []Frame `json:"stack"`
}

// standardFolders hold library code that is compiled into the user's own modules.
var standardFolders = []string{"/include/c++/", "-gnu/c++/", "/lib/rustlib/src/", "/usr/src/rustc-", "/rust/deps/", "/registry/src/", "/git/checkouts/"}

func newFrame(f engine.Frame) Frame {
	frame := Frame{f.Function, f.File, f.Directory, f.Line, f.Column, f.Module != nil && f.Module.Library}
	frame.Library = frame.Library || isLibrarys(frame.Path())
	if frame.countsByteOrderMark() {
		frame.Column -= len(byteOrderMark)
	}
	return frame
}

func isLibrarys(path string) bool {
	return strings.HasPrefix(path, "/rustc/") || slices.ContainsFunc(standardFolders, func(s string) bool { return strings.Contains(path, s) })
}

// Path returns the path of the frame's file.
func (f Frame) Path() string { return ir.Location{File: f.File, Directory: f.Directory}.Path() }

func newPlace(stack []engine.Frame) Place {
	place := Place{Stack: each(stack, newFrame)}
	// The compiler's own glue, such as a destructor that it wrote, has no line.
	for _, suits := range []func(Frame) bool{
		func(f Frame) bool { return !f.Library && f.Line > 0 },
		func(f Frame) bool { return !f.Library },
	} {
		if i := slices.IndexFunc(place.Stack, suits); i >= 0 {
			place.At = place.Stack[i]
			break
		}
	}
	return place
}

func optionalPlace(stack []engine.Frame) *Place {
	if len(stack) == 0 {
		return nil
	}
	place := newPlace(stack)
	return &place
}
