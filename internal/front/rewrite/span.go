package rewrite

import (
	"slices"
	"strings"
)

// span is the tokens from start up to end. Its brackets match.
type span struct{ start, end int }

func (s span) isEmpty() bool { return s.start >= s.end }

// split divides a span at each separator that is outside all its brackets.
func (r *rewriter) split(s span, separators ...string) (parts []span) {
	start := s.start
	for i := s.start; i < s.end; i++ {
		if r.is(i, "(", "[", "{") {
			i = r.tokens[i].partner
		} else if r.is(i, separators...) {
			parts, start = append(parts, span{start, i}), i+1
		}
	}
	return append(parts, span{start, s.end})
}

// has reports whether one of the operators is outside all the span's brackets.
func (r *rewriter) has(s span, operators ...string) bool { return len(r.split(s, operators...)) > 1 }

func (r *rewriter) mentions(s span, name string) bool {
	return slices.ContainsFunc(r.tokens[s.start:s.end], func(t token) bool { return t.text == name })
}

// bare returns a span without the parentheses around it.
func (r *rewriter) bare(s span) span {
	for r.is(s.start, "(") && r.tokens[s.start].partner == s.end-1 {
		s = span{s.start + 1, s.end - 1}
	}
	return s
}

// enclosing returns the opening bracket that the token at i is inside.
func (r *rewriter) enclosing(i int) int {
	for i--; !r.is(i, "(", "[", "{"); i-- {
		if r.is(i, ")", "]", "}") {
			i = r.tokens[i].partner
		}
	}
	return i
}

func (r *rewriter) text(s span) string {
	var words []string
	for _, t := range r.tokens[s.start:s.end] {
		words = append(words, t.text)
	}
	return strings.Join(words, " ")
}
