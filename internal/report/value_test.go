package report

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cupel/internal/engine"
	"cupel/internal/ir"
)

func bitsOf(text string) *big.Int {
	n, _ := new(big.Int).SetString(text, 16)
	return n
}

var (
	short    = &ir.SourceType{Name: "short", Kind: ir.SignedType, Size: 2}
	char     = &ir.SourceType{Name: "char", Kind: ir.SignedCharType, Size: 1}
	octet    = &ir.SourceType{Name: "uint8_t", Kind: ir.UnsignedCharType, Size: 1}
	signEnum = &ir.SourceType{Kind: ir.EnumType, Size: 2, Elem: short, Enumerators: []ir.Enumerator{{Name: "MINUS", Value: -1}}}
)

func TestScalars(t *testing.T) {
	for _, c := range []struct {
		source     string
		t          *ir.SourceType
		scalar     ir.Type
		bits, want string
	}{
		{"nondet_int", nil, ir.Int(32), "ffffffff", "-1"},
		{"__VERIFIER_nondet_uint", nil, ir.Int(32), "ffffffff", "4294967295"},
		{"nondet_size_t", nil, ir.Int(64), "ffffffffffffffff", "18446744073709551615"},
		{"nondet_i128", nil, ir.Int(128), "8" + strings.Repeat("0", 31), "-170141183460469231731687303715884105728"},
		{"nondet_uint", char, ir.Int(32), "141", "321"},
		{"nondet_bool", nil, ir.Bool, "1", "true"},
		{"nondet_char", nil, ir.Int(8), "27", `39 '\''`},
		{"nondet_pointer", nil, ir.Target{PointerBits: 64}.Pointer(), "0", "NULL"},
		{"", char, ir.Int(8), "80", "-128"},
		{"", octet, ir.Int(8), "41", "65"},
		{"", signEnum, ir.Int(16), "ffff", "MINUS (-1)"},
		{"", signEnum, ir.Int(16), "fffe", "-2"},
		{"", &ir.SourceType{Kind: ir.UnicodeType, Size: 4}, ir.Int(32), "e9", "'é'"},
		{"", &ir.SourceType{Kind: ir.UnicodeType, Size: 4}, ir.Int(32), "d800", "0xd800"},
		{"", nil, ir.F32, "3dcccccd", "0.1"},
		{"", nil, ir.F32, "80000000", "-0.0"},
		{"", nil, ir.F32, "ff800000", "-inf"},
		{"", nil, ir.F64, "7ff8000000000001", "nan (0x7ff8000000000001)"},
		{"", nil, ir.F16, "7bff", "65504.0"},
		{"", nil, ir.F16, "0001", "5.9605e-08"},
		{"", nil, ir.F80, "bfffc000000000000000", "-1.5"},
		{"", nil, ir.F80, "3fff8000000000000001", "1.00000000000000000011"},
		{"", nil, ir.F80, "7fff8000000000000000", "inf"},
		{"", nil, ir.F128, "40008" + strings.Repeat("0", 27), "3.0"},
	} {
		if got := newInput(engine.Input{Source: c.source, Type: c.t, Scalar: c.scalar, Bits: bitsOf(c.bits)}).Value; got != c.want {
			t.Errorf("%s %v %s: got %s, want %s", c.source, c.scalar, c.bits, got, c.want)
		}
	}
}

func TestDoublesReadBackExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := math.Float64bits(rapid.Float64().Draw(t, "x"))
		text := formatFloat(new(big.Int).SetUint64(want), ir.F64)
		if got, err := strconv.ParseFloat(text, 64); err != nil || math.Float64bits(got) != want {
			t.Fatalf("%#x was shown as %s", want, text)
		}
	})
}

var record = &ir.SourceType{Name: "record", Kind: ir.StructType, Size: 8, Fields: []ir.Field{
	{Name: "low", Type: short, Bits: 3},
	{Name: "high", Type: short, BitOffset: 3, Bits: 9},
	{Name: "name", Type: &ir.SourceType{Kind: ir.ArrayType, Size: 2, Count: 2, Elem: char}, BitOffset: 16, Bits: 16},
	{Name: "pair", Type: &ir.SourceType{Kind: ir.ArrayType, Size: 4, Count: 2, Elem: short}, BitOffset: 32, Bits: 32},
}}

func TestObjects(t *testing.T) {
	bytes := []byte{0x2f, 0x00, '"', 0x1b, 0x01, 0x00, 0xfe, 0xff}
	bigEndian := []engine.Frame{{Module: &ir.Module{Target: ir.Target{BigEndian: true}}}}
	for _, c := range []struct {
		input engine.Input
		want  string
	}{
		{engine.Input{Type: record, Bytes: bytes, Size: 8}, `{.low = -1, .high = 5, .name = "\"\x1b", .pair = {1, -2}}`},
		{engine.Input{Type: record, Bytes: bytes, Size: 8, Stack: bigEndian}, `{.low = 1, .high = 240, .name = "\"\x1b", .pair = {256, -257}}`},
		{engine.Input{Type: record, Bytes: bytes[:6], Size: 8}, `{.low = -1, .high = 5, .name = "\"\x1b", .pair = {1, ...}}`},
		{engine.Input{Type: record, Bytes: bytes[:2], Size: 2}, `"/\x00"`},
		{engine.Input{Bytes: bytes[:1], Size: 1 << 60}, `"/"...`},
		{engine.Input{}, `""`},
	} {
		if got := newInput(c.input).Value; got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
