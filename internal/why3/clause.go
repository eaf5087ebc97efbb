package why3

import (
	"fmt"
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/proof/contract"
)

// evaluation is a clause or a quantifier that is being translated.
type evaluation struct {
	kind      contract.Kind // of the clause, also within its quantifiers
	depth     int           // how much of the guard lies outside it
	faultless []string
	targets   []target
	measures  []measure
}

type measure struct {
	term   string
	signed bool
}

// promise is a contract, applied to some arguments.
type promise struct {
	*contract.Contract
	entered   string // the state
	targets   []target
	measures  []measure
	ensures   []application
	stack     []stackBlock
	described []description
	owned     string // that the memory of its arguments by value and of its result is its own
}

// application is a clause with its arguments.
type application struct {
	*contract.Clause
	when string
	args []value
}

// description is a pointer that a contract has called valid or fresh.
type description struct {
	pointer value
	when    string
	isFresh bool
}

// translateClause runs a clause's code, which leaves no trace in the state.
func (t *translation) translateClause(kind contract.Kind, f *ir.Func, args []value) (string, *evaluation) {
	outer, here, silent := t.clause, t.place, t.silent
	e := &evaluation{kind: kind, depth: len(t.guard)}
	t.clause, t.silent = e, false
	holds := t.condition(t.runActivation(t.start(f, args))[0])
	t.clause, t.place, t.silent, t.ended = outer, here, silent, false
	return holds, e
}

// evaluate returns a clause's value, and that evaluating it has no fault.
func (t *translation) evaluate(clause *contract.Clause, args []value) (holds, faultless string) {
	holds, e := t.translateClause(clause.Kind, clause.Func, args)
	return holds, and(e.faultless...)
}

// collect runs a clause for its targets or its measures.
func (t *translation) collect(clause *contract.Clause, args []value) *evaluation {
	_, e := t.translateClause(clause.Kind, clause.Func, args)
	return e
}

// assumed returns what may be taken from a clause that was proved elsewhere. That it has no fault
// is a burden to provers, and follows from other clauses unless it tells what is initialised.
func (t *translation) assumed(holds, faultless string) string {
	if t.tracksDefinedness || !t.isStrict {
		return and(faultless, holds)
	}
	return holds
}

// stemOf names a clause at some moment, without its function if that is the subject.
func (t *translation) stemOf(clause *contract.Clause, moment string) string {
	return spelling(strings.TrimSpace(strings.TrimPrefix(clause.Name, t.subject.Name+".") + " " + moment))
}

func (t *translation) nameClause(clause *contract.Clause, moment, formula string) string {
	return t.introduce(t.names.fresh(t.stemOf(clause, moment)), "bool", formula)
}

// checkClause obliges a formula in a clause's name, and returns its predicate.
func (t *translation) checkClause(clause *contract.Clause, moment, formula string) string {
	if t.clause != nil {
		t.oblige("", "", formula)
		return formula
	}
	name := t.nameClause(clause, moment, implies(and(t.guard...), formula))
	t.poseClause(clause, moment, name, name)
	t.pending = append(t.pending, name)
	return name
}

func (t *translation) poseClause(clause *contract.Clause, moment, stem, formula string) {
	defer func(at ir.Location) { t.location = at }(t.location)
	if clause.Kind != contract.Requires && clause.Kind != contract.Decreases {
		t.location = clause.At
	}
	t.pose(stem, Goal{Clause: clause, Explanation: strings.TrimSpace(clause.Name+" "+moment) + ": " + clause.Text}, t.knowledge()+" -> "+formula)
}

// checkFaultless obliges a clause to have no fault, which later goals rely on only where callers do.
func (t *translation) checkFaultless(clause *contract.Clause, moment, faultless string) {
	switch moment = strings.TrimSpace("has no fault " + moment); {
	case faultless == yes:
	case t.clause != nil || t.assumed(yes, faultless) != yes:
		t.checkClause(clause, moment, faultless)
	default:
		t.poseClause(clause, moment, t.stemOf(clause, moment), implies(and(t.guard...), faultless))
	}
}

func (t *translation) checkClauseAt(clause *contract.Clause, moment string, args []value) {
	holds, faultless := t.evaluate(clause, args)
	t.checkFaultless(clause, moment, faultless)
	t.checkClause(clause, moment, holds)
}

