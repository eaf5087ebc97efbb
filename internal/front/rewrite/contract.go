package rewrite

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cupel/internal/proof/contract"
)

// clauseKinds holds the keywords that start a clause. Those that can follow a loop's head have a second kind.
var clauseKinds = map[string][]contract.Kind{
	"__CPROVER_requires":       {contract.Requires},
	"__CPROVER_ensures":        {contract.Ensures},
	"__CPROVER_assigns":        {contract.Assigns, contract.LoopAssigns},
	"__CPROVER_frees":          {contract.Assigns, contract.LoopAssigns},
	"__CPROVER_decreases":      {contract.Decreases, contract.LoopDecreases},
	"__CPROVER_loop_invariant": {contract.Invariant},
	"__ESBMC_requires":         {contract.Requires},
	"__ESBMC_ensures":          {contract.Ensures},
	"__ESBMC_assigns":          {contract.Assigns},
	"__ESBMC_loop_invariant":   {contract.Invariant},
	"__ESBMC_loop_assigns":     {contract.LoopAssigns},
}

// contractor copies tokens, with each clause put in the form that package contract reads, or left
// out if contracts are not wanted. It runs first, as it moves tokens.
type contractor struct {
	*rewriter
	out      []token
	names    int
	history  []token // declarations of the values that the current loop's clauses remember
	inLoop   bool
	ensuring bool
}

// misuse is panicked with for a form that is written wrongly.
type misuse struct{ error }

func (r *rewriter) lowerContracts() (err error) {
	defer func() {
		if p := recover(); p != nil {
			wrong, ok := p.(misuse)
			if !ok {
				panic(p)
			}
			err = wrong.error
		}
	}()
	c := contractor{rewriter: r, out: make([]token, 0, len(r.tokens))}
	c.copy(span{0, len(r.tokens)})
	r.tokens = c.out
	matchBrackets(r.tokens)
	return nil
}

func (c *contractor) refuse(at int, why string) { panic(misuse{c.tokens[at].fault(errors.New(why))}) }

// write adds code at a token's position. Each $ in it stands for the next span, which is copied.
func (c *contractor) write(at int, code string, parts ...span) {
	for _, t := range lex(code, false) {
		if t.position = c.tokens[at].position; t.text == "$" {
			c.copy(parts[0])
			parts = parts[1:]
		} else {
			c.out = append(c.out, t)
		}
	}
}

func (c *contractor) newName(prefix string) string {
	c.names++
	return prefix + strconv.Itoa(c.names)
}

// inside returns what is in the brackets that open at i.
func (c *contractor) inside(i int) span { return span{i + 1, c.tokens[i].partner} }

func (c *contractor) isClause(i int) bool {
	return i < len(c.tokens) && clauseKinds[c.tokens[i].text] != nil && c.is(i+1, "(")
}

func (c *contractor) isESBMC(i int) bool { return strings.HasPrefix(c.tokens[i].text, "__ESBMC") }

// trailing returns the keywords of the clauses in CBMC's style that start at i, and what follows them.
func (c *contractor) trailing(i int) (keywords []int, next int) {
	for ; c.isClause(i) && !c.isESBMC(i); i = c.tokens[i+1].partner + 1 {
		keywords = append(keywords, i)
	}
	return keywords, i
}

func (c *contractor) copy(s span) {
	var pending []int // ESBMC's clauses for the next loop
	for i := s.start; i < s.end; {
		switch text := c.tokens[i].text; {
		case text == "do" || (text == "for" || text == "while") && c.is(i+1, "("):
			i, pending = c.loop(i, pending), nil
		case strings.HasPrefix(text, "#pragma unroll"): // its macros have not been expanded, and it changes nothing
			i++
		case !strings.HasPrefix(text, "__"):
			c.out, i = append(c.out, c.tokens[i]), i+1
		case !c.isClause(i) || c.isESBMC(i) && !c.is(i-1, ";", "{", "}", ")", ":", "else"):
			i = c.expression(i)
		case !c.isESBMC(i):
			i = c.function(i)
		default:
			if kind := clauseKinds[text][0]; kind.OfLoop() && c.precedesLoop(i) {
				pending = append(pending, i)
			} else if c.Contracts {
				c.statementClause(i, kind)
			}
			i = c.tokens[i+1].partner + 1
		}
	}
}

// precedesLoop reports whether a loop comes later in the block. If none does, an invariant is just asserted.
func (c *contractor) precedesLoop(i int) bool {
	return c.has(span{i, c.tokens[c.enclosing(i)].partner}, "for", "while", "do")
}

// statementClause writes one of ESBMC's clauses. Without an assigns, its functions may write anything.
func (c *contractor) statementClause(keyword int, kind contract.Kind) {
	body := span{c.enclosing(keyword), 0}
	body.end = c.tokens[body.start].partner
	first := !slices.ContainsFunc(c.tokens[body.start:keyword], func(t token) bool { return t.text == "__ESBMC_requires" || t.text == "__ESBMC_ensures" })
	if first && kind.OfFunction() && !c.mentions(body, "__ESBMC_assigns") {
		c.write(keyword, fmt.Sprintf(`(__cupel_clause(%d, "anything") ? (%s(), __cupel_yield(1)) : __cupel_anchor()),`, contract.Assigns, contract.TargetAnything))
	}
	c.clause(keyword, kind)
}

