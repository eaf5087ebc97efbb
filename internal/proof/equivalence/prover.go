package equivalence

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cupel/internal/crash"
	"cupel/internal/deep"
	"cupel/internal/engine"
	"cupel/internal/front/lift"
	"cupel/internal/front/thumb"
	"cupel/internal/front/wasm"
	"cupel/internal/solver"
	"cupel/internal/term"
)

// mostUnwinding is the depth at which the search for a counterexample ends.
const mostUnwinding = 256

// claim says that a symbol's code is a function.
type claim struct {
	function *wasm.Function
	entry    *thumb.Symbol
}

// prover is one attempt at one claim. It runs on one goroutine.
type prover struct {
	*Pair
	claim
	ctx        context.Context
	session    *engine.Session
	t          *term.Table
	convention convention

	trusts     func(*wasm.Function) bool // whether a call of it may be an event
	summarised map[*wasm.Function]bool   // those whose calls are
	foreign    map[string]*area
	bounds     []uint32 // the constants that the function compares with
	compares   bool     // invariants may hold comparisons
	spellsOut  bool     // the WebAssembly side has loops for what processors have no instruction for
	epochs     uint32

	stack   deep.Stack
	run     *run
	trouble error // why the solver last gave no answer
	inputs
	worlds
	sharing
	replayed
}

func (pair *Pair) newProver(ctx context.Context, c claim, trusts func(*wasm.Function) bool) (*prover, error) {
	session, err := engine.NewSession(ctx, lift.Target, engine.Options{})
	if err != nil {
		return nil, err
	}
	p := &prover{
		Pair: pair, claim: c, ctx: ctx, session: session, t: session.Terms, convention: pair.abi.convention(c.function.Signature),
		trusts: trusts, summarised: map[*wasm.Function]bool{}, foreign: map[string]*area{},
		inputs: inputs{variables: map[any]term.T{}, arrays: map[any]term.Array{}, usual: map[term.T]uint64{}, homes: map[term.T]*area{}},
		worlds: worlds{changes: map[term.T]*change{}, known: map[reading]term.T{}},
	}
	if c.entry == pair.bodies[c.function] {
		p.convention = pair.conventionOf(c.function.Index, c.function.Signature)
	}
	p.first = p.after(change{kind: begins, value: p.word(0)})
	for range drawnModels {
		p.keep(p.newModel())
	}
	return p, nil
}

// attempt decides a claim, on the assumption that the callees that it trusts are right.
func (pair *Pair) attempt(ctx context.Context, c claim, trusts func(*wasm.Function) bool) (v Verdict) {
	defer func() {
		if fault := recover(); fault != nil {
			v = inconclusive(engine.InternalError, fmt.Sprint(crash.Of(fault).Value))
		}
	}()
	p, err := pair.newProver(ctx, c, trusts)
	if err != nil {
		return inconclusive(engine.SolverFailed, err.Error())
	}
	defer p.session.Close()
	v = p.prove()
	for _, f := range pair.module.Functions {
		if p.summarised[f] && f.Import == nil {
			v.Assumes = append(v.Assumes, f)
		}
	}
	return v
}

func inconclusive(cause engine.Cause, detail string) Verdict {
	return Verdict{Gaps: []engine.Gap{{Cause: cause, Detail: detail}}}
}

func (p *prover) prove() Verdict {
	if p.function.Unknown != "" {
		return inconclusive(engine.Unmodelled, p.function.Unknown)
	}
	machine := p.lowerMachine(false)
	source := p.lowerSource(false)
	if len(machine.heads)+len(source.heads) == 0 {
		v, _ := p.search(source, machine, 0, 0)
		return v
	}
	if len(machine.heads) > 0 && p.induce(len(source.heads)) {
		return Verdict{Verdict: engine.Verified, Method: "induction"}
	}
	return p.unroll(source, machine)
}

// unroll searches ever deeper. It first skims, as finding a deep fault is often easier than showing
// that there is no shallower one.
func (p *prover) unroll(source, machine *side) Verdict {
	cleared := 0
	for _, pass := range [...]struct{ effort, terms int }{{skimEffort, 1 << 16}, {10 * lemmaEffort, 1 << 21}} {
		limit := p.t.Len() + pass.terms
		for unwind := max(1, 2*cleared); unwind <= mostUnwinding && p.t.Len() < limit && p.ctx.Err() == nil; unwind *= 2 {
			if v, how := p.search(source, machine, unwind, pass.effort); how == settled {
				return v
			} else if how == allWell {
				cleared = unwind
			} else if pass.effort > skimEffort {
				break
			}
		}
	}
	searched := fmt.Sprintf("no invariant was found, nor any counterexample within %d iterations of each loop", cleared)
	if cleared == 0 {
		searched = "no invariant was found, and the search for a counterexample did not get through one iteration"
	}
	if p.ctx.Err() != nil {
		return p.undecided(searched)
	}
	return inconclusive(engine.UnwindReached, searched)
}

