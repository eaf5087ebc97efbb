package cli

import (
	"math"
	"math/big"
	"slices"

	"cupel/internal/engine"
	"cupel/internal/ir"
	"cupel/internal/term"
)

// withoutFloatModels takes the body of each model that has floats in its type, since the models
// would read fixed-point numbers as IEEE ones.
func withoutFloatModels(s *ir.Symbol) (*ir.Symbol, error) {
	if s.Func == nil || !s.Module.Library {
		return s, nil
	}
	f, err := s.Func()
	if err != nil || !slices.ContainsFunc(slices.Concat(f.Regs[:f.Params], f.Results), ir.Type.IsFloat) {
		return s, err
	}
	return &ir.Symbol{Name: s.Name + " (in fixed point)", Module: s.Module, IsFunction: true}, nil
}

// showFixedPoint turns the counterexamples' fixed-point inputs into the nearest doubles.
func showFixedPoint(failures []engine.Failure) {
	for _, failure := range failures {
		for i, input := range failure.Inputs {
			if width := input.Scalar.Bits; input.Scalar.IsFloat() {
				n := term.SignedWide(input.Bits, width)
				x, _ := new(big.Float).SetMantExp(new(big.Float).SetInt(n), -int(width/2)).Float64()
				failure.Inputs[i].Bits, failure.Inputs[i].Scalar = new(big.Int).SetUint64(math.Float64bits(x)), ir.F64
			}
		}
	}
}
