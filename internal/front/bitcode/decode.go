package bitcode

// Codes of instruction records.
const (
	codeBinary         = 2
	codeCast           = 3
	codeExtractElement = 6
	codeInsertElement  = 7
	codeShuffleVector  = 8
	codeRet            = 10
	codeBr             = 11
	codeSwitch         = 12
	codeInvoke         = 13
	codeUnreachable    = 15
	codePhi            = 16
	codeAlloca         = 19
	codeLoad           = 20
	codeVAArg          = 23
	codeExtractValue   = 26
	codeInsertValue    = 27
	codeCompare        = 28
	codeSelect         = 29
	codeIndirectBr     = 31
	codeCall           = 34
	codeFence          = 36
	codeResume         = 39
	codeAtomicLoad     = 41
	codeGetElementPtr  = 43
	codeStore          = 44
	codeAtomicStore    = 45
	codeCmpXchg        = 46
	codeLandingPad     = 47
	codeCleanupRet     = 48
	codeCatchRet       = 49
	codeCatchPad       = 50
	codeCleanupPad     = 51
	codeCatchSwitch    = 52
	codeUnary          = 56
	codeCallBr         = 57
	codeFreeze         = 58
	codeAtomicRMW      = 59
)

// arg takes an operand, which is written as its distance back from the next value.
func (r *bodyReader) arg() ValueID {
	id := r.nextID() - ValueID(r.take())
	r.args = append(r.args, id)
	return id
}

// typedArg takes an operand whose type follows it if it is not yet defined.
func (r *bodyReader) typedArg() *Type {
	if id := r.arg(); id < r.nextID() {
		return r.TypeOf(id)
	}
	return r.takeType()
}

func (r *bodyReader) absoluteArg() { r.args = append(r.args, ValueID(r.take())) }

func (r *bodyReader) takeType() *Type { return r.typeAt(r.take()) }

func (r *bodyReader) target() {
	index := r.take()
	if index >= r.blockCount {
		fail("there is no block %d", index)
	}
	r.targets = append(r.targets, uint32(index))
}

func (r *bodyReader) remainingTargets() {
	for r.remaining() > 0 {
		r.target()
	}
}

func (r *bodyReader) readInstruction(in *Instr) {
	switch r.code {
	case codeBinary:
		in.Type = r.typedArg()
		r.arg()
		in.setBinary(r.take(), r.optional())
	case codeUnary:
		in.Op, in.Type = FNeg, r.typedArg()
		r.take()
		in.Flags = floatFlags(r.optional())
	case codeCast:
		r.typedArg()
		in.Type = r.takeType()
		in.setCast(r.take(), r.optional())
	case codeCompare:
		in.Type = r.shapedLike(r.typedArg(), boolType)
		r.arg()
		in.setCompare(r.take(), r.optional())
	case codeSelect:
		in.Op, in.Type = Select, r.typedArg()
		r.arg()
		r.typedArg()
		r.args[0], r.args[1], r.args[2] = r.args[2], r.args[0], r.args[1]
		in.Flags = floatFlags(r.optional())
	case codeFreeze:
		in.Op, in.Type = Freeze, r.typedArg()
	case codePhi:
		in.Op, in.Type = Phi, r.takeType()
		for r.remaining() > 1 {
			r.args = append(r.args, r.nextID()-ValueID(Signed(r.take())))
			r.target()
		}
		in.Flags = floatFlags(r.optional())
	case codeExtractElement, codeInsertElement, codeShuffleVector, codeExtractValue, codeInsertValue:
		r.readMemberAccess(in)
	case codeGetElementPtr, codeAlloca, codeLoad, codeAtomicLoad, codeStore, codeAtomicStore, codeCmpXchg, codeAtomicRMW:
		r.readMemoryAccess(in)
	case codeFence:
		in.Op, in.Orderings[0] = Fence, r.takeOrdering()
	case codeVAArg:
		r.takeType()
		r.arg()
		in.Op, in.Type = VAArg, r.takeType()
	case codeCall, codeInvoke, codeCallBr:
		r.readCall(in)
	case codeRet, codeBr, codeSwitch, codeIndirectBr, codeUnreachable:
		r.readJump(in)
	default:
		r.readUnwinding(in)
	}
}

func (r *bodyReader) readMemberAccess(in *Instr) {
	whole := r.typedArg()
	in.Type = whole
	switch r.code {
	case codeExtractElement:
		in.Op, in.Type = ExtractElement, whole.Lane()
		r.typedArg()
	case codeInsertElement:
		in.Op = InsertElement
		r.arg()
		r.typedArg()
	case codeShuffleVector:
		r.arg()
		in.Op, in.Type = ShuffleVector, r.shapedLike(r.typedArg(), whole.Lane())
	case codeExtractValue:
		in.Op, in.Type = ExtractValue, r.readIndices(in, whole)
	default:
		in.Op = InsertValue
		r.typedArg()
		r.readIndices(in, whole)
	}
}

func (r *bodyReader) readIndices(in *Instr, t *Type) *Type {
	for _, i := range r.rest() {
		if i >= t.Count() {
			fail("an aggregate has no member %d", i)
		}
		in.Indices = append(in.Indices, uint32(i))
		t, _ = t.Member(i)
	}
	return t
}

