package whyr

import (
	"slices"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// maxParts bounds a set, whose offsets multiply its parts.
const maxParts = 1 << 10

// part is some of a set's members: one value, the ints from low up to but not including high, or
// the pointers that lie so many elements on from a pointer.
type part struct {
	when      ir.Value // the part is empty unless this holds
	one       value    // the member, or the pointer
	low, high value
	isRange   bool
}

func setValue(member sort, parts ...part) value {
	if len(parts) > maxParts {
		refuse("a set has more than %d parts", maxParts)
	}
	return value{sort: sort{kind: setOf, member: &member}, parts: parts}
}

func (a *Annotator) setOf(member sort, members []value) value {
	var parts []part
	for _, m := range members {
		requireAlike("set", member, m.sort)
		parts = append(parts, part{when: a.truth(true), one: m})
	}
	return setValue(member, parts...)
}

func (a *Annotator) contains(set, x value) ir.Value {
	require(set.kind == setOf, "in", "a set", set)
	requireAlike("in", *set.member, x.sort)
	found := a.truth(false)
	for _, p := range set.parts {
		found = a.Binary(ir.Or, found, a.Binary(ir.And, p.when, a.isInPart(p, x)))
	}
	return found
}

func (a *Annotator) isInPart(p part, x value) ir.Value {
	switch {
	case !p.isRange:
		return a.equal(p.one, x)
	case x.kind == integer:
		return a.between(p.low, x, p.high)
	}
	stride := integerOf(int64(pointee(p.one).Size))
	distance := bounded(a.Binary(ir.Sub, a.AsInteger(x.scalars[0]), a.AsInteger(p.one.scalars[0])), a.Target.PointerBits)
	whole := a.order("eq", a.calculate("rem", distance, stride), integerOf(0))
	return a.Binary(ir.And, whole, a.between(p.low, a.calculate("div", distance, stride), p.high))
}

func (a *Annotator) subset(x, y value) ir.Value {
	requireAlike("subset", x.sort, y.sort)
	all := a.truth(true)
	for _, p := range x.parts {
		var inside ir.Value
		if p.isRange {
			inside = a.quantifyInteger(forall, "index", p.low, p.high, func(i value) ir.Value {
				member := i
				if x.member.kind == machine {
					member = a.elementPointer(p.one, []value{i})
				}
				return a.Binary(ir.Or, a.Not(a.between(p.low, i, p.high)), a.contains(y, member))
			})
		} else {
			inside = a.contains(y, p.one)
		}
		all = a.Binary(ir.And, all, a.Binary(ir.Or, a.Not(p.when), inside))
	}
	return all
}

// span gives a part's bounds, taking a single int for a range of one, and a single pointer for an offset of 0.
func (a *Annotator) span(p part) (low, high value) {
	switch {
	case p.isRange:
		return p.low, p.high
	case p.one.kind == integer:
		return p.one, a.calculate("add", p.one, integerOf(1))
	default:
		return integerOf(0), integerOf(1)
	}
}

// offset moves a pointer by a number of elements, or each of a set by each of a set of numbers.
func (a *Annotator) offset(x, by value) value {
	if x.kind != setOf {
		return a.elementPointer(x, []value{by})
	}
	require(x.member.is(bitcode.PointerType), "offset", "a set of pointers", x)
	require(by.kind == setOf && by.member.kind == integer, "offset", "a set of ints", by)
	moved := setValue(*x.member)
	for _, p := range x.parts {
		for _, q := range by.parts {
			low, high := a.span(p)
			least, end := a.span(q)
			filled := a.Binary(ir.And, a.order("lt", low, high), a.order("lt", least, end))
			moved = setValue(*x.member, append(moved.parts, part{
				when: a.Binary(ir.And, a.Binary(ir.And, p.when, q.when), filled), one: p.one, isRange: true,
				low: a.calculate("add", low, least), high: a.calculate("add", a.calculate("sub", high, integerOf(1)), end),
			})...)
		}
	}
	return moved
}

func (a *Annotator) selectSet(condition ir.Value, x, y value) value {
	parts := slices.Concat(x.parts, y.parts)
	for i := range parts {
		if i == len(x.parts) {
			condition = a.Not(condition)
		}
		parts[i].when = a.Binary(ir.And, parts[i].when, condition)
	}
	return setValue(*x.member, parts...)
}

// target says that a set's places may be written.
func (a *Annotator) target(set value) {
	require(set.kind == setOf && set.member.is(bitcode.PointerType), "assigns", "a set of pointers", set)
	for _, p := range set.parts {
		low, high := a.span(p)
		first, size := a.elementPointer(p.one, []value{low}), a.bytesOf(pointee(p.one), a.calculate("sub", high, low))
		a.When(p.when, func() { a.call(targetPrimitive, ir.Type{}, first.scalars[0], size) })
	}
}
