package llvm

import (
	"slices"
	"strings"

	"cupel/internal/check"
	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

const handlerPrefix = "__ubsan_handle_"

// handler is a function of the undefined-behaviour sanitizer. Its first argument points to a
// source position followed by descriptions of types, and the rest are the operands.
type handler struct {
	name  string
	kind  check.Kind
	plain string // the message when the operands are not known
	text  string // {v} is the next operand, and {0} and {1} are the types
	types []int  // which type each operand has
}

// handlers is in the order of the argument of llvm.ubsantrap.
var handlers = []handler{
	{"add_overflow", check.Overflow, "a sum does not fit in its type", "{v} + {v} does not fit in {0}", []int{0, 0}},
	{"builtin_unreachable", check.Unreachable, "", "", nil},
	{"cfi_check_fail", check.BadCall, "a control-flow integrity check fails", "", nil},
	{"divrem_overflow", check.Division, "", "{v} cannot be divided by {v} in {0}", []int{0, 0}},
	{"dynamic_type_cache_miss", check.InvalidValue, "an object has the wrong dynamic type", "", nil},
	{"float_cast_overflow", check.FloatToInt, "", "{v} is outside the range of {1}", []int{0}},
	{"function_type_mismatch", check.BadCall, "a function is called through a pointer of another type", "", nil},
	{"implicit_conversion", check.Conversion, "", "{v} is not a value of {1}", []int{0}},
	{"invalid_builtin", check.InvalidValue, "a builtin function is given an argument that it does not allow", "", nil},
	{"invalid_objc_cast", check.InvalidValue, "an object is cast to a class that it does not have", "", nil},
	{"load_invalid_value", check.InvalidValue, "a value is not one of its type", "{v} is not a value of {0}", []int{0}},
	{"missing_return", check.Unreachable, "the function ends without returning a value", "", nil},
	{"mul_overflow", check.Overflow, "a product does not fit in its type", "{v} * {v} does not fit in {0}", []int{0, 0}},
	{"negate_overflow", check.Overflow, "a negation does not fit in its type", "-({v}) does not fit in {0}", []int{0}},
	{"nullability_arg", check.Null, "an argument must not be null", "", nil},
	{"nullability_return", check.Null, "the result must not be null", "", nil},
	{"nonnull_arg", check.Null, "an argument must not be null", "", nil},
	{"nonnull_return", check.Null, "the result must not be null", "", nil},
	{"out_of_bounds", check.Bounds, "an index is outside its array", "index {v} is outside {0}", []int{1}},
	{"pointer_overflow", check.PointerArithmetic, "", "", nil},
	{"shift_out_of_bounds", check.Shift, "", "{v} of type {0} cannot be shifted by {v}", []int{0, 1}},
	{"sub_overflow", check.Overflow, "a difference does not fit in its type", "{v} - {v} does not fit in {0}", []int{0, 0}},
	{"type_mismatch", check.InvalidValue, "a pointer is null, misaligned or points to too little memory", "", nil},
	{"alignment_assumption", check.Alignment, "a pointer is not as aligned as is assumed", "", nil},
	{"vla_bound_not_positive", check.Bounds, "an array's length is not positive", "an array's length is {v}, which is not positive", []int{0}},
}

// assertionHandlers says which argument of each C library's handler is the expression's text.
var assertionHandlers = map[string]int{"__assert_fail": 0, "__assert_rtn": 3, "__assert_func": 3}

func findHandler(callee string) *handler {
	if name, ok := strings.CutPrefix(callee, handlerPrefix); ok {
		name = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, "_abort"), "_minimal"), "_v1")
		// This one is called on every miss of a cache, and only then looks for a fault.
		if i := slices.IndexFunc(handlers, func(h handler) bool { return h.name == name }); i >= 0 && name != "dynamic_type_cache_miss" {
			return &handlers[i]
		}
	}
	return nil
}

// reportsFault ends the block with a Fail if the callee does nothing but report one.
func (l *lowering) reportsFault(in *bitcode.Instr, callee string) bool {
	if i, ok := assertionHandlers[callee]; ok && i+1 < len(in.Args) && l.body.TypeOf(in.Args[i+1]).Kind == bitcode.PointerType {
		l.Fail(check.Assertion, "%s", l.scalar(in.Args[i+1]))
		return true
	}
	h := findHandler(callee)
	if h != nil {
		l.failAs(h, in, nil)
	}
	return h != nil
}

func (l *lowering) sanitizerTrap(code ir.Value) {
	if i, _ := l.Known(code); i < uint64(len(handlers)) {
		l.Fail(handlers[i].kind, handlers[i].plain)
	} else {
		l.Fail(check.Abort, "a sanitizer's check fails")
	}
}

