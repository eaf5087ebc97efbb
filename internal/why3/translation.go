package why3

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/ir"
)

// value is an operand. The fields after the first three remember how it was made, so that what
// uses it can be written more plainly.
type value struct {
	term    string
	typ     ir.Type
	defined string // a formula

	known         *big.Int   // its bits, if it is a constant
	symbol        *ir.Symbol // if it is exactly this address
	origin        string     // a pointer into the same block, for a pointer or an integer made from one
	path, steps   string     // how a contract reaches its block from a parameter, and then the pointer
	truth         string     // the Bool that it extends
	index, stride string     // it is their product, plus the displacement if there is one
	displacement  string
	asFloat       string // the float that has an integer's bits
	asBits        string // the bits of a float
	numbers       string // the pointer whose block it is the number of
	sort          string // of an int or a real, whose typ is only a token
	mark          int    // for a StackSave, 1 more than the number of stack blocks so far
}

// place is a point that executions reach.
type place struct {
	guard   []string // the branches that lead there
	state   string
	reading string // the state that loads read, between OldBegin and OldEnd
}

func (p place) under(condition string) place {
	if condition != yes {
		p.guard = append(slices.Clip(p.guard), condition)
	}
	return p
}

// translation is one function on its way to a module.
type translation struct {
	*writer
	subject  *ir.Symbol
	module   string
	hasGoals bool
	isStrict bool
	lines    []string
	names    names
	weights  map[string]int // how large each name is once it is expanded
	stated   []Goal
	steps    int

	known   string          // the predicate that holds all that is known, but for the pending facts
	pending []string        // facts
	settled map[string]bool // obligations that have been stated

	place
	ended    bool // no execution goes on from here
	location ir.Location
	calls    []*activation
	frames   []*frame
	own      *promise // the subject's
	promise  *promise // the one whose clauses are being translated
	oldState string
	clause   *evaluation // set while a clause is being translated
	bound    []*variable
	silent   bool // faults are another translation's to report

	globals   []global
	usesReals bool
	usesHeap  bool

	// Most functions never make memory uninitialised, and then need not speak of it.
	tracksDefinedness, undefines bool
}

// variable is one that a quantifier binds.
type variable struct {
	name, sort string
	triggers   []string
}

func (t *translation) declare(format string, args ...any) {
	t.lines = append(t.lines, "  "+fold(fmt.Sprintf(format, args...)))
}

func (t *translation) sortOf(typ ir.Type) string {
	if typ == ir.Bool {
		return "bool"
	}
	return t.scalar(typ).Type
}

// introduce declares a name, with a definition unless that is empty. Under quantifiers it is a function of their variables.
func (t *translation) introduce(name, sort, definition string) string {
	keyword, head, use := "constant", name, name
	for i, v := range t.bound {
		if keyword = "function"; i == 0 && definition != "" {
			head += " " + inline
		}
		head, use = fmt.Sprintf("%s (%s: %s)", head, v.name, v.sort), use+" "+v.name
	}
	if sort == "bool" {
		keyword = "predicate"
	} else {
		head += " : " + sort
	}
	if definition != "" {
		head += " = " + definition
	}
	t.declare("%s %s", keyword, head)
	t.weigh(keyword, name, sort, definition)
	return use
}

// weigh keeps Why3 from expanding a definition that has grown large. It expands any that is one
// application, and shares nothing, so a chain of them would take exponential space.
func (t *translation) weigh(keyword, name, sort, definition string) {
	const heaviest, copies = 500, 4 // of an operand, that a theory's own definitions may make
	weight := 0
	for _, word := range identifier().FindAllString(definition, -1) {
		weight += 1 + copies*t.weights[word]
	}
	if t.weights[name] = weight; weight > heaviest || sort == "state" && weight > heaviest/copies {
		t.declare(`meta "inline:no" %s %s`, keyword, name)
		t.weights[name] = 0
	}
}

// shorten names a term if it is long, so that text stays linear in the size of the code.
func (t *translation) shorten(stem, sort, term string) string {
	longest := 70
	if t.clause != nil {
		longest = 600
	}
	if len(term) <= longest {
		return term
	}
	return t.introduce(t.names.numbered(stem), sort, term)
}

func (t *translation) arbitrary(hint string, typ ir.Type) value {
	return plain(typ, t.introduce(t.names.fresh(hint), t.sortOf(typ), ""))
}

func plain(typ ir.Type, term string) value { return value{term: term, typ: typ, defined: yes} }

func (t *translation) moveTo(state string) {
	if t.state != state {
		t.state = t.introduce(t.names.numbered("state"), "state", state)
	}
}

// view is the state that loads read.
func (t *translation) view() string {
	if t.reading != "" {
		return t.reading
	}
	return t.state
}

// assume adds a fact about the executions that reach this place. Under a quantifier it is dropped, which is safe.
func (t *translation) assume(fact string) {
	if fact = implies(and(t.guard...), fact); fact != yes && len(t.bound) == 0 && !t.settled[fact] {
		t.pending, t.settled[fact] = append(t.pending, fact), true
	}
}

