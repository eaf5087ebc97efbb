package why3

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// Terms and formulas are text. These functions add brackets, and drop what is trivial.

const (
	yes = "true"
	no  = "false"
)

// outermost returns a term with the contents of its brackets left out.
func outermost(term string) string {
	var kept []byte
	depth := 0
	for _, c := range []byte(term) {
		if c == '(' {
			depth++
		} else if c == ')' {
			depth--
		} else if depth == 0 {
			kept = append(kept, c)
		}
	}
	return string(kept)
}

func atom(term string) string {
	if strings.Contains(outermost(term), " ") {
		return "(" + term + ")"
	}
	return term
}

func apply(function string, args ...string) string {
	for _, arg := range args {
		function += " " + atom(arg)
	}
	return function
}

// operand brackets a formula that has a binder or one of the connectives outside all brackets.
func operand(formula string, connectives ...string) string {
	if words := strings.Fields(outermost(formula)); slices.ContainsFunc(words, func(word string) bool {
		return word == "if" || word == "forall" || word == "exists" || word == "->" || word == "<->" || slices.Contains(connectives, word)
	}) {
		return "(" + formula + ")"
	}
	return formula
}

func relate(a, relation, b string) string {
	side := func(s string) string { return operand(s, `/\`, `\/`, "not", "=", "<", "<=") }
	return side(a) + " " + relation + " " + side(b)
}

func equal(a, b string) string {
	if a == b {
		return yes
	}
	return relate(a, "=", b)
}

func not(formula string) string {
	switch rest, negated := strings.CutPrefix(formula, "not "); {
	case formula == yes:
		return no
	case formula == no:
		return yes
	case negated && operand(rest, `/\`, `\/`) == rest:
		return rest
	default:
		return "not " + operand(formula, `/\`, `\/`, "=")
	}
}

func connect(connective, other, unit string, formulas []string) string {
	var kept []string
	for _, f := range formulas {
		if f == not(unit) {
			return f
		}
		if f != unit && !slices.Contains(kept, f) {
			kept = append(kept, f)
		}
	}
	if len(kept) == 0 {
		return unit
	}
	for i := 0; i < len(kept) && len(kept) > 1; i++ {
		kept[i] = operand(kept[i], other)
	}
	return strings.Join(kept, " "+connective+" ")
}

func and(formulas ...string) string { return connect(`/\`, `\/`, yes, formulas) }
func or(formulas ...string) string  { return connect(`\/`, `/\`, no, formulas) }

func implies(premise, conclusion string) string {
	switch {
	case premise == yes:
		return conclusion
	case premise == no || conclusion == yes || premise == conclusion:
		return yes
	case conclusion == no:
		return not(premise)
	default:
		return operand(premise) + " -> " + operand(conclusion)
	}
}

func choose(condition, then, otherwise string) string {
	switch {
	case condition == yes || then == otherwise:
		return then
	case condition == no:
		return otherwise
	case otherwise == no:
		return and(condition, then)
	case otherwise == yes:
		return implies(condition, then)
	case then == yes:
		return or(condition, otherwise)
	case then == no:
		return and(not(condition), otherwise)
	default:
		return "if " + operand(condition) + " then " + operand(then) + " else " + otherwise
	}
}

var identifier = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w']+\.?`) })

func mentions(text, name string) bool {
	return strings.Contains(text, name) && slices.Contains(identifier().FindAllString(text, -1), name)
}

var reserved = strings.Fields(`absurd abstract alias any as assert assume at axiom begin bool break by check clone coinductive constant
	continue diverges do done double downto else end ensures epsilon exception exists export false float for forall fun function ghost goal
	if import in inductive int invariant label lemma let match meta module mutable not old partial predicate private ptr pure raise raises
	range reads real rec ref requires result return returns scope so state then theory to true try type use val variant while with writes
	entry_state exit_state ret_val execute environment function_requires function_ensures`)

// names hands out identifiers, each different from the rest.
type names map[string]int

// spelling keeps what Why3 allows of a name, and starts it in lower case.
func spelling(name string) string {
	const longest = 60
	name = strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '_'
	}, name)
	return name[:min(len(name), longest)]
}

// fresh returns the hint itself if it can, or else numbers it.
func (n names) fresh(hint string) string {
	hint = strings.TrimLeft(spelling(hint), "_")
	if hint == "" || !unicode.IsLetter(rune(hint[0])) {
		hint = "v" + hint
	}
	hint = strings.ToLower(hint[:1]) + hint[1:]
	if _, isWidth := integerWidth(hint, "i"); n[hint] == 0 && !isWidth && !slices.Contains(reserved, hint) {
		n[hint] = 1
		return hint
	}
	return n.numbered(hint)
}

func (n names) numbered(stem string) string {
	for {
		n[stem+"#"]++
		if name := stem + "_" + strconv.Itoa(n[stem+"#"]); n[name] == 0 {
			n[name] = 1
			return name
		}
	}
}

func integerWidth(name, prefix string) (int, bool) {
	digits, found := strings.CutPrefix(name, prefix)
	bits, err := strconv.ParseUint(digits, 10, 16)
	return int(bits), found && err == nil && bits > 0 && digits[0] != '0'
}

// attributeText keeps a user's words from ending an attribute or a string.
func attributeText(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '[':
			return '('
		case r == ']':
			return ')'
		case r == '"' || r == '\\':
			return '\''
		case r < ' ' || r > '~':
			return ' '
		default:
			return r
		}
	}, text)
}

// fold breaks a long declaration before its outermost connectives.
func fold(line string) string {
	const width = 120
	var out strings.Builder
	column, depth := 0, 0
	for word := range strings.SplitSeq(line, " ") {
		isConnective := word == `/\` || word == `\/` || word == "->" || word == "else"
		if isConnective && column > width/2+8*depth {
			column = 4 + 2*depth
			out.WriteString("\n" + strings.Repeat(" ", column))
		} else if column > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(word)
		column += len(word) + 1
		depth += strings.Count(word, "(") - strings.Count(word, ")")
	}
	if len(line) <= width {
		return line
	}
	return out.String()
}