// lowerHandlerBlock lowers a block that only packs operands into words and calls a handler, and
// reports whether this is one. The packing is left out.
func (l *lowering) lowerHandlerBlock(instrs []bitcode.Instr) bool {
	if instrs[len(instrs)-1].Op != bitcode.Unreachable {
		return false
	}
	for i := range instrs {
		switch in := &instrs[i]; in.Op {
		case bitcode.ZExt, bitcode.BitCast, bitcode.PtrToInt:
		case bitcode.Store:
			if slot := l.body.Definition(in.Args[0]); slot == nil || slot.Op != bitcode.Alloca {
				return false
			}
		case bitcode.Call:
			callee := l.directCallee(in)
			if callee == nil || callee.Defined || findHandler(callee.Name) == nil {
				return false
			}
			l.locate(in)
			l.failAs(findHandler(callee.Name), in, instrs[:i])
			return true
		default:
			return false
		}
	}
	return false
}

// unpack returns the value that the packing instructions turned into id.
func unpack(id bitcode.ValueID, packing []bitcode.Instr) bitcode.ValueID {
	for _, in := range slices.Backward(packing) {
		if in.Result == id {
			id = in.Args[0]
		} else if in.Op == bitcode.Store && in.Args[0] == id {
			id = in.Args[1]
		}
	}
	return id
}

func (l *lowering) failAs(h *handler, call *bitcode.Instr, packing []bitcode.Instr) {
	kind := h.kind
	if kind == check.Overflow && len(call.Args) > 1 {
		if types := l.describedTypes(call.Args[1]); len(types) > 0 && types[0].info&1 == 0 {
			kind = check.UnsignedOverflow
		}
	}
	if text, args, ok := l.explain(h, call, packing); ok {
		l.Fail(kind, text, args...)
	} else {
		l.Fail(kind, h.plain)
	}
}

func (l *lowering) explain(h *handler, call *bitcode.Instr, packing []bitcode.Instr) (text string, args []ir.Value, ok bool) {
	if h.text == "" || len(call.Args) < 2+len(h.types) {
		return "", nil, false
	}
	types := l.describedTypes(call.Args[1])
	if len(types) <= slices.Max(h.types) {
		return "", nil, false
	}
	text = h.text
	for i, which := range h.types {
		v, verb := l.operandOf(types[which], l.scalar(unpack(call.Args[2+i], packing)), h.name == "out_of_bounds")
		if verb == "" {
			return "", nil, false
		}
		text, args = strings.Replace(text, "{v}", verb, 1), append(args, v)
	}
	return strings.NewReplacer("{0}", types[0].name, "{1}", types[len(types)-1].name).Replace(text), args, true
}

// describedType is the sanitizer's description of a type.
type describedType struct {
	name       string // ready for Extra.Text
	kind, info uint64
}

// The kinds of describedType.
const (
	describedInteger = 0 // info is twice the logarithm of the width, plus 1 if it is signed
	describedFloat   = 1 // info is the width
	describedBitInt  = 2
)

// operandOf gives an operand its own type, and returns its verb, or "" if it cannot be shown.
func (l *lowering) operandOf(d describedType, v ir.Value, extended bool) (_ ir.Value, verb string) {
	switch t := l.TypeOf(v); {
	case t.IsFloat():
		return v, "%f"
	case t.Kind != ir.Integer:
	case d.kind == describedFloat && (d.info == 32 || d.info == 64) && uint64(t.Bits) >= d.info:
		return l.Move(l.Extract(v, 0, uint32(d.info)), map[uint64]ir.Type{32: ir.F32, 64: ir.F64}[d.info]), "%f"
	case d.kind == describedInteger || d.kind == describedBitInt:
		bits := uint64(1) << min(d.info>>1, 32)
		if bits > uint64(t.Bits) && d.kind == describedInteger && t == l.Target.Size() && !extended {
			return v, "" // it is the address of the operand
		}
		if bits < uint64(t.Bits) && !extended {
			v = l.Extract(v, 0, uint32(bits))
		}
		return v, [...]string{"%u", "%d"}[d.info&1]
	}
	return v, ""
}

// describedTypes reads the types from a handler's static data.
func (l *lowering) describedTypes(data bitcode.ValueID) (types []describedType) {
	for _, field := range l.fieldsOf(data) {
		parts := l.fieldsOf(field)
		if len(parts) != 3 {
			continue
		}
		var name []byte
		for _, c := range must(l.body.Constant(parts[2])).Numbers {
			if c != 0 {
				name = append(name, byte(c))
			} else {
				break
			}
		}
		quoted := strings.NewReplacer("'", "`", "%", "%%").Replace(string(name))
		types = append(types, describedType{quoted, must(l.body.Constant(parts[0])).Bits, must(l.body.Constant(parts[1])).Bits})
	}
	return types
}

// fieldsOf returns the members of the variable that a constant points to.
func (l *lowering) fieldsOf(pointer bitcode.ValueID) []bitcode.ValueID {
	if !l.body.IsConstant(pointer) {
		return nil
	}
	if c := must(l.body.Constant(pointer)); c.Kind == bitcode.Expression {
		pointer = c.Expr.Args[0] // with typed pointers, a cast
	}
	if g := l.body.Global(pointer); g != nil && g.Kind == bitcode.Variable && g.Defined {
		return must(l.body.Constant(g.Value)).Elements
	}
	return nil
}
