package bitcode

// Opcode is an instruction's operation.
type Opcode uint8

// The operations. Binary operators and casts are in the order of their codes.
const (
	Add Opcode = iota
	Sub
	Mul
	UDiv
	SDiv
	URem
	SRem
	Shl
	LShr
	AShr
	And
	Or
	Xor
	FAdd
	FSub
	FMul
	FDiv
	FRem

	Trunc
	ZExt
	SExt
	FPToUI
	FPToSI
	UIToFP
	SIToFP
	FPTrunc
	FPExt
	PtrToInt
	IntToPtr
	BitCast
	AddrSpaceCast
	PtrToAddr

	FNeg
	ICmp
	FCmp
	Select // the condition first
	Freeze
	Phi // Args[i] from Blocks[i]
	GetElementPtr
	ExtractElement
	InsertElement
	ShuffleVector
	ExtractValue
	InsertValue
	Alloca
	Load
	Store // the pointer first
	Fence
	CmpXchg
	AtomicRMW
	VAArg
	Call       // the callee first; an argument of MetadataType is a Ref
	LandingPad // Args are its clauses; one of an array type is a filter
	CatchPad
	CleanupPad

	Ret
	Br
	Switch // to Blocks[i] if Args[0] equals Args[i], for i > 0; else to Blocks[0]
	IndirectBr
	Invoke
	CallBr
	Resume
	Unreachable
	CatchSwitch
	CatchRet
	CleanupRet
)

var opcodeNames = [...]string{
	"add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor",
	"fadd", "fsub", "fmul", "fdiv", "frem",
	"trunc", "zext", "sext", "fptoui", "fptosi", "uitofp", "sitofp", "fptrunc", "fpext",
	"ptrtoint", "inttoptr", "bitcast", "addrspacecast", "ptrtoaddr",
	"fneg", "icmp", "fcmp", "select", "freeze", "phi", "getelementptr",
	"extractelement", "insertelement", "shufflevector", "extractvalue", "insertvalue",
	"alloca", "load", "store", "fence", "cmpxchg", "atomicrmw", "va_arg", "call",
	"landingpad", "catchpad", "cleanuppad",
	"ret", "br", "switch", "indirectbr", "invoke", "callbr", "resume", "unreachable",
	"catchswitch", "catchret", "cleanupret",
}

func (op Opcode) String() string { return opcodeNames[op] }

// IsCast reports whether op converts one value to another type.
func (op Opcode) IsCast() bool { return op >= Trunc && op <= PtrToAddr }

// IsTerminator reports whether op ends a block.
func (op Opcode) IsTerminator() bool { return op >= Ret }

// Flags qualify an instruction.
type Flags uint16

// The flags.
const (
	NoUnsignedWrap Flags = 1 << iota
	NoSignedWrap         // on a GetElementPtr, nusw, which InBounds implies
	Exact
	Disjoint
	NonNegative
	SameSign
	InBounds
	NoNaNs
	NoInfinities
	Volatile
	Atomic
	Weak
	Cleanup
	MustTail
)

// The predicates of ICmp. Those of FCmp are below them.
const (
	IntEQ = 32 + iota
	IntNE
	IntUGT
	IntUGE
	IntULT
	IntULE
	IntSGT
	IntSGE
	IntSLT
	IntSLE
)

// Ordering is a memory ordering.
type Ordering uint8

// The orderings, numbered as bitcode numbers them.
const (
	NotAtomic Ordering = iota
	Unordered
	Monotonic
	Acquire
	Release
	AcquireRelease
	SequentiallyConsistent
)

// Instr is an instruction or a constant expression. Op says which fields count.
type Instr struct {
	Op          Opcode
	Variant     uint8       // a comparison's predicate, or the operation of an AtomicRMW
	Orderings   [2]Ordering // of an atomic operation, and of a CmpXchg that fails
	Flags       Flags
	Result      ValueID // or NoValue
	Location    uint32  // an index into Body.Locations
	Type        *Type   // of the result
	Elem        *Type   // what an Alloca holds or a GetElementPtr indexes; a call's function type
	Align       uint64
	Args        []ValueID
	Blocks      []uint32
	Indices     []uint32 // of ExtractValue and InsertValue
	Attributes  *Attributes
	Bundles     []Bundle
	Attachments []Attachment
}

// Bundle is a call's operand bundle, less any operands that are metadata.
type Bundle struct {
	Tag  string
	Args []ValueID
}

// flagsFrom gives each flag whose place in the list is a set bit.
func flagsFrom(bits uint64, flags ...Flags) (set Flags) {
	for i, f := range flags {
		if bits>>i&1 != 0 {
			set |= f
		}
	}
	return set
}

func floatFlags(bits uint64) Flags { return flagsFrom(bits, NoNaNs|NoInfinities, NoNaNs, NoInfinities) }

func addressFlags(bits uint64) Flags {
	return flagsFrom(bits, InBounds|NoSignedWrap, NoSignedWrap, NoUnsignedWrap)
}

var floatOperators = map[Opcode]Opcode{Add: FAdd, Sub: FSub, Mul: FMul, SDiv: FDiv, SRem: FRem}

func (in *Instr) setBinary(code, flags uint64) {
	in.Op = Opcode(code)
	known := code <= uint64(Xor)
	if known && in.Type.Lane().IsFloat() {
		in.Op, known = floatOperators[in.Op]
	}
	if !known {
		fail("a binary operator has the unknown code %d", code)
	}
	switch in.Op {
	case Add, Sub, Mul, Shl:
		in.Flags = flagsFrom(flags, NoUnsignedWrap, NoSignedWrap)
	case UDiv, SDiv, LShr, AShr:
		in.Flags = flagsFrom(flags, Exact)
	case Or:
		in.Flags = flagsFrom(flags, Disjoint)
	case FAdd, FSub, FMul, FDiv, FRem:
		in.Flags = floatFlags(flags)
	}
}

func (in *Instr) setCast(code, flags uint64) {
	if code > uint64(PtrToAddr-Trunc) {
		fail("a cast has the unknown code %d", code)
	}
	switch in.Op = Trunc + Opcode(code); in.Op {
	case Trunc:
		in.Flags = flagsFrom(flags, NoUnsignedWrap, NoSignedWrap)
	case ZExt, UIToFP:
		in.Flags = flagsFrom(flags, NonNegative)
	case FPTrunc, FPExt:
		in.Flags = floatFlags(flags)
	}
}

func (in *Instr) setCompare(predicate, flags uint64) {
	switch in.Variant = uint8(predicate); {
	case predicate < 16:
		in.Op, in.Flags = FCmp, floatFlags(flags)
	case predicate >= IntEQ && predicate <= IntSLE:
		in.Op, in.Flags = ICmp, flagsFrom(flags, SameSign)
	default:
		fail("a comparison has the unknown predicate %d", predicate)
	}
}
