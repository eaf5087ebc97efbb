package rewrite

import (
	"bytes"
	"fmt"
	"strings"
)

// restoreColumns undoes the preprocessor's squeezing of lines. What starts and ends a line as it
// does in the source gets its own columns, and what lies between gets that of the first macro, as
// it would from clang.
func restoreColumns(tokens []token, read func(name string) string) {
	sources := map[*file]map[int][]token{}
	for start, end := 0, 0; start < len(tokens); start = end {
		at := tokens[start].position
		for end < len(tokens) && tokens[end].file == at.file && tokens[end].line == at.line {
			end++
		}
		if at.file.system {
			continue
		}
		if sources[at.file] == nil {
			sources[at.file] = map[int][]token{}
			for _, t := range lex(read(at.file.name), false) {
				sources[at.file][t.line] = append(sources[at.file][t.line], t)
			}
		}
		align(tokens[start:end], sources[at.file][at.line])
	}
}

func align(line, source []token) {
	for len(line) > 0 && len(source) > 0 && line[0].text == source[0].text {
		line[0].column, line, source = source[0].column, line[1:], source[1:]
	}
	for len(line) > 0 && len(source) > 1 && line[len(line)-1].text == source[len(source)-1].text {
		line[len(line)-1].column = source[len(source)-1].column
		line, source = line[:len(line)-1], source[:len(source)-1]
	}
	for i := 0; i < len(line) && len(source) > 0; i++ {
		line[i].column = source[0].column
	}
}

// printer writes tokens so that each is at its position, with line markers where it must go back.
type printer struct {
	bytes.Buffer
	position
}

func printTokens(tokens []token) []byte {
	var p printer
	p.Grow(8 * len(tokens))
	for i := range tokens {
		t := &tokens[i]
		if t.before != "" {
			p.insert(t.position, t.before)
		}
		// Two tokens that touch in the source touch here, but others might fuse.
		touches := i > 0 && t.touches && tokens[i-1].after == "" && t.before == ""
		p.moveTo(t.position, touches, t.isDirective())
		p.WriteString(t.text)
		if p.column += len(t.text); strings.Contains(t.text, "\n") || t.isDirective() {
			p.file = nil
		}
		if t.after != "" {
			p.insert(t.position, t.after)
		}
	}
	p.WriteByte('\n')
	return p.Bytes()
}

// insert writes code that may hold line markers of its own.
func (p *printer) insert(at position, code string) {
	p.moveTo(at, false, false)
	p.WriteString(code)
	p.file = nil
}

// farthest bounds the padding, which a very long line would otherwise make quadratic.
const farthest = 400

func (p *printer) moveTo(at position, touches, ownLine bool) {
	const nearLines = 8
	at.column = min(at.column, farthest)
	sameLine := at.file == p.file && at.line == p.line && !ownLine
	switch {
	case sameLine && (at.column > p.column || at.column == p.column && touches):
	case sameLine && at.column == farthest:
		p.WriteByte(' ')
		return
	case at.file == p.file && at.line > p.line && at.line < p.line+nearLines:
		p.WriteString(strings.Repeat("\n", at.line-p.line))
		p.column = 1
	case at.file == p.file:
		fmt.Fprintf(&p.Buffer, "\n# %d\n", at.line)
		p.column = 1
	default:
		fmt.Fprintf(&p.Buffer, "\n# %d %q%s\n", at.line, at.file.name, map[bool]string{true: " 3"}[at.file.system])
		p.column = 1
	}
	p.WriteString(strings.Repeat(" ", at.column-p.column))
	p.position = at
}
