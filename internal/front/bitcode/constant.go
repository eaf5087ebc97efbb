package bitcode

import (
	"math/big"
	"math/bits"
)

// ConstantKind says what a constant is.
type ConstantKind uint8

// The kinds of constant.
const (
	Zero ConstantKind = iota // of any type
	Undef
	Poison
	Scalar        // an integer or the bits of a float; in every lane, if the type is a vector
	Aggregate     // Elements
	Data          // an array or vector of Numbers
	Address       // of the global Target
	BlockAddress  // of block number Bits in the function Target
	SignedPointer // Target, with an authentication code
	Expression    // Expr
	Assembly      // Text and Constraints
)

// Constant is a constant. Kind says which fields count.
type Constant struct {
	Kind              ConstantKind
	Type              *Type
	Bits              uint64   // zero-extended
	Wide              *big.Int // in place of Bits, for scalars of more than 64 bits
	Target            ValueID
	Elements          []ValueID
	Numbers           []uint64
	Expr              *Instr
	Text, Constraints string
}

// Big returns the value of a Scalar or Zero.
func (c *Constant) Big() *big.Int {
	if c.Wide != nil {
		return c.Wide
	}
	return new(big.Int).SetUint64(c.Bits)
}

// Codes of constant records.
const (
	constantSetType         = 1
	constantNull            = 2
	constantUndef           = 3
	constantInteger         = 4
	constantWideInteger     = 5
	constantFloat           = 6
	constantAggregate       = 7
	constantString          = 8
	constantCString         = 9
	constantBinary          = 10
	constantCast            = 11
	constantPlainGEP        = 12
	constantSelect          = 13
	constantExtractElement  = 14
	constantInsertElement   = 15
	constantShuffle         = 16
	constantCompare         = 17
	constantResizingShuffle = 19
	constantInBoundsGEP     = 20
	constantBlockAddress    = 21
	constantData            = 22
	constantIndexRangeGEP   = 24
	constantUnary           = 25
	constantPoison          = 26
	constantLocalEquivalent = 27
	constantUntypedAssembly = 28
	constantNoCFI           = 29
	constantAssembly        = 30
	constantRangeGEP        = 31
	constantGEP             = 32
	constantSignedPointer   = 33
	constantSignedPointer2  = 34
)

// constantTable says where each constant of a block is.
type constantTable struct {
	block   block
	first   ValueID
	entries []constantEntry
}

type constantEntry struct {
	pos uint64
	typ *Type
}

func (c *constantTable) end() ValueID { return c.first + ValueID(len(c.entries)) }

func (t *tables) indexConstants(b block, first ValueID) constantTable {
	var entries []constantEntry
	typ := t.derive(Type{Kind: IntegerType, Bits: 32})
	for b.nextRecord() {
		if b.code == constantSetType {
			typ = t.typeAt(b.take())
		} else {
			entries = append(entries, constantEntry{b.start, typ})
		}
	}
	b.record = record{}
	return constantTable{b, first, entries}
}

func (s *Scope) findConstant(id ValueID) (*block, *constantEntry) {
	for ; s != nil; s = s.outer {
		if c := &s.constants; id >= c.first && id < c.end() {
			return &c.block, &c.entries[id-c.first]
		}
	}
	return nil, nil
}

// IsConstant reports whether id names a constant or a global's address.
func (s *Scope) IsConstant(id ValueID) bool { return s.constantType(id) != nil }

// Constant decodes a constant.
func (s *Scope) Constant(id ValueID) (c Constant, err error) {
	defer catch(&err)
	if s.Global(id) != nil {
		return Constant{Kind: Address, Type: s.constantType(id), Target: id}, nil
	}
	b, entry := s.findConstant(id)
	if entry == nil {
		fail("value %d is not a constant", id)
	}
	r := b.recordAt(entry.pos)
	c.Type = entry.typ
	s.readConstant(&r, &c)
	if n := uint64(len(c.Elements) + len(c.Numbers)); (c.Kind == Aggregate || c.Kind == Data) && n != c.Type.Count() {
		fail("a constant has %d members, but its type has %d", n, c.Type.Count())
	}
	return c, nil
}

