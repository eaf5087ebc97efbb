package why3

import (
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/front/whyr"
	"cupel/internal/ir"
	"cupel/internal/proof/contract"
)

// primitiveCall is a call of a function that has no body.
type primitiveCall struct {
	*translation
	name string
	args []value
}

// is reports whether the callee has one of the names, and its first arguments are as a pattern
// says: p for a pointer, s for a pointer-sized integer, i for any integer and k for a constant.
func (c primitiveCall) is(pattern string, names ...string) bool {
	if !slices.Contains(names, c.name) || len(c.args) < len(pattern) {
		return false
	}
	for i, letter := range pattern {
		arg := c.args[i]
		if !map[rune]bool{'p': arg.typ.Kind == ir.Pointer, 's': arg.typ == c.target.Size(), 'i': arg.typ.Kind == ir.Integer, 'k': arg.known != nil}[letter] {
			return false
		}
	}
	return true
}

func truth(formula string) []value { return []value{plain(ir.Bool, formula)} }

func (t *translation) primitive(in *ir.Instr, name string, args []value, types []ir.Type) (results []value) {
	c := primitiveCall{t, name, args}
	for _, family := range []func() ([]value, bool){c.ofTests, c.ofMemory, c.ofContracts} {
		if results, found := family(); found {
			return results
		}
	}
	isInput := slices.ContainsFunc([]string{"__cupel_any_", "nondet_", "__VERIFIER_nondet_"}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	switch operation, isLogic := strings.CutPrefix(name, whyr.Logic); {
	case isLogic && len(types) == 1:
		return t.logic(operation, args, types[0])
	case isInput || c.is("", "__cupel_hidden", "__cupel_rarely"):
		if in.Flags&ir.ResultInMemory != 0 {
			t.havoc(args[0], t.sizeOf(in.Imm))
		}
		for _, typ := range types {
			results = append(results, t.arbitrary("input", typ))
		}
	default:
		t.unmodelled("the function `%s`, which has no body", name)
	}
	return results
}

func (c primitiveCall) ofTests() (results []value, found bool) {
	var detail string
	if len(c.args) > 0 {
		detail = message(c.args[len(c.args)-1])
	}
	switch {
	case c.is("i", "__cupel_assume", "__CPROVER_assume", "__ESBMC_assume", "__VERIFIER_assume"):
		c.assume(c.condition(c.args[0]))
	case c.is("i", "__cupel_assert", "__CPROVER_assert", "__ESBMC_assert", "__VERIFIER_assert", "assert"):
		c.require(check.Assertion, c.condition(c.args[0]), detail)
	case c.is("pp", "__cupel_fail"):
		kind, _ := check.Named(message(c.args[0]))
		c.require(kind, no, detail)
		c.ended = true
	case c.is("ipp", "__cupel_check"):
		kind, _ := check.Named(message(c.args[1]))
		c.require(kind, c.condition(c.args[0]), detail)
	case c.is("p", "__cupel_unmodelled"):
		c.unmodelled("%s", detail)
	case c.is("", "__cupel_exit"):
		c.ended = true
	case c.is("", "__cupel_is_constant"):
		return truth(no), true
	case c.is("p", "__cupel_variadic_type"):
		return []value{plain(ir.Int(8), c.integer(8).Literal('*'))}, true
	case c.is("", "__cupel_result_is_used"):
		return truth(yes), true
	case c.is("", "__cupel_cover", "__cupel_show", "__cupel_approximates", "__cupel_within_member"):
	default:
		return nil, false
	}
	return nil, true
}

func (t *translation) havoc(pointer, size value) {
	t.access(true, pointer, size, 1)
	t.forget([]target{bytesTarget(pointer.term, size.term)})
}

func (c primitiveCall) ofMemory() (results []value, found bool) {
	sized := func(term string) ([]value, bool) { return []value{plain(c.target.Size(), term)}, true }
	ofState := func(predicate string, more ...string) string {
		return apply("State."+predicate, append([]string{c.view(), c.defined(c.args[0])}, more...)...)
	}
	switch {
	case c.is("ssk", "__cupel_allocate"):
		c.usesHeap = true
		return []value{c.allocate("", c.args[0], c.args[1], apply("State.heap", c.args[2].known.String()))}, true
	case c.is("s", "__cupel_allocation_fails"):
		return truth(or(c.arbitrary("fails", ir.Bool).term, c.size.apply("negative", c.defined(c.args[0])))), true
	case c.is("pk", "__cupel_release", "__cupel_heap_size"):
		if c.require(check.BadFree, ofState("releasable", c.args[1].known.String()), ""); c.name == "__cupel_heap_size" {
			return sized(ofState("block_size"))
		}
		c.checkFrames(target{kind: freedObject, when: yes, pointer: c.args[0].term})
		c.moveTo(ofState("with_storage", "State.dead"))
	case c.is("ps", "__cupel_havoc"):
		c.havoc(c.args[0], c.args[1])
	case c.is("ps", "__cupel_invalidate"):
		c.access(true, c.args[0], c.args[1], 1)
		c.undefines = true
		c.moveTo(c.invalidated(c.args[0], c.args[1]))
	case c.is("ps", "__cupel_readable"):
		c.access(false, c.args[0], c.args[1], 1)
	case c.is("ps", "__cupel_can_read"):
		return truth(ofState("readable", c.args[1].term)), true
	case c.is("ps", "__cupel_can_write"):
		return truth(ofState("writable", c.args[1].term)), true
	case c.is("p", "__cupel_object_is_live"):
		return truth(ofState("live")), true
	case c.is("p", "__cupel_object_size"):
		return sized(apply("Ptr.measured", ofState("block_size")))
	case c.is("p", "__cupel_object_offset"):
		return sized(apply("Ptr.offset", c.defined(c.args[0])))
	case c.is("p", "__cupel_object_number"):
		v := plain(c.target.Size(), apply("Ptr.number", apply("Ptr.block", c.defined(c.args[0]))))
		v.numbers = c.args[0].term
		return []value{v}, true
	default:
		return nil, false
	}
	return nil, true
}

func (c primitiveCall) ofContracts() (results []value, found bool) {
	term := func(i int) string { return c.defined(c.args[i]) }
	add := func(kind targetKind, pointer, size string) {
		c.clause.targets = append(c.clause.targets, target{kind, and(c.guard[c.clause.depth:]...), pointer, size})
	}
	switch {
	case c.is("pss", contract.Valid, contract.Fresh):
		return truth(c.describe(c.name == contract.Fresh, c.args[0], c.args[1], c.args[2])), true
	case c.is("psps", contract.Separated):
		return truth(apply("Ptr.apart", term(0), term(1), term(2), term(3))), true
	case c.is("ppp", contract.Between):
		return truth(and(apply("Ptr.precedes", term(0), term(1)), apply("Ptr.precedes", term(1), term(2)))), true
	case c.is("", contract.OldBegin):
		c.reading = c.oldState
	case c.is("", contract.OldEnd):
		c.reading = ""
	case c.clause == nil || len(c.bound) > 0:
		return nil, false
	case c.is("ps", contract.Target):
		add(someBytes, term(0), term(1))
	case c.is("p", contract.TargetFrom):
		add(someBytes, term(0), c.size.apply("sub", apply("Ptr.measured", apply("State.block_size", c.state, term(0))), apply("Ptr.offset", term(0))))
	case c.is("p", contract.TargetObject):
		add(wholeObject, term(0), "")
	case c.is("p", contract.TargetFreed):
		add(freedObject, term(0), "")
	case c.is("", contract.TargetAnything):
		add(anything, "", "")
	case c.is("ik", contract.Measure) && c.args[0].typ.Bits == 64:
		c.clause.measures = append(c.clause.measures, measure{term(0), c.args[1].known.Sign() != 0})
	default:
		return nil, false
	}
	return nil, true
}
