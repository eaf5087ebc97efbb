package thumb

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"cupel/internal/engine"
	"cupel/internal/front/lift"
	"cupel/internal/front/thumb/emulator"
	"cupel/internal/ir"
	"cupel/internal/term"
)

// The code is all udf but for the instruction under test, and is long enough for any branch.
const (
	codeStart, codeSize = 0x1000, 34 << 20
	origin              = codeStart + codeSize/2
	dataStart, dataSize = 0x2000_0000, 1 << 14
)

// snapshot is a processor's state: the core registers with the pc, the singles, then the status
// as SetStatus takes it.
type snapshot struct {
	words [16 + 32 + 1]uint32
	data  []byte
}

const singles, status = 16, 48

func (s snapshot) contrast(emulated snapshot) string {
	for i, x := range s.words {
		if x != emulated.words[i] {
			return fmt.Sprintf("leaves %#x in word %d, and the emulator %#x", x, i, emulated.words[i])
		}
	}
	return "leaves other memory than the emulator"
}

// bench is an Environment of constants.
type bench struct {
	*lift.Builder
	session *engine.Session
	cpu     *CPU
	at      uint32
	snapshot
}

func (b *bench) hook(result []ir.Type, f func(args []uint32) (uint32, bool), args ...ir.Value) []ir.Value {
	symbol := b.session.Declare(func(_ term.T, args []term.T) ([]term.T, bool) {
		var numbers []uint32
		for _, x := range args {
			n, _ := b.session.Terms.Uint(x)
			numbers = append(numbers, uint32(n))
		}
		n, goOn := f(numbers)
		if result == nil {
			return nil, goOn
		}
		return []term.T{b.session.Terms.Const(result[0].Bits, uint64(n))}, goOn
	})
	return b.Call(b.Const(ir.Const{Type: lift.Target.Pointer(), Symbol: symbol}), result, args...)
}

func (b *bench) Load(address ir.Value, size uint32, _ bool) ir.Value {
	return b.hook([]ir.Type{ir.Int(8 * size)}, func(args []uint32) (uint32, bool) {
		return binary.LittleEndian.Uint32(b.data[args[0]-dataStart:]), true
	}, address)[0]
}

func (b *bench) Store(address, value ir.Value, _ bool) {
	size := b.Width(value) / 8
	b.hook(nil, func(args []uint32) (uint32, bool) {
		copy(b.data[args[0]-dataStart:], binary.LittleEndian.AppendUint32(nil, args[1])[:size])
		return 0, true
	}, address, value)
}

func (b *bench) Return(target ir.Value) {
	var values, flags []ir.Value
	for _, v := range slices.Concat(b.cpu.R[:], b.cpu.S[:]) {
		values = append(values, b.Get(v))
	}
	for _, v := range slices.Concat(b.cpu.flags[:], b.cpu.floatFlags[:], b.cpu.greaterOrEqual[:]) {
		flags = append(flags, b.Get(v))
	}
	b.hook(nil, func(args []uint32) (uint32, bool) {
		copy(b.words[:], args)
		b.words[PC] &^= 1
		return 0, false
	}, append(slices.Insert(values, PC, target), b.Concat(append(flags, b.Uint(ir.Int(20), 0))...))...)
	b.Abandon()
}

func (b *bench) CallIndirect(target ir.Value) {
	b.Set(b.cpu.R[LR], b.Word(b.at+2|1))
	b.Return(target)
}

func (b *bench) Step(at Place, _ *Instruction) { b.at = at.Address }
func (b *bench) Trap()                         { b.Return(b.Word(b.at)) }
func (b *bench) Address(s *Symbol) ir.Value    { return b.Word(s.Address) }
func (b *bench) Same(_, _ ir.Value) ir.Value   { return b.Ones(ir.Bool) }
func (b *bench) Intercept(*Symbol) bool        { return false }
func (b *bench) Copy(_, _, _ ir.Value, _ bool) { b.GiveUp("a copy") }
func (b *bench) Fill(_, _, _ ir.Value)         { b.GiveUp("a fill") }
func (b *bench) Clobber()                      {}

