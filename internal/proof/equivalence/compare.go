package equivalence

import (
	"fmt"
	"slices"

	"cupel/internal/engine"
	"cupel/internal/front/wasm"
	"cupel/internal/solver"
	"cupel/internal/term"
)

// Kind is a way in which the claim can fail.
type Kind string

// The kinds.
const (
	Trap      Kind = "trap"
	Result    Kind = "result"
	Memory    Kind = "memory"
	Global    Kind = "global"
	Call      Kind = "call"
	Register  Kind = "register"
	Access    Kind = "access"
	Alignment Kind = "alignment"
)

// goal is a condition under which the claim fails. Only a replay asks for its explanation.
type goal struct {
	fails   term.T
	kind    Kind
	explain func() string
}

func (r *run) oblige(fails term.T, kind Kind, explain func() string) {
	if fails != term.False {
		r.goals = append(r.goals, goal{fails, kind, explain})
	}
}

func (p *prover) number(x term.T) uint64 { return p.replay.Uint(x) }

func (p *prover) anyOf(exits []exit) term.T {
	path := term.False
	for _, e := range exits {
		path = p.t.Or(path, e.path)
	}
	return path
}

// compare returns the ways in which two runs can disagree, the most telling first.
func (p *prover) compare(source, machine *run) []goal {
	t, all := p.t, newRun()
	for _, g := range machine.goals {
		if g.kind != Register {
			all.goals = append(all.goals, g)
		}
	}
	for _, expected := range source.calls {
		for _, made := range machine.calls {
			p.compareCalls(all, expected, made)
		}
	}
	all.oblige(t.And(p.anyOf(source.traps), p.anyOf(machine.returns)), Trap, func() string { return "the module traps, and the code does not" })
	all.oblige(t.And(p.anyOf(source.returns), p.anyOf(machine.traps)), Trap, func() string { return "the code traps, and the module does not" })
	if len(source.calls)+len(machine.calls) > 0 {
		expected, sourceEnds := p.finalEpoch(source)
		made, machineEnds := p.finalEpoch(machine)
		all.oblige(t.And(t.And(sourceEnds, machineEnds), p.differ(expected, made)), Call, func() string {
			return fmt.Sprintf("the module makes %d calls, and the code makes %d", p.number(expected), p.number(made))
		})
	}
	for _, expected := range source.returns {
		for _, got := range machine.returns {
			both := t.And(expected.path, got.path)
			for i, of := range p.function.Results {
				all.oblige(t.And(both, p.unlike(expected.values[i], got.values[i], of.IsFloat())), Result, func() string {
					return fmt.Sprintf("the result is %s, and should be %s", p.show(of, got.values[i]), p.show(of, expected.values[i]))
				})
			}
			p.compareWorlds(all, both, expected.world, got.world, "on return")
		}
	}
	for _, g := range machine.goals {
		if g.kind == Register {
			all.goals = append(all.goals, g)
		}
	}
	for i := range all.goals {
		all.goals[i].fails = t.And(all.goals[i].fails, t.Not(source.excused))
	}
	return all.goals
}

func (p *prover) finalEpoch(r *run) (epoch, ends term.T) {
	exits := slices.Concat(r.returns, r.traps)
	epoch = p.word(0)
	for i, e := range exits {
		if i == 0 {
			epoch = p.epoch(e.world)
		}
		epoch = p.t.Ite(e.path, p.epoch(e.world), epoch)
	}
	return epoch, p.anyOf(exits)
}

