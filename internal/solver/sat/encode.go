package sat

import (
	"slices"

	"cupel/internal/deep"
	"cupel/internal/solver/circuit"
)

// encoder writes clauses for the cones that are asked about, and for no other gate.
//
// A gate gets only the direction of its definition that some clause needs, so only the inputs'
// values mean anything in a model. A gate with one user is spelt out inside that user's clauses
// when this is smaller than naming it, which yields wide ANDs, multiplexer trees and three-way XORs.
type encoder struct {
	graph     *circuit.Graph
	gates     []encoding // by gate
	planned   []circuit.Lit
	inputs    []circuit.Lit
	variables int32
	clauses   []int32 // not yet given to the solver

	undefined []circuit.Lit
	lemmas    []circuit.Lemma // waiting for all their gates to be named
	lemmasAt  int32           // how many variables there were when they were last looked at
	clause    []int32
	stack     deep.Stack
}

type encoding struct {
	variable int32
	users    uint8 // stops at two
	inline   bool
	defined  [2]bool // by sign
	size     [2]size // by sign, with its inlined operands
}

// size measures a set of clauses.
type size struct{ clauses, literals uint16 }

// operand is a gate's operand by position, doubled, plus one if it is complemented.
type operand uint8

// definitions holds, by kind and sign, the clauses that say that a gate's output has that sign.
var definitions = [...][2][][]operand{
	circuit.And:      {{{0}, {2}}, {{1, 3}}},
	circuit.Xor:      {{{0, 2}, {1, 3}}, {{0, 3}, {1, 2}}},
	circuit.Ite:      {{{1, 2}, {0, 4}}, {{1, 3}, {0, 5}}},
	circuit.Majority: {{{0, 2}, {0, 4}, {2, 4}}, {{1, 3}, {1, 5}, {3, 5}}},
}

func (o operand) of(n *circuit.Gate) circuit.Lit { return n.In[o>>1] ^ circuit.Lit(o&1) }

// reset forgets every clause, keeping the memory.
func (e *encoder) reset() {
	for _, x := range e.planned {
		e.gates[x.Index()] = encoding{}
	}
	e.lemmas, e.lemmasAt = e.lemmas[:0], 0
	e.planned, e.inputs, e.clauses, e.variables = e.planned[:0], e.inputs[:0], e.clauses[:0], 0
}

// plan chooses which gates to name in the cones of roots. It does best when it sees at once all the
// roots that will be used.
func (e *encoder) plan(roots ...circuit.Lit) {
	if more := e.graph.Len() - len(e.gates); more > 0 {
		e.gates = append(e.gates, make([]encoding, more)...)
	}
	old := len(e.planned)
	for _, x := range roots {
		e.use(x)
		e.use(x)
	}
	for _, x := range e.planned[old:] {
		if n := e.graph.Gate(x); n.Kind > circuit.Input {
			e.gates[x.Index()].size = e.inlineOperands(n)
		}
	}
}

func (e *encoder) use(x circuit.Lit) {
	gate := &e.gates[x.Index()]
	if gate.users > 0 {
		gate.users, gate.inline = 2, false
		return
	}
	if e.stack.IsFull() {
		e.stack.Continue(func() { e.use(x) })
		return
	}
	defer e.stack.Enter().Leave()
	gate.users = 1
	for _, y := range e.graph.Gate(x).Operands() {
		e.use(y)
	}
	e.planned = append(e.planned, x&^1)
}

func (e *encoder) inlineOperands(n *circuit.Gate) [2]size {
	const (
		variableCost = 8
		maxCost      = 1 << 11 // keeps every size within its type
	)
	best := e.measure(n)
	for _, x := range n.Operands() {
		child := &e.gates[x.Index()]
		if child.users > 1 || e.graph.Gate(x).Kind == circuit.Input {
			continue
		}
		apart := cost(best) + cost(child.size)
		if apart > maxCost {
			continue
		}
		child.inline = true
		if together := e.measure(n); cost(together) <= apart+variableCost {
			best = together
		} else {
			child.inline = false
		}
	}
	return best
}

