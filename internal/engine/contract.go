package engine

import (
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/proof/contract"
	"cupel/internal/term"
	"cupel/internal/value"
)

// closure is a clause with the registers that it uses.
type closure struct {
	*contract.Clause
	args []value.Value
}

// reading is one use of a function's contract, or of a loop's clauses.
type reading struct {
	contract *contract.Contract // nil for a loop
	assumed  bool               // the preconditions are
	deferred []closure          // the clauses that wait for the preconditions
	before   memory.Heap
	measures []measure

	novelty
	firstBlock value.Block // the first that the call makes; 0 until the preconditions are done
	claims     []claim
}

// novelty tells the unknown pointers that a contract may settle from older ones.
type novelty struct {
	firstTerm  int
	firstArray term.Array
}

func (m *machine) newReading(promised *contract.Contract) *reading {
	return &reading{contract: promised, novelty: novelty{m.terms.Len(), m.terms.NewArray()}}
}

// gathered is what an Assigns or a Decreases names.
type gathered struct {
	targets  []target
	anything bool
	measures []measure
}

func (g *gathered) add(written []memory.Extent) {
	for _, e := range written {
		g.targets = append(g.targets, target{Extent: e})
	}
}

type measure struct {
	value  term.T
	signed bool
}

func (m *machine) callByContract(c *primitiveCall, promised *contract.Contract) {
	p, spec := m.proof, promised.Spec
	if len(c.args) != spec.Params || !slices.EqualFunc(c.args, spec.Regs[:spec.Params], func(v value.Value, t ir.Type) bool { return v.Size() == t.Bits }) {
		if m.violated(term.False, check.BadCall) {
			m.explain("`%s` is called with other arguments than its contract has", demangled(c.name))
		}
		c.ended = true
		return
	}
	r := m.newReading(promised)
	recursive := slices.ContainsFunc(p.enforced, func(outer *reading) bool { return outer.contract == promised })
	var results []value.Value
	switch hasBody := promised.Subject.Func != nil; {
	case hasBody && p.stance != nil:
		results = m.runBody(c.state, promised, c.args)
	case hasBody && p.Enforced(promised) && !recursive:
		r.assumed = true
		results = m.enforce(c.state, r, c.args)
	case hasBody && p.unfolded:
		locals, _ := m.readSpec(c.state, r, c.args)
		m.checkRecursion(c.state, r)
		results = m.runBody(c.state, promised, c.args)
		m.endAll(c.state, locals)
	default:
		results = m.replace(c, r)
	}
	for i := 0; i < min(len(results), len(c.in.results)) && !c.ended; i++ {
		c.regs[c.in.results[i]] = m.memory.Resize(m.settled(results[i]), c.resultType(i).Bits)
	}
}

func (m *machine) runBody(s *state, promised *contract.Contract, args []value.Value) (results []value.Value) {
	if body := m.bodyOf(promised.Subject); !s.ended && m.mayRecurse(s, body) {
		m.callNow(s, body, args, func(returned []value.Value) { results = returned })
	} else {
		s.ended = true
	}
	return results
}

// readSpec assumes or obliges a contract's preconditions, and returns its stack blocks and its frame.
func (m *machine) readSpec(s *state, r *reading, args []value.Value) (locals *local, frame *gathered) {
	p := m.proof
	p.specs, p.frames = append(p.specs, r), append(p.frames, &writeFrame{first: m.nextBlock(), gathered: &gathered{}})
	returned := m.runCall(s, m.specOf(r.contract), args)
	p.specs, p.frames = p.specs[:len(p.specs)-1], p.frames[:len(p.frames)-1]
	if returned {
		locals = m.returnFrom(s)
	}
	for i := range args {
		args[i] = m.settled(args[i])
	}
	r.before, r.claims, r.firstBlock = m.memory.Fork(&s.heap), nil, m.nextBlock()
	r.measures = m.gather(s, r, contract.Decreases).measures
	return locals, m.gather(s, r, contract.Assigns)
}

func (m *machine) specOf(promised *contract.Contract) *code {
	if m.proof.specCode[promised] == nil {
		m.proof.specCode[promised] = m.compile(promised.Spec)
	}
	return m.proof.specCode[promised]
}

// readClause is what a call of a function's clause does.
func (m *machine) readClause(c *primitiveCall, clause *contract.Clause) {
	r, met := m.proof.specs[len(m.proof.specs)-1], closure{clause, c.args}
	switch {
	case clause.Kind == contract.Requires && r.assumed:
		m.suppose(c.state, r, met, false)
	case clause.Kind == contract.Requires:
		m.oblige(c.state, r, met, check.Requires, " of `"+strings.ReplaceAll(nameOf(r.contract.Spec), "%", "%%")+"`")
	case len(c.call.ready) > 0 || len(c.call.waiting) > 1:
		m.leaveGap(always, Unmodelled, "a clause that only some executions come to")
	default:
		r.deferred = append(r.deferred, met)
	}
}

