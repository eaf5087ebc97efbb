package llvm

import (
	"fmt"
	"math/big"
	"slices"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/term"
	"cupel/internal/term/float"
)

// machine runs lowered functions on constants, so that their meaning can be tested without the
// engine. Undefined bits read as a fixed pattern, and flags are ignored.
type machine struct {
	*term.Table
	target    ir.Target
	blocks    [][]byte // block i is at address i<<blockShift; nil if it is dead
	addresses map[*ir.Symbol]term.T
	functions map[term.T]*ir.Symbol
}

const blockShift = 16

// fault is the panic that ends a run.
type fault struct {
	kind check.Kind
	text string
}

// run calls a module's function, and returns its results or the fault that ended it.
func run(m *ir.Module, name string, args ...uint64) (results []*big.Int, failure *fault) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case fault:
			failure = &r
		default:
			panic(r)
		}
	}()
	x := &machine{term.NewTable(), m.Target, [][]byte{nil}, map[*ir.Symbol]term.T{}, map[term.T]*ir.Symbol{}}
	f := function(m, name)
	var values []term.T
	for i, arg := range args {
		values = append(values, x.Const(f.Regs[i].Bits, arg))
	}
	for _, v := range x.call(f, values) {
		results = append(results, x.Big(v))
	}
	return results, nil
}

func (x *machine) word(v term.T) uint64 { return x.Big(v).Uint64() }

func (x *machine) allocate(size uint64) term.T {
	x.blocks = append(x.blocks, make([]byte, size))
	return x.Const(x.target.PointerBits, uint64(len(x.blocks)-1)<<blockShift)
}

func (x *machine) bytes(pointer term.T, size, align uint64) []byte {
	block, offset := x.blocks[x.word(pointer)>>blockShift], x.word(pointer)%(1<<blockShift)
	if offset+size > uint64(len(block)) {
		panic(fault{kind: check.Bounds})
	}
	if offset%align != 0 {
		panic(fault{kind: check.Alignment})
	}
	return block[offset : offset+size]
}

// bigEndian converts between the target's byte order and that of big.Int.
func (x *machine) bigEndian(bytes []byte) []byte {
	if bytes = slices.Clone(bytes); !x.target.BigEndian {
		slices.Reverse(bytes)
	}
	return bytes
}

func (x *machine) store(pointer, v term.T, align uint64) {
	size := ir.Int(x.Width(v)).Bytes()
	copy(x.bytes(pointer, size, align), x.bigEndian(x.Big(v).FillBytes(make([]byte, size))))
}

func (x *machine) address(s *ir.Symbol) term.T {
	if address, known := x.addresses[s]; known {
		return address
	}
	g := &ir.Global{}
	if s.Global != nil {
		g = must(s.Global())
	}
	address := x.allocate(g.Size)
	x.addresses[s], x.functions[address] = address, s
	copy(x.bytes(address, g.Size, 1), g.Bytes)
	for _, r := range g.Relocations {
		v := x.AddConst(x.address(r.Symbol), r.Addend)
		if r.Minus != nil {
			v = x.Sub(v, x.address(r.Minus))
		}
		x.store(x.AddConst(address, r.Offset), x.Resize(v, uint32(8*r.Size)), 1)
	}
	return address
}

func (x *machine) constant(c ir.Const) term.T {
	switch {
	case c.Undef:
		return x.Resize(x.Const(64, 0xdeadbeefdeadbeef), c.Type.Bits)
	case c.Symbol != nil:
		return x.AddConst(x.address(c.Symbol), c.Bits)
	case c.Wide != nil:
		return x.ConstBig(c.Type.Bits, c.Wide)
	default:
		return x.Const(c.Type.Bits, c.Bits)
	}
}

func (x *machine) call(f *ir.Func, params []term.T) []term.T {
	regs := append(slices.Clone(params), make([]term.T, len(f.Regs)-f.Params)...)
	for block, from := f.Blocks[0], -1; ; {
		before, next := slices.Clone(regs), 0
		for i := range block.Instrs {
			in, source := &block.Instrs[i], regs
			operands := in.Args
			if in.Op == ir.Phi {
				operands, source = in.Args[from:from+1], before
			}
			var args []term.T
			for _, v := range operands {
				if v.IsConst() {
					args = append(args, x.constant(f.Consts[^v]))
				} else {
					args = append(args, source[v])
				}
			}
			switch {
			case in.Op == ir.Return:
				return args
			case in.Op == ir.Branch:
				next = 1 - int(x.word(args[0]))
			case in.Op == ir.Switch:
				next = 1 + slices.Index(args[1:], args[0])
			case in.Op == ir.Call && in.Args[0].IsConst() && f.Consts[^in.Args[0]].Symbol.Name == "__cupel_variadic_type":
				regs[in.Extra.Results[0]] = x.constant(ir.Const{Type: i8, Bits: '*'}) // only the engine knows
			case in.Op == ir.Call || in.Op == ir.Invoke:
				for i, v := range x.call(must(x.functions[args[0]].Func()), args[1:]) {
					regs[in.Extra.Results[i]] = v
				}
			case in.Type.Kind == ir.Void:
				x.perform(in, args)
			default:
				regs[in.Dest] = x.compute(f, in, args)
			}
		}
		block, from = block.Succs[next], slices.Index(block.Succs[next].Preds, block)
	}
}

