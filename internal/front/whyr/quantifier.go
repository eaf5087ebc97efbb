package whyr

import (
	"slices"

	"cupel/internal/ir"
)

// quantify writes a quantifier over one scalar.
func (a *Annotator) quantify(kind clauseKind, name string, t ir.Type, body func(ir.Value) ir.Value) ir.Value {
	a.clause(kind, name, func() ir.Value { return body(a.call(boundMarker+t.String(), t)) })
	return a.call(quantifiedMarker, ir.Bool)
}

// quantifyInteger writes a quantifier whose body is trivial unless low <= i <= high. Either may be the zero value.
func (a *Annotator) quantifyInteger(kind clauseKind, name string, low, high value, body func(value) ir.Value) ir.Value {
	if !low.isBounded() || !high.isBounded() {
		return a.quantifyNumber(kind, name, integerSort, body)
	}
	width := widthFor(max(low.bits, high.bits))
	return a.quantify(kind, name, ir.Int(width), func(i ir.Value) ir.Value { return body(bounded(i, width)) })
}

func (a *Annotator) quantifyNumber(kind clauseKind, name string, s sort, body func(value) ir.Value) ir.Value {
	return a.quantify(kind, name, tokenType, func(x ir.Value) ir.Value { return body(a.logic(s, s.logicName("bound"), x)) })
}

func (a *Annotator) quantifier(kind clauseKind, bindings []*expression, body *expression) ir.Value {
	if len(bindings) == 0 {
		return a.condition(body)
	}
	defer a.descend()()
	name, s := a.binding(bindings[0], 2)
	rest := func(v value) ir.Value {
		defer a.bind(name, v)()
		return a.quantifier(kind, bindings[1:], body)
	}
	switch s.kind {
	case truth:
		return a.quantify(kind, name, ir.Bool, func(x ir.Value) ir.Value { return rest(truthOf(x)) })
	case integer:
		low, high := a.boundsOf(kind, bindings, body)
		return a.quantifyInteger(kind, name, low, high, rest)
	case realNumber:
		return a.quantifyNumber(kind, name, s, rest)
	case machine:
		return a.quantifyScalars(kind, name, a.Scalars(s.machine), nil, func(scalars []ir.Value) ir.Value {
			return rest(machineValue(s.machine, scalars...))
		})
	}
	refuse("a quantifier cannot range over sets")
	return 0
}

func (a *Annotator) quantifyScalars(kind clauseKind, name string, types []ir.Type, bound []ir.Value, body func([]ir.Value) ir.Value) ir.Value {
	if len(bound) == len(types) {
		return body(bound)
	}
	defer a.descend()()
	return a.quantify(kind, name, types[len(bound)], func(x ir.Value) ir.Value {
		return a.quantifyScalars(kind, name, types, append(bound, x), body)
	})
}

// boundsOf finds values of the sizes of the bounds that a quantifier's guard puts on its first variable.
func (a *Annotator) boundsOf(kind clauseKind, bindings []*expression, body *expression) (low, high value) {
	if kind == forall {
		if body.op != "->" || len(body.args) != 2 {
			return low, high
		}
		body = body.args[0]
	}
	var names []string
	for _, b := range bindings {
		name, _ := a.binding(b, 2)
		names = append(names, name)
	}
	isVariable := func(e *expression) bool { return e.op == "local" && e.mentions("local", names[0]) }
	note := func(bound *value, e *expression) {
		if !slices.ContainsFunc(names, func(name string) bool { return e.mentions("local", name) }) {
			a.When(a.truth(false), func() {
				if v := a.evaluate(e); v.isBounded() {
					*bound = value{sort: integerSort, bits: v.bits}
				}
			})
		}
	}
	for pending := []*expression{body}; len(pending) > 0; pending = pending[1:] {
		e := pending[0]
		if len(e.args) != 2 {
			continue
		}
		switch less, more := e.args[0], e.args[1]; e.op {
		case "and":
			pending = append(pending, e.args...)
		case "in":
			if isVariable(more) && less.op == "range" && len(less.args) == 2 {
				note(&low, less.args[0])
				note(&high, less.args[1])
			}
		case "gt", "ge":
			less, more = more, less
			fallthrough
		case "lt", "le":
			if isVariable(more) {
				note(&low, less)
			} else if isVariable(less) {
				note(&high, more)
			}
		}
	}
	return low, high
}
