package report

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"cupel/internal/files"

	"github.com/rivo/uniseg"
)

const (
	tabStop       = 8
	contextBytes  = 120 // of a very long line, on each side of the caret
	byteOrderMark = "\uFEFF"
)

// excerpt returns a frame's source line as it is to be shown, and how many cells precede the caret.
func excerpt(f Frame) (text string, indent int, ok bool) {
	line, ok := sourceLine(f.Path(), f.Line)
	if !ok {
		return "", 0, false
	}
	column := f.Column - 1 // compilers count bytes
	if f.Column == 0 {
		column = len(line) - len(strings.TrimLeft(line, " \t"))
	}
	column = runeStart(line, column)
	start, end := runeStart(line, column-contextBytes), runeStart(line, column+contextBytes)
	before, after := line[start:column], line[column:end]
	if start > 0 {
		before = "..." + before
	}
	if end < len(line) {
		after += "..."
	}
	return expand(before + after), uniseg.StringWidth(expand(before)), true
}

func readSource(path string) (string, bool) {
	data, err := files.ReadRegular(path)
	return string(data), err == nil
}

// Source returns a file's text, without a byte-order mark, and with plain line ends.
func Source(path string) (string, bool) {
	text, ok := readSource(path)
	return strings.ReplaceAll(strings.TrimPrefix(text, byteOrderMark), "\r\n", "\n"), ok
}

// countsByteOrderMark reports whether the column that a compiler gave does. Clang's do, and rustc's do not.
func (f Frame) countsByteOrderMark() bool {
	if f.Line != 1 || f.Column <= len(byteOrderMark) || filepath.Ext(f.File) == ".rs" {
		return false
	}
	text, _ := readSource(f.Path())
	return strings.HasPrefix(text, byteOrderMark)
}

// Character returns the frame's column in characters, from 1.
func (f Frame) Character() int {
	if line, ok := sourceLine(f.Path(), f.Line); ok {
		return 1 + utf8.RuneCountInString(line[:runeStart(line, f.Column-1)])
	}
	return max(f.Column, 1)
}

func sourceLine(path string, number int) (string, bool) {
	text, _ := Source(path)
	for line := range strings.Lines(text) {
		if number--; number == 0 {
			return strings.TrimRight(line, "\r\n"), true
		}
	}
	return "", false
}

// runeStart moves an offset into the line, and back to the start of a character.
func runeStart(line string, offset int) int {
	offset = max(0, min(offset, len(line)))
	for offset > 0 && offset < len(line) && !utf8.RuneStart(line[offset]) {
		offset--
	}
	return offset
}

// expand escapes a line and turns its tabs into spaces.
func expand(line string) (expanded string) {
	for i, part := range strings.Split(line, "\t") {
		if i > 0 {
			expanded += strings.Repeat(" ", tabStop-uniseg.StringWidth(expanded)%tabStop)
		}
		expanded += Escape(part)
	}
	return expanded
}

// Escape spells out whatever in s a terminal would act on or hide, line ends included.
func Escape(s string) string {
	var escaped strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case size == 1 && (r < ' ' || r > '~'):
			fmt.Fprintf(&escaped, `\x%02x`, s[0])
		case !unicode.IsGraphic(r):
			fmt.Fprintf(&escaped, `\u{%x}`, r)
		default:
			escaped.WriteRune(r)
		}
		s = s[size:]
	}
	return escaped.String()
}