// instantiate runs the part of a contract that applies on entry. There may be no contract.
func (t *translation) instantiate(c *contract.Contract, args []value, precondition func(clause *contract.Clause, holds, faultless string)) *promise {
	p := &promise{Contract: c, entered: t.state, owned: yes}
	if c == nil {
		return p
	}
	// A caller may pass one pointer twice, so only the contract's own text can say that two are the same.
	args = slices.Clone(args)
	for i := range args {
		args[i].path, args[i].steps = t.names.numbered("parameter"), ""
	}
	a, here, silent, frames := t.start(c.Spec, args), t.place, t.silent, t.frames
	oldState, site := t.oldState, t.location
	var preconditions []application
	a.onClause = func(clause *contract.Clause, args []value) {
		when := and(t.guard[len(here.guard):]...)
		switch t.oldState = t.state; clause.Kind {
		case contract.Requires:
			preconditions = append(preconditions, application{clause, when, args})
		case contract.Ensures:
			p.ensures = append(p.ensures, application{clause, when, args})
		default:
			e := t.collect(clause, args)
			for _, each := range e.targets {
				each.when = and(when, each.when)
				p.targets = append(p.targets, each)
			}
			p.measures = append(p.measures, e.measures...)
		}
	}
	t.silent, t.frames = true, nil
	t.runActivation(a)
	t.silent, t.frames, t.guard, t.ended, t.location = silent, frames, here.guard, false, site
	p.entered, p.stack, t.oldState = t.state, a.stack, t.state
	p.targets = append(p.targets, t.libraryVariables(c.Subject)...)
	t.within(p, func() {
		t.giveOwn(p, c.Spec, args)
		for _, each := range preconditions {
			holds, faultless := t.evaluate(each.Clause, each.args)
			precondition(each.Clause, implies(each.when, holds), implies(each.when, faultless))
		}
	})
	t.oldState = oldState
	return p
}

// giveOwn gives a function the memory of its arguments by value, and of its result.
func (t *translation) giveOwn(p *promise, f *ir.Func, args []value) {
	for _, o := range f.Owned {
		pointer, size := args[o.Param], t.sizeOf(o.Size).term
		p.owned = and(p.owned, apply("State.writable", t.state, pointer.term, size), t.aligned(pointer.term, t.sizeOf(o.Align)), t.separate(true, pointer, yes))
		if o.IsResult {
			p.targets = append(p.targets, bytesTarget(pointer.term, size))
		}
	}
}

// copyArguments gives a body its own copies of those in memory, so that postconditions see them as they were.
func (t *translation) copyArguments(f *ir.Func, args []value) []value {
	args = slices.Clone(args)
	for _, o := range f.Owned {
		if given, size := args[o.Param], t.sizeOf(o.Size); !o.IsResult {
			args[o.Param] = t.allocate("argument", size, t.sizeOf(o.Align), "State.variable")
			t.copy(args[o.Param], given, size)
		}
	}
	return args
}

// within does work on the clauses of one side of a contract.
func (t *translation) within(p *promise, work func()) {
	outer, oldState := t.promise, t.oldState
	t.promise, t.oldState, p.described = p, p.entered, nil
	work()
	t.promise, t.oldState = outer, oldState
}

// conclude evaluates a promise's postconditions.
func (t *translation) conclude(p *promise, results []value, each func(clause *contract.Clause, holds, faultless string)) {
	results = slices.Clone(results)
	for i := range results {
		results[i].path, results[i].steps = t.names.numbered("outcome"), ""
	}
	t.within(p, func() {
		for _, post := range p.ensures {
			holds, faultless := t.evaluate(post.Clause, slices.Concat(post.args, results))
			each(post.Clause, implies(post.when, holds), implies(post.when, faultless))
		}
	})
}

// useContract stands a callee's contract in for its code.
func (t *translation) useContract(c *contract.Contract, args []value) (results []value) {
	for _, arg := range args {
		if !c.Spec.Strict {
			t.defined(arg)
		}
	}
	p := t.instantiate(c, args, func(clause *contract.Clause, holds, faultless string) {
		t.checkFaultless(clause, "", faultless)
		t.checkClause(clause, "", holds)
	})
	t.require(check.ReadOnly, and(p.owned, t.permits(p.targets)), "`"+c.Subject.Name+"` may change or free what it cannot")
	t.checkFrames(p.targets...)
	t.checkRecursion(p)

	t.forget(p.targets)
	if slices.ContainsFunc(p.ensures, func(post application) bool { return t.describesMemory(post.Clause) }) {
		t.forgetLayout(false)
	}
	t.mayFree(p.targets)
	for _, typ := range c.Results {
		v := t.arbitrary(c.Subject.Name+"_result", typ)
		if !c.Spec.Strict && c.Subject.IsDefined() {
			v.defined = t.arbitrary("is_defined", ir.Bool).term
		}
		results = append(results, v)
	}
	t.conclude(p, results, func(clause *contract.Clause, holds, faultless string) {
		if !c.Spec.Strict {
			holds = and(faultless, holds)
		}
		t.assume(t.nameClause(clause, "", t.assumed(holds, faultless)))
	})
	t.endStackBlocks(p.stack)
	return results
}