// clause writes a clause as an expression.
func (c *contractor) clause(keyword int, kind contract.Kind) {
	s := c.inside(keyword + 1)
	c.write(keyword, fmt.Sprintf("(__cupel_clause(%d,", kind))
	c.out = append(c.out, token{text: strconv.Quote(c.asWritten(s)), position: c.tokens[keyword].position})
	c.write(keyword, ") ? __extension__({")
	switch kind {
	case contract.Assigns, contract.LoopAssigns:
		c.targets(keyword, s)
		c.write(keyword, "__cupel_yield(1)")
	case contract.Decreases, contract.LoopDecreases:
		for _, measure := range c.split(s, ",") {
			c.write(keyword, contract.Measure+"(( $ ), (__typeof__(+( $ )))-1 < 0),", measure, measure)
		}
		c.write(keyword, "__cupel_yield(1)")
	default:
		c.ensuring = kind == contract.Ensures
		c.write(keyword, "__cupel_yield(!!( $ ))", s)
		c.ensuring = false
	}
	c.write(keyword, "; }) : __cupel_anchor())")
}

// asWritten returns a clause's text, for reports, with the keywords shortened.
func (c *contractor) asWritten(s span) string {
	const longest = 240
	var text strings.Builder
	for i := s.start; i < s.end && text.Len() < longest; i++ {
		word := strings.TrimPrefix(strings.TrimPrefix(c.tokens[i].text, "__CPROVER_"), "__ESBMC_")
		calls := c.is(i, "(") && c.tokens[i-1].isName()
		unary := c.is(i-1, "-", "*", "&") && !c.tokens[i-2].isName() && !isDigit(c.tokens[i-2].text[0]) && !c.is(i-2, ")", "]")
		if i > s.start && !calls && !unary && !c.is(i, ")", "[", "]", ",", ";", ".", "->") && !c.is(i-1, "(", "[", "!", "~", ".", "->") {
			text.WriteByte(' ')
		}
		if text.WriteString(word); text.Len() >= longest && i+1 < s.end {
			text.WriteString(" ...")
		}
	}
	return text.String()
}

// loop writes the start of a loop, or all of it if it has clauses, and returns what follows that.
func (c *contractor) loop(keyword int, clauses []int) int {
	head := span{keyword + 1, keyword + 1}
	if !c.is(keyword, "do") {
		head.end = c.tokens[keyword+1].partner + 1
	}
	trailing, body := c.trailing(head.end)
	if clauses = append(clauses, trailing...); len(clauses) == 0 || !c.Contracts {
		c.out = append(c.out, c.tokens[keyword])
		c.copy(head)
		return body
	}
	var parts []span
	if c.is(keyword, "for") {
		if parts = c.split(c.inside(head.start), ";"); len(parts) != 3 {
			c.refuse(keyword, "a loop over a range cannot have clauses")
		}
		c.write(keyword, "{ $ ;", parts[0])
	} else {
		c.write(keyword, "{")
	}
	marks := c.loopClauses(clauses)
	c.write(keyword, "__cupel_anchor();")
	c.out = append(c.out, c.tokens[keyword])
	end := c.statementEnd(body)
	switch mark := func(before string) { c.write(keyword, before); c.out = append(c.out, marks...) }; {
	case c.is(keyword, "do"):
		mark("{")
		c.write(keyword, "(void)0; $ }", span{body, end})
		body, end = end, c.statementEnd(keyword)
	case c.is(keyword, "while"):
		mark("(")
		c.write(keyword, "( $ ))", c.inside(head.start))
	case parts[1].isEmpty():
		mark("(;")
		c.write(keyword, "1; $ )", parts[2])
	default:
		mark("(;")
		c.write(keyword, "( $ ); $ )", parts[1], parts[2])
	}
	c.write(end-1, "$ }", span{body, end})
	return end
}

// loopClauses writes what a loop's clauses remember, and returns them, each followed by a comma.
func (c *contractor) loopClauses(clauses []int) (marks []token) {
	start := len(c.out)
	c.inLoop = true
	for _, keyword := range clauses {
		kinds := clauseKinds[c.tokens[keyword].text]
		if !kinds[len(kinds)-1].OfLoop() {
			c.refuse(keyword, "this clause belongs to a function, not a loop")
		}
		c.clause(keyword, kinds[len(kinds)-1])
		c.write(keyword, ",")
	}
	marks = slices.Clone(c.out[start:])
	c.out, c.history, c.inLoop = append(c.out[:start], c.history...), nil, false
	return marks
}

// statementEnd returns what follows the statement that starts at i.
func (c *contractor) statementEnd(i int) int {
	switch {
	case c.tokens[i].isDirective():
		return c.statementEnd(i + 1)
	case c.is(i, "{"):
		return c.tokens[i].partner + 1
	case c.is(i, "do"):
		_, body := c.trailing(i + 1)
		return c.statementEnd(c.statementEnd(body))
	case c.is(i, "if", "for", "while", "switch") && c.is(i+1, "("):
		_, body := c.trailing(c.tokens[i+1].partner + 1)
		end := c.statementEnd(body)
		if c.is(i, "if") && c.is(end, "else") {
			return c.statementEnd(end + 1)
		}
		return end
	case c.tokens[i].isName() && c.is(i+1, ":"):
		return c.statementEnd(i + 2)
	}
	rest := span{i, c.tokens[c.enclosing(i)].partner}
	return min(c.split(rest, ";")[0].end+1, rest.end)
}
