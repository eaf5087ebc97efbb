package bitcode

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// speller writes what the reader found as words, in the order in which llvm-dis writes them. It
// leaves out punctuation, pointer types, and most operands' types.
type speller struct {
	*Scope
	globals []string
	body    *Body
	locals  map[ValueID]string
	words   []string
}

func (s *speller) say(words ...string) { s.words = append(s.words, words...) }

func (s *speller) number(n uint64) { s.say(strconv.FormatUint(n, 10)) }

func (s *speller) typ(t *Type) {
	switch t.Kind {
	case IntegerType:
		s.say(fmt.Sprint("i", t.Bits))
	case VectorType, ScalableVectorType, ArrayType:
		s.number(t.Len)
		s.typ(t.Elem)
	case StructType:
		if t.Name != "" {
			s.say("%" + t.Name)
			return
		}
		for _, field := range t.Fields {
			s.typ(field)
		}
	default:
		if t.IsFloat() {
			s.say([]string{"half", "bfloat", "float", "double", "x86_fp80", "fp128", "ppc_fp128"}[t.Kind-HalfType])
		}
	}
}

func (s *speller) scalar(t *Type, n *big.Int) {
	switch t.Kind {
	case FloatType:
		s.say(floatWord(float64(math.Float32frombits(uint32(n.Uint64())))))
	case DoubleType:
		s.say(floatWord(math.Float64frombits(n.Uint64())))
	case HalfType, BFloatType, X87Type:
		s.say(fmt.Sprintf("0x%c%0*X", map[TypeKind]rune{HalfType: 'H', BFloatType: 'R', X87Type: 'K'}[t.Kind], t.Bits/4, n))
	case QuadType, DoubleDoubleType:
		digits := fmt.Sprintf("%032X", n)
		s.say("0x" + "LM"[t.Kind-QuadType:][:1] + digits[16:] + digits[:16])
	default:
		if t.Bits == 1 {
			s.say(strconv.FormatBool(n.Sign() != 0))
		} else {
			s.say(new(big.Int).Sub(n, new(big.Int).Lsh(big.NewInt(int64(n.Bit(int(t.Bits)-1))), uint(t.Bits))).String())
		}
	}
}

func floatWord(f float64) string { return "float:" + strconv.FormatFloat(f, 'g', -1, 64) }

func (s *speller) value(id ValueID) {
	if !s.IsConstant(id) {
		s.say(s.locals[id])
		return
	}
	switch c := must(s.Constant(id)); c.Kind {
	case Zero, Scalar:
		if c.Type.Bits != 0 && c.Type.Kind != PointerType {
			s.scalar(c.Type, c.Big())
		}
	case Undef, Poison:
		s.say(map[ConstantKind]string{Undef: "undef", Poison: "poison"}[c.Kind])
	case Aggregate:
		s.values(written(c.Type, c.Elements)...)
	case Data:
		s.data(&c)
	case Address:
		s.say(s.globals[c.Target])
	case BlockAddress:
		s.say("blockaddress", s.globals[c.Target])
	case Expression:
		s.instruction(c.Expr)
	default:
		s.say("asm", `"`+c.Text, `"`+c.Constraints)
	}
}

// written keeps one lane of a vector that may be written as a splat.
func written[T comparable](t *Type, members []T) []T {
	if t.IsVector() && len(slices.Compact(slices.Clone(members))) == 1 {
		return members[:1]
	}
	return members
}

func (s *speller) data(c *Constant) {
	if c.Type.Kind == ArrayType && c.Type.Elem.Bits == 8 {
		s.say(`"` + text(c.Numbers))
		return
	}
	for _, n := range written(c.Type, c.Numbers) {
		s.scalar(c.Type.Elem, new(big.Int).SetUint64(n))
	}
}

func (s *speller) values(ids ...ValueID) {
	for _, id := range ids {
		s.value(id)
	}
}

func (s *speller) labels(blocks ...uint32) {
	for _, block := range blocks {
		s.say(fmt.Sprintf("%%block:%d", block))
	}
}

var flagWords = []struct {
	flag Flags
	word string
}{
	{InBounds, "inbounds"}, {NoUnsignedWrap, "nuw"}, {NoSignedWrap, "nsw"}, {Exact, "exact"}, {Disjoint, "disjoint"},
	{NonNegative, "nneg"}, {SameSign, "samesign"}, {NoNaNs, "nnan"}, {NoInfinities, "ninf"},
	{Atomic, "atomic"}, {Weak, "weak"}, {Volatile, "volatile"},
}