func (s *Scope) readConstant(r *record, c *Constant) {
	switch r.code {
	case constantNull:
		c.Kind = Zero
	case constantUndef:
		c.Kind = Undef
	case constantPoison:
		c.Kind = Poison
	case constantInteger, constantWideInteger, constantFloat:
		readScalar(r, c)
	case constantAggregate:
		c.Kind = Aggregate
		for r.remaining() > 0 {
			c.Elements = append(c.Elements, ValueID(r.take()))
		}
	case constantString, constantData:
		c.Kind, c.Numbers = Data, r.fields
	case constantCString:
		c.Kind, c.Numbers = Data, append(r.fields, 0)
	case constantBlockAddress:
		c.Kind, c.Target, c.Bits = BlockAddress, ValueID(r.field(1)), r.field(2)
	case constantLocalEquivalent, constantNoCFI:
		c.Kind, c.Target = Address, ValueID(r.field(1))
		item(s.module.Globals, uint64(c.Target), "global")
	case constantSignedPointer, constantSignedPointer2:
		c.Kind, c.Target = SignedPointer, ValueID(r.take())
	case constantAssembly, constantUntypedAssembly:
		if r.code == constantAssembly {
			r.take()
		}
		r.take() // dialect and side effects
		c.Kind, c.Text, c.Constraints = Assembly, text(r.takeList(r.take())), text(r.takeList(r.take()))
	default:
		c.Kind, c.Expr = Expression, &Instr{Type: c.Type, Result: NoValue}
		s.readExpression(r, c.Expr)
	}
}

func readScalar(r *record, c *Constant) {
	c.Kind = Scalar
	lane := c.Type.Lane()
	switch {
	case lane.Bits <= 64 && r.code == constantFloat:
		c.Bits = r.take()
	case lane.Bits <= 64:
		c.Bits = uint64(Signed(r.take())) & (1<<lane.Bits - 1)
	case lane.Kind == X87Type:
		high, low := r.take(), r.take()
		c.Wide = fromWords(high<<16|low&0xffff, high>>48)
	case r.code == constantFloat:
		c.Wide = fromWords(r.take(), r.take())
	default:
		c.Wide = wideInteger(r.fields)
	}
	if bits.Len64(c.Bits) > int(lane.Bits) || c.Wide != nil && c.Wide.BitLen() > int(lane.Bits) {
		fail("a constant is wider than its type")
	}
}

func (s *Scope) readExpression(r *record, in *Instr) {
	args := func(fields ...int) {
		for _, i := range fields {
			in.Args = append(in.Args, ValueID(r.field(i)))
		}
	}
	switch r.code {
	case constantBinary:
		args(1, 2)
		opcode := r.takeList(3)[0]
		in.setBinary(opcode, r.optional())
	case constantUnary:
		in.Op = FNeg
		args(1)
	case constantCast:
		in.setCast(r.field(0), 0)
		args(2)
	case constantSelect:
		in.Op = Select
		args(0, 1, 2)
	case constantExtractElement:
		in.Op = ExtractElement
		args(1, 3)
	case constantInsertElement:
		in.Op = InsertElement
		args(0, 1, 3)
	case constantShuffle:
		in.Op = ShuffleVector
		args(0, 1, 2)
	case constantResizingShuffle:
		in.Op = ShuffleVector
		args(1, 2, 3)
	case constantCompare:
		in.setCompare(r.field(3), 0)
		args(1, 2)
	case constantPlainGEP, constantInBoundsGEP, constantIndexRangeGEP, constantRangeGEP, constantGEP:
		s.readConstantGEP(r, in)
	default:
		fail("a constant has the unknown code %d", r.code)
	}
}

func (s *Scope) readConstantGEP(r *record, in *Instr) {
	in.Op, in.Elem = GetElementPtr, s.typeAt(r.take())
	switch r.code {
	case constantInBoundsGEP:
		in.Flags = addressFlags(1)
	case constantIndexRangeGEP:
		in.Flags = addressFlags(r.take() & 1)
	case constantGEP:
		in.Flags = addressFlags(r.take())
	case constantRangeGEP:
		in.Flags = addressFlags(r.take())
		r.takeRange(r.take())
	}
	for more := true; more; more = r.remaining() > 0 {
		r.take()
		in.Args = append(in.Args, ValueID(r.take()))
	}
}