func (t *translation) checkRecursion(callee *promise) {
	own := t.own
	if own == nil || len(own.measures) == 0 || !slices.Contains(must(t.Contracts.Reach(callee.Subject)), t.subject) {
		return
	}
	i := slices.IndexFunc(own.Clauses, func(c *contract.Clause) bool { return c.Kind == contract.Decreases })
	t.checkClause(own.Clauses[i], "", t.descends(callee.measures, own.measures))
}

// descends compares measures lexicographically.
func (t *translation) descends(next, last []measure) string {
	smaller := no
	for i := min(len(next), len(last)) - 1; i >= 0 && len(next) == len(last); i-- {
		less := t.integer(64).apply(map[bool]string{true: "slt", false: "ult"}[last[i].signed && next[i].signed], next[i].term, last[i].term)
		smaller = or(less, and(equal(next[i].term, last[i].term), smaller))
	}
	return smaller
}

// quantifier returns the formula for a call of a quantifier's clause.
func (t *translation) quantifier(clause *contract.Clause, args []value) string {
	typ, kind := clause.Func.Regs[len(args)], contract.Invariant
	if t.clause != nil {
		kind = t.clause.kind
	}
	v := &variable{name: t.names.fresh(clause.Text), sort: t.sortOf(typ)}
	t.bound = append(t.bound, v)
	holds, e := t.translateClause(kind, clause.Func, append(args, plain(typ, v.name)))
	t.bound = t.bound[:len(t.bound)-1]

	bind := func(binder, body string) string {
		if body == yes || body == no {
			return body
		}
		var triggers string
		if usable := slices.DeleteFunc(distinct(v.triggers), func(s string) bool { return !strings.Contains(body, strings.TrimPrefix(s, "Ptr.scaled")) }); len(usable) > 0 {
			triggers = " [" + strings.Join(usable, " | ") + "]"
		}
		return fmt.Sprintf("%s %s: %s%s. %s", binder, v.name, v.sort, triggers, body)
	}
	t.oblige("quantifier", "a quantified formula has a fault", bind("forall", and(e.faultless...)))
	return bind(clause.Kind.String(), holds)
}

// noteTrigger offers a term to the innermost quantifier whose variable it has.
func (t *translation) noteTrigger(term string) {
	for _, v := range slices.Backward(t.bound) {
		if mentions(term, v.name) {
			if !mentions(term, "if") && !strings.Contains(term, "(v_") {
				v.triggers = append(v.triggers, term)
			}
			return
		}
	}
}

// describe returns whether a pointer is valid, or also fresh.
func (t *translation) describe(isFresh bool, pointer, size, align value) string {
	p, kind := t.promise, contract.Invariant
	if t.clause != nil {
		kind = t.clause.kind
	}
	at, access := t.defined(pointer), "State.readable"
	// A frame of everything names no target, so only this can say that the memory may be written.
	if kind == contract.Requires && slices.ContainsFunc(p.targets, func(each target) bool { return each.kind == anything }) {
		access = "State.writable"
	}
	valid := and(apply(access, t.view(), at, t.defined(size)), t.aligned(at, align))
	switch {
	case kind != contract.Requires && kind != contract.Ensures:
		return valid
	case isFresh && kind == contract.Ensures:
		valid = and(valid, apply("State.is_newer", p.entered, at), apply("State.releasable", t.view(), at, "0"))
	}
	return and(valid, t.separate(isFresh, pointer, and(t.guard[t.clause.depth:]...)))
}

// separate returns that a pointer is in another block than those that it must not share with, and records it for those to come.
func (t *translation) separate(isFresh bool, pointer value, when string) string {
	p := t.promise
	var conditions []string
	for _, other := range p.described {
		if (isFresh || other.isFresh) && (pointer.path == "" || pointer.path != other.pointer.path) {
			conditions = append(conditions, implies(other.when, not(apply("Ptr.same_block", pointer.term, other.pointer.term))))
		}
	}
	if len(t.bound) == 0 {
		p.described = append(p.described, description{pointer, when, isFresh})
	}
	if !isFresh || p.Contract == nil {
		return and(conditions...)
	}
	for _, s := range must(t.Contracts.Reach(p.Subject)) {
		if s.Global != nil && !must(s.Global()).Mergeable {
			conditions = append(conditions, not(apply("Ptr.same_block", pointer.term, t.addressOf(s, 0).term)))
		}
	}
	return and(conditions...)
}
