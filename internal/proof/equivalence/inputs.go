package equivalence

import (
	"fmt"
	"math/bits"
	"slices"

	"cupel/internal/front/thumb"
	"cupel/internal/front/wasm"
	"cupel/internal/term"
)

// The largest memory that the claim covers is 1 GiB.
const (
	pageCountBits = 30 - wasm.PageBits + 1
	mostPages     = 1 << (pageCountBits - 1)
)

// inputs makes the arbitrary values that both sides start from. In a replay they are constants.
type inputs struct {
	variables map[any]term.T
	order     []term.T
	arrays    map[any]term.Array
	usual     map[term.T]uint64 // the variables that place areas, and the values that look best
	homes     map[term.T]*area  // of addresses
	replay    *term.Evaluator
}

func (p *prover) word(n uint32) term.T { return p.t.Const(32, uint64(n)) }

func (p *prover) settle(x term.T) term.T {
	if p.replay != nil {
		return p.t.Const(p.t.Width(x), p.replay.Uint(x))
	}
	return x
}

func (p *prover) variable(key any, width uint32) term.T {
	if p.variables[key] == term.None {
		p.variables[key] = p.t.Var(width)
		p.order = append(p.order, p.variables[key])
	}
	return p.variables[key]
}

func (p *prover) input(key any, width uint32) term.T { return p.settle(p.variable(key, width)) }

// junk is a new input each time. A replay gets the last one.
func (p *prover) junk(key any) term.T {
	if p.replay == nil {
		delete(p.variables, key)
	}
	return p.input(key, 32)
}

// element is an input for each epoch and index.
func (p *prover) element(key any, epoch, index term.T, width uint32) term.T {
	if _, ok := p.arrays[key]; !ok {
		p.arrays[key] = p.t.NewArray()
	}
	return p.settle(p.t.Select(p.arrays[key], p.t.Concat(epoch, index), width))
}

// varying is an input that only a call can change, and only if the ABI lets memory grow.
func (p *prover) varying(key string, epoch term.T, width uint32) term.T {
	if p.abi.GrowSymbol == "" || epoch == p.word(0) {
		return p.input(key, width)
	}
	return p.element(key, epoch, p.word(0), width)
}

func (p *prover) pages(epoch term.T) term.T {
	if len(p.module.Memories) == 0 {
		return p.word(0)
	}
	t, least := p.t, p.word(p.module.Memories[0].Min)
	pages := t.Add(least, t.Resize(p.varying("pages", epoch, pageCountBits), 32))
	return t.Resize(t.Extract(t.Ite(t.ULessEq(pages, p.word(mostPages)), pages, least), 0, pageCountBits), 32)
}

func (p *prover) memorySize(epoch term.T) term.T {
	return p.t.Binary(term.Shl, p.pages(epoch), p.word(wasm.PageBits))
}

// memoryBase is a multiple of 8 below 3 GiB, so that no memory wraps round.
func (p *prover) memoryBase(epoch term.T) term.T {
	const usual = 0x4000_0000
	t, x := p.t, p.varying("base", epoch, 29)
	if !t.IsConst(x) {
		p.usual[x], p.homes[x] = usual>>3, p.linear
	}
	return t.Concat(t.Ite(t.ULess(x, t.Const(29, 3<<27)), x, t.Const(29, usual>>3)), t.Zero(3))
}

// base returns where an area other than the linear memory starts.
func (p *prover) base(a *area) term.T {
	align, usual := max(a.align, 1), 0x2000_0000+uint64(a.number)<<18
	switch {
	case a.section != nil && p.image.Linked:
		return p.word(a.section.Address)
	case a.section != nil:
		align = min(max(a.section.Align&-a.section.Align, 1), 1<<12)
	case a.kind == frameArea:
		align, usual = p.abi.StackAlignment, 0x3000_0000
	case a.kind == resultArea:
		align = uint32(max(p.convention.resultAlign, 4))
	}
	low := uint32(bits.TrailingZeros32(align))
	x := p.variable(a, 32-low)
	p.usual[x], p.homes[x] = usual>>low, a
	return p.t.Binary(term.Shl, p.t.Resize(p.settle(x), 32), p.word(low))
}

func (p *prover) tableLength(table *area) term.T {
	const lengthBits = 12
	return p.t.Add(p.word(min(table.size, 1<<24)), p.t.Resize(p.input(table.name, lengthBits), 32))
}

func (p *prover) typeID(class uint32) term.T { return p.input(fmt.Sprint("type ", class), 32) }

// symbolAddress returns where a symbol is once it is linked.
func (p *prover) symbolAddress(s *thumb.Symbol) term.T {
	if s.Section != nil {
		return p.t.Add(p.base(p.sections[s.Section]), p.word(s.Address-s.Section.Address))
	}
	if p.foreign[s.Name] == nil {
		p.foreign[s.Name] = &area{kind: foreignArea, name: "`" + s.Name + "`", number: len(p.areas) + len(p.foreign)}
	}
	return p.base(p.foreign[s.Name])
}

// argument returns a word of a parameter.
func (p *prover) argument(param, word int) term.T {
	return p.t.Extract(p.input(param, p.function.Params[param].Bits()), uint32(32*word), 32)
}

// onEntry returns what a register or a word of the stack holds when the function is called.
func (p *prover) onEntry(l location) term.T {
	for i, places := range p.convention.params {
		for word, place := range places {
			if place == l {
				return p.argument(i, word)
			}
		}
	}
	if l.bank != coreBank {
		return p.input(l, 32)
	}
	switch r := register(l.index); {
	case r == thumb.SP:
		return p.base(p.frame)
	case r == thumb.LR:
		return p.t.Concat(p.input(l, 31), term.True)
	case r == 0 && p.convention.resultBytes > 0:
		return p.base(p.result)
	case slices.Contains(p.convention.context, l), r != 0 && r == p.abi.Globals:
		return p.base(p.record)
	case r != 0 && r == p.abi.MemoryBase:
		return p.memoryBase(p.word(0))
	case r != 0 && r == p.abi.MemorySize:
		return p.memorySize(p.word(0))
	default:
		return p.input(l, 32)
	}
}

// initialWord returns an aligned word that nothing has written since an epoch began.
func (p *prover) initialWord(a *area, epoch, at term.T) term.T {
	offset, known := p.t.Uint(at)
	c, isCell := a.cells[uint32(offset)]
	if !known || !isCell {
		return p.element(a, epoch, at, 32)
	}
	switch c.kind {
	case opaqueCell:
		return p.input(spot{a, uint32(offset)}, 32)
	case constantCell:
		return p.word(c.value)
	case pointerCell:
		return p.base(c.to)
	case baseCell:
		return p.memoryBase(epoch)
	case sizeCell:
		return p.memorySize(epoch)
	case pagesCell:
		return p.pages(epoch)
	case lengthCell:
		return p.tableLength(c.to)
	case typeCell:
		return p.typeID(c.value)
	default:
		return p.element(a, epoch, at, 32)
	}
}
