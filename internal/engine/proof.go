package engine

import (
	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/path"
	"cupel/internal/proof/contract"
	"cupel/internal/proof/quantifier"
	"cupel/internal/term"
	"cupel/internal/value"
)

// Contracts says what a test makes of a program's contracts.
type Contracts struct {
	Set *contract.Set
	// Enforced says which functions are held to their contracts, in calls that meet the preconditions.
	Enforced func(*contract.Contract) bool
	// Replaced says which other calls are known only by their contracts.
	Replaced func(*contract.Contract) bool
	Loops    LoopUse
	// Modular has the entry called with any arguments, and with any contents in the variables that it can reach.
	Modular bool
	// Lenient is ESBMC's reading: a pointer parameter points to some block, a function that may write
	// anything may also free it, and a fresh pointer need only be apart from the contract's others.
	Lenient bool

	peeled   bool // as in CBMC, a loop's clauses apply only to the executions that go round it at least once
	unfolded bool // a call that would be replaced has its preconditions checked, and runs
}

// LoopUse is what is done with the clauses of loops.
type LoopUse uint8

// The uses.
const (
	LoopsIgnored LoopUse = iota
	LoopsCut             // one arbitrary iteration stands for all
	LoopsChecked         // the loop is unrolled, and each iteration must keep to them
)

// proof is the state of a search that uses contracts or induction.
type proof struct {
	Contracts
	attempt *attempt // nil unless loops are proved by induction
	theory  *quantifier.Theory

	supposed bool // checks are assumed, and not obliged
	stance   *stance
	specs    []*reading
	enforced []*reading
	frames   []*writeFrame
	arrival  *arrival
	adopted  map[term.T]value.Value // the pointers that unknown ones have turned out to be
	probing  bool                   // a replay is in a quantifier, at a value that may be of no interest

	trusted      []string      // the functions that have a contract and no body
	presumed     []value.Block // those that pointer parameters are given without a clause
	handed       []value.Value // the results of the function that is proved, which are its caller's to free
	glossed      bool          // memory that may be uninitialised has been taken not to be
	arbitrary    [][2]int      // the ranges of terms that were made while checks were supposed
	findings     []any
	pointeeTypes map[term.T]*ir.SourceType // of the entry's parameters
	cuttable     map[place]bool
	specCode     map[*contract.Contract]*code
	reach        map[*ir.Symbol][]*ir.Symbol
	coverage
	account
}

// coverage is what a search has done in place of following real executions.
type coverage struct {
	abstracted term.T // the executions that have gone on from an arbitrary iteration
	blocked    term.T // those that one of the test's own assumptions has ended
	admitted   term.T // those that have met an enforced precondition, or None if there is none
	inductions []Induction
	endless    []endless
	obliged    []*contract.Clause
}

// stance is how the clause that is being evaluated is used.
type stance struct {
	assumed bool
	proved  bool // it has been shown elsewhere to have no fault
	start   *path.Path
	granted term.T // every pointer so far has been what the clause asks for
	owner   *reading
	*gathered

	first   value.Block // the first block that the clause makes
	depth   int         // of `old`
	present memory.Heap // while that is in force
}

func (m *machine) startProof() {
	if m.options.Contracts == nil && m.strategy.attempt == nil {
		return
	}
	m.proof = &proof{
		attempt: m.strategy.attempt, theory: quantifier.New(m.ctx, m.terms, m.solver), reach: map[*ir.Symbol][]*ir.Symbol{},
		pointeeTypes: map[term.T]*ir.SourceType{}, cuttable: map[place]bool{}, specCode: map[*contract.Contract]*code{}, coverage: coverage{abstracted: term.False, blocked: term.False},
	}
	if m.options.Contracts != nil {
		m.proof.Contracts = *m.options.Contracts
	}
	m.memory.Watch = m.watch
}

// restart forgets what a search that was cut short had open.
func (p *proof) restart() {
	p.supposed, p.stance, p.specs, p.enforced, p.frames, p.arrival, p.handed = false, nil, nil, nil, nil, nil, nil
	p.adopted, p.account, p.probing = map[term.T]value.Value{}, newAccount(), false
}

func (m *machine) hasQuantifiers() bool { return m.proof != nil && !m.proof.theory.IsEmpty() }

// trusted are the faults that a clause is taken not to have where it is assumed, having been proved.
// Faults of memory are not among them: an unknown pointer has those where the real one would not.
var trusted = check.Of(check.Overflow, check.Shift, check.Division, check.Uninitialised, check.InvalidValue,
	check.FloatToInt, check.UnsignedOverflow, check.Conversion, check.FloatOverflow, check.NaN)

// excuses reports whether a check has been assumed, and so is no obligation.
func (m *machine) excuses(cond term.T, kind check.Kind) bool {
	switch st := m.proof.stance; {
	case kind == check.Uninitialised && st != nil && st.proved && st.owner.contract != nil:
		return true // the callee was proved with initialised memory, which this caller's need not be
	case m.proof.supposed || st != nil && st.proved && trusted.Has(kind):
		m.assume(cond)
		return true
	case st != nil && st.assumed:
		// Callers must get through the clause without a fault, so none has the pointers that lead to this one.
		m.assume(m.terms.Or(cond, st.granted))
	}
	return m.running.ended
}

// bindForProof gives a callee the meaning that contracts give it, and reports whether they do.
func (m *machine) bindForProof(c *callee) bool {
	p := m.proof
	if p.Set == nil {
		return false
	}
	clause, promised := p.Set.Clause(c.symbol), p.Set.Of(c.symbol)
	switch {
	case c.symbol == proofStart:
		c.primitive = nesting((*machine).startModular)
	case clause != nil:
		c.primitive = nesting(func(m *machine, call *primitiveCall) { m.meetClause(call, clause) })
	case promised != nil && (p.Enforced(promised) || p.Replaced(promised)):
		c.primitive = nesting(func(m *machine, call *primitiveCall) { m.callByContract(call, promised) })
	case c.symbol.Func != nil:
		c.code = m.bodyOf(c.symbol)
	default:
		c.primitive = m.inClauses(c.symbol.Name)
	}
	return true
}

func (m *machine) bodyOf(s *ir.Symbol) *code { return m.codeFor(s, must(m.proof.Set.Body(s))) }

// codeFor compiles f the first time that it is asked for by this key.
func (m *machine) codeFor(key *ir.Symbol, f *ir.Func) *code {
	if m.compiled[key] == nil {
		m.compiled[key] = m.compile(f)
	}
	return m.compiled[key]
}

func (m *machine) reachOf(s *ir.Symbol) []*ir.Symbol {
	reached, ok := m.proof.reach[s]
	if !ok {
		reached = must(m.proof.Set.Reach(s))
		m.proof.reach[s] = reached
	}
	return reached
}

func (m *machine) meetClause(c *primitiveCall, clause *contract.Clause) {
	switch {
	case clause.Kind.OfFunction():
		m.readClause(c, clause)
	case clause.Kind.OfLoop():
		m.meetLoop(c)
	default:
		m.quantify(c, clause)
	}
}
