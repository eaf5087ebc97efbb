package whyr

import (
	"slices"
	"strings"

	"cupel/internal/ir"
)

type local struct {
	name  string
	value value
}

// maxRegisters bounds the code of a function's annotations, as sets of sets can make it exponential.
const maxRegisters = 1 << 22

// descend counts a level of nesting, and returns what undoes that.
func (a *Annotator) descend() func() {
	if a.depth++; a.depth > 5*maxDepth {
		refuse("it is nested too deeply")
	}
	return func() { a.depth-- }
}

var typedOps = strings.Fields("set array vector struct zext sext trunc real.to.float ptr.to.int int.to.ptr ptr.to.ptr minint maxint minuint maxuint")

// evaluate writes the code of an expression.
func (a *Annotator) evaluate(e *expression) value {
	defer a.descend()()
	operands := func(count int) []*expression {
		if len(e.args) != count {
			refuse("`%s` takes %d operands, not %d", e.op, count, len(e.args))
		}
		return e.args
	}
	name := func(i, count int) string {
		if operands(count)[i].op != opWord {
			refuse("`%s` takes a string", e.op)
		}
		return e.args[i].text
	}
	switch e.op {
	case opWord:
		refuse("the string %.40q is not an expression; write it as !{!%.40q}", e.text, e.text)
	case opConstant:
		return a.named(e.constant)
	case "true", "false":
		operands(0)
		return truthOf(a.truth(e.op == "true"))
	case "int":
		return literal(integerSort, name(0, 1))
	case "real":
		return literal(realSort, name(0, 1))
	case "result":
		operands(0)
		return a.returned()
	case "arg", "var":
		return a.variable(name(0, 1), e.op == "arg")
	case opGlobal:
		return a.named(a.global(name(0, 1)))
	case "local":
		return a.local(name(0, 1))
	case "blockaddress":
		return a.label(name(0, 2), name(1, 2))
	case "and":
		return a.choose(operands(2)[0], e.args[1], apply("false"))
	case "or":
		return a.choose(operands(2)[0], apply("true"), e.args[1])
	case "->":
		return a.choose(operands(2)[0], e.args[1], apply("true"))
	case "ifte":
		return a.choose(operands(3)[0], e.args[1], e.args[2])
	case "forall":
		return truthOf(a.quantifier(forall, operands(2)[0].args, e.args[1]))
	case "exists":
		return truthOf(a.quantifier(exists, operands(2)[0].args, e.args[1]))
	case "let":
		return a.let(operands(2)[0].args, e.args[1])
	case "old":
		return a.old(operands(1)[0])
	}
	return a.operate(e)
}

// operate writes an operator that evaluates all its operands.
func (a *Annotator) operate(e *expression) value {
	isUpdate := e.op == opUpdate || e.op == "set" && len(e.args) == 3 && e.args[0].op != "typeof"
	if len(e.args) > 0 && !isUpdate && (slices.Contains(typedOps, e.op) || e.op == opCast || e.op == opNull || e.op == opEmpty) {
		return a.withType(e.op, a.sortOf(e.args[0]), a.evaluateAll(e.args[1:]))
	}
	if e.op == opMembers {
		members := a.evaluateAll(e.args[1:])
		return a.withType(e.args[0].text, members[0].sort, members)
	}
	switch args := a.evaluateAll(e.args); {
	case isUpdate:
		return a.update(args[0], args[1], args[2])
	case e.op == "getelementptr" && len(args) > 0:
		return a.elementPointer(args[0], args[1:])
	case e.op == "valid" && len(args) == 2:
		return a.valid(args[0], args[1])
	case len(args) == 1:
		return a.unary(e.op, args[0])
	case len(args) == 2:
		return a.binary(e.op, args[0], args[1])
	}
	refuse("there is no operator `%.40s` on %d operands", e.op, len(e.args))
	return value{}
}

func (a *Annotator) evaluateAll(list []*expression) (values []value) {
	for _, e := range list {
		values = append(values, a.evaluate(e))
	}
	return values
}

func (a *Annotator) condition(e *expression) ir.Value {
	v := a.evaluate(e)
	if v.kind != truth {
		refuse("a condition must be a bool, not a value of type %s", v.sort)
	}
	return v.scalars[0]
}

