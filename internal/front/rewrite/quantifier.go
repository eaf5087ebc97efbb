package rewrite

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// QuantifierFile is where the loop that expands a quantifier claims to be, so that no bound on
// the user's loops is put on it.
const QuantifierFile = "<quantifier>"

type quantified struct {
	universal   bool
	declaration string
	variable    string
	body        span
}

func (r *rewriter) isQuantifier(i int) bool {
	return r.is(i, "__CPROVER_forall", "__CPROVER_exists", "__ESBMC_forall", "__ESBMC_exists")
}

// quantifier rewrites `__CPROVER_forall { T x; P }` and `__ESBMC_forall(&x, P)`, and their duals.
// Where one arbitrary x decides the matter, x becomes an input. Elsewhere the quantifier becomes a
// loop over the range that P gives x.
func (r *rewriter) quantifier(keyword int) error {
	q, err := r.parseQuantifier(keyword)
	if err != nil {
		return err
	}
	end := r.tokens[keyword+1].partner
	opening, closing := r.expansion(q)
	if asserted, known := r.polarity(span{keyword, end + 1}); known && asserted == q.universal {
		opening, closing = fmt.Sprintf("__cupel_havoc(&%s, sizeof %[1]s, %[1]q); !!(", q.variable), ");"
	}
	r.replace(keyword, q.body.start-1, "__extension__({ "+q.declaration+"; "+opening)
	r.replace(q.body.end, end, closing+" })")
	return nil
}

func (r *rewriter) parseQuantifier(keyword int) (quantified, error) {
	name := r.tokens[keyword].text
	q, open := quantified{universal: strings.HasSuffix(name, "forall")}, keyword+1
	if strings.HasPrefix(name, "__ESBMC") {
		if !r.is(open, "(") || !r.is(open+1, "&") || !r.tokens[open+2].isName() || !r.is(open+3, ",") || r.is(open+4, ")") {
			return q, errors.New("this quantifier is written " + name + "(&variable, condition)")
		}
		q.variable, q.body = r.tokens[open+2].text, span{open + 4, r.tokens[open].partner}
		q.declaration = fmt.Sprintf("__typeof__(%s) %[1]s", q.variable)
		return q, nil
	}
	var parts []span
	if r.is(open, "{") {
		parts = slices.DeleteFunc(r.split(span{open + 1, r.tokens[open].partner}, ";"), span.isEmpty)
	}
	if len(parts) != 2 || !r.tokens[parts[0].end-1].isName() || r.has(parts[0], ",", "=") {
		return q, errors.New("this quantifier is written " + name + " { type variable; condition }")
	}
	q.declaration, q.variable, q.body = r.text(parts[0]), r.tokens[parts[0].end-1].text, parts[1]
	return q, nil
}

// polarity reports whether the program is safer when the expression is true, as it is when that is
// asserted, or when it is false. It knows only of conditions built with logical operators.
func (r *rewriter) polarity(e span) (asserted, known bool) {
	asserted = true
	for {
		for ; r.is(e.start-1, "!"); e.start-- {
			asserted = !asserted
		}
		open := r.enclosing(e.start)
		parts := r.split(span{open + 1, r.tokens[open].partner}, ",", ";")
		index := slices.IndexFunc(parts, func(p span) bool { return p.end >= e.end })
		part, logical := parts[index], []string{"&&", "||", "==>"}
		if r.has(part, looser...) || e.start > part.start && !r.is(e.start-1, logical...) || e.end < part.end && !r.is(e.end, logical...) {
			return false, false
		}
		asserted = asserted != r.has(span{e.end, part.end}, "==>")
		switch e = (span{open, r.tokens[open].partner + 1}); {
		case r.isQuantifier(open - 1):
			e.start--
		case index > 0 || !r.is(open, "("):
			return false, false
		case r.is(open-1, "__CPROVER_assume", "__ESBMC_assume", "__VERIFIER_assume", "__cupel_assume"):
			return !asserted, true
		case r.is(open-1, "__CPROVER_assert", "__CPROVER_precondition", "__ESBMC_assert", "__cupel_assert", "assert") || r.guardsAssertFail(e.end):
			return asserted, true
		case len(parts) > 1:
			return false, false
		}
	}
}

// guardsAssertFail reports whether what starts at i is the rest of the C library's assert macro.
func (r *rewriter) guardsAssertFail(i int) bool {
	const longest = 10
	rest := r.text(span{i, min(i+longest, len(r.tokens))})
	return slices.ContainsFunc([]string{"; else", "? ( void ) 0 :", "? ( void ) ( 0 ) :", "? void ( 0 ) :"}, func(form string) bool {
		return strings.HasPrefix(rest, form+" __assert_fail")
	})
}

