package bitcode

import "math/big"

// Attributes are those of a function or a call that bear on its meaning.
type Attributes struct {
	OptimiseNone   bool
	Cold, NoReturn bool
	Result         *ValueAttributes
	groups         []*attributeGroup
}

// ValueAttributes are those of a parameter or result.
type ValueAttributes struct {
	NoUndef, NonNull      bool
	Align                 uint64
	StackAlign            uint64
	Dereferenceable       uint64
	DereferenceableOrNull uint64
	NoFloatClass          uint64  // a mask, as llvm.is.fpclass takes
	Ranges                []Range // if there are any, the value is in one of them
	ByValue, StructReturn *Type
}

// Range is the integers from Low up to but excluding High, modulo the width of their type.
type Range struct{ Low, High *big.Int }

var noAttributes ValueAttributes

// Param returns the attributes of a parameter, counting from 0.
func (a *Attributes) Param(i int) *ValueAttributes {
	for _, group := range a.groups {
		if group.position == uint64(i)+1 {
			return &group.ValueAttributes
		}
	}
	return &noAttributes
}

// How an attribute is written.
const (
	attributeFlag = iota
	attributeInteger
	_
	attributeKey
	attributeKeyValue
	attributeNoType
	attributeType
	attributeRange
	attributeRangeList
)

// attributeGroup is the attributes of one position: the result (0), a parameter (from 1) or the
// function itself.
type attributeGroup struct {
	ValueAttributes
	position                     uint64
	optimiseNone, cold, noReturn bool
}

const functionPosition = 1<<32 - 1

func (t *tables) readAttributes(groupBlock, listBlock block) {
	groups := map[uint64]*attributeGroup{}
	for groupBlock.nextRecord() {
		id, group := groupBlock.take(), &attributeGroup{position: groupBlock.take()}
		for groupBlock.remaining() > 0 {
			t.readAttribute(&groupBlock.record, group)
		}
		groups[id] = group
	}
	t.attributes = []Attributes{{Result: &noAttributes}}
	for listBlock.nextRecord() {
		list := Attributes{Result: &noAttributes, groups: make([]*attributeGroup, 0, len(listBlock.fields))}
		for _, id := range listBlock.fields {
			switch group := groups[id]; {
			case group == nil:
				fail("there is no attribute group %d", id)
			case group.position == functionPosition:
				list.OptimiseNone, list.Cold, list.NoReturn = group.optimiseNone, group.cold, group.noReturn
			case group.position == 0:
				list.Result = &group.ValueAttributes
			default:
				list.groups = append(list.groups, group)
			}
		}
		t.attributes = append(t.attributes, list)
	}
}

func (t *tables) readAttribute(r *record, g *attributeGroup) {
	const (
		align, byValue, stackAlign, structReturn, optimiseNone, nonNull = 1, 3, 25, 29, 37, 39
		dereferenceable, dereferenceableOrNull, noUndef, noFloatClass   = 41, 42, 68, 87
		noReturn, cold, valueRange                                      = 17, 36, 92
	)
	switch form := r.take(); form {
	case attributeFlag, attributeNoType:
		switch r.take() {
		case optimiseNone:
			g.optimiseNone = true
		case noReturn:
			g.noReturn = true
		case cold:
			g.cold = true
		case nonNull:
			g.NonNull = true
		case noUndef:
			g.NoUndef = true
		}
	case attributeInteger:
		switch key, value := r.take(), r.take(); key {
		case align:
			g.Align = powerOfTwoAtLeast(min(value, 1<<32))
		case stackAlign:
			g.StackAlign = powerOfTwoAtLeast(min(value, 1<<32))
		case dereferenceable:
			g.Dereferenceable = value
		case dereferenceableOrNull:
			g.DereferenceableOrNull = value
		case noFloatClass:
			g.NoFloatClass = value
		}
	case attributeKey, attributeKeyValue:
		for strings := form - attributeKey + 1; strings > 0; {
			if r.take() == 0 {
				strings--
			}
		}
	case attributeType:
		switch key, typ := r.take(), t.typeAt(r.take()); key {
		case byValue:
			g.ByValue = typ
		case structReturn:
			g.StructReturn = typ
		}
	case attributeRange:
		if key, values := r.take(), r.takeRange(r.take()); key == valueRange {
			g.Ranges = []Range{values}
		}
	case attributeRangeList:
		r.take()
		for n, bits := r.take(), r.take(); n > 0; n-- {
			r.takeRange(bits)
		}
	default:
		fail("an attribute has the unknown form %d", form)
	}
}
