package float

import "cupel/internal/term"

// Format is a binary floating-point format.
type Format struct {
	exponentBits uint8
	fractionBits uint8
	storesOne    bool // whether the integer bit is stored above the fraction
}

// The formats.
var (
	Half     = Format{exponentBits: 5, fractionBits: 10}
	BFloat   = Format{exponentBits: 8, fractionBits: 7}
	Single   = Format{exponentBits: 8, fractionBits: 23}
	Double   = Format{exponentBits: 11, fractionBits: 52}
	Extended = Format{exponentBits: 15, fractionBits: 63, storesOne: true}
	Quad     = Format{exponentBits: 15, fractionBits: 112}
)

// Width returns how many bits a value has.
func (f Format) Width() uint32 {
	if f.storesOne {
		return f.magnitudeWidth() + 2
	}
	return f.magnitudeWidth() + 1
}

func (f Format) exponentWidth() uint32  { return uint32(f.exponentBits) }
func (f Format) fractionWidth() uint32  { return uint32(f.fractionBits) }
func (f Format) magnitudeWidth() uint32 { return f.exponentWidth() + f.fractionWidth() }
func (f Format) precision() uint32      { return f.fractionWidth() + 1 }

// maxExponent is also the bias.
func (f Format) maxExponent() int { return 1<<(f.exponentBits-1) - 1 }
func (f Format) minExponent() int { return 1 - f.maxExponent() }

// Rounding is a rounding direction, numbered as by C's FLT_ROUNDS.
type Rounding uint8

// The rounding directions.
const (
	TowardZero Rounding = iota
	NearestEven
	Upward
	Downward
	NearestAway
)

// ModeWidth is the width of a Unit's Mode.
const ModeWidth = 3

// Unit builds the operations of one format. Operands and results are terms that hold a float's bits.
type Unit struct {
	Table  *term.Table
	Format Format
	// Mode holds a Rounding, and may be symbolic. Any other value rounds toward zero.
	Mode term.T
}
