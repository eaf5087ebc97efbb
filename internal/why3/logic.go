package why3

import (
	"strings"

	"cupel/internal/front/whyr"
	"cupel/internal/ir"
)

const allocatedBefore = whyr.Logic + "allocated_before"

var logicOperators = map[string]string{"add": "+", "sub": "-", "mul": "*", "div": "/", "lt": "<", "le": "<="}

// logic writes what an annotation says of unbounded integers and reals. Their values have the sort that their operation names.
func (t *translation) logic(operation string, args []value, typ ir.Type) []value {
	const nearest = "Rounding.NearestTiesToEven"
	sort, name, _ := strings.Cut(operation, "_")
	t.usesReals = t.usesReals || sort == "real"
	var terms []string
	for _, arg := range args {
		terms = append(terms, t.defined(arg))
	}
	var term string
	switch operation += strings.Repeat(" _", len(args)); {
	case operation == "allocated_before _":
		term, sort = apply("State.made", t.view(), terms[0]), ""
	case name == "bound" && len(t.bound) > 0:
		term, t.bound[len(t.bound)-1].sort = t.bound[len(t.bound)-1].name, sort
	case operation == "int_of_signed _" && args[0].known != nil:
		term = signedText(args[0])
	case operation == "int_of_signed _":
		term = t.integerOf(args[0].typ).apply("to_int", terms[0])
	case operation == "int_wrap _":
		term, sort = t.integerOf(typ).apply("of_int", terms[0]), ""
	case operation == "real_of_int _":
		term = apply("FromInt.from_int", terms[0])
	case operation == "real_truncate _":
		term, sort = apply("Truncate.truncate", terms[0]), "int"
	case operation == "real_of_float _" && hasTheory(args[0].typ):
		term = t.float(int(args[0].typ.Bits)).apply("to_real", nearest, terms[0])
	case operation == "real_round _" && hasTheory(typ):
		term, sort = t.float(int(typ.Bits)).apply("of_real", nearest, terms[0]), ""
	case operation == "int_div _ _":
		term = apply("Computer.div", terms...)
	case operation == "int_rem _ _":
		term = apply("Computer.mod", terms...)
	case name == "select" && len(args) == 3:
		term = choose(terms[0], terms[1], terms[2])
	case name == "eq" && len(args) == 2:
		term = equal(atom(terms[0]), atom(terms[1]))
	case logicOperators[name] != "" && len(args) == 2:
		term = atom(terms[0]) + " " + logicOperators[name] + map[string]string{"real": "."}[sort] + " " + atom(terms[1])
	default:
		t.unmodelled("the operation %s", operation)
		return nil
	}
	v := plain(typ, atom(term))
	if typ != ir.Bool {
		v.sort = sort
	}
	return []value{v}
}

func signedText(v value) string {
	if width := int(v.typ.Bits); v.known.Bit(width-1) != 0 {
		n := power(width)
		return "(-" + n.Sub(n, v.known).String() + ")"
	}
	return v.known.String()
}
