package pass

import (
	"fmt"
	"math/big"
	"slices"

	"cupel/internal/ir"
)

// A value is a scalar of the test machine. An address is its block's number times blockStride,
// plus an offset. Only a whole pointer-sized value keeps a provenance.
type value struct {
	bits, undefined *big.Int
	block           *memory
}

type cell struct {
	bits, undefined byte
	block           *memory // the provenance of the value that this is a byte of
	part            uint64
}

type memory struct {
	base  uint64
	cells []cell
	live  bool
}

const blockStride = 1 << 12

// outcome is all that can be seen of a run.
type outcome struct {
	Calls []string
	End   string
}

// A fault is the panic that ends a run.
type fault string

// machine is a concrete interpreter of the operations that the random programs use.
type machine struct {
	*ir.Func
	target  ir.Target
	regs    []value
	blocks  uint64
	globals map[*ir.Symbol]*memory
	inputs  []uint8
	outcome
}

func run(f *ir.Func, inputs []uint8) (result outcome) {
	m := &machine{Func: f, target: f.Symbol.Module.Target, regs: make([]value, len(f.Regs)), inputs: inputs, globals: map[*ir.Symbol]*memory{}}
	m.globals[shared] = m.allocate(sharedSize)
	for i := range m.globals[shared].cells {
		m.globals[shared].cells[i] = cell{bits: byte(7 * i)}
	}
	m.regs[0] = value{number(m.globals[shared].base).bits, new(big.Int), m.globals[shared]}
	defer func() {
		switch r := recover().(type) {
		case fault:
			result = outcome{m.Calls, string(r)}
		default:
			panic(r)
		}
	}()
	for from, b := (*ir.Block)(nil), f.Blocks[0]; ; {
		var entering []value
		for _, phi := range b.Phis() {
			entering = append(entering, m.get(phi.Args[slices.Index(b.Preds, from)]))
		}
		for i := range b.Instrs[:len(b.Instrs)-1] {
			if in := &b.Instrs[i]; in.Op == ir.Phi {
				m.regs[in.Dest] = entering[i]
			} else if v := m.step(in); in.Type.Kind != ir.Void {
				m.regs[in.Dest] = v
			}
		}
		from, b = b, b.Succs[m.leave(b.Terminator())]
	}
}

func number(n uint64) value { return value{bits: new(big.Int).SetUint64(n), undefined: new(big.Int)} }

func ones(bits uint32) *big.Int {
	return new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), uint(bits)), big.NewInt(1))
}

func poison(t ir.Type) value { return value{bits: new(big.Int), undefined: ones(t.Bits)} }

func (m *machine) get(v ir.Value) value {
	if !v.IsConst() {
		return m.regs[v]
	}
	switch c := m.Consts[^v]; {
	case c.Undef:
		return poison(c.Type)
	case c.Wide != nil:
		return value{bits: c.Wide, undefined: new(big.Int)}
	case c.Symbol == shared:
		return value{number(m.globals[shared].base + c.Bits).bits, new(big.Int), m.globals[shared]}
	default:
		return number(c.Bits)
	}
}

// decide returns an operand that must be defined.
func (m *machine) decide(v ir.Value) uint64 {
	if m.get(v).undefined.Sign() != 0 {
		panic(fault("fault"))
	}
	return m.get(v).bits.Uint64()
}

func require(holds bool) {
	if !holds {
		panic(fault("fault"))
	}
}

// show describes a value without its address, which promotion changes.
func (m *machine) show(v value) string {
	if v.block != nil {
		return fmt.Sprintf("pointer %d of %d", v.bits.Uint64()-v.block.base, len(v.block.cells))
	}
	return fmt.Sprintf("%x/%x", new(big.Int).AndNot(v.bits, v.undefined), v.undefined)
}

func (m *machine) allocate(size uint64) *memory {
	m.blocks++
	block := &memory{base: m.blocks * blockStride, cells: make([]cell, size)}
	block.start()
	return block
}

func (block *memory) start() {
	block.live = true
	for i := range block.cells {
		block.cells[i] = cell{undefined: 0xff}
	}
}

func (m *machine) cells(pointer ir.Value, size, align uint64) []cell {
	address, block := m.decide(pointer), m.get(pointer).block
	require(block != nil && block.live && address%align == 0)
	offset := address - block.base
	require(offset <= uint64(len(block.cells)) && size <= uint64(len(block.cells))-offset)
	return block.cells[offset : offset+size]
}

func (m *machine) shift(size, i uint64) uint {
	if m.target.BigEndian {
		i = size - 1 - i
	}
	return uint(8 * i)
}

func (m *machine) load(cells []cell, t ir.Type) value {
	v := number(0)
	if t.Bits == m.target.PointerBits {
		v.block = cells[0].block
	}
	for i, c := range cells {
		shift := m.shift(t.Bytes(), uint64(i))
		v.bits.Or(v.bits, new(big.Int).Lsh(big.NewInt(int64(c.bits)), shift))
		v.undefined.Or(v.undefined, new(big.Int).Lsh(big.NewInt(int64(c.undefined)), shift))
		if c.block != v.block || c.part != uint64(i) {
			v.block = nil
		}
	}
	v.bits.And(v.bits, ones(t.Bits))
	v.undefined.And(v.undefined, ones(t.Bits))
	return v
}