// lowered runs code from origin on the engine, and reports whether all of it had semantics.
func lowered(session *engine.Session, image *Image, before snapshot) (snapshot, bool) {
	b := &bench{Builder: lift.NewBuilder("test"), session: session, snapshot: snapshot{data: slices.Clone(before.data)}}
	b.cpu = NewCPU(b.Builder)
	for i, v := range b.cpu.R {
		b.Set(v, b.Word(before.words[i]))
	}
	for i, v := range b.cpu.S {
		b.Set(v, b.Word(before.words[singles+i]))
	}
	b.cpu.SetStatus(b.Builder, b.Word(before.words[status]))
	Lower(b.Builder, image, Place{image.Sections[0], origin}, b.cpu, b)
	gaps := session.Run(b.Finish(), term.True, 0)
	return b.snapshot, len(gaps) == 0
}

func emulated(cpu *emulator.CPU, before snapshot) (after snapshot) {
	const thumbBit = 1 << 5
	cpu.Reset()
	cpu.Run(codeStart, 0)
	cpu.Write(dataStart, before.data)
	apsr := before.words[status]&0xf000_0000 | thumbBit
	for i := range 4 {
		apsr |= before.words[status] >> (23 - i) & 1 << (16 + i)
	}
	cpu.Set(emulator.Status, cpu.Get(emulator.Status)&^0xf00f_0000|apsr)
	cpu.Set(emulator.FPSCR, before.words[status]<<4&0xf000_0000)
	register := func(i int) emulator.Register {
		return pick(i < singles, emulator.Core(min(i, PC)), emulator.Single(i-singles))
	}
	for i, x := range before.words[:status] {
		cpu.Set(register(i), x|pick[uint32](i == PC, 1, 0))
	}
	cpu.Run(origin, 0)
	for i := range status {
		after.words[i] = cpu.Get(register(i))
	}
	apsr = cpu.Get(emulator.Status)
	after.words[status], after.data = apsr&0xf000_0000|cpu.Get(emulator.FPSCR)>>28<<24, cpu.Read(dataStart, dataSize)
	for i := range 4 {
		after.words[status] |= apsr >> (16 + i) & 1 << (23 - i)
	}
	return after
}

// edgyWord favours the values at which instructions change their behaviour.
func edgyWord(random *rand.Rand, floats bool) uint32 {
	edges := []uint32{0, 1, 31, 32, 33, 255, 256, 0x7fff, 0x8000, 0x80008000, 0x7f7f7f7f, 0x7fffffff, 0x80000000, 0xffffffff}
	if floats {
		edges = []uint32{0, 0, 1, 0x3f000000, 0x3fe00000, 0x40200000, 0x4f000000, 0x41e00000, 0x7f800000, 0x7f800001, 0x7fc00002, 0x7ff00000, 0x7ff00001, 0x7ff80002}
	}
	switch sign := random.Uint32N(2) << 31; random.IntN(4) {
	case 0, 1:
		return edges[random.IntN(len(edges))] ^ pick(floats, sign, 0)
	case 2:
		return pick(floats, math.Float32bits(float32(random.NormFloat64()*100)), random.Uint32N(40))
	default:
		return random.Uint32()
	}
}

