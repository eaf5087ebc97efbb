package why3

import (
	"cmp"
	"fmt"
	"slices"

	"cupel/internal/ir"
	"cupel/internal/proof/contract"
)

// activation is one expansion of a function's code.
type activation struct {
	*ir.Func
	regs     []value
	hints    map[ir.Value]string // the source variables that registers hold
	arrivals map[*ir.Block][]arrival
	returns  []arrival
	stack    []stackBlock
	loops    map[*ir.Block]*loop
	block    *ir.Block

	onClause func(*contract.Clause, []value) // for the clauses that are not quantifiers
}

// arrival is an edge that executions take, with the values of its phis or results.
type arrival struct {
	place
	values []value
}

type stackBlock struct {
	pointer string
	made    string // the guard of its Alloca
	dest    ir.Value
}

func (t *translation) running() *activation { return t.calls[len(t.calls)-1] }

func (t *translation) operand(v ir.Value) value {
	if a := t.running(); !v.IsConst() {
		return a.regs[v]
	}
	return t.constant(&t.running().Consts[^v])
}

func (t *translation) operands(list []ir.Value) (values []value) {
	for _, v := range list {
		values = append(values, t.operand(v))
	}
	return values
}

// set gives a register its value, under the name of its variable if it has one.
func (t *translation) set(register ir.Value, v value) {
	a := t.running()
	sort := cmp.Or(v.sort, t.sortOf(v.typ))
	if hint := a.hints[register]; hint != "" && t.clause == nil && atom(v.term) != v.term {
		v.term = t.introduce(t.names.fresh(hint), sort, v.term)
	}
	v.term, v.defined, v.truth = t.shorten("v", sort, v.term), t.shorten("defined", "bool", v.defined), t.shorten("v", "bool", v.truth)
	a.regs[register] = v
}

func variableNames(f *ir.Func) map[ir.Value]string {
	hints, isPhi := map[ir.Value]string{}, map[ir.Value]bool{}
	for _, b := range f.Blocks {
		for _, in := range b.Instrs {
			if in.Op == ir.Phi {
				isPhi[in.Dest] = true
			} else if in.Op == ir.Name && !in.Args[0].IsConst() && hints[in.Args[0]] == "" {
				hints[in.Args[0]] = f.Debug.Variable(in.Var).Name
			} else if in.Op == ir.Alloca || in.Op == ir.Undef {
				hints[in.Dest] = f.Debug.Variable(in.Var).Name
			}
		}
	}
	for _, b := range slices.Concat(f.Blocks, f.Blocks) {
		for _, phi := range b.Phis() {
			for _, arg := range slices.Backward(phi.Args) {
				// A counter's own name is on its next value, whatever else it is assigned to.
				if int(arg) >= f.Params && (hints[phi.Dest] == "" || hints[arg] != "" && !isPhi[arg]) {
					hints[phi.Dest] = hints[arg]
				}
			}
		}
	}
	return hints
}

// run expands a function here, and returns its results. They are arbitrary if it never returns.
func (t *translation) run(f *ir.Func, args []value) []value {
	a := t.start(f, args)
	results := t.runActivation(a)
	t.endStackBlocks(a.stack)
	return results
}

func (t *translation) start(f *ir.Func, args []value) *activation {
	a := &activation{
		Func: f, regs: make([]value, len(f.Regs)), hints: variableNames(f), loops: findLoops(f),
		arrivals: map[*ir.Block][]arrival{f.Blocks[0]: {{place: t.place}}},
	}
	copy(a.regs, args)
	return a
}

func (t *translation) runActivation(a *activation) []value {
	start, frames, location := t.place, t.frames, t.location
	t.calls = append(t.calls, a)
	for _, b := range a.Blocks {
		if len(a.arrivals[b]) == 0 {
			continue
		}
		a.block, t.frames = b, slices.Concat(frames, a.framesAround(b))
		for i, v := range t.merge(a.arrivals[b]) {
			t.set(b.Instrs[i].Dest, v)
		}
		if l := a.loops[b]; l != nil {
			t.runLoopHead(l)
		} else {
			t.runInstrs(b.Instrs)
		}
	}
	t.calls, t.frames, t.location = t.calls[:len(t.calls)-1], frames, location
	if len(a.returns) > 0 {
		return t.merge(a.returns)
	}
	t.place, t.ended = start, true
	var results []value
	for _, typ := range a.Results {
		results = append(results, t.arbitrary("never", typ))
	}
	return results
}

// maxSteps bounds a module, as expanding calls can make it exponential.
const maxSteps = 200_000

func (t *translation) runInstrs(instrs []ir.Instr) {
	a := t.running()
	for i := 0; i < len(instrs) && !t.ended; i++ {
		if t.steps++; t.steps > maxSteps {
			panic(failure{fmt.Errorf("`%s` has over %d instructions once its callees are expanded; give them contracts", t.subject.Name, maxSteps)})
		}
		if in := &instrs[i]; in.Op != ir.Phi && in.Op != ir.Name {
			if !a.Symbol.Module.Library && t.clause == nil && in.Pos != 0 {
				t.location = a.Debug.Locate(in.Pos)[0]
			}
			t.step(in)
		}
	}
}

