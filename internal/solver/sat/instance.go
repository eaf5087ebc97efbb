package sat

import (
	"context"

	"cupel/internal/solver/cadical"
	"cupel/internal/solver/circuit"
)

// instance is a CaDiCaL that is asked about a circuit's literals.
type instance struct {
	encoder
	options     cadical.Options
	solver      *cadical.Solver // nil until there is something to solve
	assumptions []int32
	work        *Work
}

func newInstance(graph *circuit.Graph, options cadical.Options, work *Work) *instance {
	return &instance{encoder: encoder{graph: graph}, options: options, work: work}
}

// clear forgets every clause and frees the solver.
func (in *instance) clear() {
	if in.solver != nil {
		in.solver.Close()
		in.solver = nil
	}
	in.reset()
}

// solve looks for inputs under which all of xs hold. They must have been planned.
func (in *instance) solve(ctx context.Context, limit int, xs ...circuit.Lit) (status cadical.Status, conflicts int) {
	in.assumptions = in.assumptions[:0]
	for _, x := range xs {
		in.assumptions = append(in.assumptions, in.literal(x))
	}
	in.assertLemmas()
	return in.search(ctx, limit)
}

// search solves what has been encoded. It does not read the graph, which may meanwhile grow.
func (in *instance) search(ctx context.Context, limit int) (status cadical.Status, conflicts int) {
	if in.solver == nil {
		in.solver = cadical.New(in.options)
	}
	in.clauses = append(in.clauses[:0], in.solver.Add(ctx, in.clauses)...)
	if ctx.Err() != nil {
		return cadical.Unknown, 0
	}
	status, conflicts = in.solver.Solve(ctx, in.assumptions, limit)
	in.work.Calls++
	in.work.Conflicts += conflicts
	return status, conflicts
}

// model returns the inputs that are true, after Sat.
func (in *instance) model() (ones []circuit.Lit) {
	variables := make([]int32, len(in.inputs))
	for i, x := range in.inputs {
		variables[i] = in.gates[x.Index()].variable
	}
	for i, value := range in.solver.Values(variables) {
		if value {
			ones = append(ones, in.inputs[i])
		}
	}
	return ones
}
