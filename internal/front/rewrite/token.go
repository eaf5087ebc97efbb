package rewrite

import (
	"strconv"
	"strings"
)

// file is a source file, as a line marker names it.
type file struct {
	name   string
	system bool
}

type position struct {
	file         *file
	line, column int
}

// token is a word, a literal, a punctuator or a whole directive.
type token struct {
	text string
	position
	touches bool // no space parts it from the token before
	partner int  // of a bracket: the index of the one that matches it

	before, after string // code to put around it
	dropped       bool
}

var longPunctuators = []string{
	"<<=", ">>=", "==>", "...", "->*", "<=>",
	"->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "::", ".*",
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || c|0x20 >= 'a' && c|0x20 <= 'z' || isDigit(c)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func (t *token) isName() bool { return t.text != "" && isWordByte(t.text[0]) && !isDigit(t.text[0]) }

func (t *token) isDirective() bool { return strings.HasPrefix(t.text, "#") }

// lex splits C or C++ into tokens. Where the text is preprocessed, line markers set the positions.
func lex(text string, preprocessed bool) (tokens []token) {
	at, lineStart, fresh := position{file: &file{}, line: 1}, 0, true
	end := -1 // of the last token
	tokens = make([]token, 0, len(text)/5)
	files := map[string]*file{}
	for i := 0; i < len(text); {
		length := 1
		switch c := text[i]; {
		case c == '\n':
			fresh = true
		case c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v' || c == '\\' && !preprocessed:
		case strings.HasPrefix(text[i:], "/*"):
			length = 2 + through(text[i+2:], "*/")
		case strings.HasPrefix(text[i:], "//"):
			length = lineLength(text[i:])
		default:
			if length = tokenLength(text[i:]); c == '#' && fresh {
				length = lineLength(text[i:])
			}
			if marked, line, ok := lineMarker(text[i:i+length], *at.file); ok && preprocessed {
				// Later markers also call a file the system's around each of the system's macros.
				if files[marked.name] == nil {
					files[marked.name] = &marked
				}
				at.file, at.line = files[marked.name], line-1
				break
			}
			at.column, fresh = i-lineStart+1, false
			tokens = append(tokens, token{text: text[i : i+length], position: at, touches: i == end})
			end = i + length
		}
		if last := strings.LastIndexByte(text[i:i+length], '\n'); last >= 0 {
			at.line, lineStart = at.line+strings.Count(text[i:i+length], "\n"), i+last+1
		}
		i += length
	}
	return tokens
}

// through returns the length of text up to the end of the first end in it, or of all of it.
func through(text, end string) int {
	if i := strings.Index(text, end); i >= 0 {
		return i + len(end)
	}
	return len(text)
}

func lineLength(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return len(line)
}

func tokenLength(text string) int {
	c, n := text[0], 1
	switch {
	case isDigit(c) || c == '.' && len(text) > 1 && isDigit(text[1]):
		for n < len(text) && (isWordByte(text[n]) || text[n] == '.' || text[n] == '\'' && n+1 < len(text) && isWordByte(text[n+1]) ||
			(text[n] == '+' || text[n] == '-') && strings.IndexByte("eEpP", text[n-1]) >= 0) {
			n++
		}
	case isWordByte(c):
		for n < len(text) && isWordByte(text[n]) {
			n++
		}
		if n < len(text) && (text[n] == '"' || text[n] == '\'') {
			return n + prefixedLength(text[:n], text[n:])
		}
	case c == '"' || c == '\'':
		for ; n < len(text) && text[n] != c && text[n] != '\n'; n++ {
			if text[n] == '\\' {
				n++
			}
		}
		// A suffix, as C++ literals may have, is part of the token.
		for n++; n < len(text) && isWordByte(text[n]); n++ {
		}
	default:
		for _, p := range longPunctuators {
			if p[0] == c && strings.HasPrefix(text, p) {
				return len(p)
			}
		}
	}
	return min(n, len(text))
}

// prefixedLength returns the length of the literal that starts text, if the word before it is its prefix.
func prefixedLength(word, text string) int {
	switch word {
	case "L", "u", "U", "u8":
		return tokenLength(text)
	case "R", "LR", "uR", "UR", "u8R":
		delimiter, _, _ := strings.Cut(text[1:], "(")
		return through(text, ")"+delimiter+`"`)
	default:
		return 0
	}
}

// lineMarker reads a line such as `# 12 "stdio.h" 1 3`, which may leave out the file.
func lineMarker(text string, current file) (f file, line int, ok bool) {
	rest, isDirective := strings.CutPrefix(text, "# ")
	if !isDirective {
		return f, 0, false
	}
	number, rest, _ := strings.Cut(rest, " ")
	line, err := strconv.Atoi(number)
	if rest == "" {
		return current, line, err == nil
	}
	quoted := rest[:strings.LastIndexByte(rest, '"')+1]
	name, badName := strconv.Unquote(quoted)
	return file{name, strings.Contains(rest[len(quoted):], "3")}, line, err == nil && badName == nil
}

// matchBrackets gives each bracket its partner, and returns the first that has none, or -1.
func matchBrackets(tokens []token) int {
	var open []int
	for i := range tokens {
		switch tokens[i].text {
		case "(", "[", "{":
			open = append(open, i)
		case ")", "]", "}":
			if len(open) == 0 {
				return i
			}
			first := open[len(open)-1]
			tokens[i].partner, tokens[first].partner, open = first, i, open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		return open[0]
	}
	return -1
}

// maxNesting bounds the brackets that the rewriter recurses into. Clang's own limit is lower, unless it is raised.
const maxNesting = 4096

// tooDeep returns the first bracket that is past that, or nil.
func tooDeep(tokens []token) *token {
	depth := 0
	for i := range tokens {
		switch tokens[i].text {
		case "(", "[", "{":
			if depth++; depth > maxNesting {
				return &tokens[i]
			}
		case ")", "]", "}":
			depth--
		}
	}
	return nil
}
