package whyr

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// parser reads WAR, the form of annotation that is an expression in a string.
type parser struct {
	tokens []string
	depth  int
}

var token = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\s*([$%@]"[^"]*"|[$%@][-\w$.]+|\d*\.\d+|\w+|<==>|==>|&&|\|\||[=!<>]=|\.\.|<\{|\}>|\S)`)
})

func parse(source string) *expression {
	p := new(parser)
	for _, match := range token().FindAllStringSubmatch(source, maxNodes+1) {
		p.tokens = append(p.tokens, match[1])
	}
	if len(p.tokens) > maxNodes {
		refuse("it has more than %d tokens", maxNodes)
	}
	var label string
	if p.peek(1) == ":" && isName(p.peek(0)) {
		label, p.tokens = p.tokens[0], p.tokens[2:]
	}
	e := p.expression()
	if len(p.tokens) > 0 {
		p.unexpected("the end")
	}
	e.label, e.text = label, source
	return e
}

func isDigit(token string) bool { return token != "" && '0' <= token[0] && token[0] <= '9' }

func isName(token string) bool {
	return token != "" && (token[0] == '_' || 'a' <= token[0]|0x20 && token[0]|0x20 <= 'z')
}

func isNumber(token string) bool { return token != "" && strings.Trim(token, "0123456789") == "" }

func (p *parser) peek(ahead int) string {
	if ahead < len(p.tokens) {
		return p.tokens[ahead]
	}
	return ""
}

func (p *parser) next() string {
	token := p.peek(0)
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return token
}

// accept takes the tokens if they all come next.
func (p *parser) accept(tokens ...string) bool {
	found := len(tokens) <= len(p.tokens) && slices.Equal(p.tokens[:len(tokens)], tokens)
	if found {
		p.tokens = p.tokens[len(tokens):]
	}
	return found
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.unexpected("`" + token + "`")
	}
}

func (p *parser) unexpected(wanted string) {
	if len(p.tokens) == 0 {
		refuse("expected %s, but the text ends", wanted)
	}
	refuse("expected %s, but found %q", wanted, p.tokens[0])
}

// descend counts a level of nesting, and returns what undoes that.
func (p *parser) descend() func() {
	if p.depth++; p.depth > maxDepth {
		refuse("it is nested more than %d deep", maxDepth)
	}
	return func() { p.depth-- }
}

func (p *parser) separated(item func() *expression, closing string) (items []*expression) {
	for items = append(items, item()); p.accept(","); {
		items = append(items, item())
	}
	p.expect(closing)
	return items
}

// levels are the binary operators, the loosest first. All but the first associate to the left.
var levels = [][]string{
	{"==>", "<==>"}, {"||"}, {"&&"}, {".."}, {"|"}, {"^"}, {"&"}, {"==", "!=", "in"},
	strings.Fields("< <= > >= ult ule ugt uge slt sle sgt sge foeq fogt foge folt fole fone ford fueq fugt fuge fult fule fune funo"),
	{"shl", "lshr", "ashr"}, {"+", "-", "offset"}, strings.Fields("* / sdiv udiv rem srem urem mod smod umod"),
}

var binaryNames = map[string]string{
	"==>": "->", "<==>": "<->", "||": "or", "&&": "and", "..": "range", "|": "bor", "^": "bxor", "&": "band", "==": "eq", "!=": "neq",
	"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "+": "add", "-": "sub", "*": "mul", "/": "div",
}

var unaryNames = map[string]string{"!": "not", "~": "bnot", "-": "neg", "*": "load", "old": "old"}

func (p *parser) expression() *expression {
	defer p.descend()()
	condition := p.binary(0)
	if !p.accept("?") {
		return condition
	}
	then := p.expression()
	p.expect(":")
	return apply("ifte", condition, then, p.expression())
}

func (p *parser) binary(level int) *expression {
	if level == len(levels) {
		return p.unary()
	}
	left := p.binary(level + 1)
	for slices.Contains(levels[level], p.peek(0)) {
		op := p.next()
		if name, spelled := binaryNames[op]; spelled {
			op = name
		}
		if level == 0 {
			defer p.descend()()
			return apply(op, left, p.binary(0))
		}
		if right := p.binary(level + 1); op == "in" {
			left = apply(op, right, left)
		} else {
			left = apply(op, left, right)
		}
	}
	return left
}

func (p *parser) unary() *expression {
	defer p.descend()()
	switch {
	case unaryNames[p.peek(0)] != "":
		return apply(unaryNames[p.next()], p.unary())
	case p.accept("fresh", "before"):
		return apply("fresh.before", p.unary())
	case p.accept("fresh", "after"):
		return apply("fresh.after", p.unary())
	case p.accept("&"):
		e, indices := p.unary(), []*expression(nil)
		for ; e.op == "get"; e = e.args[0] {
			indices = append(indices, e.args[1])
		}
		slices.Reverse(indices)
		return apply("getelementptr", append([]*expression{e}, indices...)...)
	case p.peek(0) == "forall" || p.peek(0) == "exists" || p.peek(0) == "let":
		op := p.next()
		bindings := p.separated(func() *expression { return p.binding(op == "let") }, ";")
		return apply(op, apply(opList, bindings...), p.expression())
	case p.peek(0) == "(" && startsType(p.peek(1)):
		return p.cast()
	}
	return p.indexed(p.primary())
}