// enforce holds a function's body to its contract.
func (m *machine) enforce(s *state, r *reading, args []value.Value) []value.Value {
	p := m.proof
	locals, frame := m.readSpec(s, r, args)
	if p.admitted == term.None {
		p.admitted = term.False
	}
	if s.ended {
		return nil
	}
	p.admitted = m.terms.Or(p.admitted, m.facts.Path().Term())
	args, rounding := slices.Clone(args), s.rounding
	for _, o := range m.bodyOf(r.contract.Subject).source.Owned {
		size := value.Int(m.pointerBits, o.Size)
		if o.IsResult {
			frame.add(m.memory.Extents(args[o.Param], m.memory.Term(size)))
			continue
		}
		// The body gets a copy, so that postconditions see the argument as it was.
		own := m.allocate(s, memory.Stack, size, o.Align)
		m.memory.Copy(&s.heap, own, args[o.Param], size, 1, 1, false)
		args[o.Param], locals = own, &local{block: value.Block(own.Base), next: locals}
	}
	p.enforced, p.frames = append(p.enforced, r), append(p.frames, &writeFrame{first: r.firstBlock, gathered: frame, of: r})
	results := m.runBody(s, r.contract, args)
	p.enforced, p.frames = p.enforced[:len(p.enforced)-1], p.frames[:len(p.frames)-1]
	if s.rounding != rounding {
		m.leaveGap(m.terms.Not(m.memory.Compare(term.Eq, s.rounding, rounding)), Unmodelled, "a function with a contract that changes the rounding direction")
	}
	for _, clause := range r.deferred {
		if clause.Kind == contract.Ensures {
			m.oblige(s, r, clause.with(results), check.Ensures, "")
		}
	}
	m.endAll(s, locals)
	return results
}

// with adds a function's results to a postcondition.
func (c closure) with(results []value.Value) closure {
	return closure{c.Clause, slices.Concat(c.args, results)}
}

// replace lets a contract stand for a call.
func (m *machine) replace(c *primitiveCall, r *reading) (results []value.Value) {
	s, promised := c.state, r.contract
	locals, frame := m.readSpec(s, r, c.args)
	if m.checkRecursion(s, r); s.ended {
		return nil
	}
	if c.in.flags&ir.ResultInMemory != 0 {
		frame.add(m.memory.Extents(c.args[0], m.terms.Const(m.pointerBits, c.in.imm)))
	}
	m.gloss(s)
	name := nameOf(promised.Spec)
	if promised.Subject.Func == nil && !slices.Contains(m.proof.trusted, name) {
		m.proof.trusted = append(m.proof.trusted, name)
	} else if m.replay != nil && promised.Subject.Func != nil {
		m.proof.replaced = append(m.proof.replaced, name)
	}
	if frame.anything {
		frame.targets = m.everythingFrom(s, c.args)
	}
	r.novelty = m.newReading(nil).novelty
	m.changeAll(s, frame.targets, "after `"+name+"`")
	for _, ty := range promised.Results {
		results = append(results, m.chooseUnknown(ty))
		if m.replay != nil {
			m.recordInput(Input{Name: "the result of " + name, Source: ByContract, Scalar: ty, Type: signatureOf(promised.Spec.Symbol).Result}, results[len(results)-1])
		}
	}
	for _, clause := range r.deferred {
		if clause.Kind == contract.Ensures {
			m.suppose(s, r, clause.with(results), true)
		}
	}
	m.endAll(s, locals)
	return results
}

// gloss is called where clauses stand for code. They take all memory to be initialised.
func (m *machine) gloss(s *state) {
	m.proof.glossed = m.proof.glossed || slices.ContainsFunc(m.memory.LiveBlocks(&s.heap), func(block value.Block) bool {
		size := min(m.facts.Range(m.memory.Size(block)).Max, m.memory.Largest().Bits)
		_, undefined := m.memory.Survey(&s.heap, block, 0, max(size, 1)-1)
		return undefined
	})
}

// checkRecursion requires that a call that can lead back to the function being proved has a smaller measure.
func (m *machine) checkRecursion(s *state, callee *reading) {
	for _, caller := range m.proof.enforced {
		if len(caller.measures) == 0 || s.ended || !slices.Contains(m.reachOf(callee.contract.Subject), caller.contract.Subject) {
			continue
		}
		clause := caller.find(contract.Decreases)
		if m.note(clause); m.violated(m.precedes(callee.measures, caller.measures), check.Decreases) {
			m.blame(clause, "`%s` is no smaller in this call")
		}
	}
}

func (r *reading) find(kinds ...contract.Kind) *contract.Clause {
	for _, c := range r.deferred {
		if slices.Contains(kinds, c.Kind) {
			return c.Clause
		}
	}
	return nil
}

// precedes is the lexicographic order, in each type's own, which has no infinite descent.
func (m *machine) precedes(a, b []measure) term.T {
	t, less := m.terms, term.False
	for i := min(len(a), len(b)) - 1; i >= 0 && len(a) == len(b); i-- {
		smaller := t.ULess(a[i].value, b[i].value)
		if a[i].signed && b[i].signed {
			smaller = t.SLess(a[i].value, b[i].value)
		}
		less = t.Or(smaller, t.And(t.Eq(a[i].value, b[i].value), less))
	}
	return less
}
