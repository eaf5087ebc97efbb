package whyr

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

type kind uint8

const (
	truth kind = iota
	integer
	realNumber
	machine
	setOf
)

// sort is the type of an expression. The Elem of a machine pointer is what it points to, or nil.
type sort struct {
	kind    kind
	machine *bitcode.Type
	member  *sort
}

var (
	truthSort   = sort{kind: truth}
	integerSort = sort{kind: integer}
	realSort    = sort{kind: realNumber}
)

func machineSort(t *bitcode.Type) sort { return sort{kind: machine, machine: t} }

func (s sort) String() string {
	switch s.kind {
	case machine:
		return spell(s.machine)
	case setOf:
		return s.member.String() + " set"
	default:
		return [...]string{"bool", "int", "real"}[s.kind]
	}
}

// spell names a type as WAR does. Two types are the same if their names are.
func spell(t *bitcode.Type) string {
	switch t.Kind {
	case bitcode.IntegerType:
		return "i" + strconv.Itoa(int(t.Bits))
	case bitcode.PointerType:
		return "ptr"
	case bitcode.FloatType:
		return "float"
	case bitcode.DoubleType:
		return "double"
	case bitcode.ArrayType:
		return fmt.Sprintf("%s[%d]", spell(t.Elem), t.Len)
	case bitcode.VectorType:
		return fmt.Sprintf("%s[%d] vector", spell(t.Elem), t.Len)
	case bitcode.StructType:
		if t.Name != "" {
			return "struct " + t.Name
		}
		var fields []string
		for _, field := range t.Fields {
			fields = append(fields, spell(field))
		}
		if t.Packed {
			return "struct <{" + strings.Join(fields, ",") + "}>"
		}
		return "struct {" + strings.Join(fields, ",") + "}"
	default:
		return fmt.Sprintf("type%d_%d", t.Kind, t.Bits)
	}
}

func (s sort) is(k bitcode.TypeKind) bool { return s.kind == machine && s.machine.Kind == k }
func (s sort) isFloat() bool              { return s.kind == machine && s.machine.IsFloat() }
func (s sort) hasIntegerLanes() bool {
	return s.kind == machine && s.machine.Lane().Kind == bitcode.IntegerType
}
func (s sort) hasFloatLanes() bool { return s.kind == machine && s.machine.Lane().IsFloat() }

// value is what an expression gives.
type value struct {
	sort
	scalars []ir.Value
	number  *big.Rat // of an int or a real that is a constant, which has no scalars
	bits    uint32   // that an int needs, with its sign; 0 if its scalar is a token for Logic
	parts   []part   // of a set
}

func truthOf(v ir.Value) value { return value{sort: truthSort, scalars: []ir.Value{v}} }

func machineValue(t *bitcode.Type, scalars ...ir.Value) value {
	return value{sort: machineSort(t), scalars: scalars}
}

func require(holds bool, op, wanted string, found value) {
	if !holds {
		refuse("`%s` needs %s, not a value of type %s", op, wanted, found.sort)
	}
}

func requireAlike(op string, a, b sort) {
	if a.String() != b.String() {
		refuse("`%s` needs operands of one type, not %s and %s", op, a, b)
	}
}

func (a *Annotator) derive(t bitcode.Type) *bitcode.Type { return must(a.Body.Derive(t)) }

func (a *Annotator) pointerTo(t *bitcode.Type) *bitcode.Type {
	return a.derive(bitcode.Type{Kind: bitcode.PointerType, Elem: t})
}

func (a *Annotator) integerType(bits uint32) *bitcode.Type {
	return a.derive(bitcode.Type{Kind: bitcode.IntegerType, Bits: bits})
}

// sortOf reads an expression that stands for a type.
func (a *Annotator) sortOf(e *expression) sort {
	defer a.descend()()
	if e.op == "typeof" && len(e.args) == 1 {
		var s sort
		a.When(a.Uint(ir.Bool, 0), func() { s = a.evaluate(e.args[0]).sort })
		return s
	}
	if e.op != opType {
		refuse("a type is needed, as `typeof` gives")
	}
	switch name, parts := e.args[0].text, e.args[1:]; name {
	case "bool":
		return truthSort
	case "int":
		return integerSort
	case "real":
		return realSort
	case "set":
		member := a.sortOf(parts[0])
		return sort{kind: setOf, member: &member}
	default:
		return machineSort(a.writtenType(name, parts))
	}
}

func (a *Annotator) machineType(e *expression) *bitcode.Type {
	s := a.sortOf(e)
	if s.kind != machine {
		refuse("a type of LLVM's is needed, not %s", s)
	}
	return s.machine
}

func (a *Annotator) writtenType(name string, parts []*expression) *bitcode.Type {
	switch name {
	case "float":
		return a.derive(bitcode.Type{Kind: bitcode.FloatType, Bits: 32})
	case "double":
		return a.derive(bitcode.Type{Kind: bitcode.DoubleType, Bits: 64})
	case "ptr":
		if len(parts) == 0 {
			return a.pointerTo(nil)
		}
		return a.pointerTo(a.machineType(parts[0]))
	case "array", "vector":
		return a.sequenceOf(name, a.machineType(parts[0]), must(strconv.ParseUint(parts[1].text, 10, 62)))
	case "struct", "packed":
		t := bitcode.Type{Kind: bitcode.StructType, Packed: name == "packed"}
		for _, part := range parts {
			t.Fields = append(t.Fields, a.machineType(part))
		}
		return a.derive(t)
	case "named":
		types := a.Body.Types()
		i := slices.IndexFunc(types, func(t bitcode.Type) bool { return t.Kind == bitcode.StructType && t.Name == parts[0].text })
		if i < 0 {
			refuse("the module uses no struct named %q", parts[0].text)
		}
		return &types[i]
	default:
		bits, err := strconv.ParseUint(name[1:], 10, 32)
		if err != nil || bits == 0 || bits > maxBits {
			refuse("an integer has from 1 to %d bits, so there is no %s", maxBits, name)
		}
		return a.integerType(uint32(bits))
	}
}

func (a *Annotator) sequenceOf(name string, element *bitcode.Type, count uint64) *bitcode.Type {
	t := bitcode.Type{Kind: bitcode.ArrayType, Elem: element, Len: count}
	if name == "vector" {
		if t.Kind = bitcode.VectorType; count == 0 || element.Bits == 0 {
			refuse("a vector holds at least one integer, float or pointer")
		}
	}
	return a.derive(t)
}
