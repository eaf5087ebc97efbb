package llvm

import (
	"cmp"
	"fmt"
	"slices"

	"cupel/internal/front/bitcode"
	"cupel/internal/front/whyr"
	"cupel/internal/ir"
	"cupel/internal/ir/pass"
)

// lowering is one function on its way to the IR.
type lowering struct {
	*ir.Builder
	module *module
	id     bitcode.ValueID
	global *bitcode.Global
	body   *bitcode.Body
	source *source

	annotator *whyr.Annotator // nil unless the function has annotations

	values    [][]ir.Value // the scalars of each parameter and instruction, from body.FirstParam
	constants map[bitcode.ValueID][]ir.Value
	types     map[*bitcode.Type][]ir.Type
	depth     int // of the constant being lowered
	parts     parts

	blocks  []*ir.Block // where each LLVM block starts, once an edge to it has been made
	pending []uint32
	current uint32

	started   map[ir.Value]bool // the stack blocks that have a lifetime.start
	variables map[bitcode.ValueID]bitcode.Ref
	scopes    *scoping                             // nil unless some lifetimes have no markers
	protected map[*bitcode.Instr][]bitcode.ValueID // the variables that become read-only before an instruction
	jumpSites []jumpSite

	spoken *language
	names  map[bitcode.ValueID]string
	users  [][]*bitcode.Instr
	marked map[bitcode.ValueID]bool
}

func lowerFunction(m *module, id bitcode.ValueID) *ir.Func { return m.prepare(m.translate(id)) }

func (m *module) prepare(f *ir.Func) *ir.Func {
	if m.isForeign() {
		must(f, ir.Verify(f)) // the passes trust their input
	}
	if m.options.Remarks != nil {
		realign(f, m.options.Remarks)
	}
	pass.Prepare(f)
	return f
}

func (m *module) newLowering(id bitcode.ValueID, s *ir.Symbol) *lowering {
	g := &m.file.Globals[id]
	l := &lowering{
		module: m, id: id, global: g, source: &source{module: m, scope: m.scope(), symbol: m.symbols[id].Name},
		constants: map[bitcode.ValueID][]ir.Value{}, types: map[*bitcode.Type][]ir.Type{}, started: map[ir.Value]bool{},
	}
	l.Builder = ir.NewBuilder(s, l.source)
	l.Func.Strict = m.options.Unoptimised || m.scope().Attributes(g).OptimiseNone
	return l
}

func (m *module) translate(id bitcode.ValueID) *ir.Func {
	l := m.newLowering(id, &m.symbols[id])
	l.orUnmodelled(l.enter)
	// A block waits for a path to it, so the blocks that dominate it are lowered first.
	for len(l.pending) > 0 {
		l.current, l.pending = l.pending[0], l.pending[1:]
		l.Block, l.Pos = l.blocks[l.current], 0
		l.orUnmodelled(l.lowerBlock)
	}
	l.markLifetimes()
	f := l.finish()
	if m.options.Remarks != nil {
		l.refuseUnsequenced(f, m.options.Remarks)
	}
	return f
}

// withoutSemantics is the panic that ends a block with Unmodelled.
type withoutSemantics string

func unmodelled(format string, args ...any) { panic(withoutSemantics(fmt.Sprintf(format, args...))) }

func (l *lowering) orUnmodelled(lower func()) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case withoutSemantics:
			l.depth = 0
			l.Unmodelled(string(r))
		default:
			panic(r)
		}
	}()
	lower()
}

// declareSignature returns the scalars of each parameter.
func (l *lowering) declareSignature() (params [][]ir.Value) {
	t := l.module.scope().ValueType(l.global)
	for _, param := range t.Fields {
		values := []ir.Value{}
		for _, scalar := range l.scalars(param) {
			values = append(values, l.Param(scalar))
		}
		params = append(params, values)
	}
	if l.Func.Variadic = t.Variadic; t.Variadic {
		l.Param(l.Target.Pointer())
	}
	if t.Elem != nil {
		l.Func.Results = slices.Clone(l.scalars(t.Elem))
	}
	return params
}

// enter declares the parameters, and lowers the entry block.
func (l *lowering) enter() {
	params := l.declareSignature()
	if l.global.Kind == bitcode.IFunc {
		unmodelled("the indirect function %q", l.global.Name)
	}
	l.body = must(l.module.file.Body(l.global))
	l.source.describe(l.body)
	l.values = make([][]ir.Value, l.body.Values())
	l.blocks = make([]*ir.Block, len(l.body.Blocks))
	l.blocks[0] = l.Block
	l.variables = declaredVariables(l.body)
	l.scopes, l.protected = l.findUnmarked(), l.findConstants()
	l.annotateFunction(params)
	for i, values := range params {
		promises := l.body.Attributes(l.global).Param(i)
		if t := cmp.Or(promises.ByValue, promises.StructReturn); t != nil {
			l.Func.Owned = append(l.Func.Owned, ir.OwnedParam{IsResult: promises.ByValue == nil, Param: int(values[0]), Size: t.Size, Align: max(t.Align, promises.Align)})
		}
		if l.module.isForeign() {
			l.requireDefined(values, promises)
		}
		if promises.ByValue == nil {
			values = l.oblige(values, promises, "an argument")
		}
		l.values[i] = values
	}
	l.checkIterator()
	l.boundAtomicFunction(beginAtomic)
	l.lowerBlock()
}

