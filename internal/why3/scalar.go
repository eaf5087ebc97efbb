package why3

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"cupel/internal/ir"
)

// Models chooses what the theories mean. The zero value is exact.
type Models struct {
	MathematicalIntegers bool // in place of bit-vectors; they still wrap
	RealFloats           bool // in place of IEEE 754: nothing rounds, and there are no NaNs or infinities
	DummyMemory          bool // declares the operations on memory, and defines none
}

// integer is the theory of one width.
type integer struct {
	Bits         int
	Mathematical bool
	Carrier      *integer // set if values are held in a wider integer
}

// widestBitVector is the last width at which Why3's library converts to all the others.
const widestBitVector = 128

func (m Models) integer(width int) integer {
	i := integer{Bits: width, Mathematical: width > 1 && (m.MathematicalIntegers || width > widestBitVector)}
	if native := max(8, 1<<bits.Len(uint(width-1))); !i.Mathematical && native != width {
		carrier := m.integer(native)
		i.Carrier = &carrier
	}
	return i
}

func (i integer) Module() string { return "I" + strconv.Itoa(i.Bits) }
func (i integer) Type() string   { return "i" + strconv.Itoa(i.Bits) }

func (i integer) apply(operation string, args ...string) string {
	return apply(i.Module()+"."+operation, args...)
}

func power(exponent int) *big.Int { return new(big.Int).SetBit(new(big.Int), exponent, 1) }

func ones(width int) *big.Int { return new(big.Int).Sub(power(width), big.NewInt(1)) }

// Literal spells the low bits of any kind of Go integer.
func (i integer) Literal(number any) string {
	n, _ := new(big.Int).SetString(fmt.Sprint(number), 10)
	switch n.And(n, ones(i.Bits)); {
	case i.Bits == 1:
		return strconv.FormatBool(n.Sign() != 0)
	case i.Carrier != nil:
		return fmt.Sprintf("(%s.wrap %s)", i.Module(), i.Carrier.Literal(n))
	case n.BitLen() > 16:
		return fmt.Sprintf("(%#x:%s)", n, i.Type())
	default:
		return fmt.Sprintf("(%d:%s)", n, i.Type())
	}
}

// resize truncates a term of this type, or extends it.
func (i integer) resize(term string, to integer, signed bool) string {
	switch {
	case i.Bits == to.Bits:
		return term
	case i.Bits == 1 && signed:
		return choose(term, to.Literal(-1), to.Literal(0))
	case i.Bits == 1:
		return choose(term, to.Literal(1), to.Literal(0))
	case i.Carrier != nil && signed:
		return i.Carrier.resize(i.apply("signed", term), to, signed)
	case i.Carrier != nil:
		return i.Carrier.resize(i.apply("widen", term), to, signed)
	case to.Carrier != nil:
		return to.apply("wrap", i.resize(term, *to.Carrier, signed))
	case to.Bits < i.Bits:
		return apply(to.Module()+"_"+i.Module()+".trunc", term)
	case signed:
		return apply(i.Module()+"_"+to.Module()+".sext", term)
	default:
		return apply(i.Module()+"_"+to.Module()+".zext", term)
	}
}

// extract gives the bits of a term from low up.
func (i integer) extract(term string, low int, to integer) string {
	switch {
	case low > 0 && i.Mathematical:
		return to.apply("of_int", apply("Euclid.div", i.apply("to_uint", term), power(low).String()))
	case low > 0:
		term = i.apply("lsr_bv", term, i.Literal(low))
	}
	return i.resize(term, to, false)
}

// piece is a term with its type.
type piece struct {
	integer
	term string
}

// join puts pieces side by side, the least significant first.
func (i integer) join(pieces ...piece) (whole string) {
	at := 0
	for _, p := range pieces {
		switch {
		case at == 0 && (len(pieces) == 1 || !i.Mathematical):
			whole = p.resize(p.term, i, false)
		case at == 0:
			whole = p.apply("to_uint", p.term)
		case i.Mathematical:
			whole += fmt.Sprintf(" + %d * %s", power(at), p.apply("to_uint", p.term))
		default:
			whole = i.apply("bw_or", whole, i.apply("lsl_bv", p.resize(p.term, i, false), i.Literal(at)))
		}
		at += p.Bits
	}
	if i.Mathematical && len(pieces) > 1 {
		return i.apply("of_int", whole)
	}
	return whole
}

// float is the theory of single or double precision.
type float struct {
	Bits, Precision int
	Real            bool
	Integer         integer
	Greatest, Least string
}

func (m Models) float(width int) float {
	if width == 32 {
		return float{32, 24, m.RealFloats, m.integer(32), "0x1.FFFFFEp127", "0x1.0p-149"}
	}
	return float{64, 53, m.RealFloats, m.integer(64), "0x1.FFFFFFFFFFFFFp1023", "0x1.0p-1074"}
}

// hasTheory reports whether t is a float with a theory. Other floats are only their bits.
func hasTheory(t ir.Type) bool { return t == ir.F32 || t == ir.F64 }

func (f float) Module() string { return map[int]string{32: "Float", 64: "Double"}[f.Bits] }
func (f float) Type() string   { return map[int]string{32: "float", 64: "double"}[f.Bits] }

func (f float) apply(operation string, args ...string) string {
	return apply(f.Module()+"."+operation, args...)
}

func (f float) InfinityBits() *big.Int {
	return new(big.Int).Lsh(ones(f.Bits-f.Precision), uint(f.Precision-1))
}

func (f float) decode(bits uint64) float64 {
	if f.Bits == 32 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// Literal spells a number that the type can hold exactly.
func (f float) Literal(x float64) string {
	digits := strconv.FormatFloat(x, 'x', -1, 64)
	if x == math.Trunc(x) && x < 1<<24 {
		digits = strconv.FormatFloat(x, 'f', 1, 64)
	}
	switch {
	case math.IsNaN(x):
		return f.Module() + ".nan"
	case math.Signbit(x):
		return atom(f.apply("neg", f.Literal(-x)))
	case math.IsInf(x, 0):
		return f.Module() + ".infinity"
	case f.Real:
		return atom(f.apply("exactly", digits))
	default:
		return "(" + digits + ":" + f.Type() + ")"
	}
}
