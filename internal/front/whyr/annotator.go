package whyr

import (
	"fmt"
	"slices"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// Prefix starts the name of each kind of annotation.
const Prefix = "whyr."

// The vocabulary of package contract.
const (
	ClauseMarker      = "__cupel_clause"
	specifiesMarker   = "__cupel_specifies"
	yieldMarker       = "__cupel_yield"
	boundMarker       = "__cupel_bound_"
	quantifiedMarker  = "__cupel_quantified"
	resultMarker      = "__cupel_result"
	validPrimitive    = "__cupel_valid"
	freshPrimitive    = "__cupel_fresh"
	oldBegin, oldEnd  = "__cupel_old_begin", "__cupel_old_end"
	targetPrimitive   = "__cupel_target"
	anythingPrimitive = "__cupel_target_anything"
)

type clauseKind uint64

const (
	requires  clauseKind = 0
	ensures   clauseKind = 1
	assigns   clauseKind = 2
	invariant clauseKind = 4
	forall    clauseKind = 7
	exists    clauseKind = 8
)

// Host is the lowering of the function that carries the annotations.
type Host interface {
	Scalars(*bitcode.Type) []ir.Type
	Value(bitcode.ValueID) []ir.Value
	Load(t *bitcode.Type, pointer ir.Value) []ir.Value
	External(name string) ir.Value
	LabelAddress(function bitcode.ValueID, block uint64) uint64
	Position(ir.Location) ir.Pos
}

// Annotator writes one function's annotations. A declaration's Body has only a Scope.
type Annotator struct {
	*ir.Builder
	Host
	Module    *bitcode.Module
	Kinds     map[bitcode.AttachmentKind]string // those that start with Prefix
	Function  *bitcode.Global
	Signature *bitcode.Type
	Body      *bitcode.Body
	Params    [][]ir.Value

	ids        map[string]bitcode.ValueID
	locals     []local
	result     *[]ir.Value // set in a postcondition
	inContract bool
	inOld      bool
	depth      int
}

// Annotates reports whether any attachment is of one of the kinds.
func Annotates(kinds map[bitcode.AttachmentKind]string, attachments []bitcode.Attachment) bool {
	return slices.ContainsFunc(attachments, func(a bitcode.Attachment) bool { return kinds[a.Kind] != "" })
}

// call writes a call of a function of the vocabulary. The result may be Void.
func (a *Annotator) call(name string, result ir.Type, args ...ir.Value) ir.Value {
	if result.Kind == ir.Void {
		a.Call(a.External(name), nil, args...)
		return 0
	}
	return a.Call(a.External(name), []ir.Type{result}, args...)[0]
}

func (a *Annotator) text(s string) ir.Value {
	global := &ir.Global{Size: uint64(len(s)) + 1, Align: 1, ReadOnly: true, Mergeable: true, Bytes: []byte(s)}
	return a.Const(ir.Const{Type: a.Target.Pointer(), Symbol: &ir.Symbol{
		Name: Prefix + "text", Module: a.Func.Symbol.Module, Linkage: ir.Local,
		Global: func() (*ir.Global, error) { return global, nil },
	}})
}

func (a *Annotator) clause(kind clauseKind, text string, body func() ir.Value) {
	a.When(a.call(ClauseMarker, ir.Bool, a.Uint(ir.Int(32), uint64(kind)), a.text(text)), func() {
		a.call(yieldMarker, ir.Type{}, body())
	})
}

// annotations holds the operands of each annotation on a function or an instruction, by its name.
type annotations map[string][]*expression

func (a *Annotator) read(attachments []bitcode.Attachment, allowed ...string) annotations {
	found := annotations{}
	for _, attachment := range attachments {
		name := a.Kinds[attachment.Kind]
		if name == "" {
			continue
		}
		a.within(name, nil, func() {
			short := name[len(Prefix):]
			if !slices.Contains(allowed, short) {
				refuse("there is no such annotation here")
			}
			r := reader{scope: a.Body.Scope}
			operands := r.children(r.node(attachment.Node), "an annotation")
			if short != "assigns" && len(operands) != 1 {
				refuse("it takes one operand, not %d", len(operands))
			}
			found[short] = slices.Grow(found[short], 1)
			for _, operand := range operands {
				found[short] = append(found[short], r.expression(operand, 0))
			}
		})
	}
	return found
}

// within does work on an annotation, at its position, and names it in any mistake.
func (a *Annotator) within(name string, e *expression, work func()) {
	defer func(pos ir.Pos) { a.Pos = pos }(a.Pos)
	if e != nil && e.at != nil {
		a.Pos, name = a.Position(*e.at), fmt.Sprintf("%s (%s:%d)", name, e.at.File, e.at.Line)
	}
	if err := caught(work); err != nil {
		refuse("!%s: %w", name, err)
	}
}

func (a *Annotator) describe(e *expression) string {
	if e.label != "" && e.text == "" {
		return e.label + ": " + e.spell(a.Body.Scope)
	}
	return e.spell(a.Body.Scope)
}

// Specify says that the function being written is only the contract of a declared one.
func (a *Annotator) Specify(declared ir.Value) { a.call(specifiesMarker, ir.Type{}, declared) }

// Contract writes a function's own clauses. Without !whyr.assigns, it may write anything.
func (a *Annotator) Contract(attachments []bitcode.Attachment) error {
	a.inContract = true
	defer func() { a.inContract = false }()
	return caught(func() {
		found := a.read(attachments, "requires", "ensures", "assigns")
		a.requireAccesses()
		var premises []*expression
		for _, e := range found["requires"] {
			// No caller can know the result, so such a precondition only limits the postconditions.
			if e.mentions("result", "") {
				premises = append(premises, e)
				continue
			}
			a.within(Prefix+"requires", e, func() { a.clause(requires, a.describe(e), func() ir.Value { return a.condition(e) }) })
		}
		a.frame(found["assigns"])
		for _, e := range premises {
			a.within(Prefix+"requires", e, func() { a.When(a.truth(false), func() { a.postcondition(e) }) })
		}
		for _, e := range found["ensures"] {
			limited := e
			for _, premise := range premises {
				limited = apply("->", premise, limited)
			}
			a.within(Prefix+"ensures", e, func() { a.clause(ensures, a.describe(e), func() ir.Value { return a.postcondition(limited) }) })
		}
	})
}

// requireAccesses states what WhyR takes for granted, as far as no execution can do without it.
func (a *Annotator) requireAccesses() {
	for i, needed := range a.certainAccesses() {
		if needed.size > 0 {
			a.clause(requires, fmt.Sprintf("parameter %d points to %d bytes", i+1, needed.size), func() ir.Value {
				return a.call(validPrimitive, ir.Bool, a.Params[i][0], a.Size(needed.size), a.Size(needed.align))
			})
		}
	}
}

func (a *Annotator) frame(sets []*expression) {
	if sets == nil {
		a.clause(assigns, "anything", func() ir.Value {
			a.call(anythingPrimitive, ir.Type{})
			return a.truth(true)
		})
	}
	if sets != nil && len(sets) == 0 {
		a.clause(assigns, "", func() ir.Value { return a.truth(true) })
	}
	for _, e := range sets {
		a.within(Prefix+"assigns", e, func() {
			a.clause(assigns, a.describe(e), func() ir.Value {
				a.target(a.evaluate(e))
				return a.truth(true)
			})
		})
	}
}

func (a *Annotator) postcondition(e *expression) ir.Value {
	var result []ir.Value
	if len(a.Func.Results) > 0 {
		result = a.Call(a.External(resultMarker), a.Func.Results)
	}
	a.result = &result
	defer func() { a.result = nil }()
	return a.condition(e)
}

// Instruction writes the annotations of an instruction that has yet to be lowered, or with after
// set, of one that has been. They come before it unless they mention its own value.
func (a *Annotator) Instruction(in *bitcode.Instr, after bool) error {
	return caught(func() {
		found := a.read(in.Attachments, "assume", "assert", "invariant", "label")
		var label string
		for _, e := range found["label"] {
			if label = e.text + ": "; e.op != opWord {
				refuse("!%slabel: it must be a string", Prefix)
			}
		}
		if a.usesOwnValue(in, found) != after {
			return
		}
		for _, kind := range []string{"invariant", "assume", "assert"} {
			for _, e := range found[kind] {
				a.within(Prefix+kind, e, func() { a.state(kind, e, label+a.describe(e)) })
			}
		}
	})
}

func (a *Annotator) usesOwnValue(in *bitcode.Instr, found annotations) bool {
	for name, id := range a.valueIDs() {
		if id == in.Result && in.Op != bitcode.Phi && !in.Op.IsTerminator() {
			return apply(opList, slices.Concat(found["invariant"], found["assume"], found["assert"])...).mentions("var", name)
		}
	}
	return false
}

func (a *Annotator) state(kind string, e *expression, text string) {
	switch kind {
	case "invariant":
		a.clause(invariant, text, func() ir.Value { return a.condition(e) })
	case "assume":
		a.call("__cupel_assume", ir.Type{}, a.condition(e))
	default:
		a.call("__cupel_assert", ir.Type{}, a.condition(e), a.text(text))
	}
}
