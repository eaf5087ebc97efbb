package rewrite

import (
	"fmt"
	"slices"

	"cupel/internal/proof/contract"
)

// head is the parts of a function's declaration.
type head struct {
	specifiers span // all before the name and its scopes
	name       int
}

// headBefore finds the declaration whose parameters and qualifiers end just before i.
func (c *contractor) headBefore(i int) (h head, ok bool) {
	for i--; c.is(i, "const", "volatile", "noexcept", "override", "final", ")"); i-- {
		if !c.is(i, ")") {
			continue
		}
		i = c.tokens[i].partner - 1
		if c.is(i, "__attribute__", "__asm__", "asm", "noexcept", "throw") || c.isClause(i) {
			continue
		}
		if !c.tokens[i].isName() || c.is(i, "if", "for", "while", "switch", "catch", "__extension__") {
			break
		}
		for h.name = i; c.is(i-1, "::"); {
			i -= 2
		}
		for h.specifiers = (span{i, i}); !c.is(i-1, ";", "{", "}", ":") && !c.tokens[i-1].isDirective(); i = h.specifiers.start {
			if h.specifiers.start--; c.is(i-1, ")", "]") {
				h.specifiers.start = c.tokens[i-1].partner
			}
		}
		return h, true
	}
	return h, false
}

// headAround returns the declaration of the function whose body or clauses the token at i is in.
func (c *contractor) headAround(i int) head {
	for open := c.enclosing(i); open > 0; open = c.enclosing(open) {
		end := open
		if c.is(open, "(") && c.isClause(open-1) && !c.isESBMC(open-1) {
			end--
		} else if !c.is(open, "{") {
			continue
		}
		if h, ok := c.headBefore(end); ok {
			return h
		}
	}
	c.refuse(i, "this is in no function whose declaration is understood")
	return head{}
}

// resultType writes a function's specifiers, less those that are not its result's type.
func (c *contractor) resultType(h head) {
	for i := h.specifiers.start; i < h.specifiers.end; i++ {
		switch {
		case c.is(i, "__attribute__") && c.is(i+1, "("):
			i = c.tokens[i+1].partner
		case c.is(i, "template"):
			for !c.is(i, ">", ">>") && i < h.specifiers.end {
				i++
			}
		case c.is(i, "static", "extern", "inline", "__inline", "__inline__", "_Noreturn", "virtual", "constexpr", "friend", `"C"`, "__extension__"):
		default:
			c.out = append(c.out, c.tokens[i])
		}
	}
}

// function writes the clauses that follow a function's head, and returns what follows them. A
// definition gets them as its first statements, and a declaration gets a function to hold them.
func (c *contractor) function(first int) int {
	clauses, next := c.trailing(first)
	if !c.Contracts {
		return next
	}
	h, ok := c.headBefore(first)
	if !ok || !c.is(next, "{", ";") {
		c.refuse(first, "a clause must follow the head of a function or a loop")
	}
	name := c.tokens[h.name].text
	if c.is(next, ";") {
		c.write(h.name, "; __attribute__((used)) static")
		c.resultType(h)
		c.write(h.name, c.newName("__cupel_contract_")+" ( $ ) { __cupel_specifies((void *)"+name+");", c.inside(h.name+1))
	} else {
		c.keep(h)
		c.write(next, "{")
	}
	for _, keyword := range clauses {
		kind := clauseKinds[c.tokens[keyword].text][0]
		if kind == contract.Invariant {
			c.refuse(keyword, "this clause belongs to a loop, not a function")
		}
		c.clause(keyword, kind)
		c.write(keyword, ";")
	}
	if c.is(next, ";") {
		c.write(next, "__builtin_trap(); }")
		return next + 1
	}
	body := c.inside(next)
	c.write(body.end, "$ }", body)
	return body.end + 1
}

// keep has clang emit the function, whose head has just been copied, even if nothing calls it.
func (c *contractor) keep(h head) {
	i := slices.IndexFunc(c.tokens[h.specifiers.start:h.specifiers.end], func(t token) bool { return t.text == "static" || t.text == "inline" })
	for at := len(c.out) - 1; i >= 0 && at >= 0; at-- {
		if c.out[at].position == c.tokens[h.specifiers.start+i].position && c.out[at].text == c.tokens[h.specifiers.start+i].text {
			c.out[at].after = " __attribute__((used))"
			return
		}
	}
}

// result writes a call of a function that is declared to return what the enclosing one does.
func (c *contractor) result(keyword int) {
	name := c.newName("__cupel_result_")
	if c.is(keyword-1, "&") && c.isESBMC(keyword) && !c.CXX { // ESBMC takes a struct's address to get at its members
		c.write(keyword, "(")
		c.resultType(c.headAround(keyword))
		c.write(keyword, "[]){")
		defer c.write(keyword, "}[0]")
	}
	c.write(keyword, "__extension__({ extern")
	c.resultType(c.headAround(keyword))
	c.write(keyword, fmt.Sprintf("%s(void); %[1]s(); })", name))
}
