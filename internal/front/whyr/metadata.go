package whyr

import (
	"strconv"
	"strings"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// maxNodes bounds the size of an annotation, which shared nodes can make exponential.
const maxNodes = 100_000

// reader reads the form of annotation that is a tree of metadata tuples, each of which starts
// with its operator.
type reader struct {
	scope *bitcode.Scope
	nodes int
}

func (r *reader) node(ref bitcode.Ref) bitcode.Node {
	if r.nodes++; r.nodes > maxNodes {
		refuse("it has more than %d nodes", maxNodes)
	}
	return must(r.scope.Node(ref))
}

func isTuple(n bitcode.Node) bool {
	return n.Kind == bitcode.TupleNode || n.Kind == bitcode.DistinctTupleNode
}

func (r *reader) children(n bitcode.Node, what string) []bitcode.Node {
	if !isTuple(n) {
		refuse("%s must be a node, as in !{...}", what)
	}
	children := make([]bitcode.Node, len(n.Fields))
	for i := range children {
		children[i] = r.node(n.Ref(i))
	}
	return children
}

func text(n bitcode.Node, what string) string {
	if n.Kind != bitcode.StringNode {
		refuse("%s must be a string", what)
	}
	return n.Text
}

func (r *reader) expression(n bitcode.Node, depth int) *expression {
	if depth > maxDepth {
		refuse("it is nested more than %d deep", maxDepth)
	}
	switch n.Kind {
	case bitcode.ValueNode:
		return &expression{op: opConstant, constant: n.Value()}
	case bitcode.StringNode:
		return word(n.Text)
	}
	parts := r.children(n, "an expression")
	if len(parts) == 0 {
		refuse("an expression is empty")
	}
	e := r.operator(parts[0])
	for i, part := range parts[1:] {
		if i == 0 && (e.op == "forall" || e.op == "exists" || e.op == "let") {
			e.args = append(e.args, r.bindings(part, depth+1))
		} else {
			e.args = append(e.args, r.expression(part, depth+1))
		}
	}
	if e.op != "war" {
		return e
	}
	if len(parts) != 2 {
		refuse("`war` takes one string")
	}
	parsed := parse(text(parts[1], "the operand of `war`"))
	if parsed.at = e.at; parsed.label == "" {
		parsed.label = e.label
	}
	return parsed
}

// operator reads a name, or a tuple of a name with labels and source positions.
func (r *reader) operator(n bitcode.Node) *expression {
	parts := []bitcode.Node{n}
	if n.Kind != bitcode.StringNode {
		if parts = r.children(n, "an operator that is not a string"); len(parts) == 0 {
			refuse("an operator is empty")
		}
	}
	e := apply(text(parts[0], "an operator's name"))
	if strings.HasPrefix(e.op, " ") {
		refuse("there is no operator %q", e.op)
	}
	for _, part := range parts[1:] {
		if part.Kind == bitcode.StringNode {
			e.label = part.Text
		} else if at := r.position(part); e.at == nil {
			e.at = at
		}
	}
	return e
}

func (r *reader) position(n bitcode.Node) *ir.Location {
	var fields [3]string
	for i, field := range r.children(n, "a source position") {
		if s := text(field, "each part of a source position"); i < len(fields) {
			fields[i] = s
		}
	}
	number := func(s string) int {
		n, _ := strconv.ParseUint(s, 10, 31) // a part that is missing reads as unknown
		return int(n)
	}
	return &ir.Location{File: fields[0], Line: number(fields[1]), Column: number(fields[2])}
}

func (r *reader) bindings(n bitcode.Node, depth int) *expression {
	list := apply(opList)
	for _, item := range r.children(n, "a list of variables") {
		binding := apply(opBinding)
		for _, part := range r.children(item, "each variable of a list") {
			binding.args = append(binding.args, r.expression(part, depth+1))
		}
		list.args = append(list.args, binding)
	}
	return list
}
