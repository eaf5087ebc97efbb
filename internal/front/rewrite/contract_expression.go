package rewrite

import (
	"fmt"
	"strings"

	"cupel/internal/proof/contract"
)

// expression copies the word at i, or writes the form that it starts, and returns what follows.
func (c *contractor) expression(i int) int {
	word := strings.TrimPrefix(strings.TrimPrefix(c.tokens[i].text, "__CPROVER_"), "__ESBMC_")
	switch {
	case word == "return_value" && c.ensuring:
		c.result(i)
		return i + 1
	case c.isQuantifier(i) && c.Contracts:
		c.boundVariable(i)
	case !c.is(i+1, "(") || !c.predicate(i, word, c.split(c.inside(i+1), ",")):
		c.out = append(c.out, c.tokens[i])
		return i + 1
	}
	return c.tokens[i+1].partner + 1
}

// predicate writes a form that looks like a call, and reports whether the word starts one.
func (c *contractor) predicate(at int, word string, args []span) bool {
	takes := func(count int) {
		if len(args) != count || args[0].isEmpty() {
			c.refuse(at, fmt.Sprintf("`%s` takes %d arguments", word, count))
		}
	}
	switch word {
	case "old", "loop_entry":
		c.earlier(at, word)
	case "is_fresh", "is_valid":
		takes(2)
		p := args[0]
		if c.isESBMC(at) && c.is(p.start, "&") {
			p.start++
		}
		name := map[string]string{"is_fresh": contract.Fresh, "is_valid": contract.Valid}[word]
		c.write(at, name+"(( $ ), ( $ ), "+c.alignment()+")", p, args[1], p)
	case "pointer_in_range_dfcc":
		takes(3)
		c.write(at, contract.Between+"(( $ ), ( $ ), ( $ ))", args...)
	case "pointer_equals":
		takes(2)
		c.write(at, contract.Same+"(( $ ), ( $ ))", args...)
	default:
		return false
	}
	return true
}

// alignment is code for the alignment of what a pointer points to.
func (c *contractor) alignment() string {
	if c.CXX {
		return "__cupel_alignment( $ )"
	}
	return "_Alignof(__typeof__(*( $ )))"
}

// remember declares a variable that holds an expression's value, or points to a copy of an array.
func (c *contractor) remember(at int, name string, e span) {
	isArray, parts := "!__builtin_types_compatible_p(__typeof__( $ ), __typeof__(NAME))", []span{e, e, e, e}
	if c.CXX {
		isArray = "__is_array(__typeof__( $ ))"
	}
	c.write(at, strings.ReplaceAll("__auto_type NAME = ( $ ); if ("+isArray+") *(void **)&NAME = "+
		"__builtin_memcpy(__builtin_alloca(sizeof( $ )), *(void **)&NAME, sizeof( $ ));", "NAME", name), parts...)
}

// earlier writes the value that an expression had when the loop or the function was entered.
func (c *contractor) earlier(at int, word string) {
	name, e := c.newName("__cupel_earlier_"), c.inside(at+1)
	switch {
	case c.inLoop && (word == "loop_entry" || c.isESBMC(at)):
		start := len(c.out)
		c.remember(at, name, e)
		c.history, c.out = append(c.history, c.out[start:]...), c.out[:start]
		c.write(at, name)
	case c.inLoop || word == "loop_entry":
		c.refuse(at, "`old` belongs in a function's clauses, and `loop_entry` in a loop's")
	default:
		c.write(at, "__extension__({ "+contract.OldBegin+"();")
		c.remember(at, name, e)
		c.write(at, contract.OldEnd+"(); "+name+"; })")
	}
}

// boundVariable writes a quantifier.
func (c *contractor) boundVariable(keyword int) {
	q, err := c.parseQuantifier(keyword)
	if err != nil {
		c.refuse(keyword, err.Error())
	}
	kind, value := contract.Exists, "__cupel_bound64()"
	if q.universal {
		kind = contract.Forall
	}
	for _, size := range []int{4, 2, 1} {
		value = fmt.Sprintf("__builtin_choose_expr(sizeof %s == %d, __cupel_bound%d(), %s)", q.variable, size, 8*size, value)
	}
	c.write(keyword, fmt.Sprintf(`(__cupel_clause(%d, "%s") ? __extension__({ %s = %s; `+
		`_Static_assert(sizeof %[2]s <= 8 && __builtin_classify_type(%[2]s) < 5, "a bound variable must be an integer of at most 64 bits"); `+
		`__cupel_yield(!!( $ )); 0; }) : __cupel_quantified())`, kind, q.variable, q.declaration, value), q.body)
}

// targets writes a call, and a comma, for each target of an assigns or a frees. A group of them may
// follow a condition and a colon.
func (c *contractor) targets(keyword int, all span) {
	for _, group := range c.split(all, ";") {
		if parts := c.split(group, ":"); len(parts) > 1 && len(parts) > len(c.split(group, "?")) {
			last := parts[len(parts)-1]
			c.write(keyword, "(( $ ) ? (", span{group.start, last.start - 1})
			c.targets(keyword, last)
			c.write(keyword, "0) : 0),")
			continue
		}
		for _, target := range c.split(group, ",") {
			if !target.isEmpty() {
				c.target(keyword, c.bare(target))
			}
		}
	}
}

var targetForms = map[string]string{
	"__CPROVER_object_upto":  contract.Target,
	"__CPROVER_assignable":   contract.Target,
	"__CPROVER_object_from":  contract.TargetFrom,
	"__CPROVER_object_whole": contract.TargetObject,
	"__CPROVER_freeable":     contract.TargetFreed,
}

func (c *contractor) target(keyword int, t span) {
	switch form := targetForms[c.tokens[t.start].text]; {
	case form != "" && c.is(t.start+1, "("):
		args := c.split(c.inside(t.start+1), ",")
		c.write(keyword, form+"( $ ),", span{args[0].start, args[min(len(args), 2)-1].end})
	case c.is(t.start, "__CPROVER_typed_target") && c.is(t.start+1, "("):
		c.target(keyword, c.inside(t.start+1))
	case c.is(keyword, "__CPROVER_frees"):
		c.write(keyword, contract.TargetFreed+"( $ ),", t)
	case c.isESBMC(keyword) && c.text(t) == "0":
	case c.isESBMC(keyword) && t.end == t.start+1 && c.isPointerParameter(keyword, t.start):
		c.write(keyword, contract.TargetFrom+"( $ ),", t) // ESBMC takes this for what it points to
	default:
		c.write(keyword, contract.Target+"(&( $ ), sizeof( $ )),", t, t)
	}
}

func (c *contractor) isPointerParameter(keyword, name int) bool {
	for _, parameter := range c.split(c.inside(c.headAround(keyword).name+1), ",") {
		if c.mentions(parameter, c.tokens[name].text) {
			return c.mentions(parameter, "*") || c.mentions(parameter, "[")
		}
	}
	return false
}