func (r *bodyReader) readMemoryAccess(in *Instr) {
	switch r.code {
	case codeGetElementPtr:
		in.Op, in.Flags, in.Elem, in.Type = GetElementPtr, addressFlags(r.take()), r.takeType(), r.typedArg()
		for r.remaining() > 0 {
			if index := r.typedArg(); !in.Type.IsVector() {
				in.Type = r.shapedLike(index, in.Type)
			}
		}
	case codeAlloca:
		in.Op, in.Elem = Alloca, r.takeType()
		r.takeType()
		r.absoluteArg()
		packed := r.take()
		in.Align, in.Type = alignment(packed&31|packed>>8&7<<5), r.pointerIn(r.optional())
	case codeLoad, codeAtomicLoad:
		r.typedArg()
		in.Op, in.Type, in.Align, in.Flags = Load, r.takeType(), r.takeAlign(), flagsFrom(r.take(), Volatile)
	case codeStore, codeAtomicStore:
		r.typedArg()
		r.typedArg()
		in.Op, in.Align, in.Flags = Store, r.takeAlign(), flagsFrom(r.take(), Volatile)
	case codeCmpXchg:
		r.typedArg()
		in.Op, in.Type = CmpXchg, r.derive(Type{Kind: StructType, Fields: []*Type{r.typedArg(), boolType}})
		r.arg()
		in.Flags = flagsFrom(r.take(), Volatile)
		in.Orderings = [2]Ordering{r.takeOrdering(), Ordering(r.take())}
		in.Flags |= flagsFrom(r.take(), Weak)
		in.Align = r.takeAlign()
	default:
		r.typedArg()
		in.Op, in.Type, in.Variant, in.Flags = AtomicRMW, r.typedArg(), uint8(r.take()), flagsFrom(r.take(), Volatile)
		in.Orderings[0], in.Align = r.takeOrdering(), r.takeAlign()
	}
	if r.code == codeAtomicLoad || r.code == codeAtomicStore {
		in.Orderings[0] = r.takeOrdering()
	}
	if r.code == codeAtomicLoad || r.code == codeAtomicStore || in.Op == CmpXchg || in.Op == AtomicRMW {
		in.Flags |= Atomic
	}
}

// takeOrdering reads an ordering and its scope. One that only signal handlers see orders nothing
// between threads.
func (r *bodyReader) takeOrdering() Ordering {
	const singleThread = 0
	ordering := Ordering(r.take())
	if r.take() == singleThread {
		return Monotonic
	}
	return ordering
}

func (r *bodyReader) readCall(in *Instr) {
	const mustTailBit, floatFlagsBit = 14, 17
	in.Attributes = item(r.attributes, r.take(), "attribute list")
	in.Bundles, r.bundles = r.bundles, nil
	switch convention := r.take(); r.code {
	case codeCall:
		in.Op, in.Flags = Call, flagsFrom(convention>>mustTailBit, MustTail)
		if convention>>floatFlagsBit&1 != 0 {
			in.Flags |= floatFlags(r.take())
		}
	case codeInvoke:
		in.Op = Invoke
		r.target()
		r.target()
	default:
		in.Op = CallBr
		r.target()
		for range r.take() {
			r.target()
		}
	}
	if in.Elem = r.takeType(); in.Elem.Kind != FunctionType {
		fail("a call does not have a function's type")
	}
	in.Type = in.Elem.Elem
	r.typedArg()
	for _, param := range in.Elem.Fields {
		r.arg()
		if param.Kind == MetadataType {
			r.args[len(r.args)-1]++
		}
	}
	for in.Elem.Variadic && r.remaining() > 0 {
		r.typedArg()
	}
}

func (r *bodyReader) readJump(in *Instr) {
	switch r.code {
	case codeRet:
		in.Op = Ret
		if r.remaining() > 0 {
			r.typedArg()
		}
	case codeBr:
		in.Op = Br
		r.target()
		if r.remaining() > 0 {
			r.target()
			r.arg()
		}
	case codeSwitch:
		in.Op = Switch
		r.takeType()
		r.arg()
		r.target()
		for r.remaining() > 0 {
			r.absoluteArg()
			r.target()
		}
	case codeIndirectBr:
		in.Op = IndirectBr
		r.takeType()
		r.arg()
		r.remainingTargets()
	default:
		in.Op = Unreachable
	}
}

func (r *bodyReader) readUnwinding(in *Instr) {
	switch r.code {
	case codeResume:
		in.Op = Resume
		r.typedArg()
	case codeLandingPad:
		in.Op, in.Type, in.Flags = LandingPad, r.takeType(), flagsFrom(r.take(), Cleanup)
		for range r.take() {
			r.take() // catch or filter, which the clause's type also tells
			r.typedArg()
		}
	case codeCatchPad, codeCleanupPad:
		in.Op, in.Type = CatchPad+Opcode(r.code-codeCatchPad), tokenType
		r.arg()
		for range r.take() {
			r.typedArg()
		}
	case codeCatchSwitch:
		in.Op, in.Type = CatchSwitch, tokenType
		r.arg()
		r.take() // how many of the targets are handlers
		r.remainingTargets()
	case codeCatchRet, codeCleanupRet:
		in.Op = CleanupRet - Opcode(r.code-codeCleanupRet)
		r.arg()
		r.remainingTargets()
	default:
		fail("an instruction has the unknown code %d", r.code)
	}
}
