package whyr

import (
	"slices"

	"cupel/internal/check"
	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

func (a *Annotator) aggregate(kind string, s sort, members []value) value {
	t := s.machine
	switch {
	case s.kind != machine || kind == "struct" && t.Kind != bitcode.StructType:
		refuse("no %s is made from the type %s", kind, s)
	case kind != "struct":
		t = a.sequenceOf(kind, t, uint64(len(members)))
	case len(members) != len(t.Fields):
		refuse("%s has %d fields, not %d", s, len(t.Fields), len(members))
	}
	whole := machineValue(t)
	for i, member := range members {
		wanted, _ := t.Member(uint64(i))
		require(member.String() == spell(wanted), kind, "a member of type "+spell(wanted), member)
		whole.scalars = append(whole.scalars, member.scalars...)
	}
	return whole
}

func (a *Annotator) index(v value) value {
	if v.is(bitcode.IntegerType) {
		return a.unbound(v, ir.SignExtend)
	}
	require(v.kind == integer, "an index", "an integer", v)
	return v
}

// fixedIndex returns a constant index into an aggregate.
func fixedIndex(t *bitcode.Type, index value) uint64 {
	if index.number == nil || !index.number.Num().IsUint64() || index.number.Num().Uint64() >= t.Count() {
		refuse("an index into %s must be a constant below %d", spell(t), t.Count())
	}
	return index.number.Num().Uint64()
}

// eachChoice visits the members that an index may choose: when it does, and where their scalars are.
func (a *Annotator) eachChoice(whole, index value, visit func(chosen ir.Value, from, to int)) *bitcode.Type {
	require(whole.is(bitcode.ArrayType) || whole.is(bitcode.VectorType) || whole.is(bitcode.StructType), "[]", "an aggregate", whole)
	t, index := whole.machine, a.index(index)
	if index.number != nil || t.Kind == bitcode.StructType || t.Len == 0 {
		i := fixedIndex(t, index)
		member, _ := t.Member(i)
		size := len(a.Scalars(member))
		from := int(i) * size
		if t.Kind == bitcode.StructType {
			from = len(a.Scalars(&bitcode.Type{Kind: bitcode.StructType, Fields: t.Fields[:i]}))
		}
		visit(a.truth(true), from, from+size)
		return member
	}
	a.Check(check.Bounds, a.between(integerOf(0), index, integerOf(int64(t.Len))), "an index in an annotation is out of range")
	for from, size := 0, len(a.Scalars(t.Elem)); from < len(whole.scalars); from += size {
		visit(a.order("eq", index, integerOf(int64(from/size))), from, from+size)
	}
	return t.Elem
}

func (a *Annotator) selectEach(condition ir.Value, x, y []ir.Value) (chosen []ir.Value) {
	for i := range x {
		chosen = append(chosen, a.Select(condition, x[i], y[i]))
	}
	return chosen
}

func (a *Annotator) member(whole, index value) value {
	if whole.is(bitcode.PointerType) {
		return a.unary("load", a.elementPointer(whole, []value{index}))
	}
	var scalars []ir.Value
	t := a.eachChoice(whole, index, func(chosen ir.Value, from, to int) {
		if scalars == nil {
			scalars = whole.scalars[from:to]
		} else {
			scalars = a.selectEach(chosen, whole.scalars[from:to], scalars)
		}
	})
	return machineValue(t, scalars...)
}

func (a *Annotator) update(whole, index, member value) value {
	scalars := slices.Clone(whole.scalars)
	t := a.eachChoice(whole, index, func(chosen ir.Value, from, to int) {
		if len(member.scalars) == to-from {
			copy(scalars[from:to], a.selectEach(chosen, member.scalars, scalars[from:to]))
		}
	})
	requireAlike("[=]", machineSort(t), member.sort)
	return machineValue(whole.machine, scalars...)
}

func pointee(p value) *bitcode.Type {
	if p.machine.Elem == nil {
		refuse("nothing says what a pointer points to; cast it, as in (i32*)%%p")
	}
	return p.machine.Elem
}

func (a *Annotator) elementPointer(p value, indices []value) value {
	require(p.is(bitcode.PointerType), "&", "a pointer", p)
	if len(indices) == 0 {
		return p
	}
	t, address := &bitcode.Type{Kind: bitcode.ArrayType, Elem: pointee(p)}, p.scalars[0]
	for _, index := range indices {
		switch index = a.index(index); t.Kind {
		case bitcode.StructType:
			var offset uint64
			t, offset = t.Member(fixedIndex(t, index))
			address = a.Offset(address, offset)
		case bitcode.ArrayType, bitcode.VectorType:
			t = t.Elem
			address = a.Binary(ir.PtrAdd, address, a.Binary(ir.Mul, a.wrapped(index, a.Target.PointerBits), a.Size(t.Size)))
		default:
			refuse("a value of type %s has no members", spell(t))
		}
	}
	return machineValue(a.pointerTo(t), address)
}

// bytesOf returns the size of a number of values. It saturates, so that no block has a size that is too great.
func (a *Annotator) bytesOf(t *bitcode.Type, count value) ir.Value {
	size, bits := a.calculate("mul", count, integerOf(int64(t.Size))), a.Target.PointerBits
	fits := a.order("le", size, integerOf(1<<(bits-1)-1))
	return a.Select(a.order("lt", size, integerOf(0)), a.Size(0), a.Select(fits, a.wrapped(size, bits), a.Ones(a.Target.Size())))
}

func (a *Annotator) valid(p, count value) value {
	require(p.is(bitcode.PointerType), "valid", "a pointer", p)
	t := pointee(p)
	return truthOf(a.call(validPrimitive, ir.Bool, p.scalars[0], a.bytesOf(t, a.index(count)), a.Size(t.Align)))
}
