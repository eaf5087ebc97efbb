package equivalence

import (
	"fmt"
	"slices"

	"cupel/internal/front/lift"
	"cupel/internal/front/wasm"
	"cupel/internal/ir"
	"cupel/internal/term"
)

// The callees that are not functions of the module.
const (
	indirectCall = -1 - iota
	growCall
)

var growSignature = wasm.Signature{Params: []wasm.Type{wasm.I32}, Results: []wasm.Type{wasm.I32}}

// call is a call that is not lowered in line.
type call struct {
	path, world term.T
	callee      int
	target      term.T // of an indirect call

	get func(location) term.T // on the machine code's side

	signature wasm.Signature // on the WebAssembly side
	context   term.T
	args      []term.T
}

// resultRegisters are all that a call with one result may return it in.
var resultRegisters = append(span(coreBank, 0, 2, 1), span(floatBank, 0, 2, 1)...)

// returnedIn is a word of the result of the call that began a world's epoch.
func (p *prover) returnedIn(world term.T) func(location) term.T {
	return func(l location) term.T { return p.element(l, p.epoch(world), p.word(0), 32) }
}

func (p *prover) logCall(c call) (next term.T) {
	p.run.calls = append(p.run.calls, c)
	return p.after(change{kind: begins, before: c.world, value: p.t.Add(p.epoch(c.world), p.word(1))})
}

// call takes no notice of the signature of an indirect call, which only the other side knows.
func (m *machine) call(callee int, signature wasm.Signature, target ir.Value) {
	p, c, where := m.p, m.p.conventionOf(callee, signature), m.where()
	places, results := append(slices.Concat(c.params...), c.context...), slices.Concat(c.results...)
	if callee == indirectCall {
		places, results = append(span(coreBank, 0, argumentRegisters, 1), span(floatBank, 0, argumentSingles, 1)...), resultRegisters
		c.stackBytes = p.indirectStackBytes()
	}
	var pinned []location
	for _, r := range p.abi.pinned() {
		pinned = append(pinned, location{coreBank, int(r)})
	}
	values, reader := m.snapshot(append(places, pinned...))
	m.change(func(path, world term.T, args []term.T) term.T {
		get := reader(world, args)
		p.requireUnchanged(path, pinned, get, "at a call")
		t, depth := p.t, p.asConstant(path, p.t.Sub(p.base(p.frame), get(stackPointer)))
		misplaced := t.Or(p.differ(t.And(depth, p.word(p.abi.StackAlignment-1)), p.word(0)), t.SLess(t.Add(depth, p.word(uint32(p.convention.stackBytes))), p.word(uint32(c.stackBytes))))
		p.run.oblige(t.And(path, t.Or(misplaced, t.SLess(depth, p.word(0)))), Register, func() string {
			return fmt.Sprintf("sp is %d bytes below where it was on entry, which is misaligned or leaves no room for the arguments,%s", int32(p.number(depth)), where())
		})
		return p.logCall(call{path: path, world: world, callee: callee, target: args[len(args)-1], get: get})
	}, append(values, target)...)
	m.clobber(c.stackBytes)
	m.assign(m.variables(results), func(_, world term.T, _ []term.T) (words []term.T) {
		for _, l := range results {
			words = append(words, p.returnedIn(world)(l))
		}
		return words
	})
}

// indirectStackBytes is the most that an indirect call by this function passes on the stack.
func (p *prover) indirectStackBytes() (most int) {
	seen := map[*wasm.Function]bool{}
	var visit func(f *wasm.Function)
	visit = func(f *wasm.Function) {
		if seen[f] {
			return
		}
		seen[f] = true
		for _, signature := range f.Indirect {
			most = max(most, p.abi.convention(signature).stackBytes)
		}
		for _, callee := range f.Callees {
			visit(p.module.Functions[callee])
		}
	}
	visit(p.function)
	return most
}

func (s *source) call(callee int, signature wasm.Signature, target, context ir.Value, args []ir.Value) []ir.Value {
	p := s.p
	if len(signature.Results) > 1 {
		s.GiveUp("a call that leaves the module or goes through a table, and has several results")
		return s.zeros(signature.Results)
	}
	s.change(func(path, world term.T, args []term.T) term.T {
		return p.logCall(call{path: path, world: world, callee: callee, target: args[0], signature: signature, context: args[1], args: args[2:]})
	}, append([]ir.Value{target, context}, args...)...)
	return s.hook(typesOf(signature.Results), func(_, world term.T, _ []term.T) []term.T {
		return p.gather(p.abi.convention(signature).results, p.returnedIn(world))
	})
}

func (s *source) zeros(types []wasm.Type) (values []ir.Value) {
	for _, t := range typesOf(types) {
		values = append(values, s.Uint(t, 0))
	}
	return values
}