// scene returns a random state in which an instruction stays within the memory, and what follows it.
func scene(random *rand.Rand, in Instruction, data []byte) (s snapshot, tail []byte) {
	for i := range s.words {
		s.words[i] = edgyWord(random, i >= singles)
	}
	s.words[status], s.words[SP], s.data = random.Uint32()&0xfff0_0000, dataStart+dataSize/2, data
	for i, o := range in.operands {
		switch last := in.operands[len(in.operands)-1]; {
		case o.kind == memory && o.register == PC && o.indexed:
			s.words[o.index] = random.Uint32N(4)
			for i := range 4 {
				tail = append(tail, []byte{byte(4 + i + random.IntN(99)), byte(i)}[:1+o.amount]...)
			}
		case o.kind == memory && o.register != PC && o.register != SP, last.kind == list && i == 0 && o.kind == core:
			s.words[o.register] = dataStart + dataSize/2 + 4*random.Uint32N(8)
			fallthrough
		case o.kind == memory:
			if o.indexed {
				s.words[o.index] = random.Uint32N(64)
			}
		case in.branches() && o.kind == core && o.register < PC && o.register != SP:
			s.words[o.register] = origin + 0x101
		}
	}
	if in.branches() {
		s.data = bytes.Repeat(binary.LittleEndian.AppendUint32(nil, origin+0x201), dataSize/4)
	}
	return s, tail
}

// strays reports whether an instruction would loop, or use an address that scene cannot arrange.
func strays(in Instruction) bool {
	return slices.ContainsFunc(in.operands, func(o operand) bool {
		return o.kind == target && o.value-origin < 8 || o.kind == memory &&
			(o.indexed && o.index == o.register || in.branches() && (o.value%4 != 0 || o.register == PC != (in.name[0] == 't') || o.indexed && in.name[0] != 't'))
	})
}

func TestTheSemanticsAgreeWithTheEmulator(t *testing.T) {
	random, cpu := rand.New(rand.NewPCG(3, 4)), emulator.New(t)
	filler := bytes.Repeat(bytesOf(0xde00), codeSize/2)
	section := &Section{Address: codeStart, Data: slices.Clone(filler), executable: true}
	image := &Image{Linked: true, Sections: []*Section{section}}
	cpu.Map(codeStart, codeSize)
	cpu.Map(dataStart, dataSize)
	cpu.Write(codeStart, filler)
	patch := func(address uint32, code []byte) {
		copy(section.Data[address-codeStart:], code)
		cpu.Patch(address, code)
	}
	patch(codeStart, bytesOf(0xeeb00a40)) // the first VFP instruction resets the FPSCR
	data, total := make([]byte, dataSize), 0
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	for _, row := range allRows() {
		session, err := engine.NewSession(t.Context(), lift.Target, engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		compared, mayBeInBlock := 0, instance(t, random, row, 8) != nil
		for tries := 0; compared < *samples && tries < 100**samples; tries++ {
			var code []byte
			var it itState
			switch random.IntN(4) {
			case 0:
				if mayBeInBlock {
					it = itState(random.UintN(14)<<4 | 8)
					code = bytesOf(0xbf00 | uint32(it))
				}
			case 1:
				code = bytesOf(0xbf00)
			}
			bits := instance(t, random, row, it)
			in, _ := decode(bits, origin+uint32(len(code)), it)
			if strays(in) {
				continue
			}
			before, tail := scene(random, in, data)
			for s := in.block; s != 0; s = s.next() {
				// An add or a cmp, each with a register of its own.
				tail = append(tail, bytesOf(pick[uint32](random.IntN(3) == 0, 0x2801, 0x3001)|uint32(len(tail))<<8)...)
			}
			patch(origin-0x1000, filler[:0x2010])
			if slices.ContainsFunc(in.operands, func(o operand) bool { return o.kind == memory && o.register == PC && !o.indexed }) {
				patch(origin-0x1000, data[:0x2010])
			}
			patch(origin, slices.Concat(code, bits, tail, filler[:2]))
			got, ok := lowered(session, image, before)
			if !ok {
				continue
			}
			compared++
			if want := emulated(cpu, before); got.words != want.words || !bytes.Equal(got.data, want.data) {
				t.Errorf("%v (% x) %s\nfrom %x", in, bits, got.contrast(want), before.words)
				break
			}
		}
		if session.Close(); compared == 0 {
			t.Errorf("%s %s was never run", row.pattern, row.mnemonic)
		}
		total += compared
	}
	t.Logf("%d states on %d encodings", total, len(allRows()))
}
