package llvm

import (
	"slices"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// eachLane builds a value of type t a scalar at a time. An operand of one scalar serves every
// lane, and one of none is left out.
func (l *lowering) eachLane(t *bitcode.Type, operands [][]ir.Value, lane func(ir.Type, []ir.Value) ir.Value) []ir.Value {
	types := l.scalars(t)
	storage := make([]ir.Value, len(types)+len(operands))
	results := storage[:len(types):len(types)]
	for i, scalar := range types {
		args := storage[len(types):len(types)]
		for _, operand := range operands {
			if len(operand) == 1 {
				args = append(args, operand[0])
			} else if len(operand) > 1 {
				args = append(args, operand[i])
			}
		}
		results[i] = lane(scalar, args)
	}
	return results
}

// member returns the part of an aggregate's scalars that extractvalue or insertvalue names.
func (l *lowering) member(in *bitcode.Instr, whole []ir.Value) []ir.Value {
	t := l.body.TypeOf(in.Args[0])
	for _, index := range in.Indices {
		if t.Kind == bitcode.StructType {
			for _, field := range t.Fields[:index] {
				whole = whole[len(l.scalars(field)):]
			}
		} else {
			whole = whole[int(index)*len(l.scalars(t.Elem)):]
		}
		t, _ = t.Member(uint64(index))
	}
	return slices.Clip(whole[:len(l.scalars(t))])
}

// isLane tests whether an index names lane i.
func (l *lowering) isLane(index ir.Value, i int) ir.Value {
	t := l.TypeOf(index)
	if uint64(i)>>t.Bits != 0 {
		return l.Uint(ir.Bool, 0)
	}
	return l.Test(ir.Eq, index, l.Uint(t, uint64(i)))
}

func (l *lowering) extractLane(lanes []ir.Value, index ir.Value) ir.Value {
	if i, ok := l.Known(index); ok && i < uint64(len(lanes)) {
		return lanes[i]
	}
	result := l.Poison(l.TypeOf(lanes[0]))
	for i, lane := range lanes {
		result = l.Select(l.isLane(index, i), lane, result)
	}
	return result
}

func (l *lowering) insertLane(lanes []ir.Value, v, index ir.Value) []ir.Value {
	lanes = slices.Clone(lanes)
	if i, ok := l.Known(index); ok && i < uint64(len(lanes)) {
		lanes[i] = v
		return lanes
	}
	wide := l.Resize(index, max(l.TypeOf(index).Bits, 32), ir.ZeroExtend)
	inside := l.Test(ir.ULess, wide, l.Uint(l.TypeOf(wide), uint64(len(lanes))))
	for i, lane := range lanes {
		lanes[i] = l.Select(inside, l.Select(l.isLane(index, i), v, lane), l.Poison(l.TypeOf(v)))
	}
	return lanes
}

func (l *lowering) shuffle(in *bitcode.Instr) []ir.Value {
	lanes := slices.Concat(l.value(in.Args[0]), l.value(in.Args[1]))
	return l.eachLane(in.Type, l.operands(in.Args[2:]), func(t ir.Type, mask []ir.Value) ir.Value {
		if i, ok := l.Known(mask[0]); ok {
			return lanes[i]
		}
		return l.Poison(t)
	})
}

// regroup reads the bits of some lanes as lanes of other types, as if through memory.
func (l *lowering) regroup(lanes []ir.Value, types []ir.Type) []ir.Value {
	t := types[0]
	from, to := l.TypeOf(lanes[0]).Bits, t.Bits
	if uint64(from)*uint64(len(lanes)) != uint64(to)*uint64(len(types)) {
		reject("a bitcast changes a value's size")
	}
	results := make([]ir.Value, 0, len(types))
	if from == to {
		for _, lane := range lanes {
			results = append(results, l.Move(lane, t))
		}
		return results
	}
	// Join as few lanes at once as make a whole number of results.
	group := 1
	for uint64(group)*uint64(from)%uint64(to) != 0 {
		group++
	}
	joined := integerType(uint64(group) * uint64(from))
	for chunk := range slices.Chunk(lanes, group) {
		var parts []ir.Value
		for _, lane := range chunk {
			parts = append(parts, l.AsInteger(lane))
		}
		if !l.Target.BigEndian {
			slices.Reverse(parts)
		}
		whole, start := l.Concat(parts...), len(results)
		for low := uint64(0); low < uint64(joined.Bits); low += uint64(to) {
			results = append(results, l.Move(l.Extract(whole, low, to), t))
		}
		if l.Target.BigEndian {
			slices.Reverse(results[start:])
		}
	}
	return results
}

// reduce lowers llvm.vector.reduce.*. A float sum or product starts from its first operand.
func (l *lowering) reduce(op operation, operands [][]ir.Value) ir.Value {
	if scalar, renamed := floatExtremes[op.name]; renamed {
		op.name = scalar
	}
	lanes := slices.Concat(operands...)
	result := lanes[0]
	for _, lane := range lanes[1:] {
		result = l.apply(op, l.TypeOf(result), []ir.Value{result, lane})
	}
	return result
}

// maskedAccess lowers masked.load and masked.gather, or masked.store and masked.scatter.
func (l *lowering) maskedAccess(in *bitcode.Instr, operands [][]ir.Value, isStore bool) []ir.Value {
	var stored, loaded []ir.Value
	t, position := in.Type, 0
	if isStore {
		t, position, stored, operands = l.body.TypeOf(in.Args[1]), 1, operands[0], operands[1:]
	}
	if isPacked(t) {
		unmodelled("a masked access to a vector of bits")
	}
	pointers, align := operands[0], in.Attributes.Param(position).Align
	// Before LLVM 22, the alignment is an operand.
	if len(in.Args) == 5 {
		align, _ = l.Known(operands[1][0])
		operands = operands[1:]
	}
	lane := l.scalarType(t.Elem)
	for i, enabled := range operands[1] {
		var v ir.Value
		l.When(enabled, func() {
			place := access{pointer: pointers[min(i, len(pointers)-1)], align: max(align, 1)}
			if len(pointers) == 1 {
				place = place.at(l, uint64(i)*lane.Bytes())
			}
			if isStore {
				l.write(place, stored[i])
			} else {
				v = l.read(place, lane)
			}
		})
		if !isStore {
			loaded = append(loaded, l.Op(ir.Phi, lane, operands[2][i], v))
		}
	}
	return loaded
}

// signMask gathers the top bit of each lane, as x86's movmsk instructions do.
func (l *lowering) signMask(lanes []ir.Value) ir.Value {
	var signs []ir.Value
	for _, lane := range slices.Backward(lanes) {
		signs = append(signs, l.Extract(l.AsInteger(lane), uint64(l.TypeOf(lane).Bits-1), 1))
	}
	return l.Resize(l.Concat(signs...), 32, ir.ZeroExtend)
}
