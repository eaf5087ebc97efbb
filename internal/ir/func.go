package ir

import (
	"math/big"

	"cupel/internal/check"
)

// Value is an operand: a register if it is not negative, else the constant Func.Consts[^v].
type Value int32

// IsConst reports whether v is a constant.
func (v Value) IsConst() bool { return v < 0 }

// Const is a constant scalar.
type Const struct {
	Type   Type
	Bits   uint64   // the value, or its offset from Symbol
	Wide   *big.Int // the unsigned value, in place of Bits, exactly when Type is wider than 64 bits
	Symbol *Symbol  // if set, the constant is this symbol's address plus Bits
	Undef  bool     // no bit is defined
}

// Instr is one instruction. Op says which fields count.
type Instr struct {
	Op       Op
	Kind     check.Kind
	Rounding Rounding
	Ordering Ordering // of a Fence, or of an Atomic access
	Flags    Flags
	Type     Type  // of the result; Void if there is none, and for calls
	Dest     Value // the result's register, unless Type is Void
	Pos      Pos
	Var      Var // the source variable of an Alloca, Name, Undef or Defined
	Imm      uint64
	Args     []Value
	Extra    *Extra
}

// Extra holds what few instructions need.
type Extra struct {
	Results []Value // of a Call or Invoke, for which Extra is never nil

	// Text explains a Check, Fail or Unmodelled. In the first two, each verb takes the next
	// explaining argument: %d signed, %u unsigned, %x hexadecimal, %f a float, %s a pointer to a
	// C string, %S a pointer and then a length. %% is a percent sign.
	//
	// In a variadic call it has a letter for each variadic argument: i and l for integers of 32 and
	// 64 bits, p for a pointer, d for a double, L for a wider float, and ? for anything else.
	Text string
	Ends []uint64 // where each of those arguments ends in the variadic area
}

// Block is a basic block: its phis, then other instructions, then one terminator.
type Block struct {
	Index  int // in Func.Blocks
	Instrs []Instr
	Succs  []*Block
	Preds  []*Block // one for each edge, so a block may be listed twice
}

// Terminator returns b's last instruction.
func (b *Block) Terminator() *Instr { return &b.Instrs[len(b.Instrs)-1] }

// Func is a function's definition. It does not change once its Symbol has returned it.
type Func struct {
	Symbol   *Symbol
	Params   int    // registers 0 to Params-1 are the parameters
	Results  []Type // what Return carries
	Variadic bool   // the last parameter points to the variadic argument area
	Strict   bool   // no optimiser has run, so every operation is one that the source asks for
	Catches  bool   // it can stop a panic from unwinding further
	Owned    []OwnedParam
	Regs     []Type
	Consts   []Const
	Blocks   []*Block // the entry is first, and has no predecessor
	Debug    Debug
}

// OwnedParam is a parameter that points to a copy of an argument, or to room for the result.
type OwnedParam struct {
	IsResult    bool
	Param       int
	Size, Align uint64
}

// TypeOf returns the type of an operand.
func (f *Func) TypeOf(v Value) Type {
	if v.IsConst() {
		return f.Consts[^v].Type
	}
	return f.Regs[v]
}