// merge goes on from several edges, of which at most one is taken.
func (t *translation) merge(arrivals []arrival) []value {
	last := arrivals[len(arrivals)-1]
	t.place, t.ended = last.place, false
	if len(arrivals) == 1 {
		return last.values
	}
	shared := len(last.guard)
	for _, other := range arrivals {
		for shared = min(shared, len(other.guard)); !slices.Equal(other.guard[:shared], last.guard[:shared]); {
			shared--
		}
	}
	var (
		ways  [][]string
		taken []string
	)
	for _, each := range arrivals {
		ways, taken = append(ways, each.guard[shared:]), append(taken, t.shorten("branch", "bool", and(each.guard[shared:]...)))
	}
	values := make([]value, len(last.values))
	for i := range values {
		values[i] = among(arrivals, taken, func(each arrival) value { return each.values[i] }, chooseValue)
	}
	t.guard = last.guard[:shared]
	t.place = t.under(t.shorten("branch", "bool", anyOf(ways)))
	t.moveTo(among(arrivals, taken, func(each arrival) string { return each.state }, choose))
	return values
}

// among chooses what the edge that was taken brings. What most of them bring needs no test.
func among[T comparable](arrivals []arrival, taken []string, brings func(arrival) T, choose func(string, T, T) T) T {
	var usual T
	counts := map[T]int{}
	for _, each := range arrivals {
		if counts[brings(each)]++; counts[brings(each)] >= counts[usual] {
			usual = brings(each)
		}
	}
	chosen := usual
	for i, each := range slices.Backward(arrivals) {
		if brings(each) != usual {
			chosen = choose(taken[i], brings(each), chosen)
		}
	}
	return chosen
}

// anyOf joins conjunctions, after folding together those that differ only in which way their last branch went.
func anyOf(ways [][]string) string {
	var formulas []string
	for i, way := range ways {
		if len(way) == 0 {
			return yes
		}
		before, other := way[:len(way)-1], not(way[len(way)-1])
		if j := slices.IndexFunc(ways, func(w []string) bool {
			return len(w) == len(way) && w[len(before)] == other && slices.Equal(w[:len(before)], before)
		}); j >= 0 {
			ways[i] = before
			return anyOf(slices.Delete(ways, j, j+1))
		}
		formulas = append(formulas, and(way...))
	}
	return or(formulas...)
}

func chooseValue(condition string, x, y value) value {
	if x == y {
		return x
	}
	v := value{term: choose(condition, x.term, y.term), typ: x.typ, defined: choose(condition, x.defined, y.defined)}
	if x.sort != y.sort { // the other is a stand-in, for where an annotation's guard fails
		return map[bool]value{true: x, false: y}[x.sort != ""]
	}
	if x.origin == y.origin {
		v.origin = x.origin
	}
	if p, q := x.asTruth(), y.asTruth(); p != "" && q != "" && v.typ.Kind == ir.Integer && v.typ != ir.Bool {
		v.truth = choose(condition, p, q)
	}
	return v
}

func (v value) asTruth() string {
	if v.known != nil && v.known.BitLen() <= 1 {
		return fmt.Sprint(v.known.Sign() != 0)
	}
	return v.truth
}

// follow takes the edge to the block's nth successor, where a condition holds.
func (t *translation) follow(n int, condition string) {
	a, here := t.running(), t.place
	if condition == no {
		return
	}
	from, to := a.block, a.block.Succs[n]
	edge := arrival{place: here.under(condition)}
	for _, phi := range to.Phis() {
		edge.values = append(edge.values, t.operand(phi.Args[slices.Index(to.Preds, from)]))
	}
	if to.Index > from.Index {
		a.arrivals[to] = append(a.arrivals[to], edge)
		return
	}
	if t.place = edge.place; a.loops[to] != nil && a.loops[to].blocks[from] {
		t.closeLoop(a.loops[to], edge.values)
	} else {
		t.unmodelled("a jump into the middle of a loop")
	}
	t.place, t.ended = here, false
}

func (t *translation) terminate(in *ir.Instr) {
	switch args := t.operands(in.Args); in.Op {
	case ir.Jump:
		t.follow(0, yes)
	case ir.Branch:
		taken := t.condition(args[0])
		t.follow(0, taken)
		t.follow(1, not(taken))
	case ir.Switch:
		var cases []string
		for i, label := range args[1:] {
			cases = append(cases, equal(t.defined(args[0]), label.term))
			t.follow(i+1, cases[i])
		}
		t.follow(0, t.shorten("branch", "bool", not(or(cases...))))
	case ir.Return:
		t.running().returns = append(t.running().returns, arrival{t.place, args})
	case ir.Fail:
		t.require(in.Kind, no, "")
	case ir.Unmodelled:
		t.unmodelled("%s", in.Extra.Text)
	default:
		t.unmodelled("an exception")
	}
}

func (t *translation) step(in *ir.Instr) {
	switch {
	case in.Op == ir.Call:
		t.call(in)
	case in.Op == ir.Invoke:
		if t.call(in); !t.ended {
			t.follow(0, yes)
		}
	case in.Op.IsTerminator():
		t.terminate(in)
	case in.Op == ir.Check:
		t.require(in.Kind, t.condition(t.operand(in.Args[0])), "")
	case in.Op == ir.Fence: // there is one thread
	case in.Op == ir.Protect: // only static constants are read-only here
	case in.Op == ir.Defined:
		t.defined(t.operand(in.Args[0]))
	default:
		var v value
		switch args := t.operands(in.Args); {
		case in.Op >= ir.FAdd && in.Op <= ir.UIntToF:
			v = t.floatOperation(in, args)
		case in.Op >= ir.PtrAdd:
			v = t.memoryOperation(in, args)
		default:
			v = t.integerOperation(in, args)
		}
		if in.Type.Kind != ir.Void && !t.ended {
			t.set(in.Dest, v)
		}
	}
}
