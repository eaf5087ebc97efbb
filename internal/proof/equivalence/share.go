package equivalence

import (
	"slices"

	"cupel/internal/front/lift"
	"cupel/internal/solver"
	"cupel/internal/term"
	"cupel/internal/term/float"
)

// The solver's budgets, in conflicts, for a question that has an answer to fall back on.
const (
	skimEffort  = 500
	guessEffort = 2_000
	lemmaEffort = 20_000
)

// How many models are drawn at random, and how many are kept in all.
const drawnModels, keptModels = 8, 32

// sharing matches the values of the WebAssembly side with those of the machine code.
type sharing struct {
	adopting  bool // the WebAssembly side is running
	offered   []term.T
	isOffered map[term.T]bool
	inCommon  int      // the terms that there were when the machine code had run
	factors   []uint64 // the machine code's large constants
	models    []*term.Evaluator
	seeds     uint64
}

func (p *prover) forgetOffers() { p.offered, p.isOffered = nil, map[term.T]bool{} }

func (p *prover) newModel() *term.Model {
	p.seeds++
	return &term.Model{Seed: p.seeds}
}

// find decides a conjunction, and keeps a model of it.
func (p *prover) find(effort int, conditions ...term.T) (solver.Answer, *term.Evaluator) {
	all := term.True
	for _, x := range conditions {
		all = p.t.And(all, x)
	}
	if all == term.False {
		return solver.Unsat, nil
	}
	if i := slices.IndexFunc(p.models, func(e *term.Evaluator) bool { return e.Holds(all) }); i >= 0 {
		return solver.Sat, p.models[i]
	}
	// An error is the end of the context, which the caller of the proof sees for itself.
	answer, model, _ := p.session.Solver.Satisfy(p.t.Conjuncts(all), p.newModel(), effort)
	if answer != solver.Sat {
		return answer, nil
	}
	return answer, p.keep(model)
}

func (p *prover) keep(model *term.Model) *term.Evaluator {
	if len(p.models) == keptModels {
		p.models = slices.Delete(p.models, drawnModels, drawnModels+1)
	}
	p.models = append(p.models, p.t.NewEvaluator(model))
	return p.models[len(p.models)-1]
}

func (p *prover) isImpossible(effort int, conditions ...term.T) bool {
	answer, _ := p.find(effort, conditions...)
	return answer == solver.Unsat
}

// witnesses returns the models at hand that meet a condition, having looked for one if there is none.
func (p *prover) witnesses(condition term.T) []*term.Evaluator {
	p.find(guessEffort, condition)
	return slices.DeleteFunc(slices.Clone(p.models), func(e *term.Evaluator) bool { return !e.Holds(condition) })
}

// asConstant returns the constant that x equals on a path, if there is one, and else x.
func (p *prover) asConstant(path, x term.T) term.T {
	if p.t.IsConst(x) {
		return x
	}
	if models := p.witnesses(path); len(models) > 0 {
		if guess := p.word(uint32(models[0].Uint(x))); p.isImpossible(guessEffort, path, p.differ(x, guess)) {
			return guess
		}
	}
	return x
}

func (p *prover) isNaN(x term.T) term.T {
	format := float.Single
	if p.t.Width(x) == 64 {
		format = float.Double
	}
	return float.Unit{Table: p.t, Format: format}.IsNaN(x)
}

// unlike holds if two values differ, unless they are floats and both NaNs.
func (p *prover) unlike(a, b term.T, areFloats bool) term.T {
	if a != b && areFloats {
		return p.t.And(p.differ(a, b), p.t.Not(p.t.And(p.isNaN(a), p.isNaN(b))))
	}
	return p.differ(a, b)
}

// share notes a value of the machine code's. For a WebAssembly value, it returns a noted one that
// is the same wherever the path holds, if it finds one.
func (p *prover) share(path, x term.T, role lift.Role) term.T {
	const mostTries = 4
	isFloat := role == lift.FloatResult
	if k, ok := p.t.Uint(x); ok && !p.adopting && k >= leastReciprocal && !slices.Contains(p.factors, k) {
		p.factors = append(p.factors, k)
	}
	if p.t.IsConst(x) || p.isOffered[x] {
		return x
	}
	if !p.adopting {
		p.offered, p.isOffered[x] = append(p.offered, x), true
		return x
	}
	if role == lift.Step && x.Index() < p.inCommon {
		return x
	}
	var models []*term.Evaluator
	tries := 0
	for _, y := range p.offered {
		if p.t.Width(y) != p.t.Width(x) {
			continue
		}
		if models == nil {
			if models = p.witnesses(path); len(models) == 0 {
				break
			}
		}
		if slices.ContainsFunc(models, func(e *term.Evaluator) bool {
			return e.Uint(x) != e.Uint(y) && (!isFloat || !e.Holds(p.isNaN(x)) || !e.Holds(p.isNaN(y)))
		}) {
			continue
		}
		answer, model := p.find(guessEffort, path, p.unlike(x, y, isFloat))
		if answer == solver.Unsat {
			return y
		}
		if tries++; tries == mostTries || answer == solver.Unknown {
			break
		}
		models = append(models, model)
	}
	return x
}
