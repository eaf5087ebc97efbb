package why3

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/proof/contract"
)

// function returns the text of a function's module.
func (w *writer) function(s *ir.Symbol, module string) string {
	for tracks := false; ; tracks = true {
		goalNames := maps.Clone(w.goalNames)
		t := &translation{
			writer: w, subject: s, module: module, hasGoals: slices.Contains(w.Subjects, s), names: names{}, weights: map[string]int{}, settled: map[string]bool{},
			known: "environment", place: place{state: "entry_state"}, oldState: "entry_state", tracksDefinedness: tracks,
		}
		if text := t.translate(); tracks || !t.undefines {
			w.goals = append(w.goals, t.stated...)
			return text
		}
		w.goalNames = goalNames
	}
}

func (t *translation) translate() string {
	f := must(t.Contracts.Body(t.subject))
	t.location, t.isStrict = f.Debug.Locate(0)[0], f.Strict
	prototype := t.prototype(f)
	params := t.parameters(f, prototype)
	t.declare("constant entry_state : state")
	signature := t.lines
	t.lines = nil

	c := t.Contracts.Of(t.subject)
	t.enter(f, c, params)
	doubt := Goal{Explanation: "the preconditions contradict each other", isDoubt: true}
	premise, definition := t.knowledge(), t.location
	results := t.run(f, t.copyArguments(f, params))
	if !t.ended {
		premise, doubt.Explanation = "execute", "no execution that meets the preconditions and the assumptions returns"
	}
	if t.leave(f, prototype, results); t.Doubts {
		t.location = definition
		t.pose("doubt", doubt, not(premise))
	}

	var postconditions []string
	t.conclude(t.own, results, func(clause *contract.Clause, holds, faultless string) {
		t.checkFaultless(clause, "", faultless)
		postconditions = append(postconditions, t.checkClause(clause, "", holds))
	})
	t.declare("predicate function_ensures = %s", and(postconditions...))

	isProgram := c == nil && t.subject.Name == "main"
	if t.location = definition; isProgram {
		t.doubtWholeProgram()
	}

	body := t.lines
	t.lines = nil
	t.describeEnvironment(strings.Join(body, "\n"), isProgram && len(t.Program.Constructors()) == 0)
	about := fmt.Sprintf("(** The function %s. *)\n  use int.Int\n", spelling(t.subject.Name))
	if t.usesReals {
		about += "  use real.RealInfix\n"
	}
	return strings.Join(slices.Concat([]string{about}, signature, t.lines, body), "\n")
}

// doubtWholeProgram poses what a proof of main alone leaves out.
func (t *translation) doubtWholeProgram() {
	if t.usesHeap && !t.Disabled.Has(check.Leak) {
		t.pose("leak", Goal{Explanation: "not modelled: leaks, which --no-check leak allows"}, "not execute")
	}
	if len(t.Program.Constructors())+len(t.Program.Destructors()) > 0 || t.Program.Mentions("atexit") {
		t.pose("unmodelled", Goal{Explanation: "not modelled: what runs before or after main"}, no)
	}
}

// prototype returns nil where the scalars are all that is known.
func (t *translation) prototype(f *ir.Func) *ir.Prototype {
	if t.subject.Module.Shapes == nil || f.Blocks[0].Terminator().Op == ir.Unmodelled && len(f.Blocks[0].Instrs) == 1 {
		return nil
	}
	return must(t.subject.Module.Shapes.Prototype(t.subject))
}

func (t *translation) parameters(f *ir.Func, prototype *ir.Prototype) (params []value) {
	for i := 0; prototype != nil && i < len(prototype.Params); i++ {
		k, name := t.kindOf(prototype.Params[i]), prototype.Names[i]
		if name == "" {
			name = fmt.Sprintf("arg%d", i)
		}
		name = t.names.fresh(name)
		t.declare("constant %s : %s", name, k.spelled())
		for _, term := range k.scalarsOf(name) {
			params = append(params, plain(f.Regs[len(params)], term))
		}
	}
	for _, typ := range f.Regs[len(params):f.Params] {
		params = append(params, t.arbitrary("arg", typ))
	}
	return params
}

func (k *kind) spelled() string {
	if k.isScalar() {
		return k.Type
	}
	return k.Qualified()
}

// enter assumes the function's preconditions, and sets its frame.
func (t *translation) enter(f *ir.Func, c *contract.Contract, params []value) {
	var preconditions []string
	p := t.instantiate(c, params, func(clause *contract.Clause, holds, faultless string) {
		preconditions = append(preconditions, t.nameClause(clause, "", t.assumed(holds, faultless)))
	})
	if c == nil {
		t.within(p, func() { t.giveOwn(p, f, params) })
	} else {
		t.frames = []*frame{{since: "entry_state", targets: p.targets, name: t.subject.Name + ".assigns"}}
	}
	t.declare("predicate function_requires = %s\n", and(append(preconditions, p.owned, t.permits(p.targets))...))
	t.assume("function_requires")
	t.own, t.oldState = p, p.entered
}

// leave defines the state and the result that the function returns with.
func (t *translation) leave(f *ir.Func, prototype *ir.Prototype, results []value) {
	returns := and(t.guard...)
	if t.ended {
		returns = no
	}
	t.declare("constant exit_state : state = %s", t.state)
	facts := []string{t.knowledge(), returns}
	switch {
	case prototype != nil && prototype.Result != nil && prototype.Result.Kind != ir.ScalarShape:
		k := t.kindOf(prototype.Result)
		t.declare("constant ret_val : %s", k.spelled())
		for i, term := range k.scalarsOf("ret_val") {
			facts, results[i].term = append(facts, equal(term, results[i].term)), term
		}
	case len(f.Results) == 1:
		t.declare("constant ret_val : %s = %s", t.scalar(f.Results[0]).Type, results[0].term)
		results[0].term = "ret_val"
	}
	t.declare("predicate execute = %s\n", and(facts...))
	t.known, t.place, t.ended = "execute", place{state: "exit_state"}, false
}