func (l *lowering) lowerBlock() {
	instrs := l.body.Blocks[l.current]
	if l.lowerHandlerBlock(instrs) {
		return
	}
	if l.scopes != nil {
		l.scopes.enter(l.current)
	}
	for i := range instrs {
		l.annotate(&instrs[i], false)
		if in := &instrs[i]; in.Op != bitcode.Phi && !l.ended() {
			l.precede(in)
			l.locate(in)
			l.lower(in)
			l.annotate(in, true)
		}
	}
}

// precede emits what the language does to variables before an instruction, and clang leaves out.
func (l *lowering) precede(in *bitcode.Instr) {
	if l.scopes != nil {
		l.scopes.reach(in)
	}
	for _, slot := range l.protected[in] {
		l.Effect(ir.Protect, l.scalar(slot))
	}
}

// ended reports whether the block has its terminator, which a call that fails gives it early.
func (l *lowering) ended() bool {
	return len(l.Block.Instrs) > 0 && l.Block.Terminator().Op.IsTerminator()
}

// locate takes in's position. An instruction without one gets that of the one before it.
func (l *lowering) locate(in *bitcode.Instr) {
	if in.Location != 0 {
		l.Pos = ir.Pos(in.Location)
		if l.module.options.KeepLines && l.Pos != 0 && (in.Op == bitcode.Store || in.Op == bitcode.Br && len(in.Args) == 0) {
			l.Emit(ir.Instr{Op: ir.Name}, l.Uint(ir.Bool, 0))
		}
	}
}

func (l *lowering) lower(in *bitcode.Instr) {
	switch {
	case in.Op == bitcode.Call || in.Op == bitcode.Invoke:
		l.define(in, l.call(in))
		if in.Op == bitcode.Invoke && !l.ended() {
			l.branch(ir.Jump, in.Blocks[:1])
		}
	case l.isTypeCacheLookup(in):
		l.define(in, one(l.Uint(l.scalarType(in.Type), 0)))
	case in.Op.IsTerminator():
		l.terminate(in)
	default:
		l.define(in, l.compute(in))
	}
}

func (l *lowering) define(in *bitcode.Instr, values []ir.Value) {
	if in.Result != bitcode.NoValue {
		l.values[in.Result-l.body.FirstParam] = values
	}
}

// value returns the scalars of an operand. The caller must not change the list.
func (l *lowering) value(id bitcode.ValueID) []ir.Value {
	if l.body.IsConstant(id) {
		return l.constant(id)
	}
	t := l.body.TypeOf(id)
	if t == nil || l.values[id-l.body.FirstParam] == nil && len(l.scalars(t)) > 0 {
		reject("a value is used where it is not defined")
	}
	return l.values[id-l.body.FirstParam]
}

func (l *lowering) scalar(id bitcode.ValueID) ir.Value { return l.value(id)[0] }

func one(v ir.Value) []ir.Value { return []ir.Value{v} }

// compute lowers an instruction that goes on to the next, or a constant expression.
func (l *lowering) compute(in *bitcode.Instr) []ir.Value {
	switch in.Op {
	case bitcode.BitCast:
		return l.regroup(l.value(in.Args[0]), l.scalars(in.Type))
	case bitcode.ExtractElement:
		return one(l.extractLane(l.value(in.Args[0]), l.scalar(in.Args[1])))
	case bitcode.InsertElement:
		return l.insertLane(l.value(in.Args[0]), l.scalar(in.Args[1]), l.scalar(in.Args[2]))
	case bitcode.ShuffleVector:
		return l.shuffle(in)
	case bitcode.ExtractValue:
		return l.member(in, l.value(in.Args[0]))
	case bitcode.InsertValue:
		whole := slices.Clone(l.value(in.Args[0]))
		copy(l.member(in, whole), l.value(in.Args[1]))
		return whole
	case bitcode.Alloca:
		return one(l.alloca(in))
	case bitcode.Load:
		l.checkInlinedVariadic(in)
		return l.obligeLoaded(in, l.load(in.Type, l.accessOf(in)))
	case bitcode.Store:
		l.store(l.body.TypeOf(in.Args[1]), l.accessOf(in), l.passed(in.Args[1]))
		return nil
	case bitcode.Fence:
		l.fence(orderingOf(in.Orderings[0]))
		return nil
	case bitcode.CmpXchg:
		return l.compareExchange(in)
	case bitcode.AtomicRMW:
		return l.readModifyWrite(in)
	case bitcode.VAArg:
		return l.nextVariadic(l.scalar(in.Args[0]), in.Type)
	case bitcode.LandingPad:
		return l.landingPad(in)
	case bitcode.CatchPad, bitcode.CleanupPad:
		unmodelled("the instruction %s", in.Op)
	}
	return l.eachLane(in.Type, l.operands(in.Args), func(t ir.Type, args []ir.Value) ir.Value { return l.operate(in, t, args) })
}

func (l *lowering) operands(ids []bitcode.ValueID) [][]ir.Value {
	operands := make([][]ir.Value, len(ids))
	for i, id := range ids {
		operands[i] = l.value(id)
	}
	return operands
}
