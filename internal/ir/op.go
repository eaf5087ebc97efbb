package ir

// Op is an operation. Unless its comment says otherwise, its operands and its result all have
// the instruction's Type.
type Op uint8

// The operations.
const (
	Invalid Op = iota

	// Integer arithmetic. Dividing by zero, or the least integer by -1, is a fault. A shift by
	// the width or more is poison.
	Add
	Sub
	Mul
	UDiv
	SDiv
	URem
	SRem
	And
	Or
	Xor
	Shl
	LShr
	AShr

	// Predicates on two integers or two pointers of one type. The result is a Bool.
	Eq
	Ne
	ULess
	ULessEq
	SLess
	SLessEq
	UAddOverflow
	SAddOverflow
	SSubOverflow
	UMulOverflow
	SMulOverflow

	PopCount
	LeadingZeros  // the width for 0
	TrailingZeros // the width for 0

	ZeroExtend
	SignExtend
	Extract  // Type.Bits bits of Args[0], from bit Imm up; a truncation when Imm is 0
	Concat   // Args[0] above Args[1]
	Move     // the same bits as another type of the same width; a pointer keeps its provenance
	IntToPtr // the pointer whose address is the pointer-sized integer Args[0]
	Select   // Args[1] if the Bool Args[0], else Args[2]
	Freeze   // Args[0], with arbitrary bits in place of its undefined ones
	Undef    // the value of a variable that was never assigned
	Phi      // Args[i] when entered from Block.Preds[i]

	// Floats. Those that round do so as Rounding says.
	FAdd
	FSub
	FMul
	FDiv
	FRem    // C's fmod
	FMulAdd // fused
	FSqrt
	FRound   // to an integral value
	FCompare // a Bool: whether the operands' Relation is among those in Imm
	FConvert // from one float type to another
	FToSInt  // truncates; out of range is poison unless Saturating
	FToUInt
	SIntToF
	UIntToF

	// Memory. Sizes and offsets are pointer-sized integers.
	PtrAdd        // the pointer Args[0] moved by Args[1] bytes, within an object of at least Imm bytes
	Alloca        // a stack block of Args[0] bytes, aligned to Imm, until the function returns
	LifetimeStart // makes the stack block Args[0] live and uninitialised
	LifetimeEnd   // makes the stack block Args[0] dead
	Protect       // makes the stack block Args[0] read-only, until its lifetime starts again
	StackSave     // a pointer-typed mark for StackRestore
	StackRestore  // ends the function's stack blocks made since the mark Args[0]
	Load          // from Args[0], which is aligned to Imm
	Store         // Args[1] to Args[0], which is aligned to Imm
	Copy          // Args[2] bytes to Args[0] from Args[1], aligned to Imm's low and high 32 bits
	Fill          // Args[2] bytes at Args[0], which is aligned to Imm, with the i8 Args[1]
	Fence         // orders this thread's atomic accesses, as Ordering says

	Call // the function pointer Args[0] with Args[1:]; the results go to Extra.Results

	// Obligations: these are proved, never assumed.
	Check        // a fault of Kind unless the Bool Args[0]; Extra.Text and Args[1:] explain it
	Defined      // a fault unless every bit of Args[0] is defined
	Dereferences // a fault unless Args[0] points to Imm live bytes

	Name    // no effect: records that Args[0] is now the bytes from Imm on of the source variable Var
	Landing // first in an Invoke's second successor, after its phis: the pointer being unwound

	// Terminators.
	Jump       // to Succs[0]
	Branch     // to Succs[0] if the Bool Args[0], else to Succs[1]
	Switch     // to Succs[i] if Args[0] equals the constant Args[i], for i > 0; else to Succs[0]
	Invoke     // a Call that returns to Succs[0], which has no other predecessor and no phi, or unwinds to Succs[1]
	Return     // Args
	Unwind     // leaves the function, carrying the pointer Args[0] to the nearest Invoke
	Fail       // a fault of Kind; Extra.Text and Args explain it
	Unmodelled // something without semantics, named by Extra.Text: reaching it is inconclusive

	opCount
)

// IsTerminator reports whether op ends a block.
func (op Op) IsTerminator() bool { return op >= Jump }

// Flags qualify an operation. Those that make a promise give poison when it is broken.
type Flags uint32

// The flags.
const (
	NoSignedWrap   Flags = 1 << iota // Add, Sub, Mul, Shl, and Extract from bit 0
	NoUnsignedWrap                   // the same
	Exact                            // UDiv, SDiv, LShr, AShr: nothing is lost
	Disjoint                         // Or: no bit is set in both
	NonNegative                      // ZeroExtend, UIntToF: the top bit is clear
	SameSign                         // comparisons: the top bits agree
	NonZero                          // LeadingZeros, TrailingZeros: the operand is not 0
	NoNaNs                           // float operations: no operand or result is a NaN
	NoInfinities                     // float operations: no operand or result is infinite
	InBounds                         // PtrAdd: both pointers lie in one block or just past it
	SameObject                       // ordering comparisons and Sub: both operands point into one block
	Offset                           // Add, Mul: this computes an offset for a PtrAdd
	Saturating                       // FToSInt, FToUInt: clamps, and a NaN gives 0
	MayOverlap                       // Copy: memmove. Without it, only the very same range may overlap.
	Volatile                         // Load, Store, Copy, Fill
	Atomic                           // Load, Store
	Variadic                         // Call, Invoke: the last argument points to the variadic argument area
	StartsDead                       // Alloca: the block is dead until a LifetimeStart
	ResultInMemory                   // Call, Invoke: Args[1] points to Imm bytes that receive the result
	Total                            // UDiv, SDiv: never a fault, with SMT-LIB's result where there would be one
	Panics                           // Call, Invoke: the callee ends in a fault, unless a function that Catches is on the stack
	Returns                          // Call, Invoke: the callee only builds a value, so a failure after it is certain
	Opens                            // Atomic Load: reads for an update, which the next Atomic access closes
	Closes                           // Atomic Store, or Load if the update writes nothing: its Ordering is the update's
	Member                           // PtrAdd of 0: the result starts a member array of Imm bytes, to which it is held
)

// Rounding is an IEEE 754 rounding direction, numbered as C's FLT_ROUNDS numbers them.
type Rounding uint8

// The rounding directions.
const (
	TowardZero Rounding = iota
	NearestEven
	Upward
	Downward
	NearestAway
	Dynamic // whichever the running thread has set
)

// Relation is a set of outcomes of comparing two floats, numbered as LLVM's fcmp predicates are.
type Relation uint8

// The outcomes.
const (
	Equal Relation = 1 << iota
	Greater
	Less
	Unordered
)
