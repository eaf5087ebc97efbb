package why3

import (
	"slices"

	"cupel/internal/check"
	"cupel/internal/ir"
)

func (t *translation) call(in *ir.Instr) {
	a, args := t.running(), t.operands(in.Args)
	var types []ir.Type
	for _, r := range in.Extra.Results {
		types = append(types, a.Regs[r])
	}
	results := t.dispatch(in, args[0].symbol, args[1:], types)
	for i, r := range in.Extra.Results {
		switch {
		case t.ended:
		case i >= len(results):
			t.set(r, t.undefined("nothing", types[i]))
		case results[i].typ == types[i]:
			t.set(r, results[i])
		default: // a primitive that was declared with another width
			t.set(r, plain(types[i], t.integerOf(results[i].typ).resize(results[i].term, t.integerOf(types[i]), false)))
		}
	}
}

func (t *translation) dispatch(in *ir.Instr, callee *ir.Symbol, args []value, results []ir.Type) []value {
	clause, c := t.Contracts.Clause(callee), t.Contracts.Of(callee)
	switch {
	case in.Flags&ir.Panics != 0:
		t.require(check.Panic, no, "")
		t.ended = true
	case callee == nil:
		t.unmodelled("a call through a pointer")
	case clause != nil && !clause.Kind.OfFunction() && !clause.Kind.OfLoop():
		return []value{plain(ir.Bool, t.quantifier(clause, args))}
	case clause != nil && t.running().onClause != nil:
		t.running().onClause(clause, args)
	case clause != nil:
		t.strayClause(clause, args)
	case c != nil && (t.clause == nil || callee.Func == nil && len(t.bound) == 0):
		if t.matches(c.Spec, c.Results, args, results) {
			return t.useContract(c, args)
		}
	case callee.Func == nil:
		if in.Flags&ir.Variadic != 0 {
			args = args[:len(args)-1]
		}
		return t.primitive(in, callee.Name, args, results)
	default:
		f := must(t.Contracts.Body(callee))
		if slices.ContainsFunc(t.calls, func(a *activation) bool { return a.Func == f }) {
			t.unmodelled("recursion through `%s`, which has no contract", callee.Name)
		} else if t.matches(f, f.Results, args, results) {
			return t.run(f, args)[:len(results)]
		}
	}
	return nil
}

// matches requires that a call has the types that its callee does.
func (t *translation) matches(f *ir.Func, given []ir.Type, args []value, results []ir.Type) bool {
	if slices.EqualFunc(args, f.Regs[:f.Params], func(v value, typ ir.Type) bool { return v.typ == typ }) &&
		(len(results) == 0 || slices.Equal(results, given)) {
		return true
	}
	t.require(check.BadCall, no, "the types are not those of `"+f.Symbol.Name+"`")
	t.ended = true
	return false
}
