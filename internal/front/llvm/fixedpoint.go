package llvm

import (
	"math/big"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// With Options.FixedPoint, the bits of a float are a two's complement number with the point in the
// middle. Sums wrap, products round down, and quotients and constants round towards zero. There is
// no infinity and no NaN.

// fixedConstant converts an IEEE constant. It fails for one that is not finite.
func fixedConstant(t ir.Type, bits *big.Int) (_ *big.Int, finite bool) {
	one, fraction := big.NewInt(1), fractionBits[t]
	exponentBits := uint(t.Bits) - 1 - fraction
	exponent := int(new(big.Int).Rsh(bits, fraction).Int64()) & (1<<exponentBits - 1)
	n := new(big.Int).Mod(bits, new(big.Int).Lsh(one, fraction))
	if t == ir.F80 {
		fraction-- // its leading 1 is explicit
	} else if exponent != 0 {
		n.SetBit(n, int(fraction), 1)
	}
	if shift := max(exponent, 1) - (1<<(exponentBits-1) - 1) - int(fraction) + int(t.Bits/2); shift >= 0 {
		n.Lsh(n, uint(shift))
	} else {
		n.Rsh(n, uint(-shift))
	}
	if bits.Bit(int(t.Bits)-1) == 1 {
		n.Neg(n)
	}
	return n.Mod(n, new(big.Int).Lsh(one, uint(t.Bits))), exponent != 1<<exponentBits-1
}

// floatOf returns the float type of a constant's numbers, or Void.
func floatOf(c *bitcode.Constant) ir.Type {
	t := c.Type.Lane()
	if c.Kind == bitcode.Data {
		t = c.Type.Elem
	}
	if c.Kind != bitcode.Data && c.Kind != bitcode.Scalar || int(t.Kind) >= len(floatTypes) {
		return ir.Type{}
	}
	return floatTypes[t.Kind]
}

func fixedLane(c *bitcode.Constant, lane int) (_ *big.Int, finite bool) {
	if c.Kind == bitcode.Data {
		return fixedConstant(floatOf(c), new(big.Int).SetUint64(c.Numbers[lane]))
	}
	return fixedConstant(floatOf(c), c.Big())
}

func (l *lowering) fixedLiteral(c *bitcode.Constant, lane int) ir.Value {
	n, finite := fixedLane(c, lane)
	if !finite {
		unmodelled("an infinity or a NaN in fixed-point arithmetic")
	}
	return l.Big(floatOf(c), n)
}

func (im *image) writeFixed(c *bitcode.Constant, at uint64) {
	size := floatOf(c).Bytes()
	for lane := range max(c.Type.Len, 1) {
		n, finite := fixedLane(c, int(lane))
		if !finite {
			reject("its initial value has an infinity or a NaN, which fixed-point arithmetic lacks")
		}
		im.writeBig(n, at+lane*size, size)
	}
}

// fixedNames holds the instructions on floats, by the names of the intrinsics that do the same.
var fixedNames = map[bitcode.Opcode]string{
	bitcode.FAdd: "fadd", bitcode.FSub: "fsub", bitcode.FMul: "fmul", bitcode.FDiv: "fdiv", bitcode.FRem: "frem",
	bitcode.FNeg: "fneg", bitcode.FCmp: "fcmp", bitcode.FPTrunc: "fptrunc", bitcode.FPExt: "fpext",
	bitcode.FPToSI: "fptosi", bitcode.FPToUI: "fptoui", bitcode.SIToFP: "sitofp", bitcode.UIToFP: "uitofp",
}

// applyFixed is applyFloat for fixed-point numbers.
func (l *lowering) applyFixed(op operation, t ir.Type, args []ir.Value) ir.Value {
	x, y := l.AsInteger(args[0]), l.AsInteger(args[min(len(args), 2)-1])
	integer := l.TypeOf(x)
	point, zero := integer.Bits/2, l.Uint(integer, 0)
	wide := ir.Int(2 * max(integer.Bits, t.Bits))
	widen := func(v ir.Value) ir.Value { return l.Resize(v, wide.Bits, ir.SignExtend) }
	scale := func(v ir.Value, bits uint32) ir.Value { return l.Binary(ir.Shl, v, l.Uint(wide, uint64(bits))) }
	result := func(v ir.Value, dropped uint32) ir.Value { return l.Move(l.Extract(v, uint64(dropped), t.Bits), t) }
	switch op.name {
	case "fadd":
		return l.Move(l.Binary(ir.Add, x, y), t)
	case "fsub":
		return l.Move(l.Binary(ir.Sub, x, y), t)
	case "fneg":
		return l.Move(l.Binary(ir.Sub, zero, x), t)
	case "fabs":
		return l.Move(l.Select(l.IsNegative(x), l.Binary(ir.Sub, zero, x), x), t)
	case "fmul":
		return result(l.Binary(ir.Mul, widen(x), widen(y)), point)
	case "fdiv":
		return result(l.Binary(ir.SDiv, scale(widen(x), point), widen(y)), 0)
	case "fptrunc", "fpext":
		return result(scale(widen(x), t.Bits/2), point)
	case "sitofp":
		return result(scale(widen(x), t.Bits/2), 0)
	case "uitofp":
		return result(scale(l.Resize(x, wide.Bits, ir.ZeroExtend), t.Bits/2), 0)
	case "fptosi", "fptoui":
		return result(l.Binary(ir.SDiv, widen(x), scale(l.Uint(wide, 1), point)), 0)
	case "fcmp", "fcmps":
		is := func(outcome ir.Relation) ir.Value { return l.Uint(ir.Bool, min(uint64(op.relation&outcome), 1)) }
		return l.Select(l.Op(ir.Eq, ir.Bool, x, y), is(ir.Equal), l.Select(l.Op(ir.SLess, ir.Bool, x, y), is(ir.Less), is(ir.Greater)))
	case "is.fpclass":
		const negativeNormal, positiveZero, positiveNormal = 3, 6, 8
		mask, _ := l.Known(args[1])
		is := func(class int) ir.Value { return l.Uint(ir.Bool, mask>>class&1) }
		return l.Select(l.Op(ir.Eq, ir.Bool, x, zero), is(positiveZero), l.Select(l.IsNegative(x), is(negativeNormal), is(positiveNormal)))
	default:
		unmodelled("%s in fixed-point arithmetic", op.name)
		return 0
	}
}
