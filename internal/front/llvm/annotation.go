package llvm

import (
	"slices"

	"cupel/internal/front/bitcode"
	"cupel/internal/front/whyr"
	"cupel/internal/ir"
)

// declareAnnotations adds the symbols that WhyR's annotations need, if the module has any: the
// marker by which contracts are found, and a function for each contract on a declaration.
func (m *module) declareAnnotations() {
	if m.Library {
		return
	}
	if m.annotations = must(m.file.AttachmentKinds(whyr.Prefix)); len(m.annotations) == 0 {
		return
	}
	if marker := m.external(whyr.ClauseMarker); !slices.Contains(m.Symbols, marker) {
		m.Symbols = append(m.Symbols, marker)
	}
	for i, g := range m.file.Globals {
		id := bitcode.ValueID(i)
		if g.Kind == bitcode.Function && !g.Defined && whyr.Annotates(m.annotations, must(m.scope().Attached(id))) {
			s := &ir.Symbol{Name: m.symbols[id].Name + ".contract", Module: m.Module, Linkage: ir.Local, IsFunction: true}
			s.Func = lazily(m, id, func(m *module, id bitcode.ValueID) *ir.Func { return m.prepare(m.specify(id, s)) })
			m.Symbols = append(m.Symbols, s)
		}
	}
}

// specify lowers the contract on a declaration as a function of its own.
func (m *module) specify(id bitcode.ValueID, s *ir.Symbol) *ir.Func {
	l := m.newLowering(id, s)
	l.orUnmodelled(func() {
		params := l.declareSignature()
		l.body = &bitcode.Body{Scope: m.scope(), FirstParam: bitcode.NoValue / 2, Attachments: must(m.scope().Attached(id))}
		l.annotateFunction(params)
		l.annotator.Specify(l.Const(ir.Const{Type: l.Target.Pointer(), Symbol: &m.symbols[id]}))
		l.Unmodelled("a contract, which is not to be run")
	})
	return l.Finish()
}

// annotateFunction writes the contract of a function that has annotations anywhere.
func (l *lowering) annotateFunction(params [][]ir.Value) {
	kinds := l.module.annotations
	isAnnotated := func(in bitcode.Instr) bool { return whyr.Annotates(kinds, in.Attachments) }
	if len(kinds) == 0 || !whyr.Annotates(kinds, l.body.Attachments) && !slices.ContainsFunc(l.body.Instrs, isAnnotated) {
		return
	}
	l.annotator = &whyr.Annotator{
		Builder: l.Builder, Host: annotationHost{l}, Module: l.module.file, Kinds: kinds,
		Function: l.global, Signature: l.body.ValueType(l.global), Body: l.body, Params: params,
	}
	annotating(func() error { return l.annotator.Contract(l.body.Attachments) })
}

func (l *lowering) annotate(in *bitcode.Instr, after bool) {
	if l.annotator != nil && !l.ended() && whyr.Annotates(l.module.annotations, in.Attachments) {
		l.locate(in)
		annotating(func() error { return l.annotator.Instruction(in, after) })
	}
}

// annotating refuses an annotation that cannot be lowered, since dropping it would prove too much.
func annotating(write func() error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case withoutSemantics:
			reject("an annotation uses %s, which is not supported", r)
		default:
			panic(r)
		}
	}()
	must(0, write())
}

// annotationHost implements whyr.Host.
type annotationHost struct{ l *lowering }

func (h annotationHost) Scalars(t *bitcode.Type) []ir.Type   { return h.l.scalars(t) }
func (h annotationHost) Value(id bitcode.ValueID) []ir.Value { return h.l.value(id) }

func (h annotationHost) Load(t *bitcode.Type, pointer ir.Value) []ir.Value {
	return h.l.load(t, access{pointer: pointer, align: 1})
}

func (h annotationHost) External(name string) ir.Value {
	return h.l.Const(ir.Const{Type: h.l.Target.Pointer(), Symbol: h.l.module.external(name)})
}

func (annotationHost) LabelAddress(function bitcode.ValueID, block uint64) uint64 {
	return labelAddress(function, block)
}

func (h annotationHost) Position(at ir.Location) ir.Pos {
	s := h.l.source
	at.Function = s.Locate(0)[0].Function
	s.written = append(s.written, at)
	return ^ir.Pos(len(s.written) - 1)
}
