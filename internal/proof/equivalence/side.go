package equivalence

import (
	"slices"

	"cupel/internal/engine"
	"cupel/internal/front/lift"
	"cupel/internal/front/wasm"
	"cupel/internal/ir"
	"cupel/internal/term"
)

// side is one version of the function, as the engine runs it.
type side struct {
	*lift.Builder
	p         *prover
	world     lift.Variable
	isMachine bool
	sp        lift.Variable // of the machine code
	heads     []*lift.Head
	code      *ir.Func
}

// state is where a run starts or is cut short. Its values are its head's live variables but for the world.
type state struct {
	head        int
	path, world term.T
	values      []term.T
}

const theStart = -1

// run is all that one side did from some state, each thing with the path on which it did it.
type run struct {
	from     state
	arrivals []state
	returns  []exit
	traps    []exit
	calls    []call
	goals    []goal
	gaps     []engine.Shortfall
	excused  term.T // the inputs that the claim does not cover
	revealed term.T // those on which the bits of a NaN are seen
}

type exit struct {
	path, world term.T
	values      []term.T // a return's results
	why         string   // of a trap
}

func (p *prover) newSide(isMachine bool) *side {
	s := &side{Builder: lift.NewBuilder(p.function.String()), p: p, isMachine: isMachine}
	s.world = s.Variable(lift.I32)
	s.Set(s.world, s.input(lift.I32, func() term.T { return p.first }))
	sharers := map[lift.Role]ir.Value{}
	s.Observe = func(x ir.Value, role lift.Role) ir.Value {
		if _, ok := sharers[role]; !ok {
			sharers[role] = s.declare(func(path term.T, args []term.T) ([]term.T, bool) { return []term.T{p.share(path, args[0], role)}, true })
		}
		return s.Call(sharers[role], []ir.Type{s.TypeOf(x)}, x)[0]
	}
	return s
}

func (s *side) declare(hook engine.Hook) ir.Value {
	return s.Const(ir.Const{Type: lift.Target.Pointer(), Symbol: s.p.session.Declare(hook)})
}

// hook emits a call of f, which gets the path, the world and the arguments.
func (s *side) hook(results []ir.Type, f func(path, world term.T, args []term.T) []term.T, args ...ir.Value) []ir.Value {
	callee := s.declare(func(path term.T, args []term.T) ([]term.T, bool) { return f(path, args[0], args[1:]), true })
	return s.Call(callee, results, append([]ir.Value{s.Get(s.world)}, args...)...)
}

// query is hook, for one result.
func (s *side) query(t ir.Type, f func(path, world term.T, args []term.T) term.T, args ...ir.Value) ir.Value {
	return s.hook([]ir.Type{t}, func(path, world term.T, args []term.T) []term.T { return []term.T{f(path, world, args)} }, args...)[0]
}

func (s *side) input(t ir.Type, f func() term.T) ir.Value {
	return s.query(t, func(_, _ term.T, _ []term.T) term.T { return f() })
}

// change is hook, for a function that returns the next world.
func (s *side) change(f func(path, world term.T, args []term.T) term.T, args ...ir.Value) {
	s.Set(s.world, s.query(lift.I32, f, args...))
}

// stop is hook, for a function after which the run does not go on.
func (s *side) stop(f func(path, world term.T, args []term.T), args ...ir.Value) {
	callee := s.declare(func(path term.T, args []term.T) ([]term.T, bool) {
		f(path, args[0], args[1:])
		return nil, false
	})
	s.Call(callee, nil, append([]ir.Value{s.Get(s.world)}, args...)...)
	s.Abandon()
}

func (s *side) trap(why string) {
	s.stop(func(path, world term.T, _ []term.T) {
		s.p.run.traps = append(s.p.run.traps, exit{path: path, world: world, why: why})
	})
}

// finish completes the function, with its loops cut or whole.
func (s *side) finish(cut bool) *side {
	if s.heads = s.Heads(); cut {
		for _, h := range s.heads {
			h.Live = slices.DeleteFunc(h.Live, func(v lift.Variable) bool { return v == s.world })
		}
		which := func() ir.Value {
			return s.input(lift.I32, func() term.T { return s.p.word(uint32(s.p.run.from.head)) })
		}
		s.Cut(s.heads, which, s.resume, s.arrive)
	}
	s.code = s.Finish()
	return s
}

// stackPointer returns sp in a state of the machine code.
func (s *side) stackPointer(at state) term.T {
	if i := slices.Index(s.heads[at.head].Live, s.sp); i >= 0 {
		return at.values[i]
	}
	return s.p.base(s.p.frame) // nothing will use the frame again
}

func (s *side) resume(h *lift.Head) {
	variables := append([]lift.Variable{s.world}, h.Live...)
	s.assign(variables, func(_, _ term.T, _ []term.T) []term.T {
		return append([]term.T{s.p.run.from.world}, s.p.run.from.values...)
	})
}

func (s *side) assign(variables []lift.Variable, f func(path, world term.T, args []term.T) []term.T) {
	types := make([]ir.Type, len(variables))
	for i, v := range variables {
		types[i] = v.Type
	}
	for i, x := range s.hook(types, f) {
		s.Set(variables[i], x)
	}
}

func (s *side) values(variables []lift.Variable) []ir.Value {
	values := make([]ir.Value, len(variables))
	for i, v := range variables {
		values[i] = s.Get(v)
	}
	return values
}

func (s *side) arrive(h *lift.Head) {
	s.stop(func(path, world term.T, values []term.T) {
		s.p.run.arrivals = s.p.join(s.p.run.arrivals, state{slices.Index(s.heads, h), path, world, values})
	}, s.values(h.Live)...)
}

// join adds a state to a list that has at most one for each head.
func (p *prover) join(states []state, s state) []state {
	i := slices.IndexFunc(states, func(other state) bool { return other.head == s.head })
	if i < 0 {
		return append(states, s)
	}
	old := states[i]
	states[i] = state{s.head, p.t.Or(old.path, s.path), p.t.Ite(s.path, s.world, old.world), nil}
	for k, x := range s.values {
		states[i].values = append(states[i].values, p.t.Ite(s.path, x, old.values[k]))
	}
	return states
}

// execute runs the side from a state, on the inputs that meet its path.
func (s *side) execute(from state, unwind int) *run {
	p, r := s.p, newRun()
	r.from, p.run, p.adopting = from, r, !s.isMachine
	shortfalls := p.session.Run(s.code, from.path, unwind)
	if r.gaps = append(r.gaps, shortfalls...); s.isMachine {
		p.inCommon = p.t.Len()
	}
	return r
}

func newRun() *run { return &run{excused: term.False, revealed: term.False} }

// extend adds what a later part of the same execution did.
func (r *run) extend(t *term.Table, later *run) {
	r.returns, r.traps = append(r.returns, later.returns...), append(r.traps, later.traps...)
	r.calls, r.gaps = append(r.calls, later.calls...), append(r.gaps, later.gaps...)
	r.excused = t.Or(r.excused, later.excused)
}

func typesOf(list []wasm.Type) []ir.Type {
	types := make([]ir.Type, len(list))
	for i, t := range list {
		types[i] = ir.Int(t.Bits())
	}
	return types
}