func (m *machine) store(cells []cell, v value) {
	for i := range cells {
		shift := m.shift(uint64(len(cells)), uint64(i))
		at := func(n *big.Int) byte { return byte(new(big.Int).And(new(big.Int).Rsh(n, shift), ones(8)).Uint64()) }
		cells[i] = cell{at(v.bits), at(v.undefined), v.block, uint64(i)}
	}
}

func (m *machine) step(in *ir.Instr) value {
	switch in.Op {
	case ir.Alloca:
		block := m.allocate(m.decide(in.Args[0]))
		block.live = in.Flags&ir.StartsDead == 0
		return value{number(block.base).bits, new(big.Int), block}
	case ir.LifetimeStart:
		m.get(in.Args[0]).block.start()
	case ir.LifetimeEnd:
		m.get(in.Args[0]).block.live = false
	case ir.Load:
		return m.load(m.cells(in.Args[0], in.Type.Bytes(), in.Imm), in.Type)
	case ir.Store:
		m.store(m.cells(in.Args[0], m.TypeOf(in.Args[1]).Bytes(), in.Imm), m.get(in.Args[1]))
	case ir.Copy:
		size := m.decide(in.Args[2])
		copy(m.cells(in.Args[0], size, copyAlignment(in, 0)), m.cells(in.Args[1], size, copyAlignment(in, 1)))
		to, from := m.decide(in.Args[0]), m.decide(in.Args[1])
		require(in.Flags&ir.MayOverlap != 0 || to == from || max(to, from)-min(to, from) >= size)
	case ir.Fill:
		cells := m.cells(in.Args[0], m.decide(in.Args[2]), in.Imm)
		for i := range cells {
			m.store(cells[i:i+1], m.get(in.Args[1]))
		}
	case ir.Dereferences:
		m.cells(in.Args[0], in.Imm, 1)
	case ir.Check:
		require(m.decide(in.Args[0]) == 1)
	case ir.Defined:
		m.decide(in.Args[0])
	case ir.Call:
		m.call(in)
	case ir.Name:
		m.show(m.get(in.Args[0]))
	case ir.Undef:
		return poison(in.Type)
	default:
		return m.compute(in)
	}
	return value{}
}

// call records the arguments and returns the next input. The run ends when there is none.
func (m *machine) call(in *ir.Instr) {
	for _, arg := range in.Args[1:] {
		m.Calls = append(m.Calls, m.show(m.get(arg)))
	}
	if len(m.inputs) == 0 {
		panic(fault("exit"))
	}
	m.regs[in.Extra.Results[0]], m.inputs = number(uint64(m.inputs[0])), m.inputs[1:]
}

func (m *machine) compute(in *ir.Instr) value {
	x, y := m.get(in.Args[0]), m.get(in.Args[len(in.Args)-1])
	each := func(op func(x, y *big.Int) *big.Int) value {
		all := ones(in.Type.Bits)
		return value{bits: new(big.Int).And(op(x.bits, y.bits), all), undefined: new(big.Int).And(op(x.undefined, y.undefined), all)}
	}
	either := new(big.Int).Or(x.undefined, y.undefined)
	switch in.Op {
	case ir.Move:
		return x
	case ir.ZeroExtend, ir.Extract:
		return each(func(x, _ *big.Int) *big.Int { return new(big.Int).Rsh(x, uint(in.Imm)) })
	case ir.Concat:
		return each(func(x, y *big.Int) *big.Int {
			return new(big.Int).Or(new(big.Int).Lsh(x, uint(m.TypeOf(in.Args[1]).Bits)), y)
		})
	case ir.And:
		return value{bits: new(big.Int).And(x.bits, y.bits), undefined: either}
	case ir.Xor:
		return value{bits: new(big.Int).Xor(x.bits, y.bits), undefined: either}
	}
	result, kept := m.arithmetic(in, x, y)
	if kept && either.Sign() == 0 {
		return result
	}
	require(!m.Strict)
	return poison(in.Type)
}

// arithmetic also reports whether the instruction's promises were kept.
func (m *machine) arithmetic(in *ir.Instr, x, y value) (value, bool) {
	a, b := x.bits.Uint64(), y.bits.Uint64()
	switch in.Op {
	case ir.Add:
		return number((a + b) & mask(in.Type)), in.Flags == 0 || a+b <= mask(in.Type)
	case ir.UDiv:
		require(m.decide(in.Args[1]) != 0)
		return number(a / b), true
	case ir.Eq:
		return number(bit(a == b)), true
	case ir.Ne:
		return number(bit(a != b)), true
	case ir.ULess:
		return number(bit(a < b)), true
	case ir.PtrAdd:
		moved := number((a + b) & mask(in.Type))
		moved.block = x.block
		inside := func(v value) bool {
			return v.block != nil && v.bits.Uint64()-v.block.base <= uint64(len(v.block.cells))
		}
		return moved, in.Flags == 0 || inside(x) && inside(moved)
	default:
		panic("the test machine cannot run " + in.Op.String())
	}
}

// leave returns the number of the successor to go to.
func (m *machine) leave(end *ir.Instr) int {
	switch end.Op {
	case ir.Jump:
		return 0
	case ir.Branch:
		return int(1 - m.decide(end.Args[0]))
	case ir.Switch:
		return 1 + slices.IndexFunc(end.Args[1:], func(label ir.Value) bool { return m.decide(label) == m.decide(end.Args[0]) })
	case ir.Invoke:
		m.call(end)
		return int(m.decide(end.Extra.Results[0]) % 2)
	case ir.Return:
		panic(fault("return " + m.show(m.get(end.Args[0]))))
	default:
		panic(fault("fault"))
	}
}
