package llvm

import (
	"slices"
	"strconv"
	"strings"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// call lowers a call or an invoke, up to where it has returned.
func (l *lowering) call(in *bitcode.Instr) []ir.Value {
	callee := l.directCallee(in)
	switch {
	case callee == nil && l.body.IsConstant(in.Args[0]):
		if c := must(l.body.Constant(in.Args[0])); c.Kind == bitcode.Assembly {
			return l.assembly(in, &c)
		}
	case callee == nil || callee.Defined:
	case strings.HasPrefix(callee.Name, "llvm."):
		return l.obligeReturned(in, l.intrinsic(in, intrinsicName(callee.Name)))
	case isSetjmp(callee.Name) && len(in.Args) > 1:
		return l.setjmp(in)
	case callee.Name == "__cupel_next_variadic_type" && len(in.Args) == 2:
		return one(l.nextType(l.scalar(in.Args[1])))
	case l.reportsFault(in, callee.Name):
		return nil
	}
	for _, bundle := range in.Bundles {
		if bundle.Tag != "kcfi" {
			unmodelled("a call with the operand bundle %q", bundle.Tag)
		}
	}
	out := ir.Instr{Op: ir.Call, Extra: l.Results(l.scalars(in.Type))}
	args, temporaries := l.arguments(in, callee, &out)
	out.Flags |= l.rustCallFlags(callee)
	if in.Op == bitcode.Invoke {
		out.Op = ir.Invoke
		unwinding, returned := l.edges(in.Blocks[1:]), l.NewBlock()
		l.Emit(out, args...)
		l.Link(returned)
		l.follow(unwinding)
		l.Block = returned
	} else {
		l.Emit(out, args...)
	}
	for _, temporary := range temporaries {
		l.Effect(ir.LifetimeEnd, temporary)
	}
	if callee != nil && callee.Defined && !l.module.isForeign() {
		return out.Extra.Results
	}
	return l.obligeReturned(in, out.Extra.Results)
}

// directCallee returns the function that a call names, or nil.
func (l *lowering) directCallee(in *bitcode.Instr) *bitcode.Global {
	if g := l.body.Global(in.Args[0]); g != nil && g.Kind == bitcode.Function {
		return g
	}
	return nil
}

// obligeReturned checks the values that a call says it may get.
// What it says of the memory they point to is often only the optimiser's idea of malloc.
func (l *lowering) obligeReturned(in *bitcode.Instr, values []ir.Value) []ir.Value {
	stated := *in.Attributes.Result
	l.addAttached(in, &stated)
	promises := bitcode.ValueAttributes{NoUndef: stated.NoUndef, NonNull: stated.NonNull, Ranges: stated.Ranges}
	return l.oblige(values, &promises, "the result")
}

// arguments returns a call's operands, and the stack blocks to end once it returns.
func (l *lowering) arguments(in *bitcode.Instr, callee *bitcode.Global, out *ir.Instr) (args, temporaries []ir.Value) {
	args = append(make([]ir.Value, 0, len(in.Args)+1), l.scalar(in.Args[0]))
	fixed, pass := len(in.Elem.Fields), l.passed
	if takesText(l.calleeName(in)) {
		pass = l.text
	}
	for i, id := range in.Args[1 : 1+fixed] {
		promises := in.Attributes.Param(i)
		values := l.requireDefined(pass(id), promises)
		if promises.ByValue != nil {
			values = one(l.copyByValue(values[0], promises))
			temporaries = append(temporaries, values[0])
		} else if l.module.isForeign() {
			values = l.oblige(values, promises, "an argument")
		}
		if t := promises.StructReturn; t != nil && len(args) == 1 {
			out.Flags, out.Imm = ir.ResultInMemory, t.Size
		}
		args = append(args, values...)
	}
	// A call without a prototype looks variadic, whatever it calls.
	if !in.Elem.Variadic || callee != nil && !l.body.ValueType(callee).Variadic && len(in.Args) == 1+fixed {
		return args, temporaries
	}
	out.Flags |= ir.Variadic
	if in.Flags&bitcode.MustTail != 0 && l.Func.Variadic {
		return append(args, l.variadicArea()), temporaries
	}
	temporaries = append(temporaries, l.packVariadic(in, out.Extra)...)
	return append(args, temporaries[len(temporaries)-1]), temporaries
}

func (l *lowering) copyByValue(original ir.Value, promises *bitcode.ValueAttributes) ir.Value {
	t := promises.ByValue
	duplicate := l.temporary(t.Size, max(t.Align, promises.Align))
	l.Copy(duplicate, original, l.Size(t.Size), 1, 1, 0)
	return duplicate
}

// callExternal calls a function by name. The result may be Void.
func (l *lowering) callExternal(name string, result ir.Type, args ...ir.Value) ir.Value {
	callee := l.Const(ir.Const{Type: l.Target.Pointer(), Symbol: l.module.external(name)})
	if result.Kind == ir.Void {
		l.Call(callee, nil, args...)
		return 0
	}
	return l.Call(callee, []ir.Type{result}, args...)[0]
}

// assembly lowers inline assembly that has no instruction. An output keeps the value of the
// input that is tied to it, or else gets whatever its register held.
func (l *lowering) assembly(in *bitcode.Instr, asm *bitcode.Constant) []ir.Value {
	if asm.Text == rustCPUID {
		return l.noFeatures(in)
	}
	if strings.TrimSpace(asm.Text) != "" {
		unmodelled("the inline assembly %.60q", asm.Text)
	}
	results := make([][]ir.Value, 0, 1)
	var outputs []func(input bitcode.ValueID)
	args := in.Args[1:]
	for constraint := range strings.SplitSeq(asm.Constraints, ",") {
		switch {
		case constraint == "" || constraint[0] == '~':
		case constraint[0] == '=' && !strings.Contains(constraint, "*"):
			i := len(results)
			results = append(results, nil)
			outputs = append(outputs, func(input bitcode.ValueID) { results[i] = l.value(input) })
		case constraint[0] == '=':
			place := access{pointer: l.scalar(args[0]), align: 1}
			outputs = append(outputs, func(input bitcode.ValueID) { l.store(l.body.TypeOf(input), place, l.value(input)) })
			args = args[1:]
		default:
			first, _, _ := strings.Cut(constraint, "|")
			if tied, err := strconv.Atoi(first); err == nil {
				outputs[tied](args[0])
			}
			args = args[1:]
		}
	}
	for i, values := range results {
		t := in.Type
		if len(results) > 1 {
			t = t.Fields[i]
		}
		if values == nil {
			results[i] = l.eachLane(t, nil, func(t ir.Type, _ []ir.Value) ir.Value { return l.Arbitrary(t) })
		} else if !slices.EqualFunc(values, l.scalars(t), func(v ir.Value, t ir.Type) bool { return l.TypeOf(v) == t }) {
			unmodelled("inline assembly that ties operands of different types")
		}
	}
	return slices.Concat(results...)
}