func (p *prover) undecided(detail string) Verdict {
	switch cause := context.Cause(p.ctx); {
	case errors.Is(cause, context.DeadlineExceeded):
		return inconclusive(engine.OutOfTime, detail)
	case errors.Is(cause, engine.ErrMemory):
		return inconclusive(engine.OutOfMemory, detail)
	case cause != nil:
		return inconclusive(engine.Interrupted, detail)
	case p.trouble != nil:
		return inconclusive(engine.SolverFailed, p.trouble.Error())
	default:
		return inconclusive(engine.SolverFailed, detail)
	}
}

func (p *prover) runBoth(source, machine *side, unwind int) (expected, got *run) {
	p.forgetOffers()
	start := state{head: theStart, path: term.True}
	got = machine.execute(start, unwind)
	return source.execute(start, unwind), got
}

// finding says what a search leaves to do.
type finding uint8

const (
	settled finding = iota // nothing, and after a replay the prover is of no further use
	allWell                // so far, but some executions go further
	tooHard
)

// search decides the claim for the executions that go round no loop more than unwind times.
func (p *prover) search(source, machine *side, unwind, effort int) (v Verdict, how finding) {
	expected, got := p.runBoth(source, machine, unwind)
	goals := p.compare(expected, got)
	if p.options.AssumeInBounds || expected.excused != term.False {
		// What lies beyond a gap may yet excuse an execution.
		for _, g := range expected.gaps {
			p.restrict(goals, p.t.Not(g.Reached))
		}
	}
	answer, model, fails := p.decide(goals, effort)
	onlyNaNs := false
	if answer == solver.Sat && p.t.NewEvaluator(model).Holds(expected.revealed) {
		p.restrict(goals, p.t.Not(expected.revealed))
		answer, model, fails = p.decide(goals, effort)
		onlyNaNs = true
	}
	switch answer {
	case solver.Sat:
		model = p.tidy(model, fails)
		// Past a gap a run's values mean nothing, so the model may not replay.
		e := p.t.NewEvaluator(model)
		met := slices.IndexFunc(got.gaps, func(g engine.Shortfall) bool { return g.Cause == engine.Unmodelled && e.Holds(g.Reached) })
		if v = p.confirm(model, unwind); v.Verdict != engine.Failed && met >= 0 {
			v.Gaps = []engine.Gap{got.gaps[met].Gap}
		}
		return v, settled
	case solver.Unknown:
		return p.undecided("comparing the two sides"), tooHard
	}
	gaps := p.reachable(expected, got, effort)
	v.Gaps = slices.DeleteFunc(slices.Clone(gaps), func(g engine.Gap) bool { return g.Cause == engine.UnwindReached })
	switch {
	case p.ctx.Err() != nil:
		return p.undecided("comparing the two sides"), tooHard
	case onlyNaNs:
		return inconclusive(engine.Unmodelled, "the sides differ only where the bits of a NaN are stored or reinterpreted, which WebAssembly may leave open"), settled
	case len(v.Gaps) > 0:
		return v, settled
	case len(gaps) > 0:
		return v, allWell
	case p.isImpossible(guessEffort, p.t.Not(expected.excused)):
		return inconclusive(engine.Vacuous, "every execution goes out of bounds"), settled
	case unwind > 0:
		return Verdict{Verdict: engine.Verified, Method: "unrolling"}, settled
	default:
		return Verdict{Verdict: engine.Verified, Method: "loop-free"}, settled
	}
}

func (p *prover) restrict(goals []goal, to term.T) {
	for i := range goals {
		goals[i].fails = p.t.And(goals[i].fails, to)
	}
}

// maySummarise reports whether a call of a function that the module defines is to be an event. An
// export's symbol may be a thin wrapper, whose call of the function proper is no call at all.
func (p *prover) maySummarise(f *wasm.Function, callee *thumb.Symbol, from thumb.Place) bool {
	inEntry := from.Section == p.entry.Section && from.Address-p.entry.Address < p.entry.Size
	wraps := f == p.function && inEntry && callee.Place != p.entry.Place &&
		(!slices.Contains(f.Callees, f.Index) || 2*p.entry.Size < callee.Size)
	return !wraps && len(f.Results) <= 1 && p.trusts(f)
}