// expansion returns the code to put around a quantifier's body. The range is only read off the
// text, so the code ends by asking whether any value outside it could matter.
func (r *rewriter) expansion(q quantified) (opening, closing string) {
	leading, limits, uppers, first := "1", "1", "", "0, 0"
	mentioned := false
	for _, c := range r.guards(q) {
		text := "(" + r.text(c) + ")"
		limit, isLower, strict := r.limit(c, q.variable)
		switch mentioned = mentioned || r.mentions(c, q.variable) || r.hasForm(c); {
		case !mentioned:
			leading += " && " + text
		case limit.isEmpty():
		case isLower:
			limits, first = limits+" && "+text, fmt.Sprintf("(%s), %d", r.text(limit), map[bool]int{true: 1}[strict])
		default:
			limits, uppers = limits+" && "+text, uppers+" && "+text
		}
	}
	identity, combine, bounded := "0", "|=", "sizeof VAR <= 8"
	if q.universal {
		identity, combine = "1", "&="
	}
	if uppers == "" {
		bounded = "sizeof VAR == 1"
	}
	// The user's text is put in last, so that nothing in it is taken for a placeholder.
	fill := strings.NewReplacer("VAR", q.variable, "LEADING", leading, "FIRST", first, "UPPERS", uppers, "LIMITS", limits).Replace
	const unbounded = `__cupel_unmodelled("a quantifier whose variable has no evident range");`
	opening = fill(`int __cupel_holds = ` + identity + `, __cupel_wrapped = 0; if (LEADING) { if (!(` + bounded + `)) ` + unbounded +
		` (void)__builtin_add_overflow(FIRST, &VAR); __typeof__(VAR) __cupel_first = VAR;` +
		"\n# 1 \"" + QuantifierFile + "\"\n" +
		`for (; !__cupel_wrapped UPPERS; __cupel_wrapped = __builtin_add_overflow(VAR, 1, &VAR)) __cupel_holds ` + combine + ` !!(`)
	closing = fill(`); __typeof__(VAR) __cupel_end = VAR; VAR = (__typeof__(VAR))__cupel_hidden();` +
		` if (LIMITS && (VAR < __cupel_first || (!__cupel_wrapped && VAR >= __cupel_end))) ` + unbounded + ` } __cupel_holds;`)
	return opening, closing
}

// guards returns conditions outside which the body cannot change the quantifier's value.
func (r *rewriter) guards(q quantified) []span {
	body := r.bare(q.body)
	switch first := r.split(body, "==>", "||")[0]; {
	case !q.universal:
		return r.conjuncts(body)
	case r.has(body, looser...):
		return nil
	case r.has(body, "==>"):
		return r.conjuncts(r.split(body, "==>")[0])
	case r.is(first.start, "!") && r.is(first.start+1, "(") && r.tokens[first.start+1].partner == first.end-1:
		return r.conjuncts(span{first.start + 1, first.end})
	default:
		return nil
	}
}

func (r *rewriter) conjuncts(e span) (all []span) {
	if e = r.bare(e); r.has(e, looser...) || r.has(e, "==>", "||") || !r.has(e, "&&") {
		return []span{e}
	}
	for _, part := range r.split(e, "&&") {
		all = append(all, r.conjuncts(part)...)
	}
	return all
}

// limit returns what a condition such as `x < n` compares the variable with, or an empty span.
func (r *rewriter) limit(c span, variable string) (limit span, isLower, strict bool) {
	sides := r.split(c, "<", "<=", ">", ">=")
	if len(sides) != 2 || r.hasForm(c) || r.has(c, looser...) || r.has(c, "||", "==", "!=", "&", "^", "|") {
		return span{}, false, false
	}
	operator := r.tokens[sides[0].end].text
	for i, side := range sides {
		if r.text(r.bare(side)) == variable && !r.mentions(sides[1-i], variable) {
			return sides[1-i], (operator[0] == '>') == (i == 0), len(operator) == 1
		}
	}
	return span{}, false, false
}

// hasForm reports whether a copy of the text would need rewriting itself.
func (r *rewriter) hasForm(e span) bool {
	for i := e.start; i < e.end; i++ {
		if r.isQuantifier(i) || r.is(i, "==>") {
			return true
		}
	}
	return false
}
