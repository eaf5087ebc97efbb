package report

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"cupel/internal/engine"
	"cupel/internal/ir"
)

// Input is one choice that a counterexample makes. Its numbers are text, so that none is rounded.
type Input struct {
	Name   string `json:"name,omitempty"`
	Source string `json:"source,omitempty"`
	Type   string `json:"type,omitempty"`
	Value  string `json:"value"`
	Bits   string `json:"bits,omitempty"`
	Bytes  string `json:"bytes,omitempty"`
	Size   uint64 `json:"size,omitempty,string"`
	At     Frame  `json:"at"`

	failedAllocation bool
}

// The engine's primitives that make inputs.
const (
	allocationFails = "__cupel_allocation_fails"
	anyPrefix       = "__cupel_any_"
)

func newInputs(all []engine.Input) []Input {
	inputs := []Input{}
	for _, in := range all {
		if in.Source != allocationFails {
			inputs = append(inputs, newInput(in))
		} else if in.Bits.Sign() != 0 {
			place := newPlace(in.Stack)
			inputs = append(inputs, Input{Source: allocator(place), Value: "NULL", At: place.At, failedAllocation: true})
		}
	}
	return inputs
}

// allocator names the library function that the user's code called.
func allocator(place Place) string {
	if i := slices.Index(place.Stack, place.At); i > 0 {
		return place.Stack[i-1].Function
	}
	return "an allocation"
}

func newInput(in engine.Input) Input {
	if in.Text != "" {
		return describedInput(in)
	}
	input := Input{Name: in.Name, Source: in.Source, At: newPlace(in.Stack).At}
	t := in.Type
	if in.Scalar.Kind == ir.Void {
		if t == nil || t.Size != in.Size {
			t = &ir.SourceType{Kind: ir.Opaque, Size: in.Size}
		}
		input.Value = object{bytes: in.Bytes, target: targetOf(in.Stack)}.format(t, 0, 0)
		input.Bytes, input.Size = hex.EncodeToString(in.Bytes), in.Size
		input.Type = cmp.Or(t.Name, count(in.Size, "byte"))
		return input
	}
	if !describes(t, in.Scalar) {
		t = inferType(in.Source, in.Scalar)
	}
	input.Type, input.Bits = t.Name, fmt.Sprintf("%#x", in.Bits)
	if in.Scalar.IsFloat() {
		input.Value = formatFloat(in.Bits, in.Scalar)
	} else {
		input.Value = formatInteger(in.Bits, uint64(in.Scalar.Bits), t)
	}
	return input
}

// describes reports whether t can be the type of a scalar. The variable that an input goes to may
// have another, by conversion.
func describes(t *ir.SourceType, scalar ir.Type) bool {
	if t == nil || scalar.IsFloat() != (t.Kind == ir.FloatType) {
		return false
	}
	if scalar == ir.Bool {
		return t.Kind == ir.BoolType
	}
	return t.Size == scalar.Bytes() || scalar == ir.F80 && t.Size > scalar.Bytes()
}

// inferType goes by the convention that a function such as nondet_uint is named for its result.
func inferType(source string, scalar ir.Type) *ir.SourceType {
	var suffix string
	for _, prefix := range []string{"nondet_", "__VERIFIER_nondet_", anyPrefix} {
		if rest, ok := strings.CutPrefix(source, prefix); ok {
			suffix = rest
		}
	}
	t := &ir.SourceType{Name: suffix, Kind: ir.SignedType}
	switch {
	case scalar == ir.Bool:
		t.Kind = ir.BoolType
	case scalar.Kind == ir.Pointer:
		t.Kind = ir.PointerType
	case suffix == "char" && scalar.Bits == 8, suffix == "schar":
		t.Kind = ir.SignedCharType
	case suffix == "uchar":
		t.Kind = ir.UnsignedCharType
	case strings.HasPrefix(suffix, "u"), suffix == "size_t", suffix == "size":
		t.Kind = ir.UnsignedType
	}
	return t
}

func count[N int | uint64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