func (p *parser) indexed(e *expression) *expression {
	for p.accept("[") {
		if index := p.expression(); p.accept("=") {
			e = apply(opUpdate, e, index, p.expression())
		} else {
			e = apply("get", e, index)
		}
		p.expect("]")
	}
	return e
}

// variable takes a name that starts with a sigil.
func (p *parser) variable(sigil, what string) *expression {
	name, found := strings.CutPrefix(p.peek(0), sigil)
	if !found || name == "" {
		p.unexpected(what)
	}
	p.next()
	return word(strings.Trim(name, `"`))
}

func (p *parser) binding(hasValue bool) *expression {
	t := p.typeName()
	binding := apply(opBinding, p.variable("$", "a name that starts with $"), t)
	if hasValue {
		p.expect("=")
		binding.args = append(binding.args, p.expression())
	}
	return binding
}

func (p *parser) primary() *expression {
	switch token := p.peek(0); {
	case isNumber(token):
		return apply("int", word(p.next()))
	case isDigit(strings.TrimPrefix(token, ".")):
		return apply("real", word(p.next()))
	case token == "true" || token == "false" || token == "result":
		return apply(p.next())
	case strings.HasPrefix(token, "$"):
		return apply("local", p.variable("$", "a name"))
	case strings.HasPrefix(token, "%"):
		return apply("var", p.variable("%", "a name"))
	case strings.HasPrefix(token, "@"):
		return apply(opGlobal, p.variable("@", "a name"))
	case p.accept("blockaddress", "("):
		function := p.variable("@", "a function")
		p.expect(",")
		block := p.variable("%", "a label")
		p.expect(")")
		return apply("blockaddress", function, block)
	case p.accept("valid", "("):
		return apply("valid", p.separated(p.expression, ")")...)
	case p.accept("{"):
		return p.members("array")
	case p.accept("(", "vector", ")", "{"):
		return p.members("vector")
	case p.accept("(", "set", ")", "{"):
		return p.members("set")
	case p.accept("("):
		e := p.expression()
		p.expect(")")
		return e
	}
	p.unexpected("an expression")
	return nil
}

func (p *parser) members(kind string) *expression {
	return apply(opMembers, append([]*expression{word(kind)}, p.separated(p.expression, "}")...)...)
}

func (p *parser) cast() *expression {
	p.expect("(")
	t := p.typeName()
	if extension := p.peek(0); extension == "zext" || extension == "sext" {
		p.next()
		p.expect(")")
		if bound := p.peek(0); bound == "min" || bound == "max" {
			return apply(p.next()+map[string]string{"zext": "uint", "sext": "int"}[extension], t)
		}
		return apply(extension, t, p.unary())
	}
	switch p.expect(")"); {
	case p.accept("null"):
		return apply(opNull, t)
	case p.accept("{", "}"):
		return apply(opEmpty, t)
	case p.accept("struct", "{"):
		return p.indexed(apply("struct", append([]*expression{t}, p.separated(p.expression, "}")...)...))
	default:
		return apply(opCast, t, p.unary())
	}
}

func startsType(token string) bool {
	return slices.Contains([]string{"int", "bool", "real", "float", "double", "struct", "ptr"}, token) ||
		strings.HasPrefix(token, "i") && isNumber(token[1:])
}

func (p *parser) typeName() *expression {
	defer p.descend()()
	var t *expression
	named := func(kind string, parts ...*expression) *expression {
		return apply(opType, append([]*expression{word(kind)}, parts...)...)
	}
	switch {
	case p.accept("struct", "{"):
		t = named("struct", p.separated(p.typeName, "}")...)
	case p.accept("struct", "<{"):
		t = named("packed", p.separated(p.typeName, "}>")...)
	case p.peek(0) == "struct" && isName(p.peek(1)):
		t = named("named", word(p.peek(1)))
		p.tokens = p.tokens[2:]
	case p.peek(0) != "struct" && startsType(p.peek(0)):
		t = named(p.next())
	default:
		p.unexpected("a type")
	}
	for {
		switch length := p.peek(1); {
		case p.accept("*"):
			t = named("ptr", t)
		case p.accept("set"):
			t = named("set", t)
		case p.accept("[", "]"):
			t = named("array", t, word("0"))
		case isNumber(length) && p.accept("[", length, "]", "vector"):
			t = named("vector", t, word(length))
		case isNumber(length) && p.accept("[", length, "]"):
			t = named("array", t, word(length))
		default:
			return t
		}
	}
}
