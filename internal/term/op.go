package term

import "math/bits"

// Op is an operator. Unless its comment says otherwise, operands and result have one width.
type Op uint8

// The operators.
const (
	_      Op = iota
	Const     // see Table.Uint and Table.Big
	Var       // see Table.VarIndex
	Choice    // see Table.Cases

	Not
	Extract    // Width bits of A, from bit Imm up
	SignExtend // A, widened to Width
	Select     // element A of the uninterpreted array numbered Imm
	Lookup     // entry A of the constant table numbered Imm; see Table.Entries
	PopCount
	LeadingZeros
	TrailingZeros

	And
	Or // never Boolean: that is a complemented And
	Xor
	Add
	Sub
	Mul
	UDiv
	URem
	SDiv
	SRem
	Shl
	LShr
	AShr
	Concat // A above B

	// Predicates, whose result is Boolean.
	Eq
	ULess
	SLess
	UAddOverflow
	SAddOverflow
	SSubOverflow
	UMulOverflow
	SMulOverflow

	Ite // B if A, else C

	opCount
)

var opNames = [opCount]string{
	"none", "const", "var", "choice", "not", "extract", "sext", "select", "lookup", "popcount", "clz", "ctz",
	"and", "or", "xor", "add", "sub", "mul", "udiv", "urem", "sdiv", "srem", "shl", "lshr", "ashr", "concat",
	"eq", "ult", "slt", "uaddo", "saddo", "ssubo", "umulo", "smulo", "ite",
}

func (op Op) String() string { return opNames[op] }

// Arity is how many of a Node's A, B and C the operator uses.
func (op Op) Arity() int {
	switch {
	case op < Not:
		return 0
	case op < And:
		return 1
	case op < Ite:
		return 2
	default:
		return 3
	}
}

// IsPredicate reports whether op compares two words.
func (op Op) IsPredicate() bool { return op >= Eq && op < Ite }

func (op Op) commutes() bool {
	const commuting = 1<<And | 1<<Or | 1<<Xor | 1<<Add | 1<<Mul | 1<<Eq |
		1<<UAddOverflow | 1<<SAddOverflow | 1<<UMulOverflow | 1<<SMulOverflow
	return uint64(commuting)>>op&1 != 0
}

// Mask returns the word whose low width bits are set.
func Mask(width uint32) uint64 { return 1<<width - 1 }

// Signed reads the low width bits of x as a two's complement number.
func Signed(x uint64, width uint32) int64 { return int64(x<<(64-width)) >> (64 - width) }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Apply is the meaning of the operators whose operands have one width, of at most 64 bits.
// A unary operator ignores b.
func Apply(op Op, width uint32, a, b uint64) uint64 {
	mask := Mask(width)
	switch op {
	case Not:
		return a ^ mask
	case PopCount:
		return uint64(bits.OnesCount64(a))
	case LeadingZeros:
		return uint64(width) - uint64(bits.Len64(a))
	case TrailingZeros:
		return min(uint64(bits.TrailingZeros64(a)), uint64(width))
	case And:
		return a & b
	case Or:
		return a | b
	case Xor:
		return a ^ b
	case Add:
		return (a + b) & mask
	case Sub:
		return (a - b) & mask
	case Mul:
		return a * b & mask
	case UDiv:
		if b == 0 {
			return mask
		}
		return a / b
	case URem:
		if b == 0 {
			return a
		}
		return a % b
	case SDiv:
		if b == 0 {
			return uint64(^(Signed(a, width)>>63)|1) & mask
		}
		return uint64(Signed(a, width)/Signed(b, width)) & mask
	case SRem:
		if b == 0 {
			return a
		}
		return uint64(Signed(a, width)%Signed(b, width)) & mask
	case Shl:
		return a << b & mask
	case LShr:
		return a >> b
	case AShr:
		return uint64(Signed(a, width)>>b) & mask
	case Eq:
		return bit(a == b)
	case ULess:
		return bit(a < b)
	case SLess:
		return bit(Signed(a, width) < Signed(b, width))
	case UAddOverflow:
		return bit((a+b)&mask < a)
	case SAddOverflow:
		return (^(a ^ b) & (a ^ (a + b))) >> (width - 1) & 1
	case SSubOverflow:
		return ((a ^ b) & (a ^ (a - b))) >> (width - 1) & 1
	case UMulOverflow:
		high, low := bits.Mul64(a, b)
		return bit(high != 0 || low > mask)
	case SMulOverflow:
		product, ok := mulSigned(Signed(a, width), Signed(b, width))
		return bit(!ok || product != Signed(uint64(product), width))
	default:
		panic("term: Apply of " + op.String())
	}
}

func mulSigned(a, b int64) (product int64, ok bool) {
	high, low := bits.Mul64(uint64(a), uint64(b))
	high -= uint64(a>>63&b) + uint64(b>>63&a)
	return int64(low), int64(high) == int64(low)>>63
}

// ApplyNode is the meaning of any unary or binary node whose operands and result have at most
// 64 bits, but for Select, which only a Model gives a meaning.
func (t *Table) ApplyNode(n Node, a, b uint64) uint64 {
	switch n.Op {
	case Extract:
		return a >> n.Imm & Mask(n.Width)
	case SignExtend:
		return uint64(Signed(a, t.Width(n.A))) & Mask(n.Width)
	case Concat:
		return a<<t.Width(n.B) | b
	case Lookup:
		return t.tables[n.Imm][a]
	default:
		return Apply(n.Op, t.Width(n.A), a, b)
	}
}