func (s *speller) opcode(in *Instr) {
	s.say(in.Op.String())
	flags := in.Flags
	if in.Op == GetElementPtr && flags&(InBounds|NoSignedWrap) == NoSignedWrap {
		s.say("nusw")
	}
	if in.Op == GetElementPtr || in.Op == CmpXchg || in.Op == AtomicRMW {
		flags &^= NoSignedWrap | Atomic
	}
	for _, f := range flagWords {
		if flags&f.flag != 0 {
			s.say(f.word)
		}
	}
	switch in.Op {
	case ICmp:
		s.say(strings.Fields("eq ne ugt uge ult ule sgt sge slt sle")[in.Variant-IntEQ])
	case FCmp:
		s.say(strings.Fields("false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true")[in.Variant])
	case AtomicRMW:
		s.say(strings.Fields("xchg add sub and nand or xor max min umax umin fadd fsub fmax fmin")[in.Variant])
	}
}

func (s *speller) instruction(in *Instr) {
	s.opcode(in)
	switch {
	case in.Op == Call || in.Op == Invoke || in.Op == CallBr:
		s.call(in)
	case in.Op == Phi || in.Op == Switch:
		s.typ(s.body.TypeOf(in.Args[0]))
		for i, arg := range in.Args {
			s.value(arg)
			s.labels(in.Blocks[i])
		}
		return
	case in.Op == Store:
		s.typ(s.body.TypeOf(in.Args[1]))
		s.values(in.Args[1], in.Args[0])
	case in.Op == Alloca:
		s.typ(in.Elem)
		if !s.IsConstant(in.Args[0]) || must(s.Constant(in.Args[0])).Bits != 1 {
			s.value(in.Args[0])
		}
	case in.Op.IsCast() || in.Op == VAArg:
		s.value(in.Args[0])
		s.typ(in.Type)
	case in.Op == GetElementPtr:
		s.typ(in.Elem)
		s.values(in.Args...)
	case in.Op == ShuffleVector:
		s.values(in.Args[:2]...)
		s.number(in.Type.Len)
		if mask := must(s.Constant(in.Args[2])); mask.Kind == Data {
			s.data(&mask)
		}
	default:
		if in.Op <= FRem || in.Op == Load || in.Op == LandingPad || in.Op == InsertValue || in.Op == InsertElement {
			s.typ(in.Type)
		}
		if in.Flags&Cleanup != 0 {
			s.say("cleanup")
		}
		s.values(in.Args...)
	}
	s.labels(in.Blocks...)
	for _, index := range in.Indices {
		s.number(uint64(index))
	}
	if in.Align != 0 {
		s.say("align")
		s.number(in.Align)
	}
}

func (s *speller) call(in *Instr) {
	s.attributes(in.Attributes.Result)
	s.typ(in.Type)
	s.value(in.Args[0])
	for i, arg := range in.Args[1:] {
		if i >= len(in.Elem.Fields) || in.Elem.Fields[i].Kind != MetadataType {
			s.attributes(in.Attributes.Param(i))
			s.value(arg)
		} else if n := must(s.Node(Ref(arg))); n.Kind == ValueNode {
			s.value(n.Value())
		}
	}
	for _, bundle := range in.Bundles {
		s.say(`"` + bundle.Tag)
		s.values(bundle.Args...)
	}
}

func (s *speller) attributes(a *ValueAttributes) {
	for _, attribute := range []struct {
		word    string
		present bool
		number  uint64
	}{
		{"noundef", a.NoUndef, 0}, {"nonnull", a.NonNull, 0}, {"byval", a.ByValue != nil, 0}, {"sret", a.StructReturn != nil, 0},
		{"align", a.Align != 0, a.Align}, {"dereferenceable", a.Dereferenceable != 0, a.Dereferenceable},
		{"dereferenceable_or_null", a.DereferenceableOrNull != 0, a.DereferenceableOrNull}, {"range", a.Ranges != nil, 0},
	} {
		if attribute.present {
			s.say(attribute.word)
		}
		if attribute.number != 0 {
			s.number(attribute.number)
		}
	}
}