func (p *prover) compareWorlds(all *run, path, expected, got term.T, when string) {
	differ, at, wanted, found := p.memoriesDiffer(expected, got)
	all.oblige(p.t.And(path, differ), Memory, func() string {
		return fmt.Sprintf("the byte at %#x is %#02x %s, and should be %#02x", p.number(at), p.number(found), when, p.number(wanted))
	})
	for i, g := range p.module.Globals {
		if g.Mutable {
			wanted, found := p.global(expected, i), p.global(got, i)
			all.oblige(p.t.And(path, p.unlike(wanted, found, g.Type.IsFloat())), Global, func() string {
				return fmt.Sprintf("global %d is %s %s, and should be %s", i, p.show(g.Type, found), when, p.show(g.Type, wanted))
			})
		}
	}
	for segment := range p.module.Data {
		if flag, ok := p.dropped[segment]; ok {
			differ := p.t.Bit(p.t.Xor(p.readSpot(expected, flag.spot), p.readSpot(got, flag.spot)), flag.index)
			all.oblige(p.t.And(path, differ), Global, func() string { return fmt.Sprintf("only one side has dropped data segment %d %s", segment, when) })
		}
	}
}

func (p *prover) global(world term.T, index int) term.T {
	x := p.readSpot(world, p.globals[index])
	if p.module.Globals[index].Type.Bits() == 64 {
		return p.t.Concat(p.readSpot(world, p.globals[index].plus(4)), x)
	}
	return x
}

func (p *prover) calleeName(c call) string {
	switch c.callee {
	case indirectCall:
		return fmt.Sprintf("the function at %#x", p.number(c.target))
	case growCall:
		return "memory.grow"
	default:
		return p.module.Functions[c.callee].String()
	}
}

// compareCalls applies where two calls are made after equally many others.
func (p *prover) compareCalls(all *run, expected, made call) {
	t := p.t
	both := t.And(t.Eq(p.epoch(expected.world), p.epoch(made.world)), t.And(expected.path, made.path))
	if both == term.False {
		return
	}
	same := term.Bool(expected.callee == made.callee)
	all.oblige(t.And(both, t.Not(t.And(same, t.Eq(expected.target, made.target)))), Call, func() string {
		return fmt.Sprintf("the code calls %s where it should call %s", p.calleeName(made), p.calleeName(expected))
	})
	if same == term.False {
		return
	}
	c := p.conventionOf(expected.callee, expected.signature)
	for _, l := range c.context {
		all.oblige(t.And(both, p.differ(expected.context, made.get(l))), Call, func() string {
			return "the code passes the wrong instance to " + p.calleeName(made)
		})
	}
	for i, got := range p.gather(c.params, made.get) {
		of := expected.signature.Params[i]
		all.oblige(t.And(both, p.unlike(expected.args[i], got, of.IsFloat())), Call, func() string {
			return fmt.Sprintf("argument %d of %s is %s, and should be %s", i, p.calleeName(made), p.show(of, got), p.show(of, expected.args[i]))
		})
	}
	p.compareWorlds(all, both, expected.world, made.world, "at a call")
}

func (p *prover) show(t wasm.Type, x term.T) string { return Value{t, p.number(x)}.String() }

// decide looks for a model in which some goal fails, and returns that goal's condition too.
func (p *prover) decide(goals []goal, effort int) (solver.Answer, *term.Model, term.T) {
	conditions := make([]term.T, len(goals))
	for i, g := range goals {
		conditions[i] = g.fails
		if k := slices.IndexFunc(p.models, func(e *term.Evaluator) bool { return e.Holds(g.fails) }); k >= 0 {
			return solver.Sat, p.models[k].Model(), g.fails
		}
	}
	answer, i, model, err := p.session.Solver.FindAny(conditions, p.newModel(), effort)
	if err != nil || answer == solver.Unknown {
		p.trouble = err
		return solver.Unknown, nil, term.False
	}
	if answer == solver.Unsat {
		return answer, nil, term.False
	}
	return answer, model, conditions[i]
}

// reachable returns the gaps that the solver does not rule out.
func (p *prover) reachable(source, machine *run, effort int) (gaps []engine.Gap) {
	for _, g := range slices.Concat(machine.gaps, source.gaps) {
		known := slices.ContainsFunc(gaps, func(other engine.Gap) bool { return other.Detail == g.Detail })
		if !known && !p.isImpossible(effort, g.Reached, p.t.Not(source.excused)) {
			gaps = append(gaps, g.Gap)
		}
	}
	return gaps
}
