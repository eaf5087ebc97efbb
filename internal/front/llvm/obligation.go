package llvm

import (
	"fmt"
	"math/big"
	"slices"

	"cupel/internal/check"
	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// requireDefined checks noundef, and returns the values.
func (l *lowering) requireDefined(values []ir.Value, promises *bitcode.ValueAttributes) []ir.Value {
	for _, v := range values {
		if promises.NoUndef && (!v.IsConst() || l.Func.Consts[^v].Undef) {
			l.Effect(ir.Defined, v)
		}
	}
	return values
}

// oblige checks the promises about a value, other than noundef, and returns the value to use in
// its place. What names the value in messages.
func (l *lowering) oblige(values []ir.Value, p *bitcode.ValueAttributes, what string) []ir.Value {
	if !p.NonNull && p.Align <= 1 && p.Ranges == nil && p.Dereferenceable|p.DereferenceableOrNull|p.NoFloatClass == 0 {
		return values
	}
	values = slices.Clone(values)
	for i, v := range values {
		t := l.TypeOf(v)
		// Unless the value must be defined, a broken promise only makes it poison.
		require := func(kind check.Kind, holds ir.Value, text string, args ...ir.Value) {
			if l.Func.Strict || p.NoUndef || p.Dereferenceable > 0 {
				l.Check(kind, holds, what+text, args...)
			} else {
				values[i] = l.Select(holds, values[i], l.Poison(t))
			}
		}
		if p.NonNull && p.Dereferenceable == 0 {
			require(check.Null, l.isNonNull(v), " must not be null")
		}
		if p.Dereferenceable > 0 {
			l.dereferences(v, p.Dereferenceable)
		} else if p.DereferenceableOrNull > 0 {
			l.When(l.isNonNull(v), func() { l.dereferences(v, p.DereferenceableOrNull) })
		}
		if p.Align > 1 {
			require(check.Alignment, l.isAligned(l.AsInteger(v), l.Size(p.Align-1)), fmt.Sprintf(" must be aligned to %d bytes", p.Align))
		}
		if p.Ranges != nil {
			require(check.InvalidValue, l.inRanges(v, p.Ranges), " is %u, which its type does not allow", v)
			if isCharRange(p.Ranges) {
				l.refuseSurrogate(v)
			}
		}
		if p.NoFloatClass != 0 {
			require(check.InvalidValue, l.inClass(v, ^p.NoFloatClass), " is %f, which the compiler's options rule out", v)
		}
	}
	return values
}

func (l *lowering) dereferences(pointer ir.Value, size uint64) {
	l.Emit(ir.Instr{Op: ir.Dereferences, Imm: size}, pointer)
}

func (l *lowering) isNonNull(pointer ir.Value) ir.Value {
	return l.Test(ir.Ne, pointer, l.Uint(l.TypeOf(pointer), 0))
}

func (l *lowering) isAligned(address, mask ir.Value) ir.Value {
	return l.Test(ir.Eq, l.Binary(ir.And, address, mask), l.Size(0))
}

func (l *lowering) inRanges(v ir.Value, ranges []bitcode.Range) (inside ir.Value) {
	t := l.TypeOf(v)
	for i, r := range ranges {
		distance := v
		if r.Low.Sign() != 0 {
			distance = l.Binary(ir.Sub, v, l.Big(t, r.Low))
		}
		test := l.Test(ir.ULess, distance, l.Big(t, new(big.Int).Sub(r.High, r.Low)))
		if i > 0 {
			test = l.Binary(ir.Or, inside, test)
		}
		inside = test
	}
	return inside
}

func (l *lowering) obligeLoaded(in *bitcode.Instr, values []ir.Value) []ir.Value {
	if l.isForDebugger(in) {
		return values
	}
	var promises bitcode.ValueAttributes
	l.addAttached(in, &promises)
	return l.oblige(l.requireDefined(values, &promises), &promises, "the value read")
}

// addAttached adds the promises that an instruction makes in metadata.
func (l *lowering) addAttached(in *bitcode.Instr, p *bitcode.ValueAttributes) {
	for _, a := range in.Attachments {
		switch a.Kind {
		case bitcode.NoUndef:
			p.NoUndef = true
		case bitcode.NonNull:
			p.NonNull = true
		case bitcode.Aligned:
			p.Align = l.integers(a.Node)[0].Uint64()
		case bitcode.Dereferenceable:
			p.Dereferenceable = l.integers(a.Node)[0].Uint64()
		case bitcode.DereferenceableOrNull:
			p.DereferenceableOrNull = l.integers(a.Node)[0].Uint64()
		case bitcode.ValueRange:
			p.Ranges = nil
			for pair := range slices.Chunk(l.integers(a.Node), 2) {
				p.Ranges = append(p.Ranges, bitcode.Range{Low: pair[0], High: pair[1]})
			}
		}
	}
}

// integers reads a metadata tuple of constants.
func (l *lowering) integers(tuple bitcode.Ref) (numbers []*big.Int) {
	for _, element := range must(l.body.Node(tuple)).Fields {
		c := must(l.body.Constant(must(l.body.Node(bitcode.Ref(element))).Value()))
		numbers = append(numbers, c.Big())
	}
	return numbers
}

// assume lowers llvm.assume.
func (l *lowering) assume(in *bitcode.Instr, condition ir.Value) {
	if holds, _ := l.Known(condition); holds == 0 {
		l.Check(check.InvalidValue, condition, "a condition that the compiler was told to assume is false")
		l.assumesChar(in.Args[1])
	}
	for _, bundle := range in.Bundles {
		args := slices.Concat(l.operands(bundle.Args)...)
		switch bundle.Tag {
		case "ignore", "cold":
		case "noundef":
			l.Effect(ir.Defined, args[0])
		case "nonnull":
			l.Check(check.Null, l.isNonNull(args[0]), "a pointer that is assumed not to be null is null")
		case "align":
			address, align := l.AsInteger(args[0]), l.asSize(args[1])
			if len(args) > 2 {
				address = l.Binary(ir.Sub, address, l.asSize(args[2]))
			}
			aligned := l.isAligned(address, l.Binary(ir.Sub, align, l.Size(1)))
			l.Check(check.Alignment, aligned, "a pointer is assumed to be aligned to %u bytes", align)
		case "dereferenceable":
			size, ok := l.Known(args[1])
			if !ok {
				unmodelled("an assumption that a varying number of bytes can be read")
			}
			if size > 0 {
				l.dereferences(args[0], size)
			}
		default:
			unmodelled("the assumption %q", bundle.Tag)
		}
	}
}
