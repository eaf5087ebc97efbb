package llvm

import (
	"slices"
	"strings"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// x86 lowers the integer instructions of SSE2, SSSE3 and AVX2 that have no portable spelling.
func (l *lowering) x86(in *bitcode.Instr, name string, operands [][]ir.Value) (lanes []ir.Value) {
	_, mnemonic, _ := strings.Cut(strings.TrimSuffix(strings.TrimPrefix(name, "x86."), ".128"), ".")
	types := l.scalars(in.Type)
	if len(operands) != 2 || len(types) < 2 || strings.Contains(name, "avx512") || strings.Contains(name, "mmx") {
		unmodelledIntrinsic(name)
	}
	a, b, t := operands[0], operands[1], types[0]
	perHalf := 128 / int(t.Bits) // a 256-bit instruction works on each half by itself
	for i := range types {
		var lane ir.Value
		switch half := i / perHalf; mnemonic {
		case "pshuf.b":
			index := l.Binary(ir.And, b[i], l.Uint(t, 15))
			lane = l.Select(l.IsNegative(b[i]), l.Uint(t, 0), l.extractLane(a[16*half:16*half+16], index))
		case "psad.bw":
			lane = l.Uint(t, 0)
			for k := 8 * i; k < 8*i+8; k++ {
				distance := l.Select(l.Test(ir.ULess, a[k], b[k]), l.Binary(ir.Sub, b[k], a[k]), l.Binary(ir.Sub, a[k], b[k]))
				lane = l.Binary(ir.Add, lane, l.Resize(distance, t.Bits, ir.ZeroExtend))
			}
		case "pmadd.wd":
			product := func(k int) ir.Value {
				return l.Binary(ir.Mul, l.Resize(a[k], t.Bits, ir.SignExtend), l.Resize(b[k], t.Bits, ir.SignExtend))
			}
			lane = l.Binary(ir.Add, product(2*i), product(2*i+1))
		case "packsswb", "packssdw", "packuswb", "packusdw":
			from, each := operands[i%perHalf/(perHalf/2)], perHalf/2
			lane = l.narrow(from[half*each+i%each], t, strings.HasPrefix(mnemonic, "packss"))
		case "psll.w", "psll.d", "psll.q", "psrl.w", "psrl.d", "psrl.q", "psra.w", "psra.d":
			count := slices.Clone(b[:64/t.Bits])
			slices.Reverse(count)
			lane = l.shiftLane(mnemonic, a[i], l.Concat(count...))
		case "pslli.w", "pslli.d", "pslli.q", "psrli.w", "psrli.d", "psrli.q", "psrai.w", "psrai.d":
			lane = l.shiftLane(mnemonic, a[i], b[0])
		default:
			unmodelledIntrinsic(name)
		}
		lanes = append(lanes, lane)
	}
	return lanes
}

// narrow clamps a signed value to the range of a narrower type.
func (l *lowering) narrow(x ir.Value, to ir.Type, signed bool) ir.Value {
	low, high, extend := l.Uint(to, 0), l.Ones(to), ir.ZeroExtend
	if signed {
		low, high, extend = l.Least(to), l.Greatest(to), ir.SignExtend
	}
	kept := l.Extract(x, 0, to.Bits)
	return l.Select(l.Test(ir.Eq, l.Resize(kept, l.TypeOf(x).Bits, extend), x), kept, l.Select(l.IsNegative(x), low, high))
}

// shiftLane shifts every bit out when the count is the width or more.
func (l *lowering) shiftLane(mnemonic string, x, count ir.Value) ir.Value {
	t := l.TypeOf(x)
	fits := l.Test(ir.ULess, count, l.Uint(l.TypeOf(count), uint64(t.Bits)))
	by := l.Select(fits, l.Resize(count, t.Bits, ir.ZeroExtend), l.Uint(t, uint64(t.Bits-1)))
	switch mnemonic[:4] {
	case "psra":
		return l.Binary(ir.AShr, x, by)
	case "psrl":
		return l.Select(fits, l.Binary(ir.LShr, x, by), l.Uint(t, 0))
	default:
		return l.Select(fits, l.Binary(ir.Shl, x, by), l.Uint(t, 0))
	}
}
