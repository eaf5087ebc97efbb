package ir

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

var opNames = [opCount]string{
	Invalid: "invalid",
	Add:     "add", Sub: "sub", Mul: "mul", UDiv: "udiv", SDiv: "sdiv", URem: "urem", SRem: "srem",
	And: "and", Or: "or", Xor: "xor", Shl: "shl", LShr: "lshr", AShr: "ashr",
	Eq: "eq", Ne: "ne", ULess: "uless", ULessEq: "ulesseq", SLess: "sless", SLessEq: "slesseq",
	UAddOverflow: "uaddoverflow", SAddOverflow: "saddoverflow", SSubOverflow: "ssuboverflow",
	UMulOverflow: "umuloverflow", SMulOverflow: "smuloverflow",
	PopCount: "popcount", LeadingZeros: "leadingzeros", TrailingZeros: "trailingzeros",
	ZeroExtend: "zeroextend", SignExtend: "signextend", Extract: "extract", Concat: "concat",
	Move: "move", IntToPtr: "inttoptr", Select: "select", Freeze: "freeze", Undef: "undef", Phi: "phi",
	FAdd: "fadd", FSub: "fsub", FMul: "fmul", FDiv: "fdiv", FRem: "frem", FMulAdd: "fmuladd",
	FSqrt: "fsqrt", FRound: "fround", FCompare: "fcompare", FConvert: "fconvert",
	FToSInt: "ftosint", FToUInt: "ftouint", SIntToF: "sinttof", UIntToF: "uinttof",
	PtrAdd: "ptradd", Alloca: "alloca", LifetimeStart: "lifetimestart", LifetimeEnd: "lifetimeend",
	Protect: "protect", StackSave: "stacksave", StackRestore: "stackrestore",
	Load: "load", Store: "store", Copy: "copy", Fill: "fill", Fence: "fence", Call: "call",
	Check: "check", Defined: "defined", Dereferences: "dereferences", Name: "name", Landing: "landing",
	Jump: "jump", Branch: "branch", Switch: "switch", Invoke: "invoke", Return: "return",
	Unwind: "unwind", Fail: "fail", Unmodelled: "unmodelled",
}

func (op Op) String() string {
	if op < opCount {
		return opNames[op]
	}
	return fmt.Sprintf("op%d", uint8(op))
}

// flagNames is in the order of the flags' bits.
var flagNames = strings.Fields(`nsw nuw exact disjoint nonnegative samesign nonzero nonans noinfinities
	inbounds sameobject offset saturating mayoverlap volatile atomic variadic startsdead resultinmemory total
	panics returns opens closes member`)

func (flags Flags) String() string {
	var names []string
	for bit, name := range flagNames {
		if flags>>bit&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}

func (c Const) String() string {
	switch {
	case c.Undef:
		return "undef:" + c.Type.String()
	case c.Symbol != nil && c.Bits == 0:
		return "@" + printable(c.Symbol.Name)
	case c.Symbol != nil:
		return fmt.Sprintf("@%s+%d", printable(c.Symbol.Name), c.Bits)
	}
	value := c.Wide
	if value == nil {
		value = new(big.Int).SetUint64(c.Bits)
	}
	if c.Type.IsFloat() || value.BitLen() > 16 {
		return fmt.Sprintf("%#x:%s", value, c.Type)
	}
	return fmt.Sprintf("%d:%s", value, c.Type)
}

// printable quotes a name unless it is plain text.
func printable(name string) string {
	if quoted := strconv.Quote(name); len(quoted) != len(name)+2 {
		return quoted
	}
	return name
}

// String lists f, one instruction a line.
func (f *Func) String() string {
	var out strings.Builder
	params := make([]string, f.Params)
	for i := range params {
		params[i] = f.declaration(Value(i))
	}
	fmt.Fprintf(&out, "func @%s(%s)", f.name(), strings.Join(params, ", "))
	for _, t := range f.Results {
		fmt.Fprintf(&out, " %s", t)
	}
	if f.Variadic {
		out.WriteString(" variadic")
	}
	if f.Strict {
		out.WriteString(" strict")
	}
	out.WriteString("\n")
	for _, b := range f.Blocks {
		fmt.Fprintf(&out, "b%d:\n", b.Index)
		for i := range b.Instrs {
			fmt.Fprintf(&out, "  %s\n", f.Format(b, &b.Instrs[i]))
		}
	}
	return out.String()
}

// Format lists one instruction of the block b.
func (f *Func) Format(b *Block, in *Instr) string {
	words := append([]string{in.Op.String()}, f.qualifiers(in)...)
	if len(in.Args) > 0 {
		words = append(words, f.operands(b, in))
	}
	if in.Op.IsTerminator() && len(b.Succs) > 0 {
		words = append(words, "->")
		for _, succ := range b.Succs {
			words = append(words, fmt.Sprintf("b%d", succ.Index))
		}
	}
	if in.Extra != nil && in.Extra.Text != "" {
		words = append(words, strconv.Quote(in.Extra.Text))
	}
	var results []string
	for v := range in.Results() {
		results = append(results, f.declaration(v))
	}
	if results == nil {
		return strings.Join(words, " ")
	}
	return strings.Join(results, ", ") + " = " + strings.Join(words, " ")
}

func (f *Func) qualifiers(in *Instr) []string {
	var words []string
	if in.Op == Check || in.Op == Fail {
		words = append(words, in.Kind.String())
	}
	if in.Flags != 0 {
		words = append(words, in.Flags.String())
	}
	if in.Ordering != Relaxed {
		words = append(words, in.Ordering.String())
	}
	if in.Op >= FAdd && in.Op <= UIntToF && in.Rounding != TowardZero {
		words = append(words, fmt.Sprintf("rounding=%d", in.Rounding))
	}
	switch {
	case in.Op == Copy:
		words = append(words, fmt.Sprintf("[%d,%d]", uint32(in.Imm), in.Imm>>32))
	case in.Imm != 0:
		words = append(words, fmt.Sprintf("[%d]", in.Imm))
	}
	if in.Var != 0 {
		words = append(words, strconv.Quote(f.Debug.Variable(in.Var).Name))
	}
	return words
}

func (f *Func) operands(b *Block, in *Instr) string {
	operands := make([]string, len(in.Args))
	for i, v := range in.Args {
		operands[i] = fmt.Sprintf("%%%d", v)
		if v.IsConst() && f.has(v) {
			operands[i] = f.Consts[^v].String()
		}
		if in.Op == Phi && i < len(b.Preds) {
			operands[i] += fmt.Sprintf(" from b%d", b.Preds[i].Index)
		}
	}
	return strings.Join(operands, ", ")
}

func (f *Func) declaration(v Value) string {
	if !f.has(v) {
		return fmt.Sprintf("%%%d", v)
	}
	return fmt.Sprintf("%%%d:%s", v, f.TypeOf(v))
}

// has reports whether v is one of f's registers or constants.
func (f *Func) has(v Value) bool { return int(v) < len(f.Regs) && int(^v) < len(f.Consts) }

func (f *Func) name() string {
	if f.Symbol == nil {
		return ""
	}
	return printable(f.Symbol.Name)
}