func (s *source) Call(f *wasm.Function, args []ir.Value) []ir.Value {
	const mostInstructions, mostRecursion = 200_000, 3
	p, repeats := s.p, 0
	for _, active := range s.active {
		if active == f {
			repeats++
		}
	}
	switch {
	case f.Import != nil && p.abi.Instance:
		return s.call(f.Index, f.Signature, s.Word(0), s.read(p.contexts[f.Import.Module]), args)
	case f.Import != nil || p.summarised[f]:
		return s.call(f.Index, f.Signature, s.Word(0), s.addressOf(spot{area: p.record}), args)
	case repeats > mostRecursion:
		s.GiveUp(fmt.Sprintf("recursion more than %d deep in %v", mostRecursion, f))
	case s.size > mostInstructions:
		s.GiveUp(fmt.Sprintf("a function that is over %d instructions long with its callees", mostInstructions))
	default:
		return s.inline(f, args)
	}
	return s.zeros(f.Results)
}

func (s *source) Grow(pages ir.Value) ir.Value {
	if s.p.abi.GrowSymbol == "" {
		return s.Select(s.IsZero(pages), s.Pages(), s.Ones(lift.I32))
	}
	return s.call(growCall, growSignature, s.Word(0), s.addressOf(s.p.memory), []ir.Value{pages})[0]
}

func (s *source) trapIf(condition ir.Value) { s.When(condition, func() { s.Trap(wasm.BadElement) }) }

func (s *source) CallIndirect(table, signature int, index ir.Value, args []ir.Value) []ir.Value {
	p, expected := s.p, s.p.module.Types[signature]
	if !p.abi.Instance {
		return s.call(indirectCall, expected, s.elementInMemory(table, p.class(expected), index), s.Word(0), args)
	}
	target, context := s.elementOfInstance(p.tables[table], p.class(expected), index)
	return s.call(indirectCall, expected, target, context, args)
}

// elementOfInstance reads a table whose elements are arbitrary.
func (s *source) elementOfInstance(table *area, class uint32, index ir.Value) (target, context ir.Value) {
	p := s.p
	s.trapIf(s.Test(ir.ULessEq, s.input(lift.I32, func() term.T { return p.tableLength(table) }), index))
	field := func(offset uint32) ir.Value {
		return s.load(table, s.Binary(ir.Add, s.Binary(ir.Mul, index, s.Word(elementBytes)), s.Word(offset)), 4)
	}
	target = field(elementCode)
	s.trapIf(s.IsZero(target))
	s.trapIf(s.Test(ir.Ne, field(elementType), s.input(lift.I32, func() term.T { return p.typeID(class) })))
	return target, field(elementContext)
}

// elementInMemory reads a table as its segments left it. The claim covers the memories that, on
// entry and after each call, start with every table's addresses, zero for null, and then with the
// class of each element's type.
func (s *source) elementInMemory(table int, class uint32, index ir.Value) ir.Value {
	p := s.p
	classes, first, total := p.elementClasses(table)
	if classes == nil {
		s.GiveUp(fmt.Sprintf("a call through table %d, whose contents are not known until it is instantiated, or are too many", table))
		return s.Word(0)
	}
	s.trapIf(s.Test(ir.ULessEq, s.Word(uint32(len(classes)-1)), index))
	actual := s.query(lift.I32, func(_, _ term.T, args []term.T) term.T { return p.t.Lookup(classes, args[0], 32) }, index)
	word := func(skipped uint32) ir.Value {
		return s.query(lift.I32, func(_, world term.T, args []term.T) term.T {
			return p.initial(p.linear, p.epoch(world), args[0], 4)
		}, s.Shared(s.Binary(ir.Shl, s.Binary(ir.Add, index, s.Word(first+skipped)), s.Word(2)), lift.Operand))
	}
	target := word(0)
	s.When(s.Binary(ir.Or, s.Test(ir.Ne, word(total), actual), s.Test(ir.Ne, s.IsZero(target), s.IsZero(actual))), s.excuse)
	s.trapIf(s.Test(ir.Ne, actual, s.Word(class)))
	return target
}

// elementClasses returns the class of each element's type and then a zero, how many elements the
// earlier tables have, and how many all have.
func (pair *Pair) elementClasses(table int) (classes []uint64, first, total uint32) {
	m := pair.module
	for i, t := range m.Tables {
		if i == table {
			first = total
		}
		if total += t.Min; t.Import != nil || max(t.Min, total) > mostElements {
			return nil, 0, 0
		}
	}
	classes = make([]uint64, m.Tables[table].Min+1)
	for _, segment := range m.Elements {
		if !segment.Active || segment.Target != table {
			continue
		}
		if segment.Offset.Global != wasm.Null || segment.Offset.Bits+uint64(len(segment.Contents)) >= uint64(len(classes)) {
			return nil, 0, 0
		}
		for i, f := range segment.Contents {
			if classes[int(segment.Offset.Bits)+i] = 0; f != wasm.Null {
				classes[int(segment.Offset.Bits)+i] = uint64(pair.class(m.Functions[f].Signature))
			}
		}
	}
	return classes, first, total
}

// mostElements is how many fit in the first page, with their classes.
const mostElements = 1 << wasm.PageBits / 8