func (x *machine) perform(in *ir.Instr, args []term.T) {
	switch in.Op {
	case ir.Store:
		x.store(args[0], args[1], in.Imm)
	case ir.Copy:
		copy(x.bytes(args[0], x.word(args[2]), uint64(uint32(in.Imm))), x.bytes(args[1], x.word(args[2]), in.Imm>>32))
	case ir.Fill:
		copy(x.bytes(args[0], x.word(args[2]), in.Imm), slices.Repeat([]byte{byte(x.word(args[1]))}, int(x.word(args[2]))))
	case ir.Dereferences:
		x.bytes(args[0], in.Imm, 1)
	case ir.Check, ir.Fail:
		if in.Op == ir.Fail {
			panic(fault{in.Kind, x.explain(in.Extra.Text, args)})
		} else if args[0] == term.False {
			panic(fault{in.Kind, x.explain(in.Extra.Text, args[1:])})
		}
	case ir.Jump, ir.Defined, ir.Name, ir.LifetimeStart, ir.LifetimeEnd, ir.StackRestore:
	default:
		panic(fmt.Sprint("cannot run ", in.Op, in.Extra))
	}
}

// explain appends the arguments' bits to a message.
func (x *machine) explain(text string, args []term.T) string {
	for _, arg := range args {
		text += fmt.Sprintf(" | %x", x.Big(arg))
	}
	return text
}

var machineOps = map[ir.Op]term.Op{
	ir.Add: term.Add, ir.PtrAdd: term.Add, ir.Sub: term.Sub, ir.Mul: term.Mul, ir.UDiv: term.UDiv, ir.SDiv: term.SDiv,
	ir.URem: term.URem, ir.SRem: term.SRem, ir.And: term.And, ir.Or: term.Or, ir.Xor: term.Xor,
	ir.Shl: term.Shl, ir.LShr: term.LShr, ir.AShr: term.AShr, ir.Eq: term.Eq, ir.ULess: term.ULess, ir.SLess: term.SLess,
	ir.UAddOverflow: term.UAddOverflow, ir.SAddOverflow: term.SAddOverflow, ir.SSubOverflow: term.SSubOverflow,
	ir.UMulOverflow: term.UMulOverflow, ir.SMulOverflow: term.SMulOverflow,
	ir.PopCount: term.PopCount, ir.LeadingZeros: term.LeadingZeros, ir.TrailingZeros: term.TrailingZeros,
}

func (x *machine) compute(f *ir.Func, in *ir.Instr, args []term.T) term.T {
	if op, ok := machineOps[in.Op]; ok && len(args) == 1 {
		return x.Unary(op, args[0])
	} else if isShift := in.Op >= ir.Shl && in.Op <= ir.AShr; isShift && x.word(args[1]) >= uint64(in.Type.Bits) {
		return x.constant(ir.Const{Type: in.Type, Undef: true})
	} else if ok {
		return x.Binary(op, args[0], args[1])
	}
	switch in.Op {
	case ir.Ne:
		return x.Not(x.Eq(args[0], args[1]))
	case ir.ULessEq:
		return x.ULessEq(args[0], args[1])
	case ir.SLessEq:
		return x.SLessEq(args[0], args[1])
	case ir.ZeroExtend, ir.Move, ir.IntToPtr, ir.Freeze, ir.Phi:
		return x.Resize(args[0], in.Type.Bits)
	case ir.SignExtend:
		return x.SignExtend(args[0], in.Type.Bits)
	case ir.Extract:
		return x.Extract(args[0], uint32(in.Imm), in.Type.Bits)
	case ir.Concat:
		return x.Concat(args[0], args[1])
	case ir.Select:
		return x.Ite(args[0], args[1], args[2])
	case ir.Undef, ir.StackSave:
		return x.constant(ir.Const{Type: in.Type, Undef: true})
	case ir.Alloca:
		return x.allocate(x.word(args[0]))
	case ir.Load:
		bytes := x.bigEndian(x.bytes(args[0], in.Type.Bytes(), in.Imm))
		return x.Resize(x.ConstBig(uint32(8*len(bytes)), new(big.Int).SetBytes(bytes)), in.Type.Bits)
	default:
		return x.computeFloat(in, f.TypeOf(in.Args[0]), args)
	}
}

var formats = map[ir.Type]float.Format{
	ir.F16: float.Half, ir.BF16: float.BFloat, ir.F32: float.Single, ir.F64: float.Double, ir.F80: float.Extended, ir.F128: float.Quad,
}

func (x *machine) computeFloat(in *ir.Instr, from ir.Type, args []term.T) term.T {
	u := float.Unit{Table: x.Table, Format: formats[in.Type], Mode: x.Const(float.ModeWidth, uint64(in.Rounding))}
	if in.Rounding == ir.Dynamic {
		u.Mode = x.Const(float.ModeWidth, uint64(ir.NearestEven))
	}
	if !in.Type.IsFloat() {
		u.Format = formats[from]
	}
	switch in.Op {
	case ir.FMulAdd:
		return u.MulAdd(args[0], args[1], args[2])
	case ir.FSqrt:
		return u.Sqrt(args[0])
	case ir.FRound:
		return u.RoundToIntegral(args[0])
	case ir.FCompare:
		return u.Compare(args[0], args[1], uint8(in.Imm))
	case ir.FConvert:
		return u.Convert(formats[from], args[0])
	case ir.FToSInt, ir.FToUInt:
		v, _ := u.ToInt(args[0], in.Type.Bits, in.Op == ir.FToSInt)
		return v
	case ir.SIntToF, ir.UIntToF:
		return u.FromInt(args[0], in.Op == ir.SIntToF)
	default:
		return []func(a, b term.T) term.T{u.Add, u.Sub, u.Mul, u.Div, u.Rem}[in.Op-ir.FAdd](args[0], args[1])
	}
}