// knowledge returns a predicate for all that is known so far.
func (t *translation) knowledge() string {
	if len(t.pending) > 0 {
		name := t.names.numbered("known")
		t.declare("predicate %s = %s", name, and(append([]string{t.known}, t.pending...)...))
		t.known, t.pending = name, nil
	}
	return t.known
}

// goal states that a formula follows from what is known, which it then joins.
func (t *translation) goal(stem, explanation, formula string) {
	if t.settled[formula] {
		return
	}
	premise, name := t.knowledge(), formula
	if atom(formula) != formula {
		name = t.names.numbered(stem)
		t.declare("predicate %s = %s", name, formula)
		stem = name
	}
	t.pose(stem, Goal{Explanation: explanation}, premise+" -> "+name)
	t.pending, t.settled[formula] = append(t.pending, name), true
}

// pose writes a goal, at the current position.
func (t *translation) pose(stem string, g Goal, formula string) {
	if !t.hasGoals {
		return
	}
	name := t.goalNames.fresh(t.module[len("Function_"):min(len(t.module), 40)] + "_" + stem)
	for t.names[name] != 0 {
		name = t.goalNames.numbered(name)
	}
	t.names[name] = 1
	g.Module, g.Name, g.At = t.module, name, t.location
	t.stated = append(t.stated, g)
	position := ""
	if g.At.Line > 0 {
		column := max(g.At.Column-1, 0)
		position = fmt.Sprintf(` [#"%s" %d %d %d]`, attributeText(g.At.File), g.At.Line, column, column+1)
	}
	t.lines = append(t.lines, fmt.Sprintf("  goal %s%s [@expl:%s] :\n    %s\n", name, position, attributeText(g.Explanation), fold(formula)))
}

// oblige requires a condition of the executions that reach this place.
func (t *translation) oblige(stem, explanation, condition string) {
	switch {
	case condition == yes || t.silent:
	case t.clause != nil:
		t.clause.faultless = append(t.clause.faultless, implies(and(t.guard[t.clause.depth:]...), condition))
	default:
		t.goal(stem, explanation, implies(and(t.guard...), condition))
	}
}

// require obliges the absence of a kind of fault.
func (t *translation) require(kind check.Kind, condition, detail string) {
	explanation := kind.Describe().Summary
	if detail != "" {
		explanation += ": " + detail
	}
	if !t.Disabled.Has(kind) {
		t.oblige(spelling(kind.String()), explanation, condition)
	} else if kind.Stops() && t.clause == nil && !t.silent {
		t.assume(condition)
	}
}

// unmodelled ends the executions that come here, with a goal that there are none.
func (t *translation) unmodelled(format string, args ...any) {
	avoided := not(and(t.guard...))
	for _, v := range slices.Backward(t.bound) {
		avoided = fmt.Sprintf("forall %s: %s. %s", v.name, v.sort, avoided)
	}
	t.goal("unmodelled", "not modelled: "+fmt.Sprintf(format, args...), avoided)
	t.ended = true
}

// defined requires that a value is defined, and returns its term.
func (t *translation) defined(v value) string {
	t.require(check.Uninitialised, v.defined, "")
	return v.term
}

// condition returns whether a value that decides something is other than zero.
func (t *translation) condition(v value) string {
	switch t.defined(v); {
	case v.typ == ir.Bool:
		return v.term
	case v.truth != "":
		return v.truth
	case v.typ.Kind == ir.Pointer:
		return not(t.samePointer(v, t.number(v.typ, new(big.Int))))
	default:
		return not(equal(v.term, t.integerOf(v.typ).Literal(0)))
	}
}

func (t *translation) integerOf(typ ir.Type) integer { return t.integer(int(typ.Bits)) }

// number returns the constant that has the given bits.
func (t *translation) number(typ ir.Type, bits *big.Int) value {
	// Equal constants share their number, so that they compare equal.
	if t.numbers[bits.String()] == nil {
		t.numbers[bits.String()] = bits
	}
	v := value{term: t.integerOf(typ).Literal(bits), typ: typ, defined: yes, known: t.numbers[bits.String()]}
	switch {
	case typ.Kind == ir.Pointer && bits.Sign() == 0:
		v.term = "Ptr.null"
	case typ.Kind == ir.Pointer:
		v.term = apply("Ptr.within 0", v.term)
	case hasTheory(typ):
		f := t.float(int(typ.Bits))
		if v.term, v.asBits = f.Literal(f.decode(bits.Uint64())), v.term; f.Real {
			v.asBits = ""
		}
	}
	return v
}

func (t *translation) constant(c *ir.Const) value {
	switch {
	case c.Undef:
		return t.undefined("undef", c.Type)
	case c.Symbol != nil:
		return t.reinterpret(t.addressOf(c.Symbol, c.Bits), c.Type)
	case c.Wide != nil:
		return t.number(c.Type, c.Wide)
	default:
		return t.number(c.Type, new(big.Int).SetUint64(c.Bits))
	}
}

func (t *translation) undefined(hint string, typ ir.Type) value {
	v := t.arbitrary(hint, typ)
	v.defined = no
	return v
}

// message returns the C string that a value points to, if it is a constant.
func message(v value) string {
	if v.symbol == nil || v.symbol.Global == nil {
		return ""
	}
	text, _, _ := strings.Cut(string(must(v.symbol.Global()).Bytes), "\x00")
	return text
}