func cost(s [2]size) int {
	return 3*(int(s[0].clauses)+int(s[1].clauses)) + int(s[0].literals) + int(s[1].literals)
}

func (e *encoder) measure(n *circuit.Gate) (sizes [2]size) {
	for sign, definition := range &definitions[n.Kind] {
		clauses, literals := 0, 0
		for _, clause := range definition {
			product, length := 1, 0
			for _, o := range clause {
				x, part := o.of(n), size{1, 1}
				if gate := &e.gates[x.Index()]; gate.inline {
					part = gate.size[x.Sign()]
				}
				product, length = product*int(part.clauses), length*int(part.clauses)+product*int(part.literals)
			}
			clauses, literals = clauses+product, literals+length
		}
		sizes[sign] = size{uint16(min(clauses, 1<<15)), uint16(min(literals, 1<<15))}
	}
	return sizes
}

// literal returns a solver's literal that implies x, whose cone must have been planned.
func (e *encoder) literal(x circuit.Lit) int32 {
	root := e.name(x)
	for len(e.undefined) > 0 {
		last := len(e.undefined) - 1
		y := e.undefined[last]
		e.undefined = e.undefined[:last]
		e.define(y)
	}
	return root
}

// assert adds the clause of xs, which must have been planned.
func (e *encoder) assert(xs ...circuit.Lit) {
	var clause []int32
	for _, x := range xs {
		if x != circuit.False {
			clause = append(clause, e.literal(x))
		}
	}
	e.clauses = append(append(e.clauses, clause...), 0)
}

// assertLemmas adds those that are about gates in use.
func (e *encoder) assertLemmas() {
	if e.lemmasAt == e.variables {
		return
	}
	unnamed := func(x circuit.Lit) bool { return x != circuit.False && e.gates[x.Index()].variable == 0 }
	waiting := 0
	for i := 0; i < len(e.lemmas); i++ {
		if lemma := e.lemmas[i]; slices.ContainsFunc(lemma[:], unnamed) {
			e.lemmas[waiting] = lemma
			waiting++
		} else {
			e.assert(lemma[:]...)
		}
	}
	e.lemmas, e.lemmasAt = e.lemmas[:waiting], e.variables
}

func (e *encoder) name(x circuit.Lit) int32 {
	gate := &e.gates[x.Index()]
	if gate.variable == 0 {
		e.variables++
		gate.variable = e.variables
		if e.graph.Gate(x).Kind == circuit.Input {
			e.inputs = append(e.inputs, x&^1)
		}
		e.lemmas = append(e.lemmas, e.graph.Lemmas(x)...)
	}
	if !gate.defined[x.Sign()] {
		gate.defined[x.Sign()] = true
		e.undefined = append(e.undefined, x)
	}
	return gate.variable * (1 - 2*int32(x.Sign()))
}

func (e *encoder) define(x circuit.Lit) {
	e.clause = append(e.clause[:0], -e.name(x))
	switch n := e.graph.Gate(x); {
	case x == circuit.False:
		e.expand(nil)
	case n.Kind > circuit.Input:
		var pending [16]circuit.Lit
		e.spellOut(x, pending[:0])
	}
}

// spellOut writes the clauses of the current one, or x, or any of pending.
func (e *encoder) spellOut(x circuit.Lit, pending []circuit.Lit) {
	n := e.graph.Gate(x)
	for _, clause := range definitions[n.Kind][x.Sign()] {
		more := pending
		for _, o := range clause {
			more = append(more, o.of(n))
		}
		e.expand(more)
	}
}

// expand writes the clauses of the current one or any of pending, and leaves both as they were.
func (e *encoder) expand(pending []circuit.Lit) {
	if len(pending) == 0 {
		e.clauses = append(append(e.clauses, e.clause...), 0)
		return
	}
	last := len(pending) - 1
	x := pending[last]
	if e.gates[x.Index()].inline {
		e.spellOut(x, pending[:last])
	} else {
		e.clause = append(e.clause, e.name(x))
		e.expand(pending[:last])
		e.clause = e.clause[:len(e.clause)-1]
	}
	pending[last] = x
}