func (a *Annotator) truth(holds bool) ir.Value {
	if len(a.Func.Regs) > maxRegisters {
		refuse("it is too large")
	}
	if holds {
		return a.Uint(ir.Bool, 1)
	}
	return a.Uint(ir.Bool, 0)
}

// choose evaluates each arm only where the condition selects it, so a guard keeps a read from faulting.
func (a *Annotator) choose(test, then, otherwise *expression) value {
	condition := a.condition(test)
	if then.op == "true" || otherwise.op == "true" || otherwise.op == "false" {
		return a.join(condition, then, otherwise)
	}
	x, y := a.guarded(condition, then), a.guarded(a.Not(condition), otherwise)
	requireAlike("?:", x.sort, y.sort)
	switch {
	case x.isNumber():
		return a.selectNumber(condition, x, y)
	case x.kind == setOf:
		return a.selectSet(condition, x, y)
	default:
		return value{sort: x.sort, scalars: a.selectEach(condition, x.scalars, y.scalars)}
	}
}

// join chooses between two conditions.
func (a *Annotator) join(condition ir.Value, then, otherwise *expression) value {
	arms, end := []*ir.Block{a.NewBlock(), a.NewBlock()}, a.NewBlock()
	a.Effect(ir.Branch, condition)
	a.Link(arms...)
	var results []ir.Value
	for i, e := range []*expression{then, otherwise} {
		a.Block = arms[i]
		results = append(results, a.condition(e))
		a.Effect(ir.Jump)
		a.Link(end)
	}
	a.Block = end
	return truthOf(a.Op(ir.Phi, ir.Bool, results...))
}

// guarded evaluates an expression if a condition holds. Otherwise its scalars are zero.
func (a *Annotator) guarded(condition ir.Value, e *expression) (v value) {
	a.When(condition, func() { v = a.evaluate(e) })
	return a.carry(v)
}

func (a *Annotator) carry(v value) value {
	phi := func(_ int, scalar ir.Value) ir.Value {
		return a.Op(ir.Phi, a.TypeOf(scalar), a.Uint(a.TypeOf(scalar), 0), scalar)
	}
	v.scalars, v.parts = lanewise(v, phi).scalars, slices.Clone(v.parts)
	for i, p := range v.parts {
		v.parts[i] = part{phi(0, p.when), a.carry(p.one), a.carry(p.low), a.carry(p.high), p.isRange}
	}
	return v
}

// binding reads the name and the type that start a binding of so many parts.
func (a *Annotator) binding(e *expression, parts int) (string, sort) {
	if len(e.args) != parts || e.args[0].op != opWord {
		refuse("each variable needs a list of %d parts, with its name first", parts)
	}
	return e.args[0].text, a.sortOf(e.args[1])
}

// bind gives a name a value, and returns what undoes that.
func (a *Annotator) bind(name string, v value) func() {
	a.locals = append(a.locals, local{name, v})
	return func() { a.locals = a.locals[:len(a.locals)-1] }
}

func (a *Annotator) local(name string) value {
	for _, l := range slices.Backward(a.locals) {
		if l.name == name {
			return l.value
		}
	}
	refuse("no quantifier or `let` declares %q", name)
	return value{}
}

// let evaluates every value before it binds any.
func (a *Annotator) let(bindings []*expression, body *expression) value {
	var bound []local
	for _, b := range bindings {
		name, s := a.binding(b, 3)
		v := a.evaluate(b.args[2])
		requireAlike("let", s, v.sort)
		if s.kind == machine && s.machine.Elem != nil {
			v.sort = s
		}
		bound = append(bound, local{name, v})
	}
	for _, l := range bound {
		defer a.bind(l.name, l.value)()
	}
	return a.evaluate(body)
}

func (a *Annotator) old(e *expression) value {
	if a.inOld {
		return a.evaluate(e)
	}
	a.call(oldBegin, ir.Type{})
	a.inOld = true
	v := a.evaluate(e)
	a.inOld = false
	a.call(oldEnd, ir.Type{})
	return v
}
