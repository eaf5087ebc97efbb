package equivalence

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"cupel/internal/engine"
	"cupel/internal/front/thumb"
	"cupel/internal/front/wasm"
	"cupel/internal/term"
)

// Value is a WebAssembly value.
type Value struct {
	Type wasm.Type
	Bits uint64
}

func (v Value) String() string {
	signed := term.Signed(v.Bits, v.Type.Bits())
	switch {
	case v.Type == wasm.F32:
		return fmt.Sprintf("%v (%#x)", math.Float32frombits(uint32(v.Bits)), v.Bits)
	case v.Type == wasm.F64:
		return fmt.Sprintf("%v (%#x)", math.Float64frombits(v.Bits), v.Bits)
	case signed >= 0 && signed < 256:
		return fmt.Sprint(signed)
	default:
		return fmt.Sprintf("%d (%#x)", signed, v.Bits)
	}
}

// Counterexample is an input on which the claim fails, and what each side then does.
type Counterexample struct {
	Kind        Kind
	Detail      string
	Unchecked   bool // the module traps out of bounds, and the code goes on
	Arguments   []Value
	Registers   map[string]uint32 // the others, on entry
	MemoryBytes uint32
	Contents    []Contents
	Calls       []string // what each call that leaves the module returns
	Module      Outcome
	Code        Outcome
	Path        []Step
}

// Contents are bytes that either side reads, as they are on entry or after some calls.
type Contents struct {
	Area       string
	Offset     int64
	Name       string // of a global
	AfterCalls int
	Bytes      []byte
}

// Outcome is how a side ends, if it does within the depth that was searched.
type Outcome struct {
	Returns, Traps bool
	Results        []Value
	Trap           string
}

// Step is an instruction that the processor went through, whether or not its condition held.
type Step struct {
	Address uint32
	Place   string
	Text    string
}

type step struct {
	at thumb.Place
	*thumb.Instruction
}

type sighting struct {
	area      *area
	epoch, at uint32
}

// replayed is what only a replay keeps.
type replayed struct {
	trace []step
	sight map[sighting][]byte
}

// seen notes, in a replay, that some initial contents were read.
func (p *prover) seen(a *area, epoch, at, x term.T) term.T {
	if p.replay != nil {
		bytes := make([]byte, p.t.Width(x)/8)
		for i := range bytes {
			bytes[i] = byte(p.number(x) >> (8 * i))
		}
		p.sight[sighting{a, uint32(p.number(epoch)), uint32(p.number(at))}] = bytes
	}
	return x
}

// tidy changes a model, as far as it can still fail, to put the areas at round addresses, to have
// the least memory, and to have zeros for the inputs that do not matter.
func (p *prover) tidy(model *term.Model, fails term.T) *term.Model {
	t, placed := p.t, term.True
	for _, x := range slices.Sorted(maps.Keys(p.usual)) {
		placed = t.And(placed, t.Eq(x, t.Const(t.Width(x), p.usual[x])))
	}
	for _, wish := range []term.T{placed, t.IsZero(p.variable("pages", pageCountBits))} {
		if _, better, _ := p.session.Solver.Satisfy(p.t.Conjuncts(t.And(fails, wish)), model, guessEffort); better != nil {
			model, fails = better, t.And(fails, wish)
		}
	}
	model = model.Clone()
	e := t.NewEvaluator(model)
	for _, x := range p.order {
		if old := e.Uint(x); old != 0 {
			if model.Set(t.VarIndex(x), 0); !e.Holds(fails) {
				model.Set(t.VarIndex(x), old)
			}
		}
	}
	for _, a := range p.areas {
		if _, used := p.variables[a]; !used && a != p.linear && (a.section == nil || !p.image.Linked) {
			p.base(a)
			model.Set(t.VarIndex(p.variables[a]), p.usual[p.variables[a]])
		}
	}
	return model
}

func (p *prover) startReplay(model *term.Model) {
	p.replay, p.sight, p.known = p.t.NewEvaluator(model), map[sighting][]byte{}, map[reading]term.T{}
	p.models = []*term.Evaluator{p.replay}
}

