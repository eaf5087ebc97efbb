package report

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"cupel/internal/ir"
)

// field returns width bits of n, from bit low up.
func field(n *big.Int, low, width uint64) *big.Int {
	shifted := new(big.Int).Rsh(n, uint(low))
	return shifted.Mod(shifted, powerOfTwo(width))
}

func powerOfTwo(exponent uint64) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

func signed(bits *big.Int, width uint64) *big.Int {
	if width == 0 || bits.Bit(int(width)-1) == 0 {
		return bits
	}
	return new(big.Int).Sub(bits, powerOfTwo(width))
}

func formatInteger(bits *big.Int, width uint64, t *ir.SourceType) string {
	switch t.Kind {
	case ir.SignedType:
		return signed(bits, width).String()
	case ir.UnsignedType:
		return bits.String()
	case ir.BoolType:
		if bits.BitLen() <= 1 {
			return strconv.FormatBool(bits.Sign() != 0)
		}
		return bits.String()
	case ir.SignedCharType:
		return withCharacter(signed(bits, width), t)
	case ir.UnsignedCharType:
		return withCharacter(bits, t)
	case ir.UnicodeType:
		if bits.BitLen() < 32 && utf8.ValidRune(rune(bits.Int64())) {
			return strconv.QuoteRune(rune(bits.Int64()))
		}
	case ir.EnumType:
		return formatEnum(bits, width, t)
	case ir.PointerType:
		if bits.Sign() == 0 {
			return "NULL"
		}
	}
	return fmt.Sprintf("%#x", bits)
}

// withCharacter adds the character to a plain char. Other bytes are mostly numbers.
func withCharacter(n *big.Int, t *ir.SourceType) string {
	if c := n.Int64(); t.Name == "char" && ' ' <= c && c <= '~' {
		return fmt.Sprintf("%d %q", c, rune(c))
	}
	return n.String()
}

func formatEnum(bits *big.Int, width uint64, t *ir.SourceType) string {
	value := signed(bits, width)
	if t.Elem != nil && t.Elem.Kind != ir.SignedType && t.Elem.Kind != ir.SignedCharType {
		value = bits
	}
	for _, e := range t.Enumerators {
		if field(big.NewInt(e.Value), 0, width).Cmp(bits) == 0 {
			return fmt.Sprintf("%s (%v)", e.Name, value)
		}
	}
	return value.String()
}

// formatFloat gives a decimal that reads back as exactly this float, and a NaN's bits.
func formatFloat(bits *big.Int, t ir.Type) string {
	exponentBits := map[ir.TypeKind]uint64{ir.Half: 5, ir.BFloat: 8, ir.Single: 8, ir.Double: 11, ir.Extended: 15, ir.Quad: 15}[t.Kind]
	stored := uint64(t.Bits) - 1 - exponentBits
	fractionBits := stored
	if t == ir.F80 {
		fractionBits-- // x87 stores the leading bit
	}
	exponent, significand := int(field(bits, stored, exponentBits).Int64()), field(bits, 0, stored)
	sign := strings.Repeat("-", int(bits.Bit(int(t.Bits)-1)))

	switch {
	case exponent == 1<<exponentBits-1 && field(bits, 0, fractionBits).Sign() == 0:
		return sign + "inf"
	case exponent == 1<<exponentBits-1:
		return fmt.Sprintf("%snan (%#x)", sign, bits)
	case t == ir.F32:
		return decimal(strconv.FormatFloat(float64(math.Float32frombits(uint32(bits.Uint64()))), 'g', -1, 32))
	case t == ir.F64:
		return decimal(strconv.FormatFloat(math.Float64frombits(bits.Uint64()), 'g', -1, 64))
	case exponent != 0 && t != ir.F80:
		significand.SetBit(significand, int(fractionBits), 1)
	}
	bias := 1<<(exponentBits-1) - 1
	value := new(big.Float).SetInt(significand)
	value.SetMantExp(value, max(exponent, 1)-bias-int(fractionBits))
	digits := int(math.Ceil(float64(fractionBits+1)*math.Log10(2))) + 1
	return sign + decimal(value.Text('g', digits))
}

// decimal keeps a float from looking like an integer.
func decimal(s string) string {
	if strings.ContainsAny(s, ".e") {
		return s
	}
	return s + ".0"
}