// confirm replays a model on constants. If it rests on what a callee was allowed to do, the
// verdict is left to an attempt that has the callee in line.
func (p *prover) confirm(model *term.Model, unwind int) Verdict {
	p.startReplay(model)
	machine := p.lowerMachine(false)
	expected, got := p.runBoth(p.lowerSource(false), machine, unwind)
	contents := p.contents()
	goals := p.compare(expected, got)
	i := slices.IndexFunc(goals, func(g goal) bool { return p.replay.Holds(g.fails) })
	for _, c := range slices.Concat(expected.calls, got.calls) {
		if c.callee >= 0 && p.module.Functions[c.callee].Import == nil {
			return inconclusive(engine.Unmodelled, "the sides differ if "+p.calleeName(c)+" may do anything")
		}
	}
	if gaps := slices.DeleteFunc(slices.Concat(got.gaps, expected.gaps), func(g engine.Shortfall) bool {
		return g.Cause == engine.UnwindReached || !p.replay.Holds(g.Reached) || i >= 0 && goals[i].kind == Access && !strings.Contains(g.Detail, "ABI")
	}); len(gaps) > 0 {
		return Verdict{Gaps: []engine.Gap{gaps[0].Gap}}
	}
	if i < 0 {
		return p.undecided("a counterexample did not replay")
	}
	c := &Counterexample{
		Kind: goals[i].kind, Detail: goals[i].explain(), Registers: map[string]uint32{}, Contents: contents,
		MemoryBytes: uint32(p.number(p.memorySize(p.word(0)))), Module: p.outcome(expected), Code: p.outcome(got),
	}
	c.Unchecked = c.Module.Trap == string(wasm.OutOfBounds) && (c.Kind == Access || c.Kind == Trap)
	p.describe(c, expected)
	return Verdict{Verdict: engine.Failed, Counterexample: c}
}

func (p *prover) describe(c *Counterexample, expected *run) {
	for i, x := range p.gather(p.convention.params, p.onEntry) {
		c.Arguments = append(c.Arguments, Value{p.function.Params[i], p.number(x)})
	}
	for _, l := range everyRegister() {
		if x := uint32(p.number(p.onEntry(l))); x != 0 && !slices.Contains(slices.Concat(p.convention.params...), l) {
			c.Registers[l.String()] = x
		}
	}
	if flags := uint32(p.number(p.input("status", 32))) &^ (1<<28 - 1); flags != 0 {
		c.Registers["apsr"] = flags
	}
	for _, made := range expected.calls {
		text, after := p.calleeName(made), p.after(change{kind: begins, value: p.t.Add(p.epoch(made.world), p.word(1))})
		for i, x := range p.gather(p.abi.convention(made.signature).results, p.returnedIn(after)) {
			text += " returns " + p.show(made.signature.Results[i], x)
		}
		c.Calls = append(c.Calls, text)
	}
	places := map[thumb.Place]string{}
	for _, s := range p.trace {
		if places[s.at] == "" {
			places[s.at] = p.image.Describe(s.at)
		}
		c.Path = append(c.Path, Step{s.Address, places[s.at], s.String()})
	}
}

func (p *prover) outcome(r *run) (o Outcome) {
	for _, e := range r.traps {
		o.Traps, o.Trap = true, e.why
	}
	for _, e := range r.returns {
		o.Returns = true
		for i, x := range e.values {
			o.Results = append(o.Results, Value{p.function.Results[i], p.number(x)})
		}
	}
	return o
}

// contents joins what a replay has read into runs of bytes.
func (p *prover) contents() (list []Contents) {
	for _, s := range slices.SortedFunc(maps.Keys(p.sight), func(a, b sighting) int {
		return cmp.Or(cmp.Compare(a.epoch, b.epoch), cmp.Compare(a.area.number, b.area.number), cmp.Compare(a.at, b.at))
	}) {
		cell, isCell := s.area.cells[s.at]
		if isCell && (cell.name == "" || cell.kind == constantCell) {
			continue
		}
		next := Contents{s.area.name, int64(s.at), cell.name, int(s.epoch), p.sight[s]}
		if s.area == p.frame {
			next.Offset, next.AfterCalls = int64(int32(s.at)), 0
		}
		if last := len(list) - 1; last >= 0 && !isCell && list[last].Area == next.Area && list[last].AfterCalls == next.AfterCalls &&
			list[last].Offset+int64(len(list[last].Bytes)) == next.Offset {
			list[last].Bytes = append(list[last].Bytes, next.Bytes...)
		} else {
			list = append(list, next)
		}
	}
	return list
}
